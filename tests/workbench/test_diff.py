import json
import subprocess
from copy import deepcopy
from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fstkit
from fstkit.workbench import diff_automaton
from tests.compiler.random_grammars import Maker, as_yaml, usable
from tests.grammars import compiled, every_analysis, write
from tests.workbench.conftest import VERBS


def listed(machine):
    words = {}
    for analysis in every_analysis(machine):
        words.setdefault(analysis.word, set()).add(analysis.ids)
    return words


@settings(max_examples=15)
@given(st.integers(0, 1 << 30).map(Random))
def test_the_counts_are_those_of_listing_both_languages(tmp_path, random):
    one, donor = Maker(random).grammar(), Maker(random).grammar()
    other = deepcopy(one)
    other["rules"]["late"] = {"rule": random.choice(["a -> i / _ #", "t -> ∅ / + _", "∅ -> a / C _ C"])}
    other["slots"]["q"] |= {"Z": random.choice(["-a", "∅", "n-"])}
    other["roots"].pop(random.choice(list(other["roots"])[1:]))
    other["agree"] = donor["agree"]
    usable(tmp_path, one), usable(tmp_path, other)
    machines = compiled(tmp_path, as_yaml(one)), compiled(tmp_path, as_yaml(other))
    old, new = map(listed, machines)
    expected = {
        "gained": new.keys() - old.keys(),
        "lost": old.keys() - new.keys(),
        "reanalysed": {word for word in old.keys() & new.keys() if old[word] != new[word]},
    }
    for kind, (count, words) in diff_automaton.compare(*machines, 3).items():
        assert (count, words) == (len(expected[kind]), sorted(expected[kind], key=lambda w: (len(w), w))[:3])


def test_cutting_a_word_elsewhere_is_no_change(tmp_path):
    text = "template: [ROOT, n]\nslots: {n: {PL: %s}}\nroots: {kat: {form: %s}}"
    assert not fstkit.diff(compiled(tmp_path, text % ("-es", "kat")), compiled(tmp_path, text % ("-s", "kate")))


def test_an_export_and_the_other_engine_have_the_same_words(tmp_path):
    pytest.importorskip("pyfoma")
    fstkit.export(fstkit.load("german"), tmp_path / "de.att", to="att")
    assert not fstkit.diff("german", tmp_path / "de.att")
    assert not fstkit.diff("german", fstkit.compile_grammar(fstkit.read_grammar("german"), "pyfoma"))


def test_a_loop_gains_infinitely_many_words(foreign, tmp_path):
    (tmp_path / "loop.att").write_text(foreign.read_text() + "6\t0\t+Cmp\t@0@\n")
    result = fstkit.diff(foreign, tmp_path / "loop.att", examples=1)
    assert result.counts == {"gained": inf, "lost": 0, "reanalysed": 0}
    assert result.as_text().startswith("infinitely many words gained\n  catcat  + cat+Sg+Cmpcat+Sg")


def test_flags_are_obeyed_in_both_transducers(tmp_path):
    def transducer(name, required, *first):
        arcs = [*first, (0, 1, "@P.F.x@"), (0, 2, "@P.F.y@"), (1, 3, "a"), (2, 3, "b"), (3, 4, required), (4, 5, "c")]
        lines = [f"{source}\t{target}\t{symbol}\t{symbol}\n" for source, target, symbol in arcs]
        (tmp_path / name).write_text("".join(lines) + "3\n5\n")
        return tmp_path / name

    old, new = transducer("old.att", "@R.F.x@"), transducer("new.att", "@R.F.y@", (0, 3, "@P.G.z@"))
    result = fstkit.diff(old, transducer("other.att", "@R.F.y@"))
    assert [[changed.word for changed in words] for words in result.examples.values()] == [["bc"], ["ac"], []]
    assert fstkit.diff(old, new).counts["lost"] == 1
    assert not fstkit.diff(new, new)


def test_too_large_a_comparison_is_refused(monkeypatch, foreign):
    monkeypatch.setattr(diff_automaton, "MAX_STATES", 10)
    with pytest.raises(fstkit.InputError, match="--corpus-only"):
        fstkit.diff("turkish", foreign)


def test_the_effect_on_a_corpus_and_a_new_gloss(cli, verbs, tmp_path):
    edited = write(tmp_path, VERBS.replace("V + _ V", "i + _ V").replace("fear", "be.afraid"))
    (tmp_path / "text.txt").write_text("Karrolke, karrolke karrolke kadolke. ngakeleme")
    result = cli("diff", verbs, edited, "--corpus", tmp_path / "text.txt", "--exit-code")
    assert result.status == 1
    assert "7 words gained\n  kadolke" in result.out
    assert "1 morph with a new gloss\n  kele  - fear  + be.afraid" in result.out
    assert "1 type (1 token) gained" in result.out
    assert "(3 tokens) lost\n      2  karrolke  - 3SG.NPST-cut-NPST" in result.out


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)


def test_against_a_git_revision(cli, tmp_path):
    (tmp_path / "grammars").mkdir()
    grammar = write(tmp_path / "grammars", "include: [../roots.csv]\ntemplate: [ROOT]")
    assert "no git repository" in cli("diff", grammar).err
    git(tmp_path, "init")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "Without the roots")
    (tmp_path / "roots.csv").write_text("root\nkat\ndog\n")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "With them")
    (tmp_path / "roots.csv").write_text("root\nkat\npig\nhen\n")
    counts = json.loads(cli("diff", grammar, "--format", "json").out)["counts"]
    assert counts == {"gained": 2, "lost": 1, "reanalysed": 0}
    assert cli("diff", grammar, "--revision", "HEAD~1").err.startswith("HEAD~1:grammars/grammar.yaml:1: ")
    assert "no revision `--help`" in cli("diff", grammar, "--revision=--help").err


def test_a_revision_has_the_files_of_its_varieties(cli, tmp_path):
    grammar = write(tmp_path, "template: [ROOT]\nroots: {ka: go}\nvarieties: {east: {include: east.csv}}")
    write(tmp_path, "root\nkat\n", "east.csv")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "East"]):
        git(tmp_path, *arguments)
    write(tmp_path, "root\nkat\nhen\n", "east.csv")
    assert "1 word gained\n  hen" in cli("diff", grammar, "--variety", "east").out
