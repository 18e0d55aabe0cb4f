"""The one sentence type that every reader gives and every writer takes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from fstkit.errors import Source

# What stands in a column that has nothing yet, as in Toolbox.
GAP = "***"
# A gloss line may stop this many words early and still be trusted (Tiedemann, Nichols and Sprouse 2016, section 3).
MAX_SHORTFALL = 2
# The note on a sentence whose columns could only be guessed.
UNALIGNED = ("fstkit-unaligned", "the columns do not line up")
# The details of a word in a treebank: its universal part of speech, and its translation if its morphs have glosses.
UPOS_DETAIL, WORD_GLOSS_DETAIL = "UPOS", "Gloss"

Details = tuple[tuple[str, str], ...]
"""Further cells, by name: a Toolbox line or ELAN tier such as `\\gn`, or an item of FLEx's such as `cf:tww`."""


class MorphCells(NamedTuple):
    """A morph as a file has it: an affix carries its `-` and a clitic its `=`, or else the joiner stands alone."""

    form: str
    gloss: str = ""
    pos: str = ""
    details: Details = ()


class WordRecord(NamedTuple):
    """All that a file has for a word's morphs, and its further cells for the word as a whole."""

    morphs: tuple[MorphCells, ...] = ()
    details: Details = ()


class Guessed(StrEnum):
    """How much of a word with a confidence is the machine's. It is unknown if its mark has no checksum."""

    GLOSS = "gloss"
    ANALYSIS = "analysis"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Layout:
    """How a file is set up.

    `names` are its markers, tiers or writing systems by role, and `kinds` ELAN's linguistic types. `lines` are the
    roles and details that morphs have, in their order. `decomposed` says whether `words` and `glosses` are in NFD.
    """

    format: str
    names: Mapping[str, str] = field(default_factory=dict)
    lines: tuple[str, ...] = ()
    kinds: Mapping[str, str] = field(default_factory=dict)
    decomposed: Mapping[str, bool] = field(default_factory=dict)

    def updated(self, other: Layout) -> Layout:
        """Combine two layouts. Where their names differ, the second holds."""
        lines = tuple(dict.fromkeys((*self.lines, *other.lines)))
        return Layout(self.format, {**self.names, **other.names}, lines, {**self.kinds, **other.kinds})


@dataclass(frozen=True, slots=True)
class Word:
    """One column of an interlinear text: `Word("bodies", "body-s", "body-PL", "n-sfx")`.

    What the file does not give is empty; so is `form`, for glosses that run on past the last word.
    `confidence` is None for a linguist's gloss, and a probability for the machine's. `guessed` and `record` serve the
    readers and writers, and words that differ only there are equal.
    """

    form: str
    segmentation: str = ""
    gloss: str = ""
    pos: str = ""
    confidence: float | None = None
    guessed: Guessed = field(default=Guessed.GLOSS, compare=False, repr=False)
    record: WordRecord | None = field(default=None, compare=False, repr=False)


as_tuple = attrgetter(*(one.name for one in fields(Word)))
"""Return all the fields of a word, in the order in which `Word` takes them."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence with its words lined up.

    `text` is the sentence as written, `start` and `end` are milliseconds into the recording, and `notes` holds
    the record's other fields as (name, value).
    """

    words: tuple[Word, ...]
    translation: str = ""
    text: str = ""
    id: str = ""
    speaker: str = ""
    start: int | None = None
    end: int | None = None
    notes: tuple[tuple[str, str], ...] = ()
    source: Source | None = field(default=None, compare=False)
    layout: Layout | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not self.text:
            object.__setattr__(self, "text", self.spaced)

    @property
    def spaced(self) -> str:
        """The words with a space between them."""
        return " ".join(word.form for word in self.words if word.form)

    @property
    def lined_up(self) -> bool:
        """Whether each gloss is known to lie under its word."""
        return all(word.form for word in self.words) and UNALIGNED not in self.notes

    @property
    def has_stray_glosses(self) -> bool:
        """Whether it has glosses that may lie under the wrong words, so that its gaps may be no gaps."""
        return not self.lined_up and any(word.gloss for word in self.words)

    @property
    def shortfall(self) -> int:
        """How many words, punctuation aside, come after the last gloss."""
        return sum(not is_punctuation(word.form) for word in self.words[len(self.line("gloss")) :])

    def line(self, tier: str) -> list[str]:
        """Return one field of every word, such as `"gloss"`, with no space inside an item and `***` for a gap."""
        cells = list(map(attrgetter(tier), self.words))
        if not any(cells):
            return []
        if " ".join(cells).split() == cells:
            return cells
        items = ["_".join(cell.split()) for cell in cells]
        while items and not items[-1]:
            items.pop()
        items = [item or GAP for item in items]
        # A short line must not be mistaken, when it is read, for one that passes over the punctuation.
        if _skips_punctuation([word.form for word in self.words], items):
            items.append(GAP)
        return items

    def typed(self, tier: str) -> str:
        """Spell a line as a person would: with nothing under bare punctuation, where that reads back the same."""
        items = self.line(tier)
        if GAP not in items:
            return " ".join(items)
        forms = [word.form for word in self.words]
        kept = [item for form, item in zip(forms, items, strict=False) if item != GAP or not is_punctuation(form)]
        return " ".join(kept if len(kept) == len(items) or line_up(forms, kept) == line_up(forms, items) else items)


def is_punctuation(text: str) -> bool:
    return not (text.isalnum() or any(map(str.isalnum, text)))


def _skips_punctuation(forms: Sequence[str], line: Sequence[str]) -> bool:
    if not 0 < len(line) < len(forms) or GAP in line or len(line) != sum(not is_punctuation(form) for form in forms):
        return False
    under = [item for form, item in zip(forms, line, strict=False) if is_punctuation(form)]
    return bool(under) and not any(map(is_punctuation, under))


def _around_punctuation(forms: Sequence[str], line: Sequence[str]) -> Sequence[str]:
    if not _skips_punctuation(forms, line):
        return line
    items = iter(line)
    return ["" if is_punctuation(form) else next(items) for form in forms]


def line_up(
    forms: Sequence[str], segmentations: Sequence[str] = (), glosses: Sequence[str] = (), pos: Sequence[str] = ()
) -> tuple[Word, ...]:
    """Make words from parallel lines, by position. Nothing is dropped when their lengths differ.

    A line that has an item for each word but none for the punctuation passes over the punctuation.
    """
    segmentations, glosses, pos = (_around_punctuation(forms, line) for line in (segmentations, glosses, pos))
    lines = (["" if item == GAP else item for item in line] for line in (forms, segmentations, glosses, pos))
    return tuple(Word(form, morphs, gloss, part) for form, morphs, gloss, part in zip_longest(*lines, fillvalue=""))
