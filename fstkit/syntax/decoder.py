"""The best projective tree for a table of arc scores, by Eisner's algorithm."""

from __future__ import annotations

import numpy as np

from fstkit.syntax.arrays import Floats
from fstkit.syntax.direct import ROOT


def best_tree(scores: Floats) -> list[int]:
    """Choose each word's head, with one `ROOT`. `scores[word, head]` rates an arc, and the diagonal rates roots."""
    n = len(scores)
    # Each chart is indexed by a span's first and last word. `rightward` spans are headed by their first word and
    # `leftward` ones by their last. `joined` is two such halves facing each other, which an arc then connects.
    rightward, leftward, joined = np.zeros((3, n, n))
    cut_rightward, cut_leftward, cut_joined = np.zeros((3, n, n), np.int64)
    for width in range(1, n):
        first = np.arange(n - width)[:, None]
        last, cut = first + width, first + np.arange(width)
        options = rightward[first, cut] + leftward[cut + 1, last]
        joined[first, last] = options.max(1, keepdims=True)
        cut_joined[first, last] = first + options.argmax(1, keepdims=True)
        options = leftward[first, cut] + joined[cut, last] + scores[cut, last]
        leftward[first, last] = options.max(1, keepdims=True)
        cut_leftward[first, last] = first + options.argmax(1, keepdims=True)
        options = joined[first, cut + 1] + scores[cut + 1, first] + rightward[cut + 1, last]
        rightward[first, last] = options.max(1, keepdims=True)
        cut_rightward[first, last] = first + 1 + options.argmax(1, keepdims=True)

    root = int(np.argmax(leftward[0] + rightward[:, -1] + scores.diagonal()))
    heads = [ROOT] * n
    spans = [(root, 0), (root, n - 1)]
    while spans:
        head, edge = spans.pop()
        if head != edge:
            word = int(cut_rightward[head, edge] if head < edge else cut_leftward[edge, head])
            heads[word] = head
            left, right = sorted((head, word))
            middle = int(cut_joined[left, right])
            spans += [(word, edge), (left, middle), (right, middle + 1)]
    return heads
