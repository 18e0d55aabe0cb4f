"""Work on all the arcs of a transducer at once. An arc is a row that starts with its source and its target."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from fstkit.compiler.toolkits.transducer import INPUT, OUTPUT, SOURCE, TARGET, Indices, Transducer
from fstkit.machine.automaton import Ints


def runs(starts: Indices, sizes: Indices) -> Indices:
    """Return `sizes[i]` consecutive numbers from each `starts[i]`, one run after another."""
    shifts: Indices = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    return shifts + np.arange(len(shifts))


def spelled_out(arcs: Ints, side: int, spellings: Sequence[Sequence[int]]) -> Ints:
    """Make each arc a chain that has `spellings[n]` for its symbol `n` on one side. The other side's comes first."""
    lengths = np.array([len(spelling) or 1 for spelling in spellings])
    letters = np.fromiter(chain.from_iterable(spelling or [0] for spelling in spellings), np.int32)
    sizes = lengths[arcs[:, side]]
    chains = np.repeat(arcs, sizes, axis=0)
    chains[:, side] = letters[runs((np.cumsum(lengths) - lengths)[arcs[:, side]], sizes)]
    later = runs(np.cumsum(sizes) - sizes + 1, sizes - 1)
    chains[later, INPUT + OUTPUT - side] = 0
    chains[later, SOURCE] = chains[later - 1, TARGET] = arcs[:, :INPUT].max(initial=0) + 1 + np.arange(len(later))
    return chains


def minimal_if_acyclic(acceptor: Transducer) -> Transducer | None:
    """Merge the equivalent states of a trim, deterministic, unweighted acceptor, or return None if it has a cycle.

    States are settled from the ends backwards, as in Revuz (1992): two are the same if their arcs are.
    """
    arcs = acceptor.arcs[np.lexsort((acceptor.arcs[:, INPUT], acceptor.arcs[:, SOURCE]))]
    leaving, arriving = (np.bincount(arcs[:, end], minlength=acceptor.states) for end in (SOURCE, TARGET))
    first_leaving, first_arriving = np.cumsum(leaving) - leaving, np.cumsum(arriving) - arriving
    predecessors = arcs[np.argsort(arcs[:, TARGET]), SOURCE]
    is_final = np.isfinite(acceptor.final_weights)
    unsettled, twin = leaving.copy(), np.full(acceptor.states, -1, np.int32)
    layer = np.flatnonzero(leaving == 0)
    while len(layer):
        for states in (layer[is_final[layer]], layer[~is_final[layer]]):
            rows = runs(first_leaving[states], leaving[states])
            futures = np.stack([arcs[rows, INPUT], twin[arcs[rows, TARGET]]], axis=1)
            twin[states] = states[_first_equal(futures, leaving[states])]
        waiting, counts = np.unique(predecessors[runs(first_arriving[layer], arriving[layer])], return_counts=True)
        unsettled[waiting] -= counts
        layer = waiting[unsettled[waiting] == 0]
    if twin.min() < 0:
        return None
    is_kept = twin == np.arange(acceptor.states)
    numbers = (np.cumsum(is_kept) - 1)[twin]
    arcs = arcs[is_kept[arcs[:, SOURCE]]]
    arcs[:, :INPUT] = numbers[arcs[:, :INPUT]]
    return Transducer.unweighted(arcs, numbers[is_final])


def _first_equal(rows: Ints, sizes: Indices) -> list[int]:
    """Cut the rows into groups of these sizes, and return for each group the first one that equals it."""
    data, bounds = rows.tobytes(), np.cumsum(sizes) * rows.itemsize * rows.shape[1]
    seen: dict[bytes, int] = {}
    return [seen.setdefault(data[start:end], n) for n, (start, end) in enumerate(pairwise([0, *bounds.tolist()]))]
