"""JSON Lines: an object for each sentence, with the fields of `Sentence` and `Word`. It holds everything."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from fstkit.interlinear.document import Document, Input
from fstkit.interlinear.sentence import Sentence, Word

VERSION = 1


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

    def fill(glossed: Sequence[Sentence]) -> str:
        return _dump(
            [
                record | {"words": [old | asdict(new) for old, new in zip(record["words"], done.words, strict=True)]}
                for record, done in zip(records, glossed, strict=True)
            ]
        )

    return Document(sentences, fill)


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
        words.append(Word(form, morphs, gloss, pos, _number(word.get("confidence"), int | float, 1)))
    translation, text, name, speaker = (_text(record.get(key)) for key in ("translation", "text", "id", "speaker"))
    start, end = (_number(record.get(key), int, 10**12) for key in ("start", "end"))
    notes = tuple((_text(key), _text(value)) for key, value in record.get("notes", ()))
    return Sentence(tuple(words), translation, text, name, speaker, start, end, notes, source.at(number))


def _dump(records: Sequence[dict[str, Any]]) -> str:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def write(sentences: Sequence[Sentence]) -> str:
    records = ({"version": VERSION} | asdict(sentence) for sentence in sentences)
    return _dump([{key: value for key, value in record.items() if key != "source"} for record in records])
