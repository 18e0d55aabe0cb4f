"""foma's own format, which is text inside gzip, as `io.c` in foma's source defines it.

A state's first line is `state input output target is_final`, and its other lines are `input output target`. An output
that equals its input is left out. A state without arcs has -1 for its input and its target. There are no weights.
"""

from __future__ import annotations

import re

import numpy as np

from fstkit.compiler.toolkits.cursor import Cursor, Damaged
from fstkit.compiler.toolkits.transducer import (
    EPSILON,
    IDENTITY,
    INPUT,
    OUTPUT,
    SOURCE,
    TARGET,
    UNKNOWN,
    Indices,
    Transducer,
    renumber,
)
from fstkit.errors import bad_input

MAGIC = b"##foma-net 1.0##\n"
LAST_LINE = b"-1 -1 -1 -1 -1\n"
RESERVED = {"": 0, UNKNOWN: 1, IDENTITY: 2}
MAX_SYMBOLS = 32_767
SYMBOL_LINE = re.compile(r"(\d{1,9}) (.*)")
UNKNOWN_PROPERTIES = "-3 2 2 2 2 2 2"
"""foma's way to say that it has to work out the number of paths, and whether the net is deterministic and so on."""


def read_foma(cursor: Cursor) -> Transducer:
    """Read one net of an unpacked file."""
    if cursor.take(len(MAGIC)) != MAGIC:
        raise Damaged
    cursor.until(b"\n##sigma##")
    table = _sigma(cursor.until(b"\n##states##\n").decode())
    state, read, written, target, is_final = _columns(cursor.until(LAST_LINE))
    cursor.until(b"##end##\n")
    if state.min() < 0 or max(state.max(), target.max()) >= len(state):
        raise Damaged
    is_arc, symbols = target != -1, {"": 0}
    sides = [renumber(side[is_arc], table, symbols) for side in (read, written)]
    if target.min() < -1 or not np.bincount(state, minlength=len(state))[target[is_arc]].all():
        raise Damaged
    arcs = np.stack([state[is_arc], target[is_arc], *sides], axis=1).astype(np.int32)
    return Transducer.unweighted(arcs, state[is_final == 1], list(symbols))


def foma_bytes(transducer: Transducer) -> bytes:
    """Return the unpacked file of a transducer, without its weights."""
    numbers = RESERVED | {name: n for n, name in enumerate(sorted({*transducer.symbols} - {*RESERVED}), len(RESERVED))}
    if len(numbers) > MAX_SYMBOLS:
        raise bad_input(f"a foma file cannot hold more than {MAX_SYMBOLS:,} symbols", "Export to `att`.")
    known = set(transducer.symbols)
    sigma = "".join(f"{number} {name or EPSILON}\n" for name, number in numbers.items() if name in known)
    lines = _lines(transducer, np.array([numbers[name] for name in transducer.symbols], np.int32))
    counts = (len(transducer.arcs), transducer.states, lines.count(b"\n") + 1, len(transducer.finals))
    properties = f"2 {' '.join(map(str, counts))} {UNKNOWN_PROPERTIES} fstkit"
    heading = f"##props##\n{properties}\n##sigma##\n{sigma}##states##\n".encode()
    return b"".join([MAGIC, heading, lines, LAST_LINE, b"##end##\n"])


def _sigma(text: str) -> dict[int, str]:
    table = {}
    for line in filter(None, text.split("\n")):
        match = SYMBOL_LINE.fullmatch(line)
        if not match:
            raise Damaged
        table[int(match[1])] = match[2] or "\n"
    return table


def _columns(text: bytes) -> tuple[Indices, ...]:
    """Return the five fields of each line, with those that it leaves out."""
    if not text.endswith(b"\n") or text.replace(b" -1 -1 ", b" ").translate(None, b"0123456789 \n"):
        raise Damaged
    characters = np.frombuffer(text, np.uint8)
    ends = np.flatnonzero(characters[characters <= ord(" ")] == ord("\n")) + 1
    sizes = np.diff(ends, prepend=0)
    numbers = np.fromstring(text, np.int64, sep=" ")
    if len(numbers) != ends[-1] or sizes.min() < 2 or sizes.max() > 5 or sizes[0] < 4:
        raise Damaged
    starts, opens_state = ends - sizes, sizes >= 4
    opener = np.flatnonzero(opens_state)[np.cumsum(opens_state) - 1]
    input_at, target_at = starts + opens_state, ends - 1 - opens_state
    places = (starts[opener], input_at, target_at - 1, target_at, ends[opener] - 1)
    return tuple(numbers[place] for place in places)


def _lines(transducer: Transducer, numbers: Indices) -> bytes:
    arcs = transducer.arcs
    rows = np.stack([arcs[:, SOURCE], numbers[arcs[:, INPUT]], numbers[arcs[:, OUTPUT]], arcs[:, TARGET]], axis=1)
    bare = np.flatnonzero(np.bincount(arcs[:, SOURCE], minlength=transducer.states) == 0)
    rows = np.concatenate([rows, np.column_stack([bare, np.full((len(bare), 3), -1)])])
    rows = rows[np.argsort(rows[:, 0], kind="stable")]
    rows = np.column_stack([rows, np.isfinite(transducer.final_weights)[rows[:, 0]]])
    shown = np.ones(rows.shape, bool)
    shown[:, 0] = shown[:, 4] = np.diff(rows[:, 0], prepend=-1) > 0
    shown[:, 2] = rows[:, 1] != rows[:, 2]
    last = np.cumsum(shown.sum(axis=1)) - 1
    return _printed(rows[shown], last)


def _printed(numbers: Indices, line_ends: Indices) -> bytes:
    """Write numbers from -1 up, each followed by a space, or by a line break if its place is among `line_ends`."""
    known = np.arange(max(numbers.max(), 1) + 1, dtype=np.int32)
    powers = 10 ** np.arange(max(len(str(known[-1])), 2), dtype=np.int32)[::-1]
    table = np.full((len(known) + 1, len(powers) + 1), ord(" "), np.uint8)  # with a last row for -1
    for place, power in enumerate(powers):
        table[:-1, place] = np.where((known >= power) | (power == 1), known // power % 10 + ord("0"), 0)
    table[-1, :-1] = list(b"-1".rjust(len(powers), b"\0"))
    cells = table.take(numbers, axis=0)
    cells[line_ends, -1] = ord("\n")
    return cells.tobytes().translate(None, b"\0")
