"""A built grammar, ready to analyse and generate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import ClassVar

from fstkit.errors import Problem
from fstkit.grammar.alphabet import nfd
from fstkit.machine.analysis import Analysis
from fstkit.machine.automaton import Automaton
from fstkit.machine.generation import Generator
from fstkit.machine.lookup import find_paths
from fstkit.machine.renderings import Renderings
from fstkit.machine.spelling import Speller
from fstkit.machine.steps import Steps
from fstkit.machine.symbols import Lexicon

BATCH = 1024
INTERPRETED_WORDS = 3000
"""About as many words as plain Python looks up in the time that numba takes to start."""


@dataclass(eq=False)
class Machine:
    """`letters` and `spelling` are decomposed. `sources` holds the digest of each file that it was built from."""

    language: str
    automaton: Automaton
    lexicon: Lexicon
    letters: tuple[str, ...]
    spelling: tuple[tuple[str, str], ...] = ()
    sources: Mapping[str, str] = field(default_factory=dict)
    warnings: tuple[Problem, ...] = ()
    is_imported: ClassVar[bool] = False
    _looked_up: int = field(default=0, repr=False)

    def __repr__(self) -> str:
        return f"<Machine {self.language!r}: {self.automaton.states:,} states>"

    def analyze(self, word: str) -> list[Analysis]:
        """Return a word's analyses: the fewest morphs first, and those of a respelling after the others."""
        return next(self.analyze_many([word]))

    def analyze_many(self, words: Iterable[str]) -> Iterator[list[Analysis]]:
        """Yield the analyses of each word in turn. For many words this is much faster than `analyze`."""
        rest = iter(words)
        while batch := list(islice(rest, BATCH)):
            typed = {word: nfd(word) for word in batch}
            exact = self._exact(list(typed.values()))
            others = {text: self._speller.standard(text, capitals=not found) for text, found in exact.items()}
            respelled = self._exact([text for texts in others.values() for text in texts])
            for word in batch:
                found = [a if a.word == word else replace(a, word=word) for a in exact[typed[word]]]
                more = _distinct(analysis for text in others[typed[word]] for analysis in respelled[text])
                ids = {analysis.ids for analysis in found} if more else set()
                yield found + [
                    replace(a, word=word, origin=self._origin(word, a.word)) for a in more if a.ids not in ids
                ]

    def generate(self, gloss: str) -> list[Analysis]:
        """Return an analysis for every word that a gloss line names. A root may be given by its headword."""
        by_word: dict[str, list[Analysis]] = {}
        for analysis in self._generate(gloss):
            by_word.setdefault(analysis.word, []).append(analysis)
        return [analysis for word in sorted(by_word) for analysis in _distinct(by_word[word])]

    def inflect(self, gloss: str) -> list[str]:
        """Return every word that a gloss line names, in alphabetical order."""
        return list(dict.fromkeys(analysis.word for analysis in self.generate(gloss)))

    def hint(self, gloss: str) -> str:
        """Say why a gloss line may name no word."""
        return self.generator.hint(gloss)

    def realize(self, ids: str) -> list[Analysis]:
        """Return an analysis for each way to spell the morphs that `Analysis.ids` lists."""
        return [self.lexicon.decode(path.text, path.events) for path in self.steps.spell(self.renderings.symbols(ids))]

    @cached_property
    def steps(self) -> Steps:
        return Steps(self.automaton, self.lexicon.symbols)

    @cached_property
    def renderings(self) -> Renderings:
        return Renderings(self.lexicon.symbols)

    @cached_property
    def generator(self) -> Generator:
        return Generator(self.steps, self.lexicon)

    def _generate(self, gloss: str) -> list[Analysis]:
        return self.generator.generate(gloss)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.automaton, self.spelling)

    def _origin(self, typed: str, standard: str) -> str:
        """Capitals alone, Turkish İ among them, make no respelling, unless the grammar has capitals of its own."""
        one, other = (nfd(text).upper().replace("I\u0307", "I") for text in (typed, standard))
        has_capitals = self.automaton.characters != self.automaton.characters.lower()
        return "grammar" if (one == other or not self.spelling) and not has_capitals else "respelling"

    def _exact(self, words: Sequence[str]) -> dict[str, list[Analysis]]:
        if not words:
            return {}
        self._looked_up += len(words)
        found = find_paths(self.automaton, words, bulk=self._looked_up > INTERPRETED_WORDS)
        spans, paths = found.words.tolist(), found.paths[: found.words[-1] + 1].tolist()
        events = found.events[: paths[-1]].tolist()

        def decode(word: str, path: int) -> Analysis:
            numbers = events[paths[path] : paths[path + 1]]
            return self.lexicon.decode(word, zip(numbers[::2], numbers[1::2], strict=True))

        return {w: _distinct(decode(w, p) for p in range(spans[i], spans[i + 1])) for i, w in enumerate(words)}


def _distinct(analyses: Iterable[Analysis]) -> list[Analysis]:
    """Sort analyses, and keep one of those that differ only in where the word is cut."""
    found = list(analyses)
    if len(found) < 2:
        return found
    best: dict[tuple[str, str], Analysis] = {}
    for analysis in sorted(found, key=lambda a: (a.rank, a.segmentation, a.root.id, a.gloss)):
        best.setdefault((analysis.ids, analysis.gloss), analysis)
    return list(best.values())
