"""Which spellings sound like the language: a model of each letter given those after it."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

EDGE = ""

Run = tuple[str, ...]


class Phonotactics:
    """Spellings are read from their ends, starting from a label such as their class, since endings tell the class."""

    def __init__(self, spellings: Iterable[tuple[str, Sequence[str]]], context: int) -> None:
        self._context = context
        self._counts: dict[Run, dict[str, int]] = {(): {}}
        runs: dict[Run, int] = Counter(run for label, letters in spellings for run in self._runs(label, letters))
        while runs:
            shorter: dict[Run, int] = {}
            for run, number in runs.items():
                counts = self._counts.setdefault(run[:-1], {})
                counts[run[-1]] = counts.get(run[-1], 0) + number
                if len(run) > 1:
                    shorter[run[1:]] = shorter.get(run[1:], 0) + number
            runs = shorter
        self._totals = {history: sum(counts.values()) for history, counts in self._counts.items()}
        self._log_chance = lru_cache(1 << 18)(self._log_chance_of)

    def _runs(self, label: str, letters: Sequence[str]) -> list[Run]:
        """Return each letter, and the spelling's edge, after its history."""
        sequence, context = (EDGE, f"\t{label}", *reversed(letters), EDGE), self._context
        return [sequence[i - context if i > context else 0 : i + 1] for i in range(2, len(sequence))]

    def log_probability(self, label: str, letters: Sequence[str], *, counted: bool = False) -> float:
        """Score a spelling. `counted` says that it is among those learnt from, and so must not vouch for itself."""
        runs = self._runs(label, letters)
        if counted:
            return sum(self._log_chance_of(run, own=1) for run in runs)
        return sum(map(self._log_chance, runs))

    def log_ending(self, label: str, letters: Sequence[str]) -> float:
        """Score the last letters of a spelling."""
        return sum(map(self._log_chance, self._runs(label, letters)[:-1]))

    def _log_chance_of(self, run: Run, own: int = 0) -> float:
        """Give shorter histories the share that Witten and Bell's estimate gives them."""
        chance, letter = 1 / (len(self._counts[()]) + 10), run[-1]
        for start in reversed(range(len(run))):
            history = run[start:-1]
            counts = self._counts.get(history)
            if not counts:
                break
            kinds = 2 * len(counts)
            chance = (counts.get(letter, 0) - own + kinds * chance) / (self._totals[history] - own + kinds)
        return math.log(chance)

    def invent(self, label: str, dice: random.Random) -> list[str]:
        """Return a spelling in which every run of letters, as long as the context and one more, is attested."""
        sequence = [EDGE, f"\t{label}"]
        while True:
            counts = self._counts[tuple(sequence[-self._context :])]
            (letter,) = dice.choices(list(counts), list(counts.values()))
            if letter == EDGE:
                return sequence[:1:-1]
            sequence.append(letter)
