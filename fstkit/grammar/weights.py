"""Weights: an entry's own, and the `weights` section, which gives them to whole slots and glosses."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fstkit.grammar.model import Affix
from fstkit.grammar.nodes import Fields, Node, Report, as_text, fault, unknown

WEIGHT = re.compile(r"[-+]?(?:\d{1,6}(?:[.,]\d*)?|[.,]\d+)(?:[eE]-\d+)?|[-+]?\d(?:[.,]\d*)?[eE]\+?0*[0-5]")


@dataclass(frozen=True)
class WeightTable:
    """`general` goes by gloss or slot, and `by_slot` by slot and gloss together."""

    general: dict[str, float] = field(default_factory=dict)
    by_slot: dict[tuple[str, str], float] = field(default_factory=dict)

    def weight_of(self, slot: str, gloss: str) -> float:
        """Return the weight of the narrowest name that the table lists."""
        return self.by_slot.get((slot, gloss), self.general.get(gloss, self.general.get(slot, 0.0)))


def read_weight(node: Node) -> float:
    text = as_text(node, "`weight`").value or "0"
    if not WEIGHT.fullmatch(text):
        raise fault(node, f"the weight `{text}` is not a number under a million", "Write a cost like `weight: 2.5`.")
    return weight_value(text)


def weight_value(text: str) -> float:
    return float(text.replace(",", "."))


def read_weight_table(fields: Fields, report: Report) -> WeightTable:
    table = WeightTable()
    for key, node in fields:
        if isinstance(node, Fields):
            for gloss, value in node:
                with report:
                    table.by_slot[key.value, gloss.value] = read_weight(value)
        else:
            with report:
                table.general[key.value] = read_weight(node)
    return table


def check_weight_names(fields: Fields, slots: Mapping[str, Sequence[Affix]], report: Report) -> None:
    """Report each name in the section that is no slot, or no morph's gloss."""
    glosses = {slot: sorted({affix.gloss for affix in affixes}) for slot, affixes in slots.items()}
    names = [*slots, *(gloss for listed in glosses.values() for gloss in listed)]
    for key, node in fields:
        if not isinstance(node, Fields):
            if key.value not in names:
                report.add(unknown(key, "slot or gloss", key.value, names))
        elif key.value not in slots:
            report.add(unknown(key, "slot", key.value, slots))
        else:
            for gloss, _ in node:
                if gloss.value not in glosses[key.value]:
                    report.add(unknown(gloss, "gloss", gloss.value, glosses[key.value]))
