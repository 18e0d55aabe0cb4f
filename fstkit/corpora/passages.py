"""The one reader of corpora: it finds the text in a file, and leaves markers, speakers and translations out."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from fstkit.errors import bad_input
from fstkit.files import StrPath, read_text, stream_file
from fstkit.files.grids import first_lines, is_workbook
from fstkit.interlinear.detection import format_of_text, interlinear_format
from fstkit.orthography.signs import unicode_pattern
from fstkit.orthography.tokenizer import Tokenizer
from fstkit.orthography.unspaced import UNSPACED

RUNNING_TEXT = "text"
PASSAGES_A_BLOCK = 4096
TABLES = ("csv", "tsv")
SPEAKER = re.compile(r"(?m)^[ *]*(\w[\w .-]{0,20}):[ \t]+(?=\S)")


@dataclass(frozen=True)
class CorpusFile:
    """A corpus's path, with how to read it. Whatever takes the path of a corpus takes this too.

    `column` names the column, marker or tier that has the text; a column may be numbered from 1. `format` is an
    interlinear format, or `text` to take every word of the file. `unspaced` says whether spaces are lacking between
    the words. By default, a text that seems to lack them is refused.
    """

    path: StrPath
    column: str | None = None
    format: str | None = None
    encoding: str = "utf-8"
    unspaced: bool | None = None

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def __str__(self) -> str:
        return os.fspath(self.path)


class Passage(NamedTuple):
    """Text that occurs so many times. No word runs on into the next passage."""

    text: str
    times: int = 1


def read_passages(corpus: CorpusFile, tokenizer: Tokenizer) -> Iterator[Passage]:
    """Yield the text of a corpus. The tokenizer's words help to tell which column of a table has it."""
    from fstkit.corpora.text_columns import table_passages, workbook_passages

    if is_workbook(corpus):
        yield from map(Passage._make, workbook_passages(corpus, corpus.column, tokenizer))
        return
    if _is_interlinear(corpus):
        yield from _sentences(corpus)
        return
    blocks = iter(_blocks(corpus))
    start = _start(blocks)
    if corpus.format != RUNNING_TEXT:
        found = corpus.format or format_of_text(start)
        if not Path(corpus).is_file() and found and not (found in TABLES and corpus.column):
            yield from _piped_sentences(corpus, start + "".join(blocks))
            return
        rows = table_passages(start, blocks, os.fspath(corpus), corpus.column, tokenizer)
        if rows is not None:
            yield from map(Passage._make, rows)
            return
    clean = _without_speakers(start) if corpus.format != RUNNING_TEXT else str
    yield from map(Passage, tokenizer.blocks(map(clean, filter(None, chain([start], blocks)))))


def running_text(corpus: CorpusFile, tokenizer: Tokenizer) -> Iterator[str]:
    """Yield text to be answered word by word, as it arrives. A table is taken apart only if its column is named."""
    is_named = corpus.column or corpus.format not in (None, RUNNING_TEXT)
    if is_named or is_workbook(corpus) or _is_interlinear(corpus):
        passages = read_passages(corpus, tokenizer)
        while batch := list(islice(passages, PASSAGES_A_BLOCK)):
            yield "".join(passage.text + "\n\n" for passage in batch)
    else:
        yield from _blocks(corpus, pauses=True)


def _is_interlinear(corpus: CorpusFile) -> bool:
    """Say whether a corpus is for the interlinear readers. A table whose column is named is read as any other."""
    if os.fspath(corpus) == "-":
        return False
    format = corpus.format or interlinear_format(corpus)
    is_folder = Path(corpus).is_dir() or os.fspath(corpus).endswith("metadata.json")
    if format in TABLES and corpus.column and not is_folder:
        return False
    return format not in (None, RUNNING_TEXT)


def _blocks(corpus: CorpusFile, *, pauses: bool = False) -> Iterable[str]:
    """Give all that a file says, in blocks; see `stream_text`."""
    if corpus.encoding.lower() in ("utf-8", "utf8"):
        return stream_file(corpus, pauses=pauses)
    if os.fspath(corpus) == "-":
        raise bad_input("standard input must be UTF-8", "Give the file's name, with `--encoding`.")
    return [read_text(corpus, encoding=corpus.encoding, remedy="Name its encoding with `--encoding`.")]


def _start(blocks: Iterator[str]) -> str:
    """Take enough of a stream to tell what it is."""
    start = ""
    for block in blocks:
        start += block
        if len(start) > 1 << 16:
            break
    return start


def _without_speakers(start: str) -> Callable[[str], str]:
    """Return what takes `Ann:` off the lines of a transcript, if most lines start with one of a few such names."""
    lines = [line for line in first_lines(start) if line.strip()]
    names = [match[1] for match in map(SPEAKER.match, lines) if match]
    if 2 * len(names) > len(lines) and 3 * len(set(names)) <= 2 * len(names):
        return lambda text: SPEAKER.sub("\n", text)
    return str


def _sentences(corpus: CorpusFile) -> Iterator[Passage]:
    from fstkit.interlinear.interlinear_file import open_file

    role = "words" if (corpus.format or interlinear_format(corpus)) in ("toolbox", "sigmorphon") else "text"
    tiers = {role: corpus.column.lstrip("\\")} if corpus.column else {}
    file = open_file(corpus.path, format=corpus.format, encoding=corpus.encoding, tiers=tiers)
    if corpus.column and file.format not in ("toolbox", "elan", *TABLES):
        raise bad_input(f"a {file.format} file has no columns or tiers to choose from", "Leave out `--column`.", corpus)
    for sentence in file.sentences:
        # Where the script has no spaces, the linguist's words are better than any that could be found.
        is_divided = role == "words" or (unicode_pattern(UNSPACED).search(sentence.text) and not corpus.column)
        yield Passage((sentence.spaced if is_divided else "") or sentence.text)


def _piped_sentences(corpus: CorpusFile, text: str) -> list[Passage]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        copy = Path(folder, "standard input")
        copy.write_text(text, "utf-8")
        return list(_sentences(replace(corpus, path=copy, encoding="utf-8")))
