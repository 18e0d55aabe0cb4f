"""The marks that tell the machine's glosses from the linguist's.

A guess is stored with its confidence and a checksum of its gloss. Once the gloss no longer fits the checksum, somebody
has corrected it, and it is theirs. If the segmentation is a guess too, a checksum of that follows.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from unicodedata import normalize
from zlib import crc32

from fstkit.interlinear.sentence import Guessed, Word

# The tier, note or comment that holds a sentence's marks.
CONFIDENCE = "fstkit-confidence"
UNMARKED = "_"
DIGITS = "bcdfghjkmnpqrstvwxz23456789"
GLOSS_DIGITS, SEGMENTATION_DIGITS = 4, 2
CHECKSUM = re.compile(f"[{DIGITS}]{{{GLOSS_DIGITS}}}([{DIGITS}]{{{SEGMENTATION_DIGITS}}})?")


@lru_cache(1 << 16)
def _digest(text: str, length: int) -> str:
    """Spell a checksum that ignores what formats change by themselves: spaces, `_` and the Unicode form."""
    number = crc32(normalize("NFC", re.sub(r"[\s_]", "", text)).encode(errors="replace"))
    # The first digit is a letter, so that no spreadsheet takes the whole for a number.
    digits = [DIGITS[number % 19]]
    digits += [DIGITS[number // 19 // len(DIGITS) ** place % len(DIGITS)] for place in range(length - 1)]
    return "".join(digits)


def checksum(word: Word) -> str:
    """Return the checksum of a guess, and nothing for any other word."""
    if word.confidence is None or word.guessed is Guessed.UNKNOWN:
        return ""
    of_morphs = _digest(word.segmentation, SEGMENTATION_DIGITS) if word.guessed is Guessed.ANALYSIS else ""
    return _digest(word.gloss, GLOSS_DIGITS) + of_morphs


def confidence_text(word: Word) -> str:
    return "" if word.confidence is None else f"{word.confidence:.2f}"


def read_confidence(text: str) -> float | None:
    """Return the probability that `text` spells, if it does."""
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if 0 <= number <= 1 else None


def with_mark(word: Word, confidence: float | None, stored: str) -> Word:
    """Make a word a guess, unless its gloss has changed since the `stored` checksum was taken."""
    if confidence is None or not word.gloss:
        return word
    if not CHECKSUM.fullmatch(stored):
        return replace(word, confidence=confidence, guessed=Guessed.UNKNOWN)
    if stored[:GLOSS_DIGITS] != _digest(word.gloss, GLOSS_DIGITS):
        return word
    is_whole = stored[GLOSS_DIGITS:] == _digest(word.segmentation, SEGMENTATION_DIGITS)
    return replace(word, confidence=confidence, guessed=Guessed.ANALYSIS if is_whole else Guessed.GLOSS)


def with_marks(words: Sequence[Word], confidences: Sequence[str], checksums: Sequence[str]) -> tuple[Word, ...]:
    """Give each word the mark in its place. If words have been added or removed, the checksums find their glosses."""
    if not confidences:
        return tuple(words)
    numbers = [*map(read_confidence, confidences), *[None] * len(words)]
    if not checksums or len(checksums) == len(words):
        return tuple(map(with_mark, words, numbers, checksums or [""] * len(words)))
    waiting: dict[str, list[tuple[float | None, str]]] = {}
    for number, stored in zip(numbers, checksums, strict=False):
        waiting.setdefault(stored[:GLOSS_DIGITS], []).append((number, stored))
    marked = []
    for word in words:
        marks = waiting.get(_digest(word.gloss, GLOSS_DIGITS))
        marked.append(with_mark(word, *marks.pop(0)) if marks else word)
    return tuple(marked)


def mark_lines(words: Sequence[Word]) -> tuple[str, str]:
    """Return a line of confidences and a line of checksums. A line with nothing to say is empty."""
    confidences, checksums = ([spell(word) for word in words] for spell in (confidence_text, checksum))
    return _line(confidences), _line(checksums)


def _line(items: Sequence[str]) -> str:
    return " ".join(item or UNMARKED for item in items) if any(items) else ""


def packed_marks(words: Sequence[Word]) -> str:
    """Return both lines as one, such as `0.95 _ | k3fd9x _`."""
    return " | ".join(filter(None, mark_lines(words)))


def with_packed_marks(words: Sequence[Word], text: str) -> tuple[Word, ...]:
    """Undo `packed_marks`."""
    confidences, _, checksums = text.partition("|")
    return with_marks(words, confidences.split(), checksums.split())
