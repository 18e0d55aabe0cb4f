"""Learning which features call for which stem, as an ordered list: the first label that fits wins.

A stem is a group of words whose changes predict one another. The list is grown by shortest description
from candidate groups, then the groups become the words that each line really takes, and the list is grown again.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from fstkit.draft.paradigms.calls import FeatureCall
from fstkit.draft.paradigms.cells import OFTEN_UNMARKED, PARTS_OF_SPEECH, Features, dimension
from fstkit.draft.paradigms.voting import Flags, Floats, Ints, numbered, totals_by
from fstkit.grammar.bundles import atoms_of

MAX_LABEL = 3
MAX_LABELS = 12_000
MANY_WORDS = 700
# When a list is grown boldly, an error in a cell that the default had right costs only this share.
BOLDNESS = (1.0, 0.5, 0.2)
ROUNDS, MIN_GAIN = 3, 0.05
# In nats: a group, a line, a feature in its label, and how much more one of a category new to the list.
GROUP_COST, LINE_COST, FEATURE_COST, STRANGER_COST = 4.0, 1.5, 1.5, 1.0
UNMARKED_COST, POS_COST = 0.3, 3.0


class LabelPool:
    """The conjunctions of features that a line may have, and the cells that each fits."""

    def __init__(self, features: Sequence[Features]) -> None:
        self.cell_of = numbered(features)
        cells = list(dict.fromkeys(features))
        shared = frozenset.intersection(*cells)
        fitting: dict[tuple[str, ...], int] = {(): (1 << len(cells)) - 1}
        for size in range(1, MAX_LABEL + 1):
            found: dict[tuple[str, ...], int] = {}
            for number, cell in enumerate(cells):
                for label in combinations(sorted(cell - shared), size):
                    found[label] = found.get(label, 0) | 1 << number
            # A feature that narrows nothing does not belong in a label.
            narrower = [
                (label, mask)
                for label, mask in found.items()
                if all(fitting.get(part, mask) != mask for part in combinations(label, size - 1))
            ]
            narrower.sort(key=lambda item: -item[1].bit_count())
            fitting.update(narrower[: max(MAX_LABELS - len(fitting), 0)])
        self.labels = [frozenset(label) for label in fitting]
        width = len(cells) // 8 + 1
        packed = np.frombuffer(b"".join(mask.to_bytes(width, "little") for mask in fitting.values()), dtype=np.uint8)
        self.fits = np.unpackbits(packed.reshape(-1, width), axis=1, count=len(cells), bitorder="little").astype(bool)
        self._by_cell = np.ascontiguousarray(self.fits.T, dtype=np.float32)
        self.features = sorted(frozenset().union(*self.labels))
        self._has = np.array([[feature in label for feature in self.features] for label in self.labels], dtype=float)

    def words_with(self, label: int) -> Flags:
        return self.fits[label, self.cell_of]  # type: ignore[no-any-return]

    def by_single_feature(self) -> list[Flags]:
        return [self.words_with(number) for number, label in enumerate(self.labels) if len(label) <= 1]

    def totals(self, by_cell: Floats) -> Floats:
        """Sum each row's values over the cells that each label fits."""
        return by_cell.astype(np.float32) @ self._by_cell

    def costs(self, expressed: Counter[str]) -> Floats:
        """Return what each label costs in a slot that expresses these categories, so many times each."""
        prices = []
        for feature in self.features:
            price = FEATURE_COST + STRANGER_COST / (1 + expressed[dimension(feature) or feature])
            # Of two features that pick out the same words, prefer a whole to its part, and either to a word class.
            prices.append(
                price
                + POS_COST * (feature in PARTS_OF_SPEECH)
                + UNMARKED_COST * (feature in OFTEN_UNMARKED)
                - 0.01 * len(atoms_of(feature))
            )
        # The more words there are, the more lines could pay by chance.
        costs: Floats = (LINE_COST + self._has @ np.array(prices)) * max(1, len(self.cell_of) / MANY_WORDS) ** 0.4
        return costs


class Verdict(NamedTuple):
    """The list, the group of each word, and the length of the description in nats."""

    choices: list[FeatureCall]
    groups: Ints
    length: float


class _Line(NamedTuple):
    label: int
    group: int


