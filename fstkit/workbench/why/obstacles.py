"""The obstacles that a grammar puts in a word's way, the explanations made of them, and how they name morphs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.alphabet import BOUNDARY, CLITIC, nfc
from fstkit.grammar.forms import Copy, Segments, Variant
from fstkit.grammar.interpreter.selections import Choice, Selection, root_of
from fstkit.grammar.model import Affix, Entry, Root
from fstkit.machine.analysis import Analysis


class Obstacle(NamedTuple):
    """`subject` names the feature, rule, slot or stretch at fault.

    `culprits` are the positions to change, in the layer with the number `depth`.
    """

    kind: str
    subject: str
    cause: str
    sources: tuple[Source | None, ...] = ()
    culprits: tuple[int, ...] = ()
    depth: int = 0


class Explanation(NamedTuple):
    """A near analysis, what forbids it, and the words that the grammar has `instead`."""

    segmentation: str
    gloss: str
    obstacles: tuple[Obstacle, ...]
    instead: tuple[Analysis, ...] = ()

    @staticmethod
    def of(obstacle: Obstacle, instead: Iterable[Analysis] = ()) -> Explanation:
        """Make an explanation that has no near analysis."""
        return Explanation("", "", (obstacle,), tuple(instead))


class Diagnosis(NamedTuple):
    """An explanation with its cost, and the `selection` of morphs behind it if it has any.

    `witnesses` are the other words of a corpus that its new root would give.
    """

    cost: float
    explanation: Explanation
    selection: Selection = ()
    witnesses: tuple[str, ...] = ()

    @property
    def new_root(self) -> Root | None:
        """The root that the lexicon would need."""
        is_new = self.selection and self.explanation.obstacles[0].kind == "unknown root"
        return root_of(self.selection) if is_new else None


def choice_at(position: int, entry: Affix | Root) -> Choice:
    return Choice(position, entry, entry_text(entry))


def variant_text(variant: Variant) -> str:
    form = variant.form
    if isinstance(form, Segments):
        joiner = {BOUNDARY: "-", CLITIC: "="}[form.boundary]
        halves = []
        if form.prefix:
            halves.append("".join(form.prefix) + joiner)
        if form.suffix:
            halves.append(joiner + "".join(form.suffix))
        return nfc("...".join(halves)) or "∅"
    return "a copy" if isinstance(form, Copy) else variant.text


def entry_text(entry: Entry) -> str:
    if isinstance(entry, Root):
        return entry.headword
    assert isinstance(entry, Affix)
    return " or ".join(dict.fromkeys(map(variant_text, entry.variants)))


def kind_of(entry: Entry) -> str:
    """Return the `Morph.kind` that decides an affix's joiner in a gloss line."""
    if not isinstance(entry, Affix) or not entry.variants:
        return "affix"
    return "hidden" if entry.hidden else entry.variants[0].kind
