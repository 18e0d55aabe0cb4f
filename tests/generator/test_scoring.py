import json

import pytest

from fstkit.language import open_language
from generator.gold import Features, Gloss, read_gold
from generator.scoring import evaluate, rate
from tests.grammars import write
from tests.toy import MISSING, ROOTS

A = next(root for root, name in ROOTS.items() if name == "a" and root[0] != "d")
D = next(root for root, name in ROOTS.items() if name == "a" and root[0] == "d")
NEW = next(root for root, name in MISSING.items() if name == "a" and root[0] != "d")


def scored(language, tmp_path, text, **options):
    (tmp_path / "gold").write_text(text, **options)
    return evaluate(language, read_gold(language.machine, tmp_path / "gold"))


def test_wilsons_interval():
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", Table I.
    assert rate(81, 263)[:3] == pytest.approx((30.80, 25.53, 36.62), abs=0.01)
    assert rate(0, 20)[:3] == pytest.approx((0, 0, 16.11), abs=0.01)


def test_syncretic_morphs_are_right_and_others_are_not(language, tmp_path):
    scores = scored(language, tmp_path, f"we{A}ng\t3PL.PST-{A}-PST\nnge{A}n\t2SG-{A}-PRS\nxyz\t1SG-{A}-PRS\n")
    assert [scores.figures[name].basis for name in ("accuracy", "coverage", "precision")] == ["1/3", "2/3", "1/2"]
    # 3PL.PST and PST are right, PRS is found once in two, and 1SG and 2SG never where they belong.
    assert scores.figures["tag precision"].value == pytest.approx(100 * 3 / 5)
    assert scores.figures["tag recall"].value == pytest.approx(100 * 2.5 / 5)
    assert scores.figures["tag F1"].value == pytest.approx(100 * (2 + 2 / 3) / 5)


@pytest.mark.parametrize("unimorph", [False, True])
def test_errors_get_the_papers_classes(language, tmp_path, unimorph):
    rows = {
        "reduplication": (f"nge{A[:2]}{A}n", A, f"1SG-ITER~{A}-PRS", "V;1SG;REDUP;PRS"),
        "unknown root": (f"nge{NEW}n", NEW, f"1SG-{NEW}-PRS", "V;1SG;PRS"),
        "unknown incorporated noun": (f"ngehuh{A}n", A, f"1SG-huh-{A}-PRS", "V;1SG;INCORP;PRS"),
        "alternation": (f"nge{D}n", D, f"1SG-{D}-PRS", "V;1SG;PRS"),
        "inflection": (f"nge{A}wen", A, f"1SG-{A}-PST", "V;1SG;PST"),
    }
    lines = [(lemma, word, features) if unimorph else (word, gloss) for word, lemma, gloss, features in rows.values()]
    scores = scored(
        open_language(language.path, without=["again"]), tmp_path, "".join("\t".join(x) + "\n" for x in lines)
    )
    assert [miss.kind for miss in scores.misses] == list(rows)
    assert scores.figures["reduplication recall"].basis == "0/1"
    assert (
        evaluate(language, read_gold(language.machine, tmp_path / "gold")).figures["reduplication precision"].basis
        == "1/1"
    )


def test_a_prefix_of_the_other_valence_is_syncretic(cli, tmp_path):
    (tmp_path / "gold").write_text("dowe\tngarrowen\tV;1;SG;ARGAC3SG;non{PST}\ndowe\tkarrowen\tV;1;SG;non{PST}\n")
    result = json.loads(cli("evaluate", "kunwinjku", tmp_path / "gold", "--format", "json").out)
    assert [miss["word"] for miss in result["misses"]] == ["karrowen"]


def test_gold_as_a_spreadsheet_saves_it(language, tmp_path):
    clean = scored(language, tmp_path, f"{A}\tnge{A}n\tV;1SG;PRS\n{A}\tye{A}n\tV;1SG;PRS\n")
    text = f'My verbs;;\r\nLemma;Form;Features\r\n;;\r\n{A};nge{A}n ;"V;1sg;PRS"\r\n{A};ye{A}n;"V;1SG;PRS"\r\n'
    assert scored(language, tmp_path, text, encoding="utf-16").figures["accuracy"] == clean.figures["accuracy"]
    assert clean.figures["accuracy"].basis == "1/2"


def test_a_short_row_is_reported_with_its_line(cli, language, tmp_path):
    (tmp_path / "gold").write_text(f"nge{A}n\t1SG-{A}-PRS\n\nye{A}n\n")
    result = cli("evaluate", language.path, tmp_path / "gold")
    assert (result.status, "gold:3: this line has too few columns" in result.err) == (2, True)


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\tnge{A}n\tV\n",
        f"form,lemma,features\nnge{A}n,{A},V\n",
    ],
)
def test_unimorph_is_told_by_its_header_or_its_words(language, tmp_path, text):
    (tmp_path / "gold").write_text(text)
    assert read_gold(language.machine, tmp_path / "gold") == {f"nge{A}n": [Features(A, "V")]}


@pytest.mark.parametrize(
    "layout", ["{gloss}\t{word}\n", "Gloss;Word;Notes\n{gloss};{word};\n", "{word}\t{gloss}\tchecked; sure\n"]
)
def test_glosses_are_too(language, tmp_path, layout):
    (tmp_path / "gold").write_text(layout.format(word=f"nge{A}n", gloss=f"1SG-{A}-PRS"))
    assert read_gold(language.machine, tmp_path / "gold") == {f"nge{A}n": [Gloss(f"1SG-{A}-PRS")]}


def test_a_homonym_may_be_named_by_its_number(tmp_path):
    language = open_language(write(tmp_path, "template: [ROOT, end]\nslots: {end: {PL: -s}}\nroots: {bank/1: shore}"))
    assert scored(language, tmp_path, "banks\tbank/1-PL\n").figures["accuracy"].basis == "1/1"
    assert scored(language, tmp_path, "banks\tbank/2-PL\n").figures["accuracy"].basis == "0/1"


def test_a_transducers_analysis_with_the_right_lemma_and_wrong_tags_is_wrong(tmp_path):
    (tmp_path / "one.att").write_text("0\t1\tk\tk\n1\t2\t+Sg\ta\t0\n1\t2\t+Pl\ta\t1\n2\n", "utf-8")
    language = open_language(tmp_path / "one.att")
    assert scored(language, tmp_path, "ka\tk+Sg\n").figures["accuracy"][0] == 100
    figures = scored(language, tmp_path, "ka\tk+Pl\n").figures
    assert (figures["accuracy"][0], figures["any analysis right"][0]) == (0, 100)
