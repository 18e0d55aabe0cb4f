"""The *skeleton*: an automaton of the sequences of morphs that templates, derivation and constraints allow.

Its edges are whole groups of morphs, so it is small however large the lexicon is. A word is read from the left, so the
prefixes of its outer layers come before its root. Each such layer waits on a stack, until the layers inside it end.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from fstkit.compiler.constraints import Claim, NextLayer, Traits
from fstkit.compiler.fillers import Fillers, Group
from fstkit.compiler.layouts import Progress, TemplateLayout
from fstkit.compiler.rounds import ring_end, stem
from fstkit.compiler.tape import CITED, ENTRY, EXIT, NOTHING, Pair
from fstkit.errors import InputError, Problem, Source
from fstkit.grammar.alphabet import END, START
from fstkit.graphs import on_a_path
from fstkit.machine.symbols import RING_END, Symbol

MAX_STATES = 500_000
SILENT: Pair = (NOTHING, NOTHING)


class SkeletonEdge(NamedTuple):
    """Any morph of a group, in this `ring` of the word, or else one pair of symbols. Preferences give it a `weight`."""

    source: int
    target: int
    label: Group | Pair
    ring: int
    weight: float = 0.0


class _Layer(NamedTuple):
    """`leads_to` is set where its outermost prefix derives. One that `has_prefixes` cannot end in a deriving suffix."""

    layout: TemplateLayout
    progress: Progress
    has_prefixes: bool = False
    leads_to: NextLayer | None = None


class _Word(NamedTuple):
    """What holds across layers: those that wait, the changes of template so far, and what its morphs have claimed."""

    waiting: tuple[_Layer, ...] = ()
    depth: int = 0
    claims: frozenset[Claim] = frozenset()

    @property
    def ring(self) -> int:
        return sum(1 for layer in self.waiting if layer.leads_to)

    def claiming(self, traits: Traits) -> _Word | None:
        if not traits.claims:
            return self
        claims = self.claims.union(traits.claims)
        return self._replace(claims=claims) if len({claim.topic for claim in claims}) == len(claims) else None


class _State(NamedTuple):
    """A place in a `layer`, before a `position`. With none, before the `head` of a layer, or else the root."""

    word: _Word
    layer: _Layer | None = None
    position: int = 0
    head: NextLayer | None = None

    @property
    def ring(self) -> int:
        return self.word.ring + bool(self.layer and self.layer.leads_to)


class _Step(NamedTuple):
    """A label with where it leads, or None for the end of the word."""

    label: Group | Pair
    after: _State | None
    weight: float = 0.0


_Steps = Iterator[_Step]


def skeleton(fillers: Fillers) -> list[SkeletonEdge]:
    """Return the edges that lie on some path from `ENTRY` to `EXIT`."""
    edges = _Skeleton(fillers).edges()
    alive = on_a_path(((edge.source, edge.target) for edge in edges), [ENTRY], [EXIT])
    return [edge for edge in edges if edge.source in alive and edge.target in alive]


class _Skeleton:
    def __init__(self, fillers: Fillers) -> None:
        self._grammar = fillers.grammar
        groups = [fillers.of(template) for template in self._grammar.templates]
        deriving = [g.traits.derives for found in groups for position in found for g in position]
        self._layouts: list[TemplateLayout] = []
        for template, found in zip(self._grammar.templates, groups, strict=True):
            heads = list(dict.fromkeys(d.head for d in deriving if d and d.template == template.name))
            self._layouts.append(TemplateLayout(template, found, heads, fillers))
            if any(position.incorporates for position in template.positions):
                self._layouts.append(TemplateLayout(template, found, heads, fillers, cited=True))
        self._later_claims = {topic for layout in self._layouts for topic in layout.later_claims}

    def edges(self) -> list[SkeletonEdge]:
        numbers: dict[_State | None, int] = {None: EXIT}
        queue: list[_State] = []

        def number(state: _State | None) -> int:
            if state not in numbers:
                assert state
                numbers[state] = len(numbers) + 2
                queue.append(state)
            return numbers[state]

        started = EXIT + 1
        edges = [
            SkeletonEdge(ENTRY, started, (START, START), 0),
            SkeletonEdge(started, number(_State(_Word())), (NOTHING, stem(0)), 0),
        ]
        for layout in self._layouts:
            edges.append(SkeletonEdge(started, number(_State(_Word(), _Layer(layout, layout.start))), SILENT, 0))
        for state in queue:
            source, ring = numbers[state], state.ring
            for label, after, weight in self._steps(state):
                its_ring = max(ring, after.ring) if after else ring
                edges.append(SkeletonEdge(source, number(after), label, its_ring, weight))
            if len(numbers) > MAX_STATES:
                raise self._too_deep()
        return edges

    def _steps(self, state: _State) -> _Steps:
        word, layer, index, head = state
        if head:
            return self._after_derivation(word, head)
        if not layer:
            return self._at_stem(word)
        if index == layer.layout.size:
            return self._layer_end(word, layer)
        if index == layer.layout.root_index:
            return self._after_prefixes(word, layer, state.ring)
        return self._position(word, layer, index)

    def _position(self, before: _Word, layer: _Layer, index: int) -> _Steps:
        is_prefix = index < layer.layout.root_index
        may_derive = not is_prefix and not layer.has_prefixes and before.depth < self._grammar.depth
        for group, traits, progress, weight in layer.layout.moves(layer.progress, index):
            word = before.claiming(traits)
            if not word:
                continue
            if not traits.derives:
                has_prefixes = layer.has_prefixes or (is_prefix and bool(group or traits.claims))
                longer = _Layer(layer.layout, progress, has_prefixes, layer.leads_to)
                yield _Step(group or SILENT, _State(word, longer, index + 1), weight)
            elif group and may_derive and layer.layout.may_end(progress):
                yield _Step(group, _State(word._replace(depth=word.depth + 1), head=traits.derives), weight)

    @staticmethod
    def _after_prefixes(word: _Word, layer: _Layer, ring: int) -> _Steps:
        """A layer without prefixes need not wait: it is met afresh when its turn comes."""
        if layer.has_prefixes:
            yield _Step((NOTHING, stem(ring)), _State(word._replace(waiting=(*word.waiting, layer))))

    def _at_stem(self, before: _Word) -> _Steps:
        """Take a root, or open a ring with a deriving prefix."""
        for layout in self._layouts:
            for word, layer in self._entered(before, layout):
                for group, traits, progress, weight in layout.moves(layer.progress, layout.root_index):
                    if group and (claimed := word.claiming(traits)):
                        after = _Layer(layout, progress, layer.has_prefixes, layer.leads_to)
                        yield _Step(group, _State(self._past_root(claimed), after, layout.root_index + 1), weight)
            if before.depth < self._grammar.depth:
                yield from self._deriving_prefixes(before._replace(depth=before.depth + 1), layout)

    def _past_root(self, word: _Word) -> _Word:
        """Forget the claims that no suffix can dispute."""
        if not word.claims:
            return word
        return word._replace(claims=frozenset(claim for claim in word.claims if claim.topic in self._later_claims))

    @staticmethod
    def _deriving_prefixes(before: _Word, layout: TemplateLayout) -> _Steps:
        for index in range(layout.root_index):
            for group, traits, progress, weight in layout.moves(layout.start, index):
                if group and traits.derives and (word := before.claiming(traits)):
                    yield _Step(group, _State(word, _Layer(layout, progress, True, traits.derives), index + 1), weight)

    def _after_derivation(self, before: _Word, head: NextLayer) -> _Steps:
        if head.ends_lemma and not before.waiting:
            yield _Step((CITED, END), None)
        for layout in self._layouts:
            if layout.template.name == head.template:
                for word, layer in self._entered(before, layout):
                    if crossing := layout.after_head(layer.progress, head.head):
                        state = _State(word, layer._replace(progress=crossing.after), layout.root_index + 1)
                        yield _Step(SILENT, state, crossing.weight)

    def _entered(self, word: _Word, layout: TemplateLayout) -> Iterator[tuple[_Word, _Layer]]:
        """Yield the layers of a template that can come next: the one whose prefixes wait, and one that has none."""
        if word.waiting and word.waiting[-1].layout is layout:
            yield word._replace(waiting=word.waiting[:-1]), word.waiting[-1]
        may_derive = layout.has_deriving_suffix and word.depth < self._grammar.depth
        if may_derive or (layout.may_lack_prefixes and not word.waiting):
            yield word, _Layer(layout, layout.start)

    @staticmethod
    def _layer_end(word: _Word, layer: _Layer) -> _Steps:
        if not layer.layout.may_end(layer.progress):
            return
        if layer.leads_to:
            yield _Step((Symbol(RING_END), ring_end(word.ring + 1)), _State(word, head=layer.leads_to))
        elif not word.waiting and (layer.has_prefixes or layer.layout.may_lack_prefixes):
            yield _Step((CITED if layer.layout.cited else END, END), None)

    def _too_deep(self) -> InputError:
        cause = f"words of up to {self._grammar.depth} derivations have too many combinations of templates and prefixes"
        remedy = "Lower `depth`. Each deriving prefix has to be remembered across the root, with all that it agrees in."
        return InputError(Problem(cause, remedy, Source(next(iter(self._grammar.files)))))
