"""Another toolkit's transducer as lists of arcs with text on them, while it is made into a machine."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from fstkit.compiler.tape import ENTRY, EXIT
from fstkit.compiler.toolkits.transducer import Transducer, decimals
from fstkit.graphs import on_a_path


class TextArc(NamedTuple):
    target: int
    input: str
    output: str
    weight: float = 0.0


TextGraph = dict[int, list[TextArc]]
"""The arcs that leave each state. Paths run from `ENTRY` to `EXIT`."""


def union(transducers: Iterable[Transducer]) -> TextGraph:
    graph: TextGraph = {ENTRY: [], EXIT: []}
    for transducer in transducers:
        start, names = len(graph), transducer.symbols
        graph[ENTRY].append(TextArc(start, "", ""))
        graph |= {start + state: [] for state in range(transducer.states)}
        columns = transducer.arcs.T.tolist()
        for source, target, read, written, weight in zip(*columns, decimals(transducer.weights), strict=True):
            if math.isfinite(weight):
                graph[start + source].append(TextArc(start + target, names[read], names[written], weight))
        finals = transducer.finals
        for state, weight in zip(finals.tolist(), decimals(transducer.final_weights[finals]), strict=True):
            graph[start + state].append(TextArc(EXIT, "", "", weight))
    return graph


def edges(graph: TextGraph) -> Iterator[tuple[int, int]]:
    return ((state, arc.target) for state, arcs in graph.items() for arc in arcs)


def trimmed(graph: TextGraph, *, without: frozenset[str]) -> TextGraph:
    """Keep what lies on a path from start to end that has none of these symbols."""
    graph = {state: [a for a in arcs if without.isdisjoint((a.input, a.output))] for state, arcs in graph.items()}
    alive = on_a_path(edges(graph), [ENTRY], [EXIT])
    return {state: [arc for arc in graph[state] if arc.target in alive] for state in sorted(alive)}


def has_mute_loop(graph: TextGraph, inverted: bool) -> bool:
    """Say whether a loop adds nothing to the analysis, which is the output if `inverted` and otherwise the input."""
    mute = {s: [a.target for a in arcs if not (a.output if inverted else a.input)] for s, arcs in graph.items()}
    try:
        TopologicalSorter(mute).prepare()
    except CycleError:
        return True
    return False
