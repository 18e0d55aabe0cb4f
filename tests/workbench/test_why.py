import json
from itertools import islice

import pytest
from hypothesis import given, settings

import fstkit
from fstkit.grammar.alphabet import nfc
from fstkit.grammar.interpreter.tapes import spelled
from tests.compiler.random_grammars import as_yaml, grammars, usable
from tests.grammar.test_reference import EXAMPLES
from tests.grammars import every_analysis
from tests.workbench.conftest import opened

# Each word's obstacle, its subject, and the word that the grammar has instead.
NEVER = {
    "arabic": {"yakatabu": ("agreement", "aspect", "yaktubu"), "šaraba": ("class", "stem", "šariba")},
    "german": {
        "gemach": ("circumfix", "inflection", "gemacht"),
        "geaufmacht": ("order", "particle inflection", "aufgemacht"),
        "gestudiert": ("class", "inflection", "studiert"),
        "gesingen": ("stem", "sing", "gesungen"),
    },
    "tagalog": {"umsulat": ("infix", "AV", "sumulat"), "susumulat": ("order", "aspect voice", "sumusulat")},
    "turkish": {"kollarum": ("rule", "harmony", "kollarım"), "saatlar": ("rule", "harmony", "saatler")},
    "polysynthetic": {
        "kakeleminj": ("agreement", "tense", "kakeleme"),
        "kadadjke": ("rule", "flapping", "karradjke"),
        "ngakeleng": ("class", "tam", "ngakeleminj"),
    },
    "kunwinjku": {
        "kadowen": ("rule", "flapping", "karrowen"),
        "kabirrirrowen": ("rule", "flapping", "kabirridowen"),
        "kabirridoweng": ("agreement", "tense", "kabirridowen"),
        "kakumre": ("rule", "directional", "kamre"),
    },
    "Templates": {"nasusulikama": ("repeated", "adverb", "nasulikama"), "kamawi": ("template", "noun", None)},
    "Morphs": {"kalareni": ("class", "tense", "kalarom")},
    "Reduplication": {"renhreni": ("copy", "INCEP", "rehreni")},
    "Roots": {"goed": ("stem", "go", "went"), "breaked": ("excludes", "ROOT", "break")},
    "Agreement and constraints": {
        "itun": ("elsewhere", "ending", "itus"),
        "watun": ("agreement", "number", "watulin"),
        "natukon": ("agreement", "valence", "natun"),
        "namatun": ("requires", "applicative", "namatukon"),
    },
}


def assert_explained(project, expected):
    for word, (kind, subject, instead) in expected.items():
        first = fstkit.why(project, word).explanations[0]
        assert [obstacle[:2] for obstacle in first.obstacles] == [(kind, subject)], word
        assert not instead or instead in [analysis.word for analysis in first.instead], word


@pytest.mark.parametrize("name", ["arabic", "german", "tagalog", "turkish", "kunwinjku"])
def test_never_words_of_the_bundled_grammars(name):
    assert_explained(fstkit.open_project(name), NEVER[name])


def test_every_never_word_of_the_design_examples(data):
    examples = sorted((data.parent / "design" / "examples").glob("*.yaml"))
    if not examples:
        pytest.skip("no design examples beside the data")
    for example in examples:
        project = fstkit.open_project(example)
        assert {never.word for never in project.grammar.never} == set(NEVER[example.stem])
        assert_explained(project, NEVER[example.stem])


@pytest.mark.parametrize("heading", EXAMPLES)
def test_the_reference_examples_are_derived_and_explained(tmp_path, heading):
    project = opened(tmp_path, EXAMPLES[heading])
    assert_explained(project, NEVER.get(heading, {}))
    for analysis in islice(every_analysis(project.machine), 0, 400, 3):
        for derivation in fstkit.why(project, analysis.word).derivations:
            assert nfc(spelled(derivation.steps[-1].tape)) == analysis.word


