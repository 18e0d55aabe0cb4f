"""What every dictionary format is read into."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.alphabet import nfc

# What dictionaries call each thing, in order of preference.
NAMES = {
    "root": ("root", "headword", "lexeme", "lemma", "stem", "lx", "word", "form"),
    "gloss": ("gloss", "ge", "meaning", "english", "translation", "re", "rex", "gn", "definition", "de"),
    "pos": ("pos", "part of speech", "ps", "category"),
    "homonym": ("homonym", "hm"),
    "definition": ("definition", "de"),
    "type": ("morph-type", "morph type"),
}
SPOILT = "\0"
"""Starts a cell that a spreadsheet holds as a date, a truth value or an error, so that what was typed is lost."""


class Record(NamedTuple):
    """One entry, or one sense of it. `fields` are by column or marker, in lower case, and none is empty.

    `fault` says why the entry cannot be used, where only its reader can know.
    """

    fields: Mapping[str, str]
    source: Source
    fault: str = ""


def tidy(text: str) -> str:
    return nfc(" ".join(text.split()))
