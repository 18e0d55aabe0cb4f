"""Patterns over letters, as environments and templates use them, and how they match symbol by symbol."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from fstkit.grammar.alphabet import BOUNDARY, CLITIC, END, START, is_skipped

States = frozenset[int]


@dataclass(frozen=True)
class Item:
    """One of `symbols`, or else one of the patterns in `options`."""

    symbols: frozenset[str] = frozenset()
    options: tuple[Pattern, ...] = ()
    optional: bool = False
    repeats: bool = False


Pattern = tuple[Item, ...]

EDGE = Item(frozenset({START, END}))


def backwards(pattern: Pattern) -> Pattern:
    return tuple(replace(item, options=tuple(map(backwards, item.options))) for item in pattern[::-1])


def without(pattern: Pattern, symbol: str) -> Pattern:
    """Return a pattern that can no longer match a symbol."""
    return tuple(
        replace(item, symbols=item.symbols - {symbol}, options=tuple(without(part, symbol) for part in item.options))
        for item in pattern
    )


def symbols_of(pattern: Pattern) -> frozenset[str]:
    return frozenset().union(*(item.symbols.union(*map(symbols_of, item.options)) for item in pattern))


class Matcher:
    """A pattern's position automaton. Boundaries and marks are skipped, but can be matched where they are named.

    A match `within_morph` skips no boundary.
    """

    START: States = frozenset({0})

    def __init__(self, pattern: Pattern, within_morph: bool = False) -> None:
        self._barriers = (BOUNDARY, CLITIC) if within_morph else ()
        self._symbols: list[frozenset[str]] = [frozenset()]
        self._follow: list[set[int]] = [set()]
        self._last = frozenset(self._append(pattern, {0}))
        self._steps: dict[tuple[States, str], States] = {}

    def _append(self, pattern: Pattern, last: set[int]) -> set[int]:
        """Add states for a pattern that comes after the states `last`, and return those where it can end."""
        for item in pattern:
            first_new = len(self._symbols)
            if item.options:
                ends = {state for option in item.options for state in self._append(option, last)}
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
            may_stay = is_skipped(symbol) and symbol not in self._barriers
            self._steps[states, symbol] = states | moved if may_stay else frozenset(moved)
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
def matcher(pattern: Pattern, within_morph: bool = False) -> Matcher:
    return Matcher(pattern, within_morph)
