"""Small transducers over the tape, written as functions from a state and a symbol to the possible next steps."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, TypeVar

import numpy as np

from fstkit.grammar.alphabet import END, ROOT_END, ROOT_START, START
from fstkit.graphs import on_a_path
from fstkit.machine.automaton import Ints

MAX_TAPE_ARCS = 3_000_000

NOTHING = ""
MORPH_END, OPEN = "\tmorph", "\topen"
CITED = "\ncited"
"""Stands for `END` on the upper side of a path that spells a lemma, and no word."""
ENTRY, EXIT = 0, 1

Pair = tuple[Hashable, Hashable]
Arc = tuple[int, int, Hashable, Hashable]
S = TypeVar("S", bound=Hashable)


class TooLarge(Exception):
    """A transducer passed a size limit."""


def flag(name: str) -> str:
    """Return the symbol that tells rules that the word has a morph which answers to a name."""
    return f"\thas {name}"


def exception(rule: str) -> str:
    """Return the name of the morphs that are exceptions to a rule."""
    return f"\texcept {rule}"


def keep(*symbols: str) -> tuple[Pair, ...]:
    return tuple((symbol, symbol) for symbol in symbols)


def write(*symbols: str) -> tuple[Pair, ...]:
    return tuple((NOTHING, symbol) for symbol in symbols)


def align(upper: Sequence[Hashable], lower: Sequence[Hashable]) -> tuple[Pair, ...]:
    return tuple(zip_longest(upper, lower, fillvalue=NOTHING))


class Net:
    """A transducer from state `ENTRY` to state `EXIT`. An arc is its source, its target and its two symbols."""

    def __init__(self) -> None:
        self.arcs: list[Arc] = []
        self.states = 2

    @classmethod
    def identity(cls, symbols: Iterable[str]) -> Net:
        """Return the transducer that leaves words of these symbols as they are."""
        net = cls()
        net.loop(inside := net.state(), symbols)
        net.path(ENTRY, inside, keep(START))
        net.path(inside, EXIT, keep(END))
        return net

    def state(self) -> int:
        self.states += 1
        return self.states - 1

    def path(self, source: int, target: int, pairs: Sequence[Pair]) -> None:
        for pair in pairs[:-1]:
            self.arcs.append((source, source := self.state(), *pair))
        self.arcs.append((source, target, *(pairs[-1] if pairs else (NOTHING, NOTHING))))

    def loop(self, state: int, symbols: Iterable[Hashable]) -> None:
        self.arcs += [(state, state, symbol, symbol) for symbol in symbols]

    def embed(self, other: Net, source: int, target: int, edges: Mapping[Any, Pair] | None = None) -> None:
        """Copy `other` in between two states. `edges` gives new labels for its arcs with `START` and `END`."""
        number = [source, target, *(self.state() for _ in range(other.states - 2))]
        edges = edges or {}
        self.arcs += [(number[a], number[b], *edges.get(upper, (upper, lower))) for a, b, upper, lower in other.arcs]

    def framed(self, before: Sequence[str], after: Sequence[str]) -> Net:
        """Return the transducer that also writes symbols at the two edges of its output."""
        net = Net()
        first, last = net.state(), net.state()
        net.path(ENTRY, first, keep(START) + write(*before))
        net.embed(self, first, last, {START: (NOTHING, NOTHING), END: (NOTHING, NOTHING)})
        net.path(last, EXIT, write(*after) + keep(END))
        return net

    def trimmed(self) -> Net:
        """Keep only the states on a path from `ENTRY` to `EXIT`. hfst crashes on a final state out of reach."""
        alive = on_a_path(((source, target) for source, target, _, _ in self.arcs), [ENTRY], [EXIT])
        number = {state: index for index, state in enumerate(sorted(alive))}
        net = Net()
        net.states = max(len(alive), 2)
        net.arcs = [(number[a], number[b], x, y) for a, b, x, y in self.arcs if a in alive and b in alive]
        return net

    def mirrored(self) -> Net:
        """Return the transducer that does from the right what this one does from the left."""
        swap: dict[Hashable, Hashable] = {START: END, END: START, ROOT_START: ROOT_END, ROOT_END: ROOT_START}
        number = [EXIT, ENTRY, *range(2, self.states)]
        net = Net()
        net.states = self.states
        net.arcs = [(number[b], number[a], swap.get(x, x), swap.get(y, y)) for a, b, x, y in self.arcs]
        return net


class Numbering:
    """Symbols reach an engine only as numbers. Number 0 is the empty string."""

    def __init__(self) -> None:
        self.names: list[Hashable] = [NOTHING]
        self._numbers: dict[Hashable, int] = {NOTHING: 0}

    def number(self, symbol: Hashable) -> int:
        number = self._numbers.setdefault(symbol, len(self.names))
        if number == len(self.names):
            self.names.append(symbol)
        return number

    def numbers(self, symbols: Sequence[Hashable]) -> Ints:
        for symbol in dict.fromkeys(symbols):
            self.number(symbol)
        return np.fromiter(map(self._numbers.__getitem__, symbols), np.int32, len(symbols))

    def arcs(self, net: Net) -> Ints:
        number = self.number
        rows = [(source, target, number(upper), number(lower)) for source, target, upper, lower in net.arcs]
        return np.array(rows, np.int32).reshape(-1, 4)


def explore(
    start: S,
    step: Callable[[S, str], Iterator[tuple[Sequence[Pair], S]]],
    symbols: Sequence[str],
    max_states: int = MAX_TAPE_ARCS,
) -> Net:
    """Build the transducer over `START symbols... END` that `step` describes.

    `step` yields the pairs that it reads and writes for a symbol, with the next state. Yielding for `END` accepts.
    """
    net = Net()
    numbers: dict[S, int] = {}
    pending = [(ENTRY, start)]
    while pending:
        source, state = pending.pop()
        for symbol in [START] if source == ENTRY else [*symbols, END]:
            for pairs, after in step(state, symbol):
                if symbol != END and after not in numbers:
                    numbers[after] = net.state()
                    pending.append((numbers[after], after))
                net.path(source, EXIT if symbol == END else numbers[after], pairs)
        if len(net.arcs) > MAX_TAPE_ARCS or len(numbers) > max_states:
            raise TooLarge
    return net
