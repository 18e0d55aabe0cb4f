"""The glosser: full glosses, and a segmentation where the corpus has one.

    glosser = train_glosser(read("glossed.txt"))
    sentences = glosser.gloss(read("new.txt"))

Each word gets candidates from the corpus, from a search over its known morphs, from the translation and from a
grammar. A CRF chooses among them. It is trained on candidates that were proposed without the sentence's own part of
the corpus, so it meets unknown words as often as it will in use, and its probabilities can serve as confidences.
"""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

import fstkit
from fstkit.files import StrPath
from fstkit.igt import crf
from fstkit.igt.context import word_key
from fstkit.igt.glosser.candidates import Analyzer, Candidate, Proposer
from fstkit.igt.glosser.morphology import Entry, Morphology
from fstkit.igt.glosser.translation import Dictionary, Link, link
from fstkit.igt.glosser.units import MAX_LETTERS, Unit, align, join_morphs, split_gloss, split_morphs
from fstkit.igt.sentence import Sentence, Word
from fstkit.igt.tags import PLACEHOLDER, Inventory, induce_inventory
from fstkit.igt.training import folds, training_corpus

FOLDS = 10
SCHEDULE = crf.Schedule(epochs=4, rate=0.018, dropout=0.3)
BATCH = 500
Item = TypeVar("Item")


@dataclass(frozen=True)
class View:
    """What was learnt for one kind of input: written words, or segmented ones."""

    entries: Mapping[Entry, int]
    weights: crf.Weights


