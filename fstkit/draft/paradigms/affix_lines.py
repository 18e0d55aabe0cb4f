"""The table that the search for slots works on, and what it costs. The functions are compiled by numba.

A line says that the cells with some features have some letters in some slot. Of the lines of a slot that fit a cell,
the one of lowest rank wins. The cost is the length of the table, plus what it takes to correct the letters that it
gives into those of the words. Everything here reads from the stem outwards.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fstkit.draft.paradigms.tails import NEVER, CellSample, Tails
from fstkit.draft.paradigms.voting import Flags, Floats, Ints
from fstkit.kernels import kernel

# The columns of the table. `LINKS` says that the first letter stands only after one of the other kind, as in `-(y)a`.
LABEL, UNLESS, SLOT, RANK, LINKS, SIZE, FINGERPRINT, LETTERS = range(8)
# The label of a row that holds no line, and the `UNLESS` of a line that no label calls off.
FREE = -1
MAX_SIZE, MAX_LINES, MAX_SLOTS = 16, 400, 16
WIDTH = LETTERS + MAX_SIZE
# Slots have odd numbers, so that a new one can be tried between any two.
PLACES = 2 * MAX_SLOTS + 1
# A line's rank is about this many times the number of cells that it fits, so that the narrower goes first.
RANK_UNIT = 500

# In nats: a slot, how much dearer each is than the one before, and each pair of categories that one expresses.
SLOT_COST, FURTHER_SLOT_COST, MIXING_COST = 4.0, 0.6, 0.3
# A morph, each of its letters, its linking, a line that only blocks others, and a line that always gives way.
MORPH_COST, LETTER_COST, LINK_COST, BLOCKING_COST, LOSING_COST = 1.0, 1.6, 2.0, 2.0, 5.0
# A word that is wrong at all, and each letter too many or too few.
WRONG_COST, GAP_COST = 4.0, 1.5
MEMO_SIZE, MORPH_SLOTS = 1 << 18, 1 << 16

# These allocate nothing, and counting references to their many arrays would take half of the time.
search_kernel = kernel(_nrt=False, error_model="numpy", fastmath={"nnan", "nsz"})


class AffixLine(NamedTuple):
    """A line outside the search. Lines are listed by slot and then by rank, and a linking letter is negative."""

    slot: int
    label: int
    letters: tuple[int, ...]
    unless: int = FREE


class Labels(NamedTuple):
    """Which labels fit which cells, as a table and as lists each way. `categories` has a bit for each named."""

    fits: Flags
    cells: Ints
    cell_starts: Ints
    of_cell: Ints
    label_starts: Ints
    costs: Floats
    categories: Ints


class Workspace(NamedTuple):
    """Arrays for the compiled code to work in. `winners` has a cell's line in each slot."""

    winners: Ints
    affix: Ints
    corrections: Floats
    memo_keys: Ints
    memo_costs: Floats
    morphs_seen: Ints
    by_slot: Ints

    @classmethod
    def of(cls, tails: Tails) -> Workspace:
        return cls(
            winners=np.zeros(PLACES, dtype=np.int64),
            affix=np.zeros(PLACES * MAX_SIZE, dtype=np.int64),
            corrections=np.zeros((PLACES * MAX_SIZE + 1, tails.letters.shape[1])),
            memo_keys=np.full(MEMO_SIZE, -1, dtype=np.int64),
            memo_costs=np.zeros(MEMO_SIZE),
            morphs_seen=np.full(MORPH_SLOTS, -1, dtype=np.int64),
            by_slot=np.zeros(PLACES, dtype=np.int64),
        )


def as_table(lines: Sequence[AffixLine], labels: Labels) -> Ints:
    table = np.full((MAX_LINES, WIDTH), FREE, dtype=np.int32)
    slots, ranks = sorted({line.slot for line in lines}), dict[int, int]()
    for number, (slot, label, letters, unless) in reversed(list(enumerate(lines))):
        natural = RANK_UNIT * int(labels.cell_starts[label + 1] - labels.cell_starts[label])
        ranks[slot] = min(natural, ranks.get(slot, natural + 1) - 1)
        links = bool(letters) and letters[0] < 0
        row = [label, unless, 2 * slots.index(slot) + 1, ranks[slot], links, len(letters), 0, *map(abs, letters)]
        table[number, : len(row)] = row
        renew_fingerprint(table, number)
    return table


