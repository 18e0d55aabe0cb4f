"""A whole machine as a graph whose arcs carry the grammar's own entries, for proofs about all of its words."""

from __future__ import annotations

from typing import NamedTuple

from fstkit.collector import collector_paused
from fstkit.grammar.model import Affix, Grammar, Root
from fstkit.graphs import postorder
from fstkit.machine.analysis import Morph
from fstkit.machine.machine import Machine
from fstkit.machine.walk import WORD_START, WordPlace

FINAL, NO_USE = -1, -1


class EntryUse(NamedTuple):
    """An entry in a slot. A skipped slot's stand-in has no slot, since conditions do not count it as filled."""

    entry: Affix | Root
    slot: str


class UseArc(NamedTuple):
    """`use` is a number in `EntryGraph.uses`, or `NO_USE`."""

    use: int
    target: int


class EntryGraph:
    """Node 0 is the start, every arc is on a path to `FINAL`, and `order` has each node before its targets."""

    @collector_paused()
    def __init__(self, machine: Machine, grammar: Grammar) -> None:
        self.machine, self.grammar = machine, grammar
        self.uses: list[EntryUse] = []
        self.arcs: list[list[UseArc]] = []
        self._use_numbers: dict[Morph, int] = {}
        self._roots = {root.name: root for root in grammar.roots}
        defaults = (p.default for template in grammar.templates for p in template.positions if p.default)
        self._affixes = {
            (a.slot, a.name, a.order): EntryUse(a, a.slot) for slot in grammar.slots.values() for a in slot
        }
        self._affixes |= {(affix.slot, affix.name, affix.order): EntryUse(affix, "") for affix in defaults}

        numbers: dict[WordPlace | None, int] = {None: FINAL, WORD_START: 0}
        places = [WORD_START]
        for place in places:
            self.arcs.append([])
            for hop in machine.walk.hops(place):
                if hop.target and hop.target not in numbers:
                    numbers[hop.target] = len(places)
                    places.append(hop.target)
                use = self.use_number(hop.morphs[0]) if hop.morphs else NO_USE
                self.arcs[-1].append(UseArc(use, numbers[hop.target]))
        backwards = postorder(0, lambda node: [arc.target for arc in self.arcs[node] if arc.target != FINAL])
        self.order = list(backwards)[::-1]

    def use_number(self, morph: Morph) -> int:
        """Return where a morph's entry stands in `uses`."""
        if morph not in self._use_numbers:
            self._use_numbers[morph] = len(self.uses)
            if morph.headword:
                self.uses.append(EntryUse(self._roots[morph.name], morph.slot))
            else:
                self.uses.append(self._affixes[morph.slot, morph.name, morph.order])
        return self._use_numbers[morph]
