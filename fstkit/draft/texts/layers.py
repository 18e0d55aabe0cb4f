"""Finding the affixes that derive one word class from another, and dividing words at them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log

from fstkit.draft.texts.attested import Attested, Sign

# A deriving affix is followed by this many affixes in all, which are each this much likelier in the new class, in nats.
MIN_OUTER, MARGIN = 4, 1.5
MAX_FOREIGN = 0.03


@dataclass(frozen=True)
class WordLayer:
    """The affixes that a word takes in one class, in the order of building: suffixes, then prefixes, inside out.

    The layer is `ended` if its last affix takes the word into another class.
    """

    word: Attested
    kind: str
    affixes: tuple[Sign, ...]
    ended: bool = False


def building_order(word: Attested) -> list[Sign]:
    signs = word.affixes
    return [sign for sign in signs if sign.side == "suffix"] + [sign for sign in signs[::-1] if sign.side == "prefix"]


def find_derivations(words: Sequence[Attested], classes: Sequence[str]) -> dict[Sign, str]:
    """Return each affix after which a word takes the affixes of another class, with that class."""
    firsts: defaultdict[str, Counter[Sign]] = defaultdict(Counter)
    outer: defaultdict[Sign, Counter[Sign]] = defaultdict(Counter)
    hosts: defaultdict[Sign, Counter[str]] = defaultdict(Counter)
    roots: defaultdict[Sign, set[Sign]] = defaultdict(set)
    for word, kind in zip(words, classes, strict=True):
        signs = building_order(word)
        # What stands first after the root shows the root's own class, whatever is derived later.
        firsts[kind].update(signs[:1] + [sign for sign in signs[1:] if sign.side == "prefix"])
        for at, sign in enumerate(signs):
            outer[sign].update(signs[at + 1 :])
            hosts[sign][kind] += 1
            roots[sign].add(word.root.sign)
    profiles = {kind: profile for kind, profile in firsts.items() if profile.total() >= 10}

    def fit(signs: Counter[Sign], kind: str) -> float:
        profile = profiles.get(kind, Counter())
        chances = (count * log((profile[sign] + 0.1) / (profile.total() + 10)) for sign, count in signs.items())
        return sum(chances) / signs.total()

    found = {}
    for sign, later in outer.items():
        if later.total() < MIN_OUTER or len(later) < 2 or len(roots[sign]) < 3 or not profiles:
            continue
        source = max(hosts[sign], key=hosts[sign].__getitem__)
        target = max(profiles, key=lambda kind: fit(later, kind))
        foreign = sum(count for other, count in later.items() if not profiles[target][other])
        typical = sum(count for other, count in later.items() if hosts[other][target] > hosts[other].total() / 2)
        is_likelier = target != source and fit(later, target) > fit(later, source) + MARGIN
        if is_likelier and foreign <= MAX_FOREIGN * later.total() and typical >= later.total() / 2:
            found[sign] = target
    return found


def layers_of(word: Attested, kind: str, derivations: Mapping[Sign, str]) -> list[WordLayer]:
    layers: list[WordLayer] = []
    signs: list[Sign] = []
    for sign in building_order(word):
        signs.append(sign)
        if sign in derivations:
            layers.append(WordLayer(word, kind, tuple(signs), ended=True))
            kind, signs = derivations[sign], []
    return [*layers, WordLayer(word, kind, tuple(signs))]
