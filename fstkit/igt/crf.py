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
from itertools import accumulate, chain
from math import exp, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.files import track
from fstkit.kernels import helper, kernel

Array = NDArray[Any]
LINKS = 4
HIDDEN = 32
VALUE, GRADIENT, HISTORY = range(3)
ALONE = np.uint32(0)
"""What a feature that is paired with no other is hashed with."""
MAX_TABLE_BITS = 23
# The network is first trained alone on about this many words, so that the table learns only what it misses.
WARM_UP_WORDS = 10_000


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
    """Collects sentences."""

    def __init__(self) -> None:
        self.words_at, self.candidates_at, self.contexts_at, self.parts_at, self.own_at = (
            array("q", [0]) for _ in range(5)
        )
        self.contexts, self.parts, self.own, self.links = (array("I") for _ in range(4))
        self.measures, self.right = array("f"), array("B")

    def add(
        self,
        columns: Sequence[Sequence[Label]],
        contexts: Sequence[array[int]],
        *,
        measures: Iterable[array[float]],
        right: Iterable[bool] | None = None,
    ) -> None:
        """Add a sentence's candidates and contexts, word by word. `measures` and `right` run on through all words."""
        labels = list(chain.from_iterable(columns))
        parts, own, links = zip(*labels, strict=True) if labels else ((), (), ())
        for starts, rows in (
            (self.candidates_at, columns),
            (self.contexts_at, contexts),
            (self.parts_at, parts),
            (self.own_at, own),
        ):
            starts.extend(accumulate(map(len, rows), initial=starts.pop()))
        for items, pieces in ((self.contexts, contexts), (self.parts, parts), (self.own, own), (self.links, links)):
            items.frombytes(b"".join(pieces))
        self.measures.frombytes(b"".join(measures))
        self.right.extend([True] * len(labels) if right is None else right)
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
        order = random.permutation(sentences)
        _epoch(lattice, table, network, order, rate, schedule.dropout, int(random.integers(1 << 31)))
    return Weights(table[:, VALUE].astype(np.float16).astype(np.float32), network[VALUE].copy())


def marginals(lattice: Lattice, weights: Weights) -> Array:
    """Return the probability of each candidate, given its whole sentence."""
    result = np.zeros(len(lattice.right))
    _predict(lattice, weights.table.reshape(-1, 1), weights.network, result)
    return result


# The kernels are plain loops, which numba compiles several times as fast as expressions over arrays. A sentence's
# *pairs* are one array: for each word in turn, a row for each candidate of the word before, with a column for its own.


