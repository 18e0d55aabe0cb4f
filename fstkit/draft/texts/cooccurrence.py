"""Finding what goes with what: slots that agree, slots that need another, and the two halves of a circumfix."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from fstkit.draft.sketch import Sketch
from fstkit.draft.texts.attested import Sign
from fstkit.draft.texts.layers import WordLayer

FEATURES = {
    "person": "1 2 3",
    "number": "SG DU PL",
    "gender": "M F N I II III IV V",
    "tense": "PST NPST PRS FUT",
    "aspect": "PFV IPFV",
    "mood": "REAL IRR",
}
FUSED = re.compile(r"([123])(SG|DU|PL)")
# Chance would have to give this many exceptions before the lack of them means something.
SURPRISE = 4
MAX_EXCEPTIONS = 0.02
# A slot with this many words needs one of a few glosses or slots, if only this share of its words have none of them.
MIN_FOR_LICENCE, MAX_GLOSSES, MAX_SLOTS, MAX_UNLICENSED = 10, 8, 4, 0.08
NAME = re.compile(r"(?!and$|or$)[\w.]+")


def add_agreement(sketch: Sketch, layers: Sequence[WordLayer], slot_of: Mapping[Sign, str]) -> None:
    """State that two slots agree in a feature where their glosses vary in it, and hardly ever differ."""
    for feature, listed in FEATURES.items():
        values = {sign: _parts(sign.gloss).intersection(listed.split()) for sign in slot_of}
        pairs: defaultdict[tuple[str, str], Counter[tuple[Sign, Sign]]] = defaultdict(Counter)
        for layer in layers:
            for one, other in combinations([sign for sign in layer.affixes if values[sign]], 2):
                pairs[slot_of[one], slot_of[other]][one, other] += 1
        groups = [list(slots) for slots, seen in pairs.items() if slots[0] != slots[1] and _agree(seen, values)]
        if groups:
            sketch.agree[feature] = groups
            _declare(sketch, feature, slot_of)
    signs = [sign for sign, slot in slot_of.items() if any(slot in group for g in sketch.agree.values() for group in g)]
    if {"person", "number"} & sketch.agree.keys() and any(FUSED.search(sign.gloss) for sign in signs):
        sketch.fused = "person number"
        _declare(sketch, "person", slot_of)
        _declare(sketch, "number", slot_of)


def _declare(sketch: Sketch, feature: str, signs: Mapping[Sign, str]) -> None:
    used = set().union(*(_parts(sign.gloss) for sign in signs))
    sketch.features[feature] = [value for value in FEATURES[feature].split() if value in used]


def _parts(gloss: str) -> set[str]:
    fused = (FUSED.fullmatch(part) for part in gloss.split("."))
    return {*gloss.split("."), *(value for match in fused if match for value in match.groups())}


def _agree(pairs: Counter[tuple[Sign, Sign]], values: Mapping[Sign, set[str]]) -> bool:
    firsts, seconds = Counter[frozenset[str]](), Counter[frozenset[str]]()
    clashes = 0
    for (one, other), count in pairs.items():
        firsts[frozenset(values[one])] += count
        seconds[frozenset(values[other])] += count
        clashes += count * values[one].isdisjoint(values[other])
    by_chance = sum(m * n for a, m in firsts.items() for b, n in seconds.items() if a.isdisjoint(b)) / pairs.total()
    return by_chance >= SURPRISE and clashes <= MAX_EXCEPTIONS * by_chance


def licence(slot: str, layers: Sequence[WordLayer], slot_of: Mapping[Sign, str]) -> str:
    """Return what a word of this class needs before it can fill a slot: a few inner affixes, or else inner slots."""
    inner = []
    for layer in layers:
        slots = [slot_of[sign] for sign in layer.affixes]
        if slot in slots:
            own = layer.affixes[slots.index(slot)]
            inner.append([sign for sign in layer.affixes[: slots.index(slot)] if sign.side == own.side])
    if len(inner) < MIN_FOR_LICENCE:
        return ""
    glosses = _cover([[sign.gloss for sign in signs if NAME.fullmatch(sign.gloss)] for signs in inner], MAX_GLOSSES)
    licensed = sum(any(sign.gloss in glosses for sign in layer.affixes) for layer in layers)
    slots = _cover([[slot_of[sign] for sign in signs] for signs in inner], MAX_SLOTS)
    filled = sum(any(slot_of[sign] in slots for sign in layer.affixes) for layer in layers)
    return " or ".join(glosses if glosses and (not slots or licensed <= filled / 2) else slots)


def _cover(rows: Sequence[Sequence[str]], most: int) -> list[str]:
    """Return a few names of which nearly every row has one, or none if there are no such."""
    names: list[str] = []
    left = list(rows)
    while counts := Counter(name for row in left for name in row):
        name, count = counts.most_common(1)[0]
        if len(names) == most or (count == 1 and len(left) <= MAX_UNLICENSED * len(rows)):
            break
        names.append(name)
        left = [row for row in left if name not in row]
    return names if len(left) <= MAX_UNLICENSED * len(rows) else []


def paired_halves(layers: Sequence[WordLayer]) -> set[Sign]:
    """Return the affixes that occur only with an affix of the same gloss on the other side of the root."""
    uses, paired = Counter[Sign](), Counter[Sign]()
    for layer in layers:
        uses.update(layer.affixes)
        paired.update(a for a in layer.affixes if any(b.gloss == a.gloss and b.side != a.side for b in layer.affixes))
    return {sign for sign, count in paired.items() if count >= 2 and count >= (1 - 2 * MAX_EXCEPTIONS) * uses[sign]}
