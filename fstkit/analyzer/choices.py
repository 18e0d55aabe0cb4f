"""Weighing evidence: a log-linear choice among each word's candidates, and how its weights are fitted."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Weights = Mapping[str, float]

STEPS, RATE = 120, 0.15
PULL_ON_MEASURES, PULL_ON_MARKS = 0.5, 2.0
"""How strongly a weight is pulled back to what it was, in words of evidence."""


@dataclass(frozen=True)
class EvidenceTable:
    """The evidence for rows of candidates. Row `r` is a choice for the word `words[r]`, and these ascend.

    `measures` has a column for each of `names`. Row `marked[i]` has the mark `mark_names[marks[i]]`.
    """

    words: Indexes
    names: tuple[str, ...]
    measures: Floats
    marked: Indexes
    marks: Indexes
    mark_names: tuple[str, ...]

    @classmethod
    def of(
        cls,
        words: Iterable[int],
        names: Iterable[str],
        measures: Sequence[Sequence[float]],
        marks: Sequence[Sequence[str]] = (),
    ) -> EvidenceTable:
        numbers: dict[str, int] = {}
        flat = np.fromiter((numbers.setdefault(mark, len(numbers)) for row in marks for mark in row), np.intp)
        marked = np.repeat(np.arange(len(marks)), [len(row) for row in marks]) if len(marks) else flat
        columns = tuple(names)
        table = np.array(measures, np.float64).reshape(len(measures), len(columns))
        return cls(np.fromiter(words, np.intp), columns, table, marked, flat, tuple(numbers))

    def plus(self, names: Iterable[str], measures: Floats) -> EvidenceTable:
        return replace(self, names=(*self.names, *names), measures=np.column_stack([self.measures, measures]))

    def with_common_marks(self, least: int) -> EvidenceTable:
        """Leave out the marks that fewer rows have."""
        is_kept = np.bincount(self.marks, minlength=1)[self.marks] >= least
        return replace(self, marked=self.marked[is_kept], marks=self.marks[is_kept])

    def scores(self, weights: Weights) -> Floats:
        return self._scores(_vector(self.names, weights), _vector(self.mark_names, weights))

    def shares(self, scores: Floats) -> Floats:
        """Turn scores into probabilities that add up to one for each word."""
        if not len(scores):
            return scores
        starts = np.flatnonzero(np.diff(self.words, prepend=-1))
        sizes = np.diff(starts, append=len(scores))
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        shares: Floats = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        return shares

    def fit_choice(self, is_right: Sequence[bool], importance: Floats, start: Weights) -> dict[str, float]:
        """Return the weights by which words most probably get a right candidate. Each needs to have one."""
        barred = np.where(is_right, 0.0, -1e4)
        return self._fitted(lambda scores: importance * (self.shares(scores) - self.shares(scores + barred)), start)

    def fit_chance(self, is_true: Sequence[bool], importance: Floats, start: Weights) -> dict[str, float]:
        """Return the weights by which `logistic` of a row's score is the chance that it is true."""
        truth = np.array(is_true, np.float64)
        return self._fitted(lambda scores: importance * (logistic(scores) - truth), start)

    def _scores(self, of_measures: Floats, of_marks: Floats) -> Floats:
        return self.measures @ of_measures + np.bincount(self.marked, of_marks[self.marks], len(self.words))

    def _fitted(self, slopes: Callable[[Floats], Floats], start: Weights) -> dict[str, float]:
        """Descend by Adam. `slopes` gives the loss's derivative by each row's score."""
        if not len(self.words):
            return dict(start)
        names, columns = (*self.names, *self.mark_names), len(self.names)
        first = _vector(names, start)
        spread = np.concatenate([np.maximum(self.measures.std(0), 1.0), np.ones(len(self.mark_names))])
        pull = np.repeat([PULL_ON_MEASURES, PULL_ON_MARKS], [columns, len(self.mark_names)]) * spread**2
        weights, mean, square = first.copy(), np.zeros(len(names)), np.zeros(len(names))
        for step in range(1, STEPS + 1):
            slope = slopes(self._scores(weights[:columns], weights[columns:]))
            of_marks = np.bincount(self.marks, slope[self.marked], len(self.mark_names))
            gradient = np.concatenate([slope @ self.measures, of_marks]) + pull * (weights - first)
            mean += 0.2 * (gradient - mean)
            square += 0.05 * (gradient**2 - square)
            rate = RATE * min(1.0, 2 * (1 - step / (STEPS + 1))) / spread
            weights -= rate * mean / (1 - 0.8**step) / (np.sqrt(square / (1 - 0.95**step)) + 1e-3)
        kept = np.abs(weights) > np.repeat([0.0, 0.01], [columns, len(self.mark_names)])
        return {name: weight for name, weight, is_kept in zip(names, weights.tolist(), kept, strict=True) if is_kept}


def logistic(scores: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(scores, -50, 50)))
    return chances


def _vector(names: Sequence[str], weights: Weights) -> Floats:
    return np.array([weights.get(name, 0.0) for name in names])
