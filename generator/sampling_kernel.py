"""The compiled inner loop of sampling: walk a graph, write the line, and keep it if it is new."""

from __future__ import annotations

from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from generator.sampling_graph import END, Graph

COLUMNS = 4
TAB, NEWLINE = 9, 10
FNV_START, FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)
"""The constants of the Fowler-Noll-Vo hash."""


class GraphArrays(NamedTuple):
    """Node `n` has the edges `first[n]` to `first[n + 1]`, whose chances add up to `bound`.

    Column `c` of edge `e` is `text` from `starts[COLUMNS * e + c]` to the next start.
    """

    first: NDArray[np.int64]
    bound: NDArray[np.float64]
    target: NDArray[np.int64]
    starts: NDArray[np.int64]
    text: NDArray[np.uint8]


def tables(graph: Graph) -> GraphArrays:
    texts = [text.encode() for edges in graph for edge in edges for text in edge.texts]
    return GraphArrays(
        np.cumsum([0, *map(len, graph)]),
        np.array([bound for edges in graph for bound in accumulate(edge.chance for edge in edges)]),
        np.array([edge.target for edges in graph for edge in edges]),
        np.cumsum([0, *map(len, texts)]),
        np.frombuffer(b"".join(texts), np.uint8).copy(),
    )


def walk(
    graph: Any, random: Any, places: Any, path: Any, shard: Any, columns: int, wanted: int, seen: Any, out: Any
) -> tuple[int, int, int]:
    """Write new lines to `out`, and return the numbers of walks, lines and bytes.

    There is a walk for each of `places`. A negative place asks for a random path. Any other is the path's place
    between 0 and 1 in the order of all paths. `seen` is a hash table of the lines so far.
    """
    first, bound, target, starts, text = graph
    lines = used = 0
    for attempt in range(len(places)):
        node, place, length, size = len(first) - 2, places[attempt], 0, COLUMNS
        while node != END and length < len(path):
            point = random.random() if place < 0 else place
            edge, last = first[node], first[node + 1] - 1
            while edge < last:
                middle = (edge + last) // 2
                edge, last = (middle + 1, last) if bound[middle] <= point else (edge, middle)
            if place >= 0:
                below = bound[edge - 1] if edge > first[node] else 0.0
                place = (place - below) / (bound[edge] - below)
            path[length], node = edge, target[edge]
            length += 1
            size += starts[COLUMNS * edge + columns] - starts[COLUMNS * edge]
        if node != END:
            continue
        if used + size > len(out):
            return attempt, lines, used
        end, code, wanted_here = used, FNV_START, True
        for column in range(columns):
            for step in range(length):
                piece = COLUMNS * path[step] + column
                for index in range(starts[piece], starts[piece + 1]):
                    out[end] = text[index]
                    end += 1
                    if column < 3:
                        code = (code ^ np.uint64(text[index])) * FNV_PRIME
                    wanted_here &= text[index] != TAB
            if column == 0 and (end == used or np.int64(code >> np.uint64(24)) % shard[1] != shard[0]):
                wanted_here = False
                break
            out[end] = TAB if column < columns - 1 else NEWLINE
            code *= FNV_PRIME if column < 3 else np.uint64(1)
            end += 1
        if not wanted_here:
            continue
        slot = np.int64((code ^ code >> np.uint64(32)) & np.uint64(len(seen) - 1))
        while seen[slot] != 0 and seen[slot] != code:
            slot = (slot + 1) & (len(seen) - 1)
        if seen[slot] == 0:
            seen[slot], used = code, end
            lines += 1
            if lines == wanted:
                return attempt + 1, lines, used
    return len(places), lines, used
