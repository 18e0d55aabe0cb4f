"""How probable an analysis is: each slot given the slot before it, and each morph given its slot."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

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

    def log_probability(self, analysis: Analysis) -> float:
        """Score an analysis. A guessed morph counts as seen once, and `Guesses` has the weight to multiply that by."""
        slots, morphs = self._statistics.slots, self._statistics.morphs
        names = [slot_of(morph) for morph in analysis.morphs]
        total = -analysis.weight
        for before, slot in adjacent(names):
            seen = slots.get(before, {}).get(slot, 0.0) + UNSEEN
            total += math.log(seen / (self._after.get(before, 0.0) + UNSEEN * (len(self.sizes) + 1)))
        for slot, morph in zip(names, analysis.morphs, strict=True):
            seen = 1.0 if morph.is_guessed else morphs.get(slot, {}).get(morph.id, 0.0) + UNSEEN
            total += math.log(seen / (self._within.get(slot, 0.0) + UNSEEN * max(self.sizes[slot], 1)))
        return total


def shares(logs: Sequence[float]) -> list[float]:
    """Turn log weights into probabilities that add up to one."""
    top = max(logs)
    weights = [math.exp(log - top) for log in logs]
    total = sum(weights)
    return [weight / total for weight in weights]
