"""Lines of a grammar's files, as the workbench names them."""

from __future__ import annotations

from pathlib import Path

from fstkit.errors import Source


def place(source: Source | None) -> str:
    """Write `file:line`, from the working folder if the file is inside it."""
    if not source:
        return ""
    path = Path(source.file)
    return str(Source(str(path.relative_to(Path.cwd())), source.line) if path.is_relative_to(Path.cwd()) else source)
