"""Reading paradigm tables, and lists of further lemmas."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from fstkit.draft.paradigms.cells import PARTS_OF_SPEECH, Cell, Lemma, part_of_speech
from fstkit.draft.paradigms.feature_headings import features_in, is_heading, likely_part_of_speech, with_part_of_speech
from fstkit.draft.paradigms.sheet_layouts import (
    ASIDE_NAMES,
    GAP,
    LEMMA,
    LEMMA_NAMES,
    POS,
    WORD_CLASSES,
    cells_in,
    is_column_name,
)
from fstkit.errors import InputError, Problem, bad_input
from fstkit.files import StrPath, read_text
from fstkit.files.grids import MAX_TABLE_BYTES, Grid, Row, is_workbook, parse_grid, read_grids
from fstkit.files.tables import Table, fold_heading, lemma_and_form, read_tables, table_in
from fstkit.interlinear.detection import interlinear_format

HEADINGS = {
    "form": ("form", "inflected form", "inflected", "word form", "inflection", "surface"),
    "lemma": LEMMA,
    "word": ("word",),
    "features": ("features", "unimorph", "feats", "tags", "tag", "msd", "cell"),
    "pos": POS,
}
LAYOUTS = (("lemma", "form"), ("lemma", "word"))
GLOSS = ("gloss", "meaning", "translation", "english", "glosses")
MAX_LENGTH = 100
ADVICE = "Give `lemma<TAB>form<TAB>features` rows, or a table with features such as `NOM.SG` or `1sg past` as headings."


def is_paradigm_table(path: StrPath, *, encoding: str = "utf-8") -> bool:
    """Say whether a file has inflected forms with their features. A dictionary with one such column has not."""
    if Path(path).suffix.lower() in (".lift", ".xml", ".json", ".jsonl", ".yaml"):
        return False
    try:
        if interlinear_format(path):
            return False
        grids = _grids(path, encoding)
        if any(_columns(table_in(grid, HEADINGS, layouts=LAYOUTS, header_needed=False)) for grid in grids):
            return True
        return any(len({cell.features.partition(";")[2] for cell in cells_in(grid)}) > 1 for grid in grids)
    except InputError:
        return False


def read_paradigms(path: StrPath, *, encoding: str = "utf-8") -> list[Cell]:
    """Read a row for each form, as UniMorph has, or a spreadsheet in any of the layouts of `sheet_layouts`."""
    cells: list[Cell] = []
    for grid in _grids(path, encoding):
        table = table_in(grid, HEADINGS, layouts=LAYOUTS, header_needed=False)
        columns = _columns(table)
        cells += _rows(table, columns) if columns else _without_hyphens(cells_in(grid))
    if not cells:
        raise bad_input("this file has no inflected forms with their features", ADVICE, path)
    if long := next((cell for cell in cells if max(len(cell.lemma), len(cell.form)) > MAX_LENGTH), None):
        cause = f"`{max(long[:2], key=len)[:30]}...` is too long for a word"
        raise InputError(Problem(cause, f"A form may have {MAX_LENGTH} characters.", long.source))
    return _with_small_lemmas(cells)


def read_lemmas(path: StrPath, *, encoding: str = "utf-8") -> list[Lemma]:
    """Read `lemma<TAB>part of speech` rows. The second column may be missing, or hold all the features."""
    lemmas = []
    for table in read_tables(
        path, {"lemma": LEMMA, "pos": POS, "gloss": GLOSS}, header_needed=False, encoding=encoding
    ):
        column = table.columns.get("lemma", 1 if _starts_with_classes(table) else 0)
        for row in table.rows:
            headword = "".join(row.cells[column : column + 1])
            others = [cell for at, cell in enumerate(row.cells) if at not in (column, table.columns.get("gloss"))][::-1]
            if "pos" in table.columns:
                others = [table.cell(row, "pos")]
            named = (part_of_speech(";".join(features_in(cell))) for cell in others)
            if len(headword) > MAX_LENGTH:
                raise bad_input(f"`{headword[:30]}...` is too long for a lemma", "", *table.source(row))
            if headword:
                lemmas.append(Lemma(headword, next(filter(None, named), ""), table.source(row), _gloss(table, row)))
    if not lemmas:
        raise bad_input("this file has no lemmas", "Write `lemma<TAB>part of speech`, one a line.", path)
    return lemmas


def lemmas_beside(cells: Sequence[Cell], path: StrPath, *, encoding: str = "utf-8") -> list[Lemma]:
    """Read from a table's column of lemmas what its `cells` lack: glosses, and the lemmas that have no forms yet."""
    known = {cell.lemma.casefold(): cell for cell in cells}
    has_capitals, has_phrases = (any(map(test, (cell.lemma for cell in cells))) for test in (str.istitle, _is_phrase))
    found: dict[tuple[str, str], Lemma] = {}
    for grid in _grids(path, encoding):
        table = table_in(grid, {"lemma": (*LEMMA, *WORD_CLASSES), "pos": POS, "gloss": GLOSS}, header_needed=False)
        if not table.header or "lemma" not in table.columns:
            continue
        on_sheet = (known.get(table.cell(row, "lemma").casefold()) for row in table.rows)
        parts = {cell.pos for cell in on_sheet if cell}
        for row in table.rows:
            headword, gloss = table.cell(row, "lemma"), _gloss(table, row)
            pos = part_of_speech(";".join(features_in(table.cell(row, "pos")))) or (
                min(parts) if len(parts) == 1 else ""
            )
            # A line that names a group of lemmas stands alone too, but is not spelled as they are.
            is_title = (headword[:1].isupper() and not has_capitals) or (_is_phrase(headword) and not has_phrases)
            is_word = headword[:1].isalpha() and headword[-1:].isalpha() and len(headword) <= MAX_LENGTH
            if cell := known.get(headword.casefold()):
                headword, pos = cell.lemma, cell.pos
            elif not parts or not is_word or is_title or is_column_name(headword):
                continue
            lemma = found.setdefault((headword, pos), Lemma(headword, pos, table.source(row), gloss))
            # Glosses that differ from row to row are those of the forms.
            if gloss and gloss != lemma.gloss:
                found[headword, pos] = lemma._replace(gloss="")
    return [lemma for lemma in found.values() if lemma.gloss or lemma.headword.casefold() not in known]


