"""The `unimorph` and `tags` sections: other names for what the glosses say."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence

from fstkit.grammar.alphabet import ZEROS
from fstkit.grammar.model import Affix, Labels
from fstkit.grammar.nodes import Fields, Report, as_text, unknown

UNMARKED = "∅"
"""In a slot's own table, this key gives the label of words that leave the slot empty."""


def gloss_parts(gloss: str) -> list[str]:
    """Split `1SG>3PL.PST` into `1SG`, `>3PL` and `PST`."""
    return [part for part in re.split(r"\.|(?=>)", gloss) if part]


def read_labels(
    fields: Fields, slots: Mapping[str, Sequence[Affix]], others: Collection[str], report: Report
) -> Labels:
    """`others` are the names that may have a label besides slots, glosses and their parts."""

    def table(fields: Fields, affixes: Sequence[Affix], names: Collection[str]) -> dict[str, str]:
        known = {*names, *(name for affix in affixes for name in (affix.gloss, *gloss_parts(affix.gloss)))}
        found = {}
        for key, node in fields:
            with report:
                if key.value not in known:
                    raise unknown(key, "slot or gloss", key.value, sorted(known))
                label = as_text(node, "a label").value
                found[UNMARKED if key.value in ZEROS else key.value] = "" if label in ZEROS else label
        return found

    nested = {key.value: node for key, node in fields if isinstance(node, Fields) and key.value in slots}
    flat = Fields({key: pair for key, pair in fields.pairs.items() if key not in nested}, fields.source)
    general = table(flat, [affix for affixes in slots.values() for affix in affixes], [*slots, *others])
    return Labels(general, {slot: table(node, slots[slot], [*others, *ZEROS]) for slot, node in nested.items()})


def label(labels: Labels, slot: str, gloss: str, separator: str, *, listed_only: bool = False) -> str:
    """Return the slot's label, else the whole gloss's, else its parts' joined by `separator`.

    A part that has no label stands for itself, unless `listed_only`.
    """
    if slot in labels.general:
        return labels.general[slot]
    table = {**labels.general, **labels.by_slot.get(slot, {})}
    if gloss in table:
        return table[gloss]
    parts = gloss_parts(gloss) if any(part in table for part in gloss_parts(gloss)) else gloss.split(".")
    return separator.join(filter(None, (table.get(part, "" if listed_only else part) for part in parts)))
