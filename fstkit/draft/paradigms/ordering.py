"""Sorting pieces into slots, so that the pieces of each word stand in the order of their slots."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import sqrt
from typing import TypeVar

from fstkit.draft.paradigms.cells import Features, dimension
from fstkit.draft.paradigms.segmenting import Cutting, Meanings, Piece

ROAMING = 0.1
Key = TypeVar("Key")
Sense = tuple[Piece, Features]
"""A piece, and the features that it goes with."""
Senses = tuple[Sense, ...]


@dataclass(eq=False)
class _Node:
    """A piece in one position, and later a slot. `before` has every node that has to come before it."""

    before: set[_Node] = field(default_factory=set)
    neighbours: Counter[tuple[int, Piece]] = field(default_factory=Counter)
    dimensions: Counter[str] = field(default_factory=Counter)


def assign_slots(cuttings: Sequence[Cutting], features: Sequence[Features], *, by_sense: bool) -> list[list[int]]:
    """Return the slot of each piece of each word, counting from 0. The pieces are given from the stem outwards.

    With `by_sense`, pieces that are spelled alike but go with other features start apart.
    """
    sensed = _with_senses(cuttings, features)
    paths = _paths(sensed, by_sense=by_sense)
    for senses in sensed:
        padded = [(), *(piece for piece, _ in senses), ()]
        for at, node in enumerate(paths[senses]):
            node.neighbours.update([(-1, padded[at]), (0, padded[at + 1]), (1, padded[at + 2])])
            node.dimensions.update(dimension(feature) or feature for feature in sorted(senses[at][1]))
    nodes = list(dict.fromkeys(node for path in paths.values() for node in path))
    slot_of = _merge(nodes)
    slots = sorted(dict.fromkeys(slot_of.values()), key=lambda slot: len(slot.before))
    return [[slots.index(slot_of[node]) for node in paths[senses]] for senses in sensed]


def _with_senses(cuttings: Sequence[Cutting], features: Sequence[Features]) -> list[Senses]:
    """Tell pieces that are spelled alike apart by the features that they go with."""
    having: defaultdict[Piece, int] = defaultdict(int)
    for number, cutting in enumerate(cuttings):
        for piece in cutting:
            having[piece] |= 1 << number
    meanings = Meanings(features)
    labels = {piece: meanings.describe(words)[1] for piece, words in having.items()}
    return [
        tuple((piece, next(label for label in labels[piece] if label <= bundle)) for piece in cutting)
        for cutting, bundle in zip(cuttings, features, strict=True)
    ]


def _paths(words: Sequence[Senses], *, by_sense: bool) -> dict[Senses, list[_Node]]:
    """Give each piece a node, the surest pieces first. Where that would make a circle, it gets a second node."""
    distinct = [word for word, _ in Counter(words).most_common()]
    places: defaultdict[Sense, list[tuple[Senses, int]]] = defaultdict(list)
    for word in distinct:
        for at, (piece, label) in enumerate(word):
            places[piece, label if by_sense else frozenset()].append((word, at))
    paths: dict[Senses, dict[int, _Node]] = {word: {} for word in distinct}

    def around(word: Senses, at: int) -> tuple[_Node | None, _Node | None]:
        path = paths[word]
        left, right = [other for other in path if other < at], [other for other in path if other > at]
        return path.get(max(left, default=-1)), path.get(min(right, default=-1))

    nodes: list[_Node] = []
    roaming = _roaming(distinct) if by_sense else set()
    for sense in sorted(places, key=lambda sense: (sense[0] in roaming, -len(places[sense]))):
        support = Counter(around(*place) for place in places[sense])
        copies: list[_Node] = []
        for word, at in sorted(places[sense], key=lambda place: -support[around(*place)]):
            before, after = around(word, at)
            earlier = {before, *before.before} if before else set()
            node = next((one for one in copies if one not in earlier and after not in (one, *one.before)), None)
            if node is None:
                node = _Node()
                copies.append(node)
                nodes.append(node)
            _precede(earlier, node, nodes)
            if after:
                _precede({node, *node.before}, after, nodes)
            paths[word][at] = node
    return {word: [path[at] for at in sorted(path)] for word, path in paths.items()}


def _roaming(words: Sequence[Senses]) -> set[Piece]:
    """Find the pieces that often stand on the unusual side of another, or twice in a word."""
    orders = Counter((first, second) for word in words for (first, _), (second, _) in combinations(word, 2))
    uses = Counter(piece for word in words for piece, _ in word)
    return {
        first
        for (first, second), count in orders.items()
        if min(count, orders[second, first]) * (3 if first == second else 1) > ROAMING * uses[first]
    }


def _precede(earlier: set[_Node], node: _Node, nodes: Sequence[_Node]) -> None:
    if not earlier <= node.before:
        for other in nodes:
            if other is node or node in other.before:
                other.before |= earlier


def _merge(nodes: Sequence[_Node]) -> dict[_Node, _Node]:
    """Merge nodes of which neither comes before the other, the most alike first. Return what each has become."""
    slot_of = {node: node for node in nodes}
    slots = list(nodes)
    likeness = {pair: _likeness(*pair) for pair in combinations(nodes, 2)}
    while True:
        likeness = {(a, b): value for (a, b), value in likeness.items() if a not in b.before and b not in a.before}
        if not likeness:
            return slot_of
        kept, gone = max(likeness, key=likeness.__getitem__)
        slots.remove(gone)
        kept.before |= gone.before
        kept.neighbours += gone.neighbours
        kept.dimensions += gone.dimensions
        for slot in slots:
            if kept in slot.before or gone in slot.before:
                slot.before = (slot.before | kept.before | {kept}) - {gone}
        slot_of = {node: kept if slot is gone else slot for node, slot in slot_of.items()}
        likeness = {
            pair: _likeness(*pair) if kept in pair else value for pair, value in likeness.items() if gone not in pair
        }


def _likeness(first: _Node, second: _Node) -> float:
    return _overlap(first.neighbours, second.neighbours) + _overlap(first.dimensions, second.dimensions)


def _overlap(first: Counter[Key], second: Counter[Key]) -> float:
    shared = sum(sqrt(count * second[key]) for key, count in first.items() if key in second)
    return shared / sqrt(first.total() * second.total()) if shared else 0.0
