"""Statistical word alignment: section 5.2 of Tiedemann, Nichols and Sprouse, "Tagging Ingush".

The model is IBM model 2 with the diagonal prior of fast_align (Dyer, Chahuneau and Smith 2013). It runs in both
directions, and grow-diag-final-and joins the two.

>>> align([(["a", "b"], ["x", "y"]), (["a"], ["x"]), (["b"], ["y"])])[0] == {(0, 0), (1, 1)}
True
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fstkit.syntax.arrays import Floats, Ints, numbered, ragged, shares

Link = tuple[int, int]
"""The index of a word and that of a word of the translation, both from 0."""
Words = Sequence[str]

ITERATIONS = 5
NULL_PROBABILITY = 0.08
FIRST_TENSION = 4.0
MAX_TENSION = 14.0
SPARSITY = 0.01
"""The Dirichlet prior on translations, which keeps rare words from collecting links."""

_NEIGHBOURS = [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]


def align(pairs: Sequence[tuple[Words, Words]]) -> list[set[Link]]:
    """Link the words of each pair of sentences."""
    forward = one_way(pairs)
    backward = one_way([(second, first) for first, second in pairs])
    return [
        grow_diag_final_and(links, {(i, j) for j, i in flipped})
        for links, flipped in zip(forward, backward, strict=True)
    ]


def one_way(pairs: Sequence[tuple[Words, Words]]) -> list[set[Link]]:
    """Link each word of a pair's first sentence to at most one word of the second, which is taken to produce it."""
    links: list[set[Link]] = [set() for _ in pairs]
    used = [number for number, (first, second) in enumerate(pairs) if first and second]
    if not used:
        return links
    made, made_lengths = _laid_out([pairs[number][0] for number in used])
    makers, maker_lengths = _laid_out([pairs[number][1] for number in used])

    # A cell is one word with one of its possible makers. A word's cells are adjacent.
    sentence, position = ragged(made_lengths)
    word, choice = ragged(maker_lengths[sentence])
    of_cell = sentence[word]
    maker = makers[(np.cumsum(maker_lengths) - maker_lengths)[of_cell] + choice]
    distance = np.abs((position[word] + 1) / made_lengths[of_cell] - (choice + 1) / maker_lengths[of_cell])
    vocabulary = made.max() + 1
    entries, entry = np.unique(maker * vocabulary + made[word], return_inverse=True)

    table, null_table, tension = np.ones(len(entries)), np.ones(vocabulary), FIRST_TENSION
    for iteration in range(ITERATIONS + 1):
        prior = shares(word, np.exp(-tension * distance))
        linked = (1 - NULL_PROBABILITY) * prior * table[entry]
        unlinked = NULL_PROBABILITY * null_table[made]
        total = np.bincount(word, linked) + unlinked
        linked, unlinked = linked / total[word], unlinked / total
        if iteration == ITERATIONS:
            break
        table = _variational(np.bincount(entry, linked), entries // vocabulary)
        null_table = _variational(np.bincount(made, unlinked), np.zeros(vocabulary, np.int64))
        if iteration:
            tension = float(np.clip(tension + _tension_step(word, distance, prior, linked), 0.1, MAX_TENSION))

    tied = np.flatnonzero(linked == np.maximum.reduceat(linked, np.flatnonzero(choice == 0))[word])
    best = tied[np.unique(word[tied], return_index=True)[1]]
    for cell in best[linked[best] > unlinked]:
        links[used[of_cell[cell]]].add((int(position[word[cell]]), int(choice[cell])))
    return links


def _laid_out(sentences: Sequence[Words]) -> tuple[Ints, Ints]:
    return numbered(word for words in sentences for word in words), np.array([len(words) for words in sentences])


def _tension_step(word: Ints, distance: Floats, prior: Floats, linked: Floats) -> float:
    """Return a Newton step to the tension under which links lie as far from the diagonal as they were seen to."""
    mass, mean = np.bincount(word, linked), np.bincount(word, prior * distance)
    variance = np.bincount(word, prior * distance**2) - mean**2
    return float((mass @ mean - linked @ distance) / (mass @ variance + 1e-9))


def _variational(counts: NDArray[np.number], group: Ints) -> Floats:
    """Turn expected counts into translation weights by variational Bayes."""
    smoothed = counts + SPARSITY
    return np.exp(_digamma(smoothed) - _digamma(np.bincount(group, smoothed)[group]))


def _digamma(x: NDArray[np.number]) -> Floats:
    """Six steps of the recurrence, then the asymptotic series."""
    far = x + 6.0
    series = np.log(far) - 1 / (2 * far) - 1 / (12 * far**2) + 1 / (120 * far**4)
    return np.asarray(series - sum(1 / (x + step) for step in range(6)))


def grow_diag_final_and(forward: set[Link], backward: set[Link]) -> set[Link]:
    """Start from the links that both directions found, and add those of either that link a further word."""
    links = forward & backward
    rows, columns = {i for i, _ in links}, {j for _, j in links}

    def add(i: int, j: int) -> None:
        links.add((i, j))
        rows.add(i)
        columns.add(j)

    candidates = sorted(forward ^ backward)
    size = -1
    while size != len(links):
        size = len(links)
        for i, j in candidates:
            if (i not in rows or j not in columns) and any((i + di, j + dj) in links for di, dj in _NEIGHBOURS):
                add(i, j)
    for i, j in sorted(forward) + sorted(backward):
        if i not in rows and j not in columns:
            add(i, j)
    return links
