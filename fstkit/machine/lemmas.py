"""The lemma of a compound or a derived word: its stem, as that is spelled alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

from fstkit.machine.analysis import Analysis, Morph, layer_numbers
from fstkit.machine.automaton import Automaton
from fstkit.machine.lookup import MAX_WORD_LENGTH, find_paths
from fstkit.machine.stem_speller import StemSpeller
from fstkit.machine.steps import Steps
from fstkit.machine.symbols import LETTER, RING_END, Lexicon
from fstkit.orthography.letters import nfc, nfd

MAX_KEPT = 100_000


class _Shape(NamedTuple):
    """The places of the morphs that make a word's stem, and the layer of each."""

    span: range
    layers: tuple[int, ...]


class _Stem(NamedTuple):
    """`numbers` are the symbols of a stem's morphs, and of its roots' letters."""

    numbers: tuple[int, ...]
    shape: _Shape


@dataclass(frozen=True, kw_only=True)
class StemLexicon(Lexicon):
    """`stems` writes the same symbols as the machine does, for the stems that are lemmas."""

    stems: Automaton
    _lemmas: dict[_Stem, str] = field(default_factory=dict, repr=False, compare=False)
    _shapes: dict[tuple[int, ...], _Shape] = field(default_factory=dict, repr=False, compare=False)

    def decode(self, word: str, events: Iterable[tuple[int, int]]) -> Analysis:
        events = list(events)
        analysis = super().decode(word, events)
        if not any(map(extends_lemma, analysis.morphs)):
            return analysis
        stem = self._stem([number for number, _ in events])
        if stem is None:
            return analysis
        if stem not in self._lemmas:
            if len(self._lemmas) > MAX_KEPT:
                self._lemmas.clear()
            self._lemmas[stem] = self._spelled_alone(stem)
        surfaces = (analysis.morphs[index].surface for index in stem.shape.span)
        return replace(analysis, stem=self._lemmas[stem] or "".join(surfaces))

    def plain_lemmas(self, paths: Iterable[Sequence[int]]) -> list[str | None]:
        """Return the `stem` that `decode` gives for each row of symbols, or None where it takes `decode` to tell.

        The compiled search spells them all at once.
        """
        stems = list(map(self._stem, paths))
        plain = list({stem for stem in stems if stem and self._ends_with_affix(stem)})
        lemmas: dict[_Stem | None, str | None] = {None: ""}
        lemmas.update(zip(plain, self._speller.only_texts([stem.numbers for stem in plain]), strict=True))
        return list(map(lemmas.get, stems))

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

    def _stem(self, path: Sequence[int]) -> _Stem | None:
        """Find the stem in a path's symbols, if it has several morphs."""
        is_morph, is_spelled = self._is_morph, self._is_spelled
        frame = tuple(filter(None, map(self._in_frame.__getitem__, path)))
        shape = self._shapes.get(frame) or self._shape(frame)
        if len(shape.span) < 2:
            return None
        numbers = tuple(filter(is_spelled.__getitem__, path))
        ends = [0, *compress(count(1), map(is_morph.__getitem__, numbers))]
        return _Stem(numbers[ends[shape.span.start] : ends[shape.span.stop]], shape)

    def _shape(self, frame: tuple[int, ...]) -> _Shape:
        """Work out and remember the shape for the symbols of some morphs and ring ends."""
        morphs: list[Morph] = []
        for number in frame:
            if morph := self.symbols[number].morph:
                morphs.append(morph)
            else:
                morphs[-1] = morphs[-1]._replace(ring_ends=morphs[-1].ring_ends + 1)
        span = lemma_span(morphs)
        if len(self._shapes) > MAX_KEPT:
            self._shapes.clear()
        self._shapes[frame] = shape = _Shape(span, tuple(layer_numbers(morphs)[span.start : span.stop]))
        return shape

    @cached_property
    def _is_morph(self) -> list[bool]:
        return [bool(symbol.morph) for symbol in self.symbols]

    @cached_property
    def _is_spelled(self) -> list[bool]:
        return [bool(symbol.morph) or symbol.role == LETTER for symbol in self.symbols]

    @cached_property
    def _in_frame(self) -> list[int]:
        """For each morph or ring end, the first symbol that bears on layers and lemmas as it does. Others have 0."""
        firsts: dict[object, int] = {}
        return [
            firsts.setdefault(symbol.morph and _bearing(symbol.morph), number)
            if symbol.morph or symbol.role == RING_END
            else 0
            for number, symbol in enumerate(self.symbols)
        ]

    def _ends_with_affix(self, stem: _Stem) -> bool:
        last = self.symbols[stem.numbers[-1]].morph
        return last is not None and last.kind != "root"

    def _spelled_alone(self, stem: _Stem) -> str:
        """A compound that ends with its head gets the ending that the head is cited with.

        The same symbols can make stems with other `layers`: a suffix is added before or after a deriving prefix.
        """
        wanted, layers = [self._alike[number] for number in stem.numbers], stem.shape.layers
        if self._ends_with_affix(stem) and len(texts := self._steps.texts(wanted)) == 1:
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
    def _speller(self) -> StemSpeller:
        groups = zip(self._alike, self._is_spelled, strict=True)
        return StemSpeller(self.stems, [alike[-1] if is_spelled else 0 for alike, is_spelled in groups])

    @cached_property
    def _alike(self) -> list[list[int]]:
        """For each symbol, all that stand for the same entry, since a morph may take another allomorph alone."""
        keys = [(s.morph.id, s.morph.order, s.text) if s.morph else (s.role, s.text) for s in self.symbols]
        groups: dict[object, list[int]] = {}
        for number, key in enumerate(keys):
            groups.setdefault(key, []).append(number)
        return [groups[key] for key in keys]


def _bearing(morph: Morph) -> tuple[object, ...]:
    """Return all that `lemma_span` and `layer_numbers` read of a morph."""
    is_root = morph.slot.partition(":")[0] == "ROOT"
    return morph.kind == "root", is_root, extends_lemma(morph), morph.ends_lemma, bool(morph.derives), morph.ring_ends


def extends_lemma(morph: Morph) -> bool:
    return morph.ends_lemma or morph.slot.startswith("ROOT:")


def lemma_span(morphs: Sequence[Morph]) -> range:
    """Return the morphs from a word's first root to its last, and all the layers that a `lemma: yes` morph ends."""
    if not any(map(extends_lemma, morphs)):
        return range(0)
    layers = layer_numbers(morphs)
    roots = [index for index, morph in enumerate(morphs) if morph.slot.partition(":")[0] == "ROOT"]
    ended = (layer + 1 for layer, morph in zip(layers, morphs, strict=True) if morph.ends_lemma)
    whole = max([*ended, *(layers[index] for index in roots)])
    inside = [*roots, *(index for index, layer in enumerate(layers) if layer < whole)]
    return range(min(inside), max(inside) + 1)
