"""Making a machine from a transducer that foma, HFST or lttoolbox compiled."""

from __future__ import annotations

import gzip
import io
import zlib
from collections.abc import Collection
from graphlib import CycleError, TopologicalSorter
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import regex

from fstkit.compiler.att import EXPORT_AGAIN, FINAL, START, Graph, parse_att
from fstkit.compiler.engines import engine_name
from fstkit.compiler.flags import MAX_STATES, without_flags
from fstkit.compiler.tape import TooLarge
from fstkit.errors import InputError, Problem, Source, bad_input
from fstkit.files import read_bytes, read_text
from fstkit.grammar.alphabet import nfd
from fstkit.grammar.nodes import Report, as_fields, as_names, check_keys, flag_of
from fstkit.grammar.yaml_file import parse_yaml
from fstkit.graphs import reachable
from fstkit.machine.automaton import FIRST_CHARACTER, SILENT, WORD_END, Automaton
from fstkit.machine.imported import ImportedLexicon, ImportedMachine, tag_morph
from fstkit.machine.symbols import LETTER, MORPH, WEIGHT, Symbol

MAX_BYTES = 256 << 20
WILDCARDS = frozenset({"@_IDENTITY_SYMBOL_@", "@_UNKNOWN_SYMBOL_@"})
ONE_CHARACTER = regex.compile(r"\X?")


def import_transducer(path: Path, notes: Path, invert: bool) -> ImportedMachine:
    """Read a transducer. The YAML file `notes`, if it exists, says which symbols are `letters` or `tags`."""
    letters, tags, noted_invert = _read_notes(notes)
    text = _att_text(path)
    try:
        graph = _trimmed(without_flags(parse_att(text, str(path))))
    except TooLarge:
        cause = f"without its flag diacritics, the transducer has more than {MAX_STATES:,} states"
        raise bad_input(cause, "Use a smaller transducer, or one with fewer independent flags.", path) from None
    if not graph:
        raise bad_input("the transducer accepts nothing", EXPORT_AGAIN, path)
    sides = [{str(arc[side]) for arcs in graph.values() for arc in arcs} for side in (1, 2)]
    found = [{s for s in side - letters if s in tags or not ONE_CHARACTER.fullmatch(s)} for side in sides]
    inverted = invert or noted_invert or len(found[1]) > len(found[0])
    try:
        automaton, symbols = _arrays(graph, found[inverted], inverted)
    except InputError as error:
        raise bad_input(error.problems[0].cause, error.problems[0].remedy, path) from None
    warnings = []
    if any(wildcard in text for wildcard in WILDCARDS):
        cause = "arcs for any unknown character are left out, so a word with such a character has no analysis"
        warnings.append(Problem(cause, "Name those characters in the transducer.", Source(str(path))))
    if _has_mute_loop(graph, inverted):
        cause = "a loop adds letters to a word and nothing to its analysis, and generation does not go round it"
        warnings.append(Problem(cause, "Such words are still analysed.", Source(str(path))))
    spellings = tuple(sorted({nfd(symbol) for symbol in sides[not inverted] | letters} - {"", " "}))
    name = path.name.partition(".")[0]
    return ImportedMachine(
        name, automaton, ImportedLexicon(symbols, {}), spellings, (), {str(path): ""}, tuple(warnings)
    )


def _read_notes(path: Path) -> tuple[set[str], set[str], bool]:
    if not path.is_file():
        return set(), set(), False
    report = Report()
    fields = as_fields(parse_yaml(read_text(path), str(path), report), "this file", "letters: ng dj")
    check_keys(fields, ("letters", "tags", "invert"), report)
    report.finish()
    letters, tags = ({name.value for name in as_names(fields.get(key), key)} for key in ("letters", "tags"))
    return letters, tags, flag_of(fields, "invert")


def _att_text(path: Path) -> str:
    data = read_bytes(path, limit=MAX_BYTES)
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise bad_input("this compressed file is cut short or damaged", EXPORT_AGAIN, path) from None
    if len(data) > MAX_BYTES:
        raise bad_input(f"unpacked, the file is larger than {MAX_BYTES >> 20} MB", "Minimise the transducer.", path)
    with TemporaryDirectory() as folder:
        (plain := Path(folder, path.name)).write_bytes(data)
        try:
            return read_text(plain) if path.name.lower().endswith((".att", ".att.gz")) else _binary_as_att(plain, data)
        except InputError as error:
            problem = error.problems[0]
            raise bad_input(problem.cause, problem.remedy, path, problem.source.line if problem.source else 0) from None


def _binary_as_att(path: Path, data: bytes) -> str:
    engine_name("hfst")
    import hfst

    damaged = bad_input("this is not a foma or HFST transducer, or it is cut short", EXPORT_AGAIN)
    if not data.startswith((b"HFST", b"##foma-net")) or (b"##foma-net" in data[:200] and b"##end##" not in data[-20:]):
        raise damaged
    texts = []
    try:
        stream = hfst.HfstInputStream(str(path))
        while not stream.is_eof():
            fst = stream.read()
            fst.convert(hfst.ImplementationType.TROPICAL_OPENFST_TYPE)
            texts.append(str(fst))
    except hfst.exceptions.HfstException:
        raise damaged from None
    return "--\n".join(texts)


def _trimmed(graph: Graph) -> Graph:
    """Keep what lies on a path from start to end that has no wildcard."""
    graph = {state: [arc for arc in arcs if WILDCARDS.isdisjoint(arc[1:3])] for state, arcs in graph.items()}
    sources: dict[int, list[int]] = {}
    for state, arcs in graph.items():
        for arc in arcs:
            sources.setdefault(arc.target, []).append(state)
    targets = {state: [arc.target for arc in arcs] for state, arcs in graph.items()}
    onward, back = reachable(targets, {START}), reachable(sources, {FINAL})
    alive = onward & back
    return {state: [arc for arc in graph[state] if arc.target in alive] for state in sorted(alive)}


def _has_mute_loop(graph: Graph, inverted: bool) -> bool:
    mute = {s: [a.target for a in arcs if not (a.output if inverted else a.input)] for s, arcs in graph.items()}
    try:
        TopologicalSorter(mute).prepare()
    except CycleError:
        return True
    return False


def _arrays(graph: Graph, tags: Collection[str], inverted: bool) -> tuple[Automaton, list[Symbol]]:
    """Spell each arc out in characters, with its weight as one more output symbol."""
    symbols = {Symbol(LETTER): 0}
    labels: dict[str, int] = {"": SILENT}
    numbers = {state: number for number, state in enumerate(sorted(graph))}
    rows = [(FINAL, len(numbers), WORD_END, 0)]
    states = len(numbers) + 1
    for state, arcs in graph.items():
        for arc in arcs:
            upper, lower = (arc.output, arc.input) if inverted else (arc.input, arc.output)
            written = (
                [Symbol(MORPH, morph=tag_morph(upper))] if upper in tags else [Symbol(LETTER, c) for c in nfd(upper)]
            )
            written += [Symbol(WEIGHT, repr(arc.weight))] if arc.weight else []
            pairs = list(zip_longest(nfd(lower), written)) or [(None, None)]
            path = [numbers[state], *range(states, states := states + len(pairs) - 1), numbers[arc.target]]
            for source, target, (character, symbol) in zip(path, path[1:], pairs, strict=False):
                label = labels.setdefault(character or "", len(labels) - 1 + FIRST_CHARACTER)
                rows.append((source, target, label, symbols.setdefault(symbol, len(symbols)) if symbol else 0))
    return Automaton.from_arcs(np.array(rows, np.int32), "".join(labels)), list(symbols)
