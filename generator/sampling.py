"""Random paths through a machine, as distinct pairs of a word and its analysis (Lane and Bird 2020, section 4.1)."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from itertools import islice
from typing import Any, BinaryIO, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from fstkit.analyzer.statistics import Statistics
from fstkit.errors import bad_input
from fstkit.files import StrPath, replacing, stage
from fstkit.grammar.alphabet import nfc
from fstkit.language import LanguageLike, load, open_language
from fstkit.machine.machine import Machine
from generator.letter_graph import MAX_ARCS, ArcWalk, unrolled
from generator.sampling_graph import FILL, Graph, morph_graph, path_count, reweighted, with_pieces_glossed
from generator.sampling_kernel import as_arrays, walk
from generator.training_pairs import Pair

MAX_PAIRS = 100_000_000
MAX_SHARDS = 1000

ROUND = 1 << 16
BUFFER = 1 << 23
MAX_LISTED = 50_000_000


class Steering(NamedTuple):
    """What makes pairs look like a language: its `words` for an imported transducer, or their `statistics`."""

    words: Sequence[str] = ()
    statistics: Statistics | None = None


UNSTEERED = Steering()


def steering_by(grammar: LanguageLike, words: Sequence[str]) -> Steering:
    """Return the steering of a corpus's distinct words."""
    from fstkit.analyzer.learning import learn

    language = open_language(grammar)
    return Steering(words, None if language.machine.is_imported else learn(language, words, guess=False))


def sample(
    grammar: LanguageLike, count: int, *, seed: int = 0, fill: float = FILL, steering: Steering = UNSTEERED
) -> list[Pair]:
    """Return `count` distinct pairs, or all that there are. `fill` is the chance that an optional slot is filled."""
    machine = load(grammar)
    with stage("Sampling"):
        blocks = sample_blocks(machine, count, seed=seed, fill=fill, ids=True, steering=steering)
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
    steering: Steering = UNSTEERED,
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
        for block, lines in sample_blocks(
            machine, count, seed=seed, fill=fill, shard=shard, ids=ids, steering=steering
        ):
            file.write(block)
            written += lines
            sampling.update(written)
    return written


def sample_blocks(
    machine: Machine,
    count: int,
    *,
    seed: int,
    fill: float,
    shard: tuple[int, int] = (1, 1),
    ids: bool = False,
    steering: Steering = UNSTEERED,
) -> Iterator[tuple[bytes, int]]:
    """Yield blocks of UTF-8 lines, each with its number of lines."""
    if not 0 <= count <= MAX_PAIRS:
        raise bad_input(f"cannot sample {count:,} pairs", f"Ask for up to {MAX_PAIRS:,} a shard.")
    if not 1 <= shard[0] <= shard[1] <= MAX_SHARDS:
        raise bad_input(f"there is no shard {shard[0]}/{shard[1]}", f"Count from 1, to at most {MAX_SHARDS:,}.")
    if not 0 < fill < 1:
        raise bad_input(f"a slot cannot be filled with a chance of {fill}", "Give a number between 0 and 1.")
    if not machine.is_imported:
        graph = morph_graph(machine, fill, steering.statistics)
    else:
        arcs = ArcWalk(machine, fill, steering.words)
        graph = arcs.graph() or []
        if not graph:
            return _walked(arcs.pairs(seed), count, shard, 4 if ids else 3)
    has_cycles = any(edge.target >= node for node, edges in enumerate(graph) for edge in edges)
    walker = _Walker(count, seed, shard, 4 if ids else 3, MAX_ARCS if has_cycles else len(graph))
    is_ascii = all(text.isascii() for edges in graph for edge in edges for text in edge.texts)

    def blocks() -> Iterator[tuple[bytes, int]]:
        yield from walker.until_stalled(graph)
        if walker.missing:  # the likely words are used up, so all the rest become equally likely
            finite = unrolled(graph, 4 * count * shard[1], MAX_ARCS) if has_cycles else graph
            even, paths = reweighted(finite, lambda _: 1.0), path_count(finite)
            yield from walker.through_all(even, paths) if paths <= MAX_LISTED else walker.until_stalled(even)

    is_plain = is_ascii and not any(symbol.morph and symbol.morph.is_piece for symbol in machine.lexicon.symbols)
    return ((block if is_plain else nfc(with_pieces_glossed(block.decode())).encode(), n) for block, n in blocks())


def _walked(
    pairs: Iterator[tuple[str, str] | None], count: int, shard: tuple[int, int], columns: int
) -> Iterator[tuple[bytes, int]]:
    """Yield blocks of the distinct pairs among some walks, until a thousand in a row bring no new one."""
    seen: set[int] = set()
    while len(seen) < count:
        lines = []
        for word, analysis in filter(None, islice(pairs, 1000 * shard[1])):
            if (
                len(seen) < count
                and crc32(word.encode()) % shard[1] == shard[0] - 1
                and hash((word, analysis)) not in seen
            ):
                seen.add(hash((word, analysis)))
                lines.append(word + f"\t{analysis}" * (columns - 1) + "\n")
        if not lines:
            return
        yield "".join(lines).encode(), len(lines)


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
            walks, lines, size = _compiled_walk()(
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


@cache
def _compiled_walk() -> Callable[..., Any]:
    """Compile the walk when it is first needed, since numba is slow to start."""
    from fstkit.kernels import kernel

    compiled: Callable[..., Any] = kernel(nogil=True)(walk)
    return compiled
