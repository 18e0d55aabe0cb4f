"""A grammar's letters and sets, and the symbols that stand between letters while a word is built.

Letters are kept decomposed (NFD), so that an accent can be a letter of its own. The other symbols start with a tab
or a newline, which no letter can hold. Those with a tab are the ones that an environment skips.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from fstkit.grammar.tones import Tones
from fstkit.orthography.letters import LetterSplitter
from fstkit.orthography.letters import nfc as nfc
from fstkit.orthography.letters import nfd as nfd

Letters = tuple[str, ...]

ROOT = "ROOT"
HEAD = "\thead"
"""Names what stands at `ROOT` in a layer: the root, or all that the layers before it have built."""
START, END = "\n[", "\n]"
BOUNDARY, CLITIC = "\t+", "\t="
ROOT_START, ROOT_END = "\troot(", "\t)root"
SPACE = " "
ZEROS = ("∅", "ZERO")

ESCAPE = re.compile(r"\\([-=#*_,+(){}<>/.\\∅ ])")


def is_skipped(symbol: str) -> bool:
    return symbol.startswith("\t")


def is_letter(symbol: str) -> bool:
    return not symbol.startswith(("\t", "\n"))


def mark(name: str) -> str:
    return f"\t<{name}>"


def edges_of(slot: str) -> tuple[str, str]:
    """Return the symbols that stand around a slot's morph, where something needs to find it."""
    return (ROOT_START, ROOT_END) if slot == ROOT else (f"\t({slot}", f"\t){slot}")


def unescape(text: str) -> str:
    return ESCAPE.sub(r"\1", text) if "\\" in text else text


@dataclass(frozen=True)
class Alphabet:
    letters: Letters
    abstract: Letters
    sets: Mapping[str, Letters]
    tones: Tones = field(default_factory=Tones)

    @cached_property
    def symbols(self) -> frozenset[str]:
        """All that a morph may be spelled with."""
        return frozenset({*self.letters, *self.abstract, SPACE})

    @cached_property
    def _splitter(self) -> LetterSplitter:
        return LetterSplitter(self.symbols)

    def split(self, text: str) -> Letters:
        """Split text into letters, longest first. An undeclared character comes out as itself."""
        return tuple(self._splitter(text))
