"""Transducers from other toolkits."""

import gzip
import shutil
import subprocess
from pathlib import Path

import pytest

import fstkit
from fstkit.analyzer.combined import load_analyzer
from fstkit.compiler.importing import import_transducer
from fstkit.language import open_language
from generator.bootstrap import Plan, bootstrap
from generator.confirmed import read_confirmed
from generator.counting import count_paths
from generator.hallucination import hallucinate
from generator.sampling import sample

HINDI = Path("/usr/share/apertium/apertium-hin/hin.automorf.att.gz")

LEXC = """
Multichar_Symbols +N +Sg +Pl +Able Neg+ @P.NEG.ON@ @D.NEG@
LEXICON Root
@P.NEG.ON@Neg+:@P.NEG.ON@un Stems ;
Stems ;
LEXICON Stems
cat N ; dog N ; fox N ; bird N ; goat N ; hen N ; lamb N ; mole N ;
LEXICON N
+Able:able # ;
@D.NEG@ Number ;
LEXICON Number
+N+Sg:0 # ;
+N+Pl:s # ;
"""
WEIGHTED = "0\t1\ta\ta\n1\t1\tb\tb\n1\t2\t<v>\t@0@\t2.5\n1\t2\t<n>\t@0@\t0.5\n1\t2\t<adj>\t@0@\t1\n2\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """One lexicon with flag diacritics, as Debian's tools write it in each format."""
    if not (shutil.which("foma") and shutil.which("hfst-lexc")):
        pytest.skip("needs foma and hfst")
    folder = tmp_path_factory.mktemp("imported")
    (folder / "a.lexc").write_text(LEXC)
    for command in (
        ["foma", "-e", "read lexc a.lexc", "-e", "save stack a.foma", "-e", "write att a.att", "-s"],
        ["hfst-lexc", "a.lexc", "-o", "a.hfst"],
        ["hfst-invert", "a.hfst", "-o", "inverted.hfst"],
        ["hfst-fst2fst", "-O", "inverted.hfst", "-o", "a.hfstol"],
    ):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    (folder / "a.att.gz").write_bytes(gzip.compress((folder / "a.att").read_bytes()))
    return folder


BINARY = ["a.foma", "a.hfst", "a.hfstol"]


@pytest.mark.parametrize("name", ["a.att", "a.att.gz", *BINARY])
def test_each_format_analyses_generates_and_obeys_flags(built, name):
    machine = fstkit.load(built / name)
    found = {word: [a.gloss for a in machine.analyze(word)] for word in ("cats", "undogable", "undogs")}
    assert found == {"cats": ["cat+N+Pl"], "undogable": ["Neg+dog+Able"], "undogs": []}
    assert machine.inflect("fox+N+Sg") == ["fox"]
    assert count_paths(machine) == len(sample(machine, 100)) == 32


