"""Spelling help: the valid words nearest to a typed one."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain, islice
from typing import NamedTuple

from fstkit.errors import bad_input
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.language import LanguageLike, open_language
from fstkit.machine.analysis import Analysis
from fstkit.machine.imported import marks_error
from fstkit.machine.machine import Machine
from fstkit.orthography.orthography import START
from fstkit.workbench.near_words import BulkNearWords, NearWords

MAX_EDITS = 3
MAX_TYPED_LENGTH = 200
BATCH = 256
LOOKUPS_A_WORD = 20
"""A search for near words takes about as long as so many lookups."""
RANKED = 300
"""Of more words than this at one distance, those that look most like the typed one are ranked by their analyses."""


class Suggestion(NamedTuple):
    """`edits` counts the letters added, dropped, replaced or exchanged. A variant spelling or a capital is free."""

    word: str
    edits: int
    analysis: Analysis


def checked_length(word: str) -> str:
    """Return a word with single spaces inside it, unless it is too long to search near."""
    if len(word) > MAX_TYPED_LENGTH:
        raise bad_input(f"`{word[:30]}...` is longer than {MAX_TYPED_LENGTH} characters", "Give one word at a time.")
    return " ".join(word.split())


def unquoted(machine: Machine, text: str) -> str:
    """Take the punctuation off a word, if `analyze` finds a word inside it."""
    tokenizer = machine.orthography.tokenizer()
    words = tokenizer.words(checked_length(text))
    return words[0] if len(words) == 1 and tokenizer.is_word(words[0]) else " ".join(text.split())


def typed_form(machine: Machine, word: str) -> str:
    """Fold a word that may be wrong. It keeps its first capital if it starts more like a name than like other words."""
    orthography = machine.orthography
    folded = orthography.fold(checked_length(word))
    named = orthography.recase(folded, word.title()) if folded != orthography.tidy(word) else folded

    def readable(text: str) -> int:
        return next(
            (size for size in range(len(text)) if not machine.acceptor.read(START, text[: size + 1])), len(text)
        )

    return max(folded, named, key=readable)


def suggest(grammar: LanguageLike, word: str, *, limit: int = 10, edits: int = 2) -> list[Suggestion]:
    """Return the nearest words of the grammar, at most `edits` letters away. A valid word is its own suggestion.

    Suggestions have the capitals of the typed word.
    """
    return next(suggest_many(grammar, [word], limit=limit, edits=edits))


def suggest_many(
    grammar: LanguageLike, words: Iterable[str], *, limit: int = 10, edits: int = 2
) -> Iterator[list[Suggestion]]:
    """Yield what `suggest` returns for each word in turn. For many words this is much faster."""
    if not 0 <= edits <= MAX_EDITS:
        raise bad_input(f"cannot look {edits} edits away", f"Ask for at most {MAX_EDITS}.")
    suggester, rest = _Suggester(open_language(grammar).machine, limit, edits), iter(words)
    while batch := list(map(checked_length, islice(rest, BATCH))):
        yield from map(suggester.suggestions(list(dict.fromkeys(batch))).__getitem__, batch)


class _Suggester:
    def __init__(self, machine: Machine, limit: int, edits: int) -> None:
        self._machine, self._limit, self._edits = machine, limit, edits

    def suggestions(self, words: list[str]) -> dict[str, list[Suggestion]]:
        """Look one edit further at a time, for the words that have no suggestion yet."""
        machine = self._machine
        finder = NearWords(machine)
        if machine.takes_bulk(len(words), worth=LOOKUPS_A_WORD) and machine.bulk_speller.meanings is not None:
            finder = BulkNearWords(machine)
        found = self._ranked(dict(zip(words, finder.right(words), strict=True)), 0)
        for distance in range(self._edits + 1):
            wrong = [word for word in words if not found[word]]
            found |= self._ranked(dict(zip(wrong, finder.near(wrong, distance), strict=True)), distance)
        return found

    def _ranked(self, candidates: dict[str, set[str]], distance: int) -> dict[str, list[Suggestion]]:
        """Order each word's candidates by their best analyses, and then by how much they look like it."""
        orthography, most = self._machine.orthography, max(self._limit, RANKED)
        for word, texts in candidates.items():
            if len(texts) > most:
                candidates[word] = set(self._by_likeness(word, texts)[:most])
        best = _recommended(self._machine, list(set().union(*candidates.values())))
        found: dict[str, list[Suggestion]] = {}
        for word, texts in candidates.items():
            by_rank: dict[tuple[bool, float, int], list[str]] = {}
            for text in texts & best.keys():
                by_rank.setdefault((text != nfd(word), *best[text].rank[:2]), []).append(text)
            ranked: dict[str, Suggestion] = {}
            for text in chain.from_iterable(self._by_likeness(word, by_rank[rank]) for rank in sorted(by_rank)):
                if len(ranked) == self._limit:
                    break
                near = nfc(orthography.recase(text, word))
                ranked.setdefault(near, Suggestion(near, distance, best[text]))
            found[word] = list(ranked.values())
        return found

    def _by_likeness(self, word: str, texts: Collection[str]) -> list[str]:
        if len(texts) < 2:
            return list(texts)
        typed = self._machine.orthography.fold(word)
        return sorted(texts, key=lambda text: (-SequenceMatcher(None, typed, text, autojunk=False).ratio(), text))


def _recommended(machine: Machine, texts: Sequence[str]) -> dict[str, Analysis]:
    """Return the best analysis of each decomposed word, but none that an imported transducer tags as an error."""
    best = {}
    for text, analyses in zip(texts, machine.analyze_many(map(nfc, texts)), strict=True):
        if good := next((one for one in analyses if not any(map(marks_error, one.morphs))), None):
            best[text] = good
    return best
