"""Dictionaries kept in a spreadsheet, with a row for each entry."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from fstkit.dictionaries.entry import Dictionary, DictionaryEntry, ListedAllomorph, Sense
from fstkit.dictionaries.mdf import split_forms
from fstkit.dictionaries.morph_types import bare, settle_type
from fstkit.errors import InputError, bad_input
from fstkit.files import StrPath
from fstkit.files.grids import Row
from fstkit.files.tables import Headings, Table, columns_by_role, parse_table, read_tables
from fstkit.interlinear.inventory import LEIPZIG

HEADINGS = {
    "root": ("root", "headword", "lexeme", "lexeme form", "lemma", "stem", "lx", "word", "form", "morpheme"),
    "gloss": ("gloss", "glosses", "ge", "meaning", "english", "translation", "re", "rex", "gn"),
    "pos": ("pos", "part of speech", "ps", "category", "word class", "grammatical info"),
    "definition": ("definition", "de"),
    "homonym": ("homonym", "hm", "homograph", "homograph number"),
    "type": ("morph type",),
    "class": ("class", "inflection class", "infl class", "pd"),
    "citation": ("citation form", "citation", "lc"),
    "allomorphs": ("allomorphs", "allomorph", "alternate forms"),
    "variants": ("variants", "variant", "variant forms", "va"),
}
INFLECTED_HEADINGS = {
    "lemma": ("lemma", "lexeme", "headword"),
    "form": ("inflected form", "inflected", "word form", "form", "word", "surface"),
    "features": ("features", "feats", "tags", "msd", "cell", "inflection", "analysis"),
}
NUMBERED = re.compile(r"(.+?)(?<!\\)/([0-9]{1,6})")
FEATURES = re.compile(r"[A-Z0-9][A-Z0-9.()+/,]*(;[A-Z0-9][A-Z0-9.()+/,]*)+|\w+=\w+(\|\w+=\w+)*")
CONVERTED = "the spreadsheet has turned a cell into a date, a truth value or an error"


def read_sheets(text: str | None, file: str, headword_column: str | None) -> Dictionary:
    """Read a table's text, or if there is none, every sheet of a workbook that has a column of headwords."""
    headings = HEADINGS | ({"root": (headword_column,)} if headword_column else {})
    try:
        tables = _tables(text, file, headings, header_needed=True)
    except InputError:
        if any(map(_has_inflected_forms, _tables(text, file, headings, header_needed=False))):
            raise _inflected_forms(file) from None
        raise
    # Whoever names the column of headwords has seen what the table holds.
    headwords = [table for table in tables if headword_column or not _has_inflected_forms(table)]
    if not headwords:
        raise _inflected_forms(file)
    entries = [entry for table in headwords for entry in _entries(table)]
    for table in tables:
        if table not in headwords and table.header:
            fault = "it is a table of inflected forms"
            entries.append(DictionaryEntry(table.grid.sheet, table.source(table.header), fault=fault))
    interpreted = frozenset(table.names[at] for table in headwords for at in table.columns.values())
    return Dictionary("table", entries, interpreted=interpreted)


def is_dictionary_table(path: StrPath) -> bool:
    tables = read_tables(os.fspath(path), HEADINGS, layouts=[("root", role) for role in ("gloss", "definition", "pos")])
    return not all(map(_has_inflected_forms, tables))


def _tables(text: str | None, file: str, headings: Headings, *, header_needed: bool) -> list[Table]:
    if text is None:
        return read_tables(file, headings, layouts=[["root"]], header_needed=header_needed)
    return [parse_table(text, file, headings, layouts=[["root"]], header_needed=header_needed)]


def _inflected_forms(file: str) -> InputError:
    remedy = "`fstkit draft` makes a grammar from it. To import the lemmas alone, add `--field root=lemma`."
    return bad_input("this is a table of inflected forms, not a dictionary", remedy, file)


