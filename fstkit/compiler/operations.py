"""What morphs do beyond concatenating, each as a transducer over the word built so far.

A morph that needs an operation leaves a trigger symbol on the tape at its own place in the template. For a slot
after the root, the word built so far then runs from `STEM` to the trigger; for one before it, from the trigger on.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from fstkit.compiler.lookahead import Promises
from fstkit.compiler.rewriting import rule_net
from fstkit.compiler.tape import ENTRY, EXIT, NOTHING, OPEN, STEM, Net, Pair, explore, keep, write
from fstkit.grammar.alphabet import BOUNDARY, CLITIC, END, START, is_letter
from fstkit.grammar.forms import Copy, Infix, Test
from fstkit.grammar.model import Change, Rule
from fstkit.grammar.patterns import EDGE, Matcher, Pattern, States, matcher


@dataclass(frozen=True)
class Check:
    """Let only those words pass in which one test holds and others fail."""

    holds: Test
    fails: tuple[Test, ...]

    def net(self, symbols: Sequence[str]) -> Net:
        patterns = list(dict.fromkeys(pattern for test in (self.holds, *self.fails) for pattern in test))
        matchers = [matcher(pattern) for pattern in patterns]
        Progress = tuple[States | None, ...]  # None once a pattern has been found

        def step(state: Progress, symbol: str) -> Iterator[tuple[Sequence[Pair], Progress]]:
            moved = (None if s is None else m.search(s, symbol) for m, s in zip(matchers, state, strict=True))
            state = tuple(None if s is None or m.accepts(s) else s for m, s in zip(matchers, moved, strict=True))
            found = {pattern for pattern, states in zip(patterns, state, strict=True) if states is None}
            if not any(map(found.issuperset, self.fails)) and (symbol != END or found.issuperset(self.holds)):
                yield keep(symbol), state

        start: Progress = tuple(Matcher.START for _ in patterns)
        return explore(start, step, symbols)


@dataclass(frozen=True)
class Drop:
    letters: Pattern
    at_end: bool

    def net(self, symbols: Sequence[str]) -> Net:
        outputs = dict.fromkeys(product(*(sorted(item.symbols) for item in self.letters)), ())
        change = Change(self.letters, outputs, *(((), (EDGE,)) if self.at_end else ((EDGE,), ())))
        return rule_net(Rule(NOTHING, (change,)), symbols)


@dataclass(frozen=True)
class Attach:
    """Add symbols at the far edge of the word, as half of a circumfix does."""

    added: tuple[str, ...]
    at_end: bool

    def net(self, symbols: Sequence[str]) -> Net:
        net = Net()
        net.loop(inside := net.state(), symbols)
        net.path(ENTRY, inside, keep(START) + write(*(() if self.at_end else self.added)))
        net.path(inside, EXIT, write(*(self.added if self.at_end else ())) + keep(END))
        return net


@dataclass(frozen=True)
class Insert:
    """Put an infix at the first place that fits. It is written just before the next letter, after any marks."""

    infix: Infix
    close: str

    def net(self, symbols: Sequence[str]) -> Net:
        left, right = matcher(self.infix.left), matcher(self.infix.right)
        searching, placed, written = range(3)
        State = tuple[int, States, Promises, bool]  # the last says that the infix would need a boundary before it

        def step(state: State, symbol: str) -> Iterator[tuple[Sequence[Pair], State]]:
            phase, lefts, promises, needs_boundary = state
            choices: list[tuple[int, Promises | None]] = [(phase, promises)]
            if phase == searching and symbol != START and left.accepts(lefts):
                choices = [(placed, promises.promise(right, True)), (searching, promises.promise(right, False))]
            for phase, choice in choices:
                added: tuple[str, ...] = ()
                if phase == placed and (is_letter(symbol) or symbol == END):
                    before, after = (BOUNDARY,) * needs_boundary, (BOUNDARY,) * (symbol != END)
                    phase, added = written, (OPEN, *before, *self.infix.letters, self.close, *after)
                left_over = choice and choice.read(symbol)
                if left_over and (symbol != END or (phase == written and not left_over.must)):
                    needs = is_letter(symbol) or (needs_boundary and symbol not in (BOUNDARY, CLITIC))
                    moved = left.search(lefts, symbol) if phase == searching else Matcher.START
                    yield write(*added) + keep(symbol), (phase, moved, left_over, needs and phase != written)

        start: State = (searching, Matcher.START, Promises(), False)
        return explore(start, step, symbols)


@dataclass(frozen=True)
class Reduplicate:
    """Add a reduplicant. Without `close`, let only those words pass that have none, for a later allomorph."""

    copy: Copy
    close: str = NOTHING


Operation = Check | Drop | Attach | Insert | Reduplicate


def within_word(operations: Mapping[str, Net], after_root: bool, symbols: Sequence[str]) -> Net:
    """Apply the operation of whichever trigger a word has to the word built so far, and remove the trigger."""
    net = Net()
    before, after = net.state(), net.state()
    others = [symbol for symbol in symbols if symbol not in operations]
    net.path(ENTRY, before, keep(START))
    for state in (before, after):
        net.loop(state, others)
        net.path(state, EXIT, keep(END))
    for trigger, operation in operations.items():
        if after_root:
            net.embed(operation, before, after, {START: (STEM, STEM), END: (trigger, NOTHING)})
        else:
            net.embed(operation, before, EXIT, {START: (trigger, NOTHING)})
    return net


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
