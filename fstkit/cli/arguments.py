"""Arguments and habits that several commands share."""

import inspect
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input

if TYPE_CHECKING:
    from fstkit.language import Language

GrammarArgument = Annotated[
    str,
    Argument(metavar="GRAMMAR", help="A YAML file, a bundled grammar such as `kunwinjku`, or a compiled transducer."),
]
Output = Annotated[Path, Option("--output", "-o", help="Where to write.")]
InputFile = Annotated[Path | None, Option("--input", "-i", help="A file to read, or `-` for standard input.")]
Seed = Annotated[int, Option(help="Fixes everything random.")]
Templates = Annotated[Path | None, Option(help="A YAML file of reduplication templates for a compiled transducer.")]
Model = Annotated[Path | None, Option(help="A folder from `bootstrap`, to rank analyses and guess for unknown words.")]
Only = Annotated[
    Literal["grammar", "guesser", "neural"] | None,
    Option(help="With --model: the ranked grammar alone, the grammar and its guesser, or the neural model alone."),
]
Threshold = Annotated[float, Option(min=0, max=1, help="With --model: leave out guesses of less confidence.")]

RECIPE_OPTIONS: dict[str, tuple[Any, Any]] = {
    "without": (
        Annotated[list[str] | None, Option(metavar="SLOT", help="Leave a slot out, such as `reduplication`.")],
        None,
    ),
    "invert": (
        Annotated[bool, Option("--invert", help="A compiled transducer has its analyses on the output side.")],
        False,
    ),
}
"""The declaration and default of each of `RecipeOptions`."""


def with_recipe_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that go with a grammar. It gets those that were used in its `**options`."""

    @wraps(command)
    def run(**arguments: object) -> None:
        command(**{name: value for name, value in arguments.items() if value or name not in RECIPE_OPTIONS})

    own = [p for p in inspect.signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=declaration)
        for name, (declaration, default) in RECIPE_OPTIONS.items()
    ]
    run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in [*own, *shared]}
    return run


def optional_language(grammar: str | None, options: RecipeOptions) -> "Language | None":
    """Open the grammar of a command that can do without one."""
    if grammar:
        from fstkit.language import open_language

        return open_language(grammar, **options)
    if options:
        raise bad_input(f"`--{next(iter(options))}` needs a grammar", "Add `--grammar GRAMMAR`.")
    return None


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
