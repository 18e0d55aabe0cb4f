"""Reading a reduplicant: `{copy: C V, add: h}` and the rest."""

from __future__ import annotations

import re
from itertools import product

from fstkit.grammar.alphabet import HEAD, ROOT, nfd
from fstkit.grammar.entries import Context
from fstkit.grammar.forms import Addition, Copy, CopyTemplate
from fstkit.grammar.nodes import NOTES, Fields, Items, Text, as_text, check_keys, choice_of, fault
from fstkit.grammar.notation import Notation, swallowed
from fstkit.grammar.patterns import EDGE, Item, Pattern, backwards

TEMPLATE_KEYS = ("copy", "add", "lead", "then", "skip")
COPY_KEYS = (*TEMPLATE_KEYS, "match", "side", "within", "from", "at", "after", "alter", "keep")
MAX_OPTIONAL_PARTS = 6


def read_copy(node: Fields, context: Context) -> Copy:
    notation, (key, value) = context.notation, node.pairs["copy"]
    suffixed = choice_of(node, "side", "prefix", "suffix") == "suffix"
    whole = value.value if isinstance(value, Text) and _names_morph(value.value, context) else ""
    edges = ("end", "start") if suffixed and (not whole or "at" in node) else ("start", "end")
    reads_backwards = choice_of(node, "from", *edges) == "end"
    within = choice_of(node, "within", "word", "root", *context.slots)
    templates = []
    for member in value.items if isinstance(value, Items) else [value]:
        if isinstance(member, Fields):
            check_keys(member, [*TEMPLATE_KEYS, *NOTES], context.report)
            if "copy" not in member:
                raise fault(member, "this template has nothing to copy", "Write it like `{copy: C V, add: h}`.")
        own = member.pairs if isinstance(member, Fields) else {"copy": (key, member)}
        templates.append(_template(Fields(node.pairs | own, member.source), notation, reads_backwards, bool(whole)))
    at = as_text(node.pairs["at"][1], "`at`") if "at" in node else None
    after = context.known(node.get("after"), "rule", context.rules)
    if whole == ROOT and within != "root" and not after:
        whole = HEAD
    toneless = tuple((letter, bearer) for letter, (bearer, _) in notation.alphabet.tones.parts.items())
    return Copy(
        tuple(templates),
        longest=choice_of(node, "match", "longest", "any") == "longest",
        suffixed=suffixed,
        backwards=reads_backwards,
        within=whole or {"word": ROOT if after else "", "root": ROOT}.get(within, within),
        at=notation.environment(at.value, at) if at else None,
        from_edge=not at or "from" in node,
        after=max(after, key=list(context.rules).index, default=""),
        alter=context.edits.change(*node.pairs["alter"]).at_end if "alter" in node else (),
        toneless=() if choice_of(node, "keep", "letters", "tones") == "tones" else toneless,
    )


def _names_morph(text: str, context: Context) -> bool:
    alphabet = context.notation.alphabet
    return text == ROOT or (text in context.slots and text not in alphabet.sets and nfd(text) not in alphabet.symbols)


def _template(node: Fields, notation: Notation, reads_backwards: bool, is_whole: bool) -> CopyTemplate:
    texts = {key: as_text(node.get(key) or Text("", node.source), f"`{key}`") for key in TEMPLATE_KEYS}
    if texts["then"].before_comment:
        raise swallowed(texts["then"])
    base: Pattern = (Item(notation.alphabet.symbols, repeats=True),)
    then: Pattern = (EDGE,)
    if not is_whole:
        base, then = notation.letters_only(texts["copy"]), notation.letters_only(texts["then"], EDGE.symbols)
    if not base:
        raise fault(node, "this template has nothing to copy", "Write it like `{copy: C V, add: h}`.")
    skip = notation.letters_only(texts["skip"])
    if reads_backwards:
        base, then, skip = backwards(base), backwards(then), backwards(skip)
    return CopyTemplate(base, then, skip, _additions(texts["lead"], notation), _additions(texts["add"], notation))


def _additions(text: Text, notation: Notation) -> tuple[Addition, ...]:
    """Read `ng V (h)` as the choices `ng V h` and `ng V`."""
    choices: list[list[Addition]] = []
    for optional, fixed in re.findall(r"\(([^()]+)\)|(\S+)", text.value):
        parts: list[str | frozenset[str]] = []
        for token in (optional or fixed).split():
            if token in notation.alphabet.sets:
                parts.append(notation.with_any_tone(notation.alphabet.sets[token]))
            else:
                parts += notation.members(token, text) if token == "\\" else notation.spell(token, text)
        choices.append([tuple(parts), ()] if optional else [tuple(parts)])
    if sum(len(choice) > 1 for choice in choices) > MAX_OPTIONAL_PARTS:
        cause = f"`{text.value}` has more than {MAX_OPTIONAL_PARTS} optional parts"
        raise fault(text, cause, "List the templates one by one.")
    return tuple(tuple(part for parts in choice for part in parts) for choice in product(*choices))