@helper
def _slot(first: Any, second: Any, size: int) -> int:
    mixed = (np.uint64(first) << np.uint64(32) | np.uint64(second)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return int(np.int64(mixed >> np.uint64(32)) & (size - 1))


@helper
def _activation(network: Array, unit: int, measures: Array, candidate: int) -> Any:
    total = network[unit, measures.shape[1]]
    for index in range(measures.shape[1]):
        total += network[unit, index] * measures[candidate, index]
    return total if total > 0 else np.float32(0.1) * total


@helper
def _filled(size: int, value: float) -> Array:
    numbers = np.empty(size)
    for at in range(size):
        numbers[at] = value
    return numbers


@helper
def _rows(candidates_at: Array, word: int) -> Any:
    """Count a word's rows of pairs. `candidates_at` are those of one sentence, whose first word has a single row."""
    return candidates_at[word] - candidates_at[word - 1] if word else 1


@helper
def _scores(lattice: Lattice, word: int, table: Array, network: Array, scale: Array, unscaled: int) -> Array:
    """Score a word's candidates on their own. `scale` weighs the contexts from number `unscaled` on, for dropout."""
    start, end, size = lattice.candidates_at[word], lattice.candidates_at[word + 1], len(table)
    measures, parts, contexts, first_part = lattice.measures, lattice.parts, lattice.contexts, lattice.parts_at[start]
    scores, of_parts = np.empty(end - start), np.empty(lattice.parts_at[end] - first_part)
    for candidate in range(start, end):
        score = float(measures[candidate, 0])
        for unit in range(HIDDEN):
            score += network[unit, measures.shape[1] + 1] * _activation(network, unit, measures, candidate)
        for at in range(lattice.own_at[candidate], lattice.own_at[candidate + 1]):
            score += table[_slot(lattice.own[at], ALONE, size), VALUE]
        for at in range(lattice.parts_at[candidate], lattice.parts_at[candidate + 1]):
            twin, total = first_part, 0.0  # a word's candidates share most of their parts
            while parts[twin] != parts[at]:
                twin += 1
            if twin < at:
                total = of_parts[twin - first_part]
            else:
                for context in range(lattice.contexts_at[word], lattice.contexts_at[word + 1]):
                    if scale[context - unscaled]:
                        total += scale[context - unscaled] * table[_slot(parts[at], contexts[context], size), VALUE]
            of_parts[at - first_part] = total
            score += total
        scores[candidate - start] = score
    return scores


@helper
def _potentials(lattice: Lattice, sentence: int, table: Array, network: Array, scale: Array) -> Array:
    """Return the exponentiated score of each of a sentence's pairs."""
    first, last, links = lattice.words_at[sentence], lattice.words_at[sentence + 1], lattice.links
    candidates_at, size = lattice.candidates_at[first : last + 1], 0
    for word in range(last - first):
        size += _rows(candidates_at, word) * (candidates_at[word + 1] - candidates_at[word])
    pairs, end = np.empty(size), 0
    for word in range(last - first):
        scores = _scores(lattice, first + word, table, network, scale, lattice.contexts_at[first])
        start, best = end, 0.0
        for previous in range(candidates_at[word] - _rows(candidates_at, word), candidates_at[word]):
            for candidate in range(candidates_at[word], candidates_at[word + 1]):
                score = scores[candidate - candidates_at[word]]
                if word:
                    for left in range(LINKS):
                        for right in range(LINKS):
                            score += table[_slot(links[previous, left], links[candidate, right], len(table)), VALUE]
                pairs[end] = score
                best = score if end == start or score > best else best
                end += 1
        for at in range(start, end):
            pairs[at] = exp(pairs[at] - best if pairs[at] - best > -60.0 else -60.0)
    return pairs


@helper
def _normalise(numbers: Array, start: int, end: int) -> None:
    total = 0.0
    for at in range(start, end):
        total += numbers[at]
    for at in range(start, end):
        numbers[at] /= total


@helper
def _forward_backward(candidates_at: Array, potentials: Array) -> Array:
    """Return the probability of each of a sentence's pairs."""
    pairs, origin = np.empty(len(potentials)), candidates_at[0] - 1  # place 0 stands for the start of the sentence
    forward, backward = _filled(candidates_at[-1] - origin, 0.0), _filled(candidates_at[-1] - origin, 0.0)
    forward[0], at = 1.0, 0
    for word in range(len(candidates_at) - 1):
        start, end = candidates_at[word] - origin, candidates_at[word + 1] - origin
        for previous in range(start - _rows(candidates_at, word), start):
            for candidate in range(start, end):
                pairs[at] = potentials[at] * forward[previous]
                forward[candidate] += pairs[at]
                at += 1
        _normalise(forward, start, end)
    for word in range(len(candidates_at) - 2, -1, -1):
        start, end, stop = candidates_at[word] - origin, candidates_at[word + 1] - origin, at
        for previous in range(start - 1, start - 1 - _rows(candidates_at, word), -1):
            for candidate in range(end - 1, start - 1, -1):
                at -= 1
                rest = 1.0 if end == len(backward) else backward[candidate]
                pairs[at] *= rest
                backward[previous] += potentials[at] * rest
        _normalise(pairs, at, stop)
        _normalise(backward, start - _rows(candidates_at, word), start)
    return pairs


@helper
def _by_candidate(candidates_at: Array, pairs: Array) -> Array:
    """Sum a sentence's pairs over the candidates of the words before."""
    sums, at = _filled(candidates_at[-1] - candidates_at[0], 0.0), 0
    for word in range(len(candidates_at) - 1):
        for _ in range(_rows(candidates_at, word)):
            for candidate in range(candidates_at[word], candidates_at[word + 1]):
                sums[candidate - candidates_at[0]] += pairs[at]
                at += 1
    return sums


@kernel(fastmath=True)
def _predict(lattice: Lattice, table: Array, network: Array, result: Array) -> None:
    for sentence in range(len(lattice.words_at) - 1):
        first, last = lattice.words_at[sentence], lattice.words_at[sentence + 1]
        candidates_at = lattice.candidates_at[first : last + 1]
        scale = _filled(lattice.contexts_at[last] - lattice.contexts_at[first], 1.0)
        pairs = _forward_backward(candidates_at, _potentials(lattice, sentence, table, network, scale))
        chances = _by_candidate(candidates_at, pairs)
        for at in range(len(chances)):
            result[candidates_at[0] + at] = chances[at]


@kernel(fastmath=True)
def _epoch(
    lattice: Lattice, table: Array, network: Array, order: Array, rate: float, dropout: float, seed: int
) -> None:
    np.random.seed(seed)
    for sentence in order:
        first, last = lattice.words_at[sentence], lattice.words_at[sentence + 1]
        candidates_at = lattice.candidates_at[first : last + 1]
        scale = np.empty(lattice.contexts_at[last] - lattice.contexts_at[first])
        for at in range(len(scale)):
            scale[at] = 1 / (1 - dropout) if np.random.random() >= dropout and rate else 0.0
        errors = _errors(candidates_at, lattice.right, _potentials(lattice, sentence, table, network[VALUE], scale))
        own_errors = _by_candidate(candidates_at, errors)
        _train_network(lattice.measures, candidates_at[0], own_errors, network)
        if rate:
            _train_table(lattice, sentence, errors, own_errors, scale, table, rate)


@helper
def _errors(candidates_at: Array, right: Array, potentials: Array) -> Array:
    """Return how much likelier each pair is if only the right candidates count. The potentials are used up."""
    expected, at = _forward_backward(candidates_at, potentials), 0
    for word in range(len(candidates_at) - 1):
        for _ in range(_rows(candidates_at, word)):
            for candidate in range(candidates_at[word], candidates_at[word + 1]):
                potentials[at] *= right[candidate]
                at += 1
    errors = _forward_backward(candidates_at, potentials)
    for at in range(len(errors)):
        errors[at] -= expected[at]
    return errors


@helper
def _train_network(measures: Array, first: int, errors: Array, network: Array) -> None:
    """Take one step, for the errors of the candidates from number `first` on."""
    values, gradients, history, bias = network[VALUE], network[GRADIENT], network[HISTORY], measures.shape[1]
    for candidate in range(first, first + len(errors)):
        error = errors[candidate - first]
        if abs(error) < 1e-3:
            continue
        for unit in range(HIDDEN):
            activation = _activation(values, unit, measures, candidate)
            inner = error * values[unit, bias + 1] * (1.0 if activation > 0 else 0.1)
            gradients[unit, bias + 1] += error * activation
            gradients[unit, bias] += inner
            for at in range(bias):
                gradients[unit, at] += inner * measures[candidate, at]
    for unit in range(HIDDEN):
        for at in range(bias + 2):
            history[unit, at] += gradients[unit, at] * gradients[unit, at]
            values[unit, at] += 0.05 * gradients[unit, at] / sqrt(history[unit, at] + 1.0)
            gradients[unit, at] = 0


@helper
def _push(table: Array, slot: int, gradient: float, touched: list[int]) -> None:
    if table[slot, GRADIENT] == 0:
        touched.append(slot)
    table[slot, GRADIENT] += gradient


@helper
def _train_table(
    lattice: Lattice, sentence: int, errors: Array, own_errors: Array, scale: Array, table: Array, rate: float
) -> None:
    """Take one step, for the errors of a sentence's pairs and those of its candidates."""
    first, last, links, size = lattice.words_at[sentence], lattice.words_at[sentence + 1], lattice.links, len(table)
    candidates_at, touched, row = lattice.candidates_at[first : last + 1], [0], 0
    for word in range(last - first):
        start, end, rows = candidates_at[word], candidates_at[word + 1], _rows(candidates_at, word)
        for candidate in range(start, end):
            for previous in range(start - rows, start):
                error = errors[row + (previous - start + rows) * (end - start) + candidate - start]
                if word and abs(error) > 3e-3:
                    for left in range(LINKS):
                        for right in range(LINKS):
                            _push(table, _slot(links[previous, left], links[candidate, right], size), error, touched)
            error = own_errors[candidate - candidates_at[0]]
            if abs(error) < 3e-3:
                continue
            for at in range(lattice.own_at[candidate], lattice.own_at[candidate + 1]):
                _push(table, _slot(lattice.own[at], ALONE, size), 2 * error, touched)
            for context in range(lattice.contexts_at[first + word], lattice.contexts_at[first + word + 1]):
                weight = scale[context - lattice.contexts_at[first]]
                if weight:
                    for at in range(lattice.parts_at[candidate], lattice.parts_at[candidate + 1]):
                        _push(table, _slot(lattice.parts[at], lattice.contexts[context], size), weight * error, touched)
        row += rows * (end - start)
    for slot in touched:
        gradient = table[slot, GRADIENT]
        table[slot, HISTORY] += gradient * gradient
        table[slot, VALUE] += rate * gradient / sqrt(table[slot, HISTORY] + 1.0)
        table[slot, GRADIENT] = 0
