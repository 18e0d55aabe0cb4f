"""The search for readings, cheapest first. It builds a word as the interpreter does: outwards, layer by layer.

It keeps a rough count of faults, only to know what to try next. `judging` says what is really wrong with a reading.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from fstkit.grammar.interpreter.selections import Choice
from fstkit.grammar.interpreter.violations import serves
from fstkit.grammar.model import Affix, Grammar, Root, Template
from fstkit.workbench.why.charts import Chart
from fstkit.workbench.why.likelihoods import (
    FAULT_COSTS,
    FURTHER_EMPTY_SLOT,
    LEAST_FAULT,
    NO_SUCH_SIDE,
    SIGHTED_CHANGE,
    UNSEEN_CULPRIT,
    WRONG_SIDE,
    Likelihoods,
)
from fstkit.workbench.why.moves import Move, Moves, Span
from fstkit.workbench.why.readings import NOWHERE, Part, Reading
from fstkit.workbench.why.sightings import AFTER, BEFORE, Sighting

MAX_FAULTS = 2
MAX_STEPS = 4000
MAX_STEPS_FROM_NEW_ROOT = 300
"""Any stretch may be a new root, and the wrong ones must not use up all the steps."""
MAX_RIVALS = 8
"""How many readings go on that have got equally far from the same stretch as their root."""
EXTRA_DEPTH = 2


class Found(NamedTuple):
    """A whole reading. `cost` is that of its morphs, and `bound` a guess at what it costs with its faults."""

    bound: float
    cost: float
    reading: Reading


class _Partial(NamedTuple):
    """A reading so far, which covers a `span` and has passed the first `turn` positions of its last template.

    `penalty` is the cost of its faults, and `room` the number that it may still have.
    """

    span: Span
    templates: tuple[Template, ...]
    parts: tuple[Part, ...]
    inflection: str
    cost: float
    room: int
    penalty: float = 0.0
    turn: int = 0
    has_empty_slot: bool = False
    is_whole: bool = False

    @property
    def root(self) -> Sighting:
        return self.parts[0].sightings[0]

    def faulted(self, penalty: float) -> _Partial:
        return self._replace(penalty=self.penalty + penalty, room=self.room - 1)

    def with_empty_slot(self) -> _Partial:
        """Count all of a word's empty slots as one fault."""
        if self.has_empty_slot:
            return self._replace(penalty=self.penalty + FURTHER_EMPTY_SLOT)
        return self.faulted(FAULT_COSTS["empty slot"])._replace(has_empty_slot=True)

    def has(self, depth: int, position: int) -> bool:
        """Say whether a position is filled. The stand-in for a skipped slot leaves it free."""
        there = (part.choice.entry for part in self.parts if part.choice.position == position and part.depth == depth)
        return any(entry is not self.templates[depth].positions[position].default for entry in there)

    def moved(self, move: Move, depth: int, position: int, turn: int) -> _Partial:
        entry = move.entry
        return _Partial(
            move.span,
            self.templates,
            (*self.parts, Part(depth, Choice(position, entry, move.text), move.sightings)),
            entry.becomes if isinstance(entry, Affix) and entry.becomes is not None else self.inflection,
            self.cost + move.cost,
            self.room - 1 if move.penalty else self.room,
            self.penalty + move.penalty,
            turn,
            self.has_empty_slot,
        )


