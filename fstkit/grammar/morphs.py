"""Reading what a morph looks like: `nga-`, `[-m / V _, -Im]`, `{copy: C V, add: h}` and the rest."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import product

from fstkit.grammar.alphabet import BOUNDARY, CLITIC, END, START, ZEROS
from fstkit.grammar.forms import Addition, Copy, CopyTemplate, Infix, Melody, Segments, Test, Variant
from fstkit.grammar.nodes import (
    NOTES,
    Fields,
    Items,
    Node,
    Report,
    Text,
    as_text,
    check_keys,
    choice_of,
    fault,
)
from fstkit.grammar.notation import SIGNS, Notation, swallowed
from fstkit.grammar.patterns import EDGE, Item, Pattern, backwards

MAX_VARIANTS = 1000

TEMPLATE_KEYS = ("copy", "add", "lead", "then")
KEYS = {
    "form": ("form", "drop"),
    "either": ("either", "drop"),
    "infix": ("infix", "at"),
    "copy": (*TEMPLATE_KEYS, "match", "side", "within"),
    "pattern": ("pattern",),
}
AFFIX = re.compile(r"(?P<prefix>.+)(?<!\\)(?P<joiner>[-=])|(?P<joiner2>[-=])(?P<suffix>.+)")
CIRCUMFIX = re.compile(r"(.+?)-\s*(?:\.\.\.|…)\s*-(.+)")
PLUS, FIRST, LAST = Item(SIGNS["+"]), Item(frozenset({START})), Item(frozenset({END}))


@dataclass(frozen=True)
class MorphReader:
    """Reads the morphs of one slot. `sides` holds `prefix`, `suffix` or both: where the templates put that slot."""

    notation: Notation
    sides: frozenset[str]
    report: Report

    def variants(self, node: Node, other_keys: tuple[str, ...] = NOTES) -> list[Variant]:
        """Flatten allomorph lists and free variants, however they nest."""
        if isinstance(node, Text):
            return [self._segments(node)]
        if isinstance(node, Items):
            found: list[Variant] = []
            for item in node.items:
                earlier = tuple(replace(variant, unless=()) for variant in found)
                with self.report:
                    found += [replace(v, unless=(*earlier, *v.unless)) for v in self.variants(item)]
                if len(found) > MAX_VARIANTS:
                    raise fault(node, f"this morph has more than {MAX_VARIANTS} allomorphs", "Use a rule instead.")
            return found
        kind = next((key for key in KEYS if key in node), None)
        check_keys(node, [*(KEYS[kind] if kind else KEYS), *other_keys], self.report)
        if not kind:
            raise fault(node, "this morph has no form", f"Give it one of {', '.join(f'`{key}`' for key in KEYS)}.")
        value = node.pairs[kind][1]
        if kind == "infix":
            return [self._infix(node, as_text(value, "an infix"))]
        if kind == "copy":
            return [self._copy(node)]
        if kind == "pattern":
            return [self._melody(as_text(value, "a pattern"))]
        members = value.items if kind == "either" and isinstance(value, Items) else [value]
        found = []
        for member in members:
            with self.report:
                found += self.variants(member)
        return self._dropping(found, node.get("drop"))

    def _segments(self, node: Text) -> Variant:
        text, *environment = re.split(r"\s/(?:\s|$|(?=.*_))", node.value, maxsplit=1)
        text = text.strip()
        if not text:
            raise fault(node, "this morph is empty", "Write a zero morph as `∅` or `ZERO`.")
        if text.strip("-=") in ZEROS:
            form = Segments()
        elif both := CIRCUMFIX.fullmatch(text):
            form = Segments(self.notation.spell(both[1], node), self.notation.spell(both[2], node))
        elif (affix := AFFIX.fullmatch(text)) and not (affix["prefix"] or "").startswith(("-", "=")):
            prefix, suffix = (self.notation.spell(affix[side] or "", node) for side in ("prefix", "suffix"))
            form = Segments(prefix, suffix, CLITIC if "=" in (affix["joiner"], affix["joiner2"]) else BOUNDARY)
        else:
            bare = text.strip("-=")
            remedy = f"Write `{bare}-` for a prefix, `-{bare}` for a suffix, or `{{infix: {bare}, at: ...}}`."
            raise fault(node, f"`{text}` needs a hyphen on one side, to say where it attaches", remedy)
        return Variant(form, self._test(form, environment[0], node) if environment else (), text=node.value)

    def _test(self, form: Segments, environment: str, node: Text) -> Test:
        left, right = self.notation.environment(environment, node)
        sides = {side for side, half in (("prefix", form.prefix), ("suffix", form.suffix)) if half} or self.sides
        if (left and "suffix" not in sides) or (right and "prefix" not in sides):
            cause = f"`{node.value}` looks {'left' if 'prefix' in sides else 'right'}, where the word is not built yet"
            raise fault(node, cause, "A suffix looks left and a prefix right. Use a rule for the other side.")
        # The boundary between the morph and the word goes without saying.
        left, right = left[:-1] if left[-1:] == (PLUS,) else left, right[1:] if right[:1] == (PLUS,) else right
        return (*([(*left, LAST)] if left else []), *([(FIRST, *right)] if right else []))

    def _dropping(self, variants: list[Variant], node: Node | None) -> list[Variant]:
        if node is None:
            return variants
        drop = self.notation.letters_only(text := as_text(node, "`drop`"))
        if not drop or any(item.optional or item.repeats for item in drop):
            raise fault(node, f"cannot drop `{text.value}`", "Name letters or sets, like `drop: V` or `drop: r e`.")
        if not all(isinstance(variant.form, Segments) for variant in variants):
            raise fault(node, "only a prefix, suffix, circumfix or zero can drop letters", "Use a rule instead.")
        return [replace(variant, drop=variant.drop or drop) for variant in variants]

    def _infix(self, node: Fields, text: Text) -> Variant:
        if (at := node.get("at")) is None:
            raise fault(node, "this infix does not say where it goes", 'Add an environment, like `at: "# C* _ V"`.')
        place = as_text(at, "`at`")
        letters = self.notation.spell(text.value.strip("-"), text)
        if not letters:
            raise fault(node, "this infix is empty", "Write a zero morph as `∅` or `ZERO`.")
        return Variant(Infix(letters, *self.notation.environment(place.value, place)), text=f"<{text.value}>")

    def _melody(self, text: Text) -> Variant:
        parts: list[str | int] = []
        for token in text.value.split():
            parts += [int(token[1:])] if re.fullmatch(r"C[1-9]\d?", token) else self.notation.spell(token, text)
        if not (melody := Melody(tuple(parts))).radicals:
            raise fault(text, f"the pattern `{text.value}` has no radical", "Write it like `C1 a C2 a C3`.")
        return Variant(melody, text=text.value)

    def _copy(self, node: Fields) -> Variant:
        value = node.pairs["copy"][1]
        suffixed = choice_of(node, "side", "prefix", "suffix") == "suffix"
        whole = isinstance(value, Text) and value.value == "ROOT"
        templates = []
        for member in value.items if isinstance(value, Items) else [value]:
            if isinstance(member, Fields):
                check_keys(member, [*TEMPLATE_KEYS, *NOTES], self.report)
                if "copy" not in member:
                    raise fault(member, "this template has nothing to copy", "Write it like `{copy: C V, add: h}`.")
            own = member.pairs if isinstance(member, Fields) else {"copy": (node.pairs["copy"][0], member)}
            templates.append(self._copy_template(Fields(node.pairs | own, member.source), suffixed, whole))
        longest = choice_of(node, "match", "longest", "any") == "longest"
        root_only = choice_of(node, "within", "word", "root") == "root" or whole
        return Variant(Copy(tuple(templates), longest, suffixed, root_only), text="reduplicant")

    def _copy_template(self, node: Fields, suffixed: bool, whole: bool) -> CopyTemplate:
        texts = {key: as_text(node.get(key) or Text("", node.source), f"`{key}`") for key in TEMPLATE_KEYS}
        if texts["then"].before_comment:
            raise swallowed(texts["then"])
        base: Pattern = (Item(self.notation.alphabet.symbols, repeats=True),)
        then: Pattern = (EDGE,)
        if not whole:
            base, then = (
                self.notation.letters_only(texts["copy"]),
                self.notation.letters_only(texts["then"], EDGE.symbols),
            )
        if not base:
            raise fault(node, "this template has nothing to copy", "Write it like `{copy: C V, add: h}`.")
        if suffixed:
            base, then = backwards(base), backwards(then)
        return CopyTemplate(base, then, self._additions(texts["lead"]), self._additions(texts["add"]))

    def _additions(self, text: Text) -> tuple[Addition, ...]:
        """Read `ng V (h)` as the choices `ng V h` and `ng V`."""
        sets = self.notation.alphabet.sets
        choices: list[list[Addition]] = []
        for optional, fixed in re.findall(r"\(([^()]+)\)|(\S+)", text.value):
            parts: list[str | frozenset[str]] = []
            for token in (optional or fixed).split():
                parts += [frozenset(sets[token])] if token in sets else self.notation.spell(token, text)
            choices.append([tuple(parts), ()] if optional else [tuple(parts)])
        if sum(len(choice) > 1 for choice in choices) > 6:
            raise fault(text, f"`{text.value}` has more than 6 optional parts", "List the templates one by one.")
        return tuple(tuple(part for parts in choice for part in parts) for choice in product(*choices))
