"""The AT&T text format, as foma, HFST, OpenFst and lttoolbox write it.

An arc's line has its source, target, input and output, and a final state's line has the state. Either may end in a
weight. An acceptor's arcs have one symbol.
The first line's state is the start, and a line `--` begins another transducer.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fstkit.compiler.toolkits.transducer import EPSILON, INPUT, SOURCE, Transducer, Weights, decimals
from fstkit.compiler.transducer_files import symbol_files
from fstkit.errors import InputError, bad_input
from fstkit.files import read_text

MAX_LINES = 10_000_000
EMPTY = ("@0@", EPSILON, "<eps>", "<epsilon>")
ESCAPES = {"@_SPACE_@": " ", "@_TAB_@": "\t", "@_COLON_@": ":"}
ESCAPE = re.compile("|".join(ESCAPES))
SYMBOL_LINE = re.compile(r"(.+?)[ \t]+(\d+)\s*")
ANY_WEIGHT, DECIMAL_WEIGHT = re.compile(r"-?[\d.,]+(e[-+]?\d+)?"), re.compile(r"-?\d+[.,]\d+")
LT_PRINT_LINE = re.compile(r".*\d\t\r?\n")
GREEK_LETTER = re.compile("[\u03ac-\u03ce]")
EXPORT_AGAIN = "Write the transducer again, for example with foma's `write att` or with `hfst-fst2txt`."


class SymbolTables(NamedTuple):
    """The names of OpenFst's numbers, on the input and the output side."""

    inputs: dict[str, str]
    outputs: dict[str, str]


def parse_att(text: str, file: str, tables: SymbolTables | None = None) -> list[Transducer]:
    """Read the transducers of a file. If its symbols are all numbers, `tables` name them."""
    if text.count("\n") > MAX_LINES:
        raise bad_input(f"the file has more than {MAX_LINES:,} lines", "Give the toolkit's binary file.", file)
    lines = [line.rstrip("\t\r").split("\t") if "\t" in line else line.split() for line in text.split("\n")]
    arcs = [fields for fields in lines if len(fields) > 2]
    if _is_acceptor(arcs):
        for fields in arcs:
            fields.insert(2, fields[2])
    if tables and all(fields[2].isdigit() for fields in arcs):
        _name_numbers(lines, tables, file)
    sections = [_Section()]
    for number, fields in enumerate(lines, 1):
        if fields == ["--"]:
            sections.append(_Section())
        elif fields and (fields[0].strip() or "".join(fields).strip()):
            try:
                sections[-1].add(fields)
            except ValueError:
                raise _foreign(text.split("\n")[number - 1], file, number) from None
    empty = _empty_names({name for section in sections for name in section.names}, arcs, text, file)
    toolkit = "hfst" if all(len(fields) == 5 for fields in arcs) else ""  # foma writes no weights
    transducers = [section.transducer(empty, toolkit) for section in sections if section.states]
    loose_ends = sum(section.loose_ends() for section in sections)
    if loose_ends > 1 or not any(len(transducer.finals) for transducer in transducers):
        cause = "the transducer is empty or cut short: its paths do not reach a final state"
        raise bad_input(cause, EXPORT_AGAIN, file)
    return transducers


def read_symbol_tables(path: Path) -> SymbolTables | None:
    """Read the tables beside an AT&T file: one for both sides, or one for each. A line has a name and its number."""
    tables = []
    for file in filter(Path.is_file, symbol_files(path)):
        table = {}
        for number, line in enumerate(read_text(file).split("\n"), 1):
            if match := SYMBOL_LINE.fullmatch(line):
                table[match[2]] = match[1]
            elif line.strip():
                raise bad_input("this is not a symbol and its number", "Write `+Pl<TAB>27` on each line.", file, number)
        tables.append(table | {"0": EMPTY[0]})
    return SymbolTables(tables[0], tables[-1]) if tables else None


def _is_acceptor(arcs: list[list[str]]) -> bool:
    """Say whether the arcs have one symbol each. A last line of three fields may just be cut short."""
    has_bare_arc = any(len(fields) == 3 for fields in arcs[:-1] or arcs)
    weight = ANY_WEIGHT if has_bare_arc else DECIMAL_WEIGHT
    return all(len(fields) == 3 or (len(fields) == 4 and weight.fullmatch(fields[3])) for fields in arcs)


def _name_numbers(lines: list[list[str]], tables: SymbolTables, file: str) -> None:
    for number, fields in enumerate(lines, 1):
        if len(fields) < 4:
            continue
        for column, table in enumerate(tables, 2):
            if fields[column] not in table:
                cause = f"the symbol table has no number {fields[column]}"
                raise bad_input(cause, "Use the tables that the transducer was made with.", file, number)
            fields[column] = table[fields[column]]


