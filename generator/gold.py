"""Gold analyses: UniMorph's `lemma<TAB>form<TAB>features`, or `word<TAB>gloss line`."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace

from fstkit.files import StrPath
from fstkit.machine.analysis import Analysis
from generator.tables import read_rows

JOINERS = re.compile(r"[-=~:]|<([^<>]+)>")


@dataclass(frozen=True)
class Features:
    lemma: str
    text: str

    def matches(self, analysis: Analysis) -> bool:
        return analysis.lemma == self.lemma and self.tags(self.text) == self.tags(analysis.unimorph)

    @staticmethod
    def text_of(analysis: Analysis) -> str:
        return analysis.unimorph

    @staticmethod
    def tags(text: str) -> Counter[str]:
        return Counter(filter(None, map(str.strip, text.upper().split(";"))))


@dataclass(frozen=True)
class Gloss:
    """The root may be given by its gloss or its headword."""

    text: str
    lemma: str = ""

    def matches(self, analysis: Analysis) -> bool:
        named = tuple(morph._replace(gloss=morph.headword or morph.gloss) for morph in analysis.morphs)
        return self.text in (analysis.gloss, replace(analysis, morphs=named).gloss)

    @staticmethod
    def text_of(analysis: Analysis) -> str:
        return analysis.gloss

    @staticmethod
    def tags(text: str) -> Counter[str]:
        return Counter(filter(None, JOINERS.split(text)))


Answer = Features | Gloss
Gold = dict[str, list[Answer]]


def read_gold(path: StrPath) -> Gold:
    """Return each word's right answers. It is UniMorph if most rows have a third column with a `;`."""
    rows = [cells for _, cells in read_rows(path, ("word", "gloss"))]
    is_unimorph = 2 * sum(";" in "".join(cells[2:3]) for cells in rows) > len(rows)
    gold: Gold = {}
    if is_unimorph:
        for _, (lemma, word, features, *_) in read_rows(path, ("lemma", "form", "features")):
            gold.setdefault(word, []).append(Features(lemma, features))
    else:
        for word, gloss, *_ in rows:
            gold.setdefault(word, []).append(Gloss(gloss))
    return gold
