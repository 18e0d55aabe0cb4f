"""Counting the words that two machines treat differently, on their automata: there are too many words to list.

A *thread* follows one path of one machine, together with all paths of the other that read the same text and have
written the same morphs so far. If it ends alone, its analysis is one that the other machine lacks. The sets of
threads that a text leads to are the states of a deterministic automaton, whose paths are words and can be counted.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from math import inf

from fstkit.collector import collector_paused
from fstkit.grammar.alphabet import nfc
from fstkit.graphs import adjacency, count_routes, distances
from fstkit.machine.machine import Machine
from fstkit.workbench.diff_states import check_size, shared_states

MAX_STATES = 2_000_000
MAX_LAG = 300

GAINED, LOST, REANALYSED = KINDS = ("gained", "lost", "reanalysed")
OLD, NEW = 0, 1
END = ""

Rival = tuple[int, str, str]
"""A state of the other machine, what the thread has written ahead of it, and what it has written ahead."""
Thread = tuple[int, int, frozenset[Rival] | None]
"""A side, a state, and its rivals. None stands for a rival that is the very same state, and so can never differ."""


@collector_paused()  # it would take a third of the time, looking through a million sets that hold no cycle
def compare(old: Machine, new: Machine, examples: int) -> dict[str, tuple[float, list[str]]]:
    """Return the exact number of words of each kind, or infinity, with the shortest of them."""
    automaton = _Difference(old, new)
    ways = {kind: automaton.distances(kind) for kind in KINDS}
    return {k: (automaton.count(k, way), list(islice(automaton.words(k, way), examples))) for k, way in ways.items()}


class _Difference:
    """The automaton of the words that are gained, lost or reanalysed. State 0 is its start."""

    def __init__(self, old: Machine, new: Machine) -> None:
        self._moves, starts = shared_states(old, new)
        self._threads: list[Thread] = []
        self._thread_numbers: dict[Thread, int] = {}
        self._steps: dict[int, dict[str, frozenset[int]]] = {}
        self._settled: set[int] = set()
        self.arcs: list[list[tuple[str, int]]] = []
        self.kinds: list[str] = []

        start = frozenset(self._thread(side, starts[side], {(starts[1 - side], "", "")}) for side in (OLD, NEW))
        numbers = {start: 0}
        queue = [start]
        for threads in queue:
            following: dict[str, frozenset[int]] = {}
            for thread in threads:
                for character, after in self._step(thread).items():
                    following[character] = following[character] | after if character in following else after
            self.kinds.append(self._kind(following.pop(END, frozenset())))
            self.arcs.append([])
            for character, after in following.items():
                if not after <= self._settled:
                    if after not in numbers:
                        numbers[after] = len(queue)
                        queue.append(after)
                    self.arcs[-1].append((character, numbers[after]))
            check_size(len(queue), MAX_STATES)
        self._sources = adjacency((target, source) for source, arcs in enumerate(self.arcs) for _, target in arcs)

    def _thread(self, side: int, state: int, rivals: set[Rival] | None) -> int:
        thread = side, state, None if rivals is None or (state, "", "") in rivals else frozenset(rivals)
        number = self._thread_numbers.get(thread)
        if number is None:
            number = self._thread_numbers[thread] = len(self._threads)
            self._threads.append(thread)
            check_size(number, MAX_STATES)
            if thread[2] is None:
                self._settled.add(number)
        return number

    def _step(self, number: int) -> dict[str, frozenset[int]]:
        if number not in self._steps:
            side, state, rivals = self._threads[number]
            self._steps[number] = {
                character: frozenset(
                    self._thread(side, target, None if rivals is None else self._keeping_up(rivals, character, written))
                    for written, target in moves
                )
                for character, moves in self._moves[state].items()
            }
        return self._steps[number]

    def _keeping_up(self, rivals: frozenset[Rival], character: str, written: str) -> set[Rival]:
        found = set()
        for state, ours, theirs in rivals:
            ours += written
            for also, target in self._moves[state].get(character, ()):
                all_theirs = theirs + also
                if ours.startswith(all_theirs):
                    found.add((target, ours[len(all_theirs) :], ""))
                elif all_theirs.startswith(ours):
                    found.add((target, "", all_theirs[len(ours) :]))
            check_size(len(ours) + len(theirs), MAX_LAG)
        return found

    def _kind(self, ended: frozenset[int]) -> str:
        """Name the change to a word whose threads have ended. One that has a rival with its analysis is settled."""
        sides = {self._threads[number][0] for number in ended}
        if ended <= self._settled:
            return ""
        return REANALYSED if len(sides) == 2 else GAINED if NEW in sides else LOST

    def distances(self, kind: str) -> dict[int, int]:
        """Return the length of the shortest way to a word of this kind, for each state that has one."""
        return distances(self._sources, (state for state, its_kind in enumerate(self.kinds) if its_kind == kind))

    def count(self, kind: str, useful: dict[int, int]) -> float:
        def targets(state: int) -> list[int]:
            return [target for _, target in self.arcs[state] if target in useful]

        words = count_routes(0, targets, lambda state: self.kinds[state] == kind)
        return inf if words is None else words

    def words(self, kind: str, distances: dict[int, int]) -> Iterator[str]:
        heap = [(distances[0], "", 0)] if distances else []
        while heap:
            _, text, state = heappop(heap)
            if self.kinds[state] == kind:
                yield nfc(text)
            for character, target in self.arcs[state]:
                if target in distances:
                    heappush(heap, (len(text) + 1 + distances[target], text + character, target))
