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
from fstkit.igt.glosser.morphology import GlossedWord, Morphology
from fstkit.igt.glosser.translation import Link, WordLinks
from fstkit.interlinear.inventory import PLACEHOLDER, Inventory
from fstkit.interlinear.sentence import Sentence, Word, is_punctuation

BATCH = 500


@dataclass(frozen=True)
class View:
    """What was learnt for one kind of input: written words, or segmented ones."""

    entries: Mapping[GlossedWord, int]
    weights: crf.Weights


@dataclass(frozen=True)
class Glosser:
    """A trained glosser. `segmented` is None if the corpus had no segmentation; `grammar` is a name or path.

    `bare_punctuation` says that the linguist does not gloss punctuation.
    """

    inventory: Inventory
    links: Mapping[Link, int]
    written: View
    segmented: View | None
    grammar: str = ""
    bare_punctuation: bool = False
    grammar_options: RecipeOptions = field(default_factory=RecipeOptions)

    @cached_property
    def _analyzer(self) -> Analyzer | None:
        return load_analyzer(self.grammar, self.grammar_options)

    @cached_property
    def _written(self) -> Proposer:
        return make_proposer(self.written.entries, self.links, self.inventory, False, self._analyzer)

    @cached_property
    def _segmented(self) -> Proposer:
        assert self.segmented
        return make_proposer(self.segmented.entries, self.links, self.inventory, True, self._analyzer)

    @collector_paused()
    def gloss(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Give each word that has no gloss one, with a confidence. What the words already have is kept."""
        glossed = list(sentences)
        for start in track("Glossing", range(0, len(glossed), BATCH)):
            batch = [at for at, one in enumerate(glossed[start : start + BATCH], start) if not one.has_stray_glosses]
            # Written words go first, so that segmented ones have segmented neighbours.
            for view in filter(None, (self.written, self.segmented)):
                todo = [at for at in batch if any(self._view_for(word) is view for word in glossed[at].words)]
                for at, done in zip(todo, self._gloss([glossed[at] for at in todo], view), strict=True):
                    glossed[at] = done
        return glossed

    def _view_for(self, word: Word) -> View | None:
        if word.gloss or (self.bare_punctuation and is_punctuation(word.form + word.segmentation)):
            return None
        if self.segmented and word.segmentation:
            return self.segmented
        return self.written if word.form else None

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


def make_proposer(
    entries: Mapping[GlossedWord, int],
    links: Mapping[Link, int],
    inventory: Inventory,
    segmented: bool,
    analyzer: Analyzer | None,
) -> Proposer:
    return Proposer(Morphology(entries, inventory, segmented), WordLinks(links), analyzer)
