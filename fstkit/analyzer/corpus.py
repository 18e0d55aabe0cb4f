"""Reading the word types of unannotated text."""

from __future__ import annotations

from fstkit.files import StrPath
from fstkit.grammar.alphabet import nfc
from fstkit.machine.corpus import count_words
from fstkit.machine.machine import Machine

MAX_TYPE_LENGTH = 100


def plain(machine: Machine, word: str) -> str:
    """Return a word without capitals, unless the grammar has some."""
    characters = machine.automaton.characters
    return nfc(word.lower() if characters == characters.lower() else word)


def read_types(machine: Machine, path: StrPath) -> list[str]:
    """Return the distinct words of running text, or of `word<TAB>count` lines.

    Counts are not used: a frequent particle that also parses as a verb would swamp them.
    """
    return sorted({plain(machine, word) for word in count_words(machine, path) if len(word) <= MAX_TYPE_LENGTH})
