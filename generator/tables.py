"""Reading the small tables that users make: gold analyses and confirmed ones."""

from __future__ import annotations

import csv
from collections.abc import Sequence

from fstkit.errors import InputError, Problem, Source, bad_input
from fstkit.files import StrPath, read_text
from fstkit.grammar.alphabet import nfc

HEADINGS = {"word", "form", "lemma", "gloss", "gloss line", "features", "tags", "analysis", "segmentation", "origin"}
MAX_TABLE_BYTES = 1 << 27

Row = tuple[Source, list[str]]


def read_rows(path: StrPath, columns: Sequence[str]) -> list[Row]:
    """Return the rows, which need at least `columns`. Empty rows, and a header with what is above it, are left out.

    The separator is a tab if the file has one, and otherwise the comma or semicolon that more lines have.
    """
    lines = nfc(read_text(path, limit=MAX_TABLE_BYTES)).split("\n")
    separator = max("\t,;", key=lambda mark: sum(mark in line for line in lines) * (len(lines) if mark == "\t" else 1))
    rows: list[Row] = []
    for number, line in enumerate(lines, 1):
        try:
            cells = [" ".join(cell.split()) for cell in next(csv.reader([line], delimiter=separator), [])]
        except csv.Error as error:
            raise bad_input(
                f"cannot read this line: {error}", "Check that the file is a table.", path, number
            ) from None
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > 1 and {cell.lower() for cell in cells} <= HEADINGS:
            rows = [row for row in rows if len(row[1]) > 1]
        elif cells and not (len(cells) == 1 and cells[0].startswith("#")):
            rows.append((Source(str(path), number), cells))
    remedy = f"Write `{'<TAB>'.join(columns)}`."
    if short := [source for source, cells in rows if len(cells) < len(columns)]:
        raise InputError(*(Problem("this line has too few columns", remedy, source) for source in short[:20]))
    if not rows:
        raise bad_input("this file has no rows", remedy, path)
    return rows
