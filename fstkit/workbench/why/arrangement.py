"""What a reading shows to be wrong by itself: morphs out of order or repeated, half a circumfix, an unknown morph."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, pairwise

from fstkit.grammar.model import Position
from fstkit.workbench.phrases import counted, quoted
from fstkit.workbench.why.obstacles import Obstacle, entry_text
from fstkit.workbench.why.readings import NOWHERE, Part, Reading
from fstkit.workbench.why.sightings import BEFORE, MIDDLE, Sighting

SHOWN_SLOTS = 3


def faults_of(reading: Reading) -> Iterator[Obstacle]:
    yield from _out_of_order(reading)
    for number, part in enumerate(reading.parts[1:], 1):
        entry, text = part.choice.entry, part.choice.text
        if part.is_unknown:
            yield _unknown_morph(reading, number)
        elif part.choice.position == NOWHERE:
            slot = part.sightings[0].listing.slot
            places = [position for position in reading.templates[part.depth].positions if position.slot == slot]
            cause = f"`{text}` is one too many: the slot `{slot}` has {counted(len(places), 'place')}"
            yield Obstacle("repeated", slot, cause, tuple(position.source for position in places))
        elif len(part.sightings) == 1 and part.sightings[0].listing.is_half:
            cause = f"`{text}` is half of the circumfix `{entry_text(entry)}` ({entry.gloss}), without the other half"
            yield Obstacle("circumfix", part.sightings[0].listing.slot, cause, (entry.source,))


def _position(reading: Reading, part: Part) -> Position:
    return reading.templates[part.depth].positions[part.choice.position]


def _rank(reading: Reading, part: Part, sighting: Sighting) -> tuple[int, int, int]:
    """Return a key that sorts morphs as the grammar would write them, from left to right."""
    side = sighting.listing.side
    if side == MIDDLE:
        return MIDDLE, 0, 0
    return side, side * part.depth, side * reading.templates[part.depth].building_order.index(part.choice.position)


def displacement(reading: Reading) -> int:
    """Count the pairs of morphs that stand in the wrong order."""
    ranks = [_rank(reading, *stretch) for stretch in reading.written if stretch[0].choice.position != NOWHERE]
    return sum(right < left for left, right in combinations(ranks, 2))


def _out_of_order(reading: Reading) -> Iterator[Obstacle]:
    placed = [stretch for stretch in reading.written if stretch[0].choice.position != NOWHERE]
    for (left, on_left), (right, on_right) in pairwise(placed):
        if _rank(reading, right, on_right) < _rank(reading, left, on_left):
            one, two = _position(reading, right), _position(reading, left)
            cause = f"`{on_right.listing.label}` has to stand before `{on_left.listing.label}`: "
            if left.depth != right.depth and on_left.listing.side == on_right.listing.side:
                inner = min(left, right, key=lambda part: part.depth)
                cause += f"`{_position(reading, inner).slot}` is a slot of the inner template"
                cause += f" `{reading.templates[inner.depth].name}`"
            elif on_left.listing.is_half or on_right.listing.is_half:
                relation = "outside" if on_right.listing.side == BEFORE else "inside"
                cause += f"the template has `{one.slot}` {relation} `{two.slot}`"
            else:
                cause += f"the template has `{one.slot}` before `{two.slot}`"
            yield Obstacle("order", f"{one.slot} {two.slot}", cause, (one.source, two.source))


def _unknown_morph(reading: Reading, number: int) -> Obstacle:
    unknown = reading.parts[number]
    open_ones = _open_positions(reading, unknown)
    slots = quoted(position.slot for position in open_ones)
    text = unknown.choice.entry.name
    cause = f"no morph `{text}` is known there, where the template has {slots or 'no slot'}"
    return Obstacle("unknown morph", text, cause, tuple(position.source for position in open_ones[:SHOWN_SLOTS]))


def _open_positions(reading: Reading, unknown: Part) -> tuple[Position, ...]:
    """Return the required position that an unknown morph fills, or else those between its neighbours."""
    if unknown.choice.position != NOWHERE:
        return (_position(reading, unknown),)
    template = reading.templates[unknown.depth]
    row = [part for part, _ in reading.written if part.depth <= unknown.depth]
    at = next(index for index, part in enumerate(row) if part is unknown)

    def place(part: Part) -> int:
        return part.choice.position if part.depth == unknown.depth else template.root_index

    first = place(row[at - 1]) + 1 if at else 0
    last = place(row[at + 1]) if at + 1 < len(row) else len(template.positions)
    return template.positions[first:last]
