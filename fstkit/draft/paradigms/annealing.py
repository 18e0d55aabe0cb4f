"""Improving a table of affix lines by simulated annealing. The functions are compiled by numba.

As a word that is nearly right costs less than one that is all wrong, morphs can be found one at a time. Moves that
shift letters between neighbours keep the words as they are, so that the table can be tidied however many words it has.
A move reads the `old` table and changes the `new` one, which starts as a copy.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fstkit.draft.paradigms.affix_lines import (
    FINGERPRINT,
    FREE,
    LABEL,
    LETTERS,
    LINKS,
    MAX_LINES,
    MAX_SIZE,
    MAX_SLOTS,
    PLACES,
    RANK,
    RANK_UNIT,
    SIZE,
    SLOT,
    UNLESS,
    WIDTH,
    AffixLine,
    Labels,
    Workspace,
    as_lines,
    as_table,
    cell_cost,
    find_winners,
    renew_fingerprint,
    search_kernel,
    table_length,
)
from fstkit.draft.paradigms.tails import NEVER, CellSample, Tails
from fstkit.draft.paradigms.voting import Floats, Ints

# A move is given up when the cells tried so far have lost this many nats, and as many as it adds to the table.
PATIENCE = 12.0
# A cell that costs less than this is seldom given a new line.
GOOD_ENOUGH = 4.0
# A move finds the neighbours of a line in about this many of its cells.
MAX_LOOKS = 30
# The moves, each with the percentage of moves that are of this kind or an earlier one.
REPLACE, ADD, REMOVE, EXCEPT, WIDEN, RELABEL, RESPELL, SHORTEN, LINK = 10, 34, 37, 47, 54, 68, 73, 76, 77
MOVE_SLOT, MOVE_MORPH, MOVE_LINE, EXTRACT, TAKE, GIVE = 79, 83, 88, 96, 98, 100


class Schedule(NamedTuple):
    """For each step: the temperature, and how many times the table's length counts."""

    heats: Floats
    thrifts: Floats
    seed: int


class _Cells(NamedTuple):
    """What each cell costs, the cells that a move concerns with their new costs, and the last step that listed each."""

    costs: Floats
    concerned: Ints
    new_costs: Floats
    stamps: Ints


class _Search(NamedTuple):
    labels: Labels
    tails: Tails
    sample: CellSample
    space: Workspace
    cells: _Cells


def anneal(
    lines: Sequence[AffixLine], labels: Labels, tails: Tails, sample: CellSample, schedule: Schedule
) -> tuple[float, list[AffixLine]]:
    """Return the cost of the lines that the search ends with, and those lines."""
    count = len(sample.weights)
    cells = _Cells(
        np.zeros(count), np.zeros(count, dtype=np.int64), np.zeros(count), np.full(count, -1, dtype=np.int64)
    )
    table, search = as_table(lines, labels), _Search(labels, tails, sample, Workspace.of(tails), cells)
    length = _anneal(table, table.copy(), min(len(lines) + 1, MAX_LINES), search, schedule)
    return schedule.thrifts[-1] * length + cells.costs.sum(), as_lines(table)


@search_kernel
def _anneal(old: Ints, new: Ints, count: int, search: _Search, schedule: Schedule) -> float:
    """Leave the last table in `old`, and return its length. The first `count` rows have the lines, and a free row."""
    np.random.seed(schedule.seed)
    labels, tails, sample, space, cells = search
    slots = _renumber_slots(old, count, space.by_slot)
    for cell in range(len(cells.costs)):
        cells.costs[cell] = cell_cost(old, count, cell, labels, tails, sample, space)
    length = table_length(old, count, labels, len(schedule.heats), space)
    for step in range(len(schedule.heats)):
        _copy(old, new, count)
        _move(old, new, count, slots, search)
        concerned = _note_changes(old, new, count, labels, step, cells)
        new_length = table_length(new, count, labels, step, space)
        growth = schedule.thrifts[step] * (new_length - length)
        if _saves(new, count, concerned, growth, schedule.heats[step], search):
            free = 0
            for line in range(count):
                free += new[line, LABEL] == FREE
            new_slots = _renumber_slots(new, count, space.by_slot)
            if new_slots <= MAX_SLOTS and (free or count < MAX_LINES):
                _copy(new, old, count)
                length, slots, count = new_length, new_slots, count + (not free)
                for index in range(concerned):
                    cells.costs[cells.concerned[index]] = cells.new_costs[index]
    return float(length)


