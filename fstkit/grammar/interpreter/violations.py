"""What forbids a choice of morphs: the templates, classes, agreement, conditions, elsewhere morphs and pieces."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fstkit.grammar.conditions import Condition
from fstkit.grammar.interpreter.selections import Choice, Layer, Selection, root_of
from fstkit.grammar.model import Affix, Agreement, Grammar, Position, Root


class TooDeep(NamedTuple):
    layer: Layer


class WrongTemplate(NamedTuple):
    layer: Layer


class EmptySlot(NamedTuple):
    layer: Layer
    position: int


class Unreached(NamedTuple):
    """A morph whose slot comes after the deriving morph's."""

    layer: Layer
    choice: Choice


class WrongClass(NamedTuple):
    """`decider` gave the word the class `name`."""

    layer: Layer
    choice: Choice
    decider: Choice
    name: str


class Blocked(NamedTuple):
    """An elsewhere morph whose `rival` is called for."""

    layer: Layer
    choice: Choice
    rival: Affix


class Unmet(NamedTuple):
    """What a morph or its position, the `holder`, requires and the layer lacks, or `excludes` and the layer has."""

    layer: Layer
    choice: Choice
    holder: Affix | Root | Position
    condition: Condition
    excludes: bool


class Clash(NamedTuple):
    layer: Layer
    agreement: Agreement
    carriers: tuple[Choice, ...]


class WrongPiece(NamedTuple):
    """A position that lacks the root's `piece`, or that has another root's."""

    layer: Layer
    position: int
    piece: Affix | None


Violation = TooDeep | WrongTemplate | EmptySlot | Unreached | WrongClass | Blocked | Unmet | Clash | WrongPiece


def violations(grammar: Grammar, selection: Selection) -> Iterator[Violation]:
    """Yield all that is wrong with a selection. But for the depth and the root's pieces, each layer stands alone."""
    if len(selection) - 1 > grammar.depth:
        yield TooDeep(selection[grammar.depth])
    for layer in selection:
        yield from _clashes(grammar, layer)
        yield from _template(layer)
        yield from _pieces(root_of(selection), layer)
        yield from _classes(grammar, layer)
        yield from _conditions(layer)


def holds(condition: Condition, layer: Layer, choices: Iterable[Choice]) -> bool:
    return condition.holds({name for choice in choices for name in condition.names if layer.answers_to(choice, name)})


def serves(affix: Affix, inflection: str) -> bool:
    return affix.classes is None or inflection in affix.classes


def _template(layer: Layer) -> Iterator[Violation]:
    filled, reached = {choice.position for choice in layer.choices}, layer.reached
    for index in sorted(reached):
        if not layer.template.positions[index].optional and index not in filled:
            yield EmptySlot(layer, index)
    yield from (Unreached(layer, choice) for choice in layer.added if choice.position not in reached)
    head = layer.head.entry
    if isinstance(head, Root) and layer.template.name not in (head.templates or ("",)):
        yield WrongTemplate(layer)


def _pieces(root: Root, layer: Layer) -> Iterator[Violation]:
    due = {piece.slot: piece for piece in root.pieces}
    entries = {choice.position: choice.entry for choice in layer.choices}
    for index in layer.reached:
        entry, piece = entries.get(index), due.get(layer.template.positions[index].slot)
        if (entry if isinstance(entry, Affix) and entry.is_piece else None) is not piece:
            yield WrongPiece(layer, index, piece)


def _classes(grammar: Grammar, layer: Layer) -> Iterator[Violation]:
    """Follow the class from the head outwards, through the morphs that change it."""
    decider = layer.head
    assert isinstance(decider.entry, Root)
    name = decider.entry.inflection
    for choice in layer.added:
        affix = choice.entry
        if not isinstance(affix, Affix):
            continue
        if not serves(affix, name):
            yield WrongClass(layer, choice, decider, name)
        elif affix.elsewhere:
            rivals = (rival for rival in grammar.slots[affix.slot] if not rival.elsewhere and serves(rival, name))
            if called := next((rival for rival in rivals if _is_called_for(rival, choice, layer, grammar)), None):
                yield Blocked(layer, choice, called)
        if affix.becomes is not None:
            decider, name = choice, affix.becomes


def _is_called_for(rival: Affix, instead_of: Choice, layer: Layer, grammar: Grammar) -> bool:
    """Say whether the other morphs meet all that a rival requires and agrees in. One that needs nothing is not."""
    others = [choice for choice in layer.choices if choice is not instead_of]
    needs = [holds(condition, layer, others) for condition in rival.requires]
    for agreement in grammar.agreements:
        values = rival.values.get(agreement.feature)
        if values and rival.slot in agreement.slots:
            agreeing = (c.entry for c in others if layer.place(c).slot in agreement.slots - {rival.slot})
            needs.append(any(not values.isdisjoint(entry.values.get(agreement.feature, ())) for entry in agreeing))
    return bool(needs) and all(needs)


def _conditions(layer: Layer) -> Iterator[Violation]:
    """A skipped slot's stand-in is free of its position's conditions, and an incorporated root of its own."""
    for choice in layer.choices:
        position = layer.place(choice)
        others = [other for other in layer.choices if other is not choice]
        holders: list[Affix | Root | Position] = []
        if choice.entry is not position.default:
            holders.append(position)
        if not position.incorporates:
            holders.append(choice.entry)
        for holder in holders:
            for condition in holder.requires:
                if not holds(condition, layer, layer.choices):
                    yield Unmet(layer, choice, holder, condition, excludes=False)
            for condition in holder.excludes:
                if holds(condition, layer, others):
                    yield Unmet(layer, choice, holder, condition, excludes=True)


def _clashes(grammar: Grammar, layer: Layer) -> Iterator[Violation]:
    for agreement in grammar.agreements:
        agreeing = (choice for choice in layer.choices if layer.place(choice).slot in agreement.slots)
        carriers = tuple(choice for choice in agreeing if agreement.feature in choice.entry.values)
        values = [choice.entry.values[agreement.feature] for choice in carriers]
        if values and not frozenset.intersection(*values) and not holds(agreement.unless, layer, layer.choices):
            yield Clash(layer, agreement, carriers)
