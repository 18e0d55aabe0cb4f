"""How a transducer that reads left to right acts on what comes next: it guesses, and then checks the guess."""

from __future__ import annotations

from typing import NamedTuple

from fstkit.grammar.patterns import Matcher, States

Match = tuple[Matcher, States]


class Promises(NamedTuple):
    """The matches under way that have to succeed, and those that have to fail."""

    must: frozenset[Match] = frozenset()
    must_not: frozenset[Match] = frozenset()

    def promise(self, pattern: Matcher, follows: bool) -> Promises | None:
        """Add that a pattern does, or does not, match from here on. None means that it cannot be kept."""
        if pattern.accepts(Matcher.START):
            return self if follows else None
        if follows:
            return Promises(self.must | {(pattern, Matcher.START)}, self.must_not)
        states = Matcher.START.union(*(states for other, states in self.must_not if other is pattern))
        others = frozenset(match for match in self.must_not if match[0] is not pattern)
        return Promises(self.must, others | {(pattern, states)})

    def read(self, symbol: str) -> Promises | None:
        """Return what is left to check after a symbol, or None if it breaks a promise."""
        must, must_not = [], []
        for pattern, states in self.must:
            if not (states := pattern.step(states, symbol)):
                return None
            if not pattern.accepts(states):
                must.append((pattern, states))
        for pattern, states in self.must_not:
            if pattern.accepts(states := pattern.step(states, symbol)):
                return None
            if states:
                must_not.append((pattern, states))
        return Promises(frozenset(must), frozenset(must_not))
