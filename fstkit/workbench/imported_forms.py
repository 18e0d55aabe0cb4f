"""Listing the words of an imported transducer's lemma, of which preverbs and compounds may make millions."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from fstkit.errors import bad_input, suggest
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.imported import marks_error
from fstkit.machine.machine import Machine
from fstkit.machine.walk import Monitor
from fstkit.orthography.letters import nfd
from fstkit.workbench.word_forms import MAX_FORMS

READABLE = 1000
"""A table takes in longer forms for as long as it stays within so many."""
MAX_MORPHS = 30
MAX_STEPS = 100_000


class LemmaForms(NamedTuple):
    """`left_out` says which forms are not among the `analyses`, if any."""

    analyses: list[Analysis]
    left_out: str = ""


def lemma_forms(machine: Machine, lemma: str, fixed: Sequence[str]) -> LemmaForms:
    """Return a lemma's words that have all the `fixed` tags. Where they are too many, return the simplest.

    An *addition* is a tag before the lemma, or a further run of letters after it, as in a compound.
    """
    tags = {name for symbol in machine.lexicon.symbols if symbol.morph for name in _names(symbol.morph)}
    shown = LemmaForms([])
    for additions in range(MAX_MORPHS):
        monitor = _LemmaMonitor(machine, lemma, fixed, additions)
        found = monitor.forms(READABLE if shown.analyses else MAX_FORMS)
        if found is None:
            if monitor.has_accepted and not shown.analyses:
                shown = _with_fewest_tags(machine, lemma, fixed, additions)
            break
        if not monitor.has_cut:
            shown = LemmaForms(found)
            break
        shown = LemmaForms(found, f"{additions + 1} or more further prefixes or lemmas")
    if not shown.analyses:
        unknown = next((name for name in fixed if name not in tags), None)
        if unknown:
            raise bad_input(f"the transducer has no tag `{unknown}`", suggest(unknown, sorted(tags)))
        having = f" with {' and '.join(fixed)}" if fixed else ""
        raise bad_input(f"the transducer has no word of `{lemma}`{having}", "Give the lemma as `analyze` prints it.")
    return shown


def _with_fewest_tags(machine: Machine, lemma: str, fixed: Sequence[str], additions: int) -> LemmaForms:
    shown = LemmaForms([])
    for size in range(MAX_MORPHS):
        found = _LemmaMonitor(machine, lemma, fixed, additions, size).forms(READABLE if shown.analyses else MAX_FORMS)
        if found is None:
            break
        shown = LemmaForms(found, f"{size + 1} or more further tags")
    if not shown.analyses and found is None:
        raise bad_input(f"`{lemma}` has too many forms to list", "Name some of their tags with `--with`.")
    return shown


def _names(morph: Morph) -> set[str]:
    return {morph.name, morph.features or morph.name.strip("+#")}


class _TagsSoFar(NamedTuple):
    missing: frozenset[str]
    has_lemma: bool = False
    additions: int = 0
    tags: int = 0


class _OutOfSteps(Exception):
    pass


class _LemmaMonitor(Monitor[_TagsSoFar]):
    """Accepts the forms with at most so many additions and `tags`. `has_cut` says whether it has met longer ones."""

    def __init__(
        self, machine: Machine, lemma: str, fixed: Sequence[str], additions: int, tags: int | None = None
    ) -> None:
        self._machine, self._lemma, self._fixed = machine, lemma, frozenset(fixed)
        self._additions, self._tags, self._steps = additions, tags, 0
        self.has_cut = self.has_accepted = False

    def forms(self, most: int) -> list[Analysis] | None:
        """Return the forms, or None if there are more than `most`, or they take too long to find."""
        try:
            found = list(islice(self._machine.walk.analyses(self, start=_TagsSoFar(self._fixed)), most + 1))
        except _OutOfSteps:
            return None
        return found if len(found) <= most else None

    def roots(self, memory: _TagsSoFar) -> frozenset[str] | None:
        return None if memory.has_lemma else frozenset({nfd(self._lemma)})

    def after_morph(self, memory: _TagsSoFar, morph: Morph) -> _TagsSoFar | None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise _OutOfSteps
        is_tag = morph.kind == "tag"
        if not is_tag and not memory.has_lemma:
            return memory._replace(has_lemma=True) if morph.headword == self._lemma else None
        if memory.missing and (named := memory.missing & _names(morph)):
            return memory._replace(missing=memory.missing - named)
        if is_tag and marks_error(morph):
            return None
        if is_tag and memory.has_lemma:
            if self._tags is None:
                return memory
            return memory._replace(tags=memory.tags + 1) if memory.tags < self._tags else None
        if memory.additions == self._additions:
            self.has_cut = True
            return None
        return memory._replace(additions=memory.additions + 1)

    def accepts(self, memory: _TagsSoFar) -> bool:
        is_whole = memory.has_lemma and not memory.missing
        self.has_accepted |= is_whole
        return is_whole
