"""The names of files: the format that a name promises, and how a name is quoted in a command."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from fstkit.errors import bad_input

StrPath = str | os.PathLike[str]

# The formats that each ending may hold. Those without any are other programs' files, or not results at all.
ENDINGS: dict[str, tuple[str, ...]] = {
    **{f".{name}": (name,) for name in ("tsv", "xlsx", "docx", "jsonl", "conllu", "lift", "png")},
    **{f".{name}": (name,) for name in ("att", "foma", "hfstol", "zhfst", "fstk", "udpipe", "flextext")},
    **dict.fromkeys((".yaml", ".yml"), ("yaml",)),
    **dict.fromkeys((".html", ".htm"), ("html",)),
    **dict.fromkeys((".sfm", ".tbt", ".toolbox", ".shoebox"), ("toolbox",)),
    **dict.fromkeys((".tex", ".latex", ".gb4e"), ("latex", "expex")),
    **dict.fromkeys((".eaf", ".elan"), ("elan",)),
    ".csv": ("csv", "cldf"),
    ".json": ("json", "cldf"),
    ".xml": ("flextext", "elan", "lift"),
    ".lexc": ("lexc",),
    ".dix": ("dix",),
    ".ndjson": ("jsonl",),
    ".conll": ("conllu",),
    ".fomabin": ("foma",),
    ".ofst": ("openfst",),
    ".hfst": ("hfstol",),
    ".att.gz": ("att",),
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pdf", ".pages", ".xls", ".xlsm", ".ods", ".numbers", ".pptx"), ()),
    **dict.fromkeys((".zip", ".gz", ".bz2", ".xz", ".tar", ".7z", ".npz", ".safetensors", ".sqlite"), ()),
    **dict.fromkeys((".jpg", ".jpeg", ".gif", ".svg", ".wav", ".mp3", ".mp4", ".textgrid", ".fwdata"), ()),
    **dict.fromkeys((".twolc", ".xfst", ".py"), ()),
}
BINARY = frozenset({"xlsx", "docx", "png", "foma", "hfstol", "openfst", "zhfst", "fstk", "udpipe"})


def output_format(
    path: StrPath, offered: Sequence[str], *, asked: str | None = None, default: str | None = None
) -> str:
    """Choose which of the `offered` formats to write to a file, and refuse a name that promises another.

    A name that promises none, such as `.out`, gets the format that was `asked` for, or else the `default`, or else the
    first. So does `.txt`, if that format is text.
    """
    name = Path(path).name.lower()
    ending = ".att.gz" if name.endswith(".att.gz") else Path(name).suffix
    wanted = [asked] if asked else [default or offered[0], *offered]
    for format in wanted:
        if _may_hold(ending, format):
            return format
    endings = [next((end for end, held in ENDINGS.items() if format in held), ".txt") for format in wanted]
    cause = f"`{ending}` says another format than {asked}" if asked else f"this command does not write `{ending}` files"
    raise bad_input(cause, f"End the name in {', '.join(f'`{end}`' for end in dict.fromkeys(endings))}.", path)


def _may_hold(ending: str, format: str) -> bool:
    if ending in ENDINGS:
        return format in ENDINGS[ending]
    return ending != ".txt" or format not in BINARY


def shell_quoted(argument: StrPath) -> str:
    """Write a path or a word so that a command with it can be pasted into this system's shell."""
    import shlex

    text = os.fspath(argument)
    if text.startswith("-") and not isinstance(argument, str):
        text = os.path.join(os.curdir, text)  # noqa: PTH118, since pathlib drops the dot
    if text and all(character.isalnum() or character in f"_-+=:./{os.sep}" for character in text):
        return text
    if os.name == "nt":
        return f'"{text}"'
    if any("\udc80" <= character <= "\udcff" for character in text):  # bytes that are not UTF-8
        return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(text)) + "'"
    return shlex.quote(text)
