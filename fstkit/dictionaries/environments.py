"""Environments in FLEx's notation, put into a grammar's.

>>> grammar_environment("/[C]a_(n)#", list, str)
'C a _ ( n ) #'
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

TOKEN = re.compile(r"\[([^\[\]]*)\]|([_#()+])|([^\s\[\]_#()+]+)")
SET_NAME = re.compile(r"[^\W_]+")


def grammar_environment(
    environment: str, letters: Callable[[str], Sequence[str] | None], set_name: Callable[[str], str | None]
) -> str | None:
    """Return the environment as a grammar writes it, or None if it cannot be written.

    `letters` splits a spelling, and `set_name` gives the set for a natural class. Each gives None for what it lacks.
    """
    text = environment.strip().removeprefix("/")
    if text.count("_") != 1 or text.count("(") != text.count(")") or TOKEN.sub("", text).strip():
        return None
    parts: list[str] = []
    for token in TOKEN.finditer(text):
        natural_class, sign, spelling = token.groups()
        if sign:
            parts.append(sign)
        elif spelling:
            split = None if re.search(r"[{},*<>=/\\]", spelling) else letters(spelling)
            if not split:
                return None
            parts += split
        else:
            name = set_name(natural_class.strip()) if SET_NAME.fullmatch(natural_class.strip()) else None
            if not name:
                return None
            parts.append(name)
    return " ".join(parts)
