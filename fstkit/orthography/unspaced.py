"""Finding the words in text that has no spaces between them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from fstkit.orthography.signs import unicode_pattern

UNSPACED_SCRIPTS = r"\p{Line_Break=Complex_Context}\p{Han}\p{Hiragana}\p{Katakana}\p{Yi}\p{Tibetan}\p{Javanese}"
UNSPACED_SCRIPTS += r"\p{Balinese}"
"""The inside of a character class. The first item has Thai, Lao, Khmer, Burmese and the Tai scripts."""
UNSPACED = f"[{UNSPACED_SCRIPTS}]"
CLUSTER = r"(?s)\d+|.\p{M}*"
MAX_WORD_CLUSTERS = 100


def divide(text: str, is_word: Callable[[str], bool], starts_word: Callable[[str], bool]) -> list[str]:
    """Cut text so that words cover as much as they can, then into the fewest, then with longer words first.

    What lies between two words comes out as one piece.
    """
    cuts = [*(match.start() for match in unicode_pattern(CLUSTER).finditer(text)), len(text)]
    size = len(cuts) - 1
    costs = [(0, 0)] * (size + 1)  # of the text from each cut on: clusters left over, and words
    word_ends: dict[int, int] = {}
    for start in reversed(range(size)):
        costs[start] = costs[start + 1][0] + 1, costs[start + 1][1]
        for end in range(start + 1, min(start + MAX_WORD_CLUSTERS, size) + 1):
            piece = text[cuts[start] : cuts[end]]
            if not starts_word(piece):
                break
            cost = costs[end][0], costs[end][1] + 1
            if cost <= costs[start] and is_word(piece):
                costs[start], word_ends[start] = cost, end
    chosen, start = {0, size}, 0
    while start < size:
        if start in word_ends:
            chosen |= {start, word_ends[start]}
        start = word_ends.get(start, start + 1)
    return [text[cuts[start] : cuts[end]] for start, end in pairwise(sorted(chosen))]
