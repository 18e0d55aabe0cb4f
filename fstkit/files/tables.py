"""Tables as people save them: with a title, a header in any case or none, empty rows, remarks and a row of totals.

>>> table = parse_table("My words\\n\\nWord;Freq\\nev;2\\ngel;3\\nTotal;5", "words.csv", {"count": ["freq"]})
>>> [(row.line, table.cell(row, "count")) for row in table.rows]
[(4, '2'), (5, '3')]

`read_tables` reads a file in any format of `fstkit.files.grids`.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from fstkit.errors import InputError, Source, bad_input
from fstkit.files import StrPath, read_text
from fstkit.files.grids import (
    MAX_TABLE_BYTES,
    SEPARATORS,
    Grid,
    Row,
    check_size,
    first_lines,
    is_workbook,
    parse_grid,
    read_grids,
)

Headings = Mapping[str, Sequence[str]]
"""For each role that a column may have, what it may be called, in order of preference."""
Layouts = Sequence[Collection[str]]
"""The sets of roles that make a header: a row must have all the roles of one set."""

ROWS_ABOVE_HEADER = 50
TITLES = 10
NUMBER = re.compile(r"[0-9]{1,15}([.,]00?)?")
FIGURE = re.compile(r"=.*|[0-9][0-9.,%\s]*( \w+)?")
REMARK = re.compile(r"#(?![A-Z])|```")
TOTAL = re.compile(r"(grand |sub-? ?)?totals?( \w+)?:?( [0-9]+( \w+)?)?", re.IGNORECASE)
# These are totals only if the figure beside them bears that out: `sum` is a word in many languages.
OTHER_TOTAL = re.compile(r"(sum|count|summe|gesamt|somme|suma|totale|totaal|jumlah|toplam|итого|всего|合计):?", re.I)


@dataclass(frozen=True)
class Table:
    """A grid's rows of data. `columns` has the place of each role that the header names.

    Each row has at least as many cells as the header. `totals` are the rows that were passed over as such.
    """

    grid: Grid
    header: Row | None
    columns: Mapping[str, int]
    rows: list[Row]
    totals: list[Row]

    def source(self, row: Row) -> Source:
        return self.grid.source(row)

    def cell(self, row: Row, role: str) -> str:
        """Return a row's cell for a role, or nothing if no column has that role."""
        return row.cells[self.columns[role]] if role in self.columns else ""

    @cached_property
    def names(self) -> list[str]:
        """The header in lower case. A name that it has twice is refused."""
        if self.header is None:
            return []
        names = [cell.casefold() for cell in self.header.cells]
        for name, count in Counter(names).items():
            if name and count > 1:
                raise bad_input(f"two columns are called `{name}`", "Rename one.", *self.source(self.header))
        return names

    def by_name(self, row: Row) -> dict[str, str]:
        """Return a row's filled cells by the names of their columns, in lower case."""
        return {name: cell for name, cell in zip(self.names, row.cells, strict=False) if name and cell}

    def overflows(self, row: Row) -> bool:
        """Say whether a row has cells beyond the header's last."""
        return self.header is not None and any(map(str.strip, row.cells[len(self.header.cells) :]))

    def check_width(self, row: Row) -> None:
        if self.header and self.overflows(row):
            cause = f"this row has {len(row.cells)} cells, and the header {len(self.header.cells)}"
            remedy = f"Put quotes around a cell that holds {self.grid.separator!r}."
            raise bad_input(cause, remedy if self.grid.separator else "Name each column.", *self.source(row))


