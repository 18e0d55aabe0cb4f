"""Predicting an outcome by analogy: the cases that are like this one vote, in each of several respects.

A case has one key for each respect, such as its last letter or its last three. Cases of the same group vote, and so,
with other weights, do all cases. A case never votes on itself.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]

# A respect in which n cases agree has n / (n + DOUBT) of its full vote.
DOUBT = 1.0
FLOOR = 1e-3


def numbered(keys: Iterable[Hashable]) -> Ints:
    """Replace each key by a number of its own."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int_)


def totals_by(numbers: Ints, values: Floats, size: int = 0) -> Floats:
    """Sum the values that have each number."""
    return np.bincount(numbers, values, size).astype(np.float64, copy=False)


def respects(keys: Sequence[Sequence[Hashable]]) -> Ints:
    """Number the keys of some cases, in a row for each respect."""
    return np.array([numbered(column) for column in zip(*keys, strict=True)])


def _renumbered(rows: Ints) -> Ints:
    """Number the values from 0 up, so that no two rows share a number."""
    apart = rows + (rows.max() + 1) * np.arange(len(rows))[:, None]
    return np.unique(apart, return_inverse=True)[1].reshape(rows.shape)


class Analogy:
    """Cases with their numbered keys and outcomes. `weights` has a row for votes within the group, and one for all."""

    def __init__(self, keys: Ints, outcomes: Ints, weights: Floats) -> None:
        self.weights = weights
        self._keys, self._pairs = _renumbered(keys), _renumbered(keys * len(outcomes) + outcomes)
        self._sizes = self._keys.max() + 1, self._pairs.max() + 1
        from_all = self._votes(np.ones(len(outcomes), dtype=np.bool_))
        self._support_of_all = weights[1] @ from_all[0], weights[1] @ from_all[1]

    def _votes(self, voters: Flags) -> tuple[Floats, Floats]:
        """Return for each respect and case the votes for its own outcome, and all the votes cast."""
        members = np.flatnonzero(voters)
        cast = np.bincount(self._keys[:, members].ravel(), minlength=self._sizes[0])[self._keys] - voters
        agreeing = np.bincount(self._pairs[:, members].ravel(), minlength=self._sizes[1])[self._pairs] - voters
        worth = 1 / (cast.astype(np.float64) + DOUBT)
        return worth * agreeing, worth * cast

    def support(self, group: Flags) -> tuple[Floats, Floats]:
        """Return for each case, were it in this group, the weight of the votes for its outcome, and of all votes."""
        (agreeing, cast), (all_agreeing, all_cast) = self._votes(group), self._support_of_all
        return self.weights[0] @ agreeing + all_agreeing, self.weights[0] @ cast + all_cast
