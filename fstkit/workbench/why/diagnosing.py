"""Weighing all that may be wrong with a word on one scale: a new root, a typo, or a fault against the grammar."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cached_property, lru_cache
from itertools import islice

from fstkit.collector import collector_paused
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.grammar.model import ROOT, Root
from fstkit.language import Language
from fstkit.machine.analysis import Analysis
from fstkit.workbench.why.charts import Chart
from fstkit.workbench.why.corpus_words import CorpusWords
from fstkit.workbench.why.judging import Judge
from fstkit.workbench.why.likelihoods import CROWDED_ROOTS, FIRST_LETTER, REPEATED_TYPO, Likelihoods
from fstkit.workbench.why.moves import Moves
from fstkit.workbench.why.near_search import NearSearch
from fstkit.workbench.why.new_roots import shared_start
from fstkit.workbench.why.obstacles import Diagnosis
from fstkit.workbench.why.retracing import retracer_of
from fstkit.workbench.why.root_finding import RootFinder
from fstkit.workbench.why.sightings import Spotter
from fstkit.workbench.why.typos import typo, words_at

MARGIN = 3.0
"""Explanations that cost this much more than the best are left out: they are twenty times less likely."""
SLACK = 1.0
"""How much further a search for only the best goes, since its guess at a cost may be too high."""
CORPUS_MARGIN = 3.0
"""How far behind the best a new root may be for a corpus's other words to speak for it."""
MAX_WITNESSES = 8
"""How many of those words are tried."""
SAMPLED_BARE_ROOTS = 30
WORD_COST_PER_LETTER = 1.0
"""A low estimate of what the morphs of a word cost, by which a hopeless search for two typos is spared."""


