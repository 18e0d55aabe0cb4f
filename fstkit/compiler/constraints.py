"""Agreement, `requires` and `excludes`, as small machines that watch a word's morphs go by."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.conditions import Condition
from fstkit.grammar.model import Agreement

Values = frozenset[str]
RAISED: Values = frozenset()


class Claim(NamedTuple):
    """The morphs of a word, in whatever layers, may not claim different values for one topic."""

    topic: str
    value: str


class NextLayer(NamedTuple):
    """Where a deriving morph leads: to a template, at whose `ROOT` it has the traits `head`."""

    template: str
    head: Traits
    ends_lemma: bool


class Traits(NamedTuple):
    """All that constraints can see of a morph. `names` are those it answers to, among the names that conditions use."""

    slot: str
    names: frozenset[str] = frozenset()
    values: tuple[tuple[str, Values], ...] = ()
    requires: tuple[Condition, ...] = ()
    excludes: tuple[Condition, ...] = ()
    classes: frozenset[str] | None = None
    becomes: str | None = None
    claims: tuple[Claim, ...] = ()
    derives: NextLayer | None = None

    def plus(
        self,
        *,
        names: Iterable[str] = (),
        requires: Iterable[Condition] = (),
        excludes: Iterable[Condition] = (),
        claims: Iterable[Claim] = (),
    ) -> Traits:
        if not (names or requires or excludes or claims):
            return self
        return self._replace(
            names=self.names.union(names),
            requires=(*self.requires, *requires),
            excludes=(*self.excludes, *excludes),
            claims=(*self.claims, *claims),
        )


Memory = tuple[Values | None, frozenset[str]] | bool
"""The values still possible, and the condition's names seen so far; or the verdict, once that is certain."""
UNSTARTED: Memory = (None, frozenset())


@dataclass(frozen=True)
class Watch:
    """Follows one constraint through a layer. It is *raised* when the layer turns out to be subject to it.

    A morph raises the watch of what it requires or excludes, and a clash of values raises an agreement's. From then on
    the `condition` has to hold, or has to fail if the watch `forbids` it. An agreement's condition is its `unless`.
    `own` holds the condition's names that the excluding morph answers to itself, since it does not exclude itself.
    A preference's watch is always raised, and a layer that breaks it only pays its `weight`.
    """

    condition: Condition
    forbids: bool = False
    own: frozenset[str] = frozenset()
    agreement: Agreement | None = None
    source: Source | None = field(default=None, compare=False)
    weight: float = 0.0

    @property
    def start(self) -> Memory:
        return (RAISED, frozenset()) if self.weight else UNSTARTED

    @cached_property
    def names(self) -> frozenset[str]:
        return self.condition.names

    def carried(self, traits: Traits) -> Values | None:
        """Return the values that a morph brings: none at all for one that raises the watch by itself."""
        if self.weight:
            return None
        if self.agreement:
            return dict(traits.values).get(self.agreement.feature) if traits.slot in self.agreement.slots else None
        if self.forbids:
            raises = self.condition in traits.excludes and traits.names & self.names == self.own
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
        return values, self.names if met else seen


def watches_of(traits: Traits) -> list[Watch]:
    return [
        *(Watch(condition, source=condition.source) for condition in traits.requires),
        *(Watch(c, True, traits.names & c.names, source=c.source) for c in traits.excludes),
    ]
