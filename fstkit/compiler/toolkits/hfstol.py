"""HFST's optimized-lookup format, as `ConvertOlTransducer.cc` in HFST's source defines it.

A file has a header, the symbols, an index table and a transition table. In the transition table, each state has an
entry that says whether it is final, and then its arcs in runs of the same input. Flag diacritics share the empty
string's run. A state with one run is addressed by that first entry, plus `TRANSITIONS`. The start, and any state with
more runs, has an address `a` in the index table: entry `a` says whether it is final, and entry `a + 1 + symbol` points
to the symbol's run if it holds that symbol. So the entries of different states can interleave.
"""

from __future__ import annotations

import struct
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fstkit.compiler.arc_arrays import runs
from fstkit.compiler.toolkits.cursor import Cursor, Damaged
from fstkit.compiler.toolkits.transducer import (
    EPSILON,
    FLAG,
    INPUT,
    OUTPUT,
    SOURCE,
    TARGET,
    Indices,
    Transducer,
    Weights,
    renumber,
)
from fstkit.errors import bad_input

HEADER = "<2H 4I 9I"
"""The numbers of input symbols, symbols, index entries, transitions, states and arcs. Then `weighted`, and 8 hints."""
NO_SYMBOL, NO_TARGET, TRANSITIONS = 0xFFFF, 0xFFFFFFFF, 1 << 31
INDEX = np.dtype([("input", "<u2"), ("target", "<u4")])
TRANSITION = np.dtype([("input", "<u2"), ("output", "<u2"), ("target", "<u4")])
WEIGHTED_TRANSITION = np.dtype([*TRANSITION.descr, ("weight", "<f4")])

Entries = NDArray[Any]


def read_hfstol(cursor: Cursor) -> Transducer:
    """Read one transducer, from after its HFST3 header if it has one."""
    _, symbol_count, index_size, table_size, _, _, weighted, *hints = cursor.numbers(HEADER)
    if max(weighted, *hints) > 1 or not symbol_count or not index_size:
        raise Damaged
    names = [cursor.until(b"\0").decode() for _ in range(symbol_count)]
    index = cursor.array(INDEX, index_size)
    table = cursor.array(WEIGHTED_TRANSITION if weighted else TRANSITION, table_size)

    addresses = np.union1d(table["target"][table["input"] != NO_SYMBOL], [0]).astype(np.int64)
    in_index, in_table = np.split(addresses, [np.searchsorted(addresses, TRANSITIONS)])
    in_table = in_table - TRANSITIONS
    if in_index[-1] >= index_size or in_table.max(initial=-1) >= table_size:
        raise Damaged
    if (table["input"][in_table] != NO_SYMBOL).any():
        raise Damaged
    sources, rows = _arcs_of_states(index, table, in_index, in_table, names)
    entries, symbols = table[rows], {"": 0}
    sides = [renumber(entries[side], dict(enumerate(names)), symbols) for side in ("input", "output")]
    arcs = np.stack([sources, np.searchsorted(addresses, entries["target"]), *sides], axis=1).astype(np.int32)
    weights = entries["weight"] if weighted else np.zeros(len(arcs), np.float32)
    return Transducer(arcs, weights, _final_weights(index[in_index], table[in_table], weighted), [*symbols]).checked()


def _arcs_of_states(
    index: Entries, table: Entries, in_index: Indices, in_table: Indices, names: list[str]
) -> tuple[Indices, Indices]:
    """Return the source of each arc, and its row in the table. States count through `in_index`, then `in_table`."""
    pointers = np.flatnonzero(index["input"] != NO_SYMBOL)
    owners = pointers - 1 - index["input"][pointers]
    is_reached = np.isin(owners, in_index)
    pointers, owners = pointers[is_reached], owners[is_reached]
    starts = index["target"][pointers].astype(np.int64) - TRANSITIONS
    keys = _run_keys(names)[table["input"]]
    if starts.min(initial=0) < 0 or starts.max(initial=-1) >= len(table):
        raise Damaged
    if (keys[starts] != index["input"][pointers]).any():
        raise Damaged
    run_ends = np.append(np.flatnonzero(np.diff(keys)) + 1, len(table))
    state_ends = np.append(np.flatnonzero(keys == NO_SYMBOL), len(table))
    ends = [limits[np.searchsorted(limits, at, "right")] for limits, at in ((run_ends, starts), (state_ends, in_table))]
    starts = np.concatenate([starts, in_table + 1])
    sizes = np.concatenate(ends) - starts
    if sizes.sum() > len(table):
        raise Damaged
    states = np.concatenate([np.searchsorted(in_index, owners), len(in_index) + np.arange(len(in_table))])
    return np.repeat(states, sizes), runs(starts, sizes)


def _final_weights(index: Entries, table: Entries, weighted: bool) -> Weights:
    """Read each state's first entry. In a weighted index, its target is the bits of the weight."""
    is_final = np.concatenate([(index["input"] == NO_SYMBOL) & (index["target"] != NO_TARGET), table["target"] == 1])
    weights = np.concatenate([index["target"].copy().view("<f4"), table["weight"]]) if weighted else np.float32(0)
    return np.where(is_final, weights, np.float32("inf"))


