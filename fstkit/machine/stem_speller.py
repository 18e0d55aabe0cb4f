"""Spelling many stems at once, by searching their automaton turned round."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from fstkit.errors import InputError
from fstkit.machine.automaton import FIRST_CHARACTER, SILENT, WORD_END, Automaton
from fstkit.machine.lookup import Words, code_points, find_encoded, text_of
from fstkit.orthography.letters import nfc


class StemSpeller:
    """`classes` has for each symbol a number that it shares with those that may stand for it, or 0 to pass it over."""

    def __init__(self, stems: Automaton, classes: Sequence[int]) -> None:
        first, label, output, target, _ = stems.arrays
        numbers = np.array([0, *classes[1:]], np.int32)  # an arc with symbol 0 writes nothing
        self._labels = np.where(numbers > 0, FIRST_CHARACTER + numbers, SILENT).astype(np.int32)
        self._points = code_points("\0\n" + stems.characters)
        source = np.repeat(np.arange(stems.states), np.diff(first))
        arcs = np.stack([source, target, np.where(label == WORD_END, WORD_END, self._labels[output]), label], 1)
        self._turned = Automaton.from_arcs(arcs, "".join(map(chr, range(len(classes)))), may_loop=True)

    def only_texts(self, stems: Sequence[Sequence[int]]) -> list[str | None]:
        """Return the text of each row of symbols, or None unless it has exactly one."""
        if not stems or self._turned.has_loops or ord("\n") in self._points[FIRST_CHARACTER:]:
            return [None] * len(stems)
        starts = np.cumsum([0, *map(len, stems)])
        codes = np.insert(self._labels[np.fromiter(chain.from_iterable(stems), np.int32)], starts[1:], WORD_END)
        encoded = Words(codes, (starts + np.arange(len(starts))).astype(np.int32), len(stems))
        try:
            found = find_encoded(self._turned, [""] * len(stems), encoded, bulk=True)
        except InputError:
            return [None] * len(stems)
        texts = nfc(text_of(self._points[found.events[: found.paths[found.words[-1]] : 2]])).split("\n")
        by_stem = (set(texts[start:end]) for start, end in pairwise(found.words.tolist()))
        return [(own.pop() or None) if len(own) == 1 else None for own in by_stem]
