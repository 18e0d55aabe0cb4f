"""Drafting a grammar from paradigm tables. `table_reading` reads them, and `table_induction` lists the steps."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from fstkit.collector import collector_paused
from fstkit.draft.letter_finding import LetterInventory, find_letters
from fstkit.draft.paradigms.cells import Cell, Lemma
from fstkit.draft.paradigms.description import describe_model
from fstkit.draft.paradigms.findings import questions, review_cells
from fstkit.draft.paradigms.slot_finding import QUICK
from fstkit.draft.paradigms.table_induction import induce
from fstkit.draft.paradigms.table_reading import is_paradigm_table, lemmas_beside, read_lemmas, read_paradigms
from fstkit.draft.sketch import HeldOut, Sketch

__all__ = ["is_paradigm_table", "lemmas_beside", "read_lemmas", "read_paradigms", "sketch_paradigms"]

# One cell in this many is held out for a second draft, if there are at least that many cells.
FOLDS, MIN_CELLS = 10, 50


@collector_paused()
def sketch_paradigms(
    cells: Sequence[Cell], lemmas: Iterable[Lemma] = (), letters: LetterInventory | None = None
) -> Sketch:
    """Draft a grammar that has the lemmas of these cells, and the further `lemmas`."""
    cells = list({cell[:3]: cell for cell in reversed(cells)}.values())[::-1]
    every_lemma = _with_parts_of_speech(cells, lemmas)
    letters = letters or find_letters([*(cell.form for cell in cells), *(lemma.headword for lemma in every_lemma)])
    model = induce(cells, letters)
    review = review_cells(model, cells)
    sketch = describe_model(model, review.explained, review.irregular, every_lemma)
    sketch.unexplained, sketch.slips = review.unexplained, review.slips
    sketch.questions = questions(model, cells, review.explained)
    if len(cells) >= MIN_CELLS:
        sketch.held_out.append(_held_out(cells, letters))
    return sketch


def _with_parts_of_speech(cells: Sequence[Cell], lemmas: Iterable[Lemma]) -> list[Lemma]:
    """A new lemma with no part of speech may be of any that the tables have."""
    known = {cell.lemma for cell in cells}
    parts = list(dict.fromkeys(cell.pos for cell in cells))
    found = [Lemma(cell.lemma, cell.pos) for cell in cells]
    for lemma in lemmas:
        if lemma.pos and parts != [""]:
            found.append(lemma)
        elif lemma.headword not in known or "" in parts:
            found += [lemma._replace(pos=pos) for pos in ([""] if "" in parts else parts)]
    return found


def _held_out(cells: Sequence[Cell], letters: LetterInventory) -> HeldOut:
    # The place shifts in each run, so that a table with ten cells to a lemma does not lose one whole cell.
    is_held = [(at + at // FOLDS) % FOLDS == 0 for at in range(len(cells))]
    model = induce([cell for cell, held in zip(cells, is_held, strict=True) if not held], letters, QUICK)
    tests = [cell for cell, held in zip(cells, is_held, strict=True) if held]
    right = sum(model.build(cell.lemma, cell.features).word == cell.form for cell in tests)
    return HeldOut("forms of the tables, generated from their lemmas and features", len(tests), right, right)
