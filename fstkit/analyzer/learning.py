"""Learning statistics from unannotated words."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fstkit.analyzer.analogy import AnalogyGuesser
from fstkit.analyzer.grammar_guesses import GrammarGuesser
from fstkit.analyzer.hypotheses import Analysed, Guesser
from fstkit.analyzer.lemma_index import lemma_index
from fstkit.analyzer.ranking import Ranker, counted
from fstkit.analyzer.rehearsal import Rehearsal
from fstkit.analyzer.statistics import Statistics, adjacent, count, fingerprint, keys_of, tag_sequence
from fstkit.collector import collector_paused
from fstkit.files import stage
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.analysis import Analysis

ROUNDS = 5
MAX_KNOWN, MAX_UNKNOWN = 40_000, 20_000
"""Of a larger corpus, so many types are drawn."""
FEWEST_WORDS, SAMPLED_WORDS = 50, 3000
"""Where the grammar knows fewer words of the corpus than the first, so many sampled words are held out instead."""


class DividedWords(NamedTuple):
    """Distinct words, as the grammar divides them."""

    analysed: Analysed
    unknown: list[str]


def learn(
    grammar: LanguageLike,
    words: Sequence[str],
    *,
    confirmed: Sequence[Analysis] = (),
    guess: bool = True,
) -> Statistics:
    """Count what the grammar analyses among distinct words. With `guess`, also fit how to guess the rest."""
    language = open_language(grammar)
    corpus = divided(language, words)
    statistics = counts(language, corpus, confirmed)
    rehearsal = rehearse(language, statistics, corpus) if guess else None
    return fitted(statistics, rehearsal)


@stage("Analysing the corpus")
@collector_paused()
def divided(language: Language, words: Sequence[str]) -> DividedWords:
    shuffled = random.Random(0).sample(words, len(words))
    analysed: dict[str, list[Analysis]] = {}
    unknown: list[str] = []
    for word, analyses in zip(shuffled, language.machine.analyze_many(shuffled), strict=True):
        if analyses and len(analysed) < MAX_KNOWN:
            analysed[word] = analyses
        elif not analyses and len(unknown) < MAX_UNKNOWN:
            unknown.append(word)
        if (len(analysed), len(unknown)) == (MAX_KNOWN, MAX_UNKNOWN):
            break
    return DividedWords(dict(sorted(analysed.items())), sorted(unknown))


@stage("Counting morphs")
def counts(language: Language, corpus: DividedWords, confirmed: Sequence[Analysis] = ()) -> Statistics:
    """Count slots and morphs by expectation maximisation, and the tags of words without reduplication."""
    analysed = {**corpus.analysed, **{analysis.word: [analysis] for analysis in confirmed}}
    statistics = Statistics()
    for _ in range(ROUNDS):
        statistics = counted(analysed, Ranker(language.machine, statistics))
    statistics.keys = sorted(keys_of(language.machine))
    _forget_names(language, statistics, analysed)
    for analyses in analysed.values():
        plain = [a for a in analyses if not any(morph.slot in language.copying_slots for morph in a.morphs)]
        for analysis in plain:
            count(statistics.tags, adjacent(tag_sequence(analysis)), 1 / len(plain))
    return statistics


def _forget_names(language: Language, statistics: Statistics, analysed: Analysed) -> None:
    """Take out the counts of names, numbers and whatever else a transducer reads by a pattern.

    Those say what the corpus is about, and a fingerprint would not hide them from someone who tries names.
    """
    spelled = {morph for analyses in analysed.values() for a in analyses for morph in a.morphs if morph.headword}
    lemmas = lemma_index(language.machine).classes if language.machine.is_imported else None
    for morph in spelled:
        text = morph.headword
        is_unlisted = lemmas is not None and morph.kind == "root" and text not in lemmas
        if is_unlisted or text != text.lower() or any(map(str.isdigit, text)):
            statistics.morphs.get(morph.slot, {}).pop(fingerprint(morph.id), None)


def rehearse(
    language: Language,
    statistics: Statistics,
    corpus: DividedWords,
    *,
    samples: Sequence[tuple[str, str]] = (),
) -> Rehearsal | None:
    """Fit a guesser, if the language can have one. `samples` are words with their ids, drawn from its machine."""
    guesser: Guesser
    if language.has_grammar:
        guesser = GrammarGuesser(language, statistics)
    elif language.machine.is_imported:
        guesser = AnalogyGuesser.learnt(language.machine, corpus.analysed, samples)
    else:
        return None
    analysed, is_real = corpus.analysed, len(corpus.analysed) >= FEWEST_WORDS or not samples
    if not is_real:
        analysed = divided(language, sorted({word for word, _ in samples[:SAMPLED_WORDS]})).analysed
    rehearsal = Rehearsal(guesser, analysed, is_real=is_real, exceptions=language.has_grammar)
    rehearsal.fit(corpus.unknown)
    return rehearsal


def fitted(statistics: Statistics, rehearsal: Rehearsal | None) -> Statistics:
    """Add what a rehearsal found to some counts."""
    statistics = replace(statistics, is_unfitted=False, guesses={}, unknown=[])
    if not rehearsal:
        return statistics
    weights = {name: dict(found) for name, found in rehearsal.weights.items()}
    return replace(statistics, weights=weights, patterns=rehearsal.guesser.patterns)
