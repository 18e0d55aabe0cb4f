"""Fitting the weights of the evidence, by pretending that the lexicon lacks some of its entries.

The rarer entries are dealt into five folds. With one fold taken out, the words that only it explains are guessed, and
their right analyses are known. Four folds fit the guesser. The first is kept from that and from the neural model, so
it can say how far to trust each, and how well the whole will do.
"""

from __future__ import annotations

import gc
import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2s
from typing import NamedTuple

import numpy as np

from fstkit.analyzer.choices import EvidenceTable, Floats, Weights
from fstkit.analyzer.grammar_guesses import GrammarGuesser
from fstkit.analyzer.hypotheses import Analysed, Guesser, Hypothesis
from fstkit.analyzer.model_votes import Voter
from fstkit.analyzer.siblings import MEASURES as SIBLING_MEASURES
from fstkit.analyzer.siblings import NO_SIBLINGS, Siblings
from fstkit.analyzer.weighing import MODEL, RIGHT, TYPICAL, Case, Docket, Guess, Scales, bare_cases, rightness
from fstkit.files import stage, track
from fstkit.machine.analysis import Analysis

FOLDS = 5
MAX_TEST_WORDS, MAX_FOLD_WORDS, ENOUGH_WORDS = 1500, 3000, 5000
COMMON, COMMON_IN_TEST, COMMON_WORDS = 0.015, 0.004, 30
"""An entry with more than this share of the words, and more than so many, is not held out: it would decide too much."""
FEWEST_FOR_KIND = 100
SHORTEST = 3
EXCEPTIONS = 0.1
"""For each held-out word, so many known words stand for a misused entry, and as many for a misspelling."""
FOREIGN = 0.25
"""For each held-out word, so many are read backwards, to stand for foreign words."""
MOST_IMPORTANCE = 2.0
"""Where unknown or foreign words are few, each counts as at most so many."""
BY_ITSELF = 3
"""One word in so many is rehearsed without its siblings."""
GUESSER_ALONE = {"guesser": 1.0, "edits": -1e3}
MODEL_ALONE = {"guesser": 1e-3, "vote": 1.0}


class Trial(NamedTuple):
    """A case whose `right` readings are known. It `is_lost` if its entry is held out, and is else an exception."""

    case: Case
    right: frozenset[str]
    importance: float
    is_lost: bool

    def accepts(self, candidate: Hypothesis) -> bool:
        """A misspelt word is cut otherwise than the right one, so there the ids tell."""
        return candidate.reading in self.right or candidate.ids in self.right


@dataclass
class Fold:
    """`kept` are the words that the lexicon still explains without the `spellings`."""

    spellings: set[str]
    kept: Analysed
    trials: list[Trial]
    foreign: list[Case]
    siblings: Siblings = NO_SIBLINGS


class Accuracy(NamedTuple):
    """How many held-out words each part gets right, and the whole for each word `by_itself`, without siblings.

    `shown` have a guess by default, and `shown_right` a right one.
    """

    words: int
    entries: int
    combined: int
    by_itself: int
    guesser: int
    neural: int
    shown: int
    shown_right: int


