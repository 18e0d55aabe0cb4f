"""Running text: splitting it into words by a grammar's own letters, and analysing those."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import regex

from fstkit.grammar.alphabet import SPACE, nfc, nfd
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine

MAX_ENTRY_WORDS = 6

ORDINARY = r"[\p{L}\p{M}\p{N}\u200c\u200d]"
ASCII_WORD = re.compile("[a-zA-Z0-9]+")
COUNT = regex.compile(r"(?m)(?<=^[^\t\n]+)\t\d+[ \t]*$")

AnalyzeMany = Callable[[Iterable[str]], Iterator[list[Analysis]]]


class Word(NamedTuple):
    """A word as it was typed, with its analyses, best first."""

    text: str
    analyses: list[Analysis]


class Splitter:
    """A word is a run of Unicode letters and digits, and of whatever else the grammar spells with."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        spellings = {*machine.letters, *(typed for typed, _ in machine.spelling)}
        unusual = {text for text in spellings if text.strip() and not regex.fullmatch(f"{ORDINARY}+", text)}
        forms = sorted({form(text) for text in unusual for form in (nfc, nfd)}, key=lambda text: (-len(text), text))
        self._word = regex.compile(
            f"(?i)(?:{'|'.join([*map(regex.escape, forms), ORDINARY])})+" if forms else f"{ORDINARY}+"
        )
        self._has_spaces = SPACE in machine.automaton.characters
        self.is_simple = not forms and not self._has_spaces

    def words(self, text: str) -> list[str]:
        """Split text. The count in a `word<TAB>count` line is not a word."""
        text = COUNT.sub("", text) if "\t" in text else text
        if self.is_simple:
            return (ASCII_WORD if text.isascii() else self._word).findall(text)
        matches = list(self._word.finditer(text))
        found, index = [], 0
        while index < len(matches):
            phrases = self._phrases(text, matches[index : index + MAX_ENTRY_WORDS if self._has_spaces else index + 1])
            size, word = next(((size, word) for size, word in phrases if self._machine.analyze(word)), (1, ""))
            word = word or matches[index][0]
            found += [word] if regex.search(ORDINARY, word) or self._machine.analyze(word) else []
            index += size
        return found

    @staticmethod
    def _phrases(text: str, matches: list[regex.Match[str]]) -> Iterator[tuple[int, str]]:
        """Yield the readings that the grammar has to choose among, with their numbers of words, longest first."""
        size = 1
        while size < len(matches) and not text[matches[size - 1].end() : matches[size].start()].strip(" \u00a0"):
            size += 1
        for count in range(size, 0, -1):
            whole = " ".join(match[0] for match in matches[:count])
            # A letter such as `!` or `'` may be punctuation here.
            lead, tail = (len(m[0]) if (m := regex.search(edge, whole)) else 0 for edge in (r"^\W+", r"\W+$"))
            if count > 1 or lead or tail:
                for start in range(min(lead, 3) + 1):
                    yield from ((count, whole[start : len(whole) - cut]) for cut in range(min(tail, 3) + 1))


def analyze_lines(splitter: Splitter, analyze_many: AnalyzeMany, text: str) -> list[list[Word]]:
    lines = [words for line in text.split("\n") if (words := splitter.words(line))]
    distinct = list(dict.fromkeys(word for line in lines for word in line))
    analyses = dict(zip(distinct, analyze_many(distinct), strict=True))
    return [[Word(word, analyses[word]) for word in line] for line in lines]


def analyze_text(machine: Machine, text: str) -> list[Word]:
    """Split text into words and analyse them. Multi-word entries stay whole, and punctuation is left out."""
    return [word for line in analyze_lines(Splitter(machine), machine.analyze_many, text) for word in line]
