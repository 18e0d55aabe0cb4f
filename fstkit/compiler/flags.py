"""Compiling an imported transducer's flag diacritics into its states."""

from __future__ import annotations

from typing import NamedTuple

from fstkit.compiler.imported_graph import TextArc, TextGraph, edges
from fstkit.compiler.tape import ENTRY, EXIT, TooLarge
from fstkit.compiler.toolkits.transducer import FLAG
from fstkit.graphs import adjacency, reachable

MAX_STATES = 3_000_000
TESTING_OPERATORS = "RDU"


class FlagValue(NamedTuple):
    """A feature is set to a value or, unless `is_positive`, to all but that value."""

    is_positive: bool
    value: str | None


class FlagDiacritic(NamedTuple):
    operator: str
    feature: str
    value: str | None

    def apply(self, values: dict[str, FlagValue]) -> bool:
        """Carry out the flag, as Beesley and Karttunen (2003) define it, and say whether the path goes on."""
        current = values.get(self.feature)
        unifies = current is None or current.is_positive == (current.value == self.value)
        if self.operator == "R":
            return current == FlagValue(True, self.value) if self.value else current is not None
        if self.operator == "D":
            return current is None or (self.value is not None and not unifies)
        if self.operator == "U" and not unifies:
            return False
        if self.operator == "C":
            values.pop(self.feature, None)
        else:
            values[self.feature] = FlagValue(self.operator != "N", self.value)
        return True


def without_flags(graph: TextGraph) -> TextGraph:
    """Return the graph with only the paths that its flags allow. A state remembers the features still to be tested."""
    names = {name for arcs in graph.values() for arc in arcs for name in (arc.input, arc.output)}
    flags = {match[0]: FlagDiacritic(*match.groups()) for match in map(FLAG.fullmatch, names) if match}
    if not flags:
        return graph
    matters = _where_features_matter(graph, flags)
    numbers: dict[tuple[int, frozenset[tuple[str, FlagValue]]], int]
    numbers = {(ENTRY, frozenset()): ENTRY, (EXIT, frozenset()): EXIT}
    queue = list(numbers)
    result: TextGraph = {}
    for state, settings in queue:
        kept = result[numbers[state, settings]] = []
        for arc in graph[state]:
            values = dict(settings)
            if all(flags[name].apply(values) for name in dict.fromkeys((arc.input, arc.output)) if name in flags):
                after = arc.target, frozenset(item for item in values.items() if arc.target in matters[item[0]])
                if after not in numbers:
                    numbers[after] = len(numbers)
                    queue.append(after)
                upper, lower = ("" if name in flags else name for name in (arc.input, arc.output))
                kept.append(TextArc(numbers[after], upper, lower, arc.weight))
        if len(numbers) > MAX_STATES:
            raise TooLarge
    return result


def _where_features_matter(graph: TextGraph, flags: dict[str, FlagDiacritic]) -> dict[str, set[int]]:
    """Return for each feature the states from which a test of it can be reached."""
    testers: dict[str, set[int]] = {flag.feature: set() for flag in flags.values()}
    for state, arcs in graph.items():
        for arc in arcs:
            for flag in (flags.get(arc.input), flags.get(arc.output)):
                if flag and flag.operator in TESTING_OPERATORS:
                    testers[flag.feature].add(state)
    sources = adjacency((target, source) for source, target in edges(graph))
    return {feature: reachable(sources, states) for feature, states in testers.items()}
