"""Finding the stems that a word class has, which features call for each, and each lemma's form of each.

A stem is a group of cells in which lemmas change alike: their letters predict one another by analogy.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from fstkit.draft.paradigms.calls import FeatureCall, choose
from fstkit.draft.paradigms.choosing import LabelPool, learn_choices
from fstkit.draft.paradigms.inflected import Inflected
from fstkit.draft.paradigms.stem_guessing import StemGuesser, StemUse
from fstkit.draft.paradigms.voting import FLOOR, Analogy, Flags, Floats, numbered, respects, totals_by
from fstkit.draft.phonology.alignment import align
from fstkit.draft.phonology.rewrites import UNCHANGED, edit, edited
from fstkit.grammar.alphabet import SPACE, Letters

# The weights of the respects of `_keys`, and the share of them that the words of other stems have.
WEIGHTS = np.array([0.2, 0.5, 1, 1, 2, 2, 2, 4, 2, 4, 4, 6, 1, 20.0])
ACROSS_STEMS = 0.05
ERROR_COST = 6.0
MAX_SEEDS = 60
# A stem or a change has to be seen in so many lemmas. A change is common if this share of a stem's lemmas have it.
MIN_DIFFERING, COMMON_SHARE = 3, 0.03
MIN_CONTRADICTED = 4
MIN_SHARING, MAX_ENDING = 4, 4


def find_stem_list(words: Sequence[Inflected], labels: LabelPool, vowels: frozenset[str]) -> list[FeatureCall]:
    """Learn which features call for which stem. Stem 0 is the root, and serves where no other is called for."""
    keys, outcomes, owners = [], [], []
    for number, word in enumerate(words):
        for key, outcome in zip(_keys(word.lemma, vowels), _edits(word, vowels), strict=True):
            if outcome is not None:
                keys.append(key)
                outcomes.append(outcome)
                owners.append(number)
    # Letters of a kind that never changes cannot tell stems apart.
    changing = {key[0] for key, outcome in zip(keys, outcomes, strict=True) if outcome != UNCHANGED}
    kept = [at for at, key in enumerate(keys) if key[0] in changing]
    if not kept:
        return [FeatureCall(frozenset(), 0)]
    owner = np.array(owners)[kept]
    weights = np.array([WEIGHTS, ACROSS_STEMS * WEIGHTS])
    analogy = Analogy(respects([keys[at] for at in kept]), numbered(outcomes[at] for at in kept), weights)

    def judge(group: Flags) -> Floats:
        agreeing, cast = analogy.support(group[owner])
        return totals_by(owner, ERROR_COST * (1 - agreeing / (cast + FLOOR)), len(words))

    verdict = learn_choices(labels, _seeds(words, labels), judge)
    sizes = Counter(verdict.groups.tolist())
    order = sorted(sizes, key=lambda group: (group != verdict.choices[-1].group, -sizes[group]))
    return [FeatureCall(label, order.index(group) if group in order else 0) for label, group, _ in verdict.choices]


class Stems:
    """The stems of a word class's lemmas. `choices` says which features call for each."""

    def __init__(self, words: Sequence[Inflected], choices: Sequence[FeatureCall], vowels: frozenset[str]) -> None:
        self.choices, self._vowels = choices, vowels
        self.count = 1 + max(line.group for line in choices)
        self._attested: defaultdict[tuple[Letters, int], list[Inflected]] = defaultdict(list)
        numbers = [choose(choices, word.features).group for word in words]
        uses = []
        for word, number in _trustworthy(words, numbers, vowels):
            self._attested[word.lemma, number].append(word)
            uses.append(StemUse(word.lemma, number, _edits(word, vowels)))
        self._guesser = StemGuesser(list(dict.fromkeys(uses)), vowels)
        self._known: dict[Letters, list[Letters]] = {}
        self._endings = Counter(map(self._changed_end, dict.fromkeys(word.lemma for word in words)))

    def of(self, lemma: Letters) -> list[Letters]:
        """Return a lemma's stems: as attested, or else as predicted."""
        if lemma not in self._known:
            self._known[lemma] = self._predict(lemma)
        return self._known[lemma]

    def like_root(self) -> set[int]:
        """Return the stems that are not worth stating, because hardly any lemma shows them to differ from its root."""
        differing = Counter(number for lemma, number in self._attested if self.of(lemma)[number] != self.of(lemma)[0])
        uses = Counter(number for _, number in self._attested)
        return {n for n in range(self.count) if differing[n] < min(MIN_DIFFERING, max(uses[n], 1) / 2)}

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
        stems = []
        for number in range(self.count):
            predicted = list(map(edited, lemma, self._guesser.guess(lemma, number)))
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


