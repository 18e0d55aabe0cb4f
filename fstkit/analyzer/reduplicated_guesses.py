"""Reading a word as a guessed root with a reduplicant, which no finite guesser can.

A stretch that repeats is taken out, and the guesser reads the rest. The interpreter then adds each reduplicant to that
analysis, and one that gives the word back is right.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations, islice
from typing import NamedTuple

from fstkit.analyzer.regeneration import cut_at
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.grammar.forms import Allomorph
from fstkit.grammar.interpreter.building import Builder
from fstkit.grammar.interpreter.selections import Choice, Layer, Selection
from fstkit.grammar.interpreter.violations import violations
from fstkit.grammar.model import Affix, Root, Template
from fstkit.language import MAX_GUESSED_LENGTH, Language
from fstkit.machine.analysis import Analysis, Morph, layer_numbers

MAX_REPEATS = 3


class _Repeat(NamedTuple):
    """A word without a stretch that repeats, and two letters that the stretch shares with the rest."""

    shorter: str
    shared: str


class Reduplicator:
    def __init__(self, language: Language) -> None:
        self._language, self._grammar = language, language.grammar
        positions = [position for template in self._grammar.templates for position in template.positions]
        affixes = [*self._grammar.affixes, *(position.default for position in positions if position.default)]
        self._affixes: dict[tuple[str, str, object], Affix] = {
            (affix.slot, affix.name, affix.source): affix for affix in affixes
        }
        morphs = [symbol.morph for symbol in language.machine.lexicon.symbols if symbol.morph]
        copies = {(m.slot, m.name, m.source): m for m in morphs if m.kind == "reduplicant"}
        self._copies = [(self._affixes[key], morph) for key, morph in copies.items() if key in self._affixes]
        self._split = language.machine.orthography.split

    def analyses(self, word: str, best: Callable[[Sequence[Analysis]], list[Analysis]]) -> list[Analysis]:
        """Return a word's analyses. `best` chooses those of the shortened word that are tried."""
        if not self._copies or len(word) > MAX_GUESSED_LENGTH:
            return []
        repeats = list(islice(dict.fromkeys(self._repeats(word)), MAX_REPEATS))
        found: dict[str, Analysis] = {}
        for repeat, guesses in zip(repeats, self._language.guess_many([r.shorter for r in repeats]), strict=True):
            fitting = [a for a in guesses if a.root.is_guessed and repeat.shared in nfd(a.root.surface + a.lemma)]
            for analysis in best(fitting):
                found |= {longer.ids: longer for longer in self._with_copies(word, analysis)}
        return list(found.values())

    def _repeats(self, word: str) -> Iterator[_Repeat]:
        """Take out what lies from a pair of letters to its repeat, or else the repeat at the word's end."""
        letters = self._split(word)
        pairs = ["".join(letters[at : at + 2]) for at in range(len(letters) - 1)]
        for one, other in combinations(range(len(pairs)), 2):
            is_first = not one or letters[one - 1] != letters[other - 1]
            if pairs[one] == pairs[other] and other - one > 1 and is_first:
                if 2 * (other - one) <= len(letters) + 2:
                    yield _Repeat(nfc("".join(letters[:one] + letters[other:])), pairs[one])
                if letters[other:] == letters[one : one + len(letters) - other]:
                    yield _Repeat(nfc("".join(letters[:other])), pairs[one])

    def _with_copies(self, word: str, analysis: Analysis) -> Iterator[Analysis]:
        selection, morphs = self._selection(analysis)
        for depth, layer in enumerate(selection):
            for index, position in enumerate(layer.template.positions):
                for affix, morph in self._copies:
                    if affix.slot == position.slot:
                        changed = layer.with_choice(index, Choice(index, affix))
                        longer = (*selection[:depth], changed, *selection[depth + 1 :])
                        if self._spells(longer, word):
                            yield _laid_out(word, analysis, longer, morphs | {(depth, index): morph})

    def _spells(self, selection: Selection, word: str) -> bool:
        if any(violations(self._grammar, selection)):
            return False
        return any(draft.word == nfd(word) for draft in Builder(self._grammar, selection).drafts())

    def _selection(self, analysis: Analysis) -> tuple[Selection, dict[tuple[int, int], Morph]]:
        """Return the analysis as the interpreter takes it, and its morphs by their layers and positions."""
        numbered = list(zip(analysis.morphs, layer_numbers(analysis.morphs), strict=True))
        template = self._grammar.template(analysis.root.template)
        head = self._root(analysis.root, template)
        layers: list[Layer] = []
        placed: dict[tuple[int, int], Morph] = {}
        for depth in range(sum(bool(morph.derives) for morph in analysis.morphs) + 1):
            choices, index = [Choice(template.root_index, head)], -1
            for morph, its_depth in numbered:
                if morph.kind == "root":
                    index = template.root_index
                elif its_depth == depth:
                    index = [position.slot for position in template.positions].index(morph.slot, index + 1)
                    choices.append(Choice(index, self._entry(morph)))
                if its_depth == depth:
                    placed[depth, index] = morph
            layers.append(Layer(template, tuple(sorted(choices, key=lambda choice: choice.position))))
            if (deriving := layers[-1].deriving) and isinstance(deriving.entry, Affix):
                template, head = self._grammar.template(deriving.entry.derives), deriving.entry.as_root
        return tuple(layers), placed

    def _entry(self, morph: Morph) -> Affix | Root:
        if morph.headword:
            return next(root for root in self._grammar.roots if (root.name, root.source) == (morph.name, morph.source))
        return self._affixes[morph.slot, morph.name, morph.source]

    def _root(self, morph: Morph, template: Template) -> Root:
        return Root(
            name=morph.headword,
            gloss=morph.headword,
            source=template.positions[template.root_index].source,
            headword=morph.headword,
            allomorphs=(Allomorph(tuple(self._split(morph.headword))),),
            inflection=morph.inflection,
            templates=(template.name,),
        )


def _laid_out(word: str, shorter: Analysis, selection: Selection, placed: dict[tuple[int, int], Morph]) -> Analysis:
    """Put the morphs in order. The reduplicant takes as many letters as the others leave."""
    morphs: list[Morph] = []
    for depth, layer in enumerate(selection):
        own = sorted((index, morph) for (its_depth, index), morph in placed.items() if its_depth == depth)
        before = [morph for index, morph in own if index < layer.template.root_index]
        morphs = [*before, *morphs, *(morph for _, morph in own[len(before) :])]
    sizes = [len(nfd(morph.surface)) for morph in morphs]
    rest = len(nfd(word)) - sum(sizes)
    sizes = [
        rest if morph.kind == "reduplicant" and not size else size for morph, size in zip(morphs, sizes, strict=True)
    ]
    return replace(cut_at(word, list(accumulate(sizes)), morphs), origin="guesser", weight=shorter.weight)
