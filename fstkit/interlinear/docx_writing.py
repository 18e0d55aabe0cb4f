"""Numbered examples for Word. Each is a table without borders, so its columns stay aligned in any font.

The numbers are `SEQ` fields, which Word renumbers and can refer to. The looks are all in named styles.
"""

from __future__ import annotations

import io
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any
from xml.sax.saxutils import escape

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm, Pt, RGBColor

from fstkit.files.safe_xml import ILLEGAL
from fstkit.interlinear.display import shown_tiers, stretches
from fstkit.interlinear.inventory import Inventory, induce_inventory
from fstkit.interlinear.sentence import Sentence, Word

FONT, POINTS = "Times New Roman", 11
# Widths are in twentieths of a point.
TEXT_WIDTH, NUMBER_WIDTH, GAP_WIDTH = 9000, 720, 200
STYLES = {"form": "ExampleWords", "segmentation": "ExampleMorphs", "gloss": "ExampleGloss"}


def write(sentences: Sequence[Sentence]) -> bytes:
    document = _blank_document()
    inventory, end = induce_inventory(sentences), document.element.body.sectPr
    for number, sentence in enumerate(sentences, 1):
        for part in parse_xml(f"<w:body {nsdecls('w')}>{_example(sentence, number, inventory)}</w:body>"):
            end.addprevious(part)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _blank_document() -> Any:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    page = document.sections[0]
    page.page_width, page.page_height, page.left_margin, page.right_margin = Mm(210), Mm(297), Mm(25), Mm(25)

    def style(name: str, base: Any = None, kind: Any = WD_STYLE_TYPE.PARAGRAPH) -> Any:
        added = document.styles.add_style(name, kind)
        added.base_style = base
        return added

    example = style("Example")
    example.font.name, example.font.size, example.font.no_proof = FONT, Pt(POINTS), True
    spacing = example.paragraph_format
    spacing.space_after, spacing.line_spacing, spacing.keep_with_next = Pt(0), 1.0, True
    style("Example Words", example).font.italic = True
    style("Example Morphs", example)
    gloss = style("Example Gloss", example)
    style("Example Break", example).paragraph_format.line_spacing = Pt(5)
    spacing = style("Example Translation", example).paragraph_format
    spacing.left_indent, spacing.space_after, spacing.keep_with_next = Pt(NUMBER_WIDTH / 20), Pt(12), False
    style("Machine Gloss", gloss).font.color.rgb = RGBColor(0x1D, 0x5F, 0xA8)
    style("Gloss Tag", kind=WD_STYLE_TYPE.CHARACTER).font.small_caps = True
    return document


def _example(sentence: Sentence, number: int, inventory: Inventory) -> str:
    tiers = shown_tiers(sentence, list(STYLES))
    if all(word.segmentation in ("", word.form) for word in sentence.words):
        tiers = [tier for tier in tiers if tier != "segmentation"]
    label = f'{_run("(")}<w:fldSimple w:instr=" SEQ Example \\* ARABIC ">{_run(str(number))}</w:fldSimple>{_run(")")}'
    tables: list[str] = []
    for columns in _wrapped(sentence.words, tiers):
        rows: list[str] = []
        if _is_right_to_left(sentence.text):
            columns.reverse()
        for tier in tiers:
            cells = [_cell(NUMBER_WIDTH, "Example", "" if tables or rows else label)]
            cells += [_cell(width, _style(word, tier), _runs(word, tier, inventory)) for word, width in columns]
            rows.append(f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{''.join(cells)}</w:tr>")
        tables.append(_table([NUMBER_WIDTH, *(width for _, width in columns)], rows))
    translation = _run(f"‘{sentence.translation}’") if sentence.translation else ""
    return _paragraph("ExampleBreak", "").join(tables) + _paragraph("ExampleTranslation", translation)


def _wrapped(words: Sequence[Word], tiers: Sequence[str]) -> Iterator[list[tuple[Word, int]]]:
    """Yield the words that fit on each line, with the widths of their columns."""
    line: list[tuple[Word, int]] = []
    room = TEXT_WIDTH - NUMBER_WIDTH
    for word in words:
        width = min(max(_width(getattr(word, tier)) for tier in tiers) + GAP_WIDTH, TEXT_WIDTH - NUMBER_WIDTH)
        if width > room:
            yield line
            line, room = [], TEXT_WIDTH - NUMBER_WIDTH
        line.append((word, width))
        room -= width
    yield line


def _width(text: str) -> int:
    """Estimate a text's width, rather too wide than too narrow."""

    def ems(letter: str) -> float:
        if unicodedata.category(letter) == "Mn":
            return 0
        if unicodedata.east_asian_width(letter) in "WF" or letter in "MWШЩЖЮ":
            return 1
        if letter in "iIjlftr.,:;-'’ ()":
            return 0.35
        return 0.78 if letter in "mwшщжюмыфæœ" else 0.64 if letter.isupper() or letter > "ԯ" else 0.53

    return round(20 * POINTS * sum(map(ems, text)))


def _is_right_to_left(text: str) -> bool:
    directions = (unicodedata.bidirectional(letter) for letter in text)
    return next((direction for direction in directions if direction in ("L", "R", "AL")), "L") != "L"


def _style(word: Word, tier: str) -> str:
    return "MachineGloss" if tier == "gloss" and word.confidence is not None else STYLES[tier]


def _runs(word: Word, tier: str, inventory: Inventory) -> str:
    if tier != "gloss":
        return _run(getattr(word, tier))
    parts = stretches(word.gloss, inventory)
    return "".join(
        _run(text.lower(), '<w:rStyle w:val="GlossTag"/>') if is_tag else _run(text) for text, is_tag in parts
    )


def _run(text: str, looks: str = "") -> str:
    if not text:
        return ""
    if _is_right_to_left(text):
        looks += "<w:rtl/>"
    return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{escape(ILLEGAL.sub("�", text))}</w:t></w:r>'


def _paragraph(style: str, runs: str) -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def _cell(width: int, style: str, runs: str) -> str:
    return f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>{_paragraph(style, runs)}</w:tc>'


def _table(widths: Sequence[int], rows: Sequence[str]) -> str:
    margins = '<w:tblCellMar><w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tblCellMar>'
    looks = f'<w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:tblLayout w:type="fixed"/>{margins}'
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return f"<w:tbl><w:tblPr>{looks}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"
