"""Commands that analyse and generate words."""

import sys
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

import fstkit
from fstkit.cli.arguments import GrammarArgument, InputFile, Invert, Model, Only, Threshold, Without, say, warn
from fstkit.errors import bad_input
from fstkit.files import stream_file

if TYPE_CHECKING:
    from fstkit.analyzer.combined import Analyzer
    from fstkit.machine.machine import Machine

app = typer.Typer()


def analyzer_for(
    grammar: str, model: Path | None, only: str | None, threshold: float, without: list[str] | None, invert: bool
) -> "Analyzer | Machine":
    from fstkit.compiler.cache import load

    if not model and (only or threshold):
        raise bad_input("`--only` and `--threshold` need a model", "Add `--model FOLDER`.")
    if not model:
        return load(grammar, without=without or (), invert=invert)
    from fstkit.analyzer.combined import load_analyzer

    return load_analyzer(grammar, model, only=only, threshold=threshold, without=without or (), invert=invert)


def _blocks(arguments: list[str] | None, file: Path | None) -> Iterable[str]:
    typed = [argument.encode(errors="replace").decode() for argument in arguments or ()]
    return chain(["\n".join(typed)] * bool(typed), stream_file(file or "-") if file or not typed else ())


@app.command()
def analyze(
    grammar: GrammarArgument,
    words: Annotated[list[str] | None, Argument(help="Words or sentences. The default is standard input.")] = None,
    file: InputFile = None,
    style: Annotated[Literal["text", "tsv", "jsonl", "unimorph"], Option("--format", "-f")] = "text",
    best: Annotated[bool, Option("--best", help="Print only each word's first analysis.")] = False,
    model: Model = None,
    only: Only = None,
    threshold: Threshold = 0.0,
    without: Without = None,
    invert: Invert = False,
) -> None:
    """Analyse words or running text, best analysis first."""
    from fstkit.machine.machine import Machine
    from fstkit.machine.streaming import analyze_stream

    analyzer = analyzer_for(grammar, model, only, threshold, without, invert)
    machine, custom = (analyzer, None) if isinstance(analyzer, Machine) else (analyzer.machine, analyzer.analyze_many)
    for pieces in analyze_stream(machine, _blocks(words, file), style, best=best, analyze_many=custom):
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.flush()


@app.command()
def inflect(
    grammar: GrammarArgument,
    glosses: Annotated[list[str] | None, Argument(help="Gloss lines. The default is standard input.")] = None,
    file: InputFile = None,
    style: Annotated[Literal["tsv", "jsonl"], Option("--format", "-f")] = "tsv",
    without: Without = None,
    invert: Invert = False,
) -> None:
    """Generate every word that a gloss line names. A root may be given by its headword."""
    from fstkit.machine.formats import as_jsonl
    from fstkit.machine.imported import ImportedMachine
    from fstkit.machine.text import Word

    machine = fstkit.load(grammar, without=without or (), invert=invert)
    warn(machine.warnings if isinstance(machine, ImportedMachine) else ())
    for block in _blocks(glosses, file):
        for gloss in filter(None, map(str.strip, block.split("\n"))):
            found = machine.generate(gloss)
            if not found:
                say(f"`{gloss}` names no word. {machine.hint(gloss)}")
            if style == "jsonl":
                sys.stdout.write(as_jsonl([Word(analysis.word, [analysis]) for analysis in found]))
            else:
                sys.stdout.writelines(f"{gloss}\t{word}\n" for word in dict.fromkeys(a.word for a in found) or [""])
        sys.stdout.flush()
