"""The words that the grammar has in place of a wrong one."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice

from fstkit.grammar.alphabet import nfc
from fstkit.grammar.interpreter.selections import Selection
from fstkit.grammar.interpreter.violations import violations
from fstkit.grammar.model import Affix, Entry
from fstkit.language import Language
from fstkit.machine.analysis import Analysis
from fstkit.workbench.why.mistakes import drafts
from fstkit.workbench.why.obstacles import Diagnosis, Explanation, choice_at

MAX_WORDS = 6
LIKE_NOTHING = 0.9
"""Leaving a morph out comes after any that shares a part of its gloss, and before the others."""


def repaired(language: Language, diagnosis: Diagnosis) -> Explanation:
    """Add the words of the same morphs, or else those that differ least from them in one culprit."""
    selection, explanation = diagnosis.selection, diagnosis.explanation
    if not selection or diagnosis.new_root:
        return explanation
    found = _words(language, selection)
    if not found:
        culprits = ((obstacle.depth, index) for obstacle in explanation.obstacles for index in obstacle.culprits)
        for depth, index in dict.fromkeys(culprits):
            words = (_words(language, other) for other in _changed(language, selection, depth, index))
            found += next(filter(None, words), [])
    return explanation._replace(instead=tuple({analysis.word: analysis for analysis in found}.values())[:MAX_WORDS])


def _changed(language: Language, selection: Selection, depth: int, index: int) -> Iterator[Selection]:
    """Yield the selection with each other entry at one position, the likest first. The layers stay as they are."""
    layer = selection[depth]
    if index == layer.template.root_index:
        return
    position = layer.template.positions[index]
    old = next((choice.entry for choice in layer.choices if choice.position == index), None)
    gloss = old.gloss if old else ""

    def likeness(entry: Entry | None) -> float:
        if entry is None or entry is position.default:
            return LIKE_NOTHING if old else 0.0
        shared = set(entry.gloss.split(".")) & set(gloss.split("."))
        return len(shared) + SequenceMatcher(None, gloss, entry.gloss).ratio() / 2

    entries = [*language.grammar.slots.get(position.slot, ()), position.default]
    for entry in sorted(entries, key=likeness, reverse=True):
        if _derives(entry) != _derives(old):
            continue
        layers = list(selection)
        layers[depth] = layer.with_choice(index, choice_at(index, entry) if entry else None)
        if entry and entry.derives:
            middle = layers[depth + 1].template.root_index
            layers[depth + 1] = layers[depth + 1].with_choice(middle, choice_at(middle, entry.as_root))
        yield tuple(layers)


def _derives(entry: Entry | None) -> str:
    return entry.derives if isinstance(entry, Affix) else ""


def _words(language: Language, selection: Selection) -> list[Analysis]:
    """Return a selection's words, each with the machine's own analysis that is most like it."""
    if any(violations(language.grammar, selection)):
        return []
    names = {choice.entry.name for layer in selection for choice in layer.choices}
    words = dict.fromkeys(nfc(draft.word) for draft in islice(drafts(language.grammar, selection), MAX_WORDS))
    return [
        min(analyses, key=lambda analysis: len(names ^ {morph.name for morph in analysis.morphs}))
        for analyses in language.machine.analyze_many(words)
        if analyses
    ]
