"""A glosser that learns each word as it is glossed.

    live = LiveGlosser(blank_glosser(), sentences)
    live.rank(sentence)             # the suggestions for each word
    live.replace(index, corrected)  # which change at once
    if live.is_stale:
        corpus = live.corpus()
        live.adopt(retrained(live.start, corpus), corpus)

Counts are all that a correction has to change: the word, its morphs and their order. The weights that judge those
counts, the classes of stems and the links to the translations change slowly, so they wait for retraining.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from fstkit.igt.context import EDGE_PUNCTUATION, word_key
from fstkit.igt.glosser.candidates import starting_weights
from fstkit.igt.glosser.cutting import join_gloss, join_morphs, split_morphs
from fstkit.igt.glosser.fitting import cut_segmented, cut_written, refitted, taught
from fstkit.igt.glosser.morphology import GlossedWord
from fstkit.igt.glosser.trained import Glosser, View
from fstkit.igt.guesses import is_number
from fstkit.interlinear.sentence import GAP, Sentence, Word

# Retraining is due once a share of the words that it last saw has been added or changed. A short text takes only
# seconds, so its share is smaller.
FEWEST_CHANGES, SHORT_TEXT = 60, 6000
SHORT_SHARE, LONG_SHARE = 0.2, 0.6
# The confidence of a suggestion that only repeats what the linguist did in the same case.
SURE = 0.95

Corpus = Mapping[int, Sentence]
"""The sentences that have glosses of the linguist's, by their place in the text."""


def is_checked(word: Word) -> bool:
    """Say whether a word has a whole gloss that is the linguist's."""
    return bool(word.gloss) and word.confidence is None and GAP not in word.gloss


def retrained(start: Glosser, corpus: Corpus) -> Glosser:
    """Train on a corpus. The weights of a model that has learnt from more words than that are kept."""
    lesson = taught(start, [corpus[index] for index in sorted(corpus)])
    if sum(map(len, lesson.written)) <= sum(start.written.entries.values()):
        return lesson.glosser
    return refitted(lesson)