def _empty_names(names: set[str], arcs: list[list[str]], text: str, file: str) -> tuple[str, ...]:
    """Return what the file calls the empty string. Plain `lt-print` writes ε, which can also be a letter."""
    if "ε" not in names or not names.isdisjoint(EMPTY):
        return EMPTY
    is_from_lttoolbox = LT_PRINT_LINE.match(text)
    if not is_from_lttoolbox and all((fields[2] == "ε") == (fields[3] == "ε") for fields in arcs):
        return EMPTY
    if any(map(GREEK_LETTER.fullmatch, names - {"ε"})):
        cause = "`ε` may be the Greek letter here, or the empty string"
        raise bad_input(cause, "Write the empty string as `@0@`, as `lt-print -H` does.", file)
    return ("ε",)


def att_bytes(transducer: Transducer) -> bytes:
    """Return the text, in which an arc with a space has its symbols twice.

    HFST splits a line at any blank, and needs a name for the space. foma splits at tabs, and knows no such name. So
    HFST's fields follow the target after spaces, where foma and lttoolbox skip them, and theirs come after tabs.
    """
    if any("\n" in name or "\r" in name for name in transducer.symbols):
        raise bad_input("the AT&T format cannot hold a line break as a symbol", "Export to `foma` or `hfstol`.")
    order = np.argsort(transducer.arcs[:, SOURCE], kind="stable")
    names = [name.replace("\t", "@_TAB_@") or EMPTY[0] for name in transducer.symbols]
    fields = np.empty((len(order), 5), object)
    fields[:, :INPUT] = transducer.arcs[order, :INPUT]
    fields[:, INPUT:4] = np.array(names, object)[transducer.arcs[order, INPUT:]]
    fields[:, 4] = _weight_fields(transducer.weights[order])
    has_space = np.array([" " in name for name in names])[transducer.arcs[order, INPUT:]].any(axis=1)
    for row in np.flatnonzero(has_space).tolist():
        _, target, *symbols, weight = fields[row]
        fields[row, 1] = " ".join([str(target), *(s.replace(" ", "@_SPACE_@") for s in symbols), weight.strip() or "0"])
    arcs = "%d\t%s\t%s\t%s%s\n" * len(order) % tuple(fields.ravel().tolist())
    finals = zip(transducer.finals, _weight_fields(transducer.final_weights[transducer.finals]), strict=True)
    return (arcs + "".join(f"{state}{weight}\n" for state, weight in finals)).encode()


def _weight_fields(weights: Weights) -> list[str]:
    return [f"\t{weight}" if weight else "" for weight in decimals(weights)]


class _Section:
    """The lines of one transducer, with its states and its symbols numbered as they come."""

    def __init__(self) -> None:
        self.states: dict[int, int] = {}
        self.names: dict[str, int] = {}
        self.arcs: list[tuple[int, int, int, int]] = []
        self.weights: list[float] = []
        self.finals: dict[int, float] = {}

    def add(self, fields: list[str]) -> None:
        if len(fields) not in (1, 2, 4, 5) or "" in fields:
            raise ValueError
        states, names = self.states, self.names
        weight = float(fields[-1].replace(",", ".")) if len(fields) in (2, 5) else 0.0
        source = states.setdefault(int(fields[0]), len(states))
        if len(fields) <= 2:
            self.finals[source] = min(self.finals.get(source, np.inf), weight)
            return
        target = states.setdefault(int(fields[1].strip().partition(" ")[0]), len(states))
        read, written = names.setdefault(fields[2], len(names)), names.setdefault(fields[3], len(names))
        self.arcs.append((source, target, read, written))
        self.weights.append(weight)

    def loose_ends(self) -> int:
        """Count the states that arcs lead to but that have no line, as in a file that is cut short."""
        return len(self.states) - len({arc[SOURCE] for arc in self.arcs}.union(self.finals))

    def transducer(self, empty: tuple[str, ...], toolkit: str) -> Transducer:
        symbols = {"": 0}
        plain = ("" if name in empty else ESCAPE.sub(lambda match: ESCAPES[match[0]], name) for name in self.names)
        numbers = np.array([symbols.setdefault(name, len(symbols)) for name in plain], np.int32)
        arcs = np.array(self.arcs, np.int32).reshape(-1, 4)
        arcs[:, INPUT:] = numbers[arcs[:, INPUT:]]
        final_weights = np.full(len(self.states), np.inf)
        final_weights[list(self.finals)] = list(self.finals.values())
        return Transducer(arcs, np.array(self.weights), final_weights, list(symbols), toolkit)


def _foreign(line: str, file: str, number: int) -> InputError:
    shown = "".join(filter(str.isprintable, line.replace("\t", " ")))[:40]
    return bad_input(f"`{shown}` is not an arc or a final state of the AT&T format", EXPORT_AGAIN, file, number)
