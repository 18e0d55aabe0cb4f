"""What an edit is, and what may be typed in one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import category, normalize

import webencodings

from fstkit.errors import InputError, bad_input
from fstkit.interlinear.interlinear_file import MAX_WORD_LENGTH
from fstkit.interlinear.sentence import GAP, Sentence, Word

BOUNDARY = re.compile(r"([-=])")


class EditConflictError(InputError):
    """Someone else has changed what was to be changed: another tab, or another program."""


class WordReading(NamedTuple):
    """What an edit may change in a word. `confidence` is None unless the gloss is the machine's."""

    segmentation: str = ""
    gloss: str = ""
    confidence: float | None = None

    @classmethod
    def of(cls, word: Word) -> WordReading:
        return cls(word.segmentation, word.gloss, word.confidence)


class WordEdit(NamedTuple):
    """A change to one word, counted from 0. It is made only if the word is still `form`, and reads as `before`."""

    sentence: int
    word: int
    form: str
    before: WordReading
    after: WordReading

    def reversed(self) -> WordEdit:
        return self._replace(before=self.after, after=self.before)


@dataclass
class EditStep:
    """Edits that are made and undone together. `author` names a tab, and is empty for the steps of an earlier run."""

    number: int
    label: str
    edits: list[WordEdit]
    author: str = ""
    is_undone: bool = False


def morph_cells(text: str) -> list[str]:
    """Split a segmentation or a gloss at `-` and `=`. The signs are kept, at the odd places."""
    cells = BOUNDARY.split(text)
    return cells if all(cells) else [text]


def tidied(text: str) -> str:
    """Undo the accidents of typing: `ev -ler` is `ev-ler`."""
    return re.sub(r" ?([-=]) ?", r"\1", " ".join(normalize("NFC", text).split()))


def tidied_gloss(gloss: str, sentences: Iterable[Sentence]) -> str:
    """Also make `take away` `take.away`, unless the text's own glosses have spaces."""
    gloss = tidied(gloss)
    if " " in gloss and not any(" " in word.gloss for sentence in sentences for word in sentence.words):
        return gloss.replace(" ", ".")
    return gloss


def typed_reading(segmentation: str, gloss: str, sentences: Iterable[Sentence]) -> WordReading:
    """Tidy what a linguist typed for a word of a text, and refuse it unless each morph has one gloss."""
    reading = WordReading(tidied(segmentation), tidied_gloss(gloss, sentences))
    if GAP in reading.gloss or GAP in reading.segmentation:
        raise bad_input(f"`{GAP}` marks an empty column", "Write `?` for a morph that you cannot gloss yet.")
    if reading.segmentation and reading.gloss:
        check_lined_up(reading)
    return reading


def check_lined_up(reading: WordReading) -> None:
    morphs, glosses = (BOUNDARY.split(text)[::2] for text in (reading.segmentation, reading.gloss))
    if len(morphs) != len(glosses):
        cause = f"`{reading.segmentation}` and `{reading.gloss}` do not line up: {len(morphs)} against {len(glosses)}"
        raise bad_input(cause, "Give each morph one gloss. Join the words of one gloss with a dot.")
    if not all(morphs + glosses):
        raise bad_input("a morph or its gloss is empty", "Write `∅` for a morph that has no sound.")


def check_storable(text: str, encoding: str) -> None:
    """Refuse a segmentation or a gloss that a file could not hold, or that would not be read back from it."""
    if len(text) > MAX_WORD_LENGTH:
        raise bad_input(f"this is longer than {MAX_WORD_LENGTH:,} characters", "Shorten it.")
    if any(category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in "\ufffe\uffff" for letter in text):
        raise bad_input("this has a control character", "Type it again.")
    try:
        webencodings.encode(text, encoding)
    except UnicodeEncodeError as error:
        remedy = "Convert the file with `fstkit igt convert`, which writes UTF-8."
        raise bad_input(f"the file is in {encoding}, which has no `{text[error.start]}`", remedy) from None
