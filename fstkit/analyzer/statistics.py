"""What a corpus taught, and the JSON file that holds it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from itertools import pairwise

from fstkit.files import StrPath
from fstkit.files.archives import ArchiveFormat
from fstkit.language import Language
from fstkit.machine.analysis import Analysis, Morph, tag_text
from fstkit.machine.machine import Machine

STATISTICS = ArchiveFormat("statistics", 2, "json", "Make it again with `fstkit statistics`.")
"""Version 1 had no checksum."""
EDGE, ANY_ROOT = "", "ROOT"

Table = dict[str, dict[str, float]]


@dataclass
class Statistics:
    """All counts are of word types, and a word with several analyses is shared among them.

    `tags[a][b]` counts tag `b` after tag `a`, and `slots` does the same for slots. `morphs[slot][id]` counts morphs.
    `guesses[id][word]` is how far a word that the grammar lacks supports a guessed morph, and `unknown` lists all
    such words. `keys` are the grammar's affixes and places for roots, by which another grammar is told from it.
    """

    tags: Table = field(default_factory=dict)
    slots: Table = field(default_factory=dict)
    morphs: Table = field(default_factory=dict)
    guesses: Table = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)

    def add(self, analysis: Analysis, share: float) -> None:
        count(self.slots, adjacent([slot_of(morph) for morph in analysis.morphs]), share)
        count(self.morphs, ((slot_of(morph), morph.id) for morph in analysis.morphs if not morph.is_guessed), share)


def keys_of(machine: Machine) -> set[str]:
    return {symbol.morph.id for symbol in machine.lexicon.symbols if symbol.morph}


def slot_of(morph: Morph) -> str:
    """Return a morph's slot. An imported transducer has none, so each of its tags stands for one."""
    return morph.id if morph.kind == "tag" else morph.slot


def tag_sequence(analysis: Analysis) -> list[str]:
    """Return the tags of the tag string, with `ANY_ROOT` for whatever is spelled out."""
    sequence = []
    for morph in analysis.morphs:
        spelled = morph.headword if morph.kind == "root" or not morph.tag else ""
        if spelled:
            sequence.append(ANY_ROOT)
        if tag := tag_text(morph).removeprefix(spelled):
            sequence.append(tag)
    return sequence


def adjacent(items: Sequence[str]) -> Iterable[tuple[str, str]]:
    return pairwise((EDGE, *items, EDGE))


def count(table: Table, cells: Iterable[tuple[str, str]], share: float) -> None:
    for row, column in cells:
        counts = table.setdefault(row, {})
        counts[column] = counts.get(column, 0.0) + share


def save_statistics(statistics: Statistics, path: StrPath) -> None:
    fields = asdict(statistics)
    for name in ("tags", "slots", "morphs", "guesses"):
        rounded = {row: {c: round(n, 2) for c, n in cells.items() if n >= 0.005} for row, cells in fields[name].items()}
        fields[name] = {row: dict(sorted(cells.items())) for row, cells in sorted(rounded.items()) if cells}
    STATISTICS.save(path, fields)


def load_statistics(path: StrPath) -> Statistics:
    with STATISTICS.open(path) as (fields, _):
        tables = [fields[name] for name in ("tags", "slots", "morphs", "guesses")]
        if not all(0 <= n < 1e15 for table in tables for cells in table.values() for n in cells.values()):
            raise ValueError
        tags, slots, morphs, guesses = tables
        return Statistics(
            tags, slots, morphs, guesses, list(map(str, fields["unknown"])), list(map(str, fields["keys"]))
        )


def shipped_statistics(language: Language) -> Statistics:
    """Return those in `NAME.statistics.json` beside the grammar, or else empty ones."""
    return load_statistics(language.statistics_file) if language.statistics_file else Statistics()
