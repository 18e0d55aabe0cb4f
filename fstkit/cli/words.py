"""Commands that analyse and generate words."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Unpack

import typer
from typer import Argument, Option

import fstkit
from fstkit.cli.arguments import (
    FORMAT,
    Context,
    GrammarArgument,
    InputFile,
    Model,
    Only,
    Threshold,
    decodable,
    say,
    warn,
    with_recipe_options,
)
from fstkit.cli.text_input import ReadingOptions, typed_text, with_reading_options
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import stage, stream_file

if TYPE_CHECKING:
    from fstkit.analyzer.combined import Analyzer
    from fstkit.language import Language
    from fstkit.machine.machine import Machine

app = typer.Typer()


def analyzer_for(
    language: "Language", model: Path | None, *, only: str | None, threshold: float | None, corpus: Path | None
) -> "Analyzer | Machine":
    if not model and (only or threshold or corpus):
        raise bad_input("`--only`, `--threshold` and `--corpus` need a model", "Add `--model FOLDER`.")
    if not model:
        return language.machine
    from fstkit.analyzer.combined import load_analyzer

    return load_analyzer(language, model, only=only, threshold=threshold, corpus=corpus)


def _blocks(arguments: list[str] | None, file: Path | None) -> Iterable[str]:
    if arguments:
        yield "\n".join(map(decodable, arguments))
    if file or not arguments:
        yield from stream_file(file or "-")


@app.command()
@with_reading_options
@with_recipe_options
@stage("Analysing")
def analyze(
    grammar: GrammarArgument,
    words: Annotated[list[str] | None, Argument(help="Words or sentences. The default is standard input.")] = None,
    file: InputFile = None,
    style: Annotated[Literal["text", "tsv", "jsonl", "unimorph", "cg", "apertium"], FORMAT] = "text",
    best: Annotated[bool, Option("--best", help="Print only each word's first analysis.")] = False,
    lines: Annotated[bool, Option("--lines", help="Take each line as one word, as flookup does.")] = False,
    weights: Annotated[bool, Option("--weights", help="Print each analysis's weight.")] = False,
    model: Model = None,
    only: Only = None,
    threshold: Threshold = None,
    context: Context = None,
    *,
    reading: ReadingOptions,
    **options: Unpack[RecipeOptions],
) -> None:
    """Analyse words or running text, best analysis first."""
    from fstkit.machine.machine import Machine
    from fstkit.machine.streaming import analyze_stream
    from fstkit.orthography.other_tokenizers import LineTokenizer

    language = fstkit.open_language(grammar, **options)
    analyzer = analyzer_for(language, model, only=only, threshold=threshold, corpus=context)
    machine, custom = (analyzer, None) if isinstance(analyzer, Machine) else (analyzer.machine, analyzer.analyze_many)
    tokenizer = machine.orthography.tokenizer(unspaced=bool(reading["unspaced"]))
    if lines:
        if reading["unspaced"]:
            raise bad_input("`--lines` takes a line as one word, and `--unspaced` divides it", "Leave one out.")
        tokenizer = LineTokenizer(machine.orthography)
    blocks = typed_text(words, file, reading, tokenizer)
    if model:
        from fstkit.analyzer.corpus import gathered

        blocks = gathered(blocks)
    output = analyze_stream(
        machine, blocks, style, best=best, weights=weights, analyze_many=custom, tokenizer=tokenizer
    )
    for pieces in output:
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.flush()
    if not isinstance(analyzer, Machine) and analyzer.has_withheld and threshold is None and style == "text":
        say("Some words have only unlikely guesses. `--threshold 0` shows them.")


@app.command()
@with_recipe_options
@stage("Inflecting")
def inflect(
    grammar: GrammarArgument,
    glosses: Annotated[list[str] | None, Argument(help="Gloss lines. The default is standard input.")] = None,
    file: InputFile = None,
    style: Annotated[Literal["tsv", "jsonl", "unimorph"], FORMAT] = "tsv",
    **options: Unpack[RecipeOptions],
) -> None:
    """Generate every word that a gloss line names, or with `--format unimorph` a lemma with its features."""
    machine = fstkit.load(grammar, **options)
    if machine.is_imported:
        warn(machine.warnings)
    if style == "unimorph":
        from fstkit.cli.feature_requests import inflect_requests

        inflect_requests(machine, _blocks(glosses, file), "" if glosses else str(file or "standard input"))
        return
    for block in _blocks(glosses, file):
        lines = list(filter(None, map(str.strip, block.split("\n"))))
        written: list[str] = []
        try:
            written += _generated_records(machine, lines) if style == "jsonl" else _pairs(machine, lines)
        finally:  # one write for the block, which keeps what came before a bad line
            print(end="".join(written), flush=True)


def _pairs(machine: "Machine", glosses: list[str]) -> Iterable[str]:
    for gloss, words in zip(glosses, machine.inflect_many(glosses), strict=True):
        if not words:
            _say_no_word(machine, gloss)
        for word in words or [""]:
            yield f"{gloss}\t{word}\n"


def _generated_records(machine: "Machine", glosses: list[str]) -> Iterable[str]:
    from fstkit.machine.output_formats import jsonl_format

    format = jsonl_format()
    for gloss in glosses:
        found = machine.generate(gloss)
        if not found:
            _say_no_word(machine, gloss)
        yield from (format.text(analysis.word, [analysis]) for analysis in found)


def _say_no_word(machine: "Machine", gloss: str) -> None:
    say(f"`{gloss}` names no word. {machine.hint(gloss)}")
