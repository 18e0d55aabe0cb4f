"""Arguments and habits that several commands share."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from fstkit.errors import bad_input

GrammarArgument = Annotated[
    str,
    Argument(metavar="GRAMMAR", help="A YAML file, a bundled grammar such as `kunwinjku`, or a compiled transducer."),
]
Without = Annotated[list[str] | None, Option(metavar="SLOT", help="Leave a slot out, such as `reduplication`.")]
Output = Annotated[Path, Option("--output", "-o", help="Where to write.")]
InputFile = Annotated[Path | None, Option("--input", "-i", help="A file to read, or `-` for standard input.")]
Seed = Annotated[int, Option(help="Fixes everything random.")]
Invert = Annotated[bool, Option("--invert", help="A compiled transducer has its analyses on the output side.")]
Templates = Annotated[Path | None, Option(help="A YAML file of reduplication templates for a compiled transducer.")]
Model = Annotated[Path | None, Option(help="A folder from `bootstrap`, to rank analyses and guess for unknown words.")]
Only = Annotated[
    Literal["grammar", "guesser", "neural"] | None,
    Option(help="With --model: the ranked grammar alone, the grammar and its guesser, or the neural model alone."),
]
Threshold = Annotated[float, Option(min=0, max=1, help="With --model: leave out guesses of less confidence.")]


def refuse_overwriting(output: Path, *inputs: Path | str | None) -> None:
    if output.is_file() and any(path and Path(path).is_file() and output.samefile(path) for path in inputs):
        raise bad_input("this is one of the command's own inputs", "Write to another file.", output)


def discard_output() -> None:
    """Stop writing results that cannot be written, so that Python does not try again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say(message: object) -> None:
    """Print progress or a message, which is not a result."""
    print(message, file=sys.stderr)


def warn(problems: Iterable[object]) -> None:
    for problem in problems:
        say(f"warning: {problem}")
