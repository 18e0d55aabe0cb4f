"""Writing paradigms as text, CSV, XLSX, HTML and LaTeX."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from fstkit.errors import bad_input, suggest
from fstkit.files import StrPath, replacing, write_text
from fstkit.machine.analysis import JOINERS, Analysis
from fstkit.workbench.pages import render
from fstkit.workbench.paradigm import Label, Paradigm
from fstkit.workbench.wording import columns

SUFFIXES = {".txt": "text", ".csv": "csv", ".xlsx": "xlsx", ".html": "html", ".htm": "html", ".tex": "latex"}
FORMULA = re.compile(r"'*[-=+@\t\r]")
LATEX = {c: f"\\{c}" for c in "&%$#_{}"} | {
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "∅": r"$\emptyset$"},
    **{"'": r"\textquotesingle{}", "`": r"\textasciigrave{}"},
}


def _affixes(analysis: Analysis) -> str:
    parts, is_after = [], False
    for morph in analysis.morphs:
        joiner, text = JOINERS.get(morph.kind, "-"), morph.surface
        is_after |= morph.kind == "root"
        if morph.kind == "infix":
            parts.append(f"<{text}>")
        elif morph.kind == "circumfix":
            parts.append(text.replace("...", "-...-"))
        elif text and morph.kind != "root":
            parts.append(joiner + text if is_after else text + joiner)
    return " ".join(parts) or "∅"


SHOWN: dict[str, Callable[[Analysis], str]] = {
    "words": lambda analysis: analysis.word,
    "morphs": lambda analysis: analysis.segmentation,
    "affixes": _affixes,
}


def cell_texts(table: Paradigm, row: Label, column: Label, show: str = "words") -> list[str]:
    return list(dict.fromkeys(map(SHOWN[show], table.cells.get((row, column), ()))))


def grid(table: Paradigm, show: str = "words") -> list[list[str]]:
    """Return a header and then the rows, each with its labels first."""
    header = [*table.row_axes, *(" ".join(column) or "form" for column in table.columns)]
    return [
        header,
        *([*row, *(", ".join(cell_texts(table, row, c, show)) for c in table.columns)] for row in table.rows),
    ]


def _text(tables: Sequence[Paradigm], show: str) -> str:
    return "\n".join("\n".join([table.title, "", *columns(grid(table, show)), ""]) for table in tables)


def _csv(tables: Sequence[Paradigm], show: str) -> str:
    """CSV has no types, so a cell that a spreadsheet would take for a formula is written after an apostrophe."""
    writer = csv.writer(output := io.StringIO(), lineterminator="\n")
    for table in tables:
        rows = [[table.title], *grid(table, show), []] if len(tables) > 1 else grid(table, show)
        writer.writerows([f"'{cell}" if FORMULA.match(cell) else cell for cell in row] for row in rows)
    return output.getvalue()


def _html(tables: Sequence[Paradigm], show: str) -> str:
    return render("paradigm.html", tables=[(table, grid(table, show)) for table in tables])


def _latex(tables: Sequence[Paradigm], show: str) -> str:
    def escaped(text: str) -> str:
        return re.sub("-(?=-)", "-{}", text.translate(str.maketrans(LATEX)))

    lines = []
    for table in tables:
        header, *rows = (" & ".join(map(escaped, row)) + r" \\" for row in grid(table, show))
        layout = "l" * (len(table.row_axes) + len(table.columns))
        lines += [f"% {table.title}", rf"\begin{{tabular}}{{{layout}}}", r"\hline", header, r"\hline", *rows]
        lines += [r"\hline", r"\end{tabular}", ""]
    return "\n".join(lines)


FORMATS = {"text": _text, "csv": _csv, "html": _html, "latex": _latex}


def format_tables(tables: Sequence[Paradigm], style: str = "text", *, show: str = "words") -> str:
    """Return `text`, `csv`, `html` or `latex`. Cells `show` the `words`, their `morphs`, or only their `affixes`."""
    if style == "xlsx":
        raise bad_input("a workbook cannot be printed", "Add `-o FILE.xlsx`.")
    for value, known in ((style, FORMATS), (show, SHOWN)):
        if value not in known:
            raise bad_input(f"a table cannot be written as `{value}`", suggest(value, known))
    return FORMATS[style](tables, show)


def write_tables(tables: Sequence[Paradigm], path: StrPath, style: str | None = None, *, show: str = "words") -> None:
    """Write a file, by default in the format that its name ends in."""
    if not (style := style or SUFFIXES.get(Path(path).suffix.lower())):
        raise bad_input("this file's name says no format", f"End it in one of {', '.join(SUFFIXES)}.", path)
    if style == "xlsx":
        _write_workbook(tables, path, show)
    else:  # Excel reads a CSV file as UTF-8 only after a byte-order mark
        write_text(path, "\ufeff" * (style == "csv") + format_tables(tables, style, show=show))


def _write_workbook(tables: Sequence[Paradigm], path: StrPath, show: str) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for table in tables:
        sheet, rows = (
            book.create_sheet(" ".join(re.sub(r"[\W_]", " ", table.title).split())[:28] or "Table"),
            grid(table, show),
        )
        for y, row in enumerate(rows, 1):
            for x, text in enumerate(row, 1):
                cell = sheet.cell(y, x, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text))
                cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", True
                cell.font = Font(bold=y == 1 or x <= len(table.row_axes))
        for x, column in enumerate(zip(*rows, strict=True), 1):
            sheet.column_dimensions[get_column_letter(x)].width = max(map(len, column)) + 3
        sheet.freeze_panes = f"{get_column_letter(len(table.row_axes) + 1)}2"
    with replacing(path) as scratch:
        book.save(scratch)
