"""Lines whose items are lined up with spaces, as Toolbox writes them: finding the columns, and laying them out."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import combining, normalize

from fstkit.interlinear.columns import group
from fstkit.interlinear.likeness import likeness, plain
from fstkit.interlinear.sentence import GAP

MAX_PAIRS = 2500
Width = Callable[[str], int]


def in_bytes(text: str) -> int:
    return len(text.encode())


def in_letters(text: str) -> int:
    return sum(not combining(character) for character in text)


# Toolbox pads by bytes, editors by characters, and people by eye. The accents may have been decomposed since.
WIDTHS: tuple[Width, ...] = (
    in_bytes,
    len,
    in_letters,
    lambda text: in_bytes(normalize("NFC", text.replace("\xa0", " "))),
)


class AlignedLine(NamedTuple):
    """A line's text, and how many columns its marker takes up."""

    text: str
    indent: int = 0

    def spans(self, width: Width, indented: bool) -> list[tuple[int, int]]:
        spans, at = [], self.indent if indented else 0
        for space, item in re.findall(r"(\s*)(\S+)", self.text.rstrip()):
            start = at + width(space)
            at = start + width(item)
            spans.append((start, at))
        return spans


def _placements(upper: AlignedLine, lower: AlignedLine) -> Iterator[tuple[list[int], list[tuple[int, int]]]]:
    for indented in (False, True):
        for width in WIDTHS:
            yield [start for start, _ in upper.spans(width, indented)], lower.spans(width, indented)


def _exact(starts: Sequence[int], spans: Sequence[tuple[int, int]]) -> list[int] | None:
    """Return each item's column, if every cell starts where its column does and ends before the next."""
    columns: list[int] = []
    for start, end in spans:
        column = bisect_right(starts, start) - 1
        opens = columns[-1:] != [column]
        if column < 0 or (opens and start != starts[column]) or bisect_right(starts, end) - 1 != column:
            return None
        columns.append(column)
    return columns


def under(
    upper: AlignedLine, lower: AlignedLine, groups: Sequence[range] | None = None
) -> tuple[list[list[int]], bool]:
    """Return, for each item of `upper`, the items of `lower` that lie under it; and whether that is sure.

    `groups` are runs of lower items that belong together. Lines that are not padded are matched by position, and may
    give more columns than `upper` has.
    """
    count, below = len(upper.text.split()), len(lower.text.split())
    runs = [list(run) for run in groups] if groups is not None else [[at] for at in range(below)]
    padded = any(re.search(r"\s\s", line.text.rstrip()) for line in (upper, lower))
    cells: list[list[int]] = [[] for _ in range(count)]
    if padded or len(runs) != count:
        fits = (_exact(*placement) or [] for placement in _placements(upper, lower))
        columns = max(fits, key=lambda fit: len(set(fit)))
        # With an item for each column, two that lie far apart in one column have drifted there.
        has_drifted = len(runs) == count and groups is None and _shares_across_a_gap(lower, columns)
        if columns and (padded or len(set(columns)) == count) and not has_drifted:
            for item, column in enumerate(columns):
                cells[column].append(item)
            return cells, True
    if len(runs) == count or not padded or not count or not runs:
        return runs + cells[len(runs) :], True
    guesses = [[_nearest(starts, spans[run[0]][0]) for run in runs] for starts, spans in _placements(upper, lower)]
    for run, (_, column) in zip(runs, min(guesses, key=lambda guess: sum(miss for miss, _ in guess)), strict=True):
        cells[column] += run
    return cells, False


def _shares_across_a_gap(line: AlignedLine, columns: Sequence[int]) -> bool:
    gaps = re.findall(r"\s+", line.text.strip())
    return any(left == right and len(gap) > 1 for (left, right), gap in zip(pairwise(columns), gaps, strict=False))


