"""The analyzer that `--model` gives."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Unpack

from fstkit.analyzer.analogy import AnalogyGuesser, Lemmas
from fstkit.analyzer.corpus import read_types
from fstkit.analyzer.first_weighing import FirstWeighing
from fstkit.analyzer.grammar_guesses import GrammarGuesser
from fstkit.analyzer.hypotheses import Guesser
from fstkit.analyzer.learning import divided
from fstkit.analyzer.model_fit import check_fit
from fstkit.analyzer.model_folder import MODEL_FILE, STATISTICS_FILE
from fstkit.analyzer.model_votes import Vote, Voter
from fstkit.analyzer.ranking import Ranker, in_order
from fstkit.analyzer.siblings import Siblings
from fstkit.analyzer.statistics import Statistics, load_statistics
from fstkit.analyzer.weighing import MAX_GUESSES, Case, Guess, Scales, bare_cases
from fstkit.collector import collector_paused
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input, suggest
from fstkit.files import StrPath
from fstkit.grammar.alphabet import nfc
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import BATCH
from fstkit.machine.text import AnalyzedWord
from fstkit.neural.requirements import require_torch
from fstkit.neural.stored import MODEL

PARTS = ("grammar", "guesser", "neural")
THRESHOLD = 0.5
"""By default a guess is shown if it is more likely right than wrong."""
TOGETHER, UNKNOWN_TOGETHER = 100_000, 10_000
"""The most words that are analysed together, and the most distinct ones among them that the grammar lacks."""


class Analyzer:
    """`only` is `grammar`, `guesser` (the grammar, then the guesser) or `neural` (the model alone).

    Words that are analysed together are evidence for each other's guesses, and so are the words of a `corpus`.
    Guesses whose confidence is under `threshold` are left out. Its default is `THRESHOLD` where confidences are
    calibrated, and 0 for the model alone or one of the first release. The grammar's own analyses always stay.
    """

    def __init__(
        self,
        language: Language,
        statistics: Statistics,
        model: StrPath | None = None,
        *,
        only: str | None = None,
        threshold: float | None = None,
        corpus: Sequence[str] = (),
    ) -> None:
        if only not in (None, *PARTS):
            raise bad_input(f"the analyzer has no part `{only}`", suggest(str(only), PARTS))
        if threshold is None:
            threshold = THRESHOLD if statistics.weights and only != "neural" else 0.0
        self.language, self.machine, self.statistics = language, language.machine, statistics
        self.model, self._only, self._threshold = model, only, threshold
        self._ranker, self._corpus = Ranker(self.machine, statistics), corpus
        self.has_withheld = False
        """Whether a word has got no answer because all its guesses were unlikely."""

    def analyze(self, word: str) -> list[Analysis]:
        """Return a word's analyses, best first, each with its origin and confidence."""
        return next(self.analyze_many([word]))

    def analyze_many(self, words: Iterable[str]) -> Iterator[list[Analysis]]:
        """Yield the analyses of each word. Give a whole text at once: a new lemma's forms support each other."""
        rest = iter(words)
        while known := self._looked_up(rest):
            lacking = list({word: None for word, found in known if word and not found})
            guessed = dict(zip(lacking, self._guesses(lacking), strict=True)) if self._only != "grammar" else {}
            for word, found in known:
                yield found or [replace(analysis, word=word) for analysis in guessed.get(word, [])]

    def _looked_up(self, words: Iterator[str]) -> list[AnalyzedWord]:
        """Take as many words as are weighed together, and give them the grammar's analyses."""
        taken: list[AnalyzedWord] = []
        lacking: set[str] = set()
        keep_order = not self.statistics.is_unfitted
        while len(taken) < TOGETHER and len(lacking) < UNKNOWN_TOGETHER and (batch := list(islice(words, BATCH))):
            for word, found in zip(batch, self.machine.analyze_many(batch), strict=True):
                if found and self._only != "neural":
                    taken.append(AnalyzedWord(word, in_order(found, self._ranker, keep_order=keep_order)))
                else:
                    taken.append(AnalyzedWord(word, []))
                    lacking.add(word)
        return taken

    @cached_property
    def scales(self) -> Scales | None:
        """What weighs guesses, if the language has a guesser."""
        statistics = self.statistics
        guesser: Guesser
        if self.language.has_grammar:
            guesser = GrammarGuesser(self.language, statistics)
        elif statistics.patterns and self.machine.is_imported:
            guesser = AnalogyGuesser(self.machine, Lemmas(self.machine), statistics.patterns)
        else:
            return None
        return Scales(guesser, statistics.weights)

    @collector_paused()
    def _guesses(self, typed: Sequence[str]) -> list[list[Analysis]]:
        """Return the guesses that reach the threshold, for words that the grammar lacks."""
        if not typed:
            return []
        words = [nfc(self.machine.orthography.fold(word)) for word in typed]
        if self._only == "neural" or not self.scales:
            votes = self._votes(words)
            found = [[replace(options[0].analysis, confidence=min(p, 1.0)) for options, p in each] for each in votes]
        elif self.statistics.is_unfitted:
            found = list(map(self._first_weighing.weighed, words, self.language.guess_many(words), self._votes(words)))
        else:
            return self._weighed(self.scales, words, [word[:1].isupper() for word in typed])
        return [[a for a in each[:MAX_GUESSES] if (a.confidence or 0) >= self._threshold] for each in found]

    def _weighed(self, scales: Scales, words: Sequence[str], capitals: Sequence[bool]) -> list[list[Analysis]]:
        distinct = list(dict.fromkeys(words))
        proposed = dict(zip(distinct, map(Case, distinct, scales.guesser.propose(distinct)), strict=True))
        siblings = scales.siblings(list(proposed.values()), self._corpus_siblings)
        weighed = self.weigh([proposed[word] for word in words], siblings, capitals)
        found = []
        for word, guesses in zip(words, weighed, strict=True):
            found.append(list(islice(self._analyses(scales.guesser, word, guesses), MAX_GUESSES)))
            self.has_withheld |= bool(guesses) and not found[-1]
        return found

    def weigh(
        self, cases: Sequence[Case], siblings: Siblings, capitals: Sequence[bool]
    ) -> Iterator[list[tuple[Guess, float]]]:
        """Yield what `Scales.weigh` makes of some cases once the neural model has voted."""
        assert self.scales
        for start in range(0, len(cases), BATCH):
            batch = cases[start : start + BATCH]
            votes = self._votes([case.word for case in batch])
            voted = [case.with_votes(own, self.scales.guesser) for case, own in zip(batch, votes, strict=True)]
            yield from self.scales.weigh(voted, siblings, capitals[start : start + BATCH])

    def _analyses(self, guesser: Guesser, word: str, guesses: Iterable[tuple[Guess, float]]) -> Iterator[Analysis]:
        """Yield one of those that look alike, as the same root does in two classes."""
        seen = set()
        for guess, confidence in guesses:
            if confidence >= self._threshold:
                for candidate in guess.candidates:
                    analysis = guesser.analysis(word, candidate)
                    if (looks := (analysis.gloss, analysis.tags, analysis.unimorph)) not in seen:
                        seen.add(looks)
                        yield replace(analysis, confidence=confidence)

    def _votes(self, words: Sequence[str]) -> list[list[Vote]]:
        return self._voter.votes(words) if self.model and self._only != "guesser" else [[] for _ in words]

    @cached_property
    def _corpus_siblings(self) -> Siblings | None:
        if not self._corpus or not self.scales:
            return None
        unknown = divided(self.language, self._corpus).unknown
        return self.scales.siblings(bare_cases(self.scales.guesser, unknown))

    @cached_property
    def _first_weighing(self) -> FirstWeighing:
        return FirstWeighing(self.language, self.statistics)

    @cached_property
    def _voter(self) -> Voter:
        require_torch()
        from fstkit.neural.network_files import load_network

        assert self.model
        return Voter(self.language, load_network(self.model))


def load_analyzer(
    grammar: LanguageLike,
    model: StrPath,
    *,
    only: str | None = None,
    threshold: float | None = None,
    corpus: StrPath | None = None,
    **options: Unpack[RecipeOptions],
) -> Analyzer:
    """Return the analyzer for a grammar, as it is now, and the folder that `bootstrap` wrote.

    The words of a `corpus` are evidence for guesses, beside those that are analysed.
    """
    folder = Path(model)
    if not all((folder / name).is_file() for name in (MODEL_FILE, STATISTICS_FILE)):
        raise bad_input("this folder has no finished model", "Run `fstkit bootstrap` with it as `-o`.", folder)
    if find_spec("safetensors"):  # the network is loaded only when a word needs it, which may be far into a text
        MODEL.verify(folder / MODEL_FILE)
    language, statistics = open_language(grammar, **options), load_statistics(folder / STATISTICS_FILE)
    check_fit(language, statistics, folder)
    words = read_types(language, corpus) if corpus else []
    return Analyzer(language, statistics, folder / MODEL_FILE, only=only, threshold=threshold, corpus=words)
