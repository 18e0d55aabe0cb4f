"""Training a glosser."""

from __future__ import annotations

import gc
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from fstkit.collector import collector_paused
from fstkit.errors import bad_input
from fstkit.files import track
from fstkit.grammar.bundled import BUNDLED
from fstkit.igt import crf
from fstkit.igt.context import word_key
from fstkit.igt.glosser.candidates import Analyzer, starting_weights
from fstkit.igt.glosser.cutting import GlossUnit, Known, align, split_gloss, split_morphs
from fstkit.igt.glosser.listed import affix_tags, list_morphs, with_listed
from fstkit.igt.glosser.morphology import GlossedWord
from fstkit.igt.glosser.trained import Glosser, View
from fstkit.igt.glosser.translation import Link, link
from fstkit.igt.trusted_glosses import folds, training_corpus
from fstkit.interlinear.convention_learning import learn_conventions
from fstkit.interlinear.inventory import Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence, Word, is_punctuation
from fstkit.language import Language, LanguageLike, open_language

if TYPE_CHECKING:
    from fstkit.dictionaries import Dictionary

FOLDS = 10
FOLDS_WITHOUT_DRAFT = (1, 4, 7)
"""A draft fits the corpus that it came from better than any new text, so the glosser also learns to do without it."""
MANY_TESTS = 100
"""The draft of a large corpus has only its commonest words as tests."""
SCHEDULE = crf.TrainingSchedule(epochs=4, rate=0.018, dropout=0.3)
Item = TypeVar("Item")


def train_glosser(
    sentences: Iterable[Sentence],
    *,
    corrections: Mapping[str, bool] | None = None,
    grammar: LanguageLike | None = None,
    dictionary: Dictionary | None = None,
    seed: int = 0,
) -> Glosser:
    """Train on the linguist's glosses; the machine's own are ignored. `corrections` says which parts are tags.

    `grammar` is a name, path or `Language`. The glosser remembers where it is, and consults it as it is then.
    With a `dictionary`, there need be no glossed sentence.
    """
    corpus = training_corpus(sentences, may_be_empty=bool(dictionary))
    start = equipped(blank_glosser(), grammar=grammar, dictionary=dictionary, glosses=_glosses(corpus))
    conventions = with_listed(learn_conventions(corpus), start.listed, has_glosses=bool(corpus))
    return replace(refitted(taught(start, corpus, corrections), seed), conventions=conventions)


def blank_glosser() -> Glosser:
    """Return a glosser that knows nothing."""
    return Glosser(Inventory(), {}, View({}, starting_weights()), View({}, starting_weights()), bare_punctuation=True)


def equipped(
    glosser: Glosser, *, grammar: LanguageLike | None, dictionary: Dictionary | None, glosses: Collection[str]
) -> Glosser:
    """Give a glosser a grammar and a dictionary in place of any that it has. `glosses` are those of the texts."""
    if grammar:
        language = open_language(grammar)
        glosser = replace(glosser, grammar=_place(language), grammar_options=language.recipe.options)
    if dictionary:
        listed = list_morphs(dictionary, glosses)
        if not listed:
            file = dictionary.entries[0].source.file if dictionary.entries else ""
            raise bad_input("no entry of this dictionary has a gloss", "Give each entry a gloss or a definition.", file)
        glosser = replace(glosser, listed=listed)
    return glosser


class Lesson(NamedTuple):
    """A glosser that has counted a corpus, and what each sentence added to its counts."""

    glosser: Glosser
    corpus: Sequence[Sentence]
    written: Sequence[Sequence[GlossedWord]]
    segmented: Sequence[Sequence[GlossedWord]]
    links: Sequence[Sequence[Link]]


@collector_paused()
def taught(start: Glosser, corpus: Sequence[Sentence], corrections: Mapping[str, bool] | None = None) -> Lesson:
    """Add a corpus's words to those that a glosser knows. Its weights stay as they are."""
    tags = affix_tags(start.listed) | dict(induce_inventory(corpus).known)
    inventory = Inventory(tags | dict(start.inventory.known) | dict(corrections or {}))
    stems = {gloss: [inventory.lexical(m) for m in split_morphs(gloss)] for gloss in _glosses(corpus)}
    links = link([([s for w in one.words for s in stems[w.gloss] if s], one.translation) for one in corpus])
    words = list(dict.fromkeys(word for sentence in corpus for word in sentence.words if word.gloss))
    known = _count(entry.units for entry in start.written.entries)
    cuts = cut_written(words, inventory, known), {word: cut_segmented(word) for word in words if word.segmentation}
    written, segmented = ([[cut[word] for word in one.words if word in cut] for one in corpus] for cut in cuts)

    def grown(view: View, rows: Sequence[Sequence[GlossedWord]]) -> View:
        return View(Counter(view.entries) + _count(rows), view.weights)

    marks = Counter(bool(word.gloss) for sentence in corpus for word in sentence.words if is_punctuation(word.form))
    earlier = start.segmented or View({}, starting_weights())
    is_segmented = any(segmented) or earlier.entries or not (words or start.written.entries)
    glosser = replace(
        start,
        inventory=inventory,
        links=Counter(start.links) + _count(links),
        written=grown(start.written, written),
        segmented=grown(earlier, segmented) if is_segmented else None,
        bare_punctuation=marks[False] >= marks[True] if words and not start.written.entries else start.bare_punctuation,
    )
    return Lesson(glosser, corpus, written, segmented, links)


