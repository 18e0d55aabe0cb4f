"""The output formats of `fstkit analyze`. `tagger_formats` has two more."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from fstkit.machine.analysis import Analysis, gloss_text, tag_text
from fstkit.machine.format_parts import (
    Between,
    Citation,
    EachMorph,
    FormatPart,
    Remarks,
    Segmentation,
    Typed,
    UnimorphFeatures,
    WordFormat,
)

GAP = 3
NOT_ONE_CELL = re.compile("[^\n -~\xae-\u02ff\u0370-\u0482\u1e00-\u1eff∅]")
GLOSS_LINE = EachMorph(gloss_text)
_json = json.JSONEncoder(ensure_ascii=False).encode


def tsv_format(*, confidences: bool = False, weights: bool = False) -> WordFormat:
    """Write a line for each analysis. A column of `confidences` comes fifth, and one of `weights` last."""

    def last_cells(analysis: Analysis) -> str:
        cells = [analysis.origin]
        if confidences:
            cells.append("" if analysis.confidence is None else f"{analysis.confidence:.4f}")
        if weights:
            cells.append(f"{analysis.weight:g}")
        return "\t" + "\t".join(cells) + "\n"

    return WordFormat(
        reading=[Typed(), "\t", GLOSS_LINE, "\t", Segmentation(), Remarks(last_cells)],
        unknown=[Typed(), "\t" * (3 + confidences + weights) + "\n"],
    )


def unimorph_format(*, weights: bool = False) -> WordFormat:
    end: FormatPart = Remarks(lambda analysis: f"\t{analysis.weight:g}\n") if weights else "\n"
    return WordFormat(
        reading=[Citation(), "\t", Typed(), "\t", UnimorphFeatures(), end],
        unknown=["\t", Typed(), "\t\t\n" if weights else "\t\n"],
    )


def jsonl_format() -> WordFormat:
    """Write a line for each word, with what `Analysis.as_json` has."""

    def escape(text: str) -> str:
        return _json(text)[1:-1]

    def remarks(analysis: Analysis) -> str:
        return _json({key: getattr(analysis, key) for key in ("origin", "confidence", "weight")})[1:-1]

    reading: list[FormatPart] = [Between(", "), '{"gloss": "']
    reading += [EachMorph(lambda morph, after_root: escape(gloss_text(morph, after_root)))]
    reading += ['", "segmentation": "', Segmentation(escape), '", ', Remarks(remarks)]
    reading += [', "lemma": "', Citation(escape), '", "unimorph": "', UnimorphFeatures(escape)]
    reading += ['", "tags": "', EachMorph(lambda morph, _: escape(tag_text(morph)))]
    reading += ['", "ids": "', EachMorph(lambda morph, _: escape(morph.symbol))]
    reading += ['", "morphs": [', EachMorph(lambda morph, _: _json(morph.as_json()), ", ", reads_surface=True), "]}"]
    head: list[str | Typed] = ['{"word": "', Typed(), '", "analyses": [']
    return WordFormat(head=head, reading=reading, tail="]}\n", unknown=[*head, "]}\n"], escape=escape, merges=False)


def column_format(*, weights: bool = False) -> WordFormat:
    """Write a word's column for `side_by_side`, with a segmentation and a gloss line for each analysis."""

    def remarks(analysis: Analysis) -> str:
        found = []
        if analysis.origin != "grammar":
            found.append(analysis.origin)
        if analysis.confidence is not None:
            found.append(f"{analysis.confidence:.0%}")
        if weights and analysis.weight:
            found.append(f"weight {analysis.weight:g}")
        return f" ({' '.join(found)})" if found else ""

    reading: list[FormatPart] = ["\n", Segmentation(), "\n", GLOSS_LINE, Remarks(remarks)]
    return WordFormat(head=[Typed()], reading=reading, unknown=[Typed(), "\n?\n?"])


class Column(NamedTuple):
    """A word in `column_format`, and its `width` in a terminal. If it `is_plain`, each character takes one cell."""

    lines: list[str]
    width: int
    is_plain: bool

    @classmethod
    def of(cls, text: str) -> Column:
        lines = text.split("\n")
        is_plain = not NOT_ONE_CELL.search(text)
        return cls(lines, max(map(len if is_plain else _cell_length, lines)) + GAP, is_plain)

    def padded(self, height: int) -> list[str]:
        width = self.width
        if self.is_plain:
            lines = [line.ljust(width) for line in self.lines]
        else:
            lines = [line + " " * (width - _cell_length(line)) for line in self.lines]
        return lines + [" " * width] * (height - len(lines))


def side_by_side(columns: Iterable[Column], room: int) -> str:
    """Set columns beside each other, with an empty line below, and wrap where a line has no more `room`."""
    blocks: list[list[Column]] = []
    used = 0
    for column in columns:
        if not blocks or used + column.width - GAP > room:
            blocks.append([])
            used = 0
        blocks[-1].append(column)
        used += column.width
    return "".join(map(_rows, blocks))


def _rows(block: list[Column]) -> str:
    rows: Iterable[str] = block[0].lines
    if len(block) > 1:
        height = max([len(column.lines) for column in block])
        rows = map("".join, zip(*[column.padded(height) for column in block], strict=True))
    return "\n".join(map(str.rstrip, rows)) + "\n\n"


def _cell_length(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(text)
