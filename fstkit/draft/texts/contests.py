"""Learning costs from contests that the right rivals should win: a conditional logistic model."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Feature = TypeVar("Feature", bound=Hashable)
Floats = NDArray[np.float64]

# Costs from counts are too sure of themselves, by this factor.
TEMPERATURE = 2.0
# How hard a learned cost is pulled to zero.
SHRINKAGE = 1.0
# The schedule of Adam.
STEPS, STEP_SIZE, MOMENTUM, MEMORY = 60, 0.15, 0.8, 0.99


@dataclass(frozen=True)
class FeatureTable(Generic[Feature]):
    """Which rival has which feature: each of `rivals` has the one whose number stands beside it in `numbers`."""

    features: list[Feature]
    rivals: NDArray[np.intp]
    numbers: NDArray[np.intp]

    @classmethod
    def of(cls, rows: Iterable[Iterable[Feature]]) -> FeatureTable[Feature]:
        numbers: dict[Feature, int] = {}
        cells = [(at, numbers.setdefault(feature, len(numbers))) for at, row in enumerate(rows) for feature in row]
        return cls(list(numbers), *np.array(cells, np.intp).reshape(-1, 2).T)

    def plus(self, other: FeatureTable[Feature], chosen: Sequence[Feature]) -> FeatureTable[Feature]:
        """Return this table with the chosen features of another after its own."""
        renumbered = np.full(len(other.features), -1)
        renumbered[[other.features.index(feature) for feature in chosen]] = len(self.features) + np.arange(len(chosen))
        numbers = renumbered[other.numbers]
        return FeatureTable(
            [*self.features, *chosen],
            np.concatenate([self.rivals, other.rivals[numbers >= 0]]),
            np.concatenate([self.numbers, numbers[numbers >= 0]]),
        )


class Contests:
    """Rivals stand in a row, with as many to each contest as `sizes` says, and start with `costs`."""

    def __init__(self, sizes: Sequence[int], costs: Sequence[float], is_right: Sequence[bool]) -> None:
        self._contest = np.repeat(np.arange(len(sizes)), sizes)
        self._starts = np.cumsum([0, *sizes[:-1]])
        self._costs, self._is_right = np.array(costs), np.array(is_right)

    def fit(self, table: FeatureTable[Feature]) -> Floats:
        """Return the cost to add for each feature."""
        costs, mean, spread = np.zeros((3, len(table.features)))
        for step in range(1, STEPS + 1):
            _, excess = self._shares(table, costs)
            gradient = SHRINKAGE * costs / TEMPERATURE - np.bincount(table.numbers, excess[table.rivals], len(costs))
            mean = MOMENTUM * mean + (1 - MOMENTUM) * gradient
            spread = MEMORY * spread + (1 - MEMORY) * gradient**2
            costs = costs - TEMPERATURE * STEP_SIZE * mean / np.sqrt(spread / (1 - MEMORY**step) + 1e-12)
        return np.asarray(costs)

    def gains(self, table: FeatureTable[Feature], costs: Floats, others: FeatureTable[Feature]) -> dict[Feature, float]:
        """Estimate, by one step of Newton's method, how many nats each of the other features would gain."""
        shares, excess = self._shares(table, costs)
        slopes = np.bincount(others.numbers, excess[others.rivals], len(others.features))
        contests = len(self._starts)
        cells, cell_of = np.unique(others.numbers * contests + self._contest[others.rivals], return_inverse=True)
        held = np.bincount(cell_of, shares[others.rivals]).clip(0, 1)
        curvatures = np.bincount(cells // contests, held * (1 - held), len(others.features))
        gains = slopes**2 / (2 * (curvatures + SHRINKAGE))
        return dict(zip(others.features, gains.tolist(), strict=True))

    def _shares(self, table: FeatureTable[Feature], costs: Floats) -> tuple[Floats, Floats]:
        """Return each rival's probability, and how much more that is than it should be."""
        totals = self._costs + np.bincount(table.rivals, costs[table.numbers], len(self._costs))
        lowest = np.minimum.reduceat(totals, self._starts)[self._contest]
        odds = np.exp((lowest - totals) / TEMPERATURE) + 1e-30
        shares = self._normalised(odds)
        return shares, shares - self._normalised(odds * self._is_right)

    def _normalised(self, odds: Floats) -> Floats:
        return odds / np.add.reduceat(odds, self._starts)[self._contest]
