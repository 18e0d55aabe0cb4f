"""Arguments and habits that several commands share."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

GrammarArgument = Annotated[
    str,
    Argument(metavar="GRAMMAR", help="A YAML file, a bundled grammar such as `kunwinjku`, or a compiled transducer."),
]
Without = Annotated[list[str] | None, Option(metavar="SLOT", help="Leave a slot out, such as `reduplication`.")]
Output = Annotated[Path, Option("--output", "-o", help="Where to write.")]
InputFile = Annotated[Path | None, Option("--input", "-i", help="A file to read, or `-` for standard input.")]


def say(message: object) -> None:
    """Print progress or a message, which is not a result."""
    print(message, file=sys.stderr)


def warn(problems: Iterable[object]) -> None:
    for problem in problems:
        say(f"warning: {problem}")
