"""A CSV or TSV file of roots and morphs into the nodes that the same entries would have in YAML."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from itertools import compress

from fstkit.errors import InputError, Source, bad_input
from fstkit.files import tables
from fstkit.grammar.alphabet import ZEROS
from fstkit.grammar.nodes import Fields, Items, Node, Record, Report, Text, fault
from fstkit.grammar.yaml_file import repeated

HEADINGS = {"root": ["root"], "gloss": ["gloss"], "class": ["class"], "slot": ["slot"], "by-class": ["by-class"]}
MAPPING_COLUMNS = frozenset({"stems", "suppletion", "with"})
FORM_COLUMNS = ("form", "either", "infix", "copy", "pattern", "change")
EITHER = re.compile(r"\{\s*either:\s*(\[.*\])\s*\}")
PIECE = re.compile(r"[^\\\[\]{},;]+|\\.|.", re.DOTALL)
SPREADSHEET_ERROR = re.compile(r"#[A-ZÄ¿]+[?!]|Err:\d+|=-.+")
TEXT_MARK = re.compile(r"^'(?=[-=][^\s.…,;])")
"""What is typed before a suffix to keep a spreadsheet from running it, and which some spreadsheets save."""

Cells = dict[str, Text]


class EntryRow(Fields):
    """An entry from a table. Its keys are in lower case, and the unknown ones are notes."""


class RootRow(Record, EntryRow):
    """A root's row that has nothing but texts."""


def parse_table(text: str, file: str, report: Report) -> Fields:
    """Return `{roots: ..., slots: ...}` from a table that has a `root` or a `slot` column."""
    table = tables.parse_table(text, file, HEADINGS, layouts=[["root"], ["slot"]])
    assert table.header
    start = table.source(table.header)
    roles = {table.names[index]: role for role, index in table.columns.items()}
    columns = [roles.get(name, name) for name in table.names]
    tree, last_numbers = Fields({}, start), Counter[tuple[int, str]]()
    for row in table.rows:
        try:
            if len(row.cells) > len(columns):
                table.check_width(row)
            source = table.source(row)
            cells = dict(compress(zip(columns, row.cells, strict=False), row.cells))
            cells.pop("", None)
            if "slot" in cells and _is_morph(cells):
                nodes = {column: Text(cell, source) for column, cell in cells.items()}
                _add_morph(_under(tree, "slots", start), nodes, source, last_numbers)
            else:
                _add_root(_under(tree, "roots", start), cells, source)
        except InputError as error:
            report.add(error)
    return tree


def _is_morph(cells: dict[str, str]) -> bool:
    """A row with a `slot` is a morph, unless it is plainly a root, in a dictionary with such a column of its own."""
    if "root" not in cells:
        return True
    form = cells.get("form", cells["root"])
    has_affix = form in ZEROS or bool(re.search(r"(?:^|[\s\[])[-=]|[-=](?:$|[\s,\]])", form))
    return has_affix or any(column in cells for column in FORM_COLUMNS[1:])


def _under(fields: Fields, key: str, source: Source) -> Fields:
    """Return the mapping under a key, which is added if it is new."""
    if key not in fields:
        fields.pairs[key] = Text(key, source), Fields({}, source)
    found = fields.pairs[key][1]
    assert isinstance(found, Fields)
    return found


def _add_root(roots: Fields, cells: dict[str, str], source: Source) -> None:
    if "root" not in cells:
        raise bad_input("this row has no root", "Fill in the `root` or `slot` column, or remove the row.", *source)
    headword = Text(cells.pop("root"), source)
    if headword.value in roots.pairs:
        raise repeated(headword, roots.pairs[headword.value][0])
    row: Fields = RootRow(cells, source)
    if not MAPPING_COLUMNS.isdisjoint(cells):
        row = EntryRow(row.pairs, source)
        for column, cell in cells.items():
            if column in MAPPING_COLUMNS and (column != "with" or re.search(r":.*[-=]", cell)):
                row.pairs[column] = Text(column, source), read_stems(column, Text(cell, source))
    roots.pairs[headword.value] = headword, row


