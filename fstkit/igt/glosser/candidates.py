"""The glosses that each word of a sentence might have, with the features that the CRF chooses among them by."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, repeat
from math import inf, log, log1p
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from fstkit.igt.context import EDGE_PUNCTUATION, hashed, hashed_start, hashed_with, surroundings, word_key
from fstkit.igt.crf import HIDDEN, Label, LatticeBuilder, Weights
from fstkit.igt.glosser.cutting import GlossUnit, Units, join_gloss, split_morphs
from fstkit.igt.glosser.morphology import Morphology
from fstkit.igt.glosser.translation import NO_SUPPORT, Translation, WordLinks, around
from fstkit.interlinear.inventory import PLACEHOLDER
from fstkit.interlinear.likeness import plain
from fstkit.interlinear.sentence import Sentence, Word, is_punctuation

# A grammar's analyses of a word, each as (segmentation, gloss).
Analyzer = Callable[[str], Sequence[tuple[str, str]]]
# Words seen this often get no new analyses, and no guessed stems.
FAMILIAR, GUESSABLE = 4, 1
# New analyses this much less likely than the best, in nats, are dropped: for unknown words and for known ones.
WIDTHS = (7, 5)
# Only this many of a word's analyses, the grammar's best, become candidates.
GRAMMAR_ANALYSES = 40
WORD_MEASURES, SUPPORT_MEASURES, GUESS_MEASURES = 24, 7, 8
MEASURES = WORD_MEASURES + SUPPORT_MEASURES + GUESS_MEASURES
_GLOSS = attrgetter("gloss")
NO_GUESS = array("f", [0] * GUESS_MEASURES)
_OPEN, _TRANSLATED, _COPIED = (hashed([name]) for name in ("open", "endi", "copy"))
"""The features that say where a guessed stem came from."""
# Until there are texts to learn weights from, these measures count beside the prior. Each is given by its place.
STARTING_WEIGHTS = {
    5: 2.0,  # none of the candidates is right
    15: -1.0,  # the stem is unknown
    WORD_MEASURES + 1: 1.5,  # the translation has the stem
    WORD_MEASURES + 4: -1.5,  # other words claim that word of the translation
    WORD_MEASURES + SUPPORT_MEASURES + 1: -6.0,  # the gloss is a copy of the stem
    WORD_MEASURES + SUPPORT_MEASURES + 2: -3.0,  # the gloss is taken from the translation
    WORD_MEASURES + SUPPORT_MEASURES + 3: 3.0,  # and sounds like the stem
    WORD_MEASURES + SUPPORT_MEASURES + 6: 2.0,  # the word and its gloss both have a capital
}


def starting_weights() -> Weights:
    """Return the weights of a glosser that has not been trained: one hidden unit, kept linear by its bias."""
    network = np.zeros((HIDDEN, MEASURES + 2), np.float32)
    network[0, list(STARTING_WEIGHTS)] = list(STARTING_WEIGHTS.values())
    network[0, -2:] = 20, 1
    return Weights(np.zeros(1, np.float32), network)


@dataclass(slots=True)
class Candidate:
    """`stem` is the main lexical gloss: `xx` if it is unknown. The candidate without units stands for all others.

    One with a `filler` for its unknown stem shares the `chain` that it fills, since few are ever asked for `units`.
    """

    chain: Units
    gloss: str
    tag: str
    stem: str
    label: Label
    measures: array[float]
    stem_place: int
    guess: array[float]
    filler: str = ""

    @property
    def units(self) -> Units:
        if not self.filler:
            return self.chain
        at = self.stem_place
        return (*self.chain[:at], GlossUnit(self.chain[at].piece, "", self.filler), *self.chain[at + 1 :])


class _Option(NamedTuple):
    """An analysis of a word, and its score in the search if the search found it."""

    units: Units
    path_score: float | None = None


@dataclass(slots=True)
class _Filler:
    """A gloss for an unknown stem, and where it came from. Its `cues` are starts of features, which a tag ends."""

    gloss: str
    stem: str
    origin: array[int]
    cues: tuple[int, ...]
    measures: array[float]


class _Column:
    """A word's candidates that do not depend on its sentence, the likeliest first. `frames` lack a stem."""

    def __init__(self, candidates: list[Candidate]) -> None:
        self.candidates, self.best = candidates, candidates[0]
        self.labels = [candidate.label for candidate in candidates]
        self.stems = {candidate.stem for candidate in candidates} - {PLACEHOLDER, ""}
        self.frames = [(rank, frame) for rank, frame in enumerate(candidates) if frame.stem == PLACEHOLDER]


