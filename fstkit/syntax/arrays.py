"""Sentences of unequal length laid end to end, so that one numpy call works on a whole corpus."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]


def numbered(items: Iterable[Hashable]) -> Ints:
    """Number items from 0, equal items alike."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items])


def ragged(lengths: Ints) -> tuple[Ints, Ints]:
    """Return, for rows of these lengths, each item's row and its place in the row."""
    row = np.repeat(np.arange(len(lengths)), lengths)
    return row, np.arange(len(row)) - (np.cumsum(lengths) - lengths)[row]


def shares(row: Ints, weights: Floats) -> Floats:
    """Return each weight as a share of its row's total."""
    return np.asarray(weights / np.bincount(row, weights)[row])
