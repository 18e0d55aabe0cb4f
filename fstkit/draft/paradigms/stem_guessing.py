"""Guessing a lemma's stems from those that are attested.

A log-linear model says what each letter of the lemma becomes in a stem, given the whole lemma, what the letters before
it became, and what it is in the lemma's other stems. So the changes of one stem go together, as in a vowel pattern.
Each cue has a weight for the one stem and another for all. The model helps only while drafting.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from fstkit.draft.paradigms.voting import Floats, Ints
from fstkit.draft.phonology.rewrites import UNCHANGED
from fstkit.grammar.alphabet import Letters
from fstkit.kernels import kernel

# A cue's weights stand in a run of the table, one for each edit. The last two are for agreeing with other stems.
TABLE_SIZE, MAX_EDITS = 1 << 22, 8000
MAX_RIVALS, BEAM = 24, 4
EPOCHS, RATE, DROPOUT = 12, 0.15, 0.3
# The first cues of a letter are also taken together with what the letters before it became.
WITH_HISTORY = 3
HIDDEN = -1


class StemUse(NamedTuple):
    """What each letter of a lemma is in one of its stems, or None where a sound rule hides that."""

    lemma: Letters
    stem: int
    edits: tuple[Letters | None, ...]


def _cues(lemma: Letters, vowels: frozenset[str]) -> list[tuple[Hashable, ...]]:
    """Describe each letter of a lemma in several respects."""
    melody = tuple(letter if letter in vowels else "" for letter in lemma)
    skeleton = tuple(letter in vowels for letter in lemma)
    found: list[tuple[Hashable, ...]] = []
    for at, letter in enumerate(lemma):
        # Each of these starts at the letter. One that is shorter than its reach has met the edge.
        right, left = lemma[at:], lemma[at::-1]
        syllables, rest = min(sum(skeleton[at + 1 :]), 3), min(len(right), 7)
        found.append(
            (
                (skeleton[at], min(rest, 3), not at),
                (melody[at], syllables if at else -1),
                (letter, rest),
                (),
                letter,
                (skeleton[at : at + 6], not at),
                (letter, syllables, not at),
                (letter, skeleton[at : at + 6]),
                (right[:2], syllables),
                (left[:2], syllables),
                (left[:2], rest),
                (left[:3], rest),
                (left[:4], rest),
                right[:3],
                right[:5],
                right[:8],
                melody[at : at + 6],
                (left[:2], right[:2]),
                (left[:2], right[:6]),
                (left[:3], right[:6]),
                (skeleton[at::-1][:4], right[:4]),
                (letter, melody[at::-1][:4], syllables),
                (melody, at),
                (melody[:5], min(at, 9), melody[at]),
                (lemma[:2], min(at, 9), melody[at]),
                (lemma[-2:], rest, melody[at]),
                (rest, min(sum(skeleton), 4), melody[at]),
                (skeleton[at], right[1:3], syllables),
                (rest, tuple(filter(None, melody[:at]))[-1:], skeleton[at - 1 : at + 1]),
            )
        )
    return found


class StemGuesser:
    """The model, trained on these uses."""

    def __init__(self, uses: Sequence[StemUse], vowels: frozenset[str]) -> None:
        self._vowels = vowels
        self._numbers: dict[Hashable, int] = {}
        self._cues: dict[Letters, Ints] = {}
        counts: defaultdict[Hashable, Counter[Letters]] = defaultdict(Counter)
        self._uses: defaultdict[Letters, list[StemUse]] = defaultdict(list)
        for use in uses:
            self._uses[use.lemma].append(use)
            for letter, change in zip(use.lemma, use.edits, strict=True):
                if change is not None:
                    counts[letter][change] += 3
                    counts[letter in vowels][change] += 1
        self._counts = counts
        self._edits = list(dict.fromkeys([UNCHANGED, *(change for own in counts.values() for change in own)]))
        self._edit_numbers = {change: number for number, change in enumerate(self._edits)}
        self._rivals: dict[str, list[int]] = {}
        self._weights = np.zeros(TABLE_SIZE, dtype=np.float32)
        rows = [self._letters(use.lemma, use.stem) for use in uses]
        truths = np.array([self._number(change) for use in uses for change in use.edits])
        starts = np.cumsum([0, *(len(use.lemma) for use in uses)])
        letters = _Letters(*map(np.concatenate, zip(*rows, strict=True)))
        chance = np.random.default_rng(0)
        order = np.concatenate([chance.permutation(len(uses)) for _ in range(EPOCHS)])
        _train(self._weights, letters, truths, starts, order)
        self._weights *= 1 - DROPOUT

    def guess(self, lemma: Letters, stem: int) -> list[Letters]:
        """Return the likeliest edit of each letter of a lemma."""
        return [self._edits[number] for number in _best_edits(self._weights, self._letters(lemma, stem)).tolist()]

    def _number(self, change: Letters | None) -> int:
        return HIDDEN if change is None else self._edit_numbers[change]

    def _letters(self, lemma: Letters, stem: int) -> _Letters:
        if lemma not in self._cues:
            numbers = self._numbers
            rows = [
                [numbers.setdefault(cue, len(numbers)) for cue in enumerate(own)] for own in _cues(lemma, self._vowels)
            ]
            self._cues[lemma] = np.array(rows)
        others = [use.edits for use in self._uses.get(lemma, ()) if use.stem != stem]
        elsewhere = [HIDDEN] * len(lemma)
        if others:
            elsewhere = [self._number(max(own, key=own.count)) for own in zip(*others, strict=True)]
        rivals = np.array([self._rivals_of(letter) for letter in lemma])
        return _Letters(self._cues[lemma], np.full(len(lemma), stem), rivals, np.array(elsewhere))

    def _rivals_of(self, letter: str) -> list[int]:
        """List the edits that this letter, or others of its kind, most often have."""
        if letter not in self._rivals:
            own, of_kind = self._counts[letter], self._counts[letter in self._vowels]
            ranked = sorted(of_kind, key=lambda change: -(own[change] + of_kind[change] / 10))
            common = [self._edit_numbers[change] for change in ranked if change != UNCHANGED]
            self._rivals[letter] = [0, *common, *[HIDDEN] * MAX_RIVALS][:MAX_RIVALS]
        return self._rivals[letter]


class _Letters(NamedTuple):
    """For each of some letters: its cues, the stem, the edits that it may have, and the one it has in other stems."""

    cues: Ints
    stems: Ints
    rivals: Ints
    elsewhere: Ints


@kernel()
def _places(letters: _Letters, at: int, history: Ints, places: Ints) -> None:
    """Find where each cue's weights start. `history` has the last edit, and the last that changed a letter."""
    cues, count = letters.cues, letters.cues.shape[1]
    for number in range(len(places) // 2):
        if number < count:
            cue = cues[at, number]
        else:
            kind, which = divmod(number - count, WITH_HISTORY)
            seen = history[kind] if kind < 2 else letters.elsewhere[at] + 1
            cue = cues[at, which] + ((3 * seen + kind + 1) << 24)
        for own in range(2):
            mixed = (cue * 61 + own * (letters.stems[at] + 1)) % 2_147_483_647 * 1_597_334_677
            places[2 * number + own] = (mixed ^ mixed >> 23) % (TABLE_SIZE - MAX_EDITS - 2)


@kernel()
def _chances(weights: Floats, letters: _Letters, at: int, places: Ints, chances: Floats) -> None:
    total = 0.0
    for number in range(MAX_RIVALS):
        rival, score = letters.rivals[at, number], 0.0
        if rival == HIDDEN:
            chances[number] = 0
            continue
        for place in places:
            if place >= 0:
                score += weights[place + rival % MAX_EDITS]
        if rival == letters.elsewhere[at]:
            score += 3 * weights[TABLE_SIZE - 1 - (rival > 0)]
        chances[number] = np.exp(min(score, 200.0))
        total += chances[number]
    for number in range(MAX_RIVALS):
        chances[number] /= total


@kernel()
def _train(weights: Floats, letters: _Letters, truths: Ints, starts: Ints, order: Ints) -> None:
    """Take a step of gradient descent for each letter of each word in `order`, with some cues left out."""
    np.random.seed(0)
    places = np.zeros(2 * (letters.cues.shape[1] + 3 * WITH_HISTORY), dtype=np.int64)
    chances, history = np.zeros(MAX_RIVALS), np.zeros(2, dtype=np.int64)
    for step, word in enumerate(order):
        history[0] = history[1] = 0
        pace = RATE * (1 - step / len(order))
        for at in range(starts[word], starts[word + 1]):
            is_possible = False
            for number in range(MAX_RIVALS):
                is_possible |= letters.rivals[at, number] == truths[at]
            if truths[at] != HIDDEN and is_possible:
                _places(letters, at, history, places)
                for number in range(len(places)):
                    if np.random.random() < DROPOUT:
                        places[number] = -1
                _chances(weights, letters, at, places, chances)
                for number in range(MAX_RIVALS):
                    rival = letters.rivals[at, number]
                    slope = pace * ((rival == truths[at]) - chances[number])
                    if abs(slope) > 1e-4:
                        for place in places:
                            if place >= 0:
                                weights[place + rival % MAX_EDITS] += slope
                        if rival == letters.elsewhere[at]:
                            weights[TABLE_SIZE - 1 - (rival > 0)] += slope
            history[0] = max(truths[at], 0)
            history[1] = history[0] or history[1]


@kernel()
def _best_edits(weights: Floats, letters: _Letters) -> Ints:
    """Find the likeliest edits of one lemma by beam search."""
    size = len(letters.stems)
    places = np.zeros(2 * (letters.cues.shape[1] + 3 * WITH_HISTORY), dtype=np.int64)
    chances, history = np.zeros((BEAM, MAX_RIVALS)), np.zeros(2, dtype=np.int64)
    edits, last_changes = np.zeros((size + 1, BEAM), dtype=np.int64), np.zeros((size + 1, BEAM), dtype=np.int64)
    origins, scores = np.zeros((size + 1, BEAM), dtype=np.int64), np.zeros((size + 1, BEAM))
    scores[0, 0] = 1
    for at in range(size):
        for way in range(BEAM):
            if scores[at, way] < 0.02 * scores[at, 0]:
                break
            history[0], history[1] = edits[at, way], last_changes[at, way]
            _places(letters, at, history, places)
            _chances(weights, letters, at, places, chances[way])
        for kept in range(BEAM):
            best_way = best = 0
            for way in range(BEAM):
                for number in range(MAX_RIVALS):
                    if scores[at, way] * chances[way, number] > scores[at, best_way] * chances[best_way, best]:
                        best_way, best = way, number
            scores[at + 1, kept], origins[at + 1, kept] = scores[at, best_way] * chances[best_way, best], best_way
            edits[at + 1, kept] = max(letters.rivals[at, best], 0)
            last_changes[at + 1, kept] = edits[at + 1, kept] or last_changes[at, best_way]
            chances[best_way, best] = 0
        for way in range(BEAM):
            for number in range(MAX_RIVALS):
                chances[way, number] = 0
    found, way = np.zeros(size, dtype=np.int64), 0
    for at in range(size, 0, -1):
        found[at - 1], way = edits[at, way], origins[at, way]
    return found
