"""From words and their classes to templates: which slots a class has, in which order, and which it must fill."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from fstkit.draft.sketch import ROOT, Evidence, SlotPlace, WordClass
from fstkit.draft.texts.attested import Attested, Sign
from fstkit.draft.texts.cooccurrence import licence
from fstkit.draft.texts.layers import WordLayer, find_derivations, layers_of
from fstkit.draft.texts.positions import find_slots, fits, order_places, without_spare_places
from fstkit.draft.texts.root_classes import classify

# A slot is required if a class has this many words, and no more than this share of them lack it.
MIN_FOR_REQUIRED, MAX_LACKING = 6, 0.01


@dataclass(frozen=True)
class WordStructure:
    """The slots with their affixes, each class's slots in building order and template, and each word's layers."""

    slots: dict[str, list[Sign]]
    orders: dict[str, list[str]]
    templates: dict[str, WordClass]
    derivations: dict[Sign, str]
    words: dict[Attested, list[WordLayer]]
    misfits: dict[Attested, str]

    @cached_property
    def slot_of(self) -> dict[Sign, str]:
        return {sign: name for name, signs in self.slots.items() for sign in signs}

    @property
    def layers(self) -> list[WordLayer]:
        return [layer for layers in self.words.values() for layer in layers]


def find_structure(words: Sequence[Attested]) -> WordStructure:
    classes = classify(words)
    derivations = find_derivations(words, classes)
    layered = {word: layers_of(word, kind, derivations) for word, kind in zip(words, classes, strict=True)}
    slots = find_slots([layer for layers in layered.values() for layer in layers], taken=set(classes))
    slot_of = {sign: name for name, signs in slots.items() for sign in signs}
    sides = {name: signs[0].side for name, signs in slots.items()}
    places = {kind: order_places(_rows(layers, slot_of), sides) for kind, layers in _by_class(layered).items()}

    fitted, misfits = {}, {}
    for word, own in zip(words, classes, strict=True):
        # A word that its own class has no room for may show that its root is in a second class.
        for kind in [own] if word.root.pos else [own, *places]:
            layers = layers_of(word, kind, derivations)
            if all(fits(map(slot_of.__getitem__, layer.affixes), places[layer.kind]) for layer in layers):
                fitted[word] = layers
                break
        else:
            misfits[word] = own

    return _structure(fitted, slots, places, derivations, misfits)


def without_words(structure: WordStructure, dropped: Collection[Attested]) -> WordStructure:
    words = {word: layers for word, layers in structure.words.items() if word not in dropped}
    return _structure(words, structure.slots, structure.orders, structure.derivations, structure.misfits)


def _structure(
    words: dict[Attested, list[WordLayer]],
    slots: Mapping[str, list[Sign]],
    orders: dict[str, list[str]],
    derivations: Mapping[Sign, str],
    misfits: dict[Attested, str],
) -> WordStructure:
    """Keep what the words use, and make the templates."""
    used = {sign for word in words for sign in word.affixes}
    slots = {name: kept for name, signs in slots.items() if (kept := [sign for sign in signs if sign in used])}
    slot_of = {sign: name for name, signs in slots.items() for sign in signs}
    silent = {slot_of[part.sign] for word in words for part in word.parts if part.is_silent}
    by_class = _by_class(words)
    orders = {kind: without_spare_places(_rows(layers, slot_of), orders[kind]) for kind, layers in by_class.items()}
    templates = {kind: _template(orders[kind], layers, slot_of, silent) for kind, layers in by_class.items()}
    derivations = {sign: kind for sign, kind in derivations.items() if sign in used}
    return WordStructure(slots, orders, templates, derivations, words, misfits)


def _by_class(words: Mapping[Attested, Sequence[WordLayer]]) -> dict[str, list[WordLayer]]:
    by_class: defaultdict[str, list[WordLayer]] = defaultdict(list)
    for layers in words.values():
        for layer in layers:
            by_class[layer.kind].append(layer)
    return dict(sorted(by_class.items(), key=lambda item: -len(item[1])))


def _rows(layers: Sequence[WordLayer], slot_of: Mapping[Sign, str]) -> Counter[tuple[str, ...]]:
    return Counter(tuple(slot_of[sign] for sign in layer.affixes) for layer in layers)


def _template(
    order: Sequence[str], layers: Sequence[WordLayer], slot_of: Mapping[Sign, str], silent: Collection[str]
) -> WordClass:
    """Make a class's template from its slots in building order. `silent` slots hold a zero, so cannot say `x2`."""
    whole = _rows([layer for layer in layers if not layer.ended], slot_of)
    prefixes = {slot_of[sign] for layer in layers for sign in layer.affixes if sign.side == "prefix"}
    places = []
    for slot, run in groupby(order):
        times = len(list(run))
        lacking = sum(count for row, count in whole.items() if slot not in row)
        is_required = whole.total() >= MIN_FOR_REQUIRED and lacking <= MAX_LACKING * whole.total()
        is_required = is_required and order.count(slot) == times
        place = SlotPlace(
            slot, optional=not is_required, requires="" if is_required else licence(slot, layers, slot_of)
        )
        if slot in silent:
            places += [place] + [replace(place, optional=True)] * (times - 1)
        else:
            places.append(replace(place, times=times))
    before = [place for place in places[::-1] if place.slot in prefixes]
    after = [place for place in places if place.slot not in prefixes]
    example = max(layers[: 1 + len(layers) // 10], key=lambda layer: len(layer.affixes)).word.example
    typical = ", ".join(gloss for gloss, _ in Counter(layer.word.root.gloss for layer in layers).most_common(3))
    return WordClass([*before, SlotPlace(ROOT), *after], Evidence(len(layers), example, f"like ‘{typical}’"))
