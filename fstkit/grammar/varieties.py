"""Laying a variety, such as a dialect or an orthography, over a grammar's tree."""

from __future__ import annotations

from dataclasses import replace

from fstkit.errors import bad_input, suggest
from fstkit.grammar.includes import Includes, can_merge
from fstkit.grammar.nodes import Fields, Text, as_fields, fault, is_blank


def variety_names(tree: Fields) -> tuple[str, ...]:
    return tuple(as_fields(tree.get("varieties"), "`varieties`", "east: {rules: ...}").pairs)


def with_variety(tree: Fields, name: str, includes: Includes) -> Fields:
    """Return the tree of a variety: the grammar's, without its tests, and with the variety's keys laid over it."""
    varieties = as_fields(tree.get("varieties"), "`varieties`", "east: {rules: ...}")
    if name not in varieties:
        remedy = suggest(name, varieties.pairs) if varieties.pairs else "Add it under `varieties`."
        raise bad_input(f"the grammar has no variety `{name}`", remedy, tree.source.file)
    key, node = varieties.pairs[name]
    own = as_fields(node, f"the variety `{name}`", "{rules: ...}")
    own = includes.completed(Fields(dict(own.pairs), own.source), key.source.file)
    if "varieties" in own:
        raise fault(own.pairs["varieties"][0], "a variety cannot have varieties", "List them all side by side.")
    untested = {section: pair for section, pair in tree.pairs.items() if section not in ("words", "never")}
    return _laid_over(Fields(untested, tree.source), own, ())


def _laid_over(tree: Fields, other: Fields, keys: tuple[str, ...]) -> Fields:
    pairs = dict(tree.pairs)
    for key, new in other:
        here = (*keys, key.value)
        old_key, old = pairs.get(key.value, (key, None))
        if can_merge(here) and isinstance(old, Fields) and isinstance(new, Fields):
            pairs[key.value] = old_key, _laid_over(old, new, here)
        elif here == ("abstract",) and isinstance(old, Text) and isinstance(new, Text):
            pairs[key.value] = key, Text(f"{old.value} {new.value}", new.source)
        elif not (can_merge(here) and is_blank(new)):
            pairs[key.value] = replace(key, replaces=old_key.source), new
    return Fields(pairs, tree.source)
