"""The analyses that no one could tell from a given one by the word alone, worked out from the grammar."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from fstkit.grammar.alphabet import nfd
from fstkit.language import Language
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.steps import FINISH, Stretch
from fstkit.machine.symbols import LETTER, OPEN, ROOT

END = "\tend"
"""Stands among slots for the end of the word."""


def syncretic(language: Language, analysis: Analysis) -> list[Analysis]:
    """Return the analysis, and those with the same root whose morphs are spelled alike, slot by slot.

    The root keeps its class but not its other features, since Lane and Bird count an intransitive and a transitive
    prefix of one spelling as syncretic. An imported transducer has no slots, so nothing in it counts as syncretic.
    """
    if not language.has_grammar:
        return [analysis]
    spellings = language.guesser.realize(analysis.ids)
    spelled = next((a for a in spellings if a.word == analysis.word), spellings[0] if spellings else None)
    if not spelled:
        return [analysis]
    root, search = analysis.root, _search_of(language)
    classes = {root.inflection} if root.is_guessed else search.classes.get(root.name, set())
    alike = [
        other
        for other in search.alike(spelled)
        if other.lemma == analysis.lemma and (other.root.id == root.id or _has_class(other.root, classes))
    ]
    alike.sort(key=lambda other: (other.rank, other.segmentation, other.root.id, other.gloss))
    return [analysis] + [
        replace(other, morphs=tuple(root if morph.kind == "root" else morph for morph in other.morphs))
        for other in alike
    ]


def are_alike(one: Analysis, other: Analysis) -> bool:
    """Say whether two analyses of a word by the grammar have one root, and morphs that are spelled alike."""
    is_exact = one.origin == other.origin == "grammar" and not one.root.is_imported
    return is_exact and (one.root.id, one.lemma) == (other.root.id, other.lemma) and _shape(one) == _shape(other)


def _has_class(root: Morph, classes: set[str]) -> bool:
    return root.is_guessed and root.inflection in classes


def _shape(analysis: Analysis) -> list[tuple[str, str]]:
    return [(morph.slot, morph.surface) for morph in analysis.morphs]


class _Way(NamedTuple):
    """A stretch up to a morph's symbol, a root's letter or the end. `displaces` says that it opens an infix or copy."""

    stretch: Stretch
    is_letter: bool
    takes_text: bool
    displaces: bool


class _Reached(NamedTuple):
    """A path with so many `morphs`, which have `taken` so many characters. That is None once some are displaced."""

    path: Stretch
    morphs: int
    taken: int | None


class _AlikeSearch:
    """Follows the guesser along one word and one sequence of slots. A long word has thousands of other guesses."""

    def __init__(self, language: Language) -> None:
        self._steps, self._lexicon = language.guesser.steps, language.guesser.lexicon
        self.classes: dict[str, set[str]] = {}
        for root in language.grammar.roots:
            self.classes.setdefault(root.name, set()).add(root.inflection)
        self._spelled_slots = {s.morph.slot for s in self._lexicon.symbols if s.morph and s.role == ROOT}
        self._ways = cache(self._ways_by_text)

    def alike(self, analysis: Analysis) -> Iterator[Analysis]:
        """Yield the analyses of the same word whose morphs have the same slots and surfaces."""
        word, shape = nfd(analysis.word), _shape(analysis)
        wanted = [*((slot, nfd(surface)) for slot, surface in shape), (END, "")]
        pending = [_Reached(Stretch(0), 0, 0)]
        while pending:
            path, morphs, taken = pending.pop()
            if morphs < len(wanted):
                pending += self._onward(word, *wanted[morphs], _Reached(path, morphs, taken))
            elif path.text == word and _shape(other := self._lexicon.decode(word, path.events)) == shape:
                yield other

    def _onward(self, word: str, slot: str, surface: str, reached: _Reached) -> Iterator[_Reached]:
        path, morphs, taken = reached
        lengths, ways = self._ways(path.target, slot)
        start = len(path.text)
        for length in lengths:
            end = start + length
            if end > len(word):
                return
            for stretch, is_letter, takes_text, displaces in ways.get(word[start:end], ()):
                if taken is None or displaces:
                    yield _Reached(path.then(stretch), morphs + (not is_letter), None)
                elif not (is_letter or takes_text) or word[taken:end] in surface:
                    yield _Reached(path.then(stretch), morphs + (not is_letter), end if takes_text else taken)

    def _ways_by_text(self, state: int, slot: str) -> tuple[list[int], dict[str, list[_Way]]]:
        """Return the ways from a state towards a morph of a slot, and the lengths of their texts."""
        symbols, ways = self._lexicon.symbols, dict[str, list[_Way]]()
        for number, stretches in self._steps[state].items():
            symbol = symbols[number]
            is_letter = number != FINISH and symbol.role == LETTER
            if slot in self._spelled_slots if is_letter else slot == (symbol.morph.slot if symbol.morph else END):
                for stretch in stretches:
                    displaces = any(symbols[passed].role == OPEN for passed, _ in stretch.events)
                    ways.setdefault(stretch.text, []).append(_Way(stretch, is_letter, symbol.takes_text, displaces))
        return sorted(set(map(len, ways))), ways


_search_of = lru_cache(maxsize=2)(_AlikeSearch)
