"""CoNLL-U with `MSeg=` and `MGloss=` or `Gloss=` in its last column. Of the tree, only the parts of speech are read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

from fstkit.errors import Source, suggest
from fstkit.files.conllu import ConlluRow, misc_item, misc_items, misc_values, read_conllu, sentence_text, split_comment
from fstkit.interlinear.columns import split_line
from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.document import Document, Input, Revisions, edit_lines, one_line
from fstkit.interlinear.marks import checksum, confidence_text, read_confidence, with_mark
from fstkit.interlinear.sentence import UPOS_DETAIL, WORD_GLOSS_DETAIL, Layout, Sentence, Word, WordRecord

GLOSS_KEYS = ("MGloss", "Gloss")
TRANSLATIONS = [
    re.compile(r"(?i)((text|trans|translation)[-_ \[]?)?(en|eng|engl|english)\]?(_text|_translation)?"),
    re.compile(r"(?i)(free[-_ ])?translation|trans"),
    re.compile(r"text(_[a-z]{2,3}|\[[a-z]{2,3}\])"),
]
"""The names of a comment with the translation: an English one, any one, and one in another language."""


def read(source: Input) -> Document:
    blocks = list(read_conllu(source.text, source.path))
    names = Counter(split_comment(comment)[0] for block in blocks for comment in block.comments)
    named = source.tiers.get("translation")
    translations = [named] if named else _translations(names)
    sentences, word_rows = [], []
    for block in blocks:
        rows = {line: row for line, row in block.rows.items() if row.id.isdigit()}
        if rows:
            words, notes = list(map(_word, rows.values())), list(map(split_comment, block.comments))
            sentences.append(_sentence(words, notes, translations, source.at(block.line)))
            word_rows.append(rows)
    if named and not any(sentence.translation for sentence in sentences):
        known = {key for sentence in sentences for key, _ in sentence.notes}
        raise source.error(f"no sentence has a comment `{named}`", suggest(named, sorted(known)))

    keys = {key for rows in word_rows for row in rows.values() for key in GLOSS_KEYS if f"|{key}=" in "|" + row.misc}
    has_morphs = any(word.segmentation and word.gloss for sentence in sentences for word in sentence.words)
    # Some treebanks keep the morphs' glosses in `Gloss`.
    layout = Layout("conllu", {"gloss": "MGloss" if "MGloss" in keys else "Gloss"} if has_morphs else {})

    def revise(revisions: Revisions, conventions: Conventions) -> str:
        edits = {}
        for number, (sentence, changed) in revisions.items():
            rows = zip(word_rows[number].items(), sentences[number].words, sentence.words, strict=True)
            for (line, row), old, new in compress(rows, changed):
                edits[line] = [str(row._replace(misc=_revised_misc(row.misc, old, new, conventions)))]
        return edit_lines(source.text, edits)

    return Document(sentences, revise, layout)


def _word(row: ConlluRow) -> Word:
    misc = misc_values(row.misc)
    glosses = [misc[key] for key in GLOSS_KEYS if misc.get(key)] or [""]
    details = {UPOS_DETAIL: row.upos.strip("_"), WORD_GLOSS_DETAIL: glosses[-1] if glosses[-1] != glosses[0] else ""}
    record = WordRecord(details=tuple(item for item in details.items() if item[1]))
    form = "" if misc.get("NoForm") else row.form
    word = Word(form, misc.get("MSeg", ""), glosses[0], misc.get("MPos", ""), record=record)
    if "GlossConfidence" not in misc:
        return word
    mark = read_confidence(misc["GlossConfidence"]), misc.get("GlossChecksum", "")
    # A guess may stand under both keys, and a correction of either counts.
    marked = [with_mark(replace(word, gloss=gloss), *mark) for gloss in glosses]
    return next((one for one in marked if one.confidence is None), marked[0])


def _revised_misc(misc: str, old: Word, new: Word, conventions: Conventions) -> str:
    """Put a word's items in the places of the old ones. Other items stay, and so does a gloss of the whole word."""
    fresh, values = _misc(new, conventions), misc_values(misc)
    own = {"MGloss", "MSeg", "MPos", "GlossConfidence", "GlossChecksum", "NoForm", "Gloss"}
    is_linguists = old.confidence is None and new.confidence is None
    if "MGloss" in values and values.get("Gloss", old.gloss) != old.gloss and is_linguists and new.gloss:
        own.remove("Gloss")
        fresh.pop("Gloss", "")
        fresh["MGloss"] = misc_item("MGloss", one_line(new.gloss))
    keyed = [(item.partition("=")[0], item) for item in misc_items(misc)]
    kept = [fresh.pop(key, "") if key in own else item for key, item in keyed]
    return "|".join(filter(None, [*kept, *fresh.values()]))


