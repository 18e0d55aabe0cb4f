"""A choice of morphs for a word, valid or not, and the obstacles that the grammar puts in its way."""

from __future__ import annotations

from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.alphabet import BOUNDARY, CLITIC, ROOT_END, ROOT_START, Letters, is_letter, nfc
from fstkit.grammar.forms import Copy, Infix, Melody, Segments, Variant
from fstkit.grammar.model import ROOT, Affix, Entry, Root, Template

COSTS = {
    "rule": 0.8,
    "allomorph": 0.8,
    "stem": 0.8,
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


class Choice(NamedTuple):
    """An entry at a position of the template. `text` is how messages write it."""

    position: int
    entry: Entry
    text: str = ""

    def __str__(self) -> str:
        return f"`{self.text}` ({self.entry.gloss})" if self.text != self.entry.gloss else f"`{self.text}`"


class Selection(NamedTuple):
    """`choices` are in template order, and the root is among them."""

    template: Template
    choices: tuple[Choice, ...]

    @property
    def root(self) -> Choice:
        return next(choice for choice in self.choices if self.slot(choice) == ROOT)

    @property
    def added(self) -> list[Choice]:
        """All but the root, in the order in which they are added to it."""
        middle = self.root.position
        return [c for c in self.choices if c.position > middle] + [c for c in self.choices[::-1] if c.position < middle]

    def slot(self, choice: Choice) -> str:
        return self.template.positions[choice.position].slot

    def with_entry(self, position: int, entry: Entry | None) -> Selection:
        kept = [choice for choice in self.choices if choice.position != position]
        new = [Choice(position, entry, entry_text(entry))] if entry else []
        return Selection(self.template, tuple(sorted(kept + new, key=lambda choice: choice.position)))


def spelled(tape: Letters) -> str:
    return "".join(filter(is_letter, tape))


def shown(tape: Letters) -> str:
    """Write a word in the making as rules see it: `saat<front>+lAr`."""
    return nfc("".join(symbol.removeprefix("\t") for symbol in tape if symbol not in (ROOT_START, ROOT_END)))


def variant_text(variant: Variant) -> str:
    form = variant.form
    if isinstance(form, Segments):
        joiner = {BOUNDARY: "-", CLITIC: "="}[form.boundary]
        halves = ["".join(form.prefix) + joiner] * bool(form.prefix) + [joiner + "".join(form.suffix)] * bool(
            form.suffix
        )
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
    form = entry.variants[0].form
    if isinstance(form, Segments):
        return "hidden" if entry.hidden else "clitic" if form.boundary == CLITIC else "affix"
    return {Infix: "infix", Copy: "reduplicant", Melody: "pattern"}[type(form)]
