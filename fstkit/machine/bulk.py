"""`analyze --format tsv` for many words: compiled, on several cores, and once for each distinct word."""

from __future__ import annotations

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fstkit.grammar.alphabet import nfc, nfd
from fstkit.machine.bulk_lines import FULL, render, tables
from fstkit.machine.lookup import compiled, encode, find_encoded
from fstkit.machine.machine import Machine
from fstkit.machine.output_formats import as_tsv
from fstkit.machine.text import AnalyzedWord

CHUNK = 2048
MAX_THREADS = 8


class _Rendered(NamedTuple):
    """Some words' lines, where each word's end, and the words that got none, by their places."""

    text: bytes
    ends: list[int]
    gaps: dict[int, str]


class BulkAnalyzer:
    """Gives the bytes that `as_tsv` would, for the machine of a YAML grammar."""

    def __init__(self, machine: Machine, *, best: bool = False) -> None:
        self._machine, self._limit = machine, 1 if best else 1 << 30
        self._tables = tuple(tables(machine))
        self._pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))

    def tsv(self, words: Sequence[str]) -> list[bytes]:
        """Return pieces that make the output when joined."""
        distinct = list(dict.fromkeys(words))
        chunks = [distinct[start : start + CHUNK] for start in range(0, len(distinct), CHUNK)]
        rendered = list(self._pool.map(self._render, chunks))
        left = [word for _, _, gaps in rendered for word in gaps.values()]
        ordinary = self._ordinary(left)
        if len(distinct) == len(words):
            return [piece for text, ends, gaps in rendered for piece in _spliced(text, ends, gaps, ordinary)]
        lines = {}
        for chunk, (text, ends, _) in zip(chunks, rendered, strict=True):
            lines.update({word: text[start:end] for word, (start, end) in zip(chunk, pairwise(ends), strict=True)})
        return [b"".join(map((lines | ordinary).__getitem__, words))]

    def _ordinary(self, words: Sequence[str]) -> dict[str, bytes]:
        analyses = self._machine.analyze_many(words)
        return {
            w: as_tsv([AnalyzedWord(w, found[: self._limit])]).encode()
            for w, found in zip(words, analyses, strict=True)
        }

    def _render(self, words: list[str]) -> _Rendered:
        machine, joined = self._machine, "".join(words)
        is_plain = joined.isascii() and not machine.orthography.has_rival_readings
        looked_up = words if is_plain else self._exact_spellings(words)
        codes, starts = encode(machine.automaton, looked_up)
        found = find_encoded(machine.automaton, looked_up, codes, starts, bulk=True)
        ends, room = np.zeros(len(words) + 1, np.int64), 8 * int(found.paths[found.words[-1]]) + 1024
        while True:
            out = np.empty(room, np.uint8)
            size = compiled(render)(self._tables, codes, starts, tuple(found), self._limit, out, ends)
            if size != FULL:
                break
            room *= 4
        text, bounds = out[:size].tobytes(), ends.tolist()
        if not joined.isascii():
            pieces = [nfc(text[start:end].decode()).encode() for start, end in pairwise(bounds)]
            text, bounds = b"".join(pieces), np.cumsum([0, *map(len, pieces)]).tolist()
        gaps = {place: words[place] for place in np.flatnonzero(np.diff(ends) == 0).tolist()}
        return _Rendered(text, bounds, gaps)

    def _exact_spellings(self, words: list[str]) -> list[str]:
        """Decompose words. The empty word stands in for one with other readings, or that composing would change."""
        decomposed = [nfd(word) if word == nfc(word) else "" for word in words]
        orthography = self._machine.orthography
        if not orthography.has_rival_readings:
            return decomposed
        return ["" if orthography.has_rivals(word) else word for word in decomposed]


def _spliced(text: bytes, ends: list[int], gaps: dict[int, str], ordinary: dict[str, bytes]) -> list[bytes]:
    pieces, start = [], 0
    for place, word in gaps.items():
        pieces += [text[start : ends[place]], ordinary[word]]
        start = ends[place]
    return [*pieces, text[start:]]
