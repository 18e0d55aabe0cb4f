"""Reading a file of any toolkit, by what it holds. Like foma's stack, a file may hold several transducers."""

from __future__ import annotations

import gzip
import io
import zlib
from dataclasses import replace
from pathlib import Path

from fstkit.compiler.toolkits import foma, openfst
from fstkit.compiler.toolkits.att import EXPORT_AGAIN, parse_att, read_symbol_tables
from fstkit.compiler.toolkits.cursor import Cursor, Damaged
from fstkit.compiler.toolkits.hfstol import read_hfstol
from fstkit.compiler.toolkits.transducer import Transducer
from fstkit.compiler.transducer_files import ATT_LINE, GZIP, HFST3, LTTOOLBOX
from fstkit.errors import bad_input
from fstkit.files import shell_quoted
from fstkit.files.reading import decode_text, read_bytes

MAX_BYTES = 256 << 20
HFST_READERS = {
    "FOMA": foma.read_foma,
    "HFST_OL": read_hfstol,
    "HFST_OLW": read_hfstol,
    "LOG_OPENFST": openfst.read_openfst,
    "TROPICAL_OPENFST": openfst.read_openfst,
}


def read_stack(path: Path) -> list[Transducer]:
    """Return the transducers of an AT&T, foma or HFST file, packed or not, in the order of the file."""
    cursor = Cursor(_unpacked(path))
    if cursor.is_at(LTTOOLBOX):
        remedy = f"Print it as text first: `lt-print -H {shell_quoted(path)} > {shell_quoted(path.stem + '.att')}`."
        raise bad_input("this is lttoolbox's own binary format", remedy, path)
    if _is_text(cursor, path):
        return parse_att(decode_text(cursor.data, path), str(path), read_symbol_tables(path))
    try:
        transducers = [_read_binary(cursor, path)]
        while cursor.left:
            transducers.append(_read_binary(cursor, path))
    except (Damaged, UnicodeDecodeError):
        cause = "this is not a foma or HFST transducer, or it is cut short or damaged"
        raise bad_input(cause, EXPORT_AGAIN, path) from None
    return transducers


def _is_text(cursor: Cursor, path: Path) -> bool:
    """Go by the content, and only where that says nothing by the name."""
    if any(map(cursor.is_at, (foma.MAGIC, openfst.MAGIC, HFST3))):
        return False
    return bool(ATT_LINE.match(cursor.data)) or path.name.lower().endswith((".att", ".att.gz"))


def _unpacked(path: Path) -> bytes:
    data = read_bytes(path, limit=MAX_BYTES)
    if data.startswith(GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise bad_input("this compressed file is cut short or damaged", EXPORT_AGAIN, path) from None
    if len(data) > MAX_BYTES:
        raise bad_input(f"unpacked, the file is larger than {MAX_BYTES >> 20} MB", "Minimise the transducer.", path)
    return data


def _read_binary(cursor: Cursor, path: Path) -> Transducer:
    if cursor.is_at(foma.MAGIC):
        return replace(foma.read_foma(cursor), toolkit="foma")
    return replace(_read_hfst(cursor, path), toolkit="hfst")


def _read_hfst(cursor: Cursor, path: Path) -> Transducer:
    if cursor.is_at(openfst.MAGIC):
        return openfst.read_openfst(cursor)
    if not cursor.is_at(HFST3):
        return read_hfstol(cursor)  # older ones start with their counts, and nothing marks them
    _, size = cursor.numbers("<5sHx")
    fields = cursor.take(size).decode(errors="replace").split("\0")
    kind = dict(zip(fields[::2], fields[1::2], strict=False)).get("type", "")
    if not kind.isidentifier():
        raise Damaged
    if kind not in HFST_READERS:
        raise bad_input(f"cannot read HFST's `{kind}` transducers", "Convert it with `hfst-fst2fst -t`.", path)
    return HFST_READERS[kind](cursor)
