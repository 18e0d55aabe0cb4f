"""One language's way of writing, as `machine.orthography` gives it.

orthography.split("ngabidkeleminj")       # ng a b i d k e l e m i nj
orthography.fold("KİTABI")                # kitabı
orthography.recase("kitabı", "Kitapı")    # Kitabı
orthography.respell("MA’")                # {"ma'": Likeness.SAME}
orthography.tokenizer().words("‘Ma’ k’a,’ ice\\ncream.")
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from operator import not_, or_
from typing import TYPE_CHECKING, Protocol

from fstkit.orthography.capitals import Capitals, distinctive_capitals
from fstkit.orthography.letters import LetterSplitter, nfd
from fstkit.orthography.respelling import Likeness, Respeller, Respelling
from fstkit.orthography.signs import APOSTROPHES, COLONS, HYPHENS, INVISIBLE, Typography

if TYPE_CHECKING:
    from fstkit.orthography.tokenizer import Tokenizer

States = frozenset[int]
START: States = frozenset({0})
MAX_SPELLINGS = 20_000
"""Ends the search where a letter that may be left out can also repeat for ever."""


class Vocabulary(Protocol):
    """A language's words in their standard spelling, as an automaton over decomposed characters."""

    @property
    def alphabet(self) -> str: ...

    def read(self, states: States, text: str) -> States: ...

    def is_final(self, states: States) -> bool: ...

    def precedes_space(self, text: str) -> bool: ...

    def preceding_space(self, texts: Sequence[str]) -> Iterable[bool]: ...


