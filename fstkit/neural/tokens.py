"""The tokens of Lane and Bird (2020), section 4.2: letters are units, and fused labels are split.

`kabenbeneng` with `[3sg.3ua.nonpast]na[NPST]` would be `k a b e n b e n e ng` and `[ 3sg . 3ua . nonpast ] n a [NPST]`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from fstkit.grammar.alphabet import nfd

FUSED = re.compile(r"\[[^\[\]]+\.[^\[\]]+\]")


class Letters:
    """Splits text into a grammar's letters, longest first. Any other character is a letter of its own."""

    def __init__(self, letters: Iterable[str]) -> None:
        self.letters = sorted(letters, key=lambda letter: (-len(letter), letter))
        self._pattern = re.compile("|".join([*map(re.escape, self.letters), "."]), re.DOTALL)

    def __call__(self, text: str) -> list[str]:
        return self._pattern.findall(nfd(text))


def tag_tokens(tag: str) -> list[str]:
    return ["[", *filter(None, re.split(r"(\.)", tag[1:-1])), "]"] if FUSED.fullmatch(tag) else [tag]
