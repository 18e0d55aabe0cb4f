"""Which tier of an ELAN file plays which role, for each speaker: found from the tiers' names, types and parents."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from fstkit.errors import suggest
from fstkit.interlinear.document import Input
from fstkit.interlinear.eaf import ASSOCIATION, SUBDIVISION, Eaf, ElanTier
from fstkit.interlinear.marks import CONFIDENCE
from fstkit.interlinear.sentence import Layout

TIME = "fstkit-time"
TEXT = "tx|txt|text|or|po|orth.*|transcri.*|trs|utterances?|sentences?|phrase-txt|t"
# Patterns for each role, best first. `phrase-gls` and its like are the names that FLEx exports.
NAMES = {
    "confidence": CONFIDENCE,
    "time": TIME,
    "id": "ref|id|reference|phrase-segnum",
    "translation": "ft|fte|fe|phrase-gls|(free.?)?translations?|eng|english|tr|ftn|fn|f",
    "gloss": "ge|morph-gls|gl|gls|gloss(es)?|g|gn|word-gls",
    "pos": "ps|morph-msa|pos|word-pos|p",
    "morphs": "mb|morph-txt|mr|m|morph(eme)?s?",
    "text": TEXT,
    "words": "wd|word-txt|words?|tokens?|mot|w|" + TEXT,
}
Roles = dict[str, ElanTier]
"""The tiers of one speaker. A further tier of the morphs has its name for a role, after a backslash."""
REMEDY = "Name the tiers, without their speaker: `--tier words=wd --tier morphs=mb --tier gloss=ge`."


def label(name: str) -> str:
    """Return a tier's name without its speaker or language: `ge@Ann`, `Ann_morph-gls-en`."""
    exported = re.search(r"(phrase|word|morph)-[a-z]+", name)
    return exported[0] if exported else name.partition("@")[0].strip()


def own_name(tier: ElanTier) -> str:
    """Return a tier's name without its speaker: `ge`, `morph-gls-en`."""
    exported = re.search(r"(phrase|word|morph)-[a-z]+.*", tier.name)
    return (exported[0] if exported else tier.name).partition("@")[0].strip()


def layout_of(speakers: Sequence[Roles]) -> Layout:
    """Return the names and types of a file's tiers, those of the speaker who has most last."""
    layout = Layout("elan")
    for roles in sorted(speakers, key=len):
        tiers = {role: tier for role, tier in roles.items() if role not in ("sentence", "confidence", "time")}
        below = [role for role, tier in tiers.items() if roles.get("morphs") in tier.line]
        lines = sorted(below, key=lambda role: tiers[role].element.sourceline or 0)
        names = {role: own_name(tier) for role, tier in tiers.items() if role in NAMES}
        layout = layout.updated(Layout("elan", names, tuple(lines), {role: tiers[role].kind for role in tiers}))
    return layout


def find_roles(eaf: Eaf, source: Input) -> list[Roles]:
    """Return the roles under each independent tier that holds speech.

    `sentence` is the tier with an annotation for each.
    """
    for name in source.tiers.values():
        if not any(_is_called(tier, name) for tier in eaf.tiers):
            raise source.error(f"there is no tier `{name}`", suggest(name, (label(tier.name) for tier in eaf.tiers)))
    families: dict[ElanTier, list[ElanTier]] = {}
    for tier in eaf.tiers:
        families.setdefault(tier.line[-1], []).append(tier)
    named = {root: _by_name(family, source) for root, family in families.items()}
    speech = _speech(families, named)
    for root, roles in speech.items():
        _by_structure(roles, families[root], source)
        for tier in families[root]:
            is_of_morphs = tier.constraint == ASSOCIATION and roles.get("morphs") in tier.line[1:]
            if is_of_morphs and tier not in roles.values():
                roles["\\" + own_name(tier)] = tier
        loose = [other for other, its in named.items() if its.get("translation") is other]
        own = [other for other in loose if other.speaker == root.speaker] or loose
        if own:
            roles.setdefault("translation", own[0])
    if not speech:
        raise source.error("no tier holds any text", REMEDY)
    return list(speech.values())


