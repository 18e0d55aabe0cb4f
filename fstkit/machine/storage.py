"""A machine as one file: a NumPy `.npz` archive of its arrays, with the rest as JSON. Loading runs no code."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from fstkit.errors import Problem, Source
from fstkit.files import StrPath
from fstkit.files.archives import ArchiveFormat
from fstkit.machine.analysis import GUESSED, Morph
from fstkit.machine.automaton import FIRST_CHARACTER, SILENT, Arrays, Automaton
from fstkit.machine.flags import OPERATORS, Flag
from fstkit.machine.imported import ImportedLexicon, ImportedMachine
from fstkit.machine.lemmas import StemLexicon
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import ROOT, Lexicon, RootRecord, Symbol

SUFFIX = ".fstk"
STEMS = "stems_"
MACHINE = ArchiveFormat("machine", 2, "npz", "Build it again.")
"""Version 1 had an id string in place of a morph's name, template, homonym number and guessed class."""


def save_machine(machine: Machine, path: StrPath) -> None:
    """Source files are stored relative to the grammar's own folder, so the file tells nothing about the computer."""
    files = {file: number for number, file in enumerate(machine.sources)}
    folder = Path(next(iter(files), ".")).parent

    def place(source: Source | None) -> list[int] | None:
        return source and [files[source.file], source.line]

    def morph_row(morph: Morph | None) -> list[Any] | None:
        return morph and [*morph[:4], place(morph.source), *morph[5:]]

    description = {
        "imported": isinstance(machine, ImportedMachine),
        "language": machine.language,
        "characters": machine.automaton.characters,
        "flags": machine.automaton.flags,
        "letters": machine.letters,
        "spelling": machine.spelling,
        "competition": machine.competition,
        "sources": [[Path(os.path.relpath(file, folder)).as_posix(), sum] for file, sum in machine.sources.items()],
        "warnings": [[problem.cause, problem.remedy, place(problem.source)] for problem in machine.warnings],
        "symbols": [[*symbol[:2], morph_row(symbol.morph), *symbol[3:]] for symbol in machine.lexicon.symbols],
        "roots": [[*root[:3], place(root.source), *root[4:]] for root in machine.lexicon.roots.values()],
    }
    arrays = _arrays(machine.automaton)
    if isinstance(machine.lexicon, StemLexicon):
        arrays |= _arrays(machine.lexicon.stems, STEMS)
    MACHINE.save(path, description, arrays, inputs=machine.sources)


def load_machine(path: StrPath, *, folder: StrPath = "") -> Machine:
    """Load a machine. `folder` is where its grammar is now, for the source lines of its morphs."""
    with MACHINE.open(path) as (description, arrays):
        return _machine(description, arrays, folder)


def _arrays(automaton: Automaton, prefix: str = "") -> dict[str, Any]:
    return {prefix + name: getattr(automaton.arrays, name) for name in Arrays._fields[:4]}


def _automaton(description: dict[str, Any], arrays: Mapping[str, Any], prefix: str = "") -> Automaton:
    first, label, output, target = (arrays[prefix + name] for name in Arrays._fields[:4])
    labels, outputs = FIRST_CHARACTER + len(description["characters"]), len(description["symbols"])
    flags = [Flag(*row) for row in description.get("flags", ())]
    for array, lowest, bound in ((label, 0, labels), (output, -len(flags), outputs), (target, 0, len(first) - 1)):
        if array.min(initial=0) < lowest or array.max(initial=0) >= bound:
            raise ValueError
    if (label[output < 0] != SILENT).any() or not {flag.operator for flag in flags} <= set(OPERATORS):
        raise ValueError
    source = np.repeat(np.arange(len(first) - 1, dtype=np.int32), np.diff(first))
    arcs = np.stack([source, target, label, output]).T
    return Automaton.from_arcs(arcs, description["characters"], flags=flags, may_loop=description["imported"])


def _machine(description: dict[str, Any], arrays: Mapping[str, Any], folder: StrPath) -> Machine:
    sources = {os.path.normpath(Path(folder, file)): digest for file, digest in description["sources"]}
    files = list(sources)

    def place(row: list[int] | None) -> Source | None:
        return Source(files[row[0]], row[1]) if row else None

    def morph(row: list[Any] | None) -> Morph | None:
        if not row:
            return None
        fields: list[Any] = [*row[:4], place(row[4]), *row[5:]]
        read = Morph(*fields)
        return read._replace(
            when=tuple(read.when), unmarked=tuple((slot, features) for slot, features in read.unmarked)
        )

    symbols = [Symbol._make([*row[:2], morph(row[2]), *row[3:]]) for row in description["symbols"]]
    if description["version"] == 1:
        symbols = [_from_version_1(symbol, description["imported"]) for symbol in symbols]
    roots = {}
    for row in description["roots"]:
        row[3] = place(row[3])
        roots[row[0], row[1]] = RootRecord(*row)
    if description["version"] == 1:
        roots = {key: root._replace(tag=root.tag or None) for key, root in roots.items()}
    lexicon = ImportedLexicon(symbols, roots) if description["imported"] else Lexicon(symbols, roots)
    if f"{STEMS}first" in arrays:
        lexicon = StemLexicon(symbols, roots, stems=_automaton(description, arrays, STEMS))
    return (ImportedMachine if description["imported"] else Machine)(
        language=description["language"],
        automaton=_automaton(description, arrays),
        lexicon=lexicon,
        letters=tuple(description["letters"]),
        spelling=tuple((typed, meant) for typed, meant in description["spelling"]),
        sources=sources,
        competition=None if description.get("competition") is None else tuple(description["competition"]),
        warnings=tuple(Problem(cause, remedy, place(row)) for cause, remedy, row in description["warnings"]),
    )


def _from_version_1(symbol: Symbol, is_imported: bool) -> Symbol:
    """Split the id, which was read as the morph's name, into fields."""
    morph = symbol.morph
    if not morph:
        return symbol
    if is_imported:
        return symbol._replace(morph=morph._replace(is_imported=True))
    after_slot = morph.name[len(morph.slot) + 1 :]
    if symbol.role != ROOT:
        morph = morph._replace(name=after_slot)
    elif symbol.text.startswith(GUESSED):
        inflection = symbol.text.removeprefix(GUESSED)
        morph = morph._replace(name="", template=after_slot, is_guessed=True, inflection=inflection)
    else:
        morph = morph._replace(name="", template=after_slot, homonym=symbol.text)
    return symbol._replace(morph=morph)