class NearSearch:
    """One search. Give it roots to `start` from, take its `readings`, and lower its `ceiling` as better ones turn up.

    With `faults`, it looks for what is wrong with a word, and otherwise for readings that the grammar may allow.
    If it runs out of steps, `stopped_at` is the least cost of what it did not look at.
    """

    def __init__(
        self, grammar: Grammar, moves: Moves, likelihoods: Likelihoods, *, ceiling: float, faults: bool
    ) -> None:
        self._grammar, self._moves, self.ceiling = grammar, moves, ceiling
        self._wrong_template = likelihoods.of_fault("template")
        # A reading with no fault yet will turn out to have one, or the word would have parsed.
        self._room, self._least_penalty = (MAX_FAULTS, LEAST_FAULT) if faults else (0, 0.0)
        self._heap: list[tuple[float, int, _Partial]] = []
        self._numbers = count()
        self._in_turn: dict[Hashable, dict[str, list[Move]]] = {}
        self._out_of_turn: dict[Hashable, list[Move]] = {}
        self.stopped_at: float | None = None

    def start(self, chart: Chart, sighting: Sighting, cost: float) -> None:
        root, span = sighting.listing.entry, Span(chart, sighting.start, sighting.end)
        assert isinstance(root, Root)
        cost += SIGHTED_CHANGE * sighting.changes
        if self._bound(span, cost, 0.0, self._room) > self.ceiling:
            return
        for template, is_own in self._templates(root.templates or ("",), span, self._room):
            part = Part(0, Choice(template.root_index, root, root.headword), (sighting,))
            state = _Partial(span, (template,), (part,), root.inflection, cost, self._room)
            self._push(state if is_own else state.faulted(self._wrong_template))

    def _templates(self, names: tuple[str, ...], span: Span, room: int) -> Iterator[tuple[Template, bool]]:
        """Yield a head's own templates, and then, as a fault, each that has other slots for what stands beside it."""
        own = [template for template in self._grammar.templates if template.name in names]
        yield from ((template, True) for template in own)
        if room <= 0:
            return
        beside = {*span.beside(BEFORE), *span.beside(AFTER)}
        offers = [{position.slot for position in template.positions} & beside for template in own]
        for template in self._grammar.templates:
            offer = {position.slot for position in template.positions} & beside
            if offer and not any(offer <= earlier for earlier in offers):
                offers.append(offer)
                yield template, False

    def readings(self) -> Iterator[Found]:
        rivals: Counter[Hashable] = Counter()
        steps: Counter[Hashable] = Counter()
        most_steps = MAX_STEPS if self._room else MAX_STEPS_FROM_NEW_ROOT
        while self._heap and self._heap[0][0] <= self.ceiling:
            bound, _, state = heappop(self._heap)
            if state.is_whole:
                chart = state.span.chart
                yield Found(bound, state.cost, Reading(chart.word, chart.inserts, state.templates, state.parts))
                continue
            stretch = state.root.start, state.root.end
            key = state.span, stretch, state.templates[-1].name, state.turn, state.inflection
            rivals[key] += 1
            if rivals[key] > MAX_RIVALS or steps[stretch] > most_steps:
                continue
            steps[stretch] += 1
            if steps.total() > MAX_STEPS:
                self.stopped_at = bound
                return
            self._go_on(state)
            if state.room:
                self._go_astray(state)
            if state.room == MAX_FAULTS:
                self._add_unknown(state)

    def _bound(self, span: Span, cost: float, penalty: float, room: int) -> float:
        chart, start, end = span
        rest = chart.rest(start, end) + max(penalty, self._least_penalty)
        return cost + (min(rest, penalty + chart.faulty_rest(start, end)) if room > 0 else rest)

    def _push(self, state: _Partial) -> None:
        bound = self._bound(state.span, state.cost, state.penalty, state.room)
        if state.room >= 0 and bound <= self.ceiling:
            heappush(self._heap, (bound, next(self._numbers), state))

    def _go_on(self, state: _Partial) -> None:
        """Fill each position that is still to come, skipping those before it, or else end the word."""
        template, depth, root = state.templates[-1], len(state.templates) - 1, state.root.listing
        key = state.span, state.inflection, root.pattern, root.silences
        if key not in self._in_turn:
            self._in_turn[key] = self._moves.in_turn(state.span, root, state.inflection)
        last_chance = self._moves.last_turn_after_root(template)
        tried = set()
        for turn, index in enumerate(template.building_order[state.turn :], state.turn):
            position = template.positions[index]
            if state.room < 0 or (turn > last_chance and state.span.end < len(state.span.chart.word)):
                return
            if state.penalty and state.has(depth, index):
                continue
            moves = self._in_turn[key].get(position.slot)
            if moves and (position.slot, position.requires, position.excludes) not in tried:
                tried.add((position.slot, position.requires, position.excludes))
                for move in moves:
                    self._fill(state, move, index, turn + 1)
            if not position.optional:
                state = state.with_empty_slot()
            elif position.default:
                state = state._replace(parts=(*state.parts, Part(depth, Choice(index, position.default, "∅"))))
        if _has_all(state):
            self._push(state._replace(is_whole=True))

    def _fill(self, state: _Partial, move: Move, index: int, turn: int) -> None:
        if self._bound(move.span, state.cost + move.cost, state.penalty, state.room) > self.ceiling:
            return
        entry, after = move.entry, state.moved(move, len(state.templates) - 1, index, turn)
        if isinstance(entry, Affix) and not serves(entry, state.inflection):
            after = after.faulted(FAULT_COSTS["class"] + (0.0 if move.sightings else UNSEEN_CULPRIT))
        if isinstance(entry, Affix) and entry.derives:
            self._derive(after, entry)
        else:
            self._push(after)

    def _derive(self, state: _Partial, affix: Affix) -> None:
        if len(state.templates) > self._grammar.depth + EXTRA_DEPTH:
            return
        if len(state.templates) == self._grammar.depth + 1:
            state = state.faulted(FAULT_COSTS["depth"])
        for template, is_own in self._templates((affix.derives,), state.span, state.room):
            inside = state._replace(templates=(*state.templates, template), turn=0, inflection=affix.as_root.inflection)
            self._push(inside if is_own else inside.faulted(self._wrong_template))

    def _go_astray(self, state: _Partial) -> None:
        """Add a morph out of its turn, or one too many. The word stays at its place in the template."""
        key = state.span, state.inflection
        if key not in self._out_of_turn:
            self._out_of_turn[key] = self._moves.out_of_turn(*key)
        least = state.penalty + min(FAULT_COSTS["order"], FAULT_COSTS["unreached slot"])
        for move in self._out_of_turn[key]:
            cost = move.cost + _side_cost(state, move)
            if self._bound(move.span, state.cost + cost, least, state.room - 1) > self.ceiling:
                continue
            places = [
                (depth, index)
                for depth in reversed(range(len(state.templates)))
                for index in self._moves.positions(state.templates[depth], move.slot)
            ]
            free = next((place for place in places if not state.has(*place)), None)
            if free:
                after = state.moved(move._replace(cost=cost), *free, state.turn)
                self._push(after.faulted(least - state.penalty))
            elif places and _repeats(state, move):
                after = state.moved(move._replace(cost=cost), places[0][0], NOWHERE, state.turn)
                self._push(after.faulted(FAULT_COSTS["repeated"]))

    def _add_unknown(self, state: _Partial) -> None:
        """Add an unknown morph, as the only fault: between the slots, or in the next required one if it is there."""
        template, depth = state.templates[-1], len(state.templates) - 1
        if state.cost + state.span.chart.faulty_rest(state.span.start, state.span.end) > self.ceiling:
            return
        ahead = enumerate(template.building_order[state.turn :], state.turn)
        required = [(index, turn + 1) for turn, index in ahead if not template.positions[index].optional][:1]
        for side in (BEFORE, AFTER):
            places = [place for place in required if (place[0] > template.root_index) == (side == AFTER)]
            for move in self._moves.unknown(state.span, side):
                priced = move if _has_slots(template, side) else move._replace(cost=NO_SUCH_SIDE)
                for index, turn in (*places, (NOWHERE, state.turn)):
                    self._push(state.moved(priced, depth, index, turn)._replace(room=0))


