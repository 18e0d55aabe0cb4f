"""A machine together with the grammar that it was built from."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from fstkit.compiler.cache import is_yaml, load
from fstkit.errors import Source, bad_input
from fstkit.files import StrPath, read_text
from fstkit.grammar.model import Grammar
from fstkit.grammar.reader import read_grammar
from fstkit.machine.imported import ImportedMachine
from fstkit.machine.machine import Machine
from fstkit.workbench.acceptor import Acceptor


@dataclass(frozen=True, eq=False)
class Project:
    """A compiled file has no `grammar`. `lines` holds the grammar's files as they were when it was read."""

    machine: Machine
    grammar: Grammar | None = None
    lines: dict[str, list[str]] = field(default_factory=dict, repr=False)

    @cached_property
    def acceptor(self) -> Acceptor:
        return Acceptor(self.machine)

    @property
    def is_imported(self) -> bool:
        return isinstance(self.machine, ImportedMachine)

    def source_for(self, work: str) -> Grammar:
        if not self.grammar:
            raise bad_input(f"{work} needs a YAML grammar, and this is a compiled one", "Name the YAML file.")
        return self.grammar

    def quote(self, source: Source) -> str:
        lines = self.lines.get(source.file, [])
        return " ".join(lines[source.line - 1].split()) if 0 < source.line <= len(lines) else ""


GrammarLike = StrPath | Machine | Project


def open_project(grammar: GrammarLike) -> Project:
    """Load a grammar once, for several calls. Every function of the workbench also takes a path or a name."""
    if isinstance(grammar, Project):
        return grammar
    if isinstance(grammar, Machine):
        return Project(grammar)
    if not is_yaml(grammar):
        return Project(load(grammar))
    while True:
        source = read_grammar(grammar)
        lines = {file: read_text(file).split("\n") for file in source.files}
        machine = load(grammar)
        if list(machine.sources.values()) == list(source.files.values()):  # or a file was saved meanwhile
            return Project(machine, source, lines)


def machine_of(grammar: GrammarLike) -> Machine:
    """For work that does not need the grammar's source."""
    return (
        grammar.machine if isinstance(grammar, Project) else grammar if isinstance(grammar, Machine) else load(grammar)
    )


def place(source: Source | None) -> str:
    """Write `file:line`, from the working folder if the file is inside it."""
    if not source:
        return ""
    path = Path(source.file)
    return str(Source(str(path.relative_to(Path.cwd())), source.line) if path.is_relative_to(Path.cwd()) else source)
