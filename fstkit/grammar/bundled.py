"""Finding a grammar from what a user calls it."""

from __future__ import annotations

import os
from pathlib import Path

from fstkit.errors import bad_input, suggest
from fstkit.files import StrPath

MAIN_FILE = "grammar.yaml"

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the grammars inside the package; a checkout has them beside it.
BUNDLED = (_PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent) / "grammars"


def bundled_names() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.yaml"))


def locate(grammar: StrPath) -> Path:
    """Return the file for a path, a folder that `fstkit init` made, or the name of a bundled grammar."""
    name = os.fspath(grammar)
    for path in (Path(name), Path(name, MAIN_FILE)):
        if os.path.isfile(path):  # noqa: PTH113, since Path.is_file raises on a name that is too long
            # Includes start from the folder where a linked file really is.
            return path if path.resolve() == Path(os.path.normpath(path.absolute())) else path.resolve()
    if name.casefold() in bundled_names():
        return BUNDLED / f"{name.casefold()}.yaml"
    nearby = [str(path) for path in Path(name).parent.glob("*.y*ml")]
    raise bad_input(f"there is no file or bundled grammar `{name}`", suggest(name, [*bundled_names(), *nearby]))
