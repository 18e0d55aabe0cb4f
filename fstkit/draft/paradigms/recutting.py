"""Cutting all the words again, so that what stands in each slot follows from the features as simply as it can.

Each slot has a linear model of its piece, given the features and whether a vowel comes before. Every way to fill the
slots with a word's letters is weighed by those models, which then take a step towards the weighed counts (expectation
maximisation). The models are only a means: the cuts are what is kept.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fstkit.draft.paradigms.cells import Features
from fstkit.draft.paradigms.segmenting import Piece
from fstkit.draft.paradigms.voting import Floats, Ints, numbered, totals_by

WARM_UP, STEPS, RATE = 10, 60, 0.3
SHRINKAGE, DAMP = 0.3, 0.1
# A piece that has this many uses may try other slots, in which it starts with this share of them.
MIN_ROAMING, ROAMING = 3, 0.02
TINY = 1e-300

Cuts = list[int]
"""Where each slot starts in a string, and where the last one ends."""


class Tail(NamedTuple):
    """A word, read towards the affixes. `starts` has the chance of each place at which the stem may end."""

    letters: Piece
    after_vowel: Sequence[bool]
    features: Features
    starts: Mapping[int, float]


def recut(tails: Sequence[Tail], cuts: Sequence[Cuts]) -> list[Cuts]:
    """Improve the first cuts. No slot is added, and no new piece."""
    count = len(cuts[0]) - 1
    if not count:
        return list(cuts)
    used = Counter(
        (slot, tail.letters[own[slot] : own[slot + 1]])
        for tail, own in zip(tails, cuts, strict=True)
        for slot in range(count)
    )
    uses = Counter[Piece]()
    for (_, piece), number in used.items():
        uses[piece] += number
    columns = [
        (slot, piece)
        for slot in range(count)
        for piece in dict.fromkeys([(), *uses])
        if not piece or used[slot, piece] or uses[piece] >= MIN_ROAMING
    ]
    lattice = _Lattice(tails, columns)
    models = _Models(tails, columns, np.array([used[column] + ROAMING * uses[column[1]] + 0.01 for column in columns]))
    counts = lattice.counts_of(cuts)
    for step in range(WARM_UP + STEPS):
        chances = models.chances()
        if step >= WARM_UP:
            counts = lattice.expected_counts(chances)
        models.step(counts, chances)
    return lattice.likeliest(models.chances())


class _Models:
    """The slots' softmax models, side by side. A column is a piece in a slot, and a row a cell in a context."""

    def __init__(self, tails: Sequence[Tail], columns: Sequence[tuple[int, Piece]], uses: Floats) -> None:
        cells = list(dict.fromkeys(tail.features for tail in tails))
        features = sorted(frozenset().union(*cells))
        self._inputs = np.array(
            [[1, vowel, 1 - vowel, *(feature in cell for feature in features)] for cell in cells for vowel in (0, 1)],
            dtype=np.float32,
        )
        self._slots = np.array([slot for slot, _ in columns])
        self._in_slot = np.equal.outer(self._slots, np.unique(self._slots)).astype(np.float32)
        self._start = np.zeros((self._inputs.shape[1], len(columns)), dtype=np.float32)
        self._start[0] = np.log(uses)
        self._weights, self._squares = self._start.copy(), np.full_like(self._start, DAMP)
        self._shrinkage = np.full((len(self._start), 1), SHRINKAGE, dtype=np.float32)
        self._shrinkage[0] = 0

    def chances(self) -> Floats:
        odds = np.exp((self._inputs @ self._weights).clip(-40, 40))
        chances: Floats = odds / (odds @ self._in_slot)[:, self._slots]
        return chances

    def step(self, counts: Floats, chances: Floats) -> None:
        """Take one step of AdaGrad, with a short memory."""
        counts = counts.astype(np.float32)
        errors = counts - (counts @ self._in_slot)[:, self._slots] * chances
        slope = self._inputs.T @ errors - self._shrinkage * self._weights
        self._squares = 0.9 * self._squares + 0.1 * slope**2
        self._weights += RATE * slope / np.sqrt(self._squares + DAMP)


class _Arcs(NamedTuple):
    """The ways through one slot. `entries` are places in the table of rows and columns."""

    sources: Ints
    targets: Ints
    entries: Ints


