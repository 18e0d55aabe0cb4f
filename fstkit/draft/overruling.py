"""Laying what dictionaries state over a sketch. A statement goes before what was inferred."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fstkit.draft.gloss_categories import NOMINAL, VERBAL, category_of, slot_name, unused_name
from fstkit.draft.letter_finding import plain_form
from fstkit.draft.sketch import ROOT, DraftMorph, Finding, InflectionClass, Lexeme, Sketch, Slot, SlotPlace, WordClass
from fstkit.draft.stated import FROM_DICTIONARY, StatedAffix, StatedRoot, Statements, gloss_key

UNCLASSED = "word"


def overrule(sketch: Sketch, statements: Statements) -> None:
    """Correct the sketch's roots and morphs by the dictionaries', and add those that it lacks."""
    inferred: defaultdict[str, list[Lexeme]] = defaultdict(list)
    for root in sketch.roots:
        inferred[root.headword].append(root)
    # What the texts have not shown is rarer than all that they have.
    weight = max((root.weight for root in sketch.roots), default=0.0)
    lexemes = [_add_root(sketch, root, inferred[root.lexeme.headword], weight) for root in statements.roots]
    stated: set[int] = set()
    for affix in statements.affixes:
        _add_affix(sketch, affix, stated)
    for lexeme, entry in zip(lexemes, statements.roots, strict=True):
        _add_parsed_forms(sketch, lexeme, entry)
    if any(morph.template for slot in sketch.slots.values() for morph in slot.morphs):
        sketch.depth = sketch.depth or 2
    sketch.roots.sort(key=lambda root: root.headword)
    sketch.unexplained += statements.unusable


def _add_root(sketch: Sketch, root: StatedRoot, rivals: Sequence[Lexeme], weight: float) -> Lexeme:
    stated = root.lexeme
    if stated.inflection:
        sketch.classes.setdefault(stated.inflection, InflectionClass(evidence=FROM_DICTIONARY))
    # A root of a paradigm table has no gloss but its headword.
    known = next((rival for rival in rivals if gloss_key(rival.gloss) in root.glosses), None)
    known = known or next((rival for rival in rivals if rival.gloss == rival.headword), None)
    if not known:
        known = replace(stated, templates=list(stated.templates or [UNCLASSED]), weight=weight)
        if rivals and rivals[0].shapes and rivals[0].templates == known.templates and not stated.variants:
            known = replace(rivals[0], gloss=stated.gloss, weight=weight) if len(stated.shapes) == 1 else known
        sketch.roots.append(known)
    else:
        known.gloss = known.gloss if known.gloss != known.headword else stated.gloss
        known.templates = list(dict.fromkeys(known.templates + stated.templates))
        seen = known.shapes + known.variants
        if any(shape.environment for shape in stated.shapes):
            known.shapes, known.free = stated.shapes, False
            known.variants = [one for one in seen if all(one.form != shape.form for shape in stated.shapes)]
        known.variants = known.variants + [one for one in stated.variants if one not in seen]
        if stated.inflection and not _has_morphs(sketch, known.inflection, stated.inflection):
            sketch.classes[stated.inflection].like = known.inflection
        known.inflection = stated.inflection or known.inflection
    for name in known.templates:
        _template(sketch, name)
    return known


def _has_morphs(sketch: Sketch, inferred: str, stated: str) -> bool:
    """Say whether a stated class needs nothing from the class that was inferred for one of its roots."""
    served = (name for slot in sketch.slots.values() for morph in slot.morphs for name in morph.classes)
    return not inferred or inferred == stated or bool(sketch.classes[stated].like) or stated in served


def _template(sketch: Sketch, name: str) -> WordClass:
    return sketch.templates.setdefault(name, WordClass([SlotPlace(ROOT)], FROM_DICTIONARY))


def _add_affix(sketch: Sketch, affix: StatedAffix, stated: set[int]) -> None:
    """Add an affix to the slot that has its gloss, or else to the one that is stated or is of its category."""
    morph = replace(affix.morph)
    if _is_glossed_twice(sketch, morph):
        return
    for name in morph.classes:
        sketch.classes.setdefault(name, InflectionClass(evidence=FROM_DICTIONARY))
    if morph.template:
        _template(sketch, morph.template)
    named = _named_hosts(sketch, affix)
    hosts = named or _inflected_classes(sketch)
    name = _slot_for(sketch, affix, hosts)
    slot = sketch.slots.setdefault(name, Slot(evidence=FROM_DICTIONARY))
    twins = [known for known in slot.morphs if gloss_key(known.gloss) == gloss_key(morph.gloss)]
    morph.gloss = twins[0].gloss if twins else morph.gloss
    morph.weight = twins[0].weight if twins else max((known.weight for known in slot.morphs), default=0.0)
    forms = _forms(morph)
    is_conditioned = any(shape.environment for shape in morph.shapes) or bool(morph.classes or morph.template)
    inferred = [twin for twin in twins if id(twin) not in stated]
    if is_conditioned:
        # Only shapes that the dictionary does not speak of stay beside it.
        for twin in inferred:
            twin.shapes = [s for s in twin.shapes if (s.prefix, s.infix, s.suffix) not in forms]
        slot.morphs = [known for known in slot.morphs if known.shapes]
    elif twins:
        known_forms = set().union(*map(_forms, twins))
        morph.shapes = [s for s in morph.shapes if (s.prefix, s.infix, s.suffix) not in known_forms]
    if morph.shapes:
        slot.morphs.append(morph)
        stated.add(id(morph))
    if twins and not (affix.host and named):
        return
    for host in hosts:
        places = _template(sketch, host).places
        if all(place.slot != name for place in places):
            root = places.index(SlotPlace(ROOT))
            is_inner = bool(morph.template)
            inner, outer = (root, 0) if affix.is_prefix else (root + 1, len(places))
            places.insert(inner if is_inner else outer, SlotPlace(name, optional=True))


def _forms(morph: DraftMorph) -> set[tuple[str, str, str]]:
    return {(shape.prefix, shape.infix, shape.suffix) for shape in morph.shapes}


def _is_glossed_twice(sketch: Sketch, morph: DraftMorph) -> bool:
    """Say whether the texts have a circumfix already, as a prefix and a suffix."""
    if not all(shape.prefix and shape.suffix for shape in morph.shapes):
        return False
    morphs = (known for slot in sketch.slots.values() for known in slot.morphs)
    twins = (known for known in morphs if gloss_key(known.gloss) == gloss_key(morph.gloss))
    sides = {(bool(shape.prefix), bool(shape.suffix)) for twin in twins for shape in twin.shapes}
    return sides >= {(True, False), (False, True)}


def _inflected_classes(sketch: Sketch) -> list[str]:
    """Return the word classes but for those that the texts show without any affix, unless that is all of them."""
    is_bare = {name: bool(one.evidence.count) and len(one.places) == 1 for name, one in sketch.templates.items()}
    return [name for name in is_bare if not is_bare[name]] or list(is_bare)


def _named_hosts(sketch: Sketch, affix: StatedAffix) -> list[str]:
    """Return the word class that is stated to take an affix, or else those that its gloss suggests."""
    if affix.host in sketch.templates:
        return [affix.host]
    category = category_of(affix.morph.gloss)
    suggested = "verb" if category in VERBAL else "noun" if category in NOMINAL else ""
    # `vt` and `intransitive-verb` are verbs.
    for kind in filter(None, [affix.host, suggested]):
        if found := [name for name in sketch.templates if kind in name.split("-") or _abbreviates(name, kind)]:
            return found
    return []


def _abbreviates(name: str, kind: str) -> bool:
    return kind in ("noun", "verb") and name[0] == kind[0] and len(name.split(".")[0]) <= 2


def _slot_for(sketch: Sketch, affix: StatedAffix, hosts: Sequence[str]) -> str:
    on_side: dict[str, list[str]] = {}
    for host, template in sketch.templates.items():
        root = template.places.index(SlotPlace(ROOT))
        for place in template.places[:root] if affix.is_prefix else template.places[root + 1 :]:
            on_side.setdefault(place.slot, []).append(host)
    gloss = affix.morph.gloss
    for name in on_side:
        if any(gloss_key(morph.gloss) == gloss_key(gloss) for morph in sketch.slots[name].morphs):
            return name
    wanted = affix.slot or category_of(gloss) or ("prefix" if affix.is_prefix else "suffix")
    wanted = "derivation" if affix.morph.template and not affix.slot else wanted
    for name, users in on_side.items():
        is_named_so = wanted in (name, name.rstrip("0123456789"))
        if is_named_so and not set(users).isdisjoint(hosts):
            return name
    return unused_name(wanted or slot_name({gloss: 1}, ()), {*sketch.slots, *sketch.templates})


def _add_parsed_forms(sketch: Sketch, lexeme: Lexeme, root: StatedRoot) -> None:
    """List an irregular form, such as `went`, under the affix that its analysis names by gloss or by shape."""
    morphs = [morph for slot in sketch.slots.values() for morph in slot.morphs] if root.parsed_forms else []
    for form, analysis in root.parsed_forms:
        names = {gloss_key(item) for item in analysis.split()} - {gloss_key(lexeme.headword)}
        named = (m for m in morphs if names and names <= {gloss_key(m.gloss), *map("".join, _forms(m))})
        if morph := next(named, None):
            lexeme.suppletion = {**lexeme.suppletion, morph.gloss: plain_form(form)}
        else:
            sketch.unexplained.append(Finding(form, f"is given as ‘{analysis}’, which names no affix of the draft"))
