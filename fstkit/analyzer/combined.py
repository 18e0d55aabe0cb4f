"""The analyzer that `--model` gives."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Unpack

from fstkit.analyzer.guesses import Guesses
from fstkit.analyzer.model_folder import MODEL_FILE, STATISTICS_FILE
from fstkit.analyzer.ranking import Ranker, shares
from fstkit.analyzer.regeneration import Regenerated, Regenerator, TagRegenerator, regenerator_for
from fstkit.analyzer.statistics import Statistics, keys_of, load_statistics
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input, suggest
from fstkit.files import StrPath
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import BATCH
from fstkit.neural.requirements import require_torch
from fstkit.neural.stored import MODEL

if TYPE_CHECKING:
    from fstkit.neural.network import Network

PARTS = ("grammar", "guesser", "neural")
MAX_GUESSES = 10

EDIT = math.log(0.002)
"""The cost of each character by which a reading's regenerated word differs from the real one."""
NEURAL_WEIGHT, NEURAL_FLOOR = 0.5, 0.001

Spelled = tuple[tuple[str, str], ...]


class _Vote(NamedTuple):
    """One of the model's readings of a word, as the analyses that it could be."""

    regenerated: list[Regenerated]
    probability: float


class Analyzer:
    """`only` is `grammar`, `guesser` (the grammar, then the guesser) or `neural` (the model alone).

    Guesses whose confidence is under `threshold` are left out. The grammar's own analyses always stay.
    """

    def __init__(
        self,
        language: Language,
        statistics: Statistics,
        model: StrPath | None = None,
        *,
        only: str | None = None,
        threshold: float = 0.0,
    ) -> None:
        if only not in (None, *PARTS):
            raise bad_input(f"the analyzer has no part `{only}`", suggest(str(only), PARTS))
        self.language, self.machine, self.statistics = language, language.machine, statistics
        self.model, self._only, self._threshold = model, only, threshold
        self._ranker = Ranker(self.machine, statistics)

    def analyze(self, word: str) -> list[Analysis]:
        """Return a word's analyses, best first, each with its origin and confidence."""
        return next(self.analyze_many([word]))

    def analyze_many(self, words: Iterable[str]) -> Iterator[list[Analysis]]:
        rest = iter(words)
        while batch := list(islice(rest, BATCH)):
            known = [self._ranked(analyses) for analyses in self.machine.analyze_many(batch)]
            if self._only == "neural":
                known = [[] for _ in batch]
            lacking = [word for word, found in zip(batch, known, strict=True) if word and not found]
            guessed = dict(zip(lacking, self.guess_many(lacking), strict=True)) if self._only != "grammar" else {}
            for word, found in zip(batch, known, strict=True):
                best = guessed.get(word, [])[:MAX_GUESSES]
                yield found or [replace(a, word=word) for a in best if (a.confidence or 0) >= self._threshold]

    def guess_many(self, words: Sequence[str]) -> Iterator[list[Analysis]]:
        """Yield all the guesses for words that the grammar lacks."""
        words = [nfc(self.machine.orthography.fold(word)) for word in words]
        readings = self._read(words) if words and self.model and self._only != "guesser" else [[] for _ in words]
        if self._only == "neural" or not self.language.has_grammar:
            for found in readings:
                yield [replace(options[0].analysis, confidence=min(chance, 1.0)) for options, chance in found]
        else:
            yield from map(self._weighed, words, self.language.guess_many(words), readings)

    def _ranked(self, analyses: list[Analysis]) -> list[Analysis]:
        """Sort by confidence, but keep respellings behind the analyses of the word as it was typed."""
        ranked = _by_confidence(analyses, [self._ranker.log_probability(analysis) for analysis in analyses])
        return sorted(ranked, key=lambda analysis: analysis.origin != "grammar")

    def _read(self, words: Sequence[str]) -> list[list[_Vote]]:
        """Return the model's readings, without those that have a morph which the grammar no longer has."""
        return [
            [
                _Vote(self._regenerator(word, units), probability)
                for units, probability in readings
                if all(self._regenerator.knows(unit.key) for unit in units)
            ]
            for word, readings in zip(words, self._network.read([nfd(word) for word in words]), strict=True)
        ]

    def _weighed(self, word: str, guesses: list[Analysis], readings: list[_Vote]) -> list[Analysis]:
        options = {a.ids: Regenerated(replace(a, origin="guesser"), 0) for a in guesses}
        votes: dict[Spelled, float] = {}
        for regenerated, probability in readings:
            spelled = _spelled(regenerated[0].analysis)
            votes[spelled] = votes.get(spelled, 0.0) + probability
            for option in regenerated:
                options.setdefault(option.analysis.ids, option)
        logs = []
        for analysis, edits in options.values():
            log = self._ranker.log_probability(analysis) + EDIT * edits
            logs.append(log + sum(self._guesses.log_weight(m, word) for m in analysis.morphs if m.is_guessed))
        if not logs:
            return []
        # The model has seen only words of the grammar's kind, so it has no say in whether this is one.
        belongs = 1 - shares([*logs, self._guesses.log_other(word)])[-1]
        analyses = [self._glossed(option.analysis) for option in options.values()]
        voted = [NEURAL_WEIGHT * math.log(votes.get(_spelled(analysis), 0.0) + NEURAL_FLOOR) for analysis in analyses]
        return _by_confidence(analyses, [log + vote for log, vote in zip(logs, voted, strict=True)], belongs)

    def _glossed(self, analysis: Analysis) -> Analysis:
        """Give a listed root's gloss to a guess that only changes its class or features."""
        root = analysis.root
        if not root.is_guessed or root.headword not in self._glosses:
            return analysis
        named = root._replace(gloss=self._glosses[root.headword])
        return replace(analysis, morphs=tuple(named if morph is root else morph for morph in analysis.morphs))

    @cached_property
    def _glosses(self) -> dict[str, str]:
        return {root.headword: root.gloss for root in reversed(list(self.machine.lexicon.roots.values()))}

    @cached_property
    def _guesses(self) -> Guesses:
        return Guesses(self.language.grammar, self.statistics)

    @cached_property
    def _regenerator(self) -> Regenerator | TagRegenerator:
        return regenerator_for(self.language.guesser)

    @cached_property
    def _network(self) -> Network:
        require_torch()
        from fstkit.neural.network_files import load_network

        assert self.model
        return load_network(self.model)


