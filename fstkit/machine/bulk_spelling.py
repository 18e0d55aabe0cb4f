"""Finding the other spellings of many words at once, as `Machine.respellings` does for one."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.machine.automaton import OTHER, Ints
from fstkit.machine.lookup import code_points, encode
from fstkit.machine.machine import Machine
from fstkit.machine.matching import LowestNotes, Matcher, Meaning, MeaningTable
from fstkit.machine.writing_kernel import SAME, VARIANT
from fstkit.orthography.respelling import Likeness
from fstkit.orthography.signs import INVISIBLE

UNSEEN, CALM, SIMPLE_CAPITAL, FIXED, RETYPED, CAPITAL, FICKLE = range(7)
"""What a character means for the readings of its word.

`CALM` adds none. `FIXED` has readings in a table, and `RETYPED` those of another character. A `CAPITAL` has them only
at the start, and a `SIMPLE_CAPITAL` is no part of a longer text there. `FICKLE` leaves the word to plain Python.
"""
REMEMBERED = 1 << 14


class OtherSpelling(NamedTuple):
    """A text that a word may stand for, and that may be a word. `group` is one of the writing kernel's."""

    word: int
    text: str
    group: int


class SpellingPlan(NamedTuple):
    """Some words, the spellings that are `known` already, and the words that are still to be `matched`."""

    words: Sequence[str]
    known: list[OtherSpelling]
    matched: NDArray[np.intp]
    is_retyped: NDArray[np.bool_]


class BulkSpeller:
    """`plan` is for the thread that owns the machine, and any thread may `carry_out` the rest."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._orthography = machine, machine.orthography
        self._kinds = np.zeros(sys.maxunicode + 1, np.uint8)
        self._kinds[ord("\n")] = CALM
        self._retyped: dict[int, str] = {}
        self._one_by_one = lru_cache(REMEMBERED)(self._respellings)

    def spellings(self, words: Sequence[str]) -> list[OtherSpelling]:
        """Take decomposed words without line breaks."""
        points = code_points("\n".join([*words, ""]))
        found, abandoned = self.carry_out(
            self.plan(words, points, encode(self._machine.automaton, words, points).starts)
        )
        return found + [OtherSpelling(word, *other) for word in abandoned for other in self._one_by_one(words[word])]

    def plan(self, words: Sequence[str], points: NDArray[np.uint32], starts: Ints) -> SpellingPlan:
        """Take decomposed words, and their `code_points` with a line break after each."""
        kinds = self._kinds_of(points)
        if kinds.max(initial=0) <= CALM:
            return SpellingPlan(words, [], np.zeros(0, np.intp), np.zeros(0, bool))
        firsts = starts[:-1]
        initials = kinds[firsts]
        kinds[kinds == SIMPLE_CAPITAL] = CAPITAL
        kinds[firsts] = np.where(initials == CAPITAL, FIXED, initials)
        if (points[firsts] == ord("I")).any():
            kinds[list(self._orthography.needs_context("\n".join(words)))] = FICKLE
        by_word = np.maximum.reduceat(kinds, firsts)
        meanings = self.meanings or {}
        known = [
            OtherSpelling(word, text + words[word][1:], group)
            for word in np.flatnonzero(by_word == SIMPLE_CAPITAL).tolist()
            for text, group in meanings.get(words[word][0], ())
            if group
        ]
        fickle = np.flatnonzero(by_word >= CAPITAL).tolist()
        known += [OtherSpelling(word, *other) for word in fickle for other in self._one_by_one(words[word])]
        matched = np.flatnonzero((by_word == FIXED) | (by_word == RETYPED))
        return SpellingPlan(words, known, matched, by_word[matched] == RETYPED)

    def carry_out(self, plan: SpellingPlan) -> tuple[list[OtherSpelling], list[int]]:
        """Return all the spellings in the words' order, and the words that have too many."""
        if not len(plan.matched):
            return sorted(plan.known), []
        places = plan.matched.tolist()
        typed = list(map(plan.words.__getitem__, places))
        for word in np.flatnonzero(plan.is_retyped).tolist():
            typed[word] = typed[word].translate(self._retyped)
        lowest = LowestNotes(np.where(plan.is_retyped, 0, SAME).astype(np.int32), self._telltales)
        found = self.matcher.matches(typed, self._table, lowest=lowest)
        best: dict[tuple[int, str], int] = {}
        for word, text, group in zip(found.words, found.texts, found.notes, strict=True):
            if text != plan.words[places[word]] and group < best.get((places[word], text), sys.maxsize):
                best[places[word], text] = max(group, SAME)
        spellings = [OtherSpelling(word, text, group) for (word, text), group in best.items()]
        return sorted(plan.known + spellings), [places[word] for word in found.abandoned]

    @cached_property
    def meanings(self) -> dict[str, list[Meaning]] | None:
        """The orthography's `fixed_readings`, each noted with its group, or with 0 if it is just what was typed."""
        readings, labels = self._orthography.fixed_readings(), self._machine.automaton.labels
        if readings is None or OTHER in labels or "\n" in labels:
            return None
        return {
            typed: [Meaning(meant, 0 if meant == typed else SAME + likeness) for _, meant, likeness in found]
            for typed, found in readings.items()
        }

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self._machine.automaton)

    @cached_property
    def _table(self) -> MeaningTable:
        return MeaningTable(self.meanings or {})

    @cached_property
    def _telltales(self) -> NDArray[np.int64]:
        return self.matcher.telltales(self.meanings or {})

    def _respellings(self, word: str) -> list[tuple[str, int]]:
        """A doubtful spelling that is returned has no rivals, so it counts as any variant does."""
        found = self._machine.respellings(word, is_word=self._machine.acceptor.accepts(word))
        return [(text, SAME if likeness is Likeness.SAME else VARIANT) for text, likeness in found.items()]

    def _kinds_of(self, points: NDArray[np.uint32]) -> NDArray[np.uint8]:
        kinds = self._kinds.take(points)
        if kinds.all():
            return kinds
        for point in set(points[kinds == UNSEEN].tolist()):
            self._kinds[point] = self._kind(chr(point))
        return self._kinds.take(points)

    def _kind(self, character: str) -> int:
        if self._orthography.is_calm(character):
            return CALM
        tidy = self._orthography.tidy(character)
        if self.meanings is None or INVISIBLE.match(character) or len(tidy) != 1:
            return FICKLE
        if tidy != character:
            if tidy.lower() != tidy.upper():
                return FICKLE
            self._retyped[ord(character)] = tidy
            return RETYPED
        if character == character.lower() and not character.isupper():
            return FIXED if any(character in typed for typed in self.meanings) else CALM
        starts_longer = any(typed[0] == character and typed[1:2] not in ("", "\u0307") for typed in self.meanings)
        return CAPITAL if starts_longer else SIMPLE_CAPITAL
