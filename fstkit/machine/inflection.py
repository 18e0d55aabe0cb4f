"""Generating a lemma's words from UniMorph features."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from fstkit.errors import suggest
from fstkit.machine.analysis import SPELLED_KINDS, Analysis, Morph
from fstkit.machine.competition import Atoms, Competition, requested
from fstkit.machine.lemmas import StemLexicon
from fstkit.machine.lookup import MAX_PATHS, MAX_WORD_LENGTH
from fstkit.machine.walk import Monitor, MorphWalk
from fstkit.orthography.letters import nfc, nfd

MAX_UNASKED = 4
"""The most morphs that a word may have although no feature asks for them: deriving ones, and those before them."""


class _Progress(NamedTuple):
    shown: Atoms = frozenset()
    unasked: int = 0


class _Showing(Monitor[_Progress]):
    """Accepts the words that may show the features, and have a given number of morphs that none of them asks for."""

    def __init__(self, roots: frozenset[str], wanted: Atoms, unasked: int) -> None:
        self._roots, self._wanted, self._unasked = roots, wanted, unasked

    def roots(self, memory: _Progress) -> frozenset[str]:
        return self._roots

    def after_morph(self, memory: _Progress, morph: Morph) -> _Progress | None:
        own = requested(morph.features)
        if morph.kind == "root" or morph.is_piece or morph.kind == "hidden":
            is_asked = own <= self._wanted or morph.kind == "root"
        else:
            is_asked = bool(own) and own <= self._wanted and not morph.derives and morph.kind not in SPELLED_KINDS
        if not is_asked and memory.unasked == self._unasked:
            return None
        possible = own.union(*(requested(features) for _, features in morph.unmarked))
        return _Progress(memory.shown | (possible & self._wanted), memory.unasked + (not is_asked))

    def accepts(self, memory: _Progress) -> bool:
        return memory == (self._wanted, self._unasked)


class Inflector:
    """`competition` is None unless the grammar's morphs compete, and then lists the features that none shows."""

    def __init__(self, walk: MorphWalk, competition: tuple[str, ...] | None) -> None:
        self._walk = walk
        self._competition = None if competition is None else Competition(walk, competition)

    def inflect(self, lemma: str, features: str) -> list[Analysis]:
        """Return the analyses of a lemma that have these features, in any order, the best first."""
        lemma, wanted = nfc(" ".join(lemma.split())), requested(features)
        if len(lemma) > MAX_WORD_LENGTH or not wanted <= self._known:
            return []
        found = self._competition.winners(lemma, wanted) if self._competition else self._exact(lemma, wanted)
        return sorted(found, key=lambda analysis: (analysis.rank, analysis.word))

    def hint(self, lemma: str, features: str) -> str:
        """Say why a lemma may have no word with some features."""
        if unknown := sorted(requested(features) - self._known):
            return f"No morph has the feature `{unknown[0]}`. {suggest(unknown[0], sorted(self._known))}"
        if not any(self._roots_in(lemma)):
            return f"No root has the headword `{lemma}`."
        return "Check the part of speech, and that no feature is missing: `analyze --format unimorph` shows a word's."

    @cached_property
    def _morphs(self) -> list[Morph]:
        return [symbol.morph for symbol in self._walk.lexicon.symbols if symbol.morph]

    @cached_property
    def _known(self) -> Atoms:
        labels = {morph.features for morph in self._morphs}
        labels |= {features for morph in self._morphs for _, features in morph.unmarked}
        labels |= {root.features for root in self._walk.lexicon.roots.values() if root.features}
        return frozenset().union(*map(requested, labels), self._competition.features if self._competition else ())

    @cached_property
    def _headwords(self) -> frozenset[str]:
        return frozenset(nfd(headword) for headword, _ in self._walk.lexicon.roots)

    def _exact(self, lemma: str, wanted: Atoms) -> list[Analysis]:
        """Find the words whose features are just these, with as few other morphs as can be."""
        roots = frozenset(self._roots_in(lemma))
        for unasked in range(MAX_UNASKED + 1 if roots else 0):
            paths = self._walk.analyses(_Showing(roots, wanted, unasked), start=_Progress())
            found = [
                one for one in islice(paths, MAX_PATHS) if one.lemma == lemma and requested(one.unimorph) == wanted
            ]
            if found:
                return found
        return []

    def _roots_in(self, lemma: str) -> Iterator[str]:
        """Yield the headwords, decomposed, that a lemma is or is made of."""
        if nfd(lemma) in self._headwords:
            yield nfd(lemma)
        if isinstance(self._walk.lexicon, StemLexicon):
            for stem in self._walk.lexicon.stems_of(lemma):
                yield from (nfd(morph.headword) for morph in stem.morphs if morph.headword)
