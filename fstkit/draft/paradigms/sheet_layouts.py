"""Reading spreadsheets whose forms stand under and beside their features.

A block is a header of one or more rows, and the rows below it. A form has the features of its column and of its row.
Its lemma is in its row (a row for each lemma), over its column (a column for each), or in the block's corner, title or
sheet (a grid for each). A heading that is left empty, as merged cells are, repeats the one before it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from fstkit.draft.paradigms.cells import Cell, part_of_speech
from fstkit.draft.paradigms.feature_headings import (
    FILLERS,
    features_in,
    is_heading,
    likely_part_of_speech,
    with_part_of_speech,
)
from fstkit.files.grids import Grid, Row, check_size
from fstkit.files.tables import fold_heading

LEMMA = ("lemma", "headword", "lexeme", "citation form", "citation", "dictionary form", "root", "stem", "word")
POS = ("part of speech", "pos", "word class", "category", "ps", "upos")
ASIDES = (
    *("gloss", "glosses", "meaning", "translation", "english", "definition", "note", "notes", "comment", "comments"),
    *("remarks", "source", "speaker", "date", "id", "no", "nr", "#", "class", "inflection class", "declension"),
    *("conjugation", "type", "frequency", "count", "checked", "status", "segmentation", "example", "total"),
)
LEMMA_NAMES, POS_NAMES, ASIDE_NAMES = (frozenset(map(fold_heading, names)) for names in (LEMMA, POS, ASIDES))
SAMPLED_ROWS = 200
WORD_CLASSES = ("verb", "noun", "adjective")
GAP = re.compile(r"(?i)[\W_]*|n/?a|\*.*")
BETWEEN_VARIANTS = re.compile(r"\s*[/~]\s*|[,;]\s*|\s+or\s+")
ASIDE = re.compile(r"\s+[(\[‘“\"'].*|\s+[-–—=]\s.*")


@dataclass
class _Block:
    titles: list[Row] = field(default_factory=list)
    header: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


def cells_in(grid: Grid) -> list[Cell]:
    """Read every paradigm of a grid."""
    check_size(len(grid.rows), len(grid.rows) * max((len(row.cells) for row in grid.rows), default=0), grid.file)
    grid = _with_labels_first(grid)
    found = [cell for rows in _side_by_side(grid.rows) for block in _blocks(rows) for cell in _cells(block, grid)]
    return found or list(_by_column(grid))


def variants(text: str) -> list[str]:
    """Return the forms in a cell: none if it is a dash or starred, and several if it has `/`, `~` or a comma."""
    forms = BETWEEN_VARIANTS.split(ASIDE.sub("", text)) if not GAP.fullmatch(text) else []
    return [form for form in forms if not GAP.fullmatch(form) and not form.isdecimal()]


def _with_labels_first(grid: Grid) -> Grid:
    """Mirror a sheet that was typed from right to left, with its labels in the last column and no named column."""
    rows = [row for row in grid.rows[:SAMPLED_ROWS] if any(row.cells)]
    if len(rows) < 3 or any(map(is_column_name, rows[0].cells)) or is_heading(rows[0].cells[-1]):
        return grid
    width = len(rows[0].cells)
    if not _holds_headings(rows, width - 1) or _holds_headings(rows, 0):
        return grid
    mirrored = [Row(row.line, [_at(row, column) for column in reversed(range(width))]) for row in grid.rows]
    return replace(grid, rows=mirrored) if all(len(row.cells) <= width for row in grid.rows) else grid


def _at(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _side_by_side(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """Split at empty columns, where each part has its own headings down the side."""
    filled = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    runs = [list(run) for used, run in groupby(range(max(filled, default=-1) + 1), filled.__contains__) if used]
    if not all(sum(is_heading(_at(row, run[0])) for row in rows) > 1 for run in runs):
        runs = [sorted(filled)]
    for run in runs:
        yield [Row(row.line, [_at(row, column) for column in run]) for row in rows]


def is_column_name(cell: str) -> bool:
    """Say whether a cell names what a column holds."""
    name = fold_heading(cell)
    return name in LEMMA_NAMES or name in POS_NAMES or name in ASIDE_NAMES or name in FILLERS or name in WORD_CLASSES


def _is_header(row: Row) -> bool:
    cells = [cell for cell in row.cells[1:] if cell and not is_column_name(cell)]
    headings = sum(is_heading(cell) and part_of_speech(cell.upper()) != cell.upper() for cell in cells)
    is_named = fold_heading(row.cells[0]) in LEMMA_NAMES
    return headings > len(cells) / 2 or (is_named and headings > 0)


def _blocks(rows: Sequence[Row]) -> Iterator[_Block]:
    block, titles = _Block(), list[Row]()
    for row in rows:
        if not any(row.cells):
            continue
        # Forms may happen to look like features, so a row that has a label of its own is never a second header.
        is_labelled = is_heading(row.cells[0]) and not is_column_name(row.cells[0])
        if _is_header(row) and not (block.header and is_labelled):
            if block.rows or titles:
                yield block
                block = _Block(titles)
            block.header.append(row)
            titles = []
        elif not any(row.cells[1:]) and not (block.header and is_heading(row.cells[0])):
            titles.append(row)
        else:
            block.rows += [*titles, row]
            titles = []
    yield block


def _column_features(header: Sequence[Row], columns: Sequence[int]) -> dict[int, list[str]]:
    features: dict[int, list[str]] = {column: [] for column in columns}
    for row in header:
        heading = ""
        for column in columns:
            heading = _at(row, column) or (heading if row is not header[-1] else "")
            features[column] += features_in(heading)
    return {column: own for column, own in features.items() if own}


def _cells(block: _Block, grid: Grid) -> Iterator[Cell]:
    if not block.header or not block.rows:
        return
    width = len(block.header[0].cells)
    names = [next(filter(None, (fold_heading(_at(row, at)) for row in block.header)), "") for at in range(width)]
    open_columns = [at for at in range(width) if names[at] not in ASIDE_NAMES]
    label_columns = [at for at in open_columns if names[at] in POS_NAMES or _holds_headings(block.rows, at)]
    rest = [
        at
        for at in open_columns
        if at not in label_columns and (names[at] not in LEMMA_NAMES or any(_at(row, at) for row in block.rows))
    ]
    lemma_column = next((at for at in rest if names[at] in LEMMA_NAMES), None)
    if lemma_column is None and rest and (names[rest[0]] in WORD_CLASSES or not _is_headed(block, rest[0])):
        lemma_column = rest[0]
    columns = _column_features(block.header, [at for at in rest if at != lemma_column and names[at] not in LEMMA_NAMES])
    if not columns:
        return
    title, title_features = _title(block, grid)
    is_grid = lemma_column is None and any(names[at] not in POS_NAMES for at in label_columns)
    lemma, labels, found = title if is_grid else "", dict.fromkeys(label_columns, ""), []
    for row in block.rows:
        labels = {at: _at(row, at) or above for at, above in labels.items()}
        if lemma_column is not None:
            lemma = ASIDE.sub("", _at(row, lemma_column)) or (lemma if label_columns else "")
        elif not is_grid or not lemma:
            lemma = "".join(variants(_at(row, min(columns)))[:1])
        of_row = [feature for label in labels.values() for feature in features_in(label)]
        for column, of_column in columns.items():
            if lemma and (row.line, column) not in grid.converted:
                found += [(lemma, form, [*of_row, *of_column], row) for form in variants(_at(row, column))]
    named = part_of_speech(";".join([*title_features, *features_in(names[lemma_column or 0])]))
    pos = named or likely_part_of_speech(feature for _, _, features, _ in found for feature in features)
    shared = [feature for feature in title_features if feature != named]
    for lemma, form, features, row in found:
        yield Cell(lemma, form, with_part_of_speech([*features, *shared], pos), grid.source(row))


def _is_headed(block: _Block, column: int) -> bool:
    return any(is_heading(_at(row, column)) for row in block.header)


def _holds_headings(rows: Sequence[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := _at(row, column))]
    return sum(map(is_heading, cells)) > len(cells) / 2


def _title(block: _Block, grid: Grid) -> tuple[str, list[str]]:
    """Return the lemma that the corner, the title or the sheet names, and the features that they add."""
    texts = [row.cells[0] for row in (*block.header, *block.titles[::-1])]
    if not re.fullmatch(r"(?i)(sheet|tabelle|feuil|hoja|лист|table)? ?\d*", grid.sheet):
        texts.append(grid.sheet)
    lemmas, features = [], list[str]()
    for text in texts:
        name, _, value = text.partition(":")
        for part in re.split(r"[()\[\]:,]", value if is_column_name(name) else text):
            part = ASIDE.sub("", part).strip()
            if is_heading(part):
                features += features_in(part)
            elif part and not is_column_name(part) and not re.search(r"[/\\]", part):
                lemmas.append(part)
    # A title may be about the whole file. The lemma is the one that most resembles the forms.
    pairs = {cell[at : at + 2] for row in block.rows for cell in row.cells[1:] for at in range(len(cell))}

    def resemblance(lemma: str) -> float:
        return sum(lemma[at : at + 2] in pairs for at in range(len(lemma))) / len(lemma)

    lemma = max(lemmas, key=resemblance, default="")
    has_labels = _holds_headings(block.rows, 0)
    return (lemma if lemma and (resemblance(lemma) > 0.3 or " " not in lemma) else ""), (
        features if has_labels else [feature for feature in features if part_of_speech(feature)]
    )


def _by_column(grid: Grid) -> Iterator[Cell]:
    """Read a table with a column for each lemma, and features down the side."""
    rows = [row for row in grid.rows if any(row.cells[1:])]
    if len(rows) < 3 or not _holds_headings(rows[1:], 0) or is_heading(rows[0].cells[0]):
        return
    below = [row for row in rows[1:] if not is_column_name(row.cells[0])]
    pos = likely_part_of_speech(feature for row in below for feature in features_in(row.cells[0]))
    for column, lemma in enumerate(rows[0].cells):
        if column and lemma and not is_column_name(lemma):
            for row in below:
                bundle = with_part_of_speech(features_in(row.cells[0]), pos)
                for form in variants(_at(row, column)):
                    yield Cell(ASIDE.sub("", lemma), form, bundle, grid.source(row))
