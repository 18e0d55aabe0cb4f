"""The distinct glossed words of a corpus, each as a row of morphs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from fstkit.draft.letter_finding import plain_form, without_punctuation
from fstkit.errors import Source
from fstkit.interlinear.sentence import Sentence, Word, is_punctuation

Side = Literal["prefix", "root", "suffix"]

PATTERN = ":"
JOINER = re.compile(r"\s*([-=~])\s*")
INFIX = re.compile(r"<([^<>]+)>")
ZEROS = frozenset({"∅", "ø", "0"})


class Sign(NamedTuple):
    """Which morph a part of a word is. Only a root has a `headword`."""

    side: Side
    gloss: str
    headword: str = ""


@dataclass(frozen=True)
class WordPart:
    """A morph in a word. `given` is its form in the segmentation line, if any, and `piece` its letters in the word.

    `joiner` is what stands before its gloss, or `<` for an infix. `lead` is the first half of a circumfix, or
    after the joiner `:` a pattern.
    """

    gloss: str
    given: str = ""
    joiner: str = "-"
    pos: str = ""
    piece: str = ""
    lead: str = ""
    side: Side = "root"
    headword: str = ""
    members: tuple[tuple[str, str], ...] = ()
    """The given forms and glosses of the stems in a root that is listed whole."""

    @property
    def sign(self) -> Sign:
        return Sign(self.side, self.gloss, self.headword)

    @property
    def is_silent(self) -> bool:
        return not self.piece and not self.lead


@dataclass(frozen=True, eq=False)
class Attested:
    """A word with one analysis, how often it occurs, and where it first does."""

    form: str
    gloss: str
    parts: tuple[WordPart, ...]
    count: int = 1
    source: Source | None = None

    @cached_property
    def root(self) -> WordPart:
        return next(part for part in self.parts if part.side == "root")

    @cached_property
    def affixes(self) -> list[Sign]:
        return [part.sign for part in self.parts if part.side != "root"]

    @property
    def example(self) -> str:
        """Return the word cut into its morphs, with its gloss."""
        pieces = [part.piece or "∅" for part in self.parts]
        is_plain = "".join(part.piece for part in self.parts) == self.form
        return f"{'-'.join(pieces) if is_plain else self.form} ‘{self.gloss}’"

    def with_parts(self, parts: Iterable[WordPart]) -> Attested:
        return replace(self, parts=tuple(parts))


def attested_words(sentences: Iterable[Sentence]) -> list[Attested]:
    """Collect the glossed words, the commonest first."""
    counts = Counter[Word]()
    sources: dict[Word, Source | None] = {}
    for sentence in sentences:
        for word in sentence.words:
            if word.gloss and not is_punctuation(word.form):
                counts[word] += 1
                sources.setdefault(word, sentence.source)
    has_dotless_i = any("ı" in word.form for word in counts)
    found: dict[tuple[str, str], Attested] = {}
    for word, count in counts.most_common():
        form, gloss = plain_form(word.form, has_dotless_i), without_punctuation(word.gloss) or word.gloss
        segmentation = plain_form(word.segmentation, has_dotless_i)
        if form == segmentation and len(_split(form)) == len(_split(gloss)):
            form = "".join(text for _, text in _split(form) if text not in ZEROS) or form
        parts = _parts(gloss, segmentation, word.pos)
        if (form, gloss) in found:
            found[form, gloss] = replace(found[form, gloss], count=found[form, gloss].count + count)
        elif form and parts:
            found[form, gloss] = Attested(form, gloss, parts, count, sources[word])
    return sorted(found.values(), key=lambda word: (-word.count, word.form, word.gloss))


def _split(line: str) -> list[tuple[str, str]]:
    """Split a gloss or a segmentation into (joiner, text). An infix comes before the morph that holds it."""
    pieces = JOINER.split(f"-{line}")[1:]
    items = []
    for joiner, text in zip(pieces[::2], pieces[1::2], strict=True):
        items += [("<", infix) for infix in INFIX.findall(text)]
        if rest := INFIX.sub("", text):
            items.append((joiner, rest))
    return items


def _parts(gloss: str, segmentation: str, pos: str) -> tuple[WordPart, ...]:
    glosses = _split(gloss)

    def beside_glosses(items: Sequence[str]) -> Sequence[str]:
        return items if len(items) == len(glosses) else [""] * len(glosses)

    forms = beside_glosses([text for _, text in _split(segmentation)])
    labels = [text for _, text in _split(pos)]
    labels = labels * len(glosses) if len(labels) == 1 else labels
    return tuple(
        WordPart(text, "∅" if form in ZEROS else form, joiner, label)
        for (joiner, text), form, label in zip(glosses, forms, beside_glosses(labels), strict=True)
    )
