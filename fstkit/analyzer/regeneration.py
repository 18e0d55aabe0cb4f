"""Turning a neural model's reading into an analysis, and finding out whether the grammar spells it as the word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from fstkit.grammar.alphabet import nfc, nfd
from fstkit.machine.analysis import Analysis, Morph, gloss_line
from fstkit.machine.imported import tag_morph, text_morph
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import MORPH, ROOT
from fstkit.neural.morph_units import MorphUnit

UNSPELLABLE = 3


class Regenerated(NamedTuple):
    """`edits` counts the characters by which the grammar's nearest spelling differs from the word."""

    analysis: Analysis
    edits: int


class Regenerator:
    """Spells a reading with a grammar's guesser."""

    def __init__(self, guesser: Machine) -> None:
        self._machine = guesser
        self._numbers: dict[tuple[str, str], list[int]] = {}
        for number, symbol in enumerate(guesser.lexicon.symbols):
            name = symbol.morph.id if symbol.morph else symbol.text
            self._numbers.setdefault((symbol.role, name), []).append(number)

    def knows(self, key: str) -> bool:
        return any((role, key) in self._numbers for role in (MORPH, ROOT))

    def __call__(self, word: str, units: Sequence[MorphUnit]) -> list[Regenerated]:
        """Return the analyses that come nearest to the word: one for each class that a new root could have."""
        machine, text, ends = self._machine, nfd(word), [unit.end for unit in units]
        wanted = [symbols for unit in units for symbols in self._symbols(unit)]
        paths = [(edits(path.text, text), path) for path in machine.steps.spell(wanted)]
        if not paths:
            return [Regenerated(cut_at(word, ends, [self._morph(unit) for unit in units]), UNSPELLABLE)]
        least = min(number for number, _ in paths)
        nearest = [machine.lexicon.decode(path.text, path.events) for number, path in paths if number == least]
        listed = [analysis for analysis in nearest if not any(morph.is_guessed for morph in analysis.morphs)]
        distinct = {analysis.ids: analysis for analysis in listed or nearest}.values()
        if least == 0:
            return [Regenerated(replace(analysis, word=word, origin="neural"), 0) for analysis in distinct]
        return [Regenerated(cut_at(word, ends, analysis.morphs), least) for analysis in distinct]

    def _symbols(self, unit: MorphUnit) -> list[Sequence[int]]:
        if not unit.spelled:
            return [self._numbers[MORPH, unit.key]]
        return [*self._machine.renderings.symbols(unit.spelled), self._numbers[ROOT, unit.key]]

    def _morph(self, unit: MorphUnit) -> Morph:
        """Name a morph without a path: the first listed one of that spelling, or else a guess of no class."""
        lexicon, headword = self._machine.lexicon, nfc(unit.spelled)
        numbers = self._numbers[ROOT if headword else MORPH, unit.key]
        for number in numbers:
            if (headword, lexicon.symbols[number].text) in lexicon.roots:
                return lexicon.root(number, headword)
        morph = lexicon.symbols[numbers[0]].morph
        assert morph
        if not headword:
            return morph
        return morph._replace(
            name=headword, gloss=headword, headword=headword, homonym="", is_guessed=True, inflection=""
        )


def cut_at(word: str, places: Sequence[int | None], morphs: Sequence[Morph]) -> Analysis:
    """Cut the word where each morph ends, if that is known, and if the morphs lie one after another."""
    text, ends = nfd(word), list(places)
    if None in ends or any(morph.kind in ("infix", "pattern", "circumfix") for morph in morphs):
        return Analysis(word, tuple(morph._replace(surface="") for morph in morphs), nfc(word), "neural")
    last = max((index for index, morph in enumerate(morphs) if morph.kind != "hidden"), default=0)
    ends[last:] = [len(text)] * (len(ends) - last)
    cut = tuple(m._replace(surface=nfc(text[a:b])) for m, a, b in zip(morphs, [0, *ends], ends, strict=False))
    pieces = (
        m._replace(gloss=m.surface or "∅", kind="affix" if m.kind == "hidden" else m.kind)
        for m in cut
        if m.surface or m.kind != "hidden"
    )
    return Analysis(word, cut, gloss_line(pieces), "neural")


class TagRegenerator:
    """Takes a reading as it is, since an imported transducer cannot spell a root that it lacks."""

    def knows(self, key: str) -> bool:
        return True

    def __call__(self, word: str, units: Sequence[MorphUnit]) -> list[Regenerated]:
        morphs: list[Morph] = []
        for key, spelled, _ in units:
            morphs.append(text_morph(nfc(spelled), morphs) if spelled else tag_morph(key))
        return [Regenerated(Analysis(word, tuple(morphs), nfc(word), "neural"), 0)]


def regenerator_for(guesser: Machine) -> Regenerator | TagRegenerator:
    return TagRegenerator() if guesser.is_imported else Regenerator(guesser)


def edits(one: str, other: str) -> int:
    """Count the characters by which two words differ."""
    if one == other:
        return 0
    changes = SequenceMatcher(None, one, other, False).get_opcodes()
    return sum(max(b - a, d - c) for kind, a, b, c, d in changes if kind != "equal")
