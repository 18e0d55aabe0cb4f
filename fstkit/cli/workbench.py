"""Commands for the loop of writing a grammar."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Unpack, get_args

import typer
from typer import Argument, Option

import fstkit
from fstkit.cli.arguments import (
    FORMAT,
    OUTPUT,
    OUTPUT_OR_PRINT,
    Encoding,
    GlossLanguage,
    GrammarArgument,
    InputFile,
    Model,
    Port,
    TextOrJson,
    WritingSystem,
    assignments,
    decodable,
    limit_option,
    optional_language,
    print_json,
    say,
    with_recipe_options,
)
from fstkit.cli.outputs import Writes
from fstkit.cli.process import without_collector
from fstkit.cli.text_input import CORPUS_HELP, ReadingOptions, Unspaced, typed_text, with_reading_options
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import output_format, stage, write_text
from fstkit.files.progress import IDLE

if TYPE_CHECKING:
    from fstkit.workbench.coverage import Coverage
    from fstkit.workbench.lexicon_import import Imported

app = typer.Typer()

Limit = Annotated[int, limit_option("How many to print at most.", most=1000)]
TableFormat = Literal["text", "csv", "xlsx", "html", "latex"]
REPORT_FORMATS = ("html", "json", "text")
Axes = Annotated[list[str] | None, Option(metavar="SLOT", help="Slots or features, separated by commas.")]


def _names(options: list[str] | None) -> list[str]:
    return [name.strip() for option in options or () for name in option.split(",") if name.strip()]


@app.command()
@with_reading_options
@with_recipe_options
@stage("Looking for an explanation")
@without_collector()
def why(
    grammar: GrammarArgument,
    word: str,
    corpus: Annotated[Path | None, Option(help="Weigh the causes by a corpus's other words.")] = None,
    limit: Limit = 3,
    style: TextOrJson = "text",
    **options: Unpack[RecipeOptions],
) -> None:
    """Show how a word is derived, or what stands in its way."""
    from fstkit.workbench.why import report

    language = fstkit.open_language(grammar, **options)
    result = fstkit.why(language, decodable(word), limit=limit, corpus=corpus)
    if style == "json":
        print_json(report.as_json(language, result))
    else:
        print(report.as_text(language, result))


@app.command()
@with_reading_options
@with_recipe_options
@stage("Comparing")
def diff(
    old: Annotated[str, Argument(help="A grammar. Alone, it is compared with a git revision of itself.")],
    new: Annotated[str | None, Argument(help="The grammar to compare it with.")] = None,
    revision: Annotated[str | None, Option("--revision", "-r", help="Take OLD from git. The default is HEAD.")] = None,
    corpus: Annotated[Path | None, Option(help="Also show the effect on a corpus.")] = None,
    corpus_only: Annotated[bool, Option("--corpus-only", help="Do not compare the whole languages.")] = False,
    limit: Limit = 5,
    style: TextOrJson = "text",
    exit_code: Annotated[bool, Option("--exit-code", help="Exit with 1 if anything differs.")] = False,
    **options: Unpack[RecipeOptions],
) -> None:
    """Count the words gained, lost and reanalysed between two grammars, or since a git revision."""
    if corpus_only and not corpus:
        raise bad_input("`--corpus-only` needs a corpus", "Add `--corpus FILE`.")
    if revision or not new:
        before = fstkit.load_revision(old, revision or "HEAD", **options)
    else:
        before = fstkit.load(old, **options)
    after = fstkit.load(new or old, **options)
    result = fstkit.diff(before, after, corpus=corpus, examples=limit, whole=not corpus_only)
    if style == "json":
        print_json(result.as_json())
    else:
        print(result.as_text(limit))
    raise typer.Exit(1 if exit_code and result else 0)


@app.command()
@with_recipe_options
@stage("Filling the table")
@without_collector()
def paradigm(
    grammar: GrammarArgument,
    root: Annotated[str, Argument(help="A headword or a gloss.")],
    rows: Axes = None,
    columns: Axes = None,
    fixed: Annotated[list[str] | None, Option("--with", metavar="GLOSS", help="A morph that every word has.")] = None,
    show: Annotated[Literal["words", "morphs", "affixes"], Option(help="What the cells hold.")] = "words",
    style: Annotated[TableFormat | None, FORMAT] = None,
    output: Annotated[Path | None, OUTPUT_OR_PRINT, Writes(*get_args(TableFormat))] = None,
    **options: Unpack[RecipeOptions],
) -> None:
    """Print a root's inflection table, or write it in the format that the output's name says."""
    format = output_format(output, get_args(TableFormat), asked=style) if output else style or "text"
    language = fstkit.open_language(grammar, **options)
    tables = fstkit.paradigm(language, decodable(root), rows=_names(rows), columns=_names(columns), fixed=_names(fixed))
    if output:
        fstkit.write_tables(tables, output, format, show=show)
    else:
        print(fstkit.format_tables(tables, format, show=show), end="")


@app.command()
@with_reading_options
@with_recipe_options
@stage("Measuring coverage")
def coverage(
    grammar: GrammarArgument,
    corpus: Annotated[Path, Argument(help=CORPUS_HELP)],
    top: Annotated[int, Option(min=0, help="How many of the commonest missing types to explain.")] = 100,
    limit: Annotated[int, limit_option("How many to print for each cause, and of what to add.")] = 8,
    style: Annotated[Literal["text", "json"] | None, FORMAT] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Also write the report: as .html with plots, .json or .txt."),
        Writes(*REPORT_FORMATS),
    ] = None,
    **options: Unpack[RecipeOptions],
) -> None:
    """Show how much of a corpus is analysed, and what is missing."""
    language = fstkit.open_language(grammar, **options)
    report = fstkit.coverage(language, corpus, top=top)
    if output:
        default = "text" if output.suffix.lower() == ".txt" else "html"
        format = output_format(output, REPORT_FORMATS, default=style or default)
        write_text(output, _coverage_as(format, report, limit))
    print(_coverage_as(style or "text", report, limit), end="")


def _coverage_as(format: str, report: "Coverage", limit: int) -> str:
    if format == "html":
        return report.as_html()
    if format == "json":
        return json.dumps(report.as_json(), ensure_ascii=False) + "\n"
    return report.as_text(limit) + "\n"


@app.command("import")
@with_recipe_options
@stage("Importing")
def import_(
    file: Annotated[Path, Argument(help="A CSV, TSV, XLSX, LIFT or Toolbox dictionary.")],
    output: Annotated[Path, OUTPUT, Writes("yaml")],
    grammar: Annotated[str | None, Option(help="Skip what this grammar has already, or cannot spell.")] = None,
    pos: Annotated[list[str] | None, Option(help="Take only these parts of speech, separated by commas.")] = None,
    field: Annotated[
        list[str] | None, Option(metavar="KEY=FIELD", help="Fill a root's key from a column or marker: `class=ps`.")
    ] = None,
    language: GlossLanguage = None,
    writing_system: WritingSystem = None,
    encoding: Encoding = "utf-8",
    **options: Unpack[RecipeOptions],
) -> None:
    """Make a lexicon file from a dictionary."""
    result = fstkit.import_dictionary(
        file,
        output,
        grammar=optional_language(grammar, options),
        pos=_names(pos),
        fields=assignments(field, option="--field", example="class=ps"),
        language=language,
        writing_system=writing_system,
        encoding=encoding,
    )
    _say_imported(result, output)


def _say_imported(result: "Imported", output: Path) -> None:
    from fstkit.workbench.phrases import counted

    say(f"Wrote {counted(len(result.roots), 'root')} to {output}. Add it to your grammar's `include`.")
    for notice in result.notices:
        say(notice)
    for reason, skipped in result.skipped_by_reason().items():
        say(f"Skipped {counted(len(skipped), 'entry', 'entries')}: {reason}")
        for entry in skipped[:3]:
            say(f"  {entry.source}: {entry.headword}")
    if result.left_out:
        say(f"Could not use {counted(len(result.left_out), 'form or environment', 'forms or environments')}:")
        for entry in result.left_out[:3]:
            say(f"  {entry.source}: {entry.headword}: {entry.reason}")
    if result.skipped or result.left_out:
        say(f"The end of {output} lists them all.")


@app.command()
@with_reading_options
@with_recipe_options
@stage("Looking for near words")
def suggest(
    grammar: GrammarArgument,
    words: Annotated[list[str] | None, Argument(help="Words or sentences. The default is standard input.")] = None,
    file: InputFile = None,
    limit: Limit = 5,
    edits: Annotated[int, Option(help="How many letters may differ.")] = 2,
    *,
    reading: ReadingOptions,
    **options: Unpack[RecipeOptions],
) -> None:
    """Print the nearest valid words: `typed<TAB>word<TAB>edits<TAB>gloss line`."""
    language = fstkit.open_language(grammar, **options)
    tokenizer = language.machine.orthography.tokenizer(unspaced=bool(reading["unspaced"]))
    for block in tokenizer.blocks(typed_text(words, file, reading, tokenizer)):
        typed = tokenizer.words(block)
        for word, found in zip(typed, fstkit.suggest_many(language, typed, limit=limit, edits=edits), strict=True):
            lines = [f"{word}\t{near.word}\t{near.edits}\t{near.analysis.gloss}" for near in found]
            print("\n".join(lines) or f"{word}\t\t\t", flush=True)


@app.command()
@with_recipe_options
@stage("Completing")
def complete(grammar: GrammarArgument, start: str, limit: Limit = 20, **options: Unpack[RecipeOptions]) -> None:
    """Print ways to go on with a word, to the end of the next morph: `text<TAB>gloss<TAB>word or part`."""
    found = fstkit.complete(fstkit.load(grammar, **options), decodable(start), limit=limit)
    for completion in found:
        print(f"{completion.text}\t{completion.gloss}\t{'word' if completion.is_word else 'part'}")
    if not found:
        say(f"No longer word starts with `{decodable(start)}`.")


@app.command()
@with_recipe_options
@stage("Starting the workbench")
def serve(
    grammar: GrammarArgument,
    port: Port = 8000,
    model: Model = None,
    unspaced: Unspaced = None,
    **options: Unpack[RecipeOptions],
) -> None:
    """Open the workbench as a page on this computer. Saving the grammar rebuilds it."""
    with ExitStack() as serving:

        def announce(url: str) -> None:
            say(f"The workbench is at {url} (Ctrl+C stops it)")
            serving.enter_context(stage(IDLE))

        fstkit.serve(grammar, port=port, model=model, unspaced=bool(unspaced), announce=announce, **options)
