"""Random grammars mean the same under hfst, under pyfoma and under the naive interpreter."""

import pytest
from hypothesis import assume, given, settings

from tests.compiler import naive
from tests.compiler.random_grammars import as_yaml, grammars
from tests.grammars import ENGINES, compiled, every_analysis, pairs, problems


@pytest.mark.parametrize("engine", ENGINES)
def test_the_engine_agrees_with_the_naive_interpreter(tmp_path, engine):
    @settings(max_examples=40 if engine == "pyfoma" else 80)
    @given(grammars)
    def agree(grammar):
        if expected := naive.language(grammar):
            assert pairs(compiled(tmp_path, as_yaml(grammar), engine)) == expected
        else:
            assert "makes no word" in problems(tmp_path, as_yaml(grammar))[-1].cause

    agree()


@settings(max_examples=40)
@given(grammars)
def test_every_path_is_found_both_ways_and_its_morphs_spell_the_word(tmp_path, grammar):
    assume(naive.language(grammar))
    machine = compiled(tmp_path, as_yaml(grammar))
    for analysis in list(every_analysis(machine))[:200:5]:
        assert analysis.ids in [found.ids for found in machine.analyze(analysis.word)]
        assert analysis.word in machine.inflect(analysis.gloss)
        assert "".join(filter(str.isalpha, analysis.segmentation)) == analysis.word
        assert sorted("".join(morph.surface for morph in analysis.morphs).replace("...", "")) == sorted(analysis.word)
