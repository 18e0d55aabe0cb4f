"""Proving a grammar's own `properties`, by searching the whole machine for a word that breaks one."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from fstkit.errors import Problem
from fstkit.grammar.alphabet import END, START, Alphabet
from fstkit.grammar.conditions import NameFinder, any_of
from fstkit.grammar.model import Property
from fstkit.grammar.patterns import Matcher, Pattern, States, matcher
from fstkit.machine.analysis import Morph
from fstkit.machine.walk import Monitor
from fstkit.workbench.check.entry_graph import EntryGraph

NEGATIVE_CLAIMS = ("lacks", "excludes")


class _Reading(NamedTuple):
    """`waiting` may yet be the start of a longer letter. `states` is None once the pattern has been found."""

    waiting: str
    states: States | None


class _Seen(NamedTuple):
    """`names` are those of the statement that the morphs so far answer to."""

    names: frozenset[str]
    reading: _Reading


class _Refuter(Monitor[_Seen]):
    """Accepts the words of which a statement is false."""

    def __init__(self, graph: EntryGraph, statement: Property) -> None:
        self._graph, self._statement = graph, statement
        names = statement.condition.names | (statement.scope.names if statement.scope else frozenset())
        finder = NameFinder([any_of(*names)])
        self._answers = [finder.among(entry.names | {slot}, entry.gloss) for entry, slot in graph.uses]
        self._read = _pattern_reader(statement.pattern, graph.grammar.alphabet)

    def after_text(self, memory: _Seen, text: str) -> _Seen:
        return _Seen(memory.names, self._read(memory.reading, text)) if self._statement.pattern else memory

    def after_morph(self, memory: _Seen, morph: Morph) -> _Seen:
        return _Seen(memory.names | self._answers[self._graph.use_number(morph)], memory.reading)

    def accepts(self, memory: _Seen) -> bool:
        statement = self._statement
        if statement.scope and not statement.scope.holds(memory.names):
            return False
        if statement.pattern:
            is_there = self._read(memory.reading, "").states is None
        else:
            is_there = statement.condition.holds(memory.names)
        return is_there == (statement.claim in NEGATIVE_CLAIMS)


def counterexample(graph: EntryGraph, statement: Property) -> Problem | None:
    """Describe a shortest word of which the statement is false, if there is one."""
    start = _Seen(frozenset(), _Reading("", _search(matcher(statement.pattern), Matcher.START, START)))
    word = graph.machine.walk.shortest(_Refuter(graph, statement), start=start)
    if not word:
        return None
    verb = "has" if statement.claim in NEGATIVE_CLAIMS else "lacks"
    remedy = f"A shortest counterexample is `{word.word}` ({word.gloss}), which {verb} `{statement.text}`."
    return Problem(f"the property `{statement.name}` does not hold", remedy, statement.source)


def _search(pattern: Matcher, states: States | None, symbol: str) -> States | None:
    """Read one more symbol. None says that the pattern has been found."""
    if states is None:
        return None
    after = pattern.search(states, symbol)
    return None if pattern.accepts(after) else after


def _pattern_reader(pattern: Pattern, alphabet: Alphabet) -> Callable[[_Reading, str], _Reading]:
    """Return a function that reads a character, or `""` at the end, splitting letters as a reader would."""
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
