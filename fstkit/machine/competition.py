"""Inflecting with a grammar whose morphs compete: each slot takes its first morph that the features call for."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fstkit.grammar.bundles import atoms_of
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.symbols import MORPH
from fstkit.machine.walk import Monitor, MorphWalk
from fstkit.orthography.letters import nfd

Atoms = frozenset[str]
Entry = tuple[str, str]
"""A morph's place and name, which it shares with the morphs that replace it in some classes."""


def requested(features: str) -> Atoms:
    return atoms_of(features.upper())


class _Call(NamedTuple):
    """An item of `when`, such as `PL unless GEN;FEM or DAT`."""

    needs: Atoms
    unless: tuple[Atoms, ...] = ()

    @classmethod
    def read(cls, text: str) -> _Call:
        needs, _, unless = text.partition(" unless ")
        others = map(requested, unless.split(" or ")) if unless else ()
        return cls(frozenset() if needs == "always" else requested(needs), tuple(others))

    def fits(self, wanted: Atoms) -> bool:
        return self.needs <= wanted and not any(atoms <= wanted for atoms in self.unless)


class _Way(NamedTuple):
    """The rest of a word. Its `score` is higher the earlier its morphs stand, and inner slots count for more."""

    score: int = 0
    entries: frozenset[Entry] = frozenset()
    has_root: bool = False


class _Having(Monitor[frozenset[Entry]]):
    """Accepts the words that have just these morphs."""

    def __init__(self, roots: frozenset[str], affixes: list[int], entries: frozenset[Entry]) -> None:
        self._roots, self._affixes, self._entries = roots, affixes, entries

    def roots(self, memory: frozenset[Entry]) -> frozenset[str]:
        return self._roots

    def affixes(self, memory: frozenset[Entry]) -> list[int]:
        return self._affixes

    def after_morph(self, memory: frozenset[Entry], morph: Morph) -> frozenset[Entry] | None:
        entry = (morph.place, morph.name)
        return memory | {entry} if entry in self._entries and entry not in memory else None

    def accepts(self, memory: frozenset[Entry]) -> bool:
        return memory == self._entries


class Competition:
    """`features` are those that some morph is called for by, and the `silent` ones."""

    def __init__(self, walk: MorphWalk, silent: Iterable[str]) -> None:
        self._walk = walk
        symbols = enumerate(walk.lexicon.symbols)
        self._affixes = {n: s.morph for n, s in symbols if s.role == MORPH and s.morph and not s.morph.derives}
        self._calls: dict[Entry, list[_Call]] = {}
        by_slot: dict[str, dict[str, None]] = {}
        for morph in sorted(self._affixes.values(), key=lambda morph: morph.order):
            by_slot.setdefault(morph.slot, {})[morph.name] = None
            calls = [_Call.read(text) for text in morph.when] or [_Call(requested(morph.features))]
            self._calls.setdefault((morph.slot, morph.name), calls)
        self._slots = {slot: at for at, slot in enumerate(by_slot)}
        self._ranks = {
            (slot, name): len(names) - at for slot, names in by_slot.items() for at, name in enumerate(names)
        }
        self._base = max(self._ranks.values(), default=0) + 2
        named = (atoms for calls in self._calls.values() for call in calls for atoms in (call.needs, *call.unless))
        self.features = frozenset[str]().union(*named, *map(requested, silent))
        self._called = lru_cache(maxsize=4096)(self._find_called)

    def winners(self, lemma: str, wanted: Atoms) -> list[Analysis]:
        """Return the analyses of the winning morphs: several, if those have free variants."""
        roots, affixes = frozenset({nfd(lemma)}), self._called(wanted)
        ways: dict[int, _Way | None] = {}

        def best_from(state: int | None) -> _Way | None:
            if state is None:
                return _Way()
            if state not in ways:
                ways[state] = None  # no path comes back to a state
                found = []
                for stride in self._walk.strides(state, roots=roots, affixes=affixes):
                    way = best_from(stride.target)
                    for morph in reversed(stride.morphs):
                        way = way and self._extended(way, morph, wanted)
                    if way:
                        found.append(way)
                ways[state] = max(found, key=lambda way: way.score, default=None)
            return ways[state]

        best = best_from(0)
        return list(self._walk.analyses(_Having(roots, affixes, best.entries), start=frozenset())) if best else []

    def _find_called(self, wanted: Atoms) -> list[int]:
        called = {entry for entry, calls in self._calls.items() if any(call.fits(wanted) for call in calls)}
        return [number for number, morph in self._affixes.items() if (morph.slot, morph.name) in called]

    def _extended(self, way: _Way, morph: Morph, wanted: Atoms) -> _Way | None:
        """Put a morph before the rest of a word."""
        entries, slots = way.entries | {(morph.place, morph.name)}, len(self._slots)
        if not morph.headword:
            importance = self._slots[morph.slot] if way.has_root else 2 * slots - self._slots[morph.slot]
            score: int = self._ranks[morph.slot, morph.name] * self._base ** (importance + 1)
            return _Way(way.score + score, entries, way.has_root)
        if morph.kind != "root" or not requested(morph.features) <= wanted:
            return None
        # A root that is listed with just these features goes before all else, and one with only some of them after.
        record = self._walk.lexicon.roots.get((morph.headword, morph.homonym))
        bonus = 0
        if record and record.features is not None:
            bonus = self._base ** (2 * slots + 3) if requested(record.features) == wanted else -1
        return _Way(way.score + bonus, entries, has_root=True)
