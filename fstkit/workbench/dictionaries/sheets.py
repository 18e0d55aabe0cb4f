"""Dictionaries kept in a spreadsheet: CSV, TSV and XLSX."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator
from datetime import date, time, timedelta
from typing import Any

from fstkit.errors import InputError, Source, bad_input
from fstkit.files import read_bytes
from fstkit.grammar.includes import MAX_GRAMMAR_FILE_BYTES
from fstkit.grammar.table_file import find_header, read_rows
from fstkit.workbench.dictionaries.records import SPOILT, Record, tidy
from fstkit.workbench.wording import quoted

MAX_UNPACKED_BYTES = 512 << 20
HEADER_ROWS = 50

Row = tuple[Source, list[str]]


def read_csv(text: str, file: str, headwords: Collection[str]) -> Iterator[Record]:
    line, separator = find_header(text, file, headwords)
    return _records(read_rows(text, separator, line, file))


def read_xlsx(file: str, headwords: Collection[str]) -> list[Record]:
    """Read every sheet that has a column of headwords."""
    records: list[Record] = []
    has_header = False
    for rows in _sheets(file):
        top = [[cell.casefold() for cell in cells if cell] for _, cells in rows[:HEADER_ROWS]]
        # A title may say just `Root`, so a row that has other cells too goes before it.
        headers = sorted((len(cells) == 1, n) for n, cells in enumerate(top) if not set(headwords).isdisjoint(cells))
        if headers:
            has_header = True
            records += _records(rows[headers[0][1] :])
    if not has_header:
        cause = f"no sheet has a column called {quoted(headwords, 'or', 10)}"
        raise bad_input(cause, "Rename the column, or name it with `--field root=COLUMN`.", file)
    return records


def _sheets(file: str) -> list[list[Row]]:
    from openpyxl import load_workbook

    data = io.BytesIO(read_bytes(file, limit=MAX_GRAMMAR_FILE_BYTES))
    try:
        with zipfile.ZipFile(data) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise bad_input(f"this workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB", "Split it.", file)
        with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
            sheets = load_workbook(data, read_only=True, data_only=True).worksheets
            return [list(_rows(sheet, f"{file}[{sheet.title}]" if len(sheets) > 1 else file)) for sheet in sheets]
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its ZIP and XML readers raise
        raise bad_input("this is not an XLSX workbook, or it is damaged", "Save it as XLSX or CSV.", file) from None


def _rows(sheet: Any, name: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record a wrong size
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if any(texts := list(map(_text, cells))):
            yield Source(name, number), texts


def _text(cell: Any) -> str:
    is_spoilt = cell.data_type == "e" or isinstance(cell.value, date | time | timedelta | bool)
    return "" if cell.value is None else SPOILT * is_spoilt + tidy(str(cell.value))


def _records(rows: Iterable[Row]) -> Iterator[Record]:
    source, header = next(rows := iter(rows))
    names = [tidy(name).casefold() for name in header]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise bad_input(f"two columns are called `{twice}`", "Rename one.", *source)
    for source, cells in rows:
        if any(cells) and cells != header:
            fault = "the row has more cells than the header" if any(cells[len(names) :]) else ""
            yield Record({n: tidy(cell) for n, cell in zip(names, cells, strict=False) if n and cell}, source, fault)
