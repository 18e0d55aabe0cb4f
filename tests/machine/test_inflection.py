import pytest

import fstkit
from fstkit.errors import InputError
from fstkit.grammar.bundles import atoms_of
from fstkit.machine.storage import load_machine, save_machine
from generator.analysis_tables import read_rows
from generator.generation_scores import evaluate_generation

LETTERS = "letters: {V: a e i o u, C: d k l m n p s t w}\n"
EXACT = """
templates:
  verb: [ROOT, (voice), tense]
  noun: [(ROOT:noun), ROOT, (number), (possessor), (clitic)]
slots:
  voice: {CAUS: -sa}
  tense:
    PST: {either: [-ti, -te]}
    NMLZ: {form: -ku, template: noun, unimorph: V.MSDR}
    AGT: {form: -mo, template: noun, lemma: yes}
  number: {PL: -ni}
  possessor: {my: {form: -m, unimorph: "PSS(1,SG)"}}
  clitic: {too: {form: =da, unimorph: ∅}}
roots: {pal: {template: verb}, dom: {template: noun}, wit: {template: noun}}
unimorph: {verb: V, noun: N, number: {∅: SG}}
"""
COMPETING = """
competition: {silent: NOM SG FEM}
template: [ROOT, (ending)]
slots:
  ending:
    DAT.PL: -om
    PL: {form: -i, when: [PL unless GEN or VOC;FEM, LOC;SG]}
    by-class: {soft: {DAT.PL: -em}}
roots: {pil: hand, kot/1: {class: soft}, kot/2: {form: kut, unimorph: N;GEN;PL}}
unimorph: {ROOT: N}
"""


def built(folder, text):
    (folder / "grammar.yaml").write_text(LETTERS + text, encoding="utf-8")
    return fstkit.load(folder / "grammar.yaml")


def test_bundles_that_say_the_same_are_equal():
    assert atoms_of("V;NOM(1,SG);PST") == atoms_of("PST; NOM(SG;1) ;V")
    assert atoms_of("V.PTCP;PST") == atoms_of("V;V.PTCP;PST")
    assert atoms_of("NOM(1,SG);ACC(3,PL)") != atoms_of("NOM(1,PL);ACC(3,SG)")


def test_a_word_has_just_the_features_and_no_needless_morph(tmp_path):
    machine = built(tmp_path, EXACT)
    assert machine.inflect("dom", "SG;N") == ["dom"]
    assert machine.inflect("dom", "n;pss(sg,1);pl") == ["domnim"]
    assert sorted(machine.inflect("pal", "V;PST")) == ["palte", "palti"]
    assert machine.inflect("pal", "N;V.MSDR;PL") == ["palkuni"]
    assert machine.inflect("palmo", "N;PL") == ["palmoni"]
    assert machine.inflect("witdom", "N;PL") == ["witdomni"]
    for lemma, features in [("dom", "N"), ("dom", "V;PST"), ("dom", "N;SG;PL"), ("dum", "N;PL"), ("dom", "N;DU")]:
        assert machine.inflect(lemma, features) == []


def test_the_first_morph_that_fits_wins_in_a_saved_machine_too(tmp_path):
    save_machine(built(tmp_path, COMPETING), tmp_path / "saved.fstk")
    machine = load_machine(tmp_path / "saved.fstk")
    cells = ["N;NOM;SG", "N;DAT;PL;FEM", "N;NOM;PL", "N;GEN;PL"]
    assert [machine.inflect("pil", cell) for cell in cells] == [["pil"], ["pilom"], ["pili"], ["pil"]]
    assert machine.inflect("kot", "N;DAT;PL") == ["kotem"]
    assert machine.inflect("kot", "N;LOC;SG") == machine.inflect("kot", "N;VOC;PL") == ["koti"]
    assert machine.inflect("kot", "N;GEN;PL") == ["kut"]
    assert machine.inflect("kot", "N;GEN;PL;FEM") == ["kot"]
    assert machine.inflect("pil", "N;NOM;PLU") == []
    assert "Did you mean `PL`?" in machine.inflector.hint("pil", "N;NOM;PLU")


def test_the_command_prints_a_line_for_each_request(tmp_path, capsys):
    from fstkit.cli.feature_requests import inflect_requests

    machine = built(tmp_path, COMPETING)
    inflect_requests(machine, ["Lemma\tFeatures\npil\tPL;N\n\n", "pul\tx\tN;PL\n"], "cells.tsv")
    printed = capsys.readouterr()
    assert printed.out == "pil\tpili\tPL;N\npul\t\tN;PL\n"
    assert "No root has the headword `pul`" in printed.err
    with pytest.raises(InputError, match=r"cells\.tsv:2"):
        inflect_requests(machine, ["pil\tN\npil\n"], "cells.tsv")


@pytest.mark.parametrize(
    "text",
    [
        "My cells\n\n# checked\nFeatures\tNote\tLemma\nN;PL\tok\tpil\nN;PL\t\tpil\nTotal\t2\n",
        'lemma,features\n"pil","N;PL"\npil,N;PL\n',
        'pil;"N;PL"\npil;"N;PL"\n',
        "pil;N;PL\npil;N;PL\n",
        "| lemma | features |\n|---|---|\n| pil | N;PL |\n| pil | N;PL |\n",
        "pil N;PL\npil\tN;PL\tpile\n",
        "pil N;PL\npil N;PL\n",
    ],
)
def test_requests_may_be_any_table(tmp_path, capsys, text):
    from fstkit.cli.feature_requests import inflect_requests

    inflect_requests(built(tmp_path, COMPETING), [text], "cells")
    assert capsys.readouterr() == ("pil\tpili\tN;PL\n" * 2, "")


@pytest.mark.parametrize("row", ["{lemma}\t{features}\t{form}\n", "{features}\t{form}\t{lemma}\n"])
def test_gold_columns_may_come_in_any_order(tmp_path, row):
    cells = [("pili", "N;PL"), ("pilom", "N;DAT;PL")]
    (tmp_path / "gold.tsv").write_text("".join(row.format(lemma="pil", form=a, features=b) for a, b in cells), "utf-8")
    rows = read_rows(built(tmp_path, COMPETING), tmp_path / "gold.tsv")
    assert [(row.lemma, row.word, row.features) for row in rows] == [("pil", *cell) for cell in cells]


def test_generation_is_scored_by_cell(tmp_path):
    gold = tmp_path / "gold.tsv"
    gold.write_text("pil\tpile\tN;PL\npil\tpili\tPL;N\nkot\tkotom\tN;DAT;PL\npul\tpuli\tN;PL\n", encoding="utf-8")
    scores = evaluate_generation(built(tmp_path, COMPETING), gold)
    assert [figure.basis for figure in scores.figures.values()] == ["2/3", "1/3", "1/3"]
    assert scores.errors == {"wrong word": 1, "no word": 1}
