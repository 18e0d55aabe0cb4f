"""The morphs of a grammar's open classes, from which the shapes of missing ones are learnt."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from fstkit.analyzer.hypotheses import Headword
from fstkit.compiler.guessing import open_shapes
from fstkit.grammar.alphabet import nfc
from fstkit.grammar.forms import Segments
from fstkit.grammar.model import ROOT, Grammar
from fstkit.machine.analysis import GUESSED, Analysis, Morph
from fstkit.machine.symbols import with_glossed_pieces


class Member(NamedTuple):
    """`key` is its place in a model's readings. `inflection` is empty for all but roots."""

    key: str
    inflection: str
    letters: tuple[str, ...]

    @property
    def label(self) -> str:
        return f"{self.key}{GUESSED}{self.inflection}"


def members(grammar: Grammar) -> list[Member]:
    return list(dict.fromkeys(member for _, member in _named_members(grammar)))


class OpenClasses:
    """The open classes' entries as they would be guessed. `by_id` has the one for each listed morph."""

    def __init__(self, grammar: Grammar) -> None:
        named = [(name, Headword(m.key, m.inflection, nfc("".join(m.letters)))) for name, m in _named_members(grammar)]
        self.headwords = list(dict.fromkeys(entry for _, entry in named))
        self.by_id = dict(reversed(named))
        self._glosses = {root.headword: root.gloss for root in reversed(grammar.roots)}

    def glossed(self, analysis: Analysis) -> Analysis:
        """Give a listed root's gloss to a guess that only changes its class or features."""
        root = analysis.root
        if not root.is_guessed or root.headword not in self._glosses:
            return analysis
        named = root._replace(gloss=self._glosses[root.headword])
        morphs = [named if morph is root else morph for morph in analysis.morphs]
        return replace(analysis, morphs=with_glossed_pieces(morphs))

    def headword(self, morph: Morph) -> Headword | None:
        if morph.is_guessed:
            return Headword(morph.key, morph.inflection, morph.headword)
        return self.by_id.get(morph.id)


def _named_members(grammar: Grammar) -> Iterator[tuple[str, Member]]:
    """Yield each with the id of its morph."""
    shapes = open_shapes(grammar)
    for template in grammar.templates:
        for position in (position for position in template.positions if position.slot in shapes):
            is_root = position.slot == ROOT
            key = f"{ROOT}.{template.name}" if is_root and template.name else position.slot
            for root in grammar.roots_at(template, position):
                if root.form:
                    yield f"{key}:{root.name}", Member(key, root.inflection if is_root else "", root.form)
            for affix in grammar.slots.get(position.slot, ()):
                for form in (variant.form for variant in affix.variants):
                    if isinstance(form, Segments) and form.prefix + form.suffix:
                        yield f"{key}:{affix.name}", Member(key, "", form.prefix + form.suffix)
