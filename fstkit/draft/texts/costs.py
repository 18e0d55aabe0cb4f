"""Turning counts into costs, so that the sum for a word is about its negative log probability."""

from __future__ import annotations

from collections import Counter
from math import log

from fstkit.draft.texts.attested import Attested, Sign
from fstkit.draft.texts.word_structure import WordStructure


def importance(word: Attested) -> float:
    """Count a word once, and a little more if it is frequent: new words are more like rare words than common ones."""
    return 1 + log(word.count)


class Costs:
    """An affix costs what it is rarer than leaving its slot empty. A root also pays for its class's empty slots."""

    def __init__(self, structure: WordStructure) -> None:
        self._slot_of = structure.slot_of
        sizes, filled = Counter[str](), Counter[tuple[str, str]]()
        for layer in structure.layers:
            sizes[layer.kind] += 1
            filled.update((layer.kind, slot) for slot in {self._slot_of[sign] for sign in layer.affixes})
        self._total = sum(map(importance, structure.words))
        self._scale = self._total / max(len(structure.words), 1)
        self._bare = dict.fromkeys(sizes, 0.0)
        optional = {(k, place.slot) for k, one in structure.templates.items() for place in one.places if place.optional}
        empty, uses = Counter[str](), Counter[str]()
        for (kind, slot), count in filled.items():
            skipped = sizes[kind] - count + 1 if (kind, slot) in optional else count
            self._bare[kind] -= log(min(skipped / sizes[kind], 1))
            empty[slot] += skipped * count
            uses[slot] += count
        # A slot of several classes is judged by those that use it most.
        self._empty = {slot: empty[slot] / uses[slot] for slot in uses}

    def of_affix(self, sign: Sign, importance: float) -> float:
        return log(self._empty[self._slot_of[sign]] * self._scale / importance)

    def of_root(self, kind: str, importance: float) -> float:
        return log(self._total / importance) + self._bare[kind]
