"""A commented grammar to start from."""

from __future__ import annotations

from pathlib import Path

from fstkit.files import StrPath, claim, guarding, read_text, write_text
from fstkit.grammar.bundled import MAIN_FILE
from fstkit.grammar.schema import SCHEMA_FILE, schema_text


@guarding("init")
def init(folder: StrPath) -> Path:
    """Write a small working grammar into a folder, and return its main file. No work is overwritten."""
    files = {file.name: read_text(file) for file in sorted(Path(__file__).with_name("starter_files").glob("*.*"))}
    files[SCHEMA_FILE] = schema_text()
    claim(*(Path(folder, name) for name in files))
    for name, text in files.items():
        write_text(Path(folder, name), text)
    return Path(folder, MAIN_FILE)
