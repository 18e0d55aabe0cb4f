"""Determinising an automaton inside a kernel, as far as it is walked. Flags are taken to let every path go on."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.machine.automaton import FIRST_CHARACTER, OTHER, SILENT, WORD_END, Automaton, Ints
from fstkit.machine.hashing import KEY_SEED, free_or_own_slot, mixed

END_POINT = -1
"""What the arc that ends a word reads."""
FIRST_MEMBER, END_MEMBER, FIRST_ARC, END_ARC, SUBSET_WIDTH = range(5)
SUBSETS, MEMBERS, ARCS, STAMP = range(4)
MAX_SUBSETS, MAX_MEMBERS, MAX_ARCS = 1 << 19, 1 << 23, 1 << 21
START = 1


class Subsets(NamedTuple):
    """Each subset of the automaton's states has a row. It has no `FIRST_ARC` until it is expanded.

    Its arcs read `points`, in rising order, and lead to `targets`. `sizes` has how much of each array is in use.
    The automaton's `labels` are listed in the order of their `label_points`. `readable` has for each subset the
    union of its members' `state_readable`, the bits of the labels beyond them. The other arrays are scratch.
    """

    rows: Ints
    members: Ints
    points: Ints
    targets: Ints
    slots: NDArray[np.int64]
    sizes: NDArray[np.int64]
    labels: Ints
    label_points: Ints
    label_count: int
    readable: NDArray[np.int64]
    state_readable: NDArray[np.int64]
    stamps: NDArray[np.int64]
    pending: Ints
    last_arcs: Ints
    earlier_arcs: Ints


def only_the_start(automaton: Automaton, state_readable: NDArray[np.int64]) -> Subsets:
    characters = sorted(set(automaton.characters) - {OTHER})
    rows = np.zeros((MAX_SUBSETS, SUBSET_WIDTH), np.int32)
    rows[START, END_MEMBER] = 1
    readable = np.empty(MAX_SUBSETS, np.int64)
    readable[START] = state_readable[0]
    return Subsets(
        rows=rows,
        members=np.zeros(MAX_MEMBERS, np.int32),
        points=np.empty(MAX_ARCS, np.int32),
        targets=np.empty(MAX_ARCS, np.int32),
        slots=np.zeros(4 * MAX_SUBSETS, np.int64),
        sizes=np.array([START + 1, 1, 1, 0], np.int64),
        labels=np.array([WORD_END, *map(automaton.labels.__getitem__, characters)], np.int32),
        label_points=np.array([END_POINT, *map(ord, characters)], np.int32),
        label_count=len(characters) + 1,
        readable=readable,
        state_readable=state_readable,
        stamps=np.zeros(automaton.states, np.int64),
        pending=np.empty(automaton.states, np.int32),
        last_arcs=np.full(FIRST_CHARACTER + len(automaton.characters), -1, np.int32),
        earlier_arcs=np.empty(automaton.arc_count, np.int32),
    )


def expand(arrays: Any, subsets: Any, subset: int) -> bool:
    """Find a subset's arcs. Return False if there is no room for them, which spoils the `subsets`."""
    sizes, rows = subsets.sizes, subsets.rows
    _chain_arcs(arrays, subsets, subset)
    if sizes[SUBSETS] + subsets.label_count > MAX_SUBSETS or sizes[ARCS] + subsets.label_count > MAX_ARCS:
        return False
    rows[SUBSET_WIDTH * subset + FIRST_ARC] = sizes[ARCS]
    for place in range(subsets.label_count):
        arc = subsets.last_arcs[subsets.labels[place]]
        if arc < 0:
            continue
        subsets.last_arcs[subsets.labels[place]] = -1
        sizes[STAMP] += 1
        end, digest, readable = sizes[MEMBERS], 0, 0
        while arc >= 0:
            state, arc = arrays.target[arc], subsets.earlier_arcs[arc]
            if subsets.stamps[state] != sizes[STAMP]:
                if end == MAX_MEMBERS:
                    return False
                subsets.stamps[state], subsets.members[end] = sizes[STAMP], state
                end += 1
                readable |= subsets.state_readable[state]
                digest ^= mixed(mixed(KEY_SEED, state), 0)
        slot = free_or_own_slot(subsets.slots, 2 * MAX_SUBSETS, digest)
        if not subsets.slots[slot + 1]:
            new = sizes[SUBSETS]
            subsets.slots[slot], subsets.slots[slot + 1], subsets.readable[new] = digest, new, readable
            rows[SUBSET_WIDTH * new + FIRST_MEMBER], rows[SUBSET_WIDTH * new + END_MEMBER] = sizes[MEMBERS], end
            sizes[SUBSETS], sizes[MEMBERS] = new + 1, end
        subsets.points[sizes[ARCS]], subsets.targets[sizes[ARCS]] = subsets.label_points[place], subsets.slots[slot + 1]
        sizes[ARCS] += 1
    rows[SUBSET_WIDTH * subset + END_ARC] = sizes[ARCS]
    return True


def _chain_arcs(arrays: Any, subsets: Any, subset: int) -> None:
    """Chain, label by label, the arcs that read from a subset's states or from where their silent arcs lead."""
    subsets.sizes[STAMP] += 1
    stamp, count, row = subsets.sizes[STAMP], 0, SUBSET_WIDTH * subset
    for member in range(subsets.rows[row + FIRST_MEMBER], subsets.rows[row + END_MEMBER]):
        subsets.stamps[subsets.members[member]], subsets.pending[count] = stamp, subsets.members[member]
        count += 1
    while count:
        count -= 1
        state = subsets.pending[count]
        for arc in range(arrays.first[state], arrays.first[state + 1]):
            label, target = arrays.label[arc], arrays.target[arc]
            if label != SILENT:
                subsets.earlier_arcs[arc], subsets.last_arcs[label] = subsets.last_arcs[label], arc
            elif subsets.stamps[target] != stamp:
                subsets.stamps[target], subsets.pending[count] = stamp, target
                count += 1
