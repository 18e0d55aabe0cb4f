"""Masks that tell, without following an arc, whether the next characters of a word can be read along it."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.machine.automaton import FIRST_CHARACTER, MASK_BITS, SILENT, WORD_END, Automaton
from fstkit.machine.native import Kernel

FIELD = 16
"""A far-sighted mask has so many bits for each of the next four characters."""


class ArcMasks(NamedTuple):
    """An arc is worth following only if its mask has all the bits of the text ahead.

    Those are the next label's `bits`, and above them the bits of the text after it that are `kept`, shifted by `FIELD`.
    """

    masks: NDArray[np.int64]
    bits: NDArray[np.int64]
    kept: int


def near_sighted(automaton: Automaton) -> ArcMasks:
    """Look one character ahead, which takes no time to prepare."""
    arrays, labels = automaton.arrays, FIRST_CHARACTER + len(automaton.characters) + 1
    bits = 1 << np.arange(labels, dtype=np.int64) % MASK_BITS
    return ArcMasks(np.where(arrays.label == SILENT, arrays.ahead[arrays.target], bits[arrays.label]), bits, 0)


def far_sighted(automaton: Automaton) -> ArcMasks:
    """Look four characters ahead. Labels share bits so that each bit is about as common as another."""
    arrays, labels = automaton.arrays, FIRST_CHARACTER + len(automaton.characters) + 1
    counts = np.bincount(arrays.label, minlength=labels).tolist()
    loads, bits = [0] * FIELD, np.zeros(labels, np.int64)
    for label in sorted(range(WORD_END, labels), key=counts.__getitem__, reverse=True):
        bit = loads.index(min(loads))
        bits[label] = 1 << bit
        loads[bit] += counts[label] + 1
    sight = ArcMasks(np.zeros(len(arrays.label), np.int64), bits, (1 << 3 * FIELD) - 1)
    SPREAD_MASKS(arrays, len(arrays.ahead), np.zeros(len(arrays.ahead), np.int64), sight, FIELD)
    return sight


def readable_labels(automaton: Automaton) -> NDArray[np.int64]:
    """Return for each state the bit `label % MASK_BITS` of every label that can be read anywhere beyond it."""
    bits = 1 << np.arange(FIRST_CHARACTER + len(automaton.characters), dtype=np.int64) % MASK_BITS
    by_state, sight = np.zeros(automaton.states, np.int64), ArcMasks(np.zeros(automaton.arc_count, np.int64), bits, -1)
    SPREAD_MASKS(automaton.arrays, automaton.states, by_state, sight, 0)
    return by_state


def spread_masks(arrays: Any, states: int, by_state: Any, sight: Any, shift: int) -> int:
    """Pass the masks back along the arcs until none grows. Each label that is read moves them up by `shift`."""
    first, label, _, target, _ = arrays
    masks, bits, kept = sight
    has_grown = True
    while has_grown:
        has_grown = False
        for state in range(states - 1, -1, -1):
            union = 0
            for arc in range(first[state], first[state + 1]):
                beyond = by_state[target[arc]]
                masks[arc] = beyond if label[arc] == SILENT else (beyond & kept) << shift | bits[label[arc]]
                union |= masks[arc]
            has_grown |= union != by_state[state]
            by_state[state] = union
    return 0


SPREAD_MASKS = Kernel(spread_masks)
