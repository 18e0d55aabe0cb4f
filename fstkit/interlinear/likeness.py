"""Comparing spellings, whatever their accents, case and script."""

from functools import lru_cache

from anyascii import anyascii


@lru_cache(1 << 16)
def plain(word: str) -> str:
    return anyascii(word).lower()


@lru_cache(1 << 16)
def _letter_pairs(word: str) -> frozenset[str]:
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
    one, other = _letter_pairs(first), _letter_pairs(second)
    return 2 * len(one & other) / (len(one) + len(other))
