"""Training a glosser."""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from fstkit.collector import collector_paused
from fstkit.errors import bad_input
from fstkit.files import track
from fstkit.grammar.bundled import BUNDLED
from fstkit.igt import crf
from fstkit.igt.context import word_key
from fstkit.igt.glosser.cutting import GlossUnit, align, split_gloss, split_morphs
from fstkit.igt.glosser.morphology import GlossedWord
from fstkit.igt.glosser.trained import Glosser, View, load_analyzer, make_proposer
from fstkit.igt.glosser.translation import link
from fstkit.igt.trusted_glosses import folds, training_corpus
from fstkit.interlinear.inventory import Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence, Word, is_punctuation
from fstkit.language import Language, LanguageLike, open_language

FOLDS = 10
SCHEDULE = crf.TrainingSchedule(epochs=4, rate=0.018, dropout=0.3)
Item = TypeVar("Item")


@collector_paused()
def train_glosser(
    sentences: Iterable[Sentence],
    *,
    corrections: Mapping[str, bool] | None = None,
    grammar: LanguageLike | None = None,
    seed: int = 0,
) -> Glosser:
    """Train on the linguist's glosses; the machine's own are ignored. `corrections` says which parts are tags.

    `grammar` is a name, path or `Language`. The glosser remembers where it is, and consults it as it is then.
    """
    language = open_language(grammar) if grammar else None
    place, options = (_place(language), language.recipe.options) if language else ("", {})
    analyzer = load_analyzer(place, options)
    corpus = training_corpus(sentences)
    inventory = induce_inventory(corpus, corrections)
    stems = {gloss: [inventory.lexical(m) for m in split_morphs(gloss)] for gloss in _glosses(corpus)}
    links = link([([s for w in one.words for s in stems[w.gloss] if s], one.translation) for one in corpus])

    def train(entries: Mapping[Word, GlossedWord], segmented: bool) -> View:
        rows = [[entries[word] for word in sentence.words if word in entries] for sentence in corpus]
        builder = crf.LatticeBuilder()
        for start, end in track("Collecting candidates", list(folds(len(corpus), FOLDS))):
            gc.collect()  # the last fold's proposer
            others = _count(rows[:start] + rows[end:]), _count(links[:start] + links[end:])
            proposer = make_proposer(*others, inventory, segmented, analyzer)
            for at in range(start, end):
                if rows[at]:
                    proposer.add(builder, _as_given(corpus[at], at, segmented), training=True)
        return View(_count(rows), crf.fit(builder.build(), SCHEDULE, seed))

    words = list(dict.fromkeys(word for sentence in corpus for word in sentence.words if word.gloss))
    cut = {word: _cut_segmented(word) for word in words if word.segmentation}
    written = train(_cut_written(words, inventory), False)
    marks = Counter(bool(word.gloss) for sentence in corpus for word in sentence.words if is_punctuation(word.form))
    segmented = train(cut, True) if cut else None
    return Glosser(
        inventory,
        _count(links),
        written,
        segmented,
        place,
        bare_punctuation=marks[False] > marks[True],
        grammar_options=options,
    )


def _glosses(corpus: Iterable[Sentence]) -> set[str]:
    return {word.gloss for sentence in corpus for word in sentence.words}


def _count(rows: Iterable[Iterable[Item]]) -> Counter[Item]:
    return Counter(item for row in rows for item in row)


def _as_given(sentence: Sentence, number: int, segmented: bool) -> Sentence:
    """Make a sentence like a new one: often without parts of speech, at times without a translation."""
    words = sentence.words
    if not segmented or number % 2:
        words = tuple(Word(word.form, word.segmentation, word.gloss) for word in words)
    return replace(sentence, words=words, translation=sentence.translation if number % 16 != 15 else "")


def _pairs(word: Word) -> list[tuple[str, str]]:
    morphs, glosses = split_morphs(word.segmentation), split_morphs(word.gloss)
    return list(zip(morphs, glosses, strict=True)) if len(morphs) == len(glosses) else [(word.segmentation, word.gloss)]


def _cut_segmented(word: Word) -> GlossedWord:
    return GlossedWord(
        word.segmentation.lower(), tuple(GlossUnit(morph.lower(), "", gloss) for morph, gloss in _pairs(word))
    )


def _cut_written(words: Sequence[Word], inventory: Inventory) -> dict[Word, GlossedWord]:
    # Some corpora, as the Ingush one, put dots between morphs.
    tags = [inventory.delexicalise(word.gloss) for word in words]
    at_dots = sum("xx." in tag or ".xx" in tag for tag in tags) > sum("xx-" in tag or "-xx" in tag for tag in tags)

    def labels(word: Word) -> tuple[tuple[str, str], ...]:
        if word.segmentation:
            return tuple(_pairs(word))
        return tuple(("", gloss) for gloss in split_gloss(word.gloss, inventory, at_dots))

    labelled = {word: (word_key(word.form), labels(word)) for word in words}
    distinct = list(dict.fromkeys(labelled.values()))
    aligned = dict(zip(distinct, align(distinct, inventory), strict=True))
    return {word: GlossedWord(item[0], aligned[item]) for word, item in labelled.items()}


def _place(language: Language) -> str:
    """Name a grammar so that it is found again: a bundled one by its name, which holds on any computer."""
    if not language.path:
        raise bad_input("a glosser remembers its grammar's file, and a machine has none", "Give the grammar's path.")
    return language.path.stem if language.path.parent == BUNDLED else str(language.path.resolve())
