"""Adding lines for the cells that the search for slots has left wrong, though their words agree on what they have.

Those are mostly cells that differ from others by lacking a feature, so that a line needs several exceptions at once.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np

from fstkit.draft.paradigms.calls import FeatureCall
from fstkit.draft.paradigms.choosing import LabelPool
from fstkit.draft.paradigms.voting import Flags, Floats

MAX_EXCEPTIONS, MAX_TRIED = 6, 8


def mending_lines(
    pool: LabelPool, given: list[int], wanted: Mapping[int, int], stakes: Floats, prices: Floats
) -> Iterator[FeatureCall]:
    """Yield lines to put on top of a slot's list, which gives each cell a morph, for the cells that want another.

    `stakes` has what it is worth to have each cell right, and `prices` what each label costs.
    """
    now = np.array(given)
    target = np.array([wanted.get(cell, morph) for cell, morph in enumerate(given)])
    for cell in sorted(wanted, key=lambda cell: -stakes[cell]):
        morph = int(target[cell])
        if now[cell] != morph:
            gains = stakes * ((target == morph).astype(float) - (target == now))
            own = np.flatnonzero(pool.fits[:, cell])
            promising = own[np.argsort(prices[own] - pool.fits[own] @ gains, kind="stable")[:MAX_TRIED]]
            gain, label, unless = max(_with_exceptions(pool, label, cell, gains, prices) for label in promising)
            if gain > 0:
                now[_fitting(pool, label, unless)] = morph
                yield FeatureCall(pool.labels[label], morph, tuple(pool.labels[one] for one in unless))


def _with_exceptions(
    pool: LabelPool, label: int, cell: int, gains: Floats, prices: Floats
) -> tuple[float, int, list[int]]:
    """Call a label off by single features that the cell lacks, while that pays. Return the gain, and both."""
    lacking = [number for number, one in enumerate(pool.labels) if len(one) == 1 and not pool.fits[number, cell]]
    unless: list[int] = []
    while lacking and len(unless) < MAX_EXCEPTIONS:
        savings = -(pool.fits[lacking] @ (gains * _fitting(pool, label, unless))) - prices[lacking]
        if savings.max() <= 0:
            break
        unless.append(lacking[int(savings.argmax())])
    return float(gains[_fitting(pool, label, unless)].sum() - prices[[label, *unless]].sum()), label, unless


def _fitting(pool: LabelPool, label: int, unless: list[int]) -> Flags:
    fitting: Flags = pool.fits[label] & ~pool.fits[unless].any(axis=0)
    return fitting