class Rehearsal:
    """`analysed` has words of a corpus if `is_real`, and else sampled ones, from which a guesser must not learn.

    With `exceptions`, listed entries may be misused or misspelt, as a grammar's can in ways that its guesser sees.
    """

    def __init__(self, guesser: Guesser, analysed: Analysed, *, is_real: bool, exceptions: bool) -> None:
        self.guesser, self._analysed, self.is_real, self._has_exceptions = guesser, analysed, is_real, exceptions
        self._uses = {word: [guesser.spellings(a) for a in analyses] for word, analyses in analysed.items()}
        self._counts = Counter(text for uses in self._uses.values() for text in set().union(*uses))
        self._dice = random.Random(0)
        self.weights: dict[str, Weights] = {}
        self._tester = self._without(0)
        self.test = self._fold(0, self._tester, MAX_TEST_WORDS)

    def fit(self, unknown: Sequence[str]) -> None:
        """Fit all but the neural model's say. `unknown` are the corpus's words that the grammar lacks."""
        folds: list[Fold] = []
        for number in track("Holding entries out", range(1, FOLDS)):
            if sum(len(fold.trials) for fold in folds) < ENOUGH_WORDS:
                folds.append(self._fold(number, self._without(number), MAX_FOLD_WORDS))
                gc.collect()  # the fold's guesser is large, and its caches make cycles
        self._fit_guesser(folds, bare_cases(self.guesser, unknown))

    def fit_model(self, voter: Voter) -> None:
        """Fit the say of a model that has seen no word with the `test` fold's spellings."""
        trials = [*self.test.trials, *self._misspelt()]
        votes = voter.votes([trial.case.word for trial in trials])
        for number, (trial, found) in enumerate(zip(trials, votes, strict=True)):
            case = trial.case.with_votes(found, self._tester)
            case.candidates = [c for c in case.candidates if not self._is_held_out(c.analysis)]
            trials[number] = trial._replace(case=case)
        self.test.trials = trials
        self._fit_test(trials, has_votes=True)

    def accuracy(self, threshold: float) -> Accuracy:
        """Score the best guesses for the test fold's words."""
        lost = [trial for trial in self.test.trials if trial.is_lost]
        cases = [trial.case for trial in lost]

        def best(weights: Weights, siblings: Siblings = self.test.siblings) -> list[tuple[bool, float]]:
            scales = Scales(self._tester, self.weights | {"model": weights})
            found = zip(scales.weigh(cases, siblings), lost, strict=True)
            return [(trial.accepts(each[0][0].candidates[0]), each[0][1]) for each, trial in found if each]

        combined = best(self.weights.get("model", MODEL))
        shown = [is_right for is_right, confidence in combined if confidence >= threshold]
        entries = {text for case in cases for text in set().union(*self._uses[case.word])} & self.test.spellings
        return Accuracy(
            words=len(lost),
            entries=len(entries),
            combined=sum(is_right for is_right, _ in combined),
            by_itself=sum(is_right for is_right, _ in best(self.weights.get("model", MODEL), NO_SIBLINGS)),
            guesser=sum(is_right for is_right, _ in best(GUESSER_ALONE)),
            neural=sum(max(t.case.votes, key=t.case.votes.__getitem__, default="") in t.right for t in lost),
            shown=len(shown),
            shown_right=sum(shown),
        )

    # Holding out

    def _spellings(self, number: int) -> set[str]:
        most = max((COMMON if number else COMMON_IN_TEST) * len(self._analysed), COMMON_WORDS)
        rare = (text for text, words in self._counts.items() if words <= most and len(text) >= SHORTEST)
        return {text for text in rare if blake2s(text.encode()).digest()[0] % FOLDS == number}

    def _kept(self, spellings: set[str]) -> Analysed:
        kept = {
            word: [a for a, uses in zip(analyses, self._uses[word], strict=True) if uses.isdisjoint(spellings)]
            for word, analyses in self._analysed.items()
        }
        return {word: analyses for word, analyses in kept.items() if analyses}

    def _without(self, number: int) -> Guesser:
        spellings = self._spellings(number)
        return self.guesser.without(spellings, self._kept(spellings) if self.is_real else {})

    def _fold(self, number: int, guesser: Guesser, most: int) -> Fold:
        spellings = self._spellings(number)
        kept = self._kept(spellings)
        entry_of = {word: min(self._uses[word][0] & spellings) for word in self._analysed if word not in kept}
        # Whole entries are left out of a fold that is too large, so that the others keep their siblings.
        lost = sorted(entry_of, key=lambda word: blake2s(entry_of[word].encode()).digest()[1:])[:most]
        trials = [
            Trial(case, self._readings(case.word), 1 / math.sqrt(self._counts[entry_of[case.word]]), True)
            for case in bare_cases(guesser, lost)
        ]
        importance = np.mean([trial.importance for trial in trials]).item() if trials else 1.0
        misused = bare_cases(guesser, self._exceptions(kept, len(lost)))
        if isinstance(guesser, GrammarGuesser):
            words = self._exceptions(kept, len(lost))
            misused += bare_cases(guesser.misfiling({kept[word][0].root.headword for word in words}), words)
        trials += [Trial(case, self._readings(case.word), importance, False) for case in misused]
        backwards = [word[::-1] for word in self._dice.sample(lost, round(FOREIGN * len(lost)))]
        return Fold(spellings, kept, trials, bare_cases(guesser, backwards) if number else [])

    def _exceptions(self, kept: Analysed, lost: int) -> list[str]:
        return self._dice.sample(list(kept), min(round(EXCEPTIONS * lost), len(kept))) if self._has_exceptions else []

    def _misspelt(self) -> list[Trial]:
        """Return trials of known words with one letter dropped, doubled or changed."""
        meant = {}
        for word in self._exceptions(self.test.kept, len(self.test.trials)):
            at = self._dice.randrange(len(word))
            slip = self._dice.choice(["", word[at] * 2, self._dice.choice(word)])
            meant[word[:at] + slip + word[at + 1 :]] = word
        importance = np.mean([trial.importance for trial in self.test.trials] or [1.0]).item()
        cases = bare_cases(self._tester, [word for word in meant if word and word not in self._analysed])
        return [Trial(case, self._readings(meant[case.word]), importance, False) for case in cases]

    def _readings(self, word: str) -> frozenset[str]:
        return frozenset(name for a in self._analysed[word] for name in (self.guesser.reading(a), a.ids))

    def _is_held_out(self, analysis: Analysis | None) -> bool:
        """Say whether the model's analysis was spelled with a listed entry that is held out."""
        if not analysis or not self._has_exceptions:
            return False
        return not self.guesser.spellings(analysis).isdisjoint(self.test.spellings)

    # Fitting

    @stage("Weighing the evidence")
    def _fit_guesser(self, folds: Sequence[Fold], unknown: Sequence[Case]) -> None:
        measures = self.guesser.measures
        solved = [(fold, trial) for fold in folds for trial in _solvable(fold.trials)]
        trials = [trial for _, trial in solved]
        docket = Docket([trial.case for trial in trials], measures)
        self.weights["alone"] = _fitted_choice(docket.alone, trials, measures)
        scales = Scales(self.guesser, self.weights)
        in_corpus = scales.siblings(unknown)
        for fold in (*folds, self.test):
            fold.siblings = scales.siblings([trial.case for trial in fold.trials if trial.is_lost], in_corpus)
        sheet = docket.with_siblings(_some_by_themselves([fold.siblings for fold, _ in solved]))
        self.weights["guesser"] = _fitted_choice(sheet, trials, {**measures, **SIBLING_MEASURES})
        self._fit_kind(folds, unknown, in_corpus)
        self._fit_test(self.test.trials, has_votes=False)

    def _fit_kind(self, folds: Sequence[Fold], others: Sequence[Case], in_corpus: Siblings) -> None:
        """Tell the held-out words from the corpus's unknown ones and from foreign ones, weighing the three alike."""
        held = [(trial.case, fold.siblings) for fold in folds for trial in fold.trials if trial.case.candidates]
        foreign = [(case, fold.siblings) for fold in folds for case in fold.foreign]
        unknown = [(case, in_corpus) for case in others[:: len(others) // ENOUGH_WORDS + 1]]
        if len(held) < FEWEST_FOR_KIND:
            return
        cases, siblings = zip(*held, *foreign, *unknown, strict=True)
        docket = Docket(cases, self.guesser.measures)
        sheet = docket.with_siblings(_some_by_themselves(siblings))
        # Rare marks would learn the unknown words by heart, and those are the very words to be guessed.
        kinds = docket.kinds(sheet, sheet.scores(self.weights["guesser"])).with_common_marks(max(len(cases) // 50, 50))
        sizes = [len(held), len(foreign), len(unknown)]
        importance = np.repeat([0.5 * min(len(held) / max(size, 1), MOST_IMPORTANCE) for size in sizes], sizes)[
            kinds.words
        ]
        is_held = kinds.words < len(held)
        weights = kinds.fit_chance(is_held.tolist(), importance, {})
        self.weights["kind"] = weights | {TYPICAL: float(np.median(kinds.scores(weights)[is_held]))}

    def _fit_test(self, trials: Sequence[Trial], *, has_votes: bool) -> None:
        """Fit the stages after `guesser`. The trials are few, so each is taken with its siblings and by itself.

        A part that gets more of them right with siblings than the combination does has all the say.
        """
        trials = [trial for trial in trials for _ in range(2)]
        docket, sheet = self._model_sheet(trials)
        options = [GUESSER_ALONE]
        if has_votes:
            solvable = _solvable(trials)
            options = [_fitted_choice(self._model_sheet(solvable)[1], solvable, MODEL), GUESSER_ALONE, MODEL_ALONE]
        model = max(options, key=lambda weights: _right_first(docket.guesses(sheet.scores(weights))[::2], trials[::2]))
        guesses = docket.guesses(sheet.scores(model))
        rows = [(guess, trial) for found, trial in zip(guesses, trials, strict=True) for guess in found]
        is_right = [trial.accepts(guess.candidates[0]) for guess, trial in rows]
        importance = np.array([trial.importance for _, trial in rows])
        self.weights["right"] = rightness(guesses).fit_chance(is_right, importance, RIGHT)
        if has_votes:
            self.weights["model"] = model

    def _model_sheet(self, trials: Sequence[Trial]) -> tuple[Docket, EvidenceTable]:
        """Return the evidence of `model` for pairs of trials, of which only the first has siblings."""
        docket = Docket([trial.case for trial in trials], self.guesser.measures)
        sheet = docket.with_siblings([self.test.siblings, NO_SIBLINGS] * (len(trials) // 2))
        return docket, docket.with_model(sheet.scores(self.weights["guesser"]))


def _solvable(trials: Iterable[Trial]) -> list[Trial]:
    return [trial for trial in trials if any(map(trial.accepts, trial.case.candidates))]


def _fitted_choice(sheet: EvidenceTable, trials: Sequence[Trial], start: Weights) -> dict[str, float]:
    is_right = [trial.accepts(candidate) for trial in trials for candidate in trial.case.candidates]
    importance: Floats = np.array([trial.importance for trial in trials])[sheet.words]
    return sheet.fit_choice(is_right, importance, start)


def _right_first(guesses: Sequence[Sequence[Guess]], trials: Sequence[Trial]) -> int:
    pairs = zip(guesses, trials, strict=True)
    return sum(trial.accepts(found[0].candidates[0]) for found, trial in pairs if found)


def _some_by_themselves(siblings: Sequence[Siblings]) -> list[Siblings]:
    """Take some words' siblings away, so that the weights suit a single word as well as a text."""
    return [own if number % BY_ITSELF else NO_SIBLINGS for number, own in enumerate(siblings)]