@pytest.mark.parametrize("name", ["a.att.gz", *BINARY])
def test_a_truncated_or_foreign_file_is_refused(built, name, cli, tmp_path):
    whole = (built / name).read_bytes()
    for data in (whole[: len(whole) // 2], whole[:30], b"", b"\x89PNG\r\n\x1a\n\x00\x00", b"Dear diary,\n"):
        (tmp_path / name).write_bytes(data)
        result = cli("analyze", tmp_path / name, "cats")
        assert (result.status, result.out, result.err.startswith(str(tmp_path / name))) == (2, "", True)


def test_weights_order_the_analyses_and_cycles_are_bounded(tmp_path, cli):
    (path := tmp_path / "w.att").write_text(WEIGHTED)
    machine = fstkit.load(path)
    assert [(a.gloss, a.weight) for a in machine.analyze("abb")] == [("abb<n>", 0.5), ("abb<adj>", 1), ("abb<v>", 2.5)]
    assert cli("count", path).out == "infinite\n"
    pairs = sample(machine, 20)
    assert len(pairs) == 20
    assert all(pair.gloss in [a.gloss for a in machine.analyze(pair.word)] for pair in pairs)
    assert len(sample(machine, 10_000)) < 400


def test_invert_and_the_notes_beside_a_transducer(tmp_path, cli):
    (path := tmp_path / "t.att").write_text("0\t1\tx\tng\n1\t2\ty\tP\n2\n")
    (tmp_path / "t.att.yaml").write_text("letters: ng\ntags: y\n")
    (analysis,) = fstkit.load(path).analyze("ngP")
    assert (analysis.lemma, analysis.unimorph) == ("x", "y")
    assert cli("analyze", path, "xy", "--invert", "-f", "tsv").out == "xy\tngP\txy\tgrammar\n"


def test_a_loop_that_reads_nothing_is_gone_round_once(tmp_path):
    (path := tmp_path / "t.att").write_text("0\t1\ta\ta\n1\t1\t+X\t@0@\n1\n")
    assert [analysis.gloss for analysis in fstkit.load(path).analyze("a")] == ["a", "a+X"]


@pytest.mark.parametrize("name", ["a.att", "a.att.gz", *BINARY])
def test_a_transducer_is_told_by_its_content(built, name, tmp_path):
    shutil.copy(built / name, tmp_path / "analyser.bin")
    assert not open_language(tmp_path / "analyser.bin").has_grammar
    assert import_transducer(tmp_path / "analyser.bin", False).inflect("fox+N+Sg") == ["fox"]


@pytest.mark.parametrize(
    ("text", "word", "gloss"),
    [
        ("0 1 a\n1 2 b 0.5\n2\n", "ab", "ab"),
        ("0\t1\ta\t0.5\n1\n", "a", "a"),
        ("0\t1\ta\ta\t0.0\t\n1\t2\tε\tε\t0.0\t\n2\t3\t \t \t0.0\t\n3\t4\tb\t<n>\t0.0\t\n4\t0.0\n", "a b", "a <n>"),
        ("0\t1\tε\tε\n1\t2\t+N\ts\n2\n", "εs", "ε+N"),
    ],
)
def test_acceptors_spaces_and_epsilons(text, word, gloss, tmp_path):
    (path := tmp_path / "t.att").write_text(text, "utf-8")
    assert [analysis.gloss for analysis in import_transducer(path, False).analyze(word)] == [gloss]


def test_a_greek_epsilon_from_plain_lt_print_is_not_guessed_at(tmp_path):
    (path := tmp_path / "t.att").write_text("0\t1\tμ\tμ\t0.0\t\n1\t2\tε\tε\t0.0\t\n2\t0.0\n", "utf-8")
    with pytest.raises(fstkit.InputError, match="lt-print -H"):
        import_transducer(path, False)


def test_numbers_need_their_symbol_table(tmp_path):
    (path := tmp_path / "t.att").write_text("0\t1\t1\t1\n1\t2\t2\t0\t0.5\n2\n")
    with pytest.raises(fstkit.InputError, match=r"t\.syms"):
        import_transducer(path, False)
    (tmp_path / "t.syms").write_text("<eps>\t0\na\t1\n+N\t2\n")
    assert [(a.gloss, a.weight) for a in import_transducer(path, False).analyze("a")] == [("a+N", 0.5)]


def test_an_imported_transducer_is_bootstrapped_with_templates_of_its_own(built, tmp_path, cli):
    templates = tmp_path / "copy.yaml"
    templates.write_text("letters: {V: a e i o, C: b c d f g h l m}\nslots: {again: {DIM: {copy: C V}}}\n")
    language = open_language(built / "a.att")
    made = hallucinate(language, sample(language.machine, 100), share=1, templates=templates)
    assert {("cacats", "[DIM]cat+N+Pl"), ("undodogable", "Neg+[DIM]dog+Able")} <= {pair[:2] for pair in made}

    pytest.importorskip("torch")
    plan = Plan(drawn=3000, examples=8000, reduplicated=0.5)
    bootstrap(language, tmp_path / "model", templates=templates, plan=plan)
    analyzer = load_analyzer(language.path, tmp_path / "model", only="neural")
    assert analyzer.analyze("cacats")[0].gloss == "[DIM]cat+N+Pl"
    (tmp_path / "gold").write_text("cats\tcat+N+Pl\ndog\tdog+N+Pl\n")
    assert "1/2" in cli("evaluate", language.path, tmp_path / "gold", "--model", tmp_path / "model").out.splitlines()[0]


@pytest.mark.skipif(not HINDI.is_file(), reason="needs apertium-hin")
def test_apertiums_hindi_gives_pairs_that_it_accepts():
    machine = fstkit.load(HINDI)
    pairs = sample(machine, 2000)
    assert len({pair.word for pair in pairs}) > 1500
    for pair, analyses in zip(pairs, machine.analyze_many(pair.word for pair in pairs), strict=True):
        assert pair.gloss in [analysis.gloss for analysis in analyses]


def test_rare_compounds_are_sampled_once_the_likely_words_are_used_up(tmp_path):
    arcs = [f"0\t1\t{letter}\t{letter}\n" for letter in "ab"] + [f"1\t2\t+T{n}\t@0@\n" for n in range(40)]
    (path := tmp_path / "t.att").write_text("".join(arcs) + "1\t0\t+Cmp\t@0@\n2\n")
    assert len(set(sample(fstkit.load(path), 20_000))) == 20_000


def test_a_loop_that_generation_does_not_go_round_is_mentioned(tmp_path, cli):
    (path := tmp_path / "t.att").write_text("0\t1\tk\tk\n1\t1\t@0@\ta\n1\t2\t+N\t@0@\n2\n")
    result = cli("inflect", path, "k+N")
    assert (result.out, "does not go round" in result.err) == ("k+N\tk\n", True)


def test_a_new_root_can_be_confirmed_for_an_imported_transducer(built, tmp_path):
    (tmp_path / "sure").write_text("emus\temu+N+Pl\n")
    (analysis,) = read_confirmed(open_language(built / "a.att"), tmp_path / "sure")
    assert (analysis.word, analysis.lemma, analysis.unimorph) == ("emus", "emu", "N;Pl")


def test_flags_that_multiply_the_dead_ends_get_a_refusal(tmp_path, monkeypatch):
    monkeypatch.setattr("fstkit.machine.lookup.MAX_STEPS", 10_000)
    arcs = [f"{n} {n + 1} @P.F{n}.{value}@ @P.F{n}.{value}@\n" for n in range(70) for value in "xy"]
    (path := tmp_path / "t.att").write_text("".join(arcs) + "70 71 a a\n71 72 @R.F69.z@ @R.F69.z@\n72\n")
    machine = import_transducer(path, False)
    with pytest.raises(fstkit.InputError, match="too many ways to try"):
        machine.analyze("a")
