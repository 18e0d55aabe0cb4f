"""Drafting a grammar into a folder, or additions to one that is there."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Unpack

from fstkit.collector import collector_paused
from fstkit.compiler.recipes import Recipe, RecipeOptions
from fstkit.draft.additions import additions_text, propose
from fstkit.draft.inputs import FieldData, read_field_data
from fstkit.draft.report_page import DraftSize, report_page, size_of
from fstkit.draft.sketch import Sketch, Slot
from fstkit.draft.sketching import make_sketch, prepare
from fstkit.draft.texts.slips import without_slips
from fstkit.draft.writer import GRAMMAR, PREFERENCES, RARE, WORDS, render
from fstkit.errors import bad_input
from fstkit.files import StrPath, claim, guarding, remove, shell_quoted, stage, write_text
from fstkit.files.guard import Guard
from fstkit.grammar.bundled import locate
from fstkit.grammar.reader import read_grammar

REPORT = "report.html"


@dataclass(frozen=True)
class DraftResult:
    """What was written: a grammar or, if it `extends` one, a file of additions. `sketch` has the findings."""

    path: Path
    report: Path
    sketch: Sketch
    extends: Path | None = None

    @property
    def size(self) -> DraftSize:
        return size_of(self.sketch)


def draft_grammar(
    files: StrPath | Iterable[StrPath],
    folder: StrPath,
    *,
    lemmas: StrPath | None = None,
    format: str | None = None,
    grammar: StrPath | None = None,
    encoding: str = "utf-8",
    tiers: Mapping[str, str] | None = None,
    force: bool = False,
    **options: Unpack[RecipeOptions],
) -> DraftResult:
    """Draft `folder/grammar.yaml` and a report from glossed texts, paradigm tables and dictionaries, in any mix.

    An existing grammar is left as it is, and gets a file of additions. That is `grammar`, or a YAML file among
    `files`. Without one, a draft in `folder` that has been edited is replaced only with `force`. `options` are
    those of the existing grammar.
    """
    paths = [Path(files)] if isinstance(files, str | PathLike) else [Path(file) for file in files]
    grammars = [path for path in paths if path.suffix.lower() in (".yaml", ".yml")]
    paths = [path for path in paths if path not in grammars]
    grammars += [locate(grammar)] if grammar else []
    if len(grammars) > 1 or not paths:
        cause = "there is more than one grammar to add to" if paths else "there is no data to draft from"
        raise bad_input(cause, "Name glossed texts, paradigm tables or dictionaries, and at most one grammar.")
    if options and not grammars:
        raise bad_input(f"`--{next(iter(options))}` needs a grammar to add to", "Add `--grammar GRAMMAR`.")
    with guarding("draft", force=force) as guard, collector_paused():
        if not grammars:
            _claim_folder(Path(folder), guard)
        data = read_field_data(paths, lemmas=lemmas, format=format, encoding=encoding, tiers=tiers)
        if not grammars:
            return _draft(data, Path(folder))
        return _add(data, grammars[0], Path(folder), guard, Recipe().with_options(**options))


def _own_files(folder: Path) -> list[Path]:
    return [*(folder / name for name in (GRAMMAR, RARE, PREFERENCES, WORDS)), *sorted(folder.glob("lexicon/*.yaml"))]


def _claim_folder(folder: Path, guard: Guard) -> None:
    for path in _own_files(folder):
        if not guard.force and (folder / GRAMMAR).is_file() and not _is_free(path, guard):
            cause = "this file has been edited, or `fstkit draft` did not write it, so it is left as it is"
            remedy = (
                f"Add `--grammar {shell_quoted(folder / GRAMMAR)}` for additions to it, or `--force` to replace it."
            )
            raise bad_input(cause, remedy, path)
    claim(*_own_files(folder), folder / REPORT)


def _is_free(path: Path, guard: Guard) -> bool:
    return guard.may_replace(path.resolve())


def _draft(data: FieldData, folder: Path) -> DraftResult:
    sketch = make_sketch(data)
    files = {folder / name: text for name, text in render(sketch).items()}
    files[folder / REPORT] = report_page(sketch, f"It has {size_of(sketch)}.")
    stale = [path for path in _own_files(folder) if path not in files and path.is_file()]
    _write(files)
    for path in stale:
        remove(path)
    return DraftResult(folder / GRAMMAR, folder / REPORT, sketch)


@stage("Finding additions")
def _add(data: FieldData, path: Path, folder: Path, guard: Guard, recipe: Recipe) -> DraftResult:
    grammar = read_grammar(path, variety=recipe.variety).without(*recipe.without)
    included = {Path(file).resolve() for file in grammar.files}
    names = (folder / f"additions{number if number > 1 else ''}.yaml" for number in count(1))
    target = next(name for name in names if name.resolve() not in included and (guard.force or _is_free(name, guard)))
    report = target.with_suffix(".html")
    claim(target, report)

    prepared = prepare(data, with_tables=True)
    words, slips = without_slips(prepared.words)
    proposal = propose(path, grammar, words, prepared.statements, recipe=recipe)
    sketch = Sketch(
        sources=data.names,
        roots=proposal.roots,
        slots={name: Slot(morphs) for name, morphs in proposal.slots.items()},
        words=proposal.words,
        slips=slips,
        unexplained=proposal.unexplained + prepared.uncut + prepared.statements.unusable + data.passed_over,
    )
    heading = (
        f"Additions to {path.name} that `fstkit draft` proposes from {', '.join(data.names)}. "
        f"Correct them, and then add this file to {include_of(recipe.variety)}."
    )
    size = size_of(sketch)
    summary = f"New roots for {path.name}: {size.roots:,}. New affixes: {size.affixes:,}. They are in {target.name}."
    _write({target: additions_text(proposal, grammar, heading), report: report_page(sketch, summary)})
    return DraftResult(target, report, sketch, extends=path)


def include_of(variety: str) -> str:
    """Name the place for a file of additions."""
    return f"the `include` of the variety `{variety}`" if variety else "the grammar's `include`"


def _write(files: Mapping[Path, str]) -> None:
    claim(*files)
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, text)
