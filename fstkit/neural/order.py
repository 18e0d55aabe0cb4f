"""The sequences of morphs that are well formed, as an automaton. Decoding never leaves it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from fstkit.compiler.fillers import Fillers, Group
from fstkit.compiler.realisation import Realiser
from fstkit.compiler.skeleton import skeleton
from fstkit.compiler.tape import CITED, ENTRY, EXIT
from fstkit.grammar.model import Grammar
from fstkit.graphs import reachable
from fstkit.machine.analysis import SPELLED_KINDS, Morph
from fstkit.neural.morph_units import SPELLED, TrainingExample

END = ""
DONE = -1

S = TypeVar("S", bound=Hashable)
K = TypeVar("K", bound=Hashable)

Place = tuple[int, bool]
"""A state of the order, and whether a morph is being spelled."""


@dataclass(frozen=True)
class Order:
    """`moves[state][key]` is the next state, from 0 on. `END` leads to `DONE`. The `spelled` keys follow letters."""

    moves: list[dict[str, int]]
    spelled: list[str]

    def after_letter(self, place: Place) -> Place | None:
        state = place[0]
        return (state, True) if state != DONE and any(key in self.moves[state] for key in self.spelled) else None

    def after_key(self, place: Place, key: str) -> Place | None:
        state, is_spelling = place
        if state == DONE or key not in self.moves[state] or is_spelling != (key in self.spelled):
            return None
        return self.moves[state][key], False


def grammar_order(grammar: Grammar) -> Order:
    """Return the templates' order of slots, with the constraints between morphs, for any root."""
    silent: dict[int, list[int]] = {}
    keyed: dict[int, list[tuple[str, int]]] = {}
    morphs: dict[Group, set[Morph]] = {}
    for source, target, label, *_ in skeleton(Fillers(grammar, Realiser(grammar), guesser=True)):
        if isinstance(label, Group):
            if label not in morphs:
                morphs[label] = {member.morph for member in label.members}
            keyed.setdefault(source, []).extend((morph.id, target) for morph in morphs[label])
        elif label[0] != CITED:
            silent.setdefault(source, []).append(target)
    spelled = {morph.id for found in morphs.values() for morph in found if morph.kind in SPELLED_KINDS}

    def moves(entered: frozenset[int]) -> Iterator[tuple[str, frozenset[int] | None]]:
        states = reachable(silent, set(entered))
        targets: dict[str, set[int]] = {}
        for key, target in (move for state in states for move in keyed.get(state, ())):
            targets.setdefault(key, set()).add(target)
        yield from ((key, frozenset(targets[key])) for key in sorted(targets))
        if EXIT in states:
            yield END, None

    return Order(_minimal(explore(frozenset({ENTRY}), moves)), sorted(spelled))


def observed_order(examples: Iterable[TrainingExample]) -> Order:
    """Let a morph come next if it does after the same two in some example, for a transducer without slots."""
    following: dict[tuple[str, ...], set[str]] = {}
    for keys in {(*(unit.key for unit in example.units), END) for example in examples}:
        for index, key in enumerate(keys):
            following.setdefault(keys[max(index - 2, 0) : index], set()).add(key)

    def moves(last: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...] | None]]:
        return ((key, None if key == END else (*last, key)[-2:]) for key in sorted(following[last]))

    start: tuple[str, ...] = ()
    return Order(_minimal(explore(start, moves)), [SPELLED])


def explore(start: S, moves: Callable[[S], Iterable[tuple[K, S | None]]]) -> list[dict[K, int]]:
    """Number the states that can be reached, and return each one's moves. A move to None leads to `DONE`."""
    numbers: dict[S | None, int] = {None: DONE, start: 0}
    table: list[dict[K, int]] = []
    queue = [start]
    for state in queue:
        table.append({})
        for key, target in moves(state):
            if target is not None and target not in numbers:
                numbers[target] = len(queue)
                queue.append(target)
            table[-1][key] = numbers[target]
    return table


def _minimal(table: list[dict[str, int]]) -> list[dict[str, int]]:
    """Merge the states that have the same future."""
    groups = [0] * len(table)
    while True:
        futures: dict[tuple[tuple[str, int], ...], int] = {}
        rows = (tuple((key, DONE if to == DONE else groups[to]) for key, to in moves.items()) for moves in table)
        refined = [futures.setdefault(row, len(futures)) for row in rows]
        if refined == groups:
            return [dict(row) for row in futures]
        groups = refined
