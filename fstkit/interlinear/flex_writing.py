"""Writing FLEx's interlinear texts so that its importer keeps the linguist's glosses, and none of the machine's.

The importer (`BIRDInterlinearImporter.cs` in FieldWorks) takes a word's morphs only if they are `humanApproved`. It
finds a morph's sense only through its `cf`, by the last of its glosses. It takes a word's own gloss unless that is
marked as a guess. When it merges a text, a word whose `guid` it knows keeps the morphs that it had.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from fstkit.errors import bad_input, suggest
from fstkit.files.safe_xml import Element, add, discard, serialise, set_text
from fstkit.interlinear.columns import edges
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.document import Revision, pack_note, unpack_note
from fstkit.interlinear.flex_items import (
    APPROVED,
    BOUND,
    GUESS,
    MORPH_TYPES,
    SENSE,
    WritingSystems,
    is_guess,
    item_text,
    items,
    read_word,
    value,
)
from fstkit.interlinear.marks import CONFIDENCE, packed_marks
from fstkit.interlinear.morph_cells import bare, is_line
from fstkit.interlinear.sentence import GAP, Guessed, Layout, MorphCells, Sentence, Word, is_punctuation

ITEM_ORDER = ("txt", "cf", "hn", "variantTypes", "glsPrepend", "gls", "glsAppend", "msa")
GLOSS_LINE = re.compile(r"\\(g[a-z]{1,2}|gloss[a-z]{1,3})|\\morph-gls-(?P<language>[\w-]+)", re.IGNORECASE)


def _put(parent: Element, kind: str, language: str, text: str, *, guessed: bool = False) -> None:
    """Write an item, into the empty one of its kind if there is one."""
    if text:
        empty = [item for item in items(parent, kind, language) if not item_text(item)]
        item = empty[0] if empty else add(parent, "item", type=kind, lang=language)
        set_text(item, text)
        if guessed:
            item.set("analysisStatus", GUESS)


def _morph_type(morph: MorphCells, is_alone: bool) -> str:
    """Return the type that the project gives a morph, if its joiners allow that, or else the one that they suggest."""
    spelling = "{}".join(edges(morph.form))
    usual = dict(morph.details).get("type:", "")
    if usual and (is_alone or MORPH_TYPES.get(usual, "{}") == spelling or "infix" in usual):
        return usual
    return next((kind for kind, its in MORPH_TYPES.items() if its == spelling), "stem")


def _morph_items(morph: MorphCells, kind: str, languages: WritingSystems) -> dict[str, str]:
    """Return a morph's items by `type:language`."""
    form = "*" + morph.form if kind in BOUND else morph.form
    if "infix" in kind:
        form = MORPH_TYPES[kind].format(form.strip("-"))
    cells = {f"txt:{languages.words}": form}
    for name, text in morph.details:
        if is_line(name) and name[1:] in languages.further:
            cells[f"gls:{languages.further[name[1:]]}"] = text
        elif gloss_line := GLOSS_LINE.fullmatch(name):
            cells["gls:" + (gloss_line["language"] or f"qaa-x-{name[1:].lower()}")] = text
        elif not is_line(name) and name not in ("type:", "guid:"):
            cells.setdefault(name, text)
    before, after = (cells.pop(f"{side}:{languages.gloss}", "") for side in ("glsPrepend", "glsAppend"))
    gloss = morph.gloss
    if gloss.startswith(before) and gloss.endswith(after) and len(gloss) > len(before + after):
        gloss = gloss.removeprefix(before).removesuffix(after)
        cells |= {f"glsPrepend:{languages.gloss}": before, f"glsAppend:{languages.gloss}": after}
    sense = cells.pop(SENSE, "")
    cells.pop(f"gls:{languages.gloss}", "")
    cells[f"gls:{languages.gloss}"] = sense if bare(sense) == gloss else gloss
    if morph.pos and morph.pos not in (text for name, text in cells.items() if name.startswith("msa:")):
        cells[f"msa:{languages.pos}"] = morph.pos
    if gloss and not any(name.startswith("cf:") for name in cells):
        cells[f"cf:{languages.words}"] = form
    return cells


def _rank(name: str) -> int:
    kind = name.partition(":")[0]
    return ITEM_ORDER.index(kind) if kind in ITEM_ORDER else len(ITEM_ORDER)


def _add_morphs(
    element: Element, morphs: Sequence[MorphCells], status: str, is_guessed: bool, languages: WritingSystems
) -> None:
    container = add(element, "morphemes", analysisStatus=status)
    texts = items(element, "txt") + items(element, "punct")
    element.insert(element.index(texts[-1]) + 1 if texts else 0, container)
    for morph in morphs:
        kind, details = _morph_type(morph, len(morphs) == 1), dict(morph.details)
        child = add(container, "morph", type=kind)
        if details.get("type:") == kind and "guid:" in details:  # the type's own identifier
            child.set("guid", details["guid:"])
        cells = _morph_items(morph, kind, languages)
        for name in sorted(cells, key=_rank):
            item, _, language = name.partition(":")
            # Among approved morphs, a `cf` would make FLEx take a guessed sense for an approved one.
            if not (item == "cf" and is_guessed and status == APPROVED and name not in details):
                _put(child, item, language, cells[name], guessed=is_guessed and item == "gls")


def _analyse(
    element: Element, word: Word, morphs: Sequence[MorphCells], status: str, languages: WritingSystems
) -> None:
    """Give a word's element its morphs, and those of its own items that it lacks."""
    is_guessed = word.confidence is not None
    if word.segmentation:
        _add_morphs(element, morphs, status, is_guessed, languages)
    cells = dict(word.record.details if word.record and word.gloss else ())
    if not word.segmentation:
        cells[f"gls:{languages.gloss}"] = word.gloss
    elif not is_guessed and GAP not in word.gloss:
        cells.setdefault(f"gls:{languages.gloss}", word.gloss)
    if not (word.segmentation and any(morph.pos for morph in morphs)):
        cells.setdefault(f"pos:{languages.pos}", word.pos)
    for name, text in cells.items():
        kind, _, language = name.partition(":")
        if kind in ("gls", "pos") and not value(element, kind, language):
            _put(element, kind, language, text, guessed=is_guessed)


