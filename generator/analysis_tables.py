"""Reading the small tables that users make: gold analyses and confirmed ones."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from fstkit.errors import InputError, Problem, Source, bad_input
from fstkit.files import StrPath
from fstkit.files.grids import Row
from fstkit.files.tables import lemma_and_form, read_tables
from fstkit.machine.machine import Machine

HEADINGS = {
    "word": ("word", "form", "wordform", "word form", "surface"),
    "gloss": ("gloss", "gloss line", "glosses", "analysis"),
    "lemma": ("lemma",),
    "features": ("features", "unimorph", "feats", "tags", "msd"),
}
LAYOUTS = (("word", "gloss"), ("lemma", "word", "features"))
FEATURES = re.compile(r"[A-Z][A-Z.]*(;[^;\s]+)+")
ADVICE = "Write `word<TAB>gloss line`, or UniMorph's `lemma<TAB>form<TAB>features`."


class AnalysedWord(NamedTuple):
    """A row has either a `gloss`, or a `lemma` and `features`."""

    source: Source
    word: str
    gloss: str = ""
    lemma: str = ""
    features: str = ""


def read_rows(machine: Machine, path: StrPath) -> list[AnalysedWord]:
    """A header names the columns, and may have a title above it. Without one, the column of words tells the layout."""
    found = []
    for table in read_tables(path, HEADINGS, layouts=LAYOUTS, header_needed=False):
        if table.header:
            layout = next(layout for layout in LAYOUTS if table.columns.keys() >= set(layout))
            columns = {role: table.columns[role] for role in layout}
        else:
            columns = _likely_columns(machine, table.rows)
        for row in table.rows:
            cells = {role: "".join(row.cells[at : at + 1]) for role, at in columns.items()}
            found.append(AnalysedWord(table.source(row), **cells))
    if short := [row.source for row in found if not (row.word and (row.gloss or row.lemma))]:
        raise InputError(*(Problem("this line has too few columns", ADVICE, source) for source in short[:20]))
    if not found:
        raise bad_input("this file has no rows", ADVICE, path)
    return found


def _likely_columns(machine: Machine, rows: Sequence[Row]) -> dict[str, int]:
    """Words are spelled with the grammar's letters, and gloss lines seldom are."""
    orthography = machine.orthography
    letters = orthography.characters.union(*(typed for typed, _ in orthography.variants))

    def most_are_words(column: int) -> bool:
        cells = ["".join(row.cells[column : column + 1]) for row in rows]
        return 2 * sum(bool(cell) and set(orthography.fold(cell)) <= letters for cell in cells) > len(cells)

    def most_are_features(column: int) -> bool:
        return 2 * sum(bool(FEATURES.fullmatch("".join(row.cells[column : column + 1]))) for row in rows) > len(rows)

    if 2 * sum(any(row.cells[2:3]) for row in rows) > len(rows):
        features = next(filter(most_are_features, (2, 1, 0)), 2)
        first, second = (column for column in range(3) if column != features)
        if most_are_words(second):
            lemma, word = lemma_and_form(rows, first, second)
            return {"lemma": lemma, "word": word, "features": features}
    return {"gloss": 0, "word": 1} if most_are_words(1) and not most_are_words(0) else {"word": 0, "gloss": 1}
