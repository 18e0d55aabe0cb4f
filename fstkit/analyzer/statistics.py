"""What a corpus taught, and the JSON file that holds it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2s
from itertools import pairwise

from fstkit.files import StrPath
from fstkit.files.archives import ArchiveFormat
from fstkit.language import Language
from fstkit.machine.analysis import Analysis, Morph, tag_text
from fstkit.machine.machine import Machine

STATISTICS = ArchiveFormat("statistics", 3, "json", "Make it again with `fstkit statistics`.")
"""Version 1 had no checksum. Versions 1 and 2 listed words of the corpus, and had nothing fitted."""
EDGE, ANY_ROOT = "", "ROOT"
COUNTS = ("tags", "slots", "morphs")

Table = dict[str, dict[str, float]]


@dataclass
class Statistics:
    """All counts are of word types, and a word with several analyses is shared among them.

    `tags[a][b]` counts tag `b` after tag `a`, and `slots` does the same for slots. `morphs[slot][id]` counts morphs,
    and `patterns` are what `margins` counts. `weights[stage][name]` is the fitted
    weight of a piece of evidence. `keys` and `digests` tell the grammar from another, or from a changed one.

    Only a file that `is_unfitted`, as the first release wrote them, has the words that the grammar lacks, as `unknown`,
    and in `guesses[id][word]` how far each supports a guessed morph. They are never written again.
    """

    tags: Table = field(default_factory=dict)
    slots: Table = field(default_factory=dict)
    morphs: Table = field(default_factory=dict)
    patterns: dict[str, Table] = field(default_factory=dict)
    weights: Table = field(default_factory=dict)
    keys: list[str] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)
    is_unfitted: bool = False
    guesses: Table = field(default_factory=dict)
    unknown: list[str] = field(default_factory=list)

    def uses(self, slot: str, name: str) -> float:
        """Count the words with a morph, by its id."""
        counts = self.morphs.get(slot, {})
        return counts.get(name) or counts.get(fingerprint(name), 0.0)

    def add(self, analysis: Analysis, share: float) -> None:
        count(self.slots, adjacent([slot_of(morph) for morph in analysis.morphs]), share)
        count(self.morphs, ((slot_of(morph), _name(morph)) for morph in analysis.morphs if not morph.is_guessed), share)


def _name(morph: Morph) -> str:
    """Name a listed root by its fingerprint, since it may be a word by itself."""
    return fingerprint(morph.id) if morph.headword else morph.id


@lru_cache(1 << 16)
def fingerprint(text: str) -> str:
    """Return a short hash, which stands for a text that should not be stored."""
    return "#" + blake2s(text.encode(errors="surrogatepass"), digest_size=4).hexdigest()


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
    fields: dict[str, object] = {name: _rounded(getattr(statistics, name), 2) for name in COUNTS}
    fields["patterns"] = {name: _rounded(table, 2) for name, table in statistics.patterns.items()}
    fields["weights"] = _rounded(statistics.weights, 4)
    STATISTICS.save(path, fields | {"keys": statistics.keys, "digests": statistics.digests})


def _rounded(table: Table, digits: int) -> Table:
    rows = {row: {c: round(n, digits) for c, n in sorted(cells.items())} for row, cells in sorted(table.items())}
    rows = {row: {column: number for column, number in cells.items() if number} for row, cells in rows.items()}
    return {row: cells for row, cells in rows.items() if cells}


def load_statistics(path: StrPath) -> Statistics:
    with STATISTICS.open(path) as (fields, _):
        statistics = Statistics(fields["tags"], fields["slots"], fields["morphs"], keys=list(map(str, fields["keys"])))
        if fields["version"] < 3:
            statistics.is_unfitted = True
            statistics.guesses, statistics.unknown = fields["guesses"], list(map(str, fields["unknown"]))
        else:
            statistics.patterns = fields["patterns"]
            statistics.weights, statistics.digests = fields["weights"], fields["digests"]
        tables = [getattr(statistics, name) for name in (*COUNTS, "guesses")]
        if not all(0 <= n < 1e15 for table in tables for cells in table.values() for n in cells.values()):
            raise ValueError
        return statistics


def shipped_statistics(language: Language) -> Statistics:
    """Return those in `NAME.statistics.json` beside the grammar, or else empty ones."""
    return load_statistics(language.statistics_file) if language.statistics_file else Statistics()
