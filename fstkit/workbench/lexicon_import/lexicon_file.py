"""Writing an imported lexicon. Its first line holds a checksum of the rest, which shows whether it has been edited."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import yaml

from fstkit.errors import InputError, bad_input
from fstkit.files import StrPath, digest, read_text, write_text
from fstkit.workbench.lexicon_import.root_maker import Remark, RootKeys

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


def write_lexicon(
    path: StrPath, heading: Sequence[str], roots: Mapping[str, RootKeys], remarks: Mapping[str, Sequence[Remark]]
) -> None:
    """Write a root a line, between comments: the `heading` above, and each list of `remarks` below."""
    text = _comments(heading) + _yaml(roots)
    for title, listed in remarks.items():
        lines = [f"{Path(source.file).name}:{source.line}: {word or '?'}: {reason}" for word, source, reason in listed]
        if lines:
            text += "\n" + _comments([f"{title}:", *lines])
    write_text(path, f"{_stamp(text)}\n{text}")


def _yaml(roots: Mapping[str, RootKeys]) -> str:
    dumper = yaml.SafeDumper(text := io.StringIO(), allow_unicode=True, sort_keys=False, width=1 << 30)
    tree = dumper.represent_data({"roots": dict(roots)})
    for _, keys in tree.value[0][1].value:
        keys.flow_style = True
    dumper.open()
    dumper.serialize(tree)
    dumper.close()
    return text.getvalue()


def _stamp(text: str) -> str:
    return STAMP + digest(text)[:16]


def _comments(lines: Iterable[str]) -> str:
    return "".join(f"# {''.join(c if c.isprintable() else '?' for c in line)}\n" for line in lines)
