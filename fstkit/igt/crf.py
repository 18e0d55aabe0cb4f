"""A first-order conditional random field over a few candidate labels a word, shared by the tagger and the glosser.

Labels are composite, so no weight belongs to a whole label. A candidate scores the sum of

- a weight for each pair of one of its `parts` and one of the word's `contexts`,
- a weight for each of its `own` features,
- a weight for each pair of one of its `links` and one of the previous candidate's,
- a one-layer network over its real-valued `measures`, and
- the first of those measures as it is: a prior that holds until there is enough data to overrule it.

Features are hashed into one table. Training is by AdaGrad on the likelihood of the set of right candidates.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from fstkit.files import track
from fstkit.igt.kernels import kernel

Array = NDArray[Any]
LINKS = 4
HIDDEN = 32
VALUE, GRADIENT, HISTORY = range(3)
MAX_TABLE_BITS = 23
# The network is first trained alone on about this many words, so that the table learns only what it misses.
WARM_UP_WORDS = 10_000


def hashed(features: Iterable[str]) -> array[int]:
    return array("I", map(crc32, map(str.encode, features)))


class Label(NamedTuple):
    """A candidate's hashed features."""

    parts: array[int]
    own: array[int]
    links: array[int]


class Weights(NamedTuple):
    """`network` has a row for each hidden unit: its weight on each measure, its bias, and its output weight."""

    table: Array
    network: Array


class TrainingSchedule(NamedTuple):
    epochs: int
    rate: float
    dropout: float


class Lattice(NamedTuple):
    """Sentences as flat arrays. Each `*_at` gives where the items of a sentence, word or candidate start."""

    words_at: Array
    candidates_at: Array
    contexts_at: Array
    parts_at: Array
    own_at: Array
    contexts: Array
    parts: Array
    own: Array
    links: Array
    measures: Array
    right: Array


class LatticeBuilder:
    """Collects candidates: `add` each one, then `end_word`, and `end_sentence` after the last word."""

    def __init__(self) -> None:
        self.words_at, self.candidates_at, self.contexts_at, self.parts_at, self.own_at = (
            array("q", [0]) for _ in range(5)
        )
        self.contexts, self.parts, self.own, self.links = (array("I") for _ in range(4))
        self.measures, self.right = array("f"), array("B")

    def add(self, label: Label, measures: Sequence[float], right: bool = True) -> None:
        self.parts += label.parts
        self.own += label.own
        self.links += label.links
        self.parts_at.append(len(self.parts))
        self.own_at.append(len(self.own))
        self.measures.extend(measures)
        self.right.append(right)

    def end_word(self, contexts: array[int]) -> None:
        self.contexts += contexts
        self.contexts_at.append(len(self.contexts))
        self.candidates_at.append(len(self.right))

    def end_sentence(self) -> None:
        self.words_at.append(len(self.candidates_at) - 1)

    def build(self) -> Lattice:
        arrays = {name: np.asarray(getattr(self, name)) for name in Lattice._fields}
        arrays["links"] = arrays["links"].reshape(-1, LINKS)
        arrays["measures"] = arrays["measures"].reshape(len(self.right), -1 if self.right else 0)
        return Lattice(**arrays)