@collector_paused()
def refitted(lesson: Lesson, seed: int = 0) -> Glosser:
    """Train the weights on a lesson's corpus. Each part of it gets its candidates from all else that is known."""
    glosser, corpus = lesson.glosser, lesson.corpus

    def fitted(view: View, rows: Sequence[Sequence[GlossedWord]], *, segmented: bool) -> View:
        if not any(rows):
            return view
        builder = crf.LatticeBuilder()
        earlier_entries, earlier_links = Counter(view.entries) - _count(rows), Counter(glosser.links) - all_links
        for fold, (start, end) in enumerate(track("Collecting candidates", list(folds(len(corpus), FOLDS)))):
            entries = earlier_entries + _count([*rows[:start], *rows[end:]])
            links = earlier_links + _count([*lesson.links[:start], *lesson.links[end:]])
            proposer = glosser.proposer(entries, links, segmented=segmented)
            if proposer.analyzer and is_drafted:
                known = _knowing_only(proposer.analyzer, proposer.morphology.gloss_types)
                proposer.analyzer = None if fold in FOLDS_WITHOUT_DRAFT else known
            for at in range(start, end):
                if rows[at]:
                    proposer.add(builder, _as_given(corpus[at], at, segmented), training=True)
            del proposer
            gc.collect(0)  # its caches make cycles
        return View(view.entries, crf.fit(builder.build(), SCHEDULE, seed))

    all_links = _count(lesson.links)
    is_drafted = _is_drafted_from(glosser, corpus)
    return replace(
        glosser,
        written=fitted(glosser.written, lesson.written, segmented=False),
        segmented=glosser.segmented and fitted(glosser.segmented, lesson.segmented, segmented=True),
    )


def _is_drafted_from(glosser: Glosser, corpus: Iterable[Sentence]) -> bool:
    """Say whether the glosser's grammar has many of the corpus's words as its tests, as a draft from it does."""
    language = open_language(glosser.grammar) if glosser.grammar else None
    if not language or not language.has_grammar:
        return False
    forms = {word_key(word.form) for sentence in corpus for word in sentence.words if word.gloss}
    return len(forms.intersection(example.word for example in language.grammar.words)) > min(len(forms) / 2, MANY_TESTS)


def _knowing_only(analyzer: Analyzer, glosses: Collection[str]) -> Analyzer:
    """Hide what a draft knows only from the part that is held out, or it would seem to know every new word."""
    return lambda form: [one for one in analyzer(form) if all(gloss in glosses for gloss in split_morphs(one[1]))]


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


def cut_segmented(word: Word) -> GlossedWord:
    return GlossedWord(
        word.segmentation.lower(), tuple(GlossUnit(morph.lower(), "", gloss) for morph, gloss in _pairs(word))
    )


def cut_written(words: Sequence[Word], inventory: Inventory, known: Known) -> dict[Word, GlossedWord]:
    # Some corpora, as the Ingush one, put dots between morphs.
    tags = [inventory.delexicalise(word.gloss) for word in words]
    at_dots = sum("xx." in tag or ".xx" in tag for tag in tags) > sum("xx-" in tag or "-xx" in tag for tag in tags)

    def labels(word: Word) -> tuple[tuple[str, str], ...]:
        if word.segmentation:
            return tuple(_pairs(word))
        return tuple(("", gloss) for gloss in split_gloss(word.gloss, inventory, at_dots))

    labelled = {word: (word_key(word.form), labels(word)) for word in words}
    distinct = list(dict.fromkeys(labelled.values()))
    aligned = dict(zip(distinct, align(distinct, inventory, known), strict=True))
    return {word: GlossedWord(item[0], aligned[item]) for word, item in labelled.items()}


def _place(language: Language) -> str:
    """Name a grammar so that it is found again: a bundled one by its name, which holds on any computer."""
    if not language.path:
        raise bad_input("a glosser remembers its grammar's file, and a machine has none", "Give the grammar's path.")
    return language.path.stem if language.path.parent == BUNDLED else str(language.path.resolve())
