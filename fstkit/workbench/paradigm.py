"""Inflection tables, with the slots or features of the rows and columns chosen by the user."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

from fstkit.errors import bad_input, suggest
from fstkit.grammar.alphabet import nfc
from fstkit.grammar.model import ROOT, Entry, Grammar, Template
from fstkit.language import LanguageLike, open_language
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import RootRecord
from fstkit.workbench.word_forms import forms_of, roots_named

SMALL = 60
"""Where fewer than two slots are required, the optional ones vary too, if that makes at most so many cells."""
SKIPPED = "—"

Label = tuple[str, ...]
Ranked = tuple[tuple[int, ...], str]
"""A label's text, after the key that sorts it."""


class _Cell(NamedTuple):
    row: tuple[Ranked, ...]
    column: tuple[Ranked, ...]


@dataclass(frozen=True)
class Paradigm:
    """A row or column has one label for each of its axes. `cells` lacks the empty ones."""

    title: str
    row_axes: tuple[str, ...]
    column_axes: tuple[str, ...]
    rows: tuple[Label, ...]
    columns: tuple[Label, ...]
    cells: Mapping[tuple[Label, Label], tuple[Analysis, ...]]

    def words(self, row: Label, column: Label) -> list[str]:
        return list(dict.fromkeys(analysis.word for analysis in self.cells.get((row, column), ())))


def paradigm(
    grammar: LanguageLike,
    root: str,
    *,
    rows: Sequence[str] = (),
    columns: Sequence[str] = (),
    fixed: Sequence[str] = (),
) -> list[Paradigm]:
    """Return a table for each root that has this headword or gloss, and for each of its templates.

    `rows` and `columns` name slots or features. `fixed` names morphs that every word has, as `GLOSS` or `slot:GLOSS`.
    A required slot that is none of these joins the rows, or else makes the columns.
    """
    language = open_language(grammar)
    if language.machine.is_imported:
        if rows or columns:
            raise bad_input("an imported transducer has no slots for rows and columns", "Choose tags with `--with`.")
        return [_tag_table(language.machine, nfc(root), fixed)]
    source, records = language.grammar, roots_named(language.machine, root)
    if not records:
        raise bad_input(f"there is no root `{root}`", suggest(root, (known.headword for known in source.roots)))
    slots = [position.slot for template in source.templates for position in template.positions]
    known = [*dict.fromkeys(slot for slot in slots if slot != ROOT), *source.features]
    axes = [*rows, *columns]
    for axis in axes:
        if axis not in known:
            raise bad_input(f"there is no slot or feature `{axis}`", suggest(axis, known))
        if axes.count(axis) > 1:
            raise bad_input(f"`{axis}` is named twice", "Give it to the rows or to the columns.")
    entries = {(entry.headword, entry.homonym): entry for entry in source.roots}
    tables = [
        _Tabulator(language.machine, source, template, fixed).table(record, list(rows), list(columns))
        for record in records
        for template in source.templates
        if template.name in (entries[record.headword, record.homonym].templates or ("",))
    ]
    if not any(table.cells for table in tables):
        remedy = "Check that the morphs agree with each other, and suit the root's class."
        having = f" with {' and '.join(fixed)}" if fixed else ""
        raise bad_input(f"`{root}` has no word{having}", remedy)
    return [table for table in tables if table.cells]


