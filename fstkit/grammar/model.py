"""What a grammar says, once it has been read and checked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from fstkit.errors import Problem, Source, bad_input, suggest
from fstkit.grammar.alphabet import HEAD, Alphabet, Letters
from fstkit.grammar.alphabet import ROOT as ROOT
from fstkit.grammar.conditions import NEVER, Condition, NameFinder, any_of
from fstkit.grammar.forms import Allomorph, Copy, Environment, Variant
from fstkit.grammar.patterns import Pattern
from fstkit.grammar.sound_changes import Rule

NO_CLASS = ""
DEFAULT_DEPTH = 4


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
    weight: float = 0.0
    tag: str | None = None
    unimorph: str | None = None
    notes: tuple[tuple[str, str], ...] = ()

    def copy_with(self, **changes: Any) -> Self:
        """Do what `dataclasses.replace` does in a fifth of the time, for an entry that has not been used yet."""
        entry = object.__new__(type(self))
        object.__setattr__(entry, "__dict__", self.__dict__ | changes)
        return entry

    @property
    def names(self) -> frozenset[str]:
        """What conditions can call this entry, besides several parts of its gloss at once."""
        return frozenset((self.name, *self.gloss.split("."))).union(*self.values.values())

    def answers_to(self, name: str) -> bool:
        return name in self.names or self.is_glossed(name)

    def is_glossed(self, parts: str) -> bool:
        return set(parts.split(".")) <= set(self.gloss.split("."))


@dataclass(frozen=True, kw_only=True)
class Affix(Entry):
    """A morph in a slot. It serves the inflection `classes`, and later slots see the class that it `becomes`.

    One that `derives` ends its layer, and the word goes on in the template of that name. One that `is_piece` belongs to
    the roots that list it under `with`.
    """

    slot: str
    variants: tuple[Variant, ...]
    classes: frozenset[str] | None = None
    becomes: str | None = None
    hidden: bool = False
    elsewhere: bool = False
    derives: str = ""
    ends_lemma: bool = False
    is_piece: bool = False
    when: tuple[str, ...] = ()
    """Where morphs compete, the UniMorph features that call for it, if they are not just its own."""

    @cached_property
    def as_root(self) -> Root:
        """What stands for a deriving morph at `ROOT` in the next layer."""
        return Root(
            name=self.name,
            gloss=self.gloss,
            source=self.source,
            values=self.values,
            headword=self.name,
            inflection=self.becomes or NO_CLASS,
            templates=(self.derives,),
        )


@dataclass(frozen=True)
class Stem:
    """A root's shapes in words with all of `glosses`. A suppletive one also silences those morphs."""

    glosses: tuple[str, ...]
    allomorphs: tuple[Allomorph, ...]
    suppletive: bool = False


@dataclass(frozen=True, kw_only=True)
class Root(Entry):
    """`name` is `headword` plus any homonym number. `stems` come in order of precedence."""

    headword: str
    homonym: str = ""
    allomorphs: tuple[Allomorph, ...] = (Allomorph(()),)
    inflection: str = NO_CLASS
    stems: tuple[Stem, ...] = ()
    templates: tuple[str, ...] = ()
    pieces: tuple[Affix, ...] = ()

    @property
    def names(self) -> frozenset[str]:
        own = self.name, self.headword, self.inflection, *self.templates, *self.gloss.split(".")
        return frozenset(own).union(*self.values.values()) if self.values else frozenset(own)

    @property
    def form(self) -> Letters:
        """The root's basic shape: the first that needs no environment, or else the last."""
        if len(self.allomorphs) == 1:
            return self.allomorphs[0].letters
        basic = (shape for shape in self.allomorphs if shape.distribution.own == Environment())
        return next(basic, self.allomorphs[-1]).letters if self.allomorphs else ()

    @property
    def all_stems(self) -> tuple[Stem, ...]:
        """The listed stems, and last the one for all other words."""
        return (*self.stems, Stem((), self.allomorphs))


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

    @cached_property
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
    unless: Condition = NEVER


class Preference(NamedTuple):
    """A cost for each layer of a word in which a condition holds."""

    condition: Condition
    weight: float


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
    condition: Condition = NEVER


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
    """`depth` is the most changes of template in a word. `variety` is the one of `varieties` that was read."""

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
    preferences: tuple[Preference, ...] = ()
    classes: tuple[str, ...] = ()
    depth: int = DEFAULT_DEPTH
    varieties: tuple[str, ...] = ()
    variety: str = ""
    competition: tuple[str, ...] | None = None
    """None unless morphs compete when features are inflected, and then the features that no morph shows."""

    @cached_property
    def affixes(self) -> list[Affix]:
        """The morphs of all slots that some template has."""
        slots = dict.fromkeys(position.slot for template in self.templates for position in template.positions)
        return [affix for slot in slots for affix in self.slots.get(slot, ())]

    @cached_property
    def copied_slots(self) -> frozenset[str]:
        """The slots whose morph some reduplicant reads."""
        forms = (variant.form for affix in self.affixes for variant in affix.variants)
        return frozenset(form.within for form in forms if isinstance(form, Copy)) - {"", ROOT, HEAD}

    @cached_property
    def copied_heads(self) -> frozenset[str]:
        """The templates in which some reduplicant reads all that stands at `ROOT`."""
        slots = {
            affix.slot
            for affix in self.affixes
            for variant in affix.variants
            if isinstance(variant.form, Copy) and variant.form.within == HEAD
        }
        return frozenset(t.name for t in self.templates if any(position.slot in slots for position in t.positions))

    def template(self, name: str) -> Template:
        return next(template for template in self.templates if template.name == name)

    def roots_at(self, template: Template, position: Position) -> list[Root]:
        """Return the roots that can fill a position; none if it is for affixes."""
        if position.slot == ROOT:
            return self._roots_by_template.get(template.name, [])
        return self._incorporated.get(position.incorporates, [])

    @cached_property
    def _roots_by_template(self) -> dict[str, list[Root]]:
        found: dict[str, list[Root]] = {}
        for root in self.roots:
            for name in root.templates or ("",):
                roots = found.setdefault(name, [])
                if not roots or roots[-1] is not root:
                    roots.append(root)
        return found

    @cached_property
    def _incorporated(self) -> dict[str, list[Root]]:
        kinds = {position.incorporates for template in self.templates for position in template.positions} - {""}
        found: dict[str, list[Root]] = {kind: [] for kind in kinds}
        if not kinds:
            return found
        finder = NameFinder([any_of(*kinds)])
        for root in self.roots:
            for kind in finder.among(root.names, root.gloss):
                found[kind].append(root)
        return found

    def without(self, *slots: str) -> Grammar:
        """Return the grammar with these slots taken out of its templates."""
        known = {position.slot for template in self.templates for position in template.positions} - {ROOT}
        for slot in set(slots) - known:
            raise bad_input(f"no template has a slot `{slot}` to leave out", suggest(slot, sorted(known)))
        if not slots:
            return self
        templates = (Template(t.name, tuple(p for p in t.positions if p.slot not in slots)) for t in self.templates)
        return replace(self, templates=tuple(templates))
