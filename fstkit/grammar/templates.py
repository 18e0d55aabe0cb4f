"""Reading templates and agreement."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace

from fstkit.errors import Source
from fstkit.grammar.conditions import NEVER
from fstkit.grammar.entries import Context
from fstkit.grammar.forms import Segments, Variant
from fstkit.grammar.model import ROOT, Affix, Agreement, Position, Template
from fstkit.grammar.nodes import NOTES, Fields, Items, Node, Text, as_text, as_texts, check_keys, fault, unknown

MAX_POSITIONS = 200

ITEM = re.compile(
    r"(?:\(\s*(?P<optional>[^()]+?)\s*\)|(?P<required>[^()]+?))(?P<endless>\s*[*+])?(?:\s+[x×](?P<times>[1-9]\d{0,5}))?"
    r"(?:\s+else\s+(?P<default>\S+))?(?:\s+requires\s+(?P<requires>.+?))?(?:\s+excludes\s+(?P<excludes>.+?))?"
)


def read_template(name: str, node: Node, repeatable: dict[str, Source], context: Context) -> Template:
    """Read one template, and add the slots that it repeats to `repeatable`."""
    positions: list[Position] = []
    for item in as_texts(node, "a slot of the template"):
        with context.report:
            found = _positions(item, context.slots, context)
            if len(found) > 1:
                repeatable[found[0].slot] = item.source
            positions += found
    roots = [position for position in positions if position.slot == ROOT]
    if len(roots) != 1 or roots[0].optional:
        remedy = "List slots one a line, with `ROOT` among them. A second root is `(ROOT:noun)`."
        raise fault(node, "a template needs `ROOT` exactly once, without brackets", remedy)
    if len(positions) > MAX_POSITIONS:
        raise fault(node, f"this template has more than {MAX_POSITIONS} positions", "Repeat slots fewer times.")
    return Template(name, tuple(positions))


def _positions(item: Text, slots: Collection[str], context: Context) -> list[Position]:
    if item.value in slots:
        return [Position(item.value, item.source)]
    if not (match := ITEM.fullmatch(item.value)):
        raise fault(item, f"cannot read `{item.value}` as a slot", "Write `slot`, `(slot)` or `(slot) x3`, one a line.")
    slot = match["optional"] or match["required"]
    if slot not in slots and slot != ROOT and not slot.startswith(f"{ROOT}:"):
        raise unknown(item, "slot", slot, [*slots, ROOT])
    if match["endless"]:
        raise fault(item, f"the slot `{slot}` could repeat without end", f"Give it a maximum: `({slot}) x3`.")
    requires, excludes = (
        (context.condition(Text(match[key], item.source)),) if match[key] else () for key in ("requires", "excludes")
    )
    first = Position(slot, item.source, bool(match["optional"]), None, requires, excludes)
    more = [replace(first, optional=True)] * min(int(match["times"] or 1) - 1, MAX_POSITIONS)
    if gloss := match["default"]:
        if not first.optional or more:
            raise fault(item, "`else` goes with a slot that is optional, once", f"Write `({slot}) else {gloss}`.")
        if not (values := context.values(gloss)):
            raise unknown(item, "feature value", gloss, [v for values in context.features.values() for v in values])
        zero = (Variant(Segments(), text="∅"),)
        default = Affix(name=gloss, gloss=gloss, source=item.source, values=values, slot=slot, variants=zero)
        first = replace(first, default=replace(default, hidden=True))
    return [first, *more]


def read_agreements(key: Text, node: Node, slots: Collection[str], context: Context) -> list[Agreement]:
    """Read `slot slot`, `{slots: slot slot, unless: BEN}`, or a list of separate groups."""
    if key.value not in context.features:
        raise unknown(key, "feature", key.value, context.features)
    is_one_group = not isinstance(node, Items) or all(isinstance(x, Text) and x.value in slots for x in node.items)
    agreements = []
    for group in node.items if isinstance(node, Items) and not is_one_group else [node]:
        fields = group if isinstance(group, Fields) else Fields({"slots": (key, group)}, group.source)
        check_keys(fields, ("slots", "unless", *NOTES), context.report)
        names = frozenset(context.known(fields.get("slots"), "slot", slots))
        escape = fields.get("unless")
        unless = context.condition(as_text(escape, "`unless`")) if escape else NEVER
        agreements.append(Agreement(key.value, names, key.source if is_one_group else group.source, unless))
    return agreements
