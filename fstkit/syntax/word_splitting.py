"""Splitting text into words, for formats that leave punctuation on them.

>>> [word.form for word in split_words("(k'a, !ao?)")]
['(', "k'a", ',', '!ao', '?', ')']
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import regex

from fstkit.syntax.trees import NO_SPACE, TreeWord

# Apostrophes and hyphens are never split off, since many orthographies spell with them.
_OPENING = '"“”„«»‹([{¿¡…—'
_CLOSING = '"“”«»›)]}.,;:?!…—。，、؟،؛।'
_FINAL = frozenset(".?!。؟।")


def is_mark(form: str) -> bool:
    """Say whether a word is nothing but the marks that are split off words."""
    return not form.strip(_OPENING + _CLOSING)


def letter_marks(texts: Iterable[str]) -> str:
    """Find which of `:`, `?` and `!` a corpus spells with: those that stand inside one distinct word in fifty."""
    words = {word for text in texts for word in text.split()}
    inside = Counter(mark for word in words for mark in set(regex.findall(r"(?<=[\p{L}\p{M}])[:?!](?=\p{L})", word)))
    return "".join(mark for mark, count in inside.items() if count >= max(2, len(words) / 50))


def split_token(token: str, letters: str = "") -> tuple[list[str], str, list[str]]:
    """Split a token into its opening marks, the word itself and its closing marks."""
    rest = token.lstrip(_OPENING)
    word = rest.rstrip("".join(mark for mark in _CLOSING if mark not in letters))
    opening, closing = token[: len(token) - len(rest)], rest[len(word) :]
    if not word:
        return [], token, []
    # Brackets that are part of the word, as in `go(es)`, stay.
    for left, right in ("()", "[]", "{}"):
        if closing.startswith(right) and left in word:
            word, closing = word + right, closing[1:]
        if opening.endswith(left) and right in word:
            opening, word = opening[:-1], left + word
    return list(opening), word, regex.findall(r"\.+|.", closing)


def joined(forms: list[str]) -> list[TreeWord]:
    """Make words that are written with no space between them."""
    return [TreeWord(form, misc=(NO_SPACE,) if number < len(forms) else ()) for number, form in enumerate(forms, 1)]


def split_words(text: str, letters: str = "") -> tuple[TreeWord, ...]:
    """Split text at spaces, and split punctuation off the words."""
    parts = (split_token(token, letters) for token in text.split())
    return tuple(word for opening, form, closing in parts for word in joined([*opening, form, *closing]))


def split_sentences(words: tuple[TreeWord, ...]) -> list[tuple[TreeWord, ...]]:
    """Split at the first space after each full stop, question mark or exclamation mark."""
    sentences = []
    start, closed = 0, False
    for end, word in enumerate(words, 1):
        closed = closed or word.form in _FINAL
        if (closed and NO_SPACE not in word.misc) or end == len(words):
            sentences.append(words[start:end])
            start, closed = end, False
    return sentences
