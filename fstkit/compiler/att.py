"""Reading the AT&T text format, as foma, HFST, OpenFst and lttoolbox write it."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from fstkit.errors import InputError, bad_input

EMPTY = ("@0@", "@_EPSILON_SYMBOL_@", "<eps>")
ESCAPES = {"@_SPACE_@": " ", "@_TAB_@": "\t", "@_COLON_@": ":"}
ESCAPE = re.compile("|".join(ESCAPES))
START, FINAL = 0, 1
EXPORT_AGAIN = "Write the transducer again, for example with foma's `write att` or with `hfst-fst2txt`."


class Arc(NamedTuple):
    target: int
    input: str
    output: str
    weight: float = 0.0


Graph = dict[int, list[Arc]]
"""The arcs that leave each state. Paths run from `START` to `FINAL`."""


def parse_att(text: str, file: str) -> Graph:
    """Parse one transducer, or the union of several that `--` lines separate."""
    graph: Graph = {START: [], FINAL: []}
    numbers: dict[tuple[int, int], int] = {}
    section, is_first = 0, True
    # lttoolbox writes ε for the empty string. Where another name is in use, ε is a letter.
    empty = EMPTY if any(name in text for name in EMPTY) else ("ε",)

    def state(name: str) -> int:
        return numbers.setdefault((section, int(name)), len(numbers) + 2)

    def symbol(name: str) -> str:
        if not name:
            raise ValueError
        return "" if name in empty else ESCAPE.sub(lambda match: ESCAPES[match[0]], name)

    for number, line in enumerate(text.split("\n"), 1):
        fields = line.rstrip("\t\r").split("\t") if "\t" in line else line.split()
        if fields == ["--"]:
            section, is_first = section + 1, True
        elif line.strip():
            try:
                if len(fields) not in (1, 2, 4, 5):
                    raise ValueError
                weight = float(fields[-1].replace(",", ".")) if len(fields) in (2, 5) else 0.0
                is_arc = len(fields) > 2
                arc = (
                    Arc(state(fields[1]), symbol(fields[2]), symbol(fields[3]), weight)
                    if is_arc
                    else Arc(FINAL, "", "", weight)
                )
                graph.setdefault(state(fields[0]), []).extend([arc] if math.isfinite(weight) else [])
            except ValueError:
                raise _foreign(line, file, number) from None
            if is_first:
                graph[START].append(Arc(state(fields[0]), "", ""))
                is_first = False
    loose_ends = len(numbers) + 2 - len(graph)
    if loose_ends > 1 or not any(arc.target == FINAL for arcs in graph.values() for arc in arcs):
        raise bad_input(
            "the transducer is empty or cut short: its paths do not reach a final state", EXPORT_AGAIN, file
        )
    return graph


def _foreign(line: str, file: str, number: int) -> InputError:
    shown = "".join(filter(str.isprintable, line.replace("\t", " ")))[:40]
    return bad_input(f"`{shown}` is not an arc or a final state of the AT&T format", EXPORT_AGAIN, file, number)
