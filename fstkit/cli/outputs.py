"""How a command declares what it writes, and is held to the rule in `fstkit.files.guard`.

    output: Annotated[Path, Option("--output", "-o"), Writes("tsv")]

Such a command gets `--force`, and its outputs are checked before it starts. For `Writes(folder=True)` that is only the
folder: the code that knows the names of the files in it calls `claim` before its work.
"""

import inspect
import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from fstkit.cli.arguments import declared_like
from fstkit.errors import InputError, bad_input
from fstkit.files import StrPath, claim, guarding, note_input, output_format
from fstkit.files.guard import STDIN, STDOUT, check_folder, is_stream, refuse_inputs

Force = Annotated[
    bool, Option("--force", help="Replace an output that has been edited, or that this command did not write.")
]


class Writes:
    """Marks a parameter as an output, whose name must suit one of `formats` if any are given.

    With `or_folder`, it is a file unless a folder has that name. The command then claims what it writes there.
    """

    def __init__(self, *formats: str, folder: bool = False, or_folder: bool = False) -> None:
        self.formats, self.folder, self.or_folder = formats, folder, or_folder


def outputs_of(command: Callable[..., None]) -> dict[str, Writes]:
    """Return the parameters that name outputs. One that is called `output` is a file unless it says otherwise."""
    outputs = {}
    for name, parameter in inspect.signature(command, eval_str=True).parameters.items():
        marks = [mark for mark in getattr(parameter.annotation, "__metadata__", ()) if isinstance(mark, Writes)]
        if marks:
            outputs[name] = marks[-1]
        elif name == "output":
            outputs[name] = Writes()
    return outputs


def guarded(command: Callable[..., None], name: str) -> Callable[..., None]:
    """Return a command that cannot destroy work. `name` is what a user types for it, such as `igt gloss`."""
    outputs = outputs_of(command)

    def run(force: bool = False, **arguments: Any) -> None:
        with guarding(name, force=force) as guard:
            guard.outputs[STDOUT] = "standard output"
            note_input(*_inputs({key: value for key, value in arguments.items() if key not in outputs}))
            named = [(arguments[key], writes) for key, writes in outputs.items() if arguments[key]]
            try:
                _check_outputs(named)
            except InputError:
                _refuse_included([path for path, _ in named], arguments.get("grammar"))
                raise
            command(**arguments)

    return declared_like(command, run, {"force": (Force, False)} if outputs else {})


def _inputs(arguments: Mapping[str, object]) -> Iterator[Path | int]:
    """Yield the files that a command line names. Those that they lead to are noted as they are read."""
    yield STDIN
    for name, value in arguments.items():
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, Path) or (isinstance(item, str) and name == "grammar"):
                yield Path(item)


def _check_outputs(outputs: list[tuple[Path, Writes]]) -> None:
    seen = set()
    for path, writes in outputs:
        if writes.folder or (writes.or_folder and path.is_dir()):
            check_folder(path)
            continue
        refuse_inputs(path)
        if writes.formats:
            output_format(path, writes.formats)
        claim(path)
        if not is_stream(path):
            place = os.path.normcase(os.path.realpath(path))
            if place in seen:
                raise bad_input("two of the command's outputs have this name", "Give each its own.", path)
            seen.add(place)


def _refuse_included(paths: list[Path], grammar: StrPath | None) -> None:
    """Refuse as an input an output that the grammar includes, since `--force` would not help with it."""
    from fstkit.compiler.cache import is_yaml
    from fstkit.grammar.bundled import locate
    from fstkit.grammar.includes import grammar_files
    from fstkit.grammar.nodes import Report

    report, files = Report(), []
    with report:
        if grammar and is_yaml(main := locate(grammar)):
            files = grammar_files(main, report)
    for path in paths:
        refuse_inputs(path, files)
