"""Reading a slot's morphs, and working out which inflection classes each one serves."""

from __future__ import annotations

from dataclasses import replace

from fstkit.grammar.entries import SHARED_KEYS, Context
from fstkit.grammar.forms import Segments, Variant
from fstkit.grammar.model import NO_CLASS, Affix
from fstkit.grammar.morphs import MorphReader
from fstkit.grammar.nodes import Fields, Node, Text, as_fields, as_text, fault, flag_of, text_of, unknown

AFFIX_KEYS = ("class", "hidden", "elsewhere")
FORM_KEYS = ("form", "either", "infix", "at", "copy", "add", "pattern", "drop", "side", "match")


def declared_classes(slots: Fields) -> list[str]:
    tables = (node.get("by-class") for _, node in slots if isinstance(node, Fields))
    return list(dict.fromkeys(name for table in tables if isinstance(table, Fields) for name in table.pairs))


def read_slot(slot: str, node: Node, sides: frozenset[str], classes: list[str], context: Context) -> list[Affix]:
    reader = MorphReader(context.notation, sides, context.report)

    def read_map(fields: Fields, reserved: str) -> dict[str, Affix]:
        found = {}
        for key, value in fields:
            if key.value != reserved:
                with context.report:
                    affix = _affix(slot, key, value, classes, reader, context)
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
    for name in [NO_CLASS, *classes]:
        merged = dict(common)
        with context.report:
            for ancestor in reversed(_lineage(name, tables)):
                merged |= own.get(ancestor, {})
        for affix in merged.values():
            served.setdefault(id(affix), set()).add(name)
    affixes = [affix for table in [common, *own.values()] for affix in table.values()]
    return [replace(affix, classes=frozenset(served.get(id(affix), ()))) for affix in affixes]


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


def _affix(slot: str, key: Text, node: Node, classes: list[str], reader: MorphReader, context: Context) -> Affix:
    name = key.value.removeprefix("\\")
    if not name:
        raise fault(key, "this morph has no gloss", "Write it like `PL: -lAr`.")
    fields = node if isinstance(node, Fields) else Fields({}, node.source)
    variants: list[Variant] = []
    with context.report:
        variants = reader.variants(node, (*AFFIX_KEYS, *SHARED_KEYS, *context.features))
    becomes = text_of(fields, "class") or None
    if becomes and becomes not in classes:
        context.report.add(unknown(fields.pairs["class"][1], "class", becomes, classes))
    hidden = flag_of(fields, "hidden")
    if hidden and any(variant.form != Segments() for variant in variants):
        context.report.add(fault(key, "only a zero morph can be `hidden`", "Remove `hidden`."))
    return Affix(
        name=name,
        slot=slot,
        variants=tuple(variants),
        becomes=becomes,
        hidden=hidden,
        elsewhere=flag_of(fields, "elsewhere"),
        **context.shared(key, name, fields, (*AFFIX_KEYS, *FORM_KEYS)),
    )
