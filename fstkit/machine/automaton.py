"""A transducer as flat arrays: characters in, symbol numbers out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.errors import bad_input

SILENT, WORD_END, FIRST_CHARACTER = 0, 1, 2
MASK_BITS = 63

Ints = NDArray[np.int32]


class Arrays(NamedTuple):
    """State 0 is the start, and state `s` has the arcs `first[s]` to `first[s + 1]`, sorted by `label`.

    A path ends with an arc labelled `WORD_END`. Bit `label % MASK_BITS` of `ahead[s]` is set for every label that
    can be read next from `s`, which lets a lookup leave out most dead ends.
    """

    first: Ints
    label: Ints
    output: Ints
    target: Ints
    ahead: NDArray[np.int64]


@dataclass(frozen=True)
class Automaton:
    """`characters[i]` has the label `FIRST_CHARACTER + i`. `silent_run` is the most silent arcs in a row."""

    arrays: Arrays
    characters: str
    silent_run: int

    @classmethod
    def from_arcs(cls, arcs: Ints, characters: str) -> Automaton:
        """Make one from rows of source, target, label and output."""
        arcs = arcs[np.lexsort((arcs[:, 3], arcs[:, 2], arcs[:, 0]))]
        source, target, label, output = (np.ascontiguousarray(column, np.int32) for column in arcs.T)
        states = int(arcs[:, :2].max(initial=0)) + 1
        first = np.searchsorted(source, np.arange(states + 1)).astype(np.int32)
        ahead = np.zeros(states, np.int64)
        silent = label == SILENT
        np.bitwise_or.at(ahead, source[~silent], np.int64(1) << (label[~silent] % MASK_BITS))
        # Silent arcs pass the masks on, in layers from the last of a run to the first.
        sources, targets, layers = source[silent], target[silent], 0
        while len(sources):
            waiting = np.zeros(states, bool)
            waiting[sources] = True
            ready = ~waiting[targets]
            if not ready.any():
                cause = "the transducer has a loop that reads nothing, so a word could have endless analyses"
                raise bad_input(cause, "Remove the loop, such as a tag or zero morph that can repeat.")
            np.bitwise_or.at(ahead, sources[ready], ahead[targets[ready]])
            sources, targets, layers = sources[~ready], targets[~ready], layers + 1
        return cls(Arrays(first, label, output, target, ahead), characters, layers)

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
    def views(self) -> tuple[memoryview, ...]:
        """The arrays in a form that plain Python indexes quickly."""
        return tuple(array.data for array in self.arrays)

    def character(self, label: int) -> str:
        return self.characters[label - FIRST_CHARACTER] if label >= FIRST_CHARACTER else ""

    def arcs(self, state: int) -> Iterator[tuple[int, int, int]]:
        """Yield the label, output and target of each arc that leaves a state."""
        first, label, output, target, _ = self.views
        span = slice(first[state], first[state + 1])
        return zip(label[span], output[span], target[span], strict=True)

    def read(self, states: Iterable[int], label: int) -> frozenset[int]:
        """Return the states that reading one label leads to, after any silent arcs."""
        ahead, bit = self.views[4], 1 << (label % MASK_BITS)
        pending, seen, found = list(states), set(), set()
        while pending:
            for its_label, _, target in self.arcs(pending.pop()):
                if its_label == label:
                    found.add(target)
                elif its_label == SILENT and ahead[target] & bit and target not in seen:
                    seen.add(target)
                    pending.append(target)
        return frozenset(found)

    def read_text(self, states: frozenset[int], text: str) -> frozenset[int]:
        for character in text:
            states = self.read(states, self.labels[character]) if character in self.labels else frozenset()
        return states
