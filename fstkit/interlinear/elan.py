"""ELAN files (`.eaf`). The sentences of all speakers are read in the order of time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from fstkit.files.safe_xml import add, parse_xml, serialise
from fstkit.interlinear.columns import MorphCells, assemble, glosses_for, group, take_apart, with_forms
from fstkit.interlinear.document import (
    CONFIDENCE,
    Document,
    Input,
    is_new,
    milliseconds,
    one_line,
    pack_note,
    unpack_note,
    with_confidences,
    write_confidences,
)
from fstkit.interlinear.eaf import ASSOCIATION, SUBDIVISION, Annotation, Eaf, ElanTier, enclosing
from fstkit.interlinear.elan_tiers import TIME, Roles, find_roles, label
from fstkit.interlinear.sentence import UNALIGNED, Sentence, Word, line_up

# The name, parent and constraint of the tier that is made for each role.
NEW_TIERS = {
    "text": ("tx", "sentence", ASSOCIATION),
    "words": ("wd", "sentence", SUBDIVISION),
    "morphs": ("mb", "words", SUBDIVISION),
    "gloss": ("ge", "morphs", ASSOCIATION),
    "pos": ("ps", "morphs", ASSOCIATION),
    "translation": ("ft", "sentence", ASSOCIATION),
    "notes": ("note", "sentence", SUBDIVISION),
    "confidence": (CONFIDENCE, "sentence", ASSOCIATION),
    "time": (TIME, "sentence", ASSOCIATION),
}
SCHEMA = {
    "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd"
}


class WordAnnotations(NamedTuple):
    """A word's annotation, if the file has a tier of words, and those of its morphs."""

    word: Annotation | None
    morphs: Sequence[Annotation]


def _load(source: Input) -> tuple[Eaf, list[tuple[Annotation, Roles]]]:
    eaf = Eaf(parse_xml(source.text, source.path, "ANNOTATION_DOCUMENT", "Export the file from ELAN again."), source)
    found = []
    for roles in find_roles(eaf, source):
        anchor, translation = roles["sentence"], roles.get("translation")
        if translation and translation.line[-1] is not anchor.line[-1]:
            for annotation, sentence in zip(translation.annotations, enclosing(translation, anchor), strict=True):
                if sentence:
                    sentence.children[translation].append(annotation)
        found += [(annotation, roles) for annotation in anchor.annotations]
    return eaf, sorted(found, key=lambda item: _start(item[0]))


def _start(annotation: Annotation) -> int:
    return _start(annotation.parent) if annotation.start is None and annotation.parent else annotation.start or 0


def read(source: Input) -> Document:
    sentences = [_sentence(annotation, roles, source) for annotation, roles in _load(source)[1]]
    sentences = _mark_miscut(sentences)

    def fill(glossed: Sequence[Sentence]) -> str:
        eaf, found = _load(source)
        segmented = any(word.segmentation for sentence in glossed for word in sentence.words)
        for (annotation, roles), old, new in zip(found, sentences, glossed, strict=True):
            if any(map(is_new, old.words, new.words)):
                _fill(eaf, annotation, roles, old, new, segmented)
        return serialise(eaf.close())

    return Document(sentences, fill)


def _mark_miscut(sentences: list[Sentence]) -> list[Sentence]:
    """An import from Toolbox that miscounts columns leaves several words in one annotation, and none in the next."""

    def spills(sentence: Sentence) -> bool:
        return any(" " in word.form and " " in word.segmentation for word in sentence.words)

    def is_suspect(sentence: Sentence) -> bool:
        return sentence.lined_up and (spills(sentence) or any(" " in w.gloss or not w.gloss for w in sentence.words))

    if sum(map(spills, sentences)) < max(3, len(sentences) / 3):
        return sentences
    return [replace(one, notes=(*one.notes, UNALIGNED)) if is_suspect(one) else one for one in sentences]


def _value(annotation: Annotation, tier: ElanTier | None) -> str:
    own = annotation.children.get(tier) if tier else None
    return " ".join(filter(None, (other.value for other in own or annotation.on(tier))))


def _divides(roles: Roles, role: str) -> bool:
    """Say whether a role's tier has an annotation for each word or morph, rather than one line for the sentence."""
    shared = roles["sentence"].line
    return role in roles and any(tier.constraint != ASSOCIATION for tier in roles[role].line if tier not in shared)