def revise_phrase(phrase: Element, old: Sentence, revision: Revision, languages: WritingSystems) -> None:
    if phrase.find("words/word") is None:
        container = phrase.find("words") if phrase.find("words") is not None else add(phrase, "words")
        for word in revision.sentence.words:
            _add_word(container, word, languages)
    written = []
    for element, before, word, is_changed in zip(
        phrase.findall("words/word"), old.words, revision.sentence.words, revision.changed, strict=True
    ):
        if is_changed:
            _revise_word(element, before, word, languages)
        elif word.confidence is None:
            _approve_corrected(element, word, languages)
        as_read = read_word(element, languages)
        written.append(replace(word, segmentation=as_read.segmentation, gloss=as_read.gloss))
    for note in items(phrase, "note"):
        if unpack_note(item_text(note))[0] == CONFIDENCE:
            discard(note)
    _add_marks(phrase, written, languages)


def _revise_word(element: Element, old: Word, word: Word, languages: WritingSystems) -> None:
    assert word.record
    own_gloss = items(element, "gls", languages.gloss)
    stale = [item for item in own_gloss if item_text(item) == old.gloss or not word.gloss or not word.segmentation]
    stale += [item for item in element.iterchildren("item") if is_guess(item)]
    for part in dict.fromkeys([*element.findall("morphemes"), *stale]):
        discard(part)
    if word.confidence is None:
        element.attrib.pop("guid", None)
    is_cut_by_machine = word.confidence is not None and word.guessed is Guessed.ANALYSIS
    _analyse(element, word, word.record.morphs, GUESS if is_cut_by_machine else APPROVED, languages)


def _approve_corrected(element: Element, word: Word, languages: WritingSystems) -> None:
    """Take the status off a guess that was corrected in the file itself, since its mark is about to go."""
    for part in element.xpath("morphemes[@analysisStatus=$guess] | morphemes//*[@analysisStatus=$guess]", guess=GUESS):
        part.set("analysisStatus", APPROVED)
    if not word.segmentation:
        for item in items(element, "gls", languages.gloss):
            item.attrib.pop("analysisStatus", None)


def _add_word(container: Element, word: Word, languages: WritingSystems) -> Element:
    element = add(container, "word")
    _put(element, "punct" if is_punctuation(word.form) else "txt", languages.words, word.form)
    return element


def _add_marks(phrase: Element, words: Sequence[Word], languages: WritingSystems) -> None:
    if marks := packed_marks(words):
        add(phrase, "item", pack_note(CONFIDENCE, marks), type="note", lang=languages.translation)


def declare_languages(text: Element) -> None:
    """List the writing systems that a text's new items use, which FLEx then offers to add to the project."""
    listed = text.find("languages") if text.find("languages") is not None else add(text, "languages")
    known = {language.get("lang") for language in listed}
    new = [item for item in text.iter("item") if item.sourceline is None]
    vernacular = {item.get("lang") for item in new if item.get("type") in ("txt", "punct", "cf")}
    for language in dict.fromkeys(item.get("lang") for item in new):
        if language not in known:
            add(listed, "language", lang=language, **({"vernacular": "true"} if language in vernacular else {}))


def with_writing_systems(codes: Mapping[str, str], layout: Layout | None) -> Conventions:
    """Return conventions that name a writing system for some roles, or for further lines of a file's `layout`."""
    lines = [line[1:] for line in (layout.lines if layout else ()) if is_line(line)]
    roles = ["words", "gloss", "translation", "pos", *lines]
    names = {name.lstrip("\\"): code for name, code in codes.items()}
    for name, code in names.items():
        if name not in roles:
            raise bad_input(f"`{name}` is neither a role nor a line of this file", suggest(name, roles))
        if not re.fullmatch(r"[A-Za-z]{2,8}(-[A-Za-z0-9]{1,40})*", code):
            raise bad_input(f"`{code}` is not the code of a writing system", "Give one such as `en` or `qaa-x-kal`.")
    return Conventions({"flextext": Layout("flextext", names)})


def write(sentences: Sequence[Sentence], conventions: Conventions) -> str:
    own = next((one.layout.names for one in sentences if one.layout and one.layout.format == "flextext"), {})
    languages = WritingSystems.named({**own, **conventions.layout("flextext").names})
    root = add(None, "document", version="2")
    text = add(root, "interlinear-text")
    paragraphs = add(text, "paragraphs")
    for sentence in sentences:
        known = {"begin-time-offset": sentence.start, "end-time-offset": sentence.end, "speaker": sentence.speaker}
        attributes = {name: str(value) for name, value in known.items() if value not in (None, "")}
        phrase = add(add(add(paragraphs, "paragraph"), "phrases"), "phrase", **attributes)
        _put(phrase, "txt", languages.words, sentence.text)
        _put(phrase, "segnum", languages.gloss, sentence.id)
        words = add(phrase, "words")
        for word in sentence.words:
            status = APPROVED if word.confidence is None else GUESS
            _analyse(_add_word(words, word, languages), word, conventions.converted(word), status, languages)
        _put(phrase, "gls", languages.translation, sentence.translation)
        for note in sentence.notes:
            add(phrase, "item", pack_note(*note), type="note", lang=languages.translation)
        _add_marks(phrase, sentence.words, languages)
    declare_languages(text)
    return serialise(root)
