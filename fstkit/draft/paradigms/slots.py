"""Finding the slots on one side of the stem, and the morphs of each. Everything here reads from the stem outwards."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate

import numpy as np

from fstkit.draft.paradigms.choosing import Candidate, Labels, Verdict, learn_choices
from fstkit.draft.paradigms.ordering import assign_slots
from fstkit.draft.paradigms.recutting import Cuts, Tail, recut
from fstkit.draft.paradigms.segmenting import segment
from fstkit.draft.paradigms.voting import Analogy, Flags
from fstkit.draft.paradigms.words import Inflected
from fstkit.grammar.alphabet import Letters

# The weights of the respects of `_keys`, within a morph; other morphs have no say.
WEIGHTS = np.array([[1.0, 3.0, 3.0, 2.0, 2.0], [0.0] * 5])
# The vote that a morph's commonest shape has from the start.
HEAD_START = 1.0
# In nats: a word that the slot gets wrong, and each letter that it should have had there.
ERROR_COST, ERROR_LETTER_COST = 6.0, 0.5
# In nats: a letter of a morph, a further allomorph, a morph that needs no feature, and a line that blocks others.
LETTER_COST, ALLOMORPH_COST, DEFAULT_COST, BLOCKING_COST = 0.3, 2.0, 20.0, 0.5
# Two slots become one if that saves this share of their description.
MERGING = 0.2


def find_slots(
    words: Sequence[Inflected], side: int, labels: Labels, folding: Mapping[str, str], vowels: frozenset[str]
) -> dict[int, Verdict]:
    """Fill in the words' affixes before (`side` -1) or after (1) the stem, and return the list of each slot.

    `folding` replaces letters that merely alternate, so that `-lar` and `-ler` are one piece.
    """
    forms = [word.form[::side] for word in words]
    folded = [tuple(folding.get(letter, letter) for letter in form) for form in forms]
    cuts = _find_cuts(words, folded, side, vowels)
    slots = _Slots(folded, cuts, [word.lemma[::side] for word in words], labels, vowels)
    edges = slots.merged_edges()
    for word, form, own in zip(words, forms, cuts, strict=True):
        word.move_edge(side, own[0])
        for number in range(1, len(edges)):
            word.affixes[side * number] = form[own[edges[number - 1]] : own[edges[number]]][::side]
    return {side * number: slots.verdict(edges[number - 1], edges[number]) for number in range(1, len(edges))}


def _find_cuts(words: Sequence[Inflected], forms: Sequence[Letters], side: int, vowels: frozenset[str]) -> list[Cuts]:
    """Cut into pieces, put those into slots, and then cut again with the slots in view."""
    features = [word.features for word in words]
    cuttings = segment([form[word.edge(side) :] for word, form in zip(words, forms, strict=True)], features)
    places = assign_slots(cuttings, features)
    count = max((slots[-1] + 1 for slots in places if slots), default=0)
    tails, cuts = [], []
    for word, form, cutting, slots in zip(words, forms, cuttings, places, strict=True):
        sizes = dict(zip(slots, map(len, cutting), strict=True))
        cuts.append(list(accumulate((sizes.get(slot, 0) for slot in range(count)), initial=word.edge(side))))
        stem_start = word.edge(side) - len(word.stem)
        starts = {at: chance for at, chance in word.possible_edges[side].items() if at > stem_start}
        after_vowel = [False, *(letter in vowels for letter in form)]
        tails.append(Tail(form, after_vowel, word.features, {word.edge(side): 1.0} | starts))
    return recut(tails, cuts)


class _Slots:
    """The finest slots, and the list of any run of them that is taken as one."""

    def __init__(
        self,
        forms: Sequence[Letters],
        cuts: Sequence[Cuts],
        lemmas: Sequence[Letters],
        labels: Labels,
        vowels: frozenset[str],
    ) -> None:
        self._words = list(zip(forms, cuts, lemmas, strict=True))
        self._labels, self._vowels = labels, vowels
        self._verdicts: dict[tuple[int, int], Verdict] = {}

    def merged_edges(self) -> list[int]:
        """Return the cuts that are kept, once empty slots are gone and those that are simpler as one are merged."""
        count = len(self._words[0][1])
        edges = [0, *(at for at in range(1, count) if any(cuts[at - 1] < cuts[at] for _, cuts, _ in self._words))]
        while len(edges) > 2 and MERGING < 1:
            savings = [self._saving(*edges[at - 1 : at + 2]) for at in range(1, len(edges) - 1)]
            if max(savings) < MERGING:
                break
            del edges[1 + savings.index(max(savings))]
        return edges

    def _saving(self, first: int, middle: int, last: int) -> float:
        apart = self.verdict(first, middle).length + self.verdict(middle, last).length
        return 1 - self.verdict(first, last).length / apart if apart else 0.0

    def verdict(self, first: int, last: int) -> Verdict:
        if (first, last) not in self._verdicts:
            self._verdicts[first, last] = self._learn(first, last)
        return self._verdicts[first, last]

    def _keys(self, inner: Letters, lemma: Letters) -> tuple[Hashable, ...]:
        """Describe what a morph's shape may depend on: the letters that it is added to, and the lemma's ending."""
        return (), inner[-1] in self._vowels, inner[-1], inner[-2:], (lemma[-2:], inner[-1])

    def _learn(self, first: int, last: int) -> Verdict:
        shapes = [form[cuts[first] : cuts[last]] for form, cuts, _ in self._words]
        keys = [self._keys(form[: cuts[first]], lemma) for form, cuts, lemma in self._words]
        analogy = Analogy(keys, shapes, WEIGHTS)
        outcomes, lengths = analogy.outcomes, np.array([len(shape) for shape in dict.fromkeys(shapes)])
        stakes = ERROR_COST + ERROR_LETTER_COST * lengths[outcomes]

        def judge(group: Flags) -> Candidate:
            agreeing, cast = analogy.support(group)
            counts = np.bincount(outcomes[group], minlength=len(lengths))
            commonest = counts.argmax()
            losses = stakes * (1 - (agreeing + HEAD_START * (outcomes == commonest)) / (cast + HEAD_START))
            others = (counts > 1) & (np.arange(len(counts)) != commonest)
            price = LETTER_COST * lengths[commonest] + (ALLOMORPH_COST + LETTER_COST * lengths[others]).sum()
            if lengths[commonest] or others.any():
                return Candidate(losses, price, default_price=DEFAULT_COST)
            return Candidate(losses, price, line_price=BLOCKING_COST)

        seeds = [outcomes == number for number in range(len(lengths))]
        for group in self._labels.by_single_feature():
            seeds += [group, group & (lengths[outcomes] > 0)]
        return learn_choices(self._labels, seeds, judge)
