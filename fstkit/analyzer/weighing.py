"""From a word's candidates to its guesses, in stages that each have fitted weights.

`alone` scores a candidate by its own evidence, which decides what the word counts for as a sibling of others.
`guesser` adds the siblings, and `model` the neural model's vote. `right` turns a reading's share into the chance that
it is right if the word is of a kind that the grammar describes, and `kind` is the chance of that.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from fstkit.analyzer.choices import EvidenceTable, Floats, Weights, logistic
from fstkit.analyzer.hypotheses import Guesser, Hypothesis
from fstkit.analyzer.model_votes import Vote
from fstkit.analyzer.resemblance import SPELLING
from fstkit.analyzer.siblings import LEAST_GAIN, LEAST_SHARE, Siblings, Support
from fstkit.analyzer.siblings import MEASURES as SIBLING_MEASURES
from fstkit.collector import collector_paused
from fstkit.files import track

MAX_GUESSES = 10
MODEL = {"guesser": 1.0, "vote": 0.3, "vote for the entry": 0.2, "edits": -6.0, "no new entry": 0.0}
RIGHT = {"always": 0.0, "share": 1.0, "share of the entry": 0.0, "first": 0.0}
LEAST_VOTE = 0.001
LISTED = 0.001
"""About the share of a corpus that one listed entry has."""
UNGUESSABLE = 0.05
"""The chance that a word is of the grammar's kind if the guesser has no reading of it."""
CAPITAL = 0.2
"""A capital multiplies the odds of that by this, since most unknown words that have one are names."""
FEW_HOSTS, PER_HOST, MOST_FOR_HOSTS = 2.0, 2.0, 10.0
"""Each host beyond a few adds to the log odds of a new morph, since it would else take a new root of its own.

This is not fitted: such morphs are frequent and few, so those that `model` is fitted on may include none.
"""
TYPICAL = "typical"
"""Names the score of an ordinary held-out word among the weights of `kind`."""
KIND = {"always": -3.0, "explained": 0.8, "siblings": 2.0, TYPICAL: 2.0}
"""Where too few words could be held out, a guess is likely if affixes explain four letters or it has a sibling."""


class Guess(NamedTuple):
    """A reading, by its candidates, best first. `share` and `entry_share` are its own and its new entry's."""

    candidates: list[Hypothesis]
    share: float
    entry_share: float


@dataclass
class Case:
    """A word and its candidates. The model has `votes` for readings, and its own candidates have `edits`, by ids."""

    word: str
    candidates: list[Hypothesis]
    votes: dict[str, float] = field(default_factory=dict)
    edits: dict[str, int] = field(default_factory=dict)

    def with_votes(self, votes: Sequence[Vote], guesser: Guesser) -> Case:
        case = Case(self.word, [*self.candidates])
        proposed = {candidate.reading for candidate in self.candidates}
        for regenerated, probability in votes:
            reading = guesser.reading(regenerated[0].analysis)
            case.votes[reading] = case.votes.get(reading, 0.0) + probability
            if reading not in proposed:
                case.candidates += [guesser.candidate(analysis) for analysis, _ in regenerated]
                case.edits |= {analysis.ids: edits for analysis, edits in regenerated}
        return case

    def model_measures(self) -> Iterator[tuple[float, ...]]:
        """Yield the measures of `MODEL` after the first."""
        by_reading = {candidate.reading: _entry(candidate) for candidate in self.candidates}
        by_entry: dict[str, float] = {}
        for reading, vote in self.votes.items():
            by_entry[by_reading.get(reading, "")] = by_entry.get(by_reading.get(reading, ""), 0.0) + vote
        for candidate in self.candidates:
            votes = self.votes.get(candidate.reading, 0.0), by_entry.get(_entry(candidate), 0.0)
            logs = (math.log(vote + LEAST_VOTE) for vote in votes)
            yield *logs, self.edits.get(candidate.ids, 0), not candidate.headword


class Docket:
    """Cases that are weighed together."""

    def __init__(self, cases: Sequence[Case], measures: Weights) -> None:
        self.cases, self.rows = cases, [candidate for case in cases for candidate in case.candidates]
        self.spans = [slice(*span) for span in pairwise(accumulate((len(c.candidates) for c in cases), initial=0))]
        self._measures = measures
        words = (number for number, case in enumerate(cases) for _ in case.candidates)
        self.alone = EvidenceTable.of(
            words, measures, [row.measures for row in self.rows], [row.marks for row in self.rows]
        )

    def supports(self, weights: Weights) -> list[Support]:
        """Return what the words give to their candidates' entries, by the weights of `alone`."""
        sheet = self.alone
        shares = sheet.shares(sheet.scores(weights))
        # The unfitted weights give probabilities, of which the new entry's spelling is a factor.
        unfitted = sheet.shares(sheet.scores(self._measures))
        gains = np.logaddexp(0, np.log(LISTED * unfitted + 1e-300) - sheet.scores(SPELLING))
        rows = np.flatnonzero((shares >= LEAST_SHARE) | (gains >= LEAST_GAIN))
        return [
            Support(
                self.cases[sheet.words[row]].word, entry, shares[row].item(), gains[row].item(), self.rows[row].host
            )
            for row in rows.tolist()
            if (entry := self.rows[row].headword)
        ]

    def with_siblings(self, siblings: Sequence[Siblings]) -> EvidenceTable:
        """Return the evidence of `guesser`, given the siblings of each case."""
        found = (own.measures(case.word, case.candidates) for own, case in zip(siblings, self.cases, strict=True))
        measures = np.array([row for rows in found for row in rows]).reshape(-1, len(SIBLING_MEASURES))
        return self.alone.plus(SIBLING_MEASURES, measures)

    def with_model(self, scores: Floats) -> EvidenceTable:
        """Return the evidence of `model`, from the scores of `guesser`."""
        measures = [row for case in self.cases for row in case.model_measures()]
        return EvidenceTable.of(self.alone.words, list(MODEL)[1:], measures).plus(["guesser"], scores)

    def guesses(self, scores: Floats) -> list[list[Guess]]:
        """Return each word's best readings. Candidates that have the same one pool their shares."""
        shares = self.alone.shares(scores).tolist()
        return [_pooled(case.candidates, shares[span]) for case, span in zip(self.cases, self.spans, strict=True)]

    def kinds(self, sheet: EvidenceTable, scores: Floats) -> EvidenceTable:
        """Return the evidence of `kind`: that of the guesser's best candidate, if a word has one."""
        is_own = [candidate.ids not in case.edits for case in self.cases for candidate in case.candidates]
        scores = np.where(is_own, scores, -1e6)
        best = [span.start + int(scores[span].argmax()) for span in self.spans if any(is_own[span])]
        words = sheet.words[best]
        extra = []
        for row, word, share in zip(best, words, sheet.shares(scores)[best], strict=True):
            text, entry = self.cases[word].word, self.rows[row].headword
            extra.append((1.0, share, len(text), len(text) - len(entry.text if entry else "")))
        marks = [self.rows[row].marks for row in best]
        kinds = EvidenceTable.of(words, ("always", "share", "word length", "explained"), extra, marks)
        return kinds.plus(sheet.names, sheet.measures[best])


