"""Carrying out operations in the order in which a word is built.

A morph that needs an operation leaves a *trigger* on the tape. A *round* finds each word's next trigger, applies its
operation to the word built so far, and removes it. So the work grows with the most operations that one word has, and
not with the number of slots or layers.

Words grow in *rings*: suffixes from the inside out, and then prefixes. Ring 0 is the whole word, and a deriving prefix
encloses one more. A ring's suffixes see the tape from its `stem` to their trigger, and its prefixes from their trigger
to its `ring_end`.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from fstkit.compiler.lookahead import Promises
from fstkit.compiler.operations import Attach, Check, Enclose, Insert, PatternSearch, Rewrite, Searches
from fstkit.compiler.reduplication import Reduplicate
from fstkit.compiler.tape import ENTRY, EXIT, NOTHING, Net, Pair, explore, keep, write
from fstkit.grammar.alphabet import END, ROOT_START, START
from fstkit.grammar.forms import Distribution
from fstkit.grammar.model import Entry
from fstkit.grammar.patterns import Matcher, Pattern, States, matcher

ALLOMORPH_END = "\tallomorph)"
Operation = Check | Rewrite | Attach | Enclose | Insert | Reduplicate


class Phase(Enum):
    """When a trigger's turn comes. Roots' allomorphs wait for the whole word, and late copies for a rule."""

    SUFFIXES, PREFIXES, ALLOMORPHS, LATE_COPIES = range(4)


class Call(NamedTuple):
    phase: Phase
    trigger: str
    rule: str = ""


class Triggers:
    """Names each operation once. `callers` has the first entry that needs it, for messages."""

    def __init__(self) -> None:
        self.operations: dict[str, Operation] = {}
        self.distributions: dict[str, Distribution] = {}
        self.callers: dict[str, Entry] = {}
        self._calls: dict[tuple[Phase, Operation | Distribution], Call] = {}

    def call(self, phase: Phase, task: Operation | Distribution, caller: Entry, *, rule: str = "") -> Call:
        if (phase, task) not in self._calls:
            trigger = f"\ttrigger {len(self._calls)}"
            self._calls[phase, task], self.callers[trigger] = Call(phase, trigger, rule), caller
            if isinstance(task, Distribution):
                self.distributions[trigger] = task
            else:
                self.operations[trigger] = task
        return self._calls[phase, task]

    def of(self, *phases: Phase) -> list[str]:
        return [call.trigger for call in self._calls.values() if call.phase in phases]


def stem(ring: int) -> str:
    return f"\tstem {ring}"


def ring_end(ring: int) -> str:
    return f"\tring end {ring}" if ring else END


def suffix_round(nets: Mapping[str, Net], ring: int, plain: Sequence[str], everything: Sequence[str]) -> Net:
    """Apply the operation of a ring's first trigger, if it is one of `nets`. `plain` are the symbols that it sees."""
    net = Net()
    outside, waiting, rest = net.state(), net.state(), net.state()
    net.path(ENTRY, outside, keep(START))
    net.loop(outside, [symbol for symbol in everything if symbol != stem(ring)])
    net.path(outside, waiting, keep(stem(ring)))
    net.loop(waiting, plain)
    net.arcs += [(waiting, rest, symbol, symbol) for symbol in sorted(set(everything) - {*plain, *nets})]
    net.loop(rest, everything)
    for state in (outside, waiting, rest):
        net.path(state, EXIT, keep(END))
    for trigger, operation in nets.items():
        net.embed(operation, outside, rest, {START: (stem(ring), stem(ring)), END: (trigger, NOTHING)})
    return net


def suffix_checks(checks: Mapping[str, Check], ring: int, plain: Sequence[str], everything: Sequence[str]) -> Net:
    """Carry out all the checks that come before a ring's next other trigger. They change nothing, so one pass does."""
    search, outside, rest = PatternSearch(checks.values()), "outside", "rest"
    seen = frozenset(plain)

    def step(state: Searches | str, symbol: str) -> Iterator[tuple[Sequence[Pair], Searches | str]]:
        if isinstance(state, str):
            yield keep(symbol), search.start if state == outside and symbol == stem(ring) else state
        elif symbol in checks:
            if search.passes(checks[symbol], state):
                yield [(symbol, NOTHING)], state
        else:
            yield keep(symbol), search.step(state, symbol) if symbol in seen else rest

    start: Searches | str = outside
    return explore(start, step, everything)


