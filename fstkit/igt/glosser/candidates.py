"""The glosses that each word of a sentence might have, with the features that the CRF chooses among them by."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log, log1p
from typing import NamedTuple

import numpy as np

from fstkit.igt.context import EDGE_PUNCTUATION, hashed, surroundings, word_key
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
NO_GUESS = array("f", [0] * GUESS_MEASURES)
_ORIGINS = {start: hashed([start]) for start in ("open", "endi", "copy")}
"""The feature that says where a guessed stem came from, by the start of its first cue."""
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


class Candidate(NamedTuple):
    """`stem` is the main lexical gloss: `xx` if it is unknown. The candidate without units stands for all others."""

    units: Units
    gloss: str
    tag: str
    stem: str
    label: Label
    measures: array[float]
    stem_place: int = 0
    guess: array[float] = NO_GUESS


class _Option(NamedTuple):
    """An analysis of a word, and its score in the search if the search found it."""

    units: Units
    path_score: float | None = None


class _Filler(NamedTuple):
    """A gloss for an unknown stem, with the measures and the named features of where it came from."""

    gloss: str
    measures: tuple[float, ...]
    cues: tuple[str, ...]


class Proposer:
    """Proposes candidates from one part of a corpus: for written words, or for segmented ones."""

    def __init__(self, morphology: Morphology, dictionary: WordLinks, analyzer: Analyzer | None) -> None:
        self.morphology, self.dictionary, self.analyzer = morphology, dictionary, analyzer
        self.for_key = lru_cache(1 << 15)(self._for_key)
        self.for_glosses = lru_cache(1 << 15)(self._for_glosses)

    def key(self, word: Word) -> str:
        return word.segmentation.lower() if self.morphology.segmented and word.segmentation else word_key(word.form)

    def add(self, lattice: LatticeBuilder, sentence: Sentence, *, training: bool) -> list[list[Candidate]]:
        """Add a sentence to the lattice. Glosses that it has are the answers in training, and otherwise fixed."""
        words = sentence.words
        keys = [self.key(word) for word in words]
        columns = [self._column(word, key, training) for key, word in zip(keys, words, strict=True)]
        likeliest = [column[0] for column in columns]
        translation = Translation(sentence.translation, self.dictionary, (best.stem for best in likeliest))
        contexts = surroundings([word.form for word in words], keys, [best.tag for best in likeliest])
        translated = array("I", [_cue("says", word) for word in translation.words])
        stems = array("I", [_cue("near", best.stem) for best in likeliest])
        measures: list[array[float]] = []
        labels, right = [], []
        for at, (word, context) in enumerate(zip(words, contexts, strict=True)):
            place, column = (at + 0.5) / len(words), columns[at]
            if len(column) > 1 and (guesses := self._guesses(column, word, translation, place)):
                column = columns[at] = column + guesses
            supports = {PLACEHOLDER: NO_SUPPORT, "": NO_SUPPORT}
            for candidate in column:
                stem = candidate.stem
                if stem not in supports:
                    supports[stem] = translation.support(stem, place, stem == likeliest[at].stem)
                measures += candidate.measures, supports[stem], candidate.guess
            pos = word.pos.split("-") if word.pos else None
            labels.append([_with_pos(candidate, pos) if pos else candidate.label for candidate in column])
            if training:
                right += self._answers(column, word.gloss)
            near = around(place, len(translated))
            context += _of_word(keys[at], word.form)
            context += stems[max(0, at - 3) : at] + stems[at + 1 : at + 4] + translated[near.start : near.stop]
        lattice.add(labels, contexts, measures=measures, right=right if training else None)
        return columns

    def _column(self, word: Word, key: str, training: bool) -> list[Candidate]:
        if word.gloss and not training:
            return [self._given(key, word.gloss)]
        return self.for_key(key, word.form.strip(EDGE_PUNCTUATION) if self.analyzer else "")

    def _answers(self, column: Sequence[Candidate], gloss: str) -> list[bool]:
        """Mark the right gloss, or else the right affixes on an unknown stem, or else "none of these"."""
        if not gloss:
            return [True] * len(column)
        answers = [candidate.gloss == gloss for candidate in column]
        if not any(answers):
            tag = self.morphology.tag(gloss)
            answers = [candidate.stem == PLACEHOLDER and candidate.tag == tag for candidate in column]
        return answers if any(answers) else [not candidate.units for candidate in column]

    def _given(self, key: str, gloss: str) -> Candidate:
        units = tuple(GlossUnit(key, "", morph) for morph in split_morphs(gloss))
        return self._candidate(units, self._stem(units), [0] * WORD_MEASURES)

    def _for_key(self, key: str, form: str) -> list[Candidate]:
        """Return the candidates that do not depend on the sentence, likeliest first."""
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
            own += self._unit_measures(units, stem or units[0])
            candidates.append(self._candidate(units, stem, [prior, *shared, *own]))
        candidates.sort(key=lambda candidate: -candidate.measures[0])
        return [*candidates, self._candidate((), None, [-4, *shared, 1] + [0] * (WORD_MEASURES - len(shared) - 2))]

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
            gloss = join_gloss(unit.gloss for unit in units)
            option = found.get(gloss) or _Option(units)
            if option.path_score is None:
                found[gloss] = _Option(option.units, score)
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

    def _unit_measures(self, units: Units, stem: GlossUnit) -> list[float]:
        model = self.morphology
        counts = [model.tokens.get(unit, 0) for unit in units]
        shares = [log((n + 0.1) / (model.pieces.get(u.piece, 0) + 1)) for u, n in zip(units, counts, strict=True)]
        glosses = [unit.gloss for unit in units]
        return [
            len(units) / 3,
            stem.gloss == PLACEHOLDER,
            not min(counts),
            log1p(min(counts)) / 2,
            log1p(model.types.get(stem, 0)) / 2,
            max(sum(shares), -15) / 4,
            shares[units.index(stem)] / 3,
            log1p(model.tags.get(tuple(map(model.tag, glosses)), 0)) / 3,
            sum(pair not in model.gloss_pairs.counts for pair in pairwise(["#", *glosses, "#"])) / 2,
            min(len(stem.piece), 12) / 5,
        ]

    def _stem(self, units: Units) -> GlossUnit | None:
        """Return the unknown stem, or else the rarest."""
        model = self.morphology
        stems = [unit for unit in units if model.lexical(unit.gloss)]
        return min(stems, key=lambda unit: model.gloss_types.get(unit.gloss, 0)) if stems else None

    def _candidate(self, units: Units, stem: GlossUnit | None, measures: Sequence[float]) -> Candidate:
        glosses = tuple([unit.gloss for unit in units])
        gloss, tag, label = self.for_glosses(glosses, stem.gloss if stem else "")
        own = [f"unit {unit.piece} {unit.gloss}" for unit in units]
        for left, right in pairwise(units):
            own += [
                f"after {left.piece} {right.piece} {right.gloss}",
                f"before {left.piece} {left.gloss} {right.piece}",
            ]
        if stem:
            own += [f"ends {stem.piece[-2:]} {tag}", f"starts {stem.piece[:2]} {tag}"]
        if self.morphology.listed:
            own += self._listed_features(units, tag)
        label = Label(label.parts, label.own + hashed(own), label.links)
        lexical = self.morphology.lexical(stem.gloss) if stem else ""
        return Candidate(units, gloss, tag, lexical, label, array("f", measures), units.index(stem) if stem else 0)

    def _listed_features(self, units: Units, tag: str) -> list[str]:
        """Return what the dictionary says of a chain's units."""
        model, features = self.morphology, []
        for unit in units:
            if morph := model.listed.get(unit):
                features.append(f"listed {morph.side} {min(morph.rank, 2)} {unit in model.tokens}")
                if morph.pos:
                    features.append(f"listed as {morph.pos} {tag}")
        return features

    def _for_glosses(self, glosses: tuple[str, ...], stem: str) -> tuple[str, str, Label]:
        """Return a chain's gloss and tag, and the features that do not depend on its spelling."""
        tags = [self.morphology.tag(gloss) for gloss in glosses] or ["?"]
        gloss, tag = join_gloss(glosses), join_gloss(tags)
        affixes = [part for name in tags if name != PLACEHOLDER for part in (name, *name.split("."))]
        parts = dict.fromkeys(["=" + tag, "==" + gloss, *glosses, *affixes])
        own = [f"tags {a} {b} {c}" for a, b, c in zip(["#", *tags], tags, [*tags[1:], "#"], strict=False)]
        own += [f"pair {left} {right}" for left, right in pairwise(glosses)]
        own += [f"stem {stem} {name}" for name in tags if stem]
        links = ["L" + gloss, "T" + tag, "F" + tags[0], "E" + tags[-1]]
        return gloss, tag, Label(hashed(parts), hashed(own), hashed(links))

    def _guesses(self, column: list[Candidate], word: Word, translation: Translation, place: float) -> list[Candidate]:
        """Fill unknown stems: with words of the translation, with the stem itself, and with a catch-all gloss."""
        frames = [(rank, frame) for rank, frame in enumerate(column) if frame.stem == PLACEHOLDER]
        if not frames:
            return []
        taken, found = {candidate.gloss for candidate in column}, []
        capital, lexical = word.form.lstrip(EDGE_PUNCTUATION)[:1].isupper(), self.morphology.lexical
        for order, (rank, frame) in enumerate(frames):
            fillers = [_Filler(gloss, (1.0, 0, 0, 0, 0, 0), ("open",)) for gloss in self.morphology.open_glosses]
            at, (parts, own, links) = frame.stem_place, frame.label
            piece, before, after = frame.units[at].piece, frame.units[:at], frame.units[at + 1 :]
            if order < 2 or rank < 4:
                fillers += self._translated(translation, place, piece, 6 if rank + order < 4 else 2)
                fillers += _copied(translation, piece, capital)
            glosses = [unit.gloss for unit in frame.units]
            for gloss, measures, cues in fillers:
                glosses[at] = gloss
                whole = join_gloss(glosses) if gloss else ""
                if whole and whole not in taken:
                    taken.add(whole)
                    cued = hashed([f"{cue} {frame.tag}" for cue in (*cues, "fills " + gloss)])
                    guess = array("f", (*measures, capital and gloss.istitle(), capital != gloss.istitle()))
                    label = Label(parts + _ORIGINS[cues[0][:4]], own + cued, links)
                    units = (*before, GlossUnit(piece, "", gloss), *after)
                    found.append(Candidate(units, whole, frame.tag, lexical(gloss), label, frame.measures, at, guess))
        return found

    def _translated(self, translation: Translation, place: float, piece: str, limit: int) -> Iterator[_Filler]:
        for gloss, at, alike in translation.spare(place, piece, limit):
            said = translation.words[at]
            count = log1p(self.dictionary.word_counts.get(said, 0)) / 2
            cues = "ending " + said[-2:], "after " + (translation.words[at - 1] if at else "")
            yield _Filler(gloss, (0, 0, 1, alike, self.dictionary.content(said), count), cues)


def _copied(translation: Translation, piece: str, capital: bool) -> Iterator[_Filler]:
    """Gloss a stem with itself, as names and loans are."""
    for copy in dict.fromkeys([piece.lstrip("="), plain(piece.lstrip("="))]):
        yield _Filler(copy.capitalize() if capital else copy, (0, 1, 0, translation.echo(copy), 0, 0), ("copy",))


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
