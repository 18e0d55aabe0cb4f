"""Completing a word morph by morph, since the whole words that start a given way are far too many to list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from heapq import heappop, heappush, merge
from itertools import count
from typing import NamedTuple

from fstkit.grammar.alphabet import nfc
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.analysis import Morph, gloss_line
from fstkit.machine.automaton import WORD_END
from fstkit.machine.symbols import LETTER, MORPH, OPEN, ROOT
from fstkit.workbench.spelling import MAX_TYPED_LENGTH, checked_length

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
    state: int
    text: str = ""
    spelled: str = ""
    morphs: tuple[Morph, ...] = ()
    taken: int = 0  # how much of the text belongs to those morphs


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
    by_start = (_completions(language, text) for text in orthography.starts(typed)[:MAX_STARTS])
    for completion in merge(*by_start, key=lambda completion: len(completion.text)):
        if len(found) == limit:
            break
        text = opening + nfc(orthography.recase(completion.text, typed))
        found.setdefault(text, completion._replace(text=text))
    return list(found.values())


def _completions(language: Language, typed: str) -> Iterator[Completion]:
    automaton, lexicon = language.machine.automaton, language.machine.lexicon
    order = count()
    heap = [((0, 0), next(order), _Path(0), False)]
    seen: set[tuple[int, str, str]] = set()
    offered = {typed}
    while heap:
        (cost, _), _, path, is_done = heappop(heap)
        if is_done and path.text not in offered:
            offered.add(path.text)
            slot = path.morphs[-1].slot if path.morphs and not language.machine.is_imported else ""
            yield Completion(
                nfc(path.text), gloss_line(path.morphs), slot, language.machine.acceptor.accepts(path.text)
            )
        if is_done or path[:3] in seen or len(path.text) > len(typed) + MAX_TYPED_LENGTH:
            continue
        seen.add((path.state, path.text, path.spelled))
        for label, output, target in automaton.arcs(path.state):
            character, symbol = automaton.character(label), lexicon.symbols[output]
            text, spelled, morphs = path.text + character, path.spelled, path.morphs
            if not (typed.startswith(text) or text.startswith(typed)):
                continue
            if symbol.role == LETTER:
                spelled += symbol.text
            elif symbol.role == ROOT:
                spelled, morphs = "", (*morphs, lexicon.root(output, spelled))
            elif symbol.morph:
                root = (
                    [Morph(spelled, "", nfc(spelled), kind="text")] if language.machine.is_imported and spelled else []
                )
                spelled, morphs = "" if root else spelled, (*morphs, *root, symbol.morph)
            # A root that the next suffix has shortened is offered only with that suffix.
            is_cut = symbol.role == ROOT and len(text) - path.taken < len(path.spelled)
            ends = label == WORD_END or (symbol.role in (MORPH, ROOT) and symbol.takes_text and not is_cut)
            longer = _Path(target, text, spelled, morphs, len(text) if symbol.takes_text else path.taken)
            extra = bool(character) + DISPLACED * (symbol.role == OPEN and len(text) >= len(typed))
            rank = cost + extra, len(morphs)
            heappush(heap, (rank, next(order), longer, ends and len(text) > len(typed)))
