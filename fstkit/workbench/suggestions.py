"""Spelling help: the valid words nearest to a typed one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from fstkit.errors import bad_input
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.language import LanguageLike, open_language
from fstkit.machine.analysis import Analysis
from fstkit.machine.imported import marks_error
from fstkit.machine.machine import Machine
from fstkit.orthography.orthography import START, States
from fstkit.orthography.respelling import Likeness, Respelling

MAX_EDITS = 3
MAX_TYPED_LENGTH = 200
RANKED = 300
"""Of more words than this at one distance, those that look most like the typed one are ranked by their analyses."""


class Suggestion(NamedTuple):
    """`edits` counts the letters added, dropped, replaced or exchanged. A variant spelling or a capital is free."""

    word: str
    edits: int
    analysis: Analysis


def checked_length(word: str) -> str:
    """Return a word with single spaces inside it, unless it is too long to search near."""
    if len(word) > MAX_TYPED_LENGTH:
        raise bad_input(f"`{word[:30]}...` is longer than {MAX_TYPED_LENGTH} characters", "Give one word at a time.")
    return " ".join(word.split())


def unquoted(machine: Machine, text: str) -> str:
    """Take the punctuation off a word, if `analyze` finds a word inside it."""
    tokenizer = machine.orthography.tokenizer()
    words = tokenizer.words(checked_length(text))
    return words[0] if len(words) == 1 and tokenizer.is_word(words[0]) else " ".join(text.split())


def typed_form(machine: Machine, word: str) -> str:
    """Fold a word that may be wrong. It keeps its first capital if it starts more like a name than like other words."""
    orthography = machine.orthography
    folded = orthography.fold(checked_length(word))
    named = orthography.recase(folded, word.title()) if folded != orthography.tidy(word) else folded

    def readable(text: str) -> int:
        return next(
            (size for size in range(len(text)) if not machine.acceptor.read(START, text[: size + 1])), len(text)
        )

    return max(folded, named, key=readable)


def suggest(grammar: LanguageLike, word: str, *, limit: int = 10, edits: int = 2) -> list[Suggestion]:
    """Return the nearest words of the grammar, at most `edits` letters away. A valid word is its own suggestion.

    Suggestions have the capitals of the typed word.
    """
    if not 0 <= edits <= MAX_EDITS:
        raise bad_input(f"cannot look {edits} edits away", f"Ask for at most {MAX_EDITS}.")
    machine = open_language(grammar).machine
    orthography, word = machine.orthography, checked_length(word)
    typed = orthography.fold(word)
    right = {text for text in (nfd(word), *orthography.respell(word)) if text and machine.acceptor.accepts(text)}
    is_right = bool(_recommended(machine, list(map(nfc, right))))
    layers = [right] if is_right else _by_distance(machine, typed, _free_readings(machine, word), edits)
    for distance, words in enumerate(layers):
        likeness = {near: SequenceMatcher(None, typed, near, autojunk=False).ratio() for near in words}
        chosen = [nfc(near) for near in sorted(words, key=lambda near: (-likeness[near], near))[: max(limit, RANKED)]]
        best = _recommended(machine, chosen)
        found: dict[str, Suggestion] = {}
        for analysis in sorted(best, key=lambda analysis: (nfd(analysis.word) != nfd(word), analysis.rank[:2])):
            near = nfc(orthography.recase(analysis.word, word))
            found.setdefault(near, Suggestion(near, distance, analysis))
        if found:
            return list(found.values())[:limit]
    return []


def _recommended(machine: Machine, words: Sequence[str]) -> list[Analysis]:
    """Return the best analysis of each word, but none that an imported transducer tags as an error."""
    good = ([a for a in found if not any(map(marks_error, a.morphs))] for found in machine.analyze_many(words))
    return [analyses[0] for analyses in good if analyses]


def _free_readings(machine: Machine, word: str) -> list[list[Respelling]]:
    """Return what each place of the folded word may stand for at no cost. A word with capitals may be a name."""
    orthography = machine.orthography
    folded = orthography.fold(word)
    readings = orthography.readings(folded)
    if folded != orthography.tidy(word):
        for place, character in enumerate(folded):
            readings[place].append(Respelling(place + 1, orthography.recase(character, "A"), Likeness.SAME))
    return readings


def _by_distance(machine: Machine, word: str, free: Sequence[Sequence[Respelling]], edits: int) -> Iterator[set[str]]:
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

    for distance in range(edits + 1):
        pending = list(layer.items())
        while pending:
            (position, states), texts = pending.pop()
            for end, text, _ in free[position]:
                if after := acceptor.read(states, text):
                    known = layer.setdefault((end, after), set())
                    new = {before + text for before in texts if len(before) < 2 * MAX_TYPED_LENGTH} - known
                    if new:
                        known |= new
                        pending.append(((end, after), new))
        done = (texts for (at, states), texts in layer.items() if at == len(word) and acceptor.is_final(states))
        yield set().union(*done) - {""}
        if distance == edits:
            return
        previous, layer = layer, {}
        for (position, states), texts in previous.items():
            for end, text, after in edit_moves(position, states):
                if after:
                    layer.setdefault((end, after), set()).update(before + text for before in texts)
