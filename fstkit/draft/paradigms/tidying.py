"""Moving pieces between slots, while that shortens the description of the slots.

The first cuts leave a linking letter in a slot of its own, or one morph in two slots. Each move is tried on all the
words that it concerns at once.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from fstkit.draft.paradigms.voting import Ints
from fstkit.grammar.alphabet import Letters

# A move has to save this share of the description of the slots that it changes. Slots that are apart compose better.
MOVING, MERGING = 0.03, 0.2
SLOT_COST = 10.0
PASSES = 2
# A piece in no more than this share of the words is not worth a trial.
RARE = 0.01

Length = Callable[[Ints, Ints], float]
"""The length of the description of a slot that starts and ends at these places in the words."""


def tidy(forms: Sequence[Letters], cuts: Ints, length: Length) -> Ints:
    """Improve the cuts, which have a row for each word, and leave out the slots that end up empty."""
    slots = _Tidier(forms, cuts, length)
    for _ in range(PASSES):
        before = slots.cuts
        slots.move_pieces()
        slots.merge_neighbours()
        if np.array_equal(before, slots.cuts):
            break
    return slots.cuts


def total_length(cuts: Ints, length: Length) -> float:
    return sum(_slot_length(cuts, slot, length) for slot in range(cuts.shape[1] - 1))


def _slot_length(cuts: Ints, slot: int, length: Length) -> float:
    starts, ends = cuts[:, slot], cuts[:, slot + 1]
    return SLOT_COST + length(starts, ends) if (starts < ends).any() else 0.0


def without_empty_slots(cuts: Ints) -> Ints:
    return cuts[:, np.append(True, np.diff(cuts).any(axis=0))]


class _Tidier:
    def __init__(self, forms: Sequence[Letters], cuts: Ints, length: Length) -> None:
        self._forms, self._length, self.cuts = forms, length, without_empty_slots(cuts)

    def _try(self, trials: Iterator[Ints], least: float) -> bool:
        """Take the best of some new cuts, if it saves enough."""
        best, most = None, 0.0
        for trial in trials:
            filled = np.diff(trial) + np.diff(self.cuts) > 0
            differs = (trial[:, 1:] != self.cuts[:, 1:]) | (trial[:, :-1] != self.cuts[:, :-1])
            changed = np.flatnonzero((filled & differs).any(axis=0)).tolist()
            before = sum(_slot_length(self.cuts, slot, self._length) for slot in changed)
            saving = before * (1 - least) - sum(_slot_length(trial, slot, self._length) for slot in changed)
            if saving > most:
                best, most = trial, saving
        if best is not None:
            self.cuts = best
        return best is not None

    def _pieces(self, slot: int) -> dict[Letters, list[int]]:
        having: defaultdict[Letters, list[int]] = defaultdict(list)
        for word, (start, end) in enumerate(self.cuts[:, slot : slot + 2].tolist()):
            if start < end:
                having[self._forms[word][start:end]].append(word)
        return having

    def move_pieces(self) -> None:
        by_slot = [self._pieces(slot) for slot in range(self.cuts.shape[1] - 1)]
        for slot in range(len(by_slot)):
            for piece in sorted(by_slot[slot], key=len):
                words = by_slot[slot].get(piece, [])
                if len(words) > max(2, RARE * len(self._forms)) and self._try(
                    self._moves(slot, piece, words, by_slot), MOVING
                ):
                    by_slot = [self._pieces(slot) for slot in range(len(by_slot))]
        self.cuts = without_empty_slots(self.cuts)

    def _moves(
        self, slot: int, piece: Letters, words: list[int], by_slot: Sequence[dict[Letters, list[int]]]
    ) -> Iterator[Ints]:
        """Move a piece to a slot that has one like it. Or join it to its neighbours, if it is short or has only one."""
        is_filled = np.diff(self.cuts[words]) > 0
        for other, pieces in enumerate(by_slot):
            if other != slot and any(piece in (one, one[1:]) or one == piece[1:] for one in pieces):
                way = is_filled[:, slot + 1 : other + 1] if other > slot else is_filled[:, other:slot]
                free = [word for word, between in zip(words, way.tolist(), strict=True) if not any(between)]
                if len(free) > len(words) / 2:
                    yield self._moved(slot, dict.fromkeys(free, other))
        for others in (range(slot + 1, len(by_slot)), range(slot - 1, -1, -1)):
            nearest = {
                word: next((at for at in others if row[at]), -1) for word, row in zip(words, is_filled, strict=True)
            }
            targets = {word: other for word, other in nearest.items() if other >= 0}
            beside = Counter(self._forms[word][slice(*self.cuts[word, at : at + 2])] for word, at in targets.items())
            if len(targets) > len(words) / 2 and (len(piece) == 1 or len(beside) == 1):
                yield self._moved(slot, targets)

    def _moved(self, slot: int, targets: dict[int, int]) -> Ints:
        """Return the cuts with what some words have in a slot added to what they have in another."""
        cuts = self.cuts.copy()
        for word, other in targets.items():
            if other > slot:
                cuts[word, slot + 1 : other + 1] = cuts[word, slot]
            else:
                cuts[word, other + 1 : slot + 1] = cuts[word, slot + 1]
        return cuts

    def merge_neighbours(self) -> None:
        """Two slots that few words fill together merge on any saving: nothing that composes is lost."""
        for slot in range(self.cuts.shape[1] - 2):
            first, second = (np.diff(self.cuts[:, slot : slot + 3]) > 0).T
            are_rivals = (first & second).sum() <= 0.05 * min(first.sum(), second.sum())
            merged = self._moved(slot, dict.fromkeys(np.flatnonzero(first).tolist(), slot + 1))
            self._try(iter([merged]), 0 if are_rivals else MERGING)
        self.cuts = without_empty_slots(self.cuts)
