"""Finding what an automaton accepts among all that some texts may stand for.

This one search serves variant spellings, gloss lines, and the words that are near to a misspelled one.
"""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from fstkit.machine import matching_kernel as kernel
from fstkit.machine.automaton import Automaton, Ints
from fstkit.machine.lookup import code_points, text_of
from fstkit.machine.subset_kernel import only_the_start


class Meaning(NamedTuple):
    """What some typed text may stand for. A match has the highest `note` of the meanings that make it."""

    text: str
    note: int = 0


class Matched(NamedTuple):
    """For each match its word, text and note, in the words' order. Then the words for which the search gave up."""

    words: list[int]
    texts: list[str]
    notes: list[int]
    abandoned: list[int]


class MeaningTable:
    """What each typed text, which is not empty, may stand for. An edit takes one of the `digraphs` as one letter."""

    def __init__(
        self,
        meanings: Mapping[str, Iterable[Meaning]],
        *,
        longest_only: bool = False,
        digraphs: Sequence[str] = (),
        banned: Iterable[str] = (),
    ) -> None:
        nodes = sorted(sorted({text[:size] for text in meanings for size in range(1, len(text) + 1)}), key=len)
        numbers = dict(zip(["", *nodes], range(len(nodes) + 1), strict=True))
        parents = np.array([numbers[node[:-1]] for node in nodes], np.int32)
        listed = {
            typed: "".join([f"{note:c}{len(text):c}{text}" for text, note in found])
            for typed, found in meanings.items()
        }
        by_node = [listed.get(node, "") for node in nodes]
        self.pool = "".join([*by_node, *digraphs])
        bounds = [0, 0, *accumulate(map(len, chain(by_node, digraphs)))]
        first = np.searchsorted(parents, np.arange(len(nodes) + 2))
        points = [ord(node[-1]) for node in nodes]
        self.trie = kernel.Meanings(_ints(first), _ints(points), _ints(bounds), longest_only)
        spans = np.repeat(bounds[len(nodes) + 1 :], 2)[1:-1]
        signs = sorted(map(ord, banned))
        self.edits = kernel.Edits(0, _ints(spans), len(digraphs), _ints(signs), len(signs))


class Matcher:
    """Keeps what it has learned of the automaton from one search to the next. Flags let every path go on."""

    def __init__(self, automaton: Automaton) -> None:
        self._automaton, self._subsets = automaton, only_the_start(automaton)
        self._scratch = np.empty(kernel.AGENDA + kernel.STEP, np.int32), np.empty(kernel.MAX_SIZE, np.int32)
        self._lock = threading.Lock()

    def matches(
        self, words: Sequence[str], table: MeaningTable, *, edits: int = 0, lowest: Sequence[int] | None = None
    ) -> Matched:
        """`lowest` is the lowest note that is wanted for each word. A text may be matched more than once."""
        pool = code_points(table.pool + "\n".join([*words, ""])).view(np.int32)
        starts = _ints(np.cumsum([len(table.pool), *map(len, words)]) + np.arange(len(words) + 1))
        wanted = np.zeros(len(words), np.int32) if lowest is None else _ints(lowest)
        room = len(pool) + kernel.MAX_SIZE
        text, rows = np.empty(room, np.int32), np.empty(2 * room, np.int32)
        out = kernel.Matches(text, rows, np.zeros(3, np.int32), room, np.zeros(len(words), np.int32))
        request = table.trie, table.edits._replace(distance=edits), (pool, starts, len(words), wanted)
        started_anew_at = -1
        with self._lock:
            while status := kernel.MATCH_WORDS(self._automaton.arrays, self._subsets, *request, self._scratch, out):
                if status == kernel.OUT_OF_ROOM:
                    out = out._replace(text=np.tile(out.text, 2), rows=np.tile(out.rows, 2), room=2 * out.room)
                    continue
                self._subsets = only_the_start(self._automaton)
                if started_anew_at == out.sizes[2]:
                    out.abandoned[started_anew_at] = 1
                    out.sizes[2] += 1
                started_anew_at = out.sizes[2]
        owners, notes = out.rows[: 2 * out.sizes[1]].reshape(-1, 2).T.tolist()
        texts = text_of(out.text[: out.sizes[0]]).split("\n")[:-1]
        return Matched(owners, texts, notes, np.flatnonzero(out.abandoned).tolist())


def _ints(numbers: object) -> Ints:
    return np.array(numbers, np.int32)
