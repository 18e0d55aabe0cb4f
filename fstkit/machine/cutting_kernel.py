"""The kernel that cuts paths into units, and numbers them, so that Python has to write each unit only once.

A unit is a morph with its text in the word, a displaced text, a sum of weights or a stem. It is known by its key:

    kind, symbol, the letters of a root, END, the labels of its text, END

`kind` is `MORPH_KIND`, plus 1 after the root, plus 2 for each ring that ends there. A second such key may follow: the
root's for a piece of its entry, or the displaced text's for the morph that owns it. A weight's or a stem's key is its
kind alone, since Python reads those from the path.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.machine.automaton import Ints
from fstkit.machine.hashing import KEY_SEED, STEM_SEED, WEIGHT_SEED, free_or_own_slot, mixed
from fstkit.machine.lookup import FULL
from fstkit.machine.native import Kernel

IS_LETTER, IS_MORPH, IS_OPEN, IS_CLOSE, IS_WEIGHT, IS_RING_END = range(6)
ROLE, NAME, TRAITS, PIECE, SYMBOL_WIDTH = range(5)
TAKES_TEXT, SPELLED, MAIN_ROOT, INFIX, SHARES_GLOSS, EXTENDS_LEMMA, BLURS_STEM, BLURS_AS_PREFIX = (
    1 << bit for bit in range(8)
)
"""The `TRAITS` of a symbol. A stem that is blurred may depend on more than the morphs up to its last."""

END, WEIGHT_KIND, STEM_KIND, MORPH_KIND = range(4)
INFIX_START, INFIX_END, LEFT_OVER, FIRST_LABEL = range(1, 5)
"""In the text of a key, `LEFT_OVER` comes before the letters that follow the last morph."""
LETTER_RUN = 1
"""The name of a run of letters in an imported transducer. Those of the symbols are higher."""

FIRST_UNIT, END_UNIT, ROOT_UNIT, WEIGHT_UNIT, STEM_UNIT, PATH_WIDTH = range(6)
"""A row for each path. Unit 0 stands for none, and a path without a `WEIGHT_UNIT` is left to plain Python."""
KEY_START, KEY_END, SYMBOL, PARTNER, IS_LISTED, PART_WIDTH = range(6)
"""A row for each unit of the path at hand."""

MAX_EVENTS = 2000
SCRATCH = 16 * MAX_EVENTS


class SymbolTable(NamedTuple):
    rows: Ints
    weights: NDArray[np.float64]
    is_imported: int
    needs_surfaces: int
    needs_stems: int


class UnitIndex(NamedTuple):
    """A hash table with a key's hash and its unit in each slot, and two slots for each unit of its `capacity`.

    `sizes` counts the units, and the numbers in the keys of those that are not yet `known`.
    For the `n`th new unit, `news` has at `2 * n` the path that it is from, and next where its key ends in `keys`.
    """

    slots: NDArray[np.int64]
    capacity: int
    sizes: NDArray[np.int64]
    known: int
    news: Ints
    keys: Ints
    room: int


class CutPaths(NamedTuple):
    rows: Ints
    units: Ints
    weights: NDArray[np.float64]


def cut_paths(symbols: Any, text: Any, found: Any, index: Any, scratch: Any, cut: Any) -> int:
    """Fill `cut` for all the paths that were `found`. Return 0, or `FULL` if the index has no room."""
    keys, parts, _, _ = scratch
    used = 0
    for word in range(text.size):
        start = text.starts[word]
        for path in range(found.words[word], found.words[word + 1]):
            first, last, row = found.paths[path], found.paths[path + 1], PATH_WIDTH * path
            if index.sizes[0] + MAX_EVENTS + 3 > index.capacity or index.sizes[1] + 4 * SCRATCH > index.room:
                return FULL
            if last - first > 2 * MAX_EVENTS:
                continue
            if symbols.is_imported:
                count = _cut_tags(symbols.rows, found.events, first, last, keys, parts)
            else:
                length = text.starts[word + 1] - start - 1
                count = _cut_morphs(symbols, found.events, first, last, text.codes, start, length, scratch)
            if count < 0:
                continue
            weight = 0.0
            for event in range(first, last, 2):
                weight += symbols.weights[found.events[event]]
            cut.weights[path], cut.rows[row + FIRST_UNIT] = weight, used
            used = _number_units(symbols, keys, parts, count, path, index, cut, used)
            if used == FULL:
                return FULL
    return 0


def _number_units(symbols: Any, keys: Any, parts: Any, count: int, path: int, index: Any, cut: Any, used: int) -> int:
    """List a path's units after the first `used`, and fill its row. Return where they end, or `FULL`."""
    row, so_far, stem, is_blurred = PATH_WIDTH * path, STEM_SEED, 0, False
    for part in range(0, PART_WIDTH * count, PART_WIDTH):
        if not parts[part + IS_LISTED]:
            continue
        partner = parts[part + PARTNER]
        digest = _hashed(keys, parts[part + KEY_START], parts[part + KEY_END], KEY_SEED)
        if partner >= 0:
            digest = _hashed(keys, parts[partner + KEY_START], parts[partner + KEY_END], digest)
        slot = free_or_own_slot(index.slots, 2 * index.capacity, digest)
        if not index.slots[slot + 1]:
            if index.sizes[1] + 3 * SCRATCH > index.room:
                return FULL
            _copy_key(keys, parts, part, index)
            if partner >= 0:
                _copy_key(keys, parts, partner, index)
            _add_unit(index, slot, digest, path)
        cut.units[used] = unit = index.slots[slot + 1]
        used += 1
        kind, symbol = keys[parts[part + KEY_START]] - MORPH_KIND, SYMBOL_WIDTH * parts[part + SYMBOL]
        traits = symbols.rows[symbol + TRAITS]
        if traits & MAIN_ROOT and not kind & 1:
            cut.rows[row + ROOT_UNIT] = unit
        so_far = mixed(so_far, unit)
        if traits & EXTENDS_LEMMA:
            stem = so_far
        if traits & BLURS_STEM or kind > 1 or (traits & BLURS_AS_PREFIX and not kind):
            is_blurred = True
    cut.rows[row + END_UNIT] = used
    if stem and symbols.needs_stems:
        cut.rows[row + STEM_UNIT] = _other_unit(
            index, STEM_KIND, mixed(so_far if is_blurred else stem, is_blurred), path
        )
    bits: Any = np.float64(cut.weights[path]).view(np.int64)
    cut.rows[row + WEIGHT_UNIT] = _other_unit(index, WEIGHT_KIND, mixed(mixed(WEIGHT_SEED, bits >> 32), bits), path)
    return used


