"""The one error that bad input raises: each problem has a file, a line, a cause and a remedy."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Source(NamedTuple):
    """A place in a user's file. Line 0 stands for the file as a whole."""

    file: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with the input, and what to do about it."""

    cause: str
    remedy: str = ""
    source: Source | None = None

    def __str__(self) -> str:
        place = f"{self.source}: " if self.source else ""
        return place + self.cause + (f"\n  {self.remedy}" if self.remedy else "")


class InputError(Exception):
    """Bad input. `problems` holds everything that one run found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def bad_input(cause: str, remedy: str, file: str | os.PathLike[str] | None = None, line: int = 0) -> InputError:
    """Make the error for a single problem."""
    return InputError(Problem(cause, remedy, None if file is None else Source(os.fspath(file), line)))


def suggest(name: str, known: Iterable[str]) -> str:
    """Word the remedy for a misspelt name: the nearest known one, or else a list of them."""
    from difflib import get_close_matches

    names = list(filter(None, dict.fromkeys(known)))
    folded = {other.casefold(): other for other in reversed(names)}
    if nearest := get_close_matches(name.casefold(), folded, n=1):
        return f"Did you mean `{folded[nearest[0]]}`?"
    shown = ", ".join(f"`{other}`" for other in names[:12])
    return (
        f"Use one of {shown}{', ...' if len(names) > 12 else '.'}" if names else "None is declared: declare it first."
    )
