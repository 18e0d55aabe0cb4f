"""Inflection tables, with the slots or features of the rows and columns chosen by the user."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

from fstkit.errors import bad_input, suggest
from fstkit.grammar.alphabet import nfc
from fstkit.grammar.labels import gloss_parts
from fstkit.grammar.model import ROOT, Affix, Grammar, Position, Root, Template
from fstkit.language import LanguageLike, open_language
from fstkit.machine.analysis import Analysis, Morph, gloss_line, layer_numbers, outermost_layer
from fstkit.machine.lemmas import StemLexicon, lemma_span
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import RootRecord
from fstkit.workbench.imported_forms import lemma_forms
from fstkit.workbench.word_forms import forms_of, roots_named

SMALL = 60
"""Where fewer than two slots are required, the optional ones vary too, if that makes at most so many cells."""
LARGE = 200
"""Where no slot is required and all would be too many, those nearest to the root vary, up to so many cells."""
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
    A required slot that is none of these joins the rows, or else makes the columns. With deriving morphs among
    `fixed`, or a derived lemma as `root`, the table is that of the derived stem.
    """
    language = open_language(grammar)
    if language.machine.is_imported:
        if rows or columns:
            raise bad_input("an imported transducer has no slots for rows and columns", "Choose tags with `--with`.")
        return [_tag_table(language.machine, nfc(root), fixed)]
    source, records = language.grammar, roots_named(language.machine, root)
    if not records and (derived := _derived_lemma(language.machine, root)):
        records = roots_named(language.machine, derived.root.name)
        inside = (derived.morphs[index] for index in lemma_span(derived.morphs))
        fixed = [
            *(f"{m.slot}:{m.gloss}" for m in inside if m.kind not in ("root", "hidden") and not m.is_piece),
            *fixed,
        ]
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
    chosen = _Chosen(source, fixed)
    headwords = {record.headword for record in records}
    entries = {(entry.headword, entry.homonym): entry for entry in source.roots if entry.headword in headwords}
    tables = [
        _Tabulator(language.machine, source, template, chosen).table(record, list(rows), list(columns))
        for record in records
        for template in source.templates
        if template.name in (chosen.templates or entries[record.headword, record.homonym].templates or ("",))
    ]
    if not any(table.cells for table in tables):
        remedy = "Check that the morphs agree with each other, and suit the root's class."
        having = f" with {' and '.join(fixed)}" if fixed else ""
        raise bad_input(f"`{root}` has no word{having}", remedy)
    return [table for table in tables if table.cells]


def _derived_lemma(machine: Machine, lemma: str) -> Analysis | None:
    """Find the derived or compound stem that has this lemma."""
    stems = machine.lexicon.stems_of(nfc(lemma)) if isinstance(machine.lexicon, StemLexicon) else []
    return stems[0] if stems else None


class _Chosen:
    """The morphs that every word has. Those among them that derive lead to one of `templates`."""

    def __init__(self, grammar: Grammar, names: Sequence[str]) -> None:
        self.names = names
        entries = {
            (position.slot, entry.order): entry
            for template in grammar.templates
            for position in template.positions
            for entry in _fillers(grammar, template, position)
        }
        for name in names:
            if not any(_names(name, slot, entry.gloss) for (slot, _), entry in entries.items()):
                known = {text for entry in entries.values() for text in (entry.gloss, *gloss_parts(entry.gloss))}
                raise bad_input(f"no morph is glossed `{name}`", suggest(name, sorted(known)))
        # A whole gloss names its own morph, and not also those that have it as a part.
        self.exact = {name for name in names for (s, _), e in entries.items() if name in (e.gloss, f"{s}:{e.gloss}")}
        named = ([e for (slot, _), e in entries.items() if self.is_named(name, slot, e.gloss)] for name in names)
        deriving = [found for found in named if all(isinstance(e, Affix) and e.derives for e in found)]
        self.derivations = len(deriving)
        self.templates = {entry.derives for found in deriving for entry in found if isinstance(entry, Affix)}

    def is_named(self, name: str, slot: str, gloss: str) -> bool:
        return name in (gloss, f"{slot}:{gloss}") if name in self.exact else _names(name, slot, gloss)

    def has(self, slot: str, gloss: str) -> bool:
        return any(self.is_named(name, slot, gloss) for name in self.names)


