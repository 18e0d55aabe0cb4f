"""Walking a machine by what it writes, a symbol at a time, which is how words are generated."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from fstkit.machine.automaton import WORD_END, Automaton
from fstkit.machine.lookup import MAX_WORD_LENGTH
from fstkit.machine.symbols import CLOSE, OPEN, RING_END, WEIGHT, Symbol

FINISH = 0
"""Stands for the end of the word among output symbols."""

Events = tuple[tuple[int, int], ...]


class Stretch(NamedTuple):
    """A piece of a path: where it ends, the text that it reads, and its symbols with their offsets in that text."""

    target: int
    text: str = ""
    events: Events = ()

    def then(self, other: Stretch) -> Stretch:
        shifted = tuple([(symbol, offset + len(self.text)) for symbol, offset in other.events])
        return Stretch(other.target, self.text + other.text, self.events + shifted)


class Steps:
    """For each state, once asked: the stretches that lead up to the next letter of a root, morph, or `FINISH`."""

    def __init__(self, automaton: Automaton, symbols: Sequence[Symbol]) -> None:
        self._automaton = automaton
        self._passed = {0} | {n for n, symbol in enumerate(symbols) if symbol.role in (OPEN, CLOSE, WEIGHT, RING_END)}
        self._known: dict[int, dict[int, list[Stretch]]] = {}

    def __getitem__(self, state: int) -> dict[int, list[Stretch]]:
        if state not in self._known:
            found = self._known[state] = {}
            # A loop that writes nothing, which only an imported transducer can have, is not gone round.
            pending: list[tuple[Stretch, tuple[int, ...]]] = [(Stretch(state), (state,))]
            while pending:
                (source, text, events), visited = pending.pop()
                for label, output, target in self._automaton.arcs(source):
                    longer = text + self._automaton.character(label)
                    stretch = Stretch(target, longer, (*events, (output, len(longer))) if output else events)
                    if output not in self._passed or label == WORD_END:
                        found.setdefault(output, []).append(stretch)
                    elif target not in visited and len(longer) <= MAX_WORD_LENGTH:
                        pending.append((stretch, (*visited, target)))
        return self._known[state]

    def spell(self, wanted: Iterable[Collection[int]], *, anywhere: Collection[int] = ()) -> list[Stretch]:
        """Return the whole paths that write one symbol out of each of `wanted`, in turn, and one of `anywhere`."""
        done: list[Stretch] = []
        waiting: list[Stretch] = []  # the paths that still lack their symbol of `anywhere`
        (waiting if anywhere else done).append(Stretch(0))
        for symbols in (*wanted, (FINISH,)):
            done = self._extend(done + self._extend(waiting, anywhere), symbols)
            waiting = self._extend(waiting, symbols)
        return done

    def texts(self, wanted: Iterable[Collection[int]]) -> set[str]:
        """Return only the texts of the paths that `spell` finds, which takes a fraction of the time."""
        ends = [(0, "")]
        for symbols in (*wanted, (FINISH,)):
            further = []
            for state, text in ends:
                steps = self[state]
                for symbol in symbols:
                    for step in steps.get(symbol, ()):
                        further.append((step.target, text + step.text))
            ends = further
        return {text for _, text in ends}

    def _extend(self, paths: list[Stretch], symbols: Collection[int]) -> list[Stretch]:
        return [path.then(step) for path in paths for symbol in symbols for step in self[path.target].get(symbol, ())]
