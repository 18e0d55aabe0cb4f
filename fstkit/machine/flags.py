"""Flag diacritics: symbols that read nothing, and that set and test features along a path (Beesley and Karttunen 2003).

A feature's setting is a number: 0 while it is unset, a value's number, or minus that for "anything but this value".
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from fstkit.machine.automaton import Arrays, Ints

OPERATORS = "PNCURDdE"
"""`d` is `D` as HFST reads it: there, "anything but y" passes the test against x. Only foma has `E`."""
POSITIVE, NEGATIVE, CLEAR, UNIFY, REQUIRE, DISALLOW, DISALLOW_SAME, EQUAL, IGNORE = range(len(OPERATORS) + 1)
FORBIDDEN = 1 << 30
TRACKED = 62
"""So many features fit in one mask. Any further ones are never forgotten."""

Settings = tuple[int, ...]


class Flag(NamedTuple):
    """The `value` of `E` is another feature. The toolkits obey a flag only on the side that they are reading."""

    operator: str
    feature: str
    value: str = ""
    on_word_side: bool = True
    on_analysis_side: bool = True

    @property
    def name(self) -> str:
        return f"@{'.'.join(filter(None, (self.operator.upper(), self.feature, self.value)))}@"


def flag_table(flags: Sequence[Flag], *, generating: bool = False) -> Ints:
    """Return each flag's operator, feature and value as a row of numbers."""
    features: dict[str, int] = {}
    values = {"": 0}
    rows = []
    for flag in flags:
        is_obeyed = flag.on_analysis_side if generating else flag.on_word_side
        feature = features.setdefault(flag.feature, len(features))
        names = features if flag.operator == "E" else values
        value = names.setdefault(flag.value, len(names))
        rows.append((OPERATORS.index(flag.operator) if is_obeyed else IGNORE, feature, value))
    return np.array(rows, np.int32).reshape(-1, 3)


def feature_count(table: Ints) -> int:
    return int(max(table[:, 1].max(initial=-1), table[table[:, 0] == EQUAL, 2].max(initial=-1))) + 1


def setting_after(operator: int, feature: int, value: int, settings: Any) -> int:
    """Return what a flag leaves its feature at, or `FORBIDDEN`. Lookup runs this compiled, and walks interpreted."""
    current: int = settings[feature]
    unifies = current == value if current > 0 else current == 0 or current != -value
    passes = True
    if operator == UNIFY:
        passes, current = unifies, value
    elif operator == REQUIRE:
        passes = current == value if value else current != 0
    elif operator == DISALLOW:
        passes = current == 0 or (value != 0 and not unifies)
    elif operator == DISALLOW_SAME:
        passes = current != value if value else current == 0
    elif operator == EQUAL:
        passes = current == settings[value]
    elif operator != IGNORE:
        current = -value if operator == NEGATIVE else value
    return current if passes else FORBIDDEN


class FlagSettings:
    """Numbers the combinations of settings that walks have met, from 0 for none.

    A feature is forgotten where no test of it lies ahead, so that paths which differ only in it meet again.
    """

    def __init__(self, arrays: Arrays, table: Ints) -> None:
        self._rows: list[list[int]] = table.tolist()
        self._settings: list[Settings] = [(0,) * feature_count(table)]
        self._numbers = {self._settings[0]: 0}
        self._tested_ahead: list[int] = _tested_ahead(arrays, table).tolist()
        self._known: dict[tuple[int, int, int], int | None] = {}

    def after(self, number: int, output: int, target: int) -> int | None:
        """Return the settings' number at the end of an arc, or None if its flag forbids it."""
        key = number, min(output, 0), self._tested_ahead[target]
        if key not in self._known:
            self._known[key] = self._after(*key)
        return self._known[key]

    def _after(self, number: int, output: int, tested: int) -> int | None:
        settings = list(self._settings[number])
        if output:
            operator, feature, value = self._rows[~output]
            settings[feature] = setting_after(operator, feature, value, settings)
            if settings[feature] == FORBIDDEN:
                return None
        kept = tuple(setting if n >= TRACKED or tested >> n & 1 else 0 for n, setting in enumerate(settings))
        if kept not in self._numbers:
            self._numbers[kept] = len(self._settings)
            self._settings.append(kept)
        return self._numbers[kept]


def _tested_ahead(arrays: Arrays, table: Ints) -> Any:
    """Return for each state a mask of the features that some path from it tests before it sets them."""
    operator, feature, value = table.astype(np.int64).T
    bit, other_bit = (np.where(n < TRACKED, 1 << np.minimum(n, TRACKED), 0) for n in (feature, value))
    tests = np.where((operator > CLEAR) & (operator != IGNORE), bit, 0) | np.where(operator == EQUAL, other_bit, 0)
    keeps = np.where(operator <= CLEAR, ~bit, -1)
    row = np.where(arrays.output < 0, ~arrays.output, len(table))
    tests, keeps = np.append(tests, 0)[row], np.append(keeps, -1)[row]
    source = np.repeat(np.arange(len(arrays.ahead)), np.diff(arrays.first))
    tested = np.zeros(len(arrays.ahead), np.int64)
    arcs = np.flatnonzero(tests)
    while len(arcs):
        before = tested.copy()
        np.bitwise_or.at(tested, source[arcs], tests[arcs] | tested[arrays.target[arcs]] & keeps[arcs])
        arcs = np.flatnonzero((tested != before)[arrays.target])
    return tested
