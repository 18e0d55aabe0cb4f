"""A transducer as flat arrays: characters in, symbol numbers out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.errors import bad_input
from fstkit.machine.flags import Flag, FlagSettings, feature_count, flag_table

if TYPE_CHECKING:
    from fstkit.machine.arc_masks import ArcMasks

SILENT, WORD_END, FIRST_CHARACTER = 0, 1, 2
MASK_BITS = 63
OTHER = "\uffff"
"""Stands for any letter that an imported transducer does not name, as `?` does in foma."""

Ints = NDArray[np.int32]


class Arrays(NamedTuple):
    """State 0 is the start, and state `s` has the arcs `first[s]` to `first[s + 1]`, sorted by `label`.

    A path ends with an arc labelled `WORD_END`. Bit `label % MASK_BITS` of `ahead[s]` is set for every label that
    can be read next from `s`, which lets a lookup leave out most dead ends. A silent arc with a negative
    `output` has the flag diacritic number `~output`, and writes nothing.
    """

    first: Ints
    label: Ints
    output: Ints
    target: Ints
    ahead: NDArray[np.int64]


@dataclass(frozen=True)
class Automaton:
    """`characters[i]` has the label `FIRST_CHARACTER + i`. `silent_run` is the most silent arcs in a row.

    Only an imported transducer has `flags`, or `has_loops` of silent arcs, which `silent_run` does not count.
    `is_generating` makes a walk obey the flags on the analysis's side, and not those on the word's.
    """

    arrays: Arrays
    characters: str
    silent_run: int
    flags: tuple[Flag, ...] = ()
    has_loops: bool = False
    is_generating: bool = False

    @classmethod
    def from_arcs(cls, arcs: Ints, characters: str, *, flags: Sequence[Flag] = (), may_loop: bool = False) -> Automaton:
        """Make one from rows of source, target, label and output."""
        columns = np.ascontiguousarray(arcs.T, np.int32)
        steps = np.sign(np.diff(columns))
        if (4 * steps[0] + 2 * steps[2] + steps[3] < 0).any():  # those of a stored machine are in order
            columns = columns.take(np.lexsort(columns[[3, 2, 0]]), axis=1)
        source, target, label, output = columns
        states = int(columns[:2].max(initial=0)) + 1
        first = np.append(0, np.cumsum(np.bincount(source, minlength=states))).astype(np.int32)
        ahead = np.zeros(states, np.int64)
        silent = label == SILENT
        np.bitwise_or.at(ahead, source[~silent], np.int64(1) << (label[~silent] % MASK_BITS))
        # Silent arcs pass the masks on, in layers from the last of a run to the first.
        sources, targets, layers = source[silent], target[silent], 0
        while len(sources):
            waiting = np.zeros(states, bool)
            waiting[sources] = True
            ready = ~waiting[targets]
            if may_loop and not ready.any():
                _pass_round_loops(ahead, sources, targets)
                break
            if not ready.any():
                cause = "the transducer has a loop that reads nothing, so a word could have endless analyses"
                raise bad_input(cause, "Remove the loop, such as a tag or zero morph that can repeat.")
            np.bitwise_or.at(ahead, sources[ready], ahead[targets[ready]])
            sources, targets, layers = sources[~ready], targets[~ready], layers + 1
        return cls(Arrays(first, label, output, target, ahead), characters, layers, tuple(flags), len(sources) > 0)

    @property
    def states(self) -> int:
        return len(self.arrays.first) - 1

    @property
    def arc_count(self) -> int:
        return len(self.arrays.label)

    @cached_property
    def labels(self) -> dict[str, int]:
        return {character: label for label, character in enumerate(self.characters, FIRST_CHARACTER)}

    @cached_property
    def label_table(self) -> Ints:
        """The label of each code point. The last entry, which no arc has, serves for all higher ones."""
        known = [ord(character) for character in self.characters]
        table = np.full(max(known, default=0) + 2, FIRST_CHARACTER + len(known), np.int32)
        table[known] = list(self.labels.values())
        return table

    @cached_property
    def views(self) -> tuple[memoryview, ...]:
        """The arrays in a form that plain Python indexes quickly."""
        return tuple(array.data for array in self.arrays)

    @cached_property
    def near_masks(self) -> ArcMasks:
        from fstkit.machine.arc_masks import near_sighted

        return near_sighted(self)

    @cached_property
    def far_masks(self) -> ArcMasks:
        from fstkit.machine.arc_masks import far_sighted

        return far_sighted(self)

    def character(self, label: int) -> str:
        return self.characters[label - FIRST_CHARACTER] if label >= FIRST_CHARACTER else ""

    def arcs(self, state: int) -> Iterable[tuple[int, int, int]]:
        """Return the label, output and target of each arc that leaves a state.

        Where there are flags, a state's number also carries their settings, and may be far above `states`. An arc that
        they forbid is left out, so a walk can come to a dead end. So is an arc for `OTHER`, unless `is_generating`.
        """
        first, label, output, target, _ = self.views
        if self._hides_nothing:
            span = slice(first[state], first[state + 1])
            return zip(label[span], output[span], target[span], strict=True)
        states, hidden = self.states, -1 if self.is_generating else self.labels.get(OTHER)
        settings, state = divmod(state, states)
        found = []
        for arc in range(first[state], first[state + 1]):
            after = self._settings.after(settings, output[arc], target[arc])
            if after is not None and label[arc] != hidden:
                found.append((label[arc], max(output[arc], 0), after * states + target[arc]))
        return found

    def plain_arcs(self, state: int) -> list[tuple[int, int, int]]:
        """Do what `arcs` does for a plain state, as if every flag let the path go on."""
        first, label, output, target, _ = self.views
        arcs, hidden = range(first[state], first[state + 1]), self.labels.get(OTHER)
        return [(label[arc], max(output[arc], 0), target[arc]) for arc in arcs if label[arc] != hidden]

    def is_dead_end(self, state: int) -> bool:
        """Say whether no word can be finished from a state that `arcs` gave. The answers are remembered."""
        known = self._dead_ends
        if self._hides_nothing or state in known:
            return known.get(state, False)
        seen, path = {state}, [(state, iter(self.arcs(state)))]
        while path:
            for label, _, target in path[-1][1]:
                if label == WORD_END or known.get(target) is False:
                    known.update((passed, False) for passed, _ in path)
                    return False
                if target not in seen and target not in known:
                    seen.add(target)
                    path.append((target, iter(self.arcs(target))))
                    break
            else:
                path.pop()
        known.update(dict.fromkeys(seen, True))
        return True

    def plain_state(self, state: int) -> int:
        """Take the flags' settings off a number that `arcs` gave. What is left can index the arrays."""
        return state % self.states

    @cached_property
    def flag_table(self) -> Ints:
        return flag_table(self.flags, generating=self.is_generating)

    @cached_property
    def feature_count(self) -> int:
        return feature_count(self.flag_table)

    @cached_property
    def _settings(self) -> FlagSettings:
        return FlagSettings(self.arrays, self.flag_table)

    @cached_property
    def _dead_ends(self) -> dict[int, bool]:
        return {}

    @cached_property
    def _hides_nothing(self) -> bool:
        return not self.flags and OTHER not in self.labels


def _pass_round_loops(ahead: NDArray[np.int64], sources: Ints, targets: Ints) -> None:
    """Pass the masks back along silent arcs until none grows."""
    while (grows := ahead[targets] & ~ahead[sources] != 0).any():
        np.bitwise_or.at(ahead, sources[grows], ahead[targets[grows]])
