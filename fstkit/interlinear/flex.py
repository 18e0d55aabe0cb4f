"""Reading FLEx's interlinear texts (`.flextext`). `--tier gloss=ru` and `--tier translation=en` choose languages."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from fstkit.files.safe_xml import Element, XmlSpelling, parse_xml
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.document import Document, Input, Revisions, milliseconds, one_line, unpack_note
from fstkit.interlinear.flex_items import GUESS, WritingSystems, is_guess, item_text, items, read_word, value
from fstkit.interlinear.flex_writing import declare_languages, revise_phrase
from fstkit.interlinear.marks import CONFIDENCE, with_packed_marks
from fstkit.interlinear.sentence import Guessed, Layout, Sentence, Word

PHRASES = ".//phrases/*[words or item]"


def _parse(source: Input) -> Element:
    return parse_xml(source.text, source.path, "document", "Export the file from FLEx again.", keep_spaces=True)


def read(source: Input) -> Document:
    root = _parse(source)
    names = _languages(root, source)
    languages = WritingSystems.named(names)
    sentences = [_sentence(phrase, languages, source) for phrase in root.xpath(PHRASES)]
    spelling: XmlSpelling | None = None

    def revise(revisions: Revisions, conventions: Conventions) -> str:
        nonlocal spelling
        copy = _parse(source)
        spelling = spelling or XmlSpelling(copy, source.text)
        phrases = copy.xpath(PHRASES)
        written = WritingSystems.named({**conventions.layout("flextext").names, **names, "gloss": languages.gloss})
        for number, revision in revisions.items():
            revise_phrase(phrases[number], sentences[number], revision, written)
        for text in copy.xpath("interlinear-text[languages]"):
            declare_languages(text)
        return spelling.serialise(copy)

    return Document(sentences, revise, Layout("flextext", names))


def _languages(root: Element, source: Input) -> dict[str, str]:
    """Return each role's writing system: the user's, the project's, or the one that is used most."""

    def used(path: str) -> Counter[str]:
        return Counter(item.get("lang", "") for item in root.xpath(path) if item_text(item))

    project = source.usual("flextext").names
    found = {
        "words": used(".//words/word/item[@type='txt']") or used(".//item[@type='txt']"),
        "translation": used(".//phrases/*/item[@type='gls']"),
        "gloss": used(".//morph/item[@type='gls']") or used(".//words/word/item[@type='gls']"),
        "pos": used(".//morph/item[@type='msa']") or used(".//words/word/item[@type='pos']"),
    }
    names: dict[str, str] = {}
    for role, counts in found.items():
        # Of two gloss languages that are used as much, that of the translation.
        ranked = sorted(counts, key=lambda language: (-counts[language], language != names.get("translation")))
        usual = project.get(role, "")
        if usual and (usual in counts or not counts or (role == "gloss" and _is_further_gloss(ranked[0], source))):
            ranked.insert(0, usual)
        if role in ("gloss", "translation") and role in source.tiers:
            known = counts + used(".//words/word/item[@type='gls']") if role == "gloss" else counts
            ranked.insert(0, source.named(role, known, f"{role} language") or "")
        if ranked:
            names[role] = ranked[0]
    return names


def _is_further_gloss(language: str, source: Input) -> bool:
    return bool(source.conventions and f"gls:{language}" in source.conventions.learnt_cells)


def _sentence(phrase: Element, languages: WritingSystems, source: Input) -> Sentence:
    elements = phrase.findall("words/word")
    text = value(phrase, "txt", languages.words) or value(phrase, "txt")
    words = [read_word(element, languages) for element in elements]
    notes = []
    for item in phrase.iterchildren("item"):
        kind, language, note = item.get("type", "note"), item.get("lang", ""), one_line(item_text(item))
        if note and kind not in ("txt", "segnum") and (kind, language) != ("gls", languages.translation):
            notes.append(unpack_note(note) if kind == "note" else (f"{kind}-{language}", note))
    marks = dict(notes).get(CONFIDENCE, "")
    if phrase.xpath("words//*[starts-with(@analysisStatus, 'guess')]"):
        marked = with_packed_marks(words, marks)
        has_marks = [item != "_" for item in marks.partition("|")[0].split()] + [False] * len(words)
        words = [_with_status(*parts, languages) for parts in zip(elements, marked, has_marks, strict=False)]
    else:
        words = words or [Word(form) for form in source.items(text, phrase.sourceline)]
    return Sentence(
        tuple(words),
        "  ".join(map(item_text, items(phrase, "gls", languages.translation))).strip(),
        text,
        value(phrase, "segnum"),
        phrase.get("speaker", ""),
        milliseconds(phrase.get("begin-time-offset", "")),
        milliseconds(phrase.get("end-time-offset", "")),
        tuple(note for note in notes if note[0] != CONFIDENCE),
        source.at(phrase.sourceline),
    )


def _with_status(element: Element, word: Word, had_mark: bool, languages: WritingSystems) -> Word:
    """Let FLEx's status decide whether a word is a guess, unless it is a guess of ours that has been edited."""
    morphemes = element.findall("morphemes")
    glosses = [item for morph in element.iterfind("morphemes/morph") for item in items(morph, "gls", languages.gloss)]
    parts = [*morphemes, *(list(filter(item_text, glosses)) or items(element, "gls", languages.gloss))]
    statuses = {part.get("analysisStatus") for part in parts if is_guess(part)}
    is_ours = statuses == {GUESS} and had_mark
    if not statuses or (is_ours and word.confidence is None) or not (word.gloss or word.segmentation):
        return replace(word, confidence=None)
    if is_ours and word.guessed is not Guessed.UNKNOWN:
        return word
    guessed = Guessed.ANALYSIS if any(map(is_guess, morphemes)) else Guessed.GLOSS
    return replace(word, confidence=word.confidence if is_ours else 0.0, guessed=guessed)