def cut(upper: AlignedLine, lower: AlignedLine) -> list[str] | None:
    """Return the cells of a line in which a few long items have run into the next column: `large riveron`."""
    for width in WIDTHS[:3]:
        offsets = {offset: at for at, offset in enumerate(accumulate(map(width, lower.text), initial=0))}
        cuts = [offsets.get(start, len(lower.text)) for start, _ in upper.spans(width, False)]
        cells = [lower.text[start:end] for start, end in pairwise([*cuts, len(lower.text)])]
        if cuts[:1] == [0] and all(cell[:1].strip() and "  " not in cell.strip() for cell in cells):
            overflows = sum(not cell[-1].isspace() for cell in cells[:-1])
            if overflows <= len(cells) / 4:
                return [cell.strip() for cell in cells]
    return None


def by_spelling(forms: Sequence[str], morphs: Sequence[str]) -> list[list[int]] | None:
    """Share morphs out among words by their letters, for lines that have drifted. None if they spell other words."""
    if not forms or len(forms) * len(morphs) > MAX_PAIRS:
        return None
    starts = {run.start for run in group(morphs)} | {len(morphs)}
    letters = [re.sub(r"\W", "", plain(item)) or item for item in (*forms, *morphs)]
    best: dict[int, tuple[float, list[range]]] = {0: (0.0, [])}
    for form in letters[: len(forms)]:
        reached: dict[int, tuple[float, list[range]]] = {}
        for start, (score, runs) in best.items():
            for end in range(start, min(start + 12, len(morphs)) + 1):
                spelt = "".join(letters[len(forms) + start : len(forms) + end])
                total = score + likeness(form, spelt if form == "-" else spelt.replace("-", ""))
                total -= 0.3 * (end not in starts) + 0.2 * (end == start)
                if end not in reached or total > reached[end][0]:
                    reached[end] = (total, [*runs, range(start, end)])
        best = reached
    score, runs = best.get(len(morphs), (0.0, []))
    spelt_words = sum(map(bool, runs))
    return [list(run) for run in runs] if score + 0.2 * (len(runs) - spelt_words) > spelt_words / 2 else None


def _nearest(starts: Sequence[int], start: int) -> tuple[int, int]:
    after = bisect_right(starts, start)
    return min((abs(starts[at] - start), at) for at in (after - 1, after) if 0 <= at < len(starts))


def usual_width(pairs: Sequence[tuple[AlignedLine, AlignedLine]]) -> Width:
    """Return the way of counting by which most of these pairs of lines are aligned."""

    def fits(width: Width) -> int:
        return sum(bool(_exact([s for s, _ in a.spans(width, False)], b.spans(width, False))) for a, b in pairs)

    return max(WIDTHS[:3], key=fits)


class AlignedColumn(NamedTuple):
    """A word's cells by marker: those that span the word, and those of each of its morphs."""

    word: dict[str, str]
    morphs: list[dict[str, str]]


def lay_out(columns: Sequence[AlignedColumn], markers: Sequence[str], width: Width) -> Mapping[str, str]:
    """Pad the cells so that columns line up. An empty cell is `***`, unless its whole line is empty."""
    lines: dict[str, list[str]] = {marker: [] for marker in markers}

    def pad(cells: Mapping[str, str]) -> dict[str, str]:
        widest = max((width(cell or GAP) for cell in cells.values()), default=0)
        return {marker: (cell or GAP) + " " * (widest - width(cell or GAP)) for marker, cell in cells.items()}

    inner = {marker for column in columns for morph in column.morphs for marker in morph if marker in lines}
    for column in columns:
        morphs = [pad({marker: morph.get(marker, "") for marker in inner}) for morph in column.morphs or [{}]]
        cells = {m: " ".join(morph[m] for morph in morphs) if m in inner else column.word.get(m, "") for m in markers}
        for marker, cell in pad(cells).items():
            lines[marker].append(cell)
    texts = {marker: " ".join(cells).rstrip() for marker, cells in lines.items()}
    return {marker: text if set(text.split()) - {GAP} else "" for marker, text in texts.items()}