class _Change(NamedTuple):
    stem: int
    letters: tuple[tuple[str, Letters], ...]


def _changed_letters(word: Inflected, vowels: frozenset[str]) -> tuple[tuple[str, Letters], ...]:
    pairs = zip(word.lemma, _edits(word, vowels), strict=True)
    return tuple((old, new) for old, new in pairs if new is not None and new != UNCHANGED)


def _trustworthy(
    words: Sequence[Inflected], numbers: Sequence[int], vowels: frozenset[str]
) -> list[tuple[Inflected, int]]:
    """Pair words with their stems' numbers, and leave out those with rare changes if such changes are mostly noise.

    They are if a lemma that has one in one word far more often lacks it than has it in its other words of that stem.
    """
    changes = [_Change(number, _changed_letters(word, vowels)) for word, number in zip(words, numbers, strict=True)]
    by_lemma: defaultdict[tuple[Letters, int], Counter[_Change]] = defaultdict(Counter)
    for word, change in zip(words, changes, strict=True):
        by_lemma[word.lemma, change.stem][change] += 1
    lemmas = Counter(change for own in by_lemma.values() for change in own)
    sizes = Counter(number for _, number in by_lemma)
    common = {change for change in changes if lemmas[change] >= max(MIN_DIFFERING, COMMON_SHARE * sizes[change.stem])}
    repeated = contradicted = 0
    for own in by_lemma.values():
        for change in own.keys() - common:
            repeated += own[change] > 1
            contradicted += own[change] == 1 and own.total() > 1
    if contradicted <= 2 * repeated + MIN_CONTRADICTED:
        return list(zip(words, numbers, strict=True))
    kept = []
    for word, change in zip(words, changes, strict=True):
        own = by_lemma[word.lemma, change.stem]
        if change in common or not change.letters or 2 * own[change] > own.total() + 1:
            kept.append((word, change.stem))
    return kept or list(zip(words, numbers, strict=True))


def _edits(word: Inflected, vowels: frozenset[str]) -> tuple[Letters | None, ...]:
    """Say what each letter of a word's lemma is in its stem, or None where a sound rule hides that."""
    edits = map(edit, word.lemma, align(word.lemma, word.stem, vowels))
    return tuple(None if at in word.hidden and at > 0 else one for at, one in enumerate(edits))


def _keys(lemma: Letters, vowels: frozenset[str]) -> list[tuple[Hashable, ...]]:
    """Describe each letter of a lemma in several respects, from the vaguest to the lemma itself."""
    melody = tuple(letter if letter in vowels else "" for letter in lemma)
    skeleton = tuple(letter in vowels for letter in lemma)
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
    """Guess that a stem goes with a feature, the cells that keep the lemma, one cell, or the affixes next to it."""
    changed = totals_by(labels.cell_of, np.array([float(word.stem != word.lemma) for word in words]))
    seeds = [*labels.by_single_feature(), (changed <= 0.1 * np.bincount(labels.cell_of))[labels.cell_of]]
    beside = numbered((word.prefix[-1:], word.suffix[:2]) for word in words)
    for groups in (labels.cell_of, beside):
        common = Counter(groups.tolist()).most_common(MAX_SEEDS // 2)
        seeds += [groups == group for group, count in common if count > 2]
    return seeds
