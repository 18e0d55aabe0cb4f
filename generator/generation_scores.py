"""Scoring the words that a grammar generates against a UniMorph table."""

from __future__ import annotations

from fstkit.errors import bad_input
from fstkit.files import StrPath
from fstkit.grammar.bundles import atoms_of
from fstkit.language import LanguageLike, load
from generator.analysis_tables import AnalysedWord, read_rows
from generator.scoring import GoldScores, Miss, rate


def evaluate_generation(grammar: LanguageLike, gold: StrPath) -> GoldScores:
    """Score each cell once. Where the table gives it several forms, any is right."""
    machine = load(grammar)
    cells: dict[tuple[str, frozenset[str]], list[AnalysedWord]] = {}
    for row in read_rows(machine, gold):
        if not row.lemma:
            remedy = "Give UniMorph's `lemma<TAB>form<TAB>features`."
            raise bad_input("generation cannot be scored on gloss lines", remedy, *row.source)
        cells.setdefault((row.lemma, atoms_of(row.features)), []).append(row)
    answered = among = 0
    misses = []
    for rows in cells.values():
        right = {row.word for row in rows}
        words = machine.inflect(rows[0].lemma, rows[0].features)
        answered += bool(words)
        among += not right.isdisjoint(words)
        if not words or words[0] not in right:
            kind = "no word" if not words else "wrong word" if right.isdisjoint(words) else "ranking"
            misses.append(Miss(f"{rows[0].lemma} {rows[0].features}", kind, rows[0].word, "".join(words[:1])))
    figures = {
        "coverage": rate(answered, len(cells)),
        "accuracy": rate(len(cells) - len(misses), len(cells)),
        "any answer right": rate(among, len(cells)),
    }
    return GoldScores(figures, misses)
