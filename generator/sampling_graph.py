"""A machine as a graph to walk at random: an edge for each morph, with its text and its chance.

Uniformly drawn paths would nearly all fill every optional slot. So a walk first decides whether a slot is filled,
then by which morph, and last by which of its variants.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from fstkit.analyzer.statistics import EDGE, Statistics
from fstkit.collector import collector_paused
from fstkit.machine.analysis import Morph, gloss_text, tag_text
from fstkit.machine.machine import Machine
from fstkit.machine.steps import FINISH
from fstkit.machine.symbols import LETTER

FILL = 0.3
END = 0
UNSEEN = 2.0
"""Each morph, and each place's own chances, count as so many words beside those of a corpus."""
EXPLORED = 0.1
"""The share of a steered walk's choices of a slot that pay no heed to the corpus."""
PIECE, ROOT_EDGE = "\x01", "\x02"
"""In gloss lines, these stand for the gloss of a root's piece and around the root's, until `with_pieces_glossed`."""


class Edge(NamedTuple):
    """`texts` are what it adds to the word, the gloss line, the tags and the ids. `root` is the root that it ends."""

    target: int
    texts: tuple[str, str, str, str]
    chance: float = 1.0
    root: str = ""


Graph = list[list[Edge]]
"""The edges of each node. Node 0 is the end, and the last node is the start."""


class _Choice(NamedTuple):
    """A morph's variants, or the way into some roots."""

    weight: float
    edges: list[Edge]


Choices = dict[str, _Choice]
"""What can fill one slot, by name."""


@collector_paused()
def morph_graph(machine: Machine, fill: float = FILL, statistics: Statistics | None = None) -> Graph:
    """Return the graph of a YAML grammar. Edges lead to lower nodes.

    With a corpus's `statistics`, slots and morphs are about as frequent as there. Without, every root has one share.
    """
    builder = _GraphBuilder(machine, fill, statistics if statistics and statistics.slots else None)
    builder.boundary(0, False, EDGE)
    if builder.statistics:
        return builder.graph
    shares = _root_shares(builder.graph)
    return reweighted(builder.graph, lambda edge: edge.chance / shares[edge.root] if edge.root else edge.chance)


class _GraphBuilder:
    def __init__(self, machine: Machine, fill: float, statistics: Statistics | None) -> None:
        self.graph: Graph = [[]]
        self.statistics = statistics
        self._machine, self._fill, self._depths = machine, fill, [0]
        self._has_pieces = any(symbol.morph and symbol.morph.is_piece for symbol in machine.lexicon.symbols)
        uses = statistics.morphs.get("ROOT", {}).values() if statistics else ()
        self._any_root = (sum(map(math.sqrt, uses)) + 1) / max(len(machine.lexicon.roots), 1)
        self.boundary, self._roots = cache(self._boundary), cache(self._root_nodes)
        self._described = cache(self._describe)

    def _boundary(self, state: int, after_root: bool, before: str) -> int:
        """Return the node for a state between morphs. `before` is the last slot, where that matters."""
        slots: dict[str, Choices] = {}
        for number, steps in self._machine.steps[state].items():
            symbol = self._machine.lexicon.symbols[number]
            for target, text, _ in steps:
                if number == FINISH:
                    _add(slots, EDGE, "", 1.0, Edge(END, (text, "", "", "")))
                elif symbol.role == LETTER:
                    for slot, (node, weight) in self._roots(target, symbol.text, after_root).items():
                        _add(slots, slot, symbol.text, weight, Edge(node, (text, "", "", "")))
                elif symbol.morph:
                    self._add_morph(slots, symbol.morph, text, target, after_root)
        ordered = sorted(slots, key=lambda slot: (-self._depth(slot, slots[slot]), slot))
        shares = self._slot_shares(ordered, before)
        return self._node([e for slot, share in zip(ordered, shares, strict=True) for e in _shared(slots[slot], share)])

    def _root_nodes(self, state: int, first: str, after_root: bool) -> dict[str, tuple[int, float]]:
        """Return each slot's node for the roots after a first letter, and their weight. The rest is shared."""
        slots: dict[str, Choices] = {}
        for text, (morph,), target, _ in self._machine.walk.root_strides(state, first):
            assert target is not None
            self._add_morph(slots, morph, text, target, after_root)
        return {
            slot: (self._node(list(_shared(choices, 1))), sum(choice.weight for choice in choices.values()))
            for slot, choices in slots.items()
        }

    def _add_morph(self, slots: dict[str, Choices], morph: Morph, text: str, state: int, after_root: bool) -> None:
        name, weight, renderings = self._described(morph, after_root)
        root = name if morph.kind == "root" else ""
        target = self.boundary(state, after_root or bool(root), morph.slot if self.statistics else EDGE)
        _add(slots, morph.slot, name, weight, Edge(target, (text, *renderings), 1.0, root))

    def _describe(self, morph: Morph, after_root: bool) -> tuple[str, float, tuple[str, str, str]]:
        """Return a morph's id, its weight in its slot, and its part of the gloss line, the tags and the ids."""
        weight, glossed = 1.0, morph
        if self.statistics:
            uses = self.statistics.uses(morph.slot, morph.id)
            weight = math.sqrt(uses) + self._any_root if morph.headword else uses + UNSEEN
        if morph.is_piece:
            glossed = morph._replace(gloss=PIECE)
        elif self._has_pieces and morph.kind == "root":
            glossed = morph._replace(gloss=ROOT_EDGE + morph.gloss + ROOT_EDGE)
        return morph.id, weight, (gloss_text(glossed, after_root), tag_text(morph), morph.symbol)

    def _slot_shares(self, ordered: Sequence[str], before: str) -> list[float]:
        shares = [self._fill * (1 - self._fill) ** index for index in range(len(ordered) - 1)]
        shares.append(1 - sum(shares))
        if not self.statistics:
            return shares
        counts = [self.statistics.slots.get(before, {}).get(slot, 0.0) for slot in ordered]
        total = sum(counts) + UNSEEN
        return [
            (1 - EXPLORED) * (number + UNSEEN * share) / total + EXPLORED * share
            for number, share in zip(counts, shares, strict=True)
        ]

    def _depth(self, slot: str, choices: Choices) -> int:
        """Count the most morphs that can follow a slot's, which are more for an earlier slot."""
        targets = (edge.target for choice in choices.values() for edge in choice.edges)
        return max(self._depths[target] for target in targets) - slot.startswith("ROOT")

    def _node(self, edges: list[Edge]) -> int:
        self.graph.append(edges)
        self._depths.append(1 + max(self._depths[edge.target] for edge in edges))
        return len(self.graph) - 1


