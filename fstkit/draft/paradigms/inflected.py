"""A cell as the steps of induction see it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from fstkit.draft.paradigms.cells import Cell, Features
from fstkit.grammar.alphabet import Letters


class StemCut(NamedTuple):
    """A place where the stem may end, what the lemma loses and gains there, and how often it changes before that."""

    end: int
    dropped: Letters
    added: Letters
    breaks: int


@dataclass
class Inflected:
    """A form in letters, without the words of a phrase that never change. Each step fills in more of it.

    `affixes` has what stands in each slot, by the slot's number: negative before the stem, and counting from it.
    `cuts` has for each side the places where the stem might end, and `stem_costs` how ill each suits the lemma.
    `hidden` has the places in the lemma whose letter in this stem cannot be seen, because a sound rule changes it.
    """

    cell: Cell
    lemma: Letters
    form: Letters
    features: Features
    start: int = 0
    end: int = 0
    affixes: dict[int, Letters] = field(default_factory=dict)
    cuts: dict[int, list[StemCut]] = field(default_factory=dict)
    stem_costs: dict[int, dict[int, float]] = field(default_factory=dict)
    hidden: set[int] = field(default_factory=set)

    @property
    def slots(self) -> list[int]:
        """The slots from left to right, with 0 for the stem."""
        return sorted([0, *self.affixes])

    def edge(self, side: int) -> int:
        """Return where the stem ends, reading the form to the right (`side` 1) or to the left (-1)."""
        return self.end if side > 0 else len(self.form) - self.start

    def move_edge(self, side: int, edge: int) -> None:
        if side > 0:
            self.end = edge
        else:
            self.start = len(self.form) - edge

    @property
    def prefix(self) -> Letters:
        return self.form[: self.start]

    @property
    def stem(self) -> Letters:
        return self.form[self.start : self.end]

    @property
    def suffix(self) -> Letters:
        return self.form[self.end :]
