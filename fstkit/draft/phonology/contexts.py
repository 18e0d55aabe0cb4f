"""What stands around a place in a word, and environments that test it, such as `{a, o} C* _ + V`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import NamedTuple

from fstkit.draft.letter_finding import LetterInventory, notation
from fstkit.grammar.alphabet import SPACE, Letters

# No letter holds a newline.
EDGE, JOIN = "\n#", "\n+"
LETTER_REACH, VOWEL_REACH = 4, 2


class Spot(NamedTuple):
    """The nth `letter`, `vowel` or `boundary` from a place, negative to its left; or the word's `class`."""

    kind: str
    offset: int = 0


TARGET, CLASS = Spot("letter"), Spot("class")
BOUNDARY_BEFORE, BOUNDARY_AFTER = Spot("boundary", -1), Spot("boundary", 1)
POSITIONS = {
    (kind, sign): [Spot(kind, sign * distance) for distance in range(1, reach + 1)]
    for kind, reach in (("letter", LETTER_REACH), ("vowel", VOWEL_REACH))
    for sign in (-1, 1)
}

Context = dict[Spot, str]
Condition = Mapping[Spot, frozenset[str]]
"""What each of some positions has to hold."""


def holds(condition: Condition, context: Context) -> bool:
    return all(context.get(position) in values for position, values in condition.items())


def _is_near(position: Spot, condition: Condition) -> bool:
    """Say whether a position is the next letter, the one after a tested letter, or the next vowel tested alone."""
    if position.kind == "vowel" and (EDGE in condition[position] or Spot("letter", position.offset) in condition):
        return False
    if position.kind == "letter" and abs(position.offset) == 2:
        return Spot("letter", position.offset // 2) in condition
    return abs(position.offset) < 2


@dataclass(frozen=True)
class Sounds:
    """The vowels and consonants, with the names of their sets. With `across_spaces`, harmony passes over a space.

    With `noisy` data, as texts are, only near and reliable conditions are learned: the rest would be accidents.
    """

    vowels: frozenset[str]
    consonants: frozenset[str]
    vowel_set: str = "V"
    consonant_set: str = "C"
    across_spaces: bool = False
    noisy: bool = False
    neutral: frozenset[str] = frozenset()
    """The vowels that harmony passes over."""

    @classmethod
    def of(cls, letters: LetterInventory, *, across_spaces: bool = False, noisy: bool = False) -> Sounds:
        vowels, consonants = frozenset(letters.vowels), frozenset(letters.consonants)
        return cls(vowels, consonants, letters.vowel_set, letters.consonant_set, across_spaces, noisy)

    def including(self, vowels: Sequence[str], consonants: Sequence[str]) -> tuple[Sounds, dict[str, list[str]]]:
        """Add abstract symbols. Return the new sounds, and the sets that a grammar has to declare for them."""
        sounds, sets = self, {}
        if vowels:
            sounds = replace(sounds, vowels=self.vowels.union(vowels), vowel_set="AnyV")
            sets["AnyV"] = [self.vowel_set, *vowels]
        if consonants:
            sounds = replace(sounds, consonants=self.consonants.union(consonants), consonant_set="AnyC")
            sets["AnyC"] = [self.consonant_set, *consonants]
        return sounds, sets

    def context(self, left: Letters | None = None, right: Letters | None = None) -> Context:
        """Describe a place from the whole of the word on each side of it. A side that is None cannot be seen."""
        found: Context = {}
        if left is not None:
            self._look(found, (*left[::-1], EDGE), -1)
        if right is not None:
            self._look(found, (*right, EDGE), 1)
        return found

    def _look(self, found: Context, outwards: Letters, sign: int) -> None:
        for position, letter in zip(POSITIONS["letter", sign], outwards, strict=False):
            found[position] = letter
            if letter not in self.vowels and letter not in self.consonants:
                break
        positions = iter(POSITIONS["vowel", sign])
        for letter in outwards:
            if letter in self.consonants or letter in self.neutral or (letter == SPACE and self.across_spaces):
                continue
            vowel = next(positions, None)
            if vowel is None or (letter not in self.vowels and letter != EDGE):
                break
            found[vowel] = letter

    def can_write(self, condition: Condition) -> bool:
        """Say whether one environment can state this. Letters tested on the way to a vowel have to be consonants."""
        if self.noisy and not all(map(_is_near, condition, repeat(condition))):
            return False
        for sign in (-1, 1):
            if any(position in condition for position in POSITIONS["vowel", sign]):
                nearest, *further = POSITIONS["letter", sign]
                if any(position in condition for position in further):
                    return False
                if not condition.get(nearest, frozenset()) <= self.consonants:
                    return False
        return True

    def environment(self, condition: Condition) -> str:
        """Write what a condition asks of the two sides, or nothing if it asks nothing of them."""
        left, right = self._side(condition, -1), self._side(condition, 1)
        return " ".join([*left[::-1], "_", *right]) if left or right else ""

    def _side(self, condition: Condition, sign: int) -> list[str]:
        anything = self.name(self.vowels | self.consonants)
        items = self._items(condition, POSITIONS["letter", sign], anything)
        for position in condition:
            if position.kind == "boundary" and position.offset * sign > 0:
                between = abs(position.offset) - 1
                items = [*(items + [anything] * between)[:between], "+", *items[between:]]
        passed = self.consonants | self.neutral
        skipped = f"{self.name(passed | {SPACE} if self.across_spaces else passed)}*"
        for vowel in self._items(condition, POSITIONS["vowel", sign], self.vowel_set):
            items += [skipped, vowel]
        return items

    def _items(self, condition: Condition, positions: Sequence[Spot], untested: str) -> list[str]:
        reach = max((abs(position.offset) for position in positions if position in condition), default=0)
        return [self.name(condition[position]) if position in condition else untested for position in positions[:reach]]

    def name(self, letters: Iterable[str]) -> str:
        """Write a set of letters as briefly as the notation allows."""
        rest, names = set(letters), []
        if self.noisy and self.vowels and rest < self.consonants and len(self.consonants - rest) + 2 < len(rest):
            return f"{{not {', '.join([self.vowel_set, *map(notation, sorted(self.consonants - rest))])}}}"
        for members, name in ((self.vowels, self.vowel_set), (self.consonants, self.consonant_set)):
            if members and members <= rest:
                rest -= members
                names.append(name)
        names += map(notation, sorted(rest - {EDGE}))
        if EDGE in rest:
            names.append("#")
        return names[0] if len(names) == 1 else f"{{{', '.join(names)}}}"