def _run_keys(names: list[str]) -> Indices:
    """Return the symbol under which each symbol is indexed."""
    keys = np.arange(NO_SYMBOL + 1, dtype=np.int32)
    keys[[number for number, name in enumerate(names) if FLAG.fullmatch(name)]] = 0
    return keys


def hfstol_bytes(transducer: Transducer, *, weighted: bool = False) -> bytes:
    """Return the file of a transducer, with its HFST3 header. It has weights if the transducer has, or if asked."""
    if len(transducer.symbols) >= NO_SYMBOL:
        raise bad_input(f"an hfstol file cannot hold {NO_SYMBOL:,} symbols or more", "Export to `att`.")
    transducer, input_count = _in_lookup_order(transducer)
    arcs, states, weighted = transducer.arcs, transducer.states, weighted or transducer.is_weighted
    sources, keys = arcs[:, SOURCE], _run_keys(list(transducer.symbols))[arcs[:, INPUT]]
    state_rows = np.arange(states) + np.searchsorted(sources, np.arange(states))
    arc_rows = np.arange(len(arcs)) + sources + 1

    run_starts = np.flatnonzero(np.diff(sources, prepend=-1) | np.diff(keys, prepend=-1))
    is_indexed = np.bincount(sources[run_starts], minlength=states) > 1
    is_indexed[0] = True
    run_starts = run_starts[is_indexed[sources[run_starts]]]
    addresses = TRANSITIONS + state_rows
    bounds = np.searchsorted(sources[run_starts], np.append(np.flatnonzero(is_indexed), states))
    addresses[is_indexed] = _interleave((keys[run_starts] + 1).tolist(), bounds.tolist(), input_count)

    index = _blank(INDEX, addresses[is_indexed].max() + 1 + input_count)
    pointers = addresses[sources[run_starts]] + 1 + keys[run_starts]
    index["input"][pointers], index["target"][pointers] = keys[run_starts], TRANSITIONS + arc_rows[run_starts]
    table = _blank(WEIGHTED_TRANSITION if weighted else TRANSITION, states + len(arcs) + 1)
    table["input"][arc_rows], table["output"][arc_rows] = arcs[:, INPUT], arcs[:, OUTPUT]
    table["target"][arc_rows] = addresses[arcs[:, TARGET]]
    finals = transducer.finals
    indexed_finals = finals[is_indexed[finals]]
    table["target"][state_rows[finals]] = index["target"][addresses[indexed_finals]] = 1
    if weighted:
        final_weights = transducer.final_weights.astype("<f4")
        table["weight"] = 0
        table["weight"][arc_rows], table["weight"][state_rows[finals]] = transducer.weights, final_weights[finals]
        index["target"][addresses[indexed_finals]] = final_weights[indexed_finals].view("<u4")

    counts = (input_count, len(transducer.symbols), len(index), len(table), states, len(arcs))
    header = hfst3_header("HFST_OLW" if weighted else "HFST_OL") + struct.pack(HEADER, *counts, weighted, *[False] * 8)
    names = "".join(f"{name or EPSILON}\0" for name in transducer.symbols)
    return header + names.encode() + index.tobytes() + table.tobytes()


def hfst3_header(kind: str) -> bytes:
    """Return what HFST puts before a transducer of any kind."""
    properties = "".join(f"{field}\0" for field in ("version", "3.3", "type", kind, "name", "")).encode()
    return struct.pack("<5sHx", b"HFST", len(properties)) + properties


def _blank(entry: np.dtype[Any], size: int) -> Entries:
    return np.full(size * entry.itemsize, 0xFF, np.uint8).view(entry)


def _in_lookup_order(transducer: Transducer) -> tuple[Transducer, int]:
    """Put the symbols that words are spelled in first, and count them. Sort the arcs into runs."""
    names = transducer.symbols
    read = [n for n in np.union1d(transducer.arcs[:, INPUT], [0]).tolist() if not FLAG.fullmatch(names[n])]
    order = [*read, *sorted(set(range(len(names))) - set(read))]
    arcs = transducer.arcs.copy()
    arcs[:, INPUT:] = np.argsort(order)[arcs[:, INPUT:]]
    symbols = [names[number] for number in order]
    rows = np.lexsort((arcs[:, INPUT], _run_keys(symbols)[arcs[:, INPUT]], arcs[:, SOURCE]))
    return Transducer(arcs[rows], transducer.weights[rows], transducer.final_weights, symbols), len(read)


def _interleave(offsets: list[int], bounds: list[int], width: int) -> list[int]:
    """Find each state the first address where its entries, `offsets[start:end]` from it, are free.

    Bit `i` of `taken` stands for entry `floor + i`. The floor follows the last entry, so the search stays short.
    """
    addresses, taken, floor = [], 0, 0
    for start, end in pairwise(bounds):
        blocked, wanted = taken, 1
        for offset in offsets[start:end]:
            blocked |= taken >> offset
            wanted |= 1 << offset
        place = (~blocked & (blocked + 1)).bit_length() - 1
        addresses.append(floor + place)
        taken |= wanted << place
        if (excess := taken.bit_length() - 4 * width) > 0:
            taken >>= excess
            floor += excess
    return addresses