def read_tables(
    path: StrPath, headings: Headings, *, layouts: Layouts = (), header_needed: bool = True, encoding: str = "utf-8"
) -> list[Table]:
    """Read the table in a text file, or those in a workbook's sheets; see `parse_table`.

    If any sheet has a header, the sheets without one are passed over.
    """
    if not is_workbook(path):
        text = read_text(path, encoding=encoding, limit=MAX_TABLE_BYTES)
        return [parse_table(text, os.fspath(path), headings, layouts=layouts, header_needed=header_needed)]
    tables = [table_in(grid, headings, layouts=layouts, header_needed=header_needed) for grid in read_grids(path)]
    headed = [table for table in tables if table.header]
    if header_needed and not headed:
        raise _no_header(headings, layouts, Source(os.fspath(path)))
    return headed or tables


def parse_table(
    text: str,
    file: str,
    headings: Headings,
    *,
    layouts: Layouts = (),
    header_needed: bool = True,
    verbatim: bool = False,
) -> Table:
    """Read a table whose header has one of the `layouts`, or by default any of the `headings`.

    Headings are compared without case, spaces and punctuation. The header also shows what separates the cells.
    """
    found = {}
    for separator in SEPARATORS:
        rows = [Row(number, line.split(separator)) for number, line in enumerate(first_lines(text), 1)]
        if header := _find_header(rows, headings, layouts, header_needed):
            found[separator] = header
    best = max(found, key=lambda separator: found[separator].fit, default=None)
    grid = parse_grid(text, file, separator=best, verbatim=verbatim)
    table = table_in(grid, headings, layouts=layouts, header_needed=header_needed)
    if header_needed and not table.header:
        raise _no_header(headings, layouts, Source(file, 1))
    return table


def table_in(grid: Grid, headings: Headings, *, layouts: Layouts = (), header_needed: bool = True) -> Table:
    """Find the header and the rows of data in a grid. If there is no header, the table says so."""
    found = _find_header(grid.rows, headings, layouts, header_needed)
    start = found.place + 1 if found else _after_titles(grid.rows)
    header = grid.rows[found.place] if found else None
    if header:
        check_size(len(grid.rows), len(grid.rows) * len(header.cells), grid.file)
    rows = list(_filled_rows(grid.rows[start:], header))
    if grid.is_markdown and any(len(row.cells) > 1 for row in grid.rows):
        prose = {row.line for row in grid.rows if len(row.cells) == 1}
        rows = [row for row in rows if row.line not in prose]
    totals = _totals(rows)
    if totals:
        lines = {row.line for row in totals}
        rows = [row for row in rows if row.line not in lines]
    return Table(grid, header, found.columns if found else {}, rows, totals)


def fold_heading(heading: str) -> str:
    return re.sub(r"[\W_]", "", normalize("NFC", heading)).casefold() or heading.strip()


def columns_by_role(header: Sequence[str], headings: Headings) -> dict[str, int]:
    """Give each role in turn the first free column that has one of its names."""
    places: dict[str, int] = {}
    for at, cell in enumerate(header):
        places.setdefault(fold_heading(cell), at)
    columns = {}
    for role, names in headings.items():
        for name in map(fold_heading, names):
            if name in places:
                columns[role] = places.pop(name)
                break
    return columns


def lemma_and_form(rows: Sequence[Row], first: int, second: int) -> tuple[int, int]:
    """Order two unnamed columns of words. The lemmas come first, unless the second has far fewer different words."""
    left, right = ({"".join(row.cells[at : at + 1]) for row in rows} for at in (first, second))
    return (second, first) if 2 * len(right) <= len(left) else (first, second)


class _Header(NamedTuple):
    place: int
    columns: dict[str, int]
    width: int

    @property
    def fit(self) -> tuple[bool, int, int, int]:
        """A title may say just `Root`, so a row that has other cells too goes before it."""
        return self.width > 1, len(self.columns), self.width, -self.place


