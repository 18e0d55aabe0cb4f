"""Commands that make, test and export a grammar."""

from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Annotated, Literal, Unpack, get_args

import typer
from typer import Argument, Option

import fstkit
from fstkit.cli.arguments import OUTPUT, OUTPUT_OR_PRINT, GrammarArgument, say, warn, with_recipe_options
from fstkit.cli.outputs import Writes
from fstkit.cli.process import without_collector
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import output_format, shell_quoted, stage, write_text

app = typer.Typer()

ExportFormat = Literal["att", "hfstol", "foma", "openfst", "zhfst"]


@app.command()
def init(folder: Annotated[Path, Argument(help="A folder for the new grammar."), Writes(folder=True)]) -> None:
    """Start a commented grammar that builds and passes its checks."""
    main = fstkit.init(folder)
    path = shell_quoted(main)
    say(f"Wrote {main} and its roots. Try:\n  fstkit analyze {path} foxes\n  fstkit check {path}")


@app.command()
@with_recipe_options
@stage("Building")
@without_collector()
def build(
    grammar: GrammarArgument,
    engine: Annotated[
        Literal["hfst", "kaldifst", "pyfoma"] | None, Option(help="The default is the fastest installed.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Also save the machine, as a .fstk file."), Writes("fstk")
    ] = None,
    **options: Unpack[RecipeOptions],
) -> None:
    """Compile a grammar, and print its size."""
    from fstkit.machine.storage import SUFFIX, save_machine

    if output and output.suffix.lower() != SUFFIX:  # the name is how it is told from a grammar
        remedy = f"Use `-o {shell_quoted(output.with_suffix(SUFFIX))}`."
        raise bad_input(f"a machine's file name ends in `{SUFFIX}`", remedy, output)
    started = perf_counter()
    machine = fstkit.build(grammar, engine=engine, **options)
    warn(machine.warnings)
    if output:
        save_machine(machine, output)
    size = f"{machine.automaton.states:,} states, {machine.automaton.arc_count:,} arcs"
    print(
        f"{machine.language}: {len(machine.lexicon.roots):,} roots, {size}, built in {perf_counter() - started:.1f} s"
    )


@app.command()
@with_recipe_options
@stage("Checking the grammar")
@without_collector()
def check(
    grammar: GrammarArgument,
    tests: Annotated[list[Path] | None, Argument(help="Test files in GiellaLT's YAML layout.")] = None,
    strict: Annotated[bool, Option("--strict", help="Fail on unused morphs, idle rules, gaps and warnings.")] = False,
    ignore_extra_analyses: Annotated[
        bool, Option("--ignore-extra-analyses", help="Let a transducer's form have analyses that a test does not list.")
    ] = False,
    **options: Unpack[RecipeOptions],
) -> None:
    """Run a grammar's test words, and prove its properties for every word."""
    language = fstkit.open_language(grammar, **options)
    report = fstkit.check(language, tests or (), ignore_extra_analyses=ignore_extra_analyses)
    warn(report.warnings)
    with suppress(BrokenPipeError):  # the status says whether the check passed, even if no one reads on
        print(report.as_text(strict=strict))
    raise typer.Exit(0 if report.passes(strict=strict) else 1)


@app.command()
def schema(output: Annotated[Path | None, OUTPUT_OR_PRINT, Writes("json")] = None) -> None:
    """Print the JSON Schema of grammar files, which gives editors completion."""
    from fstkit.grammar.schema import schema_text

    if output:
        write_text(output, schema_text())
    else:
        print(schema_text(), end="")


@app.command()
@with_recipe_options
@stage("Exporting")
def export(
    grammar: GrammarArgument,
    output: Annotated[Path, OUTPUT, Writes(*get_args(ExportFormat))],
    to: Annotated[
        ExportFormat | None, Option(help="The format to convert to. The default goes by the output's name.")
    ] = None,
    swap_sides: Annotated[bool, Option("--swap-sides", help="Write a transducer that looks up the other way.")] = False,
    **options: Unpack[RecipeOptions],
) -> None:
    """Write the analyzer for other tools: foma for flookup, hfstol for hfst-optimized-lookup, zhfst to spell."""
    from fstkit.machine.symbols import WEIGHT

    format = output_format(output, get_args(ExportFormat), asked=to)
    language = fstkit.open_language(grammar, **options)
    if options.get("invert") and not language.machine.is_imported:
        raise bad_input(
            "`--invert` is about a transducer that is read", "To write the sides swapped, use `--swap-sides`."
        )
    fstkit.export(language.machine, output, to=format, invert=swap_sides)
    if format == "foma" and any(symbol.role == WEIGHT for symbol in language.machine.lexicon.symbols):
        say("foma's format has no weights, so they are left out. `att` and `hfstol` keep them.")
