"""The finite-state calculus, from hfst or pyfoma, behind one small interface.

Symbols reach an engine only as numbers, so that none of a user's text can be mistaken for its notation.
"""

from __future__ import annotations

from collections.abc import Iterable
from importlib.util import find_spec
from typing import Any, Protocol

import numpy as np

from fstkit.compiler.tape import ENTRY, EXIT, reachable
from fstkit.errors import bad_input, suggest
from fstkit.machine.automaton import Ints

ENGINES = ("hfst", "pyfoma")

NumberedArc = tuple[int, int, int, int]
"""Source, target, upper symbol and lower symbol. Symbol 0 is the empty string."""


class Engine(Protocol):
    def make(self, arcs: Iterable[NumberedArc]) -> Any:
        """Return the transducer from state `ENTRY` to state `EXIT`."""

    def compose(self, upper: Any, lower: Any) -> Any:
        """Return the composition. `upper` may not be used again."""

    def minimize(self, fst: Any) -> Any:
        """Return the smallest transducer with the same sequences of symbol pairs. `fst` may not be used again."""

    def states(self, fst: Any) -> int: ...

    def arcs(self, fst: Any) -> Ints:
        """Return a row for each arc, with 0 as the start state."""


class Hfst:
    def __init__(self) -> None:
        import hfst

        self.hfst = hfst

    def make(self, arcs: Iterable[NumberedArc]) -> Any:
        basic, empty = self.hfst.HfstBasicTransducer(), self.hfst.EPSILON
        add = basic.add_transition
        for source, target, upper, lower in arcs:
            add(source, target, str(upper or empty), str(lower or empty), 0.0)
        basic.add_state(EXIT)
        basic.set_final_weight(EXIT, 0.0)
        return self.hfst.HfstTransducer(basic, self.hfst.ImplementationType.FOMA_TYPE)

    def compose(self, upper: Any, lower: Any) -> Any:
        upper.compose(lower)
        return upper

    def minimize(self, fst: Any) -> Any:
        fst.minimize()
        return fst

    def states(self, fst: Any) -> int:
        return int(fst.number_of_states())

    def arcs(self, fst: Any) -> Ints:
        lines = [line for line in str(fst).replace("@0@", "0").split("\n") if line.count("\t") == 4]
        return np.fromstring(" ".join(lines), np.int32, sep=" ").reshape(-1, 5)[:, :4]


class Pyfoma:
    def __init__(self) -> None:
        import pyfoma

        self.pyfoma: Any = pyfoma

    def make(self, arcs: Iterable[NumberedArc]) -> Any:
        fst = self.pyfoma.FST()
        states = {ENTRY: fst.initialstate, EXIT: self.pyfoma.State(finalweight=0.0)}
        for source, target, upper, lower in arcs:
            for number in (source, target):
                if number not in states:
                    states[number] = self.pyfoma.State()
            label = (str(upper or ""),) if upper == lower else (str(upper or ""), str(lower or ""))
            states[source].add_transition(states[target], label, 0.0)
        fst.states, fst.finalstates = set(states.values()), {states[EXIT]}
        return fst

    def compose(self, upper: Any, lower: Any) -> Any:
        return upper.compose(lower)

    def minimize(self, fst: Any) -> Any:
        return self._trim(fst).epsilon_remove().determinize_unweighted().minimize()

    def _trim(self, fst: Any) -> Any:
        """Remove dead ends. pyfoma's own `trim` takes quadratic time, which is minutes for Kunwinjku."""
        sources: dict[Any, list[Any]] = {}
        for state in fst.states:
            for target in state.all_targets():
                sources.setdefault(target, []).append(state)
        alive = reachable(sources, set(fst.finalstates))
        dead = fst.states - alive
        fst.states = alive | {fst.initialstate}
        for state in fst.states:
            state.remove_transitions_to_targets(dead)
        return fst

    def states(self, fst: Any) -> int:
        return len(fst.states)

    def arcs(self, fst: Any) -> Ints:
        numbers, rows = {fst.initialstate: 0}, []
        for state in (queue := [fst.initialstate]):
            for label, arc in sorted(state.all_transitions(), key=lambda pair: pair[0]):
                if arc.targetstate not in numbers:
                    numbers[arc.targetstate] = len(queue)
                    queue.append(arc.targetstate)
                rows.append((numbers[state], numbers[arc.targetstate], int(label[0] or 0), int(label[-1] or 0)))
        return np.array(rows, np.int32).reshape(-1, 4)


def engine_name(name: str | None = None) -> str:
    """Check the name of an engine, or choose the faster of those installed."""
    if name is not None and name not in ENGINES:
        raise bad_input(f"unknown engine `{name}`", suggest(name, ENGINES))
    for candidate in [name] if name else ENGINES:
        if find_spec(candidate):
            return candidate
    remedy = "Run `pip install pyfoma` and use that. hfst has wheels only for Python 3.11 and 3.12 on x86-64."
    raise bad_input(f"the engine `{name or 'pyfoma'}` is not installed", remedy)


def make_engine(name: str | None = None) -> Engine:
    return Hfst() if engine_name(name) == "hfst" else Pyfoma()
