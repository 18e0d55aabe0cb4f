"""A choice of morphs for a word, valid or not, and all the choices that a grammar's templates offer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from fstkit.grammar.model import Affix, Grammar, Position, Root, Template


class Choice(NamedTuple):
    """An entry at a position of a template. `text` is how messages write it."""

    position: int
    entry: Affix | Root
    text: str = ""

    def __str__(self) -> str:
        gloss = self.entry.gloss
        return f"`{self.text}` ({gloss})" if gloss not in ("", self.text) else f"`{self.text}`"


class Layer(NamedTuple):
    """The morphs of one template, in its order. At `ROOT` stands the root, or the morph that ended the layer before."""

    template: Template
    choices: tuple[Choice, ...]

    @property
    def head(self) -> Choice:
        return next(choice for choice in self.choices if choice.position == self.template.root_index)

    @property
    def added(self) -> list[Choice]:
        """All but the head, in the order in which they are added to it."""
        middle = self.template.root_index
        return [c for c in self.choices if c.position > middle] + [c for c in self.choices[::-1] if c.position < middle]

    @property
    def deriving(self) -> Choice | None:
        return next((choice for choice in self.added if isinstance(choice.entry, Affix) and choice.entry.derives), None)

    @property
    def reached(self) -> list[int]:
        """The positions that the word reaches, in order: all of them, or those up to a deriving morph."""
        order, last = self.template.building_order, self.deriving
        return order[: order.index(last.position) + 1] if last else order

    def place(self, choice: Choice) -> Position:
        return self.template.positions[choice.position]

    def is_after_root(self, choice: Choice) -> bool:
        return choice.position > self.template.root_index

    def answers_to(self, choice: Choice, name: str) -> bool:
        """Say whether a morph is what a condition names. The stand-in for a skipped slot does not fill that slot."""
        position = self.place(choice)
        return (name == position.slot and choice.entry is not position.default) or choice.entry.answers_to(name)

    def with_choice(self, position: int, choice: Choice | None) -> Layer:
        kept = [other for other in (*self.choices, choice) if other and (other is choice or other.position != position)]
        return Layer(self.template, tuple(sorted(kept, key=lambda other: other.position)))


Selection = tuple[Layer, ...]
"""A word's layers, from the root outwards."""


def root_of(selection: Selection) -> Root:
    root = selection[0].head.entry
    assert isinstance(root, Root)
    return root


def selections(grammar: Grammar) -> Iterator[Selection]:
    """Yield each way to fill the required slots and any others, from a root through at most `depth` more templates."""
    for template in grammar.templates:
        for root in grammar.roots_at(template, template.positions[template.root_index]):
            yield from _from_head(grammar, template, root, grammar.depth)


def _from_head(grammar: Grammar, template: Template, head: Root, depth: int) -> Iterator[Selection]:
    bare = Layer(template, (Choice(template.root_index, head),))
    for layer in _filled(grammar, bare, template.building_order):
        if not layer.deriving:
            yield (layer,)
        elif depth and isinstance(affix := layer.deriving.entry, Affix):
            for outer in _from_head(grammar, grammar.template(affix.derives), affix.as_root, depth - 1):
                yield (layer, *outer)


def _filled(grammar: Grammar, layer: Layer, indexes: list[int]) -> Iterator[Layer]:
    if not indexes or layer.deriving:
        yield layer
        return
    index, position = indexes[0], layer.template.positions[indexes[0]]
    entries: list[Affix | Root | None] = [*grammar.slots.get(position.slot, ())]
    entries += grammar.roots_at(layer.template, position)
    if position.optional:
        entries.append(position.default)
    for entry in entries:
        yield from _filled(grammar, layer.with_choice(index, Choice(index, entry) if entry else None), indexes[1:])