def _places(sentence: Annotation, roles: Roles) -> list[WordAnnotations]:
    def holds_any(annotation: Annotation) -> bool:
        tiers = (roles[role] for role in ("morphs", "gloss", "pos") if role in roles)
        return bool(annotation.value) or any(_value(annotation, t) for t in tiers if annotation.tier in t.line)

    morphs = roles["morphs"] if _divides(roles, "morphs") else None
    words = list(filter(holds_any, sentence.on(roles.get("words"))))
    if words and (not morphs or roles["words"] in morphs.line):
        return [WordAnnotations(word, list(filter(holds_any, word.on(morphs)))) for word in words]
    loose = [morph for morph in sentence.on(morphs) if morph.value]
    return [WordAnnotations(None, loose[run.start : run.stop]) for run in group([morph.value for morph in loose])]


def _word(place: WordAnnotations, roles: Roles) -> Word:
    tiers = {role: roles[role] for role in ("gloss", "pos") if _divides(roles, role)}
    by_morph = {role: tier for role, tier in tiers.items() if roles.get("morphs") in tier.line}
    morphs = [
        MorphCells(one_line(morph.value), *(one_line(_value(morph, by_morph.get(role))) for role in ("gloss", "pos")))
        for morph in place.morphs
    ]
    word = assemble(one_line(place.word.value) if place.word else "", morphs)
    for role, tier in tiers.items():
        if place.word and role not in by_morph:
            whole = assemble("", [MorphCells("", one_line(item.value)) for item in place.word.on(tier)]).gloss
            word = replace(word, gloss=whole) if role == "gloss" else replace(word, pos=whole)
    return word


def _sentence(annotation: Annotation, roles: Roles, source: Input) -> Sentence:
    def value(role: str) -> str:
        return _value(annotation, roles.get(role))

    text, places = one_line(value("text")), _places(annotation, roles)
    words = tuple(_word(place, roles) for place in places)
    if places and not places[0].word:
        words = with_forms(words, text)
    lines = ["" if _divides(roles, role) else value(role) for role in ("morphs", "gloss", "pos")]
    if not places or any(lines):
        own = Sentence(words)
        forms, *items = (source.items(line, annotation.element.sourceline) for line in (text, *lines))
        tiers = (line or own.line(tier) for line, tier in zip(items, ("segmentation", "gloss", "pos"), strict=True))
        words = line_up(own.line("form") or forms, *tiers)
    start, end = annotation.start, annotation.end
    if value("time"):
        start, end = map(milliseconds, value("time").partition("-")[::2])
    return Sentence(
        with_confidences(words, value("confidence")),
        value("translation"),
        text,
        one_line(value("id")),
        annotation.tier.speaker,
        start,
        end,
        tuple(_notes(annotation, roles)),
        source.at(annotation.element.sourceline),
    )


def _notes(sentence: Annotation, roles: Roles) -> Iterator[tuple[str, str]]:
    """Yield what the tiers without a role hold for a sentence, or for an annotation above it."""
    above: Annotation | None = sentence
    while above:
        for tier, children in above.children.items():
            if tier not in roles.values() and tier not in sentence.tier.line:
                yield from (unpack_note(one_line(child.value), label(tier.name)) for child in children if child.value)
        above = above.parent


def _tier(eaf: Eaf, roles: Roles, role: str) -> ElanTier:
    """Return the tier for a role, made if the speaker has none."""
    if role not in roles:
        name, parent, constraint = NEW_TIERS[role]
        above = roles.get(parent) or roles["words"]
        roles[role] = eaf.add_tier(name, roles["sentence"].speaker, above, constraint)
    return roles[role]


def _put(eaf: Eaf, tier: ElanTier, values: list[str], near: Annotation) -> list[Annotation]:
    """Write values on a tier, under `near` or under the annotation beside it that the tier depends on."""
    assert tier.parent
    parents = near.on(tier.parent) or _put(eaf, tier.parent, [""], near)
    return eaf.put(tier, values, parents[0])


def _fill(eaf: Eaf, sentence: Annotation, roles: Roles, old: Sentence, new: Sentence, segmented: bool) -> None:
    by_line = [role for role in ("morphs", "gloss") if role in roles and not _divides(roles, role)]
    if by_line:
        if "gloss" not in roles:
            roles["gloss"] = eaf.add_tier("ge", sentence.tier.speaker, roles["sentence"], ASSOCIATION)
        for role, tier in (("morphs", "segmentation"), ("gloss", "gloss")):
            if role in roles and new.line(tier) != old.line(tier):
                _put(eaf, roles[role], [" ".join(new.line(tier))], sentence)
    else:
        places = _places(sentence, roles) or _divide(eaf, sentence, roles, new)
        if segmented and not {"morphs", "gloss"} & set(roles):
            _tier(eaf, roles, "morphs")
        for place, before, after in zip(places, old.words, new.words, strict=True):
            if is_new(before, after):
                _gloss(eaf, place, roles, after)
    _put(eaf, _tier(eaf, roles, "confidence"), [write_confidences(new.words)], sentence)