class _Chain(NamedTuple):
    """What does not depend on the spelling of a chain of glosses. The two measures say how usual its order is."""

    gloss: str
    tag: str
    label: Label
    tags_seen: float
    new_pairs: float


class Proposer:
    """Proposes candidates from one part of a corpus: for written words, or for segmented ones."""

    def __init__(self, morphology: Morphology, dictionary: WordLinks, analyzer: Analyzer | None) -> None:
        self.morphology, self.dictionary, self.analyzer = morphology, dictionary, analyzer
        self.for_key = lru_cache(1 << 15)(self._for_key)
        self.for_glosses = lru_cache(1 << 15)(self._for_glosses)

    def forget(self) -> None:
        """Drop what was worked out before the morphology last changed."""
        self.for_key.cache_clear()
        self.for_glosses.cache_clear()

    def key(self, word: Word) -> str:
        return word.segmentation.lower() if self.morphology.segmented and word.segmentation else word_key(word.form)

    def prepare(self, sentences: Sequence[Sentence]) -> None:
        """Search for all the new words at once. In alphabetical order, each finds what it shares still at hand."""
        words = {self.key(word): word for sentence in sentences for word in sentence.words if not word.gloss}
        for key in sorted(words):
            self._column(words[key], key, training=False)

    def add(self, lattice: LatticeBuilder, sentence: Sentence, *, training: bool) -> list[list[Candidate]]:
        """Add a sentence to the lattice. Glosses that it has are the answers in training, and otherwise fixed."""
        words = sentence.words
        keys = [self.key(word) for word in words]
        columns = [self._column(word, key, training) for key, word in zip(keys, words, strict=True)]
        likeliest = [column.best for column in columns]
        translation = Translation(sentence.translation, self.dictionary, [best.stem for best in likeliest])
        contexts = surroundings([word.form for word in words], keys, [best.tag for best in likeliest])
        translated = array("I", map(_cue, repeat("says"), translation.words))
        stems = array("I", [_cue("near", best.stem) for best in likeliest])
        measures: list[array[float]] = []
        proposals, labels, right = [], [], []
        for at, (word, column, context) in enumerate(zip(words, columns, contexts, strict=True)):
            place = (at + 0.5) / len(words)
            if column.frames and len(column.candidates) > 1:
                column = _Column(column.candidates + self._guesses(column, word, translation, place))
            candidates, supports = column.candidates, translation.supports(column.stems, place, column.best.stem)
            for candidate in candidates:
                measures += candidate.measures, supports.get(candidate.stem, NO_SUPPORT), candidate.guess
            proposals.append(candidates)
            labels.append([_with_pos(one, word.pos.split("-")) for one in candidates] if word.pos else column.labels)
            if training:
                right += self._answers(candidates, word.gloss)
            near = around(place, len(translated))
            context += _of_word(keys[at], word.form)
            context += stems[max(0, at - 3) : at] + stems[at + 1 : at + 4] + translated[near.start : near.stop]
        lattice.add(labels, contexts, measures=measures, right=right if training else None)
        return proposals

    def _column(self, word: Word, key: str, training: bool) -> _Column:
        if word.gloss and not training:
            return _Column([self._given(key, word.gloss)])
        return self.for_key(key, word.form.strip(EDGE_PUNCTUATION) if self.analyzer else "")

    def _answers(self, column: Sequence[Candidate], gloss: str) -> list[bool]:
        """Mark the right gloss, or else the right affixes on an unknown stem, or else "none of these"."""
        if not gloss:
            return [True] * len(column)
        answers = [candidate.gloss == gloss for candidate in column]
        if not any(answers):
            tag = self.morphology.tag(gloss)
            answers = [candidate.stem == PLACEHOLDER and candidate.tag == tag for candidate in column]
        return answers if any(answers) else [not candidate.chain for candidate in column]

    def _given(self, key: str, gloss: str) -> Candidate:
        units = tuple(GlossUnit(key, "", morph) for morph in split_morphs(gloss))
        stem = self._stem(units)
        return self._candidate(units, stem, self._chain(units, stem), [0] * WORD_MEASURES)

    def _for_key(self, key: str, form: str) -> _Column:
        model = self.morphology
        seen, found = self._attested(key)
        total = sum(seen.values())
        licensed = dict(self._from_grammar(key, form))
        for gloss, units in licensed.items():
            found.setdefault(gloss, _Option(units))
        if is_punctuation(key):
            found = found or {key: _Option((GlossUnit(key, "", key or PLACEHOLDER),))}
        elif total < FAMILIAR:
            self._add_searched(found, key, total)
        chances = {gloss: model.likelihood(option.units) for gloss, option in found.items()}
        best = max(chances.values(), default=0)
        best_path = max((score for _, score in found.values() if score is not None), default=0)
        shared = [log1p(total) / 2, total == 0, bool(licensed), max(best / (len(key) + 1), -6) / 2]
        candidates = []
        for gloss, (units, path) in found.items():
            count = seen.get(gloss, 0)
            if chances[gloss] < best - WIDTHS[total > 0] and not (count or gloss in licensed or gloss == PLACEHOLDER):
                continue
            own = [0, count > 0, log1p(count) / 2, count / (total or 1), log((count + 0.1) / (total + 1)) / 3]
            own += [max(chances[gloss] - best, -15) / 4, 0 if path is None else (path - best_path) / 4]
            own += [gloss in licensed, log1p(model.glosses.get(gloss, 0)) / 2]
            prior = log((count + 0.1) / (total + 1)) + max(chances[gloss] - best, -9) / 3 + 4 * (gloss in licensed)
            stem = self._stem(units)
            chain = self._chain(units, stem)
            own += self._unit_measures(units, stem or units[0], chain)
            candidates.append(self._candidate(units, stem, chain, [prior, *shared, *own]))
        candidates.sort(key=lambda candidate: -candidate.measures[0])
        none_of_these = [-4, *shared, 1] + [0] * (WORD_MEASURES - len(shared) - 2)
        return _Column([*candidates, self._candidate((), None, self._chain((), None), none_of_these)])

    def _attested(self, key: str) -> tuple[dict[str, int], dict[str, _Option]]:
        """Return how often the corpus gives a word each gloss, and the commonest analysis for each."""
        counts: dict[str, int] = {}
        options: dict[str, _Option] = {}
        for units, count in sorted(self.morphology.words.get(key, {}).items(), key=lambda item: -item[1]):
            gloss = join_gloss(unit.gloss for unit in units)
            counts[gloss] = counts.get(gloss, 0) + count
            options.setdefault(gloss, _Option(units))
        return counts, options

    def _add_searched(self, found: dict[str, _Option], key: str, times_seen: int) -> None:
        """Add the chains of known morphs that spell a word, and for a new word, the word as one unknown stem."""
        model = self.morphology
        for score, units in sorted(model.search(key, times_seen < GUESSABLE), reverse=True):
            gloss = join_gloss(map(_GLOSS, units))
            if gloss not in found:
                found[gloss] = _Option(units, score)
            elif found[gloss].path_score is None:
                found[gloss] = _Option(found[gloss].units, score)
        if not times_seen and (not model.segmented or len(split_morphs(key)) == 1):
            found.setdefault(PLACEHOLDER, _Option((GlossUnit(key, "", PLACEHOLDER),)))

    def _from_grammar(self, key: str, form: str) -> Iterator[tuple[str, Units]]:
        """Yield the grammar's analyses; for a segmented word, those that cut it as the linguist did."""
        if not (self.analyzer and form):
            return
        for segmentation, gloss in self.analyzer(form)[:GRAMMAR_ANALYSES]:
            morphs, glosses = split_morphs(segmentation), split_morphs(gloss)
            if len(morphs) != len(glosses):
                morphs, glosses = [segmentation], [gloss]
            if gloss and (not self.morphology.segmented or segmentation.lower() == key):
                yield gloss, tuple(GlossUnit(m.lower(), m, g) for m, g in zip(morphs, glosses, strict=True))

    def _unit_measures(self, units: Units, stem: GlossUnit, chain: _Chain) -> list[float]:
        model, fewest, shares = self.morphology, inf, []
        for unit in units:
            count = model.tokens.get(unit, 0)
            shares.append(log((count + 0.1) / (model.pieces.get(unit.piece, 0) + 1)))
            if count < fewest:
                fewest = count
        return [
            len(units) / 3,
            stem.gloss == PLACEHOLDER,
            not fewest,
            log1p(fewest) / 2,
            log1p(model.types.get(stem, 0)) / 2,
            max(sum(shares), -15) / 4,
            shares[units.index(stem)] / 3,
            chain.tags_seen,
            chain.new_pairs,
            min(len(stem.piece), 12) / 5,
        ]

    def _stem(self, units: Units) -> GlossUnit | None:
        """Return the unknown stem, or else the rarest."""
        model, rarest, fewest = self.morphology, None, inf
        for unit in units:
            if model.lexical(unit.gloss) and (count := model.gloss_types.get(unit.gloss, 0)) < fewest:
                rarest, fewest = unit, count
        return rarest

    def _chain(self, units: Units, stem: GlossUnit | None) -> _Chain:
        return self.for_glosses(tuple(map(_GLOSS, units)), stem.gloss if stem else "")

    def _candidate(self, units: Units, stem: GlossUnit | None, chain: _Chain, measures: Sequence[float]) -> Candidate:
        gloss, tag, label, _, _ = chain
        own = [f"unit {piece} {its_gloss}" for piece, _, its_gloss in units]
        for (left, _, left_gloss), (right, _, right_gloss) in pairwise(units):
            own += f"after {left} {right} {right_gloss}", f"before {left} {left_gloss} {right}"
        if stem:
            own += f"ends {stem.piece[-2:]} {tag}", f"starts {stem.piece[:2]} {tag}"
        if self.morphology.listed:
            own += self._listed_features(units, tag)
        label = Label(label.parts, label.own + hashed(own), label.links)
        lexical, place = (self.morphology.lexical(stem.gloss), units.index(stem)) if stem else ("", 0)
        return Candidate(units, gloss, tag, lexical, label, array("f", measures), place, NO_GUESS)

    def _listed_features(self, units: Units, tag: str) -> list[str]:
        """Return what the dictionary says of a chain's units."""
        model, features = self.morphology, []
        for unit in units:
            if morph := model.listed.get(unit):
                features.append(f"listed {morph.side} {min(morph.rank, 2)} {unit in model.tokens}")
                if morph.pos:
                    features.append(f"listed as {morph.pos} {tag}")
        return features

    def _for_glosses(self, glosses: tuple[str, ...], stem: str) -> _Chain:
        model = self.morphology
        tags = [model.tag(gloss) for gloss in glosses] or ["?"]
        gloss, tag = join_gloss(glosses), join_gloss(tags)
        affixes = [part for name in tags if name != PLACEHOLDER for part in (name, *name.split("."))]
        parts = dict.fromkeys(["=" + tag, "==" + gloss, *glosses, *affixes])
        own = [f"tags {a} {b} {c}" for a, b, c in zip(["#", *tags], tags, [*tags[1:], "#"], strict=False)]
        own += [f"pair {left} {right}" for left, right in pairwise(glosses)]
        own += [f"stem {stem} {name}" for name in tags if stem]
        links = ["L" + gloss, "T" + tag, "F" + tags[0], "E" + tags[-1]]
        tags_seen = log1p(model.tags.get(tuple(tags), 0)) / 3
        new_pairs = sum(pair not in model.gloss_pairs.counts for pair in pairwise(["#", *glosses, "#"])) / 2
        return _Chain(gloss, tag, Label(hashed(parts), hashed(own), hashed(links)), tags_seen, new_pairs)

    def _guesses(self, column: _Column, word: Word, translation: Translation, place: float) -> list[Candidate]:
        """Fill unknown stems: with words of the translation, with the stem itself, and with a catch-all gloss."""
        taken, found = set(map(_GLOSS, column.candidates)), []
        source = _FillerSource(self.morphology, translation, word, place)
        for order, (rank, frame) in enumerate(column.frames):
            at, (parts, own, links), tag = frame.stem_place, frame.label, frame.tag.encode()
            glosses, piece, fillers = list(map(_GLOSS, frame.chain)), frame.chain[at].piece, source.open_ones
            if order < 2 or rank < 4:
                fillers = fillers + source.translated(piece, 6 if rank + order < 4 else 2) + source.copied(piece)
            for filler in fillers:
                glosses[at] = filler.gloss
                whole = join_gloss(glosses) if filler.gloss else ""
                if whole and whole not in taken:
                    taken.add(whole)
                    label = Label(parts + filler.origin, own + hashed_with(filler.cues, tag), links)
                    chain, stem, guess = frame.chain, filler.stem, filler.measures
                    found.append(
                        Candidate(chain, whole, frame.tag, stem, label, frame.measures, at, guess, filler.gloss)
                    )
        return found


