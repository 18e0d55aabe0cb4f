"""A named rule as a transducer over the tape.

The toolkits' replace operators do not say "the first matching line wins" or "boundaries are skipped unless named",
so rules are built arc by arc. The result has one path for each way to apply the rule.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from fstkit.compiler.lookahead import Promises
from fstkit.compiler.tape import (
    ENTRY,
    EXIT,
    MAX_TAPE_ARCS,
    NOTHING,
    Arc,
    Net,
    Pair,
    TooLarge,
    align,
    exception,
    explore,
    flag,
    write,
)
from fstkit.grammar.alphabet import END, START, Letters, is_letter, is_skipped
from fstkit.grammar.conditions import Condition, any_of
from fstkit.grammar.patterns import Matcher, States, backwards, matcher
from fstkit.grammar.sound_changes import Change, Rule

MAX_RULE_STATES = 20_000


class _Scan(NamedTuple):
    lefts: tuple[States, ...]
    promises: Promises = Promises()
    deleting: Letters = ()  # the rest of a match whose replacement is already written
    inserted: bool = False  # since the last letter


def rule_net(rule: Rule, symbols: Sequence[str]) -> Net:
    """Compile a rule's lines, for every word."""
    if rule.direction == "right-to-left":
        return _RuleStepper(replace(rule, changes=tuple(map(_backwards, rule.changes)))).net(symbols).mirrored()
    return _RuleStepper(rule).net(symbols)


def gated(net: Net, rule: Rule, symbols: Sequence[str]) -> Net:
    """Let the words pass unchanged that a rule's conditions leave out, or that hold an exception to it."""
    is_wanted = dict.fromkeys(rule.requires, True) | dict.fromkeys(rule.excludes, False)
    if set(rule.requires) & set(rule.excludes):
        return Net.identity(symbols)
    if not rule.is_implied and flag(exception(rule.name)) in symbols:
        is_wanted[any_of(exception(rule.name))] = False
    if not is_wanted:
        return net
    result = Net()
    _add_for_words(result, net, is_wanted, applies=True)
    _add_for_words(result, Net.identity(symbols), is_wanted, applies=False)
    return result


def _add_for_words(result: Net, net: Net, is_wanted: Mapping[Condition, bool], *, applies: bool) -> None:
    """Add a net's paths for the words whose flags meet the conditions, or for those whose flags do not."""
    names = {flag(name): name for condition in is_wanted for name in condition.names}
    leaving: dict[int, list[Arc]] = {}
    for arc in net.arcs:
        leaving.setdefault(arc[0], []).append(arc)
    start = ENTRY, tuple(frozenset[str]() for _ in is_wanted)
    numbers = {start: ENTRY}
    for node in (queue := [start]):
        for _, target, upper, lower in leaving.get(node[0], ()):
            seen = node[1]
            if upper in names:
                seen = tuple(map(partial(_with_name, names[str(upper)]), is_wanted, seen))
            if target == EXIT:
                if all(c.holds(its) == is_wanted[c] for c, its in zip(is_wanted, seen, strict=True)) == applies:
                    result.arcs.append((numbers[node], EXIT, upper, lower))
                continue
            if (target, seen) not in numbers:
                numbers[target, seen] = result.state()
                queue.append((target, seen))
            result.arcs.append((numbers[node], numbers[target, seen], upper, lower))
        if len(result.arcs) > MAX_TAPE_ARCS:
            raise TooLarge


def _with_name(name: str, condition: Condition, seen: frozenset[str]) -> frozenset[str]:
    """Once a condition holds, it does not matter by which names."""
    seen |= {name} & condition.names
    return condition.names if condition.holds(seen) else seen


def _backwards(change: Change) -> Change:
    outputs = {spelling[::-1]: output[::-1] for spelling, output in change.outputs.items()}
    return Change(backwards(change.target), outputs, backwards(change.right), backwards(change.left))


class _RuleStepper:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.lefts = [matcher(change.left, rule.within_morph) for change in rule.changes]
        self.rests = [matcher(change.target + change.right, rule.within_morph) for change in rule.changes]
        self.lines: dict[str, dict[int, list[Letters]]] = {}  # by first letter: each line's spellings
        for line, change in enumerate(rule.changes):
            for spelling in change.outputs:
                self.lines.setdefault(spelling[0] if spelling else NOTHING, {}).setdefault(line, []).append(spelling)

    def net(self, symbols: Sequence[str]) -> Net:
        return explore(_Scan(tuple(Matcher.START for _ in self.lefts)), self.step, symbols, MAX_RULE_STATES)

    def step(self, state: _Scan, symbol: str) -> Iterator[tuple[Sequence[Pair], _Scan]]:
        for inserted, ready in self.insertions(state, symbol):
            for output, after in self.replacements(ready, symbol):
                promises = after.promises.read(symbol)
                if promises is not None and not (symbol == END and promises.must):
                    lefts = self.advance(after.lefts, (symbol,), output)
                    yield (
                        (*write(*inserted), *align([symbol], output)),
                        _Scan(lefts, promises, after.deleting, after.inserted and is_skipped(symbol)),
                    )

    def insertions(self, state: _Scan, symbol: str) -> Iterator[tuple[Letters, _Scan]]:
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

    def replacements(self, state: _Scan, symbol: str) -> Iterator[tuple[Letters, _Scan]]:
        if state.deleting and not is_skipped(symbol):
            if symbol == state.deleting[0]:
                yield (), state._replace(deleting=state.deleting[1:])
        elif not is_letter(symbol) or symbol not in self.lines:
            yield (symbol,), state
        else:
            for line, promises in self.choices(state, symbol):
                if line is not None:
                    outputs = self.rule.changes[line].outputs
                    for spelling in self.lines[symbol][line]:
                        yield outputs[spelling], state._replace(promises=promises, deleting=spelling[1:])
                if line is None or self.rule.optional:
                    yield (symbol,), state._replace(promises=promises)

    def choices(self, state: _Scan, first: str) -> Iterator[tuple[int | None, Promises]]:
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
