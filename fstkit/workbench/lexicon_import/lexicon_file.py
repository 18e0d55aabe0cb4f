"""Writing an imported lexicon. Its first line holds a checksum of the rest, which shows whether it has been edited."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from fstkit.files import StrPath, write_text
from fstkit.files.ledger import signed
from fstkit.files.yaml_writing import flow, printable
from fstkit.workbench.lexicon_import.root_maker import Remark, RootKeys


def write_lexicon(
    path: StrPath, heading: Sequence[str], roots: Mapping[str, RootKeys], remarks: Mapping[str, Sequence[Remark]]
) -> None:
    """Write a root a line, between comments: the `heading` above, and each list of `remarks` below."""
    text = _comments(heading) + "roots:\n"
    text += "".join(f"  {flow(name)}: {flow(keys)}\n" for name, keys in roots.items())
    for title, listed in remarks.items():
        lines = [f"{Path(source.file).name}:{source.line}: {word or '?'}: {reason}" for word, source, reason in listed]
        if lines:
            text += "\n" + _comments([f"{title}:", *lines])
    write_text(path, signed("import", text))


def _comments(lines: Iterable[str]) -> str:
    return "".join(f"# {printable(line)}\n" for line in lines)
