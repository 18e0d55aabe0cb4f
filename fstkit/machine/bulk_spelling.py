"""Finding the other spellings of many words at once, as `Machine.respellings` does for one."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.errors import InputError
from fstkit.machine.automaton import FIRST_CHARACTER, OTHER, WORD_END, Automaton, Ints
from fstkit.machine.lookup import code_points, find_encoded
from fstkit.machine.machine import Machine
from fstkit.machine.word_graphs import Meaning, MeaningTable
from fstkit.machine.writing_kernel import SAME, VARIANT
from fstkit.orthography.respelling import Likeness, Respelling
from fstkit.orthography.signs import INVISIBLE

UNSEEN, CALM, FIXED, RETYPED, CAPITAL, FICKLE = range(6)
"""What a character means for a word: nothing, readings from a table, another character's readings, readings that are
fixed only at its start, or that plain Python has to read it."""
REMEMBERED = 1 << 14


class OtherSpelling(NamedTuple):
    """`group` is one of the writing kernel's."""

    word: int
    text: str
    group: int


class BulkSpeller:
    def __init__(self, machine: Machine) -> None:
        self._machine, self._orthography = machine, machine.orthography
        self._kinds = np.zeros(sys.maxunicode + 1, np.uint8)
        self._kinds[ord("\n")] = CALM
        self._retyped: dict[int, str] = {}
        self._one_by_one = lru_cache(REMEMBERED)(self._respellings)

    def others(self, words: Sequence[str], points: NDArray[np.uint32], starts: Ints) -> list[OtherSpelling]:
        """Take decomposed words, and their `code_points` with a line break after each. Keep the words' order."""
        kinds = self._kinds_of(points)
        if kinds.max(initial=0) <= CALM:
            return []
        firsts = starts[:-1]
        capitals = firsts[kinds[firsts] == CAPITAL]
        kinds[capitals] = FIXED
        if len(capitals):
            kinds[list(self._orthography.needs_context("\n".join(words)))] = FICKLE
        by_word = np.maximum.reduceat(kinds, firsts)
        is_fixed = (by_word > CALM) & (by_word < CAPITAL) & (self._table is not None)
        try:
            found = self._searched(words, np.flatnonzero(is_fixed), by_word == RETYPED) if is_fixed.any() else []
        except InputError:  # too many paths, in all the spellings together
            found, is_fixed[:] = [], False
        rest = np.flatnonzero((by_word > CALM) & ~is_fixed).tolist()
        found += [OtherSpelling(word, *other) for word in rest for other in self._one_by_one(words[word])]
        return sorted(found)

    def _respellings(self, word: str) -> list[tuple[str, int]]:
        """A doubtful spelling that is returned has no rivals, so it counts as any variant does."""
        found = self._machine.respellings(word, is_word=self._machine.acceptor.accepts(word))
        return [(text, SAME if likeness is Likeness.SAME else VARIANT) for text, likeness in found.items()]

    def _searched(
        self, words: Sequence[str], chosen: NDArray[np.intp], is_retyped: NDArray[np.bool_]
    ) -> list[OtherSpelling]:
        """Search the graph of the chosen words' readings, and spell out the paths that are not as typed."""
        assert self._table
        typed = list(map(words.__getitem__, chosen.tolist()))
        for place in np.flatnonzero(is_retyped[chosen]).tolist():
            typed[place] = typed[place].translate(self._retyped)
        starts = np.cumsum([-1, *map(len, typed)], dtype=np.int32) + np.arange(1, len(typed) + 2, dtype=np.int32)
        graph = self._table.graph(code_points("\n".join([*typed, ""])), starts)
        found = find_encoded(self._echo, typed, graph.words, bulk=True, choices=graph.choices)
        count = int(found.words[-1])
        if not count:
            return []
        bounds = found.paths[: count + 1] // 2
        labels, offsets = found.events[: 2 * bounds[-1]].reshape(-1, 2).T
        word_of = np.repeat(np.arange(len(typed)), np.diff(found.words))
        nodes = offsets + np.repeat(starts[word_of], np.diff(bounds)) - (labels != WORD_END)
        groups = np.maximum.reduceat(graph.notes[nodes], bounds[:-1])
        groups[is_retyped[chosen][word_of] & (groups == 0)] = SAME
        kept = labels[np.repeat(groups > 0, np.diff(bounds))]
        texts = self._points[kept].tobytes().decode("utf-32-le", "surrogatepass").split("\n")[:-1]
        best: dict[tuple[int, str], int] = {}
        for word, text, group in zip(
            chosen[word_of[groups > 0]].tolist(), texts, groups[groups > 0].tolist(), strict=True
        ):
            if text != words[word] and group < best.get((word, text), group + 1):
                best[word, text] = group
        return [OtherSpelling(word, text, group) for (word, text), group in best.items()]

    def _kinds_of(self, points: NDArray[np.uint32]) -> NDArray[np.uint8]:
        kinds = self._kinds.take(points)
        if kinds.all():
            return kinds
        for point in set(points[kinds == UNSEEN].tolist()):
            self._kinds[point] = self._kind(chr(point))
        return self._kinds.take(points)

    def _kind(self, character: str) -> int:
        orthography = self._orthography
        if orthography.is_calm(character):
            return CALM
        tidy = orthography.tidy(character)
        if INVISIBLE.match(character) or len(tidy) != 1:
            return FICKLE
        if tidy == character:
            return FIXED if character == character.lower() and not character.isupper() else CAPITAL
        if tidy.isalpha() or character.isalpha():
            return FICKLE
        self._retyped[ord(character)] = tidy
        return RETYPED

    @cached_property
    def _table(self) -> MeaningTable | None:
        readings, labels = self._orthography.fixed_readings(), self._machine.automaton.labels
        if readings is None or OTHER in labels or "\n" in labels:
            return None

        def meanings(typed: str, found: list[Respelling]) -> list[Meaning]:
            return [
                Meaning([labels[character] for character in meant], 0 if meant == typed else SAME + likeness)
                for _, meant, likeness in found
                if labels.keys() >= set(meant)
            ]

        return MeaningTable({typed: meanings(typed, found) for typed, found in readings.items()})

    @cached_property
    def _echo(self) -> Automaton:
        """The machine, but writing the labels that it reads."""
        automaton = self._machine.automaton
        label, output = automaton.arrays.label, automaton.arrays.output
        return replace(automaton, arrays=automaton.arrays._replace(output=np.where(output < 0, output, label)))

    @cached_property
    def _points(self) -> NDArray[np.uint32]:
        """The code point of each label."""
        return code_points("\n" * FIRST_CHARACTER + self._machine.automaton.characters)
