r"""Toolbox dictionaries, with the markers of the Multi-Dictionary Formatter: `\lx`, `\hm`, `\ps`, `\ge`, `\de`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from fstkit.errors import Source, bad_input
from fstkit.workbench.dictionaries.records import Record, tidy

FIELD = re.compile(r"^[ \t]*\\(\S+)(.*?)(?=^[ \t]*\\|\Z)", re.MULTILINE | re.DOTALL)
SUBENTRY, PART_OF_SPEECH = "se", "ps"
OF_THE_ENTRY = ("hm", "mn")


def is_toolbox(text: str) -> bool:
    return any(re.match(r"\s*\\\w+(\s|$)", line) for line in text.split("\n", 50)[:50])


def read_toolbox(text: str, file: str, marker: str = "lx") -> Iterator[Record]:
    """Yield each entry and subentry once for each part of speech. Of a repeated marker, the first is kept."""
    entries: list[tuple[Source, dict[str, str]]] = []
    shared: dict[str, str] = {}  # the fields of the entry with its first part of speech
    line, position = 1, 0
    for match in FIELD.finditer(text):
        line, position = line + text.count("\n", position, match.start()), match.start()
        name, value = match[1].casefold(), tidy(match[2])
        if name in (marker, SUBENTRY):
            entries.append((Source(file, line), shared := {marker: value}))
        elif not entries or not value:
            continue
        elif name == PART_OF_SPEECH and entries[-1][1].get(name, value) != value:
            kept = {key: text for key, text in shared.items() if key in (marker, *OF_THE_ENTRY)}
            entries.append((Source(file, line), kept | {name: value}))
        else:
            entries[-1][1].setdefault(name, value)
    if not entries:
        remedy = "Name the marker that starts an entry, as in `--field root=w`."
        raise bad_input(f"no entry starts with `\\{marker}`", remedy, file, 1)
    for source, fields in entries:
        is_reference = "mn" in fields and not fields.keys() & {"ge", "de", "gn"}
        yield Record({k: v for k, v in fields.items() if v}, source, "it only refers to a main entry" * is_reference)