def _pieces(word: Word) -> list[MorphCells]:
    return take_apart(replace(word, segmentation=word.segmentation or word.form, pos=""))


def _divide(eaf: Eaf, sentence: Annotation, roles: Roles, glossed: Sentence) -> list[WordAnnotations]:
    """Make the annotations for the words of a sentence that has only its text."""
    if "morphs" in roles and roles.get("words") not in roles["morphs"].line:
        forms = [[morph.form for morph in _pieces(word)] for word in glossed.words]
        made = iter(_put(eaf, roles["morphs"], [form for word in forms for form in word], sentence))
        return [WordAnnotations(None, [next(made) for _ in word]) for word in forms]
    words = _put(eaf, _tier(eaf, roles, "words"), [word.form for word in glossed.words], sentence)
    return [WordAnnotations(word, []) for word in words]


def _gloss(eaf: Eaf, place: WordAnnotations, roles: Roles, word: Word) -> None:
    tier, morphs = _tier(eaf, roles, "gloss"), place.morphs
    if place.word and not morphs and "morphs" in roles:
        whole = roles["morphs"].constraint == ASSOCIATION
        forms = [word.segmentation or word.form] if whole else [morph.form for morph in _pieces(word)]
        morphs = _put(eaf, roles["morphs"], forms, place.word)
    if roles.get("morphs") in tier.line:
        for morph, gloss in zip(morphs, glosses_for([morph.value for morph in morphs], word.gloss), strict=True):
            _put(eaf, tier, [gloss], morph)
    elif place.word:
        _put(eaf, tier, [word.gloss], place.word)


def _keeps_its_times(sentences: Sequence[Sentence]) -> bool:
    """Say whether the sentences have times, are in their order, and have no speaker overlapping themselves."""
    free: dict[str, int] = {}
    for sentence in sentences:
        if sentence.start is None or sentence.end is None:
            return False
        if not free.get(sentence.speaker, 0) <= sentence.start < sentence.end:
            return False
        free[sentence.speaker] = sentence.end
    return all((a.start or 0) < (b.start or 0) for a, b in pairwise(sentences))


def write(sentences: Sequence[Sentence]) -> str:
    """Sentences that cannot be shown at their times get three seconds each, and a tier that holds the true times."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    root = add(None, "ANNOTATION_DOCUMENT", AUTHOR="", DATE=now, FORMAT="3.0", VERSION="3.0", **SCHEMA)
    add(add(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds"), "PROPERTY", "0", NAME="lastUsedAnnotationId")
    order, eaf, timed = add(root, "TIME_ORDER"), Eaf(root, Input("", "")), _keeps_its_times(sentences)
    speakers: dict[str, Roles] = {}
    for number, sentence in enumerate(sentences):
        if sentence.speaker not in speakers:
            speakers[sentence.speaker] = {"sentence": eaf.add_tier("ref", sentence.speaker)}
            for role in ("text", "words", "morphs", "gloss", "pos", "translation"):
                _tier(eaf, speakers[sentence.speaker], role)
        roles, slots = speakers[sentence.speaker], {}
        times = (sentence.start, sentence.end)
        for side, time in enumerate(times if timed else (3000 * number, 3000 * number + 3000), 1):
            slots[f"TIME_SLOT_REF{side}"] = f"ts{2 * number + side}"
            add(order, "TIME_SLOT", TIME_SLOT_ID=f"ts{2 * number + side}", TIME_VALUE=str(time))
        top = eaf.add_annotation(roles["sentence"], sentence.id, None, **slots)
        _write_sentence(eaf, top, roles, sentence, timed)
    return serialise(eaf.close())


def _write_sentence(eaf: Eaf, top: Annotation, roles: Roles, sentence: Sentence, is_at_its_time: bool) -> None:
    by_role = {
        "text": [sentence.text],
        "translation": [sentence.translation],
        "notes": [pack_note(*note) for note in sentence.notes],
        "confidence": [write_confidences(sentence.words)],
    }
    if not is_at_its_time:
        by_role["time"] = ["-".join("" if time is None else str(time) for time in (sentence.start, sentence.end))]
    for role, values in by_role.items():
        if any(values):
            eaf.put(_tier(eaf, roles, role), values, top)
    for word in sentence.words:
        parent = eaf.add_annotation(roles["words"], word.form, top)
        for morph in take_apart(word):
            below = eaf.add_annotation(roles["morphs"], morph.form, parent)
            for role, value in (("gloss", morph.gloss), ("pos", morph.pos)):
                if value:
                    eaf.put(roles[role], [value], below)
