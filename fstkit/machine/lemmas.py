"""The lemma of a compound or a derived word: its stem, as that is spelled alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from fstkit.machine.analysis import Analysis, Morph, layer_numbers
from fstkit.machine.automaton import Automaton
from fstkit.machine.lookup import MAX_WORD_LENGTH, find_paths
from fstkit.machine.steps import Steps
from fstkit.machine.symbols import LETTER, Lexicon
from fstkit.orthography.letters import nfc, nfd

MAX_KEPT = 100_000


@dataclass(frozen=True, kw_only=True)
class StemLexicon(Lexicon):
    """`stems` writes the same symbols as the machine does, for the stems that are lemmas."""

    stems: Automaton
    _lemmas: dict[tuple[tuple[int, ...], ...], str] = field(default_factory=dict, repr=False, compare=False)

    def decode(self, word: str, events: Iterable[tuple[int, int]]) -> Analysis:
        events = list(events)
        analysis = super().decode(word, events)
        if not any(map(extends_lemma, analysis.morphs)):
            return analysis
        layers = layer_numbers(analysis.morphs)
        span = _span_in_layers(analysis.morphs, layers)
        if len(span) < 2:
            return analysis
        numbers, count = [], 0
        for number, _ in events:
            symbol = self.symbols[number]
            if count in span and (symbol.morph or symbol.role == LETTER):
                numbers.append(number)
            count += bool(symbol.morph)
        key = tuple(numbers), tuple(layers[span.start : span.stop])
        if key not in self._lemmas:
            if len(self._lemmas) > MAX_KEPT:
                self._lemmas.clear()
            self._lemmas[key] = self._spelled_alone(*key)
        return replace(analysis, stem=self._lemmas[key] or "".join(analysis.morphs[index].surface for index in span))

    def stems_of(self, lemma: str) -> list[Analysis]:
        """Return the derived and compound stems that have this lemma, the best first. They need not be words."""
        found: list[Analysis] = []
        for ending in self._endings:
            if lemma.endswith(ending) and len(lemma) <= MAX_WORD_LENGTH:
                stem = nfd(lemma.removesuffix(ending))
                paths = find_paths(self.stems, [stem])
                found += (self.decode(stem, paths.events_of(path)) for path in range(paths.words[-1]))
        return sorted((analysis for analysis in found if analysis.stem == lemma), key=lambda analysis: analysis.rank)

    @cached_property
    def _endings(self) -> list[str]:
        return sorted({"", *(record.ending for record in self.roots.values())})

    def _spelled_alone(self, numbers: Sequence[int], layers: tuple[int, ...]) -> str:
        """A compound that ends with its head gets the ending that the head is cited with.

        The same symbols can make stems with other `layers`: a suffix is added before or after a deriving prefix.
        """
        wanted = [self._alike[number] for number in numbers]
        last_morph = self.symbols[numbers[-1]].morph
        if last_morph and last_morph.kind != "root" and len(texts := self._steps.texts(wanted)) == 1:
            return nfc(texts.pop())
        paths = self._steps.spell(wanted)
        found = [Lexicon.decode(self, path.text, path.events) for path in paths]
        if not found:
            return ""
        best = min(found, key=lambda one: (tuple(layer_numbers(one.morphs)) != layers, one.weight, one.word))
        last = best.morphs[-1]
        record = self.roots.get((last.headword, last.homonym))
        if record and last.kind == "root" and not any(morph.derives for morph in best.morphs):
            return best.word + record.ending
        return best.word

    @cached_property
    def _steps(self) -> Steps:
        return Steps(self.stems, self.symbols)

    @cached_property
    def _alike(self) -> list[list[int]]:
        """For each symbol, all that stand for the same entry, since a morph may take another allomorph alone."""
        keys = [(s.morph.id, s.morph.order, s.text) if s.morph else (s.role, s.text) for s in self.symbols]
        groups: dict[object, list[int]] = {}
        for number, key in enumerate(keys):
            groups.setdefault(key, []).append(number)
        return [groups[key] for key in keys]


def extends_lemma(morph: Morph) -> bool:
    return morph.ends_lemma or morph.slot.startswith("ROOT:")


def lemma_span(morphs: Sequence[Morph]) -> range:
    """Return the morphs from a word's first root to its last, and all the layers that a `lemma: yes` morph ends."""
    return _span_in_layers(morphs, layer_numbers(morphs)) if any(map(extends_lemma, morphs)) else range(0)


def _span_in_layers(morphs: Sequence[Morph], layers: Sequence[int]) -> range:
    roots = [index for index, morph in enumerate(morphs) if morph.slot.partition(":")[0] == "ROOT"]
    ended = (layer + 1 for layer, morph in zip(layers, morphs, strict=True) if morph.ends_lemma)
    whole = max([*ended, *(layers[index] for index in roots)])
    inside = [*roots, *(index for index, layer in enumerate(layers) if layer < whole)]
    return range(min(inside), max(inside) + 1)
