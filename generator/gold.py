"""Gold analyses: UniMorph's `lemma<TAB>form<TAB>features`, or `word<TAB>gloss line`."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import product

from fstkit.files import StrPath
from fstkit.language import LanguageLike, load
from fstkit.machine.analysis import Analysis, Morph, gloss_line
from generator.analysis_tables import read_rows

JOINERS = re.compile(r"[-=~:]|<([^<>]+)>|\[([^\[\]]+)\]|\+")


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
        if self.text == analysis.gloss:
            return True
        return any(self.text == gloss_line(morphs) for morphs in product(*map(_namings, analysis.morphs)))

    @staticmethod
    def text_of(analysis: Analysis) -> str:
        return analysis.gloss

    @staticmethod
    def tags(text: str) -> Counter[str]:
        return Counter(filter(None, JOINERS.split(text)))


def _namings(morph: Morph) -> set[Morph]:
    return {morph, *(morph._replace(gloss=name) for name in (morph.headword, morph.name) if morph.headword)}


Answer = Features | Gloss
Gold = dict[str, list[Answer]]


def read_gold(grammar: LanguageLike, path: StrPath) -> Gold:
    """Return each word's right answers."""
    machine = load(grammar)
    gold: Gold = {}
    for row in read_rows(machine, path):
        gold.setdefault(row.word, []).append(Gloss(row.gloss) if row.gloss else Features(row.lemma, row.features))
    return gold
