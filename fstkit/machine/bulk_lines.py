"""The compiled twin of `Lexicon.decode` and `as_tsv`: from paths straight to the bytes of their lines."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from fstkit.grammar.alphabet import nfd
from fstkit.machine import symbols as roles
from fstkit.machine.analysis import Morph, gloss_text
from fstkit.machine.automaton import FIRST_CHARACTER
from fstkit.machine.machine import Machine

ROLES = (roles.LETTER, roles.MORPH, roles.ROOT, roles.OPEN, roles.CLOSE, roles.WEIGHT, roles.RING_END)
LETTER, MORPH, ROOT, OPEN, CLOSE, WEIGHT, RING_END = range(len(ROLES))

# The columns of `Tables.symbols`. Those from TEXT on are numbers of texts.
ROLE, TAKES_TEXT, IS_INFIX, IS_SHOWN, IS_ROOT, IS_PIECE, COST, ORDER, ID = range(9)
TEXT, BEFORE, AFTER, GLOSS_BEFORE, GLOSS_AFTER = range(9, 14)
NOTHING, ZERO, TAB, INFIX_START, INFIX_END, ORIGIN, CHARACTERS = range(7)
FIXED_TEXTS = ("", "∅", "\t", "<", ">", "\tgrammar\n")

BASE, MASK = 1_000_003, (1 << 62) - 1
MAX_PATHS, MAX_MORPHS, MAX_LENGTH, MAX_EVENT_NUMBERS, MAX_PIECES = 256, 64, 256, 1024, 4096
FULL = -1

Numbers = NDArray[np.int64]

# A step of `render`. It allocates nothing, so numba need not count references to the arrays that it is given.
step = register_jitable(_nrt=False, forceinline=True)


class Tables(NamedTuple):
    """Text `t` is `text[starts[t]:starts[t + 1]]`. `roots` has a row for each of the sorted hashes in `keys`."""

    symbols: Numbers
    keys: Numbers
    roots: Numbers
    starts: Numbers
    text: NDArray[np.uint8]


def tables(machine: Machine) -> Tables:
    texts = [*FIXED_TEXTS, *machine.automaton.characters]
    ids: dict[str, int] = {}

    def add(*more: str) -> range:
        texts.extend(more)
        return range(len(texts) - len(more), len(texts))

    rows = []
    for symbol in machine.lexicon.symbols:
        morph = symbol.morph or Morph("", "", "")
        flags = symbol.takes_text, symbol.before == "<", morph.kind != "hidden", morph.kind == "root", morph.is_piece
        cost = round(float(symbol.text) * 10**roles.WEIGHT_DIGITS) if symbol.role == roles.WEIGHT else 0
        glosses = gloss_text(morph, False), gloss_text(morph, True)
        identity = ids.setdefault(symbol.written, len(ids) + 1)
        numbers = add(symbol.text, symbol.before, symbol.after, *glosses)
        rows.append([ROLES.index(symbol.role), *flags, cost, morph.order, identity, *numbers])
    keyed = sorted((_key(f"{nfd(root.headword)}\t{root.homonym}"), root) for root in machine.lexicon.roots.values())
    roots = [(root.order, add(root.gloss)[0]) for _, root in keyed]
    encoded = [text.encode() for text in texts]
    return Tables(
        np.array(rows, np.int64),
        np.array([key for key, _ in keyed], np.int64),
        np.array(roots, np.int64),
        np.cumsum([0, *map(len, encoded)]),
        np.frombuffer(b"".join(encoded), np.uint8).copy(),
    )


def _key(text: str) -> int:
    key = 0
    for byte in text.encode():
        key = key * BASE + byte & MASK
    return key


def render(tables: Any, codes: Any, starts: Any, found: Any, limit: int, out: Any, ends: Any) -> int:
    """Write at most `limit` lines for each word, and note in `ends` where they end. Return the size, or `FULL`.

    A word gets no lines, and is left to the ordinary code, if it has no path, very many, or two that tie.
    """
    symbols, _, _, spans, text = tables
    words, paths, events = found
    ranks = np.zeros((MAX_PATHS, MAX_MORPHS + 3), np.int64)  # weight, shown morphs, then each one's order, then -1
    glosses = np.zeros((MAX_PATHS, MAX_MORPHS + 1), np.int64)  # the gloss of each root, and last the main one's
    identities, ranked = np.zeros((2, MAX_PATHS), np.int64)
    line_starts = np.zeros(MAX_PATHS + 1, np.int64)
    pieces, waiting, frames = np.empty((3, MAX_PIECES), np.int64)
    used = 0
    for word in range(len(words) - 1):
        first, count, length = words[word], words[word + 1] - words[word], starts[word + 1] - starts[word] - 1
        is_plain, path = count <= MAX_PATHS and 0 < length <= MAX_LENGTH, 0
        while is_plain and path < count:
            own = paths[first + path], paths[first + path + 1]
            identities[path] = _weigh(tables, events, own, path, ranks, glosses)
            is_plain = identities[path] >= 0 and _rank(path, ranks, identities, ranked)
            path += 1

        lines, line_starts[0] = 0, used
        for place in range(min(count, limit) if is_plain else 0):
            path = ranked[place]
            own = paths[first + path], paths[first + path + 1]
            for index in range(length):
                pieces[index] = codes[starts[word] + index] - FIRST_CHARACTER + CHARACTERS
            size = _add_gloss_line(symbols, events, own, glosses, path, pieces, length)
            size = _add_segmentation(symbols, events, own, length, (pieces, waiting, frames), size)
            end = _write(pieces, size, spans, text, out, used)
            if end == FULL:
                return FULL
            if not _repeats(out, line_starts, lines, end):
                lines += 1
                used = line_starts[lines] = end
        ends[word + 1] = used
    return used


@step
def _weigh(tables: Any, events: Any, own: tuple[int, int], path: int, ranks: Any, glosses: Any) -> int:
    """Fill a path's rows of `ranks` and `glosses`. Return a hash of its morphs, or -1 if it is not for this code."""
    symbols, keys, roots, spans, text = tables
    cost = shown = morphs = key = identity = 0
    for event in range(own[0], own[1], 2):
        symbol = events[event]
        role, order = symbols[symbol, ROLE], symbols[symbol, ORDER]
        cost += symbols[symbol, COST]
        if role == ROOT:
            key = key * BASE + text[spans[TAB]] & MASK
        if role in (LETTER, ROOT):
            for index in range(spans[symbols[symbol, TEXT]], spans[symbols[symbol, TEXT] + 1]):
                key = key * BASE + text[index] & MASK
        if role in (MORPH, ROOT):
            identity = (identity * BASE + symbols[symbol, ID]) * BASE + key & MASK
            if role == ROOT:
                root = _find(keys, key)
                if root < 0:
                    return -1
                order, glosses[path, morphs], key = roots[root, 0], roots[root, 1], 0
                if symbols[symbol, IS_ROOT]:
                    glosses[path, MAX_MORPHS] = roots[root, 1]
            shown, morphs = shown + symbols[symbol, IS_SHOWN], morphs + 1
            if morphs == MAX_MORPHS:
                return -1
            ranks[path, morphs + 1] = order
    ranks[path, 0], ranks[path, 1], ranks[path, morphs + 2] = cost, shown, -1
    return identity if own[1] - own[0] < MAX_EVENT_NUMBERS else -1


