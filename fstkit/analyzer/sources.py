"""A grammar and the machines that are built from it, each loaded when it is first needed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from fstkit.compiler.cache import is_yaml, load, load_recipe
from fstkit.compiler.recipes import Recipe
from fstkit.errors import InputError
from fstkit.files import StrPath
from fstkit.grammar.bundled import locate
from fstkit.grammar.forms import Copy
from fstkit.grammar.model import Grammar
from fstkit.grammar.reader import read_grammar
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine

MAX_GUESSED_LENGTH = 60
GUESS_BATCH = 128


class Sources:
    """A compiled transducer has no `grammar`, and all its machines are the same one."""

    def __init__(self, grammar: StrPath, *, without: Sequence[str] = (), invert: bool = False) -> None:
        self.path, self._without = locate(grammar), tuple(sorted(without))
        self.machine = load(self.path, without=without, invert=invert)

    @cached_property
    def grammar(self) -> Grammar | None:
        return read_grammar(self.path).without(*self._without) if is_yaml(self.path) else None

    @cached_property
    def copying_slots(self) -> frozenset[str]:
        """The optional slots that hold nothing but reduplicants."""
        if not self.grammar:
            return frozenset()
        positions = [position for template in self.grammar.templates for position in template.positions]
        return frozenset(
            slot
            for slot, affixes in self.grammar.slots.items()
            if {isinstance(variant.form, Copy) for affix in affixes for variant in affix.variants} == {True}
            and {p.optional and not p.default for p in positions if p.slot == slot} == {True}
        )

    @cached_property
    def base(self) -> Machine:
        """The machine without optional reduplication, which Lane and Bird start from."""
        return self.variant(Recipe(tuple(self.copying_slots)))

    @cached_property
    def guesser(self) -> Machine:
        return self.variant(Recipe(guesser=True))

    def variant(self, recipe: Recipe) -> Machine:
        if not self.grammar or recipe == Recipe():
            return self.machine
        return load_recipe(self.path, recipe._replace(without=tuple(sorted({*self._without, *recipe.without}))))

    def guess_many(self, words: Sequence[str]) -> Iterator[list[Analysis]]:
        """Yield the guesser's analyses. A word that is very long, or has too many of them, gets none."""
        for start in range(0, len(words), GUESS_BATCH):
            batch = [word * (len(word) <= MAX_GUESSED_LENGTH) for word in words[start : start + GUESS_BATCH]]
            yield from self._guessed(self.guesser, batch)

    def _guessed(self, guesser: Machine, words: Sequence[str]) -> list[list[Analysis]]:
        with suppress(InputError):
            return [found if word else [] for word, found in zip(words, guesser.analyze_many(words), strict=True)]
        return [[]] if len(words) == 1 else [found for word in words for found in self._guessed(guesser, [word])]
