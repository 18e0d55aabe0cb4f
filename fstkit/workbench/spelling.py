"""Spelling help: the valid words nearest to a typed one."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from fstkit.errors import bad_input
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.language import LanguageLike, open_language
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine
from fstkit.workbench.acceptor import END, START, Acceptor, States, acceptor_of

MAX_EDITS = 3
MAX_TYPED_LENGTH = 200
RANKED = 300
"""Of more words than this at one distance, those that look most like the typed one are ranked by their analyses."""


class Suggestion(NamedTuple):
    """`edits` counts the letters added, dropped, replaced or exchanged. A variant spelling or a capital is free."""

    word: str
    edits: int
    analysis: Analysis


def typed_form(machine: Machine, word: str) -> str:
    """Decompose a word, and lower the capitals that are no letters of the grammar."""
    if len(word) > MAX_TYPED_LENGTH:
        raise bad_input(f"`{word[:30]}...` is longer than {MAX_TYPED_LENGTH} characters", "Give one word at a time.")
    known = set("".join(machine.letters))
    dotless = {"İ": "i", "I": "ı"} if "ı" in known else {}
    lowered = (c if nfd(c)[0] in known else dotless.get(c, c.lower()) for c in nfc(" ".join(word.split())))
    return nfd("".join(lowered))


def suggest(grammar: LanguageLike, word: str, *, limit: int = 10, edits: int = 2) -> list[Suggestion]:
    """Return the nearest words of the grammar, at most `edits` letters away. A valid word is its own suggestion."""
    if not 0 <= edits <= MAX_EDITS:
        raise bad_input(f"cannot look {edits} edits away", f"Ask for at most {MAX_EDITS}.")
    language = open_language(grammar)
    machine, typed = language.machine, typed_form(language.machine, word)
    for distance, words in enumerate(_by_distance(acceptor_of(language.machine), typed, machine.spelling, edits)):
        likeness = {near: SequenceMatcher(None, typed, near, autojunk=False).ratio() for near in words}
        chosen = [nfc(near) for near in sorted(words, key=lambda near: (-likeness[near], near))[: max(limit, RANKED)]]
        pairs = zip(chosen, machine.analyze_many(chosen), strict=True)
        if found := [Suggestion(near, distance, analyses[0]) for near, analyses in pairs]:
            return sorted(found, key=lambda suggestion: suggestion.analysis.rank[:2])[:limit]
    return []


def _by_distance(
    acceptor: Acceptor, word: str, variants: tuple[tuple[str, str], ...], edits: int
) -> Iterator[set[str]]:
    """Yield the words at each distance in turn. A digraph is one letter, and its characters can be edited too."""
    typed_at = [{word[i], *(text for text in acceptor.digraphs if word.startswith(text, i))} for i in range(len(word))]
    typed_at.append(set())
    # Texts that reach the same states at the same place go on together.
    Place = tuple[int, States]
    layer: dict[Place, set[str]] = {(0, START): {""}}

    def free_moves(position: int) -> Iterator[tuple[int, str]]:
        yield from [(position + 1, word[position])] if position < len(word) else ()
        yield from ((position + len(typed), meant) for typed, meant in variants if word.startswith(typed, position))

    def edit_moves(position: int, states: States) -> Iterator[tuple[int, str, States]]:
        ends = [position + len(typed) for typed in typed_at[position]]
        for letter, after in acceptor.letters(states).items():
            yield from ((end, letter, after) for end in (position, *ends))
        for end in ends:
            yield end, "", states
            for second in typed_at[end]:
                exchanged = second + word[position:end]
                yield end + len(second), exchanged, acceptor.read(states, exchanged)

    for distance in range(edits + 1):
        pending = list(layer.items())
        while pending:
            (position, states), texts = pending.pop()
            for end, text in free_moves(position):
                if after := acceptor.read(states, text):
                    known = layer.setdefault((end, after), set())
                    if new := {before + text for before in texts if len(before) < 2 * MAX_TYPED_LENGTH} - known:
                        known |= new
                        pending.append(((end, after), new))
        done = (
            texts for (at, states), texts in layer.items() if at == len(word) and END in acceptor.characters(states)
        )
        yield set().union(*done) - {""}
        previous, layer = layer, {}
        for (position, states), texts in previous.items() if distance < edits else ():
            for end, text, after in edit_moves(position, states):
                if after:
                    layer.setdefault((end, after), set()).update(before + text for before in texts)
