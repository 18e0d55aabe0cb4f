"""The morphs of a grammar's open classes, from which the shapes of missing ones are learnt."""

from __future__ import annotations

from typing import NamedTuple

from fstkit.compiler.guessing import open_shapes
from fstkit.grammar.forms import Segments
from fstkit.grammar.model import ROOT, Grammar
from fstkit.machine.analysis import GUESSED


class Member(NamedTuple):
    """`key` is its place in a model's readings. `inflection` is empty for all but roots."""

    key: str
    inflection: str
    letters: tuple[str, ...]

    @property
    def label(self) -> str:
        return f"{self.key}{GUESSED}{self.inflection}"


def members(grammar: Grammar) -> list[Member]:
    found = []
    shapes = open_shapes(grammar)
    for template in grammar.templates:
        for position in (position for position in template.positions if position.slot in shapes):
            is_root = position.slot == ROOT
            key = f"{ROOT}.{template.name}" if is_root and template.name else position.slot
            for root in grammar.roots_at(template, position):
                found.append(Member(key, root.inflection if is_root else "", root.form))
            forms = (variant.form for affix in grammar.slots.get(position.slot, ()) for variant in affix.variants)
            found += [Member(key, "", form.prefix + form.suffix) for form in forms if isinstance(form, Segments)]
    return [member for member in dict.fromkeys(found) if member.letters]
