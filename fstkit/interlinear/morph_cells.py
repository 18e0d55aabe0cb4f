"""A word's morphs one by one, in a form that no file's habits colour.

Here an affix has its joiner on the side of the stem (`ni-`, `-ki`, `=ga`), and only in its form: its gloss and its
other cells are bare.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

from fstkit.interlinear.columns import JOINERS, assemble, edges, is_joiner, split_line
from fstkit.interlinear.inventory import PART, Inventory
from fstkit.interlinear.sentence import GAP, MorphCells, Word

PREFIX, SUFFIX, INFIX, STEM = "prefix", "suffix", "infix", "stem"
_BY_SHAPE = Inventory()


def bare(cell: str) -> str:
    """Return a cell without its joiners, and nothing for `***`."""
    text = cell.strip(JOINERS).strip() or cell
    return "" if text == GAP else text


def is_line(detail: str) -> bool:
    r"""Tell a further Toolbox line or ELAN tier, such as `\gn`, from an item of FLEx's, such as `cf:tww`."""
    return detail.startswith("\\")


def side_of(form: str) -> str:
    before, after = edges(form)
    if before:
        return INFIX if after else SUFFIX
    return PREFIX if after else STEM


def recorded_cells(word: Word) -> list[MorphCells]:
    """Return the cells that the word had in its file, if it has not changed since."""
    if not word.record or not word.record.morphs:
        return []
    cells = [
        MorphCells(_tidy(form), _tidy(gloss), _tidy(pos), tuple((name, _tidy(value)) for name, value in details))
        for form, gloss, pos, details in word.record.morphs
    ]
    whole = assemble(word.form, cells)
    return cells if whole.segmentation == word.segmentation and whole.gloss in ("", word.gloss) else []


def _tidy(cell: str) -> str:
    return normalize("NFC", " ".join(cell.split()))


def own_morphs(word: Word) -> tuple[list[MorphCells], bool]:
    """Return a word's morphs, and whether its file says which are prefixes and which suffixes.

    If it does not, each morph but the first starts with its joiner. A word whose lines differ stays one piece.
    """
    cells = recorded_cells(word)
    if len(cells) < 2 or (word.gloss and not any(cell.gloss for cell in cells)):
        whole = cells[0] if len(cells) == 1 else MorphCells("", "", word.pos)
        return _split(whole._replace(form=word.segmentation, gloss=word.gloss)), False
    morphs: list[MorphCells] = []
    pending = ""
    for cell in cells:
        if is_joiner(cell.form):
            pending = cell.form
            continue
        form = pending + cell.form.lstrip(JOINERS) if pending and morphs else cell.form
        morphs.append(_bared(cell._replace(form=form)))
        pending = ""
    return morphs, len(morphs) == len(cells) and any(side_of(morph.form) != STEM for morph in morphs)


def _bared(cell: MorphCells) -> MorphCells:
    details = ((name, bare(value) if is_line(name) else value) for name, value in cell.details)
    return MorphCells(cell.form, bare(cell.gloss), bare(cell.pos), tuple(item for item in details if item[1]))


def _split(whole: MorphCells) -> list[MorphCells]:
    forms = split_line(whole.form)
    unsplit = [whole._replace(details=tuple(item for item in whole.details if item[1] not in ("", GAP)))]
    if len(forms) == 1:
        return unsplit

    def parts(line: str) -> list[str]:
        items = split_line(line)
        return items if len(items) == len(forms) else [""] * len(forms)

    details = [(name, parts(line)) for name, line in whole.details if is_line(name)]
    morphs = [
        _bared(MorphCells(form, gloss, pos, tuple((name, values[at]) for name, values in details)))
        for at, (form, gloss, pos) in enumerate(zip(forms, parts(whole.gloss), parts(whole.pos), strict=True))
    ]
    return morphs if spell(morphs, whole.form, whole.gloss) else unsplit


def spell(morphs: Sequence[MorphCells], segmentation: str, gloss: str) -> bool:
    """Say whether morphs add up to a segmentation and a gloss."""
    whole = assemble("", morphs)
    return (whole.segmentation, whole.gloss) == (segmentation, gloss)


def likeliest_stem(morphs: Sequence[MorphCells], sides: Sequence[str]) -> int:
    """Return the place of the stem: by the `sides` that are known, then by the glosses, then the longest."""

    def merit(at: int) -> tuple[bool, bool, bool, bool, int]:
        gloss = morphs[at].gloss
        lexical, is_wholly_lexical = _is_lexical(gloss)
        length = len(bare(morphs[at].form)) if lexical or not gloss else 0
        return sides[at] in ("", STEM), lexical, sides[at] == STEM, is_wholly_lexical, length

    return max(range(len(morphs)), key=merit)


@lru_cache(1 << 16)
def _is_lexical(gloss: str) -> tuple[bool, bool]:
    """Say whether some part of a gloss is lexical, and whether all are."""
    lexical = len(_BY_SHAPE.lexical_parts(gloss))
    return lexical > 0, 0 < lexical == len(PART.findall(gloss))


def with_sides(morphs: Sequence[MorphCells], sides: Sequence[str]) -> list[MorphCells]:
    """Move each joiner to the affix that it belongs to. `sides` are empty for the morphs that are not known."""
    if len(morphs) < 2:
        return list(morphs)
    stem, last = likeliest_stem(morphs, sides), len(morphs) - 1
    placed = []
    for at, (morph, side) in enumerate(zip(morphs, sides, strict=True)):
        is_misplaced = (side == PREFIX and at == last) or (side == SUFFIX and at == 0)
        is_free_tag = side == STEM and at != stem and not _BY_SHAPE.lexical(morph.gloss)
        if not side or is_misplaced or is_free_tag:
            side = STEM if at == stem else PREFIX if at < stem else SUFFIX
        placed.append(side)
    forms = [morphs[0].form, *(morph.form.lstrip(JOINERS) for morph in morphs[1:])]
    for at in range(1, len(morphs)):
        joiner = edges(morphs[at].form)[0] or "-"
        is_trailing = placed[at - 1] in (PREFIX, INFIX)
        if is_trailing:
            forms[at - 1] += joiner
        if placed[at] in (SUFFIX, INFIX) or (joiner != "-" and not is_trailing):
            forms[at] = joiner + forms[at]
    return [morph._replace(form=form) for morph, form in zip(morphs, forms, strict=True)]


def joiners_of(morphs: Sequence[MorphCells]) -> list[str]:
    """Return the joiner before each morph, which is nothing for the first."""
    return ["", *(edges(right.form)[0] or edges(left.form)[1] or "-" for left, right in pairwise(morphs))]
