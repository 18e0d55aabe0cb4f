"""Flags, wildcards, silent loops and cascades, with foma's and HFST's own lookup as the judge."""

import random
import shutil
import subprocess
from itertools import product

import pytest

import fstkit
from fstkit.compiler.importing import import_transducer
from fstkit.machine.lookup import find_paths
from fstkit.orthography.letters import nfc, nfd
from generator.counting import count_paths

pytestmark = pytest.mark.skipif(not (shutil.which("foma") and shutil.which("hfst-lookup")), reason="needs foma, hfst")

WORDS = ["".join(letters) for size in (1, 2, 3) for letters in product("abé", repeat=size)]
FLAGS = [f"@{operator}.{feature}.{value}@" for operator in "PNRDU" for feature in "FG" for value in "xy"]
FLAGS += ["@R.F@", "@D.F@", "@C.F@"]


def run(*command, text=""):
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True, timeout=60).stdout


def looked_up(*command, words):
    found = {word: set() for word in words}
    for line in filter(None, run(*command, text="".join(word + "\n" for word in words)).split("\n")):
        word, answer, *rest = line.split("\t")
        if "+?" not in (answer[-2:], *rest):
            found[word].add(answer)
    return found


def stacked(folder, *regexes):
    path = folder / "net.fomabin"
    run("foma", *(part for regex in regexes for part in ("-e", f"regex {regex};")), "-e", f"save stack {path}", "-s")
    return path


def glosses(machine, words):
    return {word: {a.gloss for a in found} for word, found in zip(words, machine.analyze_many(words), strict=True)}


def random_att(seed, flags):
    """Arcs lead only forwards, since the tools differ on how often they go round a loop."""
    chance, lines = random.Random(seed), []
    for _ in range(26):
        source, target = sorted(chance.sample(range(7), 2))
        kind, flag, tag = chance.random(), chance.choice(flags), chance.choice(["+A", "+B", "+C", "k"])
        if kind < 0.55:
            lines.append((source, target, *chance.choice([(flag, flag)] * 8 + [(flag, "@0@"), ("@0@", flag)])))
        else:
            lines.append((source, target, tag, chance.choice("abé")))
    return "0\t1\t+S\t@0@\n" + "".join("\t".join(map(str, line)) + "\n" for line in sorted(lines)) + "6\n"


@pytest.mark.parametrize("seed", range(8))
def test_flags_are_obeyed_as_foma_does(seed, tmp_path):
    (tmp_path / "a.att").write_text(random_att(seed, [*FLAGS, "@E.F.G@", "@E.G.H@"]))
    run("foma", "-e", f"read att {tmp_path}/a.att", "-e", f"save stack {tmp_path}/a.foma", "-s")
    expected = looked_up("flookup", tmp_path / "a.foma", words=WORDS)
    machine = import_transducer(tmp_path / "a.foma", False)
    assert glosses(machine, WORDS) == expected
    assert [word for word in WORDS if machine.acceptor.accepts(nfd(word))] == [word for word in WORDS if expected[word]]
    lines = sorted({line for found in expected.values() for line in found})[:30]
    generated = looked_up("flookup", "-i", tmp_path / "a.foma", words=lines)
    assert {line: set(machine.inflect(line)) for line in lines} == generated


@pytest.mark.parametrize("seed", range(8))
def test_flags_are_obeyed_as_hfst_does(seed, tmp_path):
    (tmp_path / "a.att").write_text(random_att(seed, [flag for flag in FLAGS if ".F" in flag]))
    run("sh", "-c", f"hfst-txt2fst {tmp_path}/a.att | hfst-invert | hfst-fst2fst -O -o {tmp_path}/a.ol")
    expected = looked_up("hfst-optimized-lookup", tmp_path / "a.ol", words=WORDS)
    shown = {word: {line for line in found if "@" not in line} for word, found in expected.items()}
    assert glosses(import_transducer(tmp_path / "a.ol", False), WORDS) == shown


