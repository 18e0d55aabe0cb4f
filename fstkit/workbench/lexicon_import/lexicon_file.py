"""Writing an imported lexicon. Its first line holds a checksum of the rest, which shows whether it has been edited."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import yaml

from fstkit.files import StrPath, write_text
from fstkit.files.ledger import signed
from fstkit.workbench.lexicon_import.root_maker import Remark, RootKeys


def write_lexicon(
    path: StrPath, heading: Sequence[str], roots: Mapping[str, RootKeys], remarks: Mapping[str, Sequence[Remark]]
) -> None:
    """Write a root a line, between comments: the `heading` above, and each list of `remarks` below."""
    text = _comments(heading) + _yaml(roots)
    for title, listed in remarks.items():
        lines = [f"{Path(source.file).name}:{source.line}: {word or '?'}: {reason}" for word, source, reason in listed]
        if lines:
            text += "\n" + _comments([f"{title}:", *lines])
    write_text(path, signed("import", text))


def _yaml(roots: Mapping[str, RootKeys]) -> str:
    dumper = yaml.SafeDumper(text := io.StringIO(), allow_unicode=True, sort_keys=False, width=1 << 30)
    tree = dumper.represent_data({"roots": dict(roots)})
    for _, keys in tree.value[0][1].value:
        keys.flow_style = True
    dumper.open()
    dumper.serialize(tree)
    dumper.close()
    return text.getvalue()


def _comments(lines: Iterable[str]) -> str:
    return "".join(f"# {''.join(c if c.isprintable() else '?' for c in line)}\n" for line in lines)
