"""How probable an analysis is: each slot given the slot before it, and each morph given its slot."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, groupby

from fstkit.analyzer.hypotheses import Analysed
from fstkit.analyzer.statistics import Statistics, adjacent, slot_of
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine

UNSEEN = 0.3
"""Added to every count."""


class Ranker:
    def __init__(self, machine: Machine, statistics: Statistics) -> None:
        self._statistics = statistics
        ids = {(slot_of(symbol.morph), symbol.morph.id) for symbol in machine.lexicon.symbols if symbol.morph}
        self.sizes = Counter(slot for slot, _ in ids)
        self.sizes["ROOT"] = len(machine.lexicon.roots) or 10 * len(statistics.morphs.get("ROOT", ())) + 1
        self._after = {slot: sum(cells.values()) for slot, cells in statistics.slots.items()}
        self._within = {slot: sum(cells.values()) for slot, cells in statistics.morphs.items()}
        self._log_slots, self._log_morph = (
            lru_cache(1 << 16)(self._log_slots_of),
            lru_cache(1 << 16)(self._log_morph_of),
        )

    def log_probability(self, analysis: Analysis) -> float:
        return sum(self.log_parts(analysis))

    def log_parts(self, analysis: Analysis) -> tuple[float, float]:
        """Score the sequence of slots, and the morphs in them. A guessed morph counts as seen once."""
        names = [slot_of(morph) for morph in analysis.morphs]
        morphs = [None if morph.is_guessed else morph.id for morph in analysis.morphs]
        return self._log_slots(tuple(names)), sum(map(self._log_morph, names, morphs)) - analysis.weight

    def _log_slots_of(self, names: tuple[str, ...]) -> float:
        total = 0.0
        for before, slot in adjacent(names):
            seen = self._statistics.slots.get(before, {}).get(slot, 0.0) + UNSEEN
            total += math.log(seen / (self._after.get(before, 0.0) + UNSEEN * (len(self.sizes) + 1)))
        return total

    def _log_morph_of(self, slot: str, name: str | None) -> float:
        seen = 1.0 if name is None else self._statistics.uses(slot, name) + UNSEEN
        return math.log(seen / (self._within.get(slot, 0.0) + UNSEEN * max(self.sizes[slot], 1)))


def counted(analysed: Analysed, ranker: Ranker) -> Statistics:
    """Count slots and morphs. Each word is shared among its analyses, as a ranker weighs them."""
    statistics = Statistics()
    for analyses in analysed.values():
        for analysis, share in zip(analyses, shares([ranker.log_probability(a) for a in analyses]), strict=True):
            statistics.add(analysis, share)
    return statistics


def in_order(analyses: Sequence[Analysis], ranker: Ranker, *, keep_order: bool = True) -> list[Analysis]:
    """Give confidences to the grammar's analyses of a word.

    The corpus orders only those that the grammar leaves to the order of its files: analyses of the same origin and
    weight, with as many morphs. Without `keep_order`, it orders all of one origin.
    """
    if len(analyses) < 2:
        return [replace(analysis, confidence=1.0) for analysis in analyses]
    if keep_order:
        ties = groupby(analyses, lambda analysis: (analysis.origin, analysis.rank[:2]))
    else:
        ties = groupby(analyses, lambda analysis: (analysis.origin, (0.0, 0)))
    logs = {id(analysis): round(ranker.log_probability(analysis), 9) for analysis in analyses}
    ordered = [analysis for _, tied in ties for analysis in sorted(tied, key=lambda analysis: -logs[id(analysis)])]
    scores = [logs[id(analysis)] for analysis in ordered]
    if keep_order:  # none is more confident than one before it
        scores = list(accumulate(scores, min))
    return [replace(analysis, confidence=share) for analysis, share in zip(ordered, shares(scores), strict=True)]


def shares(logs: Sequence[float]) -> list[float]:
    """Turn log weights into probabilities that add up to one."""
    top = max(logs)
    weights = [math.exp(log - top) for log in logs]
    total = sum(weights)
    return [weight / total for weight in weights]
