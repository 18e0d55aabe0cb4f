"""CoNLL-U with `Gloss=` and `MSeg=` in its last column. No column of the tree is read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from fstkit.errors import Source, suggest
from fstkit.files.conllu import ConlluRow, misc_item, misc_items, misc_values, read_conllu, sentence_text, split_comment
from fstkit.interlinear.document import Document, Input, edit_lines, is_new, one_line, read_confidence
from fstkit.interlinear.sentence import Sentence, Word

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

    def fill(glossed: Sequence[Sentence]) -> str:
        edits = {}
        for rows, old, new in zip(word_rows, sentences, glossed, strict=True):
            for (line, row), before, after in zip(rows.items(), old.words, new.words, strict=True):
                if is_new(before, after):
                    kept = {item.partition("=")[0]: item for item in misc_items(row.misc)}
                    edits[line] = [str(row._replace(misc="|".join((kept | _misc(after)).values())))]
        return edit_lines(source.text, edits)

    return Document(sentences, fill)


def _word(row: ConlluRow) -> Word:
    misc = misc_values(row.misc)
    form = "" if misc.get("NoForm") else row.form
    confidence = read_confidence(misc.get("GlossConfidence", ""))
    return Word(form, misc.get("MSeg", ""), misc.get("Gloss", ""), misc.get("MPos", ""), confidence)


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


def _misc(word: Word) -> dict[str, str]:
    values = {
        "Gloss": word.gloss,
        "GlossConfidence": "" if word.confidence is None else f"{word.confidence:.2f}",
        "MPos": word.pos,
        "MSeg": word.segmentation,
        "NoForm": "" if word.form else "Yes",
    }
    return {key: misc_item(key, one_line(text)) for key, text in values.items() if text}


def write(sentences: Sequence[Sentence]) -> str:
    return "".join(sentence_text(_comments(sentence), _rows(sentence)) for sentence in sentences)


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


def _rows(sentence: Sentence) -> Iterator[ConlluRow]:
    for number, word in enumerate(sentence.words or [Word("")], 1):
        yield ConlluRow(str(number), one_line(word.form), misc="|".join(_misc(word).values()))
