"""Guessed roots in derived and reduplicated words, and the fitting of weights."""

import numpy as np
import pytest

from fstkit.analyzer.choices import EvidenceTable, logistic
from fstkit.analyzer.combined import Analyzer
from fstkit.analyzer.statistics import Statistics
from fstkit.language import open_language
from tests.grammars import write

LETTERS = "letters: {V: a i u, C: k l m n p r s t}\nroots: {pal: run, tuk: eat, sim: see}\n"


def guessed(folder, text, word):
    language = open_language(write(folder, LETTERS + text))
    return {a.gloss: a.segmentation for a in Analyzer(language, Statistics()).analyze(word)}


@pytest.mark.parametrize(
    ("template", "copy", "word", "gloss", "segmentation"),
    [
        ("(again), ROOT", "{copy: C V C}", "lumlumitna", "ITER~lumit-PST", "lum~lumit-na"),
        ("(again), ROOT", "{copy: C V, add: r}", "lurlumitna", "ITER~lumit-PST", "lur~lumit-na"),
        ("ROOT, (again)", "{copy: ROOT}", "lumitlumitna", "lumit~ITER-PST", "lumit~lumit-na"),
    ],
)
def test_a_guessed_root_is_reduplicated(tmp_path, template, copy, word, gloss, segmentation):
    text = f"template: [{template}, tense]\nslots: {{again: {{ITER: {copy}}}, tense: {{PST: -na}}}}"
    assert guessed(tmp_path, text, word)[gloss] == segmentation


def test_a_repeat_that_no_template_gives_is_not_a_copy(tmp_path):
    text = "template: [(again), ROOT, tense]\nslots: {again: {ITER: {copy: C V C}}, tense: {PST: -na}}"
    assert list(guessed(tmp_path, text, "lulumitna")) == ["lulumit-PST"]


def test_a_guessed_root_is_reduplicated_and_derived(tmp_path):
    text = """
letters: {V: a i u, C: k l m n p r s t}
templates: {verb: [(again), ROOT, tense], noun: [ROOT, (number)]}
slots:
  again: {ITER: {copy: C V C}}
  tense: {PST: -na, NMLZ: {form: -ku, template: noun}}
  number: {PL: -ni}
roots: {pal: {template: verb}, tuk: {template: verb}, sim: {template: noun}}
"""
    analyzer = Analyzer(open_language(write(tmp_path, text)), Statistics())
    assert "lumit-NMLZ-PL" in [analysis.gloss for analysis in analyzer.analyze("lumitkuni")]
    text = text.replace("[(again), ROOT, tense]", "[ROOT, (again), tense]").replace("C V C", "ROOT")
    analyzer = Analyzer(open_language(write(tmp_path, text, "suffixed.yaml")), Statistics())
    assert "lumit~ITER-NMLZ-PL" in [analysis.gloss for analysis in analyzer.analyze("lumitlumitkuni")]


def test_fitted_chances_are_calibrated():
    dice = np.random.default_rng(0)
    evidence = dice.normal(size=4000)
    is_true = dice.random(4000) < logistic(2 * evidence - 1)
    sheet = EvidenceTable.of(range(4000), ["always", "evidence"], [(1, x) for x in evidence])
    weights = sheet.fit_chance(is_true.tolist(), np.ones(4000), {})
    assert weights == pytest.approx({"always": -1, "evidence": 2}, abs=0.2)


def test_a_fitted_choice_follows_the_mark_that_tells():
    marks = [["right"], ["wrong"]] * 50
    sheet = EvidenceTable.of(np.repeat(range(50), 2), ["noise"], [(0,), (0,)] * 50, marks)
    weights = sheet.fit_choice([True, False] * 50, np.ones(100), {})
    assert sheet.shares(sheet.scores(weights))[0] > 0.9
