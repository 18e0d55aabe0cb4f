"""The pattern of a token: a run of letters and digits, with whatever stands between two runs of one word."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from fstkit.orthography.signs import APOSTROPHES, HYPHENS, INVISIBLE, INVISIBLES, unicode_pattern
from fstkit.orthography.unspaced import UNSPACED_SCRIPTS

if TYPE_CHECKING:
    import regex

# Beside letters, marks and digits: tone letters, legacy fonts' private characters, and the sign for a lost one.
ORDINARY = r"[\p{L}\p{M}\p{N}\u02c2-\u02ff\ua700-\ua721\ua789\ua78a\p{Co}\ufffd]"
INNER_SIGNS = re.escape(APOSTROPHES + HYPHENS + "_=~+@^·‧\u05be\u05f3\u05f4\u0f0b\u202f")
UNSEEN = f"[{INVISIBLES}]"
# A zero-width space is how the scripts without spaces mark the end of a word.
NO_BREAK = rf"(?!(?<=[{UNSPACED_SCRIPTS}])\u200b)"
ASCII_LETTERS_AND_SPACES = bytes(code for code in range(128) if chr(code).isalnum()) + b" \n"
COMMON_BLOCKS = (range(0x500), range(0x1E00, 0x2028))
"""Latin, Greek and Cyrillic, with the usual punctuation."""
LONG_TEXT = 10_000


class WordPatterns:
    """`signs` count as letters. Where a text has only common characters, Python's own `re` is several times faster."""

    def __init__(self, signs: Collection[str]) -> None:
        self._signs = re.escape("".join(sorted(signs)))
        self._has_seen_long_text = False

    def tokens(self, text: str) -> list[str]:
        return text.split() if _is_bare(text) else self.for_text(text).findall(text)

    def tokens_and_gaps(self, text: str) -> tuple[list[str], list[str]]:
        """A gap comes before each token, and one after the last."""
        if " " not in text and _is_bare(text):
            *tokens, rest = text.split("\n")
            if not rest and all(tokens):
                return tokens, ["", *["\n"] * len(tokens)]
        pieces = self.for_text(text).split(text)
        return pieces[1::2], pieces[::2]

    def for_text(self, text: str) -> re.Pattern[str] | regex.Pattern[str]:
        if text.isascii():
            return self._for_ascii
        self._has_seen_long_text |= len(text) > LONG_TEXT
        if self._has_seen_long_text and not self._uncommon.search(text):
            return self._for_common
        return self.general

    @cached_property
    def general(self) -> regex.Pattern[str]:
        letter = f"(?:[{self._signs}]|{ORDINARY})" if self._signs else ORDINARY
        new_sentence = rf"\p{{Lu}}\p{{Ll}}|[{UNSPACED_SCRIPTS}]"
        return unicode_pattern(_token(letter, f"{NO_BREAK}{UNSEEN}*+{_inner(new_sentence)}?{UNSEEN}*+"))

    @cached_property
    def _for_ascii(self) -> re.Pattern[str]:
        return self._for_classes("a-zA-Z0-9", "A-Z", "a-z")

    @cached_property
    def _for_common(self) -> re.Pattern[str]:
        classes = (unicode_pattern(name).findall(self._common) for name in (ORDINARY, r"\p{Lu}", r"\p{Ll}"))
        return self._for_classes(*map(_ranges, classes))

    @cached_property
    def _common(self) -> str:
        return INVISIBLE.sub("", "".join(chr(code) for block in COMMON_BLOCKS for code in block))

    @cached_property
    def _uncommon(self) -> re.Pattern[str]:
        return re.compile(f"[^{_ranges(self._common)}]")

    def _for_classes(self, letters: str, capitals: str, small: str) -> re.Pattern[str]:
        """Write the general pattern for text in which nothing is invisible or of a script without spaces."""
        return re.compile(_token(f"[{letters}{self._signs}]", _inner(f"[{capitals}][{small}]")))


def _is_bare(text: str) -> bool:
    """Say whether a text has only letters, digits, spaces and line breaks."""
    if text.isascii():
        return not text.encode().translate(None, ASCII_LETTERS_AND_SPACES)
    return text.replace("\n", "").replace(" ", "").isalnum()


def _token(letter: str, joint: str) -> str:
    return rf"({letter}++(?:{joint}{letter}++|[(\[<]{letter}++[)\]>]{letter}*+)*+)"


def _inner(new_sentence: str) -> str:
    return rf"(?:[{INNER_SIGNS}]|[.:!?\"\u201d](?!{new_sentence}))"


def _ranges(characters: Iterable[str]) -> str:
    """Write sorted characters as the inside of a character class."""
    runs = ([c for _, c in run] for _, run in groupby(enumerate(characters), lambda pair: ord(pair[1]) - pair[0]))
    return "".join(f"{re.escape(run[0])}-{re.escape(run[-1])}" for run in runs)
