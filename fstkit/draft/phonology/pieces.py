"""Words cut into morphs, which is what sound rules are learned from."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from fstkit.grammar.alphabet import Letters

Side = Literal["prefix", "root", "suffix"]


class Piece(NamedTuple):
    """A morph as it appears in one word. `given` is its underlying form, where that is known."""

    morph: Hashable
    shape: Letters
    side: Side
    given: Letters | None = None


Chain = Sequence[Piece]


def spelled(chain: Chain) -> str:
    """Write a word with hyphens between its morphs."""
    return "-".join("".join(piece.shape) for piece in chain if piece.shape)
