"""Reading what a morph looks like: `nga-`, `[-m / V _, -Im]`, `{infix: um, at: ...}` and the rest."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from fstkit.grammar.alphabet import BOUNDARY, CLITIC, END, START, ZEROS
from fstkit.grammar.edits import EDIT_KEYS
from fstkit.grammar.entries import Context
from fstkit.grammar.forms import Copy, Infix, Process, RootPattern, Segments, Test, Variant
from fstkit.grammar.nodes import NOTES, Fields, Items, Node, Text, as_text, check_keys, fault
from fstkit.grammar.notation import SIGNS, split_environment
from fstkit.grammar.patterns import Item
from fstkit.grammar.reduplicants import COPY_KEYS, read_copy
from fstkit.grammar.weights import read_weight

MAX_VARIANTS = 1000
KEYS = {
    "form": ("form", "drop"),
    "either": ("either", "drop"),
    "infix": ("infix", "at"),
    "copy": COPY_KEYS,
    "pattern": ("pattern",),
}
AFFIX = re.compile(r"(?P<prefix>.+)(?<!\\)(?P<joiner>[-=])|(?P<joiner2>[-=])(?P<suffix>.+)")
CIRCUMFIX = re.compile(r"(.+?)-\s*(?:\.\.\.|…)\s*-(.+)")
DASHES = "\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"
PLUS, FIRST, LAST = Item(SIGNS["+"]), Item(frozenset({START})), Item(frozenset({END}))


@dataclass(frozen=True)
class MorphReader:
    """Reads the morphs of one slot. `sides` holds `prefix`, `suffix` or both: where the templates put that slot."""

    context: Context
    sides: frozenset[str]

    def morph(self, node: Node, other_keys: tuple[str, ...] = NOTES) -> list[Variant]:
        """Return a whole morph's variants. What it changes in the stem comes before an allomorph is chosen."""
        if not isinstance(node, Fields):
            return self._variants(node)
        changes = self.context.edits.edits(node)
        variants = self._form(node, other_keys)
        return [replace(variant, changes=changes) for variant in variants] if changes else variants

    def _variants(self, node: Node) -> list[Variant]:
        """Flatten allomorph lists and free variants, however they nest."""
        if isinstance(node, Text):
            return [self._segments(node)]
        if isinstance(node, Items):
            return self._allomorphs(node)
        edits = self.context.edits.edits(node)
        weight = read_weight(node.pairs["weight"][1]) if "weight" in node else 0.0
        variants = self._form(node, ("weight", *NOTES))
        return [replace(variant, edits=edits + variant.edits, weight=weight + variant.weight) for variant in variants]

    def _allomorphs(self, node: Items) -> list[Variant]:
        found: list[Variant] = []
        for item in node.items:
            if any(isinstance(variant.form, Copy) and variant.form.after for variant in found):
                raise fault(item, "this allomorph follows a copy that is made `after` a rule", "Put that copy last.")
            earlier = tuple(replace(variant, unless=()) for variant in found)
            with self.context.report:
                found += [replace(variant, unless=(*earlier, *variant.unless)) for variant in self._variants(item)]
            if len(found) > MAX_VARIANTS:
                raise fault(node, f"this morph has more than {MAX_VARIANTS} allomorphs", "Use a rule instead.")
        return found

    def _form(self, node: Fields, other_keys: tuple[str, ...]) -> list[Variant]:
        kind = next((key for key in KEYS if key in node), None)
        check_keys(node, [*(KEYS[kind] if kind else KEYS), *EDIT_KEYS, *other_keys], self.context.report)
        edit = next((key for key in EDIT_KEYS if key in node), None)
        if not kind:
            if edit:
                return [Variant(Process(), text=f"a {edit}")]
            choices = ", ".join(f"`{key}`" for key in (*KEYS, "change"))
            raise fault(node, "this morph has no form", f"Give it one of {choices}.")
        value = node.pairs[kind][1]
        if kind == "infix":
            return [self._infix(node, as_text(value, "an infix"))]
        if kind == "copy":
            return [Variant(read_copy(node, self.context), text="reduplicant")]
        if kind == "pattern":
            return [self._pattern(as_text(value, "a pattern"))]
        found = []
        for member in value.items if kind == "either" and isinstance(value, Items) else [value]:
            with self.context.report:
                found += self._variants(member)
        return self._dropping(found, node.get("drop"))

    def _segments(self, node: Text) -> Variant:
        spell = self.context.notation.spell
        text, environment = split_environment(node.value)
        if not text:
            raise fault(node, "this morph is empty", "Write a zero morph as `∅` or `ZERO`.")
        if text.strip("-=") in ZEROS:
            form = Segments()
        elif both := CIRCUMFIX.fullmatch(text):
            form = Segments(spell(both[1], node), spell(both[2], node))
        elif (affix := AFFIX.fullmatch(text)) and not (affix["prefix"] or "").startswith(("-", "=")):
            prefix, suffix = (spell(affix[side] or "", node) for side in ("prefix", "suffix"))
            form = Segments(prefix, suffix, CLITIC if "=" in (affix["joiner"], affix["joiner2"]) else BOUNDARY)
        else:
            bare = text.strip("-=")
            remedy = f"Write `{bare}-` for a prefix, `-{bare}` for a suffix, or `{{infix: {bare}, at: ...}}`."
            if text.strip(DASHES) != text:
                remedy = "Type a plain hyphen, `-`, in place of the dash."
            elif text in ("0", "Ø", "ø"):
                remedy = "Write a zero morph as `∅` or `ZERO`."
            raise fault(node, f"`{text}` needs a hyphen on one side, to say where it attaches", remedy)
        return Variant(form, () if environment is None else self._test(form, environment, node), text=node.value)

    def _test(self, form: Segments, environment: str, node: Text) -> Test:
        left, right = self.context.notation.environment(environment, node)
        sides = {side for side, half in (("prefix", form.prefix), ("suffix", form.suffix)) if half} or self.sides
        if (left and "suffix" not in sides) or (right and "prefix" not in sides):
            cause = f"`{node.value}` looks {'left' if 'prefix' in sides else 'right'}, where the word is not built yet"
            raise fault(node, cause, "A suffix looks left and a prefix right. Use a rule for the other side.")
        # The boundary between the morph and the word goes without saying.
        left = left[:-1] if left[-1:] == (PLUS,) else left
        right = right[1:] if right[:1] == (PLUS,) else right
        patterns = []
        if left:
            patterns.append((*left, LAST))
        if right:
            patterns.append((FIRST, *right))
        return tuple(patterns)

    def _dropping(self, variants: list[Variant], node: Node | None) -> list[Variant]:
        if node is None:
            return variants
        letters, edit = self.context.edits.drop(node)
        if not all(isinstance(variant.form, Segments) for variant in variants):
            raise fault(node, "only a prefix, suffix, circumfix or zero can drop letters", "Use a `change` instead.")
        return [v if v.drop else replace(v, drop=letters, edits=(*v.edits, edit)) for v in variants]

    def _infix(self, node: Fields, text: Text) -> Variant:
        if "at" not in node:
            raise fault(node, "this infix does not say where it goes", 'Add an environment, like `at: "# C* _ V"`.')
        place = as_text(node.pairs["at"][1], "`at`")
        letters = self.context.notation.spell(text.value.strip("-"), text)
        if not letters:
            raise fault(node, "this infix is empty", "Write a zero morph as `∅` or `ZERO`.")
        return Variant(Infix(letters, self.context.notation.environment(place.value, place)), text=f"<{text.value}>")

    def _pattern(self, text: Text) -> Variant:
        parts: list[str | int] = []
        for token in text.value.split():
            parts += [int(token[1:])] if re.fullmatch(r"C[1-9]\d?", token) else self.context.notation.spell(token, text)
        pattern = RootPattern(tuple(parts))
        if not pattern.radicals:
            raise fault(text, f"the pattern `{text.value}` has no radical", "Write it like `C1 a C2 a C3`.")
        return Variant(pattern, text=text.value)