@settings(max_examples=25)
@given(grammars)
def test_any_word_of_a_random_grammar_gets_steps_or_a_cause(tmp_path, grammar):
    usable(tmp_path, grammar)
    project = opened(tmp_path, as_yaml(grammar))
    analyses = list(every_analysis(project.machine))
    for word in sorted({analysis.word for analysis in analyses} - {""}, key=lambda word: (len(word), word))[:1]:
        assert all(derivation.steps for derivation in fstkit.why(project, word).derivations)
        result = fstkit.why(project, word[:4] + "t")
        assert result.derivations or result.explanations[0].obstacles
        assert all(project.machine.analyze(a.word) for found in result.explanations for a in found.instead)


def test_a_derivation_shows_each_step_with_its_line(cli, verbs, monkeypatch):
    monkeypatch.chdir(verbs.parent)
    assert [line.split() for line in cli("why", verbs, "Karrolke").out.splitlines()[2:]] == [
        ["1.", "ka-rrolke-∅", "3SG.NPST-cut-NPST"],
        ["ROOT", "cut", "dolke", "dolke", "grammar.yaml:18"],
        ["tam", "NPST", "∅", "dolke", "grammar.yaml:15"],
        ["pronoun", "3SG.NPST", "ka-", "ka+dolke", "grammar.yaml:8"],
        ["rule", "flapping", "d", "->", "rr", "/", "V", "+", "_", "V", "ka+rrolke", "grammar.yaml:21"],
    ]


def test_an_agreement_is_named_with_its_lines(cli, verbs):
    result = cli("why", verbs, "kakeleminj")
    assert result.status == 0
    assert "`ka-` is non-past (NPST) and `-minj` is past (PST), but `agree` forbids" in result.out
    assert "grammar.yaml:4   agree: {tense: pronoun tam}" in result.out
    assert "keleminj (3SG.PST-fear-PST) or kakeleme (3SG.NPST-fear-NPST)" in result.out


@pytest.mark.parametrize(
    ("word", "kind", "said"),
    [
        ("ngabidyawokeleme", "order", "`yawo-` has to stand before `bid-`"),
        ("ngakele", "empty slot", "`tam` is required"),
        ("ngabidwarruminj", "unknown root", "no root `warru`; the rest of the word fits the class `me`"),
        ("ngayawomuhbidkeleme", "unknown morph", "no morph `muh` is known there, where the template has no slot"),
        ("ngabidkaleminj", "typo", "`a` stands for `e` at `kele`"),
        ("ngakeleśme", "unknown letter", "`ś` (U+015B)"),
        ("wuhu", "unknown word", "nothing in the grammar is near `wuhu`"),
        ("ngabidrrolke", "rule", "`nga+bid+dolke` lacks the environment"),
    ],
)
def test_kinds_of_obstacle(cli, verbs, word, kind, said):
    [obstacle] = json.loads(cli("why", verbs, word, "--format", "json").out)["explanations"][0]["obstacles"]
    assert obstacle["kind"] == kind
    assert said in obstacle["cause"]


def test_two_faults_are_both_named(verbs):
    obstacles = fstkit.why(verbs, "kayawodolkeng").explanations
    assert {"agreement", "rule"} in [{obstacle.kind for obstacle in found.obstacles} for found in obstacles]


def test_an_unknown_root_gets_every_class_that_fits():
    [obstacle] = fstkit.why("german", "lernen").explanations[0].obstacles
    assert obstacle.cause.endswith(
        "no root `lern`; the rest of the word fits the class `strong`, `unstressed` or `weak`"
    )


def test_the_wrong_allomorph():
    [obstacle] = fstkit.why("turkish", "arabaım").explanations[0].obstacles
    assert obstacle.cause == "with `araba`, 1SG.POSS is `-m / V _`, which blocks `-Im`"


def test_an_imported_transducer_has_analyses_and_near_words(cli, foreign):
    assert "cat+Pl" in cli("why", foreign, "cats").out
    assert "The grammar has dogs (dog+Pl)" in cli("why", foreign, "dods").out
    assert "no word starts with `g`" in cli("why", foreign, "gagagaga").out


def test_an_empty_or_endless_word_is_refused(cli, verbs):
    assert cli("why", verbs, " ").status == 2
    assert "longer than 200 characters" in cli("why", verbs, "a" * 201).err
