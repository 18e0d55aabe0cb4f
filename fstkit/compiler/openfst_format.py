"""OpenFst's binary format for a vector FST of the tropical semiring, as arrays.

After the header, everything is in 32-bit words. Each state has its final weight and a 64-bit count of its arcs, and
then each arc has its input, output, weight and target.
"""

from __future__ import annotations

import struct

import numpy as np
from numpy.typing import NDArray

from fstkit.machine.automaton import Ints

MAGIC = 2125659606
HEADER = struct.Struct("<i i6s i8s i i Q q q q")
"""Magic number, FST type, arc type, version, flags, properties, start state, number of states, number of arcs."""
VERSION, EXPANDED_AND_MUTABLE = 2, 3
STATE_WORDS, ARC_WORDS = 3, 4
NOT_FINAL = np.float32("inf").view(np.int32)


def pack(arcs: Ints, finals: Ints, start: int) -> bytes:
    """Return the file for rows of source, target, input and output, without weights."""
    states = int(max(arcs[:, :2].max(initial=0), finals.max(initial=0), start)) + 1
    arcs = arcs[np.argsort(arcs[:, 0], kind="stable")]
    counts = np.bincount(arcs[:, 0], minlength=states)
    state_at = STATE_WORDS * np.arange(states) + ARC_WORDS * (np.cumsum(counts) - counts)
    arc_at = _arc_places(arcs[:, 0])
    words = np.zeros(STATE_WORDS * states + ARC_WORDS * len(arcs), "<i4")
    words[state_at] = NOT_FINAL
    words[state_at[finals]] = 0
    words[state_at + 1] = counts
    words[arc_at], words[arc_at + 1], words[arc_at + 3] = arcs[:, 2], arcs[:, 3], arcs[:, 1]
    header = HEADER.pack(MAGIC, 6, b"vector", 8, b"standard", VERSION, 0, EXPANDED_AND_MUTABLE, start, states, 0)
    return header + words.tobytes()


def unpack(data: bytes) -> tuple[Ints, Ints, int]:
    """Return the arguments of `pack` for a file that has neither weights nor symbol tables."""
    *_, start, states, _ = HEADER.unpack_from(data)
    words = np.frombuffer(data[HEADER.size :], np.int32)
    state_at = _state_places(words, states)
    sources = np.repeat(np.arange(states, dtype=np.int32), words[state_at + 1])
    arc_at = _arc_places(sources)
    arcs = np.stack([sources, words[arc_at + 3], words[arc_at], words[arc_at + 1]], axis=1)
    return arcs, np.flatnonzero(words[state_at] != NOT_FINAL).astype(np.int32), max(start, 0)


def _state_places(words: Ints, states: int) -> NDArray[np.intp]:
    view, places, place = words.data, [], 0
    for _ in range(states):
        places.append(place)
        place += STATE_WORDS + ARC_WORDS * view[place + 1]
    return np.array(places, np.intp)


def _arc_places(sources: Ints) -> NDArray[np.intp]:
    return STATE_WORDS * (sources.astype(np.intp) + 1) + ARC_WORDS * np.arange(len(sources))