@search_kernel
def _saves(table: Ints, count: int, concerned: int, growth: float, heat: float, search: _Search) -> bool:
    """Say whether the cells save what the table has grown, but for chance. Most moves fail after a few cells."""
    labels, tails, sample, space, cells = search
    saved, hope = -growth - heat * np.log(_chance()), 0.0
    for index in range(concerned):
        hope += cells.costs[cells.concerned[index]]
    for index in range(concerned):
        if saved + min(hope, PATIENCE + max(growth, 0.0)) < 0:
            return False
        other = index + _below(concerned - index)
        cell = cells.concerned[other]
        cells.concerned[other], cells.concerned[index] = cells.concerned[index], cell
        cells.new_costs[index] = cell_cost(table, count, cell, labels, tails, sample, space)
        saved += cells.costs[cell] - cells.new_costs[index]
        hope -= cells.costs[cell]
    return bool(saved >= 0)


@search_kernel
def _note_changes(old: Ints, new: Ints, count: int, labels: Labels, step: int, cells: _Cells) -> int:
    """Renew the fingerprints of the lines that differ, list the cells that they fit, and return how many those are."""
    found = 0
    for line in range(count):
        differs = 0
        for column in range(WIDTH):
            differs |= old[line, column] ^ new[line, column]
        if differs:
            renew_fingerprint(new, line)
            for label in (old[line, LABEL], new[line, LABEL]):
                if label != FREE:
                    for index in range(labels.cell_starts[label], labels.cell_starts[label + 1]):
                        cell = labels.cells[index]
                        if cells.stamps[cell] != step:
                            cells.stamps[cell], cells.concerned[found] = step, cell
                            found += 1
    return found


@search_kernel
def _renumber_slots(table: Ints, count: int, numbers: Ints) -> int:
    """Number the slots that have lines 1, 3, 5 and so on, and return how many they are."""
    for slot in range(PLACES):
        numbers[slot] = 0
    for line in range(count):
        if table[line, LABEL] != FREE:
            numbers[table[line, SLOT]] = 1
    slots = 0
    for slot in range(PLACES):
        if numbers[slot]:
            numbers[slot] = 2 * slots + 1
            slots += 1
    for line in range(count):
        if table[line, LABEL] != FREE:
            table[line, SLOT] = numbers[table[line, SLOT]]
    return slots


@search_kernel
def _move(old: Ints, new: Ints, count: int, slots: int, search: _Search) -> None:
    """Make a move at random, with one word of one cell in view."""
    labels, tails, sample, space, cells = search
    spare = 0
    while old[spare, LABEL] != FREE:
        spare += 1
    line, move = _below(count), _below(100)
    is_new = move < ADD or old[line, LABEL] == FREE
    if is_new:
        cell = _below(len(cells.costs))
        for _ in range(4):
            if cells.costs[cell] < GOOD_ENOUGH:
                cell = _below(len(cells.costs))
    else:
        cell = labels.cells[_in_run(labels.cell_starts, old[line, LABEL])]
    word, winners = sample.words[_in_run(sample.firsts, cell)], space.winners
    find_winners(old, count, labels, cell, winners)
    if is_new:
        replaced = winners[1 + 2 * _below(slots)]
        if move < REPLACE and replaced != FREE:
            new[replaced, LABEL] = winners[old[replaced, SLOT]] = FREE
        new[spare, SLOT] = 1 + 2 * _below(slots) if _below(3) else _below(2 * slots + 1)
        _relabel(new, spare, labels, cell)
        _spell_from_word(new, spare, tails, word, winners)
        _except(new, spare, labels)
    elif move < REMOVE or (move >= MOVE_LINE and not old[line, SIZE]):
        new[line, LABEL] = FREE
    elif move < EXCEPT:
        new[line, UNLESS] = _some_label(labels, cell) if _below(8) else FREE
    elif move < RELABEL:
        _relabel(new, line, labels, cell)
        if _below(2):
            _except(new, line, labels)
        # A wider label may do the work of the morph's other lines.
        for other in range(count):
            is_sibling = move < WIDEN and other != line and _is_same_morph(old, line, other)
            if is_sibling and _seems_within(old[other, LABEL], new[line, LABEL], labels):
                new[other, LABEL] = FREE
    elif move < LINK:
        if move < RESPELL:
            _spell_from_word(new, line, tails, word, winners)
        elif move < SHORTEN and old[line, SIZE]:
            _trim(old, new, line, _below(2) == 0, min(old[line, SIZE], 1))
        else:
            new[line, LINKS] = 1 - old[line, LINKS]
        if _below(2):
            for other in range(count):
                if _is_same_morph(old, line, other):
                    for column in range(LINKS, WIDTH):
                        new[other, column] = new[line, column]
    elif move < MOVE_LINE:
        slot = _below(2 * slots + 1)
        for other in range(count):
            is_along = old[other, SLOT] == old[line, SLOT] if move < MOVE_SLOT else _is_same_morph(old, line, other)
            if other == line or (move < MOVE_MORPH and is_along):
                new[other, SLOT] = slot
    elif move < EXTRACT:
        _relabel(new, spare, labels, cell)
        _except(new, spare, labels)
        _extract(old, new, count, line, spare, labels)
    else:
        _shift(old, new, count, line, move < TAKE, search)


