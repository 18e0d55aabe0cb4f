"""The evidence of other words: a new entry is likelier if it explains more of those that the grammar lacks.

A word gives an entry its *share*, the chance that the entry is its own, and its *gain*, the log of how much likelier
the word would be if the entry were listed. Shares favour entries that sound right, and gains those that make the rest
of each word ordinary. A new morph that is not a root also counts its *hosts*, the listed roots that it stands with:
the many forms of one compound do not show that its parts are morphs, and many compounds do.

All this is counted when words are analysed, and never stored.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple

from fstkit.analyzer.hypotheses import Headword, Hypothesis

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
    """What a word gives to one of its candidates' entries."""

    word: str
    entry: Headword
    share: float
    gain: float
    host: str


class _Tally:
    """A number from each word or host, under a key. A word that `base` has too is counted once."""

    def __init__(self, base: _Tally | None) -> None:
        self.numbers: dict[Hashable, dict[str, float]] = {}
        self._base = base
        self._summary = cache(self._summary_of)

    def others(self, key: Hashable, word: str) -> tuple[float, float]:
        """Return the sum and the greatest of the other words' numbers."""
        if key not in self.numbers and not self._base:
            return 0.0, 0.0
        numbers, total, best = self._summary(key)
        greatest = next((numbers[other] for other in best if other != word), 0.0)
        return max(total - numbers.get(word, 0.0), 0.0), greatest

    def _by_word(self, key: Hashable) -> dict[str, float]:
        own = self.numbers.get(key, {})
        return self._base._by_word(key) | own if self._base else own

    def _summary_of(self, key: Hashable) -> tuple[dict[str, float], float, list[str]]:
        numbers = self._by_word(key)
        return numbers, math.fsum(numbers.values()), heapq.nlargest(2, numbers, key=numbers.__getitem__)


class Siblings:
    """The support of some words, together with that of the words in `base`."""

    def __init__(self, supports: Sequence[Support] = (), base: Siblings | None = None) -> None:
        self._shares: _Tally = _Tally(base._shares if base else None)
        self._gains: _Tally = _Tally(base._gains if base else None)
        self._hosts: _Tally = _Tally(base._hosts if base else None)
        for word, entry, share, gain, host in supports:
            if share >= LEAST_SHARE:
                for key in (entry, (entry.key, entry.text)):
                    shares = self._shares.numbers.setdefault(key, {})
                    shares[word] = shares.get(word, 0.0) + share
            if share >= LEAST_SHARE and host:
                hosts = self._hosts.numbers.setdefault(entry.text, {})
                hosts[host] = max(share, hosts.get(host, 0.0))
            if gain >= LEAST_GAIN:
                gains = self._gains.numbers.setdefault(entry, {})
                gains[word] = max(gain, gains.get(word, 0.0))

    def measures(self, word: str, candidates: Sequence[Hypothesis]) -> list[tuple[float, ...]]:
        """Return the `MEASURES` of each candidate. The word itself does not count."""
        shares: dict[Headword | None, tuple[float, ...]] = {None: (0.0, 0.0, 0.0, 0.0)}
        gains: dict[Headword | None, float] = {None: 0.0}
        for entry in {candidate.headword for candidate in candidates if candidate.headword}:
            total, best = self._shares.others(entry, word)
            any_total, any_best = self._shares.others((entry.key, entry.text), word)
            shares[entry] = math.log1p(4 * total), best, math.log1p(4 * any_total), any_best
            gains[entry], _ = self._gains.others(entry, word)
        most = max(gains.values())
        rows = {entry: (*shares[entry], math.log1p(gain), -math.log1p(most - gain)) for entry, gain in gains.items()}
        return [rows[candidate.headword] for candidate in candidates]

    def hosts(self, candidate: Hypothesis) -> float:
        """Count the other listed roots that a candidate's new morph stands with, each by its best word's share."""
        if not candidate.headword or not candidate.host:
            return 0.0
        total, _ = self._hosts.others(candidate.headword.text, candidate.host)
        return total


NO_SIBLINGS = Siblings()
