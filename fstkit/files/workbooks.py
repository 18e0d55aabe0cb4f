"""Reading and writing XLSX workbooks."""

from __future__ import annotations

import io
import os
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from lxml.etree import SerialisationError
from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ERROR_CODES, ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from fstkit.collector import collector_paused
from fstkit.errors import InputError, bad_input
from fstkit.files import StrPath, read_bytes
from fstkit.files.grids import Grid, Row, check_size
from fstkit.files.writing import write_bytes

MAX_WORKBOOK_BYTES = 64 << 20
MAX_UNPACKED_BYTES = 512 << 20


class Sheet(NamedTuple):
    """Rows to write. The first is the header, and the first `label_columns` cells of the others are their labels."""

    title: str
    rows: Sequence[Sequence[str]]
    label_columns: int = 0


@collector_paused()
def read_workbook(path: StrPath) -> list[Grid]:
    """Read each sheet as text. A run of empty rows becomes one, and only the first of merged cells is filled."""
    file, suffix = os.fspath(path), Path(path).suffix.lower()
    if suffix not in (".xlsx", ".xlsm"):
        raise bad_input(f"a `{suffix}` workbook is not read", "Save it as XLSX or CSV.", file)
    data = io.BytesIO(read_bytes(file, limit=MAX_WORKBOOK_BYTES))
    try:
        with zipfile.ZipFile(data) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise bad_input(f"this workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB", "Split it.", file)
        with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
            sheets = load_workbook(data, read_only=True, data_only=True).worksheets
            return [_grid(sheet, f"{file}[{sheet.title}]" if len(sheets) > 1 else file) for sheet in sheets]
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever its ZIP and XML readers raise
        raise bad_input("this is not an XLSX workbook, or it is damaged", "Save it as XLSX or CSV.", file) from None


def _grid(sheet: Any, file: str) -> Grid:
    sheet.reset_dimensions()  # some programs record a wrong size
    rows: list[Row] = []
    converted, size = set(), 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        size += len(values)
        check_size(line, size, file)
        cells = ["" if value is None else normalize("NFC", " ".join(str(value).split())) for value in values]
        if any(cells):
            rows.append(Row(line, cells))
            converted |= {(line, column) for column, value in enumerate(values) if _is_converted(value)}
        elif rows and rows[-1].cells:
            rows.append(Row(line, []))
    return Grid(file, rows, sheet=sheet.title, converted=frozenset(converted))


def _is_converted(value: object) -> bool:
    return value in ERROR_CODES if isinstance(value, str) else isinstance(value, (date, time, timedelta, bool))


def write_workbook(path: StrPath, sheets: Iterable[Sheet]) -> None:
    """Write every cell as text, so that none is taken for a formula or a date."""
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows, label_columns in sheets:
        sheet = book.create_sheet(" ".join(re.sub(r"[\W_]", " ", title).split())[:28] or "Table")
        for y, row in enumerate(rows, 1):
            for x, text in enumerate(row, 1):
                cell = sheet.cell(y, x, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text))
                cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", True
                cell.font = Font(bold=y == 1 or x <= label_columns)
        for x, column in enumerate(zip(*rows, strict=True), 1):
            sheet.column_dimensions[get_column_letter(x)].width = max(map(len, column)) + 3
        sheet.freeze_panes = f"{get_column_letter(label_columns + 1)}2"
    # Saved in memory first, since openpyxl leaves its archive open when the disk fills up.
    data = io.BytesIO()
    try:
        book.save(data)
    except (OSError, SerialisationError):  # each sheet goes through a temporary file
        raise bad_input("cannot write this file: no room for a temporary copy", "Free some space.", path) from None
    write_bytes(path, data.getvalue())
