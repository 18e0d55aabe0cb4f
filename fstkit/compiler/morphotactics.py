"""From the skeleton to a transducer, and to the rounds of operations that its words need."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from itertools import chain

import numpy as np

from fstkit.compiler.arc_arrays import distinct, minimal_paths, runs
from fstkit.compiler.fillers import Group, Spelling
from fstkit.compiler.guessing import Spellings
from fstkit.compiler.realisation import LETTERS, Realisation, weight_pairs
from fstkit.compiler.rounds import Call
from fstkit.compiler.skeleton import SkeletonEdge
from fstkit.compiler.tape import ENTRY, EXIT, Net, Numbering, Pair, TooLarge
from fstkit.compiler.toolkits.transducer import Indices
from fstkit.grammar.alphabet import Letters
from fstkit.graphs import postorder
from fstkit.machine.automaton import Ints

MAX_ARCS = 30_000_000


def spelled_skeleton(edges: Sequence[SkeletonEdge], letters: Letters, numbering: Numbering) -> Ints:
    """Return the arcs of the skeleton with a trie of each group's morphs before each state that the group leads to."""
    states = max(max(edge.source, edge.target) for edge in edges) + 1
    groups = list(dict.fromkeys(edge.label for edge in edges if isinstance(edge.label, Group)))
    tries = _morphs(groups, letters, numbering)
    tops: dict[tuple[Group, int], int] = {}
    joints, parts, size = [], [], 0
    for source, target, label, _, weight in _merged(edges):
        for pair in weight_pairs(weight):
            joints.append((source, states, *map(numbering.number, pair)))
            source, states = states, states + 1
        if not isinstance(label, Group):
            joints.append((source, target, *map(numbering.number, label)))
            continue
        if (label, target) not in tops:
            arcs = tries[label]
            count = int(arcs[:, :2].max()) + 1
            part = arcs.copy()
            part[:, :2] = np.where(arcs[:, :2] == EXIT, target, arcs[:, :2] + states)
            tops[label, target], states, size = ENTRY + states, states + count, size + len(arcs)
            parts.append(part)
            if size > MAX_ARCS:
                raise TooLarge
        joints.append((source, tops[label, target], 0, 0))
    return np.concatenate([np.array(joints, np.int32), *parts])


def _merged(edges: Sequence[SkeletonEdge]) -> list[SkeletonEdge]:
    """Merge the states from which the same morphs follow, though they remember different things."""
    leaving: dict[int, list[SkeletonEdge]] = {EXIT: []}
    for edge in edges:
        leaving.setdefault(edge.source, []).append(edge)
    by_members: dict[Hashable, Group] = {}

    @cache
    def first_alike(label: Group | Pair) -> Group | Pair:
        if not isinstance(label, Group) or any(label.members.values()):
            return label
        return by_members.setdefault(frozenset(label.members), label)

    twins: dict[int, int] = {}
    by_future: dict[Hashable, int] = {}
    for state in postorder(ENTRY, lambda state: (edge.target for edge in leaving[state])):
        future = frozenset((twins[edge.target], first_alike(edge.label), edge.weight) for edge in leaving[state])
        twins[state] = by_future.setdefault(future, state)
    return [
        SkeletonEdge(source, twins[target], first_alike(label), ring, weight)
        for source, target, label, ring, weight in edges
        if twins[source] == source
    ]


def _morphs(groups: Sequence[Group], letters: Letters, numbering: Numbering) -> dict[Group, Ints]:
    """Return arcs from `ENTRY` to `EXIT` for each group's members. Roots may be many, so they share their ends too."""
    tries = {group: _trie(group, letters, numbering) for group in groups}
    paths = [
        (number, *_root_paths(member, spellings, numbering))
        for number, group in enumerate(groups)
        for member, spellings in group.members.items()
        if spellings
    ]
    if not paths:
        return tries
    shape = len(groups), len(numbering.names), len(numbering.names)
    symbols = np.concatenate([np.ravel_multi_index((number, *pairs.T), shape) for number, pairs, _ in paths])
    rows = minimal_paths(symbols, np.concatenate([sizes for _, _, sizes in paths]))
    rows = rows[np.argsort(rows[:, 2], kind="stable")]
    owners, upper, lower = np.unravel_index(rows[:, 2], shape)
    parts = np.split(np.column_stack([rows[:, :2], upper, lower]), np.searchsorted(owners, range(1, len(groups))))
    for group, roots in zip(groups, parts, strict=True):
        if len(roots):
            states = np.searchsorted(distinct(roots[:, :2]), roots[:, :2])
            roots[:, :2] = states + (states > EXIT) * tries[group][:, :2].max(initial=0)
            tries[group] = np.concatenate([tries[group], roots], dtype=np.int32)
    return tries


