"""Reading roots."""

from __future__ import annotations

import re
from collections.abc import Collection

from fstkit.grammar.alphabet import ZEROS, Letters, unescape
from fstkit.grammar.entries import SHARED_KEYS, Context
from fstkit.grammar.model import Root, Stem
from fstkit.grammar.nodes import Fields, Node, Text, as_fields, as_text, check_keys, fault, is_blank, text_of, unknown
from fstkit.grammar.table_file import Row

ROOT_KEYS = ("class", "form", "stems", "suppletion", "template")
HOMONYM = re.compile(r"(.+?)(?<!\\)(/\d+)?")


def read_root(key: Text, node: Node, classes: Collection[str], kinds: Collection[str], context: Context) -> Root:
    """`kinds` are the names that a root's `template` may take."""
    if not (match := HOMONYM.fullmatch(" ".join(key.value.split()))):
        raise fault(key, "this root has no headword", "Write it like `ev: {gloss: house}`.")
    if isinstance(node, Text):
        node = Fields({"gloss": (key, node)}, node.source)
    fields = as_fields(node, f"the root `{key.value}`", "ev: {gloss: house}")
    allowed = (*ROOT_KEYS, *SHARED_KEYS, *context.features)
    notes: list[tuple[str, str]] = []
    if isinstance(fields, Row):
        named = {name.casefold(): name for name in allowed}
        notes = [(name, text_of(fields, name)) for name in fields.pairs if name not in named]
        fields = Fields({named[name]: pair for name, pair in fields.pairs.items() if name in named}, fields.source)
    check_keys(fields, allowed, context.report)

    inflection = text_of(fields, "class")
    if inflection and classes and inflection not in classes:
        context.report.add(unknown(fields.pairs["class"][1], "class", inflection, classes))
    headword = unescape(match[1])
    shared = context.shared(key, headword, fields, ROOT_KEYS)
    shared["notes"] += tuple(notes)
    form = fields.get("form")
    return Root(
        name=headword + (match[2] or ""),
        headword=headword,
        homonym=match[2] or "",
        form=context.notation.spell(match[1], key) if form is None or is_blank(form) else _form(form, context),
        inflection=inflection,
        stems=_stems(fields, context) if "stems" in fields or "suppletion" in fields else (),
        templates=context.known(fields.get("template"), "template", kinds),
        **shared,
    )


def _form(node: Node, context: Context) -> Letters:
    text = as_text(node, "a root's form")
    if not text.value:
        raise fault(text, "this stem is empty", "Write a zero as `∅` or `ZERO`.")
    return () if text.value in ZEROS else context.notation.spell(" ".join(text.value.split()), text)


def _stems(fields: Fields, context: Context) -> tuple[Stem, ...]:
    stems = [
        Stem(tuple(re.split(r"\s+and\s+", key.value)), _form(form, context), suppletive=kind == "suppletion")
        for kind in ("suppletion", "stems")
        for key, form in as_fields(fields.get(kind), f"`{kind}`", "{PTCP: sung}")
    ]
    return tuple(sorted(stems, key=lambda stem: (not stem.suppletive, -len(".".join(stem.glosses).split(".")))))
