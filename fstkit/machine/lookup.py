"""Finding every path that reads a word. The search is written once, and runs interpreted or compiled by numba."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from fstkit.errors import bad_input
from fstkit.machine.automaton import MASK_BITS, SILENT, WORD_END, Automaton, Ints
from fstkit.machine.flags import FORBIDDEN, setting_after

MAX_WORD_LENGTH = 1000
MAX_PATHS = 100_000
MAX_STEPS = 3_000_000
"""Ends the search for one word where flags or silent loops multiply its dead ends."""

MEMO_SIZE, LEVEL = 4096, 4
FULL, TOO_MANY = -1, -2


class Paths(NamedTuple):
    """Word `w` has the paths `words[w]` to `words[w + 1]`, and path `p` the events `paths[p]` to `paths[p + 1]`.

    An event is two numbers: an output symbol, and how many of the word's characters had been read.
    """

    words: Ints
    paths: Ints
    events: Ints


def search(arrays: Any, flags: Any, has_loops: bool, text: Any, scratch: Any, found: Any) -> int:
    """Fill the `Paths` in `found` by a depth-first search. Return 0, `FULL`, or `TOO_MANY` minus the word.

    The stack has `LEVEL` numbers a level: state, position, next arc, and a mark. Where `flags` is None, the mark is the
    count of paths on entry, and `dead` remembers states from which the rest of the word could not be read, so that
    optional zero morphs do not multiply the work. numba compiles that case apart, so it pays nothing for the other.

    With flags or silent loops, a dead end depends on the way there, and the mark is the setting that the flag on the
    way in replaced. As in foma, a silent loop is gone round once.
    """
    first, label, output, target, ahead = arrays
    codes, starts = text
    stack, dead, settings = scratch
    words, paths, events = found
    states = len(first)
    count = used = 0
    for word in range(len(starts) - 1):
        top = steps = 0
        stack[0], stack[1], stack[2], stack[3] = 0, starts[word], first[0], count
        while top >= 0:
            state, position, arc = stack[top], stack[top + 1], stack[top + 2]
            code, last = codes[position], first[state + 1]
            while (
                arc < last
                and label[arc] != code
                and (label[arc] != SILENT or not ahead[target[arc]] >> code % MASK_BITS & 1)
            ):
                arc = last if label[arc] > code else arc + 1
            if arc == last:
                if flags is None:
                    if stack[top + 3] == count:
                        dead[(state + 61 * position) % MEMO_SIZE] = position * states + state
                elif top and output[stack[top - LEVEL + 2] - 1] < 0:
                    settings[flags[3 * ~output[stack[top - LEVEL + 2] - 1] + 1]] = stack[top + 3]
                top -= LEVEL
                continue
            stack[top + 2] = arc + 1
            if label[arc] == WORD_END:
                if count - words[word] == MAX_PATHS:
                    return TOO_MANY - word
                if count + 1 == len(paths) or used + top // 2 + 2 > len(events):
                    return FULL
                used = _add_events(arrays, stack, top, starts[word], events, used)
                count += 1
                paths[count] = used
                continue
            state, position, mark = target[arc], position + (label[arc] != SILENT), count
            if not ahead[state] >> codes[position] % MASK_BITS & 1:
                continue
            if flags is None:
                if dead[(state + 61 * position) % MEMO_SIZE] == position * states + state:
                    continue
            else:
                steps += 1
                if steps > MAX_STEPS:
                    return TOO_MANY - word
                if top + 2 * LEVEL > len(stack):
                    return FULL
                if has_loops and _visits(stack, top, state, position) == 2:
                    continue
                if output[arc] < 0:
                    row = 3 * ~output[arc]
                    feature = flags[row + 1]
                    setting = setting_after(flags[row], feature, flags[row + 2], settings)
                    if setting == FORBIDDEN:
                        continue
                    mark, settings[feature] = settings[feature], setting
            top += LEVEL
            stack[top], stack[top + 1], stack[top + 2], stack[top + 3] = state, position, first[state], mark
        words[word + 1] = count
    return 0


def _add_events(arrays: Any, stack: Any, top: int, start: int, events: Any, used: int) -> int:
    """Write the events of the path that is on the stack after the first `used` numbers. Return where they end."""
    _, label, output, _, _ = arrays
    for level in range(0, top + LEVEL, LEVEL):
        taken = stack[level + 2] - 1
        if output[taken] > 0:
            events[used] = output[taken]
            events[used + 1] = stack[level + 1] - start + (label[taken] > WORD_END)
            used += 2
    return used


def _visits(stack: Any, top: int, state: int, position: int) -> int:
    """Count how often the path on the stack has been in a state at this position."""
    visits = 0
    while top >= 0 and stack[top + 1] == position:
        visits += stack[top] == state
        top -= LEVEL
    return visits


@cache
def compiled(kernel: Callable[..., Any], *helpers: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a kernel with the functions that it calls. Importing numba is slow, so this pays only for bulk work."""
    import numba
    from numba.extending import register_jitable

    for helper in helpers:
        register_jitable(_nrt=False, forceinline=True)(helper)
    try:
        return numba.njit(cache=True, nogil=True)(kernel)
    except RuntimeError:  # no folder is writable
        return numba.njit(nogil=True)(kernel)


