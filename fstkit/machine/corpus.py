"""Counting the words of a corpus: running text, or a table with a count beside each word."""

from __future__ import annotations

import csv
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from fstkit.errors import bad_input
from fstkit.files import StrPath, stream_file
from fstkit.grammar.alphabet import nfc
from fstkit.machine.machine import Machine
from fstkit.machine.text import Splitter

SEPARATORS = "\t;,| "
SAMPLE_LINES, HEADING_LINES = 200, 5
NUMBER = re.compile(r"[0-9][0-9., ]*(?:[eE]\+?[0-9]+)?")
# Whether `1.500` or `1,500` has a decimal mark depends on who saved it, so neither is a count.
COUNT = re.compile(r"[0-9]{1,15}(?:[.,]00?)?|[0-9](?:\.[0-9]+)?[eE]\+?[0-9]{1,2}")
COUNT_NAMES = ("count", "counts", "frequency", "freq", "tokens", "n")
WORD_NAMES = ("word", "form", "type", "token", "wordform")


class _Layout(NamedTuple):
    separator: str
    word: int
    count_at: int


def count_words(machine: Machine, corpus: StrPath) -> Counter[str]:
    """Count the words as they are typed. In a table, a title, a header and a row of totals are passed over."""
    splitter, file = Splitter(machine), os.fspath(corpus)
    blocks = (nfc(block).replace("\N{NO-BREAK SPACE}", " ") for block in stream_file(corpus))
    first = next(blocks, "")
    counts: Counter[str] = Counter()
    if layout := _layout(first.split("\n")[:SAMPLE_LINES], file):
        lines = (line for block in chain([first], blocks) for line in block.removesuffix("\n").split("\n"))
        for text, count in _counted(lines, layout, file):
            for word in splitter.words(text) if count else ():
                counts[word] += count
    else:
        for block in chain([first], blocks):
            counts.update(splitter.words(block))
    # A number is no word, unless the grammar spells with digits.
    counts = Counter({word: n for word, n in counts.items() if not word.isdigit() or machine.analyze(word)})
    if not counts:
        raise bad_input("this file has no words", "Give running text, or `word<TAB>count` lines.", corpus)
    return counts


def _cells(line: str, separator: str) -> list[str]:
    if separator == " " or '"' not in line or line.count('"') % 2 or len(line) > csv.field_size_limit():
        return [cell.strip() for cell in line.split(separator.strip(" ") or None)]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _layout(lines: list[str], file: str) -> _Layout | None:
    """A table of counts has a column of mostly single words, and one of numbers that do not just number its rows."""
    for separator in SEPARATORS:
        rows = [cells for line in lines if any(cells := _cells(line, separator))]
        start = next((n for n, row in enumerate(rows[: HEADING_LINES + 1]) if any(map(NUMBER.fullmatch, row[:8]))), 0)
        header = [cell.casefold() for cell in rows[start - 1]] if start else []
        body = [row for row in rows[start:] if separator != " " or len(row) == 2]
        columns = [[row[index] for row in body if row[index:]] for index in range(8)]
        numbers, words = (
            [index for index, cells in enumerate(columns) if 2 * sum(map(fits, cells)) > len(rows) - start]
            for fits in (_is_number, _is_word)
        )
        ranks = [str(rank) for rank in range(1, len(body) + 1)]
        named = [index for index in numbers if header[index : index + 1] and header[index] in COUNT_NAMES]
        counts = named or [index for index in numbers if columns[index] != ranks or len(body) < 3]
        if counts[1:] and words:
            raise bad_input("several columns could hold the counts", "Call one of them `count` in a header.", file, 1)
        if counts and words:
            word = next((i for i in words if header[i : i + 1] and header[i] in WORD_NAMES), words[0])
            return _Layout(separator, word, counts[0])
    return None


def _is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell))


def _is_word(cell: str) -> bool:
    return bool(cell) and " " not in cell and not _is_number(cell)


def _counted(lines: Iterable[str], layout: _Layout, file: str) -> Iterator[tuple[str, int]]:
    total, is_heading = 0, True
    for number, line in enumerate(lines, 1):
        cells = _cells(line, layout.separator)
        word, count = ("".join(cells[index : index + 1]) for index in layout[1:])
        is_whole = len(cells) == 2 or layout.separator != " "
        if is_whole and COUNT.fullmatch(count):
            value, is_heading = round(float(count.replace(",", "."))), False
            if word.casefold() not in ("total", "sum") or value != total:
                yield word, value
            total += value
        elif is_heading and (not is_whole or not (word and count)):
            continue  # a title
        elif is_heading and not any(map(str.isdigit, count)):
            is_heading = False  # the header
        elif any(cells):
            cause = f"`{' '.join(line.split())[:40]}` is not a word and its count, as the other lines are"
            raise bad_input(cause, "Write `word<TAB>count`, with the count in plain digits.", file, number)
