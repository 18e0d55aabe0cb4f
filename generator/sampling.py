"""Random paths through a machine, as distinct pairs of a word and its analysis (Lane and Bird 2020, section 4.1)."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from fstkit.errors import bad_input
from fstkit.files import StrPath, replacing, stage
from fstkit.grammar.alphabet import nfc
from fstkit.language import LanguageLike, load
from fstkit.machine.lookup import compiled
from fstkit.machine.machine import Machine
from generator.letter_graph import letter_graph, unrolled
from generator.sampling_graph import FILL, Graph, morph_graph, path_count, reweighted
from generator.sampling_kernel import as_arrays, walk
from generator.training_pairs import Pair

MAX_PAIRS = 100_000_000
MAX_SHARDS = 1000
MAX_SYMBOLS = 60
"""A walk through a transducer with cycles is given up after this many letters and tags."""

ROUND = 1 << 16
BUFFER = 1 << 23
MAX_LISTED = 50_000_000


def sample(grammar: LanguageLike, count: int, *, seed: int = 0, fill: float = FILL) -> list[Pair]:
    """Return `count` distinct pairs, or all that there are. `fill` is the chance that an optional slot is filled."""
    machine = load(grammar)
    blocks = sample_blocks(machine, count, seed=seed, fill=fill, ids=True)
    with stage("Sampling"):
        return [Pair(*line.split("\t")) for block, _ in blocks for line in block.decode().split("\n")[:-1]]


def write_sample(
    grammar: LanguageLike,
    count: int,
    path: StrPath | BinaryIO,
    *,
    seed: int = 0,
    fill: float = FILL,
    shard: tuple[int, int] = (1, 1),
    ids: bool = False,
) -> int:
    """Write pairs to a file, and return how many. Shard `(2, 8)` has no word in common with the other seven."""
    machine = load(grammar)
    written = 0
    with ExitStack() as stack, stage("Sampling", total=count) as sampling:
        if isinstance(path, str | os.PathLike):
            scratch = stack.enter_context(replacing(path, inputs=machine.files))
            file: BinaryIO = stack.enter_context(scratch.open("wb"))
        else:
            file = path
        for block, lines in sample_blocks(machine, count, seed=seed, fill=fill, shard=shard, ids=ids):
            file.write(block)
            written += lines
            sampling.update(written)
    return written


def sample_blocks(
    machine: Machine, count: int, *, seed: int, fill: float, shard: tuple[int, int] = (1, 1), ids: bool = False
) -> Iterator[tuple[bytes, int]]:
    """Yield blocks of UTF-8 lines, each with its number of lines."""
    if not 0 <= count <= MAX_PAIRS:
        raise bad_input(f"cannot sample {count:,} pairs", f"Ask for up to {MAX_PAIRS:,} a shard.")
    if not 1 <= shard[0] <= shard[1] <= MAX_SHARDS:
        raise bad_input(f"there is no shard {shard[0]}/{shard[1]}", f"Count from 1, to at most {MAX_SHARDS:,}.")
    if not 0 < fill < 1:
        raise bad_input(f"a slot cannot be filled with a chance of {fill}", "Give a number between 0 and 1.")
    graph = letter_graph(machine, fill) if machine.is_imported else morph_graph(machine, fill)
    has_cycles = any(edge.target >= node for node, edges in enumerate(graph) for edge in edges)
    walker = _Walker(count, seed, shard, 4 if ids else 3, MAX_SYMBOLS if has_cycles else len(graph))
    is_ascii = all(text.isascii() for edges in graph for edge in edges for text in edge.texts)

    def blocks() -> Iterator[tuple[bytes, int]]:
        yield from walker.until_stalled(graph)
        if walker.missing:  # the likely words are used up, so all the rest become equally likely
            finite = unrolled(graph, 4 * count * shard[1], MAX_SYMBOLS) if has_cycles else graph
            even, paths = reweighted(finite, lambda _: 1.0), path_count(finite)
            yield from walker.through_all(even, paths) if paths <= MAX_LISTED else walker.until_stalled(even)

    return ((block if is_ascii else nfc(block.decode()).encode(), lines) for block, lines in blocks())


class _Walker:
    def __init__(self, count: int, seed: int, shard: tuple[int, int], columns: int, longest: int) -> None:
        self.missing = count
        self._random = np.random.default_rng(seed % 2**64)
        self._shard, self._columns = (shard[0] - 1, shard[1]), columns
        self._path = np.empty(longest, np.int64)
        self._seen = np.zeros(1 << (3 * count // 2).bit_length(), np.uint64)
        self._out = np.empty(BUFFER, np.uint8)

    def until_stalled(self, graph: Graph) -> Iterator[tuple[bytes, int]]:
        arrays, anywhere = tuple(as_arrays(graph)), np.broadcast_to(-1.0, ROUND * self._shard[1])
        while self.missing:
            before = self.missing
            yield from self._walks(arrays, anywhere)
            if before - self.missing < ROUND // 100:
                return

    def through_all(self, graph: Graph, paths: int) -> Iterator[tuple[bytes, int]]:
        return self._walks(tuple(as_arrays(graph)), (self._random.permutation(paths) + 0.5) / paths)

    def _walks(self, arrays: tuple[object, ...], places: NDArray[np.float64]) -> Iterator[tuple[bytes, int]]:
        while len(places) and self.missing:
            walks, lines, size = compiled(walk)(
                arrays,
                self._random,
                places,
                self._path,
                self._shard,
                self._columns,
                self.missing,
                self._seen,
                self._out,
            )
            places, self.missing = places[max(walks, 1) :], self.missing - lines
            yield self._out[:size].tobytes(), lines
