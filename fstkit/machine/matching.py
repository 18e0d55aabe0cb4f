"""Finding what an automaton accepts among all that some texts may stand for.

This one search serves variant spellings, gloss lines, and the words that are near to a misspelled one.
"""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.machine import matching_kernel as kernel
from fstkit.machine.arc_masks import readable_labels
from fstkit.machine.automaton import MASK_BITS, Automaton, Ints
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


class LowestNotes(NamedTuple):
    """The lowest note that is wanted for each word, and what `Matcher.telltales` gave for the table's meanings."""

    notes: Ints
    telltales: NDArray[np.int64]


class Matcher:
    """Keeps what it has learned of the automaton from one search to the next. Flags let every path go on."""

    def __init__(self, automaton: Automaton) -> None:
        self._automaton, self._readable = automaton, readable_labels(automaton)
        self._subsets = only_the_start(automaton, self._readable)
        self._scratch = np.empty(kernel.AGENDA + kernel.STEP, np.int32), np.empty(kernel.MAX_SIZE, np.int32)
        self._lock = threading.Lock()

    def telltales(self, meanings: Mapping[str, Iterable[Meaning]]) -> NDArray[np.int64]:
        """Say which labels betray a meaning with a note, so that a search can end where none can be read any more.

        The rarest character of each typed text gets the bit of the rarest label of each of its meanings. The result is
        indexed by code point, and its last entry serves for all higher ones.
        """
        labels, counts = self._automaton.labels, np.bincount(self._automaton.arrays.label).tolist()
        uses = {character: counts[label] for character, label in labels.items() if label < len(counts)}

        def rarest(text: str) -> str:
            return min(text, key=lambda character: uses.get(character, 0))

        bits = np.zeros(max(map(ord, "".join(meanings)), default=0) + 2, np.int64)
        for typed, found in meanings.items():
            for text, note in found:
                if note:
                    bits[ord(rarest(typed))] |= 1 << labels.get(rarest(text), 0) % MASK_BITS if text else -1
        return bits

    def matches(
        self, words: Sequence[str], table: MeaningTable, *, edits: int = 0, lowest: LowestNotes | None = None
    ) -> Matched:
        """A text may be matched more than once."""
        pool = code_points(table.pool + "\n".join([*words, ""])).view(np.int32)
        sizes = np.fromiter(map(len, words), np.int32, len(words)) + 1
        starts = _ints(np.append(0, sizes.cumsum()) + len(table.pool))
        wanted, telltales = np.zeros(len(words), np.int32), np.zeros(len(words), np.int64)
        if lowest:
            wanted, telltales = (
                lowest.notes,
                np.bitwise_or.reduceat(lowest.telltales.take(pool, mode="clip"), starts[:-1]),
            )
        room = len(pool) + kernel.MAX_SIZE
        text, rows = np.empty(room, np.int32), np.empty(2 * room, np.int32)
        out = kernel.Matches(text, rows, np.zeros(3, np.int32), room, np.zeros(len(words), np.int32))
        request = table.trie, table.edits._replace(distance=edits), (pool, starts, len(words), wanted, telltales)
        started_anew_at = -1
        with self._lock:
            while status := kernel.MATCH_WORDS(self._automaton.arrays, self._subsets, *request, self._scratch, out):
                if status == kernel.OUT_OF_ROOM:
                    out = out._replace(text=np.tile(out.text, 2), rows=np.tile(out.rows, 2), room=2 * out.room)
                    continue
                self._subsets = only_the_start(self._automaton, self._readable)
                if started_anew_at == out.sizes[2]:
                    out.abandoned[started_anew_at] = 1
                    out.sizes[2] += 1
                started_anew_at = out.sizes[2]
        owners, notes = out.rows[: 2 * out.sizes[1]].reshape(-1, 2).T.tolist()
        texts = text_of(out.text[: out.sizes[0]]).split("\n")[:-1]
        return Matched(owners, texts, notes, np.flatnonzero(out.abandoned).tolist())


def _ints(numbers: object) -> Ints:
    return np.array(numbers, np.int32)