@step
def _find(keys: Any, key: int) -> int:
    """Return the place of a key among sorted ones, or -1."""
    low, high = 0, len(keys)
    while low < high:
        middle = (low + high) >> 1
        if keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low if low < len(keys) and keys[low] == key else -1


@step
def _rank(path: int, ranks: Any, identities: Any, ranked: Any) -> bool:
    """Put a path in its place among the earlier ones in `ranked`. Return False if it ties with one."""
    place = path
    for other in range(path):
        column = int(ranks[path, 0] == ranks[other, 0])
        while ranks[path, column] == ranks[other, column] != -1:
            column += 1
        if ranks[path, column] == ranks[other, column] or identities[path] == identities[other]:
            return False
        place -= ranks[path, column] < ranks[other, column]
    for index in range(path, place, -1):
        ranked[index] = ranked[index - 1]
    ranked[place] = path
    return True


@step
def _add_gloss_line(
    symbols: Any, events: Any, own: tuple[int, int], glosses: Any, path: int, pieces: Any, size: int
) -> int:
    """Add the texts of the gloss line, between tabs, to the first `size` pieces. Return the new size."""
    pieces[size], size = TAB, size + 1
    morphs = after_root = 0
    for event in range(own[0], own[1], 2):
        symbol = events[event]
        if symbols[symbol, ROLE] in (MORPH, ROOT):
            # A root's own gloss text is only its joiner, which is on the side of the main root.
            pieces[size + after_root] = glosses[path, morphs] if symbols[symbol, ROLE] == ROOT else NOTHING
            if symbols[symbol, IS_PIECE]:
                pieces[size + after_root] = glosses[path, MAX_MORPHS]
            pieces[size + 1 - after_root] = symbols[symbol, GLOSS_BEFORE + after_root]
            size, morphs, after_root = size + 2, morphs + 1, after_root | symbols[symbol, IS_ROOT]
    pieces[size] = TAB
    return size + 1