def fit(lattice: Lattice, schedule: TrainingSchedule, seed: int) -> Weights:
    """Train weights. The table grows with the corpus."""
    random = np.random.default_rng(seed)
    bits = min(MAX_TABLE_BITS, len(lattice.candidates_at).bit_length() + 8)
    table = np.zeros((1 << bits, 3), np.float32)
    network = np.zeros((3, HIDDEN, lattice.measures.shape[1] + 2), np.float32)
    network[VALUE] = random.normal(0, 0.1, network.shape[1:])
    sentences = len(lattice.words_at) - 1
    warm_up = min(12, 1 + WARM_UP_WORDS // len(lattice.candidates_at))
    for epoch in track("Training", range(warm_up + schedule.epochs)):
        rate = 0.0 if epoch < warm_up else schedule.rate
        _epoch(
            lattice,
            table,
            network,
            random.permutation(sentences),
            rate,
            schedule.dropout,
            int(random.integers(1 << 31)),
        )
    return Weights(table[:, VALUE].astype(np.float16).astype(np.float32), network[VALUE].copy())


def marginals(lattice: Lattice, weights: Weights) -> Array:
    """Return the probability of each candidate, given its whole sentence."""
    result = np.zeros(len(lattice.right))
    _predict(lattice, weights.table.reshape(-1, 1), weights.network, result)
    return result


@kernel(inline="always")
def _slot(first: int, second: int, table: Array) -> Any:
    mixed = (np.uint64(first) << np.uint64(32) | np.uint64(second)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return np.int64(mixed >> np.uint64(32)) & (len(table) - 1)


@kernel(fastmath=True, inline="always")
def _activation(unit: Array, measures: Array) -> Any:
    total = unit[-2]
    for index in range(len(measures)):
        total += unit[index] * measures[index]
    return total if total > 0 else np.float32(0.1) * total


@kernel(fastmath=True)
def _potentials(lattice: Lattice, sentence: int, table: Array, network: Array, scale: Array) -> Any:
    """Return, for each word, the exponentiated scores of its candidates (columns) after the previous word's (rows).

    `scale` weighs each of the sentence's contexts, for dropout.
    """
    first = lattice.words_at[sentence]
    potentials = []
    for word in range(first, lattice.words_at[sentence + 1]):
        start, end = lattice.candidates_at[word], lattice.candidates_at[word + 1]
        before = lattice.candidates_at[word - 1] if word > first else start
        scores = np.zeros((max(1, start - before), end - start))
        for candidate in range(start, end):
            score = float(lattice.measures[candidate, 0])
            for unit in network:
                score += unit[-1] * _activation(unit, lattice.measures[candidate])
            for at in range(lattice.own_at[candidate], lattice.own_at[candidate + 1]):
                score += table[_slot(lattice.own[at], 0, table), VALUE]
            for context in range(lattice.contexts_at[word], lattice.contexts_at[word + 1]):
                weight = scale[context - lattice.contexts_at[first]]
                if weight:
                    for at in range(lattice.parts_at[candidate], lattice.parts_at[candidate + 1]):
                        score += weight * table[_slot(lattice.parts[at], lattice.contexts[context], table), VALUE]
            scores[:, candidate - start] = score
            for previous in range(before, start):
                for left in range(LINKS):
                    for right in range(LINKS):
                        slot = _slot(lattice.links[previous, left], lattice.links[candidate, right], table)
                        scores[previous - before, candidate - start] += table[slot, VALUE]
        potentials.append(np.exp(np.maximum(scores - scores.max(), -60.0)))
    return potentials


@kernel()
def _forward_backward(potentials: list[Array]) -> list[Array]:
    """Return the probability of each pair of neighbouring candidates, in the shape of the potentials."""
    pairs = []
    forward = np.ones(1)
    for potential in potentials:
        pairs.append(potential * forward.reshape(-1, 1))
        forward = pairs[-1].sum(axis=0) / pairs[-1].sum()
    backward = np.ones(len(forward))
    for word in range(len(pairs) - 1, -1, -1):
        pairs[word] *= backward
        pairs[word] /= pairs[word].sum()
        backward = (potentials[word] * backward).sum(axis=1)
        backward /= backward.sum()
    return pairs


@kernel()
def _predict(lattice: Lattice, table: Array, network: Array, result: Array) -> None:
    for sentence in range(len(lattice.words_at) - 1):
        first, last = lattice.words_at[sentence], lattice.words_at[sentence + 1]
        scale = np.ones(lattice.contexts_at[last] - lattice.contexts_at[first])
        for word, pairs in enumerate(_forward_backward(_potentials(lattice, sentence, table, network, scale))):
            result[lattice.candidates_at[first + word] : lattice.candidates_at[first + word + 1]] = pairs.sum(axis=0)


@kernel(fastmath=True)
def _epoch(
    lattice: Lattice, table: Array, network: Array, order: Array, rate: float, dropout: float, seed: int
) -> None:
    np.random.seed(seed)
    for sentence in order:
        first, last = lattice.words_at[sentence], lattice.words_at[sentence + 1]
        kept = np.random.random(lattice.contexts_at[last] - lattice.contexts_at[first]) >= (dropout if rate else 1.0)
        scale = kept / (1 - dropout)
        potentials = _potentials(lattice, sentence, table, network[VALUE], scale)
        expected = _forward_backward(potentials)
        for word in range(first, last):
            potentials[word - first] *= lattice.right[lattice.candidates_at[word] : lattice.candidates_at[word + 1]]
        touched = [0]
        for word, observed in enumerate(_forward_backward(potentials)):
            errors = observed - expected[word]
            _network_gradient(lattice, first + word, errors.sum(axis=0), network)
            if rate:
                _table_gradient(lattice, first, first + word, errors, scale, table, touched)
        for slot in touched:
            gradient = table[slot, GRADIENT]
            table[slot, HISTORY] += gradient * gradient
            table[slot, VALUE] += rate * gradient / np.sqrt(table[slot, HISTORY] + 1.0)
            table[slot, GRADIENT] = 0
        network[HISTORY] += network[GRADIENT] ** 2
        network[VALUE] += 0.05 * network[GRADIENT] / np.sqrt(network[HISTORY] + 1.0)
        network[GRADIENT] = 0


@kernel(fastmath=True)
def _network_gradient(lattice: Lattice, word: int, errors: Array, network: Array) -> None:
    for index, error in enumerate(errors):
        if abs(error) < 1e-3:
            continue
        measures = lattice.measures[lattice.candidates_at[word] + index]
        for unit in range(HIDDEN):
            activation = _activation(network[VALUE, unit], measures)
            inner = error * network[VALUE, unit, -1] * (1.0 if activation > 0 else 0.1)
            network[GRADIENT, unit, -1] += error * activation
            network[GRADIENT, unit, -2] += inner
            for at in range(len(measures)):
                network[GRADIENT, unit, at] += inner * measures[at]


@kernel(inline="always")
def _push(table: Array, slot: int, gradient: float, touched: list[int]) -> None:
    if table[slot, GRADIENT] == 0:
        touched.append(slot)
    table[slot, GRADIENT] += gradient


@kernel()
def _table_gradient(
    lattice: Lattice, first: int, word: int, errors: Array, scale: Array, table: Array, touched: list[int]
) -> None:
    start = lattice.candidates_at[word]
    before = lattice.candidates_at[word - 1] if word > first else start
    for candidate in range(start, lattice.candidates_at[word + 1]):
        for previous in range(before, start):
            error = errors[previous - before, candidate - start]
            if abs(error) > 3e-3:
                for left in lattice.links[previous]:
                    for right in lattice.links[candidate]:
                        _push(table, _slot(left, right, table), error, touched)
        error = errors[:, candidate - start].sum()
        if abs(error) < 3e-3:
            continue
        for at in range(lattice.own_at[candidate], lattice.own_at[candidate + 1]):
            _push(table, _slot(lattice.own[at], 0, table), 2 * error, touched)
        for context in range(lattice.contexts_at[word], lattice.contexts_at[word + 1]):
            weight = scale[context - lattice.contexts_at[first]]
            if weight:
                for at in range(lattice.parts_at[candidate], lattice.parts_at[candidate + 1]):
                    _push(table, _slot(lattice.parts[at], lattice.contexts[context], table), weight * error, touched)
