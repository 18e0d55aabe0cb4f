"""The options of the commands that read a language's text, and the text that they give."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypedDict

from typer import Option

from fstkit.cli.arguments import Encoding, declared_like, decodable, say
from fstkit.errors import bad_input
from fstkit.files import stream_file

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
    str | None,
    Option("--from", metavar="FORMAT", help="The input's format: an interlinear one, or `text` to read it all."),
]
READING_OPTIONS: dict[str, tuple[Any, Any]] = {
    "column": (Column, None),
    "unspaced": (Unspaced, None),
    "format": (TextFormat, None),
    "encoding": (Encoding, "utf-8"),
}


class ReadingOptions(TypedDict):
    """The fields of a `CorpusFile` after its path."""

    column: str | None
    unspaced: bool | None
    format: str | None
    encoding: str


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options for reading text. Its `corpus` carries them, or else it gets them as `reading`."""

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

    shared = {f"text_{name}": option for name, option in READING_OPTIONS.items()}
    return declared_like(command, run, shared, hidden="reading")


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
        yield "".join(decodable(argument) + "\n\n" for argument in arguments)
    if file or (not arguments and _says_how(reading)):
        from fstkit.corpora.passages import CorpusFile, running_text

        yield from running_text(CorpusFile(file or "-", **reading), tokenizer)
    elif not arguments:  # the usual pipe, which need not wait for the readers to be imported
        yield from stream_file("-", pauses=True)


def _says_how(reading: ReadingOptions) -> bool:
    return bool(reading["column"] or reading["format"] or reading["encoding"] != "utf-8")