def _translations(names: Counter[str]) -> list[str]:
    """Choose for the whole file, so that no sentence gets its translation in another language than the rest."""
    english, unnamed, others = ([name for name, _ in names.most_common() if p.fullmatch(name)] for p in TRANSLATIONS)
    return english + unnamed or others[:1]


def _sentence(
    words: Sequence[Word], notes: Sequence[tuple[str, str]], translations: Sequence[str], place: Source
) -> Sentence:
    values = dict(notes)
    translation = next((name for name in translations if name in values), "text_en")
    times = re.fullmatch(r"([0-9]{1,12}), *([0-9]{1,12})", values.get("sent_timecode", ""))
    used = {translation, "text", "sent_id", "speaker_id", *(["sent_timecode"] if times else [])}
    return Sentence(
        tuple(words) if list(words) != [Word("")] else (),
        values.get(translation, ""),
        values.get("text", ""),
        values.get("sent_id", ""),
        values.get("speaker_id", ""),
        int(times[1]) if times else None,
        int(times[2]) if times else None,
        tuple(note for note in notes if note[0] not in used),
        place,
    )


def _misc(word: Word, conventions: Conventions) -> dict[str, str]:
    has_morphs = len(split_line(word.segmentation)) > 1 and conventions.layout("conllu").names.get("gloss") != "Gloss"
    values = {
        "Gloss": word.gloss,
        "GlossChecksum": checksum(word),
        "GlossConfidence": confidence_text(word),
        "MGloss": word.gloss if has_morphs else "",
        "MPos": word.pos,
        "MSeg": word.segmentation,
        "NoForm": "" if word.form else "Yes",
    }
    return {key: misc_item(key, one_line(text)) for key, text in values.items() if text}


def write(sentences: Sequence[Sentence], conventions: Conventions) -> str:
    return "".join(sentence_text(_comments(sentence), _rows(sentence, conventions)) for sentence in sentences)


def _comments(sentence: Sentence) -> Iterator[str]:
    own = {
        "sent_id": sentence.id,
        "speaker_id": sentence.speaker,
        "sent_timecode": "" if None in (sentence.start, sentence.end) else f"{sentence.start}, {sentence.end}",
        "text": sentence.text,
        "text_en": sentence.translation,
    }
    yield from (f"{key} = {value}".replace("\n", " ") for key, value in own.items() if value)
    for name, value in sentence.notes:
        key = one_line(name.replace("=", " "))
        if own.get(name) or name == "text_en":
            key += "_note"
        yield f"{key} = {one_line(value)}" if value else key


def _rows(sentence: Sentence, conventions: Conventions) -> Iterator[ConlluRow]:
    rest = one_line(sentence.text)
    for number, word in enumerate(sentence.words or [Word("")], 1):
        form, items = one_line(word.form), list(_misc(word, conventions).values())
        rest = rest.lstrip()[len(form) :] if rest.lstrip().startswith(form) else ""
        if rest[:1].strip() and number < len(sentence.words):
            items.append("SpaceAfter=No")
        yield ConlluRow(str(number), form, misc="|".join(items))
