"""Giving the stem the letters beside it that depend on the lemma, and that no morph can therefore predict.

Stems are predicted by analogy with whole lemmas, and allomorphs only by an environment. So a morph whose shape the
letter before it does not tell is cut down to what its shapes share, and the stem takes the rest.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from fstkit.draft.paradigms.copies import COPIES
from fstkit.draft.paradigms.voting import Ints
from fstkit.grammar.alphabet import Letters

SHIFTS = (0, 1, 2, 3, 4, -1)
# A morph keeps its shapes if the letter before it tells this share of them. Its core is in this share of its words.
PREDICTABLE, SHARED = 0.92, 0.8


def absorb(forms: Sequence[Letters], cuts: Ints, morphs: Ints, firsts: Sequence[int]) -> Ints:
    """Return new cuts. `morphs` has each word's morph in each slot, and `firsts` where its stem starts."""
    seen: defaultdict[tuple[int, int], defaultdict[str, Counter[Letters]]] = defaultdict(lambda: defaultdict(Counter))
    for form, own, wanted in zip(forms, cuts.tolist(), morphs.tolist(), strict=True):
        for slot, morph in enumerate(wanted):
            seen[slot, morph][form[own[slot] - 1]][form[own[slot] : own[slot + 1]]] += 1
    expected = {morph: _expected_shapes(by_letter) for morph, by_letter in seen.items()}

    def expected_cuts(form: Letters, end: int, wanted: Sequence[int]) -> list[int]:
        found = [end]
        for slot, morph in enumerate(wanted):
            shapes = expected[slot, morph]
            shape = shapes.get(form[found[-1] - 1], shapes[""])
            if form[found[-1] : found[-1] + len(shape)] != shape:
                return []
            found.append(found[-1] + len(shape))
        return found if found[-1] == len(form) else []

    absorbed = cuts.copy()
    for number, (form, first, wanted) in enumerate(zip(forms, firsts, morphs.tolist(), strict=True)):
        ends = [int(cuts[number, 0]) + shift for shift in SHIFTS]
        ends = [end for end in ends if first < end <= len(form) and COPIES.keys().isdisjoint(form[first:end])]
        if found := next(filter(None, (expected_cuts(form, end, wanted) for end in ends)), None):
            absorbed[number] = found
    return absorbed


def _expected_shapes(by_letter: Mapping[str, Counter[Letters]]) -> dict[str, Letters]:
    """Return a morph's shape after each letter that tells it, and under `""` its shape anywhere else."""
    shapes = sum(by_letter.values(), Counter[Letters]())
    if sum(max(own.values()) for own in by_letter.values()) >= PREDICTABLE * shapes.total():
        usual = {letter: own.most_common(1)[0][0] for letter, own in by_letter.items() if own.total() > 1}
        return usual | {"": shapes.most_common(1)[0][0]}
    endings = Counter[Letters]()
    for shape, count in shapes.items():
        endings.update({shape[at:]: count for at in range(len(shape) + 1)})
    return {"": max((ending for ending, count in endings.items() if count >= SHARED * shapes.total()), key=len)}
