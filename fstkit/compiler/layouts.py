"""One template as an automaton over its positions, whose states remember only what its constraints still need."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from fstkit.compiler.constraints import UNSTARTED, Claim, Memory, Traits, Values, Watch, watches_of
from fstkit.compiler.fillers import Fillers, Group, piece_claim
from fstkit.errors import InputError, Problem
from fstkit.grammar.conditions import Condition
from fstkit.grammar.model import Template

MAX_COMBINATIONS = 60_000
_Effect = tuple[Values | None, frozenset[str]]
"""What a morph shows a watch: the values that it carries, and the names."""


@dataclass(eq=False, slots=True)
class Progress:
    """Prefixes are met before the root that decides their class, so `wanted` holds the classes that they allow.

    A layout makes each only once, so they are compared by identity.
    """

    memories: tuple[Memory, ...]
    wanted: frozenset[str] | None = None
    inflection: str | None = None


class Crossing(NamedTuple):
    """A way past a position. Without a `group` it is skipped. `weight` is that of the preferences that it meets."""

    group: Group | None
    traits: Traits
    after: Progress
    weight: float


class TemplateLayout:
    """`heads` are the deriving morphs that can stand at its `ROOT`.

    A `cited` layout makes no words. It spells a compound alone, from its first root to its last, as its lemma.
    """

    def __init__(
        self,
        template: Template,
        groups: list[list[Group]],
        heads: list[Traits],
        fillers: Fillers,
        *,
        cited: bool = False,
    ) -> None:
        self.template, self.cited = template, cited
        self.root_index, self.size = template.root_index, len(groups)
        self._choices = [self._choices_at(index, found, fillers) for index, found in enumerate(groups)]
        self._heads = {head: _unconstrained(head) if cited else head for head in heads}
        traits = [{traits for _, traits in choices} for choices in self._choices]
        traits[self.root_index].update(self._heads.values())
        agreements = [a for a in fillers.agreements if not cited or a.feature.startswith("\t")]
        watches = [Watch(agreement.unless, agreement=agreement, source=agreement.source) for agreement in agreements]
        watches += [watch for choices in self._choices for _, its in choices for watch in watches_of(its)]
        watches += [watch for head in self._heads.values() for watch in watches_of(head)]
        self._watches = list(dict.fromkeys(watches))
        if not cited:
            shown = frozenset[str]().union(*(its.names for found in traits for its in found))
            possible = [one for one in fillers.grammar.preferences if one.weight and one.condition.holds(shown)]
            self._watches += [Watch(c, forbids=True, source=c.source, weight=weight) for c, weight in possible]
        self._effects = [{its: self._effects_of(its) for its in found} for found in traits]
        self._ahead = [self._ahead_of(index) for index in range(self.size)]
        self._by_class = [self._classified(choices) for choices in self._choices]
        self._moves: list[dict[Progress, list[Crossing]]] = [{} for _ in groups]
        self._count = 0
        self.may_end = cache(self._may_end)
        self._progress, self._moved = cache(Progress), cache(self._move_watch)
        futures = (self._future(number, 0) for number in range(len(self._watches)))
        memories = tuple(
            watch.settle(watch.start, *future) for watch, future in zip(self._watches, futures, strict=True)
        )
        self.start = self._progress(memories, None, None)
        before, after = self._choices[: self.root_index], self._choices[self.root_index + 1 :]
        self.may_lack_prefixes = all(any(not g and not its.claims for g, its in choices) for choices in before)
        self.has_deriving_suffix = any(its.derives for choices in after for _, its in choices)
        self.later_claims = {claim.topic for choices in after for _, its in choices for claim in its.claims}

    def _choices_at(self, index: int, groups: list[Group], fillers: Fillers) -> list[tuple[Group | None, Traits]]:
        position = self.template.positions[index]
        choices: list[tuple[Group | None, Traits]] = [(group, group.traits) for group in groups]
        claims: tuple[Claim, ...] = ()
        if self.cited:
            roots = [i for i, p in enumerate(self.template.positions) if p.incorporates or i == self.root_index]
            is_inside = roots[0] <= index <= roots[-1]
            choices = [(group, _unconstrained(its)) for group, its in choices if is_inside and not its.derives]
        elif position.slot in fillers.piece_slots:
            claims = (piece_claim(position.slot, None),)
        if index != self.root_index and (self.cited or (position.optional and not position.default)):
            choices.append((None, Traits("", claims=claims)))
        return choices

    def _effects_of(self, traits: Traits) -> dict[int, _Effect]:
        found = ((watch.carried(traits), traits.names & watch.names) for watch in self._watches)
        return {number: effect for number, effect in enumerate(found) if effect != UNSTARTED}

    def _ahead_of(self, index: int) -> dict[int, tuple[bool, frozenset[str]]]:
        numbers = sorted({number for effects in self._effects[index].values() for number in effects})
        return {number: self._future(number, index + 1) for number in numbers}

    def _future(self, number: int, index: int) -> tuple[bool, frozenset[str]]:
        """Say whether the positions from `index` on can raise a watch, and which of its names they can show."""
        effects = [e[number] for position in self._effects[index:] for e in position.values() if number in e]
        return any(carried is not None for carried, _ in effects), frozenset().union(*(names for _, names in effects))

    @staticmethod
    def _classified(choices: Sequence[tuple[Group | None, Traits]]) -> dict[str | None, list[int]]:
        """Index a position's choices by the classes that they serve. Under None are those that serve all."""
        by_class: dict[str | None, list[int]] = {None: []}
        for number, (_, traits) in enumerate(choices):
            for name in [None] if traits.classes is None else traits.classes:
                by_class.setdefault(name, []).append(number)
        return by_class

    def moves(self, progress: Progress, index: int) -> list[Crossing]:
        if progress not in self._moves[index]:
            choices, by_class = self._choices[index], self._by_class[index]
            if index > self.root_index:
                choices = [choices[number] for number in (*by_class[None], *by_class.get(progress.inflection, ()))]
            found = (self._crossing(progress, index, group, traits) for group, traits in choices)
            self._moves[index][progress] = list(filter(None, found))
            self._count += 1
            if self._count > MAX_COMBINATIONS:
                raise self._too_many(index)
        return self._moves[index][progress]

    def after_head(self, progress: Progress, head: Traits) -> Crossing | None:
        return self._crossing(progress, self.root_index, None, self._heads[head])

    def _crossing(self, progress: Progress, index: int, group: Group | None, traits: Traits) -> Crossing | None:
        """Return the way past a morph, or None if the constraints forbid it."""
        wanted, inflection = progress.wanted, progress.inflection
        if index >= self.root_index:
            inflection = inflection if traits.becomes is None else traits.becomes
        else:
            if traits.becomes is not None:
                if wanted is not None and traits.becomes not in wanted:
                    return None
                wanted = None
            if traits.classes is not None:
                wanted = traits.classes if wanted is None else wanted & traits.classes
        memories, effects = list(progress.memories), self._effects[index][traits]
        weight = 0.0
        for number in self._ahead[index]:
            if memories[number] is True:
                continue
            memories[number] = self._moved(number, index, memories[number], effects.get(number))
            if memories[number] is False:
                if not self._watches[number].weight:
                    return None
                memories[number], weight = True, weight + self._watches[number].weight
        return Crossing(group, traits, self._progress(tuple(memories), wanted, inflection), weight)

    def _move_watch(self, number: int, index: int, memory: Memory, effect: _Effect | None) -> Memory:
        watch = self._watches[number]
        return watch.settle(watch.step(memory, *effect) if effect else memory, *self._ahead[index][number])

    def _may_end(self, progress: Progress) -> bool:
        """Say whether a layer that has no more morphs meets its constraints."""
        if progress.wanted is not None and progress.inflection not in progress.wanted:
            return False
        return all(w.settle(m, False, frozenset()) for w, m in zip(self._watches, progress.memories, strict=True))

    def _too_many(self, index: int) -> InputError:
        position, seen = self.template.positions[index], self._moves[index]
        open_ones = [w for n, w in enumerate(self._watches) if len({progress.memories[n] for progress in seen}) > 1]
        places = ", ".join(dict.fromkeys(str(watch.source) for watch in open_ones[:8] if watch.source))
        cause = f"{len(open_ones)} constraints span the slot `{position.slot}`, and have too many combinations"
        remedy = f"Merge slots that exclude each other, or split the template. The constraints include {places}."
        return InputError(Problem(cause, remedy, position.source))


def _unconstrained(traits: Traits) -> Traits:
    """Keep only the compiler's own conditions, which choose among stems, patterns and guesses."""

    def own(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
        return tuple(c for c in conditions if all(name.startswith("\t") for name in c.names))

    return traits._replace(requires=own(traits.requires), excludes=own(traits.excludes), classes=None)
