"""Finding the slots on one side of the stem, and the morphs of each. Everything here reads from the stem outwards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

import numpy as np

from fstkit.draft.paradigms.affix_lines import FREE, GAP_COST, WRONG_COST, AffixLine, Labels, fill_corrections
from fstkit.draft.paradigms.annealing import Schedule, anneal
from fstkit.draft.paradigms.calls import FeatureCall, choose
from fstkit.draft.paradigms.cells import OFTEN_UNMARKED, PARTS_OF_SPEECH, Features, dimension
from fstkit.draft.paradigms.choosing import LabelPool
from fstkit.draft.paradigms.first_lines import first_tables
from fstkit.draft.paradigms.inflected import Inflected
from fstkit.draft.paradigms.mending import mending_lines
from fstkit.draft.paradigms.segmenting import Piece
from fstkit.draft.paradigms.tails import (
    WORDS_POWER,
    Alternations,
    Tails,
    disagreement,
    sample_cells,
    tail_start,
    tails_of,
)
from fstkit.draft.paradigms.voting import Floats
from fstkit.grammar.bundles import atoms_of

# In nats: a line, a line that needs no feature, a feature, and how much more one that is seldom marked or a word class.
LINE_COST, DEFAULT_COST, FEATURE_COST, UNMARKED_COST, POS_COST = 1.0, 12.0, 1.0, 0.5, 2.0
MAX_AFFIXES = 1500
HOT, COLD = 1.0, 0.3
# How many times the table's length counts. It is much at first, so that general lines are found before exceptions.
# The last figure is raised by the share of words that disagree with their cells.
FIRST_THRIFT, MIDDLE_THRIFT, RESUMED_THRIFT, LAST_THRIFT = 1.0, 0.6, 0.8, 0.3
# In nats: how unlikely a stem may be, before a word is taken to have other affixes than its cell.
ODDEST_STEM = 20.0
# A zero that other features call off may have to be written, unlike one that merely blocks a morph.
NO_MORPH, WRITTEN_ZERO = 0, 1


class Effort(NamedTuple):
    """The first tables to search from, and the steps of a search for each root of the number of different affixes."""

    tries: int
    steps: int


THOROUGH, QUICK = Effort(tries=2, steps=8000), Effort(tries=1, steps=2500)


class SlotSearch:
    """The search for the slots before (`side` -1) or after (1) the stems of some words."""

    def __init__(
        self,
        words: Sequence[Inflected],
        side: int,
        pool: LabelPool,
        alternations: Alternations,
        vowels: frozenset[str],
        *,
        effort: Effort,
    ) -> None:
        self._words, self._side, self._pool = words, side, pool
        self._alternations, self._vowels, self._effort = alternations, vowels, effort
        self._labels, self._sample = _labels(pool), sample_cells(pool.cell_of)
        self._thrift = LAST_THRIFT + disagreement(tails_of(words, side, alternations, vowels), self._sample)
        affixes = {(word.features, word.form[::side][word.edge(side) :]) for word in words}
        self._steps = int(effort.steps * min(sum(bool(letters) for _, letters in affixes), MAX_AFFIXES) ** 0.5) + 1
        # With many words in each cell, it takes more heat and a dearer table for lines to come and go.
        self._scale = max(1.0, float(np.mean(np.bincount(pool.cell_of) ** WORDS_POWER)) / 2)
        self._lines: list[AffixLine] = []

    def start(self) -> None:
        """Search from each first table, keep the best, and move the stems' edges to suit it."""
        tails = self._tails()
        edges = [word.edge(self._side) - tail_start(word, self._side) for word in self._words]
        features = [word.features for word in self._words]
        tables = first_tables(tails, edges, features, self._pool, self._labels.costs)
        schedule = self._schedule(FIRST_THRIFT, MIDDLE_THRIFT, self._scale)
        found = [
            anneal(lines, self._labels, tails, self._sample, schedule) for lines in islice(tables, self._effort.tries)
        ]
        _, self._lines = min(found)
        self._cut_words(tails, *self._lists())

    def finish(self) -> dict[int, list[FeatureCall]]:
        """Search on with the stems' new costs, fill in the words' affixes, and return the list of each slot."""
        tails = self._tails()
        schedule = self._schedule(RESUMED_THRIFT, 0, 1)
        _, self._lines = anneal(self._lines, self._labels, tails, self._sample, schedule)
        slots, shapes = self._lists()
        self._mend(tails, slots, shapes)
        self._cut_words(tails, slots, shapes)
        return slots

    def _tails(self) -> Tails:
        """Make the tails anew, because the search on the other side may have left a stem fewer places to end."""
        for word in self._words:
            stem_start = word.edge(self._side) - len(word.stem)
            word.stem_costs[self._side] = {
                end: cost for end, cost in word.stem_costs[self._side].items() if end > stem_start
            }
        return tails_of(self._words, self._side, self._alternations, self._vowels)

    def _schedule(self, first: float, last: float, last_scale: float) -> Schedule:
        progress = np.linspace(0, 1, self._steps)
        thrifts = np.interp(progress, [0.4, 1], [max(first, self._thrift), max(last, self._thrift / last_scale)])
        scales = np.interp(progress, [0.4, 1], [self._scale, last_scale])
        return Schedule(np.geomspace(HOT, COLD, self._steps) * scales, thrifts * scales, seed=0)

    def _lists(self) -> tuple[dict[int, list[FeatureCall]], list[Piece]]:
        """Return each slot's list, and the letters of each of the morphs that the lists name."""
        shapes = [(), (), *dict.fromkeys(line.letters for line in self._lines if line.letters)]
        # Of the labels that fit the same cells, the search ends with any.
        pool, cheapest = self._pool, dict[bytes, Features]()
        for number in np.argsort(self._labels.costs, kind="stable"):
            cheapest.setdefault(pool.fits[number].tobytes(), pool.labels[number])
        labels = [cheapest[fits.tobytes()] for fits in pool.fits]
        slots: dict[int, list[FeatureCall]] = {}
        for slot, label, letters, unless in self._lines:
            exceptions = () if unless == FREE else (labels[unless] - labels[label],)
            slots.setdefault(self._side * (slot + 1), []).append(
                FeatureCall(
                    labels[label], WRITTEN_ZERO if exceptions and not letters else shapes.index(letters), exceptions
                )
            )
        for lines in slots.values():
            lines.append(FeatureCall(frozenset(), NO_MORPH))
        return slots, shapes

    def _mend(self, tails: Tails, slots: dict[int, list[FeatureCall]], shapes: list[Piece]) -> None:
        """Add lines, and their morphs, for the cells in which most words need the same corrections."""
        cells = list(dict.fromkeys(word.features for word in self._words))
        given = [[choose(lines, cell).group for lines in slots.values()] for cell in cells]
        wanted: list[dict[int, int]] = [{} for _ in slots]
        stakes = np.zeros(len(cells))
        for cell, words in enumerate(np.split(self._sample.words, self._sample.firsts[1:-1])):
            expected = [shapes[morph] for morph in given[cell]]
            seen = Counter(_corrections(expected, tails, word) for word in words)
            corrections, count = seen.most_common(1)[0]
            margin = 2 * count - len(words) if corrections else count
            if margin <= 0:
                continue
            stakes[cell] = (WRONG_COST + GAP_COST) * self._sample.weights[cell] * margin
            for slot, letters in corrections:
                if letters not in shapes:
                    shapes.append(letters)
                wanted[slot][cell] = shapes.index(letters)
        prices = self._thrift**2 / LAST_THRIFT * self._labels.costs
        for at, lines in enumerate(slots.values()):
            own = [morphs[at] for morphs in given]
            for line in mending_lines(self._pool, own, wanted[at], stakes, prices):
                lines.insert(0, line._replace(group=WRITTEN_ZERO) if line.unless and line.group == NO_MORPH else line)

    def _cut_words(self, tails: Tails, slots: dict[int, list[FeatureCall]], shapes: Sequence[Piece]) -> None:
        side, cells = self._side, dict.fromkeys(word.features for word in self._words)
        expected = {cell: [shapes[choose(lines, cell).group] for lines in slots.values()] for cell in cells}
        for number, word in enumerate(self._words):
            cuts = [tail_start(word, side) + cut for cut in _cuts(expected[word.features], tails, number, ODDEST_STEM)]
            word.move_edge(side, cuts[0])
            word.affixes = {slot: affix for slot, affix in word.affixes.items() if slot * side < 0}
            for slot, (start, end) in zip(slots, pairwise(cuts), strict=True):
                word.affixes[slot] = word.form[::side][start:end][::side]