class _Lattice:
    """Every way to fill the slots, for all the words at once. A node is a place in a word."""

    def __init__(self, tails: Sequence[Tail], columns: Sequence[tuple[int, Piece]]) -> None:
        self._tails, self._columns = tails, {column: number for number, column in enumerate(columns)}
        pieces = {piece: number for number, piece in enumerate(dict.fromkeys(piece for _, piece in columns))}
        cells = numbered(tail.features for tail in tails)
        self._shape = (2 * (int(cells.max()) + 1), len(columns))
        sizes = [len(tail.letters) + 1 for tail in tails]
        self._ends = np.cumsum(sizes) - 1
        self._firsts = self._ends + 1 - sizes
        self._word = np.repeat(np.arange(len(tails)), sizes)
        self._rows = 2 * cells[self._word] + np.concatenate([tail.after_vowel for tail in tails])
        self._start = np.zeros(len(self._word))
        found = []
        for tail, first in zip(tails, self._firsts.tolist(), strict=True):
            reached = set(tail.starts)
            for at in range(len(tail.letters) + 1):
                self._start[first + at] = tail.starts.get(at, 0)
                if at in reached:
                    ends = [end for end in range(at, len(tail.letters) + 1) if tail.letters[at:end] in pieces]
                    found += [(first + at, first + end, pieces[tail.letters[at:end]]) for end in ends]
                    reached.update(ends)
        sources, targets, spelled = np.array(found).T
        self._arcs = []
        for slot in range(columns[-1][0] + 1):
            column = np.array([self._columns.get((slot, piece), -1) for piece in pieces])[spelled]
            kept = column >= 0
            self._arcs.append(_Arcs(sources[kept], targets[kept], (self._rows[sources] * len(columns) + column)[kept]))
        self._prune()

    def _prune(self) -> None:
        """Drop the arcs that lie on no whole path."""
        shares = self._shares(np.ones(self._shape))
        self._arcs = [
            _Arcs(*(part[share > 0] for part in arcs)) for arcs, share in zip(self._arcs, shares, strict=True)
        ]

    def counts_of(self, cuts: Sequence[Cuts]) -> Floats:
        counts = np.zeros(self._shape)
        for tail, first, own in zip(self._tails, self._firsts, cuts, strict=True):
            for slot in range(len(own) - 1):
                counts[self._rows[first + own[slot]], self._columns[slot, tail.letters[own[slot] : own[slot + 1]]]] += 1
        return counts

    def _shares(self, chances: Floats) -> list[Floats]:
        """Return the share of its word's paths that each arc has (forward-backward)."""
        nodes = len(self._word)
        weights = [chances.ravel()[arcs.entries] for arcs in self._arcs]
        forward: list[Floats] = [self._start]
        for arcs, weight in zip(self._arcs, weights, strict=True):
            forward.append(totals_by(arcs.targets, forward[-1][arcs.sources] * weight, nodes))
        backward: Floats = np.zeros(nodes)
        backward[self._ends] = 1 / (forward.pop()[self._ends] + TINY)
        shares: list[Floats] = []
        for arcs, weight, before in reversed(list(zip(self._arcs, weights, forward, strict=True))):
            onward = weight * backward[arcs.targets]
            shares.append(before[arcs.sources] * onward)
            backward = totals_by(arcs.sources, onward, nodes)
        return shares[::-1]

    def expected_counts(self, chances: Floats) -> Floats:
        entries = np.concatenate([arcs.entries for arcs in self._arcs])
        return totals_by(entries, np.concatenate(self._shares(chances)), chances.size).reshape(self._shape)

    def likeliest(self, chances: Floats) -> list[Cuts]:
        best, origins = self._start, []
        for arcs in self._arcs:
            scores = best[arcs.sources] * chances.ravel()[arcs.entries]
            order = np.argsort(scores, kind="stable")
            best, origin = np.zeros(len(best)), np.arange(len(best))
            # Of the arcs into a node, the last to be written is the best.
            best[arcs.targets[order]], origin[arcs.targets[order]] = scores[order], arcs.sources[order]
            origins.append(origin)
        path = [self._ends]
        for origin in reversed(origins):
            path.append(origin[path[-1]])
        return (np.array(path[::-1]) - self._firsts).T.tolist()  # type: ignore[no-any-return]
