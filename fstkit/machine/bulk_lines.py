"""The compiled twin of `Lexicon.decode` and `formats.as_tsv`: from paths straight to the bytes of their lines."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fstkit.grammar.alphabet import nfd
from fstkit.machine import symbols as roles
from fstkit.machine.analysis import Morph, gloss_text
from fstkit.machine.automaton import FIRST_CHARACTER
from fstkit.machine.machine import Machine

ROLES = (roles.LETTER, roles.MORPH, roles.ROOT, roles.OPEN, roles.CLOSE)
LETTER, MORPH, ROOT, OPEN, CLOSE = range(len(ROLES))

# The columns of `Tables.symbols`. Those from TEXT on are numbers of texts.
ROLE, TAKES_TEXT, IS_INFIX, IS_SHOWN, IS_ROOT, ORDER, ID, TEXT, BEFORE, AFTER, GLOSS_BEFORE, GLOSS_AFTER = range(12)
NOTHING, ZERO, TAB, INFIX_START, INFIX_END, ORIGIN, CHARACTERS = range(7)
FIXED_TEXTS = ("", "∅", "\t", "<", ">", "\tgrammar\n")

BASE, MASK = 1_000_003, (1 << 62) - 1
MAX_PATHS, MAX_MORPHS = 256, 64
FULL = -1

Numbers = NDArray[np.int64]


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
        flags = symbol.takes_text, symbol.before == "<", morph.kind != "hidden", morph.kind == "root"
        glosses = gloss_text(morph, False), gloss_text(morph, True)
        identity = ids.setdefault(symbol.written, len(ids) + 1)
        numbers = add(symbol.text, symbol.before, symbol.after, *glosses)
        rows.append([ROLES.index(symbol.role), *flags, morph.order, identity, *numbers])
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
    symbols, keys, roots, spans, text = tables
    words, paths, events = found
    ranks = np.zeros((MAX_PATHS, MAX_MORPHS + 2), np.int64)  # shown morphs, then each one's order, then -1
    chosen = np.zeros((MAX_PATHS, MAX_MORPHS), np.int64)  # the gloss of each root
    identities, ranked = np.zeros(MAX_PATHS, np.int64), np.zeros(MAX_PATHS, np.int64)
    pieces, waiting, frames = np.empty((3, 4096), np.int64)  # a line's texts, those that no morph has taken, and stack
    used = 0
    for word in range(len(words) - 1):
        first, count, length = words[word], words[word + 1] - words[word], starts[word + 1] - starts[word] - 1
        is_plain = count <= MAX_PATHS and 0 < length <= 256
        for path in range(count if is_plain else 0):
            shown = morphs = key = identity = 0
            for event in range(paths[first + path], paths[first + path + 1], 2):
                symbol = events[event]
                role, order = symbols[symbol, ROLE], symbols[symbol, ORDER]
                if role in (LETTER, ROOT):
                    if role == ROOT:
                        key = key * BASE + text[spans[TAB]] & MASK
                    for index in range(spans[symbols[symbol, TEXT]], spans[symbols[symbol, TEXT] + 1]):
                        key = key * BASE + text[index] & MASK
                if role in (MORPH, ROOT) and morphs < MAX_MORPHS:
                    identity = (identity * BASE + symbols[symbol, ID]) * BASE + key & MASK
                    if role == ROOT:
                        root = min(np.searchsorted(keys, key), len(keys) - 1)
                        is_plain &= keys[root] == key
                        order, chosen[path, morphs], key = roots[root, 0], roots[root, 1], 0
                    shown, morphs = shown + symbols[symbol, IS_SHOWN], morphs + 1
                    ranks[path, morphs] = order
            is_plain &= morphs < MAX_MORPHS and paths[first + path + 1] - paths[first + path] < 1024
            ranks[path, 0], ranks[path, morphs + 1], identities[path] = shown, -1, identity
            place = path
            for other in range(path):
                column = 0
                while ranks[path, column] == ranks[other, column] != -1:
                    column += 1
                is_plain &= ranks[path, column] != ranks[other, column] and identity != identities[other]
                place -= ranks[path, column] < ranks[other, column]
            for index in range(path, place, -1):
                ranked[index] = ranked[index - 1]
            ranked[place] = path

        for path in ranked[: min(count, limit) if is_plain else 0]:
            size = 0
            for index in range(length):
                pieces[index] = codes[starts[word] + index] - FIRST_CHARACTER + CHARACTERS
            pieces[length], size = TAB, length + 1

            morphs = after_root = 0
            for event in range(paths[first + path], paths[first + path + 1], 2):
                symbol = events[event]
                if symbols[symbol, ROLE] in (MORPH, ROOT):
                    # A root's own gloss text is only its joiner, which is on the side of the main root.
                    gloss = chosen[path, morphs] if symbols[symbol, ROLE] == ROOT else NOTHING
                    pieces[size + after_root] = gloss
                    pieces[size + 1 - after_root] = symbols[symbol, GLOSS_BEFORE + after_root]
                    size, morphs, after_root = size + 2, morphs + 1, after_root | symbols[symbol, IS_ROOT]
            pieces[size], size = TAB, size + 1

            done = top = depth = last = frames[0] = 0
            for event in range(paths[first + path], paths[first + path + 1], 2):
                symbol = events[event]
                role = symbols[symbol, ROLE]
                if role == LETTER:
                    continue
                while done < events[event + 1]:
                    waiting[top], top, done = pieces[done], top + 1, done + 1
                if role == OPEN:
                    depth += 1
                    frames[depth] = top
                    continue
                depth -= role == CLOSE
                if role == CLOSE and symbols[symbol, IS_INFIX] and (depth > 0 or frames[depth + 1] > 0):
                    for index in range(top, frames[depth + 1], -1):
                        waiting[index] = waiting[index - 1]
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
                for index in range(size - 1, last - 1, -1):
                    pieces[index + rest] = pieces[index]
                for index in range(rest):
                    pieces[last + index] = waiting[index] if index < top else pieces[done + index - top]
            pieces[size + rest] = ORIGIN

            for piece in pieces[: size + rest + 1]:
                if used + spans[piece + 1] - spans[piece] > len(out):
                    return FULL
                for index in range(spans[piece], spans[piece + 1]):
                    out[used] = text[index]
                    used += 1
        ends[word + 1] = used
    return used
