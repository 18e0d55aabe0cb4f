"""A trained glosser, and how it glosses sentences."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from unicodedata import normalize

import fstkit
from fstkit.collector import collector_paused
from fstkit.compiler.recipes import RecipeOptions
from fstkit.files import track
from fstkit.igt import crf
from fstkit.igt.glosser.candidates import Analyzer, Candidate, Proposer
from fstkit.igt.glosser.cutting import MAX_LETTERS, join_morphs
from fstkit.igt.glosser.listed import ListedMorph, listed_units
from fstkit.igt.glosser.morphology import GlossedWord, Morphology
from fstkit.igt.glosser.translation import Link, WordLinks
from fstkit.igt.guesses import asides, is_number, without_guesses
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.inventory import PLACEHOLDER, Inventory
from fstkit.interlinear.morph_cells import bare
from fstkit.interlinear.sentence import Guessed, Sentence, Word, is_punctuation

BATCH = 500
Scored = tuple[Candidate, float]


@dataclass(frozen=True)
class View:
    """What was learnt for one kind of input: written words, or segmented ones."""

    entries: Mapping[GlossedWord, int]
    weights: crf.Weights


@dataclass(frozen=True)
class Glosser:
    """A trained glosser. `segmented` is None if the corpus had no segmentation; `grammar` is a name or path.

    `bare_punctuation` says that the linguist does not gloss punctuation. `listed` holds a dictionary's morphs.
    `conventions` are the habits of the training files, for `open_file` and `write` to follow.
    """

    inventory: Inventory
    links: Mapping[Link, int]
    written: View
    segmented: View | None
    grammar: str = ""
    bare_punctuation: bool = False
    grammar_options: RecipeOptions = field(default_factory=RecipeOptions)
    listed: Sequence[ListedMorph] = ()
    conventions: Conventions = field(default_factory=Conventions)

    @cached_property
    def known_words(self) -> set[str]:
        return {entry.key for entry in self.written.entries}

    @cached_property
    def _known_morphs(self) -> set[tuple[str, str]]:
        pairs = {(bare(unit.morph).lower(), bare(unit.gloss)) for entry in self.written.entries for unit in entry.units}
        return pairs | {(bare(morph.morph).lower(), bare(morph.gloss)) for morph in self.listed}

    @cached_property
    def _glosses_numbers(self) -> bool:
        return any(map(is_number, self.known_words))

    @cached_property
    def _analyzer(self) -> Analyzer | None:
        return load_analyzer(self.grammar, self.grammar_options)

    def check_grammar(self) -> None:
        """Build the grammar now, if there is one, so that its errors do not wait for the first word."""
        if self._analyzer:
            self._analyzer("")

    @cached_property
    def written_proposer(self) -> Proposer:
        return self.proposer(self.written.entries, self.links, segmented=False)

    @cached_property
    def segmented_proposer(self) -> Proposer:
        assert self.segmented
        return self.proposer(self.segmented.entries, self.links, segmented=True)

    def proposer(self, entries: Mapping[GlossedWord, int], links: Mapping[Link, int], *, segmented: bool) -> Proposer:
        """Make a proposer that knows some words and links, with the glosser's dictionary and grammar."""
        listed = listed_units(self.listed, segmented=segmented, with_morphs=bool(self.segmented))
        return Proposer(Morphology(entries, self.inventory, segmented, listed), WordLinks(links), self._analyzer)

    @collector_paused()
    def gloss(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Gloss each word that the linguist has not, with a confidence. Earlier guesses are redone."""
        glossed = [without_guesses(sentence, lambda: self._known_morphs) for sentence in sentences]
        for start in track("Glossing", range(0, len(glossed), BATCH)):
            batch = [at for at, one in enumerate(glossed[start : start + BATCH], start) if not one.has_stray_glosses]
            # Written words go first, so that segmented ones have segmented neighbours.
            for view in filter(None, (self.written, self.segmented)):
                todo = {at: places for at in batch if (places := self._places(glossed[at], view))}
                for at, columns in zip(todo, self._score([glossed[at] for at in todo], view), strict=True):
                    glossed[at] = self._with_best(glossed[at], todo[at], columns)
        return glossed

    def rank(self, sentence: Sentence, limit: int) -> list[list[Word]]:
        """List up to `limit` glosses for each word, the best first. A word that needs no gloss has none."""
        ranked: list[list[Word]] = [[] for _ in sentence.words]
        for view in filter(None, (self.written, self.segmented)):
            places = self._places(sentence, view)
            if places:
                (columns,) = self._score([sentence], view)
                for at in places:
                    ranked[at] = [self._glossed(sentence.words[at], *item) for item in _ranked(columns[at])[:limit]]
        return ranked

    def _places(self, sentence: Sentence, view: View) -> list[int]:
        """Return the places of the words that a view is to gloss."""
        places = [at for at, word in enumerate(sentence.words) if self._view_for(word) is view]
        left_alone = asides(sentence.words, self._is_known) if places else set()
        return [at for at in places if at not in left_alone]

    def _is_known(self, key: str) -> bool:
        return key in self.known_words or (self._glosses_numbers and is_number(key))

    def _view_for(self, word: Word) -> View | None:
        if word.gloss or (self.bare_punctuation and is_punctuation(word.form + word.segmentation)):
            return None
        if self.segmented and word.segmentation:
            return self.segmented
        return self.written if word.form else None

    def _with_best(self, sentence: Sentence, places: Sequence[int], columns: Sequence[Sequence[Scored]]) -> Sentence:
        words = list(sentence.words)
        for at in places:
            best, chance = _ranked(columns[at])[0]
            words[at] = self._glossed(words[at], best, round(chance, 2))
        return replace(sentence, words=tuple(words))

    def _score(self, sentences: Sequence[Sentence], view: View) -> Iterator[list[list[Scored]]]:
        """Yield, for each sentence, the candidates of each word with their probabilities."""
        if not sentences:
            return
        proposer = self.written_proposer if view is self.written else self.segmented_proposer
        proposer.prepare(sentences)
        builder = crf.LatticeBuilder()
        proposals = [proposer.add(builder, sentence, training=False) for sentence in sentences]
        chances = iter(crf.marginals(builder.build(), view.weights).tolist())
        for columns in proposals:
            yield [list(zip(column, chances, strict=False)) for column in columns]

    def _glossed(self, word: Word, candidate: Candidate, chance: float) -> Word:
        segmentation = word.segmentation
        if not segmentation and (self.segmented or any(unit.morph for unit in candidate.units)):
            segmentation = join_morphs([unit.morph or unit.piece for unit in candidate.units])
        confidence = 0.0 if candidate.stem == PLACEHOLDER else chance
        guessed = Guessed.GLOSS if word.segmentation else Guessed.ANALYSIS
        return Word(word.form, segmentation, candidate.gloss, word.pos, confidence, guessed)


def _ranked(scored: Sequence[Scored]) -> list[Scored]:
    """Sort candidates by how likely they are to be right, or at least to have the right tags."""
    if len(scored) == 2 and not scored[1][0].chain:
        return [scored[0]]
    tags: dict[str, float] = {}
    for candidate, chance in scored:
        tags[candidate.tag] = tags.get(candidate.tag, 0) + chance
    real = [item for item in scored if item[0].chain]
    worths = [(0.01 if one.stem == PLACEHOLDER else chance) + 0.3 * tags[one.tag] for one, chance in real]
    return [real[at] for at in sorted(range(len(real)), key=worths.__getitem__, reverse=True)]


def load_analyzer(grammar: str, options: RecipeOptions) -> Analyzer | None:
    if not grammar:
        return None
    machine = fstkit.load(grammar, **options)
    tokenizer = machine.orthography.tokenizer()

    @lru_cache(1 << 16)
    def analyze(form: str) -> list[tuple[str, str]]:
        words = tokenizer.words(form) if len(form) <= MAX_LETTERS else []  # without its quotation marks
        analyses = machine.analyze(words[0]) if len(words) == 1 else []
        return [(normalize("NFC", one.segmentation), normalize("NFC", one.gloss)) for one in analyses]

    return analyze
