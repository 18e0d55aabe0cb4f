"""What version 0.1.0 stored opens, and gives the answers that it gave then.

That version wrote everything in `stored/`, the answers too. Never write those files again.
"""

import json
import shutil
from pathlib import Path

import pytest

import fstkit
from fstkit import igt
from fstkit.analyzer.combined import load_analyzer
from fstkit.igt.store import load_glosser, load_tagger

STORED = Path(__file__).parent / "stored"
TESTS = Path(__file__).parent.parent
MORPH_FIELDS = ("id", "slot", "gloss", "surface", "kind", "headword")
ANALYSIS_FIELDS = ("word", "gloss", "segmentation", "lemma", "tags", "ids", "unimorph", "origin", "weight")


def answers(name):
    return json.loads((STORED / "answers.json").read_text("utf-8"))[name]


def described(analysis):
    morphs = [[getattr(morph, field) for field in MORPH_FIELDS] for morph in analysis.morphs]
    return [*(getattr(analysis, field) for field in ANALYSIS_FIELDS), morphs]


def without_repeated_features(answer):
    """That version listed a feature twice where two slots showed it, which was a fault."""
    at = ANALYSIS_FIELDS.index("unimorph")
    return [*answer[:at], ";".join(dict.fromkeys(answer[at].split(";"))), *answer[at + 1 :]]


def best_guess(analyzer, word):
    best = analyzer.analyze(word)[0]
    return [best.gloss, best.confidence]


def glossed_words(sentences):
    return [[word.gloss, word.confidence] for sentence in sentences for word in sentence.words]


def approximately(rows):
    return [[gloss, pytest.approx(confidence, abs=0.011)] for gloss, confidence in rows]


@pytest.mark.parametrize("name", ["arabic", "german", "tagalog", "turkish", "toy", "imported"])
def test_a_machine(name):
    machine = fstkit.load(STORED / f"{name}.fstk")
    for word, expected in answers(name).items():
        analyses = machine.analyze(word)
        assert [described(analysis) for analysis in analyses] == list(map(without_repeated_features, expected))
        assert all(analysis.word in machine.inflect(analysis.gloss) for analysis in analyses)


@pytest.mark.parametrize("name", ["labeller-1", "encoder-decoder-1"])
def test_a_neural_model(name):
    pytest.importorskip("torch")
    analyzer = load_analyzer(STORED / "toy.yaml", TESTS / "generator" / "stored" / name, only="neural")
    expected = answers(name)
    assert [best_guess(analyzer, word) for word in expected] == approximately(expected.values())


def test_a_statistics_file_weighs_guesses(tmp_path):
    pytest.importorskip("torch")
    shutil.copy(TESTS / "generator" / "stored" / "labeller-1" / "model.safetensors", tmp_path)
    shutil.copy(STORED / "statistics.json", tmp_path)
    analyzer = load_analyzer(STORED / "toy.yaml", tmp_path, only="guesser")
    expected = answers("statistics")
    assert [best_guess(analyzer, word) for word in expected] == approximately(expected.values())


def test_a_glosser_and_a_tagger():
    models, sentences = TESTS / "igt" / "fixtures", igt.read(STORED / "unglossed.jsonl")
    assert glossed_words(load_glosser(models).gloss(sentences)) == approximately(answers("glosser"))
    assert glossed_words(load_tagger(models).tag(sentences)) == approximately(answers("tagger"))


def test_json_lines_keep_every_field(tmp_path):
    igt.write(igt.read(STORED / "glossed.jsonl"), tmp_path / "again.jsonl", "jsonl")
    old, new = (path.read_text("utf-8").splitlines() for path in (STORED / "glossed.jsonl", tmp_path / "again.jsonl"))
    for before, after in zip(map(json.loads, old), map(json.loads, new), strict=True):
        del before["version"]
        assert {key: after[key] for key in before} == before
