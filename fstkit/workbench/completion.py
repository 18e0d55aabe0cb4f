"""Completing a word morph by morph, since the whole words that start a given way are far too many to list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from heapq import heappop, heappush, merge
from itertools import count
from typing import NamedTuple

from fstkit.grammar.alphabet import nfc
from fstkit.language import LanguageLike, open_language
from fstkit.machine.analysis import Morph, gloss_line
from fstkit.machine.imported import marks_error
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import OPEN, ROOT, with_glossed_pieces
from fstkit.machine.walk import WORD_START, WordPlace
from fstkit.workbench.suggestions import MAX_TYPED_LENGTH, checked_length

MAX_STARTS = 20
DISPLACED = 100
"""What a copy, infix or circumfix costs once the typed text has ended. A copy alone can be nearly any syllable."""


class Completion(NamedTuple):
    """`text` runs to the end of the next morph, whose slot is `slot`. `gloss` is one reading of all of it."""

    text: str
    gloss: str
    slot: str
    is_word: bool


class _Path(NamedTuple):
    """`place` is None at the end of a word. `taken` is how much of the text belongs to the `morphs`."""

    place: WordPlace | None
    text: str = ""
    morphs: tuple[Morph, ...] = ()
    taken: int = 0


def complete(grammar: LanguageLike, start: str, *, limit: int = 20) -> list[Completion]:
    """Return ways to go on that lead to a word, the shortest first. An imported transducer gives whole words.

    They keep the capitals of `start`, and any punctuation before it.
    """
    language = open_language(grammar)
    orthography = language.machine.orthography
    opening, typed = "", checked_length(start)
    if not orthography.starts(typed):  # a quotation mark or bracket may come first
        bare = re.sub(r"^\W+", "", typed)
        opening, typed = typed.removesuffix(bare), bare
    if opening and not typed:
        return []
    found: dict[str, Completion] = {}
    by_start = (_completions(language.machine, text) for text in orthography.starts(typed)[:MAX_STARTS])
    for completion in merge(*by_start, key=lambda completion: len(completion.text)):
        if len(found) == limit:
            break
        text = opening + nfc(orthography.recase(completion.text, typed))
        found.setdefault(text, completion._replace(text=text))
    return list(found.values())


def _completions(machine: Machine, typed: str) -> Iterator[Completion]:
    offered = {typed}
    for path in _to_ends_of_morphs(machine, typed):
        if path.text not in offered:
            offered.add(path.text)
            slot = path.morphs[-1].slot if path.morphs and not path.morphs[-1].is_imported else ""
            yield Completion(
                nfc(path.text), gloss_line(with_glossed_pieces(path.morphs)), slot, machine.acceptor.accepts(path.text)
            )


def _to_ends_of_morphs(machine: Machine, typed: str) -> Iterator[_Path]:
    """Yield the paths through the typed text to the end of a morph, those with the least text and morphs first."""
    order = count()
    heap = [(0, 0, next(order), _Path(WORD_START), False)]
    seen: set[tuple[WordPlace, str]] = set()
    while heap:
        cost, _, _, path, is_done = heappop(heap)
        if is_done:
            yield path
            continue
        if not path.place or (path.place, path.text) in seen or len(path.text) > len(typed) + MAX_TYPED_LENGTH:
            continue
        seen.add((path.place, path.text))
        for hop in machine.walk.hops(path.place, character=typed[len(path.text) :][:1]):
            if any(map(marks_error, hop.morphs)):
                continue
            text, symbol = path.text + hop.text, machine.lexicon.symbols[hop.output]
            # A root that the next suffix has shortened is offered only with that suffix.
            is_cut = symbol.role == ROOT and len(text) - path.taken < len(path.place[1])
            ends = not hop.target or (bool(hop.morphs) and symbol.takes_text and not is_cut)
            longer = _Path(hop.target, text, path.morphs + hop.morphs, len(text) if symbol.takes_text else path.taken)
            extra = DISPLACED if symbol.role == OPEN and len(text) >= len(typed) else 0
            rank = cost + len(hop.text) + extra, len(longer.morphs), next(order)
            heappush(heap, (*rank, longer, ends and len(text) > len(typed)))
