"""Patterns over letters, as environments and templates use them, and how they match symbol by symbol."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from fstkit.grammar.alphabet import END, START, is_skipped

States = frozenset[int]


@dataclass(frozen=True)
class Item:
    """One of `symbols`, or else the pattern `group`."""

    symbols: frozenset[str] = frozenset()
    group: Pattern = ()
    optional: bool = False
    repeats: bool = False


Pattern = tuple[Item, ...]

EDGE = Item(frozenset({START, END}))


def backwards(pattern: Pattern) -> Pattern:
    return tuple(Item(item.symbols, backwards(item.group), item.optional, item.repeats) for item in pattern[::-1])


class Matcher:
    """A pattern's position automaton. Boundaries and marks are skipped, but can be matched where they are named."""

    START: States = frozenset({0})

    def __init__(self, pattern: Pattern) -> None:
        self._symbols: list[frozenset[str]] = [frozenset()]
        self._follow: list[set[int]] = [set()]
        self._last = frozenset(self._append(pattern, {0}))
        self._steps: dict[tuple[States, str], States] = {}

    def _append(self, pattern: Pattern, last: set[int]) -> set[int]:
        """Add states for a pattern that comes after the states `last`, and return those where it can end."""
        for item in pattern:
            first_new = len(self._symbols)
            if item.group:
                ends = self._append(item.group, last)
            else:
                self._symbols.append(item.symbols)
                self._follow.append(set())
                ends = {first_new}
                for state in last:
                    self._follow[state].add(first_new)
            if item.repeats:
                entries = {state for state in self._follow[min(last)] if state >= first_new}
                for state in ends:
                    self._follow[state] |= entries
            last = ends | last if item.optional or item.repeats else ends
        return last

    def step(self, states: States, symbol: str) -> States:
        """Return the states after `symbol`; none when the match has failed."""
        if (states, symbol) not in self._steps:
            moved = {after for state in states for after in self._follow[state] if symbol in self._symbols[after]}
            self._steps[states, symbol] = states | moved if is_skipped(symbol) else frozenset(moved)
        return self._steps[states, symbol]

    def search(self, states: States, symbol: str) -> States:
        """Like `step`, for a match that may start anywhere."""
        return self.step(states, symbol) | self.START

    def accepts(self, states: States) -> bool:
        return not self._last.isdisjoint(states)

    def can_go_on(self, states: States) -> bool:
        return any(self._follow[state] for state in states)

    def lengths(self, symbols: Iterable[str]) -> list[int]:
        """Return the length of every prefix of `symbols` that matches, shortest first."""
        states = self.START
        found = [0] if self.accepts(states) else []
        for length, symbol in enumerate(symbols, 1):
            if not (states := self.step(states, symbol)):
                break
            if self.accepts(states):
                found.append(length)
        return found


@lru_cache(maxsize=4096)
def matcher(pattern: Pattern) -> Matcher:
    return Matcher(pattern)
