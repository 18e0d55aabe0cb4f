"""Looking up many words at once: the one way from a machine's arrays to every output format, and to `Analysis` objects.

A batch goes through four stages. `search` and `write` are kernels that leave the interpreter free, so other threads can
run them. `prepare` and `cut` are for the thread that owns the machine.
"""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.machine import writing_kernel as writing
from fstkit.machine.automaton import OTHER, Ints
from fstkit.machine.bulk_spelling import OtherSpelling, SpellingPlan
from fstkit.machine.cutting_kernel import CUT_PATHS, CutPaths
from fstkit.machine.format_parts import WordFormat
from fstkit.machine.lookup import SEARCH, Paths, Words, code_points, encode, find_encoded
from fstkit.machine.machine import Machine
from fstkit.machine.unit_table import UnitTable
from fstkit.machine.writing_kernel import LEFT_TO_PYTHON, WRITE_WORDS, TypedWords, UnitTexts, WrittenWords
from fstkit.orthography.letters import nfc, nfd

MIN_UNITS, MAX_UNITS = 1 << 14, 1 << 18
MAX_FREE_BUFFERS = 2


def is_compiled() -> bool:
    return all(kernel.is_compiled for kernel in (WRITE_WORDS, CUT_PATHS, SEARCH))


class PreparedBatch(NamedTuple):
    """Words, as lines of one text and `encoded`. `counts` marks those that are left to Python."""

    lines: str
    encoded: Words
    plan: SpellingPlan
    counts: Ints


class SearchedBatch(NamedTuple):
    """`spellings` are the words decomposed, and then their other spellings."""

    spellings: list[str]
    encoded: Words
    found: Paths
    typed: TypedWords
    counts: Ints


class CutBatch(NamedTuple):
    searched: SearchedBatch
    table: UnitTable
    texts: UnitTexts
    cut: CutPaths


