"""`inflect --format unimorph`: reading lemmas with features, and printing their words."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Mapping

from fstkit.cli.arguments import say
from fstkit.errors import bad_input
from fstkit.files.grids import Grid, Row, first_lines, parse_grid
from fstkit.files.tables import REMARK, Table, table_in
from fstkit.machine.machine import Machine

MAX_HINTS = 20
FORM = "Write `lemma<TAB>features`, like `go<TAB>V;PST`."
HEADINGS = {"lemma": ("lemma", "headword", "lexeme"), "features": ("features", "unimorph", "feats", "tags", "msd")}
# Features have semicolons and commas of their own, as in `N;PSS(1,SG)`.
SEPARATED = {
    "\t": re.compile(r".*\t"),
    "|": re.compile(r".*\|"),
    ",": re.compile(r"[^,;(]+,"),
    ";": re.compile(r'[^;]+;"|[^;\s]+;\S*$'),
}
TYPED_WITH_SPACE = re.compile(r"^([^\t\n#]+) ([^\s;]+;\S+|[A-Z]+)$", re.MULTILINE)


def inflect_requests(machine: Machine, blocks: Iterable[str], file: str) -> None:
    """Answer each line as it comes. `file` is for messages, and is empty for arguments."""
    if machine.is_imported:
        raise bad_input("an imported transducer has no UniMorph features", "Give its own analyses, without `--format`.")
    headed: Table | None = None
    lines_read = failures = 0
    for block in blocks:
        table = table_in(_grid(block, file), HEADINGS, layouts=[HEADINGS], header_needed=False)
        headed = table if table.header else headed
        for row in table.rows:
            columns = headed.columns if headed and not headed.overflows(row) else {}
            fields = _fields(row, columns, table.grid.separator)
            if len(fields) not in (2, 3):
                cause = f"`{' '.join(row.cells).strip()[:60]}` is not a lemma with features"
                raise bad_input(cause, FORM, file or None, lines_read + row.line)
            lemma, features = fields[0], max(reversed(fields[1:]), key=lambda field: ";" in field)
            words = machine.inflect(lemma, features)
            failures += not words
            if not words and failures <= MAX_HINTS:
                say(f"`{lemma}` has no word for `{features}`. {machine.inflector.hint(lemma, features)}")
            sys.stdout.writelines(f"{lemma}\t{word}\t{features}\n" for word in words or [""])
        lines_read += block.removesuffix("\n").count("\n") + 1
        sys.stdout.flush()
    if failures > MAX_HINTS:
        say(f"{failures:,} lines have no word.")


def _grid(block: str, file: str) -> Grid:
    """Split lines into cells. Those that were typed without a separator are split at their last space."""
    block = TYPED_WITH_SPACE.sub("\\1\t\\2", block) if "\t" in block else block
    lines = [line for line in first_lines(block) if line.strip() and not REMARK.match(line)]
    for separator, pattern in SEPARATED.items():
        if 2 * sum(bool(pattern.match(line)) for line in lines) > len(lines):
            return parse_grid(block, file, separator=separator, verbatim=True)
    cells = (
        line.split("\t") if "\t" in line or REMARK.match(line) else line.rsplit(maxsplit=1)
        for line in block.split("\n")
    )
    return Grid(file, [Row(number, own) for number, own in enumerate(cells, 1)])


def _fields(row: Row, columns: Mapping[str, int], separator: str) -> list[str]:
    cells = row.cells
    if separator == ";" and ";" not in "".join(cells) and columns.get("features", 1) == 1:
        cells = [cells[0], ";".join(filter(None, cells[1:]))]
    elif columns and max(columns.values()) < len(cells):
        cells = [cells[columns["lemma"]], cells[columns["features"]]]
    elif len(cells) == 1:
        cells = cells[0].rsplit(maxsplit=1)
    return [cell.strip() for cell in cells if cell.strip()]
