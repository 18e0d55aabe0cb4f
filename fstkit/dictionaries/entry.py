"""What every dictionary format is read into."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from fstkit.errors import Source

JOINTS = re.compile(r"[-=~\s_.]+")


class MorphType(StrEnum):
    ROOT = "root"
    BOUND_ROOT = "bound root"
    PHRASE = "phrase"
    PREFIX = "prefix"
    SUFFIX = "suffix"
    INFIX = "infix"
    CIRCUMFIX = "circumfix"
    AFFIX = "affix"
    """One whose place is not given, or that changes a sound or tone."""
    PROCLITIC = "proclitic"
    ENCLITIC = "enclitic"
    CLITIC = "clitic"

    @property
    def is_root(self) -> bool:
        return self in (MorphType.ROOT, MorphType.BOUND_ROOT, MorphType.PHRASE)


class ListedAllomorph(NamedTuple):
    """A shape of a morph, without hyphens. It is used in any of its `environments`, or anywhere if it has none.

    Environments are in FLEx's notation, `/ _ [V]`. `fstkit.dictionaries.environments` puts them into a grammar's.
    """

    form: str
    environments: tuple[str, ...] = ()


class ParsedForm(NamedTuple):
    """A form that is more than a shape of the headword: `went`, as `go -ed` or as `Past`."""

    form: str
    analysis: str


@dataclass(slots=True)
class Sense:
    """One meaning. `glosses` and `definitions` are by language, as the dictionary has them.

    A subsense has its parent's part of speech and class unless it states its own. `fields` has all that the sense
    says, by marker, column or trait in lower case. For an affix from FLEx, that includes `type` (`inflAffix` or
    `derivAffix`), `from-part-of-speech` and `slot`.
    """

    glosses: dict[str, str] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    pos: str = ""
    inflection_class: str = ""
    subsenses: list[Sense] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)

    def meaning(self, language: str) -> str:
        """Return the gloss or else the definition in a language, or failing both, in any other."""
        own = self.glosses.get(language) or self.definitions.get(language)
        return own or next(iter([*self.glosses.values(), *self.definitions.values()]), "")

    def gloss(self, language: str) -> str:
        """Return the meaning as it would stand in a gloss line."""
        return short_gloss(self.meaning(language))

    def with_subsenses(self) -> Iterator[Sense]:
        yield self
        for subsense in self.subsenses:
            yield from subsense.with_subsenses()


@dataclass(slots=True)
class DictionaryEntry:
    """An entry or subentry. Only the headword `as_written` has the marks of its type: `-`, `=` or `*`.

    `environments` are those of the headword's own shape. `variants` are other spellings or pronunciations, free or
    dialectal. A circumfix's halves are parted by `...`. `fault` says why the entry cannot be used, if it cannot.
    """

    headword: str
    source: Source
    morph_type: MorphType = MorphType.ROOT
    senses: list[Sense] = field(default_factory=list)
    environments: tuple[str, ...] = ()
    allomorphs: list[ListedAllomorph] = field(default_factory=list)
    variants: list[str] = field(default_factory=list)
    parsed_forms: list[ParsedForm] = field(default_factory=list)
    citation: str = ""
    homonym: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    fault: str = ""
    as_written: str = ""

    @property
    def all_senses(self) -> list[Sense]:
        """The senses, each followed by its subsenses, without those that only hold others."""
        senses = (sense for top in self.senses for sense in top.with_subsenses())
        return [sense for sense in senses if sense.glosses or sense.definitions or not sense.subsenses]


@dataclass
class Dictionary:
    """`format` is `lift`, `mdf` or `table`, and `language` is the one to take glosses in.

    `writing_systems` are those of a LIFT file's headwords, the chosen one first. `interpreted` names the fields whose
    contents the entries hold in attributes of their own.
    """

    format: str
    entries: list[DictionaryEntry]
    language: str = ""
    writing_systems: list[str] = field(default_factory=list)
    interpreted: frozenset[str] = frozenset()

    @property
    def usable(self) -> list[DictionaryEntry]:
        return [entry for entry in self.entries if not entry.fault]

    def gloss_languages(self) -> list[str]:
        """List the languages of the glosses, the commonest first, and then those that only definitions are in."""
        senses = [sense for entry in self.entries for sense in entry.all_senses]
        glossed = Counter(language for sense in senses for language in sense.glosses)
        defined = Counter(language for sense in senses for language in sense.definitions)
        return list(dict.fromkeys(language for language, _ in glossed.most_common() + defined.most_common()))


def short_gloss(text: str) -> str:
    """Take the first meaning, without remarks in brackets, and join its words with dots. A lone `-` is none."""
    if text.isalnum():
        return text
    first = re.split(r"[;,] |;|\. ", re.sub(r"\([^()]*\)", "", text).strip(" ;,") or text)[0]
    return dotted(first) if any(map(str.isalnum, first)) else ""


def dotted(text: str) -> str:
    return JOINTS.sub(".", text).strip(".")
