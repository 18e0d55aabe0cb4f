"""Running text as analysed words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine

if TYPE_CHECKING:
    from fstkit.orthography.tokenizer import Tokenizer

AnalyzeMany = Callable[[Iterable[str]], Iterator[list[Analysis]]]


class AnalyzedWord(NamedTuple):
    """A word as it was typed, with its analyses, best first."""

    text: str
    analyses: list[Analysis]


def analyze_lines(tokenizer: Tokenizer, analyze_many: AnalyzeMany, text: str) -> list[list[AnalyzedWord]]:
    lines = tokenizer.lines(text)
    distinct = list(dict.fromkeys(word for line in lines for word in line))
    analyses = dict(zip(distinct, analyze_many(distinct), strict=True))
    return [[AnalyzedWord(word, analyses[word]) for word in line] for line in lines]


def analyze_text(machine: Machine, text: str, *, unspaced: bool = False) -> list[AnalyzedWord]:
    """Split text into words and analyse them. Multi-word entries stay whole, and punctuation is left out.

    `unspaced` is for text without spaces between its words.
    """
    tokenizer = machine.orthography.tokenizer(unspaced=unspaced)
    return [word for line in analyze_lines(tokenizer, machine.analyze_many, text) for word in line]
