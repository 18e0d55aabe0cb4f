"""Analyses that the linguist has confirmed: `word<TAB>gloss line`, as `analyze --format tsv` prints them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fstkit.analyzer.open_classes import OpenClasses
from fstkit.analyzer.reduplicated_guesses import Reduplicator
from fstkit.errors import InputError, Problem
from fstkit.files import StrPath
from fstkit.language import Language
from fstkit.machine.analysis import Analysis
from generator.analysis_tables import read_rows
from generator.teachers import teacher_for


def read_confirmed(language: Language, path: StrPath) -> list[Analysis]:
    """Read the analyses. A word may have one morph that the lexicon lacks, or be a few letters off its spelling."""
    rows = read_rows(language.machine, path)
    words = list(language.machine.standardize(row.word for row in rows))
    known, guessed = language.machine.analyze_many(words), _guesses(language, words)
    confirmed, problems = [], []
    for row, word, listed, guesses in zip(rows, words, known, guessed, strict=True):
        found = next((analysis for analysis in [*listed, *guesses] if analysis.gloss == row.gloss), None)
        if row.gloss and not found:
            found = teacher_for(language).irregular(word, row.gloss)
        if found:
            confirmed.append(found)
        else:
            cause = f"the grammar cannot read `{word}` as `{row.gloss or row.features}`, or as anything near it"
            remedy = "Check the gloss line. If the word is irregular and has a new root too, add the root first."
            problems.append(Problem(cause, remedy, row.source))
    if problems:
        raise InputError(*problems)
    return confirmed


def _guesses(language: Language, words: Sequence[str]) -> Iterator[list[Analysis]]:
    """Yield all that a grammar's guesser reads in each word, however unlikely."""
    if not language.has_grammar:
        yield from ([] for _ in words)
        return
    classes, reduplicator = OpenClasses(language.grammar), Reduplicator(language)
    for word, found in zip(words, language.guess_many(words), strict=True):
        yield [classes.glossed(analysis) for analysis in (*found, *reduplicator.analyses(word, list))]
