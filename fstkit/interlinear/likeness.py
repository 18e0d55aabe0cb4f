"""Comparing spellings, whatever their accents, case and script."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from anyascii import anyascii

_PAIR_BITS: dict[str, int] = {}
"""The place of each pair of ASCII characters that has been met. Common pairs come early, and so keep numbers small."""
_NEW_BITS = count()


@lru_cache(1 << 16)
def plain(word: str) -> str:
    return anyascii(word).lower()


@lru_cache(1 << 16)
def letter_pairs(word: str) -> int:
    """Return a number with a bit for each pair of letters that a word has."""
    text, bits = f" {plain(word)} ", 0
    for at in range(len(text) - 1):
        pair = text[at : at + 2]
        if pair not in _PAIR_BITS:
            _PAIR_BITS.setdefault(pair, next(_NEW_BITS))
        bits |= 1 << _PAIR_BITS[pair]
    return bits


def shared_start(first: str, second: str) -> int:
    """Return how many letters two words begin alike with."""
    for at, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return at
    return min(len(first), len(second))


def likeness(first: str, second: str) -> float:
    """Return how alike two words sound, from 0 to 1: the share of their pairs of letters that they have in common."""
    return likenesses(first, [second])[0]


def likenesses(word: str, others: Iterable[str]) -> list[float]:
    one = letter_pairs(word)
    size = one.bit_count()
    return [2 * (one & other).bit_count() / (size + other.bit_count()) for other in map(letter_pairs, others)]