class _FillerSource:
    """Makes the fillers of one word of a sentence. Its frames cut the stem differently, and yet share most of them."""

    def __init__(self, morphology: Morphology, translation: Translation, word: Word, place: float) -> None:
        self._lexical, self._translation, self._place = morphology.lexical, translation, place
        self._capital = word.form.lstrip(EDGE_PUNCTUATION)[:1].isupper()
        self._from_translation: dict[tuple[int, float], _Filler] = {}
        self.open_ones = [
            self._filler(gloss, _OPEN, ("open",), (1, 0, 0, 0, 0, 0)) for gloss in morphology.open_glosses
        ]

    def translated(self, piece: str, limit: int) -> list[_Filler]:
        made = self._from_translation
        return [made.get(spare) or self._said(*spare) for spare in self._translation.spare(self._place, piece, limit)]

    def copied(self, piece: str) -> list[_Filler]:
        """Gloss a stem with itself, as names and loans are."""
        fillers = []
        for copy in dict.fromkeys([piece.lstrip("="), plain(piece.lstrip("="))]):
            gloss, echo = copy.capitalize() if self._capital else copy, self._translation.echo(copy)
            fillers.append(self._filler(gloss, _COPIED, ("copy",), (0, 1, 0, echo, 0, 0)))
        return fillers

    def _said(self, at: int, alike: float) -> _Filler:
        words, dictionary = self._translation.words, self._translation.dictionary
        count = log1p(dictionary.word_counts.get(words[at], 0)) / 2
        cues = "ending " + words[at][-2:], "after " + (words[at - 1] if at else "")
        measures = 0, 0, 1, alike, dictionary.content(words[at]), count
        filler = self._from_translation[at, alike] = self._filler(
            self._translation.gloss(at), _TRANSLATED, cues, measures
        )
        return filler

    def _filler(self, gloss: str, origin: array[int], cues: tuple[str, ...], measures: tuple[float, ...]) -> _Filler:
        is_title = gloss.istitle()
        all_measures = array("f", (*measures, self._capital and is_title, self._capital != is_title))
        return _Filler(gloss, self._lexical(gloss), origin, _cue_starts(cues, gloss), all_measures)


@lru_cache(1 << 16)
def _cue_starts(cues: tuple[str, ...], gloss: str) -> tuple[int, ...]:
    return tuple([hashed_start(cue + " ") for cue in (*cues, "fills " + gloss)])


@lru_cache(1 << 16)
def _cue(kind: str, text: str) -> int:
    return hashed([f"{kind} {text}"])[0]


@lru_cache(1 << 16)
def _of_word(key: str, form: str) -> array[int]:
    return hashed(["word " + key, "form " + word_key(form), "end " + word_key(form)[-2:]])


def _with_pos(candidate: Candidate, pos: Sequence[str]) -> Label:
    """Add features of the fit between a candidate and the parts of speech that the file gives for its morphs."""
    features = [f"pos {'-'.join(pos)} {candidate.tag}"]
    if len(pos) == len(candidate.units):
        pairs = list(zip(pos, candidate.units, strict=True))
        features = [f"pos is gloss {name == unit.gloss} {name}" for name, unit in pairs]
        features += [f"pos {name} {unit.gloss}" for name, unit in pairs]
    return candidate.label._replace(own=candidate.label.own + hashed(features))