@step
def _add_segmentation(symbols: Any, events: Any, own: tuple[int, int], length: int, scratch: Any, size: int) -> int:
    """Add the segmentation and the origin to `pieces`, which start with the word's characters. Return the new size.

    `waiting` has the texts that no morph has taken yet, and `frames` where those of each open bracket start.
    """
    pieces, waiting, frames = scratch
    done = top = depth = last = frames[0] = 0
    for event in range(own[0], own[1], 2):
        symbol = events[event]
        role = symbols[symbol, ROLE]
        if role in (LETTER, WEIGHT, RING_END):
            continue
        while done < events[event + 1]:
            waiting[top], top, done = pieces[done], top + 1, done + 1
        if role == OPEN:
            depth += 1
            frames[depth] = top
            continue
        depth -= role == CLOSE
        if role == CLOSE and symbols[symbol, IS_INFIX] and (depth > 0 or frames[depth + 1] > 0):
            _make_room(waiting, frames[depth + 1], top, 1)
            waiting[frames[depth + 1]], waiting[top + 1], top = INFIX_START, INFIX_END, top + 2
            continue
        pieces[size], size = symbols[symbol, BEFORE], size + 1
        if symbols[symbol, TAKES_TEXT]:
            pieces[size] = ZERO
            for index in range(frames[depth], top):
                pieces[size + index - frames[depth]] = waiting[index]
            last = size = size + max(top - frames[depth], 1)
            top = frames[depth]
        pieces[size], size = symbols[symbol, AFTER], size + 1
    rest = top + length - done if last else 0
    if rest:  # a rule may have inserted letters after the last morph
        _make_room(pieces, last, size, rest)
        for index in range(rest):
            pieces[last + index] = waiting[index] if index < top else pieces[done + index - top]
    pieces[size + rest] = ORIGIN
    return size + rest + 1


@step
def _make_room(items: Any, start: int, end: int, room: int) -> None:
    for index in range(end - 1, start - 1, -1):
        items[index + room] = items[index]


@step
def _write(pieces: Any, size: int, spans: Any, text: Any, out: Any, used: int) -> int:
    """Write the pieces' bytes after the first `used` of `out`. Return where they end, or `FULL`."""
    for place in range(size):
        piece = pieces[place]
        if used + spans[piece + 1] - spans[piece] > len(out):
            return FULL
        for index in range(spans[piece], spans[piece + 1]):
            out[used] = text[index]
            used += 1
    return used


@step
def _repeats(out: Any, line_starts: Any, lines: int, end: int) -> bool:
    """Say whether the line that ends at `end` is the same as one of the word's earlier `lines`."""
    start = line_starts[lines]
    for line in range(lines):
        if line_starts[line + 1] - line_starts[line] == end - start:
            shift, index = start - line_starts[line], start
            while index < end and out[index] == out[index - shift]:
                index += 1
            if index == end:
                return True
    return False
