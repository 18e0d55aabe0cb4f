"""A machine as a graph to walk at random: an edge for each morph, with its text and its chance.

Uniformly drawn paths would nearly all fill every optional slot. So a walk first decides whether a slot is filled,
then by which morph, and last by which of its variants.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from fstkit.collector import collector_paused
from fstkit.machine.analysis import Morph, gloss_text, tag_text
from fstkit.machine.machine import Machine
from fstkit.machine.steps import FINISH
from fstkit.machine.symbols import LETTER

FILL = 0.3
END = 0


class Edge(NamedTuple):
    """`texts` are what it adds to the word, the gloss line, the tags and the ids. `root` is the root that it ends."""

    target: int
    texts: tuple[str, str, str, str]
    chance: float = 1.0
    root: str = ""


Graph = list[list[Edge]]
"""The edges of each node. Node 0 is the end, and the last node is the start."""

Choices = dict[str, list[Edge]]
"""The edges of one slot, by morph."""


@collector_paused()
def morph_graph(machine: Machine, fill: float = FILL) -> Graph:
    """Return the graph of a YAML grammar, in which every root has the same share. Edges lead to lower nodes."""
    graph: Graph = [[]]
    depths = [0]

    def add(edges: list[Edge]) -> int:
        graph.append(edges)
        depths.append(1 + max(depths[edge.target] for edge in edges))
        return len(graph) - 1

    @cache
    def rendered(morph: Morph, after_root: bool) -> tuple[tuple[str, str, str], str]:
        texts = gloss_text(morph, after_root), tag_text(morph), morph.symbol
        return texts, morph.id if morph.kind == "root" else ""

    def edge(morph: Morph, text: str, state: int, after_root: bool) -> Edge:
        renderings, root = rendered(morph, after_root)
        return Edge(boundary(state, after_root or bool(root)), (text, *renderings), 1.0, root)

    @cache
    def boundary(state: int, after_root: bool) -> int:
        slots: dict[str, Choices] = {}
        sizes: Counter[str] = Counter()
        for number, steps in machine.steps[state].items():
            symbol = machine.lexicon.symbols[number]
            for target, text, _ in steps:
                if number == FINISH:
                    slots.setdefault("", {}).setdefault("", []).append(Edge(END, (text, "", "", "")))
                elif symbol.role == LETTER:
                    for slot, (node, size) in roots(target, symbol.text, after_root).items():
                        name = f"{slot} {symbol.text}"
                        slots.setdefault(slot, {}).setdefault(name, []).append(Edge(node, (text, "", "", "")))
                        sizes[name] = max(sizes[name], size)
                elif morph := symbol.morph:
                    slots.setdefault(morph.slot, {}).setdefault(morph.id, []).append(
                        edge(morph, text, target, after_root)
                    )
        ordered = sorted(slots.items(), key=lambda item: (-depth(*item), item[0]))
        shares = [fill * (1 - fill) ** index for index in range(len(ordered) - 1)]
        shares.append(1 - sum(shares))
        return add([e for (_, slot), share in zip(ordered, shares, strict=True) for e in _shared(slot, share, sizes)])

    def depth(slot: str, choices: Choices) -> int:
        """Count the most morphs that can follow a slot's, which are more for an earlier slot."""
        return max(depths[e.target] for edges in choices.values() for e in edges) - slot.startswith("ROOT")

    @cache
    def roots(state: int, first: str, after_root: bool) -> dict[str, tuple[int, int]]:
        """Return each slot's node for the roots after a first letter, and their number. The rest is shared."""
        slots: dict[str, Choices] = {}
        for text, (morph,), target, _ in machine.walk.root_strides(state, first):
            assert target is not None
            slots.setdefault(morph.slot, {}).setdefault(morph.id, []).append(edge(morph, text, target, after_root))
        return {slot: (add(list(_shared(choices, 1, Counter()))), len(choices)) for slot, choices in slots.items()}

    boundary(0, False)
    shares = _root_shares(graph)
    return reweighted(graph, lambda edge: edge.chance / shares[edge.root] if edge.root else edge.chance)


def _shared(choices: Choices, share: float, sizes: Counter[str]) -> Iterator[Edge]:
    """Divide a share among morphs, and theirs among their variants. A choice may stand for `sizes` many morphs."""
    total = sum(sizes[name] or 1 for name in choices)
    for name, edges in sorted(choices.items()):
        chance = share * (sizes[name] or 1) / total / len(edges)
        yield from (Edge(e.target, e.texts, chance, e.root) for e in sorted(edges, key=lambda edge: edge.texts))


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
