"""One small model is trained here, and everything that takes `--model` is tried on it."""

import json
import shutil
from pathlib import Path

import pytest

import fstkit
from fstkit.analyzer.combined import load_analyzer
from generator.bootstrap import Plan, bootstrap
from generator.confirmed import read_confirmed
from generator.teachers import teacher_for
from generator.training_pairs import Pair
from tests.toy import ALL_ROOTS, MISSING, ROOTS, forms, toy

pytest.importorskip("torch")

KNOWN = next(root for root, name in ROOTS.items() if name == "a" and root[0] != "d")
FLAPPED = next(root for root, name in ROOTS.items() if name == "a" and root[0] == "d")
UNSEEN = {word: root for root in MISSING for word in forms(root)}
STORED = Path(__file__).parent / "stored"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "text.txt"
    path.write_text("\n".join(" ".join(forms(root)).capitalize() + "." for root in ALL_ROOTS) + " Mallory")
    return path


@pytest.fixture(scope="module")
def model(language, corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    outcome = bootstrap(language, folder, corpus=corpus, plan=Plan(drawn=6000, examples=9000))
    assert outcome.exact > 0.9
    assert outcome.forecast.is_real
    assert outcome.forecast.accuracy.combined > 0.8 * outcome.forecast.accuracy.words > 0
    assert sorted(file.name for file in folder.iterdir()) == ["curve.png", "model.safetensors", "statistics.json"]
    return folder


@pytest.mark.parametrize("only", ["neural", "guesser", None])
def test_unseen_roots_are_found(language, model, only):
    found = list(load_analyzer(language.path, model, only=only, threshold=0).analyze_many(UNSEEN))
    # A root that is always flapped in the corpus could as well start with r.
    right = [best.lemma[1:] == root[1:] for (best, *_), root in zip(found, UNSEEN.values(), strict=True)]
    assert sum(right) / len(right) > 0.9
    assert {best.origin for best, *_ in found} == {only or "guesser"}


def test_the_model_learnt_reduplication_from_hallucinated_pairs(language, model):
    words = [f"nge{root[:3]}{root}n" for root, name in ROOTS.items() if name == "a" and root[0] != "d"]
    found = load_analyzer(language.path, model, only="neural").analyze_many(words)
    assert sum("ITER~" in analyses[0].gloss for analyses in found) > 0.7 * len(words)


def test_every_word_gets_a_well_formed_answer_with_a_confidence(language, model):
    words = ["a", "zzz", "ŋ̊", "hello" * 30, f"he{KNOWN}ng", "NGE" + KNOWN.upper() + "WEN"]
    for only in ("neural", None):
        for word, analyses in zip(
            words, load_analyzer(language.path, model, only=only, threshold=0).analyze_many(words), strict=True
        ):
            confidences = [analysis.confidence for analysis in analyses]
            assert all(0 <= confidence <= 1 for confidence in confidences)
            assert only or confidences == sorted(confidences, reverse=True)
            assert analyses
            for analysis in analyses:
                slots = [morph.slot for morph in analysis.morphs]
                assert slots == [s for s in ("subject", "noun", "again", "ROOT", "tense") if s in slots]
                assert {"subject", "ROOT", "tense"} <= set(slots)
                assert not ("PRS" in analysis.gloss and "PST" in analysis.gloss)
                assert analysis.word == word


def test_an_exception_to_a_rule_is_read_with_its_listed_root(language, model):
    best = load_analyzer(language.path, model, threshold=0).analyze(f"nge{FLAPPED}n")[0]
    assert (best.gloss, best.segmentation, best.origin) == (f"1SG-{FLAPPED}-PRS", f"nge-{FLAPPED}-n", "neural")


def test_a_threshold_drops_doubtful_guesses_and_no_analysis_of_the_grammar(cli, language, model):
    words = [f"we{KNOWN}ng", next(iter(UNSEEN)), "zzz"]

    def origins(*options):
        out = cli("analyze", language.path, *words, "--model", model, "--best", "--format", "tsv", *options).out
        return [line.split("\t")[3] for line in out.splitlines()]

    assert origins("--threshold", 0) == ["grammar", "guesser", "neural"]
    assert origins() == ["grammar", "guesser", ""]
    assert origins("--threshold", 1) == origins("--only", "grammar") == ["grammar", "", ""]


def test_discover_proposes_the_missing_roots_as_a_lexicon_that_builds(cli, language, model, corpus, tmp_path):
    arguments = ("discover", language.path, corpus, "--model", model, "-o", tmp_path / "new.yaml")
    assert cli(*arguments).status == 0
    proposed = (tmp_path / "new.yaml").read_text()
    grammar = toy(tmp_path)
    grammar.write_text("include: new.yaml\n" + grammar.read_text())
    added = [root for root in fstkit.read_grammar(grammar).roots if root.headword not in ROOTS]
    assert {(root.headword[1:], root.inflection) for root in added[: len(MISSING)]} == {
        (root[1:], name) for root, name in MISSING.items()
    }
    assert all(fstkit.load(grammar).analyze_many(UNSEEN))
    assert "is an input" in cli("discover", grammar, *arguments[2:]).err
    assert (tmp_path / "new.yaml").read_text() == proposed


def test_the_grammar_is_consulted_as_it_is_now(model, tmp_path):
    analyzer = load_analyzer(toy(tmp_path, ALL_ROOTS), model)
    assert {analyses[0].origin for analyses in analyzer.analyze_many(UNSEEN)} == {"grammar"}


def test_evaluate_takes_a_model(cli, language, model, tmp_path):
    root = next(root for root in MISSING if root[0] != "d")
    (tmp_path / "gold").write_text("".join(f"{word}\t{gloss}\n" for word, gloss in forms(root).items()))
    results = [cli("evaluate", language.path, tmp_path / "gold", "-f", "json", *o) for o in ([], ["--model", model])]
    assert [json.loads(result.out)["accuracy"]["basis"] for result in results] == ["0/6", "6/6"]


def test_confirmed_analyses_may_have_new_roots_and_wrong_ones_are_reported(language, tmp_path):
    word, gloss = next(iter(forms(next(iter(MISSING))).items()))
    (tmp_path / "sure").write_text(f"{word.title()}\t{gloss}\tsome-segments\tguesser\n")
    assert [(a.word, a.gloss) for a in read_confirmed(language, tmp_path / "sure")] == [(word, gloss)]
    (tmp_path / "sure").write_text(f"{word}\t{gloss}\n{word}\t2SG-x-PST\n")
    with pytest.raises(fstkit.InputError, match="sure:2: the grammar cannot"):
        read_confirmed(language, tmp_path / "sure")


def test_the_stages_run_as_commands(cli, language, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in (
        "sample -n 600 --without again -o all.tsv",
        "split all.tsv -o .",
        "hallucinate train.tsv -o more.tsv",
        f"statistics {corpus} -o counts.json",
        "resample more.tsv --statistics counts.json -o drawn.tsv",
        "invent drawn.tsv -o final.tsv",
        "train final.tsv --dev dev.tsv --statistics counts.json --preset encoder-decoder --examples 300 -o model",
        "analyze zzz --model model --format tsv --threshold 0",
    ):
        name, *arguments = command.split()
        result = cli(name, language.path, *arguments)
        assert result.status == 0, result.err
    assert all(tag in Path("final.tsv").read_text() for tag in ("[REDUP]", "[ROOT/?"))
    assert result.out.split("\t")[3] == "neural"


def test_the_folder_has_no_word_of_the_corpus(model):
    stored = b"".join(file.read_bytes() for file in model.iterdir()).lower()
    known = [word for root in ROOTS for word in forms(root)]
    assert not [word for word in ("mallory", *UNSEEN, *known) if word.encode() in stored]
    assert not [root for root in ALL_ROOTS if root in (model / "statistics.json").read_text()]


@pytest.mark.parametrize(
    ("old", "new", "part"),
    [
        ("d -> r / e + _", "d -> l / e + _", "the rules"),
        ("PST: -wen", "PST: -wem", "the slot `tense`"),
        ("2SG: ye-", "2SG: ye-, 2PL: ke-", "the slot `subject`"),
        ("(noun), (again)", "(again), (noun)", "the template"),
    ],
)
def test_a_model_is_refused_once_the_slots_or_rules_have_changed(cli, model, tmp_path, old, new, part):
    grammar = toy(tmp_path)
    grammar.write_text(grammar.read_text().replace(old, new))
    result = cli("analyze", grammar, "zzz", "--model", model)
    assert (result.status, part in result.err, "fstkit bootstrap" in result.err) == (2, True, True)


def test_new_nouns_notes_and_slots_left_out_keep_a_model(cli, model, tmp_path):
    grammar = toy(tmp_path)
    grammar.write_text("# a note\n" + grammar.read_text().replace("leg: reg-", "leg: reg-, toe: tep-"))
    assert cli("analyze", grammar, f"ye{KNOWN}n", "--model", model, "--without", "again").status == 0


def test_a_wrong_or_damaged_model_is_refused(cli, language, model, tmp_path):
    assert "another grammar" in cli("analyze", "turkish", "ev", "--model", model).err
    assert "no finished model" in cli("analyze", language.path, "zzz", "--model", tmp_path).err
    for name in ("model.safetensors", "statistics.json"):
        copy = shutil.copytree(model, tmp_path / name)
        (copy / name).write_bytes((model / name).read_bytes()[:-40])
        result = cli("analyze", language.path, "zzz", "--model", copy)
        assert (result.status, "damaged" in result.err) == (2, True)


def test_overwritten_weights_are_refused_before_a_word_needs_them(cli, language, model, tmp_path):
    weights = shutil.copytree(model, tmp_path / "copy") / "model.safetensors"
    with weights.open("r+b") as file:
        file.seek(weights.stat().st_size // 2)
        file.write(bytes(64))
    result = cli("analyze", language.path, min(forms(min(ROOTS))), "--model", weights.parent)
    assert (result.status, "damaged" in result.err) == (2, True)


@pytest.mark.parametrize("name", ["labeller-1", "encoder-decoder-1"])
def test_stored_models_still_give_their_answers(language, name):
    analyses = load_analyzer(language.path, STORED / name, only="neural").analyze(f"ye{KNOWN}n")
    expected = json.loads((STORED / name / "answer.json").read_text())
    assert (analyses[0].gloss, analyses[0].confidence) == (expected[0], pytest.approx(expected[1], abs=0.001))


def test_a_confirmed_exception_is_trained_on_as_it_is_spelled(language, tmp_path):
    (tmp_path / "sure").write_text(f"nge{FLAPPED}hn\t1SG-{FLAPPED}-PRS\n")
    (example,) = teacher_for(language).examples(
        [Pair.of(analysis) for analysis in read_confirmed(language, tmp_path / "sure")]
    )
    assert (example.word, [unit.end for unit in example.units]) == (f"nge{FLAPPED}hn", [3, 8, 9])
    assert example.units[1].spelled == FLAPPED


def test_a_folder_that_cannot_be_made_is_refused_before_any_work(cli, language, tmp_path):
    (taken := tmp_path / "notes").write_text("mine")
    result = cli("bootstrap", language.path, "-o", taken)
    assert (result.status, "a file has its name" in result.err, "sampling" in result.err) == (2, True, False)
