"""The metrics of Lane and Bird (2020), sections 3.2 and 5, with 95% confidence intervals."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fstkit.collector import collector_paused
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.analysis import Analysis
from fstkit.machine.text import AnalyzeMany
from generator.gold import Answer, Gloss, Gold
from generator.syncretism import are_alike, syncretic

Z = 1.959964
RESAMPLES = 1000
BLOCK = 1000
"""How many words are summed in one product of matrices."""


class Figure(NamedTuple):
    """A percentage and its interval. `basis` says what it is a share of."""

    value: float
    low: float
    high: float
    basis: str = ""

    def __str__(self) -> str:
        return "-" if math.isnan(self.value) else f"{self.value:.1f} ({self.low:.1f}-{self.high:.1f})"


class Miss(NamedTuple):
    word: str
    kind: str
    gold: str
    best: str


@dataclass(frozen=True)
class GoldScores:
    figures: dict[str, Figure]
    misses: list[Miss]

    @property
    def errors(self) -> Counter[str]:
        return Counter(miss.kind for miss in self.misses)

    def as_json(self) -> dict[str, object]:
        figures = {name: figure._asdict() for name, figure in self.figures.items() if figure.basis != "0/0"}
        return {**figures, "errors": self.errors, "misses": [miss._asdict() for miss in self.misses]}

    def as_text(self, *, misses: bool = False) -> str:
        lines = [f"{name:<25}{figure!s:>20}   {figure.basis}" for name, figure in self.figures.items()]
        for kind, number in self.errors.most_common():
            lines.append(f"error: {kind:<30}{number:>8}   {number / len(self.misses):.0%} of errors")
        if misses:
            lines += ["\t".join(map(str, miss)) for miss in self.misses]
        return "\n".join(lines)


def rate(right: int, total: int) -> Figure:
    """Return a share with Wilson's interval."""
    if not total:
        return Figure(math.nan, math.nan, math.nan, "0/0")
    middle = (right + Z**2 / 2) / (total + Z**2)
    half = Z * math.sqrt(right * (total - right) / total + Z**2 / 4) / (total + Z**2)
    return Figure(100 * right / total, 100 * max(middle - half, 0), 100 * min(middle + half, 1), f"{right}/{total}")


@collector_paused()
def evaluate(grammar: LanguageLike, gold: Gold, analyze_many: AnalyzeMany | None = None) -> GoldScores:
    """Score each word's best analysis, up to syncretism. The default is the grammar's own order."""
    language = open_language(grammar)
    judge = _GoldJudge(language)
    predicted = dict(zip(gold, (analyze_many or language.machine.analyze_many)(gold), strict=True))
    misses, tags = [], []
    anywhere = 0
    copies: Counter[tuple[bool, bool]] = Counter()
    for word, answers in gold.items():
        found = predicted[word]
        variants = _variants(language, found, answers[0])
        is_right = any(answer.matches(variant) for answer in answers for variant in variants)
        is_listed = is_right or judge.any_right(found[1:], answers)
        anywhere += is_listed
        if not is_right:
            kind = "ranking" if is_listed else judge.error_class(word, answers, found[:1])
            misses.append(_miss(word, kind, answers[0], found))
        tags.append(judge.nearest_tags(answers, variants))
        is_copied = any(morph.kind == "reduplicant" for analysis in found[:1] for morph in analysis.morphs)
        copies[any(map(judge.is_reduplicated, answers)), is_copied] += 1
    right, covered, both = len(gold) - len(misses), sum(map(bool, predicted.values())), copies[True, True]
    figures = {
        "accuracy": rate(right, len(gold)),
        "coverage": rate(covered, len(gold)),
        "precision": rate(right, covered),
        "any analysis right": rate(anywhere, len(gold)),
        **dict(zip(("tag precision", "tag recall", "tag F1"), _macro(tags), strict=True)),
        "reduplication precision": rate(both, both + copies[False, True]),
        "reduplication recall": rate(both, both + copies[True, False]),
    }
    return GoldScores(figures, misses)


def _variants(language: Language, found: Sequence[Analysis], answer: Answer) -> list[Analysis]:
    """Return the best analysis and those that are syncretic with it, or just a right one if that is at hand."""
    for analysis in found:
        if _is_exactly(answer, analysis) and (analysis is found[0] or are_alike(analysis, found[0])):
            return [analysis]
    return syncretic(language, found[0]) if found else []


def _is_exactly(answer: Answer, analysis: Analysis) -> bool:
    """Say whether an analysis is right to the last tag, so that no variant of it could do better."""
    return answer.text == answer.text_of(analysis) and answer.matches(analysis)


def _miss(word: str, kind: str, answer: Answer, found: Sequence[Analysis]) -> Miss:
    best = f"{found[0].lemma if answer.lemma else ''} {answer.text_of(found[0])}" if found else ""
    return Miss(word, kind, f"{answer.lemma} {answer.text}".strip(), best.strip())


