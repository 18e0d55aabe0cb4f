"""Counting the words of a corpus: running text, or a list with a count beside each word."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from fstkit.errors import bad_input
from fstkit.files import StrPath, stream_file
from fstkit.grammar.alphabet import nfc
from fstkit.machine.machine import Machine
from fstkit.machine.text import Splitter

COUNTED = re.compile(r'\s*"?(?P<word>[^\t,;|"]*?)"?\s*[\t,;|]\s*"?(?P<count>\d{1,15})(?:[.,]0{1,2})?"?[\s,;|]*')
BLANK = re.compile(r'[\s,;|"]*')
HEADING_LINES = 5


def count_words(machine: Machine, corpus: StrPath) -> Counter[str]:
    """Count the words as they are typed. In a list of counts, a title and a header are passed over."""
    splitter = Splitter(machine)
    blocks = (nfc(block).replace("\N{NO-BREAK SPACE}", " ") for block in stream_file(corpus))
    first = next(blocks, "")
    lines = [line for line in first.split("\n") if not BLANK.fullmatch(line)][:200]
    start = next((number for number, line in enumerate(lines[: HEADING_LINES + 1]) if COUNTED.fullmatch(line)), None)
    counts: Counter[str] = Counter()
    if start is not None and 2 * sum(bool(COUNTED.fullmatch(line)) for line in lines[start:]) > len(lines[start:]):
        for text, count in _counted(chain([first], blocks), start, os.fspath(corpus)):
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


def _counted(blocks: Iterator[str], heading: int, file: str) -> Iterator[tuple[str, int]]:
    lines = enumerate((line for block in blocks for line in block.removesuffix("\n").split("\n")), 1)
    filled = ((number, line) for number, line in lines if not BLANK.fullmatch(line))
    for index, (number, line) in enumerate(filled):
        if match := COUNTED.fullmatch(line):
            yield match["word"], int(match["count"])
        elif index >= heading:
            cause = f"`{' '.join(line.split())[:40]}` is not a word and its count, as the other lines are"
            raise bad_input(cause, "Write `word<TAB>count`, with the count in plain digits.", file, number)
