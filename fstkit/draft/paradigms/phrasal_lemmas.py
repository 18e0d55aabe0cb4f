"""Lemmas of several words, of which some never change, as a reflexive particle after a verb."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fstkit.draft.paradigms.cells import Cell


class Phrase(NamedTuple):
    """The part of a lemma that inflects, and the words that stand outside its affixes, with their spaces."""

    before: str
    head: str
    after: str


class Phrases:
    """Where the affixes of a word class go in a phrase: around the whole, or around its first or last word."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        # For each edge, and for each word there: in how many more forms it stays at that edge than not.
        self._stays: Counter[tuple[int, str | None]] = Counter()
        for cell in cells:
            lemma, form = cell.lemma.split(), cell.form.split()
            if len(lemma) > 1 and lemma != form:
                for edge, other in ((0, -1), (-1, 0)):
                    vote = 0
                    if lemma[edge] != form[edge]:
                        vote = -1
                    elif _changes_towards(lemma, form, other):
                        vote = 1
                    self._stays[edge, lemma[edge]] += vote
                    self._stays[edge, None] += vote

    def _is_outside(self, words: list[str], edge: int) -> bool:
        return len(words) > 1 and (self._stays[edge, words[edge]] or self._stays[edge, None]) > 0

    def split(self, lemma: str) -> Phrase:
        words = lemma.split(" ")
        if self._is_outside(words, -1):
            return Phrase("", words[0], lemma[len(words[0]) :])
        if self._is_outside(words, 0):
            return Phrase(lemma[: -len(words[-1])], words[-1], "")
        return Phrase("", lemma, "")


def _changes_towards(lemma: list[str], form: list[str], edge: int) -> bool:
    """Say whether the word at this edge of the lemma has changed on its inner side."""
    word = lemma[edge]
    inner = word[-2:] if edge == 0 else word[:1]
    rest = " ".join(lemma[1:] if edge == 0 else lemma[:-1])
    return (f"{inner} {rest}" if edge == 0 else f"{rest} {inner}") not in " ".join(form)