@search_kernel
def _extract(old: Ints, new: Ints, count: int, line: int, spare: int, labels: Labels) -> None:
    """Make a line of one end of another, and take that end off the lines of its slot that the new one would serve."""
    at_end, size = _below(2) == 0, 1 + _below(old[line, SIZE])
    distance = 1 + _below(1 + _below(6))
    new[spare, SLOT] = min(max(old[line, SLOT] + (distance if at_end else -distance), 0), PLACES - 1)
    new[spare, SIZE], new[spare, LINKS] = 0, 0 if at_end else old[line, LINKS]
    _append(new, spare, old[line], _end(old, line, at_end, size), size)
    for other in range(count):
        if old[other, LABEL] != FREE and old[other, SLOT] == old[line, SLOT]:
            is_served = other == line or _seems_within(old[other, LABEL], new[spare, LABEL], labels)
            if is_served and _ends_alike(old, line, other, at_end, size):
                _trim(old, new, other, at_end, size)


@search_kernel
def _shift(old: Ints, new: Ints, count: int, line: int, is_taking: bool, search: _Search) -> None:
    """Move letters between a morph and all its neighbours on one side: take some, or give some or all."""
    labels, winners = search.labels, search.space.winners
    at_end = _below(2) == 0
    source = _neighbour(old, line, at_end, winners) if is_taking else line
    if source == FREE:
        return
    size = old[line, SIZE] if not is_taking and _below(2) else 1 + _below(old[source, SIZE])
    from_end = at_end != is_taking
    for own in range(count):
        if _is_same_morph(old, line, own):
            first, last = labels.cell_starts[old[own, LABEL]], labels.cell_starts[old[own, LABEL] + 1]
            for index in range(first, last, 1 + (last - first) // MAX_LOOKS):
                find_winners(old, count, labels, labels.cells[index], winners)
                other = _neighbour(old, own, at_end, winners)
                if other != FREE and not is_taking:
                    _add_end(old, new, other, source, from_end, size)
                elif other != FREE and _ends_alike(old, source, other, from_end, size):
                    _trim(old, new, other, from_end, size)
            if is_taking:
                _add_end(old, new, own, source, from_end, size)
            else:
                _trim(old, new, own, from_end, size)


@search_kernel
def _add_end(old: Ints, new: Ints, line: int, source: int, from_end: bool, size: int) -> None:
    """Put the end of the `source` before a line's letters, or its start after them."""
    start = _end(old, source, from_end, size)
    new[line, SIZE] = 0
    if from_end:
        _append(new, line, old[source], start, size)
        _append(new, line, old[line], _end(old, line, from_end, old[line, SIZE]), old[line, SIZE])
        new[line, LINKS] = (old[source, LINKS] and size == old[source, SIZE]) or (size == 1 and _below(4) == 0)
    else:
        _append(new, line, old[line], _end(old, line, from_end, old[line, SIZE]), old[line, SIZE])
        _append(new, line, old[source], start, size)


@search_kernel
def _trim(old: Ints, new: Ints, line: int, at_end: bool, size: int) -> None:
    """Take letters off one end of a line. If none are left it is freed, or sometimes stays to block others."""
    left = old[line, SIZE] - size
    new[line, SIZE] = 0
    _append(new, line, old[line], _end(old, line, not at_end, left), left)
    if not at_end:
        new[line, LINKS] = 0
    if not left and _below(3):
        new[line, LABEL] = FREE


@search_kernel
def _spell_from_word(table: Ints, line: int, tails: Tails, word: int, winners: Ints) -> None:
    """Give a line the letters of a word that the other slots leave, or some of them, or a stretch from anywhere."""
    start, end, lowest = 1, tails.lengths[word], NEVER
    for cut in range(1, tails.last_cuts[word] + 1):
        cost = tails.stem_costs[word, cut] + 3 * np.log(_chance())
        if cost < lowest:
            start, lowest = cut, cost
    for slot in range(PLACES):
        other = winners[slot]
        if other != FREE and slot != table[line, SLOT]:
            size = table[other, SIZE] - (_below(2) if table[other, LINKS] else 0)
            if slot < table[line, SLOT]:
                start += size
            else:
                end -= size
    way = _below(8)
    if way == 0:
        start = 1 + _below(tails.lengths[word])
    if way == 1:
        start += _below(max(end - start, 0))
    if way in (0, 2):
        end = min(start + 1 + _below(5), tails.lengths[word])
    table[line, SIZE], table[line, LINKS] = 0, _below(12) == 0
    _append(table, line, tails.letters[word], start, end - start)


@search_kernel
def _relabel(table: Ints, line: int, labels: Labels, cell: int) -> None:
    """Give a line one of a cell's labels, and a rank that is roughly its natural one."""
    label = _some_label(labels, cell)
    table[line, LABEL] = label
    table[line, RANK] = (
        (labels.cell_starts[label + 1] - labels.cell_starts[label]) * RANK_UNIT * 25 ** (_chance() - 0.5)
    )


@search_kernel
def _except(table: Ints, line: int, labels: Labels) -> None:
    """Sometimes let a label of one of a line's cells call it off."""
    cell = labels.cells[_in_run(labels.cell_starts, table[line, LABEL])]
    table[line, UNLESS] = FREE if _below(3) else _some_label(labels, cell)


@search_kernel
def _some_label(labels: Labels, cell: int) -> int:
    """Return one of a cell's labels, most likely a short one."""
    first, last = labels.label_starts[cell], labels.label_starts[cell + 1]
    return int(labels.of_cell[first + int((1 - _chance()) ** 2.5 * (last - first))])


@search_kernel
def _neighbour(table: Ints, line: int, at_end: bool, winners: Ints) -> int:
    """Return the line whose letters stand next to those of this one, if this one is among the winners."""
    slot = table[line, SLOT]
    if winners[slot] == line:
        while 0 < slot < PLACES - 1:
            slot += 1 if at_end else -1
            if winners[slot] != FREE and table[winners[slot], SIZE]:
                return int(winners[slot])
    return FREE


@search_kernel
def _is_same_morph(table: Ints, line: int, other: int) -> bool:
    is_alike = table[line, FINGERPRINT] == table[other, FINGERPRINT] and table[line, SLOT] == table[other, SLOT]
    return bool(is_alike and table[other, LABEL] != FREE)


@search_kernel
def _seems_within(label: int, wider: int, labels: Labels) -> bool:
    return bool(labels.fits[labels.cells[labels.cell_starts[label]], wider])


@search_kernel
def _ends_alike(table: Ints, line: int, other: int, at_end: bool, size: int) -> bool:
    if table[other, SIZE] < size:
        return False
    first, second = _end(table, line, at_end, size), _end(table, other, at_end, size)
    at = 0
    while at < size and table[line, first + at] == table[other, second + at]:
        at += 1
    return at == size


@search_kernel
def _end(table: Ints, line: int, at_end: bool, size: int) -> int:
    """Return the column where a line's last or first so many letters start."""
    return int(LETTERS + (table[line, SIZE] - size if at_end else 0))


@search_kernel
def _append(table: Ints, line: int, letters: Ints, start: int, size: int) -> None:
    for at in range(min(size, MAX_SIZE - table[line, SIZE])):
        table[line, LETTERS + table[line, SIZE]] = letters[start + at]
        table[line, SIZE] += 1


@search_kernel
def _copy(source: Ints, target: Ints, count: int) -> None:
    for at in range(count * WIDTH):
        target.flat[at] = source.flat[at]


@search_kernel
def _in_run(starts: Ints, run: int) -> int:
    return int(starts[run] + _below(starts[run + 1] - starts[run]))


@search_kernel
def _below(limit: int) -> int:
    return int((1 - _chance()) * limit)


@search_kernel
def _chance() -> float:
    """Return a number above 0 and up to 1. This is numba's own generator, which leaves NumPy's as it is."""
    return 1 - np.random.random()