def _labels(pool: LabelPool) -> Labels:
    names = {feature: dimension(feature) or feature.rstrip("0123456789") for feature in pool.features}
    bits = {name: 1 << number % 60 for number, name in enumerate(dict.fromkeys(names.values()))}
    by_label, by_cell = pool.fits, np.ascontiguousarray(pool.fits.T)
    return Labels(
        fits=by_cell,
        cells=np.nonzero(by_label)[1].copy(),
        cell_starts=np.append(0, np.cumsum(by_label.sum(axis=1))),
        of_cell=np.nonzero(by_cell)[1].copy(),
        label_starts=np.append(0, np.cumsum(by_cell.sum(axis=1))),
        costs=_label_costs(pool),
        categories=np.array([sum({bits[names[feature]] for feature in label}) for label in pool.labels]),
    )


def _label_costs(pool: LabelPool) -> Floats:
    """Of two features that pick out the same words, prefer the rarer, and a whole to its part."""
    shares = {label: fits.mean() for label, fits in zip(pool.labels, pool.fits, strict=True) if len(label) == 1}
    prices = {
        feature: FEATURE_COST
        + POS_COST * (feature in PARTS_OF_SPEECH)
        + UNMARKED_COST * (feature in OFTEN_UNMARKED)
        + shares.get(frozenset([feature]), 1)
        - 0.05 * len(atoms_of(feature))
        for feature in pool.features
    }
    return np.array([DEFAULT_COST, *(LINE_COST + sum(map(prices.__getitem__, sorted(one))) for one in pool.labels[1:])])


