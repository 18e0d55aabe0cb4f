"""Getting a machine for a grammar: from the cache if its sources are unchanged, and otherwise by building it."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from fstkit.compiler.isolation import isolated, report
from fstkit.compiler.recipes import Recipe
from fstkit.compiler.transducer_files import is_transducer, side_files
from fstkit.errors import InputError, Problem, Source, bad_input
from fstkit.files import digest, note_input, read_bytes, read_text, replacing, unguarded
from fstkit.machine.machine import Machine
from fstkit.machine.storage import SUFFIX, load_machine, save_machine


def load_recipe(path: Path, recipe: Recipe) -> Machine:
    """Return the machine for a YAML file, a stored machine or a compiled transducer, building it if need be."""
    if is_yaml(path):
        return _load_grammar(path, recipe)
    if recipe != Recipe(invert=recipe.invert):
        raise needs_grammar(path)
    if path.suffix.lower() == SUFFIX:
        machine = load_machine(path)
        machine.stored_in = str(path.absolute())
        return machine
    return _load_transducer(path, recipe.invert)


def build_recipe(path: Path, recipe: Recipe, engine: str | None = None) -> Machine:
    """Compile a YAML grammar, whether or not it has changed, and cache the result."""
    died = Problem("the compiler ran out of memory", "Split the grammar, or free some memory.", Source(str(path)))
    return _make(_cache_file(path, recipe), path, died, _compile, engine, recipe)


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() != SUFFIX and not is_transducer(path)


def needs_grammar(path: Path | None) -> InputError:
    """Return the error for asking a compiled file for what only a YAML grammar has."""
    return bad_input("this needs a YAML grammar, and this is a compiled one", "Name the YAML file.", path)


def is_fresh(machine: Machine) -> bool:
    """Say whether the files that a machine was built from are still the same."""
    try:
        with unguarded():
            return all(digest(read_text(file)) == known for file, known in machine.sources.items())
    except InputError:
        return False


def _load_grammar(path: Path, recipe: Recipe) -> Machine:
    machine = _load_cached(_cache_file(path, recipe), path.parent)
    if not machine or not is_fresh(machine):
        return build_recipe(path, recipe)
    note_input(*machine.sources)
    return machine


def _load_cached(cached: Path, folder: Path) -> Machine | None:
    with suppress(InputError), unguarded():
        return load_machine(cached, folder=folder)
    return None


def _load_transducer(path: Path, invert: bool) -> Machine:
    contents = [sha256(read_bytes(file)).hexdigest() for file in (path, *side_files(path)) if file.is_file()]
    cached = _cache_file(path, invert, *contents)
    if machine := _load_cached(cached, path.parent):
        return machine
    died = Problem("reading this transducer ran out of memory", "Minimise it, or free some memory.", Source(str(path)))
    return _make(cached, path, died, _import, invert)


def _make(cached: Path, path: Path, died: Problem, task: Callable[..., None], *arguments: object) -> Machine:
    """Have a child process write the machine, and keep a copy in the cache."""
    from shutil import copyfile
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        built = Path(folder, f"machine{SUFFIX}")
        isolated(task, str(path), str(built), *arguments, if_it_dies=died)
        with suppress(InputError, OSError), unguarded():  # without a writable cache, every command builds
            for outdated in set(cached.parent.glob(f"{cached.name.partition('-')[0]}-*")) - {cached}:
                outdated.unlink(missing_ok=True)
            with replacing(cached) as scratch:
                copyfile(built, scratch)
        return load_machine(built, folder=path.parent)


def _compile(path: str, output: str, engine: str | None, recipe: list[Any]) -> None:
    from fstkit.compiler.pipeline import compile_grammar
    from fstkit.grammar.reader import read_grammar

    chosen = Recipe(*recipe)
    grammar = read_grammar(path, variety=chosen.variety)
    save_machine(compile_grammar(grammar, engine, recipe=chosen, forewarn=report), output)


def _import(path: str, output: str, invert: bool) -> None:
    from fstkit.compiler.importing import import_transducer

    save_machine(import_transducer(Path(path), invert), output)


def _cache_file(path: Path, options: object, *contents: str) -> Path:
    """The name's first half stands for the grammar and its options, and the second for what would outdate it."""
    folder = os.environ.get("FSTKIT_CACHE")
    if not folder:
        from platformdirs import user_cache_dir

        folder = user_cache_dir("fstkit")
    package = Path(__file__).parent.parent
    modules = sorted(file for part in ("grammar", "machine", "compiler") for file in (package / part).rglob("*.py"))
    code = digest("".join([*contents, *(file.read_text("utf-8") for file in modules)]))
    return Path(folder, f"{digest(repr((str(path.resolve()), options)))[:24]}-{code[:16]}{SUFFIX}")
