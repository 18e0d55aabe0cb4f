"""Reading the keys that affixes and roots share: features, conditions, marks, exceptions and notes."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from fstkit.grammar.model import Condition
from fstkit.grammar.nodes import (
    NOTES,
    Fields,
    Node,
    Report,
    Text,
    as_names,
    as_texts,
    notes_of,
    text_of,
    unknown,
)
from fstkit.grammar.notation import Notation

SHARED_KEYS = ("gloss", "requires", "excludes", "marks", "except", "tag", "unimorph", *NOTES)


@dataclass(frozen=True)
class Context:
    """What entries are read against. `conditions` collects every condition, for a check once all names are known."""

    notation: Notation
    features: Mapping[str, tuple[str, ...]]
    fused: Mapping[str, tuple[str, ...]]
    rules: Collection[str]
    report: Report
    conditions: list[Condition] = field(default_factory=list)

    def condition(self, text: Text) -> Condition:
        alternatives = (re.split(r"\s+and\s+", alternative) for alternative in re.split(r"\s+or\s+", text.value))
        self.conditions.append(Condition(tuple(map(frozenset, alternatives)), text.source))
        return self.conditions[-1]

    def all_conditions(self, node: Node | None) -> tuple[Condition, ...]:
        return tuple(map(self.condition, as_texts(node, "a condition")))

    def values(self, gloss: str) -> dict[str, frozenset[str]]:
        """Return the feature values that a gloss shows."""
        parts = {value for part in gloss.split(".") for value in (part, *self.fused.get(part, ()))}
        return {name: found for name, values in self.features.items() if (found := frozenset(values) & parts)}

    def shared(self, key: Text, gloss: str, fields: Fields, own_keys: Collection[str]) -> dict[str, Any]:
        """Return the arguments of `Entry`. A feature's name is a key too, unless it is one of `own_keys`."""
        gloss = text_of(fields, "gloss", gloss)
        values = self.values(gloss)
        for feature in fields.pairs.keys() & self.features.keys() - {*own_keys, *SHARED_KEYS}:
            if given := self.known(fields.get(feature), f"value of `{feature}`", self.features[feature]):
                values[feature] = frozenset(given)
        return {
            "gloss": " ".join(gloss.split()),
            "source": key.source,
            "values": values,
            "requires": self.all_conditions(fields.get("requires")),
            "excludes": self.all_conditions(fields.get("excludes")),
            "marks": tuple(name.value for name in as_names(fields.get("marks"), "a mark")),
            "exceptions": self.known(fields.get("except"), "rule", self.rules),
            "tag": text_of(fields, "tag"),
            "unimorph": text_of(fields, "unimorph") if "unimorph" in fields else None,
            "notes": notes_of(fields),
        }

    def known(self, node: Node | None, what: str, known: Collection[str]) -> tuple[str, ...]:
        """Read names, and report those that are not `known`."""
        names = as_names(node, f"a {what}", known)
        for name in names:
            if name.value not in known:
                self.report.add(unknown(name, what, name.value, known))
        return tuple(name.value for name in names if name.value in known)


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
    if not isinstance(node, Fields):
        return set()
    marks = node.get("marks")
    texts = [text for text in getattr(marks, "items", [marks]) if isinstance(text, Text)]
    nested = (declared_marks(value) for _, value in node if isinstance(value, Fields))
    return {name for text in texts for name in text.value.split()}.union(*nested)