def prefix_round(
    nets: Mapping[str, Net], ring: int, others: Collection[str], plain: Sequence[str], everything: Sequence[str]
) -> Net:
    """Apply the operation of a ring's last trigger, if it is one of `nets` and not one of the `others`."""
    net = Net()
    clear, due, rest = net.state(), net.state(), net.state()  # `due` has passed one of `nets`, so another must follow
    net.path(ENTRY, outside := net.state() if ring else clear, keep(START))
    if ring:
        net.loop(outside, [symbol for symbol in everything if symbol != stem(ring - 1)])
        net.path(outside, clear, keep(stem(ring - 1)))
        net.path(outside, EXIT, keep(END))
        net.path(clear, rest, keep(ring_end(ring)))
        net.loop(rest, everything)
        turning_point = ring_end(ring)
    else:
        # No trigger follows the root. So there `rest` is the same as the end of a finished operation, and the words
        # that had one need no second copy of all roots and suffixes.
        net.path(clear, rest, keep(ROOT_START))
        net.loop(rest, plain)
        turning_point = ROOT_START
    for state in (clear, due):
        for symbol in everything:
            if symbol != turning_point:
                net.path(state, due if symbol in nets else clear if symbol in others else state, keep(symbol))
    for state in (clear, rest):
        net.path(state, EXIT, keep(END))
    for trigger, operation in nets.items():
        net.arcs += [(state, inside, trigger, NOTHING) for inside in [net.state()] for state in (clear, due)]
        edges: dict[object, Pair] = {START: (NOTHING, NOTHING), END: (ring_end(ring), ring_end(ring))}
        net.embed(operation, net.states - 1, rest if ring else EXIT, edges)
    return net


def hoisted(trigger: str) -> str:
    return f"{trigger} hoisted"


def hoisting(triggers: Collection[str], symbols: Sequence[str]) -> Net:
    """Move a word's first trigger to its start, where a round of prefixes applies its operation to the whole word."""
    net, others = Net(), [symbol for symbol in symbols if symbol not in triggers]
    net.embed(Net.identity(others), ENTRY, EXIT)
    net.loop(rest := net.state(), symbols)
    net.path(rest, EXIT, keep(END))
    for trigger in triggers:
        net.loop(before := net.state(), others)
        net.path(ENTRY, before, keep(START) + write(hoisted(trigger)))
        net.path(before, rest, [(trigger, NOTHING)])
    return net


class _InsideRoot(NamedTuple):
    """What has to follow a root, and what may not, given what came before it."""

    must: Pattern
    must_not: frozenset[Pattern]


def allomorph_check(distributions: Mapping[str, Distribution], symbols: Sequence[str]) -> Net:
    """Let only those words pass whose first unchecked allomorph of a root is in its place."""
    environments = (e for distribution in distributions.values() for e in (distribution.own, *distribution.earlier))
    lefts = list(dict.fromkeys(environment.left for environment in environments))
    matchers = [matcher(left) for left in lefts]
    State = tuple[States, ...] | _InsideRoot | Promises

    def step(state: State, symbol: str) -> Iterator[tuple[Sequence[Pair], State]]:
        if isinstance(state, Promises):
            after = state.read(symbol)
            if after is not None and not (symbol == END and after.must):
                yield keep(symbol), after
        elif isinstance(state, _InsideRoot):
            if symbol != ALLOMORPH_END:
                yield keep(symbol), state
            elif (promises := _promised(state)) is not None:
                yield [(symbol, NOTHING)], promises
        elif symbol in distributions:
            held = {left for left, m, states in zip(lefts, matchers, state, strict=True) if m.accepts(states)}
            own, earlier = distributions[symbol]
            if own.left in held:
                yield [(symbol, NOTHING)], _InsideRoot(own.right, frozenset(e.right for e in earlier if e.left in held))
        else:
            yield keep(symbol), tuple(m.search(states, symbol) for m, states in zip(matchers, state, strict=True))

    start: State = tuple(Matcher.START for _ in lefts)
    return explore(start, step, symbols)


def _promised(root: _InsideRoot) -> Promises | None:
    promises = Promises().promise(matcher(root.must), follows=True)
    for pattern in root.must_not:
        promises = promises and promises.promise(matcher(pattern), follows=False)
    return promises
