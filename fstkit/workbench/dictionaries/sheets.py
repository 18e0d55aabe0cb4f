"""Dictionaries kept in a spreadsheet: CSV, TSV and XLSX."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fstkit.files.tables import Table, parse_table, read_tables
from fstkit.workbench.dictionaries.records import SPOILT, Record


def read_csv(text: str, file: str, headwords: Sequence[str]) -> Iterator[Record]:
    return _records(parse_table(text, file, {"root": headwords}))


def read_xlsx(file: str, headwords: Sequence[str]) -> list[Record]:
    return [record for table in read_tables(file, {"root": headwords}) for record in _records(table)]


def _records(table: Table) -> Iterator[Record]:
    for row in table.rows:
        fields = table.by_name(row)
        for at, name in enumerate(table.names):
            if (row.line, at) in table.grid.converted and name:
                fields[name] = SPOILT + fields[name]
        yield Record(
            fields, table.source(row), "the row has more cells than the header" if table.overflows(row) else ""
        )