def _cut_tags(symbols: Any, events: Any, first: int, last: int, keys: Any, parts: Any) -> int:
    """Write the keys of an imported path's tags and runs of letters. Return how many there are."""
    size = part = after_root = 0
    is_in_run = False
    for event in range(first, last, 2):
        row = SYMBOL_WIDTH * events[event]
        is_letter = symbols[row + ROLE] == IS_LETTER
        if symbols[row + ROLE] == IS_WEIGHT:
            continue
        if is_letter and is_in_run:
            size -= 2
        else:
            _start_part(parts, part, size, 0 if is_letter else events[event])
            keys[size], keys[size + 1] = MORPH_KIND + after_root, LETTER_RUN
            size += 1 + is_letter
            part += PART_WIDTH
        keys[size], keys[size + 1], keys[size + 2] = symbols[row + NAME], END, END
        size += 3
        parts[part - PART_WIDTH + KEY_END] = size
        is_in_run = is_letter
        after_root |= is_letter
    return part // PART_WIDTH


def _cut_morphs(
    table: Any, events: Any, first: int, last: int, codes: Any, start: int, length: int, scratch: Any
) -> int:
    """Write the keys of a grammar's path, as `Lexicon.decode` reads it. Return how many there are, or -1.

    `waiting` has the text that no morph has taken yet, and `frames` where that of each open bracket starts.
    """
    symbols = table.rows
    keys, parts, waiting, frames = scratch
    last_taker = last - 2
    while last_taker >= first and not symbols[SYMBOL_WIDTH * events[last_taker] + TRAITS] & TAKES_TEXT:
        last_taker -= 2
    size = part = after_root = done = top = depth = frames[0] = 0
    letters_from, latest, needs_partners = first, -1, False
    for event in range(first, last, 2):
        row = SYMBOL_WIDTH * events[event]
        role, traits = symbols[row + ROLE], symbols[row + TRAITS]
        if role == IS_LETTER or role == IS_WEIGHT:  # noqa: SIM109 (a tuple is slow to compile)
            continue
        if (role == IS_RING_END and latest < 0) or (role == IS_CLOSE and not depth):  # a damaged machine
            return -1
        if role == IS_RING_END:
            keys[parts[latest + KEY_START]] += 2
            continue
        while done < events[event + 1]:
            waiting[top] = FIRST_LABEL + codes[start + done]
            top, done = top + 1, done + 1
        if role == IS_OPEN:
            depth += 1
            frames[depth] = top
            continue
        _start_part(parts, part, size, events[event])
        keys[size], keys[size + 1] = MORPH_KIND + after_root, symbols[row + NAME]
        size += 2
        if traits & SPELLED:
            for letter in range(letters_from, event, 2):
                keys[size] = symbols[SYMBOL_WIDTH * events[letter] + NAME]
                size += symbols[SYMBOL_WIDTH * events[letter] + ROLE] == IS_LETTER
            letters_from = event
        keys[size] = END
        size += 1
        if role == IS_CLOSE:
            depth -= 1
        else:
            latest = part
        is_inside = role == IS_CLOSE and traits & INFIX != 0 and (depth > 0 or frames[depth + 1] > 0)
        if traits & TAKES_TEXT:
            own = frames[depth + is_inside]
            for place in range(own, top):
                keys[size] = waiting[place]
                size += 1
            if is_inside:
                top = _bracket(waiting, own, top)
                parts[part + IS_LISTED] = 0
            else:
                top = own
            if event == last_taker and done < length and not is_inside:
                keys[size] = LEFT_OVER
                size += 1
                while done < length:
                    keys[size] = FIRST_LABEL + codes[start + done]
                    size, done = size + 1, done + 1
        keys[size] = END
        size += 1
        if size > SCRATCH // 2:
            return -1
        parts[part + KEY_END] = size
        part += PART_WIDTH
        after_root |= traits & MAIN_ROOT != 0
        needs_partners |= traits & SHARES_GLOSS != 0 or (table.needs_surfaces != 0 and role == IS_CLOSE)
    if top or done < length or (needs_partners and not _find_partners(table, parts, part)):
        return -1
    return part // PART_WIDTH


