"""The tagger's first pass: a classifier over the whole tagset that leaves each word a few likely tags.

A tag scores the sum of its sub-tags, and only sub-tags have weights on the word's features, so thousands of tags cost
little more than their few hundred parts (Müller, Schmid and Schütze 2013).
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fstkit.igt.crf import Array
from fstkit.interlinear.inventory import PART
from fstkit.kernels import kernel

KEPT = 12
EPOCHS = 4
RATE = 0.25
# This many of the commonest tags, and of the commonest pairs of sub-tags, have weights of their own.
WHOLE_TAGS, PAIRS = 150, 200
TABLE_BITS = 21


class Ragged(NamedTuple):
    """Rows of different lengths: row `i` is `items[starts[i] : starts[i + 1]]`."""

    starts: Array
    items: Array


def ragged(rows: Iterable[Iterable[int]]) -> Ragged:
    starts, items = array("q", [0]), array("I")
    for row in rows:
        items.extend(row)
        starts.append(len(items))
    return Ragged(np.asarray(starts), np.asarray(items))


def sub_tags(tag: str) -> list[str]:
    return PART.findall(tag) or [tag]


def decompose(tags: Mapping[str, int]) -> Ragged:
    """Number the parts of each tag, given how often each tag occurs."""
    pairs = {
        tag: [f"{a} {b}" for a, b in zip(["#", *sub_tags(tag)], [*sub_tags(tag), "#"], strict=True)] for tag in tags
    }
    common = {"=" + tag for tag, _ in Counter(tags).most_common(WHOLE_TAGS)}
    common |= {pair for pair, _ in Counter(pair for some in pairs.values() for pair in some).most_common(PAIRS)}
    numbers: dict[str, int] = {}
    parts = ([*sub_tags(tag), *(part for part in ("=" + tag, *pairs[tag]) if part in common)] for tag in tags)
    return ragged([numbers.setdefault(part, len(numbers)) for part in dict.fromkeys(row)] for row in parts)


def table_size(words: int) -> int:
    return 1 << min(TABLE_BITS, words.bit_length() + 8)


def fit(features: Ragged, answers: Array, rows: Sequence[int], tagset: Ragged, seed: int) -> Array:
    """Train on some of the words. The result is a hashed table of weights, then a bias for each tag."""
    size, count = table_size(len(answers)), len(tagset.starts) - 1
    weights, history = np.zeros((2, size + int(tagset.items.max()) + 1 + count), np.float32)
    # A tag that these words lack starts out unlikely, as a new one is.
    weights[-count:] = np.log(np.bincount(answers[list(rows)], minlength=count) + 0.05) / 2
    random = np.random.default_rng(seed)
    for _ in range(EPOCHS):
        _epoch(features, answers, random.permutation(np.array(rows, np.int64)), tagset, weights, history)
    return weights.astype(np.float16).astype(np.float32)


@kernel(fastmath=True)
def _probabilities(features: Array, tagset: Ragged, weights: Array, parts: int) -> Array:
    """Score the tags. A feature's weights on the sub-tags lie side by side, from where its hash points."""
    count = len(tagset.starts) - 1
    scores = np.zeros(parts, np.float32)
    for feature in features:
        start = feature % (len(weights) - parts - count)
        for part in range(parts):
            scores[part] += weights[start + part]
    totals = weights[-count:].copy()
    for tag in range(count):
        for at in range(tagset.starts[tag], tagset.starts[tag + 1]):
            totals[tag] += scores[tagset.items[at]]
    best = totals.max()
    for tag in range(count):
        totals[tag] = np.exp(totals[tag] - best) if totals[tag] > best - 16 else 0
    probabilities: Array = totals / totals.sum()
    return probabilities


@kernel(fastmath=True)
def _epoch(features: Ragged, answers: Array, order: Array, tagset: Ragged, weights: Array, history: Array) -> None:
    count, parts = len(tagset.starts) - 1, tagset.items.max() + 1
    for word in order:
        own = features.items[features.starts[word] : features.starts[word + 1]]
        errors = -_probabilities(own, tagset, weights, parts)
        errors[answers[word]] += 1
        gradient = np.zeros(parts, np.float32)
        for tag in range(count):
            if abs(errors[tag]) > 1e-4:
                weights[len(weights) - count + tag] += 0.01 * errors[tag]
                for at in range(tagset.starts[tag], tagset.starts[tag + 1]):
                    gradient[tagset.items[at]] += errors[tag]
        for part in np.flatnonzero(np.abs(gradient) > 5e-3):
            for feature in own:
                slot = feature % (len(weights) - parts - count) + part
                history[slot] += gradient[part] ** 2
                weights[slot] += RATE * gradient[part] / np.sqrt(history[slot] + 0.5)


@kernel()
def prune(features: Ragged, first: int, last: int, tagset: Ragged, weights: Array) -> tuple[Array, Array]:
    """Return the likeliest tags of a run of words, best first, and their probabilities."""
    kept, parts = min(KEPT, len(tagset.starts) - 1), tagset.items.max() + 1
    tags, chances = np.zeros((last - first, kept), np.int64), np.zeros((last - first, kept))
    for word in range(first, last):
        row = _probabilities(features.items[features.starts[word] : features.starts[word + 1]], tagset, weights, parts)
        for rank in range(kept):
            best = row.argmax()
            tags[word - first, rank], chances[word - first, rank], row[best] = best, row[best], -1
    return tags, chances
