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
# What a slot costs, what an affix gains, a word, among others of its category, and what it loses among any others.
NEW_SLOT, KINSHIP, STRANGENESS = 2.0, 0.5, 0.03
# With this few words any two affixes seem to shun each other, so it costs this to put different categories together.
FEW_WORDS, FOREIGN = 300, 1.0
# These are no strangers to tense, since languages so often give them one slot.
WITH_TENSE = frozenset({"aspect", "mood", "evidential", "nonfinite", "person"})
# The order of two slots is free if this share of their words have each, and this many.
FREE_ORDER, MIN_FREE = 0.2, 3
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
        for layer in layers:
            for sign in layer.affixes:
                self.uses[sign][layer.kind] += 1
            for inner, outer in combinations(layer.affixes, 2):
                if inner.side == outer.side:
                    self.before[inner][outer] += 1
        self._category = {sign: category_of(sign.gloss) for sign in self.uses}

    def size(self, slot: Iterable[Sign]) -> int:
        return sum(self.uses[sign].total() for sign in slot)

    def expected(self, group: Iterable[Sign], slot: Sequence[Sign]) -> float:
        uses = sum((self.uses[sign] for sign in group), Counter[str]())
        return sum(count * self.uses[other][kind] / self.sizes[kind] for other in slot for kind, count in uses.items())

    def either_way(self, group: Iterable[Sign], slot: Sequence[Sign]) -> int:
        return sum(min(self.before[one][other], self.before[other][one]) for one in group for other in slot)

    def is_lexical(self, slot: Sequence[Sign]) -> bool:
        return self.categories(slot)[""] > self.size(slot) / 2

    def categories(self, slot: Iterable[Sign]) -> Counter[str]:
        counts = Counter[str]()
        for sign in slot:
            counts[self._category[sign]] += self.uses[sign].total()
        return counts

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
        alone = [[sign] for sign in signs if sign.side == side]
        # Each affix is placed again once all the others have a slot.
        slots = _merged(_placed(alone * 2, [], company), company)
        slots = _merged(_placed(alone, slots, company), company)
        ordered += _in_order([sorted(slot, key=signs.index) for slot in slots], company)
    # The largest slot of a category gets the name without a number.
    names: dict[Sign, str] = {}
    for slot in sorted(ordered, key=lambda slot: -company.size(slot)):
        glosses = {sign.gloss: company.uses[sign].total() for sign in slot}
        names[slot[0]] = slot_name(glosses, {*taken, *names.values()})
    return {names[slot[0]]: slot for slot in ordered}


def _placed(groups: Iterable[list[Sign]], slots: list[list[Sign]], company: _Company) -> list[list[Sign]]:
    """Take each group of affixes out of the slots, and put it into the one where it gains most, or a new one."""
    for group in groups:
        slots = [rest for slot in slots if (rest := [sign for sign in slot if sign not in group])]
        gains = _gains(group, slots, company)
        if max(gains, default=0) > 0:
            slots[gains.index(max(gains))] += group
        else:
            slots.append(list(group))
    return slots


def _merged(slots: list[list[Sign]], company: _Company) -> list[list[Sign]]:
    """Place each lexical slot again as a whole. Grammatical ones would merge at the price of a second place."""
    for first in [slot[0] for slot in sorted(slots, key=company.size) if company.is_lexical(slot)]:
        slots = _placed([next(slot for slot in slots if first in slot)], slots, company)
    return slots


def _gains(group: Sequence[Sign], slots: Sequence[Sequence[Sign]], company: _Company) -> list[float]:
    """Say how much better than a slot of their own each slot would be for some affixes."""
    precedence = company.precedence([*slots, group])
    before = [precedence[len(slots), at] for at in range(len(slots))]
    after = [precedence[at, len(slots)] for at in range(len(slots))]
    own, is_lexical = company.categories(group), company.is_lexical(group)
    gains = []
    for at, slot in enumerate(slots):
        its, is_lexical_slot = company.categories(slot), company.is_lexical(slot)
        # Affixes that come in either order are of one slot that repeats. Adverbs and the like are too many for any
        # two to show it, so theirs need only come before some of the slot and after others.
        either_way = min(before[at], after[at]) if is_lexical and is_lexical_slot else company.either_way(group, slot)
        together, expected = before[at] + after[at], company.expected(group, slot)
        is_free = either_way >= max(MIN_FREE, FREE_ORDER * together)
        against = -either_way if is_free else TOGETHER * together
        for other in range(len(slots)):
            if other != at:
                inside, outside = precedence[at, other], precedence[other, at]
                apart = min(inside, outside) + min(before[other], after[other])
                against += OUT_OF_ORDER * (min(inside + before[other], outside + after[other]) - apart)
        kinship = sum(count * its[category] for category, count in own.items() if category) / its.total()
        gain = expected + KINSHIP * kinship - STRANGENESS * min(own.total(), its.total())
        may_be_foreign = company.sizes.total() < FEW_WORDS and not own[""] and not is_lexical_slot
        if may_be_foreign and _families(group).isdisjoint(_families(slot)):
            gain -= FOREIGN
        elif expected:
            gain += NEW_SLOT
        gains.append(gain - against)
    return gains


def _families(signs: Iterable[Sign]) -> set[str]:
    categories = (category_of(part) for sign in signs for part in sign.gloss.split("."))
    return {"tense" if category in WITH_TENSE else category for category in categories if category}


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


def without_spare_places(rows: Collection[tuple[str, ...]], places: Sequence[str]) -> list[str]:
    kept = list(places)
    for at in reversed(range(len(kept))):
        if all(fits(row, kept[:at] + kept[at + 1 :]) for row in rows):
            del kept[at]
    return kept


def fits(row: Iterable[str], places: Iterable[str]) -> bool:
    """Say whether the slots of a row come in this order among the places."""
    remaining = iter(places)
    return all(slot in remaining for slot in row)
