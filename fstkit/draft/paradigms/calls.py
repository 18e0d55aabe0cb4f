"""A slot's list as the grammar states it: each morph once, with all the features that call for it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from fstkit.draft.paradigms.cells import Features
from fstkit.draft.paradigms.choosing import ListLine


class FeatureCall(NamedTuple):
    """The features that call for a morph or a stem, and those that call it off."""

    label: Features
    group: int
    unless: tuple[Features, ...] = ()

    def fits(self, features: Features) -> bool:
        return self.label <= features and not any(label <= features for label in self.unless)


def first_call(calls: Sequence[FeatureCall], features: Features) -> FeatureCall | None:
    return next((call for call in calls if call.fits(features)), None)


def calls_of(choices: Sequence[ListLine], idle: Collection[int], cells: Collection[Features]) -> list[FeatureCall]:
    """Bring each group's lines together where its last one stands, and leave out the `idle` groups, which do nothing.

    A line that would then take a cell from another gets that one's features as its `unless`.
    """
    last = {choice.group: len(choices) if choice.group in idle else at for at, choice in enumerate(choices)}
    blocked: dict[int, dict[Features, None]] = {}
    reached = set()
    for cell in cells:
        first, *others = [at for at, choice in enumerate(choices) if choice.label <= cell]
        reached.add(first)
        for at in others:
            if last[choices[at].group] < last[choices[first].group]:
                blocked.setdefault(at, {})[choices[first].label - choices[at].label] = None
    calls = []
    for at in sorted(reached, key=lambda at: (last[choices[at].group], -at)):
        label, group = choices[at]
        if group not in idle:
            labels = blocked.get(at, {})
            calls.append(
                FeatureCall(label, group, tuple(one for one in labels if not any(other < one for other in labels)))
            )
    return calls
