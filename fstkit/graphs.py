"""Searches over directed graphs, whatever their nodes are. None of them recurses, so a graph may be of any depth."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)
Label = TypeVar("Label")


def reachable(graph: Mapping[Node, Iterable[Node]], starts: Iterable[Node]) -> set[Node]:
    """Return the `starts` and all nodes that they lead to."""
    found = set(starts)
    queue = list(found)
    for node in queue:
        new = set(graph.get(node, ())) - found
        queue += new
        found |= new
    return found


def adjacency(edges: Iterable[tuple[Node, Node]]) -> dict[Node, list[Node]]:
    """Return the targets of each node that has any."""
    graph: dict[Node, list[Node]] = {}
    for source, target in edges:
        graph.setdefault(source, []).append(target)
    return graph


def reverse(graph: Mapping[Node, Iterable[Node]]) -> dict[Node, list[Node]]:
    """Return the graph with each edge turned round."""
    return adjacency((target, source) for source, targets in graph.items() for target in targets)


def on_a_path(edges: Iterable[tuple[Node, Node]], starts: Iterable[Node], ends: Iterable[Node]) -> set[Node]:
    """Return the nodes that trimming keeps: those on a path from one of `starts` to one of `ends`."""
    graph = adjacency(edges)
    onward, back = reachable(graph, starts), reachable(reverse(graph), ends)
    return onward & back


def distances(graph: Mapping[Node, Iterable[Node]], starts: Iterable[Node]) -> dict[Node, int]:
    """Return the fewest edges from one of `starts` to each node that can be reached."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for node in queue:
        for target in graph.get(node, ()):
            if target not in found:
                found[target] = found[node] + 1
                queue.append(target)
    return found


def postorder(start: Node, targets: Callable[[Node], Iterable[Node]]) -> Iterator[Node]:
    """Yield each node that can be reached after those that it leads to, except along an edge that closes a cycle.

    Without cycles, this is a topological order backwards.
    """
    seen = {start}
    stack = [(start, iter(targets(start)))]
    while stack:
        for target in stack[-1][1]:
            if target not in seen:
                seen.add(target)
                stack.append((target, iter(targets(target))))
                break
        else:
            yield stack.pop()[0]


def count_routes(start: Node, targets: Callable[[Node], Iterable[Node]], is_end: Callable[[Node], bool]) -> int | None:
    """Return the exact number of paths from `start` to an end, or None if a cycle can be reached."""
    counts: dict[Node, int] = {}
    for node in postorder(start, targets):
        try:
            counts[node] = sum([counts[target] for target in targets(node)], int(is_end(node)))
        except KeyError:
            return None
    return counts[start]


def shortest_path(
    start: Node, moves: Callable[[Node], Iterable[tuple[Label, Node, bool]]], is_goal: Callable[[Node], bool]
) -> list[Label] | None:
    """Return the labels on a shortest path to a goal. A move is a label, a target, and whether it has a length."""
    came_by: dict[Node, tuple[Node, Label] | None] = {}
    queue: deque[tuple[Node, tuple[Node, Label] | None]] = deque([(start, None)])
    while queue:
        node, way = queue.popleft()
        if node in came_by:
            continue
        came_by[node] = way
        if is_goal(node):
            labels = []
            while way:
                labels.append(way[1])
                way = came_by[way[0]]
            return labels[::-1]
        for label, target, has_length in moves(node):
            if has_length:
                queue.append((target, (node, label)))
            else:
                queue.appendleft((target, (node, label)))
    return None
