"""A possible analysis of a word that the grammar lacks, with the evidence for it, and the interface that finds them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from fstkit.analyzer.statistics import Table
from fstkit.machine.analysis import GUESSED, Analysis

if TYPE_CHECKING:
    from fstkit.analyzer.resemblance import Resemblance

MAX_CANDIDATES = 24

Analysed = Mapping[str, Sequence[Analysis]]
"""Words that the grammar knows, with their analyses."""


class Headword(NamedTuple):
    """An entry of an open class, listed or not. `key` is its place, such as `ROOT`, and `inflection` its class."""

    key: str
    inflection: str
    text: str

    @property
    def label(self) -> str:
        return f"{self.key}{GUESSED}{self.inflection}"


class Hypothesis(NamedTuple):
    """`reading` is the same for candidates that no one could tell apart by the word. `headword` is the new entry.

    The evidence is numbers, in the order of `Guesser.measures`, and `marks`, which name what is true of it. It has
    no `analysis` until one is asked for, where that is slow to make. `host` is the listed root, if the new entry is
    another morph.
    """

    ids: str
    reading: str
    headword: Headword | None
    measures: tuple[float, ...]
    marks: tuple[str, ...]
    analysis: Analysis | None = None
    host: str = ""


class Guesser:
    """Finds candidates. `measures` has the name of each, and its weight before anything is fitted.

    `patterns` are what it has learnt beyond the counts of morphs.
    """

    measures: Mapping[str, float]
    patterns: dict[str, Table]
    resemblance: Resemblance

    def propose(self, words: Sequence[str]) -> Iterator[list[Hypothesis]]:
        """Yield each word's best candidates."""
        raise NotImplementedError

    def candidate(self, analysis: Analysis) -> Hypothesis:
        """Return the candidate for an analysis from elsewhere."""
        raise NotImplementedError

    def analysis(self, word: str, candidate: Hypothesis) -> Analysis:
        raise NotImplementedError

    def reading(self, analysis: Analysis) -> str:
        """Return what a right candidate has as its `reading`."""
        raise NotImplementedError

    def spellings(self, analysis: Analysis) -> set[str]:
        """Return the texts of the open classes' entries in an analysis."""
        raise NotImplementedError

    def spellings_in(self, ids: str) -> set[str]:
        """Do the same for `Analysis.ids`."""
        raise NotImplementedError

    def without(self, spellings: Collection[str], analysed: Analysed) -> Guesser:
        """Return what this would be if the lexicon lacked some entries, and knew only these words of the corpus."""
        raise NotImplementedError
