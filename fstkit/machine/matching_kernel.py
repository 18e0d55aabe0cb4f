"""The kernel that finds what an automaton accepts among all that a text may stand for, with or without edits.

It takes one step at a time from an agenda. A step either reads on in a piece of text that was chosen earlier, or
chooses the next pieces: the meanings of what is typed at its place, and the edits that it can still make there.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from fstkit.machine.automaton import Ints
from fstkit.machine.native import Kernel
from fstkit.machine.subset_kernel import END_ARC, END_POINT, FIRST_ARC, START, SUBSET_WIDTH, expand

SUBSET, PLACE, EDITS, NOTE, SIZE, PIECE, PIECE_END, SECOND, SECOND_END, STEP = range(10)
"""A step on the agenda. After `SIZE` characters, it has still to read one piece of `pool`, and then a second."""
DONE, OUT_OF_SUBSETS, OUT_OF_ROOM = 0, 1, 2
MAX_SIZE, AGENDA = 4096, 1 << 20
MAX_STEPS = 20_000_000
LINE_BREAK = 10


class Meanings(NamedTuple):
    """A trie of typed texts. Node `n` has the edges `first[n]` to `first[n + 1]`, and edge `e` leads to node `e + 1`.

    From `listed[n]` to `listed[n + 1]` the pool has the node's meanings, each as its note, its length and its text.
    With `longest_only`, a typed text hides the shorter ones that it starts with.
    """

    first: Ints
    points: Ints
    listed: Ints
    longest_only: int


class Edits(NamedTuple):
    """Just `distance` letters must be added, dropped, replaced or exchanged, and no `banned` character brought in.

    `digraphs` has the start and end in the pool of each letter of several characters.
    """

    distance: int
    digraphs: Ints
    digraph_count: int
    banned: Ints
    banned_count: int


class Matches(NamedTuple):
    """Each match is a line of `text`, and a word and its highest note in `rows`. `sizes` has how much of each is used.

    A word is marked as `abandoned` if its search outgrows the limits.
    """

    text: Ints
    rows: Ints
    sizes: Ints
    room: int
    abandoned: Ints


def match_words(arrays: Any, subsets: Any, meanings: Any, edits: Any, words: Any, scratch: Any, out: Any) -> int:
    """Add each word's matches to `out`, from the word `out.sizes[2]` on, and leave there where the search stopped.

    `words` has the pool, where each word starts in it, how many there are, the lowest note wanted for each, and the
    bits of the labels of which one must be read to come to that note.
    """
    pool, starts, count, lowest, telltales = words
    agenda, spelled = scratch
    for word in range(out.sizes[2], count):
        end, used, matches, steps = starts[word + 1] - 1, out.sizes[0], out.sizes[1], 0
        top = _push(agenda, 0, START, starts[word], edits.distance, 0, 0, 0, 0)
        while top:
            top, steps = top - STEP, steps + 1
            subset, place, left, note = agenda[top], agenda[top + PLACE], agenda[top + EDITS], agenda[top + NOTE]
            size, piece, piece_end = agenda[top + SIZE], agenda[top + PIECE], agenda[top + PIECE_END]
            second, second_end = agenda[top + SECOND], agenda[top + SECOND_END]
            while subset:
                row = SUBSET_WIDTH * subset
                if not subsets.rows[row + FIRST_ARC] and not expand(arrays, subsets, subset):
                    return OUT_OF_SUBSETS
                if piece == piece_end:
                    piece, piece_end, second = second, second_end, second_end
                if piece == piece_end or size == MAX_SIZE:
                    break
                spelled[size] = point = pool[piece] if piece >= 0 else subsets.points[~piece]
                arc = _find(subsets.points, subsets.rows[row + FIRST_ARC], subsets.rows[row + END_ARC], point)
                subset, size, piece = subsets.targets[arc] if arc >= 0 else 0, size + 1, piece + 1
            if not subset or (note < lowest[word] and not subsets.readable[subset] & telltales[word]):
                continue
            if size == MAX_SIZE or steps > MAX_STEPS:
                top = AGENDA
            low, high = subsets.rows[SUBSET_WIDTH * subset + FIRST_ARC], subsets.rows[SUBSET_WIDTH * subset + END_ARC]
            if place == end and not left and note >= lowest[word] and low < high and subsets.points[low] == END_POINT:
                if used + size >= out.room:
                    return OUT_OF_ROOM
                for character in range(size):
                    out.text[used + character] = spelled[character]
                out.text[used + size], out.rows[2 * matches], out.rows[2 * matches + 1] = LINE_BREAK, word, note
                used, matches = used + size + 1, matches + 1
            top = _push_meanings(meanings, pool, end, agenda, top, subset, place, left, note, size)
            if left:
                top = _push_edits(subsets, edits, pool, end, agenda, top, subset, place, left - 1, size)
            if top >= AGENDA:
                top, used, matches, out.abandoned[word] = 0, out.sizes[0], out.sizes[1], 1
        out.sizes[0], out.sizes[1], out.sizes[2] = used, matches, word + 1
    return DONE


def _push(agenda: Any, top: int, subset: int, place: int, left: int, note: int, size: int, start: int, end: int) -> int:
    """Add a step that reads from `start` to `end` of the pool. A full agenda has one spare row, and stays full."""
    agenda[top + SUBSET], agenda[top + PLACE], agenda[top + EDITS], agenda[top + NOTE] = subset, place, left, note
    agenda[top + SIZE], agenda[top + PIECE], agenda[top + PIECE_END] = size, start, end
    agenda[top + SECOND] = agenda[top + SECOND_END] = 0
    return top + STEP if top + STEP < AGENDA else AGENDA


def _push_meanings(
    meanings: Any, pool: Any, end: int, agenda: Any, top: int, subset: int, place: int, left: int, note: int, size: int
) -> int:
    node, bottom = 0, top
    while place < end:
        node = _find(meanings.points, meanings.first[node], meanings.first[node + 1], pool[place]) + 1
        if not node:
            break
        place += 1
        meaning = meanings.listed[node]
        if meanings.longest_only and meaning < meanings.listed[node + 1]:
            top = bottom
        while meaning < meanings.listed[node + 1]:
            start, its_note = meaning + 2, pool[meaning]
            meaning = start + pool[meaning + 1]
            top = _push(agenda, top, subset, place, left, its_note if its_note > note else note, size, start, meaning)
    return top


def _push_edits(
    subsets: Any, edits: Any, pool: Any, end: int, agenda: Any, top: int, subset: int, place: int, left: int, size: int
) -> int:
    """A piece that starts at `~arc` reads the one character of that arc."""
    low, high = subsets.rows[SUBSET_WIDTH * subset + FIRST_ARC], subsets.rows[SUBSET_WIDTH * subset + END_ARC]
    for typed in range(-2, edits.digraph_count):  # nothing, one character, or a digraph
        after = place if typed == -2 else _letter_end(edits, pool, typed, place, end)
        if after < 0:
            continue
        for letter in range(low, high + edits.digraph_count):
            if letter < high:
                start, stop, point = ~letter, ~letter + 1, subsets.points[letter]
                is_wanted = point != END_POINT and _find(edits.banned, 0, edits.banned_count, point) < 0
            else:
                start, stop = edits.digraphs[2 * (letter - high)], edits.digraphs[2 * (letter - high) + 1]
                is_wanted = _find(subsets.points, low, high, pool[start]) >= 0
            if is_wanted:
                top = _push(agenda, top, subset, after, left, 0, size, start, stop)
        if typed == -2:
            continue
        for second in range(-2, edits.digraph_count):  # the letter is dropped, or comes after the next
            beyond = after if second == -2 else _letter_end(edits, pool, second, after, end)
            if beyond >= 0:
                step, top = top, _push(agenda, top, subset, beyond, left, 0, size, after, beyond)
                if second > -2:
                    agenda[step + SECOND], agenda[step + SECOND_END] = place, after
    return top


def _letter_end(edits: Any, pool: Any, digraph: int, place: int, end: int) -> int:
    """Return where a digraph, or for -1 any one character, ends if it is typed at a place. Else return -1."""
    if digraph < 0:
        return place + 1 if place < end else -1
    for character in range(edits.digraphs[2 * digraph], edits.digraphs[2 * digraph + 1]):
        if place == end or pool[place] != pool[character]:
            return -1
        place += 1
    return place


def _find(points: Any, start: int, end: int, point: int) -> int:
    """Return the place of a code point among sorted ones, or -1."""
    count = end - start
    while count > 1:
        half = count >> 1
        start += half if points[start + half] <= point else 0
        count -= half
    return start if count and points[start] == point else -1


MATCH_WORDS = Kernel(match_words)
