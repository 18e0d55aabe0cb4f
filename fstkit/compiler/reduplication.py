"""Reduplication as a finite transducer.

No finite machine copies arbitrary text, but a lexicon has only so much text to copy. First an ordinary transducer marks
where each copy starts to read, where it has to stop, and the *hole* that it goes in. Then `fill_holes` follows the
machine's own arcs from those marks, and gives each *window* of letters that decides a reduplicant a path of its own.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from fstkit.compiler.operations import Check, Insert, meeting
from fstkit.compiler.tape import ENTRY, EXIT, MAX_TAPE_ARCS, NOTHING, OPEN, Net, Numbering, TooLarge, keep, write
from fstkit.grammar.alphabet import BOUNDARY, END, START, Letters, edges_of, is_letter
from fstkit.grammar.forms import Copy
from fstkit.grammar.interpreter.copying import reduplicants
from fstkit.grammar.patterns import Matcher, States, matcher
from fstkit.machine.automaton import Ints


@dataclass(frozen=True)
class Reduplicate:
    """Add a reduplicant. Without `close`, let only those words pass that have none, for a later allomorph."""

    copy: Copy
    close: str = NOTHING

    @property
    def marks(self) -> tuple[str, str, str]:
        """The anchor from which it reads, the limit at which it stops, and its hole."""
        return f"\tanchor {id(self)}", f"\tlimit {id(self)}", f"\thole {id(self)}"

    def net(self, symbols: Sequence[str]) -> Net:
        copy, hole = self.copy, self.marks[2]
        before, after = ((), (hole,)) if copy.suffixed else ((hole,), ())
        net = self._marking(symbols)
        if copy.at:
            before = after = ()
        if copy.within:
            inside, outside = ((before, after), ((), ())) if copy.after else (((), ()), (before, after))
            net = _within(copy.within, net, symbols, *inside).framed(*outside)
        else:
            net = net.framed(before, after)
        if not self.close:
            self._add_misses(net, symbols)
        return net

    def _marking(self, symbols: Sequence[str]) -> Net:
        """Mark the stretch that the copy reads, and if the copy stands inside it, its hole."""
        anchor, limit, hole = self.marks
        copy = self.copy
        if copy.at and not copy.from_edge:
            if copy.backwards:
                return Insert(copy.at, (anchor, hole), self.close).net(symbols).framed((limit,), ())
            return Insert(copy.at, (hole, anchor), self.close).net(symbols).framed((), (limit,))
        net = Insert(copy.at, (hole,), self.close).net(symbols) if copy.at else Net.identity(symbols)
        return net.framed((limit,), (anchor,)) if copy.backwards else net.framed((anchor,), (limit,))

    def _add_misses(self, net: Net, symbols: Sequence[str]) -> None:
        """Let the words pass that lack the morph to copy, or the place."""
        within, at = self.copy.within, self.copy.at
        if within:
            net.embed(Net.identity([symbol for symbol in symbols if symbol != edges_of(within)[0]]), ENTRY, EXIT)
        if at:
            nowhere = Check((), ((meeting(at),),)).net(symbols)
            net.embed(_within(within, nowhere, symbols, (), ()) if within else nowhere, ENTRY, EXIT)

    def fillings(self, window: _Window) -> list[Letters]:
        """Return each thing that the hole may hold."""
        found = reduplicants(self.copy, window.letters, complete=window.complete)
        if not self.close:
            return [] if found else [()]
        if self.copy.at:
            return found
        joints = [(BOUNDARY,) if letters else () for letters in found]
        if self.copy.suffixed:
            return [(OPEN, *joint, *letters, self.close) for letters, joint in zip(found, joints, strict=True)]
        return [(OPEN, *letters, self.close, *joint) for letters, joint in zip(found, joints, strict=True)]


def _within(slot: str, inner: Net, symbols: Sequence[str], before: Letters, after: Letters) -> Net:
    """Apply a net to the first morph of a slot, and write symbols just outside that morph."""
    opening, closing = edges_of(slot)
    inside = Net()
    inside.states, inside.arcs = inner.states, [arc for arc in inner.arcs if arc[2] != closing]
    net = Net()
    waiting, first, last, rest = (net.state() for _ in range(4))
    net.path(ENTRY, waiting, keep(START))
    net.loop(waiting, [symbol for symbol in symbols if symbol != opening])
    net.path(waiting, first, write(*before))
    net.embed(inside, first, last, {START: (opening, opening), END: (closing, closing)})
    net.path(last, rest, write(*after))
    net.loop(rest, symbols)
    net.path(rest, EXIT, keep(END))
    return net


class _Window(NamedTuple):
    """Letters as a copy reads them, as far as its templates look. They are `complete` if they reach the limit."""

    letters: Letters
    complete: bool


class _Cursor(NamedTuple):
    """A state, and how far each template has matched there. That is None between a hole and its anchor."""

    state: int
    progress: tuple[States, ...] | None


_Arc = tuple[int, int, int]
"""The place that an arc leads to, and its upper and lower symbols. A *place* is a state of the machine, or else a
higher number that stands for the paths from some state that read one window."""


class _CopyState(NamedTuple):
    """A state of the result: a place, with any `carried` window that is still to be written."""

    place: int
    carried: _Window | None


def fill_holes(arcs: Ints, operation: Reduplicate, numbering: Numbering) -> Ints:
    """Return a machine's arcs with one operation's reduplicants in place of its marks."""
    turned = [1, 0, 2, 3] if operation.copy.backwards else [0, 1, 2, 3]
    return _HoleFiller(arcs[:, turned], operation, numbering).filled()[:, turned]


class _HoleFiller:
    """At the hole or the anchor, whichever comes first, guess a window that lies ahead, and then see it come true."""

    def __init__(self, arcs: Ints, operation: Reduplicate, numbering: Numbering) -> None:
        copy = operation.copy
        self._arcs = arcs[np.argsort(arcs[:, 0], kind="stable")]
        self._states = int(arcs[:, :2].max(initial=0)) + 1
        self._old_states = self._states
        self._first = np.searchsorted(self._arcs[:, 0], np.arange(self._states + 1)).tolist()
        self._numbering, self._step = numbering, -1 if copy.backwards else 1
        self._anchor, self._limit, self._hole = map(numbering.number, operation.marks)
        self._hole_is_first = not copy.from_edge if copy.at else copy.suffixed == copy.backwards
        self._templates = [matcher(template.skip + template.base + template.then) for template in copy.templates]
        self._unread = tuple(Matcher.START for _ in self._templates)
        self._fillings = cache(operation.fillings)
        self._ways: dict[_Cursor, dict[_Window, int]] = {}
        self._places: dict[tuple[_Arc, ...], int] = {}
        self._arcs_of_places: list[tuple[_Arc, ...]] = []
        self._numbers: dict[_CopyState, int] = {}
        self._written: dict[tuple[int, int, _Window], list[int]] = {}
        self._pending: list[_CopyState] = []
        self._added: list[tuple[int, int, int, int]] = []
        self._size = 0

    def filled(self) -> Ints:
        lower = self._arcs[:, 3]
        first_mark = self._hole if self._hole_is_first else self._anchor
        guessers: dict[int, int] = {}
        for source, target, upper, _ in self._arcs[lower == first_mark].tolist():
            if target not in guessers:
                guessers[target] = self._guesser(target)
            self._added.append((source, guessers[target], upper, 0))
        while self._pending:
            self._go_on(self._pending.pop())
        kept = self._arcs[(lower != self._hole) & (lower != self._anchor)]
        arcs = np.concatenate([kept, np.array(self._added, np.int32).reshape(-1, 4)])
        arcs[np.isin(arcs[:, 3], (self._anchor, self._limit)), 3] = 0
        return arcs

    def _guesser(self, target: int) -> int:
        """Return a state that guesses each window that lies ahead of `target`."""
        state, reading = self._new_state(), _Cursor(target, None if self._hole_is_first else self._unread)
        for window, place in self._ways_from(reading).items():
            if not self._hole_is_first:
                self._added.append((state, self._number(place, window), 0, 0))
            elif self._fillings(window):
                self._write(state, self._number(place, None), 0, window)
        return state

    def _leaving(self, place: int) -> Sequence[Sequence[int]]:
        if place >= self._old_states:
            return self._arcs_of_places[place - self._old_states]
        arcs: list[list[int]] = self._arcs[self._first[place] : self._first[place + 1], 1:].tolist()
        return arcs

    def _ways_from(self, reading: _Cursor) -> dict[_Window, int]:
        """Return the rest of each window that can be read from here, with the place from which just that is read."""
        if reading in self._ways:
            return self._ways[reading]
        ways: dict[_Window, list[_Arc]] = {}
        for target, upper, lower in self._leaving(reading.state):
            symbol, progress, read = self._numbering.names[lower], reading.progress, Letters()
            if progress is None:
                progress = self._unread if lower == self._anchor else None
            elif lower == self._limit:
                ways.setdefault(_Window((), True), []).append((target, upper, lower))
                continue
            elif isinstance(symbol, str) and symbol and is_letter(symbol):
                read = (symbol,)
                progress = tuple(m.step(states, symbol) for m, states in zip(self._templates, progress, strict=True))
                if not any(map(Matcher.can_go_on, self._templates, progress)):
                    ways.setdefault(_Window(read, False), []).append((target, upper, lower))
                    continue
            onward = self._ways_from(_Cursor(target, progress))
            for rest, place in onward.items():
                window = _Window(read + rest.letters, rest.complete) if read else rest
                ways.setdefault(window, []).append((place, upper, lower))
            self._grow(len(onward))
        self._ways[reading] = {window: self._place(tuple(arcs)) for window, arcs in ways.items()}
        return self._ways[reading]

    def _place(self, arcs: tuple[_Arc, ...]) -> int:
        """Number the place with these arcs. States whose futures differ for a few roots share it for all others."""
        place = self._places.get(arcs)
        if place is None:
            place = self._places[arcs] = self._old_states + len(self._arcs_of_places)
            self._arcs_of_places.append(arcs)
        return place

    def _go_on(self, node: _CopyState) -> None:
        source, arcs = self._numbers[node], self._leaving(node.place)
        for target, upper, lower in arcs:
            if lower == self._hole and node.carried:
                self._write(source, self._number(target, None), upper, node.carried)
            else:
                self._added.append((source, self._number(target, node.carried), upper, lower))
        self._grow(len(arcs))

    def _number(self, place: int, carried: _Window | None) -> int:
        if place < self._old_states and not carried:
            return place
        node = _CopyState(place, carried)
        if node not in self._numbers:
            self._numbers[node] = self._new_state()
            self._pending.append(node)
        return self._numbers[node]

    def _write(self, source: int, target: int, upper: int, window: _Window) -> None:
        key = target, upper, window
        if key not in self._written:
            self._written[key] = [self._path(filling, target, upper) for filling in self._fillings(window)]
        self._added += [(source, start, 0, 0) for start in self._written[key]]
        self._grow(len(self._written[key]))

    def _path(self, filling: Letters, target: int, upper: int) -> int:
        """Return a new state from which a filling is written, on the way to `target`."""
        start = state = self._new_state()
        for symbol in filling[:: self._step]:
            after = self._new_state()
            self._added.append((state, after, 0, self._numbering.number(symbol)))
            state = after
        self._added.append((state, target, upper, 0))
        self._grow(len(filling))
        return start

    def _new_state(self) -> int:
        self._states += 1
        return self._states - 1

    def _grow(self, size: int) -> None:
        self._size += size
        if self._size > MAX_TAPE_ARCS:
            raise TooLarge
