"""A weighted transducer over named symbols, which every format is read into and written from."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fstkit.compiler.toolkits.cursor import Damaged
from fstkit.machine.automaton import Ints

EPSILON = "@_EPSILON_SYMBOL_@"
UNKNOWN, IDENTITY = "@_UNKNOWN_SYMBOL_@", "@_IDENTITY_SYMBOL_@"
FLAG = re.compile(r"@([PNRDCU])\.([^.@]+)(?:\.([^@]+))?@")
"""A flag diacritic, with its operator, feature and value."""
FOMA_FLAG = re.compile(r"@([PNRDCUE])\.([^.@]+)(?:\.([^@]+))?@")

SOURCE, TARGET, INPUT, OUTPUT = range(4)

Weights = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Transducer:
    """State 0 is the start. Each row of `arcs` is a source, a target, and an input and output number into `symbols`.

    Symbol 0 is the empty string. A symbol on no arc still counts as known, where arcs stand for all unknown ones.
    `final_weights` has a weight for each state, which is infinite where the state is not final. `toolkit` is `foma`
    or `hfst` where the file shows whose it is, since they differ on flags and on what a stack of transducers means.
    """

    arcs: Ints
    weights: Weights
    final_weights: Weights
    symbols: Sequence[str] = ("",)
    toolkit: str = ""

    @classmethod
    def unweighted(cls, arcs: Ints, finals: Indices, symbols: Sequence[str] = ("",)) -> Transducer:
        final_weights = np.full(max(arcs[:, :2].max(initial=0), finals.max(initial=0)) + 1, np.inf, np.float32)
        final_weights[finals] = 0
        return cls(arcs, np.zeros(len(arcs), np.float32), final_weights, symbols)

    @property
    def states(self) -> int:
        return len(self.final_weights)

    @property
    def finals(self) -> Indices:
        return np.flatnonzero(np.isfinite(self.final_weights))

    @property
    def is_weighted(self) -> bool:
        return bool(self.weights.any() or self.final_weights[self.finals].any())

    def inverted(self) -> Transducer:
        return replace(self, arcs=self.arcs[:, [SOURCE, TARGET, OUTPUT, INPUT]])

    def names_on(self, side: int) -> set[str]:
        """Return the symbols that the arcs have as their `INPUT` or `OUTPUT`."""
        return {self.symbols[number] for number in np.unique(self.arcs[:, side]).tolist()}

    def checked(self) -> Transducer:
        """Return this transducer, or raise `Damaged` if an arc leads nowhere or a weight is not a number."""
        ends = self.arcs[:, :2]
        if ends.min(initial=0) < 0 or ends.max(initial=0) >= self.states:
            raise Damaged
        if np.isnan(self.weights).any() or np.isnan(self.final_weights).any():
            raise Damaged
        return self


def renumber(numbers: Indices, table: Mapping[int, str], symbols: dict[str, int]) -> Indices:
    """Turn a file's own numbers, which `table` names, into those of `symbols`, and add the names that it lacks."""
    names = {number: "" if name == EPSILON else name for number, name in table.items()} | {0: ""}
    known = sorted(names)
    if not np.isin(numbers, known).all():
        raise Damaged
    new = np.array([symbols.setdefault(names[number], len(symbols)) for number in known], np.int32)
    return new[np.searchsorted(known, numbers)]


def decimals(weights: Weights) -> list[float]:
    """Return the weights as they were typed: 0.1, and not the 0.10000000149 that 32 bits make of it."""
    distinct, which = np.unique(weights, return_inverse=True)
    typed: list[float] = np.array([float(str(weight)) for weight in distinct])[which].tolist()
    return typed