def learn_choices(labels: LabelPool, seeds: Sequence[Flags], judge: Callable[[Flags], Floats]) -> Verdict:
    """Learn the list from groups of words that may share a stem. `judge` says what each word would cost in a group."""

    @cache
    def judged(members: bytes) -> Floats:
        return totals_by(labels.cell_of, judge(np.frombuffer(members, dtype=np.bool_)))

    first = [seed for seed in seeds if seed.any()]
    candidates, expressed = first, Counter[str]()
    verdicts = []
    for _ in range(ROUNDS):
        distinct = dict.fromkeys(group.tobytes() for group in candidates)
        growing = _List(labels, [judged(group) for group in distinct], labels.costs(expressed))
        lines = growing.grow()
        numbers = list(dict.fromkeys(line.group for line in lines))
        lines = [_Line(label, numbers.index(group)) for label, group in lines]
        taken = _groups_of_cells(labels, lines)[labels.cell_of]
        # A default that takes no word keeps the words that it was made from.
        groups = [
            taken == new if new in taken else np.frombuffer(list(distinct)[old], dtype=np.bool_)
            for new, old in enumerate(numbers)
        ]
        refitted = _List(labels, [judged(group.tobytes()) for group in groups], growing.costs)
        choices = [FeatureCall(labels.labels[label], group) for label, group in lines]
        verdicts.append(Verdict(choices, taken, refitted.length(lines)))
        expressed = Counter(dimension(feature) or feature for choice in choices for feature in choice.label)
        candidates = [*groups, *refitted.unions(groups), *first]
    return min(verdicts[1:], key=lambda verdict: round(verdict.length, 3))


def _groups_of_cells(labels: LabelPool, lines: Sequence[_Line]) -> Ints:
    fits = labels.fits[[line.label for line in lines]]
    return np.array([line.group for line in lines])[fits.argmax(axis=0)]  # type: ignore[no-any-return]


class _List:
    """The search for the shortest list, among given groups."""

    def __init__(self, labels: LabelPool, losses: Sequence[Floats], costs: Floats) -> None:
        self._labels, self.costs, self._losses = labels, costs, np.array(losses)
        self._cells = np.arange(labels.fits.shape[1])

    def _current(self, lines: Sequence[_Line]) -> Floats:
        return self._losses[_groups_of_cells(self._labels, lines), self._cells]

    def length(self, lines: Sequence[_Line]) -> float:
        length = self._current(lines).sum() + GROUP_COST * len({line.group for line in lines})
        return float(length + sum(self.costs[line.label] for line in lines[:-1]))

    def grow(self) -> list[_Line]:
        """Grow lists from the best default, and return the shortest.

        A line may pay only once its exceptions stand above it, so some lists are first grown boldly.
        """
        default = int(np.argmin(self._losses.sum(axis=1).round(3)))
        is_right = self._losses[default] <= self._losses.min(axis=0) + 0.5
        totals, at_risk = self._labels.totals(self._losses), self._labels.totals(self._losses * is_right)
        lists = []
        for share in BOLDNESS:
            losses = self._losses * np.where(is_right, share, 1)
            lines = self._extend([_Line(0, default)], losses, totals - (1 - share) * at_risk)
            for _ in range(2):
                lines = self._revise(self._extend(lines, self._losses, totals))
            lists.append(lines)
        return min(lists, key=lambda lines: round(self.length(lines), 3))

    def _extend(self, lines: list[_Line], losses: Floats, totals: Floats) -> list[_Line]:
        """Put the best line on top, while one shortens the description. `totals` are the losses by label."""
        prices = np.full(len(losses), GROUP_COST)
        least = (totals + prices[:, None].astype(np.float32)).min(axis=0)
        while len(self._labels.labels) > 1:
            for _, group in lines:
                if prices[group]:
                    prices[group] = 0
                    least = np.minimum(least, totals[group])
            current = losses[_groups_of_cells(self._labels, lines), self._cells]
            gains = (self._labels.totals(current[None])[0] - least - self.costs).round(2)
            label = int(np.argmax(gains))
            if gains[label] <= MIN_GAIN:
                break
            lines = [_Line(label, int(np.argmin((totals[:, label] + prices).round(2)))), *lines]
        return lines

    def _revise(self, lines: list[_Line]) -> list[_Line]:
        """Take each line out, from the bottom up, and put it back with its best label if it is still needed."""
        for at in range(len(lines) - 2, -1, -1):
            group = lines[at].group
            others = lines[:at] + lines[at + 1 :]
            open_cells = ~self._labels.fits[[line.label for line in lines[:at]]].any(axis=0)
            gains = self._labels.totals(((self._current(others) - self._losses[group]) * open_cells)[None])[0]
            relabelled = _Line(1 + int(np.argmax((gains - self.costs)[1:].round(2))), group)
            lines = min(
                others, [*others[:at], relabelled, *others[at:]], key=lambda lines: round(self.length(lines), 3)
            )
        return lines

    def unions(self, groups: Sequence[Flags]) -> Iterator[Flags]:
        """Join each group with the other that would serve its words best."""
        for number, group in enumerate(groups):
            costs = self._losses[:, np.unique(self._labels.cell_of[group])].sum(axis=1).round(3)
            costs[number] = np.inf
            yield group | groups[int(np.argmin(costs))]
