"""Splitting text into a language's letters, which may be several characters long."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

ACCENTS = frozenset(map(chr, range(0x300, 0x370)))


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def nfd(text: str) -> str:
    return unicodedata.normalize("NFD", text)


class LetterSplitter:
    """Splits text into decomposed letters, longest first. An undeclared character comes out with its accents."""

    def __init__(self, letters: Iterable[str]) -> None:
        longest_first = sorted(set(letters), key=lambda letter: (-len(letter), letter))
        # `ng` must not take the `g` out of `ǵ`, nor `o` the `o` out of `ö`, unless the accent is a letter itself.
        accents = ACCENTS | {c for letter in longest_first for c in letter[1:] if unicodedata.combining(c)}
        bound = "".join(sorted(accents - {letter[0] for letter in longest_first}))
        longer = [re.escape(letter) for letter in longest_first if len(letter) > 1]
        single = "".join(re.escape(letter) for letter in longest_first if len(letter) == 1)
        declared = "|".join([*longer, f"[{single}]" if single else "(?!)"])
        unaccented = f"(?![{bound}])" if bound else ""
        self._letter = re.compile(f"(?:{declared}){unaccented}|.[\u0300-\u036f]*", re.DOTALL)
        self._plain_letter = re.compile("|".join([*filter(str.isascii, longer), "."]), re.DOTALL)

    def __call__(self, text: str) -> list[str]:
        return self._plain_letter.findall(text) if text.isascii() else self._letter.findall(nfd(text))