def _corrections(pieces: Sequence[Piece], tails: Tails, word: int) -> tuple[tuple[int, Piece], ...]:
    """List the slots in which a word does not have the expected piece, with what it has."""
    spelling, found = tails.spelling(word), []
    for slot, (start, end) in enumerate(pairwise(_cuts(pieces, tails, word, WRONG_COST))):
        expected = [abs(letter) for letter in pieces[slot]]
        if expected and pieces[slot][0] < 0 and tails.is_vowel[spelling[start - 1]] == tails.is_vowel[expected[0]]:
            del expected[0]
        if len(expected) != end - start or tails.swaps[expected, tails.letters[word, start:end]].any():
            found.append((slot, spelling[start:end]))
    return tuple(found)


def _cuts(pieces: Sequence[Piece], tails: Tails, word: int, wrong_cost: float) -> list[int]:
    """Line up the pieces that the slots give with a word, and return where the stem and each of them ends."""
    affix = [letter for piece in pieces for letter in piece]
    length, letters = int(tails.lengths[word]), tails.letters[word]
    costs = np.zeros((len(affix) + 1, len(letters)))
    fill_corrections(np.array(affix, dtype=np.int64), len(affix), tails, word, length, costs)
    place = int(np.argmin(tails.stem_costs[word] + costs[0] + wrong_cost * (costs[0] > 0)))
    places, rows = [place], costs.tolist()
    for letter, (here, below) in zip(affix, pairwise(rows), strict=True):
        while place < length and abs(here[place] - here[place + 1] - GAP_COST) < 1e-6:
            place += 1
        is_skipped = letter < 0 and tails.is_vowel[letters[place - 1]] == tails.is_vowel[-letter]
        if abs(here[place] - below[place] - (0 if is_skipped else GAP_COST)) > 1e-6:
            place += 1
        places.append(place)
    if affix:
        places[-1] = length
    return [places[end] for end in accumulate(map(len, pieces), initial=0)]