def _add_morph(slots: Fields, cells: Cells, source: Source, last_numbers: Counter[tuple[int, str]]) -> None:
    """Add a morph under its gloss. A second with that gloss is `PL/2`, and one with a `by-class` goes under each."""
    slot = _under(slots, cells.pop("slot").value, source)
    if written := cells.pop("root", None):
        cells.setdefault("gloss" if any(column in cells for column in FORM_COLUMNS) else "form", written)
    if "gloss" not in cells:
        raise bad_input("this morph has no gloss", "Fill in the `gloss` column.", *source)
    classes = cells.pop("by-class").value.split() if "by-class" in cells else []
    row = EntryRow(
        {column: (Text(column, source), _morph_cell(column, cell)) for column, cell in cells.items()}, source
    )
    gloss = cells["gloss"].value
    for morphs in [_under(_under(slot, "by-class", source), name, source) for name in classes] or [slot]:
        name = f"\\{gloss}" if gloss in ("like", "by-class") else gloss
        while name in morphs:
            last_numbers[id(morphs), gloss] += 1
            name = f"{gloss}/{last_numbers[id(morphs), gloss] + 1}"
        morphs.pairs[name] = Text(name, source), row


def _morph_cell(column: str, cell: Text) -> Node:
    if column in ("change", "alter"):
        return replace(cell, value=cell.value.replace(";", "\n"))
    if column not in ("form", "either"):
        return cell
    if SPREADSHEET_ERROR.fullmatch(cell.value):
        remedy = "Format the column as text and type the morph again, or put it in brackets: `[-ni]`."
        raise fault(cell, f"a spreadsheet has taken this morph for a formula, and saved `{cell.value}`", remedy)
    if cell.value.startswith("{") and not EITHER.fullmatch(cell.value):
        raise fault(cell, f"cannot read `{cell.value}` as a form", "In a table, each key of a morph is a column.")
    return structured(replace(cell, value=TEXT_MARK.sub("", cell.value)))


def structured(cell: Node) -> Node:
    """Read a cell that lists allomorphs, with or without the brackets, or free variants as `{either: [...]}`."""
    if not isinstance(cell, Text):
        return cell
    text = cell.value.strip()
    if either := EITHER.fullmatch(text):
        members = structured(replace(cell, value=either[1]))
        return Fields({"either": (Text("either", cell.source), members)}, cell.source)
    is_list = text.startswith("[") and text.endswith("]")
    parts = _split(text[1:-1] if is_list else text, ",;" if "_" in text else ",")
    if not is_list and len(parts) == 1:
        return cell
    return Items([structured(Text(_unquoted(part), cell.source)) for part in parts], cell.source)


def read_stems(column: str, cell: Text) -> Fields:
    """Read a cell like `PST: sang, PTCP: sung`."""
    pairs: dict[str, tuple[Text, Node]] = {}
    is_braced = cell.value.startswith("{") and cell.value.endswith("}")
    parts: list[str] = []
    for part in _split(cell.value[1:-1] if is_braced else cell.value, ",;"):
        if parts and ":" not in part:
            parts[-1] += f",{part}"
        else:
            parts.append(part)
    for part in parts:
        key, colon, form = map(str.strip, part.partition(": " if ": " in part else ":"))
        if not colon or key in pairs:
            raise fault(cell, f"cannot read `{cell.value}` as {column}", "Write it like `PST: sang, PTCP: sung`.")
        value = Text(form, cell.source)
        pairs[key] = Text(key, cell.source), structured(value) if form.startswith(("[", "{")) or "_" in form else value
    return Fields(pairs, cell.source)


def _split(text: str, separators: str) -> list[str]:
    """Split at the separators that stand outside all brackets and are not escaped."""
    parts, depth = [""], 0
    for piece in PIECE.findall(text):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece in separators and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return parts


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] == '"' else text
