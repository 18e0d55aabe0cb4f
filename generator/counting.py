"""Counting a machine's paths."""

from __future__ import annotations

from fstkit.graphs import count_routes
from fstkit.language import LanguageLike, load
from fstkit.machine.automaton import WORD_END

FINAL = -1


def count_paths(grammar: LanguageLike) -> int | None:
    """Return the exact number of paths, or None if there is no end of them."""
    automaton = load(grammar).automaton
    targets = {
        state: [FINAL if label == WORD_END else target for label, _, target in automaton.arcs(state)]
        for state in range(automaton.states)
    }
    return count_routes(0, lambda state: targets.get(state, ()), lambda state: state == FINAL)
