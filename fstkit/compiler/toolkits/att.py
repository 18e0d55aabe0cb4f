"""The AT&T text format, as foma, HFST, OpenFst and lttoolbox write it.

An arc's line has its source, target, input and output, and a final state's line has the state. Either may end in a
weight. The first line's state is the start, and a line `--` begins another transducer.
"""

from __future__ import annotations

import re

import numpy as np

from fstkit.compiler.toolkits.transducer import EPSILON, INPUT, SOURCE, Transducer, Weights, decimals
from fstkit.errors import InputError, bad_input

EMPTY = ("@0@", EPSILON, "<eps>")
ESCAPES = {"@_SPACE_@": " ", "@_TAB_@": "\t", "@_COLON_@": ":"}
ESCAPE = re.compile("|".join(ESCAPES))
EXPORT_AGAIN = "Write the transducer again, for example with foma's `write att` or with `hfst-fst2txt`."


def parse_att(text: str, file: str) -> list[Transducer]:
    # lttoolbox writes ε for the empty string. Where another name is in use, ε is a letter.
    empty = EMPTY if any(name in text for name in EMPTY) else ("ε",)
    sections = [_Section()]
    for number, line in enumerate(text.split("\n"), 1):
        fields = line.rstrip("\t\r").split("\t") if "\t" in line else line.split()
        if fields == ["--"]:
            sections.append(_Section())
        elif line.strip():
            try:
                sections[-1].add(fields)
            except ValueError:
                raise _foreign(line, file, number) from None
    transducers = [section.transducer(empty) for section in sections if section.states]
    loose_ends = sum(section.loose_ends() for section in sections)
    if loose_ends > 1 or not any(len(transducer.finals) for transducer in transducers):
        cause = "the transducer is empty or cut short: its paths do not reach a final state"
        raise bad_input(cause, EXPORT_AGAIN, file)
    return transducers


def att_bytes(transducer: Transducer) -> bytes:
    if any("\n" in name or "\r" in name for name in transducer.symbols):
        raise bad_input("the AT&T format cannot hold a line break as a symbol", "Export to `foma` or `hfstol`.")
    order = np.argsort(transducer.arcs[:, SOURCE], kind="stable")
    names = [name.replace(" ", "@_SPACE_@").replace("\t", "@_TAB_@") or EMPTY[0] for name in transducer.symbols]
    fields = np.empty((len(order), 5), object)
    fields[:, :INPUT] = transducer.arcs[order, :INPUT]
    fields[:, INPUT:4] = np.array(names, object)[transducer.arcs[order, INPUT:]]
    fields[:, 4] = _weight_fields(transducer.weights[order])
    arcs = "%d\t%d\t%s\t%s%s\n" * len(order) % tuple(fields.ravel().tolist())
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
        target = states.setdefault(int(fields[1]), len(states))
        read, written = names.setdefault(fields[2], len(names)), names.setdefault(fields[3], len(names))
        self.arcs.append((source, target, read, written))
        self.weights.append(weight)

    def loose_ends(self) -> int:
        """Count the states that arcs lead to but that have no line, as in a file that is cut short."""
        return len(self.states) - len({arc[SOURCE] for arc in self.arcs}.union(self.finals))

    def transducer(self, empty: tuple[str, ...]) -> Transducer:
        symbols = {"": 0}
        plain = ("" if name in empty else ESCAPE.sub(lambda match: ESCAPES[match[0]], name) for name in self.names)
        numbers = np.array([symbols.setdefault(name, len(symbols)) for name in plain], np.int32)
        arcs = np.array(self.arcs, np.int32).reshape(-1, 4)
        arcs[:, INPUT:] = numbers[arcs[:, INPUT:]]
        final_weights = np.full(len(self.states), np.inf)
        final_weights[list(self.finals)] = list(self.finals.values())
        return Transducer(arcs, np.array(self.weights), final_weights, list(symbols))


def _foreign(line: str, file: str, number: int) -> InputError:
    shown = "".join(filter(str.isprintable, line.replace("\t", " ")))[:40]
    return bad_input(f"`{shown}` is not an arc or a final state of the AT&T format", EXPORT_AGAIN, file, number)
