"""Which morphs make a word: a *skeleton* of the sequences that the constraints allow, and a *lexicon* that spells them.

Composing the two puts agreement into states, with no flag diacritics. The skeleton names a position before it takes
a morph from it, so that the composition looks only at that position's morphs.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from fstkit.compiler.constraints import UNSTARTED, Memory, Traits, Values, Watch, watches_of
from fstkit.compiler.guessing import Spellings
from fstkit.compiler.options import Option, Options
from fstkit.compiler.realisation import SELF
from fstkit.compiler.tape import ENTRY, EXIT, NOTHING, Net, keep
from fstkit.errors import InputError, Problem
from fstkit.grammar.alphabet import END, START, Letters
from fstkit.grammar.model import Agreement, Template
from fstkit.machine.symbols import Symbol

MAX_SKELETON_NODES = 60_000


class _Node(NamedTuple):
    """Prefixes are met before the root that decides their class, so `wanted` holds the classes that they allow."""

    memories: tuple[Memory, ...]
    wanted: frozenset[str] | None = None
    inflection: str | None = None


def skeleton_and_lexicon(options: Options) -> tuple[Net, Net]:
    skeleton, lexicon, letters = Net(), Net(), options.grammar.alphabet.letters
    lexicon.path(ENTRY, hub := lexicon.state(), keep(START))
    lexicon.path(hub, EXIT, keep(END))
    for template in options.grammar.templates:
        by_position = options.of(template)
        for index, found in enumerate(by_position):
            _add_trie(lexicon, hub, (template.name, index), found, letters)
        _Skeleton(template, by_position, options.agreements, letters).add_to(skeleton)
    return skeleton, lexicon


def _add_trie(lexicon: Net, hub: int, position: Hashable, options: Sequence[Option], letters: Letters) -> None:
    lexicon.path(hub, top := lexicon.state(), [(position, NOTHING)])
    children: dict[Hashable, int] = {}
    for option in options:
        state = top
        *pairs, last = [((option.symbol, option.traits) if x == SELF else x, y) for x, y in option.pairs]
        for pair in pairs:
            if (child := children.get((state, pair))) is None:
                child = children[state, pair] = lexicon.state()
                if isinstance(pair[0], Spellings):
                    pair[0].add_to(lexicon, state, child, letters)
                else:
                    lexicon.arcs.append((state, child, *pair))
            state = child
        lexicon.arcs.append((state, hub, *last))


def _letters(options: Sequence[Option], alphabet: Letters) -> list[Hashable]:
    written = dict.fromkeys(upper for option in options for upper, _ in option.pairs if upper not in (NOTHING, SELF))
    return list(dict.fromkeys(x for upper in written for x in (alphabet if isinstance(upper, Spellings) else [upper])))


class _Skeleton:
    def __init__(
        self, template: Template, options: Sequence[Sequence[Option]], agreements: Sequence[Agreement], letters: Letters
    ) -> None:
        self.template = template
        self.groups: list[dict[Traits, dict[Symbol, None]]] = [{} for _ in options]
        for group, found in zip(self.groups, options, strict=True):
            for option in found:
                group.setdefault(option.traits, {})[option.symbol] = None
        # The letters that spell roots pass through the skeleton.
        self.letters = [_letters(found, letters) for found in options]
        watches = [Watch(agreement.unless, agreement=agreement, source=agreement.source) for agreement in agreements]
        watches += [watch for group in self.groups for traits in group for watch in watches_of(traits)]
        self.watches = list(dict.fromkeys(watches))
        self.effects = [{traits: self._effects(traits) for traits in group} for group in self.groups]

    def _effects(self, traits: Traits) -> dict[int, tuple[Values | None, frozenset[str]]]:
        found = ((watch.carried(traits), traits.names & watch.condition.names) for watch in self.watches)
        return {number: effect for number, effect in enumerate(found) if effect != UNSTARTED}

    def _ahead(self, number: int, index: int) -> tuple[bool, frozenset[str]]:
        """Say what the positions from `index` on can show a watch."""
        effects = [e[number] for position in self.effects[index:] for e in position.values() if number in e]
        return any(carried is not None for carried, _ in effects), frozenset().union(*(names for _, names in effects))

    def add_to(self, net: Net) -> None:
        memories = tuple(watch.settle(UNSTARTED, *self._ahead(n, 0)) for n, watch in enumerate(self.watches))
        layer = {_Node(memories): net.state()}
        net.path(ENTRY, layer[_Node(memories)], keep(START))
        count = 0
        for index in range(len(self.groups)):
            layer = self._add_position(net, layer, index, MAX_SKELETON_NODES - count)
            count += len(layer)
        for node, state in layer.items():
            if node.wanted is None or node.inflection in node.wanted:
                net.path(state, EXIT, keep(END))

    def _add_position(self, net: Net, layer: dict[_Node, int], index: int, room: int) -> dict[_Node, int]:
        position = self.template.positions[index]
        ahead = {
            number: self._ahead(number, index + 1) for effects in self.effects[index].values() for number in effects
        }
        following: dict[_Node, int] = {}
        for node, state in layer.items():
            net.path(state, inside := net.state(), [(NOTHING, (self.template.name, index))])
            net.loop(inside, self.letters[index])
            skips = [None] if position.optional and not position.default else []
            for traits in [*self.groups[index], *skips]:
                for after in self._advance(node, index, traits, ahead):
                    if after not in following:
                        following[after] = net.state()
                    if traits is None:
                        net.path(state, following[after], ())
                    else:
                        net.arcs += [(inside, following[after], s, (s, traits)) for s in self.groups[index][traits]]
            if len(following) > room:
                raise self._too_many(following, index)
        return following

    def _advance(
        self, node: _Node, index: int, traits: Traits | None, ahead: dict[int, tuple[bool, frozenset[str]]]
    ) -> Iterator[_Node]:
        wanted, inflection = node.wanted, node.inflection
        if traits and index < self.template.root_index:
            if traits.becomes is not None and wanted is not None and traits.becomes not in wanted:
                return
            wanted = wanted if traits.becomes is None else None
            if traits.classes is not None:
                wanted = traits.classes if wanted is None else wanted & traits.classes
        elif traits:
            if traits.classes is not None and inflection not in traits.classes:
                return
            inflection = inflection if traits.becomes is None else traits.becomes
        memories = list(node.memories)
        effects = self.effects[index][traits] if traits else {}
        for number, future in ahead.items():
            watch = self.watches[number]
            memory = watch.step(memories[number], *effects[number]) if number in effects else memories[number]
            memories[number] = watch.settle(memory, *future)
            if memories[number] is False:
                return
        yield _Node(tuple(memories), wanted, inflection)

    def _too_many(self, layer: dict[_Node, int], index: int) -> InputError:
        position = self.template.positions[index]
        open_ones = [w for n, w in enumerate(self.watches) if len({node.memories[n] for node in layer}) > 1]
        places = ", ".join(dict.fromkeys(str(watch.source) for watch in open_ones[:8] if watch.source))
        cause = f"{len(open_ones)} constraints span the slot `{position.slot}`, and have too many combinations"
        remedy = f"Merge slots that exclude each other, or split the template. The constraints include {places}."
        return InputError(Problem(cause, remedy, position.source))
