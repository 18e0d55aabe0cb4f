"""The command line. It parses arguments and prints; each command imports what it needs when it runs."""

import errno
import sys
from collections.abc import Callable, Iterator
from importlib import import_module

import typer

from fstkit.cli.outputs import guarded
from fstkit.cli.process import collect_less_garbage, discard_output, prepare_streams, unwinding_on_signals
from fstkit.cli.status_line import showing_status
from fstkit.errors import InputError

MODULES = (
    "words",
    "drafts",
    "grammars",
    "workbench",
    "models",
    "pairs",
    "igt_texts",
    "igt_models",
    "igt_desk",
    "syntax",
)
"""Each has an `app` of commands. The name of an `app` is the group that its commands are in."""
GROUPS = {
    "igt": "Read, clean and gloss interlinear text.",
    "syntax": "Project treebanks from glosses and translations, and train parsers.",
}
JOBS = {
    "Start a grammar": ("draft", "init", "import", "schema"),
    "Improve a grammar": ("serve", "check", "why", "paradigm", "coverage", "diff"),
    "Use a grammar": ("analyze", "inflect", "suggest", "complete", "build", "export"),
    "Guess the words that a grammar lacks": ("bootstrap", "discover", "evaluate"),
    "Work with glossed texts": ("igt", "syntax"),
    "Run the stages of bootstrap one by one": (
        *("count", "sample", "split", "hallucinate"),
        *("statistics", "resample", "invent", "train"),
    ),
    "Gloss": ("igt edit", "igt train", "igt gloss", "igt approve", "igt entries", "igt evaluate"),
    "Convert and tidy": ("igt convert", "igt clean", "igt check"),
    "Tag, leaving out the lexical glosses": ("igt tags", "igt delexicalise", "igt train-tagger", "igt tag"),
    "Make a treebank": ("syntax project", "syntax translations"),
    "Train a parser, and use it": ("syntax train", "syntax parse"),
}
"""The headings of `--help`, with their commands in order."""
OLD_SPELLINGS = {
    "igt evaluate": {"--json": "--format=json"},
    "discover": {"--top": "--limit"},
    "sample": {"--number": "--limit"},
    "resample": {"--number": "--limit"},
}


def commands() -> Iterator[tuple[str, Callable[..., None]]]:
    """Yield each command's name, as a user types it, and its function."""
    for module in MODULES:
        app = import_module(f"fstkit.cli.{module}").app
        group = f"{app.info.name} " if isinstance(app.info.name, str) else ""
        for command in app.registered_commands:
            yield group + (command.name or command.callback.__name__.replace("_", "-")), command.callback


def make_app(functions: dict[str, Callable[..., None]]) -> typer.Typer:
    """Declare some commands, each under its job and held to the rule against destroying work."""
    app = typer.Typer(
        help="Finite-state-first morphology for languages with little data.",
        callback=lambda: None,  # or a single command would be run without its name
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    jobs = {name: job for job, names in JOBS.items() for name in names}
    groups = {"": app}
    for name in [*(name for name in jobs if name in functions), *(name for name in functions if name not in jobs)]:
        group, _, last = name.rpartition(" ")
        if group not in groups:
            groups[group] = typer.Typer(help=GROUPS[group], no_args_is_help=True)
            app.add_typer(groups[group], name=group, rich_help_panel=jobs[group])
        groups[group].command(last, rich_help_panel=jobs.get(name))(guarded(functions[name], name))
    return app


def _run(arguments: list[str]) -> None:
    functions = {}
    for name, function in commands():
        if name.split() == arguments[: len(name.split())]:
            # Declaring every command takes longer than looking a word up.
            functions = {name: function}
            arguments = [_respelled(argument, OLD_SPELLINGS.get(name, {})) for argument in arguments]
            break
        functions[name] = function
    try:
        with unwinding_on_signals(), showing_status():
            make_app(functions)(arguments, prog_name="fstkit")
    finally:
        try:
            sys.stdout.flush()
        except BrokenPipeError:
            discard_output()


def _respelled(argument: str, spellings: dict[str, str]) -> str:
    option, equals, value = argument.partition("=")
    return spellings.get(option, option) + equals + value


def main(arguments: list[str] | None = None) -> None:
    """Run a command, and exit with 0 when it is done, 1 when a check failed and 2 on bad input."""
    if arguments is None:  # the process is the command's own
        arguments = sys.argv[1:]
        collect_less_garbage()
    prepare_streams()
    try:
        _run(arguments)
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        print(f"{error.filename or 'standard output'}: {cause}", file=sys.stderr)
        discard_output()
        sys.exit(2)
    except SystemExit as stop:
        # A reader such as `head` that has had enough is no failed check, though typer exits with 1 for it.
        sys.exit(0 if isinstance(stop.__context__, BrokenPipeError) else stop.code)
