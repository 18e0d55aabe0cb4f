"""Naming what a draft from tables has found: glosses for morphs, and names for slots."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from fstkit.draft.paradigms.calls import FeatureCall
from fstkit.draft.paradigms.cells import Cell, Features, dimension
from fstkit.draft.sketch import Evidence
from fstkit.grammar.bundles import NONFINITE, atoms_of, split_bundle

# The gloss of a morph that no feature calls for.
THEME = "TH"
MAX_GLOSS = 20

Showing = Mapping[FeatureCall, Sequence[Cell]]
"""Some calls, each with the cells that it serves."""


def evidence_of(cells: Sequence[Cell], remark: str = "") -> Evidence:
    """Count the words, and show a short one."""
    forms = list(dict.fromkeys(cell.form for cell in cells))
    return Evidence(len(forms), min(forms[:5], key=len, default=""), remark)


def in_order(label: Features, cells: Sequence[Cell]) -> list[str]:
    """Put features in the order of the table's bundles, but a person first."""
    bundle = split_bundle(cells[0].features) if cells else []
    places = {atom: at for at, feature in enumerate(bundle) for atom in (*atoms_of(feature), feature)}
    return sorted(label, key=lambda one: (dimension(one) != "person", places.get(one, len(bundle)), one))


def gloss_part(feature: str) -> str:
    return feature.removeprefix("V.") if feature in NONFINITE else feature.replace(".", "_")


def shared_label(showing: Showing) -> list[str]:
    """Return the features that call for a morph and that all its words have."""
    cells = [cell for own in showing.values() for cell in own]
    named = frozenset[str]().union(*(call.label for call in showing))
    if len(showing) > 1:
        named = frozenset(one for one in named if all(atoms_of(one) <= atoms_of(cell.features) for cell in cells))
    return in_order(named, cells)


def morph_gloss(showing: Showing) -> str:
    """Gloss a morph by what all its uses share, or else by those uses, the commonest first."""
    if shared := shared_label(showing):
        return ".".join(map(gloss_part, shared))
    commonest = sorted(showing, key=lambda call: -len(showing[call]))
    # With dots, a feature of one use would be read as a value that the morph always has.
    glosses = ["_".join(map(gloss_part, in_order(call.label, showing[call]))) or THEME for call in commonest]
    whole = "|".join(glosses)
    return whole if len(whole) <= MAX_GLOSS or len(glosses) == 1 else f"{glosses[0]}|etc"


def call_text(call: FeatureCall, cells: Sequence[Cell]) -> str:
    """Write a call as an item of `when`."""
    text = ";".join(in_order(call.label, cells)) or "always"
    unless = " or ".join(";".join(in_order(label, cells)) for label in call.unless)
    return f"{text} unless {unless}" if unless else text


def categories(showing: Showing) -> str:
    """Name the one or two categories that a slot mostly expresses."""
    counts = Counter[str]()
    for call, cells in showing.items():
        for feature in sorted(call.label):
            counts[dimension(feature)] += 6 * (1 + len(cells)) // len(call.label)
    del counts[""]
    return "-".join(name for name, count in counts.most_common(2) if count >= max(counts.values()) / 2)
