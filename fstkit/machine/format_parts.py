"""The parts that an output format is made of.

A format is written once, as a `WordFormat`. Each part's `text` defines it for an `Analysis`. For many words,
`format_program` turns the same parts into steps that a kernel follows along the paths.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from fstkit.machine.analysis import Analysis, Morph, outermost_places, split_features

Escape = Callable[[str], str]
MorphText = Callable[[Morph, bool], str]
"""Writes a morph, given whether it comes after the root."""


class Subject(NamedTuple):
    """What a part writes about: an escaped word, its analysis with this number, and the morphs at some `places`."""

    word: str
    analysis: Analysis
    number: int
    places: range
    depth: int = 0


class Typed:
    """The word as it was typed."""

    def text(self, subject: Subject) -> str:
        return subject.word


class Between(NamedTuple):
    """Text that the first analysis goes without."""

    separator: str

    def text(self, subject: Subject) -> str:
        return self.separator if subject.number else ""


class Segmentation(NamedTuple):
    """The word, cut into morphs, and escaped as the word is."""

    escape: Escape = str

    def text(self, subject: Subject) -> str:
        return self.escape(subject.analysis.segmentation)


class EachMorph(NamedTuple):
    write: MorphText
    separator: str = ""
    reads_surface: bool = False

    def text(self, subject: Subject) -> str:
        morphs = subject.analysis.morphs
        root = next((place for place, morph in enumerate(morphs) if morph.kind == "root"), len(morphs))
        return self.separator.join([self.write(morphs[place], place > root) for place in subject.places])


class MainRoot(NamedTuple):
    write: Callable[[Morph], str]

    def text(self, subject: Subject) -> str:
        return self.write(subject.analysis.root)


class Citation(NamedTuple):
    """The lemma."""

    escape: Escape = str

    def text(self, subject: Subject) -> str:
        return self.escape(subject.analysis.lemma)


class Remarks(NamedTuple):
    """Whatever depends only on the analysis's origin, confidence and weight. Only the first of `EachLemma` has it."""

    write: Callable[[Analysis], str]

    def text(self, subject: Subject) -> str:
        return "" if subject.depth else self.write(subject.analysis)


class UnimorphFeatures(NamedTuple):
    escape: Escape = str

    def text(self, subject: Subject) -> str:
        return self.escape(subject.analysis.unimorph)


class TaggerTags(NamedTuple):
    """A grammar's tags for a tagger: the UniMorph features, and the gloss of each morph that they do not cover."""

    write: Escape

    def text(self, subject: Subject) -> str:
        analysis = subject.analysis
        head, outermost = outermost_places(analysis.morphs)
        tags = [*map(self.write, split_features(analysis.unimorph))]
        if word_class := self.word_class(head):
            tags.insert(0, word_class)
        tags.insert(1, self.homonym(analysis.root))
        glosses = (self.gloss(morph, is_outermost=place in outermost) for place, morph in enumerate(analysis.morphs))
        return "".join([*tags, *glosses])

    def word_class(self, head: Morph) -> str:
        name = head.derives or head.template
        return self.write(name) if name and not head.features else ""

    def homonym(self, root: Morph) -> str:
        return self.write("Hom" + root.homonym.strip("/")) if root.homonym else ""

    def gloss(self, morph: Morph, *, is_outermost: bool) -> str:
        is_covered = morph.kind in ("root", "hidden") or morph.is_piece or (morph.features and is_outermost)
        return "" if is_covered else self.write(morph.gloss)


class EachLemma(NamedTuple):
    """Repeats some parts for each lemma of an imported compound, or word with clitics, each time indented more."""

    parts: Sequence[FormatPart]
    backwards: bool = False
    indent: str = ""

    def text(self, subject: Subject) -> str:
        morphs = subject.analysis.morphs
        starts = [0, *(place for place, morph in enumerate(morphs) if starts_lemma(morph))]
        lemmas = list(map(range, starts, [*starts[1:], len(morphs)]))
        if self.backwards:
            lemmas.reverse()
        return "".join(
            self.indent * depth + _joined(self.parts, subject._replace(places=places, depth=depth))
            for depth, places in enumerate(lemmas)
        )


class IfAnyMorph(NamedTuple):
    test: Callable[[Morph], bool]
    then: Sequence[FormatPart]
    otherwise: Sequence[FormatPart]

    def text(self, subject: Subject) -> str:
        return _joined(self.then if any(map(self.test, subject.analysis.morphs)) else self.otherwise, subject)


FormatPart = (
    str
    | Typed
    | Between
    | Segmentation
    | EachMorph
    | MainRoot
    | Citation
    | Remarks
    | UnimorphFeatures
    | TaggerTags
    | EachLemma
    | IfAnyMorph
)
NO_ANALYSIS = Analysis("", (), "")


class WordFormat(NamedTuple):
    """How to write a word: `head`, a `reading` for each analysis and `tail`, or else `unknown`.

    `escape` is for the word itself. With `merges`, readings that look the same are written once.
    """

    reading: Sequence[FormatPart]
    unknown: Sequence[str | Typed] = ()
    head: Sequence[str | Typed] = ()
    tail: str = ""
    escape: Escape = str
    merges: bool = True

    def text(self, word: str, analyses: Sequence[Analysis]) -> str:
        alone = Subject(self.escape(word), NO_ANALYSIS, 0, range(0))
        if not analyses:
            return _joined(self.unknown, alone)
        readings = [
            _joined(self.reading, Subject(alone.word, analysis, number, range(len(analysis.morphs))))
            for number, analysis in enumerate(analyses)
        ]
        return "".join([_joined(self.head, alone), *(dict.fromkeys(readings) if self.merges else readings), self.tail])


def starts_lemma(morph: Morph) -> bool:
    """Say whether an imported morph is a further lemma. Apertium's `# out` after the tags is the rest of the last."""
    return morph.kind == "text" and not morph.gloss.startswith("# ") and bool(morph.gloss.lstrip("+#"))


def _joined(parts: Iterable[FormatPart], subject: Subject) -> str:
    return "".join([part if isinstance(part, str) else part.text(subject) for part in parts])
