"""Arguments and habits that several commands share."""

import inspect
import json
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import shell_quoted

if TYPE_CHECKING:
    from fstkit.language import Language

GrammarArgument = Annotated[
    str,
    Argument(metavar="GRAMMAR", help="A YAML file, a bundled grammar such as `kunwinjku`, or a compiled transducer."),
]
OUTPUT = Option("--output", "-o", help="The file to write.")
OUTPUT_OR_PRINT = Option("--output", "-o", help="The file to write, in place of standard output.")
OUTPUT_FOLDER = Option("--output", "-o", help="The folder to write in.")
FORMAT = Option("--format", "-f", help="How to lay out the results.")
TextOrJson = Annotated[Literal["text", "json"], FORMAT]
Encoding = Annotated[str, Option("--encoding", help="The input's encoding, such as cp1252 or macroman.")]
GlossLanguage = Annotated[str | None, Option("--language", help="The language of a LIFT file's glosses, such as `es`.")]
WritingSystem = Annotated[
    str | None, Option("--writing-system", help="That of a LIFT file's headwords, such as `xx-Arab`.")
]
Port = Annotated[int, Option("--port", min=0, max=65535, help="0 takes any free port.")]
Statistics = Annotated[Path | None, Option("--statistics", help="The default lies beside the grammar.")]
InputFile = Annotated[Path | None, Option("--input", "-i", help="A file to read, or `-` for standard input.")]
Seed = Annotated[int, Option(help="Fixes everything random.")]
Templates = Annotated[Path | None, Option(help="A YAML file of reduplication templates for a compiled transducer.")]
MODEL = Option("--model", help="A folder from `bootstrap`, to rank analyses and guess for unknown words.")
Model = Annotated[Path | None, MODEL]
Only = Annotated[
    Literal["grammar", "guesser", "neural"] | None,
    Option(help="With --model: the ranked grammar alone, the grammar and its guesser, or the neural model alone."),
]
Threshold = Annotated[
    float | None, Option(min=0, max=1, help="With --model: leave out guesses of less confidence. The default is 0.5.")
]
Context = Annotated[
    Path | None,
    Option("--corpus", help="With --model: more text, whose other forms of a new lemma are evidence for a guess."),
]

RECIPE_OPTIONS: dict[str, tuple[Any, Any]] = {
    "without": (
        Annotated[list[str] | None, Option(metavar="SLOT", help="Leave a slot out, such as `reduplication`.")],
        None,
    ),
    "variety": (Annotated[str | None, Option(metavar="NAME", help="Use one of the grammar's `varieties`.")], None),
    "invert": (
        Annotated[bool, Option("--invert", help="A compiled transducer has its analyses on the output side.")],
        False,
    ),
}
"""The declaration and default of each of `RecipeOptions`."""


def with_recipe_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that go with a grammar. It gets those that were used in its `**options`."""

    def run(**arguments: object) -> None:
        command(**{name: value for name, value in arguments.items() if value or name not in RECIPE_OPTIONS})

    return declared_like(command, run, RECIPE_OPTIONS)


def declared_like(
    command: Callable[..., None], wrapper: Callable[..., None], more: Mapping[str, tuple[Any, Any]], *, hidden: str = ""
) -> Callable[..., None]:
    """Give a wrapper a command's name, help and parameters, and `more` options, each a declaration and a default.

    The wrapper itself supplies the command's `**options`, and its parameter `hidden`.
    """
    own = inspect.signature(command, eval_str=True).parameters.values()
    parameters = [
        parameter for parameter in own if parameter.kind != parameter.VAR_KEYWORD and parameter.name != hidden
    ]
    for name, (declaration, default) in more.items():
        parameters.append(
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=declaration)
        )
    wrapper.__name__, wrapper.__doc__ = command.__name__, command.__doc__
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper


def limit_option(meaning: str, *, most: int | None = None) -> Any:
    """Declare `--limit`, which is how many results a command gives."""
    return Option("--limit", "-n", min=1, max=most, help=meaning)


def optional_language(grammar: str | None, options: RecipeOptions) -> "Language | None":
    """Open the grammar of a command that can do without one."""
    if grammar:
        from fstkit.language import open_language

        return open_language(grammar, **options)
    if options:
        raise bad_input(f"`--{next(iter(options))}` needs a grammar", "Add `--grammar GRAMMAR`.")
    return None


def assignments(values: Iterable[str] | None, *, option: str, example: str) -> dict[str, str]:
    """Read the values of an option that takes `KEY=NAME` and may be repeated."""
    found = {}
    for value in values or ():
        key, _, name = value.partition("=")
        if not name.strip():
            raise bad_input(f"cannot read `{option} {shell_quoted(value)}`", f"Write it like `{option} {example}`.")
        found[key.strip()] = name.strip()
    return found


def decodable(argument: str) -> str:
    """Return a word of the command line, with `?` for any byte that is not UTF-8."""
    return argument.encode(errors="replace").decode()


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def say(message: object) -> None:
    """Print progress or a message, which is not a result."""
    print(message, file=sys.stderr)


def warn(problems: Iterable[object]) -> None:
    for problem in problems:
        say(f"warning: {problem}")
