"""Finding every path that reads a word. The search is written once, and runs interpreted or compiled by numba."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from fstkit.errors import bad_input
from fstkit.machine.automaton import MASK_BITS, SILENT, WORD_END, Automaton, Ints

MAX_WORD_LENGTH = 1000
MAX_PATHS = 100_000

MEMO_SIZE = 4096
FULL, TOO_MANY = -1, -2


class Paths(NamedTuple):
    """Word `w` has the paths `words[w]` to `words[w + 1]`, and path `p` the events `paths[p]` to `paths[p + 1]`.

    An event is two numbers: an output symbol, and how many of the word's characters had been read.
    """

    words: Ints
    paths: Ints
    events: Ints


def search(arrays: Any, codes: Any, starts: Any, stack: Any, dead: Any, words: Any, paths: Any, events: Any) -> int:
    """Fill `words`, `paths` and `events` by a depth-first search. Return 0, `FULL`, or `TOO_MANY` minus the word.

    The stack has four numbers a level: state, position, next arc, and the count of paths on entry. `dead` remembers
    states from which the rest of the word could not be read, so that optional zero morphs do not multiply the work.
    """
    first, label, output, target, ahead = arrays
    states = len(first)
    count = used = 0
    for word in range(len(starts) - 1):
        top = 0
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
                if stack[top + 3] == count:
                    dead[(state + 61 * position) % MEMO_SIZE] = position * states + state
                top -= 4
                continue
            stack[top + 2] = arc + 1
            if label[arc] == WORD_END:
                if count - words[word] == MAX_PATHS:
                    return TOO_MANY - word
                if count + 1 == len(paths) or used + top // 2 + 2 > len(events):
                    return FULL
                for level in range(0, top + 4, 4):
                    taken = stack[level + 2] - 1
                    if output[taken]:
                        events[used] = output[taken]
                        events[used + 1] = stack[level + 1] - starts[word] + (label[taken] > WORD_END)
                        used += 2
                count += 1
                paths[count] = used
                continue
            state, position = target[arc], position + (label[arc] != SILENT)
            is_dead = dead[(state + 61 * position) % MEMO_SIZE] == position * states + state
            if ahead[state] >> codes[position] % MASK_BITS & 1 and not is_dead:
                top += 4
                stack[top], stack[top + 1], stack[top + 2], stack[top + 3] = state, position, first[state], count
        words[word + 1] = count
    return 0


@cache
def compiled(kernel: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a kernel. Importing numba takes most of a second, so this pays only for bulk work."""
    import numba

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
    known = [ord(character) for character in automaton.characters]
    table = np.full(max(known, default=0) + 2, len(known) + WORD_END + 1, np.int32)
    table[known] = list(automaton.labels.values())
    codes = table[np.minimum(points, len(table) - 1)]
    codes[starts[1:] - 1] = WORD_END
    return codes, starts


def find_paths(automaton: Automaton, words: Sequence[str], *, bulk: bool = False) -> Paths:
    """Look up decomposed words. `bulk` chooses the compiled search."""
    return find_encoded(automaton, words, *encode(automaton, words), bulk=bulk)


def find_encoded(automaton: Automaton, words: Sequence[str], codes: Ints, starts: Ints, *, bulk: bool) -> Paths:
    depth = (int(np.diff(starts).max(initial=0)) + 1) * (automaton.silent_run + 1)
    room = 16 * len(words) + 16
    while True:
        found = Paths(np.zeros(len(starts), np.int32), np.zeros(room, np.int32), np.empty(48 * room, np.int32))
        arguments = (codes, starts, np.empty(4 * depth, np.int64), np.full(MEMO_SIZE, -1, np.int64), *found)
        if bulk:
            status = compiled(search)(tuple(automaton.arrays), *arguments)
        else:
            status = search(automaton.views, *(array.data for array in arguments))
        if status == 0:
            return found
        if status != FULL:
            cause = f"`{words[TOO_MANY - status]}` has more than {MAX_PATHS:,} analyses"
            raise bad_input(cause, "Look for optional slots with zero morphs, and constrain them.")
        room *= 8
