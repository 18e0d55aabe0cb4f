"""Reading a slot's morphs, and working out which inflection classes each one serves."""

from __future__ import annotations

from fstkit.errors import suggest
from fstkit.grammar.alphabet import ZEROS
from fstkit.grammar.edits import EDIT_KEYS
from fstkit.grammar.entries import SHARED_KEYS, Context
from fstkit.grammar.forms import Process, Segments, Variant
from fstkit.grammar.model import NO_CLASS, Affix
from fstkit.grammar.morphs import KEYS, MorphReader
from fstkit.grammar.nodes import Fields, Node, Text, as_fields, as_text, as_texts, fault, flag_of, text_of, unknown
from fstkit.grammar.table_file import EntryRow

AFFIX_KEYS = ("class", "hidden", "elsewhere", "when", "template", "lemma", "weight", *SHARED_KEYS)
FIXED_KEYS = ("class", "hidden", "elsewhere", *KEYS, "at", "add", "drop", "side", "match")
"""Keys that keep their meaning even where a feature has their name."""


def declared_classes(slots: Fields) -> list[str]:
    tables = (node.get("by-class") for _, node in slots if isinstance(node, Fields))
    return list(dict.fromkeys(name for table in tables if isinstance(table, Fields) for name in table.pairs))


def read_slot(slot: str, node: Node, sides: frozenset[str], context: Context) -> list[Affix]:
    reader = MorphReader(context, sides)

    def read_map(fields: Fields, reserved: str) -> dict[str, Affix]:
        found = {}
        for key, value in fields:
            if key.value != reserved:
                with context.report:
                    affix = _affix(slot, key, value, reader)
                    found[affix.name] = affix
        return found

    fields = as_fields(node, f"the slot `{slot}`", "PL: -lAr")
    common = read_map(fields, "by-class")
    tables = as_fields(fields.get("by-class"), "`by-class`", "weak: {PST: -te}")
    if not tables.pairs:
        return list(common.values())
    own: dict[str, dict[str, Affix]] = {}
    for key, table in tables:
        with context.report:
            own[key.value] = read_map(as_fields(table, f"the class `{key.value}`", "PST: -te"), "like")
    served: dict[int, set[str]] = {}
    for name in [NO_CLASS, *context.classes]:
        merged = dict(common)
        with context.report:
            for ancestor in reversed(_lineage(name, tables)):
                merged |= own.get(ancestor, {})
        for affix in merged.values():
            served.setdefault(id(affix), set()).add(name)
    affixes = [affix for table in [common, *own.values()] for affix in table.values()]
    return [affix.copy_with(classes=frozenset(served.get(id(affix), ()))) for affix in affixes]


def _lineage(name: str, tables: Fields) -> list[str]:
    """Return a class, the class that it is like, and so on."""
    chain = [name]
    while isinstance(table := tables.get(chain[-1]), Fields) and (node := table.get("like")):
        like = as_text(node, "`like`")
        if like.value not in tables:
            raise unknown(like, "class", like.value, tables.pairs)
        if like.value in chain:
            raise fault(like, f"the class `{like.value}` is in the end like itself", "Remove one `like`.")
        chain.append(like.value)
    return chain


def _affix(slot: str, key: Text, node: Node, reader: MorphReader) -> Affix:
    context, name = reader.context, key.value.removeprefix("\\")
    if not name:
        raise fault(key, "this morph has no gloss", "Write it like `PL: -lAr`.")
    fields = node if isinstance(node, Fields) else Fields({}, node.source)
    if isinstance(fields, EntryRow):
        fields = _without_notes(fields, context)
    own = context.without_features(fields, FIXED_KEYS)
    variants: list[Variant] = []
    with context.report:
        variants = reader.morph(own if isinstance(node, Fields) else node, (*AFFIX_KEYS, *context.features))
    hidden = flag_of(own, "hidden")
    if hidden and any(variant.form not in (Segments(), Process()) for variant in variants):
        context.report.add(fault(key, "only a morph without letters can be `hidden`", "Remove `hidden`."))
    derives = text_of(own, "template")
    if derives and derives not in context.templates:
        remedy = suggest(derives, context.templates) if context.templates else "Name the templates under `templates`."
        raise fault(own.pairs["template"][1], f"unknown template `{derives}`", remedy)
    if flag_of(own, "lemma") and not derives:
        raise fault(key, "only a deriving morph can end a `lemma`", "Say which `template` the word goes on in.")
    resets = text_of(own, "class") in ZEROS and text_of(own, "class") not in context.classes
    becomes = NO_CLASS if resets else context.inflection(own) or None
    if becomes and not derives and not context.classes:
        context.report.add(unknown(own.pairs["class"][1], "class", becomes, ()))
    shared = context.shared(slot, key, name, fields, own)
    shared.setdefault("weight", context.weights.weight_of(slot, shared["gloss"]))
    return Affix(
        name=name,
        slot=slot,
        variants=tuple(variants),
        becomes=becomes,
        hidden=hidden,
        elsewhere=flag_of(own, "elsewhere"),
        when=tuple(text.value for text in as_texts(own.get("when"), "UniMorph features")),
        derives=derives,
        ends_lemma=flag_of(own, "lemma"),
        **shared,
    )


def _without_notes(row: EntryRow, context: Context) -> Fields:
    """Leave out a table's columns that are no key of a morph."""
    keys = (*AFFIX_KEYS, *EDIT_KEYS, *(key for keys in KEYS.values() for key in keys), *context.features)
    named = {key.casefold(): key for key in keys}
    return Fields({named[column]: pair for column, pair in row.pairs.items() if column in named}, row.source)
