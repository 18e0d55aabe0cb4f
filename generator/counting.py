"""Counting a machine's paths."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter

from fstkit.machine.automaton import WORD_END
from fstkit.machine.machine import Machine


def count_paths(machine: Machine) -> int | None:
    """Return the exact number of paths, or None if there is no end of them."""
    automaton = machine.automaton
    targets = {
        state: [None if label == WORD_END else target for label, _, target in automaton.arcs(state)]
        for state in range(automaton.states)
    }
    counts: dict[int | None, int] = {None: 1}
    try:
        for state in TopologicalSorter(targets).static_order():
            if state is not None:
                counts[state] = sum(counts[target] for target in targets[state])
    except CycleError:
        return None
    return counts[0]
