"""Finding the slots on one side of the stem, and the morphs of each. Everything here reads from the stem outwards."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from fstkit.draft.paradigms.absorbing import absorb
from fstkit.draft.paradigms.choosing import GroupCosts, LabelPool, Verdict, learn_choices
from fstkit.draft.paradigms.inflected import Inflected
from fstkit.draft.paradigms.ordering import assign_slots
from fstkit.draft.paradigms.recutting import Tail, recut
from fstkit.draft.paradigms.segmenting import segment
from fstkit.draft.paradigms.tidying import tidy, total_length, without_empty_slots
from fstkit.draft.paradigms.voting import Analogy, Flags, Ints, numbered, respects
from fstkit.grammar.alphabet import Letters

# The weights of the respects of `_keys`, within a morph; other morphs have no say.
WEIGHTS = np.array([[1.0, 3.0, 3.0, 2.0, 2.0], [0.0] * 5])
# The vote that a morph's commonest shape has from the start.
HEAD_START = 1.0
# In nats: a word that the slot gets wrong, and each letter that it should have had there.
ERROR_COST, ERROR_LETTER_COST = 6.0, 0.5
# In nats: a letter of a morph, a further allomorph, a morph that needs no feature, and a line that blocks others.
LETTER_COST, ALLOMORPH_COST, DEFAULT_COST, BLOCKING_COST = 0.3, 2.0, 20.0, 0.5
# A morph that needs no feature, and is mostly zero, is seldom more than noise.
FAINT_DEFAULT_COST = 100.0
# From this many lemmas, analogy predicts stems well enough to take over what allomorphs predict badly.
MANY_LEMMAS = 800


def find_slots(
    words: Sequence[Inflected], side: int, labels: LabelPool, folding: Mapping[str, str], vowels: frozenset[str]
) -> dict[int, Verdict]:
    """Fill in the words' affixes before (`side` -1) or after (1) the stem, and return the list of each slot.

    `folding` replaces letters that merely alternate, so that `-lar` and `-ler` are one piece.
    """
    if not any(word.edge(side) < len(word.form) for word in words):
        return {}
    forms = [word.form[::side] for word in words]
    folded = [tuple(folding.get(letter, letter) for letter in form) for form in forms]
    judge = _Judge(folded, [word.lemma[::side] for word in words], labels, vowels)
    first = min(_rival_cuts(words, folded, side, vowels), key=lambda cuts: total_length(cuts, judge.length))
    cuts = tidy(folded, first, judge.length)
    if cuts.shape[1] > 1 and len({word.lemma for word in words}) >= MANY_LEMMAS:
        morphs = np.array([judge.estimate(start, end).groups for start, end in pairwise(cuts.T)]).T
        firsts = [word.edge(side) - len(word.stem) for word in words]
        cuts = without_empty_slots(absorb(folded, cuts, morphs, firsts))
    for word, form, own in zip(words, forms, cuts.tolist(), strict=True):
        word.move_edge(side, own[0])
        for number in range(1, len(own)):
            word.affixes[side * number] = form[own[number - 1] : own[number]][::side]
    return {side * number: judge.verdict(cuts[:, number - 1], cuts[:, number]) for number in range(1, cuts.shape[1])}


def _rival_cuts(
    words: Sequence[Inflected], forms: Sequence[Letters], side: int, vowels: frozenset[str]
) -> Iterator[Ints]:
    """Cut into pieces, put those into slots in each of two ways, and cut again with the slots in view."""
    features = [word.features for word in words]
    cuttings = segment([form[word.edge(side) :] for word, form in zip(words, forms, strict=True)], features)
    tails = []
    for word, form in zip(words, forms, strict=True):
        stem_start = word.edge(side) - len(word.stem)
        starts = {at: chance for at, chance in word.possible_edges[side].items() if at > stem_start}
        after_vowel = [False, *(letter in vowels for letter in form)]
        tails.append(Tail(form, after_vowel, word.features, {word.edge(side): 1.0} | starts))
    first, second = (assign_slots(cuttings, features, by_sense=by_sense) for by_sense in (True, False))
    for places in [first] if first == second else [first, second]:
        count = max(slots[-1] + 1 for slots in places if slots)
        cuts = []
        for word, cutting, slots in zip(words, cuttings, places, strict=True):
            sizes = dict(zip(slots, map(len, cutting), strict=True))
            cuts.append(list(accumulate((sizes.get(slot, 0) for slot in range(count)), initial=word.edge(side))))
        yield np.array(recut(tails, cuts))


class _Judge:
    """Learns the list of a slot that starts and ends at given places in the words."""

    def __init__(
        self, forms: Sequence[Letters], lemmas: Sequence[Letters], labels: LabelPool, vowels: frozenset[str]
    ) -> None:
        self._forms, self._labels = forms, labels
        self._firsts = np.cumsum([0, *map(len, forms[:-1])])
        keys = (
            _keys(form[: at + 1], lemma, vowels)
            for form, lemma in zip(forms, lemmas, strict=True)
            for at in range(len(form))
        )
        self._keys = respects(list(keys))
        self._estimates: dict[bytes, Verdict] = {}

    def length(self, starts: Ints, ends: Ints) -> float:
        return self.estimate(starts, ends).length

    def estimate(self, starts: Ints, ends: Ints) -> Verdict:
        """Learn the list by a quick search."""
        key = np.where(starts < ends, [starts, ends], 0).astype(np.int16).tobytes()
        if key not in self._estimates:
            self._estimates[key] = self.verdict(starts, ends, is_quick=True)
        return self._estimates[key]

    def verdict(self, starts: Ints, ends: Ints, *, is_quick: bool = False) -> Verdict:
        shapes = [form[start:end] for form, start, end in zip(self._forms, starts.tolist(), ends.tolist(), strict=True)]
        analogy = Analogy(self._keys[:, self._firsts + starts - 1], numbered(shapes), WEIGHTS)
        outcomes, lengths = analogy.outcomes, np.array([len(shape) for shape in dict.fromkeys(shapes)])
        stakes = ERROR_COST + ERROR_LETTER_COST * lengths[outcomes]

        def judge(group: Flags) -> GroupCosts:
            agreeing, cast = analogy.support(group)
            counts = np.bincount(outcomes[group], minlength=len(lengths))
            commonest = counts.argmax()
            losses = stakes * (1 - (agreeing + HEAD_START * (outcomes == commonest)) / (cast + HEAD_START))
            others = (counts > 1) & (np.arange(len(counts)) != commonest)
            price = LETTER_COST * lengths[commonest] + (ALLOMORPH_COST + LETTER_COST * lengths[others]).sum()
            if lengths[commonest]:
                return GroupCosts(losses, price, default_price=DEFAULT_COST)
            if others.any():
                return GroupCosts(losses, price, line_price=ALLOMORPH_COST, default_price=FAINT_DEFAULT_COST)
            return GroupCosts(losses, price, line_price=BLOCKING_COST)

        seeds = [outcomes == number for number in range(len(lengths))]
        is_overt = lengths[outcomes] > 0
        for group in self._labels.by_single_feature():
            if (group & is_overt).sum() > (0.3 * group.sum() if is_quick else 0):
                seeds += [group, group & is_overt]
        return learn_choices(self._labels, seeds, judge, is_quick=is_quick)


def _keys(inner: Letters, lemma: Letters, vowels: frozenset[str]) -> tuple[Hashable, ...]:
    """Describe what a morph's shape may depend on: the letters that it is added to, and the lemma's ending."""
    return (), inner[-1] in vowels, inner[-1], inner[-2:], (lemma[-2:], inner[-1])
