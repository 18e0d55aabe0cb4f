"""Agreement, `requires` and `excludes`, as small machines that watch a word's morphs go by."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.model import Agreement, Condition

Values = frozenset[str]
RAISED: Values = frozenset()


class Traits(NamedTuple):
    """All that constraints can see of a morph. `names` are those it answers to, among the names that conditions use."""

    slot: str
    names: frozenset[str] = frozenset()
    values: tuple[tuple[str, Values], ...] = ()
    requires: tuple[Condition, ...] = ()
    excludes: tuple[Condition, ...] = ()
    classes: frozenset[str] | None = None
    becomes: str | None = None


Memory = tuple[Values | None, frozenset[str]] | bool
"""The values still possible, and the condition's names seen so far; or the verdict, once that is certain."""
UNSTARTED: Memory = (None, frozenset())


@dataclass(frozen=True)
class Watch:
    """Once a watch is raised, its condition has to hold, or has to fail if it `forbids`.

    A morph that requires or excludes something raises its watch, and a clash of values raises an agreement's.
    `own` holds the condition's names that the excluding morph answers to itself, since it does not exclude itself.
    """

    condition: Condition
    forbids: bool = False
    own: frozenset[str] = frozenset()
    agreement: Agreement | None = None
    source: Source | None = field(default=None, compare=False)

    def carried(self, traits: Traits) -> Values | None:
        """Return the values that a morph brings: none at all for one that raises the watch by itself."""
        if self.agreement:
            return dict(traits.values).get(self.agreement.feature) if traits.slot in self.agreement.slots else None
        if self.forbids:
            raises = self.condition in traits.excludes and traits.names & self.condition.names == self.own
            return RAISED if raises else None
        return RAISED if self.condition in traits.requires else None

    def step(self, memory: Memory, carried: Values | None, names: frozenset[str]) -> Memory:
        if isinstance(memory, bool):
            return memory
        values, seen = memory
        if carried is None or values is not None or not self.forbids:
            seen |= names
        return values if carried is None else carried if values is None else values & carried, seen

    def settle(self, memory: Memory, carriers_ahead: bool, names_ahead: frozenset[str]) -> Memory:
        """Forget what can no longer matter, given what the rest of the template has."""
        if isinstance(memory, bool):
            return memory
        values, seen = memory
        met, possible = self.condition.holds(seen), self.condition.holds(seen | names_ahead)
        if values == RAISED and (met if self.forbids else not possible):
            return False
        if (not possible if self.forbids else met) or (values != RAISED and not carriers_ahead):
            return True
        return values, self.condition.names if met else seen


def watches_of(traits: Traits) -> list[Watch]:
    return [
        *(Watch(condition, source=condition.source) for condition in traits.requires),
        *(Watch(c, True, traits.names & c.names, source=c.source) for c in traits.excludes),
    ]
