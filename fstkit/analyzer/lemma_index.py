"""The lemmas of an imported transducer and their classes, found by walking it.

A lemma is the first run of letters in an analysis. Its class is the tags after it that the lemma itself decides:
`+V+TA` in `wâpamêw+V+TA+Ind`, since a lemma that has `+V` seldom has a choice of the next tag, and then it has.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from fstkit.grammar.alphabet import nfc
from fstkit.graphs import postorder
from fstkit.machine.automaton import OTHER, WORD_END
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import LETTER

MAX_LEMMAS = 200_000
FEW_LEMMAS, LEMMAS_AN_ARC, PATTERN_ARCS = 200, 6, 400
"""A list takes about an arc for each lemma. Far more, from few arcs, come from a pattern, as Roman numerals do."""
ANY_LETTER = 12
"""So many letters between the same two states are a wildcard, as in a pattern for acronyms, and spell no lemma."""
MAX_CLASS_TAGS = 4
DECIDED = 0.75
"""A tag belongs to the class if this share of the lemmas have no other in its place."""
NO_TAG = ""

Tags = tuple[str, ...]
States = frozenset[int]


class _Onward(NamedTuple):
    """What a state can write next: any letter at all, the `letters` of lemmas, and `tags`, each with the state after.

    `NO_TAG` stands for the word's end.
    """

    spells: bool
    letters: list[tuple[str, int]]
    tags: dict[str, set[int]]


class LemmaIndex:
    """Flags are ignored, so all states are plain ones. Numerals, wildcards and cycles spell no lemmas."""

    def __init__(self, machine: Machine) -> None:
        self._automaton, self._symbols = machine.automaton, machine.lexicon.symbols
        self._onward, self.mass = cache(self._onward_from), cache(self._mass)
        self._starts = list(postorder(0, lambda state: chain(*self._onward(state).tags.values())))

    @cached_property
    def classes(self) -> dict[str, set[Tags]]:
        """The classes of each lemma."""
        groups = dict(islice(self._lemmas(), MAX_LEMMAS))
        found: dict[States, set[Tags]] = {}
        for group, tags in self._classified((), {group: group for group in groups.values()}, Counter(groups.values())):
            found.setdefault(group, set()).add(tags)
        return {lemma: found[group] for lemma, group in sorted(groups.items())}

    def spells(self, state: int) -> bool:
        """Say whether the next thing written can be a letter."""
        return self._onward(state).spells

    @cached_property
    def usual_mass(self) -> float:
        """The `mass` of one lemma of the largest class."""
        return min(self._masses.values(), default=1.0)

    def _mass(self, state: int) -> float:
        """Weigh the lemmas that can be finished from a state. A class weighs as the square root of its size."""
        moves = self._listing.get(state)
        if moves is None:
            moves = [(letter, target) for letter, target in self._onward(state).letters if target in self._listing]
        own = self._masses.get(min(self._onward(state).tags, default=None), 0.0)
        return own + sum(self.mass(target) for _, target in moves)

    @cached_property
    def _masses(self) -> dict[str | None, float]:
        sizes = Counter(tags[0] if tags else NO_TAG for found in self.classes.values() for tags in found)
        return {tag: size**-0.5 for tag, size in sizes.items()}

    def _lemmas(self) -> Iterator[tuple[str, States]]:
        """Yield each lemma, the shortest first, with the states after it."""

        @cache
        def step(states: States) -> tuple[States, list[tuple[str, States]]]:
            targets: dict[str, set[int]] = {}
            for state in states:
                for letter, target in self._listing[state]:
                    targets.setdefault(letter, set()).add(target)
            ends = frozenset(state for state in states if self._onward(state).tags)
            return ends, [(letter, frozenset(targets[letter])) for letter in sorted(targets)]

        queue = deque([("", frozenset(self._starts))])
        while queue and len(queue) < MAX_LEMMAS:
            text, states = queue.popleft()
            ends, moves = step(states)
            if text and ends:
                yield nfc(text), ends
            queue += [(text + letter, after) for letter, after in moves]

    @cached_property
    def _listing(self) -> dict[int, list[tuple[str, int]]]:
        """The letters by which listed lemmas go on from each state, with their targets. They form no cycle."""
        before_all = -1
        listing: dict[int, list[tuple[str, int]]] = {}
        paths: dict[int, float] = {}

        def targets(state: int) -> list[int]:
            return self._starts if state == before_all else [target for _, target in self._onward(state).letters]

        for state in postorder(before_all, targets):
            if state != before_all:
                moves = listing[state] = [(letter, t) for letter, t in self._onward(state).letters if paths.get(t)]
                paths[state] = bool(self._onward(state).tags) + sum(paths[target] for _, target in moves)
                if paths[state] > FEW_LEMMAS and len(moves) > 1 and _is_pattern(listing, state, paths[state]):
                    listing[state], paths[state] = [], 0
        return listing

    @staticmethod
    def of_lemmas(moves: list[tuple[str, int]]) -> list[tuple[str, int]]:
        """Return those of a state's letters, each with its target, that spell lemmas."""
        if len(moves) >= ANY_LETTER:
            parallel = Counter(target for _, target in moves)
            moves = [(letter, target) for letter, target in moves if parallel[target] < ANY_LETTER]
        return [(letter, target) for letter, target in moves if not letter.isdigit() and letter != OTHER]

    def _classified(
        self, tags: Tags, reached: dict[States, States], sizes: Counter[States]
    ) -> Iterator[tuple[States, Tags]]:
        """Yield each group of lemmas that has `tags` with its classes. `reached` has its states after them."""
        following = {group: self._next_tags(states, is_first=not tags) for group, states in reached.items()}
        decided = sum(sizes[group] for group, after in following.items() if len(after) == 1)
        if tags and (len(tags) == MAX_CLASS_TAGS or decided < DECIDED * sum(sizes[group] for group in reached)):
            yield from ((group, tags) for group in reached)
            return
        by_tag: dict[str, dict[States, States]] = {}
        for group, after in following.items():
            for tag, states in after.items():
                by_tag.setdefault(tag, {})[group] = frozenset(states)
        yield from ((group, tags) for group in by_tag.pop(NO_TAG, ()))
        for tag, groups in by_tag.items():
            yield from self._classified((*tags, tag), groups, sizes)

    def _next_tags(self, states: States, *, is_first: bool) -> dict[str, set[int]]:
        """Letters count as `NO_TAG`, except straight after a lemma, where they belong to a longer one."""
        found: dict[str, set[int]] = {}
        for spells, _, tags in map(self._onward, states):
            if spells and not is_first:
                found.setdefault(NO_TAG, set())
            for tag, targets in tags.items():
                found.setdefault(tag, set()).update(targets)
        return found

    def _onward_from(self, start: int) -> _Onward:
        letters: dict[tuple[str, int], None] = {}
        tags: dict[str, set[int]] = {}
        seen = {start}
        for state in (queue := [start]):
            for label, output, target in self._automaton.plain_arcs(state):
                symbol = self._symbols[output]
                if output and symbol.role == LETTER:
                    letters[symbol.text, target] = None
                elif symbol.morph:
                    tags.setdefault(symbol.morph.id, set()).add(target)
                elif label == WORD_END:
                    tags.setdefault(NO_TAG, set())
                elif target not in seen:
                    seen.add(target)
                    queue.append(target)
        return _Onward(bool(letters), self.of_lemmas(list(letters)), tags)


def _is_pattern(listing: dict[int, list[tuple[str, int]]], start: int, paths: float) -> bool:
    """Say whether the paths from a state are made of too few arcs to be a list."""
    seen, arcs, enough = {start}, 0, min(paths / LEMMAS_AN_ARC, PATTERN_ARCS)
    for state in (queue := [start]):
        arcs += len(listing[state])
        if arcs >= enough:
            return False
        new = {target for _, target in listing[state]} - seen
        queue += new
        seen |= new
    return True


@lru_cache(1)
def lemma_index(machine: Machine) -> LemmaIndex:
    """Return the index of the machine at hand, which sampling and guessing share."""
    return LemmaIndex(machine)
