"""A slot's list as the grammar states it: each morph once, with all the features that call for it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from fstkit.draft.paradigms.cells import Features


class FeatureCall(NamedTuple):
    """The features that call for a morph or a stem, and those that call it off."""

    label: Features
    group: int
    unless: tuple[Features, ...] = ()

    def fits(self, features: Features) -> bool:
        return self.label <= features and not any(label <= features for label in self.unless)


def first_call(calls: Sequence[FeatureCall], features: Features) -> FeatureCall | None:
    return next((call for call in calls if call.fits(features)), None)


def choose(choices: Sequence[FeatureCall], features: Features) -> FeatureCall:
    """Return the first line that fits, of a list whose last line always does."""
    return next(choice for choice in choices if choice.fits(features))


def calls_of(choices: Sequence[FeatureCall], idle: Collection[int], cells: Collection[Features]) -> list[FeatureCall]:
    """Bring each group's lines together where its last one stands, and leave out the `idle` groups, which do nothing.

    A line that would then take a cell from another gets that one's features as its `unless`. Where that cannot tell
    the cells apart, the idle lines that have an `unless` of their own stay.
    """
    calls = _gathered(choices, idle, cells)
    for cell in cells:
        wanted, given = choose(choices, cell), first_call(calls, cell)
        if (given.group if given else None) != (None if wanted.group in idle else wanted.group):
            return _gathered(choices, set(idle) - {line.group for line in choices if line.unless}, cells)
    return calls


def _gathered(choices: Sequence[FeatureCall], idle: Collection[int], cells: Collection[Features]) -> list[FeatureCall]:
    last = {choice.group: len(choices) if choice.group in idle else at for at, choice in enumerate(choices)}
    fitting = {cell: [at for at, choice in enumerate(choices) if choice.fits(cell)] for cell in cells}
    served: defaultdict[int, list[Features]] = defaultdict(list)
    for cell, (first, *_) in fitting.items():
        served[first].append(cell)
    blocked: defaultdict[int, list[Features]] = defaultdict(list)
    for cell, (first, *others) in fitting.items():
        for at in others:
            is_overtaking = last[choices[at].group] < last[choices[first].group]
            if is_overtaking and not any(label <= cell for label in blocked[at]):
                blocked[at].append(_narrowed(choices[first].label, cell, served.get(at, [])) - choices[at].label)
    calls = []
    for at in sorted(served, key=lambda at: (last[choices[at].group], -at)):
        label, group, unless = choices[at]
        if group not in idle:
            labels = dict.fromkeys(filter(None, [*unless, *blocked[at]]))
            shortest = tuple(one for one in labels if not any(other < one for other in labels))
            calls.append(FeatureCall(label, group, shortest))
    return calls


def _narrowed(label: Features, cell: Features, spared: Sequence[Features]) -> Features:
    """Add a cell's features to a label until it fits none of the `spared` cells, or as few as it can."""
    while spared := [other for other in spared if label <= other and not cell <= other]:
        label |= {min(sorted(cell - label), key=lambda feature: sum(feature in other for other in spared))}
    return label
