"""Counting a machine's paths."""

from __future__ import annotations

from functools import cache

from fstkit.graphs import count_routes
from fstkit.language import LanguageLike, load
from fstkit.machine.automaton import OTHER, WORD_END

FINAL = -1


def count_paths(grammar: LanguageLike) -> int | None:
    """Return the exact number of paths, or None if there is no end of them."""
    automaton = load(grammar).automaton
    if OTHER in automaton.labels:
        return None

    @cache
    def targets(state: int) -> list[int]:
        if state == FINAL:
            return []
        ends = [FINAL if label == WORD_END else target for label, _, target in automaton.arcs(state)]
        return [end for end in ends if end == FINAL or not automaton.is_dead_end(end)]

    return count_routes(0, targets, lambda state: state == FINAL)
