"""Characters that keyboards and word processors put in place of one another, or put in unseen."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING

from fstkit.orthography.letters import nfd

if TYPE_CHECKING:
    import regex

STRAIGHT = "'\N{LATIN SMALL LETTER SALTILLO}\N{LATIN CAPITAL LETTER SALTILLO}\u2032\u02b9\uff07"
CURLED_RIGHT = "\N{RIGHT SINGLE QUOTATION MARK}\N{MODIFIER LETTER APOSTROPHE}\N{ACUTE ACCENT}\u02be"
CURLED_LEFT = "\N{LEFT SINGLE QUOTATION MARK}\N{MODIFIER LETTER TURNED COMMA}`\u201b\u02bd\u02bf"
APOSTROPHES = STRAIGHT + CURLED_RIGHT + CURLED_LEFT
HYPHENS = "-\N{HYPHEN}\N{NON-BREAKING HYPHEN}"
COLONS = ":\N{MODIFIER LETTER COLON}"

INVISIBLES = "\xad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
INVISIBLES += "\U000e0000-\U000e0fff"
"""The inside of a character class: soft hyphen, joiners, direction marks, variation selectors and their like."""
INVISIBLE = re.compile(f"[{INVISIBLES}]")

# Ligatures, and wide or positional shapes. A superscript is not among them: `kʷ` is not `kw`.
SHAPES = ("<compat>", "<wide>", "<narrow>", "<initial>", "<medial>", "<final>", "<isolated>")


@cache
def unicode_pattern(pattern: str) -> regex.Pattern[str]:
    """Compile a pattern that names Unicode properties. A lookup of plain words need not wait for their library."""
    import regex

    return regex.compile(pattern)


def lookalikes(character: str, known: Collection[str]) -> list[str]:
    """Return the known signs that a character may have been typed for."""
    family = next((family for family in (APOSTROPHES, HYPHENS, COLONS) if character in family), "")
    return [sign for sign in family if sign in known]


def likeliest(character: str, known: Collection[str]) -> str | None:
    """Return the one known sign that a character was typed for, if its shape tells."""
    signs = lookalikes(character, known)
    small = [sign for sign in signs if sign.lower() == sign or sign.lower() not in signs]
    shape = next((shape for shape in (CURLED_RIGHT, CURLED_LEFT) if character in shape), STRAIGHT)
    for group in (small, shape, STRAIGHT):
        fitting = [sign for sign in small if sign in group]
        if len(fitting) == 1:
            return fitting[0]
    return None


class Typography(dict[int, str]):
    """A table for `str.translate` that undoes typography. It never changes a character that the language uses."""

    def __init__(self, letters: Collection[str], variants: Collection[str]) -> None:
        """Take the characters of the standard spelling, and those that only variant spellings have."""
        super().__init__({ord(character): character for character in (*letters, *variants)})
        self._letters, self._variants = letters, variants

    def __missing__(self, code: int) -> str:
        self[code] = self._meant(chr(code))
        return self[code]

    def _meant(self, character: str) -> str:
        if INVISIBLE.match(character):
            return ""
        if character.isspace():
            return " "
        for known in (self._letters, self._variants):
            if lookalikes(character, known):
                return likeliest(character, known) or character
        is_shape = unicodedata.decomposition(character).startswith(SHAPES)
        if is_shape and character.isalpha() and character.lower() not in self._letters:
            return nfd(unicodedata.normalize("NFKC", character))
        return character
