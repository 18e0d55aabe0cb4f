"""Lining up two spellings letter by letter."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

from fstkit.grammar.alphabet import Letters, nfd

GAP, SIMILAR, SAME_KIND = 1.0, 0.7, 1.3


def substitution_cost(first: str, second: str, vowels: Collection[str]) -> float:
    if first == second:
        return 0.0
    if nfd(first)[0].lower() == nfd(second)[0].lower():
        return SIMILAR
    return SAME_KIND if (first in vowels) == (second in vowels) else 2 * GAP + 0.1


def _infixed(source: Letters, target: Letters) -> tuple[Letters, ...]:
    """Line up a word with itself and an infix of several letters, which is put as early as it can be."""
    added = len(target) - len(source)
    if added > 1 and target[: len(source)] != source:
        for at in range(1, len(source)):
            if target[:at] + target[at + added :] == source:
                return tuple(target[i : at + added] if i == at - 1 else (letter,) for i, letter in enumerate(source))
    return ()


@lru_cache(maxsize=1 << 16)
def align(source: Letters, target: Letters, vowels: frozenset[str]) -> tuple[Letters, ...]:
    """Return what each letter of `source` becomes. An inserted letter goes with the one before it, if there is one."""
    if source == target or not source:
        return tuple((letter,) for letter in source)
    if infixed := _infixed(source, target):
        return infixed
    costs = [[GAP * (i + j) for j in range(len(target) + 1)] for i in range(len(source) + 1)]
    for i, old in enumerate(source):
        for j, new in enumerate(target):
            changed = costs[i][j] + substitution_cost(old, new, vowels)
            costs[i + 1][j + 1] = min(changed, costs[i][j + 1] + GAP, costs[i + 1][j] + GAP)
    outputs: list[Letters] = [()] * len(source)
    i, j = len(source), len(target)
    while j:
        if not i or costs[i][j] == costs[i][j - 1] + GAP:
            j -= 1
            outputs[max(i - 1, 0)] = (target[j], *outputs[max(i - 1, 0)])
        elif costs[i][j] == costs[i - 1][j] + GAP:
            i -= 1
        else:
            i, j = i - 1, j - 1
            outputs[i] = (target[j], *outputs[i])
    return tuple(outputs)
