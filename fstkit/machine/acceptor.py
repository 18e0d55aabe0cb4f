"""A machine's words without their analyses, as a deterministic automaton that is built as far as it is walked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from fstkit.errors import InputError
from fstkit.machine.automaton import OTHER, SILENT, WORD_END, Automaton
from fstkit.machine.lookup import SEARCH, find_paths
from fstkit.orthography.orthography import START, States

END = ""
"""Among the characters that can come next, this says that the word may end."""

MAX_KEPT_STATES = 200_000
MANY_TEXTS = 1000
NOWHERE: States = frozenset()


class Acceptor:
    def __init__(self, automaton: Automaton, letters: Iterable[str]) -> None:
        self._automaton = automaton
        self._characters: dict[States, dict[str, States]] = {}
        self._towards_space: dict[States, dict[str, States]] = {}
        self.digraphs = sorted((letter for letter in letters if len(letter) > 1), key=len, reverse=True)

    @property
    def alphabet(self) -> str:
        return self._automaton.characters.replace(OTHER, "")

    def characters(self, states: States) -> dict[str, States]:
        """Return where each character that can come next leads."""
        if (known := self._characters.get(states)) is not None:
            return known
        if len(self._characters) > MAX_KEPT_STATES:
            self._characters = {}
        known = self._characters[states] = self._moves(states, self._automaton.arcs)
        return known

    def _moves(self, states: States, arcs: Callable[[int], Iterable[tuple[int, int, int]]]) -> dict[str, States]:
        found: dict[int, set[int]] = {}
        pending, seen = list(states), set(states)
        while pending:
            for label, _, target in arcs(pending.pop()):
                if label != SILENT:
                    found.setdefault(label, set()).add(target)
                elif target not in seen:
                    seen.add(target)
                    pending.append(target)
        return {self._automaton.character(label): frozenset(found[label]) for label in sorted(found)}

    def read(self, states: States, text: str) -> States:
        for character in text:
            states = self.characters(states).get(character, NOWHERE)
            if not states:
                break
        return states

    def letters(self, states: States) -> dict[str, States]:
        """Like `characters`, with the letters of several characters too, and without `END`."""
        found = {character: after for character, after in self.characters(states).items() if character != END}
        return found | {
            text: after for text in self.digraphs if text[0] in found and (after := self.read(states, text))
        }

    def is_final(self, states: States) -> bool:
        return END in self.characters(states)

    def accepts(self, word: str) -> bool:
        return self.is_final(self.read(START, word))

    def precedes_space(self, text: str) -> bool:
        """Say whether some entry starts with this text and a space, whatever flags say. Most soon fail."""
        states, known = START, self._towards_space
        for character in text + " ":
            if states not in known:
                known[states] = self._moves(states, self._arcs_towards_space)
            states = known[states].get(character, NOWHERE)
            if not states:
                return False
        return True

    def preceding_space(self, texts: Sequence[str]) -> Iterable[bool]:
        """Do what `precedes_space` does for many texts without spaces."""
        if len(texts) >= MANY_TEXTS and SEARCH.is_compiled:
            with suppress(InputError):
                return list((np.diff(find_paths(self._first_words, texts, bulk=True).words) > 0).tolist())
        return map(self.precedes_space, texts)

    @cached_property
    def _first_words(self) -> Automaton:
        """Accepts what comes before the first space of an entry, whatever flags say."""
        automaton = self._automaton
        first, label, _, target, _ = automaton.arrays
        source = np.repeat(np.arange(automaton.states), np.diff(first))
        is_space = label == automaton.labels.get(" ", -1)
        arcs = np.stack([source, target, np.where(is_space, WORD_END, label), np.zeros_like(label)], 1)
        is_kept = is_space | np.isin(target, list(self._before_space))
        return Automaton.from_arcs(arcs[is_kept], automaton.characters, may_loop=True)

    def _arcs_towards_space(self, state: int) -> list[tuple[int, int, int]]:
        space, hopeful = self._automaton.labels.get(" "), self._before_space
        return [arc for arc in self._automaton.plain_arcs(state) if arc[0] == space or arc[2] in hopeful]

    @cached_property
    def _before_space(self) -> States:
        """The states from which a space can still be read."""
        first, label, _, target, _ = self._automaton.arrays
        source = np.repeat(np.arange(len(first) - 1), np.diff(first))
        reaches = np.zeros(len(first) - 1, bool)
        new = source[label == self._automaton.labels.get(" ", -1)]
        while len(new):
            reaches[new] = True
            new = source[reaches[target] & ~reaches[source]]
        return frozenset(np.flatnonzero(reaches).tolist())
