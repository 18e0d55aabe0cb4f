"""A grammar together with the machines that are built from it: what every layer above the compiler takes.

>>> turkish = open_language("turkish", without=["number"])
>>> turkish.machine.inflect("house-LOC"), turkish.machine.analyze("evler")
(['evde'], [])
>>> turkish.guesser.analyze("kedide")[0].root.is_guessed
True
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from fstkit.collector import collector_paused
from fstkit.compiler.cache import build_recipe, is_yaml, load_recipe, needs_grammar
from fstkit.compiler.recipes import Recipe, RecipeOptions
from fstkit.compiler.transducer_files import side_files
from fstkit.errors import InputError, Source
from fstkit.files import StrPath, read_text
from fstkit.grammar.bundled import locate
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine

if TYPE_CHECKING:
    from fstkit.grammar.model import Grammar

MAX_GUESSED_LENGTH = 60
GUESS_BATCH = 128


class Language:
    """A language as `open_language` returns it. Each part is loaded when it is first needed.

    This class is one that is known only by its machine, so each variant is that same machine. `GrammarLanguage` adds
    what a YAML grammar tells. `path` is None for a machine that was given as an object.
    """

    has_grammar = False

    def __init__(self, path: Path | None, recipe: Recipe) -> None:
        self.path, self.recipe = path, recipe

    def __repr__(self) -> str:
        return f"<Language {str(self.path or self.machine.language)!r}>"

    @cached_property
    def machine(self) -> Machine:
        """The machine, which is built if its files have changed."""
        assert self.path
        return load_recipe(self.path, self.recipe)

    @property
    def grammar(self) -> Grammar:
        """The grammar, as the recipe leaves it. Asking a compiled language for it is bad input."""
        raise needs_grammar(self.path)

    @property
    def files(self) -> tuple[Path, ...]:
        """Every file that the language is read from, which no command may write over."""
        if not self.path:
            return ()
        return self.path, *(file for file in (*side_files(self.path), self.statistics_file) if file and file.is_file())

    @property
    def statistics_file(self) -> Path | None:
        """`NAME.statistics.json` beside the grammar, if it is there."""
        file = self.path and self.path.with_suffix(".statistics.json")
        return file if file and file.is_file() else None

    @property
    def copying_slots(self) -> frozenset[str]:
        """The optional slots that hold nothing but reduplicants."""
        return frozenset()

    @cached_property
    def base(self) -> Machine:
        """The machine without optional reduplication, which Lane and Bird start from."""
        return self.variant(self.recipe.with_options(without=tuple(self.copying_slots)))

    @cached_property
    def guesser(self) -> Machine:
        """The machine that also accepts one unknown morph of an open class in a word."""
        return self.variant(self.recipe._replace(guesser=True))

    def variant(self, recipe: Recipe) -> Machine:
        """Return the machine for another recipe, such as `language.recipe._replace(loose=True)`."""
        return self.machine

    def quote(self, source: Source) -> str:
        """Return a line of the grammar's files, as it was when the grammar was read."""
        return ""

    def read_now(self) -> Language:
        """Load the machine and any grammar at once, so that later edits of the files do not reach them."""
        _ = self.machine
        return self

    def guess_many(self, words: Sequence[str]) -> Iterator[list[Analysis]]:
        """Yield the guesser's analyses. A word that is very long, or has too many of them, gets none."""
        for start in range(0, len(words), GUESS_BATCH):
            batch = words[start : start + GUESS_BATCH]
            yield from analyses_or_none(
                self.guesser, [word if len(word) <= MAX_GUESSED_LENGTH else "" for word in batch]
            )


