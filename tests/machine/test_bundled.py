"""Properties of the bundled grammars' morphotactics."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fstkit
from fstkit.grammar.bundled import bundled_names
from fstkit.machine.lookup import find_paths
from fstkit.testing import analyses, words

load, read = cache(fstkit.load), cache(fstkit.read_grammar)
each_grammar = pytest.mark.parametrize("name", bundled_names())


@each_grammar
def test_it_passes_its_own_checks(name):
    report = fstkit.check(name)
    assert report.tests >= 9
    assert report.failures == report.warnings == ()


@each_grammar
@settings(max_examples=60)
@given(data=st.data())
def test_analysis_and_generation_are_inverses(name, data):
    machine = load(name)
    drawn = data.draw(analyses(machine))
    found = machine.analyze(drawn.word)
    assert drawn.ids in [analysis.ids for analysis in found]
    for analysis in found[:3]:
        assert drawn.word in machine.inflect(analysis.gloss)
        # A root's gloss may be another's headword, as Turkish `top` is, so each word has its own gloss line.
        for made in machine.generate(analysis.gloss)[:3]:
            assert made.gloss in [other.gloss for other in machine.analyze(made.word)]


@pytest.mark.parametrize("name", ["kunwinjku", "turkish", "german", "tagalog", "arabic"])
@given(data=st.data())
def test_slots_keep_their_order_and_agree(name, data):
    grammar = read(name)
    [template] = grammar.templates
    order = "".join(f"({position.slot} ){'?' * position.optional}" for position in template.positions)
    for analysis in load(name).analyze(data.draw(words(load(name)))):
        assert re.fullmatch(order, "".join(f"{morph.slot} " for morph in analysis.morphs))
        entries = {f"{affix.slot}:{affix.name}": affix for affixes in grammar.slots.values() for affix in affixes}
        entries |= {f"ROOT:{root.name}": root for root in grammar.roots}
        for agreement in grammar.agreements:
            carried = [
                entries[m.id].values.get(agreement.feature) for m in analysis.morphs if m.slot in agreement.slots
            ]
            is_lifted = agreement.unless.holds(frozenset(morph.slot for morph in analysis.morphs))
            assert is_lifted or set(grammar.features[agreement.feature]).intersection(*filter(None, carried))


@settings(max_examples=20)
@given(st.lists(words("kunwinjku") | st.text("abdeikmnrw?", max_size=12), max_size=20))
def test_the_compiled_lookup_finds_what_the_interpreted_one_does(batch):
    slow, fast = (find_paths(load("kunwinjku").automaton, batch, bulk=bulk) for bulk in (False, True))
    end = slow.paths[slow.words[-1]]
    assert (slow.words.tolist(), slow.events[:end].tolist()) == (fast.words.tolist(), fast.events[:end].tolist())
