"""How the words of a transducer relate to their lemmas: what stands around the stem on each side.

The word `ê-wâpamât` with `PV/e+wâpamêw+V+TA+Cnj` has the stem `wâpam`. In front, the word has `ê-` and the analysis
`PV/e+`. At the back, the word has `ât`, the lemma `êw` and the analysis the remaining tags.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from fstkit.analyzer.statistics import Table, count
from fstkit.grammar.alphabet import nfd

MIN_STEM = 2
MAX_FRONT = 4
"""The most letters of a lemma that stand before its stem."""
BETWEEN = "\t"
TABLES = ("tags", "backs", "fronts", "onsets", "plain letters")


class Margin(NamedTuple):
    """What the word, the lemma and the rest of the analysis have on one side of the stem."""

    word: str
    lemma: str
    tags: str


class KnownWord(NamedTuple):
    """A word and its analysis. `inflection` is the lemma's class, with which `after` starts."""

    word: str
    before: str
    lemma: str
    inflection: str
    after: str
    weight: float = 1.0


def cut(example: KnownWord, plain: Mapping[int, str]) -> tuple[Margin, str, Margin] | None:
    """Take the longest stretch that word and lemma share as the stem. `plain` maps letters that words spell simpler."""
    word, lemma = example.word.translate(plain), example.lemma.translate(plain)
    find = word.rfind if example.before else word.find
    for size in range(len(lemma), MIN_STEM - 1, -1):
        for at in range(min(MAX_FRONT, len(lemma) - size) + 1):
            start = find(lemma[at : at + size])
            if start >= 0:
                front = Margin(word[:start], example.lemma[:at], example.before)
                back = Margin(word[start + size :], example.lemma[at + size :], example.after)
                return front, example.lemma[at : at + size], back
    return None


def plain_letters(examples: Sequence[KnownWord]) -> dict[str, str]:
    """Return the accented letters of lemmas that words mostly have without the accent."""
    kept: dict[str, float] = {}
    for word, _, lemma, _, _, weight in examples:
        if not lemma.isascii():
            for letter in set(lemma):
                kept[letter] = kept.get(letter, 0.0) + (weight if letter in word else -weight)
    return {letter: nfd(letter)[0] for letter, balance in kept.items() if balance < 0 and len(nfd(letter)) > 1}


def tag_context(inflection: str, after: str) -> tuple[str, ...]:
    """Return ever more of the tags, on which the front of a word may depend."""
    return inflection, after[: len(inflection) + 4], after


def ending_context(after: str, lemma: str) -> tuple[str, ...]:
    return after, *lemma[:-5:-1]


def learn_patterns(examples: Sequence[KnownWord]) -> dict[str, Table]:
    """Count the margins in their contexts. One that only a single lemma has is irregular, and is left out."""
    plain = plain_letters(examples)
    table = str.maketrans(plain)
    cuts = [(example, found) for example in examples if (found := cut(example, table))]
    lemmas: dict[Margin, set[str]] = {}
    for example, (front, _, back) in cuts:
        lemmas.setdefault(front, set()).add(example.lemma)
        lemmas.setdefault(back, set()).add(example.lemma)
    tables: dict[str, Table] = {name: {} for name in TABLES}
    count(tables["plain letters"], plain.items(), 1.0)

    def add(name: str, context: Sequence[str], outcome: Sequence[str], weight: float) -> None:
        count(tables[name], [(BETWEEN.join(context), BETWEEN.join(outcome))], weight)

    for (_, _, lemma, inflection, after, weight), (front, stem, back) in cuts:
        if len(lemmas[back]) > 1:
            add("tags", [inflection], [after], weight)
            add("backs", ending_context(after, lemma), (back.word, back.lemma, inflection), weight)
            if len(lemmas[front]) > 1 or (front.tags and not front.lemma):
                add("fronts", tag_context(inflection, after), front, weight)
                add("onsets", (front.tags, *(front.lemma + stem)[:2]), front, weight)
    return tables


class ContextCounts:
    """The chance of an outcome in a context. Where the context is rare, it is that in the context's first parts."""

    def __init__(self, table: Table, *, least_parts: int) -> None:
        self._least = least_parts
        self._counts: dict[tuple[str, ...], dict[str, float]] = {}
        for row, cells in table.items():
            context = tuple(row.split(BETWEEN))
            for size in range(least_parts, len(context) + 1):
                counts = self._counts.setdefault(context[:size], {})
                for outcome, number in cells.items():
                    counts[outcome] = counts.get(outcome, 0.0) + number
        self._totals = {context: _total_and_kinds(counts.values()) for context, counts in self._counts.items()}
        self.log_probability = lru_cache(1 << 17)(self._log_probability)

    def _log_probability(self, context: tuple[str, ...], outcome: str) -> float:
        chance = 1e-4
        for size in range(self._least, len(context) + 1):
            part = context[:size]
            if part not in self._counts:
                break
            total, kinds = self._totals[part]
            chance = (self._counts[part].get(outcome, 0.0) + kinds * chance) / (total + kinds)
        return math.log(chance)


def _total_and_kinds(numbers: Iterable[float]) -> tuple[float, float]:
    listed = list(numbers)
    return sum(listed), sum(min(number, 1.0) for number in listed)
