"""The guesser's part of the lexicon: any spelling that fits an open class, in place of one known morph."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from fstkit.compiler.tape import Net, keep
from fstkit.grammar.model import ROOT, Grammar, Root
from fstkit.grammar.patterns import Item, Matcher, Pattern, matcher

ENOUGH_ROOTS = 100
"""From this many roots on, a guessed root has to end in a letter that some root of its class ends in."""


class Spellings(NamedTuple):
    """Stands among an option's pairs for all spellings of a shape that end in one of `last`, if that is given."""

    shape: Pattern
    last: frozenset[str] | None = None

    def add_to(self, net: Net, source: int, target: int, letters: Collection[str]) -> None:
        shape = matcher(self.shape)
        numbers = {Matcher.START: net.state()}
        net.path(source, numbers[Matcher.START], ())
        for states in (queue := [Matcher.START]):
            for letter in letters:
                if after := shape.step(states, letter):
                    if after not in numbers:
                        numbers[after] = net.state()
                        queue.append(after)
                    net.path(numbers[states], numbers[after], keep(letter))
                    if shape.accepts(after) and (self.last is None or letter in self.last):
                        net.path(numbers[states], target, keep(letter))


def open_shapes(grammar: Grammar) -> dict[str, Pattern]:
    """Return the shape of each open class. Without any, roots are open and have two letters or more."""
    letter = frozenset(grammar.alphabet.letters)
    declared = {open_class.slot: open_class.shape for open_class in grammar.open_classes}
    return declared or {ROOT: (Item(letter), Item(letter), Item(letter, repeats=True))}


def root_spellings(shape: Pattern, roots: Collection[Root]) -> dict[str, Spellings]:
    """Return the spellings that a new root of each inflection class can have."""
    endings: dict[str, set[str]] = {}
    for root in roots:
        endings.setdefault(root.inflection, set()).update(root.form[-1:])
    return {
        name: Spellings(shape, frozenset(last) if len(roots) >= ENOUGH_ROOTS else None)
        for name, last in endings.items()
    }
