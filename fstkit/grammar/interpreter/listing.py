"""All the words of a grammar.

>>> from fstkit import read_grammar
>>> sorted(draft.word for _, draft in all_words(read_grammar("turkish")))[:3]
['araba', 'arabada', 'arabalar']
"""

from __future__ import annotations

from collections.abc import Iterator

from fstkit.grammar.interpreter.building import Builder, Draft
from fstkit.grammar.interpreter.selections import Selection, selections
from fstkit.grammar.interpreter.violations import violations
from fstkit.grammar.model import Grammar


def all_words(grammar: Grammar) -> Iterator[tuple[Selection, Draft]]:
    """Yield every word of a grammar, with its morphs. There are few enough only in a small one."""
    for selection in selections(grammar):
        if not any(violations(grammar, selection)):
            for draft in Builder(grammar, selection).drafts():
                yield selection, draft
