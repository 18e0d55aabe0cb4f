"""Reading the keys that affixes and roots share: features, conditions, marks, exceptions, weights and notes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

from fstkit.grammar.alphabet import ZEROS
from fstkit.grammar.conditions import Condition
from fstkit.grammar.edits import EditReader
from fstkit.grammar.nodes import (
    NOTES,
    Fields,
    Node,
    Record,
    Report,
    Text,
    as_names,
    as_text,
    as_texts,
    notes_of,
    text_of,
    unknown,
)
from fstkit.grammar.notation import Notation
from fstkit.grammar.weights import WeightTable, read_weight

SHARED_KEYS = ("gloss", "requires", "excludes", "marks", "except", "tag", "unimorph", *NOTES)


@dataclass(frozen=True)
class Context:
    """What entries are read against. `conditions` collects every condition, for a check once all names are known.

    `files` ranks the grammar's files, and `slots`, `templates`, `classes` and `rules` are the names that it declares.
    """

    notation: Notation
    report: Report
    files: Mapping[str, int]
    features: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    fused: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    slots: Collection[str] = ()
    templates: Collection[str] = ()
    classes: Collection[str] = ()
    rules: Collection[str] = ()
    weights: WeightTable = field(default_factory=WeightTable)
    conditions: list[Condition] = field(default_factory=list)
    _on_line: defaultdict[str, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))

    @cached_property
    def edits(self) -> EditReader:
        return EditReader(self.notation, self.report)

    def condition(self, text: Text) -> Condition:
        alternatives = (re.split(r"\s+and\s+", alternative) for alternative in re.split(r"\s+or\s+", text.value))
        self.conditions.append(Condition(tuple(map(frozenset, alternatives)), text.source))
        return self.conditions[-1]

    def all_conditions(self, node: Node | None) -> tuple[Condition, ...]:
        return tuple(map(self.condition, as_texts(node, "a condition")))

    def values(self, gloss: str) -> dict[str, frozenset[str]]:
        """Return the feature values that a gloss shows."""
        parts = {value for part in gloss.split(".") for value in (part, *self.fused.get(part, ()))}
        return {name: frozenset(parts.intersection(v)) for name, v in self.features.items() if not parts.isdisjoint(v)}

    def without_features(self, fields: Fields, own_keys: Collection[str]) -> Fields:
        """Take out the keys that give a feature's values. A feature's name is such a key unless it is in `own_keys`."""
        named = fields.pairs.keys() & self.features.keys()
        if not named:
            return fields
        named -= {*own_keys, *SHARED_KEYS}
        return Fields({name: pair for name, pair in fields.pairs.items() if name not in named}, fields.source)

    def shared(self, slot: str, key: Text, gloss: str, fields: Fields, own: Fields) -> dict[str, Any]:
        """Return the arguments of `Entry`. `own` is what is left of `fields` without the features."""
        gloss = text_of(own, "gloss", gloss)
        values = self.values(gloss) if self.features else {}
        for feature in fields.pairs.keys() - own.pairs.keys():
            if given := self.known(fields.get(feature), f"value of `{feature}`", self.features[feature]):
                values[feature] = frozenset(given)
        readers = {
            "requires": ("requires", self.all_conditions),
            "excludes": ("excludes", self.all_conditions),
            "marks": ("marks", lambda node: tuple(name.value for name in as_names(node, "a mark"))),
            "except": ("exceptions", lambda node: self.known(node, "rule", self.rules)),
            "weight": ("weight", read_weight),
            "tag": ("tag", lambda node: _label(node) if as_text(node, "`tag`").value else None),
            "unimorph": ("unimorph", _label),
        }
        arguments = {
            readers[name][0]: readers[name][1](node) for name, (_, node) in own.pairs.items() if name in readers
        }
        arguments.update(gloss=" ".join(gloss.split()), source=key.source, values=values, notes=notes_of(own))
        return arguments | {"order": self.order(slot, key)}

    def order(self, slot: str, key: Text) -> int:
        """Number an entry by its file, its line, and its place among its slot's entries on that line."""
        file, line = key.replaces or key.source
        first, counts = self.files[file] << 44 | line << 16, self._on_line[slot]
        before = counts[first] = counts.get(first, -1) + 1
        return first | min(before, 0xFFFF) if before else first

    def known(self, node: Node | None, what: str, known: Collection[str]) -> tuple[str, ...]:
        """Read names, and report those that are not `known`."""
        names = as_names(node, f"a {what}", known)
        for name in names:
            if name.value not in known:
                self.report.add(unknown(name, what, name.value, known))
        return tuple(name.value for name in names if name.value in known)

    def inflection(self, fields: Fields) -> str:
        """Read the `class` of a root or a deriving morph. Where no slot has classes, it is a name for conditions."""
        name = text_of(fields, "class")
        if name and self.classes and name not in self.classes:
            self.report.add(unknown(fields.pairs["class"][1], "class", name, self.classes))
        return name


def _label(node: Node) -> str:
    return ";".join(part for part in as_text(node, "a label").value.split(";") if part not in ZEROS)


def fusions(node: Node | None, features: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """Read `fused: person number` as a table from `1SG` to `1` and `SG`."""
    table: dict[str, tuple[str, ...]] = {}
    for line in as_texts(node, "`fused`"):
        for name in set(line.value.split()) - features.keys():
            raise unknown(line, "feature", name, features)
        table |= {"".join(values): values for values in product(*(features[name] for name in line.value.split()[:4]))}
    return table


def declared_marks(node: Node | None) -> set[str]:
    """Find every mark that some entry under `node` carries."""
    marks: set[str] = set()
    pending = [node] if isinstance(node, Fields) else []
    while pending:
        fields = pending.pop()
        for _, value in fields:
            if isinstance(value, Record):
                marks.update(value.cells.get("marks", "").split())
            elif isinstance(value, Fields):
                pending.append(value)
        if given := fields.get("marks"):
            texts = (text for text in getattr(given, "items", [given]) if isinstance(text, Text))
            marks.update(name for text in texts for name in text.value.split())
    return marks
