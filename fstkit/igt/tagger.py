"""The tagger of Tiedemann, Nichols and Sprouse (2016, section 4): delexicalised glosses such as `DX-J.xx.PNW.NEG`.

    tagger, trials = train_tagger(read("glossed.txt"))
    sentences = tagger.tag(read("new.txt"))

`pruner` cuts the tagset down to a few tags a word, and a CRF whose features are shared among sub-tags chooses.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from math import log, log1p
from typing import NamedTuple

import numpy as np

from fstkit.collector import collector_paused
from fstkit.igt import crf, pruner
from fstkit.igt.context import hashed, shape, surroundings, word_key
from fstkit.igt.guesses import asides, without_guesses
from fstkit.igt.metrics import Lexicon, TagScores, score_tags, tag_lexicon
from fstkit.igt.trusted_glosses import folds, training_corpus
from fstkit.interlinear.inventory import PLACEHOLDER, PUNCTUATION, Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence, is_punctuation

FOLDS = 5
SCHEDULE = crf.TrainingSchedule(epochs=4, rate=0.008, dropout=0.3)
MEASURES = 8
LEAST_CHANCE = 1e-3
# The rows of the paper's Table 5. The last three are the ways in which a tagger can be run.
SYSTEMS = (
    "unambiguous only",
    "tag all with xx",
    "most frequent tag",
    "tagger",
    "tagger + unambiguous",
    "tagger + most frequent",
)
OVERRIDES = SYSTEMS[3:]
# Each system's scores on held-out sentences, with and without `xx`.
Trials = dict[str, tuple[TagScores, TagScores]]
Column = dict[str, float]


class Tagset(NamedTuple):
    """The tags, and the numbers of each one's sub-tags."""

    names: list[str]
    parts: pruner.Ragged


class _HeldOutWord(NamedTuple):
    """A word's right tag, the CRF's probabilities for it, and the tags that it had in training."""

    tag: str
    column: Column
    seen: Mapping[str, int]


@dataclass(frozen=True)
class Tagger:
    """A trained tagger. `system` is the one of `OVERRIDES` that did best on held-out sentences."""

    inventory: Inventory
    lexicon: Lexicon
    first_pass: crf.Array
    weights: crf.Weights
    system: str

    @cached_property
    def tagset(self) -> Tagset:
        return _tagset(self.lexicon)

    @collector_paused()
    def tag(self, sentences: Sequence[Sentence], *, system: str | None = None) -> list[Sentence]:
        """Tag each word that the linguist has not glossed, with a probability. `system` is a row of Table 5."""
        sentences = [without_guesses(sentence, frozenset) for sentence in sentences]
        features, builder = _features(sentences), crf.LatticeBuilder()
        pruned = _pruned(features, 0, len(features.starts) - 1, self.tagset, self.first_pass)
        columns = [_add(builder, sentence, pruned, self.lexicon, None) for sentence in sentences]
        chances = iter(crf.marginals(builder.build(), self.weights).tolist())
        tagged, bare = [], PUNCTUATION not in self.tagset.names
        for sentence, options in zip(sentences, columns, strict=True):
            words, stray = [], sentence.has_stray_glosses
            left_alone = asides(sentence.words, self.lexicon.__contains__)
            for at, (word, tags) in enumerate(zip(sentence.words, options, strict=True)):
                column = {tag: next(chances) for tag in tags}
                tag = decide(system or self.system, column, self.lexicon.get(word_key(word.form), {}))
                is_no_word = not word.form or at in left_alone or (bare and is_punctuation(word.form))
                done = word.gloss or is_no_word or not tag or stray
                words.append(word if done else replace(word, gloss=tag, confidence=round(column.get(tag, 0.0), 2)))
            tagged.append(replace(sentence, words=tuple(words)))
        return tagged


def decide(system: str, column: Column, seen: Mapping[str, int]) -> str:
    """Return a word's tag by one row of Table 5, from the CRF's probabilities and the word's tags in training."""
    if seen and ("most frequent" in system or ("unambiguous" in system and len(seen) == 1)):
        return max(seen, key=seen.__getitem__)
    if system in OVERRIDES:
        return max(column, key=column.__getitem__)
    return "" if system == "unambiguous only" else PLACEHOLDER


