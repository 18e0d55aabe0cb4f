"""A transducer to which steps are added from below, by an engine."""

from __future__ import annotations

from typing import Any

import numpy as np

from fstkit.compiler.arc_arrays import reached
from fstkit.compiler.engines import Engine
from fstkit.compiler.tape import ENTRY, EXIT, Net, Numbering, TooLarge
from fstkit.grammar.alphabet import END
from fstkit.machine.automaton import Ints

MAX_STATES = 10_000_000
FEW_FUSED_STATES, FUSED_SHARE, MAX_FUSED_STATES = 300, 10, 30_000
"""Two steps are fused if the product of their states is few, or a tenth of the lexicon's, up to a limit."""


class NoWords(Exception):
    """The transducer has become empty."""


class Cascade:
    """Small steps are composed with each other first, since each composition with a large lexicon is costly."""

    def __init__(self, engine: Engine) -> None:
        self.numbering = Numbering()
        self._engine = engine
        self._fst: Any = None
        self._states = 0
        self._waiting: Any = None

    def start(self, arcs: Ints) -> None:
        """Start from the arcs of a transducer from `ENTRY` to `EXIT`, all of which are on some path."""
        self._go_on_with(self._engine.make(arcs))

    def restart(self, arcs: Ints) -> None:
        """Go on from what `arcs` returned, with any changes."""
        arcs = trimmed(arcs, self.numbering.number(END))
        if not len(arcs):
            raise NoWords
        ends = arcs[:, 3] == self.numbering.number(END)
        arcs[:, :2] += arcs[:, :2] != ENTRY
        arcs[ends, 1] = EXIT
        self.start(arcs)

    def add(self, net: Net) -> None:
        engine, net = self._engine, net.trimmed()
        step = engine.minimize(engine.make(self.numbering.arcs(net)))
        most = min(max(self._states // FUSED_SHARE, FEW_FUSED_STATES), MAX_FUSED_STATES)
        if self._waiting is not None and engine.states(self._waiting) * engine.states(step) > most:
            self._flush()
        self._waiting = step if self._waiting is None else self._minimized(engine.compose(self._waiting, step))

    def arcs(self) -> Ints:
        """Return the arcs. State 0 is the start, and each path ends with `END` on its lower side."""
        self._flush()
        arcs = self._engine.arcs(self._fst)
        if not len(arcs):
            raise NoWords
        return arcs

    def _flush(self) -> None:
        if self._waiting is not None:
            self._go_on_with(self._engine.compose(self._fst, self._waiting))
            self._waiting = None

    def _go_on_with(self, fst: Any) -> None:
        self._fst = self._minimized(fst)
        self._states = self._engine.states(self._fst)

    def _minimized(self, fst: Any) -> Any:
        fst = self._engine.minimize(fst)
        if self._engine.states(fst) > MAX_STATES:
            raise TooLarge
        return fst


def trimmed(arcs: Ints, end: int) -> Ints:
    """Keep the arcs on a path from state 0 through an arc with `end` on its lower side, and number the states anew."""
    size = int(arcs[:, :2].max(initial=0)) + 1
    source, target = arcs[:, 0], arcs[:, 1]
    alive = reached(source, target, np.zeros(1, np.int32), size)
    alive &= reached(target, source, target[arcs[:, 3] == end], size)
    kept: Ints = arcs[alive[source] & alive[target]]
    kept[:, :2] = (np.cumsum(alive) - 1)[kept[:, :2]]
    return kept
