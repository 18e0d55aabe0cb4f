"""The ends of words on one side of the stem, as the arrays that the search for slots takes.

Everything here reads from the stem outwards, so prefixes are spelled backwards.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fstkit.draft.paradigms.inflected import Inflected
from fstkit.draft.paradigms.voting import Flags, Floats, Ints

# In nats: a vowel in the place of another, and any other letter in the place of another.
OTHER_VOWEL, OTHER_LETTER = 1.2, 2.0
NEVER, HOPELESS, PLAUSIBLE = 1e9, 15, 4
# The search sees so many words of a cell. Together they count as their number to this power.
MAX_WORDS, WORDS_POWER = 32, 0.5

Alternations = Sequence[frozenset[str]]
"""Sets of letters that take one another's place by harmony or assimilation."""


class Tails(NamedTuple):
    """Words as rows of letter numbers, each from the letter before the first place where its stem may end.

    `stem_costs` has what it costs to end the stem at each place up to `last_cuts`, and `swaps` what it costs to find
    one letter where another is expected. Letters that alternate have one number. One that alternates in two sets has
    its own, and `plain` gives one of those sets for it.
    """

    letters: Ints
    lengths: Ints
    last_cuts: Ints
    stem_costs: Floats
    is_vowel: Flags
    swaps: Floats
    plain: Ints

    def spelling(self, word: int) -> tuple[int, ...]:
        return tuple(self.plain[self.letters[word, : self.lengths[word]]].tolist())


class CellSample(NamedTuple):
    """Cell `c` is judged by the `words` from `firsts[c]` to `firsts[c + 1]`, each counting `weights[c]` times."""

    words: Ints
    firsts: Ints
    weights: Floats


def tail_start(word: Inflected, side: int) -> int:
    return min(word.stem_costs[side]) - 1


def tails_of(words: Sequence[Inflected], side: int, alternations: Alternations, vowels: frozenset[str]) -> Tails:
    uses = Counter(letter for members in alternations for letter in members)
    shared = {letter for letter in uses if uses[letter] > 1}
    stand_ins = {letter: min(members - shared) for members in alternations for letter in members - shared}
    # No letter has the number 0, because a linking letter is written as a negative number.
    numbers = {"": 0} | {letter: number for number, letter in enumerate(sorted({*stand_ins.values(), *shared}), 1)}
    rows = []
    for word in words:
        tail = word.form[::side][tail_start(word, side) :]
        rows.append([numbers.setdefault(stand_ins.get(letter, letter), len(numbers)) for letter in tail])
    letters = np.zeros((len(rows), max(map(len, rows)) + 1), dtype=np.int32)
    costs = np.full(letters.shape, NEVER)
    for number, (word, row) in enumerate(zip(words, rows, strict=True)):
        letters[number, : len(row)] = row
        own, start = word.stem_costs[side], tail_start(word, side)
        costs[number, [end - start for end in own]] = list(own.values())
    costs -= costs.min(axis=1, keepdims=True)
    last_cuts = costs.shape[1] - 1 - (costs[:, ::-1] < HOPELESS).argmax(axis=1)
    is_vowel = np.array([letter in vowels for letter in numbers])
    swaps = np.where(np.outer(is_vowel, is_vowel), OTHER_VOWEL, OTHER_LETTER)
    np.fill_diagonal(swaps, 0)
    plain = np.arange(len(numbers))
    for members in sorted(alternations, key=len, reverse=True):
        if members - shared:
            stand_in, others = numbers[min(members - shared)], [numbers[letter] for letter in members & shared]
            swaps[stand_in, others], plain[others] = 0, stand_in
    return Tails(letters, np.array([len(row) for row in rows]), last_cuts, costs, is_vowel, swaps, plain)


def sample_cells(cell_of: Ints) -> CellSample:
    sizes = np.bincount(cell_of)
    kept = np.minimum(sizes, MAX_WORDS)
    by_cell = np.split(np.argsort(cell_of, kind="stable"), np.cumsum(sizes)[:-1])
    words = [own[np.arange(size) * len(own) // size] for own, size in zip(by_cell, kept, strict=True)]
    return CellSample(np.concatenate(words), np.append(0, np.cumsum(kept)), sizes**WORDS_POWER / kept)


def disagreement(tails: Tails, sample: CellSample) -> float:
    """Estimate the share of words that cannot be cut so as to have the commonest affix of their cell."""
    odd, total = 0.5, 5.0
    for words in np.split(sample.words, sample.firsts[1:-1]):
        affixes = [
            {tails.spelling(word)[cut:] for cut in np.flatnonzero(tails.stem_costs[word] < PLAUSIBLE)} for word in words
        ]
        # A cell that plainly has no affix says nothing about the others.
        if not all(() in own for own in affixes):
            commonest = max(Counter(affix for own in affixes for affix in own).values())
            odd += (len(words) - commonest) / len(words) ** 0.5
            total += (len(words) - 1) / len(words) ** 0.5
    return odd / total
