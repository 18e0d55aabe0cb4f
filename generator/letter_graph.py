"""Walking an imported transducer, which has no slots, an arc at a time.

Left to itself, a walk ends up in whatever has the most paths, such as the numerals. So inside a lemma each arc weighs
as much as the listed lemmas that go on with it, and a corpus, if there is one, says how often its words take each arc.
"""

from __future__ import annotations

import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from fstkit.analyzer.lemma_index import lemma_index
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.graphs import on_a_path, postorder
from fstkit.machine.automaton import MASK_BITS, SILENT, WORD_END
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import LETTER
from generator.sampling_graph import END, FILL, Edge, Graph

MAX_ARCS = 100
"""A walk through a transducer with cycles is given up after this many arcs."""
MAX_FLAGGED_PLACES = 20_000
"""Flags multiply the states. Where they give more than this, walks find their way without a graph."""
MAX_GRAPH_ARCS = 1_000_000
"""So they do in a larger machine than this, since a graph takes over 200 bytes for each arc."""
MAX_TRACED = 4000
UNSEEN = 2.0
"""The arcs' own chances count as much as this many words of the corpus that pass their state."""
NEW_LEMMAS = 0.3
"""Inside a lemma they count this share of those words more, so that the corpus's own lemmas do not take over."""

Arc = tuple[int, int, int]
"""A label, an output and a target."""


class WalkPart(IntEnum):
    BEFORE_LEMMA = 0
    IN_LEMMA = 1
    AFTER_LEMMA = 2


class WalkPlace(NamedTuple):
    state: int
    part: WalkPart


class ArcMove(NamedTuple):
    """`after` is None at the word's end. `text` is what it adds to the word, and `written` to the analysis."""

    after: WalkPlace | None
    text: str
    written: str
    chance: float


START = WalkPlace(0, WalkPart.BEFORE_LEMMA)