@dataclass(frozen=True)
class Glosser:
    """A trained glosser. `segmented` is None if the corpus had no segmentation; `grammar` is a name or path."""

    inventory: Inventory
    links: Mapping[Link, int]
    written: View
    segmented: View | None
    grammar: str = ""

    @cached_property
    def _written(self) -> Proposer:
        return _proposer(self.written.entries, self.links, self.inventory, False, _analyzer(self.grammar))

    @cached_property
    def _segmented(self) -> Proposer:
        assert self.segmented
        return _proposer(self.segmented.entries, self.links, self.inventory, True, _analyzer(self.grammar))

    @crf.collector_paused()
    def gloss(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Give each word that has no gloss one, with a confidence. What the words already have is kept."""
        glossed = list(sentences)
        for start in range(0, len(glossed), BATCH):
            batch = range(start, min(start + BATCH, len(glossed)))
            # Written words go first, so that segmented ones have segmented neighbours.
            for view in filter(None, (self.written, self.segmented)):
                todo = [at for at in batch if any(self._view_for(word) is view for word in glossed[at].words)]
                for at, done in zip(todo, self._gloss([glossed[at] for at in todo], view), strict=True):
                    glossed[at] = done
        return glossed

    def _view_for(self, word: Word) -> View | None:
        if word.gloss:
            return None
        return self.segmented if self.segmented and word.segmentation else self.written if word.form else None

    def _gloss(self, sentences: Sequence[Sentence], view: View) -> Iterator[Sentence]:
        if not sentences:
            return
        proposer, builder = self._written if view is self.written else self._segmented, crf.LatticeBuilder()
        proposals = [proposer.add(builder, sentence, training=False) for sentence in sentences]
        chances = iter(crf.marginals(builder.build(), view.weights).tolist())
        for sentence, columns in zip(sentences, proposals, strict=True):
            words = []
            for word, column in zip(sentence.words, columns, strict=True):
                scored = [(candidate, next(chances)) for candidate in column]
                words.append(self._choose(word, scored) if self._view_for(word) is view else word)
            yield replace(sentence, words=tuple(words))

    def _choose(self, word: Word, scored: Sequence[tuple[Candidate, float]]) -> Word:
        """Take the candidate that is likeliest to be right, or at least to have the right tags."""
        tags: dict[str, float] = {}
        for candidate, chance in scored:
            tags[candidate.tag] = tags.get(candidate.tag, 0) + chance

        def worth(item: tuple[Candidate, float]) -> float:
            candidate, chance = item
            return (0.01 if candidate.stem == PLACEHOLDER else chance) + 0.3 * tags[candidate.tag]

        best, chance = max((item for item in scored if item[0].units), key=worth)
        segmentation = word.segmentation
        if not segmentation and (self.segmented or any(unit.morph for unit in best.units)):
            segmentation = join_morphs(unit.morph or unit.piece for unit in best.units)
        confidence = 0.0 if best.stem == PLACEHOLDER else round(chance, 2)
        return Word(word.form, segmentation, best.gloss, word.pos, confidence)


@crf.collector_paused()
def train_glosser(
    sentences: Iterable[Sentence],
    *,
    corrections: Mapping[str, bool] | None = None,
    grammar: StrPath | None = None,
    seed: int = 0,
) -> Glosser:
    """Train on the linguist's glosses; the machine's own are ignored. `corrections` says which parts are tags.

    `grammar` is whatever `fstkit.load` takes. The glosser remembers where it is, and consults it as it is then.
    """
    place = str(Path(grammar).resolve()) if grammar and Path(grammar).is_file() else str(grammar or "")
    analyzer = _analyzer(place)
    corpus = training_corpus(sentences)
    inventory = induce_inventory(corpus, corrections)
    stems = {gloss: [inventory.lexical(m) for m in split_morphs(gloss)] for gloss in _glosses(corpus)}
    links = link([([s for w in one.words for s in stems[w.gloss] if s], one.translation) for one in corpus])

    def train(entries: Mapping[Word, Entry], segmented: bool) -> View:
        rows = [[entries[word] for word in sentence.words if word in entries] for sentence in corpus]
        builder = crf.LatticeBuilder()
        for start, end in folds(len(corpus), FOLDS):
            gc.collect()  # the last fold's proposer
            others = _count(rows[:start] + rows[end:]), _count(links[:start] + links[end:])
            proposer = _proposer(*others, inventory, segmented, analyzer)
            for at in range(start, end):
                if rows[at]:
                    proposer.add(builder, _as_given(corpus[at], at, segmented), training=True)
        return View(_count(rows), crf.fit(builder.build(), SCHEDULE, seed))

    words = list(dict.fromkeys(word for sentence in corpus for word in sentence.words if word.gloss))
    cut = {word: _cut_segmented(word) for word in words if word.segmentation}
    written = train(_cut_written(words, inventory), False)
    return Glosser(inventory, _count(links), written, train(cut, True) if cut else None, place)


def _analyzer(grammar: str) -> Analyzer | None:
    if not grammar:
        return None
    machine = fstkit.load(grammar)

    @lru_cache(1 << 16)
    def analyze(form: str) -> list[tuple[str, str]]:
        analyses = machine.analyze(form) if len(form) <= MAX_LETTERS else []
        return [(normalize("NFC", one.segmentation), normalize("NFC", one.gloss)) for one in analyses]

    return analyze


def _glosses(corpus: Iterable[Sentence]) -> set[str]:
    return {word.gloss for sentence in corpus for word in sentence.words}


def _count(rows: Iterable[Iterable[Item]]) -> Counter[Item]:
    return Counter(item for row in rows for item in row)


def _proposer(
    entries: Mapping[Entry, int],
    links: Mapping[Link, int],
    inventory: Inventory,
    segmented: bool,
    analyzer: Analyzer | None,
) -> Proposer:
    return Proposer(Morphology(entries, inventory, segmented), Dictionary(links), analyzer)


def _as_given(sentence: Sentence, number: int, segmented: bool) -> Sentence:
    """The sentence as it might come to be glossed: often without parts of speech, at times without a translation."""
    words = sentence.words
    if not segmented or number % 2:
        words = tuple(Word(word.form, word.segmentation, word.gloss) for word in words)
    return replace(sentence, words=words, translation=sentence.translation if number % 16 != 15 else "")


def _pairs(word: Word) -> list[tuple[str, str]]:
    morphs, glosses = split_morphs(word.segmentation), split_morphs(word.gloss)
    return list(zip(morphs, glosses, strict=True)) if len(morphs) == len(glosses) else [(word.segmentation, word.gloss)]


def _cut_segmented(word: Word) -> Entry:
    return Entry(word.segmentation.lower(), tuple(Unit(morph.lower(), "", gloss) for morph, gloss in _pairs(word)))


def _cut_written(words: Sequence[Word], inventory: Inventory) -> dict[Word, Entry]:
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
    return {word: Entry(item[0], aligned[item]) for word, item in labelled.items()}