CASES = {
    "guesser": (['{cat} "+N":0 | ?+ "+Guess":0'], "cat dog tac dög ĉat c"),
    "one unknown letter": (['{cát} "+N":0 | ? "+One":0 | x:? "+Lost":0 | ?:y "+Made":0'], "cát é ć á a y xy"),
    "loop": (['{cat} "+N":0 ["+Der":0]* | {dog} "+N":0'], "cat dog"),
    "two loops": (['["A+":0 | "B+":0]* {cat} ["+X":0 "+Y":0]* (s)'], "cat cats"),
    "equal": (['"@P.A.x@" ["@P.B.x@" {cat} | "@P.B.y@" {dog}] "+N":0 "@E.A.B@"'], "cat dog"),
    "cascade": (['[{cat}|{fox}] "+N":0 ("+Pl":{^s})', "%^ -> e || x _", "%^ -> 0"], "cat cats foxs foxes cat^s"),
    "cascade with tags": (['"+Pl" -> "+Plural"', '{cat} "+N":0 ("+Pl":s)'], "cat cats"),
    "cascade with flags": (
        ['["@P.F.x@" {cat} | {dog}] "+N":0 ("@R.F.x@" "+Pl":s)', '"@D.F@" [?* .o. c (->) k] "@P.F.y@"'],
        "cat kat kats dog dogs",
    ),
}


@pytest.mark.parametrize(("regexes", "words"), CASES.values(), ids=CASES)
def test_analyses_are_flookups(regexes, words, tmp_path):
    path = stacked(tmp_path, *regexes)
    expected = looked_up("flookup", path, words=words.split())
    assert any(expected.values())
    assert glosses(import_transducer(path, False), words.split()) == expected


@pytest.mark.parametrize("case", ["guesser", "equal", "loop"])
def test_the_compiled_search_and_a_stored_copy_and_an_export_agree(case, tmp_path):
    regexes, words = CASES[case]
    path, words = stacked(tmp_path, *regexes), words.split()
    machine, expected = fstkit.load(path), looked_up("flookup", path, words=words)
    assert glosses(machine, words) == expected
    slow, fast = (find_paths(machine.automaton, words, bulk=bulk) for bulk in (False, True))
    assert (slow.words.tolist(), slow.paths.tolist()) == (fast.words.tolist(), fast.paths.tolist())
    fstkit.export(machine, tmp_path / "again.foma", to="foma")
    assert looked_up("flookup", tmp_path / "again.foma", words=words) == expected


def test_hfsts_wildcards_analyse_and_are_exported(tmp_path):
    command = f"hfst-regexp2fst | hfst-invert | hfst-fst2fst -O -o {tmp_path}/a.hfstol"
    run("sh", "-c", command, text=CASES["guesser"][0][0])
    machine, words = import_transducer(tmp_path / "a.hfstol", False), ["cat", "dög", "sun"]
    fstkit.export(machine, tmp_path / "b.hfstol", to="hfstol")
    for name in ("a.hfstol", "b.hfstol"):
        assert glosses(machine, words) == looked_up("hfst-lookup", "-q", tmp_path / name, words=words)


def test_wildcards_generate(tmp_path):
    machine = import_transducer(stacked(tmp_path, '{cat} "+N":0 | ?+ "+Guess":s'), False)
    assert [(a.word, a.gloss) for a in machine.generate("dögt+Guess")] == [("dögts", "dögt+Guess")]
    assert count_paths(machine) is None


def test_a_loop_that_flags_rule_out_is_not_counted(tmp_path):
    assert count_paths(import_transducer(stacked(tmp_path, '{cat} "+N":0 | a+ "@R.F@"'), False)) == 1


def test_accented_lemmas_are_exported_composed(tmp_path):
    machine = import_transducer(stacked(tmp_path, '{nêhiyâw} "+N":0'), False)
    fstkit.export(machine, tmp_path / "again.foma", to="foma")
    words = [nfc("nêhiyâw"), nfd("nêhiyâw")]
    assert looked_up("flookup", tmp_path / "again.foma", words=words) == {word: {nfc("nêhiyâw+N")} for word in words}
