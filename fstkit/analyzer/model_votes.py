"""What a neural model reads in words, as analyses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from fstkit.analyzer.regeneration import Regenerated, regenerator_for
from fstkit.grammar.alphabet import nfd
from fstkit.language import Language

if TYPE_CHECKING:
    from fstkit.neural.network import Network


class Vote(NamedTuple):
    """One of the model's readings of a word, as the analyses that it could be."""

    regenerated: list[Regenerated]
    probability: float


class Voter:
    def __init__(self, language: Language, network: Network) -> None:
        self._network, self._regenerator = network, regenerator_for(language.guesser)

    def votes(self, words: Sequence[str]) -> list[list[Vote]]:
        """Return the model's readings, without those that have a morph which the grammar no longer has."""
        return [
            [
                Vote(self._regenerator(word, units), probability)
                for units, probability in readings
                if all(self._regenerator.knows(unit.key) for unit in units)
            ]
            for word, readings in zip(words, self._network.read([nfd(word) for word in words]), strict=True)
        ]
