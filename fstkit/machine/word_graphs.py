"""Reading text in several ways at once, by a table of what each piece of it may stand for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.machine.automaton import MASK_BITS, WORD_END, Ints
from fstkit.machine.lookup import FULL, Choices, Words
from fstkit.machine.native import Kernel

NO_LABEL = -1


class Meaning(NamedTuple):
    """What some text may stand for. `note` is the caller's own."""

    labels: Sequence[int]
    note: int = 0


class WordGraph(NamedTuple):
    """Words with `choices`, and for each node the note of the meaning that it belongs to."""

    words: Words
    choices: Choices
    notes: Ints


class _Trie(NamedTuple):
    """Node `n` has the edges `first[n]` to `first[n + 1]`, and edge `e` reads `points[e]` and leads to node `e + 1`.

    From `listed[n]` to `listed[n + 1]`, `meanings` has for each of the node's its note, its length and its labels.
    """

    first: Ints
    points: Ints
    listed: Ints
    meanings: Ints


class MeaningTable:
    """No text and no meaning is empty."""

    def __init__(self, meanings: Mapping[str, Iterable[Meaning]]) -> None:
        beginnings = {text[:size] for text in meanings for size in range(len(text) + 1)} | {""}
        nodes = sorted(sorted(beginnings), key=len)
        numbers = dict(zip(nodes, range(len(nodes)), strict=True))
        parents = np.array([numbers[node[:-1]] for node in nodes[1:]], np.int32)
        lists = {
            text: [number for labels, note in found for number in (note, len(labels), *labels)]
            for text, found in meanings.items()
        }
        by_node = [lists.get(node, ()) for node in nodes]
        self._trie = _Trie(
            np.searchsorted(parents, np.arange(len(nodes) + 1)).astype(np.int32),
            np.array([ord(node[-1]) for node in nodes[1:]], np.int32),
            np.array([0, *accumulate(map(len, by_node))], np.int32),
            np.array([number for listed in by_node for number in listed], np.int32),
        )

    def graph(self, points: NDArray[np.uint32], starts: Ints) -> WordGraph:
        """Take words as their code points, each followed by one more that is not read."""
        room = 2 * len(points) + 16
        while True:
            codes, after, instead, notes = (np.empty(room, np.int32) for _ in range(4))
            words, choices = Words(codes, starts, len(starts) - 1), Choices(after, instead, np.empty(room, np.int64))
            if MAKE_GRAPH(self._trie, points, words, choices, notes, room) != FULL:
                return WordGraph(words, choices, notes)
            room *= 4


def make_graph(trie: Any, points: Any, words: Any, choices: Any, notes: Any, room: int) -> int:
    """Make a node for each place in the text, and further ones after those. Return 0, or `FULL`."""
    codes, starts, word_count = words
    after, instead, masks = choices
    size = starts[word_count]
    for word in range(word_count):
        end = starts[word + 1] - 1
        for place in range(starts[word], end + 1):
            codes[place], instead[place], masks[place], notes[place] = NO_LABEL, -1, 0, 0
            after[place] = place == starts[word]  # until the node is filled, whether it can be reached
        for place in range(starts[word], end):
            node, reach = 0 if after[place] else -1, place
            while node >= 0 and reach < end:
                node, reach = _child(trie, node, points[reach]), reach + 1
                meaning = trie.listed[max(node, 0)]
                while meaning < trie.listed[max(node, 0) + 1]:
                    if size + trie.meanings[meaning + 1] > room:
                        return FULL
                    size = _add_meaning(trie.meanings, meaning, place, reach, codes, choices, notes, size)
                    after[reach] = 1
                    meaning += 2 + trie.meanings[meaning + 1]
        codes[end], masks[end] = WORD_END, 1 << WORD_END
    return 0


def _child(trie: Any, node: int, point: int) -> int:
    """Return the node that a character leads to, or -1."""
    edge, count = trie.first[node], trie.first[node + 1] - trie.first[node]
    while count > 1:
        half = count >> 1
        edge += half if trie.points[edge + half] <= point else 0
        count -= half
    return edge + 1 if count and trie.points[edge] == point else -1


def _add_meaning(
    meanings: Any, meaning: int, place: int, end: int, codes: Any, choices: Any, notes: Any, size: int
) -> int:
    """Add a chain of nodes from one place to another. Return the new count of nodes."""
    after, instead, masks = choices
    node = place
    if codes[place] != NO_LABEL:
        node, size = size, size + 1
        instead[node], instead[place], masks[node] = instead[place], node, 0
    masks[place] |= 1 << meanings[meaning + 2] % MASK_BITS
    codes[node], notes[node] = meanings[meaning + 2], meanings[meaning]
    for label in range(meaning + 3, meaning + 2 + meanings[meaning + 1]):
        after[node] = size
        node, size = size, size + 1
        codes[node], notes[node], instead[node] = meanings[label], meanings[meaning], -1
        masks[node] = 1 << meanings[label] % MASK_BITS
    after[node] = end
    return size


MAKE_GRAPH = Kernel(make_graph)