class ArcWalk:
    """`fill` is the chance of a tag where a lemma could start. `words` are those of a corpus."""

    def __init__(self, machine: Machine, fill: float = FILL, words: Sequence[str] = ()) -> None:
        self._machine, self._automaton, self._fill = machine, machine.automaton, fill
        self._symbols, self._index = machine.lexicon.symbols, lemma_index(machine)
        self._taken: dict[int, Counter[Arc]] = {}
        self._arcs = lru_cache(1 << 16)(lambda state: list(self._automaton.arcs(state)))
        self.moves = lru_cache(1 << 16)(self._moves)
        self._count_arcs(words)

    def graph(self) -> Graph | None:
        """Return all moves, unless they are too many. Edges lead to lower nodes, except where they close a cycle."""
        if self._automaton.arc_count > MAX_GRAPH_ARCS or (self._automaton.flags and self._is_vast()):
            return None
        every = postorder(START, lambda place: [move.after for move in self.moves(place) if move.after])
        moves = {place: self.moves(place) for place in every}
        edges = ((place, move.after) for place, found in moves.items() for move in found)
        alive = on_a_path(edges, [START], [None])
        if START not in alive:
            return [[], [Edge(END, ("", "", "", ""))]]
        places = [place for place in moves if place in alive]
        nodes: dict[WalkPlace | None, int] = {None: END} | {place: node for node, place in enumerate(places, 1)}
        graph: Graph = [[]]
        for place in places:
            kept = [move for move in moves[place] if move.after in nodes]
            total = sum(move.chance for move in kept)
            graph.append([Edge(nodes[after], (text, out, out, out), p / total) for after, text, out, p in kept])
        return graph

    def pairs(self, seed: int) -> Iterator[tuple[str, str] | None]:
        """Yield the word and the analysis of walk after walk, or None for one that came to nothing."""
        dice = random.Random(seed)
        while True:
            path = self._path(dice)
            word, analysis = "".join(move.text for move in path), "".join(move.written for move in path)
            yield (nfc(word), nfc(analysis)) if word and not {"\t", "\n"}.intersection(word + analysis) else None

    def _is_vast(self) -> bool:
        seen = {0}
        for state in (queue := [0]):
            new = {target for _, _, target in self._arcs(state)} - seen
            seen |= new
            queue += new
            if len(seen) > MAX_FLAGGED_PLACES:
                return True
        return False

    def _path(self, dice: random.Random) -> list[ArcMove]:
        """Walk at random, and step back from where the flags allow no way on."""
        path: list[ArcMove] = []
        untried = [self.moves(START)]
        for _ in range(3 * MAX_ARCS):
            moves = untried[-1]
            if not moves:
                if not path:
                    break
                path.pop()
                untried.pop()
                continue
            at = 0
            if len(moves) > 1:
                bounds = list(accumulate([move.chance for move in moves]))
                at = bisect(bounds, dice.random() * bounds[-1], hi=len(bounds) - 1)
            path.append(moves[at])
            if moves[at].after is None:
                return path
            untried[-1] = moves[:at] + moves[at + 1 :]
            untried.append(self.moves(moves[at].after))
        return []

    # The chances

    def _moves(self, place: WalkPlace) -> list[ArcMove]:
        arcs, plain = self._arcs(place.state), self._automaton.plain_state
        chances = self._own_chances(place.part, arcs)
        if taken := self._taken.get(plain(place.state)):
            counts = [taken[label, output, plain(target)] for label, output, target in arcs]
            own = UNSEEN + (NEW_LEMMAS * sum(counts) if place.part is WalkPart.IN_LEMMA else 0.0)
            chances = [number + own * chance for number, chance in zip(counts, chances, strict=True)]
        return [self._move(place.part, arc, chance) for arc, chance in zip(arcs, chances, strict=True)]

    def _move(self, part: WalkPart, arc: Arc, chance: float) -> ArcMove:
        label, output, target = arc
        symbol, is_letter = self._symbols[output], self._is_letter(output)
        if is_letter and part is WalkPart.BEFORE_LEMMA:
            part = WalkPart.IN_LEMMA
        elif symbol.morph and part is WalkPart.IN_LEMMA:
            part = WalkPart.AFTER_LEMMA
        after = None if label == WORD_END else WalkPlace(target, part)
        return ArcMove(after, self._automaton.character(label), symbol.text if is_letter else symbol.written, chance)

    def _own_chances(self, part: WalkPart, arcs: Sequence[Arc]) -> list[float]:
        """Share the chance between the arcs that spell a lemma, by their lemmas, and the others, evenly."""
        if len(arcs) < 2:
            return [1.0] * len(arcs)
        if part is WalkPart.AFTER_LEMMA:
            masses = [float(self._is_letter(output)) for _, output, _ in arcs]
        else:
            masses = self._masses(arcs)
        total, others = sum(masses), masses.count(0.0)
        if not total or not others:
            return [mass / total if total else 1 / others for mass in masses]
        if part is WalkPart.BEFORE_LEMMA:
            for_others = self._fill
        elif part is WalkPart.IN_LEMMA:
            for_others = self._index.usual_mass / (self._index.usual_mass + total)
        else:
            for_others = others / (others + 1)
        return [(1 - for_others) * mass / total if mass else for_others / others for mass in masses]

    def _masses(self, arcs: Sequence[Arc]) -> list[float]:
        """Weigh the arcs by their lemmas. The letters that spell none count as one lemma together."""
        index, plain = self._index, self._automaton.plain_state
        spelled = [(self._symbols[out].text, plain(target)) for _, out, target in arcs if self._is_letter(out)]
        listed = set(index.of_lemmas(spelled))
        unlisted = index.usual_mass / max(len(spelled) - len(listed), 1)
        masses = []
        for label, output, target in arcs:
            symbol, after = self._symbols[output], plain(target)
            if self._is_letter(output):
                masses.append(max(index.mass(after), unlisted) if (symbol.text, after) in listed else unlisted)
            elif symbol.morph or label == WORD_END:
                masses.append(0.0)
            else:
                masses.append(index.mass(after) if index.spells(after) else 0.0)
        return masses

    def _is_letter(self, output: int) -> bool:
        return bool(output) and self._symbols[output].role == LETTER

    # The corpus

    def _count_arcs(self, words: Sequence[str]) -> None:
        """Count the arcs of one path for each word that the transducer reads."""
        dice, plain = random.Random(0), self._automaton.plain_state
        shuffled = dice.sample(words, len(words))
        known = (
            (word, found) for word, found in zip(shuffled, self._machine.analyze_many(shuffled), strict=True) if found
        )
        for word, analyses in islice(known, MAX_TRACED):
            for state, (label, output, target) in self._trace(nfd(word), dice.choice(analyses).ids):
                self._taken.setdefault(plain(state), Counter())[label, output, plain(target)] += 1

    def _trace(self, word: str, ids: str) -> list[tuple[int, Arc]]:
        """Return the states and arcs of a path that reads a word and writes an analysis, or nothing."""
        automaton = self._automaton
        labels = [*(automaton.labels.get(character, -1) for character in word), WORD_END]
        wanted, ahead = [*self._machine.renderings.symbols(ids), ()], automaton.views[4]
        came_by: dict[_Node, tuple[_Node, Arc] | None] = {(0, 0, 0): None}
        pending = [(0, 0, 0)]
        while pending:
            state, read, written = node = pending.pop()
            bit = 1 << labels[read] % MASK_BITS
            for arc in self._arcs(state):
                label, output, target = arc
                if label != labels[read] and (label != SILENT or not ahead[automaton.plain_state(target)] & bit):
                    continue
                writes = self._is_letter(output) or self._symbols[output].morph is not None
                after = target, read + (label != SILENT), written + writes
                if (not writes or output in wanted[written]) and after not in came_by:
                    came_by[after] = node, arc
                    if label != WORD_END:
                        pending.append(after)
                    elif after[2] == len(wanted) - 1:
                        return list(_way_back(came_by, after))
        return []


_Node = tuple[int, int, int]
"""A state, and how much of a word and of its analysis lies behind."""


def _way_back(came_by: Mapping[_Node, tuple[_Node, Arc] | None], node: _Node) -> Iterator[tuple[int, Arc]]:
    while step := came_by[node]:
        node, arc = step
        yield node[0], arc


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
