"""CoNLL-U with `Gloss=` and `MSeg=` in its last column. No column of the tree is read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from fstkit.errors import Source, suggest
from fstkit.interlinear.document import Document, Input, edit_lines, is_new, one_line, read_confidence
from fstkit.interlinear.sentence import Sentence, Word

TRANSLATIONS = [
    re.compile(r"(?i)((text|trans|translation)[-_ \[]?)?(en|eng|engl|english)\]?(_text|_translation)?"),
    re.compile(r"(?i)(free[-_ ])?translation|trans"),
    re.compile(r"text(_[a-z]{2,3}|\[[a-z]{2,3}\])"),
]
"""The names of a comment with the translation: an English one, any one, and one in another language."""
ESCAPES = {"|": r"\p", "\\": "\\\\"}


def read(source: Input) -> Document:
    sentences, rows = [], []
    names = Counter(line[1:].partition("=")[0].strip() for line in source.text.split("\n") if line.startswith("#"))
    translations = [name] if (name := source.tiers.get("translation")) else _translations(names)
    for paragraph in source.paragraphs():
        comments = [line[1:].partition("=") for _, line in paragraph if line.startswith("#")]
        table = [(number, _columns(line, source, number)) for number, line in paragraph if not line.startswith("#")]
        if words := [(number, row) for number, row in table if row[0].isdigit()]:
            notes = [(key.strip(), value.strip()) for key, _, value in comments]
            sentences.append(
                _sentence([_word(row) for _, row in words], notes, translations, source.at(paragraph[0][0]))
            )
            rows.append(words)
    if name and not any(sentence.translation for sentence in sentences):
        known = {key for sentence in sentences for key, _ in sentence.notes}
        raise source.error(f"no sentence has a comment `{name}`", suggest(name, sorted(known)))

    def fill(glossed: Sequence[Sentence]) -> str:
        edits = {}
        for words, old, new in zip(rows, sentences, glossed, strict=True):
            for (number, row), before, after in zip(words, old.words, new.words, strict=True):
                if is_new(before, after):
                    kept = {item.partition("=")[0]: item for item in row[9].split("|") if item != "_"}
                    edits[number] = ["\t".join([*row[:9], "|".join((kept | _misc(after)).values())])]
        return edit_lines(source.text, edits)

    return Document(sentences, fill)


def _columns(line: str, source: Input, number: int) -> list[str]:
    row = line.strip().split("\t")
    if len(row) != 10:
        raise source.error(f"expected 10 columns, found {len(row)}", "Separate CoNLL-U columns with tabs.", number)
    if not re.fullmatch(r"[0-9]+([-.][0-9]+)?", row[0]):
        raise source.error(f"`{row[0]}` is not a word number", "Start a comment with `#`.", number)
    return row


def _word(row: Sequence[str]) -> Word:
    items = (item.partition("=") for item in row[9].split("|"))
    misc = {key: re.sub(r"\\[p\\]", lambda m: "|" if m[0] == r"\p" else "\\", value) for key, _, value in items}
    form = "" if misc.get("NoForm") else row[1]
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
    return {key: f"{key}={one_line(text).translate(str.maketrans(ESCAPES))}" for key, text in values.items() if text}


def write(sentences: Sequence[Sentence]) -> str:
    lines = []
    for sentence in sentences:
        comments = {
            "sent_id": sentence.id,
            "speaker_id": sentence.speaker,
            "sent_timecode": "" if None in (sentence.start, sentence.end) else f"{sentence.start}, {sentence.end}",
            "text": sentence.text,
            "text_en": sentence.translation,
        }
        lines += [f"# {key} = {value}".replace("\n", " ") for key, value in comments.items() if value]
        for name, value in sentence.notes:
            key = one_line(name.replace("=", " ")) + ("_note" if comments.get(name) or name == "text_en" else "")
            lines.append(f"# {key} = {one_line(value)}" if value else f"# {key}")
        for number, word in enumerate(sentence.words or [Word("")], 1):
            misc = "|".join(_misc(word).values())
            lines.append("\t".join([str(number), one_line(word.form) or "_", *"_" * 7, misc or "_"]))
        lines.append("")
    return "".join(line + "\n" for line in lines)
