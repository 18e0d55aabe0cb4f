"""How likely each explanation is, as a cost: minus the natural logarithm of a probability.

Each explanation is a way to come by the word: choose its morphs, or spell a new one, and maybe make a mistake. A choice
among thousands of roots costs about as much as spelling four letters, so in a large lexicon a listed root with a
mistake does not beat a new root by being one letter away. The same numbers serve every language.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cache
from math import exp, log

from fstkit.grammar.model import Affix, Entry, Grammar, Root
from fstkit.machine.analysis import Analysis
from fstkit.workbench.why.corpus_words import CorpusWords

FAULT_COSTS = {
    "agreement": 4.0,
    "elsewhere": 4.0,
    "depth": 4.0,
    "piece": 4.0,
    "circumfix": 4.0,
    "rule": 4.0,
    "allomorph": 4.0,
    "stem": 4.0,
    "change": 4.0,
    "infix": 4.5,
    "copy": 4.5,
    "class": 5.0,
    "excludes": 5.0,
    "requires": 6.0,
    "unreached slot": 5.5,
    "template": 6.0,
    "empty slot": 6.0,
    "order": 5.5,
    "repeated": 7.0,
    "form": 12.0,
}
"""The cost of each kind of fault. The more ways there are to make one, the less likely is each."""
LEAST_FAULT = min(FAULT_COSTS.values())
WRONG_SIDE, NO_SUCH_SIDE = 1.0, 5.0
"""What is added for a morph on the wrong side of the root, if the template has slots there and if it has none."""
FURTHER_OUT_OF_ORDER = 2.0
FURTHER_EMPTY_SLOT = 1.0
"""The cost of each morph beyond the first that one has passed, and of each empty slot beyond the first."""
UNSEEN_CULPRIT = 1.5
"""What is added for blaming the class of a morph that has no letters."""

TYPO = 3.0
"""A typo, before its place and its letter are chosen."""
FIRST_LETTER, REPEATED_TYPO = 1.5, 3.0
"""What is added for a slip in the first letter, and if the corpus has the word more than once."""
UNKNOWN_MORPH = 7.5
"""A morph that is no root, before it is spelled."""
UNKNOWN_WORD, NO_BARE_ROOT = 2.0, 4.0
"""What a word of no known kind costs beyond a new root, and what is added where a root alone would be a word."""

SIGHTED_CHANGE, UNVERIFIED_CHANGE = 1.0, 3.0
"""A letter that a rule would have changed, during the search, and where the interpreter cannot confirm it."""
UNVERIFIED = 3.0
"""Morphs out of place that make the word neither in that order nor in their own."""
FILLED_SHARE = 0.2
"""How often an optional slot is taken to be filled."""

UNMARKED = 0.3
"""A hidden morph, or a piece of the root's entry: neither is much of a choice."""
UNLISTED_ROOTS, UNLISTED_SHARE = 8, 0.06
"""A lexicon is taken to lack so many roots, and this share of those it has. So a small one lacks most."""
CROWDED_ROOTS, MAX_COINCIDENCE = 1000, 3.2
"""From about so many roots on, a word is often one slip from another by chance. That `coincidence` is added to the cost
of a typo, and half of it to that of a fault against the grammar, which fewer words are near."""
PRIOR_WORDS = 50
"""How many words of a corpus weigh as much as the grammar's own odds for an affix."""
MAX_WEIGHT = 20.0


class Likelihoods:
    """The costs of a grammar's morphs. They follow its weights, and the types of a corpus if there is one."""

    def __init__(self, grammar: Grammar, corpus: CorpusWords | None = None) -> None:
        self._grammar = grammar
        analyses = corpus.examples if corpus else []
        unlisted = UNLISTED_ROOTS + UNLISTED_SHARE * len(grammar.roots)
        new_share = unlisted / (len(grammar.roots) + unlisted)
        if corpus:  # the more of its types are missing, the less can rare slips account for them
            new_share = max(new_share, len(corpus.missing) / (len(corpus.counts) + PRIOR_WORDS))
        self.new_root = -log(new_share)
        self._listed_share = len(grammar.roots) / (len(grammar.roots) + unlisted)
        self.any_root = log(len(grammar.roots) + unlisted)
        self.letter = log(len(grammar.alphabet.letters) + 1)
        self.coincidence = min(log(1 + (len(grammar.roots) / CROWDED_ROOTS) ** 2), MAX_COINCIDENCE)
        self._root_odds = sum(map(_odds, grammar.roots))
        self._slot_odds = {
            slot: sum({affix.name: _odds(affix) for affix in affixes}.values())
            for slot, affixes in grammar.slots.items()
        }
        positions = [position for template in grammar.templates for position in template.positions]
        self._required = {position.slot for position in positions if not position.optional}
        self._seen_roots = Counter(morph.name for analysis in analyses for morph in analysis.morphs if morph.headword)
        self._root_count = self._seen_roots.total()
        self._seen_affixes = Counter((morph.slot, morph.name) for analysis in analyses for morph in analysis.morphs)
        self._chances = self._count_chances(analyses)
        self._of_affix = cache(self._affix_cost)

    def _count_chances(self, analyses: Iterable[Analysis]) -> Counter[str]:
        """Count the layers that had each slot to fill."""
        layers: Counter[str] = Counter()
        for analysis in analyses:
            layers.update([analysis.root.template, *(morph.derives for morph in analysis.morphs if morph.derives)])
        chances: Counter[str] = Counter()
        for template in self._grammar.templates:
            chances.update({position.slot: layers[template.name] for position in template.positions})
        return chances

    def of_entry(self, entry: Affix | Root, slot: str) -> float:
        """Return the cost of filling a slot with an entry."""
        if isinstance(entry, Affix):
            if entry.is_piece or entry.hidden:
                return UNMARKED
            return self._of_affix(slot, entry.name, _odds(entry))
        filled = 1.0 if slot in self._required else FILLED_SHARE
        return self._of_root(entry.name, _odds(entry)) - log(filled)

    def _affix_cost(self, slot: str, name: str, odds: float) -> float:
        prior = (1.0 if slot in self._required else FILLED_SHARE) * odds / self._slot_odds[slot]
        share = (self._seen_affixes[slot, name] + PRIOR_WORDS * prior) / (self._chances[slot] + PRIOR_WORDS)
        return max(-log(share), 0.0)

    def _of_root(self, name: str, odds: float) -> float:
        """Leave as much to the roots that the corpus lacks as Witten and Bell's estimate does."""
        spare = len(self._seen_roots) + 1
        share = (self._seen_roots[name] + spare * odds / self._root_odds) / (self._root_count + spare)
        return -log(self._listed_share * share)

    def of_fault(self, kind: str) -> float:
        """Return the cost of a kind of fault. A wrong template is one of all the others."""
        others = max(len(self._grammar.templates) - 1, 1) if kind == "template" else 1
        return FAULT_COSTS[kind] + log(others)

    def of_typo(self, letters: int) -> float:
        """Return the cost of one slip in a word of so many letters."""
        return TYPO + self.coincidence + log(letters + 1) + self.letter

    def of_unknown_morph(self, letters: int) -> float:
        return UNKNOWN_MORPH + self.coincidence / 2 + letters * self.letter


def _odds(entry: Entry) -> float:
    return exp(-min(max(entry.weight, -MAX_WEIGHT), MAX_WEIGHT))
