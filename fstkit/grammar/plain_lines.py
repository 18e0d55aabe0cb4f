"""Runs of YAML lines like `ev: {gloss: house}`, which make up a large lexicon and need no parser.

The lines between a run's first and last are turned into comments. If the parser then finds that the last is an entry
of a block mapping, so are the others, since they have its indentation and close all that they open.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.nodes import Node, Record, Text

SHORTEST_RUN, LONGEST_RUN = 8, 500

_UNUSUAL = r"""\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff\[\]{},:#"?"""
_FIRST = rf"[^{_UNUSUAL}\-&*!|>'%@`<.]"
_KEY = rf"{_FIRST}[^{_UNUSUAL}]{{0,50}}(?: [^{_UNUSUAL}]{{1,50}}){{0,3}}"  # YAML limits the length of a key
_VALUE = rf"-?{_FIRST}[^{_UNUSUAL}]*(?: [^{_UNUSUAL}]+)*"
_ENTRY = rf"{_KEY}:(?: \{{(?:{_KEY}: {_VALUE}(?:, {_KEY}: {_VALUE})*)?\}}| {_VALUE})?\n"
_RUN = re.compile(rf"^( +){_ENTRY}(?:\1{_ENTRY}){{0,{LONGEST_RUN}}}", re.MULTILINE)
_OTHER_BREAK = re.compile("[\r\x85\u2028\u2029]")


class PlainRun(NamedTuple):
    """The `lines` that were taken out above the last of a run."""

    indent: int
    lines: list[str]

    def entries(self, last: Source) -> list[tuple[Text, Node]]:
        found: list[tuple[Text, Node]] = []
        for number, line in enumerate(self.lines, last.line - len(self.lines)):
            source = Source(last.file, number)
            key, _, value = line[self.indent :].partition(":")
            if value.startswith(" {"):
                found.append((Text(key, source, ""), Record(_cells(value), source)))
            else:
                found.append((Text(key, source, ""), Text(value[1:], source, "")))
        return found


@lru_cache(maxsize=256)
def _cells(mapping: str) -> dict[str, str]:
    texts = mapping[2:-1].replace(": ", ", ").split(", ")
    cells = dict(zip(texts[::2], texts[1::2], strict=False))
    if len(cells) < len(texts) // 2:
        raise NotPlain
    return cells


class NotPlain(Exception):
    """A run has to be left to the parser after all: it lies inside a text, or repeats a key."""


def without_plain_runs(text: str) -> tuple[str, dict[int, PlainRun]]:
    """Return what is left for the parser, and each run by the number of its last line."""
    if _OTHER_BREAK.search(text):
        return text, {}
    parts, runs = [], {}
    done, line = 0, 0
    for match in _RUN.finditer(text):
        if match[0].count("\n") >= SHORTEST_RUN:
            first, *lines, last, _ = match[0].split("\n")
            parts += [text[done : match.start()], first + "\n", f"{match[1]}#\n" * len(lines), last + "\n"]
            line += text.count("\n", done, match.end())
            runs[line], done = PlainRun(len(match[1]), lines), match.end()
    return "".join([*parts, text[done:]]), runs
