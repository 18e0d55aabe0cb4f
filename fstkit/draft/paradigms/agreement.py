"""Finding the categories that several slots of a word class show, so that no analysis has two values of one."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from fstkit.draft.paradigms.calls import FeatureCall
from fstkit.draft.paradigms.cells import Features, dimension
from fstkit.draft.sketch import DraftMorph, Sketch
from fstkit.grammar.bundles import atoms_of

# Agreement across the root multiplies the machine by the values that it has to remember, so it has at most so many.
MAX_REMEMBERED = 6

CalledMorph = tuple[DraftMorph, Sequence[FeatureCall]]
Slots = Mapping[str, Sequence[CalledMorph]]


class _Valued(NamedTuple):
    slot: str
    morph: DraftMorph
    values: list[str]


def rival_values(cells: Iterable[Features]) -> dict[str, list[str]]:
    """Return the values of each category of which no cell has two. The rarer of two that occur together is left out."""
    distinct = set(cells)
    uses = Counter(
        feature for cell in distinct for feature in cell if atoms_of(feature) == {feature} and feature.isalnum()
    )
    values: defaultdict[str, list[str]] = defaultdict(list)
    for feature in sorted(uses, key=lambda feature: (-uses[feature], feature)):
        own = values[dimension(feature)]
        if not any(feature in cell and not cell.isdisjoint(own) for cell in distinct):
            own.append(feature)
    return {category: own for category, own in values.items() if category and len(own) > 1}


def add_agreement(sketch: Sketch, before: Slots, after: Slots, values: Mapping[str, Sequence[str]]) -> None:
    """Let the slots before and after one word class's root agree. Morphs that the same features call for always do."""
    remembered = 1
    for category, rivals in values.items():
        prefixes, suffixes = _valued(before, rivals), _valued(after, rivals)
        groups = [prefixes, suffixes]
        if prefixes and suffixes:
            choices = 1 + len({tuple(one.values) for one in prefixes})
            if remembered * choices <= MAX_REMEMBERED:
                groups, remembered = [prefixes + suffixes], remembered * choices
        for group in groups:
            if any(
                one.slot != other.slot and set(one.values).isdisjoint(other.values) for one in group for other in group
            ):
                sketch.features[category] = list(rivals)
                sketch.agree.setdefault(category, []).append(list(dict.fromkeys(one.slot for one in group)))
                for _, morph, own in group:
                    if own != [value for value in rivals if value in morph.gloss.split(".")]:
                        morph.features[category] = " ".join(own)


def _valued(slots: Slots, rivals: Sequence[str]) -> list[_Valued]:
    found = (_Valued(name, morph, _values(calls, rivals)) for name, morphs in slots.items() for morph, calls in morphs)
    return [one for one in found if one.values]


def _values(calls: Sequence[FeatureCall], rivals: Sequence[str]) -> list[str]:
    """Return the values of a category that call for a morph, or none if it may be called for without one."""
    if any(call.label.isdisjoint(rivals) for call in calls):
        return []
    return [value for value in rivals if any(value in call.label for call in calls)]
