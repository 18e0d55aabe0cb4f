"""How much of a corpus a grammar analyses, and what it most often misses."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import log
from pathlib import Path
from typing import Any, NamedTuple

from fstkit.corpora.word_counts import count_words
from fstkit.files import StrPath
from fstkit.files.html_pages import render_page
from fstkit.language import Language, LanguageLike, open_language
from fstkit.workbench.phrases import columns, counted
from fstkit.workbench.suggestions import MAX_TYPED_LENGTH
from fstkit.workbench.why.explaining import why

MOST_ANALYSES_PLOTTED = 6
SHORT, LARGE = 4, 100
"""A word of so few letters is near some word of a grammar with so many roots by chance alone."""


class Missing(NamedTuple):
    word: str
    tokens: int
    reason: str


@dataclass(frozen=True)
class Coverage:
    """`analyses` has each type's number of analyses. `causes` groups the commonest missing types by their obstacle."""

    language: str
    corpus: str
    counts: Counter[str]
    analyses: Mapping[str, int]
    causes: Mapping[str, list[Missing]]

    @property
    def missing(self) -> list[tuple[str, int]]:
        """Every type without an analysis, with its tokens, the commonest first."""
        found = ((word, count) for word, count in self.counts.items() if not self.analyses[word])
        return sorted(found, key=lambda pair: (-pair[1], pair[0]))

    def total(self, *, least: int = 0) -> tuple[int, int]:
        """Count the types and the tokens that have at least so many analyses."""
        counts = [count for word, count in self.counts.items() if self.analyses[word] >= least]
        return len(counts), sum(counts)

    def as_json(self) -> dict[str, Any]:
        totals = {"all": self.total(), "analysed": self.total(least=1), "ambiguous": self.total(least=2)}
        return {name: {"types": types, "tokens": tokens} for name, (types, tokens) in totals.items()} | {
            "causes": {cause: [word._asdict() for word in words] for cause, words in self.causes.items()},
            "missing": dict(self.missing),
        }

    def as_text(self, shown: int = 8) -> str:
        lines = columns(self._summary())
        if self.causes:
            explained = counted(sum(map(len, self.causes.values())), "commonest missing type")
            lines += ["", f"The {explained.removeprefix('1 ')}, by likely cause:"]
        for cause, words in self.causes.items():
            tokens = sum(word.tokens for word in words)
            lines += ["", f"{cause}: {counted(len(words), 'type')}, {counted(tokens, 'token')}"]
            lines += columns([[f"{word.tokens:>7,}", word.word, word.reason] for word in words[:shown]])
            if len(words) > shown:
                lines.append(f"{'':9}and {len(words) - shown} more")
        return "\n".join(lines)

    def as_html(self) -> str:
        capped = Counter(min(count, MOST_ANALYSES_PLOTTED) for count in self.analyses.values())
        labels = ["none", *map(str, range(1, MOST_ANALYSES_PLOTTED)), f"{MOST_ANALYSES_PLOTTED} or more"]
        covered = list(accumulate((count for _, count in self.missing), initial=self.total(least=1)[1]))
        span = log(max(len(covered), 2))
        added = sorted({round(len(covered) ** (step / 100)) - 1 for step in range(101)})
        return render_page(
            __file__,
            "coverage.html",
            report=self,
            summary=self._summary(),
            ambiguity=[(label, capped[count]) for count, label in enumerate(labels)],
            curve=[(log(n + 1) / span, covered[n] / covered[-1]) for n in added],
            ticks=[(log(n + 1) / span, f"{n:,}") for n in (0, *(10**power for power in range(8))) if n < len(covered)],
            causes=[(cause, sum(word.tokens for word in words)) for cause, words in self.causes.items()],
            explained=sum(map(len, self.causes.values())),
        )

    def _summary(self) -> list[list[str]]:
        def shares(least: int) -> list[str]:
            pairs = zip(self.total(least=least), self.total(), strict=True)
            return [f"{part:,} ({part / whole:.1%})" for part, whole in pairs]

        sums = sum(self.analyses.values()), sum(self.analyses[word] * count for word, count in self.counts.items())
        means = [f"{total / (count or 1):.2f}" for total, count in zip(sums, self.total(least=1), strict=True)]
        return [
            ["", "types", "tokens"],
            ["all", *(f"{count:,}" for count in self.total())],
            ["analysed", *shares(1)],
            ["ambiguous", *shares(2)],
            ["analyses of an analysed word", *means],
        ]


def coverage(grammar: LanguageLike, corpus: StrPath, *, top: int = 100) -> Coverage:
    """Analyse a text or a list of counts, and find the likely cause for the `top` commonest missing types."""
    language = open_language(grammar)
    typed = count_words(language.machine, corpus)
    counts: Counter[str] = Counter()
    for word, count in zip(language.machine.standardize(typed), typed.values(), strict=True):
        counts[word] += count
    analyses = dict(zip(counts, map(len, language.machine.analyze_many(counts)), strict=True))
    report = Coverage(language.machine.language, Path(os.fspath(corpus)).name, counts, analyses, {})
    causes: dict[str, list[Missing]] = {}
    for word, count in report.missing[:top]:
        kind, reason = _likely_cause(language, word)
        causes.setdefault(kind, []).append(Missing(word, count, reason))
    ranked = sorted(causes.items(), key=lambda pair: -sum(word.tokens for word in pair[1]))
    return Coverage(report.language, report.corpus, counts, analyses, dict(ranked))


def _likely_cause(language: Language, word: str) -> tuple[str, str]:
    if len(word) > MAX_TYPED_LENGTH:
        return "unknown word", f"it is longer than {MAX_TYPED_LENGTH} characters"
    explanations = why(language, word, limit=1).explanations
    if not explanations:
        return "unknown letter", "it is a word only without its capitals"
    obstacles = explanations[0].obstacles
    is_large = len(language.machine.lexicon.roots) >= LARGE
    if is_large and obstacles[0].kind != "unknown letter" and len(language.machine.orthography.split(word)) <= SHORT:
        return "unknown word", "it is too short to tell"
    return obstacles[-1].kind, "; ".join(obstacle.cause for obstacle in obstacles[::-1])
