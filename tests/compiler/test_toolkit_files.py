"""The readers and writers of other toolkits' files, beside those toolkits' own programs."""

import gzip
import random
import shutil
import subprocess
from contextlib import suppress

import numpy as np
import pytest

import fstkit
from fstkit.compiler.toolkits.att import att_bytes, parse_att
from fstkit.compiler.toolkits.foma import foma_bytes
from fstkit.compiler.toolkits.hfstol import hfstol_bytes
from fstkit.compiler.toolkits.stack import read_stack
from fstkit.compiler.toolkits.transducer import Transducer, decimals
from tests.grammars import write

SYMBOLS = ["", "a", "b", "c", "é", "0", "#", " ", "+N", "ng", "@P.X.on@", "@D.X@"]
WRITERS = {"att": att_bytes, "foma": foma_bytes, "hfstol": hfstol_bytes}
CONVERSIONS = {"tropical": "-t", "foma": "-F", "weighted": "-w", "unweighted": "-O"}

needs_tools = pytest.mark.skipif(not (shutil.which("foma") and shutil.which("hfst-fst2fst")), reason="needs foma, hfst")


def random_transducer(seed, *, weighted=True):
    """Arcs lead only forwards, so the paths can be listed."""
    chance = random.Random(seed)
    states = chance.randint(2, 9)
    ends = [(state, state + 1) for state in range(states - 1)]
    ends += [sorted(chance.sample(range(states), 2)) for _ in range(chance.randint(0, 14))]
    arcs = np.array([[*pair, *chance.choices(range(len(SYMBOLS)), k=2)] for pair in ends], np.int32)
    weights = [0, 0, 0.1, 2.5, -1] if weighted else [0.0]
    finals = [*chance.choices([*weights, np.inf], k=states - 1), chance.choice(weights)]
    return Transducer(arcs, np.array(chance.choices(weights, k=len(arcs)), float), np.array(finals, float), SYMBOLS)


def paths(transducer, state=0):
    """Return each path from a state as its pairs of symbols, with their weights, and then the final weight."""
    (final,) = decimals(transducer.final_weights[[state]])
    found = {(final,)} if np.isfinite(final) else set()
    leaving = transducer.arcs[:, 0] == state
    for arc, weight in zip(transducer.arcs[leaving], decimals(transducer.weights[leaving]), strict=True):
        step = (transducer.symbols[arc[2]], transducer.symbols[arc[3]], weight)
        found |= {(step, *rest) for rest in paths(transducer, arc[1])}
    return found


def run(*command, given=b""):
    return subprocess.run(command, input=given, check=True, capture_output=True).stdout


def stack_of(data, path):
    path.unlink(missing_ok=True)
    path.write_bytes(data)
    return read_stack(path)


@pytest.mark.parametrize("to", WRITERS)
def test_what_is_written_is_read_again(tmp_path, to):
    for seed in range(30):
        transducer = random_transducer(seed, weighted=to != "foma" and seed % 2)
        (again,) = stack_of(WRITERS[to](transducer), tmp_path / f"t.{to}")
        assert paths(again) == paths(transducer)


@needs_tools
@pytest.mark.parametrize("kind", CONVERSIONS)
def test_each_net_of_each_kind_of_hfst_file_is_read(tmp_path, kind):
    transducers = [random_transducer(seed, weighted=kind not in ("foma", "unweighted")) for seed in range(15)]
    tropical = run("hfst-txt2fst", given=b"--\n".join(map(att_bytes, transducers)))
    data = run("hfst-fst2fst", CONVERSIONS[kind], given=tropical)
    assert list(map(paths, stack_of(data, tmp_path / "t.hfst"))) == list(map(paths, transducers))


