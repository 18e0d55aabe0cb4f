"""Getting a machine for a grammar: from the cache if its sources are unchanged, and otherwise by building it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from fstkit.compiler.isolation import isolated, report
from fstkit.errors import InputError, Problem, Source, bad_input
from fstkit.files import StrPath, digest, read_text, replacing
from fstkit.grammar.bundled import locate
from fstkit.machine.machine import Machine
from fstkit.machine.storage import SUFFIX, load_machine, save_machine


def load(grammar: StrPath, *, without: Sequence[str] = ()) -> Machine:
    """Return the machine for a YAML file, a bundled grammar's name or a built machine, building it if need be.

    `without` names slots to leave out of the templates.
    """
    path = locate(grammar)
    if path.suffix.lower() == SUFFIX and not without:
        return load_machine(path)
    with suppress(InputError):
        machine = load_machine(_cache_file(path, without), folder=path.parent)
        if is_fresh(machine):
            return machine
    return build(path, without=without)


def build(grammar: StrPath, *, engine: str | None = None, without: Sequence[str] = ()) -> Machine:
    """Compile a grammar, whether or not it has changed, and cache the result. `engine` is `hfst` or `pyfoma`."""
    from shutil import copyfile
    from tempfile import TemporaryDirectory

    path = yaml_path(grammar)
    died = Problem("the compiler ran out of memory", "Split the grammar, or free some memory.", Source(str(path)))
    with TemporaryDirectory() as folder:
        built = Path(folder, f"machine{SUFFIX}")
        isolated(_compile, str(path), engine, list(without), str(built), if_it_dies=died)
        cached = _cache_file(path, without)
        with suppress(InputError, OSError):  # without a writable cache, every command builds
            for outdated in set(cached.parent.glob(f"{cached.name.partition('-')[0]}-*")) - {cached}:
                outdated.unlink(missing_ok=True)
            with replacing(cached) as scratch:
                copyfile(built, scratch)
        return load_machine(built, folder=path.parent)


def yaml_path(grammar: StrPath) -> Path:
    """Find a grammar, for work that needs its source."""
    path = locate(grammar)
    if path.suffix.lower() == SUFFIX:
        raise bad_input("this needs a YAML grammar, and this file is a compiled one", "Name the YAML file.", path)
    return path


def is_fresh(machine: Machine) -> bool:
    """Say whether the files that a machine was built from are still the same."""
    try:
        return all(digest(read_text(file)) == known for file, known in machine.sources.items())
    except InputError:
        return False


def _compile(path: str, engine: str | None, without: list[str], output: str) -> None:
    from fstkit.compiler.pipeline import compile_grammar
    from fstkit.grammar.reader import read_grammar

    save_machine(compile_grammar(read_grammar(path).without(*without), engine, progress=report), output)


def _cache_file(path: Path, without: Sequence[str]) -> Path:
    """The name stands for the grammar, its options, and the code that built it."""
    folder = os.environ.get("FSTKIT_CACHE")
    if not folder:
        from platformdirs import user_cache_dir

        folder = user_cache_dir("fstkit")
    package = Path(__file__).parent.parent
    modules = sorted(file for part in ("grammar", "machine", "compiler") for file in (package / part).glob("*.py"))
    code = digest("".join(file.read_text("utf-8") for file in modules))
    return Path(folder, f"{digest(repr((str(path.resolve()), sorted(without))))[:24]}-{code[:16]}{SUFFIX}")
