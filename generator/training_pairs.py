"""Training pairs, and the files that hold them: `word<TAB>gloss line<TAB>tag string`, and optionally `<TAB>ids`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from fstkit.errors import InputError, Problem, Source, bad_input
from fstkit.files import StrPath, replacing, stream_file
from fstkit.grammar.alphabet import nfc
from fstkit.language import LanguageLike, load
from fstkit.machine.analysis import GUESSED, Analysis
from fstkit.machine.machine import BATCH, Machine

BRACKETED = re.compile(r"(\[[^\[\]]+\])")
GUESS = re.compile(rf"\[[^\[\]]*{re.escape(GUESSED)}[^\[\]]*\]")
MAX_EDITS = 3
"""The most characters by which a pair's word may differ from the grammar's spelling of its analysis."""
MAX_HELD_OUT = 1000
"""How many pairs validate a model, and how many score it."""

Row = tuple[Source, list[str]]


class Pair(NamedTuple):
    word: str
    gloss: str
    tags: str
    ids: str

    @classmethod
    def of(cls, analysis: Analysis) -> Pair:
        return cls(analysis.word, analysis.gloss, analysis.tags, analysis.ids)


def parts(machine: Machine, pair: Pair) -> list[tuple[str, bool]]:
    """Split a tag string into tags and spelled-out roots, each with whether it is a tag.

    Anything in square brackets is a tag too, as a root's own tag or a hallucinated one is.
    """
    found = []
    for part in machine.renderings.parts(pair.tags):
        is_tag = part in machine.renderings.tags
        if is_tag or "[" not in part:
            found.append((part, is_tag))
        else:
            found += [(piece, bool(index % 2)) for index, piece in enumerate(BRACKETED.split(part)) if piece]
    return found


def sampled_words(pairs: Iterable[Pair]) -> list[tuple[str, str]]:
    """Return the words and ids of the pairs that have no invented morph."""
    return [(pair.word, pair.ids) for pair in pairs if GUESSED not in pair.ids]


def write_pairs(pairs: Iterable[Pair], path: StrPath) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines("\t".join(pair) + "\n" for pair in pairs)


def read_pairs(grammar: LanguageLike, path: StrPath) -> list[Pair]:
    """Read a file of pairs. Those without ids are looked up in the machine, which is slower."""
    machine = load(grammar)
    rows, pairs = _rows(path), []
    while batch := list(islice(rows, BATCH)):
        has_ids = _has_ids(machine, batch[0][1]) and _has_ids(machine, batch[-1][1])
        has_ids &= all(len(cells) == len(Pair._fields) for _, cells in batch)
        found = (Pair(*cells) for _, cells in batch) if has_ids else _looked_up(machine, batch)
        for (source, cells), pair in zip(batch, found, strict=True):
            if not pair:
                remedy = "Give the grammar that the pairs were sampled from."
                raise InputError(Problem(f"the grammar does not analyse `{cells[0]}` as `{cells[1]}`", remedy, source))
            pairs.append(pair)
    if not pairs:
        raise bad_input("this file has no pairs", "Make some with `fstkit sample`.", path)
    return pairs


def _has_ids(machine: Machine, cells: Sequence[str]) -> bool:
    """Say whether a fourth column is this machine's ids, and not remarks or the ids of another grammar."""
    if len(cells) != len(Pair._fields):
        return False
    if machine.is_imported:
        return cells[1] == cells[3] and len(machine.renderings.parts(cells[3])) > 1
    return "[" in cells[3] and all(machine.renderings.symbols(GUESS.sub("", cells[3])))


def _rows(path: StrPath) -> Iterator[Row]:
    lines = (line for block in stream_file(path) for line in nfc(block).removesuffix("\n").split("\n"))
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        if len(cells) > 1:
            yield Source(str(path), number), cells
        elif cells[0]:
            raise bad_input("this line is not a pair", "Write a word, a tab, and its gloss line.", path, number)


def _looked_up(machine: Machine, rows: Sequence[Row]) -> Iterator[Pair | None]:
    for (_, cells), analyses in zip(rows, machine.analyze_many(cells[0] for _, cells in rows), strict=True):
        pairs = (Pair.of(analysis) for analysis in analyses if analysis.gloss == cells[1])
        yield max(pairs, key=lambda pair: [pair.tags] == cells[2:3], default=None)
