"""What a model learns to find in a word, and how that is read off a path through a machine."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from fstkit.grammar.alphabet import nfd
from fstkit.machine.steps import Stretch
from fstkit.machine.symbols import CLOSE, Lexicon

SPELLED = "ROOT"
"""The key of every run of letters in an imported transducer's analyses."""


class MorphUnit(NamedTuple):
    """A morph. `key` is an affix's id, or else the place of a morph that is `spelled` out, such as `ROOT`.

    `end` counts the word's decomposed characters up to the morph's end, where that is known.
    """

    key: str
    spelled: str = ""
    end: int | None = None


class TrainingExample(NamedTuple):
    word: str
    units: tuple[MorphUnit, ...]


class ScoredUnits(NamedTuple):
    units: tuple[MorphUnit, ...]
    probability: float


def uncut(units: Sequence[MorphUnit]) -> tuple[tuple[str, str], ...]:
    """Return what is left of some units without the places where they cut the word."""
    return tuple((unit.key, unit.spelled) for unit in units)


def aligned(path: Stretch, lexicon: Lexicon) -> TrainingExample:
    """Read the units off a path, each with its end in the word."""
    units: list[MorphUnit] = []
    spelled, piece = "", 0
    for number, offset in path.events:
        symbol = lexicon.symbols[number]
        spelled, morphs = lexicon.read(spelled, number)
        if morphs:
            units += [MorphUnit(morph.key, nfd(morph.headword), offset) for morph in morphs]
            piece = symbol.piece
        elif symbol.role == CLOSE and symbol.piece == piece and symbol.before != "<":
            units[-1] = units[-1]._replace(end=offset)  # a prefixed copy is read after its morph is written
    return TrainingExample(path.text, tuple(units))


def respelled(example: TrainingExample, word: str) -> TrainingExample:
    """Carry an example's cuts over to a word that is spelled a little differently."""
    ends = {0: 0}
    for _, start, end, its_start, its_end in SequenceMatcher(None, example.word, word, False).get_opcodes():
        ends |= {offset: min(its_start + offset - start, its_end) for offset in range(start + 1, end)} | {end: its_end}
    return TrainingExample(word, tuple(unit._replace(end=ends[unit.end or 0]) for unit in example.units))


def unaligned(word: str, parts: Sequence[tuple[str, bool]]) -> TrainingExample:
    """Make an example without cuts. Each part is a tag or a run of letters, with whether it is a tag."""
    return TrainingExample(
        nfd(word), tuple(MorphUnit(part) if is_tag else MorphUnit(SPELLED, nfd(part)) for part, is_tag in parts)
    )
