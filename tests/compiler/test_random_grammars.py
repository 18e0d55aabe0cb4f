"""Random grammars mean the same to the interpreter, to every engine and to `why`.

`benchmarks/agreement.py` runs the same checks on thousands of seeds.
"""

from random import Random

import pytest

from fstkit.grammar import schema
from tests.compiler import agreement
from tests.compiler.random_grammars import Maker, listed_words, saved
from tests.grammars import ENGINES

SEEDS = {"hfst": range(40), "kaldifst": range(40, 80), "pyfoma": range(80, 88)}


@pytest.mark.parametrize("engine", ENGINES)
def test_the_engine_and_why_agree_with_the_interpreter(tmp_path, engine):
    built = 0
    for seed in SEEDS[engine]:
        source = saved(tmp_path, Maker(Random(seed)).grammar())
        words = source and listed_words(source)
        if words is not None and (machine := agreement.check_engine(source, words, engine)):
            built += 1
            agreement.check_both_ways(machine)
            agreement.check_why(source, machine, words)
            agreement.check_lemmas(source, machine)
    assert built > len(SEEDS[engine]) / 2


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_the_random_grammars_use_every_key():
    used = keys_in([Maker(Random(seed)).grammar() for seed in range(165)])
    tables = schema.GRAMMAR, schema.ENTRY, schema.AFFIX, schema.ROOT, schema.RULE, schema.PROPERTY
    assert used >= {key for table in tables for key in table} | {"by-class", "like", "unless", "source", "note"}
