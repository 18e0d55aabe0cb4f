"""What a format's reader takes, and what it gives."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from fstkit.errors import InputError, Source, bad_input, suggest
from fstkit.interlinear.sentence import Layout, Sentence

if TYPE_CHECKING:
    from fstkit.interlinear.conventions import Conventions

ROLES = ("id", "text", "words", "morphs", "gloss", "pos", "translation")
MAX_WORDS = 5000


@dataclass(frozen=True)
class Input:
    """A file's text, and the user's names for its markers, tiers or columns, by role.

    `conventions` are those of the project's other files. `separator` is what a CLDF dataset has between words.
    """

    path: str
    text: str
    tiers: Mapping[str, str] = field(default_factory=dict)
    encoding: str = "utf-8"
    conventions: Conventions | None = None
    separator: str = ""

    def usual(self, format: str) -> Layout:
        """Return the names that the project's other files have in a format."""
        return self.conventions.layout(format) if self.conventions else Layout(format)

    def at(self, line: int) -> Source:
        return Source(self.path, line)

    def error(self, cause: str, remedy: str, line: int = 0) -> InputError:
        return bad_input(cause, remedy, self.path, line)

    def named(self, role: str, known: Collection[str], kind: str) -> str | None:
        """Return the one of `known` that the user named for a role, if they named any."""
        if role not in self.tiers:
            return None
        name = self.tiers[role].lstrip("\\")
        for other in (name, *known):
            if other in known and other.casefold() == name.casefold():
                return other
        raise self.error(f"there is no {kind} `{name}`", suggest(name, known))

    def check_length(self, words: int, line: int) -> None:
        if words > MAX_WORDS:
            raise self.error(f"this sentence has more than {MAX_WORDS:,} items", "Split it into sentences.", line)

    def items(self, text: str, line: int) -> list[str]:
        """Split at spaces, without making more items than a sentence may have."""
        items = text.split(maxsplit=MAX_WORDS)
        self.check_length(len(items), line)
        return items

    def time(self, text: str, unit: int, line: int) -> int | None:
        """Return a time that a person may have typed, as `milliseconds` reads it; None if there is none."""
        time = milliseconds(text, unit)
        if time is None and text.strip():
            remedy = f"Write it in {'milliseconds' if unit == 1 else 'seconds'} or as 0:01:02.5, or leave it empty."
            raise self.error(f"`{text.strip()[:40]}` is not a time", remedy, line)
        return time

    def paragraphs(self) -> Iterator[list[tuple[int, str]]]:
        """Yield the runs of lines between empty ones, each line with its number."""
        run: list[tuple[int, str]] = []
        for number, line in enumerate([*self.text.split("\n"), ""], 1):
            if line.strip():
                run.append((number, line))
            elif run:
                yield run
                run = []


class Revision(NamedTuple):
    """A sentence with some of its words changed. Those come from `Conventions.complete`, and `changed` says which."""

    sentence: Sentence
    changed: tuple[bool, ...]


Revisions = Mapping[int, Revision]
"""The changed sentences, by their place in the file."""


@dataclass(frozen=True)
class Document:
    """A file's sentences. `revise` gives the file's text with some changed and all else kept, if the format allows it.

    `notices` tell the user of choices that the reader made.
    """

    sentences: Sequence[Sentence]
    revise: Callable[[Revisions, Conventions], str] | None = None
    layout: Layout | None = None
    notices: Sequence[str] = ()


def one_line(text: str) -> str:
    return " ".join(text.split())


def edit_lines(text: str, edits: Mapping[int, Sequence[str]]) -> str:
    """Replace each numbered line by the lines given for it."""
    return "\n".join(new for number, line in enumerate(text.split("\n"), 1) for new in edits.get(number, [line]))


def pack_note(name: str, value: str) -> str:
    """Return a note as one string, for formats that have only one kind of note."""
    return value if name == "note" and not value.startswith("#") else f"#{name} = {value}".strip()


def unpack_note(text: str, name: str = "note") -> tuple[str, str]:
    packed, equals, value = text.partition(" =")
    return (packed[1:], value.strip()) if equals and packed.startswith("#") else (name, text)


def milliseconds(text: str, unit: int = 1) -> int | None:
    """Read a time such as `0:01:02.5`, or a number of `unit` milliseconds. Return None for other text."""
    text = text.strip()
    if unit == 1 and re.fullmatch(r"[0-9]{1,3}([,.\s][0-9]{3}){1,3}", text):
        return int(re.sub(r"\D", "", text))  # a spreadsheet's thousands
    time = re.fullmatch(r"(?:(?:([0-9]{1,3}):)?([0-9]{1,3}):)?([0-9]{1,12}(?:[.,][0-9]{1,20})?)", text)
    if not time:
        return None
    hours, minutes, rest = (float(part.replace(",", ".")) for part in time.groups("0"))
    return round(((hours * 60 + minutes) * 60 + rest) * (1000 if time[2] else unit))
