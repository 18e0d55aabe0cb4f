"""Gathering affixes into slots, and putting the slots of each word class in order."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations

from fstkit.draft.gloss_categories import category_of, slot_name
from fstkit.draft.texts.attested import Sign
from fstkit.draft.texts.layers import WordLayer

# Costs, in words that chance would have given and the corpus lacks. These are of a word that speaks against a slot.
TOGETHER, OUT_OF_ORDER = 4.0, 1.5
# What a slot costs, and what an affix gains, a word, among others of its category.
NEW_SLOT, KINSHIP = 2.0, 0.5
# The order of two affixes is free if this share of their words have each.
FREE_ORDER = 0.2
# A place for a slot needs this share of a class's words, and a second place this share.
MIN_SHARE, REPEAT_SHARE = 0.003, 0.005
# In a class with this many words, one word is not enough to give it a slot.
LARGE_CLASS = 100


class _Company:
    """How often one affix is built before another, and how often chance would put the two into one word."""

    def __init__(self, layers: Sequence[WordLayer]) -> None:
        self.sizes = Counter(layer.kind for layer in layers if layer.affixes)
        self.uses: defaultdict[Sign, Counter[str]] = defaultdict(Counter)
        self.before: defaultdict[Sign, Counter[Sign]] = defaultdict(Counter)
        self.after: defaultdict[Sign, Counter[Sign]] = defaultdict(Counter)
        for layer in layers:
            for sign in layer.affixes:
                self.uses[sign][layer.kind] += 1
            for inner, outer in combinations(layer.affixes, 2):
                if inner.side == outer.side:
                    self.before[inner][outer] += 1
                    self.after[outer][inner] += 1

    def size(self, slot: Iterable[Sign]) -> int:
        return sum(self.uses[sign].total() for sign in slot)

    def expected(self, sign: Sign, slot: Iterable[Sign]) -> float:
        uses = self.uses[sign]
        return sum(count * self.uses[other][kind] / self.sizes[kind] for other in slot for kind, count in uses.items())

    def precedence(self, slots: Sequence[Sequence[Sign]]) -> Counter[tuple[int, int]]:
        number = {sign: at for at, slot in enumerate(slots) for sign in slot}
        counts = Counter[tuple[int, int]]()
        for sign, at in number.items():
            for other, count in self.before[sign].items():
                if other in number:
                    counts[at, number[other]] += count
        return counts


def find_slots(layers: Sequence[WordLayer], taken: Collection[str]) -> dict[str, list[Sign]]:
    """Return the slots by name, in the order of building, each with its affixes from the commonest down.

    Affixes share a slot if they shun each other and stand alike among the rest.
    """
    company = _Company(layers)
    signs = sorted(company.uses, key=lambda sign: (-company.uses[sign].total(), sign))
    ordered: list[list[Sign]] = []
    for side in ("suffix", "prefix"):
        slots: list[list[Sign]] = []
        # The second round places each affix again, now that all the others have a slot.
        for sign in [sign for sign in signs if sign.side == side] * 2:
            slots = [rest for slot in slots if (rest := [other for other in slot if other != sign])]
            gains = _gains(sign, slots, company)
            if max(gains, default=0) > 0:
                slots[gains.index(max(gains))].append(sign)
            else:
                slots.append([sign])
        ordered += _in_order(slots, company)
    # The largest slot of a category gets the name without a number.
    names: dict[Sign, str] = {}
    for slot in sorted(ordered, key=lambda slot: -company.size(slot)):
        glosses = {sign.gloss: company.uses[sign].total() for sign in slot}
        names[slot[0]] = slot_name(glosses, {*taken, *names.values()})
    return {names[slot[0]]: slot for slot in ordered}


def _gains(sign: Sign, slots: Sequence[Sequence[Sign]], company: _Company) -> list[float]:
    """Say how much better than a slot of its own each slot would be for an affix."""
    precedence = company.precedence(slots)
    before = [sum(company.before[sign][other] for other in slot) for slot in slots]
    after = [sum(company.after[sign][other] for other in slot) for slot in slots]
    uses, category = company.uses[sign].total(), category_of(sign.gloss)
    gains = []
    for at, slot in enumerate(slots):
        # Affixes that come in either order are of one slot that repeats.
        either_way = sum(min(company.before[sign][other], company.after[sign][other]) for other in slot)
        is_free = either_way >= max(3, FREE_ORDER * (before[at] + after[at]))
        against = -either_way if is_free else TOGETHER * (before[at] + after[at])
        for other in range(len(slots)):
            if other != at:
                inside, outside = precedence[at, other], precedence[other, at]
                apart = min(inside, outside) + min(before[other], after[other])
                against += OUT_OF_ORDER * (min(inside + before[other], outside + after[other]) - apart)
        categories = Counter[str]()
        for member in slot:
            categories[category_of(member.gloss)] += company.uses[member].total()
        kinship = categories[category] / categories.total() if category else 0.0
        expected = company.expected(sign, slot)
        gains.append(expected + uses * (KINSHIP * kinship - 0.03) + (NEW_SLOT if expected else 0) - against)
    return gains


def _in_order(slots: Sequence[list[Sign]], company: _Company) -> list[list[Sign]]:
    """Put each slot where the fewest words have it out of order."""
    precedence = company.precedence(slots)
    order: list[int] = []
    by_size = sorted(range(len(slots)), key=lambda at: -company.size(slots[at]))
    for slot in by_size * 3:
        order = [other for other in order if other != slot]
        costs = [
            sum(precedence[slot, other] for other in order[:at]) + sum(precedence[other, slot] for other in order[at:])
            for at in range(len(order) + 1)
        ]
        order.insert(costs.index(min(costs)), slot)
    return [slots[at] for at in order]


def order_places(rows: Counter[tuple[str, ...]], sides: Mapping[str, str]) -> list[str]:
    """Return a short row of slots that holds nearly all of a class's rows. `sides` has the slots in building order."""
    uses = Counter[str]()
    for row, count in rows.items():
        uses.update(dict.fromkeys(row, count))
    least = max(2 if rows.total() >= LARGE_CLASS else 1, MIN_SHARE * rows.total())
    places = [slot for slot in sides if uses[slot] >= least]
    while True:
        left_out = {row: count for row, count in rows.items() if not fits(row, places)}
        first_prefix = sum(sides[slot] == "suffix" for slot in places)
        trials = [
            [*places[:at], slot, *places[at:]]
            for slot in dict.fromkeys(slot for row in left_out for slot in row)
            for at in (range(first_prefix + 1) if sides[slot] == "suffix" else range(first_prefix, len(places) + 1))
        ]
        gains = [sum(count for row, count in left_out.items() if fits(row, trial)) for trial in trials]
        if max(gains, default=0) < max(least, REPEAT_SHARE * rows.total()):
            return places
        places = trials[gains.index(max(gains))]


def fits(row: Iterable[str], places: Iterable[str]) -> bool:
    """Say whether the slots of a row come in this order among the places."""
    remaining = iter(places)
    return all(slot in remaining for slot in row)
