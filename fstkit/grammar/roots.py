"""Reading roots, with their allomorphs, stems, melodies and pieces in other slots."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Mapping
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
    Record,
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
from fstkit.grammar.weights import WEIGHT, read_weight, weight_value

FIXED_KEYS = ("class", "form", "stems", "suppletion", "template")
"""Keys that keep their meaning even where a feature has their name."""
ROOT_KEYS = (*FIXED_KEYS, "with", "melody", "weight", *SHARED_KEYS)
HOMONYM = re.compile(r"(.+?)(?<!\\)(/\d+)?")
MELODY = "\tmelody"
LOCATED_KEYS = frozenset({"requires", "excludes", "with"})
"""Keys whose values remember their line, and so are read anew for each root."""


def piece_slots(roots: Fields) -> list[str]:
    """Return the slots that some root fills by `with`."""
    pieces = (node.get("with") for _, node in roots if isinstance(node, Fields) and not isinstance(node, Record))
    return list(dict.fromkeys(slot for fields in pieces if isinstance(fields, Fields) for slot in fields.pairs))


def _split_key(key: Text) -> tuple[str, str]:
    """Return a root's headword as it is written, and any homonym number."""
    if key.value.isalpha():
        return key.value, ""
    match = HOMONYM.fullmatch(" ".join(key.value.split()))
    if not match:
        raise fault(key, "this root has no headword", "Write it like `ev: {gloss: house}`.")
    return match[1], match[2] or ""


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
    _models: dict[Hashable, Root] = field(default_factory=dict)
    _environments: dict[str, Environment] = field(default_factory=dict)

    def root(self, key: Text, node: Node) -> Root:
        """Read a root. Most differ from an earlier one only in what is their own, and take the rest from that."""
        if isinstance(node, Text):
            node = Record({"gloss": node.value}, node.source)
        elif not isinstance(node, Fields):
            node = as_fields(node, f"the root `{key.value}`", "ev: {gloss: house}")
        spelling, homonym = _split_key(key)
        headword = unescape(spelling)
        texts = node.texts()
        if texts is None or self._has_confusing_features or not LOCATED_KEYS.isdisjoint(texts):
            return self._read(key, node)
        gloss = texts.pop("gloss", "") or headword
        form, weight = texts.pop("form", ""), self._take_weight(texts)
        notes = () if texts.keys() <= self._plain_keys else self._take_notes(texts, node)
        if not self._values.isdisjoint(gloss.split(".")):
            return self._read(key, node)
        likeness = type(node), *texts.items()
        model = self._models.get(likeness)
        if model is None:
            problems = self._problems
            root = self._read(key, node)
            if self._problems == problems:
                self._models[likeness] = root
            return root
        return model.copy_with(
            name=headword + homonym,
            headword=headword,
            homonym=homonym,
            gloss=" ".join(gloss.split()),
            source=key.source,
            order=self.context.order(ROOT, key),
            allomorphs=self._shapes(key, spelling, node if form else None),
            weight=weight,
            notes=notes,
        )

    @property
    def _problems(self) -> int:
        return len(self.context.report.errors) + len(self.context.report.warnings)

    @cached_property
    def _has_confusing_features(self) -> bool:
        return any(name.casefold() in ("gloss", "form", "weight", *NOTES) for name in self.context.features)

    @cached_property
    def _values(self) -> frozenset[str]:
        """The parts of a gloss that show a feature's value."""
        return frozenset(self.context.fused).union(*self.context.features.values())

    @cached_property
    def _plain_keys(self) -> frozenset[str]:
        return frozenset(self._allowed.values()).intersection(self._allowed).difference(NOTES)

    def _take_weight(self, texts: dict[str, str]) -> float:
        if "weight" in texts and WEIGHT.fullmatch(texts["weight"]):
            return weight_value(texts.pop("weight"))
        return 0.0

    def _take_notes(self, texts: dict[str, str], fields: Fields) -> tuple[tuple[str, str], ...]:
        names = [name for name in NOTES if name in texts]
        if isinstance(fields, EntryRow):
            names += [column for column in texts if column not in self._allowed]
        return tuple([(name, texts.pop(name)) for name in names])

    def _shapes(self, key: Text, spelling: str, fields: Fields | None) -> tuple[Allomorph, ...]:
        """Return the allomorphs under `form`, or else the one that the key spells."""
        form = fields and fields.get("form")
        if form is None or is_blank(form):
            return (Allomorph(self.context.notation.spell(spelling, key)),)
        if isinstance(fields, EntryRow) and self.context.notation.alphabet.symbols.isdisjoint("[{,"):
            form = structured(form)
        return tuple(self._allomorphs(form))

    def _read(self, key: Text, written: Fields) -> Root:
        context, fields = self.context, written
        spelling, homonym = _split_key(key)
        notes: tuple[tuple[str, str], ...] = ()
        if isinstance(fields, EntryRow):
            fields, notes = self._keys_and_notes(fields)
        check_keys(fields, self._allowed.values(), context.report)
        own = context.without_features(fields, FIXED_KEYS)
        headword = unescape(spelling)
        shared = context.shared(ROOT, key, headword, fields, own)
        shared["notes"] += notes
        if "melody" in own:
            shared["values"][MELODY] = frozenset({self._melody(as_text(own.pairs["melody"][1], "`melody`"))})
        return Root(
            name=headword + homonym,
            headword=headword,
            homonym=homonym,
            allomorphs=self._shapes(key, spelling, written if "form" in own else None),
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
            for letters, (own, inner), text, weight in allomorphs:
                found.append(Allomorph(letters, Distribution(own, earlier + inner), text, weight))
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
        return Allomorph(letters, Distribution(self._environment(environment, node)), node.value)

    def _environment(self, text: str, node: Text) -> Environment:
        if text in self._environments and not node.before_comment:
            return self._environments[text]
        problems = self._problems
        environment = self.context.notation.environment(text, node)
        if self._problems == problems:
            self._environments[text] = environment
        return environment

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
