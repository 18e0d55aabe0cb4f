"""The cells of a table as they lie, from CSV, TSV, text with `;` or `|` between columns, Markdown or XLSX.

>>> parse_grid("| | SG | PL |\\n|-|-|-|\\n| NOM | ev | evler |", "nouns.md").rows
[Row(line=1, cells=['', 'SG', 'PL']), Row(line=3, cells=['NOM', 'ev', 'evler'])]

`fstkit.files.tables` finds a header in such a grid.
"""

from __future__ import annotations

import csv
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from fstkit.collector import collector_paused
from fstkit.errors import Source, bad_input
from fstkit.files import StrPath, read_text

MAX_TABLE_BYTES = 256 << 20
MAX_ROWS, MAX_CELLS = 5_000_000, 30_000_000
SEPARATORS = "\t|,;"
SAMPLED_LINES = 200
# A mark in a phrase or a number is less likely to separate columns.
PUNCTUATING = {",": re.compile(", |[0-9],[0-9]"), ";": re.compile("; ")}
MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|:+ ]+")
MARKDOWN_PIPE = re.compile(r"(?<!\\)\|")
MARKDOWN_EMPHASIS = re.compile(r"(\*\*|\*|`)(.+)\1")


class Row(NamedTuple):
    """The cells of a row, and the line on which it starts."""

    line: int
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    """The rows of a text file or of one sheet, empty ones included. Rows may differ in length.

    `file` is for messages, and names the sheet if there are several. `separator` is empty for a sheet.
    `converted` has the line and column of each cell that a spreadsheet has turned into a date, a truth value or an
    error, so that what was typed is lost.
    """

    file: str
    rows: list[Row]
    separator: str = ""
    sheet: str = ""
    converted: frozenset[tuple[int, int]] = frozenset()
    is_markdown: bool = False

    def source(self, row: Row) -> Source:
        return Source(self.file, row.line)


def is_workbook(path: StrPath) -> bool:
    return Path(path).suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def read_grids(path: StrPath, *, encoding: str = "utf-8") -> list[Grid]:
    """Read one grid from a text file, or one from each sheet of a workbook."""
    if is_workbook(path):
        from fstkit.files.workbooks import read_workbook

        return read_workbook(path)
    return [parse_grid(read_text(path, encoding=encoding, limit=MAX_TABLE_BYTES), os.fspath(path))]


@collector_paused()
def parse_grid(text: str, file: str, *, separator: str | None = None, verbatim: bool = False) -> Grid:
    """Split a text into cells, which are composed (NFC) and singly spaced unless they are wanted `verbatim`."""
    separator = separator or likely_separator(text)
    check_size(text.count("\n"), text.count(separator), file)
    lines = (text if verbatim else normalize("NFC", text)).removesuffix("\n").split("\n")
    is_markdown = separator == "|" and _is_markdown(lines[:SAMPLED_LINES])
    rows = _markdown_rows(lines) if is_markdown else _separated_rows(lines, separator, file)
    if not verbatim:
        rows = (Row(line, [" ".join(cell.split()) for cell in cells]) for line, cells in rows)
    return Grid(file, list(rows), separator, is_markdown=is_markdown)


def check_size(rows: int, cells: int, file: str) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        size = f"{MAX_ROWS:,} rows" if rows > MAX_ROWS else f"{MAX_CELLS:,} cells"
        raise bad_input(f"this table has more than {size}", "Delete any empty rows and columns, or split it.", file)


def markdown_line(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def first_lines(text: str) -> list[str]:
    return text[: 1 << 20].split("\n", SAMPLED_LINES)[:SAMPLED_LINES]


def likely_separator(text: str) -> str:
    """Choose a tab or `|` if most lines have one, and otherwise what divides the most lines alike."""
    lines = [re.sub(r'"[^"]*"', "x", line) for line in first_lines(text) if line.strip()]
    for separator in "\t|":
        if 2 * sum(separator in line for line in lines) >= len(lines):
            return separator

    def fit(separator: str) -> tuple[int, int]:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        punctuating = sum(bool(PUNCTUATING[separator].search(line)) for line in lines if separator in PUNCTUATING)
        return max(widths.values(), default=0), -punctuating

    return max(SEPARATORS, key=fit)


def _is_markdown(lines: Sequence[str]) -> bool:
    piped = [line.strip() for line in lines if "|" in line]
    if any(MARKDOWN_RULE.fullmatch(line) and "--" in line for line in piped):
        return True
    return all(line.startswith("|") and line.endswith("|") for line in piped)


def _markdown_rows(lines: Sequence[str]) -> Iterator[Row]:
    is_ruled = False
    for number, line in enumerate(map(str.strip, lines), 1):
        # Below the header's rule, a row such as `| - | - |` is data.
        if MARKDOWN_RULE.fullmatch(line) and ("--" in line or not is_ruled):
            is_ruled = True
            continue
        is_ruled &= bool(line)
        cells = MARKDOWN_PIPE.split(line.removeprefix("|"))
        if len(cells) > 1 and not cells[-1]:
            cells.pop()
        yield Row(number, [_without_markdown(cell.strip()) for cell in cells])


def _without_markdown(cell: str) -> str:
    emphasised = MARKDOWN_EMPHASIS.fullmatch(cell)
    if emphasised and emphasised[1] not in emphasised[2] and emphasised[2].strip("*"):
        cell = emphasised[2]
    return cell.replace("\\|", "|")


def _separated_rows(lines: Sequence[str], separator: str, file: str) -> Iterator[Row]:
    longest, at = csv.field_size_limit(), 0
    while at < len(lines):
        line = lines[at]
        if '"' in line or len(line) > longest:
            cells, used = _quoted_row(lines, at, separator, file)
        else:
            cells, used = line.split(separator), 1
        yield Row(at + 1, cells)
        at += used


def _quoted_row(lines: Sequence[str], at: int, separator: str, file: str) -> tuple[list[str], int]:
    """Return the cells of the row that starts at a line, and how many lines it takes.

    Scripts write tabs and pipes without quoting, so there a quotation mark that quotes no cell is an ordinary letter.
    """
    plain = lines[at].split(separator)
    may_be_unquoted = separator not in ",;" and len(lines[at]) <= csv.field_size_limit()
    if may_be_unquoted and '"' in plain[:-1]:
        return plain, 1
    rest = (lines[index] + "\n" for index in range(at, len(lines)))
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error as error:
        if may_be_unquoted:
            return plain, 1
        raise bad_input(f"this row cannot be read: {error}", "Close the quote, or double it.", file, at + 1) from None
