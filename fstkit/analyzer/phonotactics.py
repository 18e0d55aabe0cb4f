"""Which spellings sound like the language: a model of each letter given those after it."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

EDGE = ""


class Phonotactics:
    """Spellings are read from their ends, starting from a label such as their class, since endings tell the class."""

    def __init__(self, spellings: Iterable[tuple[str, Sequence[str]]], context: int) -> None:
        self._context = context
        self._counts: dict[tuple[str, ...], Counter[str]] = {(): Counter()}
        for label, letters in spellings:
            for history, letter in self._events(label, letters):
                for start in range(len(history) + 1):
                    self._counts.setdefault(history[start:], Counter())[letter] += 1
        self._totals = {history: counts.total() for history, counts in self._counts.items()}

    def _events(self, label: str, letters: Sequence[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        sequence = (EDGE, f"\t{label}", *reversed(letters), EDGE)
        return ((sequence[max(i - self._context, 0) : i], sequence[i]) for i in range(2, len(sequence)))

    def log_probability(self, label: str, letters: Sequence[str], *, counted: bool = False) -> float:
        """Score a spelling. Shorter histories get the share that Witten and Bell's estimate gives them.

        `counted` says that the spelling is among those learnt from, and so must not vouch for itself.
        """
        total = 0.0
        for history, letter in self._events(label, letters):
            chance = 1 / (len(self._counts[()]) + 10)
            for start in reversed(range(len(history) + 1)):
                counts = self._counts.get(history[start:])
                if not counts:
                    break
                kinds = 2 * len(counts)
                chance = (counts[letter] - counted + kinds * chance) / (self._totals[history[start:]] - counted + kinds)
            total += math.log(chance)
        return total

    def invent(self, label: str, dice: random.Random) -> list[str]:
        """Return a spelling in which every run of letters, as long as the context and one more, is attested."""
        sequence = [EDGE, f"\t{label}"]
        while True:
            counts = self._counts[tuple(sequence[-self._context :])]
            (letter,) = dice.choices(list(counts), list(counts.values()))
            if letter == EDGE:
                return sequence[:1:-1]
            sequence.append(letter)
