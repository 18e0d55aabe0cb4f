"""Small transducers over the tape, written as functions from a state and a symbol to the possible next steps."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from fstkit.grammar.alphabet import END, ROOT_END, ROOT_START, START
from fstkit.graphs import on_a_path

MAX_TAPE_ARCS = 3_000_000

NOTHING = ""
STEM, MORPH_END, OPEN = "\tstem", "\tmorph", "\topen"
ENTRY, EXIT = 0, 1

Pair = tuple[Hashable, Hashable]
Arc = tuple[int, int, Hashable, Hashable]
S = TypeVar("S", bound=Hashable)


class TooLarge(Exception):
    """A transducer passed a size limit."""


def exception(rule: str) -> str:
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

    def state(self) -> int:
        self.states += 1
        return self.states - 1

    def path(self, source: int, target: int, pairs: Sequence[Pair]) -> None:
        for pair in pairs[:-1]:
            self.arcs.append((source, source := self.state(), *pair))
        self.arcs.append((source, target, *(pairs[-1] if pairs else (NOTHING, NOTHING))))

    def loop(self, state: int, symbols: Iterable[Hashable]) -> None:
        self.arcs += [(state, state, symbol, symbol) for symbol in symbols]

    def embed(self, other: Net, source: int, target: int, edges: dict[Hashable, Pair] | None = None) -> None:
        """Copy `other` in between two states. `edges` gives new labels for its arcs with `START` and `END`."""
        number = [source, target, *(self.state() for _ in range(other.states - 2))]
        edges = edges or {}
        self.arcs += [(number[a], number[b], *edges.get(upper, (upper, lower))) for a, b, upper, lower in other.arcs]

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
