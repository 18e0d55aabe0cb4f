"""The graph to walk for an imported transducer, which has no slots: an edge for each letter and each tag."""

from __future__ import annotations

from collections.abc import Iterator

from fstkit.graphs import postorder
from fstkit.machine.machine import Machine
from fstkit.machine.steps import FINISH
from fstkit.machine.symbols import LETTER
from generator.sampling_graph import END, FILL, Edge, Graph

Place = tuple[int, bool]
"""A state, and whether a letter was the last thing written."""


def letter_graph(machine: Machine, fill: float = FILL) -> Graph:
    """Weigh each letter by the number of roots that go on with it, so that roots get similar shares.

    Edges lead to lower nodes, except where they close a cycle.
    """
    places = list(postorder((0, False), lambda place: (after for after, _, _ in _moves(machine, place) if after)))
    nodes: dict[Place | None, int] = {None: END} | {place: node for node, place in enumerate(places, 1)}
    sizes: dict[Place | None, float] = {}
    graph: Graph = [[]]
    for place in places:
        letters, tags = [], []
        for after, text, written in _moves(machine, place):
            edge = Edge(nodes[after], (text, written, written, written))
            if after and after[1]:
                letters.append(edge._replace(chance=sizes.get(after, 1.0)))
            else:
                tags.append(edge)
        roots = sum(edge.chance for edge in letters)
        sizes[place] = roots + bool(tags)
        for_tags = 1 / sizes[place] if tags else 0.0
        is_after_letter = place[1]
        if letters and tags and not is_after_letter:
            for_tags = fill
        graph.append(
            [edge._replace(chance=edge.chance * (1 - for_tags) / roots) for edge in letters]
            + [edge._replace(chance=for_tags / len(tags)) for edge in tags]
        )
    return graph


def unrolled(graph: Graph, enough: int, longest: int) -> Graph:
    """Return a graph without cycles, of the walks up to the first length at which there are `enough`."""
    result: Graph = [[]]
    counts, copies = [1], {END: END}  # each node's copy whose walks are no longer than the layers so far
    for _ in range(longest):
        shorter, copies = copies, {END: END}
        for node, edges in enumerate(graph):
            if kept := [edge._replace(target=shorter[edge.target]) for edge in edges if edge.target in shorter]:
                copies[node] = len(result)
                result.append(kept)
                counts.append(sum(counts[edge.target] for edge in kept))
        if len(graph) - 1 in copies and counts[-1] >= enough:
            break
    return result if len(graph) - 1 in copies else [[], [Edge(END, ("", "", "", ""))]]


def _moves(machine: Machine, place: Place) -> Iterator[tuple[Place | None, str, str]]:
    for number, steps in machine.steps[place[0]].items():
        symbol = machine.lexicon.symbols[number]
        for target, text, _ in steps:
            after = None if number == FINISH else (target, symbol.role == LETTER)
            yield after, text, symbol.written or symbol.text
