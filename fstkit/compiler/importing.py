"""Making a machine from a transducer that foma, HFST or lttoolbox compiled."""

from __future__ import annotations

from collections.abc import Collection
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from fstkit.compiler.flags import MAX_STATES, without_flags
from fstkit.compiler.imported_graph import TextGraph, has_mute_loop, trimmed, union
from fstkit.compiler.tape import EXIT, TooLarge
from fstkit.compiler.toolkits.att import EXPORT_AGAIN
from fstkit.compiler.toolkits.stack import read_stack
from fstkit.compiler.toolkits.transducer import IDENTITY, INPUT, UNKNOWN, Transducer
from fstkit.errors import InputError, Problem, Source, bad_input
from fstkit.files import read_text
from fstkit.grammar.alphabet import nfd
from fstkit.grammar.nodes import Report, as_fields, as_names, check_keys, flag_of
from fstkit.grammar.yaml_file import parse_yaml
from fstkit.machine.automaton import FIRST_CHARACTER, SILENT, WORD_END, Automaton
from fstkit.machine.imported import ImportedLexicon, ImportedMachine, tag_morph
from fstkit.machine.symbols import LETTER, MORPH, WEIGHT, Symbol

WILDCARDS = frozenset({IDENTITY, UNKNOWN})
ONE_CHARACTER = regex.compile(r"\X?")


class _Notes(NamedTuple):
    """What the user says of a transducer's symbols and sides."""

    letters: set[str]
    tags: set[str]
    invert: bool

    def tags_among(self, symbols: set[str]) -> set[str]:
        return {s for s in symbols - self.letters if s in self.tags or not ONE_CHARACTER.fullmatch(s)}


def import_transducer(path: Path, notes: Path, invert: bool) -> ImportedMachine:
    """Read a transducer. The YAML file `notes`, if it exists, says which symbols are `letters` or `tags`."""
    noted = _read_notes(notes)
    transducers = read_stack(path)
    try:
        graph = trimmed(without_flags(union(transducers)), without=WILDCARDS)
    except TooLarge:
        cause = f"without its flag diacritics, the transducer has more than {MAX_STATES:,} states"
        raise bad_input(cause, "Use a smaller transducer, or one with fewer independent flags.", path) from None
    if not graph:
        raise bad_input("the transducer accepts nothing", EXPORT_AGAIN, path)
    inputs = {arc.input for arcs in graph.values() for arc in arcs}
    outputs = {arc.output for arcs in graph.values() for arc in arcs}
    inverted = invert or noted.invert or len(noted.tags_among(outputs)) > len(noted.tags_among(inputs))
    analysis_side, word_side = (outputs, inputs) if inverted else (inputs, outputs)
    try:
        automaton, symbols = _arrays(graph, noted.tags_among(analysis_side), inverted)
    except InputError as error:
        raise bad_input(error.problems[0].cause, error.problems[0].remedy, path) from None
    warnings = []
    if any(map(_has_wildcards, transducers)):
        cause = "arcs for any unknown character are left out, so a word with such a character has no analysis"
        warnings.append(Problem(cause, "Name those characters in the transducer.", Source(str(path))))
    if has_mute_loop(graph, inverted):
        cause = "a loop adds letters to a word and nothing to its analysis, and generation does not go round it"
        warnings.append(Problem(cause, "Such words are still analysed.", Source(str(path))))
    spellings = tuple(sorted({nfd(symbol) for symbol in word_side | noted.letters} - {"", " "}))
    name = path.name.partition(".")[0]
    return ImportedMachine(
        name, automaton, ImportedLexicon(symbols, {}), spellings, (), {str(path): ""}, tuple(warnings)
    )


def _read_notes(path: Path) -> _Notes:
    if not path.is_file():
        return _Notes(set(), set(), False)
    report = Report()
    fields = as_fields(parse_yaml(read_text(path), str(path), report), "this file", "letters: ng dj")
    check_keys(fields, ("letters", "tags", "invert"), report)
    report.finish()
    letters, tags = ({name.value for name in as_names(fields.get(key), key)} for key in ("letters", "tags"))
    return _Notes(letters, tags, flag_of(fields, "invert"))


def _has_wildcards(transducer: Transducer) -> bool:
    return any(transducer.symbols[number] in WILDCARDS for number in np.unique(transducer.arcs[:, INPUT:]))


def _arrays(graph: TextGraph, tags: Collection[str], inverted: bool) -> tuple[Automaton, list[Symbol]]:
    """Spell each arc out in characters, with its weight as one more output symbol."""
    symbols = {Symbol(LETTER): 0}
    labels: dict[str, int] = {"": SILENT}
    numbers = {state: number for number, state in enumerate(sorted(graph))}
    rows = [(EXIT, len(numbers), WORD_END, 0)]
    states = len(numbers) + 1
    for state, arcs in graph.items():
        for arc in arcs:
            upper, lower = (arc.output, arc.input) if inverted else (arc.input, arc.output)
            pairs = list(zip_longest(nfd(lower), _written(upper, upper in tags, arc.weight))) or [(None, None)]
            path = [numbers[state], *range(states, states + len(pairs) - 1), numbers[arc.target]]
            states += len(pairs) - 1
            for source, target, (character, symbol) in zip(path, path[1:], pairs, strict=False):
                label = labels.setdefault(character or "", len(labels) - 1 + FIRST_CHARACTER)
                rows.append((source, target, label, symbols.setdefault(symbol, len(symbols)) if symbol else 0))
    return Automaton.from_arcs(np.array(rows, np.int32), "".join(labels)), list(symbols)


def _written(text: str, is_tag: bool, weight: float) -> list[Symbol]:
    symbols = [Symbol(MORPH, morph=tag_morph(text))] if is_tag else [Symbol(LETTER, letter) for letter in nfd(text)]
    if weight:
        symbols.append(Symbol(WEIGHT, repr(weight)))
    return symbols
