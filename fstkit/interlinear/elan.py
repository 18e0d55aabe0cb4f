"""Reading ELAN files (`.eaf`). The sentences of all speakers are read in the order of time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from fstkit.files.safe_xml import Element, XmlSpelling, parse_xml
from fstkit.interlinear.columns import with_forms
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.document import Document, Input, Revisions, milliseconds, one_line, unpack_note
from fstkit.interlinear.eaf import Annotation, Eaf, enclosing
from fstkit.interlinear.elan_tiers import Roles, find_roles, label, layout_of
from fstkit.interlinear.elan_words import divides, value_on, word_at, word_places
from fstkit.interlinear.elan_writing import SpeakerTiers
from fstkit.interlinear.marks import with_packed_marks
from fstkit.interlinear.sentence import UNALIGNED, Sentence, line_up


def _parse(source: Input) -> Element:
    remedy = "Export the file from ELAN again."
    return parse_xml(source.text, source.path, "ANNOTATION_DOCUMENT", remedy, keep_spaces=True)


def _load(source: Input) -> tuple[Eaf, list[tuple[Annotation, Roles]]]:
    eaf = Eaf(_parse(source), source)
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
    eaf, found = _load(source)
    sentences = _mark_miscut([_sentence(annotation, roles, source) for annotation, roles in found])
    if not any(sentence.words for sentence in sentences):
        names = ", ".join(dict.fromkeys(f"`{label(tier.name)}`" for tier in eaf.tiers if tier.annotations))
        remedy = "Name the tier that has the sentences or the words: `--tier text=NAME` or `--tier words=NAME`."
        raise source.error(f"found no words (tiers with annotations: {names[:300] or 'none'})", remedy)
    spelling = cache(lambda: XmlSpelling(_parse(source), source.text))

    def revise(revisions: Revisions, conventions: Conventions) -> str:
        eaf, found = _load(source)
        for number, revision in revisions.items():
            annotation, roles = found[number]
            SpeakerTiers(eaf, roles, conventions).revise(annotation, sentences[number], revision)
        return spelling().serialise(eaf.close())

    return Document(sentences, revise, layout_of(list({id(roles): roles for _, roles in found}.values())))


def _mark_miscut(sentences: list[Sentence]) -> list[Sentence]:
    """An import from Toolbox that miscounts columns leaves several words in one annotation, and none in the next."""

    def spills(sentence: Sentence) -> bool:
        return any(" " in word.form and " " in word.segmentation for word in sentence.words)

    def is_suspect(sentence: Sentence) -> bool:
        return sentence.lined_up and (spills(sentence) or any(" " in w.gloss or not w.gloss for w in sentence.words))

    if sum(map(spills, sentences)) < max(3, len(sentences) / 3):
        return sentences
    return [replace(one, notes=(*one.notes, UNALIGNED)) if is_suspect(one) else one for one in sentences]


def _sentence(annotation: Annotation, roles: Roles, source: Input) -> Sentence:
    def value(role: str) -> str:
        return value_on(annotation, roles.get(role))

    text, places = one_line(value("text")), word_places(annotation, roles)
    words = tuple(word_at(place, roles) for place in places)
    if places and not places[0].word:
        words = with_forms(words, text)
    lines = ["" if divides(roles, role) else value(role) for role in ("morphs", "gloss", "pos")]
    if not places or any(lines):
        own = Sentence(words)
        forms, *items = (source.items(line, annotation.element.sourceline) for line in (text, *lines))
        tiers = (line or own.line(tier) for line, tier in zip(items, ("segmentation", "gloss", "pos"), strict=True))
        words = line_up(own.line("form") or forms, *tiers)
    start, end = annotation.start, annotation.end
    if value("time"):
        start, end = map(milliseconds, value("time").partition("-")[::2])
    return Sentence(
        with_packed_marks(words, value("confidence")),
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
