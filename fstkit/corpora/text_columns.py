"""Finding the text in a table: a list of words with their counts, or a transcript with times and speakers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from fstkit.errors import InputError, bad_input, suggest
from fstkit.files import StrPath
from fstkit.files.grids import Row, first_lines, likely_separator
from fstkit.files.tables import Headings, Table, fold_heading, parse_table, read_tables
from fstkit.orthography.tokenizer import Tokenizer

HEADINGS = {
    "text": ("text", "transcription", "transcript", "utterance", "sentence", "Primary_Text", "orthography", "tx"),
    "word": ("word", "words", "form", "wordform", "token", "type"),
    "count": ("count", "counts", "frequency", "freq", "occurrences", "tokens", "n"),
    "number": ("id", "no", "nr", "number", "ref", "line", "rank", "time", "start", "begin", "end", "page", "year"),
    "other": ("speaker", "participant", "translation", "gloss", "notes"),
}
SAMPLED_ROWS = 200
CLEAR_LEAD = 3
"""A column is the text if it has so many times more of the grammar's words than any other."""
FIGURE = re.compile(r"\d[\d.,:\s]*(?:[eE]\+?[0-9]+)?")
# Whether `1.500` or `1,500` has a decimal mark depends on who saved it, so neither is a count.
COUNT = re.compile(r"[0-9]{1,15}(?:[.,]00?)?|[0-9](?:\.[0-9]+)?[eE]\+?[0-9]{1,2}")

Counted = tuple[str, int]


def table_passages(
    start: str, rest: Iterable[str], file: str, column: str | None, tokenizer: Tokenizer
) -> Iterator[Counted] | None:
    """Give each row's text and count. If the `start` of a file shows running text, give None and leave the `rest`."""
    lines = [line for line in first_lines(start) if line.strip()]
    if not column and _are_spaced_counts(lines):
        text = "\n".join(_tabbed(line) for line in (start + "".join(rest)).split("\n"))
    elif column or _is_table(lines, file):
        text = start + "".join(rest)
    else:
        return None
    return _passages(parse_table(text, file, _headings(column), header_needed=False), column, tokenizer)


def workbook_passages(path: StrPath, column: str | None, tokenizer: Tokenizer) -> Iterator[Counted]:
    for table in read_tables(path, _headings(column), header_needed=False):
        yield from _passages(table, column, tokenizer)


def _headings(column: str | None) -> Headings:
    return {"chosen": [column], **HEADINGS} if column and not column.isdecimal() else HEADINGS


def _are_spaced_counts(lines: Sequence[str]) -> bool:
    """Recognise what `uniq -c` prints, and its mirror image."""
    pairs = [line.split() for line in lines if not re.search(r"[\t|]|[,;]\s|\D[,;]", line.strip())]
    counted = [pair for pair in pairs if len(pair) == 2 and sum(bool(FIGURE.fullmatch(cell)) for cell in pair) == 1]
    return 2 * len(counted) > len(lines)


def _tabbed(line: str) -> str:
    return "\t".join(line.split()) if len(line.split()) == 2 else line


def _is_table(lines: Sequence[str], file: str) -> bool:
    """Tell cells from clauses: commas, semicolons and bars are punctuation too."""
    separator = likely_separator("\n".join(lines))
    unquoted = (re.sub(r'"[^"]*"', "x", line) for line in lines)
    rows = [[cell.strip() for cell in line.split(separator)] for line in unquoted]
    rows = [row for row in rows if any(row)]
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    if not wide or 2 * len(wide) < len(rows):
        return False
    if separator == "\t" or Path(file).suffix.lower() in (".csv", ".tsv"):
        return True
    names = {fold_heading(name) for names in HEADINGS.values() for name in names}
    if any(sum(fold_heading(cell) in names for cell in row) > 1 for row in wide[:5]):
        return True
    figures = Counter(at for row in wide for at, cell in enumerate(row) if FIGURE.fullmatch(cell))
    if 2 * max(figures.values(), default=0) > len(rows):
        return True
    is_even = len({len(row) for row in wide}) == 1
    has_speakers = len(wide) > 3 and 2 * len({row[0] for row in wide}) <= len(wide) == len({*map(tuple, wide)})
    return is_even and (has_speakers or (separator == "|" and lines[-1].lstrip().startswith("|")))


def _passages(table: Table, column: str | None, tokenizer: Tokenizer) -> Iterator[Counted]:
    rows = table.rows[1:] if not table.header and _starts_with_header(table.rows, tokenizer) else table.rows
    if not rows:
        return
    sample = rows[:SAMPLED_ROWS]
    columns = [[_cell(row, at) for row in sample] for at in range(max(len(row.cells) for row in sample))]
    text = _text_column(table, columns, column, tokenizer)
    count = _count_column(table, columns, text)
    for row in rows:
        if count is not None:
            yield _cell(row, text), _count(table, row, count)
        elif len(row.cells) == 1:  # a turn that goes on in the next line
            yield row.cells[0], 1
        else:
            table.check_width(row)
            yield _cell(row, text), 1


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _starts_with_header(rows: Sequence[Row], tokenizer: Tokenizer) -> bool:
    """Recognise a header in any language: it has a name above a column of figures, and no figure or phrase itself."""
    if len(rows) < 2 or any(map(FIGURE.fullmatch, rows[0].cells)):
        return False
    if any(len(words) > 1 and any(map(tokenizer.is_word, words)) for words in map(tokenizer.words, rows[0].cells)):
        return False
    return any(cell and FIGURE.fullmatch(_cell(rows[1], at)) for at, cell in enumerate(rows[0].cells))


