"""A grammar as git has it at some revision."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

from fstkit.compiler.cache import is_yaml
from fstkit.compiler.isolation import isolated
from fstkit.compiler.recipes import RecipeOptions
from fstkit.compiler.transducer_files import side_files
from fstkit.errors import InputError, Problem, Source, bad_input
from fstkit.files import StrPath, read_text
from fstkit.grammar.bundled import locate
from fstkit.grammar.includes import TABLES, included_paths
from fstkit.grammar.nodes import Report
from fstkit.grammar.yaml_file import parse_yaml
from fstkit.language import load
from fstkit.machine.machine import Machine
from fstkit.machine.storage import SUFFIX, load_machine, save_machine


def load_revision(grammar: StrPath, revision: str, **options: Unpack[RecipeOptions]) -> Machine:
    """Build a grammar from the files of a commit, branch or tag. The working folder is not touched."""
    path = locate(grammar).resolve()
    top = _git(path.parent, "rev-parse", "--show-toplevel")
    if not top:
        raise bad_input("this file is in no git repository", "Compare two files instead: `fstkit diff OLD NEW`.", path)
    repository = Path(os.fsdecode(top).rstrip("\n")).resolve()
    commit = _git(repository, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if not commit:
        raise bad_input(
            f"git has no revision `{revision}`", "Name a commit, branch or tag, such as `HEAD` or `HEAD~1`."
        )
    with TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        # The copy keeps the whole path, so that an include from outside the repository has a place too.
        copy = folder / path.relative_to(path.anchor)
        _copy_files(path, repository, commit.decode().strip(), folder, is_grammar=is_yaml(path))
        if not copy.is_file():
            raise bad_input(f"the revision `{revision}` does not have this file", "Commit it first.", path)
        try:
            died = Problem("the compiler ran out of memory", "Free some memory.", Source(str(path)))
            built = folder / f"built{SUFFIX}"
            isolated(_build, str(copy), str(built), options, if_it_dies=died)
            return load_machine(built, folder=path.parent)
        except InputError as error:
            inside = folder / repository.relative_to(repository.anchor)
            raise InputError(*(_relocated(problem, inside, revision) for problem in error.problems)) from None


def _build(path: str, output: str, options: RecipeOptions) -> None:
    """Build in a child with a cache of its own, so that the user's cache keeps nothing of a scratch folder."""
    os.environ["FSTKIT_CACHE"] = str(Path(output).with_name("cache"))
    save_machine(load(path, **options), output)


def _git(folder: Path, *arguments: str) -> bytes | None:
    try:
        done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, check=False)
    except OSError:
        raise bad_input("git is not installed", "Install it, or compare two files: `fstkit diff OLD NEW`.") from None
    return None if done.returncode else done.stdout


def _copy_files(main: Path, repository: Path, commit: str, folder: Path, *, is_grammar: bool) -> None:
    """Copy a file and what it includes. Whatever is missing or malformed is left for the reader to report."""
    files = [main] if is_grammar else [main, *side_files(main)]
    for file in files:
        if file.is_relative_to(repository):
            data = _git(repository, "cat-file", "blob", f"{commit}:{file.relative_to(repository).as_posix()}")
        else:
            data = file.read_bytes() if file.is_file() else None
        if data is None:
            continue
        copy = folder / file.relative_to(file.anchor)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(data)
        if is_grammar and not file.name.lower().endswith(TABLES):
            report = Report()
            with report:
                tree = parse_yaml(read_text(copy), str(copy), report)
                for entry in included_paths(tree, report):
                    included = Path(os.path.normpath(file.parent / entry.value.replace("\\", "/")))
                    if included not in files:
                        files.append(included)


def _relocated(problem: Problem, inside: Path, revision: str) -> Problem:
    def named(text: str) -> str:
        return text.replace(f"{inside}{os.sep}", f"{revision}:")

    source = problem.source and Source(named(problem.source.file), problem.source.line)
    return Problem(named(problem.cause), named(problem.remedy), source)