class Orthography:
    """Takes text in any normal form, and returns it decomposed.

    `variants` are pairs of what is typed and what is meant. `headwords` show which capitals are sounds of their own.
    """

    def __init__(
        self,
        letters: Iterable[str],
        variants: Iterable[tuple[str, str]],
        vocabulary: Vocabulary,
        headwords: Iterable[str] = (),
    ) -> None:
        self.letters, self.variants, self.vocabulary = tuple(letters), tuple(variants), vocabulary
        self.characters = frozenset("".join(self.letters) + vocabulary.alphabet)
        has_capitals = any(map(str.isupper, self.characters))
        self._capitals = Capitals(self.characters, distinctive_capitals(headwords) if has_capitals else ())
        self._typography = Typography(self.characters, set("".join(typed for typed, _ in self.variants)))
        ignored = {typed for typed, meant in self.variants if not meant} - self.characters
        self._ignored = dict.fromkeys(map(ord, ignored))
        self.has_rival_readings = bool(self.variants or has_capitals)
        """Whether a word that is right as it stands can also be read as another."""
        rivals = [*(typed for typed, _ in self.variants), *self._capitals.declared]
        self._rival = re.compile("|".join(map(re.escape, rivals)) or "(?!)")
        self._ordinary = {c for c in self.characters if not INVISIBLE.match(c)} - {"\N{COMBINING DOT ABOVE}"}
        self._calm = self._ordinary - {rival[0] for rival in rivals} if all(rivals) else set()
        self._lowering_is_enough = not self.has_rival_readings and self.characters.isdisjoint("ıßſ")

    def split(self, text: str) -> list[str]:
        """Split text into letters, longest first. An undeclared character comes out as itself."""
        return self._splitter(text)

    def tidy(self, word: str) -> str:
        """Undo typography: drop what is invisible or ignored, and use the grammar's own apostrophes and hyphens."""
        return self._retyped(word).translate(self._ignored)

    def fold(self, word: str) -> str:
        """Tidy a word, and lower its capitals unless they are sounds of their own."""
        return self._capitals.fold(self.tidy(word))

    def recase(self, word: str, typed: str) -> str:
        """Give a word the capitals of the one that was typed: all of them, or the first."""
        return self._capitals.restore(nfd(word), self.tidy(typed))

    def has_rivals(self, word: str) -> bool:
        """Say whether a decomposed word may have other readings, even if it is right as it stands."""
        return self._rival.search(word) is not None

    def readings(self, word: str) -> list[list[Respelling]]:
        """Return what may be meant at each place of a tidy word."""
        return self._respeller.readings(word)

    def fixed_readings(self) -> dict[str, list[Respelling]] | None:
        """Return what each typed text stands for wherever it is, in a word that has no capital but at its start.

        Such a word must also be tidy, and `needs_context` must find nothing in it. Return None if a letter may be left
        out, or be typed in vain.
        """
        texts = self._respeller.typed_texts | {*APOSTROPHES, *HYPHENS, *COLONS, "I"}
        readings = {
            text: [reading for reading in self.readings(text)[0] if reading.end == len(text)]
            for text in sorted(texts)
            if text[1:] == text[1:].lower() and self.tidy(text) == text
        }
        is_fixed = "" not in texts and all(reading.meant for found in readings.values() for reading in found)
        return readings if is_fixed else None

    def needs_context(self, text: str) -> Iterator[int]:
        """Yield the places of each `I` whose reading depends on its accent."""
        if self._capitals.has_dotless_i and "I" in text:
            but_dot = "" if "\u0307" in self.characters else "(?!\u0307)"
            yield from (match.start() for match in re.finditer(f"I{but_dot}[\u0300-\u036f]", text))

    def is_calm(self, character: str) -> bool:
        """Say whether a character gives no word another reading."""
        return character in self._calm

    def respell(self, word: str) -> dict[str, Likeness]:
        """Return the other spellings that a typed word may stand for, among which are all that are words."""
        word = nfd(word)
        if self._is_plain(word):
            return {}
        if self._lowering_is_enough and word.isascii() and word.isalnum():
            return {} if word.islower() else {word.lower(): Likeness.SAME}
        found = {text: likeness for text, likeness, states in self._walk(word) if self.vocabulary.is_final(states)}
        if any(likeness is not Likeness.DOUBTFUL for likeness in found.values()):
            found = {text: likeness for text, likeness in found.items() if likeness is not Likeness.DOUBTFUL}
        return {text: likeness for text, likeness in found.items() if text and text != word}

    def starts(self, typed: str) -> list[str]:
        """Return the standard spellings of typed text with which some word starts, the likeliest first."""
        found = sorted((likeness, text) for text, likeness, _ in self._walk(nfd(typed)))
        return [text for likeness, text in found if likeness is not Likeness.DOUBTFUL or likeness is found[0][0]]

    def is_word(self, typed: str) -> bool:
        return any(text and self.vocabulary.is_final(states) for text, _, states in self._walk(nfd(typed)))

    def starts_entry(self, typed: str) -> bool:
        """Say whether some entry of several words starts with these whole words."""
        word = nfd(typed)
        if self._is_plain(word):
            return self.vocabulary.precedes_space(word)
        return bool(self.starts(word + " "))

    def possible_entry_starts(self, typed: Collection[str]) -> list[str]:
        """Leave out, at little cost, most of the words of which `starts_entry` is false."""
        words = list(typed)
        lines = nfd("\n".join([*words, ""]))
        decomposed = lines.split("\n")[:-1]
        precedes = self.vocabulary.preceding_space(decomposed)
        if not self._not_calm.search(lines):
            return list(compress(words, precedes))
        return list(compress(words, map(or_, precedes, map(not_, map(self._calm.issuperset, decomposed)))))

    def which_are_words(self, typed: Sequence[str]) -> dict[str, bool]:
        """Give the answers of `is_word` for those of some words for which that is faster than asking one by one."""
        return {}

    def tokenizer(self, *, unspaced: bool = False) -> Tokenizer:
        """Return what splits running text into words. `unspaced` is for text without spaces between them."""
        from fstkit.orthography.tokenizer import Tokenizer

        return Tokenizer(self, unspaced=unspaced)

    @cached_property
    def _not_calm(self) -> re.Pattern[str]:
        return re.compile(f"[^\n{re.escape(''.join(sorted(self._calm)))}]")

    @cached_property
    def _splitter(self) -> LetterSplitter:
        return LetterSplitter(self.letters)

    @cached_property
    def _respeller(self) -> Respeller:
        return Respeller(self.characters, self.variants, self._capitals)

    def _retyped(self, word: str) -> str:
        return nfd(nfd(word).translate(self._typography))

    def _is_plain(self, word: str) -> bool:
        return self._ordinary.issuperset(word) and not (self.has_rival_readings and self.has_rivals(word))

    def _walk(self, typed: str) -> Iterator[tuple[str, Likeness, States]]:
        """Yield each spelling of decomposed text that the vocabulary can read, with the states that it leads to."""
        if self._is_plain(typed):
            if states := self.vocabulary.read(START, typed):
                yield typed, Likeness.SAME, states
            return
        retyped = self._retyped(typed)
        word = retyped.translate(self._ignored)
        readings = self.readings(word)
        best = {(0, ""): Likeness.SAME if word == retyped else Likeness.VARIANT}
        pending, ended = [(0, "", START)], {}
        while pending and len(best) < MAX_SPELLINGS:
            place, text, states = pending.pop()
            if place == len(word):
                ended[text] = states
            for end, meant, likeness in readings[place]:
                step, total = (end, text + meant), max(likeness, best[place, text])
                if (step not in best or total < best[step]) and (after := self.vocabulary.read(states, meant)):
                    best[step] = total
                    pending.append((*step, after))
        for text in sorted(ended):
            yield text, best[len(word), text], ended[text]