def _is_phrase(text: str) -> bool:
    return " " in text


def _gloss(table: Table, row: Row) -> str:
    """Return a row's first meaning as one gloss, or nothing if it has grammatical labels."""
    meaning = re.split(r"[,;(/]", table.cell(row, "gloss"))[0].strip(" '\"‘’“”").removeprefix("to ")
    parts = re.split(r"[\s.=~:<>-]+", meaning)
    return "" if any(len(part) > 1 and part.isupper() for part in parts) else ".".join(filter(None, parts))


def _starts_with_classes(table: Table) -> bool:
    """Say whether each row has its part of speech before its lemma."""
    return all(len(row.cells) > 1 and part_of_speech(";".join(features_in(row.cells[0]))) for row in table.rows)


def _grids(path: StrPath, encoding: str) -> list[Grid]:
    if is_workbook(path):
        return read_grids(path)
    text = read_text(path, encoding=encoding, limit=MAX_TABLE_BYTES)
    # The semicolons of UniMorph's features may outnumber what separates the columns.
    lines = [line for line in text[:20_000].split("\n") if line.strip()]
    for separator in "\t,":
        if sum(line.count(separator) >= 2 and line.find(separator) < line.find(";") for line in lines) > len(lines) / 2:
            return [parse_grid(text, str(path), separator=separator)]
    return [parse_grid(text, str(path))]


