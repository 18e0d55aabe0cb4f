"""Putting morphs together into words, for the formats that store them one by one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from fstkit.interlinear.sentence import GAP, MorphCells, Word, WordRecord

JOINERS = "-="
BEFORE_JOINER, INNER_JOINER = re.compile(r"(?<=[^-=\s])(?=[-=][^-=\s])"), re.compile(r".[-=].")


def is_joiner(text: str) -> bool:
    return len(text) == 1 and text in JOINERS


def edges(form: str) -> tuple[str, str]:
    """Return the joiners that a morph starts and ends with."""
    if not form.strip(JOINERS):
        return "", ""
    return form[0] if form[0] in JOINERS else "", form[-1] if form[-1] in JOINERS else ""


def group(forms: Sequence[str]) -> list[range]:
    """Which morphs make up each word, going by their joiners. A dash at either end of the line is punctuation."""
    starts: list[int] = []
    for at, form in enumerate(forms):
        before = forms[at - 1] if at else ""
        dash = (is_joiner(form) and at == len(forms) - 1) or (is_joiner(before) and starts[-1] == at - 1)
        if not at or dash or not (is_joiner(form[:1]) or is_joiner(before[-1:])):
            starts.append(at)
    return [range(start, end) for start, end in pairwise([*starts, len(forms)])]


def assemble(form: str, morphs: Sequence[MorphCells]) -> Word:
    """Return the word that these morphs spell. A morph that lacks a gloss in a glossed word gets `***`."""
    if not morphs:
        return Word(form)
    record = WordRecord(tuple(morphs))
    if len(morphs) == 1:
        segmentation, gloss, pos = map(_filled, morphs[0][:3])
        is_failed_parse = not gloss and segmentation.startswith("*") and not form.startswith("*")  # Toolbox's `*word`
        return Word(form, "" if is_failed_parse else segmentation, gloss, pos, record=record)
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

    opens_with_infix = len(real) > 1 and all(edges(real[0].form))

    def line(cells: Sequence[str]) -> str:
        if not any(_filled(cell.strip(JOINERS)) for cell in cells):
            return ""
        last = len(cells) - 1
        cells = [cell.lstrip(JOINERS) if at or opens_with_infix else cell for at, cell in enumerate(cells)]
        cells = [cell.rstrip(JOINERS) if at < last else cell for at, cell in enumerate(cells)]
        return "".join(joiner + (cell.strip() or GAP) for joiner, cell in zip(joiners, cells, strict=True))

    segmentation, gloss, pos = (line([morph[:3][tier] for morph in real]) for tier in range(3))
    return Word(form, segmentation, gloss, pos, record=record)


def _filled(cell: str) -> str:
    return "" if cell == GAP else cell


def split_line(text: str) -> list[str]:
    """Split a word's segmentation or gloss before each joiner."""
    items = BEFORE_JOINER.split(text)
    return [text] if any(map(INNER_JOINER.search, items)) else items


def glosses_for(forms: Sequence[str], gloss: str) -> list[str]:
    """Deal a word's gloss out among the morphs that a file already has, giving each the joiners of its morph."""
    if len(forms) == 1:
        return [gloss]
    items = [item.lstrip(JOINERS) for item in split_line(gloss)]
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
    spoken = re.sub(r"[-=][∅Ø0](?![^-=.,?!])|^[∅Ø0][-=](?=.)", "", segmentation)
    spoken = re.sub(r"[<⟨‹]([^<>⟨⟩‹›]+)[>⟩›]", r"\1", spoken)
    return re.sub(r"(?<=.)[-=~](?=.)", "", spoken) or segmentation


def spoken_form(word: Word) -> str:
    """Return the form of a word that has only its morphs, or only a failed parse."""
    failed = word.record.morphs[0].form.strip("*") if word.record and word.record.morphs else ""
    return unsegmented(word.segmentation) or failed


def with_forms(words: Sequence[Word], text: str) -> tuple[Word, ...]:
    """Give segmented words their forms: the words of the text if they are as many, or else their own morphs."""
    forms = text.split()
    if len(forms) != len(words):
        forms = list(map(spoken_form, words))
    return tuple(replace(word, form=form) for word, form in zip(words, forms, strict=True))
