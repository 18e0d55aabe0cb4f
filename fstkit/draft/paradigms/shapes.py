"""Writing what the model knows of a morph as the shapes of a sketch."""

from __future__ import annotations

from collections.abc import Sequence

from fstkit.draft.paradigms.copies import COPIES, WHOLE
from fstkit.draft.paradigms.inflection_classes import Allomorphs
from fstkit.draft.phonology.contexts import TARGET, Sounds
from fstkit.draft.phonology.rewrites import ITSELF, Rewrites
from fstkit.draft.sketch import Shape
from fstkit.grammar.alphabet import Letters


def affix_shapes(allomorphs: Allomorphs, slot: int, sounds: Sounds) -> list[Shape]:
    shapes = []
    for line in allomorphs:
        environment, text = sounds.environment(line.condition), "".join(line.outcome)
        if any(letter in COPIES for letter in line.outcome):
            shapes.append(_copy(line.outcome, sounds))
        elif slot > 0:
            shapes.append(Shape(suffix=text, environment=environment))
        else:
            shapes.append(Shape(prefix=text, environment=environment))
    return shapes


def _copy(letters: Letters, sounds: Sounds) -> Shape:
    at = next(at for at, letter in enumerate(letters) if letter in COPIES)
    copy = COPIES[letters[at]]
    names = {"C": sounds.consonant_set, "V": sounds.vowel_set}
    template = WHOLE if copy.skeleton == WHOLE else " ".join(names[kind] for kind in copy.skeleton)
    before, after = ("".join(x for x in part if x not in COPIES) for part in (letters[:at], letters[at + 1 :]))
    return Shape(copy=template, copies_end=copy.side > 0, prefix=before, suffix=after)


def stem_shape(change: Rewrites) -> Shape:
    """Write a change as an infix if all it does is to put letters in at one place, counted from the word's start."""
    if len(change.decisions) == 1:
        condition, outcome, _ = change.decisions[0]
        first, added = outcome[:1], outcome[1:]
        left = {at: letters for at, letters in condition.items() if at.offset < 0}
        place = change.sounds.environment(left).removesuffix("_")
        if (
            first == (ITSELF,)
            and added
            and ITSELF not in added
            and place.startswith("#")
            and len(left) + 1 == len(condition)
        ):
            return Shape(infix="".join(added), environment=f"{place}{change.sounds.name(condition[TARGET])} _")
    return Shape(change=tuple(change.lines()))


def circumfix(before: Sequence[Shape], after: Sequence[Shape]) -> Shape | None:
    """Join a prefix and a suffix, if each has one plain shape."""
    if len(before) != 1 or len(after) != 1:
        return None
    prefix, suffix = before[0].prefix, after[0].suffix
    is_plain = prefix and suffix and (before[0], after[0]) == (Shape(prefix=prefix), Shape(suffix=suffix))
    return Shape(prefix=prefix, suffix=suffix) if is_plain else None
