"""The output formats of `fstkit analyze`. `tagger_formats` has two more."""

from __future__ import annotations

import json
import shutil
from collections.abc import Sequence

from fstkit.machine.analysis import Analysis
from fstkit.machine.tagger_formats import Printable
from fstkit.machine.text import AnalyzedWord

GAP = 3


def as_tsv(words: Sequence[AnalyzedWord]) -> str:
    return "".join(tsv_lines(text, analyses) for text, analyses in words)


def tsv_lines(text: str, analyses: Sequence[Printable], *, confidences: bool = False, weights: bool = False) -> str:
    """Write a line for each analysis. A column of `confidences` comes fifth, and one of `weights` last."""
    if not analyses:
        return text + "\t" * (3 + confidences + weights) + "\n"
    lines = [f"{text}\t{a.gloss}\t{a.segmentation}\t{a.origin}" for a in analyses]
    if confidences:
        cells = ("" if a.confidence is None else f"{a.confidence:.4f}" for a in analyses)
        lines = [f"{line}\t{cell}" for line, cell in zip(lines, cells, strict=True)]
    return _joined(lines, analyses, weights)


def as_unimorph(words: Sequence[AnalyzedWord]) -> str:
    return "".join(unimorph_lines(text, analyses) for text, analyses in words)


def unimorph_lines(text: str, analyses: Sequence[Printable], *, weights: bool = False) -> str:
    if not analyses:
        return f"\t{text}\t\t\n" if weights else f"\t{text}\t\n"
    return _joined([f"{a.lemma}\t{text}\t{a.unimorph}" for a in analyses], analyses, weights)


def as_jsonl(words: Sequence[AnalyzedWord]) -> str:
    records = ({"word": text, "analyses": [a.as_json() for a in analyses]} for text, analyses in words)
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def as_text(words: Sequence[AnalyzedWord], *, weights: bool = False) -> str:
    """Give each word a column, with a segmentation and a gloss line for each analysis, and wrap at the terminal."""
    from rich.cells import cell_len

    room = shutil.get_terminal_size().columns
    blocks: list[list[list[str]]] = [[]]
    used = 0
    for text, analyses in words:
        pairs = dict.fromkeys((a.segmentation, _annotated(a, weights)) for a in analyses) or [("?", "?")]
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


def _joined(lines: list[str], analyses: Sequence[Printable], weights: bool) -> str:
    """Join the analyses' lines, each once: those that differ only in hidden morphs look the same."""
    if weights:
        lines = [f"{line}\t{analysis.weight:g}" for line, analysis in zip(lines, analyses, strict=True)]
    return "\n".join(dict.fromkeys(lines) if len(lines) > 1 else lines) + "\n"


def _annotated(analysis: Analysis, weights: bool) -> str:
    remarks = []
    if analysis.origin != "grammar":
        remarks.append(analysis.origin)
    if analysis.confidence is not None:
        remarks.append(f"{analysis.confidence:.0%}")
    if weights and analysis.weight:
        remarks.append(f"weight {analysis.weight:g}")
    return f"{analysis.gloss} ({' '.join(remarks)})" if remarks else analysis.gloss
