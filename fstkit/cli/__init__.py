"""The command line. It parses arguments and prints; each command imports what it needs when it runs."""

import io
import sys

import typer

from fstkit.cli import grammars, igt, models, pairs, syntax, words, workbench
from fstkit.errors import InputError

app = typer.Typer(
    help="Finite-state-first morphology for languages with little data.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(grammars.app)
app.add_typer(words.app)
app.add_typer(workbench.app)
app.add_typer(models.app)
app.add_typer(pairs.app)
app.add_typer(igt.app, name="igt")
app.add_typer(syntax.app, name="syntax")


def main(arguments: list[str] | None = None) -> None:
    """Run a command, and exit with 0 when it is done, 1 when a check failed and 2 on bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(arguments, prog_name="fstkit")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except SystemExit as stop:
        # A reader such as `head` that has had enough is no failed check, though typer exits with 1 for it.
        sys.exit(0 if isinstance(stop.__context__, BrokenPipeError) else stop.code)