@needs_tools
@pytest.mark.parametrize("kind", ["weighted", "unweighted"])
def test_an_hfstol_file_without_a_header_is_read(tmp_path, kind):
    transducer = random_transducer(3, weighted=kind == "weighted")
    data = run("hfst-fst2fst", "-b", CONVERSIONS[kind], given=run("hfst-txt2fst", given=att_bytes(transducer)))
    assert not data.startswith(b"HFST")
    assert list(map(paths, stack_of(data, tmp_path / "t.hfstol"))) == [paths(transducer)]


@needs_tools
def test_hfst_reads_our_hfstol_files():
    transducers = [random_transducer(seed) for seed in range(15)]
    for transducer in transducers:
        (again,) = parse_att(run("hfst-fst2txt", given=hfstol_bytes(transducer)).decode(), "")
        assert paths(again) == paths(transducer)


@needs_tools
def test_a_foma_stack_gives_its_nets_apart(tmp_path):
    nets = ["regex a:b;", "regex ~[?*];", "regex 0;", r'regex "\u000a" ?;']
    run("foma", *(word for net in nets for word in ("-e", net)), "-e", f"save stack {tmp_path}/t.foma", "-s")
    found = [{path[:-1] for path in paths(net)} for net in read_stack(tmp_path / "t.foma")]
    assert found[:3] == [{(("a", "b", 0),)}, set(), {()}]
    assert [[step[0] for step in path] for path in sorted(found[3])] == [["\n", "\n"], ["\n", "@_IDENTITY_SYMBOL_@"]]


@needs_tools
def test_foma_computes_with_an_export(tmp_path):
    fstkit.export(fstkit.load("german"), tmp_path / "t.foma", to="foma")
    script = [f"load stack {tmp_path}/t.foma", "define G;", "regex G .o. {gesungen};", "print upper-words"]
    assert b"sing[ROOT][inflection:PTCP]" in run("foma", *(word for line in script for word in ("-e", line)), "-s")


@needs_tools
@pytest.mark.parametrize("kind", ["tropical", "foma", "weighted", "unweighted"])
def test_a_damaged_file_is_refused_or_is_still_a_transducer(tmp_path, kind):
    whole = run("hfst-fst2fst", CONVERSIONS[kind], given=run("hfst-txt2fst", given=att_bytes(random_transducer(3))))
    chance, path = random.Random(0), tmp_path / "t.hfst"
    for size in chance.sample(range(len(whole)), 100):
        with pytest.raises(fstkit.InputError, match="cut short"):
            stack_of(whole[:size], path)
    for _ in range(300):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.choice([*b"\0\1\x7f\x80\xff -19\n", chance.randrange(256)])
        with suppress(fstkit.InputError):
            for transducer in stack_of(data, path):
                assert 0 <= transducer.arcs.min() <= transducer.arcs[:, :2].max() < transducer.states
                assert transducer.arcs[:, 2:].max() < len(transducer.symbols)


def test_a_foma_file_may_be_packed_or_not(tmp_path):
    transducer = random_transducer(1, weighted=False)
    for data in (foma_bytes(transducer) * 2, gzip.compress(foma_bytes(transducer)) * 2):
        assert list(map(paths, stack_of(data, tmp_path / "t.foma"))) == [paths(transducer)] * 2


def test_another_kind_of_hfst_file_is_named(tmp_path):
    with pytest.raises(fstkit.InputError, match="SFST"):
        stack_of(b"HFST\0\x0a\0\0type\0SFST\0a", tmp_path / "t.hfst")


@pytest.mark.skipif(not shutil.which("fstprint"), reason="needs OpenFst's tools")
def test_openfst_prints_an_export_with_spaces(tmp_path):
    grammar = write(tmp_path, "template: [ROOT]\nroots: {ka ma: go}\n")
    fstkit.export(fstkit.load(grammar), tmp_path / "go.ofst", to="openfst")
    (tmp_path / "go.att").write_bytes(run("fstprint", given=run("fstarcsort", tmp_path / "go.ofst")))
    for name in ("go.ofst", "go.att"):
        assert [one.gloss for one in fstkit.load(tmp_path / name).analyze("ka ma")] == ["ka ma[ROOT]"]
