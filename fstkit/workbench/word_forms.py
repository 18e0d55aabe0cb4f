"""Listing the words of one root, with only some of the affixes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from fstkit.errors import InputError, bad_input
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.lookup import MAX_WORD_LENGTH
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import MORPH, RootRecord
from fstkit.machine.walk import Monitor

MAX_FORMS = 20_000
MAX_STEPS = 100 * MAX_FORMS


def roots_named(machine: Machine, name: str) -> list[RootRecord]:
    """Find roots by headword, with or without a homonym number, or else by gloss."""
    roots, name = machine.lexicon.roots.values(), nfc(" ".join(name.split()))
    found = [root for root in roots if name in (root.headword, root.headword + root.homonym)]
    return sorted(found or (root for root in roots if root.gloss == name), key=lambda root: root.order)


def forms_of(
    machine: Machine,
    root: RootRecord,
    allowed: Callable[[Morph], bool],
    incorporated: Collection[str] = (),
    *,
    derivations: int = MAX_WORD_LENGTH,
) -> Iterator[Analysis]:
    """Yield the root's words in which every other morph is `allowed`. Only `incorporated` headwords join it.

    They have at most so many `derivations`. No loop of an imported transducer is gone round.
    """
    monitor = _FormMonitor(machine, root, allowed, incorporated)
    for count, analysis in enumerate(machine.walk.analyses(monitor, start=_Lacking(True, derivations))):
        if count == MAX_FORMS:
            raise _too_many(root)
        yield analysis


class _Lacking(NamedTuple):
    """Whether a word has yet to have its root, and how many more derivations it may have."""

    root: bool
    derivations: int


class _FormMonitor(Monitor[_Lacking]):
    def __init__(
        self, machine: Machine, root: RootRecord, allowed: Callable[[Morph], bool], incorporated: Collection[str]
    ) -> None:
        self._root, self._allowed = root, allowed
        self._others = frozenset(map(nfd, incorporated))
        self._any_root = self._others | {nfd(root.headword)}
        symbols = enumerate(machine.lexicon.symbols)
        self._affixes = [n for n, symbol in symbols if symbol.role == MORPH and symbol.morph and allowed(symbol.morph)]
        self._steps = 0

    def roots(self, memory: _Lacking) -> frozenset[str]:
        return self._any_root if memory.root else self._others

    def affixes(self, memory: _Lacking) -> list[int]:
        return self._affixes

    def after_morph(self, memory: _Lacking, morph: Morph) -> _Lacking | None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise _too_many(self._root)
        if morph.kind == "root":
            is_meant = (morph.headword, morph.homonym) == (self._root.headword, self._root.homonym)
            return memory._replace(root=False) if is_meant else None
        if morph.headword and nfd(morph.headword) not in self._others:
            return None
        if not self._allowed(morph) or (morph.derives and not memory.derivations):
            return None
        return memory._replace(derivations=memory.derivations - 1) if morph.derives else memory

    def accepts(self, memory: _Lacking) -> bool:
        return not memory.root


def _too_many(root: RootRecord) -> InputError:
    cause = f"`{root.headword}` has more than {MAX_FORMS:,} such forms"
    return bad_input(cause, "Vary fewer slots, or use `fstkit inflect`.")
