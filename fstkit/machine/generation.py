"""Reading a gloss line back: finding every analysis, and so every word, that it names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from fstkit.errors import bad_input, suggest
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.machine.analysis import Analysis, Morph, gloss_line
from fstkit.machine.lookup import MAX_PATHS, MAX_WORD_LENGTH
from fstkit.machine.symbols import MORPH, Lexicon
from fstkit.machine.walk import Monitor, MorphWalk

JOINERS = "-=~:<>"

Positions = frozenset[int]
"""How much of a line has been read, in each of the ways to read it."""


def namings(morph: Morph) -> set[str]:
    """Return what a gloss line may call a morph. A root may go by its headword, with or without its number."""
    if morph.kind == "hidden":
        return {""}
    return {morph.gloss, morph.headword, morph.name} if morph.headword else {morph.gloss}


class _Names:
    """The affixes' symbols and the roots' decomposed headwords, by each name that a gloss line may give them."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.affixes: dict[str, list[int]] = {}
        self.pieces: list[int] = []
        for number, symbol in enumerate(lexicon.symbols):
            if symbol.morph and symbol.morph.is_piece:
                self.pieces.append(number)
            elif symbol.role == MORPH and symbol.morph:
                for name in namings(symbol.morph):
                    self.affixes.setdefault(name, []).append(number)
        self.roots: dict[str, list[str]] = {}
        for root in lexicon.roots.values():
            for name in {root.gloss, root.headword, root.headword + root.homonym}:
                self.roots.setdefault(name, []).append(root.headword)
        self._longest = max(map(len, [*self.affixes, *self.roots]), default=0)

    def at(self, line: str, position: int) -> Iterator[tuple[int, str]]:
        """Yield the end and the text of each name that can come next."""
        ahead = line[position : position + 3]
        joiners = len(ahead) - len(ahead.lstrip(JOINERS))
        for start in range(position, position + joiners + 1):
            for end in range(start + 1, min(start + self._longest, len(line)) + 1):
                name = line[start:end]
                if line[end : end + 1] in JOINERS and (name in self.affixes or name in self.roots):
                    yield end, name


class _Expected(NamedTuple):
    """What can come next in a line. `ends` has where each name leads."""

    ends: dict[str, set[int]]
    roots: frozenset[str]
    affixes: list[int]


class _LineMonitor(Monitor[Positions]):
    """Accepts the words that have a line's glosses, whatever its joiners."""

    def __init__(self, names: _Names, line: str) -> None:
        self._names, self._line = names, line
        self._known: dict[Positions, _Expected] = {}

    def roots(self, memory: Positions) -> frozenset[str]:
        return self._expected(memory).roots

    def affixes(self, memory: Positions) -> list[int]:
        return self._expected(memory).affixes

    def after_morph(self, memory: Positions, morph: Morph) -> Positions | None:
        ends = self._expected(memory).ends
        names = ends.keys() & self._names.roots.keys() if morph.is_piece else namings(morph)
        return frozenset([end for name in names for end in ends.get(name, ())]) or None

    def accepts(self, memory: Positions) -> bool:
        return not self._line[max(memory) :].strip(JOINERS)

    def _expected(self, positions: Positions) -> _Expected:
        if positions not in self._known:
            ends = {"": set(positions)}
            for position in positions:
                for end, name in self._names.at(self._line, position):
                    ends.setdefault(name, set()).add(end)
            roots = frozenset(nfd(headword) for name in ends for headword in self._names.roots.get(name, ()))
            affixes = [number for name in ends for number in self._names.affixes.get(name, ())]
            self._known[positions] = _Expected(ends, roots, affixes + self._names.pieces if roots else affixes)
        return self._known[positions]


class Generator:
    """Glosses may hold joiners themselves, so a line is not split. The machine is walked along every reading of it."""

    def __init__(self, walk: MorphWalk) -> None:
        self._walk = walk

    def generate(self, line: str) -> list[Analysis]:
        line = nfc(" ".join(line.split()))
        if len(line) > 10 * MAX_WORD_LENGTH:
            raise bad_input(f"`{line[:30]}...` is too long for a gloss line", "Give one word's gloss at a time.")
        found = []
        for count, analysis in enumerate(self._with_glosses(line)):
            if count == MAX_PATHS:
                raise bad_input(f"`{line}` names more than {MAX_PATHS:,} words", "Look for too many free variants.")
            if analysis.gloss == line or line in _lines_of(analysis):
                found.append(analysis)
        return found

    def hint(self, line: str) -> str:
        """Say why a gloss line may name no word."""
        line = nfc(" ".join(line.split()))
        reached = [0]
        for position in reached:
            reached += [end for end, _ in self._names.at(line, position) if end not in reached]
        if rest := line[max(reached) :].strip(JOINERS):
            name = re.split("[-=~<]", rest)[0]
            known = [*filter(None, self._names.affixes), *self._names.roots]
            return f"No morph is glossed `{name}`. {suggest(name, known)}"
        if nearest := min((analysis.gloss for analysis in self._with_glosses(line)), default=""):
            return f"Did you mean `{nearest}`?"
        advice = "Check the order of the slots, that none that is required is missing, and that the morphs agree."
        return f"{advice} Each piece of an entry repeats its gloss." if self._names.pieces else advice

    @cached_property
    def _names(self) -> _Names:
        return _Names(self._walk.lexicon)

    def _with_glosses(self, line: str) -> Iterator[Analysis]:
        return self._walk.analyses(_LineMonitor(self._names, line), start=frozenset({0}))


def _lines_of(analysis: Analysis) -> Iterator[str]:
    """Yield an analysis's gloss line with its roots, and the other pieces of their entries, named in every way."""
    choices = (
        [morph._replace(gloss=name) for name in namings(analysis.root if morph.is_piece else morph)]
        if morph.headword or morph.is_piece
        else [morph]
        for morph in analysis.morphs
    )
    return map(gloss_line, product(*choices))
