"""What morphs do beyond concatenating, each as a transducer over the word built so far."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fstkit.compiler.lookahead import Promises
from fstkit.compiler.rewriting import rule_net
from fstkit.compiler.tape import NOTHING, OPEN, Net, Pair, explore, keep, write
from fstkit.grammar.alphabet import BOUNDARY, CLITIC, END, START, edges_of, is_letter
from fstkit.grammar.forms import Environment, Test
from fstkit.grammar.patterns import Matcher, Pattern, States, matcher, without
from fstkit.grammar.sound_changes import Rule

Searches = tuple[States | None, ...]
"""How far the search for each pattern has come. None says that it has been found."""


class PatternSearch:
    """Looks for the patterns of several checks at once."""

    def __init__(self, checks: Iterable[Check]) -> None:
        tests = (test for check in checks for test in (check.holds, *check.fails))
        self._patterns = list(dict.fromkeys(pattern for test in tests for pattern in test))
        self._matchers = [matcher(pattern) for pattern in self._patterns]
        self.start: Searches = self.step(tuple(Matcher.START for _ in self._patterns), START)

    def step(self, searches: Searches, symbol: str) -> Searches:
        moved = []
        for pattern, before in zip(self._matchers, searches, strict=True):
            after = None if before is None else pattern.search(before, symbol)
            moved.append(None if after is None or pattern.accepts(after) else after)
        return tuple(moved)

    def passes(self, check: Check, searches: Searches) -> bool:
        """Say whether a word that ends here passes a check."""
        ended = self.step(searches, END)
        found = {pattern for pattern, states in zip(self._patterns, ended, strict=True) if states is None}
        return found.issuperset(check.holds) and not any(map(found.issuperset, check.fails))


@dataclass(frozen=True)
class Check:
    """Let only those words pass in which one test holds and others fail."""

    holds: Test
    fails: tuple[Test, ...]

    def net(self, symbols: Sequence[str]) -> Net:
        search = PatternSearch([self])

        def step(searches: Searches, symbol: str) -> Iterator[tuple[Sequence[Pair], Searches]]:
            if symbol != END or search.passes(self, searches):
                yield keep(symbol), searches if symbol == START else search.step(searches, symbol)

        return explore(search.start, step, symbols)


def meeting(environment: Environment) -> Pattern:
    """Return the pattern that occurs in a word if the environment holds anywhere in it."""
    return without(environment.left, END) + without(environment.right, START)


@dataclass(frozen=True)
class Rewrite:
    rule: Rule

    def net(self, symbols: Sequence[str]) -> Net:
        return rule_net(self.rule, symbols)


@dataclass(frozen=True)
class Attach:
    """Add symbols at the edges of the word, as the far half of a circumfix does."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    def net(self, symbols: Sequence[str]) -> Net:
        return Net.identity(symbols).framed(self.before, self.after)


@dataclass(frozen=True)
class Enclose:
    """Move the edges of this name to the edges of the word."""

    name: str

    def net(self, symbols: Sequence[str]) -> Net:
        opening, closing = edges_of(self.name)

        def step(state: None, symbol: str) -> Iterator[tuple[Sequence[Pair], None]]:
            yield [(symbol, NOTHING)] if symbol in (opening, closing) else keep(symbol), state

        return explore(None, step, symbols).framed((opening,), (closing,))


class _Insertion(NamedTuple):
    """`lefts` searches for the left environment until `is_placed`. `needs_boundary` says that a letter came last."""

    lefts: States = Matcher.START
    promises: Promises = Promises()
    is_placed: bool = False
    is_written: bool = False
    needs_boundary: bool = False


@dataclass(frozen=True)
class Insert:
    """Put symbols in at the first place that fits, just before the next letter. With a `close` they are a morph."""

    at: Environment
    added: tuple[str, ...]
    close: str = NOTHING

    def net(self, symbols: Sequence[str]) -> Net:
        return explore(_Insertion(), self._step, symbols)

    def _step(self, before: _Insertion, symbol: str) -> Iterator[tuple[Sequence[Pair], _Insertion]]:
        for state in self._placements(before, symbol):
            is_due = state.is_placed and not state.is_written and (is_letter(symbol) or symbol == END)
            is_written, promises = state.is_written or is_due, state.promises.read(symbol)
            if promises is None or (symbol == END and (promises.must or not is_written)):
                continue
            lefts = Matcher.START if state.is_placed else matcher(self.at.left).search(state.lefts, symbol)
            follows_letter = is_letter(symbol) or (state.needs_boundary and symbol not in (BOUNDARY, CLITIC))
            after = _Insertion(lefts, promises, state.is_placed, is_written, follows_letter and not is_written)
            yield write(*self._written(state, symbol) if is_due else ()) + keep(symbol), after

    def _placements(self, state: _Insertion, symbol: str) -> Iterator[_Insertion]:
        """Where the left environment holds, guess whether the right one does."""
        if state.is_placed or symbol == START or not matcher(self.at.left).accepts(state.lefts):
            yield state
            return
        for follows in (True, False):
            if (promises := state.promises.promise(matcher(self.at.right), follows)) is not None:
                yield state._replace(promises=promises, is_placed=follows)

    def _written(self, state: _Insertion, following: str) -> tuple[str, ...]:
        if not self.close:
            return self.added
        before = (BOUNDARY,) if state.needs_boundary else ()
        after = () if following == END else (BOUNDARY,)
        return OPEN, *before, *self.added, self.close, *after


def tidy_boundaries(symbols: Sequence[str]) -> Net:
    """Leave one boundary between letters and none at an edge, after a morph or root has come out empty."""
    edge, letter, promised, dropped = range(4)

    def step(state: int, symbol: str) -> Iterator[tuple[Sequence[Pair], int]]:
        if symbol in (BOUNDARY, CLITIC):
            if state == letter:
                yield keep(symbol), promised
            yield [(symbol, NOTHING)], dropped if state == letter else state
        elif is_letter(symbol):
            if state != dropped:
                yield keep(symbol), letter
        elif symbol != END or state != promised:
            yield keep(symbol), state

    return explore(edge, step, symbols)
