"""Comparing spellings, whatever their accents, case and script."""

from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii


@lru_cache(1 << 16)
def plain(word: str) -> str:
    return anyascii(word).lower()


@lru_cache(1 << 16)
def letter_pairs(word: str) -> frozenset[str]:
    text = f" {plain(word)} "
    return frozenset(text[at : at + 2] for at in range(len(text) - 1))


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
    size = len(one)
    return [2 * len(one & other) / (size + len(other)) for other in map(letter_pairs, others)]
