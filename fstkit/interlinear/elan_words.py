"""The annotations that make up the words of a sentence in an ELAN file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fstkit.interlinear.columns import assemble, group
from fstkit.interlinear.document import one_line
from fstkit.interlinear.eaf import ASSOCIATION, Annotation, ElanTier
from fstkit.interlinear.elan_tiers import Roles
from fstkit.interlinear.morph_cells import is_line
from fstkit.interlinear.sentence import MorphCells, Word


class WordAnnotations(NamedTuple):
    """A word's annotation, if the file has a tier of words, and those of its morphs."""

    word: Annotation | None
    morphs: Sequence[Annotation]


def value_on(annotation: Annotation, tier: ElanTier | None) -> str:
    own = annotation.children.get(tier) if tier else None
    return " ".join(filter(None, (other.value for other in own or annotation.on(tier))))


def divides(roles: Roles, role: str) -> bool:
    """Say whether a role's tier has an annotation for each word or morph, rather than one line for the sentence."""
    shared = roles["sentence"].line
    return role in roles and any(tier.constraint != ASSOCIATION for tier in roles[role].line if tier not in shared)


def word_places(sentence: Annotation, roles: Roles) -> list[WordAnnotations]:
    def holds_any(annotation: Annotation) -> bool:
        tiers = (roles[role] for role in ("morphs", "gloss", "pos") if role in roles)
        return bool(annotation.value) or any(value_on(annotation, t) for t in tiers if annotation.tier in t.line)

    morphs = roles["morphs"] if divides(roles, "morphs") else None
    words = list(filter(holds_any, sentence.on(roles.get("words"))))
    if words and (not morphs or roles["words"] in morphs.line):
        return [WordAnnotations(word, list(filter(holds_any, word.on(morphs)))) for word in words]
    loose = [morph for morph in sentence.on(morphs) if morph.value]
    return [WordAnnotations(None, loose[run.start : run.stop]) for run in group([morph.value for morph in loose])]


def word_at(place: WordAnnotations, roles: Roles) -> Word:
    tiers = {role: roles[role] for role in ("gloss", "pos") if divides(roles, role)}
    by_morph = {role: tier for role, tier in tiers.items() if roles.get("morphs") in tier.line}
    morphs = []
    for morph in place.morphs:
        gloss, pos = (one_line(value_on(morph, by_morph.get(role))) for role in ("gloss", "pos"))
        details = tuple((role, value_on(morph, tier)) for role, tier in roles.items() if is_line(role))
        morphs.append(MorphCells(one_line(morph.value), gloss, pos, details))
    word = assemble(one_line(place.word.value) if place.word else "", morphs)
    for role, tier in tiers.items():
        if place.word and role not in by_morph:
            whole = assemble("", [MorphCells("", one_line(item.value)) for item in place.word.on(tier)]).gloss
            word = replace(word, gloss=whole) if role == "gloss" else replace(word, pos=whole)
    return word
