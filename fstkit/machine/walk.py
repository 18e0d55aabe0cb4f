"""The walk over a machine's morphs, which every search shares. A search supplies only a `Monitor`.

>>> import fstkit
>>> class Locatives(Monitor):
...     def roots(self, memory):
...         return frozenset({"ev"})
...     def after_morph(self, memory, morph):
...         return memory if morph.kind == "root" or morph.gloss == "LOC" else None
>>> walk = fstkit.load("turkish").walk
>>> sorted(analysis.word for analysis in walk.analyses(Locatives(), start=()))
['ev', 'evde']

A machine spells its roots letter by letter, and here they are whole morphs again. Nothing is listed ahead of need,
since a lexicon may have 50,000 roots and a grammar more paths than could ever be visited. Monitors never see states,
so whatever a state has to carry at run time, such as flags, concerns only this module and `Steps`.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from fstkit.graphs import shortest_path
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.automaton import WORD_END, Automaton
from fstkit.machine.lookup import MAX_WORD_LENGTH
from fstkit.machine.steps import FINISH, Steps, Stretch
from fstkit.machine.symbols import LETTER, Lexicon

Memory = TypeVar("Memory", bound=Hashable)

WordPlace = tuple[int, str]
"""A state, and the letters of a root that have been written on the way to it."""
WORD_START: WordPlace = (0, "")
_Node = tuple[WordPlace | None, Memory]


class Monitor(Generic[Memory]):
    """Follows a path with a memory of its own choosing, and gives the path up by returning None.

    Paths that meet with equal memories are searched once, so a small memory makes a fast search. By default every
    word is accepted. `roots` and `affixes` only spare work: `after_morph` has the last word.
    """

    hears_morphs = True
    """If it needs only the text, `shortest` does not tell roots apart, and so visits each state once."""

    def roots(self, memory: Memory) -> frozenset[str] | None:
        """Return the decomposed headwords that are worth looking up next, or None to go through all."""
        return None

    def affixes(self, memory: Memory) -> Collection[int] | None:
        """Return the numbers of the affixes' symbols that are worth trying next, or None to go through all."""
        return None

    def after_text(self, memory: Memory, text: str) -> Memory | None:
        """Hear some decomposed characters of the word."""
        return memory

    def after_morph(self, memory: Memory, morph: Morph) -> Memory | None:
        """Hear the next morph, which has no `surface` yet."""
        return memory

    def accepts(self, memory: Memory) -> bool:
        """Say whether a word that ends here is wanted."""
        return True


class Hop(NamedTuple):
    """One arc of the machine, with the morphs that it ends. `target` is None at the end of the word."""

    text: str
    morphs: tuple[Morph, ...]
    target: WordPlace | None
    output: int


class Stride(NamedTuple):
    """The `stretches` from one boundary between morphs to the next. `target` is None at the end of the word.

    It has one morph, or none at the end. In an imported transducer, a run of letters comes with the tag after it.
    """

    text: str
    morphs: tuple[Morph, ...]
    target: int | None
    stretches: tuple[Stretch, ...]


@dataclass(slots=True)
class _Visit(Generic[Memory]):
    """A boundary on the path that is being followed. It is `dead` until something is found beyond it."""

    place: tuple[int, Memory]
    came_by: tuple[Stretch, ...]
    strides: Iterator[Stride]
    is_dead: bool = True