def _mostly(cells: Sequence[str], pattern: re.Pattern[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(cell)) for cell in cells) > len(cells)


def _text_column(table: Table, columns: Sequence[Sequence[str]], named: str | None, tokenizer: Tokenizer) -> int:
    if named and named.isdecimal():
        if not 0 < int(named) <= len(columns):
            raise bad_input(f"there is no column {named}", f"Give a number from 1 to {len(columns)}.", table.grid.file)
        return int(named) - 1
    if named and "chosen" not in table.columns:
        names = (table.header or table.rows[0]).cells
        raise bad_input(f"no column is called `{named}`", f"{suggest(named, names)} Or number it.", table.grid.file)
    for role in ("chosen", "text"):
        if role in table.columns:
            return table.columns[role]
    if "word" in table.columns and fold_heading(table.names[table.columns["word"]]) not in ("type", "form"):
        return table.columns["word"]
    wordy = [at for at, cells in enumerate(columns) if any(cells) and not _mostly([*filter(None, cells)], FIGURE)]
    wordy = [at for at in wordy if at != table.columns.get("other")] or wordy
    if len(wordy) == 1 and _has_only_speakers(columns, wordy[0], tokenizer):
        cause = f"column {wordy[0] + 1} seems to name speakers, and no other has any text"
        raise bad_input(cause, f"If it is the text, add `--column {wordy[0] + 1}`.", table.grid.file)
    if len(wordy) < 2:
        return wordy[0] if wordy else 0
    known = {at: sum(map(tokenizer.is_word, set(tokenizer.words("\n\n".join(columns[at]))))) for at in wordy}
    best, second = sorted(wordy, key=known.__getitem__, reverse=True)[:2]
    if known[best] > CLEAR_LEAD * known[second]:
        return best
    if "word" in table.columns:
        return table.columns["word"]
    unlabelled = [at for at in wordy if not _are_labels(columns[at])]
    if len(unlabelled) == 1 and known[unlabelled[0]] == known[best]:
        return unlabelled[0]
    raise _which_column(table, columns, wordy)


def _are_labels(cells: Sequence[str]) -> bool:
    """Recognise speakers, tiers and tags: a few short values, again and again."""
    return 2 * len(set(cells)) <= len(cells) and all(len(cell.split()) < 3 for cell in cells)


def _has_only_speakers(columns: Sequence[Sequence[str]], at: int, tokenizer: Tokenizer) -> bool:
    """Recognise a transcript that is still to be filled in: names come again and again, beside times or nothing."""
    cells = list(filter(None, columns[at]))
    names = set(cells)
    if len(columns) < 2 or len(names) == len(cells) or any(len(name.split()) > 2 for name in names):
        return False
    is_before_a_gap = not all(map(any, columns[at:]))
    are_words = 2 * sum(tokenizer.is_word(name) and name.islower() for name in names) >= len(names)
    return (is_before_a_gap or _are_labels(cells)) and not are_words


def _which_column(table: Table, columns: Sequence[Sequence[str]], wordy: Sequence[int]) -> InputError:
    def described(at: int) -> str:
        name = _cell(table.header, at) if table.header else ""
        return f"{at + 1} (`{(name or next(filter(None, columns[at])))[:25]}`)"

    cause = f"the text could be in column {' or '.join(map(described, wordy[:6]))}"
    remedy = "Choose one with `--column`, by its number or name, or take the whole file with `--from text`."
    return bad_input(cause, remedy, table.grid.file)


def _count_column(table: Table, columns: Sequence[Sequence[str]], text: int) -> int | None:
    """Find the counts, if the table lists single words. Figures that only ever rise are ranks or times."""
    if table.columns.get("count", text) != text and "text" not in table.columns:
        return table.columns["count"]
    if "text" in table.columns or text >= len(columns) or not _mostly(columns[text], re.compile(r"\S+")):
        return None
    numbering = {fold_heading(name) for name in HEADINGS["number"]}
    names = [fold_heading(_cell(table.header, at)) if table.header else "" for at in range(len(columns))]
    whole = [at for at, cells in enumerate(columns) if _mostly(cells, COUNT) and names[at] not in numbering]
    counts = [at for at in whole if not _rises(columns[at])]
    if len(counts) > 1:
        remedy = "Call one of them `count` in a header."
        raise bad_input("several columns could hold the counts", remedy, table.grid.file, 1)
    return counts[0] if counts else None


def _rises(cells: Sequence[str]) -> bool:
    numbers = [int(cell) for cell in cells if COUNT.fullmatch(cell) and cell.isdecimal()]
    if len(numbers) < 5:
        return len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    return all(before < after for before, after in pairwise(numbers))


def _count(table: Table, row: Row, column: int) -> int:
    cell = _cell(row, column)
    if not COUNT.fullmatch(cell) or table.overflows(row):
        cause = f"`{' '.join(filter(None, row.cells))[:40]}` is not a word and its count, as the other lines are"
        raise bad_input(cause, "Write `word<TAB>count`, with the count in plain digits.", *table.source(row))
    return round(float(cell.replace(",", ".")))
