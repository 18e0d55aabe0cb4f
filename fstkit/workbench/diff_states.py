"""The states of two machines under one numbering, in which those with the same future share a number."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.errors import bad_input
from fstkit.grammar.alphabet import nfd
from fstkit.graphs import postorder
from fstkit.machine.automaton import FIRST_CHARACTER, SILENT, WORD_END, Automaton, Ints
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import LETTER

MAX_STEPS, MAX_STEPS_WITH_FLAGS = 20_000_000, 3_000_000

Moves = dict[str, tuple[tuple[str, int], ...]]
"""For each character, or the end of the word: what is written on the way, one character a symbol, and the target."""
_Arcs = set[tuple[str, str, int]]


class SharedStates(NamedTuple):
    """`starts` are those of the old machine and of the new."""

    moves: Mapping[int, Moves]
    starts: Sequence[int]


def shared_states(old: Machine, new: Machine) -> SharedStates:
    """Join two machines, without their silent arcs. Flags multiply states, so then only those are made that are met."""
    moves = _JointMoves(old, new)
    return SharedStates(moves, moves.starts) if moves.automaton.flags else _merged_again(moves)


def check_size(size: int, most: int) -> None:
    if size > most:
        cause = "the two grammars are too large, or too unlike, to compare word by word"
        raise bad_input(cause, "Compare them on a corpus instead: `--corpus FILE --corpus-only`.")


class _JointMoves(dict[int, Moves]):
    """One automaton that holds both machines. A state's moves are worked out when they are first asked for."""

    def __init__(self, old: Machine, new: Machine) -> None:
        self._characters = "".join(sorted({*old.automaton.characters, *new.automaton.characters}))
        self._flags = list(dict.fromkeys([*old.automaton.flags, *new.automaton.flags]))
        self._codes: dict[str, str] = {}
        self._outputs = {"": 0}
        offset = old.automaton.states
        arcs = np.concatenate([self._arcs(old, 0), self._arcs(new, offset)])
        futures = _futures(arcs, offset + new.automaton.states)
        _, models, numbers = np.unique(futures, return_index=True, return_inverse=True)
        arcs = arcs[models[numbers[arcs[:, 0]]] == arcs[:, 0]]
        arcs[:, :2] = numbers[arcs[:, :2]]
        last = [len(models), len(models), WORD_END, 0]  # so that a state without arcs still has its number
        self.automaton = Automaton.from_arcs(
            np.vstack([arcs, last]), self._characters, flags=self._flags, may_loop=True
        )
        self.starts = int(numbers[0]), int(numbers[offset])
        self._written, self._steps = list(self._outputs), 0

    def _arcs(self, machine: Machine, offset: int) -> Ints:
        """Return a machine's arcs with the labels and outputs that both share."""
        automaton, (first, label, output, target, _) = machine.automaton, machine.automaton.arrays
        labels = [SILENT, WORD_END, *(FIRST_CHARACTER + self._characters.index(c) for c in automaton.characters)]
        outputs = []
        for symbol in machine.lexicon.symbols:
            names = symbol.text if symbol.role == LETTER else filter(None, [nfd(symbol.written)])
            code = "".join(self._codes.setdefault(name, chr(0x100 + len(self._codes))) for name in names)
            outputs.append(self._outputs.setdefault(code, len(self._outputs)))
        outputs += [~self._flags.index(flag) for flag in reversed(automaton.flags)]
        source = np.repeat(np.arange(automaton.states), np.diff(first))
        columns = source + offset, target + offset, np.array(labels)[label], np.array(outputs)[output]
        return np.stack(columns, 1).astype(np.int32)

    def __missing__(self, state: int) -> Moves:
        self[state] = _by_character(self.arcs_from(state))
        return self[state]

    def arcs_from(self, state: int) -> _Arcs:
        """Return the arcs that read something, each with all that is written on the silent way to it."""
        automaton, found = self.automaton, _Arcs()
        seen, closure = {(state, "")}, [(state, "")]
        for source, before in closure:
            for label, output, target in automaton.arcs(source):
                written = before + self._written[output]
                if label != SILENT:
                    found.add((automaton.character(label), written, target))
                elif (target, written) not in seen:
                    seen.add((target, written))
                    closure.append((target, written))
            self._steps += 1 + len(before) // 100  # a silent loop may write for ever
            check_size(self._steps, MAX_STEPS_WITH_FLAGS if automaton.flags else MAX_STEPS)
        return found


def _futures(arcs: Ints, states: int) -> NDArray[np.uint64]:
    """Hash each state with all that lies ahead of it, one arc further in each round, until no more states part."""

    def mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
        numbers = (numbers ^ numbers >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        numbers = (numbers ^ numbers >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        return numbers ^ numbers >> np.uint64(31)

    symbols = mixed(((arcs[:, 2].astype(np.int64) + 1 << 32) + arcs[:, 3]).astype(np.uint64))
    sources, firsts = np.unique(arcs[:, 0], return_index=True)
    hashes, before, kinds = np.zeros(states, np.uint64), 0, 1
    while kinds > before:
        sums = np.add.reduceat(mixed(symbols + hashes[arcs[:, 1]]), firsts)
        hashes[sources] = mixed(hashes[sources] + sums)
        before, kinds = kinds, int(np.count_nonzero(np.diff(np.sort(hashes)))) + 1
    return hashes


def _merged_again(joint: _JointMoves) -> SharedStates:
    """Merge the states that differed only in their silent arcs, such as those of weights."""
    raw: dict[int, _Arcs] = {}

    def targets(state: int) -> list[int]:
        if state not in raw:
            raw[state] = joint.arcs_from(state)
        return [target for _, _, target in raw[state]]

    numbers: dict[int, int] = {}
    known: dict[frozenset[object], int] = {}
    for state in dict.fromkeys(state for start in joint.starts for state in postorder(start, targets)):
        if all(target in numbers for _, _, target in raw[state]):  # or else it leads to a loop
            arcs = frozenset((character, written, numbers[target]) for character, written, target in raw[state])
            numbers[state] = known.setdefault(arcs, state)
    moves = {
        state: _by_character({(character, written, numbers.get(to, to)) for character, written, to in arcs})
        for state, arcs in raw.items()
        if numbers.get(state, state) == state
    }
    return SharedStates(moves, [numbers.get(start, start) for start in joint.starts])


def _by_character(arcs: _Arcs) -> Moves:
    moves: dict[str, list[tuple[str, int]]] = {}
    for character, written, target in sorted(arcs):
        moves.setdefault(character, []).append((written, target))
    return {character: tuple(found) for character, found in moves.items()}