class _Buffers:
    """Lends memory again once nothing refers to it. For a long output, fresh pages cost as much as filling them."""

    def __init__(self) -> None:
        self._free: deque[memoryview] = deque(maxlen=MAX_FREE_BUFFERS)

    def take(self, size: int) -> NDArray[np.uint8]:
        try:
            buffer = self._free.pop()
        except IndexError:
            buffer = memoryview(b"")
        if len(buffer) < size:
            buffer = np.empty(size + size // 4, np.uint8).data
        lent = np.frombuffer(buffer, np.uint8)  # its slices and views all keep it alive
        weakref.finalize(lent, self._free.append, buffer)
        return lent


class BulkLookup:
    """Writes what `WordFormat.text` would for the analyses of `Machine.decode_each`, or leaves a rare word to those."""

    def __init__(self, machine: Machine, format: WordFormat, *, best: bool = False, keeps_morphs: bool = False) -> None:
        self._machine, self._format, self._keeps_morphs = machine, format, keeps_morphs
        self._limit = 1 if best else writing.MAX_RIVALS
        self._capacity = min(max(2 << machine.automaton.states.bit_length(), MIN_UNITS), MAX_UNITS)
        self._table = self._new_table()
        self._bytes_a_path = 256
        self._buffers = _Buffers()

    def prepare(self, words: Sequence[str]) -> PreparedBatch:
        """Decompose words, and do the part of respelling them that needs plain Python."""
        counts = np.zeros(len(words), np.int32)
        lines = "\n".join([*words, ""])
        if lines.count("\n") != len(words):
            counts[["\n" in word for word in words]] = LEFT_TO_PYTHON
            words = [word.replace("\n", " ") for word in words]
            lines = "\n".join([*words, ""])
        decomposed = nfd(lines)
        spellings = words if decomposed == lines else decomposed.split("\n")[:-1]
        points = code_points(decomposed)
        encoded = encode(self._machine.automaton, spellings, points)
        return PreparedBatch(lines, encoded, self._machine.bulk_speller.plan(spellings, points, encoded.starts), counts)

    def search(self, batch: PreparedBatch) -> SearchedBatch:
        """Find the paths of the words, and of their other spellings."""
        machine, (lines, encoded, plan, counts) = self._machine, batch
        others, abandoned = machine.bulk_speller.carry_out(plan)
        counts[abandoned] = LEFT_TO_PYTHON
        spellings = [*plan.words, *(other.text for other in others)]
        if others:
            more = encode(machine.automaton, spellings[encoded.size :])
            starts = np.concatenate([encoded.starts, more.starts[1:] + encoded.starts[-1]])
            encoded = Words(np.concatenate([encoded.codes, more.codes]), starts, len(spellings))
        if OTHER in machine.automaton.labels:
            for word, text in zip([*range(len(counts)), *(other.word for other in others)], spellings, strict=True):
                if machine.masked(text) != text or OTHER in text:
                    counts[word] = LEFT_TO_PYTHON
        found = find_encoded(machine.automaton, spellings, encoded, bulk=True)
        return SearchedBatch(spellings, encoded, found, self._typed(lines, len(counts), others), counts)

    def _typed(self, lines: str, size: int, others: Sequence[OtherSpelling]) -> TypedWords:
        owners, texts, groups = zip(*others, strict=True) if others else ((), (), ())
        first_spelling = 0
        if self._machine.is_imported:  # its segmentation is the spelling, composed
            if nfc(lines) != lines:
                lines, first_spelling = lines + nfc(lines), size
            lines += nfc("\n".join([*texts, ""]))
        bounds = (np.searchsorted(np.array(owners, np.int32), np.arange(size + 1)) + size).astype(np.int32)
        all_groups = np.concatenate([np.full(size, writing.EXACT, np.int32), np.array(groups, np.int32)])
        return TypedWords(
            size, bounds, all_groups, *self._escaped(lines), first_spelling, self._limit, self._format.merges
        )

    def cut(self, batch: SearchedBatch) -> CutBatch:
        """A full table is replaced by a larger or at least an empty one, so memory has a bound."""
        table = self._table
        cut = table.cut(batch.spellings, batch.encoded, batch.found)
        if table.is_full:
            self._capacity = min(4 * self._capacity, MAX_UNITS)
            table = self._table = self._new_table()
            cut = table.cut(batch.spellings, batch.encoded, batch.found)
        return CutBatch(batch, table, table.texts, cut)

    def _new_table(self) -> UnitTable:
        return UnitTable(self._machine, self._format, capacity=self._capacity, keeps_morphs=self._keeps_morphs)

    def write(self, batch: CutBatch) -> WrittenWords:
        """The result's `text` is as long as what was written."""
        _, _, found, typed, counts = batch.searched
        paths = int(found.words[-1])
        sizes = writing.RIVAL * writing.MAX_RIVALS, writing.MAX_RIVALS, writing.MAX_RIVALS + 1, 3 * writing.MAX_FEATURES
        scratch = tuple(np.empty(size, np.int64) for size in sizes)
        room = self._bytes_a_path * (paths + typed.size // 4) + 4096
        while True:
            text, ends = self._buffers.take(room + writing.SHORT), np.zeros(typed.size + 1, np.int64)
            out = WrittenWords(text, room, ends, counts.copy(), np.empty((paths, 2), np.int32))
            needed = WRITE_WORDS(batch.texts, batch.cut, found.words, typed, scratch, out)
            if needed <= room:
                return out._replace(text=text[: ends[-1]])
            room = needed + needed // 4
            self._bytes_a_path = room // (paths + typed.size // 4 + 1) + 1

    def _escaped(self, lines: str) -> tuple[NDArray[np.uint8], Ints]:
        """Return the lines as the format writes words, and where each starts."""
        escape = self._format.escape
        if escape is not str and escape(together := lines.replace("\n", "")) != together:
            lines = "\n".join(map(escape, lines.split("\n")))
        text = np.frombuffer(lines.encode(errors="replace") + bytes(writing.SHORT), np.uint8)
        return text, np.append(0, np.flatnonzero(text == ord("\n")) + 1).astype(np.int32)
