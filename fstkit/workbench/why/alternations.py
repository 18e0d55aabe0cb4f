"""What each letter can come out as, by the rules and by the morphs that change a stem.

Environments are ignored, but for the edge of a morph. So this finds too much, and the interpreter has the last word.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from fstkit.grammar.alphabet import Letters, is_letter
from fstkit.grammar.forms import Copy
from fstkit.grammar.model import Grammar
from fstkit.grammar.patterns import Pattern, backwards, symbols_of
from fstkit.grammar.sound_changes import Change, Rule

FAR = 1000
MAX_STEPS = 3
MAX_LENGTH = 4
"""The most rules that are followed for one letter, and the most letters that they make of it."""


class Alternation(NamedTuple):
    """A `letter` that comes out as `letters`, with at most so many others `before` and `after` it in its morph.

    An insertion has no `letter`. A change of tone, or an abstract symbol's spelling, counts no `changes`.
    """

    letter: str
    letters: Letters
    changes: int = 0
    before: int = FAR
    after: int = FAR

    @property
    def text(self) -> str:
        return "".join(self.letters)


_Stage = dict[str, set[Alternation]]


class Alternations:
    def __init__(self, grammar: Grammar) -> None:
        self._alphabet = alphabet = grammar.alphabet
        found = {Alternation(symbol, (symbol,)) for symbol in alphabet.symbols}
        for stage in map(self._stage, _in_turns(grammar)):
            found |= {later for earlier in found for later in _followed(earlier, stage)} | stage.get("", set())
            found = _cheapest(found)
        self._by_character: dict[str, list[tuple[str, Alternation]]] = {}
        for alternation in sorted(found):
            if (alternation.letter or alternation.letters) and set(alphabet.abstract).isdisjoint(alternation.letters):
                self._by_character.setdefault(alternation.text[:1], []).append((alternation.text, alternation))

    def at(self, word: str, place: int) -> list[tuple[Alternation, int]]:
        """Return the alternations that a decomposed word may show at a place, each with where it ends."""
        silent = [(alternation, place) for _, alternation in self._by_character.get("", ())]
        if place == len(word):
            return silent
        written = self._by_character.get(word[place], ())
        return silent + [(found, place + len(text)) for text, found in written if word.startswith(text, place)]

    def sources(self, text: str) -> list[Alternation]:
        """Return the ways in which another letter comes out as this text."""
        listed = self._by_character.get(text[:1], ())
        return [found for surface, found in listed if surface == text and found.letter not in ("", text)]

    def _stage(self, rules: Iterable[Rule]) -> _Stage:
        stage: _Stage = {}
        for change in (change for rule in rules for change in rule.changes):
            for alternation in self._of_line(change):
                stage.setdefault(alternation.letter, set()).add(alternation)
        return stage

    def _of_line(self, change: Change) -> Iterator[Alternation]:
        """Pair a line's letters off from the left. The last takes what is left over."""
        is_initial, is_final = _starts_at_edge(backwards(change.left)), _starts_at_edge(change.right)
        for spelling, output in change.outputs.items():
            for index, letter in enumerate(spelling or ("",)):
                following = max(len(spelling) - 1 - index, 0)
                letters = output[index : index + 1] if following else output[index:]
                if letters != (letter,):
                    changes = 0 if self._is_no_surprise(letter, letters) else 1
                    before, after = index if is_initial else FAR, following if is_final else FAR
                    yield Alternation(letter, letters, changes, before, after)

    def _is_no_surprise(self, letter: str, letters: Letters) -> bool:
        if letter in self._alphabet.abstract:
            return True
        toned = self._alphabet.tones.parts
        return len(letters) == 1 and {letter, *letters} <= toned.keys() and toned[letter][0] == toned[letters[0]][0]


def _in_turns(grammar: Grammar) -> list[list[Rule]]:
    """Group the rules as they apply: the morphs' own, of which two may meet in a letter, and then each in its turn."""
    own: list[Rule] = []
    for variant in (variant for affix in grammar.affixes for variant in affix.variants):
        for after_root in (False, True):
            own += variant.rules_of((*variant.changes, *variant.edits), after_root)
        if isinstance(variant.form, Copy):
            own += variant.form.alter
    own = list(dict.fromkeys(own))
    return [own, own, *([rule] for rule in grammar.rules)]


def _starts_at_edge(outwards: Pattern) -> bool:
    """Say whether an environment asks for a boundary, a mark or the word's edge before anything else."""
    if not outwards or outwards[0].optional or outwards[0].repeats:
        return False
    return not any(map(is_letter, symbols_of(outwards[:1])))


def _followed(earlier: Alternation, stage: _Stage) -> Iterator[Alternation]:
    """Yield what one more rule can make of an alternation's letters."""
    if stage.keys().isdisjoint(earlier.letters):
        return
    for steps in product(*([Alternation(letter, (letter,)), *stage.get(letter, ())] for letter in earlier.letters)):
        letters = tuple(letter for step in steps for letter in step.letters)
        changes = earlier.changes + sum(step.changes for step in steps)
        if changes <= MAX_STEPS and len(letters) <= MAX_LENGTH:
            before, after = min(s.before for s in (earlier, *steps)), min(s.after for s in (earlier, *steps))
            yield Alternation(earlier.letter, letters, changes, before, after)


def _cheapest(alternations: Iterable[Alternation]) -> set[Alternation]:
    """Leave out each alternation that another gives as cheaply and as freely."""
    kept: dict[tuple[str, Letters], list[Alternation]] = {}
    for new in sorted(alternations, key=lambda found: (found.changes, -found.before, -found.after)):
        rivals = kept.setdefault((new.letter, new.letters), [])
        if not any(rival.before >= new.before and rival.after >= new.after for rival in rivals):
            rivals.append(new)
    return {alternation for rivals in kept.values() for alternation in rivals}