@collector_paused()
def train_tagger(
    sentences: Iterable[Sentence], *, corrections: Mapping[str, bool] | None = None, seed: int = 0
) -> tuple[Tagger, Trials]:
    """Train a tagger, and give Table 5 for the last fifth of the sentences as tagged by the others."""
    corpus = training_corpus(sentences)
    inventory = induce_inventory(corpus, corrections)
    lexicon = tag_lexicon(corpus, inventory)
    tagset = _tagset(lexicon)
    names, parts = tagset
    tag_of, numbers = lru_cache(None)(inventory.tag), {tag: at for at, tag in enumerate(names)}
    gold = [[tag_of(word.form, word.gloss) for word in sentence.words] for sentence in corpus]
    answers = np.array([numbers.get(tag, -1) for tags in gold for tag in tags])
    glossed = np.flatnonzero(answers >= 0).tolist()
    features, starts = _features(corpus), [0, *accumulate(map(len, gold))]
    builder = crf.LatticeBuilder()
    for start, end in folds(len(corpus), FOLDS):
        rows = [row for row in glossed if not starts[start] <= row < starts[end]]
        pruned = _pruned(features, starts[start], starts[end], tagset, pruner.fit(features, answers, rows, parts, seed))
        others = tag_lexicon(corpus[:start] + corpus[end:], inventory)
        columns = [_add(builder, corpus[at], pruned, others, gold[at]) for at in range(start, end)]
    lattice = builder.build()

    # The last fold's candidates owe nothing to it, so a CRF from the other folds gives it a fair trial.
    weights = crf.fit(lattice._replace(words_at=lattice.words_at[: start + 1]), SCHEDULE, seed)
    chances = iter(crf.marginals(lattice, weights)[lattice.candidates_at[starts[start]] :].tolist())
    held_out = []
    for sentence, tags, options in zip(corpus[start:], gold[start:], columns, strict=True):
        for word, tag, column in zip(sentence.words, tags, options, strict=True):
            seen = others.get(word_key(word.form), Counter())
            held_out.append(_HeldOutWord(tag, {name: next(chances) for name in column}, seen))
    trials = _trials(held_out)
    best = max(OVERRIDES, key=lambda system: trials[system][0].accuracy or 0)
    first_pass = pruner.fit(features, answers, glossed, parts, seed)
    return Tagger(inventory, lexicon, first_pass, crf.fit(lattice, SCHEDULE, seed), best), trials


def _trials(words: Sequence[_HeldOutWord]) -> Trials:
    trials = {}
    for system in SYSTEMS:
        pairs = [(word.tag, decide(system, word.column, word.seen)) for word in words if word.tag]
        trials[system] = score_tags(pairs), score_tags(pairs, with_xx=False)
    return trials


def _tagset(lexicon: Lexicon) -> Tagset:
    counts = Counter[str]()
    for tags in lexicon.values():
        counts.update(tags)
    return Tagset(list(counts), pruner.decompose(counts))


@lru_cache(1 << 15)
def _spelling(key: str) -> list[str]:
    word = f"<{key}>"
    ends = [part for length in range(2, min(len(word), 9)) for part in (word[:length], word[-length:])]
    inside = [word[at : at + length] for length in (2, 3, 4) for at in range(1, min(len(word), 40) - length)]
    return [word, *ends, *dict.fromkeys(inside)]


def _features(sentences: Iterable[Sentence]) -> pruner.Ragged:
    def rows() -> Iterator[Iterable[int]]:
        for sentence in sentences:
            keys = ["#", *(word_key(word.form) for word in sentence.words), "#"]
            for word, before, key, after in zip(sentence.words, keys, keys[1:], keys[2:], strict=False):
                yield hashed([*_spelling(key), "bias", "shape " + shape(word.form), "-1 " + before, "+1 " + after])

    return pruner.ragged(rows())


def _pruned(features: pruner.Ragged, first: int, last: int, tagset: Tagset, weights: crf.Array) -> Iterator[Column]:
    for tags, chances in zip(*pruner.prune(features, first, last, tagset.parts, weights), strict=True):
        ranked = zip(tags.tolist(), chances.tolist(), strict=True)
        yield {tagset.names[tag]: chance for tag, chance in ranked if chance >= min(LEAST_CHANCE, chances[0])}


@lru_cache(1 << 15)
def _label(tag: str) -> crf.Label:
    parts = pruner.sub_tags(tag)
    links = ["T" + tag, "F" + parts[0], "E" + parts[-1], "M" + tag.rpartition("-")[2]]
    return crf.Label(hashed(dict.fromkeys(["=" + tag, *parts])), hashed([tag]), hashed(links))


def _add(
    builder: crf.LatticeBuilder, sentence: Sentence, pruned: Iterator[Column], lexicon: Lexicon, gold: list[str] | None
) -> list[list[str]]:
    """Add a sentence whose words have the tags that survived pruning, and those that they had in training."""
    keys = [word_key(word.form) for word in sentence.words]
    columns = [next(pruned) for _ in keys]
    contexts = surroundings([word.form for word in sentence.words], keys, [next(iter(column)) for column in columns])
    options, measures, right = [], [], []
    for at, (key, column, context) in enumerate(zip(keys, columns, contexts, strict=True)):
        seen = lexicon.get(key, {})
        total = sum(seen.values())
        options.append(list(dict.fromkeys([*column, *seen])))
        # A word whose tag was pruned away teaches nothing.
        answer = gold[at] if gold and gold[at] in options[-1] else None
        for tag in options[-1]:
            chance, count = column.get(tag, LEAST_CHANCE / 3), seen.get(tag, 0)
            prior = (log(chance) + log((count + 0.2) / (total + 1))) / 2
            counts = [count > 0, log1p(count) / 2, count / (total or 1), log1p(total) / 2, total == 0]
            measures.append(array("f", [prior, log(chance) / 3, chance, *counts]))
            right.append(answer in (None, tag))
        context.extend(hashed(_spelling(key)[:9]))
    builder.add([list(map(_label, tags)) for tags in options], contexts, measures=measures, right=right)
    return options
