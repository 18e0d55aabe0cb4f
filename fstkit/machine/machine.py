"""A built grammar, ready to analyse and generate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from fstkit.errors import Problem
from fstkit.machine.acceptor import Acceptor
from fstkit.machine.analysis import Analysis
from fstkit.machine.automaton import Automaton
from fstkit.machine.lookup import SEARCH, Paths, find_paths
from fstkit.machine.symbols import Lexicon
from fstkit.orthography.letters import nfc, nfd
from fstkit.orthography.orthography import Orthography
from fstkit.orthography.respelling import Likeness

if TYPE_CHECKING:
    from fstkit.machine.bulk_analyses import BulkAnalyzer
    from fstkit.machine.bulk_generation import BulkGenerator
    from fstkit.machine.bulk_spelling import BulkSpeller
    from fstkit.machine.generation import Generator
    from fstkit.machine.inflection import Inflector
    from fstkit.machine.renderings import Renderings
    from fstkit.machine.steps import Steps
    from fstkit.machine.walk import MorphWalk

BATCH = 2048
LONG_LIST = 8 * BATCH
"""A longer list is worth a second thread. Other iterables are not read so far ahead."""
MIN_BULK = 16
WORDS_TO_LOAD = 200
"""About as many words as plain Python looks up in the time that the kernels take to load."""
WORDS_TO_COMPILE = 5000
"""From so many words on, the kernels are compiled, which takes some seconds once after an install."""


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
    stored_in: str | None = None
    competition: tuple[str, ...] | None = None

    @property
    def files(self) -> list[str]:
        """The files that the machine came from, which nothing made from it may replace."""
        return [*self.sources, self.stored_in] if self.stored_in else list(self.sources)

    def __repr__(self) -> str:
        return f"<Machine {self.language!r}: {self.automaton.states:,} states>"

    def analyze(self, word: str) -> list[Analysis]:
        """Return a word's analyses: the lightest and then the shortest first, and a respelling's after the others."""
        return next(self.analyze_many([word]))

    def analyze_many(self, words: Iterable[str]) -> Iterator[list[Analysis]]:
        """Yield the analyses of each word in turn. For many words this is much faster than `analyze`."""
        if isinstance(words, list) and len(words) > LONG_LIST and self.takes_bulk(len(words)):
            yield from self._bulk.each(words[start : start + BATCH] for start in range(0, len(words), BATCH))
            return
        rest = iter(words)
        while batch := list(islice(rest, BATCH)):
            yield from self._bulk.analyses(batch) if self.takes_bulk(len(batch)) else self.decode_each(batch)

    def decode_each(self, words: Sequence[str]) -> list[list[Analysis]]:
        """Analyse words by decoding each path in plain Python. This defines what the bulk lookup has to give."""
        return [analyses for analyses, _ in self._read(words)]

    def takes_bulk(self, count: int, *, worth: int = 1) -> bool:
        """Say whether the bulk lookup pays for some more words, with the time that it takes to load or to compile.

        `worth` is how many plain lookups the work on each word is as long as.
        """
        total = self._looked_up + count * worth
        if count < MIN_BULK or total < WORDS_TO_LOAD:
            return False
        from fstkit.machine.bulk import is_compiled

        if total < WORDS_TO_COMPILE and not is_compiled():
            return False
        self._looked_up = total
        return True

    @cached_property
    def _bulk(self) -> BulkAnalyzer:
        from fstkit.machine.bulk_analyses import BulkAnalyzer

        return BulkAnalyzer(self)

    @cached_property
    def bulk_speller(self) -> BulkSpeller:
        from fstkit.machine.bulk_spelling import BulkSpeller

        return BulkSpeller(self)

    @cached_property
    def _bulk_generator(self) -> BulkGenerator:
        from fstkit.machine.bulk_generation import BulkGenerator

        return BulkGenerator(self)

    def masked(self, word: str) -> str:
        """Return a decomposed word as the automaton reads it."""
        return word

    def standardize(self, words: Iterable[str]) -> Iterator[str]:
        """Yield for each word the one spelling that stands for all its ways to be typed, and that reads as it does.

        `kala`, `Kala` and `KALA` give `kala`, but `Lea` stays if it is also a name. A variant spelling stays.
        """
        rest = iter(words)
        while batch := list(islice(rest, BATCH)):
            folded = {word: nfc(self.orthography.fold(word)) for word in batch}
            changed = [word for word in folded if folded[word] != word]
            read = dict(zip(changed, self._read(changed), strict=True))
            rivals = {word: [folded[word], *map(nfc, read[word].spellings)] for word in changed}
            texts = list({text for texts in rivals.values() for text in texts})
            ids = {text: _ids(found) for text, found in zip(texts, self.analyze_many(texts), strict=True)}
            for word in changed:
                alike = (text for text in rivals[word] if ids[text] == _ids(read[word].analyses))
                folded[word] = next(alike, nfc(word))
            yield from map(folded.__getitem__, batch)

    def generate(self, gloss: str) -> list[Analysis]:
        """Return an analysis for every word that a gloss line names. A root may be given by its headword."""
        by_word: dict[str, list[Analysis]] = {}
        for analysis in self._generate(gloss):
            by_word.setdefault(analysis.word, []).append(analysis)
        words = sorted(by_word, key=lambda word: (min(analysis.weight for analysis in by_word[word]), word))
        return [analysis for word in words for analysis in _distinct(by_word[word])]

    def inflect(self, gloss: str, features: str | None = None) -> list[str]:
        """Return every word that a gloss line names, or a lemma with UniMorph `features`, the lightest first."""
        if features is not None:
            return list(dict.fromkeys(analysis.word for analysis in self.inflector.inflect(gloss, features)))
        return list(dict.fromkeys(analysis.word for analysis in self.generate(gloss)))

    def inflect_many(self, glosses: Iterable[str]) -> Iterator[list[str]]:
        """Yield the words of each gloss line in turn. For many lines this is much faster than `inflect`."""
        rest = iter(glosses)
        while batch := list(islice(rest, BATCH)):
            found = self._bulk_generator.words(batch) if self.takes_bulk(len(batch)) else [None] * len(batch)
            for gloss, words in zip(batch, found, strict=True):
                yield self.inflect(gloss) if words is None else words

    def hint(self, gloss: str) -> str:
        """Say why a gloss line may name no word."""
        return self.generator.hint(gloss)

    def realize(self, ids: str) -> list[Analysis]:
        """Return an analysis for each way to spell the morphs that `Analysis.ids` lists."""
        return [self.lexicon.decode(path.text, path.events) for path in self.steps.spell(self.renderings.symbols(ids))]

    @cached_property
    def walk(self) -> MorphWalk:
        from fstkit.machine.walk import MorphWalk

        return MorphWalk(self.automaton, self.lexicon)

    @property
    def steps(self) -> Steps:
        return self.walk.steps

    @cached_property
    def renderings(self) -> Renderings:
        from fstkit.machine.renderings import Renderings

        return Renderings(self.lexicon.symbols)

    @cached_property
    def generator(self) -> Generator:
        from fstkit.machine.generation import Generator

        return Generator(self.walk)

    @cached_property
    def inflector(self) -> Inflector:
        from fstkit.machine.inflection import Inflector

        return Inflector(self.walk, self.competition)

    def _generate(self, gloss: str) -> list[Analysis]:
        return self.generator.generate(gloss)

    @cached_property
    def acceptor(self) -> Acceptor:
        return Acceptor(self.automaton, self.letters)

    @cached_property
    def punctuation(self) -> frozenset[str]:
        """The signs among the machine's characters that no correction of a word should bring in."""
        return frozenset()

    @cached_property
    def orthography(self) -> Orthography:
        headwords = (headword for headword, _ in self.lexicon.roots)
        return Orthography(self.letters, self.spelling, self.acceptor, headwords)

    def _read(self, words: Sequence[str]) -> Iterator[_Read]:
        """Look up words as they stand, and in the other spellings that they may stand for."""
        typed = {word: nfd(word) for word in words}
        exact = self._exact(list(typed.values()))
        others = {text: self.respellings(text, is_word=bool(found)) for text, found in exact.items()}
        respelled = self._exact([text for texts in others.values() for text in texts])
        for word in words:
            text = typed[word]
            found = [a if a.word == word else replace(a, word=word) for a in exact[text]]
            if not others[text]:
                yield _Read(found, ())
                continue
            for likeness in sorted(set(others[text].values())):
                origin = "grammar" if likeness is Likeness.SAME else "respelling"
                alike = (a for other, its in others[text].items() if its is likeness for a in respelled[other])
                known = _ids(found)
                found += [replace(a, word=word, origin=origin) for a in _distinct(alike) if a.ids not in known]
            yield _Read(found, [other for other in others[text] if respelled[other]])

    def respellings(self, word: str, *, is_word: bool) -> dict[str, Likeness]:
        """Return the other spellings to look up for a decomposed word."""
        if is_word and not (self.orthography.has_rival_readings and self.orthography.has_rivals(word)):
            return {}
        return self.orthography.respell(word)

    def _exact(self, words: Sequence[str]) -> dict[str, list[Analysis]]:
        if not words:
            return {}
        found = self.paths(words)
        spans = map(range, found.words[:-1].tolist(), found.words[1:].tolist())
        return {
            word: _distinct(self.lexicon.decode(word, found.events_of(path)) for path in span)
            for word, span in zip(words, spans, strict=True)
        }

    def paths(self, words: Sequence[str]) -> Paths:
        """Search for decomposed words, with the compiled search once that pays."""
        self._looked_up += len(words)
        pays = self._looked_up > WORDS_TO_COMPILE or (self._looked_up > WORDS_TO_LOAD and SEARCH.is_compiled)
        return find_paths(self.automaton, words, bulk=pays)


class _Read(NamedTuple):
    """A typed word's analyses, and the other spellings that gave some of them."""

    analyses: list[Analysis]
    spellings: Sequence[str]


def _ids(analyses: Iterable[Analysis]) -> set[str]:
    return {analysis.ids for analysis in analyses}


def _distinct(analyses: Iterable[Analysis]) -> list[Analysis]:
    """Sort analyses, and keep one of those that differ only in where the word is cut."""
    found = list(analyses)
    if len(found) < 2:
        return found
    best: dict[tuple[str, str, str], Analysis] = {}
    for analysis in sorted(found, key=lambda a: (a.rank, a.segmentation, a.root.id, a.gloss)):
        has_rings = any(morph.ring_ends for morph in analysis.morphs)
        best.setdefault((analysis.ids, analysis.gloss, analysis.unimorph if has_rings else ""), analysis)
    return list(best.values())
