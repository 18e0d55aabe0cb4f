"""Finding words as other toolkits do: one to a line like `flookup`, or by the longest match like `lt-proc`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse, pairwise

from fstkit.orthography.orthography import Orthography
from fstkit.orthography.signs import APOSTROPHES, HYPHENS, unicode_pattern
from fstkit.orthography.tokenizer import HAS_LETTER, MAX_ENTRY_WORDS, SplitText, Tokenizer, without_counts

SIGN = r"[\p{P}\p{S}]"
JOINING_SIGNS = frozenset(APOSTROPHES + HYPHENS + "_=~+@^·.:")
MAX_JOINED_PIECES = 12
HYPHENATED_WORD = re.compile(r"[^\W_]++(?:-[^\W_]++)++")


class LineTokenizer(Tokenizer):
    """Takes each line that is not blank as one word."""

    def words(self, text: str) -> list[str]:
        lines = without_counts(text).replace("\t", " ").split("\n")
        return list(filter(None, map(str.strip, lines)))

    def lines(self, text: str) -> list[list[str]]:
        return [[word] for word in self.words(text)]

    def words_and_gaps(self, text: str) -> SplitText:
        words = self.words(text)
        return SplitText(words, ["", *["\n"] * len(words)])

    def blocks(self, blocks: Iterable[str]) -> Iterator[str]:
        held = ""
        for block in blocks:
            lines, line_break, held = (held + block).rpartition("\n")
            if line_break or not block:
                yield lines + line_break
        if held:
            yield held

    def unspaced_phrase(self, text: str) -> str | None:
        return None


class LongestMatchTokenizer(Tokenizer):
    """For a transducer whose alphabet may hold punctuation: cuts an unknown word at signs, into the longest known ones.

    A sign that often joins the parts of one word, such as a hyphen, cuts only after a known word. Unless
    `cuts_freely`, as Apertium's tools do, the transducer must also have a word that starts with it, such as `'s`.
    """

    def __init__(self, orthography: Orthography, *, unspaced: bool, cuts_freely: bool) -> None:
        super().__init__(orthography, unspaced=unspaced)
        self._cuts_freely = cuts_freely

    def _doubtful(self, tokens: Sequence[str], text: str) -> set[str]:
        with_signs = set(filterfalse(str.isalnum, tokens))
        if with_signs and self._holds_at_hyphens:
            with_signs = set(filterfalse(HYPHENATED_WORD.fullmatch, with_signs))
        self._look_up(with_signs)
        unknown = filterfalse(self._known.get, with_signs)
        return super()._doubtful(tokens, text) | set(filter(self._may_be_cut, unknown))

    @cached_property
    def _holds_at_hyphens(self) -> bool:
        """Whether a word is never cut at a hyphen, known or not."""
        return not self._cuts_freely and not self._starts_word("-")

    def _line(self, line: str, unquoted: list[str] | None = None) -> list[str]:
        words = super()._line(line, unquoted)
        if not any(map(self._may_be_cut, words)):
            return words
        found: list[str] = []
        for word in words:
            parts = self._cut(word) if self._may_be_cut(word) else [word]
            if parts and parts != [word]:
                self._add_entry(found, parts.pop(0), line)
            found += parts
        return found

    def _add_entry(self, found: list[str], part: str, line: str) -> None:
        """Add the first part of a word that was cut, which may end an entry of several words."""
        for start in range(max(len(found) - MAX_ENTRY_WORDS + 1, 0), len(found)):
            entry = " ".join([*found[start:], part])
            if self._starts_entry(found[start]) and self.is_word(entry) and entry in line:
                found[start:] = [entry]
                return
        found.append(part)

    def _may_be_cut(self, word: str) -> bool:
        return not word.isalnum() and bool(unicode_pattern(SIGN).search(word)) and not self.is_word(word)

    def _cut(self, word: str) -> list[str]:
        edges = sorted({0, len(word), *(edge for sign in unicode_pattern(SIGN).finditer(word) for edge in sign.span())})
        pieces = [word[start:end] for start, end in pairwise(edges)]
        parts, start = [], 0
        while start < len(pieces):
            end = self._known_end(pieces, start) or self._unknown_end(pieces, start)
            parts.append("".join(pieces[start:end]))
            start = end
        return [part for part in parts if unicode_pattern(HAS_LETTER).search(part)]

    def _known_end(self, pieces: Sequence[str], start: int) -> int | None:
        """Find the longest known word that starts with a piece, and that may be cut from what follows."""
        for end in range(min(start + MAX_JOINED_PIECES, len(pieces)), start, -1):
            sign = pieces[end - 1] if end < len(pieces) and pieces[end - 1] in JOINING_SIGNS else ""
            if end < len(pieces) and pieces[end] in JOINING_SIGNS:
                sign = pieces[end]
            if (not sign or self._cuts_freely or self._starts_word(sign)) and self.is_word("".join(pieces[start:end])):
                return end
        return None

    def _unknown_end(self, pieces: Sequence[str], start: int) -> int:
        """Find the end of a sign, or of an unknown word with the signs that may be part of it."""

        def is_letters(place: int) -> bool:
            return place < len(pieces) and not unicode_pattern(SIGN).match(pieces[place])

        end = start + 1
        while is_letters(start) and is_letters(end + 1) and pieces[end] in JOINING_SIGNS:
            end += 2
        return end
