"""`Analysis` objects from a bulk lookup. Equal morphs are one object, and all else is put in place array by array."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fstkit.collector import collector_paused
from fstkit.machine import cutting_kernel as cutting
from fstkit.machine import writing_kernel as writing
from fstkit.machine.analysis import Analysis, Morph, gloss_text
from fstkit.machine.bulk import BulkLookup, CutBatch, SearchedBatch
from fstkit.machine.format_parts import EachMorph, Segmentation, WordFormat
from fstkit.machine.machine import Machine
from fstkit.machine.overlap import Overlap

TEXTS = WordFormat(reading=[Segmentation(), "\0", EachMorph(gloss_text), "\0"], merges=False)
ORIGINS = {
    writing.EXACT: "grammar",
    writing.SAME: "grammar",
    writing.VARIANT: "respelling",
    writing.DOUBTFUL: "respelling",
}


class BulkAnalyzer:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._lookup = BulkLookup(machine, TEXTS, keeps_morphs=True)

    def analyses(self, words: Sequence[str]) -> list[list[Analysis]]:
        """Return what `Machine.decode_each` would."""
        return self._from_paths(words, self._lookup.search(self._lookup.prepare(words)))

    def each(self, batches: Iterable[Sequence[str]]) -> Iterator[list[Analysis]]:
        """Yield each word's analyses, while another thread searches for the next batches."""
        with Overlap() as overlap:
            prepared = ((words, self._lookup.prepare(words)) for words in batches)
            for words, searched in filter(None, overlap.map(self._lookup.search, prepared)):
                yield from self._from_paths(words, searched)

    def _from_paths(self, words: Sequence[str], searched: SearchedBatch) -> list[list[Analysis]]:
        if "\0" in self._machine.automaton.characters:
            return self._machine.decode_each(words)
        lookup = self._lookup
        with collector_paused():
            batch = lookup.cut(searched)
            written = lookup.write(batch)
            counts = np.maximum(written.counts, 0)
            paths, groups = written.chosen[: counts.sum()].T
            rows, values = batch.cut.rows[paths], batch.table.values
            texts = written.text.tobytes().decode().split("\0")
            analyses = _assembled(
                len(paths),
                word=map(words.__getitem__, np.repeat(np.arange(len(words)), counts).tolist()),
                morphs=_morphs(batch, rows),
                segmentation=texts[::2],
                origin=map(ORIGINS.__getitem__, groups.tolist()),
                confidence=repeat(None),
                weight=map(values.__getitem__, rows[:, cutting.WEIGHT_UNIT].tolist()),
                stem=map(values.__getitem__, rows[:, cutting.STEM_UNIT].tolist()),
                _gloss=texts[1::2],
            )
            found = list(_slices(analyses, counts))
        left = np.flatnonzero(written.counts == writing.LEFT_TO_PYTHON).tolist()
        for place, own in zip(left, self._machine.decode_each([words[place] for place in left]), strict=True):
            found[place] = own
        return found


def _morphs(batch: CutBatch, rows: NDArray[np.int32]) -> Iterable[tuple[Morph, ...]]:
    """Give the morphs of some paths, without the units that are only displaced text."""
    sizes = rows[:, cutting.END_UNIT] - rows[:, cutting.FIRST_UNIT]
    units = batch.cut.units[np.repeat(rows[:, cutting.END_UNIT] - sizes.cumsum(), sizes) + np.arange(sizes.sum())]
    is_morph = batch.texts.rows[units, writing.TRAITS] & writing.IS_MORPH > 0
    counts = np.bincount(np.repeat(np.arange(len(rows)), sizes)[is_morph], minlength=len(rows))
    return _slices(tuple(batch.table.morphs[units[is_morph]].tolist()), counts)


def _slices(items: Any, sizes: NDArray[Any]) -> Iterable[Any]:
    ends = sizes.cumsum().tolist()
    return map(items.__getitem__, map(slice, [0, *ends], ends))


def _assembled(count: int, **columns: Iterable[object]) -> list[Analysis]:
    """Make analyses field by field, in a quarter of the time that their constructor takes."""
    analyses = list(map(object.__new__, repeat(Analysis, count)))
    for name, column in columns.items():
        deque(map(getattr(Analysis, name).__set__, analyses, column), maxlen=0)
    return analyses