def _repeats(state: _Partial, move: Move) -> bool:
    """Say whether a morph is for the word's class, and its slot already shows in the word."""
    is_for_class = isinstance(move.entry, Root) or serves(move.entry, state.inflection)
    return is_for_class and any(s.listing.slot == move.slot for part in state.parts for s in part.sightings)


def _side_cost(state: _Partial, move: Move) -> float:
    """Return the cost of a morph's standing on the wrong side of the root, if it does."""
    sighting = move.sightings[0]
    side = BEFORE if sighting.start < state.span.start else AFTER
    if sighting.listing.side == side:
        return 0.0
    return WRONG_SIDE if _has_slots(state.templates[-1], side) else NO_SUCH_SIDE


def _has_slots(template: Template, side: int) -> bool:
    return template.root_index > 0 if side == BEFORE else template.root_index < len(template.positions) - 1


def _has_all(state: _Partial) -> bool:
    """Say whether a reading covers the word, and has morphs for what was taken out of it and for the root's shape."""
    (chart, start, end), pattern = state.span, state.root.listing.pattern
    if start > 0 or end < len(chart.word):
        return False
    unseen = [part.choice.entry for part in state.parts if not part.sightings]
    if not all(any(entry is insert.affix for entry in unseen) for insert in chart.inserts):
        return False
    forms = [variant.form for entry in unseen if isinstance(entry, Affix) for variant in entry.variants]
    return not pattern or pattern in forms
