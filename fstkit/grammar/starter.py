"""A commented grammar to start from."""

from __future__ import annotations

import os
from pathlib import Path

from fstkit.errors import bad_input
from fstkit.files import StrPath, read_text, write_text
from fstkit.grammar.bundled import MAIN_FILE
from fstkit.grammar.schema import SCHEMA_FILE, schema_text


def init(folder: StrPath) -> Path:
    """Write a small working grammar into a folder, and return its main file. Nothing is overwritten."""
    files = {file.name: read_text(file) for file in sorted(Path(__file__).with_name("starter_files").glob("*.*"))}
    files[SCHEMA_FILE] = schema_text()
    for name in files:
        if os.path.lexists(target := Path(folder, name)):
            raise bad_input("this file exists already", "Choose a new folder.", target)
    for name, text in files.items():
        write_text(Path(folder, name), text)
    return Path(folder, MAIN_FILE)