class Scales:
    """The weights of all stages, which are their defaults where none were fitted."""

    def __init__(self, guesser: Guesser, weights: Mapping[str, Weights]) -> None:
        self.guesser, self._fitted = guesser, weights

    @cached_property
    def weights(self) -> dict[str, Weights]:
        alone = self.guesser.measures
        defaults = {"alone": alone, "guesser": {**alone, **SIBLING_MEASURES}, "model": MODEL, "right": RIGHT}
        return {**defaults, "kind": KIND, **self._fitted}

    def siblings(self, cases: Sequence[Case], base: Siblings | None = None) -> Siblings:
        """Count the support among some words, which have no candidates from the model yet."""
        return Siblings(Docket(cases, self.guesser.measures).supports(self.weights["alone"]), base)

    def weigh(
        self, cases: Sequence[Case], siblings: Siblings, capitals: Sequence[bool] = ()
    ) -> list[list[tuple[Guess, float]]]:
        """Return each word's guesses, best first, with the chance that each is right.

        `capitals` says of each word whether it was typed with one. By default none was.
        """
        docket, weights = Docket(cases, self.guesser.measures), self.weights
        sheet = docket.with_siblings([siblings] * len(cases))
        scores = sheet.scores(weights["guesser"])
        kinds = docket.kinds(sheet, scores)
        has_capital = np.array(capitals or [False] * len(cases), bool)
        odds = kinds.scores(weights["kind"]) + math.log(CAPITAL) * has_capital[kinds.words]
        # The corpus's unknown words stood for other kinds, though many are not. So a typical word counts as sure.
        typical = logistic(np.array(weights["kind"].get(TYPICAL, 0.0)))
        belongs = np.full(len(cases), UNGUESSABLE)
        belongs[kinds.words] = np.minimum(logistic(odds) / typical, 1.0)
        hosts = np.array([siblings.hosts(candidate) for candidate in docket.rows])
        for_hosts = np.clip(PER_HOST * (hosts - FEW_HOSTS), 0.0, MOST_FOR_HOSTS)
        guesses = docket.guesses(docket.with_model(scores).scores(weights["model"]) + for_hosts)
        chances = iter(logistic(rightness(guesses).scores(weights["right"])).tolist())
        weighed = []
        for found, chance in zip(guesses, belongs.tolist(), strict=True):
            falling = accumulate([chance * next(chances) for _ in found], min)
            weighed.append(list(zip(found, falling, strict=True)))
        return weighed


@collector_paused()
def bare_cases(guesser: Guesser, words: Sequence[str]) -> list[Case]:
    """Return words with their candidates, but without the analyses, which are large."""
    found = zip(track("Guessing", words), guesser.propose(words), strict=True)
    return [Case(word, [candidate._replace(analysis=None) for candidate in candidates]) for word, candidates in found]


def rightness(guesses: Sequence[Sequence[Guess]]) -> EvidenceTable:
    """Return the evidence of `right`."""
    rows = [(word, rank, guess) for word, found in enumerate(guesses) for rank, guess in enumerate(found)]
    measures = [(1.0, _log_odds(guess.share), _log_odds(guess.entry_share), not rank) for _, rank, guess in rows]
    return EvidenceTable.of((word for word, _, _ in rows), RIGHT, measures)


def _entry(candidate: Hypothesis) -> str:
    return f"{candidate.headword.key} {candidate.headword.text}" if candidate.headword else ""


def _pooled(candidates: Sequence[Hypothesis], shares: Sequence[float]) -> list[Guess]:
    readings: dict[str, float] = {}
    entries: dict[str, float] = {}
    best: dict[str, list[Hypothesis]] = {}
    for share, candidate in sorted(zip(shares, candidates, strict=True), key=lambda pair: -pair[0]):
        readings[candidate.reading] = readings.get(candidate.reading, 0.0) + share
        entries[_entry(candidate)] = entries.get(_entry(candidate), 0.0) + share
        best.setdefault(candidate.reading, []).append(candidate)
    ranked = sorted(readings, key=lambda reading: -round(readings[reading], 9))[:MAX_GUESSES]
    return [Guess(best[reading], readings[reading], entries[_entry(best[reading][0])]) for reading in ranked]


def _log_odds(share: float) -> float:
    return math.log((share + 0.001) / (1.001 - share))
