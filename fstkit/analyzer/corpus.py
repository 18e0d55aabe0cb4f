"""Reading the word types of unannotated text."""

from __future__ import annotations

from fstkit.errors import bad_input
from fstkit.files import StrPath, stream_file
from fstkit.grammar.alphabet import nfc
from fstkit.machine.machine import Machine
from fstkit.machine.text import Splitter

MAX_TYPE_LENGTH = 100


def plain(machine: Machine, word: str) -> str:
    """Return a word without capitals, unless the grammar has some."""
    characters = machine.automaton.characters
    return nfc(word.lower() if characters == characters.lower() else word)


def read_types(machine: Machine, path: StrPath) -> list[str]:
    """Return the distinct words of running text, or of `word<TAB>count` lines.

    Counts are not used: a frequent particle that also parses as a verb would swamp them.
    """
    splitter = Splitter(machine)
    typed = {word for block in stream_file(path) for word in splitter.words(block)}
    types = {plain(machine, word) for word in typed if len(word) <= MAX_TYPE_LENGTH and not word.isdecimal()}
    if not types:
        raise bad_input("this corpus has no words", "Give running text, or a list of words.", path)
    return sorted(types)
