"""The variations on a grammar that can be built."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypedDict, Unpack


class RecipeOptions(TypedDict, total=False):
    """The part of a recipe that users choose, as keyword arguments and as options of every command.

    `without` names slots to leave out. `invert` says that a compiled transducer has its analyses on the output side.
    `variety` names one of the grammar's `varieties`.
    """

    without: Sequence[str]
    invert: bool
    variety: str


class Recipe(NamedTuple):
    """The `RecipeOptions`, and the variations that fstkit builds for its own use.

    A `guesser` also accepts one unknown morph of an open class in a word. `longest` makes every reduplicant take its
    longest match, and `loose` makes every rule optional.
    """

    without: tuple[str, ...] = ()
    invert: bool = False
    variety: str = ""
    guesser: bool = False
    longest: bool = False
    loose: bool = False

    def with_options(self, **options: Unpack[RecipeOptions]) -> Recipe:
        """Add a user's choices. Slots that are left out already stay out."""
        chosen = {name: value for name, value in options.items() if value}
        chosen["without"] = tuple(sorted({*self.without, *options.get("without", ())}))
        return self._replace(**chosen)  # type: ignore[arg-type]

    @property
    def options(self) -> RecipeOptions:
        """The choices that differ from the defaults."""
        chosen = {name: getattr(self, name) for name in RecipeOptions.__annotations__}
        return {name: value for name, value in chosen.items() if value}  # type: ignore[return-value]
