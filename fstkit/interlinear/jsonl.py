"""JSON Lines: an object for each sentence, with the fields of `Sentence` and `Word`. It holds everything."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.document import Document, Input, Revisions, edit_lines
from fstkit.interlinear.marks import checksum, with_mark
from fstkit.interlinear.sentence import Sentence, Word

VERSION = 1
SENTENCE_FIELDS = ("translation", "text", "id", "speaker", "start", "end", "notes")


def read(source: Input) -> Document:
    lines = [line for paragraph in source.paragraphs() for line in paragraph]
    records, sentences = [], []
    for number, line in lines:
        try:
            records.append(json.loads(line))
            sentences.append(_sentence(records[-1], source, number))
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            remedy = 'Write one object a line: {"words": [{"form": "dogs", "gloss": "dog-PL"}], "translation": "Dogs."}'
            raise source.error(f"this is not a sentence in JSON: {error}", remedy, number) from None

    def revise(revisions: Revisions, _: Conventions) -> str:
        edits = {}
        for number, (sentence, changed) in revisions.items():
            words = [
                {key: value for key, value in old.items() if key != "checksum"} | _fields(new) if is_changed else old
                for old, new, is_changed in zip(records[number]["words"], sentence.words, changed, strict=True)
            ]
            edits[lines[number][0]] = [json.dumps(records[number] | {"words": words}, ensure_ascii=False)]
        return edit_lines(source.text, edits)

    return Document(sentences, revise)


def _text(value: Any) -> str:
    if not isinstance(value, str | None):
        raise TypeError(f"expected text, found {str(value)[:40]}")
    return (value or "").encode().decode()  # refuses lone surrogates


def _number(value: Any, kind: Any, most: float) -> Any:
    if value is not None and not (isinstance(value, kind) and 0 <= value <= most):
        raise ValueError(f"expected a number from 0 to {most}, found {str(value)[:40]}")
    return value


def _sentence(record: dict[str, Any], source: Input, number: int) -> Sentence:
    if record.get("version", VERSION) != VERSION:
        raise source.error(f"this sentence is not in version {VERSION} of the format", "Upgrade fstkit.", number)
    words = []
    for word in record["words"]:
        form, morphs, gloss, pos = (_text(word.get(name)) for name in ("form", "segmentation", "gloss", "pos"))
        confidence = _number(word.get("confidence"), int | float, 1)
        words.append(with_mark(Word(form, morphs, gloss, pos), confidence, _text(word.get("checksum"))))
    translation, text, name, speaker = (_text(record.get(key)) for key in ("translation", "text", "id", "speaker"))
    start, end = (_number(record.get(key), int, 10**12) for key in ("start", "end"))
    notes = tuple((_text(key), _text(value)) for key, value in record.get("notes", ()))
    return Sentence(tuple(words), translation, text, name, speaker, start, end, notes, source.at(number))


def _fields(word: Word) -> dict[str, Any]:
    fields = {name: getattr(word, name) for name in ("form", "segmentation", "gloss", "pos", "confidence")}
    return fields | {"checksum": checksum(word)} if checksum(word) else fields


def write(sentences: Sequence[Sentence], _: Conventions) -> str:
    lines = []
    for sentence in sentences:
        record = {"version": VERSION, "words": list(map(_fields, sentence.words))}
        record |= {name: getattr(sentence, name) for name in SENTENCE_FIELDS}
        lines.append(json.dumps(record, ensure_ascii=False) + "\n")
    return "".join(lines)
