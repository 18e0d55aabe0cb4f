"""Learning a project's `Conventions`: of each thing, the way in which the linguist most often writes it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from fstkit.interlinear.columns import is_joiner
from fstkit.interlinear.conventions import (
    ABSENT,
    APART,
    ATTACHED,
    BY_MARKER,
    INSIDE,
    Conventions,
    UsualMorph,
    morph_key,
    named_cells,
    stem_gloss,
)
from fstkit.interlinear.morph_cells import INFIX, STEM, is_line, own_morphs, recorded_cells, side_of
from fstkit.interlinear.sentence import GAP, Details, Layout, MorphCells, Sentence, Word, WordRecord

# A line that few morphs have is a remark on those, and is not copied to others.
LEAST_FILLED = 0.25
Key = TypeVar("Key")
Value = TypeVar("Value")


def learn_conventions(sentences: Iterable[Sentence]) -> Conventions:
    """Learn the habits of the linguist's own glosses."""
    tally = _Tally()
    words = Counter[tuple[Word, WordRecord | None, str]]()
    layouts: dict[int, Layout] = {}
    sizes, unknown = Counter[int](), Layout("")
    for sentence in sentences:
        layout = sentence.layout or unknown
        layouts[id(layout)] = layout
        sizes[id(layout)] += 1
        if not sentence.lined_up:
            continue
        for word in sentence.words:
            if word.gloss and word.confidence is None:
                words[word, word.record, layout.format] += 1
                sizes[id(layout)] += 1
    for (word, _, format), count in words.items():
        tally.add(word, format, count)
    conventions = tally.conventions()
    merged: dict[str, Layout] = {}
    decomposed: dict[str, bool] = {}
    for number, _ in reversed(sizes.most_common()):
        layout = layouts[number]
        layout = replace(layout, lines=tuple(line for line in layout.lines if not tally.is_remark(line)))
        if layout.names:
            merged[layout.format] = merged.get(layout.format, layout).updated(layout)
        decomposed |= layout.decomposed
    return replace(conventions, layouts=merged, decomposed=decomposed)


class _Tally:
    """Counts of each way in which the words of a corpus are written."""

    def __init__(self) -> None:
        self.sides: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.cells: defaultdict[tuple[str, str], Counter[Details]] = defaultdict(Counter)
        self.words: defaultdict[str, Counter[Details]] = defaultdict(Counter)
        self.stems: defaultdict[str, Counter[Details]] = defaultdict(Counter)
        self.joined: defaultdict[str, Counter[bool]] = defaultdict(Counter)
        self.hyphens = Counter[str]()
        self.filled = Counter[str]()
        self.pos_by_word = Counter[bool]()

    def add(self, word: Word, format: str, count: int) -> None:
        morphs, has_sides = own_morphs(word)
        for morph in morphs:
            if not morph.gloss:
                continue
            cells = named_cells(morph)
            self.cells[morph_key(morph)][tuple(cells.items())] += count
            if has_sides or (len(morphs) == 1 and morph.form):
                side = INFIX if ("type:", INFIX) in morph.details else side_of(morph.form)
                self.sides[morph_key(morph)][side] += count
            if format in BY_MARKER:
                self.filled.update(dict.fromkeys(["gloss", *cells], count))
        details = tuple(item for item in word.record.details if ":" in item[0]) if word.record else ()
        classes = tuple(item for item in details if item[0].startswith("pos:"))
        if word.pos and len(morphs) > 1:
            self.pos_by_word[not any(morph.pos for morph in morphs)] += count
        if word.pos and (len(morphs) == 1 or not any(morph.pos for morph in morphs)):
            classes += (("pos", word.pos),)
        if classes:
            self.stems[stem_gloss(morphs)][classes] += count
        if details:
            self.words[word.gloss][details] += count
        if format in BY_MARKER and len(morphs) > 1:
            self._add_hyphens(recorded_cells(word), has_sides, count)

    def _add_hyphens(self, cells: Sequence[MorphCells], has_sides: bool, count: int) -> None:
        if len(cells) == 1:
            self.hyphens[INSIDE] += count
        elif has_sides:
            self.hyphens[ATTACHED] += count
        elif cells:
            self.hyphens[APART if any(is_joiner(cell.form) for cell in cells) else ABSENT] += count
        for cell in cells:
            for line, value in (("gloss", cell.gloss), ("pos", cell.pos), *cell.details):
                if side_of(cell.form) != STEM and value not in ("", GAP):
                    self.joined[line][side_of(value) != STEM] += count

    def is_remark(self, line: str) -> bool:
        return is_line(line) and self.filled[line] < LEAST_FILLED * self.filled["gloss"]

    def conventions(self) -> Conventions:
        by_word = self.pos_by_word[True] > self.pos_by_word[False] or not any(form for form, _ in self.cells)
        sides = _commonest(self.sides)
        morphs = {}
        for key, counts in self.cells.items():
            cells = max(counts, key=lambda cells: (bool(cells), counts[cells]))
            cells = tuple(cell for cell in cells if not self.is_remark(cell[0]) and not (by_word and cell[0] == "pos"))
            morphs[key] = UsualMorph(sides.get(key, ""), cells)
        stems = {
            gloss: tuple(item for item in classes if by_word or item[0] != "pos")
            for gloss, classes in _commonest(self.stems).items()
        }
        return Conventions(
            morphs={key: usual for key, usual in morphs.items() if any(usual) or (key[0] and "-" in key[1])},
            words=_commonest(self.words),
            stems={gloss: classes for gloss, classes in stems.items() if classes},
            hyphens=max(self.hyphens, key=self.hyphens.__getitem__, default=""),
            joined=_commonest(self.joined),
        )


def _commonest(counts: Mapping[Key, Counter[Value]]) -> dict[Key, Value]:
    return {key: max(values, key=values.__getitem__) for key, values in counts.items()}