def _has_inflected_forms(table: Table) -> bool:
    """Look for forms with their features, for lemmas with several forms each, and for glosses such as `house-PL`."""
    rows = [row.cells for row in table.rows[:500]]

    def mostly(cells: Sequence[object]) -> bool:
        return 2 * sum(map(bool, cells)) > len(cells)

    has_features = mostly([any(map(FEATURES.fullmatch, cells[1:])) for cells in rows])
    if not table.header:
        return has_features
    columns = columns_by_role(table.header.cells, INFLECTED_HEADINGS)
    if "form" not in columns:
        return False
    if columns["form"] == table.columns["root"]:
        return has_features or mostly([_is_inflected(table.cell(row, "gloss")) for row in table.rows[:500]])
    lemmas = {cells[table.columns["root"]] for cells in rows}
    forms = {(cells[table.columns["root"]], cells[columns["form"]]) for cells in rows}
    return has_features or ("features" in columns and "lemma" in columns) or len(forms) >= 2 * len(lemmas) > 0


def _is_inflected(gloss: str) -> bool:
    parts = re.split("[-=]", gloss.strip("-="))
    return len(parts) > 1 and any(re.sub(r"^[1-4]|\..*", "", part) in LEIPZIG for part in parts)


def _entries(table: Table) -> list[DictionaryEntry]:
    entries = [_entry(table, row) for row in table.rows]
    for row in table.totals:
        label = next(filter(None, row.cells))
        entries.append(DictionaryEntry(label, table.source(row), fault="it is a row of totals"))
    return entries


def _entry(table: Table, row: Row) -> DictionaryEntry:
    cells = {role: row.cells[at] for role, at in table.columns.items() if row.cells[at] not in ("", "-")}
    sense = Sense(pos=cells.get("pos", ""), fields=table.by_name(row))
    if "class" in cells:
        sense.inflection_class = sense.fields[table.names[table.columns["class"]]] = _whole(cells["class"])
    glosses = [cells.get("gloss", ""), *(sense.fields.get(name, "") for name in HEADINGS["gloss"])]
    for gloss in glosses:
        if gloss not in ("", "-", cells.get("root")) or gloss == cells.get("gloss"):
            sense.glosses.setdefault("", gloss)
    if "definition" in cells:
        sense.definitions[""] = cells["definition"]
    entry = DictionaryEntry(cells.get("root", ""), table.source(row), senses=[sense])
    entry.citation, entry.homonym = cells.get("citation", ""), _whole(cells.get("homonym", ""))
    if numbered := NUMBERED.fullmatch(entry.headword):
        entry.headword, entry.homonym = numbered.groups()
    if table.overflows(row):
        entry.fault = "the row has more cells than the header"
    elif table.grid.converted and any((row.line, at) in table.grid.converted for at in _vital_columns(table)):
        entry.fault = CONVERTED
    settle_type(entry, cells.get("type", ""))
    entry.variants = list(split_forms(cells.get("variants", ""), entry.headword))
    for item in filter(str.strip, re.split("[;,]", cells.get("allomorphs", ""))):
        form, slash, environment = item.partition("/")
        entry.allomorphs.append(ListedAllomorph(bare(form), (slash + _bracketed(environment),) if slash else ()))
    return entry


def _whole(cell: str) -> str:
    """Undo a spreadsheet's `2.0` for `2`."""
    return re.sub(r"^([0-9]+)[.,]0+$", r"\1", cell)


def _vital_columns(table: Table) -> list[int]:
    """A date may well stand in a column of notes, but not in these."""
    forms = [at for at, name in enumerate(table.names) if name in ("form", "stems", "suppletion")]
    return [*table.columns.values(), *forms]


def _bracketed(environment: str) -> str:
    """In a spreadsheet, people write a set of letters with a capital and no brackets: `_ V`."""
    return re.sub(r"(?<![^\W_])(?<!\[)[A-Z][^\W_]*", r"[\g<0>]", environment)
