"""The analyses that no one could tell from a given one by the word alone, worked out from the grammar."""

from __future__ import annotations

from dataclasses import replace

from fstkit.language import Language
from fstkit.machine.analysis import Analysis, Morph


def syncretic(language: Language, analysis: Analysis) -> list[Analysis]:
    """Return the analysis, and those with the same root whose morphs are spelled alike, slot by slot.

    The root keeps its class but not its other features, since Lane and Bird count an intransitive and a transitive
    prefix of one spelling as syncretic. An imported transducer has no slots, so there the root is all that counts.
    """
    spellings = language.guesser.realize(analysis.ids)
    spelled = next((a for a in spellings if a.word == analysis.word), spellings[0] if spellings else None)
    if not spelled:
        return [analysis]
    others = [other for other in next(language.guess_many([spelled.word])) if other.lemma == analysis.lemma]
    if not language.has_grammar:
        return [analysis, *others]
    root = analysis.root
    listed = {entry.inflection for entry in language.grammar.roots if entry.name == root.name}
    classes = {root.inflection} if root.is_guessed else listed
    return [analysis] + [
        replace(other, morphs=tuple(root if morph.kind == "root" else morph for morph in other.morphs))
        for other in others
        if _shape(other) == _shape(spelled) and (other.root.id == root.id or _has_class(other.root, classes))
    ]


def _has_class(root: Morph, classes: set[str]) -> bool:
    return root.is_guessed and root.inflection in classes


def _shape(analysis: Analysis) -> list[tuple[str, str]]:
    return [(morph.slot, morph.surface) for morph in analysis.morphs]
