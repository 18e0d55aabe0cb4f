"""A grammar's tones, and the letters that show them.

A vowel with a tone is a letter like any other, so nothing that runs a grammar knows of tone. The reader makes the tier:
a vowel in a pattern stands for all its toned letters, a rule hands the tones of what it matches on to what it writes,
and `tone_rules` spells a rule over tones out as one over letters.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

Tone = tuple[str, ...]
"""The names of a tone's levels: one, several for a contour, or none for a toneless vowel."""


@dataclass(frozen=True)
class Tones:
    """`letters` spells each bearer with each tone. `plain` is the tone of a bearer that is written without a mark."""

    declared: tuple[Tone, ...] = ()
    plain: Tone = ()
    letters: Mapping[tuple[str, Tone], str] = field(default_factory=dict)

    @cached_property
    def levels(self) -> tuple[str, ...]:
        return tuple(tone[0] for tone in self.declared if len(tone) == 1)

    @cached_property
    def parts(self) -> dict[str, tuple[str, Tone]]:
        """The bearer and the tone of each letter that can have a tone."""
        return {letter: pair for pair, letter in self.letters.items()}

    @cached_property
    def floating(self) -> dict[Tone, str]:
        """The abstract symbol that stands for a tone whose vowel has been deleted, until it joins another."""
        return {tone: f"({' '.join(tone)})" for tone in self.declared if tone != self.plain}

    def with_any_tone(self, letter: str) -> tuple[str, ...]:
        """Return all that a letter stands for in a pattern: an unmarked bearer with every tone, or else itself."""
        if (letter, self.plain) not in self.letters:
            return (letter,)
        return tuple(self.letters[letter, tone] for tone in dict.fromkeys((self.plain, *self.declared)))

    def retoned(self, letter: str, tone: Tone) -> str:
        return self.letters[self.parts[letter][0], tone]

    def contour(self, levels: Iterable[str]) -> Tone:
        """Return the tone of these levels on one vowel. If no such contour is declared, the level listed first wins."""
        tone = _without_repeats(levels)
        if not tone:
            return self.plain
        return tone if tone in self.declared else (min(tone, key=self.levels.index),)

    def merged(self, *tones: Tone) -> Tone:
        """Return what tones become when they meet on one vowel. The plain one gives way."""
        return self.contour(level for tone in tones if tone != self.plain for level in tone)

    def docked(self, floating: Tone, own: Tone, *, at_end: bool) -> Tone:
        """Return a vowel's tone once a morph's has joined it. That replaces its own, unless the two make a contour."""
        both = _without_repeats(own + floating if at_end else floating + own)
        return both if own != self.plain and both in self.declared else floating

    def handed_on(self, tones: Sequence[Tone], written: Sequence[str]) -> tuple[str, ...]:
        """Give tones to the bearers of a rule's output, in order. The last takes the rest, and with none they float."""
        places = [index for index, letter in enumerate(written) if letter in self.parts]
        if not places:
            return (*written, *(self.floating[tone] for tone in tones if tone != self.plain))
        last = len(places) - 1
        letters = list(written)
        for place, tone in zip(places, [*tones[:last], self.merged(*tones[last:])], strict=False):
            if self.parts[letters[place]][1] == self.plain:
                letters[place] = self.retoned(letters[place], tone)
        return tuple(letters)


def _without_repeats(levels: Iterable[str]) -> Tone:
    return tuple(level for level, _ in groupby(levels))
