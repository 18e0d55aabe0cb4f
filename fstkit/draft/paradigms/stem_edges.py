"""Cutting each form into what comes before its stem, the stem, and what comes after.

What depends on the lemma belongs to the stem, and what depends on the features to the affixes. The stretch that the
form shares with its lemma is only a first guess, because an affix may begin as the lemma ends. So every cut near each
end of that stretch is weighed by two models, which are trained on one another's verdicts (expectation maximisation):
one of how a lemma's ending changes, and one of the letters that features bring.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from fstkit.draft.paradigms.cells import Features
from fstkit.draft.paradigms.copies import COPIES
from fstkit.draft.paradigms.inflected import Inflected, StemCut
from fstkit.draft.paradigms.voting import Floats, Ints, numbered, totals_by
from fstkit.draft.phonology.alignment import substitution_cost
from fstkit.grammar.alphabet import SPACE, Letters

MATCH, FIRST_MATCH, GAP = 2.0, 3.5, 1.0
# The most letters that a stem may lose at an edge beyond those that the form lacks anyway, and the most it may gain.
MAX_DROPPED, MAX_ADDED = 5, 3
ROUNDS = 8
# In nats: a change inside the stem, a stem that is longer than its lemma, and a letter that an affix could have had.
BREAK_COST, GROWTH_COST, ADDED_COST = 2.0, 1.5, 0.7
LETTER_CHANCE = 0.05
STOP = "\n"

Match = tuple[int, int]
"""The places of one letter in the lemma and in the form."""


def cut_stems(words: Sequence[Inflected], vowels: frozenset[str]) -> list[Inflected]:
    """Mark each word's stem. Return the words that have one: the others share too little with their lemmas."""
    matched = [(word, shared_letters(word.lemma, word.form, vowels)) for word in words]
    matched = [(word, matches) for word, matches in matched if len(matches) >= min(2, len(word.lemma) / 3) > 0]
    if not matched:
        return []
    found = [word for word, _ in matched]
    _set_edges(found, 1, [_Edge(word.lemma, word.form, matches, word.features) for word, matches in matched])
    mirrored = []
    for word, matches in matched:
        backwards = [(len(word.lemma) - 1 - i, len(word.form) - 1 - j) for i, j in matches[::-1] if j < word.end]
        mirrored.append(_Edge(word.lemma[::-1], word.form[::-1], backwards, word.features))
    _set_edges(found, -1, mirrored)
    return found


def shared_letters(lemma: Letters, form: Letters, vowels: frozenset[str]) -> list[Match]:
    """Find the stretches of the two that are most alike (local alignment), and return the letters that match."""
    if form[: len(lemma)] == lemma:
        return [(index, index) for index in range(len(lemma))]
    scores = [[0.0] * (len(form) + 1) for _ in range(len(lemma) + 1)]
    best, i, j = 0.0, 0, 0
    for row, old in enumerate(lemma):
        above, here = scores[row], scores[row + 1]
        for column, new in enumerate(form):
            step = _match(row) if old == new else 0.5 - substitution_cost(old, new, vowels)
            here[column + 1] = score = max(0.0, above[column] + step, above[column + 1] - GAP, here[column] - GAP)
            if score > best:
                best, i, j = score, row + 1, column + 1
    matches = []
    while scores[i][j] > 0:
        if lemma[i - 1] == form[j - 1] and scores[i][j] == scores[i - 1][j - 1] + _match(i - 1):
            matches.append((i - 1, j - 1))
            i, j = i - 1, j - 1
        elif scores[i][j] == scores[i - 1][j] - GAP:
            i -= 1
        elif scores[i][j] == scores[i][j - 1] - GAP:
            j -= 1
        else:
            i, j = i - 1, j - 1
    return matches[::-1]


def _match(index: int) -> float:
    """Score a shared letter. The first counts for more, so that an infix does not part it from the rest."""
    return MATCH if index else FIRST_MATCH


class _Edge(NamedTuple):
    """A word whose stem's right edge is to be found. For the left edge, everything is mirrored."""

    lemma: Letters
    form: Letters
    matches: list[Match]
    features: Features

    def cuts(self) -> list[StemCut]:
        cuts, breaks = {}, 0
        matches = self.matches[-MAX_DROPPED - 1 :]
        for previous, (i, j) in zip([None, *matches], matches, strict=False):
            breaks += previous not in (None, (i - 1, j - 1))
            for end in range(j + 1, min(j + 1 + MAX_ADDED, len(self.form)) + 1):
                if self.form[end - 1] in COPIES or (end > j + 1 and self.form[end - 1] == SPACE):
                    break
                cuts[end] = StemCut(end, self.lemma[i + 1 :], self.form[j + 1 : end], breaks)
        return sorted(cuts.values())


class _Numbers(defaultdict[Hashable, int]):
    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return self[key]


def _set_edges(words: Sequence[Inflected], side: int, edges: Sequence[_Edge]) -> None:
    options = [edge.cuts() for edge in edges]
    for word, cuts in zip(words, options, strict=True):
        word.cuts[side] = cuts
    changes, affixes = _ChangeModel(words, side, [0] * len(words)), _AffixModel(edges, options)
    owners, firsts = changes.owners, changes.firsts
    shares = np.array([0.8 ** len(cut.dropped) * 0.3 ** len(cut.added) for cut in changes.cuts])
    costs = np.array(
        [BREAK_COST * cut.breaks + GROWTH_COST * (len(cut.added) > len(cut.dropped)) for cut in changes.cuts]
    )
    for number in range(ROUNDS):
        shares /= np.add.reduceat(shares, firsts)[owners]
        of_stem = changes.log_chances(shares) - costs
        # In the first round the lemmas alone speak, which takes off an ending that all of them lose.
        scores = of_stem + affixes.log_chances(shares) if number else of_stem
        shares = np.exp(scores - np.maximum.reduceat(scores, firsts)[owners])
    for word, own in zip(words, np.split(shares, firsts[1:]), strict=True):
        word.move_edge(side, word.cuts[side][int(np.argmax(own))].end)
    _note_costs(words, side, -of_stem)


