"""The output formats of `fstkit analyze`. Each turns one line's words into text."""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable, Iterable, Sequence

from fstkit.machine.analysis import Analysis
from fstkit.machine.text import AnalyzedWord

GAP = 3


def as_tsv(words: Sequence[AnalyzedWord]) -> str:
    return "".join(
        _once(f"{text}\t{a.gloss}\t{a.segmentation}\t{a.origin}\n" for a in analyses) or f"{text}\t\t\t\n"
        for text, analyses in words
    )


def as_unimorph(words: Sequence[AnalyzedWord]) -> str:
    return "".join(
        _once(f"{a.lemma}\t{text}\t{a.unimorph}\n" for a in analyses) or f"\t{text}\t\n" for text, analyses in words
    )


def as_jsonl(words: Sequence[AnalyzedWord]) -> str:
    records = ({"word": text, "analyses": [a.as_json() for a in analyses]} for text, analyses in words)
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def as_text(words: Sequence[AnalyzedWord]) -> str:
    """Give each word a column, with a segmentation and a gloss line for each analysis, and wrap at the terminal."""
    from rich.cells import cell_len

    room = shutil.get_terminal_size().columns
    blocks: list[list[list[str]]] = [[]]
    used = 0
    for text, analyses in words:
        pairs = dict.fromkeys((analysis.segmentation, _annotated(analysis)) for analysis in analyses) or [("?", "?")]
        cells = [text, *(cell for pair in pairs for cell in pair)]
        width = max(map(cell_len, cells)) + GAP
        if blocks[-1] and used + width - GAP > room:
            blocks.append([])
            used = 0
        blocks[-1].append([cell + " " * (width - cell_len(cell)) for cell in [*cells, ""]])
        used += width
    lines = []
    for block in blocks:
        for row in range(max(map(len, block), default=0)):
            lines.append("".join(column[min(row, len(column) - 1)] for column in block).rstrip() + "\n")
    return "".join(lines)


def _once(lines: Iterable[str]) -> str:
    """Join lines, each once: analyses that differ only in hidden morphs look the same."""
    return "".join(dict.fromkeys(lines))


def _annotated(analysis: Analysis) -> str:
    remarks = []
    if analysis.origin != "grammar":
        remarks.append(analysis.origin)
    if analysis.confidence is not None:
        remarks.append(f"{analysis.confidence:.0%}")
    return f"{analysis.gloss} ({' '.join(remarks)})" if remarks else analysis.gloss


FORMATS: dict[str, Callable[[Sequence[AnalyzedWord]], str]] = {
    "text": as_text,
    "tsv": as_tsv,
    "jsonl": as_jsonl,
    "unimorph": as_unimorph,
}
