"""The candidates that a grammar's guesser gives: words with one unknown root or other morph of an open class."""

from __future__ import annotations

import heapq
import math
import random
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from fstkit.analyzer import resemblance
from fstkit.analyzer.hypotheses import MAX_CANDIDATES, Analysed, Guesser, Headword, Hypothesis
from fstkit.analyzer.open_classes import OpenClasses
from fstkit.analyzer.ranking import Ranker, counted
from fstkit.analyzer.reduplicated_guesses import Reduplicator
from fstkit.analyzer.resemblance import Resemblance
from fstkit.analyzer.statistics import Statistics, adjacent
from fstkit.grammar.model import ROOT
from fstkit.language import Language
from fstkit.machine.analysis import Analysis, Morph

COPIED = 3
"""How many analyses of a word without its repeat are given reduplicants."""
HOPELESS = 20.0
"""A candidate whose log probability is so far under the best one's is dropped."""


class GrammarGuesser(Guesser):
    """`lacking` are the spellings of listed entries that count as unknown, and `misfiled` as of another class."""

    measures: Mapping[str, float] = {"slots": 1.0, "morphs": 1.0, "size": 0.0, "uses": 0.5, **resemblance.MEASURES}

    def __init__(
        self,
        language: Language,
        statistics: Statistics,
        *,
        classes: OpenClasses | None = None,
        lacking: Collection[str] = (),
        misfiled: Collection[str] = (),
    ) -> None:
        self._language, self._statistics, self._lacking, self.patterns = language, statistics, lacking, {}
        self._classes = classes or OpenClasses(language.grammar)
        self._ranker = Ranker(language.machine, statistics)
        listed = [entry for entry in self._classes.headwords if entry.text not in lacking]
        self.resemblance = Resemblance(_in_other_classes(listed, misfiled) if misfiled else listed)
        self._uses: dict[tuple[str, str], float] = {}
        for name, (key, _, text) in self._classes.by_id.items():
            slot = ROOT if key.startswith(f"{ROOT}.") else key
            if text not in lacking:
                self._uses[key, text] = self._uses.get((key, text), 0.0) + statistics.uses(slot, name)

    def without(self, spellings: Collection[str], analysed: Analysed) -> GrammarGuesser:
        statistics = counted(analysed, self._ranker) if analysed else self._statistics
        return GrammarGuesser(self._language, statistics, classes=self._classes, lacking=spellings)

    def misfiling(self, spellings: Collection[str]) -> GrammarGuesser:
        """Return what this would be if the lexicon had some entries in the wrong class."""
        return GrammarGuesser(
            self._language, self._statistics, classes=self._classes, lacking=self._lacking, misfiled=spellings
        )

    def propose(self, words: Sequence[str]) -> Iterator[list[Hypothesis]]:
        found = zip(words, self._language.guess_many(words), strict=True)
        for word, analyses in found:
            plain = self._best(analyses)
            copied = self._best(self._reduplicator.analyses(word, lambda shorter: self._best(shorter)[:COPIED]))
            yield [self.candidate(analysis) for analysis in (*plain, *copied)]

    def analysis(self, word: str, candidate: Hypothesis) -> Analysis:
        analysis = candidate.analysis
        assert analysis
        return self._classes.glossed(replace(analysis, origin="guesser") if analysis.origin != "neural" else analysis)

    def reading(self, analysis: Analysis) -> str:
        """Name the entries of open classes, and of the other morphs only how they are spelled."""
        entries = ((morph, self._classes.headword(morph)) for morph in analysis.morphs)
        return " ".join(
            f"{entry.key}:{entry.text}" if entry else f"{morph.key if morph.headword else morph.slot}={morph.surface}"
            for morph, entry in entries
        )

    def spellings(self, analysis: Analysis) -> set[str]:
        listed = (self._classes.by_id.get(morph.id) for morph in analysis.morphs if not morph.is_guessed)
        return {entry.text for entry in listed if entry}

    def spellings_in(self, ids: str) -> set[str]:
        lexicon, spelled, morphs = self._language.machine.lexicon, "", list[Morph]()
        for numbers in filter(None, self._language.machine.renderings.symbols(ids)):
            spelled, ended = lexicon.read(spelled, numbers[0])
            morphs += ended
        return self.spellings(Analysis("", tuple(morphs), ""))

    def _best(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        """Return the most probable of the analyses that have a guess."""
        scored = []
        for analysis in analyses:
            entry = self._guessed(analysis)
            if entry and not (self._lacking and any(text in self._lacking for text in self.spellings(analysis))):
                uses = math.log1p(self._uses.get((entry.key, entry.text), 0.0))
                log = self._ranker.log_probability(analysis) + self.resemblance.log_probability(entry) + uses
                scored.append((log, analysis))
        best = heapq.nlargest(MAX_CANDIDATES, scored, key=lambda item: item[0])
        return [analysis for log, analysis in best if log > best[0][0] - HOPELESS]

    @staticmethod
    def _guessed(analysis: Analysis) -> Headword | None:
        return next((Headword(m.key, m.inflection, m.headword) for m in analysis.morphs if m.is_guessed), None)

    def candidate(self, analysis: Analysis) -> Hypothesis:
        entry, morphs = self._guessed(analysis), analysis.morphs
        measures, marks = self.resemblance.evidence(entry) if entry else resemblance.NO_EVIDENCE
        uses = self._uses.get((entry.key, entry.text), 0.0) if entry else 0.0
        own = *self._ranker.log_parts(analysis), len(morphs), math.log1p(uses)
        slots = [f"new {morph.slot}" if morph.is_guessed else morph.slot for morph in morphs]
        marks += tuple(f"{before} then {after}" for before, after in adjacent(slots))
        if entry:
            marks += (f"new {entry.key}", *(f"{morph.slot} of {len(morph.surface)}" for morph in morphs))
        marks = tuple(map(sys.intern, marks))
        host = "" if analysis.root.is_guessed else analysis.root.headword
        return Hypothesis(analysis.ids, self.reading(analysis), entry, (*own, *measures), marks, analysis, host)

    @cached_property
    def _reduplicator(self) -> Reduplicator:
        return Reduplicator(self._language)


def _in_other_classes(listed: Sequence[Headword], spellings: Collection[str]) -> list[Headword]:
    """Give the entries with some spellings the class of any entry of their place that ends in the same letter."""
    classes: dict[tuple[str, str], set[str]] = {}
    for key, inflection, text in listed:
        classes.setdefault((key, text[-1:]), set()).add(inflection)
    dice, changed = random.Random(0), []
    for entry in listed:
        others = sorted(classes[entry.key, entry.text[-1:]] - {entry.inflection}) if entry.text in spellings else []
        changed.append(entry._replace(inflection=dice.choice(others)) if others else entry)
    return changed
