"""Which glosses are the machine's, to be redone and never learnt from, and which words get no gloss at all."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from dataclasses import replace

from fstkit.igt.context import EDGE_PUNCTUATION, word_key
from fstkit.interlinear.columns import split_line
from fstkit.interlinear.inventory import PLACEHOLDER, WORD, Inventory
from fstkit.interlinear.likeness import plain
from fstkit.interlinear.morph_cells import bare
from fstkit.interlinear.sentence import Guessed, Sentence, Word

KnownMorphs = Container[tuple[str, str]]
"""Morphs with their glosses, as `morph_pairs` gives them."""
UNHEARD = re.compile(r"[xX]{3,6}")
BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
MAX_ASIDE_WORDS = 6
_BY_SHAPE = Inventory()


def morph_pairs(segmentation: str, gloss: str) -> list[tuple[str, str]]:
    """Pair each morph with its gloss. Where they cannot be paired, the morphs are empty."""
    morphs, glosses = ([bare(item) for item in split_line(line)] for line in (segmentation.lower(), gloss))
    return list(zip(morphs if len(morphs) == len(glosses) else [""] * len(glosses), glosses, strict=True))


def has_old_marks(sentence: Sentence) -> bool:
    return any(word.confidence is not None and word.guessed is Guessed.UNKNOWN for word in sentence.words)


def with_corrections(sentence: Sentence, known: KnownMorphs) -> Sentence:
    """Give the linguist the glosses that have a mark with no checksum, but that the machine could not have made.

    The machine's stems are known ones, words of the translation, copies of the word, or `xx`.
    """
    sources = {plain(word)[:3] for word in WORD.findall(sentence.translation)}

    def is_corrected(word: Word) -> bool:
        if word.confidence is None or word.guessed is not Guessed.UNKNOWN:
            return False
        for morph, gloss in morph_pairs(word.segmentation, word.gloss):
            stems = [plain(part[0]) for part in _BY_SHAPE.lexical_parts(gloss) if part[0] != PLACEHOLDER]
            is_at_hand = any(stem[:3] in sources or stem in plain(word.form + " " + morph) for stem in stems)
            if stems and not is_at_hand and (morph, gloss) not in known:
                return True
        return False

    return replace(sentence, words=tuple(replace(w, confidence=None) if is_corrected(w) else w for w in sentence.words))


def without_guesses(sentence: Sentence, known: Callable[[], KnownMorphs]) -> Sentence:
    """Take out what the machine put in, to be guessed again. A segmentation that may be the linguist's stays."""
    if sentence.has_stray_glosses or all(word.confidence is None for word in sentence.words):
        return sentence
    if has_old_marks(sentence):
        sentence = with_corrections(sentence, known())
    return replace(sentence, words=tuple(map(without_guess, sentence.words)))


def without_guess(word: Word) -> Word:
    if word.confidence is None:
        return word
    is_uncut = word.guessed is Guessed.UNKNOWN and word.segmentation.lower() == word_key(word.form)
    if word.guessed is Guessed.ANALYSIS or is_uncut:
        return Word(word.form)
    return Word(word.form, word.segmentation, pos=word.pos)


def asides(words: Sequence[Word], is_known: Callable[[str], bool]) -> set[int]:
    """Return the places of what is no word of the language: `25`, `xxx`, and remarks such as `(laughs)`.

    Whatever the linguist has segmented, or has glossed elsewhere, is a word.
    """

    def is_word(word: Word) -> bool:
        return bool(word.segmentation) or is_known(word_key(word.form))

    places = {at for at, word in enumerate(words) if _is_no_word(word.form) and not is_word(word)}
    for start, first in enumerate(words):
        closing = BRACKETS.get(first.form[:1])
        if not closing:
            continue
        ends = (at for at in range(start, min(start + MAX_ASIDE_WORDS, len(words))) if closing in words[at].form)
        end = next(ends, start)
        if words[end].form.rstrip(".,;:!?…").endswith(closing) and not any(map(is_word, words[start : end + 1])):
            places.update(range(start, end + 1))
    return places


def is_number(form: str) -> bool:
    return any(map(str.isdigit, form)) and not any(map(str.isalpha, form))


def _is_no_word(form: str) -> bool:
    return is_number(form) or bool(UNHEARD.fullmatch(form.strip(EDGE_PUNCTUATION)))


def approved(sentences: Iterable[Sentence], *, least: float = 0, ids: Collection[str] = ()) -> list[Sentence]:
    """Make the machine's glosses the linguist's: those with a confidence of at `least` so much.

    With `ids`, only in the sentences that have those references.
    """

    def approve(word: Word) -> Word:
        return replace(word, confidence=None) if word.confidence is not None and word.confidence >= least else word

    return [
        replace(one, words=tuple(map(approve, one.words))) if not ids or one.id in ids else one for one in sentences
    ]
