"""Finding every path that reads a word. The search is written once, and runs interpreted or compiled by numba."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.errors import bad_input
from fstkit.machine.arc_masks import FIELD
from fstkit.machine.automaton import SILENT, WORD_END, Automaton, Ints
from fstkit.machine.flags import FORBIDDEN, setting_after
from fstkit.machine.native import Kernel

MAX_WORD_LENGTH = 1000
MAX_PATHS = 100_000
MAX_STEPS = 3_000_000
"""Ends the search for one word where flags or silent loops multiply its dead ends."""

MEMO_SIZE, LEVEL, LOW_HALF = 4096, 3, (1 << 32) - 1
FULL, TOO_DEEP, TOO_MANY = -1, -2, -3
PLAIN, FLAGGED, LOOPING = range(3)


class Paths(NamedTuple):
    """Word `w` has the paths `words[w]` to `words[w + 1]`, and path `p` the events `paths[p]` to `paths[p + 1]`.

    An event is two numbers: an output symbol, and how many of the word's characters had been read.
    """

    words: Ints
    paths: Ints
    events: Ints

    def events_of(self, path: int) -> Iterator[tuple[int, int]]:
        numbers = self.events[self.paths[path] : self.paths[path + 1]].tolist()
        return zip(numbers[::2], numbers[1::2], strict=True)


class Words(NamedTuple):
    """Word `w` has the labels `codes[starts[w]:starts[w + 1]]`, of which the last is `WORD_END`."""

    codes: Ints
    starts: Ints
    size: int


class _Room(NamedTuple):
    """The search's scratch. `agenda`, `trail` and `undo` have room for `stacks` numbers each.

    `agenda` has the arcs still to follow: each, then the position that it reads and the level that it leaves.
    `trail` has a level for each arc of the path: the arc, its position, and the position and state that it leads to.
    `undo` has for each flag on the path its level, its feature, and the setting that it replaced.
    `wanted` has the bits of the text ahead at each position of the word.
    """

    agenda: Any
    trail: Any
    undo: Any
    wanted: Any
    entered: Any
    settings: Any
    stacks: int
    paths: int
    events: int


def search(arrays: Any, sight: Any, flags: Any, mode: int, text: Any, room: Any, found: Any) -> int:
    """Fill the `Paths` in `found` by a depth-first search. Return 0, `FULL`, `TOO_DEEP`, or `TOO_MANY` minus the word.

    In the `PLAIN` mode, `entered` remembers the places on no path that was found, so that optional zero morphs do not
    multiply the work. With flags or silent loops, a dead end depends on the way there. As in foma, a silent loop is
    gone round once.
    """
    first, label, output, target, _ = arrays
    masks, bits, kept = sight
    codes, starts, word_count = text
    agenda, trail, undo, wanted, entered, settings, stacks, path_room, event_room = room
    words, paths, events = found
    count = used = 0
    for word in range(word_count):
        start = starts[word]
        ahead = 0
        for position in range(starts[word + 1] - 1, start - 1, -1):
            wanted[position - start] = ahead = (ahead & kept) << FIELD | bits[codes[position]]
        state = top = level = undone = steps = 0
        position = start
        trail[2] = position << 32
        while state >= 0:
            # List the arcs that may go on from here. Counting them without a branch is what makes the search fast.
            low, high, ahead = first[state], first[state + 1], wanted[position - start]
            if top + LEVEL * (high - low + 1) > stacks or level + 2 * LEVEL > stacks:
                return TOO_DEEP
            for arc in range(high - 1, low - 1, -1):
                agenda[top], agenda[top + 1] = arc, position << 32 | level
                top += 2 * (masks[arc] & ahead == ahead)

            # Follow the last arc that was listed, or the one before it, until one leads somewhere.
            state = -1
            while top and state < 0:
                top -= 2
                arc, position, level = agenda[top], agenda[top + 1] >> 32, (agenda[top + 1] & LOW_HALF) + LEVEL
                reads = label[arc] != SILENT
                if reads & (label[arc] != codes[position]):
                    continue
                trail[level], trail[level + 1] = arc, position
                if label[arc] == WORD_END:
                    if count - words[word] == MAX_PATHS:
                        return TOO_MANY - word
                    if count + 1 == path_room or used + level + 2 > event_room:
                        return FULL
                    used = _add_events(arrays, trail, level, start, entered, events, used)
                    count += 1
                    paths[count] = used
                    continue
                position += reads
                trail[level + 2] = place = position << 32 | target[arc]
                if mode == PLAIN:
                    if entered[_memo_slot(place)] == place:
                        continue
                    entered[_memo_slot(place)] = place
                else:
                    steps += 1
                    if steps > MAX_STEPS:
                        return TOO_MANY - word
                    if mode == LOOPING and _earlier_visits(trail, level) == 2:
                        continue
                    undone = _undo_flags(undo, undone, level, settings)
                    if output[arc] < 0:
                        row = 3 * ~output[arc]
                        feature = flags[row + 1]
                        setting = setting_after(flags[row], feature, flags[row + 2], settings)
                        if setting == FORBIDDEN:
                            continue
                        undo[undone], undo[undone + 1], undo[undone + 2] = level, feature, settings[feature]
                        settings[feature] = setting
                        undone += LEVEL
                state = target[arc]
        _undo_flags(undo, undone, 0, settings)
        words[word + 1] = count
    return 0


def _memo_slot(place: int) -> int:
    return place + 61 * (place >> 32) & MEMO_SIZE - 1


def _add_events(arrays: Any, trail: Any, last: int, start: int, entered: Any, events: Any, used: int) -> int:
    """Write the events of the trail after the first `used` numbers, and free its places. Return where they end."""
    _, label, output, _, _ = arrays
    for level in range(LEVEL, last + LEVEL, LEVEL):
        arc = trail[level]
        entered[_memo_slot(trail[level - 1])] = -1
        events[used], events[used + 1] = output[arc], trail[level + 1] - start + (label[arc] > WORD_END)
        used += 2 * (output[arc] > 0)
    return used


def _earlier_visits(trail: Any, level: int) -> int:
    """Count how often the trail has already been at the place that a level leads to."""
    place, visits = trail[level + 2], 0
    while level and trail[level - 1] >> 32 == place >> 32:
        visits += trail[level - 1] == place
        level -= LEVEL
    return visits


def _undo_flags(undo: Any, size: int, level: int, settings: Any) -> int:
    """Take back what the flags from a level on have set. Return the new size of `undo`."""
    while size and undo[size - LEVEL] >= level:
        size -= LEVEL
        settings[undo[size + 1]] = undo[size + 2]
    return size


SEARCH = Kernel(search)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def text_of(points: NDArray[Any]) -> str:
    return points.tobytes().decode("utf-32-le", "surrogatepass")


def encode(automaton: Automaton, words: Sequence[str], points: NDArray[np.uint32] | None = None) -> Words:
    """Turn decomposed words into labels. `points` are their `code_points`, with a line break after each."""
    lengths = np.fromiter(map(len, words), np.int32, len(words))
    if lengths.max(initial=0) > MAX_WORD_LENGTH:
        cause = f"`{words[int(lengths.argmax())][:30]}...` is longer than {MAX_WORD_LENGTH:,} characters"
        raise bad_input(cause, "Check that the input is text. If it has no spaces between its words, add `--unspaced`.")
    starts = np.zeros(len(words) + 1, np.int32)
    np.cumsum(lengths + 1, out=starts[1:])
    if points is None:
        points = code_points("\n".join([*words, ""]))
    codes = automaton.label_table.take(points, mode="clip")
    codes[starts[1:] - 1] = WORD_END
    return Words(codes, starts, len(words))


def find_paths(automaton: Automaton, words: Sequence[str], *, bulk: bool = False) -> Paths:
    """Look up decomposed words. `bulk` chooses the compiled search."""
    return find_encoded(automaton, words, encode(automaton, words), bulk=bulk)


def find_encoded(automaton: Automaton, words: Sequence[str], encoded: Words, *, bulk: bool) -> Paths:
    longest = int(np.diff(encoded.starts).max(initial=0))
    stacks = LEVEL * ((longest + 1) * (automaton.silent_run + 1) + 256)
    size, flags = 8 * len(words) + 16, automaton.flag_table.ravel()
    mode = LOOPING if automaton.has_loops else FLAGGED if automaton.flags else PLAIN
    sight = automaton.far_masks if bulk else automaton.near_masks
    while True:
        found = Paths(np.zeros(len(words) + 1, np.int32), np.zeros(size, np.int32), np.empty(48 * size, np.int32))
        agenda, trail, undo = np.empty((3, stacks), np.int64)
        entered, settings = np.full(MEMO_SIZE, -1, np.int64), np.zeros(automaton.feature_count, np.int64)
        room = _Room(agenda, trail, undo, np.empty(longest, np.int64), entered, settings, stacks, size, 48 * size)
        if bulk:
            status = SEARCH(automaton.arrays, sight, flags, mode, encoded, room, found)
        else:
            text, arrays = _views(encoded), automaton.views
            status = search(arrays, _views(sight), flags.data, mode, text, _views(room), _views(found))
        if status == 0:
            return found
        if status == FULL:
            size *= 8
        elif status == TOO_DEEP:
            stacks *= 8
        else:
            cause = f"`{words[TOO_MANY - status]}` has more than {MAX_PATHS:,} analyses, or too many ways to try"
            raise bad_input(cause, "Look for optional slots with zero morphs, and constrain them.")


def _views(group: tuple[Any, ...]) -> list[Any]:
    """Give arrays a form that plain Python indexes quickly."""
    return [item.data if isinstance(item, np.ndarray) else item for item in group]
