"""Reading id strings and tag strings back. Gloss lines are read by `generation`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from fstkit.grammar.alphabet import nfd
from fstkit.machine.analysis import tag_text
from fstkit.machine.symbols import LETTER, Symbol


def _splitter(names: Iterable[str], rest: str) -> re.Pattern[str]:
    longest_first = sorted(set(names) - {""}, key=lambda name: (-len(name), name))
    return re.compile("|".join([*map(re.escape, longest_first), rest]), re.DOTALL)


class Renderings:
    """Splits strings by one machine's own symbols, so that brackets in a root or a tag do no harm."""

    def __init__(self, symbols: Sequence[Symbol]) -> None:
        self._numbers: dict[str, list[int]] = {}
        for number, symbol in enumerate(symbols):
            name = symbol.text if symbol.role == LETTER else nfd(symbol.written)
            if name:
                self._numbers.setdefault(name, []).append(number)
        self._ids = _splitter(self._numbers, ".")
        self.tags = {tag_text(symbol.morph) for symbol in symbols if symbol.morph} - {""}
        self._tags = re.compile(f"({_splitter(self.tags, '(?!)').pattern})")

    def symbols(self, ids: str) -> list[Sequence[int]]:
        """Return the output symbols that each part of `Analysis.ids` may be. An unknown part can be none."""
        return [self.named(part) for part in self._ids.findall(nfd(ids))]

    def named(self, part: str) -> Sequence[int]:
        """Return the output symbols that one decomposed letter or morph's id may be."""
        return self._numbers.get(part, ())

    def parts(self, tags: str) -> list[str]:
        """Split `Analysis.tags` into its tags and its spelled-out roots."""
        return [part for part in self._tags.split(tags) if part]
