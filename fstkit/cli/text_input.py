"""The options of the commands that read a language's text, and the text that they give."""

import inspect
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypedDict

from typer import Option

from fstkit.cli.arguments import say
from fstkit.errors import bad_input

if TYPE_CHECKING:
    from fstkit.orthography.tokenizer import Tokenizer

CORPUS_HELP = "Running text, a transcript, a table of counts, or any interlinear file."
CHECKED_FOR_SPACES = 2000

Column = Annotated[str | None, Option("--column", metavar="NAME", help="The column, marker or tier that has the text.")]
Unspaced = Annotated[
    bool | None,
    Option("--unspaced/--spaced", help="Find the words in text that has no spaces between them.", show_default=False),
]
TextFormat = Annotated[
    str | None, Option("--from", metavar="FORMAT", help="The input's interlinear format, or `text` to read it all.")
]
TextEncoding = Annotated[str, Option("--encoding", help="The input's encoding, such as cp1252.")]
READING_OPTIONS: dict[str, tuple[Any, Any]] = {
    "column": (Column, None),
    "unspaced": (Unspaced, None),
    "format": (TextFormat, None),
    "encoding": (TextEncoding, "utf-8"),
}


class ReadingOptions(TypedDict):
    """The fields of a `CorpusFile` after its path."""

    column: str | None
    unspaced: bool | None
    format: str | None
    encoding: str


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options for reading text. Its `corpus` carries them, or else it gets them as `reading`."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        reading = {name: arguments.pop(f"text_{name}") for name in READING_OPTIONS}
        if "corpus" not in arguments:
            arguments["reading"] = reading
        elif arguments["corpus"]:
            from fstkit.corpora.passages import CorpusFile

            arguments["corpus"] = CorpusFile(arguments["corpus"], **reading)
        elif reading["column"] or reading["unspaced"] or reading["format"]:
            raise bad_input("`--column`, `--unspaced` and `--from` need a corpus", "Add `--corpus FILE`.")
        command(**arguments)

    own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "reading"]
    shared = [
        inspect.Parameter(f"text_{name}", inspect.Parameter.KEYWORD_ONLY, default=default, annotation=declaration)
        for name, (declaration, default) in READING_OPTIONS.items()
    ]
    run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in [*own, *shared]}
    return run


def typed_text(
    arguments: list[str] | None, file: Path | None, reading: ReadingOptions, tokenizer: "Tokenizer"
) -> Iterator[str]:
    """Yield the arguments, and then the text of the file or of standard input as it arrives."""
    may_warn = reading["unspaced"] is None
    for block in _blocks(arguments, file, reading, tokenizer):
        if may_warn and not block.isascii() and (phrase := tokenizer.unspaced_phrase(block[:CHECKED_FOR_SPACES])):
            say(f"warning: `{phrase[:20]}` seems to be several words. Add `--unspaced` to have them found.")
            may_warn = False
        yield block


def _blocks(
    arguments: list[str] | None, file: Path | None, reading: ReadingOptions, tokenizer: "Tokenizer"
) -> Iterator[str]:
    if arguments:
        # An empty line keeps a word or entry from running on into the next argument.
        yield "".join(argument.encode(errors="replace").decode() + "\n\n" for argument in arguments)
    if file or not arguments:
        from fstkit.corpora.passages import CorpusFile, running_text

        yield from running_text(CorpusFile(file or "-", **reading), tokenizer)