class _Tabulator:
    def __init__(self, machine: Machine, grammar: Grammar, template: Template, fixed: Sequence[str]) -> None:
        self.machine, self.grammar, self.template, self.fixed = machine, grammar, template, fixed
        self.entries: dict[str, list[Entry]] = {
            p.slot: [*grammar.slots.get(p.slot, ()), *grammar.roots_at(template, p), *filter(None, [p.default])]
            for p in template.positions
            if p.slot != ROOT
        }
        self.glosses = {s: [e.gloss for e in sorted(found, key=lambda e: e.order)] for s, found in self.entries.items()}
        self.required = {p.slot for p in template.positions if not p.optional} - {ROOT}
        self.constant = {slot for slot in self.required if len(set(self.glosses[slot])) == 1}  # worth no axis
        self.values = {(slot, entry.order): entry.values for slot, found in self.entries.items() for entry in found}
        glosses = {entry.gloss for entries in (*grammar.slots.values(), grammar.roots) for entry in entries}
        everywhere = [(slot, e) for slot, found in [*grammar.slots.items(), *self.entries.items()] for e in found]
        for name in fixed:
            if not any(_names(name, slot, entry.gloss) for slot, entry in everywhere):
                raise bad_input(f"no morph is glossed `{name}`", suggest(name, sorted(glosses)))
        # A whole gloss names its own morph, and not also those that have it as a part.
        self.exact = {name for name in fixed if any(name in (e.gloss, f"{s}:{e.gloss}") for s, e in everywhere)}

    def is_named(self, name: str, slot: str, gloss: str) -> bool:
        return name in (gloss, f"{slot}:{gloss}") if name in self.exact else _names(name, slot, gloss)

    def slots_of(self, axis: str) -> list[str]:
        if axis in self.entries:
            return [axis]
        return [slot for slot, entries in self.entries.items() if any(axis in entry.values for entry in entries)]

    def axes(self, rows: list[str], columns: list[str]) -> tuple[list[str], list[str]]:
        pinned = (
            slot
            for slot, entries in self.entries.items()
            if len({e.gloss for e in entries for name in self.fixed if self.is_named(name, slot, e.gloss)}) == 1
        )
        taken = {*pinned, *(slot for axis in (*rows, *columns) for slot in self.slots_of(axis))}
        free = [slot for slot in self.entries if slot not in taken and slot not in self.constant]
        required = [slot for slot in free if slot in self.required]
        cells = prod(len(set(self.glosses[p.slot])) + p.optional for p in self.template.positions if p.slot in free)
        if rows or columns or len(self.required - self.constant) > 1:
            more = required
        else:
            more = free if cells <= SMALL else required or free[-2:]
        if not columns and more and len(rows + more) > 1:
            return rows + more[:-1], more[-1:]
        return rows + more, columns

    def table(self, root: RootRecord, rows: list[str], columns: list[str]) -> Paradigm:
        rows, columns = self.axes(rows, columns)
        varying = self.constant | {slot for axis in (*rows, *columns) for slot in self.slots_of(axis)}
        pinned = {s for s, found in self.entries.items() for e in found if self.is_fixed(s, e.gloss)}

        def allowed(morph: Morph) -> bool:
            if morph.slot in pinned and morph.slot not in (*rows, *columns):
                return self.is_fixed(morph.slot, morph.gloss) or morph.slot in varying
            return morph.slot in varying or morph.kind == "hidden"

        joined = [e.name.partition("/")[0] for s in varying | pinned if s.startswith(ROOT) for e in self.entries[s]]
        cells: dict[_Cell, list[Analysis]] = {}
        for analysis in forms_of(self.machine, root, allowed, joined):
            if analysis.root.template == self.template.name and self.has_fixed(analysis, varying):
                labels = (product(*(self.labels(axis, analysis) for axis in axes)) for axes in (rows, columns))
                for row, column in product(*labels):
                    cells.setdefault(_Cell(row, column), []).append(analysis)
        return _table(self.title(root), rows, columns, cells)

    def title(self, root: RootRecord) -> str:
        title = root.headword + root.homonym
        if root.gloss != root.headword:
            title += f" ‘{root.gloss}’"
        if self.template.name:
            title += f" ({self.template.name})"
        if self.fixed:
            title += f" with {', '.join(self.fixed)}"
        return title

    def is_fixed(self, slot: str, gloss: str) -> bool:
        return any(self.is_named(name, slot, gloss) for name in self.fixed)

    def has_fixed(self, analysis: Analysis, varying: set[str]) -> bool:
        """Say whether each named morph is there, and only once unless its slots vary or it is part of several."""
        for name in self.fixed:
            found = [m for m in analysis.morphs if m.kind != "root" and self.is_named(name, m.slot, m.gloss)]
            if not found or (name in self.exact and sum(morph.slot not in varying for morph in found) > 1):
                return False
        return True

    def labels(self, axis: str, analysis: Analysis) -> list[Ranked]:
        """Return where a word stands on an axis: for a feature, under each value that its morphs leave open."""
        if axis in self.entries:
            glosses = self.glosses[axis]
            found = [morph.gloss for morph in analysis.morphs if morph.slot == axis]
            return [((len(found), *map(glosses.index, found)), "-".join(found) or SKIPPED)]
        if axis not in self.grammar.features:  # a slot of another template
            return [((), SKIPPED)]
        values = self.grammar.features[axis]
        by_morph = (self.values.get((morph.slot, morph.order), {}) for morph in analysis.morphs)
        carried = [own[axis] for own in by_morph if axis in own]
        shared = frozenset.intersection(*carried) if carried else frozenset()
        if carried and not shared:  # slots that do not agree
            return [((len(values),), "/".join(dict.fromkeys(v for own in carried for v in sorted(own))))]
        return [((values.index(value),), value) for value in shared] or [((), SKIPPED)]


def _names(name: str, slot: str, gloss: str) -> bool:
    return set(name.removeprefix(f"{slot}:").split(".")) <= set(gloss.split("."))


def _table(
    title: str,
    rows: Iterable[str],
    columns: Iterable[str],
    cells: Mapping[_Cell, list[Analysis]],
) -> Paradigm:
    def plain(label: tuple[Ranked, ...]) -> Label:
        return tuple(text for _, text in label)

    row_labels, column_labels = (tuple(map(plain, sorted({key[side] for key in cells}))) for side in (0, 1))
    filled = {
        (plain(row), plain(column)): tuple(sorted(found, key=lambda analysis: (analysis.rank, analysis.word)))
        for (row, column), found in cells.items()
    }
    return Paradigm(title, tuple(rows), tuple(columns), row_labels, column_labels, filled)


def _tag_table(machine: Machine, root: str, fixed: Sequence[str]) -> Paradigm:
    """Make an imported transducer's table, which has one row for each string of tags."""
    cells: dict[_Cell, list[Analysis]] = {}
    for analysis in forms_of(machine, RootRecord(root, "", root, None), lambda _: True):
        tags = [morph for morph in analysis.morphs if morph.kind == "tag"]
        if all(any(name in (morph.tag, morph.features) for morph in tags) for name in fixed):
            label: Ranked = (), "".join(morph.tag for morph in tags) or SKIPPED
            cells.setdefault(_Cell(row=(label,), column=()), []).append(analysis)
    if not cells:
        raise bad_input(f"the transducer has no such word of `{root}`", "Give the lemma as `analyze` prints it.")
    return _table(root, ["tags"], [], cells)
