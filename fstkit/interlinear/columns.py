"""Putting morphs together into words, for the formats that store them one by one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from fstkit.interlinear.sentence import GAP, Word

JOINERS = "-="


class MorphCells(NamedTuple):
    """A morph as a file has it: an affix carries its `-` and a clitic its `=`, or else the joiner stands alone."""

    form: str
    gloss: str = ""
    pos: str = ""


def is_joiner(text: str) -> bool:
    return len(text) == 1 and text in JOINERS


def group(forms: Sequence[str]) -> list[range]:
    """Which morphs make up each word, going by their joiners. A dash at either end of the line is punctuation."""
    starts: list[int] = []
    for at, form in enumerate(forms):
        before = forms[at - 1] if at else ""
        dash = (is_joiner(form) and at == len(forms) - 1) or (is_joiner(before) and starts[-1] == at - 1)
        if not at or dash or not (is_joiner(form[:1]) or is_joiner(before[-1:])):
            starts.append(at)
    return [range(start, end) for start, end in pairwise([*starts, len(forms)])]


def assemble(form: str, morphs: Sequence[MorphCells], confidence: float | None = None) -> Word:
    """Return the word that these morphs spell. A morph that lacks a gloss in a glossed word gets `***`."""
    if len(morphs) == 1:
        segmentation, gloss, pos = map(_filled, morphs[0])
        return Word(form, segmentation, gloss, pos, confidence)
    real: list[MorphCells] = []
    joiners, pending = [], ""
    for morph in morphs:
        lead = morph.form or morph.gloss
        if is_joiner(lead):
            pending = lead
            continue
        joiners.append((lead[:1] if is_joiner(lead[:1]) else pending or "-") if real else "")
        pending = lead[-1:] if is_joiner(lead[-1:]) else ""
        real.append(morph)

    def line(cells: Sequence[str]) -> str:
        if not any(_filled(cell.strip(JOINERS)) for cell in cells):
            return ""
        last = len(cells) - 1
        cells = [cell.lstrip(JOINERS) if at else cell for at, cell in enumerate(cells)]
        cells = [cell.rstrip(JOINERS) if at < last else cell for at, cell in enumerate(cells)]
        return "".join(joiner + (cell.strip() or GAP) for joiner, cell in zip(joiners, cells, strict=True))

    segmentation, gloss, pos = (line([morph[tier] for morph in real]) for tier in range(3))
    return Word(form, segmentation, gloss, pos, confidence)


def _filled(cell: str) -> str:
    return "" if cell == GAP else cell


def _split(text: str) -> list[str]:
    items = re.split(r"(?<=[^-=\s])(?=[-=][^-=\s])", text)
    return [text] if any(re.search(r".[-=].", item) for item in items) else items


def take_apart(word: Word) -> list[MorphCells]:
    """Undo `assemble`. A word whose lines differ in their morphs stays one piece."""
    lines = [_split(line) if line else [] for line in (word.segmentation, word.gloss, word.pos)]
    length = len(lines[0])
    if length > 1 and all(len(line) in (0, length) for line in lines):
        morphs = [MorphCells(*(line[at] if line else "" for line in lines)) for at in range(length)]
        if assemble(word.form, morphs, word.confidence) == word:
            return morphs
    return [MorphCells(word.segmentation, word.gloss, word.pos)] if any(lines) else []


def glosses_for(forms: Sequence[str], gloss: str) -> list[str]:
    """Deal a word's gloss out among the morphs that a file already has, giving each the joiners of its morph."""
    if len(forms) == 1:
        return [gloss]
    items = [item.lstrip(JOINERS) for item in _split(gloss)]
    last = max((at for at, form in enumerate(forms) if not is_joiner(form)), default=0)
    cells = []
    for at, form in enumerate(forms):
        if is_joiner(form) and at != last:
            cells.append(form)
            continue
        count = len(items) if at == last else 1 + len(re.findall(r"(?<=.)[-=](?=.)", form))
        cell, items = "-".join(items[:count]), items[count:]
        before, after = (edge if is_joiner(edge) else "" for edge in (form[:1], form[-1:]))
        cells.append(before + cell + after if cell else "")
    return cells


def unsegmented(segmentation: str) -> str:
    """Return the word that morphs spell, for files that give only the morphs."""
    return re.sub(r"(?<=.)[-=](?=.)", "", segmentation)


def with_forms(words: Sequence[Word], text: str) -> tuple[Word, ...]:
    """Give segmented words their forms: the words of the text if they are as many, or else their own morphs."""
    forms = text.split()
    if len(forms) != len(words):
        forms = [unsegmented(word.segmentation) for word in words]
    return tuple(replace(word, form=form) for word, form in zip(words, forms, strict=True))