class _GoldJudge:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._morphs = [s.morph for s in language.machine.lexicon.symbols if s.morph and s.morph.gloss]
        self._glosses = {tag for morph in self._morphs for tag in Gloss.tags(morph.gloss)}
        self._headwords = {headword for headword, _ in language.machine.lexicon.roots}
        whole = language.variant(language.recipe._replace(without=()))
        self._copies = [s.morph for s in whole.lexicon.symbols if s.morph and s.morph.kind == "reduplicant"]

    def any_right(self, analyses: Iterable[Analysis], answers: Sequence[Answer]) -> bool:
        lemmas = {answer.lemma for answer in answers}
        possible = [analysis for analysis in analyses if "" in lemmas or analysis.lemma in lemmas]
        if any(_is_exactly(answer, analysis) for analysis in possible for answer in answers):
            return True
        return any(a.matches(v) for analysis in possible for v in syncretic(self._language, analysis) for a in answers)

    def is_reduplicated(self, answer: Answer) -> bool:
        if isinstance(answer, Gloss):
            return "~" in answer.text
        return any(copy.features and answer.tags(copy.features) <= answer.tags(answer.text) for copy in self._copies)

    def nearest_tags(
        self, answers: Sequence[Answer], variants: Sequence[Analysis]
    ) -> tuple[Counter[str], Counter[str]]:
        """Return the tags of the gold answer and the syncretic variant that differ least. A root is no tag."""

        def tags(answer: Answer, text: str) -> Counter[str]:
            found = answer.tags(text)
            return Counter({tag: n for tag, n in found.items() if answer.lemma or tag in self._glosses})

        texts = dict.fromkeys(answers[0].text_of(variant) for variant in variants) or [""]
        if answers[0].text in texts:
            gold = tags(answers[0], answers[0].text)
            return gold, gold
        options = [(tags(answer, answer.text), tags(answer, text)) for answer in answers for text in texts]
        return min(options, key=lambda both: (both[0] - both[1]).total() + (both[1] - both[0]).total())

    def error_class(self, word: str, answers: Sequence[Answer], best: Sequence[Analysis]) -> str:
        """Name what the grammar would need for the gold answer, by the paper's classes."""
        language = self._language
        if any(map(self.is_reduplicated, answers)):
            return "reduplication"
        if not language.has_grammar:
            return "other"
        guesses = next(language.guess_many([word]))

        def by_guess(test: Callable[[Analysis], bool]) -> bool:
            return self.any_right(filter(test, guesses), answers)

        if all(answer.lemma and answer.lemma not in self._headwords for answer in answers):
            return "unknown root"
        if self.any_right(language.variant(language.recipe._replace(loose=True)).analyze(word), answers):
            return "alternation"
        if by_guess(lambda guess: not guess.root.is_guessed and any(morph.is_guessed for morph in guess.morphs)):
            return "unknown incorporated noun"
        if by_guess(lambda guess: guess.root.is_guessed and guess.lemma in self._headwords):
            return "inflection"
        if by_guess(lambda guess: guess.root.is_guessed):
            return "unknown root"
        return "inflection" if any(a.lemma == b.lemma for a in answers for b in best) else "other"


def _macro(words: Sequence[tuple[Counter[str], Counter[str]]]) -> list[Figure]:
    """Average precision, recall and F1 over the gold's tags. The intervals come from resampling the words."""
    columns = {tag: column for column, tag in enumerate(sorted({tag for gold, _ in words for tag in gold}))}
    if not columns:
        return [rate(0, 0)] * 3
    dice, size = np.random.default_rng(0), len(words)
    draws = np.ones((1 + RESAMPLES, size), np.uint8)  # how often each word counts: once, and then in each resample
    for drawn in draws[1:]:
        drawn[:] = np.bincount(dice.integers(size, size=size), minlength=size)
    totals = np.zeros((len(draws), 3 * len(columns)))
    for start in range(0, size, BLOCK):
        block = words[start : start + BLOCK]
        counts = np.zeros((len(block), 3, len(columns)), np.float32)
        for side in (0, 1):
            for row, tags in enumerate(word[side] for word in block):
                for tag in tags.keys() & columns.keys():
                    counts[row, side, columns[tag]] = tags[tag]
        counts[:, 2] = counts[:, :2].min(axis=1)
        totals += draws[:, start : start + BLOCK].astype(np.float32) @ counts.reshape(len(block), -1)
    gold, found, both = np.split(totals, 3, axis=1)
    shares = both / np.maximum(found, 1), both / np.maximum(gold, 1), 2 * both / np.maximum(gold + found, 1)
    averages = 100 * np.sum(shares, axis=2) / np.maximum((gold > 0).sum(axis=1), 1)
    lows, highs = np.percentile(averages[:, 1:], (2.5, 97.5), axis=1).tolist()
    return [Figure(*three, f"{len(columns)} tags") for three in zip(averages[:, 0].tolist(), lows, highs, strict=True)]