def _fillers(grammar: Grammar, template: Template, position: Position) -> list[Affix | Root]:
    """Return what can fill a position other than `ROOT`, whatever the root is."""
    if position.slot == ROOT:
        return []
    affixes = (affix for affix in (*grammar.slots.get(position.slot, ()), position.default) if affix)
    return [*(affix for affix in affixes if not affix.is_piece), *grammar.roots_at(template, position)]


class _Tabulator:
    """Makes the table of one template, which is the outermost layer of its words."""

    def __init__(self, machine: Machine, grammar: Grammar, template: Template, chosen: _Chosen) -> None:
        self.machine, self.grammar, self.template, self.chosen = machine, grammar, template, chosen
        self.entries: dict[str, list[Affix | Root]] = {}
        for position in template.positions:
            if found := [e for e in _fillers(grammar, template, position) if not (isinstance(e, Affix) and e.derives)]:
                self.entries[position.slot] = found
        self.glosses = {s: [e.gloss for e in sorted(found, key=lambda e: e.order)] for s, found in self.entries.items()}
        self.required = {
            position.slot for position in template.positions if not position.optional
        } & self.entries.keys()
        self.constant = {slot for slot in self.required if len(set(self.glosses[slot])) == 1}  # worth no axis
        self.values = {(slot, entry.order): entry.values for slot, found in self.entries.items() for entry in found}
        templates = grammar.templates if chosen.derivations else ()
        self.required_inside = {p.slot for other in templates for p in other.positions if not p.optional}

    def slots_of(self, axis: str) -> list[str]:
        if axis in self.entries:
            return [axis]
        return [slot for slot, entries in self.entries.items() if any(axis in entry.values for entry in entries)]

    def axes(self, rows: list[str], columns: list[str]) -> tuple[list[str], list[str]]:
        pinned = (
            slot
            for slot, entries in self.entries.items()
            if len({e.gloss for e in entries if self.chosen.has(slot, e.gloss)}) == 1
        )
        taken = {*pinned, *(slot for axis in (*rows, *columns) for slot in self.slots_of(axis))}
        free = [slot for slot in self.entries if slot not in taken and slot not in self.constant]
        required = [slot for slot in free if slot in self.required]
        cells = prod(len(set(self.glosses[p.slot])) + p.optional for p in self.template.positions if p.slot in free)
        if rows or columns or len(self.required - self.constant) > 1:
            more = required
        else:
            more = free if cells <= SMALL else required or self.innermost(free)
        if not columns and more and len(rows + more) > 1:
            return rows + more[:-1], more[-1:]
        return rows + more, columns

    def innermost(self, slots: list[str]) -> list[str]:
        """Return the slots nearest to the root, as many as make a table that can be read.

        Slots of a single morph, other than the first, give way to a larger one.
        """
        outwards = dict.fromkeys(self.template.positions[index].slot for index in self.template.building_order)
        sizes = {slot: len(set(self.glosses[slot])) for slot in outwards if slot in slots}
        chosen = list(sizes)[:1]
        for slot in list(sizes)[1:]:
            larger = [*chosen[:1], *(other for other in chosen[1:] if sizes[other] > 1)]
            choices = ([*chosen, slot], [*larger, slot]) if sizes[slot] > 1 else ([*chosen, slot],)
            fitting = [choice for choice in choices if prod(sizes[other] + 1 for other in choice) <= LARGE]
            if not fitting:
                break
            chosen = fitting[0]
        return [slot for slot in slots if slot in chosen]

    def table(self, root: RootRecord, rows: list[str], columns: list[str]) -> Paradigm:
        rows, columns = self.axes(rows, columns)
        varying = self.constant | {slot for axis in (*rows, *columns) for slot in self.slots_of(axis)}
        pinned = {slot for slot, found in self.entries.items() if any(self.chosen.has(slot, e.gloss) for e in found)}

        def suits_table(morph: Morph) -> bool:
            if morph.slot in pinned and morph.slot not in (*rows, *columns):
                return self.chosen.has(morph.slot, morph.gloss) or morph.slot in varying or morph.is_piece
            return morph.slot in varying or morph.kind == "hidden" or morph.is_piece

        def allowed(morph: Morph) -> bool:
            if morph.derives:
                return self.chosen.has(morph.slot, morph.gloss)
            return suits_table(morph) or (bool(self.chosen.derivations) and self.suits_stem(morph))

        kinds = (self.entries[slot] for slot in varying | pinned)
        joined = [entry.headword for entries in kinds for entry in entries if isinstance(entry, Root)]
        cells: dict[_Cell, list[Analysis]] = {}
        for analysis in forms_of(self.machine, root, allowed, joined, derivations=self.chosen.derivations):
            head, outer = outermost_layer(analysis.morphs)
            is_ours = (head.derives or head.template) == self.template.name and all(map(suits_table, outer))
            if is_ours and self.has_chosen(analysis, varying):
                labels = (product(*(self.labels(axis, outer) for axis in axes)) for axes in (rows, columns))
                for row, column in product(*labels):
                    cells.setdefault(_Cell(row, column), []).append(analysis)
        return _table(self.title(root), rows, columns, cells)

    def suits_stem(self, morph: Morph) -> bool:
        """Say whether a morph may be in an inner layer, which has only what was chosen and what it must have."""
        is_needed = morph.slot in self.required_inside or morph.kind in ("root", "hidden") or morph.is_piece
        return is_needed or self.chosen.has(morph.slot, morph.gloss)

    def title(self, root: RootRecord) -> str:
        title = root.headword + root.homonym
        if root.gloss != root.headword:
            title += f" ‘{root.gloss}’"
        if self.template.name:
            title += f" ({self.template.name})"
        if self.chosen.names:
            title += f" with {', '.join(self.chosen.names)}"
        return title

    def has_chosen(self, analysis: Analysis, varying: set[str]) -> bool:
        """Say whether each named morph is there, and no oftener than named unless its slots vary or it is a part."""
        chosen, layers = self.chosen, layer_numbers(analysis.morphs)
        inner = [morph for morph, layer in zip(analysis.morphs, layers, strict=True) if layer < chosen.derivations]
        if sum(1 for morph in inner if morph.derives) != chosen.derivations or not all(map(self.suits_stem, inner)):
            return False
        for name in chosen.names:
            found = [m for m in analysis.morphs if m.kind != "root" and chosen.is_named(name, m.slot, m.gloss)]
            is_repeated = sum(morph.slot not in varying for morph in found) > chosen.names.count(name)
            if not found or (name in chosen.exact and is_repeated):
                return False
        return True

    def labels(self, axis: str, morphs: Sequence[Morph]) -> list[Ranked]:
        """Return where a word stands on an axis: for a feature, under each value that its morphs leave open."""
        if axis in self.entries:
            glosses = self.glosses[axis]
            found = [morph.gloss for morph in morphs if morph.slot == axis and not morph.is_piece]
            return [((len(found), *map(glosses.index, found)), "-".join(found) or SKIPPED)]
        if axis not in self.grammar.features:  # a slot of another template
            return [((), SKIPPED)]
        values = self.grammar.features[axis]
        by_morph = (self.values.get((morph.slot, morph.order), {}) for morph in morphs)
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
    """Make an imported transducer's table, with one row for each string of tags. `~` is the lemma after prefixes."""
    forms = lemma_forms(machine, root, fixed)
    cells: dict[_Cell, list[Analysis]] = {}
    for analysis in dict.fromkeys(forms.analyses):
        place = analysis.morphs.index(analysis.root)
        before, after = (gloss_line(morphs) for morphs in (analysis.morphs[:place], analysis.morphs[place + 1 :]))
        derivations = sum(morph.features.startswith("Der/") for morph in analysis.morphs)
        label: Ranked = (place, derivations), f"{before}~{after}" if before else after or SKIPPED
        cells.setdefault(_Cell(row=(label,), column=()), []).append(analysis)
    title = f"{root} with {', '.join(fixed)}" if fixed else root
    return _table(
        f"{title} (without the forms that have {forms.left_out})" if forms.left_out else title, ["tags"], [], cells
    )
