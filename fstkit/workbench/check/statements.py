"""Proving a grammar's own `properties`, by searching the whole machine for a word that breaks one."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from fstkit.errors import Problem
from fstkit.grammar.alphabet import END, START, Alphabet
from fstkit.grammar.model import Property
from fstkit.grammar.patterns import Matcher, Pattern, States, matcher
from fstkit.workbench.check.graph import FINAL, NO_USE, Arc, MorphGraph


class _Reading(NamedTuple):
    """`waiting` may yet be the start of a longer letter. `states` is None once the pattern has been found."""

    waiting: str
    states: States | None


Memory = tuple[frozenset[str], _Reading]


def counterexample(graph: MorphGraph, statement: Property) -> Problem | None:
    """Describe a shortest word of which the statement is false, if there is one."""
    scope, claim = statement.scope, statement.claim
    names = statement.condition.names | (scope.names if scope else frozenset())
    answers = [frozenset(n for n in names if n == slot or entry.answers_to(n)) for entry, slot in graph.uses]
    read = _pattern_reader(statement.pattern, graph.grammar.alphabet)

    def step(memory: Memory, arc: Arc) -> Memory:
        seen, reading = memory
        if statement.pattern and (arc.character or arc.target == FINAL):
            reading = read(reading, arc.character)
        return seen if arc.use == NO_USE else seen | answers[arc.use], reading

    def is_false(memory: Memory) -> bool:
        seen, reading = memory
        is_there = reading.states is None if statement.pattern else statement.condition.holds(seen)
        return (not scope or scope.holds(seen)) and is_there == (claim in ("lacks", "excludes"))

    start: Memory = frozenset(), _Reading("", _search(matcher(statement.pattern), Matcher.START, START))
    if not (word := graph.shortest(start, step, is_false)):
        return None
    verb = "has" if claim in ("lacks", "excludes") else "lacks"
    remedy = f"A shortest counterexample is `{word.word}` ({word.gloss}), which {verb} `{statement.text}`."
    return Problem(f"the property `{statement.name}` does not hold", remedy, statement.source)


def _search(pattern: Matcher, states: States | None, symbol: str) -> States | None:
    return None if states is None or pattern.accepts(states := pattern.search(states, symbol)) else states


def _pattern_reader(pattern: Pattern, alphabet: Alphabet) -> Callable[[_Reading, str], _Reading]:
    """The finished word is split into letters as a reader would split it, longest first. No character ends it."""
    search = matcher(pattern)
    beginnings = {letter[:size] for letter in alphabet.letters for size in range(1, len(letter))}

    @cache
    def read(reading: _Reading, character: str) -> _Reading:
        waiting, states = reading.waiting + character, reading.states
        while waiting and not (character and waiting in beginnings):
            letter = alphabet.split(waiting)[0]
            waiting, states = waiting[len(letter) :], _search(search, states, letter)
        states = states if character else _search(search, states, END)
        return _Reading("" if states is None else waiting, states)

    return read
