"""A named rule as a transducer over the tape.

The toolkits' replace operators do not say "the first matching line wins" or "boundaries are skipped unless named",
so rules are built arc by arc. The result has one path for each way to apply the rule.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from fstkit.compiler.lookahead import Promises
from fstkit.compiler.tape import ENTRY, EXIT, NOTHING, Net, Pair, align, exception, explore, keep, write
from fstkit.grammar.alphabet import END, START, Letters, is_letter, is_skipped
from fstkit.grammar.model import Change, Rule
from fstkit.grammar.patterns import Matcher, States, backwards, matcher

MAX_RULE_STATES = 20_000


class _State(NamedTuple):
    lefts: tuple[States, ...]
    promises: Promises = Promises()
    deleting: Letters = ()  # the rest of a match whose replacement is already written
    inserted: bool = False  # since the last letter


def rule_net(rule: Rule, symbols: Sequence[str]) -> Net:
    """Compile a rule. A word that holds the rule's exception symbol passes unchanged."""
    exempt = exception(rule.name)
    others = [symbol for symbol in symbols if symbol != exempt]
    if rule.direction == "right-to-left":
        net = _Rewriter(replace(rule, changes=tuple(map(_backwards, rule.changes)))).net(others).mirrored()
    else:
        net = _Rewriter(rule).net(others)
    if exempt in symbols:
        before, after = net.state(), net.state()
        net.loop(before, others)
        net.loop(after, symbols)
        for source, target, symbol in ((ENTRY, before, START), (before, after, exempt), (after, EXIT, END)):
            net.path(source, target, keep(symbol))
    return net


def _backwards(change: Change) -> Change:
    outputs = {spelling[::-1]: output[::-1] for spelling, output in change.outputs.items()}
    return Change(backwards(change.target), outputs, backwards(change.right), backwards(change.left))


class _Rewriter:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.lefts = [matcher(change.left) for change in rule.changes]
        self.rests = [matcher(change.target + change.right) for change in rule.changes]
        self.lines: dict[str, dict[int, list[Letters]]] = {}  # by first letter: each line's spellings
        for line, change in enumerate(rule.changes):
            for spelling in change.outputs:
                self.lines.setdefault(spelling[0] if spelling else NOTHING, {}).setdefault(line, []).append(spelling)

    def net(self, symbols: Sequence[str]) -> Net:
        return explore(_State(tuple(Matcher.START for _ in self.lefts)), self.step, symbols, MAX_RULE_STATES)

    def step(self, state: _State, symbol: str) -> Iterator[tuple[Sequence[Pair], _State]]:
        for inserted, ready in self.insertions(state, symbol):
            for output, after in self.replacements(ready, symbol):
                promises = after.promises.read(symbol)
                if promises is not None and not (symbol == END and promises.must):
                    lefts = self.advance(after.lefts, (symbol,), output)
                    yield (
                        (*write(*inserted), *align([symbol], output)),
                        _State(lefts, promises, after.deleting, after.inserted and is_skipped(symbol)),
                    )

    def insertions(self, state: _State, symbol: str) -> Iterator[tuple[Letters, _State]]:
        if symbol == START or state.inserted or state.deleting or NOTHING not in self.lines:
            yield (), state
            return
        for line, promises in self.choices(state, NOTHING):
            after = state._replace(promises=promises, inserted=line is not None)
            if line is not None:
                output = self.rule.changes[line].outputs[()]
                yield output, after._replace(lefts=self.advance(state.lefts, (), output))
            if line is None or self.rule.optional:
                yield (), after

    def replacements(self, state: _State, symbol: str) -> Iterator[tuple[Letters, _State]]:
        if state.deleting and not is_skipped(symbol):
            if symbol == state.deleting[0]:
                yield (), state._replace(deleting=state.deleting[1:])
        elif not is_letter(symbol) or symbol not in self.lines:
            yield (symbol,), state
        else:
            for line, promises in self.choices(state, symbol):
                for spelling in () if line is None else self.lines[symbol][line]:
                    assert line is not None
                    yield (
                        self.rule.changes[line].outputs[spelling],
                        state._replace(promises=promises, deleting=spelling[1:]),
                    )
                if line is None or self.rule.optional:
                    yield (symbol,), state._replace(promises=promises)

    def choices(self, state: _State, first: str) -> Iterator[tuple[int | None, Promises]]:
        """Yield each line that may be the first to match here, and then None, with what that choice promises."""
        promises: Promises | None = state.promises
        for line in self.lines[first]:
            if promises is not None and self.lefts[line].accepts(state.lefts[line]):
                if (kept := promises.promise(self.rests[line], follows=True)) is not None:
                    yield line, kept
                promises = promises.promise(self.rests[line], follows=False)
        if promises is not None:
            yield None, promises

    def advance(self, lefts: tuple[States, ...], read: Letters, written: Letters) -> tuple[States, ...]:
        for symbol in read if self.rule.direction == "simultaneous" else written:
            lefts = tuple(left.search(states, symbol) for left, states in zip(self.lefts, lefts, strict=True))
        return lefts
