"""The XML of the Pangloss Collection: sentences `S` of words `W` of morphs `M`, each with a `FORM` and a `TRANSL`.

`--tier gloss=fr` and `--tier translation=en` choose languages, and `--tier text=phono` a kind of transcription.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from fstkit.files.safe_xml import Element, parse_xml
from fstkit.interlinear.columns import assemble, group, spoken_form
from fstkit.interlinear.document import Document, Input, milliseconds, one_line
from fstkit.interlinear.sentence import MorphCells, Sentence, Word

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class Choices(NamedTuple):
    """The kind of `FORM`, and the languages of `TRANSL`, that are read."""

    text: str
    gloss: str
    translation: str


def read(source: Input) -> Document:
    name = re.search(r"<(TEXT|WORDLIST|ARCHIVE)\b", source.text)
    root = parse_xml(source.text, source.path, name[1] if name else "TEXT", "Download it again.", keep_spaces=True)

    def chosen(role: str, path: str, attribute: str, kind: str) -> str:
        counts = Counter(element.get(attribute, "") for element in root.xpath(path) if _text(element))
        return source.named(role, counts, kind) or max(counts, key=counts.__getitem__, default="")

    choices = Choices(
        chosen("text", ".//FORM", "kindOf", "kind of transcription"),
        chosen("gloss", ".//W/TRANSL | .//M/TRANSL", LANGUAGE, "gloss language"),
        chosen("translation", ".//S/TRANSL", LANGUAGE, "translation language"),
    )
    # Each entry of a word list is a sentence of its own.
    return Document([_sentence(element, choices, source) for element in root.xpath(".//S | //WORDLIST/W")])


def _text(element: Element) -> str:
    return one_line("".join(element.itertext()))


def _form(element: Element, choices: Choices) -> str:
    forms = sorted(element.iterchildren("FORM"), key=lambda form: form.get("kindOf", "") != choices.text)
    return next(filter(None, map(_text, forms)), "")


def _translations(element: Element, language: str) -> list[str]:
    found = element.iterchildren("TRANSL")
    return [text for one in found if one.get(LANGUAGE, language) == language and (text := _text(one))]


def _cells(element: Element, choices: Choices) -> MorphCells:
    gloss = next(iter(_translations(element, choices.gloss)), "")
    return MorphCells(_form(element, choices), gloss, element.get("class", ""))


def _word(element: Element, choices: Choices) -> Word:
    own = _cells(element, choices)
    word = assemble(own.form, [_cells(morph, choices) for morph in element.iterchildren("M")])
    return replace(word, form=own.form or spoken_form(word), gloss=word.gloss or own.gloss, pos=word.pos or own.pos)


def _words(element: Element, choices: Choices) -> list[Word]:
    words = [_word(word, choices) for word in element.iter("W")]
    if not words:
        morphs = [_cells(morph, choices) for morph in element.iterchildren("M")]
        words = [assemble("", morphs[run.start : run.stop]) for run in group([morph.form for morph in morphs])]
        words = [replace(word, form=spoken_form(word)) for word in words]
    return [word for word in words if word.form or word.gloss]


def _sentence(element: Element, choices: Choices, source: Input) -> Sentence:
    text, audio = _form(element, choices), element.find("AUDIO")
    words = _words(element, choices) or [Word(form) for form in source.items(text, element.sourceline)]
    start, end = (None if audio is None else milliseconds(audio.get(side, ""), 1000) for side in ("start", "end"))
    notes = [("note", note.get("message") or _text(note)) for note in element.iterchildren("NOTE")]
    if element.tag == "S":
        others = [one for one in element.iterchildren("TRANSL") if one.get(LANGUAGE) not in (None, choices.translation)]
        notes += [(f"translation-{one.get(LANGUAGE)}", _text(one)) for one in others]
    notes += [(one.get("kindOf", "form"), _text(one)) for one in element.iterchildren("FORM") if _text(one) != text]
    return Sentence(
        tuple(words),
        "  ".join(_translations(element, choices.translation)) if element.tag == "S" else "",
        text,
        element.get("id", ""),
        element.get("who", ""),
        start,
        end,
        tuple(note for note in notes if note[1]),
        source.at(element.sourceline),
    )