def _find_partners(table: Any, parts: Any, end: int) -> bool:
    """Give each piece of an entry its root, and each owner its displaced text. Say whether none has several."""
    for part in range(0, end, PART_WIDTH):
        own = SYMBOL_WIDTH * parts[part + SYMBOL]
        piece = table.rows[own + PIECE] if table.needs_surfaces and table.rows[own + ROLE] == IS_MORPH else 0
        for other in range(0, end, PART_WIDTH):
            its = SYMBOL_WIDTH * parts[other + SYMBOL]
            is_root = table.rows[own + TRAITS] & SHARES_GLOSS and table.rows[its + TRAITS] & MAIN_ROOT
            if is_root or (piece and other != part and table.rows[its + PIECE] == piece):
                if parts[part + PARTNER] >= 0:
                    return False
                parts[part + PARTNER] = other
    return True


def _start_part(parts: Any, part: int, key_start: int, symbol: int) -> None:
    parts[part + KEY_START], parts[part + SYMBOL] = key_start, symbol
    parts[part + PARTNER], parts[part + IS_LISTED] = -1, 1


def _bracket(waiting: Any, start: int, end: int) -> int:
    """Mark some of the waiting text as an infix. Return its new end."""
    for place in range(end, start, -1):
        waiting[place] = waiting[place - 1]
    waiting[start], waiting[end + 1] = INFIX_START, INFIX_END
    return end + 2


def _hashed(keys: Any, start: int, end: int, digest: int) -> int:
    for place in range(start, end):
        digest = mixed(digest, keys[place])
    return digest


def _copy_key(keys: Any, parts: Any, part: int, index: Any) -> None:
    for place in range(parts[part + KEY_START], parts[part + KEY_END]):
        index.keys[index.sizes[1]] = keys[place]
        index.sizes[1] += 1


def _add_unit(index: Any, slot: int, digest: int, path: int) -> None:
    unit = index.sizes[0]
    index.slots[slot], index.slots[slot + 1], index.sizes[0] = digest, unit, unit + 1
    index.news[2 * (unit - index.known)], index.news[2 * (unit - index.known) + 1] = path, index.sizes[1]


def _other_unit(index: Any, kind: int, digest: int, path: int) -> int:
    slot = free_or_own_slot(index.slots, 2 * index.capacity, digest)
    if not index.slots[slot + 1]:
        index.keys[index.sizes[1]] = kind
        index.sizes[1] += 1
        _add_unit(index, slot, digest, path)
    unit: int = index.slots[slot + 1]
    return unit


CUT_PATHS = Kernel(cut_paths)
