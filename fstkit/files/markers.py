r"""Toolbox's standard format, in which each field starts a line with a marker such as `\lx` or `\tx`."""

from __future__ import annotations

import re
from typing import NamedTuple

FIELD_START = re.compile(r"\s*\\(\S+)\s?")


class MarkedField(NamedTuple):
    """`lines` are the numbers of the marker's line and of those that continue it."""

    marker: str
    value: str
    lines: tuple[int, ...]


def read_fields(text: str) -> list[MarkedField]:
    """Read the fields, keeping the spaces that align them. Markers that differ only in case are spelled alike."""
    starts: list[tuple[str, list[str], list[int]]] = []
    spellings: dict[str, str] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if start := FIELD_START.match(line):
            marker = spellings.setdefault(start[1].lower(), start[1])
            starts.append((marker, [line[start.end() :].rstrip()], [number]))
        elif line.strip() and starts:
            _, values, lines = starts[-1]
            values.append(line.strip())
            lines.append(number)
    return [MarkedField(marker, " ".join(values), tuple(lines)) for marker, values, lines in starts]
