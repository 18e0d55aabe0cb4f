"""Compiling an imported transducer's flag diacritics into its states."""

from __future__ import annotations

import re

from fstkit.compiler.att import FINAL, START, Arc, Graph
from fstkit.compiler.tape import TooLarge
from fstkit.graphs import reachable

MAX_STATES = 3_000_000

FLAG = re.compile(r"@([PNRDCU])\.([^.@]+)(?:\.([^@]+))?@")
Settings = frozenset[tuple[str, tuple[bool, str]]]
"""For each feature that is set: whether it is set to a value or to all but that value, and the value."""


def without_flags(graph: Graph) -> Graph:
    """Return the graph with only the paths that its flags allow. A state remembers the features still to be tested."""
    flags = {s: match for arcs in graph.values() for arc in arcs for s in arc[1:3] if (match := FLAG.fullmatch(str(s)))}
    if not flags:
        return graph
    sources: dict[int, list[int]] = {}
    testers: dict[str, set[int]] = {}
    for state, arcs in graph.items():
        for arc in arcs:
            sources.setdefault(arc.target, []).append(state)
            for flag in filter(None, map(flags.get, (arc.input, arc.output))):
                testers.setdefault(flag[2], set()).update([state] if flag[1] in "RDU" else [])
    matters = {feature: reachable(sources, states) for feature, states in testers.items()}

    numbers: dict[tuple[int, Settings], int] = {(START, frozenset()): START, (FINAL, frozenset()): FINAL}
    result: Graph = {}
    for state, settings in (queue := list(numbers)):
        kept = result[numbers[state, settings]] = []
        for arc in graph.get(state, ()):
            values = dict(settings)
            if all(_apply(flags[name], values) for name in dict.fromkeys((arc.input, arc.output)) if name in flags):
                after = arc.target, frozenset(item for item in values.items() if arc.target in matters[item[0]])
                if after not in numbers:
                    numbers[after] = len(numbers)
                    queue.append(after)
                upper, lower = ("" if name in flags else name for name in (arc.input, arc.output))
                kept.append(Arc(numbers[after], upper, lower, arc.weight))
        if len(numbers) > MAX_STATES:
            raise TooLarge
    return result


def _apply(flag: re.Match[str], values: dict[str, tuple[bool, str]]) -> bool:
    """Carry out a flag, as Beesley and Karttunen (2003) define them, and say whether the path goes on."""
    operator, feature, value = flag.groups()
    current = values.get(feature)
    unifies = current is None or current[0] == (current[1] == value)
    if operator == "R":
        return current == (True, value) if value else current is not None
    if operator == "D":
        return current is None or (bool(value) and not unifies)
    if operator == "C":
        values.pop(feature, None)
    elif operator != "U" or unifies:
        values[feature] = (operator != "N", value)
    return operator != "U" or unifies