class LiveGlosser:
    """What `start` knows, and what the linguist has glossed in a text so far."""

    def __init__(self, start: Glosser, sentences: Iterable[Sentence] = ()) -> None:
        self.start = start
        self._corpus: dict[int, Sentence] = {}
        self._places: defaultdict[tuple[str, str], dict[int, None]] = defaultdict(dict)
        for index, sentence in enumerate(sentences):
            self._keep(index, sentence)
        self.adopt(taught(start, list(self._corpus.values())).glosser, self._corpus)
        self._changes, self._trained_on = _size(self._corpus), 0

    @property
    def is_stale(self) -> bool:
        """Whether retraining is due."""
        share = SHORT_SHARE if self._trained_on < SHORT_TEXT else LONG_SHARE
        return self._changes >= max(FEWEST_CHANGES, share * self._trained_on)

    def corpus(self) -> Corpus:
        return dict(self._corpus)

    def adopt(self, glosser: Glosser, corpus: Corpus) -> None:
        """Go on with a glosser that was trained on `corpus`, and teach it what has changed since."""
        if not glosser.segmented:
            glosser = replace(glosser, segmented=View({}, starting_weights()))
        self._glosser, self._changes, self._trained_on = glosser, 0, _size(corpus)
        self._written, self._segmented = glosser.written_proposer, glosser.segmented_proposer
        for index in corpus.keys() | self._corpus.keys():
            if corpus.get(index) is not self._corpus.get(index):
                self._relearn(corpus.get(index), self._corpus.get(index))

    def replace(self, index: int, sentence: Sentence) -> None:
        """Learn a sentence as it now is, and forget the glosses that it no longer has."""
        old = self._corpus.get(index)
        self._keep(index, sentence)
        self._relearn(old, self._corpus.get(index))

    def rank(self, sentence: Sentence, limit: int = 8) -> list[list[Word]]:
        """List the suggestions for each word that has no gloss, the best first."""
        ranked = self._glosser.rank(sentence, limit)
        for word, column in zip(sentence.words, ranked, strict=True):
            if not word.segmentation:
                column[:] = [replace(one, segmentation=self._segmentation(one)) for one in column]
        for at, word in enumerate(sentence.words):
            sure = not word.gloss and (self._as_before(sentence, at) or self._as_number(word))
            if sure:
                others = [one for one in ranked[at] if (one.segmentation, one.gloss) != (sure.segmentation, sure.gloss)]
                ranked[at] = [sure, *others][:limit]
        return ranked

    def _as_before(self, sentence: Sentence, at: int) -> Word | None:
        """Return a word's analysis in another copy of its sentence, such as a refrain, with the same translation."""
        word = sentence.words[at]
        for index in reversed(self._places.get((sentence.spaced, sentence.translation), {})):
            words = self._corpus[index].words if index in self._corpus else ()
            earlier = words[at] if len(words) == len(sentence.words) else word
            if earlier.gloss and earlier.form == word.form and word.segmentation in ("", earlier.segmentation):
                return replace(word, segmentation=earlier.segmentation, gloss=earlier.gloss, confidence=SURE)
        return None

    def _as_number(self, word: Word) -> Word | None:
        """Gloss a number with itself, if the linguist does."""
        if not is_number(word.form) or word.segmentation not in ("", word.form):
            return None
        if not any(is_number(unit.piece) and unit.piece == unit.gloss for unit in +self._written.morphology.tokens):
            return None
        copied = replace(word, segmentation=word.form, gloss=word.form, confidence=SURE)
        return replace(copied, segmentation=word.segmentation or self._segmentation(copied))

    def _segmentation(self, suggestion: Word) -> str:
        """Leave out the segmentation if the project has none, and let a name that is new keep its capital."""
        if self._written.morphology.tokens and not self._segmented.morphology.tokens:
            return ""
        stem, *affixes = split_morphs(suggestion.segmentation)
        written = suggestion.form.lstrip(EDGE_PUNCTUATION)[: len(stem)]
        if suggestion.gloss[:2].istitle() and written.lower() == stem and stem not in self._segmented.morphology.units:
            return join_morphs([written, *affixes])
        return suggestion.segmentation

    def units(self) -> Mapping[tuple[str, str], float]:
        """Return each known (morph, gloss), with how often it was seen. The morph is empty without a segmentation."""
        model, counts = self._written.morphology, dict[tuple[str, str], float]()
        for unit, weight in model.types.items():
            counts[unit.morph, unit.gloss] = counts.get((unit.morph, unit.gloss), 0) + (model.tokens[unit] or weight)
        return counts

    def _keep(self, index: int, sentence: Sentence) -> None:
        if sentence.has_stray_glosses or not any(map(is_checked, sentence.words)):
            self._corpus.pop(index, None)
        else:
            words = tuple(word if is_checked(word) else Word(word.form) for word in sentence.words)
            self._corpus[index] = replace(sentence, words=words)
            self._places[sentence.spaced, sentence.translation][index] = None

    def _relearn(self, old: Sentence | None, new: Sentence | None) -> None:
        before, after = (dict(enumerate(sentence.words)) if sentence else {} for sentence in (old, new))
        changed = [at for at in sorted(before.keys() | after.keys()) if before.get(at) != after.get(at)]
        for word in _glossed(before, changed):
            self._unlearn(word)
        for word in _glossed(after, changed):
            self._learn(word)
            self._changes += 1
        self._written.forget()
        self._segmented.forget()

    def _learn(self, word: Word) -> None:
        model = self._written.morphology
        self._glosser.known_words.add(word_key(word.form))
        model.learn(self._counted_as(word) or cut_written([word], self._glosser.inventory, model.types)[word])
        if word.segmentation:
            self._segmented.morphology.learn(cut_segmented(word))

    def _unlearn(self, word: Word) -> None:
        if entry := self._counted_as(word):
            self._written.morphology.unlearn(entry)
        if word.segmentation:
            self._segmented.morphology.unlearn(cut_segmented(word))

    def _counted_as(self, word: Word) -> GlossedWord | None:
        """Return how a word with this analysis has been cut before, if it has."""
        key = word_key(word.form)
        for units in self._written.morphology.words.get(key, ()):
            morphs = join_morphs(unit.morph for unit in units if unit.morph)
            if (morphs, join_gloss(unit.gloss for unit in units)) == (word.segmentation, word.gloss):
                return GlossedWord(key, units)
        return None


def _glossed(words: Mapping[int, Word], places: Sequence[int]) -> list[Word]:
    return [words[at] for at in places if at in words and words[at].gloss]


def _size(corpus: Corpus) -> int:
    return sum(bool(word.gloss) for sentence in corpus.values() for word in sentence.words)
