"""Keeping to a file's Unicode form. Text is composed (NFC) as it is read, but Toolbox tells `é` from `e` + `◌́`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from unicodedata import normalize

from fstkit.interlinear.document import Revision
from fstkit.interlinear.sentence import MorphCells, Sentence, Word, WordRecord


def unicode_forms(sentences: Sequence[Sentence]) -> dict[str, bool]:
    """Say whether the `words` and the `glosses` are mostly decomposed, if they have letters that could be."""
    words = [word for sentence in sentences[:500] for word in sentence.words]
    texts = {"words": " ".join(w.form + w.segmentation for w in words), "glosses": " ".join(w.gloss for w in words)}
    forms = {}
    for name, text in texts.items():
        shortest, longest = (len(normalize(form, text)) for form in ("NFC", "NFD"))
        if shortest != longest:
            forms[name] = len(text) - shortest > longest - len(text)
    return forms


def decomposed(revision: Revision, forms: Mapping[str, bool]) -> Revision:
    """Spell a sentence in the `forms` that `unicode_forms` found. Where one is not known, it follows the other."""
    of_words, of_glosses = (
        partial(normalize, "NFD" if forms.get(name, True) else "NFC") for name in ("words", "glosses")
    )

    def respelt_morph(morph: MorphCells) -> MorphCells:
        details = (
            (name, of_words(cell) if name.startswith(("cf:", "txt:")) else of_glosses(cell))
            for name, cell in morph.details
        )
        return MorphCells(of_words(morph.form), of_glosses(morph.gloss), of_glosses(morph.pos), tuple(details))

    def respelt(word: Word) -> Word:
        record = word.record and WordRecord(tuple(map(respelt_morph, word.record.morphs)), word.record.details)
        form, morphs, gloss = of_words(word.form), of_words(word.segmentation), of_glosses(word.gloss)
        return Word(form, morphs, gloss, of_glosses(word.pos), word.confidence, word.guessed, record)

    sentence = revision.sentence
    return revision._replace(sentence=replace(sentence, words=tuple(map(respelt, sentence.words))))
