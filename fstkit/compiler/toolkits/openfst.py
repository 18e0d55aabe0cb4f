"""OpenFst's binary format for a vector FST, which HFST's `.hfst` files hold and kaldifst reads.

After the header and the symbol tables, everything is in 32-bit words. Each state has its final weight and a 64-bit
count of its arcs, and then each arc has its input, output, weight and target.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fstkit.compiler.toolkits.cursor import Cursor, Damaged
from fstkit.compiler.toolkits.transducer import EPSILON, INPUT, OUTPUT, SOURCE, TARGET, Indices, Transducer, renumber
from fstkit.machine.automaton import Ints

MAGIC = struct.pack("<i", 2125659606)
TABLE_MAGIC = struct.pack("<i", 2125658996)
COUNTS = "<i i Q q q q"
"""The version, the flags, the properties, the start state, and the numbers of states and arcs."""
VERSION = 2
HAS_INPUT_SYMBOLS, HAS_OUTPUT_SYMBOLS = 1, 2
EXPANDED_AND_MUTABLE = 3
STATE_WORDS, ARC_WORDS = 3, 4


def read_openfst(cursor: Cursor, *, named: bool = True) -> Transducer:
    """Read one transducer. Unless `named`, it needs no symbol table, and its arcs keep the file's numbers."""
    if cursor.take(len(MAGIC)) != MAGIC or _string(cursor) != "vector" or _string(cursor) not in ("standard", "log"):
        raise Damaged
    _, flags, _, start, states, _ = cursor.numbers(COUNTS)
    inputs = _symbol_table(cursor) if flags & HAS_INPUT_SYMBOLS else {}
    outputs = _symbol_table(cursor) if flags & HAS_OUTPUT_SYMBOLS else inputs
    if not -1 <= start < states:
        raise Damaged
    transducer = _body(cursor, states, start)
    if not named:
        return transducer
    arcs, symbols = transducer.arcs, {"": 0}
    arcs[:, INPUT] = renumber(arcs[:, INPUT], inputs, symbols)
    arcs[:, OUTPUT] = renumber(arcs[:, OUTPUT], outputs, symbols)
    return replace(transducer, symbols=list(symbols)).checked()


def openfst_bytes(transducer: Transducer, *, named: bool = False) -> bytes:
    """Return the file of a transducer. Unless `named`, it has only numbers for its symbols."""
    order = np.argsort(transducer.arcs[:, SOURCE], kind="stable")
    arcs, states = transducer.arcs[order], transducer.states
    counts = np.bincount(arcs[:, SOURCE], minlength=states)
    state_at = STATE_WORDS * np.arange(states) + ARC_WORDS * (np.cumsum(counts) - counts)
    arc_at = _arc_places(arcs[:, SOURCE])
    words = np.zeros(STATE_WORDS * states + ARC_WORDS * len(arcs), np.int32)
    floats = words.view(np.float32)
    floats[state_at], words[state_at + 1] = transducer.final_weights, counts
    words[arc_at], words[arc_at + 1] = arcs[:, INPUT], arcs[:, OUTPUT]
    floats[arc_at + 2], words[arc_at + 3] = transducer.weights[order], arcs[:, TARGET]
    flags = HAS_INPUT_SYMBOLS | HAS_OUTPUT_SYMBOLS if named else 0
    counted = struct.pack(COUNTS, VERSION, flags, EXPANDED_AND_MUTABLE, 0, states, 0)
    table = _table_bytes(transducer.symbols) if named else b""
    return b"".join([MAGIC, _packed("vector"), _packed("standard"), counted, table, table, words.tobytes()])


def _packed(text: str) -> bytes:
    return struct.pack("<i", len(text.encode())) + text.encode()


def _table_bytes(symbols: Sequence[str]) -> bytes:
    rows = (_packed(name or EPSILON) + struct.pack("<q", number) for number, name in enumerate(symbols))
    return b"".join([TABLE_MAGIC, _packed(""), struct.pack("<q q", len(symbols), len(symbols)), *rows])


def _string(cursor: Cursor) -> str:
    return cursor.take(*cursor.numbers("<i")).decode()


def _symbol_table(cursor: Cursor) -> dict[int, str]:
    cursor.take(len(MAGIC))
    _string(cursor)
    _, size = cursor.numbers("<q q")
    table = {}
    for _ in range(size):
        name = _string(cursor)
        (number,) = cursor.numbers("<q")
        table[number] = name
    return table


def _body(cursor: Cursor, states: int, start: int) -> Transducer:
    state_at, size = _state_places(cursor, states)
    words = cursor.array(np.int32, size)
    if start < 0:
        return Transducer.unweighted(np.zeros((0, 4), np.int32), np.zeros(0, np.int32))
    sources = np.repeat(np.arange(states, dtype=np.int32), words[state_at + 1])
    arc_at = _arc_places(sources)
    arcs = np.stack([sources, words[arc_at + 3], words[arc_at], words[arc_at + 1]], axis=1)
    if start:
        ends = arcs[:, :2]
        arcs[:, :2] = np.select([ends == start, ends == 0], [0, start], ends)
        state_at[[0, start]] = state_at[[start, 0]]
    floats = words.view(np.float32)
    return Transducer(arcs, floats[arc_at + 2], floats[state_at])


def _state_places(cursor: Cursor, states: int) -> tuple[Indices, int]:
    """Return the word at which each state starts, and the number of words in all."""
    words = memoryview(cursor.data)[cursor.place : cursor.place + cursor.left // 4 * 4].cast("I")
    places, place = [], 0
    try:
        for _ in range(states):
            places.append(place)
            place += STATE_WORDS + ARC_WORDS * words[place + 1]
    except IndexError:
        raise Damaged from None
    return np.array(places, np.intp), place


def _arc_places(sources: Ints) -> Indices:
    return STATE_WORDS * (sources.astype(np.intp) + 1) + ARC_WORDS * np.arange(len(sources))
