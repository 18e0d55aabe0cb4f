"""Finding the words that lie a few edits from a typed one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from fstkit.grammar.alphabet import nfd
from fstkit.machine.machine import Machine
from fstkit.machine.matching import Meaning, MeaningTable
from fstkit.machine.writing_kernel import DOUBTFUL
from fstkit.orthography.orthography import START, States
from fstkit.orthography.respelling import Likeness, Respelling

MAX_LENGTH = 400
"""Ends the search where a letter that may be left out can also repeat for ever."""


class NearWords:
    """Finds the decomposed words of a machine that typed ones may have been meant for."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._searches: dict[str, Iterator[tuple[int, set[str]]]] = {}

    def right(self, words: Sequence[str]) -> list[set[str]]:
        """Return the words that each one is, as it stands or respelled."""
        accepts, respell = self._machine.acceptor.accepts, self._machine.orthography.respell
        return [{text for text in (nfd(word), *respell(word)) if text and accepts(text)} for word in words]

    def near(self, words: Sequence[str], distance: int) -> list[set[str]]:
        """Return the words that are so many edits from each. The distance has to grow from call to call."""
        machine = self._machine
        for word in set(words) - self._searches.keys():
            layers = _by_distance(machine, machine.orthography.fold(word), _free_readings(machine, word))
            self._searches[word] = enumerate(layers)
        return [next(texts for edits, texts in self._searches[word] if edits == distance) for word in words]


class BulkNearWords(NearWords):
    """Has a kernel search, for the words whose readings are in the orthography's table."""

    def right(self, words: Sequence[str]) -> list[set[str]]:
        texts = list(map(nfd, words))
        spellings = self._machine.bulk_speller.spellings(texts)
        accepted = self._accepted({*texts, *(other.text for other in spellings)})
        found = [{text} & accepted for text in texts]
        plain = {word for word, own in enumerate(found) if own}
        for word, text, group in sorted(spellings, key=lambda other: other.group):
            if text in accepted and (group != DOUBTFUL or word not in plain):
                found[word].add(text)
                if group != DOUBTFUL:
                    plain.add(word)
        return found

    def near(self, words: Sequence[str], distance: int) -> list[set[str]]:
        orthography, matcher = self._machine.orthography, self._machine.bulk_speller.matcher
        folded = {word: orthography.fold(word) for word in words}
        found: dict[str, set[str]] = {}
        for has_capitals, table in enumerate(self._tables):
            own = [word for word, text in folded.items() if text == text.lower()]
            own = [word for word in own if (folded[word] != orthography.tidy(word)) == has_capitals]
            matched = matcher.matches([folded[word] for word in own], table, edits=distance)
            accepted = (
                self._accepted(set(matched.texts)) if self._machine.automaton.flags else set(matched.texts) - {""}
            )
            found |= {word: set() for word in own}
            for word, text in zip(matched.words, matched.texts, strict=True):
                if text in accepted:
                    found[own[word]].add(text)
            for word in matched.abandoned:
                del found[own[word]]
        rest = [word for word in words if word not in found]
        found |= zip(rest, super().near(rest, distance), strict=True)
        return [found[word] for word in words]

    def _accepted(self, texts: set[str]) -> set[str]:
        listed = list(texts - {""})
        return set(compress(listed, np.diff(self._machine.paths(listed).words).tolist()))

    @cached_property
    def _tables(self) -> list[MeaningTable]:
        """The free readings of a word in small letters, and of one with capitals, which may be a name."""
        machine = self._machine
        small = machine.bulk_speller.meanings or {}
        capitals = {c: [*small.get(c, ()), Meaning(machine.orthography.recase(c, "A"))] for c in small if len(c) == 1}
        digraphs = machine.acceptor.digraphs
        return [
            MeaningTable(table, digraphs=digraphs, banned=machine.punctuation) for table in (small, small | capitals)
        ]


def _free_readings(machine: Machine, word: str) -> list[list[Respelling]]:
    """Return what each place of the folded word may stand for at no cost. A word with capitals may be a name."""
    orthography = machine.orthography
    folded = orthography.fold(word)
    readings = orthography.readings(folded)
    if folded != orthography.tidy(word):
        for place, character in enumerate(folded):
            readings[place].append(Respelling(place + 1, orthography.recase(character, "A"), Likeness.SAME))
    return readings


def _by_distance(machine: Machine, word: str, free: Sequence[Sequence[Respelling]]) -> Iterator[set[str]]:
    """Yield the words at each distance in turn. A digraph is one letter, and its characters can be edited too."""
    acceptor = machine.acceptor
    typed_at = [{word[i], *(text for text in acceptor.digraphs if word.startswith(text, i))} for i in range(len(word))]
    typed_at.append(set())
    # Texts that reach the same states at the same place go on together.
    Place = tuple[int, States]
    layer: dict[Place, set[str]] = {(0, START): {""}}

    def edit_moves(position: int, states: States) -> Iterator[tuple[int, str, States]]:
        ends = [position + len(typed) for typed in typed_at[position]]
        for letter, after in acceptor.letters(states).items():
            if letter not in machine.punctuation:
                yield from ((end, letter, after) for end in (position, *ends))
        for end in ends:
            yield end, "", states
            for second in typed_at[end]:
                exchanged = second + word[position:end]
                yield end + len(second), exchanged, acceptor.read(states, exchanged)

    while True:
        pending = list(layer.items())
        while pending:
            (position, states), texts = pending.pop()
            for end, text, _ in free[position]:
                if after := acceptor.read(states, text):
                    known = layer.setdefault((end, after), set())
                    new = {before + text for before in texts if len(before) < MAX_LENGTH} - known
                    if new:
                        known |= new
                        pending.append(((end, after), new))
        done = (texts for (at, states), texts in layer.items() if at == len(word) and acceptor.is_final(states))
        yield set().union(*done) - {""}
        previous, layer = layer, {}
        for (position, states), texts in previous.items():
            for end, text, after in edit_moves(position, states):
                if after:
                    layer.setdefault((end, after), set()).update(before + text for before in texts)
