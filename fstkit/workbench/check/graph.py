"""A machine as a graph whose arcs carry the grammar's own entries, and the search for a shortest word in it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVar

from fstkit.grammar.alphabet import nfc
from fstkit.grammar.model import Affix, Grammar, Root
from fstkit.machine.analysis import Analysis
from fstkit.machine.automaton import WORD_END
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import LETTER, MORPH, ROOT

M = TypeVar("M", bound=Hashable)

FINAL, NO_USE = -1, -1


class Use(NamedTuple):
    """An entry in a slot. A skipped slot's stand-in has no slot, since conditions do not count it as filled."""

    entry: Affix | Root
    slot: str


class Arc(NamedTuple):
    character: str
    use: int
    output: int
    target: int


Place = tuple[int, M]
"""A node, and a monitor's memory there."""
Way = tuple[Place[M], Arc] | None


class MorphGraph:
    """The machine spells roots letter by letter, so here a node is a state with the part of a root spelled so far.

    Node 0 is the start, every arc is on a path to `FINAL`, and `order` has each node before those that it leads to.
    """

    def __init__(self, machine: Machine, grammar: Grammar) -> None:
        self.machine, self.grammar = machine, grammar
        self.uses: list[Use] = []
        self.arcs: list[list[Arc]] = []
        automaton, symbols = machine.automaton, machine.lexicon.symbols
        defaults = (p.default for template in grammar.templates for p in template.positions if p.default)
        affixes = {(a.slot, a.name, a.order): Use(a, a.slot) for slot in grammar.slots.values() for a in slot}
        affixes |= {(affix.slot, affix.name, affix.order): Use(affix, "") for affix in defaults}
        roots = {(root.headword, root.homonym): root for root in grammar.roots}
        use_numbers: dict[tuple[int, str], int] = {}

        def use_of(output: int, spelled: str) -> int:
            if (output, spelled) not in use_numbers:
                symbol = symbols[output]
                assert symbol.morph
                use_numbers[output, spelled] = len(self.uses)
                if symbol.role == ROOT:
                    self.uses.append(Use(roots[nfc(spelled), symbol.text], symbol.morph.slot))
                else:
                    self.uses.append(affixes[symbol.morph.slot, symbol.morph.name, symbol.morph.order])
            return use_numbers[output, spelled]

        numbers = {(0, ""): 0}
        for state, spelled in (nodes := [(0, "")]):
            self.arcs.append([])
            for label, output, target in automaton.arcs(state):
                role = symbols[output].role
                use = use_of(output, spelled if role == ROOT else "") if role in (ROOT, MORPH) else NO_USE
                node = target, spelled + symbols[output].text if role == LETTER else "" if role == ROOT else spelled
                if label != WORD_END and node not in numbers:
                    numbers[node] = len(nodes)
                    nodes.append(node)
                self.arcs[-1].append(Arc(automaton.character(label), use, output, numbers.get(node, FINAL)))
        self.order = self._sorted()

    def _sorted(self) -> list[int]:
        entering = [0] * (len(self.arcs) + 1)
        for arcs in self.arcs:
            for arc in arcs:
                entering[arc.target] += 1
        for node in (order := [0]):
            for arc in self.arcs[node]:
                entering[arc.target] -= 1
                if not entering[arc.target] and arc.target != FINAL:
                    order.append(arc.target)
        return order

    def shortest(self, start: M, step: Callable[[M, Arc], M | None], accepts: Callable[[M], bool]) -> Analysis | None:
        """Return a shortest word that a monitor accepts. `step` gives its next memory, or None to give a path up."""
        came_by: dict[Place[M], Way[M]] = {}
        queue: deque[tuple[Place[M], Way[M]]] = deque([((0, start), None)])
        while queue:
            place, way = queue.popleft()
            if place in came_by:
                continue
            came_by[place] = way
            node, memory = place
            if node == FINAL and accepts(memory):
                path = []
                while way:
                    path.append(way[1])
                    way = came_by[way[0]]
                return self._analysis(path[::-1])
            for arc in self.arcs[node] if node != FINAL else ():
                if (after := step(memory, arc)) is not None:
                    (queue.append if arc.character else queue.appendleft)(((arc.target, after), (place, arc)))
        return None

    def _analysis(self, path: list[Arc]) -> Analysis:
        word, events = "", []
        for arc in path:
            word += arc.character
            events += [(arc.output, len(word))] if arc.output else []
        return self.machine.lexicon.decode(word, events)
