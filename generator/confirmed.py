"""Analyses that the linguist has confirmed: `word<TAB>gloss line`, as `analyze --format tsv` prints them."""

from __future__ import annotations

from fstkit.analyzer.combined import Analyzer
from fstkit.analyzer.corpus import plain
from fstkit.analyzer.sources import Sources
from fstkit.analyzer.statistics import Statistics
from fstkit.errors import InputError, Problem
from fstkit.files import StrPath
from fstkit.machine.analysis import Analysis
from generator.tables import read_rows


def read_confirmed(sources: Sources, path: StrPath) -> list[Analysis]:
    """A word may have one root or noun that the lexicon lacks, which is its own gloss."""
    rows = read_rows(path, ("word", "gloss"))
    words = [plain(sources.machine, cells[0]) for _, cells in rows]
    known, guessed = sources.machine.analyze_many(words), Analyzer(sources, Statistics()).guess_many(words)
    confirmed, problems = [], []
    for (source, (word, gloss, *_)), listed, guesses in zip(rows, known, guessed, strict=True):
        if found := next((analysis for analysis in (*listed, *guesses) if analysis.gloss == gloss), None):
            # A word in a variant spelling is trained on as the grammar spells it.
            confirmed.append(max(sources.guesser.realize(found.ids), key=lambda analysis: analysis.word == found.word))
        else:
            remedy = "Check the gloss line. If it is right, the grammar needs more than a new root or noun for it."
            problems.append(Problem(f"neither the grammar nor its guesser reads `{word}` as `{gloss}`", remedy, source))
    if problems:
        raise InputError(*problems)
    return confirmed
