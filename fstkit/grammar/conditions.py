"""Conditions on the morphs of a word, as `requires`, `excludes` and `unless` state them."""

from __future__ import annotations

from collections.abc import Iterable, Set
from dataclasses import dataclass, field

from fstkit.errors import Source


@dataclass(frozen=True)
class Condition:
    """`A and B or C`: it holds among morphs that answer to every name of some alternative."""

    alternatives: tuple[frozenset[str], ...]
    source: Source | None = field(default=None, compare=False)

    @property
    def names(self) -> frozenset[str]:
        return frozenset().union(*self.alternatives)

    def __str__(self) -> str:
        return " or ".join(" and ".join(f"`{name}`" for name in sorted(names)) for names in self.alternatives)

    def holds(self, names: Set[str]) -> bool:
        return any(alternative <= names for alternative in self.alternatives)


NEVER = Condition(())


def any_of(*names: str, source: Source | None = None) -> Condition:
    return Condition(tuple(frozenset({name}) for name in names), source)


class NameFinder:
    """Finds which of the names in some conditions a morph answers to, without asking for each of them."""

    def __init__(self, conditions: Iterable[Condition]) -> None:
        self._names = frozenset[str]().union(*(condition.names for condition in set(conditions)))
        self._dotted = {name: set(name.split(".")) for name in self._names if "." in name}

    def __bool__(self) -> bool:
        return bool(self._names)

    def among(self, names: frozenset[str], gloss: str) -> frozenset[str]:
        """Return those that are among a morph's `names`, or that are several parts of its gloss."""
        found = self._names & names
        if not self._dotted:
            return found
        parts = set(gloss.split("."))
        return found.union(name for name, its_parts in self._dotted.items() if its_parts <= parts)
