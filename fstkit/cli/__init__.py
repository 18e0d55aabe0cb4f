"""The command line. It parses arguments and prints; each command imports what it needs when it runs."""

import io
import sys
from importlib import import_module

import typer

from fstkit.cli.arguments import discard_output
from fstkit.errors import InputError

MODULES = ("grammars", "words", "workbench", "models", "pairs")
GROUPS = ("igt", "syntax")


def _app(arguments: list[str]) -> typer.Typer:
    """Declaring every command takes longer than looking a word up, so a lookup declares only its own."""
    app = typer.Typer(
        help="Finite-state-first morphology for languages with little data.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for name in ["words"] if arguments[:1] in (["analyze"], ["inflect"]) else [*MODULES, *GROUPS]:
        app.add_typer(import_module(f"fstkit.cli.{name}").app, name=name if name in GROUPS else None)
    return app


def _run(arguments: list[str]) -> None:
    try:
        _app(arguments)(arguments, prog_name="fstkit")
    finally:
        try:
            sys.stdout.flush()
        except BrokenPipeError:
            discard_output()


def main(arguments: list[str] | None = None) -> None:
    """Run a command, and exit with 0 when it is done, 1 when a check failed and 2 on bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"{error.filename or 'standard output'}: {error.strerror}", file=sys.stderr)
        discard_output()
        sys.exit(2)
    except SystemExit as stop:
        # A reader such as `head` that has had enough is no failed check, though typer exits with 1 for it.
        sys.exit(0 if isinstance(stop.__context__, BrokenPipeError) else stop.code)