def encode(automaton: Automaton, words: Sequence[str]) -> tuple[Ints, Ints]:
    """Return the words' labels, each word followed by `WORD_END`, and where each word starts."""
    lengths = np.fromiter(map(len, words), np.int32, len(words))
    if lengths.max(initial=0) > MAX_WORD_LENGTH:
        cause = f"`{words[int(lengths.argmax())][:30]}...` is longer than {MAX_WORD_LENGTH:,} characters"
        raise bad_input(cause, "Check that the input is text. If it has no spaces between its words, add `--unspaced`.")
    starts = np.zeros(len(words) + 1, np.int32)
    np.cumsum(lengths + 1, out=starts[1:])
    points = np.frombuffer("\n".join([*words, ""]).encode("utf-32-le", "surrogatepass"), np.uint32)
    table = automaton.label_table
    codes = table[np.minimum(points, len(table) - 1)]
    codes[starts[1:] - 1] = WORD_END
    return codes, starts


def find_paths(automaton: Automaton, words: Sequence[str], *, bulk: bool = False) -> Paths:
    """Look up decomposed words. `bulk` chooses the compiled search."""
    return find_encoded(automaton, words, *encode(automaton, words), bulk=bulk)


def find_encoded(automaton: Automaton, words: Sequence[str], codes: Ints, starts: Ints, *, bulk: bool) -> Paths:
    depth = (int(np.diff(starts).max(initial=0)) + 1) * (automaton.silent_run + 1) + 1
    room = 16 * len(words) + 16
    flags = automaton.flag_table.ravel() if automaton.flags or automaton.has_loops else None
    while True:
        found = Paths(np.zeros(len(starts), np.int32), np.zeros(room, np.int32), np.empty(48 * room, np.int32))
        scratch = [
            np.empty(LEVEL * depth, np.int64),
            np.full(MEMO_SIZE, -1, np.int64),
            np.zeros(automaton.feature_count, np.int64),
        ]
        groups = (codes, starts), tuple(scratch), tuple(found)
        if bulk:
            kernel = compiled(search, _add_events, _visits, setting_after)
            status = kernel(tuple(automaton.arrays), flags, automaton.has_loops, *groups)
        else:
            views = ([array.data for array in group] for group in groups)
            status = search(automaton.views, None if flags is None else flags.data, automaton.has_loops, *views)
        if status == 0:
            return found
        if status != FULL:
            cause = f"`{words[TOO_MANY - status]}` has more than {MAX_PATHS:,} analyses, or too many ways to try"
            raise bad_input(cause, "Look for optional slots with zero morphs, and constrain them.")
        room *= 8
        if automaton.has_loops:
            depth *= 8
