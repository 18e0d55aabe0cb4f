"""Writing paradigms as text, CSV, XLSX, HTML and LaTeX."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from fstkit.errors import bad_input, suggest
from fstkit.files import StrPath, write_text
from fstkit.files.csv_writing import csv_text
from fstkit.files.html_pages import render_page
from fstkit.files.latex import escape_latex
from fstkit.machine.analysis import JOINERS, Analysis
from fstkit.workbench.paradigm import Label, Paradigm
from fstkit.workbench.phrases import columns

PAGE_CHARACTERS = 100
SUFFIXES = {".txt": "text", ".csv": "csv", ".xlsx": "xlsx", ".html": "html", ".htm": "html", ".tex": "latex"}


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
    if len(tables) == 1:
        return csv_text(grid(tables[0], show))
    return csv_text(row for table in tables for row in ([table.title], *grid(table, show), []))


def _html(tables: Sequence[Paradigm], show: str) -> str:
    bands = [(table, band) for table in tables for band in _bands(grid(table, show), len(table.row_axes))]
    return render_page(__file__, "paradigm.html", tables=bands)


def _bands(rows: Sequence[Sequence[str]], labels: int) -> list[list[list[str]]]:
    """Cut a grid into runs of columns that fit a printed page. Each begins with the `labels` first columns."""
    widths = [2 + max(len(word) for cell in column for word in cell.split(" ")) for column in zip(*rows, strict=True)]
    runs: list[list[int]] = [[]]
    for column in range(labels, len(widths)):
        if runs[-1] and sum(widths[at] for at in (*range(labels), *runs[-1], column)) > PAGE_CHARACTERS:
            runs.append([])
        runs[-1].append(column)
    return [[[row[at] for at in (*range(labels), *run)] for row in rows] for run in runs]


def _latex(tables: Sequence[Paradigm], show: str) -> str:
    lines = []
    for table in tables:
        header, *rows = (" & ".join(map(escape_latex, row)) + r" \\" for row in grid(table, show))
        layout = "l" * (len(table.row_axes) + len(table.columns))
        lines += [
            "% " + " ".join(table.title.split()),
            rf"\begin{{tabular}}{{{layout}}}",
            r"\hline",
            header,
            r"\hline",
            *rows,
        ]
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
        from fstkit.files.workbooks import Sheet, write_workbook

        write_workbook(path, [Sheet(table.title, grid(table, show), len(table.row_axes)) for table in tables])
    elif style == "csv":  # Excel reads a CSV file as UTF-8 only after a byte-order mark
        write_text(path, "\ufeff" + format_tables(tables, style, show=show))
    else:
        write_text(path, format_tables(tables, style, show=show))