class Diagnostician:
    def __init__(self, language: Language, corpus: CorpusWords | None = None) -> None:
        self._language, self._grammar, self._corpus = language, language.grammar, corpus
        with collector_paused():
            self._likelihoods = Likelihoods(self._grammar, corpus)
            self._spotter, self._moves = Spotter(self._grammar), Moves(self._grammar, self._likelihoods)
            self._roots = RootFinder(self._grammar, self._spotter, self._moves, self._likelihoods)
        self._gives: dict[Hashable, bool] = {}
        self._charts = lru_cache(maxsize=256)(self._make_charts)

    @cached_property
    def _has_bare_roots(self) -> bool:
        """Whether roots commonly stand alone, so that a word with no known part is best taken as one."""
        roots = self._grammar.roots
        sample = [nfc("".join(root.form)) for root in roots[:: len(roots) // SAMPLED_BARE_ROOTS + 1]]
        found = self._language.machine.analyze_many(sample)
        return sum(any(a.gloss == a.root.gloss for a in analyses) for analyses in found) > len(sample) / 5

    def _make_charts(self, typed: str) -> list[Chart]:
        return [
            Chart(shorter, inserts, self._spotter.affixes_in(shorter), self._likelihoods)
            for shorter, inserts in self._spotter.without_inserts(typed)
        ]

    @collector_paused()
    def diagnose(self, word: str, typed: str, *, alone: bool = False) -> tuple[list[Diagnosis], bool]:
        """Return the likely diagnoses, best first, and whether the search was cut short.

        `typed` is the word folded. If only the best is wanted, `alone` spares the search for the others.
        """
        margin = SLACK if alone else MARGIN
        nothing_near = self._roots.unknown_word(typed, self._has_bare_roots)
        found = [nothing_near]

        def ceiling() -> float:
            return min(nothing_near.cost, min(diagnosis.cost for diagnosis in found) + margin)

        found += self._typos(word, typed, 1, ceiling())
        # The search that is likelier to succeed goes first, since what it finds cuts the other short.
        is_crowded = len(self._grammar.roots) >= CROWDED_ROOTS
        if is_crowded:
            found += self._new_roots(word, typed, ceiling(), margin)
        faults, stopped_at = self._faults(typed, ceiling(), margin)
        found += faults
        if not is_crowded:
            found += self._new_roots(word, typed, ceiling(), margin)
        found += self._typos(word, typed, 2, ceiling() - margin)
        distinct: dict[object, Diagnosis] = {}
        for diagnosis in sorted(found, key=lambda diagnosis: diagnosis.cost):
            if diagnosis.cost <= ceiling() and not (diagnosis is nothing_near and distinct):
                distinct.setdefault(frozenset(o[:2] for o in diagnosis.explanation.obstacles), diagnosis)
        likely = list(distinct.values())
        return likely, stopped_at is not None and stopped_at < likely[0].cost

    def _faults(self, typed: str, ceiling: float, margin: float) -> tuple[list[Diagnosis], float | None]:
        """Return what is wrong with readings from listed roots, and the cost at which the search was cut short."""
        search = NearSearch(self._grammar, self._moves, self._likelihoods, ceiling=ceiling + SLACK, faults=True)
        for chart in self._charts(typed):
            for sighting in self._spotter.sight(self._spotter.roots, chart.word):
                cost = self._likelihoods.of_entry(sighting.listing.entry, ROOT)
                search.start(chart, sighting, cost + self._likelihoods.coincidence / 2)
        judge = Judge(self._grammar, self._likelihoods, typed)
        diagnoses: list[Diagnosis] = []
        for found in search.readings():
            if judge.is_spent:
                return diagnoses, found.bound
            if judge.is_new(found.reading) and (diagnosis := judge.diagnose(found, ceiling)):
                diagnoses.append(diagnosis)
                ceiling = min(ceiling, diagnosis.cost + margin)
                search.ceiling = ceiling + SLACK
        return diagnoses, search.stopped_at

    def _typos(self, word: str, typed: str, edits: int, ceiling: float) -> list[Diagnosis]:
        letters = len(self._grammar.alphabet.split(typed))
        cost = edits * self._likelihoods.of_typo(letters)
        if self._corpus and self._corpus.counts[word] > 1:
            cost += REPEATED_TYPO
        if cost + (WORD_COST_PER_LETTER * letters if edits > 1 else 0.0) > ceiling:
            return []
        costs = {
            found: self._word_cost(found.analysis) + (0.0 if nfd(found.word)[0] == typed[0] else FIRST_LETTER)
            for found in words_at(self._language, typed, edits)
        }
        near = sorted(costs, key=costs.__getitem__)
        return [Diagnosis(cost + costs[near[0]], typo(self._language, typed, near))] if near else []

    def _word_cost(self, analysis: Analysis) -> float:
        entry_of = retracer_of(self._language).entry
        morphs = [morph for morph in analysis.morphs if morph.order or morph.headword]
        return sum(self._likelihoods.of_entry(entry_of(morph), morph.slot) for morph in morphs)

    def _new_roots(self, word: str, typed: str, ceiling: float, margin: float) -> list[Diagnosis]:
        if not self._corpus:
            return self._roots.diagnoses(typed, self._charts(typed), ceiling=ceiling, margin=margin)
        found = self._roots.diagnoses(typed, self._charts(typed), ceiling=ceiling + CORPUS_MARGIN, margin=CORPUS_MARGIN)
        return [self._with_witnesses(diagnosis, word) for diagnosis in found]

    def _with_witnesses(self, diagnosis: Diagnosis, word: str) -> Diagnosis:
        """Share the cost of spelling a new root among all the corpus's words that it explains."""
        root = diagnosis.new_root
        assert root
        others = [other for other in self.words_gained(root, MAX_WITNESSES) if other.casefold() != word.casefold()]
        if not others:
            return diagnosis
        saved = self._roots.spelling_cost(root) * len(others) / (len(others) + 1)
        return diagnosis._replace(cost=diagnosis.cost - saved, witnesses=tuple(others))

    def words_gained(self, root: Root, tried: int) -> Iterator[str]:
        """Yield the missing types that a new root gives an analysis, trying the commonest that look like it."""
        assert self._corpus
        # Rules may change the last letter, and a pattern may come between all of them.
        core = shared_start(root)[: 1 if self._spotter.patterns else max(len(root.form) - 1, 3)]
        for word, folded in islice(self._corpus.missing_with(nfd("".join(core))), tried):
            key = word, root.allomorphs, root.templates, root.inflection, root.marks
            if key not in self._gives:
                self._gives[key] = self._roots.gives(root, folded, self._charts(folded))
            if self._gives[key]:
                yield word
