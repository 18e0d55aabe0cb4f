"""Writing an imported lexicon. Its first line holds a checksum of the rest, which shows whether it has been edited."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

import yaml

from fstkit.errors import InputError, bad_input
from fstkit.files import StrPath, digest, read_text, write_text
from fstkit.workbench.dictionaries.roots import Entry, Skipped

STAMP = "# Written by `fstkit import`, which replaces this file only while it is unedited. Checksum "


def check_unedited(path: StrPath) -> None:
    if not os.path.lexists(path) or Path(path).is_char_device():
        return
    try:
        first, _, rest = read_text(path).partition("\n")
    except InputError:
        first = rest = ""
    if first != _stamp(rest):
        cause = "this file has been edited, or was not written by `import`, so it is left as it is"
        raise bad_input(cause, "Import to another file. With `--grammar`, that gets only the new entries.", path)


def write_lexicon(path: StrPath, origin: str, roots: Mapping[str, Entry], skipped: Iterable[Skipped]) -> None:
    body = yaml.safe_dump(
        {"roots": dict(roots)}, allow_unicode=True, sort_keys=False, default_flow_style=None, width=1 << 30
    )
    remarks = [f"{Path(source.file).name}:{source.line}: {word or '?'}: {reason}" for word, source, reason in skipped]
    text = _comments([f"Roots from {origin}."]) + body + ("\n" + _comments(["Skipped:", *remarks]) if remarks else "")
    write_text(path, f"{_stamp(text)}\n{text}")


def _stamp(text: str) -> str:
    return STAMP + digest(text)[:16]


def _comments(lines: Iterable[str]) -> str:
    return "".join(f"# {''.join(c if c.isprintable() else '?' for c in line)}\n" for line in lines)