def _columns(table: Table) -> tuple[int, int, list[int]] | None:
    """Find the columns of the lemma, the form and the features, if there is a row for each form."""
    sample = table.rows[:200]
    width = max((len(row.cells) for row in sample), default=0)
    featured = []
    for column in range(width):
        cells = [cell for row in sample for cell in row.cells[column : column + 1] if cell]
        if cells and sum(map(is_heading, cells)) > 0.7 * len(cells):
            featured.append(column)
    if table.header:
        lemma, form = table.columns["lemma"], table.columns.get("form", table.columns.get("word", 0))
        asides = [at for at, name in enumerate(table.header.cells) if fold_heading(name) in ASIDE_NAMES - {"gloss"}]
        named = [table.columns[role] for role in ("pos", "features") if role in table.columns]
        featured = [at for at in dict.fromkeys([*named, *featured]) if at not in (lemma, form, *asides)]
        return (lemma, form, featured) if set(featured) - {table.columns.get("pos")} else None
    filled = sorted({column for row in sample for column, cell in enumerate(row.cells) if cell})
    words = [column for column in filled if column not in featured]
    # A sheet of grids has rows of headings, and no lemma beside its forms.
    if len(words) < 2 or not featured or featured[0] not in filled[:3]:
        return None
    # Further down, a row may look like a header by chance, as `min min PRO` does.
    first = next((row for row in sample if any(row.cells[1:])), sample[0])
    if not is_heading("".join(first.cells[featured[0] : featured[0] + 1])) and cells_in(table.grid):
        return None
    # A header that names no column of forms is that of another layout.
    if any(fold_heading(cell) in LEMMA_NAMES for cell in sample[0].cells[:1]):
        return None
    # A word list with glosses has only parts of speech there.
    labels = {cell for row in sample for column in featured for cell in row.cells[column : column + 1]}
    is_inflected = any(feature not in PARTS_OF_SPEECH for label in labels for feature in features_in(label))
    return (*lemma_and_form(table.rows, words[0], words[1]), featured) if is_inflected else None


def _rows(table: Table, columns: tuple[int, int, list[int]]) -> list[Cell]:
    lemma_column, form_column, featured = columns
    found, problems, lemma = [], [], ""
    for row in table.rows:
        cells = row.cells + [""] * (max(lemma_column, form_column, *featured) + 1 - len(row.cells))
        lemma, form = cells[lemma_column] or (lemma if table.header else ""), cells[form_column]
        features = [feature for column in featured for feature in features_in(cells[column])]
        if len(row.cells) < 3 or not lemma or (form and not features):
            problems.append(Problem("this row lacks a lemma, a form or its features", ADVICE, table.source(row)))
        elif not GAP.fullmatch(form) or form.isalpha():
            found.append((lemma, form, features, table.source(row)))
    if problems:
        raise InputError(*problems[:20])
    by_lemma: dict[str, list[str]] = {}
    for lemma, _, features, _ in found:
        by_lemma.setdefault(lemma, []).extend(features)
    likely = {lemma: likely_part_of_speech(features) for lemma, features in by_lemma.items()}
    is_named = any(part_of_speech(";".join(features)) for features in by_lemma.values())
    return [
        Cell(lemma, form, with_part_of_speech(features, "" if is_named else likely[lemma]), source)
        for lemma, form, features, source in found
    ]


def _with_small_lemmas(cells: Sequence[Cell]) -> list[Cell]:
    """Spell a lemma as its forms are, if it has capitals only as a heading has: `Ev` or `EV` above `evler`."""
    forms: dict[str, list[str]] = {}
    for cell in cells:
        if cell.lemma.istitle() or cell.lemma.isupper():
            forms.setdefault(cell.lemma, []).append(cell.form)
    small = {}
    for lemma, own in forms.items():
        if all(map(str.islower, own)):
            starts = (form[: len(lemma)] for form in own if form.upper().startswith(lemma.upper()))
            shares_start = any(form.startswith(lemma.lower()[:2]) for form in own)
            small[lemma] = next(starts, lemma.lower() if shares_start else lemma)
    return [cell._replace(lemma=small[cell.lemma]) if cell.lemma in small else cell for cell in cells]


def _without_hyphens(cells: Sequence[Cell]) -> list[Cell]:
    """Take out the hyphens of a table in which most forms are cut into morphs."""
    if sum("-" in cell.form for cell in cells) <= len(cells) / 2:
        return list(cells)
    return [cell._replace(lemma=cell.lemma.replace("-", ""), form=cell.form.replace("-", "")) for cell in cells]
