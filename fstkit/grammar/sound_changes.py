"""Rules, once they have been read: each line is a table from what it matches to what that becomes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from fstkit.errors import Source
from fstkit.grammar.alphabet import Letters
from fstkit.grammar.conditions import Condition
from fstkit.grammar.patterns import Item, Pattern


@dataclass(frozen=True)
class Change:
    """One line of a rule. `outputs` says what each spelling of `target` becomes."""

    target: Pattern
    outputs: Mapping[Letters, Letters]
    left: Pattern = ()
    right: Pattern = ()
    text: str = ""
    source: Source | None = None


@dataclass(frozen=True, eq=False)
class Rule:
    """`direction` is `simultaneous`, `left-to-right` or `right-to-left`.

    A rule `is_implied` if no one wrote it, as when it moves the tone of a vowel that a written rule deletes.
    """

    name: str
    changes: tuple[Change, ...]
    source: Source | None = None
    direction: str = "simultaneous"
    optional: bool = False
    requires: tuple[Condition, ...] = ()
    excludes: tuple[Condition, ...] = ()
    within_morph: bool = False
    is_implied: bool = False
    notes: tuple[tuple[str, str], ...] = ()


def substitution(table: Mapping[str, str], left: Pattern, right: Pattern, text: str, source: Source | None) -> Change:
    """Make a line that turns single letters into single letters."""
    outputs: dict[Letters, Letters] = {(old,): (new,) for old, new in table.items()}
    return Change((Item(frozenset(table)),), outputs, left, right, text, source)
