"""A machine's words without their analyses, as a deterministic automaton that is built as far as it is walked."""

from __future__ import annotations

import re
from functools import lru_cache

from fstkit.machine.automaton import SILENT
from fstkit.machine.machine import Machine

States = frozenset[int]
START: States = frozenset({0})
END = ""
"""Among the characters that can come next, this says that the word may end."""

MAX_KEPT_STATES = 200_000


class Acceptor:
    def __init__(self, machine: Machine) -> None:
        self._automaton = machine.automaton
        self._characters: dict[States, dict[str, States]] = {}
        self.digraphs = sorted((letter for letter in machine.letters if len(letter) > 1), key=len, reverse=True)
        self._letter = re.compile("|".join([*map(re.escape, self.digraphs), ".[\u0300-\u036f]*"]), re.DOTALL)

    def split(self, text: str) -> list[str]:
        """Split decomposed text into letters, longest first."""
        return self._letter.findall(text)

    def characters(self, states: States) -> dict[str, States]:
        """Return where each character that can come next leads."""
        if (known := self._characters.get(states)) is not None:
            return known
        found: dict[int, set[int]] = {}
        pending, seen = list(states), set(states)
        while pending:
            for label, _, target in self._automaton.arcs(pending.pop()):
                if label != SILENT:
                    found.setdefault(label, set()).add(target)
                elif target not in seen:
                    seen.add(target)
                    pending.append(target)
        if len(self._characters) > MAX_KEPT_STATES:
            self._characters = {}
        known = {self._automaton.character(label): frozenset(found[label]) for label in sorted(found)}
        self._characters[states] = known
        return known

    def read(self, states: States, text: str) -> States:
        for character in text:
            if not (states := self.characters(states).get(character, frozenset())):
                break
        return states

    def letters(self, states: States) -> dict[str, States]:
        """Like `characters`, with the letters of several characters too, and without `END`."""
        found = {character: after for character, after in self.characters(states).items() if character != END}
        return found | {
            text: after for text in self.digraphs if text[0] in found and (after := self.read(states, text))
        }

    def accepts(self, word: str) -> bool:
        return END in self.characters(self.read(START, word))


@lru_cache(maxsize=2)
def acceptor_of(machine: Machine) -> Acceptor:
    """Share one acceptor, and the states that it has learnt, among the calls for a machine."""
    return Acceptor(machine)
