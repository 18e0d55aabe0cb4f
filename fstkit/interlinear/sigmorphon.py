r"""The SIGMORPHON 2023 layout: `\t` text, `\m` morphs, `\p` classes, `\g` glosses, `\l` translation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fstkit.interlinear.document import Document, Input, edit_lines, is_new
from fstkit.interlinear.sentence import Sentence, line_up

TIERS = {"t": "form", "m": "segmentation", "p": "pos", "g": "gloss"}
Record = dict[str, tuple[int, str]]


def read(source: Input) -> Document:
    records = list(_records(source))
    sentences = [_sentence(record, source) for record in records]

    def fill(glossed: Sequence[Sentence]) -> str:
        lines = source.text.split("\n")
        edits: dict[int, list[str]] = {}
        for record, old, new in zip(records, sentences, glossed, strict=True):
            for marker in "mg":
                tier = TIERS[marker]
                if not any(map(is_new, old.words, new.words)) or new.line(tier) == old.line(tier):
                    continue
                line = f"\\{marker} {new.typed(tier)}"
                if marker in record:
                    edits[record[marker][0]] = [line]
                else:
                    above = max(record[other][0] for other in ("t" if marker == "m" else "tmp") if other in record)
                    edits.setdefault(above, [lines[above - 1]]).append(line)
        return edit_lines(source.text, edits)

    return Document(sentences, fill)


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
        if marker not in (*TIERS, "l"):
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
    return Sentence(words, translation.strip(), source=source.at(record["t"][0]))


def write(sentences: Sequence[Sentence]) -> str:
    records = []
    for sentence in sentences:
        lines = {marker: sentence.typed(tier) for marker, tier in TIERS.items()}
        lines["l"] = sentence.translation.replace("\n", " ")
        records.append("".join(f"\\{marker} {line}\n" for marker, line in lines.items() if line or marker in "tgl"))
    return "\n".join(records)
