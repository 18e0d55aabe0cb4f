"""Laying out YAML as a person would: short entries on a line, with their comments lined up beside them."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from fstkit.files.yaml_writing import Value, flow, printable

WIDTH = 118
# Comments are lined up no further right than this.
COMMENT_COLUMN = 56


@dataclass(frozen=True)
class Line:
    """A `key: value` entry. In place of a value it may have entries of its own, or the lines of a `|` block."""

    key: str
    value: Value = ""
    comment: str = ""
    children: Sequence[Line] = ()
    block: Sequence[str] = ()


def lay_out(lines: Sequence[Line], indent: int = 0) -> list[str]:
    """Return the text of these entries, a line at a time."""
    texts = [_entry(line, indent) for line in lines]
    widths = [len(text[0]) for text, line in zip(texts, lines, strict=True) if line.comment and len(text) == 1]
    column = max((width for width in widths if width <= COMMENT_COLUMN), default=0)
    found = []
    for line, (first, *rest) in zip(lines, texts, strict=True):
        beside = f"{first.ljust(0 if rest else column)}  # {printable(line.comment)}"
        if not line.comment:
            found += [first, *rest]
        elif len(beside) <= WIDTH and not line.children and not line.block:
            found += [beside, *rest]
        else:
            found += [*comment(line.comment, indent), first, *rest]
    return found


def comment(text: str, indent: int = 0) -> list[str]:
    start = " " * indent + "# "
    return textwrap.wrap(printable(text), WIDTH, initial_indent=start, subsequent_indent=start, break_on_hyphens=False)


def _entry(line: Line, indent: int) -> list[str]:
    start = f"{' ' * indent}{flow(line.key)}:"
    if line.block:
        return [f"{start} |", *_indented(line.block, indent + 2)]
    if line.children:
        return [start, *lay_out(line.children, indent + 2)]
    whole = f"{start} {flow(line.value)}"
    if len(whole) <= WIDTH or isinstance(line.value, str):
        return [whole]
    if isinstance(line.value, Mapping):
        return [start, *lay_out([Line(key, item) for key, item in line.value.items()], indent + 2)]
    return [start, *_indented((f"- {flow(item)}" for item in line.value), indent + 2)]


def _indented(lines: Iterable[str], indent: int) -> list[str]:
    return [" " * indent + line for line in lines]
