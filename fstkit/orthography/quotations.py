"""Telling quotation marks from apostrophes that are letters, which only a whole line can show."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from fstkit.orthography.signs import APOSTROPHES

MAX_QUOTED_WORDS = 300
# These are letters to Unicode, and are typed on purpose: they close only a quotation that one of them opens.
LETTERS_ONLY = frozenset(filter(str.isalpha, APOSTROPHES))


def without_quotation_marks(tokens: Sequence[str], is_word: Callable[[str], bool]) -> list[str]:
    """Take pairs of single quotation marks off a line's tokens. An apostrophe without a partner stays."""
    found = list(tokens)
    for first, token in enumerate(found):
        if not token or token[0] not in APOSTROPHES:
            continue
        is_bare = not token.strip(APOSTROPHES)
        if not is_bare and is_word(token):
            continue
        found[first] = token[1:]
        last = _closing(found, first, token[0], is_word)
        if last is None:
            found[first] = token
        else:
            found[last] = found[last][:-1]
    return found


def _closing(tokens: Sequence[str], first: int, mark: str, is_word: Callable[[str], bool]) -> int | None:
    """Find the token that ends a quotation: the first whose apostrophe can be no letter.

    Failing that, it is the token that opened it, if that ends with an apostrophe, or else the last that does.
    """
    closers = set(APOSTROPHES) if mark in LETTERS_ONLY else set(APOSTROPHES) - LETTERS_ONLY
    last = None
    for index in range(first, min(first + MAX_QUOTED_WORDS, len(tokens))):
        token = tokens[index]
        if index > first and token[1:] and token[0] in APOSTROPHES and not is_word(token):
            break  # the next quotation
        if token and token[-1] in closers:
            if len(token) == 1 or (not is_word(token) and is_word(token[:-1])):
                return index
            last = first if last == first else index
    # Two unknown words may well start and end with a letter.
    return last if last == first or is_word(tokens[first]) or mark in "\N{LEFT SINGLE QUOTATION MARK}`" else None
