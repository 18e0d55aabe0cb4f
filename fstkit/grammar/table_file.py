"""A CSV or TSV file of roots into the nodes that the same roots would have in YAML."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterator

from fstkit.errors import Source, bad_input
from fstkit.grammar.nodes import Fields, Node, Report, Text, fault
from fstkit.grammar.yaml_file import repeated

SEPARATORS = "\t,;|"
MAPPING_COLUMNS = ("stems", "suppletion")


class Row(Fields):
    """A root from a table. Its keys are in lower case, and the unknown ones are notes."""


def parse_table(text: str, file: str, report: Report) -> Fields:
    """Return `{roots: ...}`. The header is the first line with a `root` cell, and shows what separates cells."""
    header_line, separator = find_header(text, file)
    rows = read_rows(text, separator, header_line, file)
    source, header = next(rows)
    names = [name.casefold() for name in header]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise bad_input(f"two columns are called `{twice}`", "Rename one.", *source)
    roots: dict[str, tuple[Text, Node]] = {}
    for source, cells in rows:
        with report:
            if not any(cells) or cells == header:
                continue
            if any(cells[len(names) :]):
                remedy = f"Put quotes around a cell that holds {separator!r}."
                raise bad_input(f"this row has {len(cells)} cells, and the header {len(names)}", remedy, *source)
            row = {name: Text(cell, source) for name, cell in zip(names, cells, strict=False) if name and cell}
            if not (headword := row.pop("root", None)):
                raise bad_input("this row has no root", "Fill in the `root` column, or remove the row.", *source)
            if headword.value in roots:
                raise repeated(headword, roots[headword.value][0])
            pairs = {name: (Text(name, source), _cell(name, cell)) for name, cell in row.items()}
            roots[headword.value] = headword, Row(pairs, source)
    start = Source(file, header_line)
    return Fields({"roots": (Text("roots", start), Fields(roots, start))}, start)


def find_header(text: str, file: str, names: Collection[str] = ("root",)) -> tuple[int, str]:
    """Return the line that has a cell with one of `names`, and what separates its cells."""
    headers = (
        (len(cells), number, separator)
        for number, line in enumerate(text.split("\n", 50)[:50], 1)
        for separator in SEPARATORS
        if not set(names).isdisjoint(cells := [cell.strip(' "').casefold() for cell in line.split(separator)])
    )
    # A title may say just `Root`, so the first line that has other cells too goes before it.
    found = min(headers, key=lambda header: (header[0] == 1, header[1], -header[0]), default=None)
    if not found:
        called = " or ".join(f"`{name}`" for name in names)
        raise bad_input(f"no column is called {called}", "Start the table with a header: `root,gloss,class`.", file, 1)
    return found[1:]


def read_rows(text: str, separator: str, first_line: int, file: str) -> Iterator[tuple[Source, list[str]]]:
    body = text.split("\n", first_line - 1)[-1]
    reader = csv.reader(io.StringIO(body), delimiter=separator, skipinitialspace=True, strict=True)
    line = first_line
    try:
        for cells in reader:
            yield Source(file, line), [" ".join(cell.split()) for cell in cells]
            line = first_line + reader.line_num
    except csv.Error as error:
        raise bad_input(f"this row cannot be read: {error}", "Close the quote, or double it.", file, line) from None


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
