"""Telling quotation marks from apostrophes that are letters, which only the words around them can show."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import islice

from fstkit.orthography.signs import APOSTROPHES

MAX_QUOTED_WORDS = 300
# These are letters to Unicode, and are typed on purpose: they close only a quotation that one of them opens.
LETTERS_ONLY = frozenset(filter(str.isalpha, APOSTROPHES))


def without_quotation_marks(lines: Sequence[Sequence[str]], is_word: Callable[[str], bool]) -> list[list[str]]:
    """Take pairs of single quotation marks off the tokens of each line. An apostrophe without a partner stays.

    A quotation may run on to the end of its paragraph. A line of one word ends that too, so a word list has none.
    """
    found, paragraph = [], []
    for number, line in enumerate(lines, 1):
        paragraph.append(_unquoted(line, is_word))
        if len(line) < 2 or number == len(lines):
            found += _unquoted_across(paragraph, is_word) if len(paragraph) > 1 else paragraph
            paragraph = []
    return found


def _unquoted_across(lines: Sequence[list[str]], is_word: Callable[[str], bool]) -> list[list[str]]:
    tokens = iter(_unquoted([token for line in lines for token in line], is_word, across_lines=True))
    return [list(islice(tokens, len(line))) for line in lines]


def _unquoted(tokens: Sequence[str], is_word: Callable[[str], bool], *, across_lines: bool = False) -> list[str]:
    found = list(tokens)
    for first, token in enumerate(found):
        if not token or token[0] not in APOSTROPHES:
            continue
        is_bare = not token.strip(APOSTROPHES)
        if not is_bare and is_word(token):
            continue
        found[first] = token[1:]
        last = _closing(found, first, token[0], is_word, only_if_clear=across_lines)
        if last is None:
            found[first] = token
        else:
            found[last] = found[last][:-1]
    return found


def _closing(
    tokens: Sequence[str], first: int, mark: str, is_word: Callable[[str], bool], *, only_if_clear: bool
) -> int | None:
    """Find the token that ends a quotation: the first whose apostrophe can be no letter.

    Failing that, it is the token that opened it, if that ends with an apostrophe, or else the last that does.
    With `only_if_clear`, it has to be the only one that does, and the first word has to be known.
    """
    closers = set(APOSTROPHES) if mark in LETTERS_ONLY else set(APOSTROPHES) - LETTERS_ONLY
    candidates = []
    for index in range(first, min(first + MAX_QUOTED_WORDS, len(tokens))):
        token = tokens[index]
        if index > first and token[1:] and token[0] in APOSTROPHES and not is_word(token):
            break  # the next quotation
        if token and token[-1] in closers:
            if len(token) == 1 or (not is_word(token) and is_word(token[:-1])):
                return index
            candidates.append(index)
    if not candidates or (only_if_clear and (len(candidates) > 1 or not is_word(tokens[first]))):
        return None
    last = first if candidates[0] == first else candidates[-1]
    # Two unknown words may well start and end with a letter.
    return last if last == first or is_word(tokens[first]) or mark in "\N{LEFT SINGLE QUOTATION MARK}`" else None
