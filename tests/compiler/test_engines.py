"""The engines behind the one interface."""

import random
import subprocess
import sys
import tempfile

import numpy as np
import pytest

import fstkit
from fstkit.compiler.engines import make_engine
from tests.grammars import ENGINES, pairs

needs_both = pytest.mark.skipif(not {"hfst", "kaldifst"} <= {*ENGINES}, reason="needs hfst and kaldifst")


def canonical(arcs):
    """Number the states of a deterministic transducer in the order that sorted labels reach them."""
    numbers, queue, rows = {0: 0}, [0], []
    for state in queue:
        for upper, lower, target in sorted(arcs[arcs[:, 0] == state][:, [2, 3, 1]].tolist()):
            if target not in numbers:
                numbers[target] = len(numbers)
                queue.append(target)
            rows.append((numbers[state], numbers[target], upper, lower))
    return rows


@pytest.mark.parametrize("loops", [False, True])
def test_every_engine_finds_the_same_smallest_transducer(loops):
    engines, chance = list(map(make_engine, ENGINES)), random.Random(0)
    for _ in range(40):
        inner = range(2, chance.randint(4, 10))
        ends = [(state, state + 1) for state in inner[:-1]]
        ends += [chance.choices(inner, k=2) if loops else sorted(chance.sample(inner, 2)) for _ in inner]
        rows = [(*pair, chance.randrange(2), chance.randrange(3)) for pair in ends]
        arcs = np.array([(0, inner[0], 3, 3), *rows, (inner[-1], 1, 4, 4)], np.int32)
        first, *others = (canonical(engine.arcs(engine.minimize(engine.make(arcs.copy())))) for engine in engines)
        assert others == [first] * len(others)


@pytest.mark.skipif("kaldifst" not in ENGINES, reason="needs kaldifst")
def test_kaldifst_works_under_a_users_name_with_accents(tmp_path, monkeypatch):
    (tmp_path / "Zoë").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Zoë"))
    assert pairs(fstkit.compile_grammar(fstkit.read_grammar("german"), "kaldifst")) == pairs(fstkit.load("german"))


@needs_both
@pytest.mark.parametrize(
    "start", ["make_engine('kaldifst'); make_engine('hfst')", "import kaldifst; make_engine()"], ids=["ours", "theirs"]
)
def test_hfst_is_never_imported_after_kaldifst(start):
    script = f"from fstkit.compiler.engines import make_engine; {start}"
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


@pytest.mark.parametrize("name", sorted({*ENGINES} - {"pyfoma"}))
def test_an_engine_takes_more_symbols_than_foma_can_number(name):
    arcs = np.array([(0, 1, symbol, 0) for symbol in range(1, 40_000)], np.int32)
    engine = make_engine(name)
    assert canonical(engine.arcs(engine.minimize(engine.make(arcs)))) == canonical(arcs)


@pytest.mark.skipif("hfst" not in ENGINES, reason="needs hfst")
@pytest.mark.parametrize("name", ["german", "turkish"])
def test_hfst_gives_the_same_words_with_either_of_its_libraries(monkeypatch, name):
    expected = pairs(fstkit.load(name))
    monkeypatch.setattr("fstkit.compiler.engines.MAX_FOMA_SYMBOLS", 0)
    assert pairs(fstkit.compile_grammar(fstkit.read_grammar(name), "hfst")) == expected
