"""From a machine's analysis back to the grammar's entries, and to the steps that build the word from them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

from fstkit.grammar.alphabet import nfd
from fstkit.grammar.interpreter.building import Draft
from fstkit.grammar.interpreter.selections import Choice, Layer, Selection
from fstkit.grammar.interpreter.violations import violations
from fstkit.grammar.model import Affix, Grammar, Root, Template
from fstkit.language import Language
from fstkit.machine.analysis import Analysis, Morph, layer_numbers
from fstkit.machine.machine import Machine
from fstkit.workbench.why.mistakes import draft_of
from fstkit.workbench.why.obstacles import choice_at


@lru_cache(maxsize=2)
def retracer_of(language: Language) -> Retracer:
    return Retracer(language.grammar, language.machine)


class Retracer:
    def __init__(self, grammar: Grammar, machine: Machine) -> None:
        self._grammar, self._machine = grammar, machine
        self._roots = {(root.headword, root.homonym): root for root in grammar.roots}
        defaults = (position.default for template in grammar.templates for position in template.positions)
        affixes = (*grammar.affixes, *filter(None, defaults))
        self._affixes = {(affix.slot, affix.name, affix.order): affix for affix in affixes}

    def draft(self, analysis: Analysis) -> Draft | None:
        """Build an analysis again from the grammar's entries, in its standard spelling."""
        is_standard = analysis.origin == "grammar" and analysis.word == analysis.word.lower()
        words = [analysis] if is_standard else self._machine.realize(analysis.ids)
        word = next((nfd(a.word) for a in words if a.segmentation == analysis.segmentation), nfd(analysis.word))
        allowed = (found for found in self.selections(analysis) if not any(violations(self._grammar, found)))
        return next(filter(None, (draft_of(self._grammar, selection, word) for selection in allowed)), None)

    def selections(self, analysis: Analysis) -> Iterator[Selection]:
        """Yield each way to put an analysis's morphs at positions of their templates."""
        numbers = layer_numbers(analysis.morphs)
        template, head = self._grammar.template(analysis.root.template), self.entry(analysis.root)
        middle = analysis.morphs.index(analysis.root)
        layers = []
        for depth in range(max(numbers) + 1):
            own = [index for index, number in enumerate(numbers) if number == depth and index != middle]
            before, after = ([analysis.morphs[i] for i in own if (i > middle) == side] for side in (False, True))
            layers.append(list(self._layers(template, before, head, after)))
            for morph in (*before, *after):
                if morph.derives and isinstance(affix := self.entry(morph), Affix):
                    template, head = self._grammar.template(affix.derives), affix.as_root
        if sum(1 for morph in analysis.morphs if morph.derives) == len(layers):
            layers.append(list(self._layers(template, [], head, [])))
        return product(*layers)

    def _layers(
        self, template: Template, before: Sequence[Morph], head: Affix | Root, after: Sequence[Morph]
    ) -> Iterator[Layer]:
        middle = template.root_index
        sides = range(middle), range(middle + 1, len(template.positions))
        for prefixes, suffixes in product(*map(self._placings, [template] * 2, sides, (before, after))):
            yield Layer(template, (*prefixes, choice_at(middle, head), *suffixes))

    def _placings(self, template: Template, indexes: range, morphs: Sequence[Morph]) -> Iterator[list[Choice]]:
        slots = [morph.slot for morph in morphs]
        for chosen in combinations([i for i in indexes if template.positions[i].slot in slots], len(morphs)):
            if [template.positions[index].slot for index in chosen] == slots:
                entries = map(self.entry, morphs)
                defaults = (template.positions[index].default for index in chosen)
                yield [
                    choice_at(index, default if default and not morph.order and not morph.headword else entry)
                    for index, morph, entry, default in zip(chosen, morphs, entries, defaults, strict=True)
                ]

    def entry(self, morph: Morph) -> Affix | Root:
        if morph.headword:
            return self._roots[morph.headword, morph.homonym]
        return self._affixes[morph.slot, morph.name, morph.order]
