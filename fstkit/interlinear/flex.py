"""FLEx interlinear texts (`.flextext`). `--tier gloss=ru` and `--tier translation=en` choose writing systems."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from fstkit.files.safe_xml import Element, add, parse_xml, serialise, set_text
from fstkit.interlinear.columns import JOINERS, MorphCells, assemble, glosses_for, take_apart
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
from fstkit.interlinear.inventory import Inventory
from fstkit.interlinear.sentence import Sentence, Word, is_punctuation

# FLEx's own mark for an analysis that nobody has approved.
GUESS = "guessByStatisticalAnalysis"
PHRASES = ".//phrases/*[words or item]"
AFFIXES = {"prefix": "{}-", "suffix": "-{}", "proclitic": "{}=", "enclitic": "={}"}


class Languages(NamedTuple):
    """The writing systems that are read and written."""

    text: str = "und"
    gloss: str = "en"
    translation: str = "en"


def read(source: Input) -> Document:
    root = parse_xml(source.text, source.path, "document", "Export the file from FLEx again.")
    languages = _languages(root, source)
    sentences = [_sentence(phrase, languages, source) for phrase in root.xpath(PHRASES)]

    def fill(glossed: Sequence[Sentence]) -> str:
        copy = deepcopy(root.getroottree()).getroot()
        for phrase, old, new in zip(copy.xpath(PHRASES), sentences, glossed, strict=True):
            if any(map(is_new, old.words, new.words)):
                _fill(phrase, old, new, languages)
        return serialise(copy)

    return Document(sentences, fill)


def _languages(root: Element, source: Input) -> Languages:
    def used(path: str) -> list[str]:
        counts = Counter(item.get("lang", "") for item in root.xpath(path) if (item.text or "").strip())
        return [language for language, _ in counts.most_common()]

    glosses = used(".//morph/item[@type='gls']") + used(".//words/word/item[@type='gls']")
    translations = used(".//phrases/*/item[@type='gls']")
    gloss = source.named("gloss", glosses, "gloss language") or [*glosses, *translations, "en"][0]
    translation = source.named("translation", translations, "translation language") or [*translations, gloss][0]
    return Languages([*used(".//item[@type='txt']"), "und"][0], gloss, translation)


def _items(parent: Element, kind: str, language: str | None = None) -> list[Element]:
    items = parent.iterchildren("item")
    return [item for item in items if item.get("type") == kind and language in (None, item.get("lang", ""))]


def _value(parent: Element, kind: str, language: str | None = None) -> str:
    return next((text for item in _items(parent, kind, language) if (text := one_line(item.text or ""))), "")


def _morph(element: Element, language: str) -> MorphCells:
    form = _value(element, "txt")
    if form and form == form.strip(JOINERS):
        form = AFFIXES.get(element.get("type"), "{}").format(form)
    return MorphCells(form, _value(element, "gls", language), _value(element, "msa"))


def _word(element: Element, language: str) -> Word:
    form = _value(element, "txt") or _value(element, "punct")
    word = assemble(form, [_morph(morph, language) for morph in element.iterfind("morphemes/morph")])
    return replace(word, gloss=word.gloss or _value(element, "gls", language), pos=word.pos or _value(element, "pos"))


def _sentence(phrase: Element, languages: Languages, source: Input) -> Sentence:
    elements = phrase.findall("words/word")
    text = _value(phrase, "txt")
    words = [_word(element, languages.gloss) for element in elements]
    words = words or [Word(form) for form in source.items(text, phrase.sourceline)]
    notes = []
    for item in phrase.iterchildren("item"):
        kind, language, value = item.get("type", "note"), item.get("lang", ""), one_line(item.text or "")
        if value and kind not in ("txt", "segnum") and (kind, language) != ("gls", languages.translation):
            notes.append(unpack_note(value) if kind == "note" else (f"{kind}-{language}", value))
    # A gloss that has since been approved in FLEx has lost its mark, and is the linguist's.
    marked = with_confidences(words, dict(notes).get(CONFIDENCE, ""))
    for at, element in enumerate(elements):
        if marked[at].confidence is not None and element.xpath(".//*[starts-with(@analysisStatus, 'guess')]"):
            words[at] = marked[at]
    return Sentence(
        tuple(words),
        "  ".join((item.text or "").strip() for item in _items(phrase, "gls", languages.translation)).strip(),
        text,
        _value(phrase, "segnum"),
        phrase.get("speaker", ""),
        milliseconds(phrase.get("begin-time-offset", "")),
        milliseconds(phrase.get("end-time-offset", "")),
        tuple(note for note in notes if note[0] != CONFIDENCE),
        source.at(phrase.sourceline),
    )


def _put(parent: Element, kind: str, language: str, text: str, guessed: bool = False) -> None:
    """Write an item, into the empty one of its kind if there is one."""
    if text:
        empty = [item for item in _items(parent, kind, language) if not (item.text or "").strip()]
        item = empty[0] if empty else add(parent, "item", type=kind, lang=language)
        set_text(item, text)
        if guessed:
            item.set("analysisStatus", GUESS)


def _fill(phrase: Element, old: Sentence, new: Sentence, languages: Languages) -> None:
    if phrase.find("words/word") is None:
        container = phrase.find("words") if phrase.find("words") is not None else add(phrase, "words")
        for word in old.words:
            _put(add(container, "word"), "txt", languages.text, word.form)
    for element, before, after in zip(phrase.findall("words/word"), old.words, new.words, strict=True):
        if not is_new(before, after) or _items(element, "punct"):
            continue
        if before.segmentation:
            morphs = element.findall("morphemes/morph")
            forms = [_morph(morph, languages.gloss).form for morph in morphs]
            for morph, gloss in zip(morphs, glosses_for(forms, after.gloss), strict=True):
                _put(morph, "gls", languages.gloss, gloss.strip(JOINERS) or gloss, guessed=True)
        else:
            keep_morphs = element.find("morphemes") is not None
            _analyse(element, replace(after, pos="", segmentation="" if keep_morphs else after.segmentation), languages)
    for note in _items(phrase, "note"):
        if unpack_note(note.text or "")[0] == CONFIDENCE:
            phrase.remove(note)
    _put(phrase, "note", languages.translation, pack_note(CONFIDENCE, write_confidences(new.words)))


def _analyse(element: Element, word: Word, languages: Languages) -> None:
    guessed = word.confidence is not None
    if not word.segmentation:
        _put(element, "gls", languages.gloss, word.gloss, guessed)
        _put(element, "pos", languages.gloss, word.pos)
        return
    container = add(element, "morphemes", **({"analysisStatus": GUESS} if guessed else {}))
    for kind, morph in _typed(take_apart(word)):
        child = add(container, "morph", type=kind)
        _put(child, "txt", languages.text, morph.form)
        _put(child, "gls", languages.gloss, morph.gloss, guessed)
        _put(child, "msa", languages.gloss, morph.pos)


def _typed(morphs: Sequence[MorphCells]) -> list[tuple[str, MorphCells]]:
    """Give morphs FLEx's types. The stem is the first with a lexical gloss, and prefixes point to it."""
    if len(morphs) == 1:
        return [("stem", morphs[0])]
    stem = next((at for at, morph in enumerate(morphs) if Inventory().lexical(morph.gloss)), 0)
    typed = []
    for at, morph in enumerate(morphs):
        form, gloss, pos = (cell.lstrip(JOINERS) if at else cell for cell in morph)
        if at < stem:
            form += morphs[at + 1].form[0]
            kind = "proclitic" if form.endswith("=") else "prefix"
        elif at > stem:
            form = morph.form
            kind = "enclitic" if form.startswith("=") else "suffix"
        else:
            kind = "stem"
        typed.append((kind, MorphCells(form, gloss, pos)))
    return typed


def write(sentences: Sequence[Sentence]) -> str:
    root, languages = add(None, "document", version="2"), Languages()
    paragraphs = add(add(root, "interlinear-text"), "paragraphs")
    for sentence in sentences:
        known = {"begin-time-offset": sentence.start, "end-time-offset": sentence.end, "speaker": sentence.speaker}
        attributes = {name: str(value) for name, value in known.items() if value not in (None, "")}
        phrase = add(add(add(paragraphs, "paragraph"), "phrases"), "phrase", **attributes)
        _put(phrase, "txt", languages.text, sentence.text)
        _put(phrase, "segnum", languages.gloss, sentence.id)
        words = add(phrase, "words")
        for word in sentence.words:
            element = add(words, "word")
            _put(element, "punct" if is_punctuation(word.form) else "txt", languages.text, word.form)
            _analyse(element, word, languages)
        _put(phrase, "gls", languages.translation, sentence.translation)
        notes = list(sentence.notes)
        if confidences := write_confidences(sentence.words):
            notes.append((CONFIDENCE, confidences))
        for name, value in notes:
            add(phrase, "item", pack_note(name, value), type="note", lang=languages.translation)
    return serialise(root)
