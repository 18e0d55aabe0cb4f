"""Reading roots, with their allomorphs, stems, melodies and pieces in other slots."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from fstkit.errors import Problem
from fstkit.grammar.alphabet import ROOT, ZEROS, unescape
from fstkit.grammar.entries import SHARED_KEYS, Context
from fstkit.grammar.forms import Allomorph, Distribution, Environment, Variant
from fstkit.grammar.model import Affix, Root, Stem
from fstkit.grammar.morphs import MAX_VARIANTS, MorphReader
from fstkit.grammar.nodes import (
    NOTES,
    Fields,
    Items,
    Node,
    Text,
    as_fields,
    as_text,
    check_keys,
    fault,
    is_blank,
    text_of,
    unknown,
)
from fstkit.grammar.notation import split_environment
from fstkit.grammar.sound_changes import Rule
from fstkit.grammar.table_file import EntryRow, structured
from fstkit.grammar.weights import WEIGHT, read_weight

FIXED_KEYS = ("class", "form", "stems", "suppletion", "template")
"""Keys that keep their meaning even where a feature has their name."""
ROOT_KEYS = (*FIXED_KEYS, "with", "melody", "weight", *SHARED_KEYS)
HOMONYM = re.compile(r"(.+?)(?<!\\)(/\d+)?")
MELODY = "\tmelody"


def piece_slots(roots: Fields) -> list[str]:
    """Return the slots that some root fills by `with`."""
    pieces = (node.get("with") for _, node in roots if isinstance(node, Fields))
    return list(dict.fromkeys(slot for fields in pieces if isinstance(fields, Fields) for slot in fields.pairs))


@dataclass
class RootReader:
    """Collects the `pieces` that roots put in each slot, and the rules that spread their `melodies`.

    `kinds` are the names that a root's `template` may take, `default` are those of a root that names none, and `sides`
    says where the templates put each slot.
    """

    context: Context
    kinds: Collection[str]
    default: tuple[str, ...]
    sides: Mapping[str, frozenset[str]]
    pieces: dict[str, dict[tuple[Variant, ...], Affix]] = field(default_factory=dict)
    melodies: dict[str, Rule] = field(default_factory=dict)

    def root(self, key: Text, node: Node) -> Root:
        context = self.context
        match = HOMONYM.fullmatch(" ".join(key.value.split()))
        if not match:
            raise fault(key, "this root has no headword", "Write it like `ev: {gloss: house}`.")
        if isinstance(node, Text):
            node = Fields({"gloss": (key, node)}, node.source)
        fields = as_fields(node, f"the root `{key.value}`", "ev: {gloss: house}")
        notes: tuple[tuple[str, str], ...] = ()
        if isinstance(fields, EntryRow):
            fields, notes = self._keys_and_notes(fields)
        check_keys(fields, self._allowed.values(), context.report)
        own = context.without_features(fields, FIXED_KEYS)
        headword, homonym = unescape(match[1]), match[2] or ""
        shared = context.shared(ROOT, key, headword, fields, own)
        shared["notes"] += notes
        if "melody" in own:
            shared["values"][MELODY] = frozenset({self._melody(as_text(own.pairs["melody"][1], "`melody`"))})
        if is_blank(own.get("form")):
            allomorphs = [Allomorph(context.notation.spell(match[1], key))]
        else:
            allomorphs = self._allomorphs(own.pairs["form"][1])
        return Root(
            name=headword + homonym,
            headword=headword,
            homonym=homonym,
            allomorphs=tuple(allomorphs),
            inflection=context.inflection(own),
            stems=self._stems(own) if "stems" in own or "suppletion" in own else (),
            templates=self._templates(key, own),
            pieces=self._pieces(own.pairs["with"][1]) if "with" in own else (),
            **shared,
        )

    @cached_property
    def _allowed(self) -> dict[str, str]:
        return {name.casefold(): name for name in (*ROOT_KEYS, *self.context.features)}

    def _keys_and_notes(self, row: EntryRow) -> tuple[Fields, tuple[tuple[str, str], ...]]:
        """Tell a table's keys from its notes. A dictionary's own `weight` or `with` column may be either."""
        pairs, notes = {}, []
        for column, (key, cell) in row.pairs.items():
            name = self._allowed.get(column)
            if name and name not in self.context.features and self._is_remark(name, cell):
                problem = Problem(f"this cell is no `{name}`, and is kept as a note", "Rename the column.", cell.source)
                self.context.report.warnings.append(problem)
                name = None
            if not name:
                notes.append((column, text_of(row, column)))
            elif name == "form" and self.context.notation.alphabet.symbols.isdisjoint("[{,"):
                pairs[name] = key, structured(cell)
            else:
                pairs[name] = key, cell
        return Fields(pairs, row.source), tuple(notes)

    def _is_remark(self, key: str, cell: Node) -> bool:
        if not isinstance(cell, Text):
            return False
        if key == "weight":
            return not WEIGHT.fullmatch(cell.value)
        return key == "with" or (key == "melody" and not self.context.notation.alphabet.tones.levels)

    def _templates(self, key: Text, fields: Fields) -> tuple[str, ...]:
        if "template" in fields:
            return self.context.known(fields.get("template"), "template", self.kinds) or self.default
        if len(self.default) > 1:
            remedy = f"Add `template:` with one or more of {', '.join(f'`{name}`' for name in self.default)}."
            raise fault(key, f"`{key.value}` belongs to no template", remedy)
        return self.default

    def _allomorphs(self, node: Node) -> list[Allomorph]:
        """Flatten allomorph lists and free variants, however they nest."""
        if isinstance(node, Text):
            return [self._allomorph(node)]
        if isinstance(node, Fields):
            return self._variants(node)
        if len(node.items) > MAX_VARIANTS:
            raise fault(node, f"this root has more than {MAX_VARIANTS} allomorphs", "Use a rule instead.")
        found: list[Allomorph] = []
        for item in node.items:
            earlier = tuple(dict.fromkeys(allomorph.distribution.own for allomorph in found))
            allomorphs = self._allomorphs(item)
            if Environment() in earlier:
                cause = "this allomorph is never used, since an earlier one fits everywhere"
                remedy = "Give the one before it an environment, or write free variants as `{either: [...]}`."
                self.context.report.warnings.append(Problem(cause, remedy, item.source))
                continue
            for allomorph in allomorphs:
                own, inner = allomorph.distribution
                found.append(allomorph._replace(distribution=Distribution(own, earlier + inner)))
        return found

    def _variants(self, node: Fields) -> list[Allomorph]:
        """Read `{either: [...]}` or `{form: ...}`, with any weight."""
        kind = "either" if "either" in node else "form"
        check_keys(node, (kind, "weight", *NOTES), self.context.report)
        value = node.get(kind)
        if value is None:
            raise fault(node, "this root has no form", "Write it like `{either: [kitab, kitap]}`.")
        members = value.items if kind == "either" and isinstance(value, Items) else [value]
        weight = read_weight(node.pairs["weight"][1]) if "weight" in node else 0.0
        found = (allomorph for member in members for allomorph in self._allomorphs(member))
        return [allomorph._replace(weight=weight + allomorph.weight) for allomorph in found]

    def _allomorph(self, node: Text) -> Allomorph:
        notation = self.context.notation
        has_environment = "/" in node.value and not notation.alphabet.symbols.issuperset("/_")
        text, environment = split_environment(node.value) if has_environment else (node.value, None)
        if not text:
            raise fault(node, "this stem is empty", "Write a zero as `∅` or `ZERO`.")
        letters = () if text in ZEROS else notation.spell(" ".join(text.split()), node)
        if environment is None:
            return Allomorph(letters)
        return Allomorph(letters, Distribution(notation.environment(environment, node)), node.value)

    def _stems(self, fields: Fields) -> tuple[Stem, ...]:
        stems = [
            Stem(tuple(re.split(r"\s+and\s+", key.value)), tuple(self._allomorphs(form)), kind == "suppletion")
            for kind in ("suppletion", "stems")
            for key, form in as_fields(fields.get(kind), f"`{kind}`", "{PTCP: sung}")
        ]
        return tuple(sorted(stems, key=lambda stem: (not stem.suppletive, -len(".".join(stem.glosses).split(".")))))

    def _pieces(self, node: Node) -> tuple[Affix, ...]:
        found = []
        for key, form in as_fields(node, "`with`", "{theme: naa-}"):
            if key.value not in self.sides:
                raise unknown(key, "slot", key.value, self.sides)
            variants = tuple(MorphReader(self.context, self.sides[key.value]).morph(form))
            known = self.pieces.setdefault(key.value, {})
            if variants not in known:
                known[variants] = Affix(
                    name=" or ".join(variant.text for variant in variants),
                    gloss="",
                    source=key.source,
                    order=self.context.order(key.value, key),
                    slot=key.value,
                    variants=variants,
                    is_piece=True,
                )
            found.append(known[variants])
        return tuple(found)

    def _melody(self, text: Text) -> str:
        """Return the hidden name by which the rule for this melody knows its roots."""
        levels = self.context.notation.levels(text)
        name = " ".join((MELODY, *levels))
        if name not in self.melodies:
            self.melodies[name] = self.context.notation.tier.root_melody(levels, name, text.source)
        return name