def _speech(families: Mapping[ElanTier, Sequence[ElanTier]], named: Mapping[ElanTier, Roles]) -> dict[ElanTier, Roles]:
    """Choose the independent tiers that hold speech: by their names, or because they are built like one that does."""
    speech = {root: roles for root, roles in named.items() if {"text", "words", "morphs"} & set(roles)}
    none_is_named = not speech
    for root, roles in named.items():
        if root in speech or root in (roles.get("translation"), roles.get("gloss")) or not root.annotations:
            continue
        kinds = {tier.kind for tier in families[root]}
        is_like_others = any(kinds <= {tier.kind for tier in families[other]} for other in speech)
        is_new_speaker = root.speaker not in {other.speaker for other in speech}
        is_divided = any(tier.parent and tier.parent.constraint == SUBDIVISION for tier in families[root])
        if none_is_named or is_divided or (is_like_others and is_new_speaker):
            speech[root] = roles.copy()
    return speech


def _is_called(tier: ElanTier, name: str) -> bool:
    return name.casefold() in (tier.name.casefold(), label(tier.name).casefold(), tier.kind.casefold())


def _by_name(family: Sequence[ElanTier], source: Input) -> Roles:
    roles: Roles = {}
    for role, name in source.tiers.items():
        if called := sorted((t for t in family if _is_called(t, name)), key=lambda t: label(t.name) != label(name)):
            roles[role] = called[0]
    project = source.usual("elan")
    family = [tier for tier in family if "\\" + own_name(tier) not in project.lines or tier in roles.values()]
    for role, name in project.names.items():
        for tier in family:
            if own_name(tier) == name and role not in source.tiers and tier not in roles.values():
                roles.setdefault(role, tier)
    for by_type in (False, True):
        for role, patterns in NAMES.items():
            if role in source.tiers:
                continue
            free = [t for t in family if t not in roles.values() and (role != "text" or t.constraint != SUBDIVISION)]
            if role == "words":
                free = [tier for tier in free if tier.constraint not in ("", ASSOCIATION)]
            for pattern in patterns.split("|"):
                for tier in free:
                    if re.fullmatch(pattern, tier.kind if by_type else label(tier.name), re.IGNORECASE):
                        roles.setdefault(role, tier)
    return roles


def _by_structure(roles: Roles, family: Sequence[ElanTier], source: Input) -> None:
    """Fill in what the names left open."""

    def free(constraint: str, parent: ElanTier | None = None) -> list[ElanTier]:
        tiers = [tier for tier in family if tier.constraint == constraint and tier not in roles.values()]
        return [tier for tier in tiers if parent in (None, tier.parent) and label(tier.name) != "note"]

    if "words" in roles and roles["words"].constraint in ("", ASSOCIATION):
        roles["text"] = roles.pop("words")
    if not {"words", "morphs"} & set(roles) and (divisions := free(SUBDIVISION)):
        roles["words"] = min(divisions, key=lambda tier: len(tier.line))
    if "words" in roles and "morphs" not in roles and (divisions := free(SUBDIVISION, roles["words"])):
        roles["morphs"] = divisions[0]
    smallest = roles.get("morphs") or roles.get("words")
    if smallest and smallest.constraint != ASSOCIATION and "gloss" not in roles:
        further = source.usual("elan").lines
        options = [t for t in free(ASSOCIATION, smallest) if t.annotations and "\\" + own_name(t) not in further]
        if len(options) > 1:
            names = " or ".join(f"`{label(tier.name)}`" for tier in options)
            raise source.error(f"cannot tell whether {names} holds the glosses", REMEDY, smallest.element.sourceline)
        if options:
            roles["gloss"] = options[0]
        elif "words" in roles and "morphs" in roles and "morphs" not in source.tiers and _holds_glosses(smallest):
            roles["gloss"] = roles.pop("morphs")
            if divisions := free(SUBDIVISION, roles["words"]):
                roles["morphs"] = divisions[0]
    divided = [roles[role] for role in ("words", "morphs") if role in roles and roles[role].constraint != ASSOCIATION]
    root = family[0].line[-1]
    roles["sentence"] = (divided[0].parent if divided else roles.get("text")) or root
    if "text" not in roles and roles["sentence"] not in (roles.get("id"), roles.get("morphs")):
        roles["text"] = roles["sentence"]


def _holds_glosses(tier: ElanTier) -> bool:
    """Say whether a tier that is named for morphs has little to do with the letters of its words."""
    pairs = [(a.value.lower().strip("-="), a.parent.value.lower()) for a in tier.annotations if a.parent]
    alike = [morph[:2] in word for morph, word in pairs if morph.isalpha()]
    return sum(alike) < len(alike) / 3
