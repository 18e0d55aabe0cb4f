"""The variations on a grammar that can be built."""

from __future__ import annotations

from typing import NamedTuple


class Recipe(NamedTuple):
    """`without` names slots to leave out. A `guesser` also accepts one unknown morph of an open class in a word.

    `longest` makes every reduplicant take its longest match, and `loose` makes every rule optional.
    """

    without: tuple[str, ...] = ()
    guesser: bool = False
    longest: bool = False
    loose: bool = False