class MorphWalk:
    """A machine as a graph of morphs: by `strides` from morph to morph, or by `hops` from character to character."""

    def __init__(self, automaton: Automaton, lexicon: Lexicon) -> None:
        self.lexicon, self.steps = lexicon, Steps(automaton, lexicon.symbols)
        self._automaton = automaton
        self._letters = {n: symbol.text for n, symbol in enumerate(lexicon.symbols) if n and symbol.role == LETTER}

    def analyses(self, monitor: Monitor[Memory], *, start: Memory) -> Iterator[Analysis]:
        """Yield the analysis of each path that a monitor accepts, one at a time.

        A dead end is searched only once, and a loop is gone round only while that changes the monitor's memory.
        """

        def visit(state: int, memory: Memory, came_by: tuple[Stretch, ...]) -> _Visit[Memory]:
            closed.add((state, memory))
            strides = self.strides(state, roots=monitor.roots(memory), affixes=monitor.affixes(memory))
            return _Visit((state, memory), came_by, strides)

        closed: set[tuple[int, Memory]] = set()  # the places on the path, and the dead ends
        dead: set[tuple[int, Memory]] = set()
        path = [visit(0, start, ())]
        while path:
            here = path[-1]
            for stride in here.strides:
                memory = _after(monitor, here.place[1], stride)
                if memory is None:
                    continue
                if stride.target is None:
                    if monitor.accepts(memory):
                        here.is_dead = False
                        yield self._decode([*(part for step in path for part in step.came_by), *stride.stretches])
                elif (stride.target, memory) not in closed:
                    path.append(visit(stride.target, memory, stride.stretches))
                    break
                elif (stride.target, memory) not in dead:  # a loop, which another path may find open
                    here.is_dead = False
            else:
                path.pop()
                if here.is_dead:
                    dead.add(here.place)
                elif path:
                    closed.remove(here.place)
                    path[-1].is_dead = False

    def shortest(self, monitor: Monitor[Memory], *, start: Memory) -> Analysis | None:
        """Return a word with the fewest characters among those that a monitor accepts."""
        known: dict[WordPlace, list[Hop]] = {}

        def moves(node: _Node[Memory]) -> Iterator[tuple[Hop, _Node[Memory], bool]]:
            place, memory = node
            if place is None:
                return
            if place not in known:
                known[place] = self.hops(place) if monitor.hears_morphs else self._bare_hops(place[0])
            for hop in known[place]:
                after = _after(monitor, memory, hop)
                if after is not None:
                    yield hop, (hop.target, after), bool(hop.text)

        first: _Node[Memory] = WORD_START, start
        hops = shortest_path(first, moves, lambda node: node[0] is None and monitor.accepts(node[1]))
        return None if hops is None else self.analysis_of(hops)

    def hops(self, place: WordPlace, *, character: str = "") -> list[Hop]:
        """Return the arcs that leave a place, or given a `character`, those that read it or nothing."""
        state, before = place
        found = []
        for label, output, target in self._automaton.arcs(state):
            text = self._automaton.character(label)
            if character and text and text != character:
                continue
            spelled, morphs = self.lexicon.read(before, output)
            if label == WORD_END:
                found.append(Hop("", morphs + self.lexicon.read_end(spelled), None, output))
            else:
                found.append(Hop(text, morphs, (target, spelled), output))
        return found

    def _bare_hops(self, state: int) -> list[Hop]:
        character = self._automaton.character
        arcs = self._automaton.arcs(state)
        return [Hop(character(label), (), None if label == WORD_END else (to, ""), out) for label, out, to in arcs]

    def analysis_of(self, hops: Iterable[Hop]) -> Analysis:
        """Read the hops of a whole path."""
        word, events = "", []
        for hop in hops:
            word += hop.text
            if hop.output:
                events.append((hop.output, len(word)))
        return self.lexicon.decode(word, events)

    def strides(
        self, state: int, *, roots: frozenset[str] | None = None, affixes: Collection[int] | None = None
    ) -> Iterator[Stride]:
        """Yield the ways on from a boundary. `roots` and `affixes` narrow them, as a `Monitor`'s do."""
        steps = self.steps[state]
        numbers = steps if affixes is None else (FINISH, *affixes)
        for number in numbers:
            if number in steps and number not in self._letters:
                yield from self._ended("", "", (), number, steps[number])
        if roots is None or roots:
            yield from self.root_strides(state, among=roots)

    def root_strides(self, state: int, spelled: str = "", *, among: frozenset[str] | None = None) -> Iterator[Stride]:
        """Yield the roots that go on from some first letters. Those `among` some headwords are looked up."""
        beginnings = None if among is None else _beginnings(among)
        pending: list[tuple[int, str, str, tuple[Stretch, ...]]] = [(state, spelled, "", ())]
        while pending:
            state, spelled, text, before = pending.pop()
            for number, stretches in self.steps[state].items():
                if number in self._letters:
                    longer = spelled + self._letters[number]
                    if len(longer) <= MAX_WORD_LENGTH if beginnings is None else longer in beginnings:
                        pending += [(s.target, longer, text + s.text, (*before, s)) for s in stretches]
                elif spelled and (among is None or spelled in among):
                    yield from self._ended(spelled, text, before, number, stretches)

    def _ended(
        self, spelled: str, text: str, before: tuple[Stretch, ...], number: int, stretches: list[Stretch]
    ) -> list[Stride]:
        """Return the strides that end with one symbol, after any letters."""
        morphs = self.lexicon.read_end(spelled) if number == FINISH else self.lexicon.read(spelled, number)[1]
        return [Stride(text + s.text, morphs, None if number == FINISH else s.target, (*before, s)) for s in stretches]

    def _decode(self, stretches: Iterable[Stretch]) -> Analysis:
        word, events = "", []
        for stretch in stretches:
            for symbol, offset in stretch.events:
                events.append((symbol, len(word) + offset))
            word += stretch.text
        return self.lexicon.decode(word, events)


def _after(monitor: Monitor[Memory], memory: Memory, move: Hop | Stride) -> Memory | None:
    after = monitor.after_text(memory, move.text) if move.text else memory
    for morph in move.morphs:
        if after is None:
            break
        after = monitor.after_morph(after, morph)
    return after


@lru_cache(maxsize=256)
def _beginnings(headwords: frozenset[str]) -> frozenset[str]:
    return frozenset(headword[:size] for headword in headwords for size in range(1, len(headword) + 1))
