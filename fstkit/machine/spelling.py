"""Finding the standard spellings that a typed word may stand for: capitals, and a grammar's `spelling` variants."""

from __future__ import annotations

from collections.abc import Iterable

from fstkit.grammar.alphabet import nfd
from fstkit.machine.automaton import WORD_END, Automaton

Table = dict[str, list[tuple[str, str]]]
"""Pairs of what is typed and what is meant, by the first character typed."""


class Speller:
    def __init__(self, automaton: Automaton, variants: Iterable[tuple[str, str]]) -> None:
        self._automaton = automaton
        declared = list(variants)
        same = [(character, character) for character in automaton.characters]
        dotted = [("i\u0307", "i")] * ("i" in automaton.characters)  # so that İ is a capital i
        capitals = [
            (capital, meant)
            for typed, meant in (*same, *dotted, *declared)
            for capital in dict.fromkeys((nfd(typed.upper()), nfd(typed.title())))
            if capital != typed
        ]
        self._declared = [typed for typed, _ in declared]
        self._tables = _table([*same, *declared]), _table([*same, *declared, *capitals])
        self._lowering_is_enough = not declared and all(
            meant == typed.lower() for typed, meant in capitals if typed.isascii()
        )
        self._lowering_is_enough &= automaton.characters == automaton.characters.lower()

    def standard(self, word: str, *, capitals: bool) -> list[str]:
        """Return other spellings of a decomposed word, among which are all that the machine can read."""
        capitals = capitals and word != word.lower()
        if not capitals and not any(typed in word for typed in self._declared):
            return []
        if self._lowering_is_enough and word.isascii():
            return [word.lower()]
        table = self._tables[capitals]
        found = []
        seen = {(0, "")}
        pending = [(0, "", frozenset({0}))]
        while pending:
            position, text, states = pending.pop()
            if position == len(word) and text != word and self._automaton.read(states, WORD_END):
                found.append(text)
            for typed, meant in (*table.get(word[position : position + 1] or "\n", ()), *table.get("", ())):
                step = position + len(typed), text + meant
                if word.startswith(typed, position) and step not in seen:
                    seen.add(step)
                    if after := self._automaton.read_text(states, meant):
                        pending.append((*step, after))
        return sorted(found)


def _table(pairs: Iterable[tuple[str, str]]) -> Table:
    table: Table = {}
    for typed, meant in dict.fromkeys(pairs):
        table.setdefault(typed[:1], []).append((typed, meant))
    return table
