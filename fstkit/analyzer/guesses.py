"""How far to believe in a morph that the lexicon lacks."""

from __future__ import annotations

import math
from collections import Counter
from functools import cached_property

from fstkit.analyzer.open_classes import Member, members
from fstkit.analyzer.phonotactics import Phonotactics
from fstkit.analyzer.statistics import Statistics
from fstkit.grammar.forms import Segments
from fstkit.grammar.model import Grammar
from fstkit.machine.analysis import Morph
from fstkit.orthography.letters import LetterSplitter

NEW_ROOT, NEW_AFFIX = 0.3, 1.5
"""The weight of all new spellings together, in words of support, for each morph that the class has."""
RECLASSED = 0.03
"""The share of that which goes to listed morphs, used with another class or with other features."""
OTHER_WORDS = 0.5
"""The share of a corpus that is taken to lie outside the grammar, as nouns do for a grammar of verbs."""


class Guesses:
    """A guess weighs as much as the corpus's other words that support it, plus a little if it sounds right."""

    def __init__(self, grammar: Grammar, statistics: Statistics) -> None:
        self._grammar, self._statistics = grammar, statistics
        self._letters = LetterSplitter(grammar.alphabet.letters)
        listed = members(grammar)
        self._phonotactics = Phonotactics(((member.label, member.letters) for member in listed), 4)
        self._classes = Counter(member.label for member in listed)
        self._sizes = Counter(member.key for member in listed)
        self._listed = Counter((member.key, member.letters) for member in listed)
        self._unknown = dict.fromkeys(statistics.unknown)
        self._priors: dict[str, float] = {}

    def log_weight(self, morph: Morph, word: str) -> float:
        others = self._statistics.guesses.get(morph.id, {})
        return math.log(self.prior(morph) + sum(share for other, share in others.items() if other != word))

    def prior(self, morph: Morph) -> float:
        if morph.id not in self._priors:
            guess = Member(morph.key, morph.inflection, tuple(self._letters(morph.headword)))
            spelling = math.exp(max(self._phonotactics.log_probability(guess.label, guess.letters), -600))
            reclassed = self._listed[guess.key, guess.letters] / max(self._sizes[guess.key], 1)
            weight = (NEW_ROOT if morph.kind == "root" else NEW_AFFIX) * max(self._classes[guess.label], 1)
            if len(self._priors) > 1 << 18:
                self._priors.clear()
            self._priors[morph.id] = weight * (spelling + RECLASSED * reclassed)
        return self._priors[morph.id]

    def log_other(self, word: str) -> float:
        """Return the log probability of a word if it is of no kind that the grammar describes."""
        return math.log(OTHER_WORDS) + self._words.log_probability(
            "", self._letters(word), counted=word in self._unknown
        )

    @cached_property
    def _words(self) -> Phonotactics:
        forms = (v.form for affixes in self._grammar.slots.values() for affix in affixes for v in affix.variants)
        spellings = [form.prefix + form.suffix for form in forms if isinstance(form, Segments)]
        spellings += [root.form for root in self._grammar.roots]
        spellings += [tuple(self._letters(word)) for word in self._unknown]
        return Phonotactics((("", letters) for letters in spellings if letters), 2)
