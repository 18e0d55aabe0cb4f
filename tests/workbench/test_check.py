import re

import pytest
from hypothesis import given, settings

import fstkit
from fstkit.workbench.check.entry_graph import EntryGraph
from fstkit.workbench.check.idle_rules import TRACERS, _traced
from fstkit.workbench.check.usage import unused_morphs
from tests.compiler.random_grammars import as_yaml, grammars, listed_words, usable
from tests.grammars import every_analysis, problems, write
from tests.workbench.conftest import opened

NOUNS = """
    template: [ROOT, (number), (case)]
    slots:
      number: {PL: -ili}
      case: {LOC: -ga, ACC: -m}
    roots: {kan: dog, pa: stone}
"""


@pytest.mark.parametrize(
    ("statement", "word"),
    [
        ("{lacks: V V}", "paili"),
        ("{lacks: V V V}", None),
        ("{lacks: ng}", "kanga"),  # the finished word is read as a reader would
        ("{lacks: 'n #'}", "kan"),
        ("{contains: '# C V'}", None),
        ("{contains: 'V #'}", "kan"),
        ("{if: LOC, contains: 'V #'}", None),
        ("{if: PL, excludes: ACC}", "pailim"),
        ("{if: LOC, excludes: ACC}", None),
        ("{if: dog and case, requires: PL or LOC}", "kanm"),
        ("{requires: kan or stone}", None),
    ],
)
def test_a_property_is_proved_or_has_a_shortest_counterexample(tmp_path, statement, word):
    report = fstkit.check(opened(tmp_path, f"{NOUNS}    properties: {{mine: {statement}}}"))
    assert [re.search("`(.+?)`", failure.remedy)[1] for failure in report.failures] == [word] * bool(word)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("{lack: V}", "unknown key `lack`"),
        ("{if: PL}", "states nothing"),
        ("{lacks: V + V}", "only letters and sets"),
        ("{excludes: LOK}", "`LOK`"),
        ("\n        lacks: V #", "as a comment"),
    ],
)
def test_a_faulty_property_is_an_error(tmp_path, statement, cause):
    assert any(cause in found.cause for found in problems(tmp_path, f"{NOUNS}    properties:\n      mine: {statement}"))


def test_unused_morphs_idle_lines_and_gaps_fail_only_a_strict_check(cli, tmp_path):
    text = """
        template: [ROOT, tense]
        slots:
          tense:
            IMP: [-a / u _]
            by-class:
              weak: {PRS: -s, PST: -d}
              strong: {PRS: -s}
              odd: {PRS: -s, PST: []}
        roots: {lap: {class: weak}, sing: {class: strong}, mot: {class: odd}}
        rules:
          voicing: |
            d -> t / p _
            d -> n / p + _
        properties:
          no hiatus: {lacks: V V}
    """
    result = cli("check", path := write(tmp_path, text))
    assert result.status == 0
    assert [line.rpartition("grammar.yaml:")[2] for line in result.out.splitlines() if line[0] != " "] == [
        "4: the morph `IMP` of the slot `tense` occurs in no word",
        "13: the line `d -> n / p + _` of the rule `voicing` never fires",
        "7: the class `strong` leaves `PST` of the slot `tense` empty",
        "7 of 8 morphs occur in some word",
        "1 of 2 rule lines fire",
        "5 of 6 cells of classes are filled",
        "1 of 1 properties hold",
        "0 of 0 tests passed",
    ]
    assert cli("check", path, "--strict").status == 1


@settings(max_examples=15)
@given(grammars)
def test_the_proofs_agree_with_listing_every_word(tmp_path, grammar):
    usable(tmp_path, grammar)
    project = opened(tmp_path, as_yaml(grammar))
    source = project.grammar
    used = {morph.order for analysis in every_analysis(project.machine) for morph in analysis.morphs}
    entries = [*source.roots, *(affix for affixes in source.slots.values() for affix in affixes)]
    _, unused = unused_morphs(EntryGraph(project.machine, source))
    assert sorted(problem.source for problem in unused) == sorted(e.source for e in entries if e.order not in used)

    numbered = enumerate((rule, change) for rule in source.rules for change in rule.changes)
    lines = {number: change for number, (rule, change) in numbered if not rule.is_implied}
    fired = {id(change) for _, draft in listed_words(source) for change in draft.fired}
    traced = fstkit.compile_grammar(_traced(source, list(lines))).automaton.characters
    assert [chr(TRACERS + n) in traced for n in lines] == [id(change) in fired for change in lines.values()]


def test_giella_files_test_a_transducer(cli, foreign, tmp_path):
    text = """
        Config:
          hfst: {Gen: generator.hfst, Morph: analyser.hfst}
        Tests:
          Nouns:
            cat+Sg: cat
            cat+Pl: [cats, ~cates]
            dog+Pl: doges
            dog+Sg: ~dog
            cow+Pl: []
    """
    result = cli("check", foreign, write(tmp_path, text, "nouns.yaml"))
    assert result.status == 1
    assert "nouns.yaml:7: `dog+Pl` does not give `doges` and gives `dogs`" in result.out
    assert "nouns.yaml:8: `dog+Sg` gives `dog`" in result.out
    assert result.out.endswith("3 of 5 tests passed\n")
    assert "has no tests" in cli("check", foreign, write(tmp_path, "Config: {}", "none.yaml")).err


def test_giella_files_name_a_grammars_words_in_four_ways(tmp_path):
    names = ["house-PL-LOC", "ev[ROOT][number:PL][case:LOC]", "ev+Pl+Loc", "ev+N+PL+ESS", "ev+PL"]
    features = fstkit.load("turkish").analyze("evlerde")[0].unimorph.replace(";", "+")
    lines = "".join(f"    '{name.replace('N+PL+ESS', features)}': evlerde\n" for name in names)
    [failure] = fstkit.check("turkish", [write(tmp_path, f"Tests:\n  Nouns:\n{lines}", "t.yaml")]).failures
    assert failure.cause == "`ev+PL` does not give `evlerde` and gives `evler`"


def test_a_word_that_rules_delete_is_reported(cli, tmp_path):
    path = write(tmp_path, 'template: [ROOT, (s)]\nslots: {s: {X: -k}}\nroots: {a: and}\nrules: {r: "a -> ∅ / _ #"}')
    result = cli("check", path, "--strict")
    assert result.status == 1
    assert "grammar.yaml:3: the word `and` comes out with no letter" in result.out


@pytest.mark.parametrize(("more", "status", "summary"), [("", 0, "1 of 1"), (", kanu: dog-LOC", 1, "1 of 2")])
def test_the_tests_that_need_a_slot_that_is_left_out_do_not_fail(cli, tmp_path, more, status, summary):
    grammar = write(tmp_path, NOUNS + f"    words: {{kanga: dog-LOC, kanili: dog-PL{more}}}")
    result = cli("check", grammar, "--without", "number", "--strict")
    assert result.status == status
    assert result.out.endswith(f"tests that need a slot that is left out: 1\n{summary} tests passed\n")
