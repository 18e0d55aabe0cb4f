"""The obstacles that a grammar puts in a word's way, and how they name its morphs."""

from __future__ import annotations

from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.alphabet import BOUNDARY, CLITIC, nfc
from fstkit.grammar.forms import Copy, Segments, Variant
from fstkit.grammar.interpreter.selections import Choice
from fstkit.grammar.model import Affix, Entry, Root

COSTS = {
    "rule": 0.8,
    "allomorph": 0.8,
    "stem": 0.8,
    "change": 0.8,
    "piece": 0.9,
    "depth": 0.8,
    "infix": 0.9,
    "copy": 0.9,
    "circumfix": 0.85,
    "agreement": 0.9,
    "elsewhere": 0.9,
    "class": 1.0,
    "requires": 1.1,
    "excludes": 1.0,
    "template": 1.0,
    "empty slot": 1.05,
    "order": 1.05,
    "repeated": 1.4,
    "typo": 1.2,
    "unknown root": 1.7,
    "unknown morph": 1.8,
    "unknown word": 1.6,
    "form": 2.0,
    "unknown letter": 0.0,
}
"""How unlikely each kind of obstacle is as an explanation. The more specific a coincidence it is, the less."""


class Obstacle(NamedTuple):
    """`subject` names the feature, rule, slot or stretch at fault. `culprits` are template positions to change."""

    kind: str
    subject: str
    cause: str
    sources: tuple[Source | None, ...] = ()
    culprits: tuple[int, ...] = ()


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
