r"""The SIGMORPHON 2023 layout: `\t` text, `\m` morphs, `\p` classes, `\g` glosses, `\l` translation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from unicodedata import normalize

from fstkit.interlinear.conventions import Conventions
from fstkit.interlinear.document import Document, Input, Revisions, edit_lines
from fstkit.interlinear.marks import packed_marks, with_packed_marks
from fstkit.interlinear.sentence import Sentence, line_up

TIERS = {"t": "form", "m": "segmentation", "p": "pos", "g": "gloss"}
MARKS = "conf"
ORDER = (*TIERS, MARKS, "l")
Record = dict[str, tuple[int, str]]


def read(source: Input) -> Document:
    records = list(_records(source))
    sentences = [_sentence(record, source) for record in records]

    def revise(revisions: Revisions, _: Conventions) -> str:
        lines = source.text.split("\n")
        edits: dict[int, list[str]] = {}
        for number, (new, _changed) in revisions.items():
            record, before = records[number], _lines(sentences[number])
            for at, (marker, line) in enumerate(_lines(new).items()):
                written = [f"\\{marker} {line}"] if line or marker == "g" else []
                if marker in "tl" or (normalize("NFC", line) == before[marker] and marker != MARKS):
                    continue
                if marker in record:
                    edits[record[marker][0]] = written
                else:
                    above = max(record[other][0] for other in ORDER[:at] if other in record)
                    edits.setdefault(above, [lines[above - 1]]).extend(written)
        return edit_lines(source.text, edits)

    return Document(sentences, revise)


def _records(source: Input) -> Iterator[Record]:
    record: Record = {}
    for number, line in enumerate(source.text.split("\n"), 1):
        if not line.strip():
            continue
        first, *rest = line.split(maxsplit=1)
        marker = first[1:].lower() if first.startswith("\\") else ""
        if marker == "t" and record:
            yield record
            record = {}
        if not marker and not record:
            continue  # a title
        if marker not in ORDER:
            remedy = "Put each tier on one line. If this is a Toolbox file, use `--from toolbox`."
            raise source.error(r"this line starts with none of \t, \m, \p, \g and \l", remedy, number)
        if marker in record or (marker != "t" and not record):
            raise source.error(f"this \\{marker} line has no \\t line of its own", r"Add the \t line.", number)
        record[marker] = (number, "".join(rest))
    if record:
        yield record


def _sentence(record: Record, source: Input) -> Sentence:
    *tiers, (_, translation) = (record.get(marker, (0, "")) for marker in "tmgpl")
    words = line_up(*(source.items(line, number) for number, line in tiers))
    words = with_packed_marks(words, record.get(MARKS, (0, ""))[1])
    return Sentence(words, translation.strip(), source=source.at(record["t"][0]))


def _lines(sentence: Sentence) -> dict[str, str]:
    lines = {marker: sentence.typed(tier) for marker, tier in TIERS.items()}
    return lines | {MARKS: packed_marks(sentence.words), "l": sentence.translation.replace("\n", " ")}


def write(sentences: Sequence[Sentence], _: Conventions) -> str:
    return "\n".join(
        "".join(f"\\{marker} {line}\n" for marker, line in _lines(sentence).items() if line or marker in "tgl")
        for sentence in sentences
    )