def weigh_cuts_again(words: Sequence[Inflected], side: int, stems: Sequence[int]) -> None:
    """Renew the costs of the words' cuts, by how the other words that have the same stem are now cut."""
    changes = _ChangeModel(words, side, stems)
    taken = np.array([cut.end == word.edge(side) for word in words for cut in word.cuts[side]], dtype=float)
    breaks = np.array([cut.breaks for cut in changes.cuts])
    _note_costs(words, side, BREAK_COST / 2 * breaks - changes.log_chances(taken))


def _note_costs(words: Sequence[Inflected], side: int, costs: Floats) -> None:
    rest = iter(costs.tolist())
    for word in words:
        word.stem_costs[side] = {cut.end: next(rest) + ADDED_COST * len(cut.added) for cut in word.cuts[side]}


class _ChangeModel:
    """The chance of a change at the lemma's end, given its last letters and the stem, judged from the other words."""

    def __init__(self, words: Sequence[Inflected], side: int, stems: Sequence[int]) -> None:
        self.cuts = [cut for word in words for cut in word.cuts[side]]
        self.owners = np.repeat(np.arange(len(words)), [len(word.cuts[side]) for word in words])
        self.firsts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        self._prior = np.array([0.5 * 0.2 ** len(cut.dropped) * LETTER_CHANCE ** len(cut.added) for cut in self.cuts])
        self._changes = numbered((cut.dropped, cut.added) for cut in self.cuts)
        self._levels = []
        for reach in range(4):
            endings = [word.lemma[::-side][:reach] for word in words]
            self._levels.append([self._level(numbered(keys)) for keys in (endings, zip(stems, endings, strict=True))])

    def _level(self, keys: Ints) -> tuple[Ints, Ints]:
        """Number the pairs of a word's key and a change, and count for each cut the other words with that key."""
        pairs = np.unique(keys[self.owners] * len(self.cuts) + self._changes, return_inverse=True)[1]
        return pairs, np.bincount(keys)[keys][self.owners] - 1

    def log_chances(self, shares: Floats) -> Floats:
        def smoothed(pairs: Ints, others: Ints, prior: Floats) -> Floats:
            return (np.maximum(totals_by(pairs, shares)[pairs] - shares, 0) + 3 * prior) / (others + 3)

        overall = own = self._prior
        for of_all, of_stem in self._levels:
            own = smoothed(*of_stem, (own + overall) / 2)
            overall = smoothed(*of_all, overall)
        log_chances: Floats = np.log(own)
        return log_chances


class _AffixModel:
    """The chance of an affix, read from the outside in. Each letter is predicted by the feature that does so best."""

    def __init__(self, edges: Sequence[_Edge], options: Sequence[list[StemCut]]) -> None:
        # A step is a letter of a word, or the stop before it. A cut takes the letters of its affix, and a stop.
        contexts, outcomes = _Numbers(), _Numbers()
        readings: list[tuple[int, int, int, int]] = []
        firsts: list[int] = []
        cut_of, step_of, siblings, cut = [], [], [], 0
        for edge, cuts in zip(edges, options, strict=True):
            inwards = (STOP, STOP, STOP, *edge.form[::-1])
            first_step, features = len(firsts), sorted(edge.features) or [""]
            for depth in range(len(edge.form) - cuts[0].end + 1):
                histories = (inwards[depth + 2 : depth + 3], inwards[depth : depth + 3])
                seen_from = [[contexts[feature, history] for history in histories] for feature in features]
                siblings += [len(firsts) + 1, len(firsts)]
                for letter in (inwards[depth + 3], STOP):
                    firsts.append(len(readings))
                    readings += [(near, far, outcomes[near, letter], outcomes[far, letter]) for near, far in seen_from]
            for option in cuts:
                length = len(edge.form) - option.end
                step_of += [*range(first_step, first_step + 2 * length, 2), first_step + 2 * length + 1]
                cut_of += [cut] * (length + 1)
                cut += 1
        self._cut_of, self._step_of, self._firsts = np.array(cut_of), np.array(step_of), np.array(firsts)
        self._readings, self._siblings = np.array(readings).T, np.array(siblings)
        self._step = np.repeat(np.arange(len(firsts)), np.diff([*firsts, len(readings)]))

    def log_chances(self, shares: Floats) -> Floats:
        taken = totals_by(self._step_of, shares[self._cut_of], len(self._firsts))
        own, own_context = taken[self._step], (taken + taken[self._siblings])[self._step]
        chances = np.where(self._step % 2, 0.3, LETTER_CHANCE)
        for context, outcome in (self._readings[0::2], self._readings[1::2]):
            seen = np.maximum(totals_by(outcome, own)[outcome] - own, 0)
            chances = (seen + 2 * chances) / (np.maximum(totals_by(context, own)[context] - own_context, 0) + 2)
        by_step = np.log(np.maximum.reduceat(chances, self._firsts))
        return totals_by(self._cut_of, by_step[self._step_of])
