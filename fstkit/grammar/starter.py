"""A commented grammar to start from."""

from __future__ import annotations

import os
from pathlib import Path

from fstkit.errors import bad_input
from fstkit.files import StrPath, read_text, write_text
from fstkit.grammar.bundled import MAIN_FILE


def init(folder: StrPath) -> Path:
    """Write a small working grammar into a folder, and return its main file. Nothing is overwritten."""
    files = sorted(Path(__file__).with_name("starter_files").glob("*.*"))
    for file in files:
        if os.path.lexists(target := Path(folder, file.name)):
            raise bad_input("this file exists already", "Choose a new folder.", target)
    for file in files:
        write_text(Path(folder, file.name), read_text(file))
    return Path(folder, MAIN_FILE)
