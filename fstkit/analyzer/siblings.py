"""The evidence of a corpus's other words: a new entry is likelier if it explains more of those that the grammar lacks.

A word gives an entry its *share*, the chance that the entry is its own, and its *gain*, the log of how much likelier
the word would be if the entry were listed. Shares favour entries that sound right, and gains those that make the rest
of each word ordinary. Entries and words are kept only as short fingerprints, and an entry only if it has two words.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from fstkit.analyzer.hypotheses import Headword, Hypothesis
from fstkit.analyzer.statistics import Table, count, fingerprint

MEASURES = {
    "siblings": 1.0,
    "best sibling": 1.0,
    "siblings of any class": 1.0,
    "best sibling of any class": 0.0,
    "gain": 0.5,
    "gain beside the best": 0.5,
}
LEAST_SHARE, LEAST_GAIN = 0.01, 0.5


class Support(NamedTuple):
    share: float
    gain: float


class _Keys(NamedTuple):
    """Where the table has an entry's shares, those of its spelling in any class, and its gains."""

    shares: str
    any_class: str
    gains: str

    @classmethod
    def of(cls, entry: Headword) -> _Keys:
        own = fingerprint(f"{entry.label}\t{entry.text}")
        return cls(own, fingerprint(f"{entry.key}\t{entry.text}"), f"{own}+")


def count_siblings(table: Table, word: str, candidates: Sequence[Hypothesis], supports: Sequence[Support]) -> None:
    """Add a word's support for its candidates' entries."""
    own = fingerprint(word, 2)
    for candidate, (share, gain) in zip(candidates, supports, strict=True):
        if candidate.headword:
            keys = _Keys.of(candidate.headword)
            if share >= LEAST_SHARE:
                count(table, [(keys.shares, own), (keys.any_class, own)], share)
            if gain >= LEAST_GAIN:
                gains = table.setdefault(keys.gains, {})
                gains[own] = max(gain, gains.get(own, 0.0))


def shared(table: Table) -> Table:
    """Leave out the entries that have a single word."""
    return {key: words for key, words in table.items() if len(words) > 1}


def sibling_measures(table: Table, word: str, candidates: Sequence[Hypothesis]) -> list[tuple[float, ...]]:
    """Return the `MEASURES` of each candidate. The word itself does not count."""
    own = fingerprint(word, 2)

    def others(key: str) -> list[float]:
        return [number for other, number in table.get(key, {}).items() if other != own] or [0.0]

    found: dict[Headword | None, tuple[float, ...]] = {None: (0.0, 0.0, 0.0, 0.0)}
    gains: dict[Headword | None, float] = {None: 0.0}
    for entry in {candidate.headword for candidate in candidates if candidate.headword}:
        shares, any_class, its_gains = map(others, _Keys.of(entry))
        found[entry] = math.log1p(4 * sum(shares)), max(shares), math.log1p(4 * sum(any_class)), max(any_class)
        gains[entry] = sum(its_gains)
    best = max(gains.values())
    rows = {entry: (*found[entry], math.log1p(gain), -math.log1p(best - gain)) for entry, gain in gains.items()}
    return [rows[candidate.headword] for candidate in candidates]
