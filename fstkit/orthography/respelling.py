"""The ways to read each part of a typed word: as it stands, without its capital, or as a variant spelling."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from fstkit.orthography.capitals import GREEK_VOWELS, Capitals, is_all_capitals
from fstkit.orthography.signs import INVISIBLE, lookalikes


class Likeness(IntEnum):
    """How far a standard spelling is from what was typed."""

    SAME = 0
    """It differs in capitals and typography at most."""
    VARIANT = 1
    """The grammar's `spelling` allows it."""
    DOUBTFUL = 2
    """It could be another word, so it counts only if there is no other reading."""


class Respelling(NamedTuple):
    """The typed word, up to `end`, may go on with the standard text `meant`."""

    end: int
    meant: str
    likeness: Likeness


class _Pair(NamedTuple):
    typed: str
    meant: str
    likeness: Likeness
    lowers: bool = False


class Respeller:
    def __init__(self, characters: Collection[str], variants: Iterable[tuple[str, str]], capitals: Capitals) -> None:
        self._characters, self._capitals = characters, capitals
        self._pairs: dict[str, list[_Pair]] = {}  # by the first character typed
        for pair in dict.fromkeys(self._all_pairs(variants)):
            self._pairs.setdefault(pair.typed[:1], []).append(pair)

    def _all_pairs(self, variants: Iterable[tuple[str, str]]) -> Iterator[_Pair]:
        plain = [_Pair(character, character, Likeness.SAME) for character in sorted(self._characters)]
        plain += [_Pair(typed, meant, Likeness.VARIANT) for typed, meant in variants]
        yield from plain
        for typed, meant, likeness, _ in plain:
            for capital in self._capitals.forms(typed):
                yield _Pair(capital, meant, likeness, lowers=True)
                if likeness is Likeness.VARIANT and meant[:1].upper() in self._capitals.declared:
                    yield _Pair(capital, meant.capitalize(), likeness)
            if INVISIBLE.fullmatch(typed):
                yield _Pair(typed, "", Likeness.DOUBTFUL)
        if "i" in self._characters:
            yield _Pair("i\N{COMBINING DOT ABOVE}", "i", Likeness.DOUBTFUL)  # as careless programs lower `İ`

    @property
    def typed_texts(self) -> set[str]:
        """All that can be read in one step, but for the signs that look like the language's own."""
        return {pair.typed for pairs in self._pairs.values() for pair in pairs}

    def readings(self, word: str) -> list[list[Respelling]]:
        """Return the readings that start at each place of a decomposed word, its end included."""
        shouted = is_all_capitals(word) and self._capitals.fold(word) != word
        return [list(self._readings_at(word, place, shouted)) for place in range(len(word) + 1)]

    def _readings_at(self, word: str, place: int, shouted: bool) -> Iterator[Respelling]:
        for pair in self._pairs.get("", ()):
            yield Respelling(place, pair.meant, pair.likeness)
        if place == len(word):
            return
        character = word[place]
        for typed, meant, likeness, lowers in self._pairs.get(character, ()):
            if word.startswith(typed, place):
                cost = self._lowering(word, place) if lowers and not shouted else Likeness.SAME
                if cost is not None:
                    yield Respelling(place + len(typed), meant, max(likeness, cost))
        if character not in self._characters:
            for sign in lookalikes(character, self._characters):
                yield Respelling(place + 1, sign, Likeness.DOUBTFUL)
        if character == "I" and self._capitals.has_dotless_i:
            is_accented = any(map(unicodedata.combining, word[place + 1 : place + 2]))
            yield Respelling(place + 1, "i", Likeness.SAME if is_accented else Likeness.DOUBTFUL)
        if shouted and character.lower() in GREEK_VOWELS:  # Greek capitals go without their accent
            yield Respelling(place + 1, character.lower() + "\N{COMBINING ACUTE ACCENT}", Likeness.SAME)

    def _lowering(self, word: str, place: int) -> Likeness | None:
        """Say how safe it is to read a capital as a small letter, or return None if it is wrong."""
        capital = word[place]
        if capital not in self._capitals.declared:
            return Likeness.SAME
        before = word[place - 1 : place]
        is_first = before.lower() == before.upper() and not any(map(unicodedata.combining, before))
        if capital in self._capitals.distinctive:
            return Likeness.DOUBTFUL if place == 0 else None
        return Likeness.SAME if is_first else Likeness.DOUBTFUL
