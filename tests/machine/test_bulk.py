"""The compiled renderer gives the bytes of the ordinary one."""

import pytest
from hypothesis import given, settings

import fstkit
from fstkit.grammar.alphabet import nfd
from fstkit.machine.bulk import BulkAnalyzer
from fstkit.machine.output_formats import as_tsv
from fstkit.machine.text import AnalyzedWord
from generator.sampling import sample
from tests.compiler.random_grammars import as_yaml, grammars, usable
from tests.grammars import compiled, every_analysis


def check(machine, words, best=False):
    analyses = (found[:1] if best else found for found in machine.analyze_many(words))
    expected = as_tsv(list(map(AnalyzedWord, words, analyses)))
    assert b"".join(BulkAnalyzer(machine, best=best).tsv(words)).decode() == expected


def typed(words):
    return [*words, *map(str.title, words[:50]), *map(nfd, words[:50]), *(word[1:] + "ŋ" for word in words[:50])]


@settings(max_examples=30)
@given(grammars)
def test_random_grammars(tmp_path, grammar):
    usable(tmp_path, grammar)
    machine = compiled(tmp_path, as_yaml(grammar))
    words = sorted({analysis.word for analysis in every_analysis(machine)} - {""})[:300]
    check(machine, words)
    check(machine, typed(words), best=True)


@pytest.mark.parametrize("name", ["kunwinjku", "turkish", "german", "tagalog", "arabic"])
def test_bundled_grammars(name, monkeypatch):
    machine = fstkit.load(name)
    words = [pair.word for pair in sample(machine, 3000)]
    check(machine, typed(words))
    check(machine, list(dict.fromkeys(typed(words))))
    # These are all written by the compiled code, so the comparison above is not of one path with itself.
    monkeypatch.setattr(machine, "analyze_many", lambda left: [] if not left else pytest.fail(str(left)))
    assert BulkAnalyzer(machine).tsv(words)


def test_accents_respellings_and_incorporated_roots(tmp_path):
    text = """
        letters: {V: a á ą́ o, C: k n ng g t}
        spelling: {ng: ŋ}
        templates:
          verb: ["(ROOT:noun)", ROOT, "(ROOT:noun)", (end)]
          noun: [ROOT]
        slots: {end: {LOC: -gá, Q: =ko}}
        roots: {tą́n: {gloss: sée, template: verb}, nga/1: {gloss: eye, template: noun}, nga/2: {template: noun}}
    """
    machine = compiled(tmp_path, text)
    words = sorted({analysis.word for analysis in every_analysis(machine)})
    check(machine, typed([*words, *(word.replace("ng", "ŋ") for word in words)]))


def test_a_long_text_is_printed_as_short_ones_are(cli, tmp_path):
    line = "Karrowen, kadowen ngabidkeleminj karrowen!\n"
    (tmp_path / "text").write_text(line * 3000)
    long = cli("analyze", "kunwinjku", "--format", "tsv", "--input", tmp_path / "text").out
    assert long == cli("analyze", "kunwinjku", "--format", "tsv", line).out * 3000
