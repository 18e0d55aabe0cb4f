"""Grouping the parts of speech that inflect alike, such as nouns and names, so that they share their slots."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from fstkit.draft.paradigms.cells import Cell
from fstkit.grammar.bundles import split_bundle

# A part of speech joins a family if it ends this share of its inflected forms as the family does.
MIN_ALIKE = 0.5


def find_families(cells: Iterable[Cell]) -> list[list[str]]:
    """Return the parts of speech of each family, the best attested first."""
    by_pos: defaultdict[str, list[Cell]] = defaultdict(list)
    for cell in cells:
        by_pos[cell.pos].append(cell)
    families: list[list[str]] = []
    for pos in sorted(by_pos, key=lambda pos: -len(by_pos[pos])):
        likeness = [0 if "V" in (pos, family[0]) else _likeness(by_pos[pos], by_pos[family[0]]) for family in families]
        if max(likeness, default=0) >= MIN_ALIKE:
            families[likeness.index(max(likeness))].append(pos)
        else:
            families.append([pos])
    return families


def _likeness(cells: Sequence[Cell], others: Sequence[Cell]) -> float:
    """Return the share of inflected forms whose last letter some feature of theirs often brings among the others."""
    endings, uses = Counter[tuple[str, str]](), Counter[str]()
    for cell in others:
        for feature in split_bundle(cell.features):
            uses[feature] += 1
            endings[feature, cell.form[-1]] += cell.form != cell.lemma
    inflected = [cell for cell in cells if cell.form != cell.lemma and cell.features != cell.pos]
    alike = sum(
        any(endings[feature, cell.form[-1]] > 0.25 * uses[feature] for feature in split_bundle(cell.features))
        for cell in inflected
    )
    return alike / len(inflected) if inflected else 0.0