def _add(slots: dict[str, Choices], slot: str, name: str, weight: float, edge: Edge) -> None:
    choices = slots.setdefault(slot, {})
    known = choices.get(name)
    choices[name] = _Choice(max(known.weight, weight), [*known.edges, edge]) if known else _Choice(weight, [edge])


def _shared(choices: Choices, share: float) -> Iterator[Edge]:
    """Divide a share among morphs, and theirs among their variants."""
    total = sum(choice.weight for choice in choices.values())
    for _, (weight, edges) in sorted(choices.items()):
        chance = share * weight / total / len(edges)
        yield from (Edge(e.target, e.texts, chance, e.root) for e in sorted(edges, key=lambda edge: edge.texts))


def with_pieces_glossed(lines: str) -> str:
    """Give each root's gloss to the other pieces of its entry, which a walk may meet before it knows the root."""
    if ROOT_EDGE not in lines:
        return lines
    split = (line.split(ROOT_EDGE) for line in lines.split("\n"))
    return "\n".join("".join(parts).replace(PIECE, "".join(parts[1:2])) for parts in split)


def _root_shares(graph: Graph) -> dict[str, float]:
    reached = [0.0] * (len(graph) - 1) + [1.0]
    shares: dict[str, float] = {}
    for node in reversed(range(len(graph))):
        for edge in graph[node]:
            flow = reached[node] * edge.chance
            reached[edge.target] += flow
            shares[edge.root] = shares.get(edge.root, 0.0) + flow
    return shares


def reweighted(graph: Graph, weight: Callable[[Edge], float]) -> Graph:
    """Give each path a chance in proportion to the product of its edges' weights. Edges must lead to lower nodes."""
    totals = [1.0]
    result: Graph = [[]]
    for edges in graph[1:]:
        masses = [weight(edge) * totals[edge.target] for edge in edges]
        total = sum(masses)
        totals.append(total)
        result.append([Edge(e.target, e.texts, mass / total, e.root) for e, mass in zip(edges, masses, strict=True)])
    return result


def path_count(graph: Graph) -> int:
    """Count the paths of a graph whose edges all lead to lower nodes."""
    counts = [1]
    for edges in graph[1:]:
        counts.append(sum(counts[edge.target] for edge in edges))
    return counts[-1]
