"""A drafted grammar with its evidence: what every kind of input is turned into, and what the writers take.

It mirrors the grammar format. Forms, headwords and glosses are plain text, which the writer escapes. Environments,
`drop`, `change` and rule lines are in the format's notation: escape their letters with `letter_finding.notation`.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from fstkit.errors import Source

ROOT = "ROOT"


@dataclass(frozen=True)
class Evidence:
    """Why the draft says something: the number of distinct words that show it, and one of them."""

    count: int = 0
    example: str = ""
    remark: str = ""


@dataclass(frozen=True)
class Shape:
    """One allomorph: a prefix, a suffix, both (a circumfix), an infix, a copy, a pattern, or with none a zero.

    `environment` is where it is used (`V _`), or for an infix where it goes. `copy` is a reduplicant's template,
    which is a suffix if `copies_end`, and keeps within the root if `copies_root`.
    `change` holds the rule lines that change the stem.
    """

    prefix: str = ""
    suffix: str = ""
    infix: str = ""
    copy: str = ""
    copies_end: bool = False
    copies_root: bool = False
    pattern: str = ""
    clitic: bool = False
    environment: str = ""
    drop: str = ""
    change: tuple[str, ...] = ()


@dataclass(frozen=True)
class StemShape:
    """One allomorph of a root."""

    form: str
    environment: str = ""


@dataclass(kw_only=True)
class DraftEntry:
    """What morphs and roots share. `features` gives values that the gloss does not show."""

    gloss: str
    weight: float = 0.0
    features: dict[str, str] = field(default_factory=dict)
    requires: list[str] = field(default_factory=list)
    excludes: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    exceptions: list[str] = field(default_factory=list)
    unimorph: str | None = None
    evidence: Evidence = Evidence()


@dataclass(kw_only=True)
class DraftMorph(DraftEntry):
    """An affix. The first of its `shapes` that fits is used, or with `free` any that fits.

    It serves the inflection `classes`, or all if there are none. Later slots see the class that it `becomes`, and with
    a `template` the word goes on in that one. Several morphs of a slot may have one gloss. One that `is_rare`
    is written to a file of its own, so that the main one stays short.
    """

    shapes: list[Shape]
    free: bool = False
    classes: list[str] = field(default_factory=list)
    becomes: str = ""
    template: str = ""
    hidden: bool = False
    elsewhere: bool = False
    is_rare: bool = False
    when: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Lexeme(DraftEntry):
    """A root. Without `shapes` its form is its headword; several are chosen among as a morph's are.

    `stems` and `suppletion` go from a gloss (`PST`, `1SG and PRS`) to a form. `variants` are further shapes, free
    where they fit. `pieces` are its other parts, by their slots. Homonyms are numbered by the writer.
    """

    headword: str
    templates: list[str] = field(default_factory=list)
    inflection: str = ""
    shapes: list[StemShape] = field(default_factory=list)
    free: bool = False
    variants: list[StemShape] = field(default_factory=list)
    pieces: dict[str, Shape] = field(default_factory=dict)
    stems: dict[str, str] = field(default_factory=dict)
    suppletion: dict[str, str] = field(default_factory=dict)


@dataclass
class Slot:
    morphs: list[DraftMorph] = field(default_factory=list)
    evidence: Evidence = Evidence()


@dataclass(frozen=True)
class SlotPlace:
    """A slot's place in a template, or `ROOT`'s. `default` is the feature value that a skipped slot stands for."""

    slot: str
    optional: bool = False
    times: int = 1
    default: str = ""
    requires: str = ""
    excludes: str = ""


@dataclass
class WordClass:
    """A template."""

    places: list[SlotPlace]
    evidence: Evidence = Evidence()


@dataclass
class InflectionClass:
    """A class that morphs serve. It has the morphs of the class that it is `like`, where it has none of its own."""

    like: str = ""
    evidence: Evidence = Evidence()


@dataclass
class SoundRule:
    """A named block of rule lines. `apply` is empty, `left-to-right` or `right-to-left`."""

    name: str
    lines: list[str]
    apply: str = ""
    optional: bool = False
    requires: str = ""
    excludes: str = ""
    evidence: Evidence = Evidence()


@dataclass(frozen=True)
class DraftPreference:
    """A cost for the words in which a condition holds."""

    condition: str
    weight: float
    evidence: Evidence = Evidence()


@dataclass(frozen=True)
class Finding:
    """A line of the report: a word or entry, what there is to say about it, and where it stands."""

    subject: str
    remark: str
    source: Source | None = None


@dataclass(frozen=True)
class HeldOut:
    """How a draft from most of the data did on the rest: of `total` items, how many it had right, and right first."""

    what: str
    total: int
    right: int
    first: int


@dataclass
class Sketch:
    """The whole draft. Dictionaries keep the order in which things are to be written.

    `letters` need not be complete: the writer adds any other letter that a form has. `agree` goes from a feature to
    the groups of slots that agree in it, and `words` from an attested word to its gloss lines.
    """

    language: str = ""
    sources: list[str] = field(default_factory=list)
    letters: dict[str, list[str]] = field(default_factory=dict)
    sets: dict[str, list[str]] = field(default_factory=dict)
    abstract: list[str] = field(default_factory=list)
    features: dict[str, list[str]] = field(default_factory=dict)
    fused: str = ""
    agree: dict[str, list[list[str]]] = field(default_factory=dict)
    templates: dict[str, WordClass] = field(default_factory=dict)
    depth: int | None = None
    slots: dict[str, Slot] = field(default_factory=dict)
    classes: dict[str, InflectionClass] = field(default_factory=dict)
    roots: list[Lexeme] = field(default_factory=list)
    rules: list[SoundRule] = field(default_factory=list)
    preferences: list[DraftPreference] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """The characters that a typist may add anywhere."""
    unimorph: dict[str, str | dict[str, str]] = field(default_factory=dict)
    competition: list[str] | None = None
    """If morphs compete, the features that none shows."""
    words: dict[str, list[str]] = field(default_factory=dict)

    held_out: list[HeldOut] = field(default_factory=list)
    unexplained: list[Finding] = field(default_factory=list)
    slips: list[Finding] = field(default_factory=list)
    questions: list[Finding] = field(default_factory=list)
