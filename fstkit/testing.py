"""Hypothesis strategies, for testing properties of your own grammar.

from hypothesis import given
from fstkit.testing import words

@given(words("my-language/grammar.yaml"))
def test_no_word_has_two_vowels_in_a_row(word):
    assert not re.search("[aeiou]{2}", word)
"""

from __future__ import annotations

from hypothesis import strategies as st

from fstkit.language import LanguageLike, load
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine
from fstkit.machine.walk import WORD_START, Hop, WordPlace


def analyses(grammar: LanguageLike) -> st.SearchStrategy[Analysis]:
    """Draw any analysis that the grammar allows. Its `word` is the word that it gives."""

    @st.composite
    def walks(draw: st.DrawFn, machine: Machine) -> Analysis:
        hops: list[Hop] = []
        place: WordPlace | None = WORD_START
        while place:
            # Hypothesis shrinks towards the first choice, so the end of the word comes first.
            hops.append(draw(st.sampled_from(sorted(machine.walk.hops(place), key=lambda hop: bool(hop.target)))))
            place = hops[-1].target
        return machine.walk.analysis_of(hops)

    return st.deferred(lambda: walks(load(grammar)))


def words(grammar: LanguageLike) -> st.SearchStrategy[str]:
    """Draw any word of the grammar."""
    return analyses(grammar).map(lambda analysis: analysis.word)
