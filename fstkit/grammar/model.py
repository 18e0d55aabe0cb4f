"""What a grammar says, once it has been read and checked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from fstkit.errors import Problem, Source, bad_input, suggest
from fstkit.grammar.alphabet import Alphabet, Letters
from fstkit.grammar.forms import Variant
from fstkit.grammar.patterns import Pattern

ROOT = "ROOT"
NO_CLASS = ""


@dataclass(frozen=True)
class Condition:
    """`A and B or C`: it holds in a word that has a morph for every name of some alternative."""

    alternatives: tuple[frozenset[str], ...]
    source: Source | None = field(default=None, compare=False)

    @property
    def names(self) -> frozenset[str]:
        return frozenset().union(*self.alternatives)

    def holds(self, names: frozenset[str]) -> bool:
        return any(alternative <= names for alternative in self.alternatives)


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What affixes and roots have in common. `name` is the key in the file, and `order` its rank in the files."""

    name: str
    gloss: str
    source: Source
    order: int = 0
    values: Mapping[str, frozenset[str]] = field(default_factory=dict)
    requires: tuple[Condition, ...] = ()
    excludes: tuple[Condition, ...] = ()
    marks: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()
    tag: str = ""
    unimorph: str | None = None
    notes: tuple[tuple[str, str], ...] = ()

    def answers_to(self, name: str) -> bool:
        """Say whether a condition's name is this entry's key, one of its feature values or parts of its gloss."""
        return name == self.name or self.is_glossed(name) or any(name in values for values in self.values.values())

    def is_glossed(self, parts: str) -> bool:
        return set(parts.split(".")) <= set(self.gloss.split("."))


@dataclass(frozen=True, kw_only=True)
class Affix(Entry):
    """A morph in a slot. It serves the inflection `classes`, and later slots see the class that it `becomes`."""

    slot: str
    variants: tuple[Variant, ...]
    classes: frozenset[str] | None = None
    becomes: str | None = None
    hidden: bool = False
    elsewhere: bool = False


@dataclass(frozen=True)
class Stem:
    """A root's shape in words with all of `glosses`. A suppletive one also silences those morphs."""

    glosses: tuple[str, ...]
    form: Letters
    suppletive: bool = False


@dataclass(frozen=True, kw_only=True)
class Root(Entry):
    """`name` is `headword` plus any homonym number. `stems` come in order of precedence."""

    headword: str
    homonym: str = ""
    form: Letters
    inflection: str = NO_CLASS
    stems: tuple[Stem, ...] = ()
    templates: tuple[str, ...] = ()

    def answers_to(self, name: str) -> bool:
        return name in (self.headword, self.inflection, *self.templates) or super().answers_to(name)


@dataclass(frozen=True)
class Position:
    """One place in a template. `default` is the unwritten morph that stands in when the slot is skipped."""

    slot: str
    source: Source
    optional: bool = False
    default: Affix | None = None
    requires: tuple[Condition, ...] = ()
    excludes: tuple[Condition, ...] = ()

    @property
    def incorporates(self) -> str:
        """The kind of root that fills a `ROOT:noun` position."""
        return self.slot.removeprefix(f"{ROOT}:") if self.slot.startswith(f"{ROOT}:") else ""


@dataclass(frozen=True)
class Template:
    """`name` is empty for the one under `template`."""

    name: str
    positions: tuple[Position, ...]

    @property
    def root_index(self) -> int:
        return [position.slot for position in self.positions].index(ROOT)

    @property
    def building_order(self) -> list[int]:
        """The indexes of the slots after the root from the inside out, then of those before it."""
        return [*range(self.root_index + 1, len(self.positions)), *reversed(range(self.root_index))]


@dataclass(frozen=True)
class Agreement:
    feature: str
    slots: frozenset[str]
    source: Source
    unless: Condition = Condition(())


@dataclass(frozen=True)
class Change:
    """One line of a rule. `outputs` says what each spelling of `target` becomes."""

    target: Pattern
    outputs: Mapping[Letters, Letters]
    left: Pattern = ()
    right: Pattern = ()
    text: str = ""
    source: Source | None = None


@dataclass(frozen=True)
class Rule:
    """`direction` is `simultaneous`, `left-to-right` or `right-to-left`."""

    name: str
    changes: tuple[Change, ...]
    source: Source | None = None
    direction: str = "simultaneous"
    optional: bool = False
    notes: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Example:
    """An entry of `words`, with its gloss line, or of `never`, with its reason."""

    word: str
    text: str
    source: Source


@dataclass(frozen=True)
class Property:
    """A statement about every word that meets `scope`, or about all words if that is None.

    `claim` is `contains` or `lacks`, with a `pattern` of letters, or `requires` or `excludes`, with a `condition`.
    """

    name: str
    claim: str
    text: str
    source: Source
    scope: Condition | None = None
    pattern: Pattern = ()
    condition: Condition = Condition(())


@dataclass(frozen=True)
class OpenClass:
    """The shape of a morph that the lexicon may lack."""

    slot: str
    shape: Pattern
    source: Source


@dataclass(frozen=True)
class Labels:
    """A mapping from glosses to UniMorph features or to tags. A slot has one label for all, or a table of its own."""

    general: Mapping[str, str] = field(default_factory=dict)
    by_slot: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Grammar:
    language: str
    alphabet: Alphabet
    features: Mapping[str, tuple[str, ...]]
    templates: tuple[Template, ...]
    agreements: tuple[Agreement, ...]
    slots: Mapping[str, tuple[Affix, ...]]
    roots: tuple[Root, ...]
    rules: tuple[Rule, ...]
    words: tuple[Example, ...]
    never: tuple[Example, ...]
    spelling: tuple[tuple[str, str], ...]
    open_classes: tuple[OpenClass, ...]
    unimorph: Labels
    tags: Labels
    files: Mapping[str, str]
    warnings: tuple[Problem, ...]
    properties: tuple[Property, ...] = ()
    classes: tuple[str, ...] = ()

    def roots_at(self, template: Template, position: Position) -> list[Root]:
        """Return the roots that can fill a position; none if it is for affixes."""
        if position.slot == ROOT:
            return [root for root in self.roots if template.name in (root.templates or ("",))]
        kind = position.incorporates
        return [root for root in self.roots if root.answers_to(kind)] if kind else []

    def without(self, *slots: str) -> Grammar:
        """Return the grammar with these slots taken out of its templates."""
        known = {position.slot for template in self.templates for position in template.positions} - {ROOT}
        for slot in set(slots) - known:
            raise bad_input(f"no template has a slot `{slot}` to leave out", suggest(slot, sorted(known)))
        templates = (Template(t.name, tuple(p for p in t.positions if p.slot not in slots)) for t in self.templates)
        return replace(self, templates=tuple(templates))
