"""Resampling pairs so that likely sequences of tags are frequent, as in text (Lane and Bird 2020, section 4.3)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from fstkit.analyzer.statistics import ANY_ROOT, Table, adjacent
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.analysis import tag_text
from generator.training_pairs import Pair, parts

BUCKETS = 100
BACK_OFF = 0.1
"""The share of a pair of tags' probability that comes from how frequent each is alone."""


def scores(language: Language, pairs: Sequence[Pair], tags: Table) -> list[float]:
    """Score each pair by the mean log joint probability of its adjacent tags.

    A hallucinated tag is passed over, since the corpus was counted without it.
    """
    machine = language.machine
    morphs = (symbol.morph for symbol in machine.lexicon.symbols if symbol.morph)
    counted = {tag_text(morph) for morph in morphs if morph.slot not in language.copying_slots}
    counted |= {f"[{root.tag}]" for root in machine.lexicon.roots.values() if root.tag}
    alone = {tag: sum(row.values()) for tag, row in tags.items()}
    total = sum(alone.values()) + len(counted) + 2

    @cache
    def log_probability(both: tuple[str, str]) -> float:
        apart = math.prod((alone.get(tag, 0.0) + 1) / total for tag in both)
        return math.log((1 - BACK_OFF) * tags.get(both[0], {}).get(both[1], 0.0) / total + BACK_OFF * apart)

    def score(pair: Pair) -> float:
        sequence = [
            text if is_tag else ANY_ROOT for text, is_tag in parts(machine, pair) if not is_tag or text in counted
        ]
        return sum(map(log_probability, adjacent(sequence))) / (len(sequence) + 1)

    return list(map(score, pairs))


def resample(
    grammar: LanguageLike, pairs: Sequence[Pair], tags: Table, count: int, *, seed: int = 0, buckets: int = BUCKETS
) -> list[Pair]:
    """Sort the pairs into equal buckets by score, and draw from the k-th best with a chance in proportion to 1/k."""
    language = open_language(grammar)
    if not pairs:
        return []
    dice = np.random.default_rng(seed % 2**64)
    ranked = np.lexsort((dice.random(len(pairs)), -np.array(scores(language, pairs, tags))))
    chances = 1 / (1 + np.arange(len(pairs)) * min(buckets, len(pairs)) // len(pairs))
    return [pairs[index] for index in dice.choice(ranked, count, p=chances / chances.sum()).tolist()]
