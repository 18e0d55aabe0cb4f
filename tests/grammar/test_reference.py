"""The examples of docs/grammar.md are whole grammars, and pass their own tests."""

import re
from pathlib import Path

import pytest

import fstkit
from tests.grammars import ENGINES, compiled, glosses

PAGE = (Path(__file__).parents[2] / "docs" / "grammar.md").read_text("utf-8")
EXAMPLES = {
    heading: block
    for heading, section in re.findall(r"^#+ (.+)\n((?:(?!^##+ ).*\n)*)", PAGE, re.MULTILINE)
    for block in re.findall(r"```yaml\n(.*?)```", section, re.DOTALL)
    if "words:" in block
}


def test_every_example_is_found():
    assert len(EXAMPLES) == PAGE.count("```yaml") - 1


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("heading", EXAMPLES)
def test_example(tmp_path, heading, engine):
    machine = compiled(tmp_path, EXAMPLES[heading], engine)
    grammar = fstkit.read_grammar(tmp_path)
    assert not machine.warnings
    for example in grammar.words:
        assert example.text in glosses(machine, example.word)
        assert example.word in machine.inflect(example.text)
    for example in grammar.never:
        assert "grammar" not in [analysis.origin for analysis in machine.analyze(example.word)]


def test_labels(tmp_path):
    [analysis] = compiled(tmp_path, EXAMPLES["UniMorph features and tags"]).analyze("napilkamani")
    assert (analysis.unimorph, analysis.tags) == ("V;1;SG;PST;PFV", "[1sg][N]kama[PST.PFV]")


@pytest.mark.parametrize("typed", ["kaa'a", "kaʼa", "kā’a", "kāa", "KAA'A"])
def test_variant_spellings_are_reported_and_never_generated(tmp_path, typed):
    machine = compiled(tmp_path, EXAMPLES["Variant spellings"])
    assert [(a.word, a.segmentation, a.origin) for a in machine.analyze(typed)] == [(typed, "kāʼa", "respelling")]
    assert [a.origin for a in machine.analyze("Kāʼa")] == ["grammar"]
    assert machine.inflect("bird") == ["kāʼa"]


def test_a_skipped_slot_gives_its_value_to_unimorph(tmp_path):
    [analysis] = compiled(tmp_path, EXAMPLES["Agreement and constraints"]).analyze("natun")
    assert analysis.unimorph == "1SG;SG;IND"
    assert analysis.segmentation == "na-tu-n"
