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
from fstkit.machine.automaton import WORD_END
from fstkit.machine.machine import Machine


def analyses(grammar: LanguageLike) -> st.SearchStrategy[Analysis]:
    """Draw any analysis that the grammar allows. Its `word` is the word that it gives."""

    @st.composite
    def walks(draw: st.DrawFn, machine: Machine) -> Analysis:
        state, word, events = 0, "", []
        while True:
            arcs = sorted(machine.automaton.arcs(state), key=lambda arc: arc[0] != WORD_END)
            label, output, state = draw(st.sampled_from(arcs))
            word += machine.automaton.character(label)
            if output:
                events.append((output, len(word)))
            if label == WORD_END:
                return machine.lexicon.decode(word, events)

    return st.deferred(lambda: walks(load(grammar)))


def words(grammar: LanguageLike) -> st.SearchStrategy[str]:
    """Draw any word of the grammar."""
    return analyses(grammar).map(lambda analysis: analysis.word)
