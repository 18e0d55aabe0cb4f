"""What an edit is, and what may be typed in one."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import category, normalize

from fstkit.errors import InputError, bad_input
from fstkit.interlinear.interlinear_file import MAX_WORD_LENGTH
from fstkit.interlinear.sentence import GAP, Word

BOUNDARY = re.compile(r"([-=])")


class EditConflictError(InputError):
    """Someone else has changed what was to be changed: another tab, or another program."""


class Reading(NamedTuple):
    """What an edit may change in a word. `confidence` is None unless the gloss is the machine's."""

    segmentation: str = ""
    gloss: str = ""
    confidence: float | None = None

    @classmethod
    def of(cls, word: Word) -> Reading:
        return cls(word.segmentation, word.gloss, word.confidence)


class WordEdit(NamedTuple):
    """A change to one word, counted from 0. It is made only if the word is still `form`, and reads as `before`."""

    sentence: int
    word: int
    form: str
    before: Reading
    after: Reading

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


def typed_reading(segmentation: str, gloss: str) -> Reading:
    """Tidy what a linguist typed: `ev -ler` is `ev-ler`, and `take away` is `take.away`."""
    segmentation, gloss = (re.sub(r" ?([-=]) ?", r"\1", _one_line(text)) for text in (segmentation, gloss))
    return Reading(segmentation, gloss.replace(" ", "."))


def check_reading(reading: Reading) -> None:
    """Refuse what would not line up in a file, or would not be read back from it."""
    segmentation, gloss, _ = reading
    if max(len(segmentation), len(gloss)) > MAX_WORD_LENGTH:
        raise bad_input(f"this is longer than {MAX_WORD_LENGTH:,} characters", "Shorten it.")
    if any(category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" for letter in segmentation + gloss):
        raise bad_input("this has a control character", "Type it again.")
    if GAP in gloss or GAP in segmentation:
        raise bad_input(f"`{GAP}` marks an empty column", "Write `?` for a morph that you cannot gloss yet.")
    if not gloss:
        return
    morphs, glosses = (len(BOUNDARY.split(text)) // 2 + 1 for text in (segmentation, gloss))
    if segmentation and morphs != glosses:
        cause = f"`{segmentation}` and `{gloss}` do not line up: {morphs} against {glosses}"
        raise bad_input(cause, "Give each morph one gloss. Join the words of one gloss with a dot.")
    if morphs > 1 and not (all(BOUNDARY.split(segmentation)) and all(BOUNDARY.split(gloss))):
        raise bad_input("a morph or its gloss is empty", "Write `∅` for a morph that has no sound.")


def _one_line(text: str) -> str:
    return " ".join(normalize("NFC", text).split())
