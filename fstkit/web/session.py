"""The grammar behind the page. It is built again when a file is saved, and the last good build keeps answering."""

from __future__ import annotations

import traceback
from collections.abc import Iterable
from pathlib import Path
from threading import Event
from typing import NamedTuple, Unpack

from fstkit.compiler.cache import is_yaml
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import InputError, Problem
from fstkit.files import StrPath
from fstkit.grammar.bundled import locate
from fstkit.grammar.includes import grammar_files
from fstkit.grammar.nodes import Report
from fstkit.language import Language, open_project
from fstkit.machine.text import AnalyzeMany

POLL_SECONDS = 0.25


class Build(NamedTuple):
    """`number` counts the good builds. `errors` are those of a later attempt."""

    number: int = 0
    language: Language | None = None
    analyze_many: AnalyzeMany | None = None
    errors: tuple[Problem, ...] = ()
    is_building: bool = False


class Session:
    """`build` is replaced as a whole, so a request sees one build from start to end."""

    def __init__(
        self,
        grammar: StrPath,
        model: StrPath | None = None,
        *,
        unspaced: bool = False,
        **options: Unpack[RecipeOptions],
    ) -> None:
        self.unspaced = unspaced
        self.path, self.model, self._options = locate(grammar), model, options
        self.build = Build()
        self._stamps: dict[str, object] = {}
        self.refresh()
        if self.build.language and self.build.errors:  # the model cannot be used, and no edit will mend that
            raise InputError(*self.build.errors)

    def watch(self, stop: Event) -> None:
        while not stop.wait(POLL_SECONDS):
            self.refresh()

    def refresh(self) -> None:
        """Build again if a file has changed since the last attempt."""
        if self._stamps and self._stamps == _stamps(self._stamps):
            return
        self.build = self.build._replace(is_building=True)
        earlier = _stamps(self._stamps or [str(self.path)])  # taken first, so that a save during the build counts
        self._stamps = {file: earlier.get(file, stamp) for file, stamp in _stamps(self._watched()).items()}
        try:
            self._rebuild()
            errors: tuple[Problem, ...] = ()
        except InputError as error:
            errors = error.problems
        except Exception as error:  # a fault of ours must not stop the watching
            traceback.print_exc()
            errors = (Problem(f"the build failed with {type(error).__name__}", "The terminal has the details."),)
        self.build = self.build._replace(errors=errors, is_building=False)

    def _rebuild(self) -> None:
        language = open_project(self.path, **self._options)
        self.build = Build(self.build.number + 1, language, language.machine.analyze_many, is_building=True)
        if self.model:
            from fstkit.analyzer.combined import load_analyzer

            analyzer = load_analyzer(language, self.model)
            # Its guesser is built at the first unknown word, and by then the files may have an error.
            analyzer.analyze("".join(language.machine.letters[:8]))
            self.build = self.build._replace(number=self.build.number + 1, analyze_many=analyzer.analyze_many)

    def _watched(self) -> list[str]:
        """List the grammar's files, and also their folders if one is missing or unreadable."""
        report = Report()
        files = [str(self.path)]
        with report:
            if is_yaml(self.path):
                files += grammar_files(self.path, report)
        if not report.errors:
            return files
        files += [*self._stamps, *(problem.source.file for problem in report.errors if problem.source)]
        return [*files, *(str(Path(file).parent) for file in files if not Path(file).is_dir())]


def _stamps(files: Iterable[str]) -> dict[str, object]:
    def stamp(file: str) -> object:
        try:
            status = Path(file).stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    return {file: stamp(file) for file in files}