def load_analyzer(
    grammar: LanguageLike,
    model: StrPath,
    *,
    only: str | None = None,
    threshold: float = 0.0,
    **options: Unpack[RecipeOptions],
) -> Analyzer:
    """Return the analyzer for a grammar, as it is now, and the folder that `bootstrap` wrote."""
    folder = Path(model)
    if not all((folder / name).is_file() for name in (MODEL_FILE, STATISTICS_FILE)):
        raise bad_input("this folder has no finished model", "Run `fstkit bootstrap` with it as `-o`.", folder)
    if find_spec("safetensors"):  # the network is loaded only when a word needs it, which may be far into a text
        MODEL.verify(folder / MODEL_FILE)
    language, statistics = open_language(grammar, **options), load_statistics(folder / STATISTICS_FILE)
    if 2 * len(keys_of(language.machine).intersection(statistics.keys)) < len(statistics.keys):
        cause = "this model was made for another grammar: most of its morphs are not in this one"
        raise bad_input(cause, "Name that grammar, or run `fstkit bootstrap` for this one.", folder)
    return Analyzer(language, statistics, folder / MODEL_FILE, only=only, threshold=threshold)


def _spelled(analysis: Analysis) -> Spelled:
    return tuple((morph.key, morph.headword) for morph in analysis.morphs if morph.headword)


def _by_confidence(analyses: Sequence[Analysis], logs: Sequence[float], total: float = 1.0) -> list[Analysis]:
    if not analyses:
        return []
    ranked = sorted(zip(analyses, shares(logs), logs, strict=True), key=lambda item: -round(item[2], 9))
    return [replace(analysis, confidence=total * share) for analysis, share, _ in ranked]
