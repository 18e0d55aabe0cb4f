"""Work on all the arcs of a transducer at once. An arc is a row that starts with its source and its target."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from fstkit.compiler.toolkits.transducer import INPUT, OUTPUT, SOURCE, TARGET, Indices, Transducer
from fstkit.machine.automaton import Ints


def runs(starts: Indices, sizes: Indices) -> Indices:
    """Return `sizes[i]` consecutive numbers from each `starts[i]`, one run after another."""
    shifts: Indices = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    return shifts + np.arange(len(shifts))


def distinct(numbers: Indices) -> Indices:
    """Do what `np.unique` does. Asked for nothing more, that takes several times as long as sorting."""
    numbers = np.sort(numbers, axis=None)
    is_first = np.ones(len(numbers), bool)
    is_first[1:] = numbers[1:] != numbers[:-1]
    return numbers[is_first]


def spelled_out(arcs: Ints, side: int, spellings: Sequence[Sequence[int]]) -> Ints:
    """Make each arc a chain that has `spellings[n]` for its symbol `n` on one side. The other side's comes first."""
    chains = [[(letter, letter) for letter in spelling or [0]] for spelling in spellings]
    rows = chained(arcs, arcs[:, side], chains, int(arcs[:, :INPUT].max(initial=0)) + 1)
    sizes = np.array([len(pairs) for pairs in chains])[arcs[:, side]]
    other = INPUT + OUTPUT - side
    rows[:, other] = 0
    rows[np.cumsum(sizes) - sizes, other] = arcs[:, other]
    return rows


def chained(arcs: Ints, kinds: Indices, chains: Sequence[Sequence[tuple[int, int]]], states: int) -> Ints:
    """Make each arc a chain with the pairs of symbols `chains[kind]`. New states are numbered from `states`."""
    lengths = np.array([len(pairs) for pairs in chains], np.int64)
    sizes = lengths[kinds]
    rows = np.repeat(arcs, sizes, axis=0)
    pairs = np.array(list(chain.from_iterable(chains)), np.int32).reshape(-1, 2)
    rows[:, INPUT:] = pairs[runs((np.cumsum(lengths) - lengths)[kinds], sizes)]
    later = runs(np.cumsum(sizes) - sizes + 1, sizes - 1)
    rows[later, SOURCE] = rows[later - 1, TARGET] = states + np.arange(len(later))
    return rows


def reached(sources: Indices, targets: Indices, starts: Indices, states: int) -> NDArray[np.bool_]:
    """Say for each state whether arcs lead to it from one of `starts`."""
    by_source, leaving = targets[np.argsort(sources, kind="stable")], np.bincount(sources, minlength=states)
    first, found = np.cumsum(leaving) - leaving, np.zeros(states, bool)
    starts = distinct(starts)
    while len(starts):
        found[starts] = True
        ends = by_source[runs(first[starts], leaving[starts])]
        starts = distinct(ends[~found[ends]])
    return found


def trimmed(transducer: Transducer) -> Transducer:
    """Keep the start, and what lies on a path of finite weight from it to a final state."""
    is_open = np.isfinite(transducer.weights)
    sources, targets = transducer.arcs[is_open, SOURCE], transducer.arcs[is_open, TARGET]
    is_live = reached(sources, targets, np.array([0]), transducer.states)
    is_live &= reached(targets, sources, transducer.finals, transducer.states)
    is_kept = is_open & is_live[transducer.arcs[:, :INPUT]].all(axis=1)
    is_live[0] = True
    arcs = transducer.arcs[is_kept]
    arcs[:, :INPUT] = (np.cumsum(is_live) - 1)[arcs[:, :INPUT]]
    return replace(
        transducer, arcs=arcs, weights=transducer.weights[is_kept], final_weights=transducer.final_weights[is_live]
    )


def on_loops(arcs: Ints) -> Ints:
    """Keep the arcs that lie on a cycle, or between two."""
    while True:
        is_kept = np.isin(arcs[:, TARGET], arcs[:, SOURCE]) & np.isin(arcs[:, SOURCE], arcs[:, TARGET])
        if is_kept.all():
            return arcs
        arcs = arcs[is_kept]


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
            if not len(states):
                continue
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


def minimal_paths(symbols: Indices, sizes: Indices) -> Indices:
    """Return the fewest rows of source, target and symbol that lead from state 0 to state 1 by the given paths.

    The i-th path has the next `sizes[i]` of the `symbols`, and none may be the start of another. A trie is grown a
    level at a time, and then merged from its leaves upwards.
    """
    kinds, labels = np.unique(symbols, return_inverse=True)
    places, ends = np.cumsum(sizes) - sizes, np.cumsum(sizes)
    nodes, levels = np.zeros(len(sizes), np.int64), []
    while len(places):
        keys, nodes = np.unique(nodes * len(kinds) + labels[places], return_inverse=True)
        levels.append(keys)
        goes_on = places + 1 < ends
        places, ends, nodes = places[goes_on] + 1, ends[goes_on], nodes[goes_on]
    firsts = np.cumsum([0, 1, *map(len, levels)])  # the number of the first state of each level
    sources = np.concatenate([keys // len(kinds) + first for keys, first in zip(levels, firsts, strict=False)])
    read = np.concatenate(levels) % len(kinds)
    trie = np.stack([sources, np.arange(1, len(read) + 1), read, read], 1).astype(np.int32)
    leaves = np.flatnonzero(np.bincount(sources, minlength=firsts[-1]) == 0)
    minimal = minimal_if_acyclic(Transducer.unweighted(trie, leaves))
    assert minimal
    [final], states = minimal.finals, np.arange(minimal.states)
    states[[1, final]] = final, 1
    return np.column_stack([states[minimal.arcs[:, :INPUT]], kinds[minimal.arcs[:, INPUT]]])


def _first_equal(rows: Ints, sizes: Indices) -> Indices:
    """Cut the rows of two numbers into groups of these sizes, and return for each group the first that equals it."""
    keys, ends = rows[:, 0].astype(np.int64) << 32 | rows[:, 1], np.cumsum(sizes)
    found = np.empty(len(sizes), np.int64)
    single, others = np.flatnonzero(sizes == 1), np.flatnonzero(sizes != 1)
    _, firsts, which = np.unique(keys[ends[single] - 1], return_index=True, return_inverse=True)
    found[single] = single[firsts][which]
    data, seen = keys.tobytes(), dict[bytes, int]()
    starts, stops = ((ends - sizes)[others] * keys.itemsize).tolist(), (ends[others] * keys.itemsize).tolist()
    spans = zip(others.tolist(), starts, stops, strict=True)
    found[others] = [seen.setdefault(data[start:stop], group) for group, start, stop in spans]
    return found