def _width(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _find_header(rows: Sequence[Row], headings: Headings, layouts: Layouts, is_needed: bool) -> _Header | None:
    headings = {role: [*map(fold_heading, names)] for role, names in headings.items()}
    names = {name for names in headings.values() for name in names}
    candidates: list[_Header] = []
    above: list[Row] = []
    for index, row in enumerate(rows):
        if len(above) > (ROWS_ABOVE_HEADER if is_needed else TITLES):
            break
        if not (width := _width(row)):
            continue
        if not names.isdisjoint(map(fold_heading, row.cells)):
            columns = columns_by_role(row.cells, headings)
            has_layout = not layouts or any(columns.keys() >= set(layout) for layout in layouts)
            if has_layout and (is_needed or len(columns) > 1 or not _may_be_data(row, above)):
                candidates.append(_Header(index, columns, width))
        above.append(row)
    return max(candidates, key=lambda header: header.fit, default=None)


def _may_be_data(row: Row, above: Sequence[Row]) -> bool:
    """Say whether a row that has one heading, such as `word`, may just be listing that word."""
    return any(NUMBER.fullmatch(cell.strip()) for cell in row.cells) or any(_width(r) >= _width(row) for r in above)


def _no_header(headings: Headings, layouts: Layouts, source: Source) -> InputError:
    roles = list(layouts[0]) if layouts else list(headings)
    called = " or ".join(f"`{name}`" for name in headings[roles[0]])
    example = ",".join(names[0] for names in list(headings.values())[: max(3, len(roles))])
    return bad_input(f"no column is called {called}", f"Start the table with a header: `{example}`.", *source)


def _after_titles(rows: Sequence[Row]) -> int:
    """Find where the data start in a table with no header. A title is a lone phrase, or stands apart."""
    widths = [_width(row) for row in rows[: 10 * TITLES]]
    if widths.count(1) >= sum(width > 1 for width in widths):
        is_only_phrase = [" " in "".join(row.cells).strip() for row in rows[: 10 * TITLES]].count(True) == 1
        has_title = is_only_phrase and widths[:3] == [1, 0, 1] and " " in "".join(rows[0].cells).strip()
        return 2 if has_title else 0
    start = 0
    for at, row in enumerate(rows[:TITLES]):
        if widths[at] > 1:
            break
        if not widths[at] or " " in "".join(row.cells).strip():
            start = at + 1
    return start


def _filled_rows(rows: Sequence[Row], header: Row | None) -> Iterator[Row]:
    """Pass over empty rows, remarks and repeats of the header, and fill short rows up."""
    heading = header.cells if header else []
    for row in rows:
        line, cells = row
        if not "".join(cells).strip() or cells == heading:
            continue
        if REMARK.match(cells[0]) and not any(cells[1:]):
            continue
        yield Row(line, cells + [""] * (len(heading) - len(cells))) if len(cells) < len(heading) else row


def _totals(rows: Sequence[Row]) -> list[Row]:
    """Find the rows at the foot that have a word such as `Total`, and nothing else but figures."""
    for at in range(max(1, len(rows) - 3), len(rows)):
        if _is_total(rows[at], rows[:at]):
            return [rows[at], *(row for row in rows[at + 1 :] if _is_total(row, rows[:at]))]
    return []


def _is_total(row: Row, above: Sequence[Row]) -> bool:
    filled = {column: cell.strip() for column, cell in enumerate(row.cells) if cell.strip()}
    labels = [cell for cell in filled.values() if not FIGURE.fullmatch(cell)]
    if len(labels) != 1 or not (TOTAL.fullmatch(labels[0]) or OTHER_TOTAL.fullmatch(labels[0])):
        return False
    label, is_a_count = labels[0], False
    for column, cell in filled.items():
        if NUMBER.fullmatch(cell):
            cells = [other.cells[column] for other in above if column < len(other.cells)]
            numbers = list(map(_number, filter(NUMBER.fullmatch, cells)))
            if len(above) > 1 and _number(cell) == (sum(numbers) if numbers else len(above)):
                return True
            is_a_count |= bool(numbers) and _number(cell) < max(numbers)
    return bool(TOTAL.fullmatch(label)) and label != "total" and not is_a_count


def _number(cell: str) -> int:
    return round(float(cell.replace(",", ".")))
