"""Learning statistics from unannotated words, by expectation maximisation."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fstkit.analyzer.guesses import Guesses
from fstkit.analyzer.ranking import Ranker, shares
from fstkit.analyzer.statistics import Statistics, Table, adjacent, count, keys_of, tag_sequence
from fstkit.files import stage
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.machine import Machine

ROUNDS = 5
LEAST_SHARE = 0.01


class _Evidence(NamedTuple):
    """`odds` are those of the rest of a word, against its being of no kind that the grammar describes."""

    odds: float
    prior: float


@stage("Learning from the corpus")
def learn(
    grammar: LanguageLike, words: Sequence[str], *, confirmed: Sequence[Analysis] = (), guess: bool = True
) -> Statistics:
    """Count what the grammar analyses among distinct words. With `guess`, also weigh the guesses for the rest."""
    language = open_language(grammar)
    analysed = dict(zip(words, language.machine.analyze_many(words), strict=True))
    analysed |= {analysis.word: [analysis] for analysis in confirmed}
    statistics = _counts(language.machine, [analyses for analyses in analysed.values() if analyses])
    statistics.keys = sorted(keys_of(language.machine))
    for analyses in analysed.values():
        plain = [a for a in analyses if not any(morph.slot in language.copying_slots for morph in a.morphs)]
        for analysis in plain:
            count(statistics.tags, adjacent(tag_sequence(analysis)), 1 / len(plain))
    if guess and language.has_grammar:
        statistics.unknown = [word for word, analyses in analysed.items() if not analyses]
        sure: Table = {}
        count(sure, ((morph.id, a.word) for a in confirmed for morph in a.morphs if morph.is_guessed), 1.0)
        statistics.guesses = _support(language, statistics, Guesses(language.grammar, statistics), sure)
    return statistics


def _counts(machine: Machine, words: Sequence[Sequence[Analysis]]) -> Statistics:
    statistics = Statistics()
    for _ in range(ROUNDS):
        ranker, statistics = Ranker(machine, statistics), Statistics()
        for analyses in words:
            for analysis, share in zip(analyses, shares([ranker.log_probability(a) for a in analyses]), strict=True):
                statistics.add(analysis, share)
    return statistics


def _support(language: Language, statistics: Statistics, guesses: Guesses, sure: Table) -> Table:
    """Share each unknown word among its guesses, by the support that they have from the other words."""
    candidates = dict(_candidates(language, statistics, guesses))
    support = sure
    for number in range(ROUNDS):
        totals = {guess: sum(words.values()) for guess, words in support.items()}
        previous, support = support, {guess: dict(words) for guess, words in sure.items()}
        for word, found in candidates.items():
            weights = {
                guess: odds * (prior + max(totals.get(guess, 0.0) - previous.get(guess, {}).get(word, 0.0), 0.0))
                for guess, (odds, prior) in found.items()
            }
            # No word alone is evidence enough for a long spelling, so at first each is taken to need some guess.
            total = sum(weights.values()) + (1 if number else 1e-300)
            for guess, weight in weights.items():
                if weight >= LEAST_SHARE * total:
                    support.setdefault(guess, {})[word] = weight / total
    return support


def _candidates(
    language: Language, statistics: Statistics, guesses: Guesses
) -> Iterator[tuple[str, dict[str, _Evidence]]]:
    """Yield each unknown word with the evidence for each morph that is guessed in it, by id."""
    ranker = Ranker(language.machine, statistics)
    for word, analyses in zip(statistics.unknown, language.guess_many(statistics.unknown), strict=True):
        odds: dict[str, float] = {}
        morphs: dict[str, Morph] = {}
        other = guesses.log_other(word)
        for analysis in analyses:
            for morph in (morph for morph in analysis.morphs if morph.is_guessed):
                morphs[morph.id] = morph
                odds[morph.id] = odds.get(morph.id, 0.0) + math.exp(min(ranker.log_probability(analysis) - other, 600))
        yield word, {guess: _Evidence(odds[guess], guesses.prior(morph)) for guess, morph in morphs.items()}
