"""Finding a morph or a gloss throughout a text, and changing it everywhere."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fstkit.igt.context import word_key
from fstkit.igt.desk.word_edits import (
    BOUNDARY,
    WordEdit,
    WordReading,
    check_lined_up,
    morph_cells,
    tidied,
    tidied_gloss,
)
from fstkit.interlinear.inventory import PART
from fstkit.interlinear.sentence import Sentence, Word


class ConcordanceLine(NamedTuple):
    """A word that has what was sought. `found` lists those of its (morph, gloss) pairs that match."""

    sentence: int
    word: int
    found: tuple[tuple[str, str], ...]


def concordance(sentences: Sequence[Sentence], *, morph: str = "", gloss: str = "") -> list[ConcordanceLine]:
    """List the words that have a morph, a gloss, or the morph with the gloss.

    A gloss may be part of one, as `PL` is of `1.PL.POSS`. A morph alone also finds the words that are spelt so.
    """
    morph, gloss = _sought(morph, gloss)
    uses = []
    for index, at, word in _words(sentences):
        morphs, glosses = _cells(word.segmentation, word.gloss)
        found = tuple((morphs[cell], glosses[cell]) for cell in _matches(word, morph, gloss))
        if found or (morph and not gloss and word_key(word.form) == morph.lower()):
            uses.append(ConcordanceLine(index, at, found))
    return uses


def changes_everywhere(
    sentences: Sequence[Sentence], *, morph: str = "", gloss: str = "", new_morph: str = "", new_gloss: str = ""
) -> list[WordEdit]:
    """List the edits that give a morph or a gloss a new spelling, for `Manuscript.edit`. Guesses are left alone."""
    morph, gloss = _sought(morph, gloss)
    new_morph, new_gloss = _sought(new_morph, tidied_gloss(new_gloss, sentences))
    edits = []
    for index, at, word in _words(sentences):
        cells = _matches(word, morph, gloss)
        if not cells or word.confidence is not None or not sentences[index].lined_up:
            continue
        morphs, glosses = map(list, _cells(word.segmentation, word.gloss))
        for cell in cells:
            if new_morph and morphs[cell]:
                morphs[cell] = new_morph
            if new_gloss and glosses[cell]:
                glosses[cell] = _with_part(glosses[cell], gloss, new_gloss) if gloss else new_gloss
        after = WordReading("".join(morphs), "".join(glosses))
        if word.segmentation and word.gloss and BOUNDARY.search(new_morph + new_gloss):
            check_lined_up(after)
        if after != WordReading.of(word):
            edits.append(WordEdit(index, at, word.form, WordReading.of(word), after))
    return edits


def _sought(morph: str, gloss: str) -> tuple[str, str]:
    return tidied(morph).strip("-="), tidied(gloss).strip("-=")


def _words(sentences: Sequence[Sentence]) -> Iterator[tuple[int, int, Word]]:
    return ((index, at, word) for index, sentence in enumerate(sentences) for at, word in enumerate(sentence.words))


@lru_cache(1 << 16)
def _cells(segmentation: str, gloss: str) -> tuple[Sequence[str], Sequence[str]]:
    """Split both lines alike. A line that is missing has empty cells, and lines that differ in length stay whole."""
    morphs, glosses = morph_cells(segmentation), morph_cells(gloss)
    if not segmentation or not gloss:
        size = max(len(morphs), len(glosses))
        return (morphs if segmentation else [""] * size), (glosses if gloss else [""] * size)
    return (morphs, glosses) if len(morphs) == len(glosses) else ([segmentation], [gloss])


def _matches(word: Word, morph: str, gloss: str) -> list[int]:
    if not (morph or gloss) or gloss not in word.gloss or morph.lower() not in word.segmentation.lower():
        return []
    morphs, glosses = _cells(word.segmentation, word.gloss)
    return [
        cell
        for cell in range(0, len(morphs), 2)
        if (not morph or morphs[cell].lower() == morph.lower())
        and (not gloss or _with_part(glosses[cell], gloss, "") != glosses[cell])
    ]


def _with_part(whole: str, part: str, new: str) -> str:
    """Replace a gloss, or each part of it that is `part`."""
    return new if whole == part else PART.sub(lambda found: new if found[0] == part else found[0], whole)
