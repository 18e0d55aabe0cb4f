"""The one type of answer, and its renderings: gloss lines, tag strings, UniMorph and JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from fstkit.errors import Source

JOINERS = {"clitic": "=", "reduplicant": "~", "pattern": ":", "change": ":", "tag": "", "text": ""}
SPELLED_KINDS = ("root", "incorporated")
GUESSED = "/?"
"""Stands in a guessed morph's id where a homonym number would, before any inflection class: `ROOT:dolkka/?3a`."""


class Morph(NamedTuple):
    """One morph of an analysis.

    `name` is its entry's key in the grammar: `PL`, or for a root the `headword` and any `homonym` number, `bank/2`.
    Only roots and guessed morphs have a `headword`. Only the main root has a `template`, if templates have names, and
    only a guessed root an `inflection` class. The rest of its identity is its `slot`, and whether it `is_guessed`.

    `kind` is `root`, `incorporated` (another root), `affix`, `clitic`, `circumfix`, `infix`, `reduplicant`,
    `pattern`, `change`, `zero` or `hidden` (a zero that gloss lines leave out). A morph that `is_imported` from
    another toolkit's transducer is a `root`, `tag` or `text`, and is known by its `name` alone.
    `surface` is the morph's text in the word, after the rules. `order` ranks morphs as the files list them.

    A morph that `derives` ends its layer, and the word goes on in the template of that name. `ring_ends` counts the
    layers that end after this morph because a prefix derives. A morph that `is_piece` is part of the root's entry.
    A root or a deriving morph lists under `unmarked` its template's slots, each with the features of leaving it empty.
    Where morphs compete, `when` has the features that call for one, as the grammar writes them.
    """

    name: str
    slot: str
    gloss: str
    surface: str = ""
    source: Source | None = None
    kind: str = "affix"
    headword: str = ""
    tag: str = ""
    features: str = ""
    order: int = 0
    template: str = ""
    homonym: str = ""
    is_guessed: bool = False
    inflection: str = ""
    is_imported: bool = False
    derives: str = ""
    ends_lemma: bool = False
    ring_ends: int = 0
    is_piece: bool = False
    unmarked: tuple[tuple[str, str], ...] = ()
    when: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """The identity as text: `number:PL`, `ROOT.noun:bank/2`. Code reads the fields, and never parses this."""
        if self.is_imported:
            return self.name
        if self.kind not in SPELLED_KINDS:
            return f"{self.slot}:{self.name}"
        return f"{self.place}:{self.headword}{self.label}" if self.headword else self.place

    @property
    def symbol(self) -> str:
        """The identity as exports write it: `[number:PL]`, or for a root `bank[ROOT/2]`."""
        if self.is_imported:
            return self.name
        if self.kind not in SPELLED_KINDS:
            return f"[{self.slot}:{self.name}]"
        return f"{self.headword}[{self.place}{self.label}]"

    @property
    def place(self) -> str:
        """The slot, with the template of a main root: `ROOT.noun`."""
        return f"{self.slot}.{self.template}" if self.template else self.slot

    @property
    def label(self) -> str:
        """What tells a root from others of its spelling and place: a homonym number, or the class of a guess."""
        return GUESSED + self.inflection if self.is_guessed else self.homonym

    @property
    def key(self) -> str:
        """What models and statistics call it: an affix's id, or the place of a morph that is spelled out."""
        return self.place if self.headword else self.id

    def as_json(self) -> dict[str, Any]:
        shown = {key: getattr(self, key) for key in ("id", "slot", "gloss", "surface", "kind")}
        return shown | {"source": self.source and str(self.source)}

    def with_surface(self, surface: str) -> Morph:
        """Do what `_replace` does, in a third of its time: this runs for every morph of every analysis."""
        return tuple.__new__(Morph, (*self[:3], surface, *self[4:]))


