"""Writing CSV. It has no types, so a cell that a spreadsheet would take for a formula goes after an apostrophe."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable

FORMULA = re.compile(r"'*[-=+@\t\r]")


def guard_formula(cell: str) -> str:
    return "'" + cell if FORMULA.match(cell) else cell


def unguard_formula(cell: str) -> str:
    """Undo `guard_formula`."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def csv_text(rows: Iterable[Iterable[str]], separator: str = ",", *, guarded: bool = True) -> str:
    """Join rows into a file's text. Only rows that come from the user's own file need not be `guarded`."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows(map(guard_formula, row) if guarded else row for row in rows)
    return text.getvalue()
