"""Telling another toolkit's transducer from a grammar, and finding the files that go with it."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

SUFFIXES = (".att", ".att.gz", ".hfst", ".hfstol", ".foma")
GZIP, HFST3, LTTOOLBOX = b"\x1f\x8b", b"HFST\0", b"LTTB"
ATT_LINE = re.compile(rb"(\xef\xbb\xbf)?\s*(\d+(\s[-\d.]+)?\s*\n)?\d+[\t ]\d+[\t ]")
BYTE_ORDER_MARKS = (b"\xff\xfe", b"\xfe\xff")


def is_transducer(path: Path) -> bool:
    """Go by the name where that is a usual one, and otherwise by how the file starts."""
    name = path.name.lower()
    if name.endswith((".yaml", ".yml", *SUFFIXES)):
        return name.endswith(SUFFIXES)
    start = b""
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            start = file.read(64)
    has_counts = b"\0\0" in start and not start.startswith((*BYTE_ORDER_MARKS, b"PK"))
    return start.startswith((GZIP, HFST3, LTTOOLBOX, b"##foma-net")) or has_counts or bool(ATT_LINE.match(start))


def notes_file(transducer: Path) -> Path:
    """Return where the notes on a compiled transducer would be."""
    return transducer.with_name(f"{transducer.name}.yaml")


def symbol_files(transducer: Path) -> list[Path]:
    """Return where OpenFst's symbol tables would be: the input side's, one for both, and the output side's."""
    return [transducer.with_suffix(suffix) for suffix in (".isyms", ".syms", ".osyms")]


def side_files(transducer: Path) -> list[Path]:
    return [notes_file(transducer), *symbol_files(transducer)]