NO_ROOT = Morph("", "ROOT", "", kind="root", is_imported=True)
"""The root of an imported analysis that has only tags."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """A word's morphs, in template order.

    `origin` is `grammar`, `respelling`, `guesser` or `neural`. Only a model gives a `confidence`. `weight` is a cost,
    the sum of its morphs'. Only a compound, or a word with a `lemma: yes` morph, has a `stem`.
    """

    word: str
    morphs: tuple[Morph, ...]
    segmentation: str
    origin: str = "grammar"
    confidence: float | None = None
    weight: float = 0.0
    stem: str = ""
    _gloss: str = field(default="", init=False, repr=False, compare=False)  # as a bulk lookup has written it

    @property
    def root(self) -> Morph:
        return next((morph for morph in self.morphs if morph.kind == "root"), NO_ROOT)

    @property
    def lemma(self) -> str:
        return self.stem or self.root.headword

    @property
    def gloss(self) -> str:
        """The Leipzig gloss line: `1SG-hand-fear-PST.PFV`."""
        return self._gloss or gloss_line(self.morphs)

    @property
    def ids(self) -> str:
        """The morphs' ids with roots spelled out, which is what an export prints: `ev[ROOT][number:PL]`."""
        return "".join(morph.symbol for morph in self.morphs)

    @property
    def tags(self) -> str:
        """The tag string of Lane and Bird (2020): `[3sg.3ua.nonpast][GIN]bekka[NPST]`."""
        return "".join(map(tag_text, self.morphs))

    @property
    def unimorph(self) -> str:
        """The UniMorph features of the outermost layer, its head's first. One that two slots show is listed once."""
        head, others = outermost_layer(self.morphs)
        labels = [(morph.slot, morph.features) for morph in others]
        if head.unmarked:
            by_slot = (
                [label for label in labels if label[0] == slot] or [(slot, unmarked)]
                for slot, unmarked in head.unmarked
            )
            labels = [label for found in by_slot for label in found]
        shown_by: dict[str, str] = {}
        pairs = (
            (slot, feature) for slot, text in (("ROOT", head.features), *labels) for feature in split_features(text)
        )
        return ";".join(feature for slot, feature in pairs if shown_by.setdefault(feature, slot) == slot)

    @property
    def rank(self) -> tuple[float, int, tuple[int, ...]]:
        """Sorts by weight, then the analysis with the fewest morphs first, then by the order of the files."""
        return (
            self.weight,
            sum(morph.kind != "hidden" for morph in self.morphs),
            tuple(morph.order for morph in self.morphs),
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "gloss": self.gloss,
            "segmentation": self.segmentation,
            "origin": self.origin,
            "confidence": self.confidence,
            "weight": self.weight,
            "lemma": self.lemma,
            "unimorph": self.unimorph,
            "tags": self.tags,
            "ids": self.ids,
            "morphs": [morph.as_json() for morph in self.morphs],
        }


@lru_cache(maxsize=4096)
def split_features(text: str) -> tuple[str, ...]:
    """Split UniMorph features at the semicolons that stand outside brackets, so that `NOM(3;SG)` stays whole."""
    features, depth = [""], 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if character == ";" and depth <= 0:
            features.append("")
        else:
            features[-1] += character
    return tuple(filter(None, features))


def layer_numbers(morphs: Sequence[Morph]) -> list[int]:
    """Return the layer of each morph, from 0 for the root's. A deriving morph is the last of the layer that it ends."""
    root = next((index for index, morph in enumerate(morphs) if morph.kind == "root"), 0)
    numbers, layer, prefixes = [0] * len(morphs), 0, list(range(root))

    def end_ring() -> int:
        while prefixes:
            index = prefixes.pop()
            numbers[index] = layer
            if morphs[index].derives:
                return layer + 1
        return layer

    for index in range(root, len(morphs)):
        numbers[index] = layer
        layer += bool(morphs[index].derives)
        for _ in range(morphs[index].ring_ends):
            layer = end_ring()
    while prefixes:
        layer = end_ring()
    return numbers


def outermost_layer(morphs: Sequence[Morph]) -> tuple[Morph, list[Morph]]:
    """Return the root, or the last deriving morph if there is one, and the other morphs of the layer that it heads."""
    head, places = outermost_places(morphs)
    return head, [morphs[place] for place in places]


def outermost_places(morphs: Sequence[Morph]) -> tuple[Morph, list[int]]:
    """Do what `outermost_layer` does, but give the others' places: an inner layer may have an equal morph."""
    depth = sum(1 for morph in morphs if morph.derives)
    if not depth:
        root = next((morph for morph in morphs if morph.kind == "root"), NO_ROOT)
        return root, [place for place, morph in enumerate(morphs) if morph is not root]
    layers = layer_numbers(morphs)
    head = next(morph for morph, layer in zip(morphs, layers, strict=True) if morph.derives and layer == depth - 1)
    return head, [place for place, layer in enumerate(layers) if layer == depth]


def gloss_text(morph: Morph, after_root: bool) -> str:
    """Return a morph's part of a gloss line, with the joiner on its root side."""
    if morph.kind == "root":
        return morph.gloss
    if morph.kind == "hidden":
        return ""
    if morph.kind == "infix":
        return f"<{morph.gloss}>"
    joiner = JOINERS.get(morph.kind, "-")
    return joiner + morph.gloss if after_root else morph.gloss + joiner


def gloss_line(morphs: Iterable[Morph]) -> str:
    line, after_root = "", False
    for morph in morphs:
        line += gloss_text(morph, after_root)
        after_root |= morph.kind == "root"
    return line


def tag_text(morph: Morph) -> str:
    if morph.kind == "tag":
        return morph.tag
    spelled = morph.headword if morph.kind == "root" or not morph.tag else ""
    return f"{spelled}[{morph.tag}]" if morph.tag else spelled
