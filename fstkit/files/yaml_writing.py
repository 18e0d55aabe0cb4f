"""Writing YAML values on one line, with quotes only where they are needed."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import yaml

Value = str | Sequence["Value"] | Mapping[str, "Value"]

PLAIN = re.compile(r"""(?!.*(?: _|_ |_$| -> ))(?:[\w∅(\\]|[-=](?=\S))[^\[\]{},:#"?]*(?<! )""")
# A grammar reads these as text, but an editor or a script may not.
RESERVED = frozenset({"yes", "no", "on", "off", "true", "false", "null"})


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def flow(value: Value) -> str:
    """Write a value on one line."""
    if isinstance(value, str):
        return _scalar(value)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_scalar(key)}: {flow(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]"


def _scalar(text: str) -> str:
    is_plain = text.isalnum() or (PLAIN.fullmatch(text) and text.isprintable() and not text.startswith("---"))
    if is_plain and text.lower() not in RESERVED:
        return text
    style = "'" if text.isprintable() and ("\\" in text or '"' in text) else '"'
    return yaml.safe_dump(text, default_style=style, allow_unicode=True, width=1 << 30).rstrip("\n")
