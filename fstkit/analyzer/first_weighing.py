"""How models of the first release weigh guesses: by constants, and by the corpus words that their statistics list.

It serves those models alone, so that they keep their answers.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from fstkit.analyzer.model_votes import Vote
from fstkit.analyzer.open_classes import Member, OpenClasses, members
from fstkit.analyzer.phonotactics import Phonotactics
from fstkit.analyzer.ranking import Ranker, shares
from fstkit.analyzer.regeneration import Regenerated
from fstkit.analyzer.statistics import Statistics
from fstkit.grammar.forms import Segments
from fstkit.language import Language
from fstkit.machine.analysis import Analysis, Morph
from fstkit.orthography.letters import LetterSplitter

NEW_ROOT, NEW_AFFIX = 0.3, 1.5
"""The weight of all new spellings together, in words of support, for each morph that the class has."""
RECLASSED = 0.03
"""The share of that which goes to listed morphs, used with another class or with other features."""
OTHER_WORDS = 0.5
"""The share of a corpus that is taken to lie outside the grammar, as nouns do for a grammar of verbs."""
EDIT = math.log(0.002)
NEURAL_WEIGHT, NEURAL_FLOOR = 0.5, 0.001

Spelled = tuple[tuple[str, str], ...]


class FirstWeighing:
    """A guess weighs as much as the corpus's other words that support it, plus a little if it sounds right."""

    def __init__(self, language: Language, statistics: Statistics) -> None:
        grammar = language.grammar
        self._grammar, self._statistics, self._ranker = grammar, statistics, Ranker(language.machine, statistics)
        self._letters = LetterSplitter(grammar.alphabet.letters)
        listed, self._glossed = members(grammar), OpenClasses(grammar).glossed
        self._phonotactics = Phonotactics(((member.label, member.letters) for member in listed), 4)
        self._classes = Counter(member.label for member in listed)
        self._sizes = Counter(member.key for member in listed)
        self._listed = Counter((member.key, member.letters) for member in listed)
        self._unknown = dict.fromkeys(statistics.unknown)
        self._priors: dict[str, float] = {}

    def weighed(self, word: str, guesses: Sequence[Analysis], votes: Sequence[Vote]) -> list[Analysis]:
        """Return the guesser's and the model's analyses, best first, each with its confidence."""
        options = {a.ids: Regenerated(replace(a, origin="guesser"), 0) for a in guesses}
        voted: dict[Spelled, float] = {}
        for regenerated, probability in votes:
            spelled = _spelled(regenerated[0].analysis)
            voted[spelled] = voted.get(spelled, 0.0) + probability
            for option in regenerated:
                options.setdefault(option.analysis.ids, option)
        if not options:
            return []
        logs, with_votes = [], []
        for analysis, edits in options.values():
            support = sum(self._log_weight(morph, word) for morph in analysis.morphs if morph.is_guessed)
            logs.append(self._ranker.log_probability(analysis) + EDIT * edits + support)
            with_votes.append(logs[-1] + NEURAL_WEIGHT * math.log(voted.get(_spelled(analysis), 0.0) + NEURAL_FLOOR))
        belongs = 1 - shares([*logs, self._log_other(word)])[-1]
        ranked = sorted(
            zip(with_votes, shares(with_votes), options.values(), strict=True), key=lambda x: -round(x[0], 9)
        )
        return [replace(self._glossed(option.analysis), confidence=belongs * share) for _, share, option in ranked]

    def _log_weight(self, morph: Morph, word: str) -> float:
        others = self._statistics.guesses.get(morph.id, {})
        return math.log(self._prior(morph) + sum(share for other, share in others.items() if other != word))

    def _prior(self, morph: Morph) -> float:
        if morph.id not in self._priors:
            guess = Member(morph.key, morph.inflection, tuple(self._letters(morph.headword)))
            spelling = math.exp(max(self._phonotactics.log_probability(guess.label, guess.letters), -600))
            reclassed = self._listed[guess.key, guess.letters] / max(self._sizes[guess.key], 1)
            weight = (NEW_ROOT if morph.kind == "root" else NEW_AFFIX) * max(self._classes[guess.label], 1)
            if len(self._priors) > 1 << 18:
                self._priors.clear()
            self._priors[morph.id] = weight * (spelling + RECLASSED * reclassed)
        return self._priors[morph.id]

    def _log_other(self, word: str) -> float:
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


def _spelled(analysis: Analysis) -> Spelled:
    return tuple((morph.key, morph.headword) for morph in analysis.morphs if morph.headword)