def _root_paths(member: Realisation, spellings: Sequence[Spelling], numbering: Numbering) -> tuple[Ints, Indices]:
    """Return the numbered pairs of some roots, one root after another, and how many each has."""
    frame = np.array([list(map(numbering.number, pair)) for pair in member.pairs if pair != LETTERS], np.int32)
    before = member.pairs.index(LETTERS)
    sides = list(zip(*spellings, strict=True))
    lengths = [np.fromiter(map(len, side), np.int64, len(side)) for side in sides]
    sizes = np.maximum(*lengths) + len(frame)
    starts = np.cumsum(sizes) - sizes
    pairs = np.zeros((sizes.sum(), 2), np.int32)
    for column, side in enumerate(sides):
        pairs[runs(starts + before, lengths[column]), column] = numbering.numbers(list(chain.from_iterable(side)))
    pairs[starts[:, None] + np.arange(before)] = frame[:before]
    pairs[(starts + sizes)[:, None] + np.arange(before - len(frame), 0)] = frame[before:]
    return pairs, sizes


def _trie(group: Group, letters: Letters, numbering: Numbering) -> Ints:
    net = Net()
    children: dict[Hashable, int] = {}
    for member in group.members:
        if LETTERS in member.pairs:
            continue
        state = ENTRY
        for pair in member.pairs[:-1]:
            child = children.get((state, pair))
            if child is None:
                child = children[state, pair] = net.state()
                if isinstance(pair[0], Spellings):
                    pair[0].add_to(net, state, child, letters)
                else:
                    net.arcs.append((state, child, *pair))
            state = child
        net.arcs.append((state, EXIT, *member.pairs[-1]))
    return numbering.arcs(net)


class Schedule:
    """Says which triggers can be the first of a word, which the second, and so on."""

    def __init__(self, edges: Sequence[SkeletonEdge]) -> None:
        self._edges = edges
        groups = {edge.label for edge in edges if isinstance(edge.label, Group)}
        self._calls = {group: {member.calls for member in group.members} for group in groups}
        self.calls = {call for sequences in self._calls.values() for calls in sequences for call in calls}
        self._in_order = cache(lambda from_end: list(self._ordered(from_end)))
        self.rings = max(edge.ring for edge in edges) + 1

    @property
    def edges(self) -> list[SkeletonEdge]:
        """The edges, each after all those that lead to it."""
        return [edge for _, _, edge in self._in_order(False)]

    def rounds(
        self,
        is_meant: Callable[[Call], bool],
        *,
        ring: int | None = None,
        from_end: bool = False,
        takes_turn: Callable[[Call], bool] = lambda _: True,
    ) -> list[list[str]]:
        """Return the triggers of each round. One that does not take a turn shares the round of the next that does."""
        if not any(map(is_meant, self.calls)):
            return []
        rounds: dict[int, set[str]] = {}
        turns: dict[int, set[int]] = {EXIT if from_end else ENTRY: {0}}
        for source, target, edge in self._in_order(from_end):
            is_counted = isinstance(edge.label, Group) and ring in (None, edge.ring)
            sequences = self._calls[edge.label] if isinstance(edge.label, Group) and is_counted else [()]
            for calls in sequences:
                reached = turns[source]
                for call in filter(is_meant, calls):
                    for turn in reached:
                        rounds.setdefault(turn, set()).add(call.trigger)
                    reached = {turn + takes_turn(call) for turn in reached}
                turns.setdefault(target, set()).update(reached)
        return [sorted(rounds[turn]) for turn in sorted(rounds)]

    def _ordered(self, from_end: bool) -> Iterator[tuple[int, int, SkeletonEdge]]:
        """Yield each edge after all those that lead to it, from the start of the word or from its end."""
        leaving: dict[int, list[tuple[int, int, SkeletonEdge]]] = {}
        for edge in self._edges:
            source, target = (edge.target, edge.source) if from_end else (edge.source, edge.target)
            leaving.setdefault(source, []).append((source, target, edge))
        order = postorder(EXIT if from_end else ENTRY, lambda state: (item[1] for item in leaving.get(state, ())))
        for state in reversed(list(order)):
            yield from leaving.get(state, ())
