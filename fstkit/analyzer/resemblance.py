"""How much a new entry resembles the listed ones."""

from __future__ import annotations

import math
import re
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from fstkit.analyzer.hypotheses import Headword
from fstkit.analyzer.phonotactics import Phonotactics

SPELLING = {"sound": 1.0, "share of the class": 1.0}
"""The measures that add up to the log probability of a new entry."""
MEASURES = {
    **SPELLING,
    "sound from the start": 0.0,
    "length": 0.0,
    "shared beginning": 0.0,
    "shared ending": 0.0,
    "listed": 0.0,
    "listed in another class": 0.0,
}
NO_EVIDENCE = (0.0,) * len(MEASURES), ()
REPEAT = re.compile(r"(...+).{0,2}\1|^(..+).?\2")
LONGEST_TAIL = 5
"""A listed entry is a relative if both are the same but for up to so many letters at their ends."""


class Resemblance:
    def __init__(self, listed: Sequence[Headword]) -> None:
        self.listed = listed
        self._backwards = Phonotactics(((entry.label, entry.text) for entry in listed), 5)
        self._forwards = Phonotactics((("", text[::-1]) for text in {entry.text for entry in listed}), 4)
        self._sizes = Counter(entry.label for entry in listed)
        self._keys = Counter(entry.key for entry in listed)
        self._labels: dict[str, list[str]] = {}
        self._endings: dict[tuple[str, str], list[str]] = {}
        for entry in sorted(listed, key=lambda entry: entry.text[::-1]):
            self._labels.setdefault(entry.text, []).append(entry.label)
            self._endings.setdefault((entry.label, ""), []).append(entry.text[::-1])
        self._texts = sorted(self._labels)
        self.sound = lru_cache(1 << 16)(self._backwards.log_probability)
        self.evidence = lru_cache(1 << 15)(self._evidence)

    def log_probability(self, entry: Headword) -> float:
        """Score a new entry among those of its place."""
        return self.sound(entry.label, entry.text) + self._log_share(entry)

    def log_ending(self, entry: Headword) -> float:
        """Score an entry of which only the last letters are known."""
        return self._backwards.log_ending(entry.label, entry.text) + self._log_share(entry)

    def alike(self, entry: Headword, *, beginning: str = "", count: int = 2) -> list[str]:
        """Return the listed entries of its class that end most like an entry, among those with some beginning."""
        if (entry.label, beginning) not in self._endings:
            whole = self._endings.get((entry.label, ""), [])
            self._endings[entry.label, beginning] = [text for text in whole if text.endswith(beginning[::-1])]
        return [text[::-1] for text in _nearest(self._endings[entry.label, beginning], entry.text[::-1], count)]

    def _log_share(self, entry: Headword) -> float:
        return math.log((self._sizes[entry.label] + 0.5) / (self._keys[entry.key] + 1))

    def _evidence(self, entry: Headword) -> tuple[tuple[float, ...], tuple[str, ...]]:
        """Return the `MEASURES` and the marks."""
        label, text = entry.label, entry.text
        relative = next(iter(_nearest(self._texts, text, 1)), "")
        beginning = shared_letters(text, relative)
        rhyme = next(iter(self.alike(entry, count=1)), "")
        ending = shared_letters(text[::-1], rhyme[::-1])
        labels = self._labels.get(text, [])
        measures = (
            self.sound(label, text),
            self._log_share(entry),
            self._forwards.log_probability("", text[::-1]),
            len(text),
            min(beginning, 8),
            min(ending, 8),
            label in labels,
            bool(labels) and label not in labels,
        )
        marks = [label, f"{entry.key} has {len(text)}"]
        marks += [f"{label} ends {text[-size:]}" for size in range(1, min(len(text), 5))]
        if REPEAT.search(text):
            marks.append(f"{entry.key} repeats")
        own, other = text[beginning:], relative[beginning:]
        if beginning > 2 and max(len(own), len(other)) <= LONGEST_TAIL:
            marks += [f"{label} -{own} beside {its_label} -{other}" for its_label in self._labels[relative]]
            marks.append(f"{entry.key} -{own} beside a relative")
        if rhyme and text.endswith(rhyme):
            marks.append(f"{entry.key} ends in an entry of {min(len(rhyme), 6)}")
        if relative and not other:
            marks += [f"{entry.key} begins with {its_label}" for its_label in self._labels[relative]]
        return measures, tuple(map(sys.intern, marks))


def _nearest(ordered: Sequence[str], text: str, count: int) -> list[str]:
    """Return the others in a sorted list that share the most of a text's beginning, the nearest first."""
    at = bisect_left(ordered, text)
    around = [other for other in ordered[max(at - count, 0) : at + count + 1] if other != text]
    return sorted(around, key=lambda other: -shared_letters(text, other))[:count]


def shared_letters(one: str, other: str) -> int:
    """Count the letters with which two texts begin alike."""
    size = 0
    for own, its in zip(one, other, strict=False):
        if own != its:
            break
        size += 1
    return size