def as_lines(table: Ints) -> list[AffixLine]:
    lines = []
    for row in sorted(table[table[:, LABEL] != FREE].tolist(), key=lambda row: (row[SLOT], row[RANK])):
        letters = row[LETTERS : LETTERS + row[SIZE]]
        if row[LINKS]:
            letters[0] *= -1
        lines.append(AffixLine(row[SLOT] // 2, row[LABEL], tuple(letters), row[UNLESS]))
    return lines


@search_kernel
def renew_fingerprint(table: Ints, line: int) -> None:
    if not table[line, SIZE]:
        table[line, LINKS] = 0
    fingerprint = table[line, LINKS] + 1
    for at in range(table[line, SIZE]):
        fingerprint = (fingerprint * 8191 + table[line, LETTERS + at]) % 2_147_483_647
    table[line, FINGERPRINT] = fingerprint


@search_kernel
def find_winners(table: Ints, count: int, labels: Labels, cell: int, winners: Ints) -> float:
    """Note which of the first `count` lines a cell has in each slot, and return its share in those that give way."""
    for slot in range(PLACES):
        winners[slot] = FREE
    lost = 0.0
    for line in range(count):
        if table[line, LABEL] != FREE and labels.fits[cell, table[line, LABEL]]:
            if table[line, UNLESS] != FREE and labels.fits[cell, table[line, UNLESS]]:
                lost += 0.5 / (labels.cell_starts[table[line, LABEL] + 1] - labels.cell_starts[table[line, LABEL]] + 1)
                continue
            slot, loser = table[line, SLOT], line
            if winners[slot] == FREE or table[line, RANK] < table[winners[slot], RANK]:
                winners[slot], loser = line, winners[slot]
            if loser != FREE and table[loser, SIZE] and table[loser, FINGERPRINT] != table[winners[slot], FINGERPRINT]:
                lost += 1 / (labels.cell_starts[table[loser, LABEL] + 1] - labels.cell_starts[table[loser, LABEL]] + 1)
    return lost


@search_kernel
def fill_corrections(affix: Ints, size: int, tails: Tails, word: int, length: int, costs: Floats) -> None:
    """Fill `costs[i, p]` with the cost of correcting `affix[i:size]` into the word from `p` to `length`."""
    letters, is_vowel = tails.letters[word], tails.is_vowel
    for place in range(length, 0, -1):
        costs[size, place] = GAP_COST * (length - place)
    for at in range(size - 1, -1, -1):
        letter, here, below = abs(affix[at]), costs[at], costs[at + 1]
        swaps = tails.swaps[letter]
        if affix[at] > 0:
            cost = here[length] = below[length] + GAP_COST
            for place in range(length - 1, 0, -1):
                cost = min(cost + GAP_COST, min(below[place] + GAP_COST, below[place + 1] + swaps[letters[place]]))
                here[place] = cost
            continue
        for place in range(length, 0, -1):
            is_skipped = is_vowel[letters[place - 1]] == is_vowel[letter]
            cost = below[place] + (0.0 if is_skipped else GAP_COST)
            if place < length:
                swap = GAP_COST if is_skipped else swaps[letters[place]]
                cost = min(cost, min(here[place + 1] + GAP_COST, below[place + 1] + swap))
            here[place] = cost


@search_kernel
def cell_cost(
    table: Ints, count: int, cell: int, labels: Labels, tails: Tails, sample: CellSample, space: Workspace
) -> float:
    """Return the cost of correcting what the table gives into the words of a cell, and of its lines that give way."""
    lost = find_winners(table, count, labels, cell, space.winners)
    affix, costs = space.affix, space.corrections
    size, key = 0, cell + 1
    for line in space.winners:
        if line != FREE:
            for at in range(table[line, SIZE]):
                affix[size] = table[line, LETTERS + at] * (-1 if at == 0 and table[line, LINKS] else 1)
                key = (key * 1_000_003 + affix[size] * 7919) & ((1 << 42) - 1)
                size += 1
    place = (key ^ (key >> 20)) & (MEMO_SIZE - 1)
    if space.memo_keys[place] != key:
        total = 0.0
        for index in range(sample.firsts[cell], sample.firsts[cell + 1]):
            word = sample.words[index]
            # The letters that both end with need no correction.
            rest, length = size, tails.lengths[word]
            while rest and length > tails.last_cuts[word] and affix[rest - 1] == tails.letters[word, length - 1]:
                rest, length = rest - 1, length - 1
            fill_corrections(affix, rest, tails, word, length, costs)
            best = NEVER
            for cut in range(1, tails.last_cuts[word] + 1):
                best = min(best, tails.stem_costs[word, cut] + costs[0, cut] + (WRONG_COST if costs[0, cut] else 0.0))
            total += best
        space.memo_keys[place], space.memo_costs[place] = key, total * sample.weights[cell]
    cost: float = space.memo_costs[place] + LOSING_COST * lost
    return cost


@search_kernel
def table_length(table: Ints, count: int, labels: Labels, stamp: int, space: Workspace) -> float:
    """Return the length of the table. Lines of a slot that have the same letters are one morph, spelled once.

    `stamp` is a number that no earlier call had.
    """
    length, categories = 0.0, space.by_slot
    for slot in range(PLACES):
        categories[slot] = 0
    for line in range(count):
        label = table[line, LABEL]
        if label != FREE:
            length += labels.costs[label]
            if table[line, UNLESS] != FREE:
                length += labels.costs[table[line, UNLESS]]
            categories[table[line, SLOT]] |= (labels.categories[label] << 1) | 1
            morph = (table[line, FINGERPRINT] + 2477 * table[line, SLOT]) & (MORPH_SLOTS - 1)
            if not table[line, SIZE]:
                length += BLOCKING_COST
            elif space.morphs_seen[morph] != stamp:
                space.morphs_seen[morph] = stamp
                length += MORPH_COST + LETTER_COST * table[line, SIZE] + LINK_COST * table[line, LINKS]
    price = SLOT_COST
    for bits in categories:
        if bits:
            named, number = bits >> 1, 0
            while named:
                named &= named - 1
                number += 1
            length += price + MIXING_COST * number * (number - 1) / 2
            price += FURTHER_SLOT_COST
    return length