class GrammarLanguage(Language):
    """A language with a YAML grammar. If a file is saved between loading `machine` and `grammar`, the later wins."""

    has_grammar = True
    path: Path

    def __init__(self, path: Path, recipe: Recipe) -> None:
        super().__init__(path, recipe._replace(invert=False))
        self._grammar: Grammar | None = None
        self._lines: dict[str, list[str]] = {}

    @cached_property
    def machine(self) -> Machine:
        machine = load_recipe(self.path, self.recipe)
        if self._grammar and not _is_built_from(machine, self._grammar):
            self._grammar = None
        return machine

    @property
    def grammar(self) -> Grammar:
        if not self._grammar:
            from fstkit.grammar.reader import read_grammar

            with collector_paused():
                self._grammar = read_grammar(self.path, variety=self.recipe.variety).without(*self.recipe.without)
            self._lines = {file: read_text(file).split("\n") for file in self._grammar.files}
            if "machine" in vars(self) and not _is_built_from(self.machine, self._grammar):
                for outdated in ("machine", "base", "guesser", "copying_slots"):
                    vars(self).pop(outdated, None)
        return self._grammar

    @property
    def files(self) -> tuple[Path, ...]:
        included = self._grammar.files if self._grammar else self.machine.sources
        return tuple(dict.fromkeys([*super().files, *map(Path, included)]))

    @cached_property
    def copying_slots(self) -> frozenset[str]:
        from fstkit.grammar.forms import Copy

        positions = [position for template in self.grammar.templates for position in template.positions]
        return frozenset(
            slot
            for slot, affixes in self.grammar.slots.items()
            if {isinstance(variant.form, Copy) for affix in affixes for variant in affix.variants} == {True}
            and {p.optional and not p.default for p in positions if p.slot == slot} == {True}
        )

    def variant(self, recipe: Recipe) -> Machine:
        return self.machine if recipe == self.recipe else load_recipe(self.path, recipe)

    def quote(self, source: Source) -> str:
        _ = self.grammar
        lines = self._lines.get(source.file, [])
        return " ".join(lines[source.line - 1].split()) if 0 < source.line <= len(lines) else ""

    def read_now(self) -> Language:
        grammar = self.grammar
        while not _is_built_from(self.machine, grammar):
            grammar = self.grammar
        return self


LanguageLike = StrPath | Machine | Language
"""A YAML file, a bundled grammar's name, a compiled file, or one of those that is loaded already."""


def open_language(grammar: LanguageLike, **options: Unpack[RecipeOptions]) -> Language:
    """Open a YAML file, a bundled grammar or a compiled transducer once, for any number of calls.

    `without=[SLOT, ...]` leaves slots out. `invert=True` says that a transducer has its analyses on the output side.
    `variety=NAME` chooses one of the grammar's `varieties`.
    """
    if isinstance(grammar, Machine):
        language = Language(None, Recipe())
        language.machine = grammar
        return open_language(language, **options)
    if not isinstance(grammar, Language):
        return _language_at(locate(grammar), Recipe().with_options(**options))
    recipe = grammar.recipe.with_options(**options)
    if recipe == grammar.recipe:
        return grammar
    if not grammar.path:
        raise needs_grammar(None)
    return _language_at(grammar.path, recipe)


def open_project(grammar: LanguageLike, **options: Unpack[RecipeOptions]) -> Language:
    """Open a language and read all of it now, so that errors show at once and later edits do not reach it."""
    return open_language(grammar, **options).read_now()


def load(grammar: LanguageLike, **options: Unpack[RecipeOptions]) -> Machine:
    """Return a language's machine, building it if need be. The arguments are those of `open_language`."""
    return open_language(grammar, **options).machine


def build(grammar: LanguageLike, *, engine: str | None = None, **options: Unpack[RecipeOptions]) -> Machine:
    """Compile a grammar with an engine, whether or not it has changed, and cache the result."""
    language = open_language(grammar, **options)
    if isinstance(language, GrammarLanguage):
        return build_recipe(language.path, language.recipe, engine)
    return language.machine


def _language_at(path: Path, recipe: Recipe) -> Language:
    return GrammarLanguage(path, recipe) if is_yaml(path) else Language(path, recipe)


def _is_built_from(machine: Machine, grammar: Grammar) -> bool:
    return list(machine.sources.values()) == list(grammar.files.values())


def analyses_or_none(machine: Machine, words: Sequence[str]) -> list[list[Analysis]]:
    """Analyse words together, or one by one if one of them has too many analyses, which then gets none."""
    with suppress(InputError):
        return [found if word else [] for word, found in zip(words, machine.analyze_many(words), strict=True)]
    if len(words) == 1:
        return [[]]
    return [analyses_or_none(machine, [word])[0] for word in words]
