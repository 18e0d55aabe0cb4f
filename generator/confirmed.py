"""Analyses that the linguist has confirmed: `word<TAB>gloss line`, as `analyze --format tsv` prints them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from fstkit.analyzer.combined import Analyzer
from fstkit.analyzer.regeneration import Regenerator, edits
from fstkit.analyzer.statistics import Statistics
from fstkit.errors import InputError, Problem
from fstkit.files import StrPath
from fstkit.grammar.alphabet import nfd
from fstkit.language import Language
from fstkit.machine.analysis import Analysis
from fstkit.neural.morph_units import unaligned
from generator.analysis_tables import read_rows
from generator.training_pairs import MAX_EDITS, Pair, parts


def read_confirmed(language: Language, path: StrPath) -> list[Analysis]:
    """A word may have one root or noun that the lexicon lacks, or else be a few letters off the grammar's spelling."""
    rows = read_rows(language.machine, path)
    words = list(language.machine.standardize(row.word for row in rows))
    known, guessed = language.machine.analyze_many(words), Analyzer(language, Statistics()).guess_many(words)
    confirmed, problems = [], []
    for row, word, listed, guesses in zip(rows, words, known, guessed, strict=True):
        if found := row.gloss and _reading(language, word, row.gloss, [*listed, *guesses]):
            confirmed.append(found)
        else:
            cause = f"the grammar cannot read `{word}` as `{row.gloss or row.features}`, or as anything near it"
            remedy = "Check the gloss line. If the word is irregular and has a new root too, add the root first."
            problems.append(Problem(cause, remedy, row.source))
    if problems:
        raise InputError(*problems)
    return confirmed


def _reading(language: Language, word: str, gloss: str, analyses: Sequence[Analysis]) -> Analysis | None:
    if found := next((analysis for analysis in analyses if analysis.gloss == gloss), None):
        return found
    if not language.has_grammar:
        units = unaligned(word, parts(language.machine, Pair(word, gloss, gloss, gloss))).units
        has_tags = any(not unit.spelled for unit in units)
        return Regenerator(language.machine)(word, units)[0].analysis if has_tags else None
    near = [(edits(nfd(analysis.word), nfd(word)), analysis) for analysis in language.machine.generate(gloss)]
    distance, nearest = min(near, key=lambda item: item[0], default=(0, None))
    return replace(nearest, word=word) if nearest and distance <= MAX_EDITS else None
