"""How much of a corpus a grammar analyses, what it most often misses, and what to add next."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import log
from pathlib import Path
from typing import Any, NamedTuple

from fstkit.files import StrPath, track
from fstkit.files.html_pages import render_page
from fstkit.grammar.model import Root
from fstkit.language import Language, LanguageLike, open_language
from fstkit.workbench.next_steps import NextStep, next_steps
from fstkit.workbench.phrases import columns, counted, listed
from fstkit.workbench.suggestions import MAX_TYPED_LENGTH
from fstkit.workbench.why.corpus_words import CorpusWords
from fstkit.workbench.why.explaining import Explainer
from fstkit.workbench.why.obstacles import Diagnosis, Explanation, Obstacle

MOST_ANALYSES_PLOTTED = 6
SHORT, LARGE = 4, 100
"""A word of so few letters is near some word of a compiled grammar with so many roots by chance alone."""
MAX_TRIED_WORDS = 40
"""On how many missing types a new root is tried, to count its gain."""
SHOWN_EXAMPLES = 3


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
    next_steps: Sequence[NextStep] = ()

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
            "next_steps": [step._asdict() for step in self.next_steps],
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
        if self.next_steps:
            lines += ["", "What to add next, by the tokens that it gains:", ""]
            lines += columns([[f"{s.tokens:>7,}", s.advice, _examples(s)] for s in self.next_steps[:shown]])
            if len(self.next_steps) > shown:
                lines.append(f"{'':9}and {len(self.next_steps) - shown} more")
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
            steps=[(step, _examples(step)) for step in self.next_steps],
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


def _examples(step: NextStep) -> str:
    return listed(step.words, most=SHOWN_EXAMPLES)


def coverage(grammar: LanguageLike, corpus: StrPath, *, top: int = 100) -> Coverage:
    """Analyse a corpus, find the likely cause for the `top` commonest missing types, and say what to add for them."""
    language = open_language(grammar)
    words = CorpusWords(language.machine, corpus)
    explainer = Explainer(language, words)
    diagnoses = {word: _diagnosis(language, explainer, word) for word in track("Explaining", words.missing[:top])}
    causes: dict[str, list[Missing]] = {}
    for word, diagnosis in diagnoses.items():
        obstacles = diagnosis.explanation.obstacles[::-1]
        reason = "; ".join(obstacle.cause for obstacle in obstacles)
        causes.setdefault(obstacles[0].kind, []).append(Missing(word, words.counts[word], reason))
    ranked = dict(sorted(causes.items(), key=lambda pair: -sum(word.tokens for word in pair[1])))

    def gained_by(root: Root) -> Iterable[str]:
        return explainer.diagnostician.words_gained(root, MAX_TRIED_WORDS)

    steps = next_steps(diagnoses, words.counts, gained_by)
    return Coverage(
        language.machine.language, Path(os.fspath(corpus)).name, words.counts, words.analyses, ranked, steps
    )


def _diagnosis(language: Language, explainer: Explainer, word: str) -> Diagnosis:
    def unknown(cause: str) -> Diagnosis:
        return Diagnosis(0.0, Explanation.of(Obstacle("unknown word", word[:MAX_TYPED_LENGTH], cause)))

    if len(word) > MAX_TYPED_LENGTH:
        return unknown(f"it is longer than {MAX_TYPED_LENGTH} characters")
    [diagnosis], _ = explainer.diagnose(word, limit=1)
    if not language.has_grammar and diagnosis.explanation.obstacles[0].kind == "typo":
        machine = language.machine
        if len(machine.lexicon.roots) >= LARGE and len(machine.orthography.split(word)) <= SHORT:
            return unknown("it is too short to tell")
    return diagnosis
