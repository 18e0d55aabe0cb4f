"""Finding the stems that a word class has, which features call for each, and each lemma's form of each.

A stem is a group of cells in which lemmas change alike. A lemma's stem is predicted letter by letter, by analogy with
the lemmas whose stem is attested. That model helps only while drafting: the grammar gets rules and listed stems.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import takewhile

import numpy as np

from fstkit.draft.paradigms.choosing import GroupCosts, LabelPool, ListLine, learn_choices
from fstkit.draft.paradigms.inflected import Inflected
from fstkit.draft.paradigms.voting import FLOOR, Analogy, Flags, Predictor, numbered, respects, totals_by
from fstkit.draft.phonology.alignment import align
from fstkit.draft.phonology.rewrites import UNCHANGED, edit, edited
from fstkit.grammar.alphabet import SPACE, Letters

# The first weights of the respects of `_keys`, and the share of them that the words of other stems have.
WEIGHTS = np.array([0.2, 0.5, 1, 1, 2, 2, 2, 4, 2, 4, 4, 6, 1, 20.0])
ACROSS_STEMS = 0.05
STEM_COST, ERROR_COST = 6.0, 5.0
MAX_SEEDS = 60
MIN_SHARING, MAX_ENDING = 4, 4


class Stems:
    """A word class's stems, numbered from 0, which is the root and serves where no other is called for."""

    def __init__(self, words: Sequence[Inflected], labels: LabelPool, vowels: frozenset[str]) -> None:
        self._vowels = vowels
        keys, outcomes, owners = [], [], []
        for number, word in enumerate(words):
            outputs = align(word.lemma, word.stem, vowels)
            for at, key in enumerate(self._keys(word.lemma)):
                if at not in word.hidden or not at:
                    keys.append(key)
                    outcomes.append(edit(word.lemma[at], outputs[at]))
                    owners.append(number)
        # Letters of a kind that never changes cannot tell stems apart.
        self._changing = {key[0] for key, outcome in zip(keys, outcomes, strict=True) if outcome != UNCHANGED}
        kept = [at for at, key in enumerate(keys) if key[0] in self._changing] or [0]
        owner = np.array(owners)[kept]
        weights = np.array([WEIGHTS, ACROSS_STEMS * WEIGHTS])
        keys, outcomes = [keys[at] for at in kept], [outcomes[at] for at in kept]
        analogy = Analogy(respects(keys), numbered(outcomes), weights)

        def judge(group: Flags) -> GroupCosts:
            agreeing, cast = analogy.support(group[owner])
            return GroupCosts(totals_by(owner, ERROR_COST * (1 - agreeing / (cast + FLOOR)), len(words)), STEM_COST)

        verdict = learn_choices(labels, _seeds(words, labels), judge)
        sizes = Counter(verdict.groups.tolist())
        order = sorted(sizes, key=lambda group: (group != verdict.choices[-1].group, -sizes[group]))
        self.count = len(order)
        self.choices = [
            ListLine(label, order.index(group) if group in order else 0) for label, group in verdict.choices
        ]
        groups = np.array([order.index(group) for group in verdict.groups.tolist()])
        cases = list(zip(keys, outcomes, strict=True))
        self._predictor = Predictor(cases, groups[owner].tolist(), analogy.fitted_weights(groups[owner]))
        self._attested: defaultdict[tuple[Letters, int], list[Inflected]] = defaultdict(list)
        for word, group in zip(words, groups.tolist(), strict=True):
            self._attested[word.lemma, group].append(word)
        self._known: dict[Letters, list[Letters]] = {}
        self._endings = Counter(map(self._changed_end, dict.fromkeys(word.lemma for word in words)))

    def of(self, lemma: Letters) -> list[Letters]:
        """Return a lemma's stems: as attested, or else as predicted."""
        if lemma not in self._known:
            self._known[lemma] = self._predict(lemma)
        return self._known[lemma]

    def ending(self, lemma: Letters) -> str:
        """Return the end of a lemma that its stems change, or as much of it as several lemmas have."""
        ending = self._changed_end(lemma)
        while ending and self._endings[ending] < MIN_SHARING:
            ending = ending[1:]
        return "".join(ending)

    def _changed_end(self, lemma: Letters) -> Letters:
        shared = takewhile(lambda letters: len(set(letters)) == 1, zip(lemma, *self.of(lemma), strict=False))
        return lemma[len(list(shared)) :][-MAX_ENDING:]

    def _predict(self, lemma: Letters) -> list[Letters]:
        by_letter = []
        for letter, keys in zip(lemma, self._keys(lemma), strict=True):
            outcomes: list[Letters] = [UNCHANGED] * self.count
            if keys[0] in self._changing:
                outcomes = self._predictor.predict(keys, range(self.count), UNCHANGED)
            by_letter.append([edited(letter, outcome) for outcome in outcomes])
        stems = []
        for number, predicted in enumerate(zip(*by_letter, strict=True)):
            seen = Counter(self._revealed(word, predicted) for word in self._attested.get((lemma, number), ()))
            guess: Letters = sum(predicted, ())
            stems.append(_trimmed(max([guess, *seen], key=seen.__getitem__)) or lemma)
        return stems

    def _revealed(self, word: Inflected, predicted: Sequence[Letters]) -> Letters:
        """Return a word's stem, with the predicted letters where a sound rule hides them."""
        outputs = align(word.lemma, word.stem, self._vowels)
        return sum((predicted[at] if at in word.hidden else output for at, output in enumerate(outputs)), ())

    def is_attested(self, lemma: Letters, number: int) -> bool:
        return (lemma, number) in self._attested

    def _keys(self, lemma: Letters) -> list[tuple[Hashable, ...]]:
        """Describe each letter of a lemma in several respects, from the vaguest to the lemma itself."""
        melody = tuple(letter if letter in self._vowels else "" for letter in lemma)
        skeleton = tuple(letter in self._vowels for letter in lemma)
        keys: list[tuple[Hashable, ...]] = []
        for at, letter in enumerate(lemma):
            # Each of these starts at the letter. One that is shorter than its reach has met the edge.
            right, left = lemma[at:], lemma[at::-1]
            syllables = min(sum(skeleton[at + 1 :]), 3)
            keys.append(
                (
                    (melody[at], syllables if at else -1),
                    (letter, syllables, len(right) == 1, not at),
                    (right[:2], syllables),
                    (letter, skeleton[at : at + 6]),
                    right[:4],
                    melody[at : at + 6],
                    (left[:2], skeleton[at : at + 5]),
                    (left[:2], right[:5]),
                    (skeleton[at::-1][:4], right[:4]),
                    (left[:3], right[:5]),
                    (melody, at),
                    (melody, at, left[:2], right[:2]),
                    (letter, melody[at::-1][:5]),
                    (lemma, at),
                )
            )
        return keys


def _trimmed(stem: Letters) -> Letters:
    """Take off any space at a stem's edge, where a root cannot have one."""
    letters = [at for at, letter in enumerate(stem) if letter != SPACE]
    return stem[letters[0] : letters[-1] + 1] if letters else ()


def _seeds(words: Sequence[Inflected], labels: LabelPool) -> list[Flags]:
    """Guess that a stem goes with a feature, with a cell, or with the affixes next to it."""
    seeds = labels.by_single_feature()
    beside = numbered((word.prefix[-1:], word.suffix[:2]) for word in words)
    for groups in (labels.cell_of, beside):
        common = Counter(groups.tolist()).most_common(MAX_SEEDS // 2)
        seeds += [groups == group for group, count in common if count > 2]
    return seeds
