"""Reading the small tables that users make: gold analyses and confirmed ones."""

from __future__ import annotations

import csv
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fstkit.errors import InputError, Problem, Source, bad_input
from fstkit.files import StrPath, read_text
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.machine.machine import Machine

MAX_TABLE_BYTES = 1 << 27
HEADING_ROWS = 5
HEADINGS = {
    "word": ("word", "form", "wordform", "word form", "surface"),
    "gloss": ("gloss", "gloss line", "glosses", "analysis"),
    "lemma": ("lemma",),
    "features": ("features", "unimorph", "feats", "tags", "msd"),
}
LAYOUTS = "Write `word<TAB>gloss line`, or UniMorph's `lemma<TAB>form<TAB>features`."

Cells = tuple[Source, list[str]]


class Row(NamedTuple):
    """A row has either a `gloss`, or a `lemma` and `features`."""

    source: Source
    word: str
    gloss: str = ""
    lemma: str = ""
    features: str = ""


def read_rows(machine: Machine, path: StrPath) -> list[Row]:
    """A header names the columns, and may have a title above it. Without one, the column of words tells the layout."""
    rows = list(_cells(path))
    for index, (_, cells) in enumerate(rows[:HEADING_ROWS]):
        if columns := _named_columns(cells):
            rows = rows[index + 1 :]
            break
    else:
        columns = _likely_columns(machine, [cells for _, cells in rows])
    found = [Row(source, **{name: "".join(cells[i : i + 1]) for name, i in columns.items()}) for source, cells in rows]
    if short := [row.source for row in found if not (row.word and (row.gloss or row.lemma))]:
        raise InputError(*(Problem("this line has too few columns", LAYOUTS, source) for source in short[:20]))
    if not found:
        raise bad_input("this file has no rows", LAYOUTS, path)
    return found


def _cells(path: StrPath) -> Iterator[Cells]:
    """The separator is a tab if the file has one, and otherwise the comma or semicolon that more lines have."""
    lines = nfc(read_text(path, limit=MAX_TABLE_BYTES)).split("\n")
    separator = max("\t,;", key=lambda mark: sum(mark in line for line in lines) * (len(lines) if mark == "\t" else 1))
    for number, line in enumerate(lines, 1):
        try:
            cells = [" ".join(cell.split()) for cell in next(csv.reader([line], delimiter=separator), [])]
        except csv.Error as error:
            raise bad_input(f"cannot read this line: {error}", "Check that it is a table.", path, number) from None
        if any(cells) and not (cells[0].startswith("#") and not any(cells[1:])):
            yield Source(str(path), number), cells


def _named_columns(cells: Sequence[str]) -> dict[str, int] | None:
    found = {role: i for i, cell in enumerate(cells) for role, names in HEADINGS.items() if cell.lower() in names}
    layouts = (("word", "gloss"), ("lemma", "word", "features"))
    return next(({role: found[role] for role in layout} for layout in layouts if found.keys() >= set(layout)), None)


def _likely_columns(machine: Machine, rows: Sequence[Sequence[str]]) -> dict[str, int]:
    """Words are spelled with the grammar's letters, and gloss lines seldom are."""
    letters = {*machine.automaton.characters.lower(), *(c for typed, _ in machine.spelling for c in typed.lower())}

    def most_are_words(column: int) -> bool:
        cells = ["".join(row[column : column + 1]) for row in rows]
        return 2 * sum(bool(cell) and set(nfd(cell.lower())) <= letters for cell in cells) > len(cells)

    if most_are_words(1) and 2 * sum(any(row[2:3]) for row in rows) > len(rows):
        return {"lemma": 0, "word": 1, "features": 2}
    return {"gloss": 0, "word": 1} if most_are_words(1) and not most_are_words(0) else {"word": 0, "gloss": 1}
