"""The compiled inner loop of sampling: walk a graph, write the line, and keep it if it is new."""

from __future__ import annotations

from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from generator.sampling_graph import END, Graph

COLUMNS = 4
TAB, NEWLINE = 9, 10
FNV_START, FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)
"""The constants of the Fowler-Noll-Vo hash."""
NAMING_COLUMNS = 3
"""The word, gloss line and tags, which tell one line from another. The ids do not count."""

inlined = register_jitable(_nrt=False, forceinline=True)
"""Marks a part of the kernel, which then costs no call and no counting of references."""


class GraphArrays(NamedTuple):
    """Node `n` has the edges `first[n]` to `first[n + 1]`, whose chances add up to `bound`.

    Column `c` of edge `e` is `text` from `starts[COLUMNS * e + c]` to the next start.
    """

    first: NDArray[np.int64]
    bound: NDArray[np.float64]
    target: NDArray[np.int64]
    starts: NDArray[np.int64]
    text: NDArray[np.uint8]


def as_arrays(graph: Graph) -> GraphArrays:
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
    starts = graph[3]
    lines = used = 0
    for attempt in range(len(places)):
        length = _choose_path(graph, random, places[attempt], path)
        if length < 0:
            continue
        size = COLUMNS
        for edge in path[:length]:
            size += starts[COLUMNS * edge + columns] - starts[COLUMNS * edge]
        if used + size > len(out):
            return attempt, lines, used
        end, code = _write_line(graph, path, length, shard, columns, out, used)
        if end >= 0 and _remember(seen, code):
            used = end
            lines += 1
            if lines == wanted:
                return attempt + 1, lines, used
    return len(places), lines, used


@inlined
def _choose_path(graph: Any, random: Any, place: float, path: Any) -> int:
    """Fill `path` with edges, and return their number, or -1 if there is no room for them."""
    first, bound, target, _, _ = graph
    node, length = len(first) - 2, 0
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
    return length if node == END else -1


@inlined
def _write_line(graph: Any, path: Any, length: int, shard: Any, columns: int, out: Any, start: int) -> tuple[int, Any]:
    """Return the line's end and hash. The end is -1 if the word is empty or another shard's, or a text has a tab."""
    _, _, _, starts, text = graph
    end, code, has_tab = start, FNV_START, False
    for column in range(columns):
        for step in range(length):
            piece = COLUMNS * path[step] + column
            for index in range(starts[piece], starts[piece + 1]):
                out[end] = text[index]
                end += 1
                if column < NAMING_COLUMNS:
                    code = (code ^ np.uint64(text[index])) * FNV_PRIME
                has_tab |= text[index] == TAB
        if column == 0 and (end == start or np.int64(code >> np.uint64(24)) % shard[1] != shard[0]):
            return -1, code
        if column < NAMING_COLUMNS:
            code *= FNV_PRIME
        out[end] = TAB if column < columns - 1 else NEWLINE
        end += 1
    return -1 if has_tab else end, code


@inlined
def _remember(seen: Any, code: Any) -> bool:
    """Put a hash into the table, and say whether it is new."""
    slot = np.int64((code ^ code >> np.uint64(32)) & np.uint64(len(seen) - 1))
    while seen[slot] != 0:
        if seen[slot] == code:
            return False
        slot = (slot + 1) & (len(seen) - 1)
    seen[slot] = code
    return True
