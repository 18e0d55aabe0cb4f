"""A CSV or TSV file of roots into the nodes that the same roots would have in YAML."""

from __future__ import annotations

import re

from fstkit.errors import bad_input
from fstkit.files import tables
from fstkit.grammar.nodes import Fields, Node, Report, Text, fault
from fstkit.grammar.yaml_file import repeated

HEADINGS = {"root": ["root"], "gloss": ["gloss"], "class": ["class"]}
MAPPING_COLUMNS = ("stems", "suppletion")


class Row(Fields):
    """A root from a table. Its keys are in lower case, and the unknown ones are notes."""


def parse_table(text: str, file: str, report: Report) -> Fields:
    """Return `{roots: ...}` from a table that has a `root` column."""
    table = tables.parse_table(text, file, HEADINGS, layouts=[["root"]])
    assert table.header
    root_column = table.names[table.columns["root"]]
    roots: dict[str, tuple[Text, Node]] = {}
    for row in table.rows:
        with report:
            table.check_width(row)
            source = table.source(row)
            cells = {name: Text(cell, source) for name, cell in table.by_name(row).items()}
            if not (headword := cells.pop(root_column, None)):
                raise bad_input("this row has no root", "Fill in the `root` column, or remove the row.", *source)
            if headword.value in roots:
                raise repeated(headword, roots[headword.value][0])
            pairs = {name: (Text(name, source), _cell(name, cell)) for name, cell in cells.items()}
            roots[headword.value] = headword, Row(pairs, source)
    start = table.source(table.header)
    return Fields({"roots": (Text("roots", start), Fields(roots, start))}, start)


def _cell(column: str, cell: Text) -> Node:
    return read_stems(column, cell) if column in MAPPING_COLUMNS else cell


def read_stems(column: str, cell: Text) -> Fields:
    pairs: dict[str, tuple[Text, Node]] = {}
    for part in re.split(r"[,;]\s*(?=[^,;]+:)", cell.value.removeprefix("{").removesuffix("}")):
        key, colon, form = part.partition(": " if ": " in part else ":")
        if not colon or key.strip() in pairs:
            raise fault(cell, f"cannot read `{cell.value}` as {column}", "Write it like `PST: sang, PTCP: sung`.")
        pairs[key.strip()] = Text(key.strip(), cell.source), Text(form.strip(), cell.source)
    return Fields(pairs, cell.source)
