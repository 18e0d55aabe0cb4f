"""Which sentences a model may learn from, and how they are divided."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from fstkit.errors import bad_input
from fstkit.igt.guesses import has_old_marks, morph_pairs, with_corrections
from fstkit.interlinear.sentence import GAP, MAX_SHORTFALL, Sentence, Word


def is_trusted(sentence: Sentence) -> bool:
    """Say whether the sentence has glosses, and they can be taken to lie under the right words."""
    return sentence.lined_up and sentence.shortfall <= MAX_SHORTFALL and any(word.gloss for word in sentence.words)


def training_corpus(sentences: Iterable[Sentence], *, may_be_empty: bool = False) -> list[Sentence]:
    """Return the trusted sentences, without the machine's glosses and those that are only partly filled in."""
    corpus = []
    for sentence in _with_corrections(list(filter(is_trusted, sentences))):
        words = tuple(w if w.confidence is None and GAP not in w.gloss else Word(w.form) for w in sentence.words)
        if any(word.gloss for word in words):
            corpus.append(replace(sentence, words=words))
    if not corpus and not may_be_empty:
        remedy = (
            "If the file has glosses, name their line with `--tier gloss=NAME` or its format with `--from`. "
            "If they are the machine's, check them and run `fstkit igt approve`."
        )
        raise bad_input("there is no glossed sentence to learn from", remedy)
    return corpus


def _with_corrections(sentences: list[Sentence]) -> list[Sentence]:
    if not any(map(has_old_marks, sentences)):
        return sentences
    words = {word for sentence in sentences for word in sentence.words if word.confidence is None}
    known = {pair for word in words for pair in morph_pairs(word.segmentation, word.gloss)}
    return [with_corrections(sentence, known) if has_old_marks(sentence) else sentence for sentence in sentences]


def folds(length: int, number: int) -> list[tuple[int, int]]:
    """Return the starts and ends of up to `number` runs of sentences.

    Runs keep texts together, as new texts will be.
    """
    return list(pairwise(sorted({length * fold // number for fold in range(number + 1)})))
