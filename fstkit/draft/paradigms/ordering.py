"""Sorting pieces into slots, so that the pieces of each word stand in the order of their slots."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from math import sqrt
from typing import TypeVar

from fstkit.draft.paradigms.cells import Features, dimension
from fstkit.draft.paradigms.segmenting import Cutting, Meanings
from fstkit.grammar.alphabet import Letters

Key = TypeVar("Key")
Sense = tuple[Letters, Features]


@dataclass(eq=False)
class _Node:
    """A piece in one position, and later a slot. `before` has every node that has to come before it."""

    before: set[_Node] = field(default_factory=set)
    neighbours: Counter[tuple[int, Letters]] = field(default_factory=Counter)
    dimensions: Counter[str] = field(default_factory=Counter)


def assign_slots(cuttings: Sequence[Cutting], features: Sequence[Features]) -> list[list[int]]:
    """Return the slot of each piece of each word, counting from 0. The pieces are given from the stem outwards."""
    sensed = _with_senses(cuttings, features)
    paths = _paths(sensed)
    for senses in sensed:
        padded = [(), *(piece for piece, _ in senses), ()]
        for at, node in enumerate(paths[senses]):
            node.neighbours.update([(-1, padded[at]), (0, padded[at + 1]), (1, padded[at + 2])])
            node.dimensions.update(dimension(feature) or feature for feature in sorted(senses[at][1]))
    nodes = list(dict.fromkeys(node for path in paths.values() for node in path))
    slot_of = _merge(nodes)
    slots = sorted(dict.fromkeys(slot_of.values()), key=lambda slot: len(slot.before))
    return [[slots.index(slot_of[node]) for node in paths[senses]] for senses in sensed]


def _with_senses(cuttings: Sequence[Cutting], features: Sequence[Features]) -> list[tuple[Sense, ...]]:
    """Tell pieces that are spelled alike apart by the features that they go with."""
    having: defaultdict[Letters, int] = defaultdict(int)
    for number, cutting in enumerate(cuttings):
        for piece in cutting:
            having[piece] |= 1 << number
    meanings = Meanings(features)
    labels = {piece: meanings.describe(words)[1] for piece, words in having.items()}
    return [
        tuple((piece, next(label for label in labels[piece] if label <= bundle)) for piece in cutting)
        for cutting, bundle in zip(cuttings, features, strict=True)
    ]


def _paths(cuttings: Sequence[tuple[Sense, ...]]) -> dict[tuple[Sense, ...], list[_Node]]:
    """Give each piece a node, the commonest orders first. Where that would make a circle, it gets a second node."""
    pairs = Counter(pair for cutting in cuttings for pair in pairwise(cutting))
    copies: defaultdict[Sense, list[_Node]] = defaultdict(list)
    paths: dict[tuple[Sense, ...], list[_Node]] = {}
    for cutting in sorted(dict.fromkeys(cuttings), key=lambda c: -min(map(pairs.__getitem__, pairwise(c)), default=0)):
        path: list[_Node] = []
        for piece in cutting:
            earlier = {path[-1], *path[-1].before} if path else set()
            node = next((node for node in copies[piece] if node not in earlier), None)
            if node is None:
                node = _Node()
                copies[piece].append(node)
            if not earlier <= node.before:
                for other in (other for nodes in copies.values() for other in nodes):
                    if other is node or node in other.before:
                        other.before |= earlier
            path.append(node)
        paths[cutting] = path
    return paths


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
