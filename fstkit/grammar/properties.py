"""The `properties` section: statements about every word, which `fstkit check` proves."""

from __future__ import annotations

from dataclasses import replace

from fstkit.grammar.entries import Context
from fstkit.grammar.model import Property
from fstkit.grammar.nodes import NOTES, Fields, Node, Text, as_fields, as_text, check_keys, fault
from fstkit.grammar.notation import swallowed
from fstkit.grammar.patterns import EDGE

ABOUT_LETTERS, ABOUT_MORPHS = ("contains", "lacks"), ("requires", "excludes")
PROPERTY_KEYS = ("if", *ABOUT_LETTERS, *ABOUT_MORPHS, *NOTES)


def read_properties(section: Fields, context: Context) -> tuple[Property, ...]:
    found: list[Property] = []
    for key, node in section:
        with context.report:
            found += _statements(key, node, context)
    return tuple(found)


def _statements(key: Text, node: Node, context: Context) -> list[Property]:
    fields = as_fields(node, f"the property `{key.value}`", "no hiatus: {lacks: V V}")
    check_keys(fields, PROPERTY_KEYS, context.report)
    texts = {name.value: as_text(value, f"`{name.value}`") for name, value in fields if name.value in PROPERTY_KEYS}
    scope = context.condition(texts["if"]) if "if" in texts else None
    found = []
    for claim in (*ABOUT_LETTERS, *ABOUT_MORPHS):
        if (text := texts.get(claim)) and text.value:
            statement = Property(key.value, claim, text.value, key.source, scope)
            if claim in ABOUT_MORPHS:
                found.append(replace(statement, condition=context.condition(text)))
            elif text.before_comment:
                raise swallowed(text)
            else:
                found.append(replace(statement, pattern=context.notation.letters_only(text, EDGE.symbols)))
    if not found:
        raise fault(key, f"`{key.value}` states nothing", "Give it `contains`, `lacks`, `requires` or `excludes`.")
    return found
