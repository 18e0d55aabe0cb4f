"""Small files with the habits and accidents of real projects, in `field/`."""

import re
from pathlib import Path
from unicodedata import is_normalized

import pytest
from lxml import etree

from fstkit.errors import InputError
from fstkit.igt import Sentence, Word, load_glosser, open_file, read, render, save_glosser, train_glosser
from fstkit.igt.trusted_glosses import training_corpus
from fstkit.kernels import kernel

FIELD = Path(__file__).parent / "field"


def trained(name, folder):
    save_glosser(train_glosser(read(FIELD / name)), folder)
    return load_glosser(folder)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return trained("train.txt", tmp_path_factory.mktemp("model"))


def glossed(model, path):
    file = open_file(FIELD / path, conventions=model.conventions)
    return file.revised(model.gloss(file.sentences)).decode()


def fields(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def analyses(path):
    return [(word.form, word.segmentation, word.gloss) for one in read(FIELD / path) for word in one.words]


def test_new_lines_are_the_projects_own(model):
    assert fields(glossed(model, "new.txt"))[4:8] == [
        "\\mb ni- tovu suna -ki",
        "\\gl 1SG- walk house -LOC",
        "\\gn 1SG- jalan rumah -LOC",
        "\\ps pfx- v n -sfx",
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "\\m ni  - tovu\n\\g 1SG - walk\n\\p pfx - v",
        "\\mb ni-tovu\n\\ps pfx-v\n\\ge 1SG-walk",
        "\\mb ni- tovu\n\\ge 1SG walk\n\\gf 1SG marcher",
        "\\mb ni  tovu\n\\gf 1SG marcher\n\\ge 1SG walk",
    ],
)
def test_hyphens_and_lines_stand_where_the_project_has_them(save, lines):
    file = open_file(save(f"\\ref 1\n\\tx nitovu\n{lines}\n\n\\ref 2\n\\tx nitovu\n"))
    first, second = file.revised([file.sentences[0], Sentence((Word("nitovu", "ni-tovu", "1SG-walk"),))]).split(b"\n\n")
    assert fields(second.decode())[1:] == fields(first.decode())[1:]


@pytest.mark.parametrize("name", ["new.txt", "prefix-new.flextext", "t-tier.eaf"])
def test_glossing_again_with_the_same_model_changes_nothing(model, save, name):
    once = glossed(model, name)
    assert glossed(model, save(once)) == once


def test_a_corrected_morph_does_not_keep_what_came_with_the_guess(model, save):
    file = open_file(save(glossed(model, "new.txt")), conventions=model.conventions)
    words = (file.sentences[0].words[0], Word("sunaki", "suna-ki", "sun-LOC"))
    assert "\\gn 1SG- jalan *** -LOC" in fields(file.revised([Sentence(words)]).decode())


def test_elan_gets_the_projects_tiers(model, save):
    path = save(glossed(model, "t-tier.eaf"))
    tiers = {tier.get("TIER_ID"): tier.xpath(".//ANNOTATION_VALUE/text()") for tier in etree.parse(path).iter("TIER")}
    assert (tiers["mb@A"], tiers["gn@A"][1], tiers["ps@A"][1]) == (["ni-", "tovu", "suna", "-ki"], "jalan", "v")
    assert read(path)[0].line("gloss") == ["1SG-walk", "house-LOC"]


def test_finding_no_words_names_the_tiers(save):
    with pytest.raises(InputError, match=r"(?s)no words.*`ref`, `satz`.*--tier text="):
        read(save((FIELD / "t-tier.eaf").read_text().replace('"t@A"', '"satz@A"')))


def test_flex_gets_morph_types_and_lexical_entries(tmp_path):
    word = etree.fromstring(glossed(trained("prefix-train.flextext", tmp_path), "prefix-new.flextext").encode())
    assert [(morph.get("type"), *morph.itertext()) for morph in word.iter("morph")] == [
        ("prefix", "ni-", "ni-", "1s.nfut", "v:Subj"),
        ("stem", "tovu", "tovu", "walk", "v"),
    ]


def test_lines_keep_their_meaning_and_prose_its_bytes(model, save):
    text = glossed(model, "drift.txt")
    assert "\n\\fn Saya jalan kaki.\n" in text
    assert "\n\\nt said twice\n" in text
    assert [one.line("pos") for one in read(save(text))[3:]] == [["n", "v", "n", "n"], ["n", "***", "v", "n"]]


def test_the_choice_of_translation_is_told(model, cli):
    assert "\n\\ft The fishermen saw him.\n" in glossed(model, "translation.txt")
    assert "--tier translation=ft`" in cli("igt", "check", FIELD / "translation.txt").err


def test_a_correction_under_an_old_mark_is_learnt_and_kept(model):
    corpus = training_corpus(read(FIELD / "train.txt") + read(FIELD / "corrected.txt"))
    assert [word.gloss for word in corpus[-1].words] == ["", "river-LOC"]
    assert "river" in glossed(model, "corrected.txt")


@pytest.mark.parametrize("name", ["old-guess.txt", "flex-guess.flextext"])
def test_old_guesses_are_redone(model, save, name):
    assert analyses(save(glossed(model, name))) == [("sunaki", "suna-ki", "house-LOC")]


def test_glossed_running_text_is_not_learnt_from(model, save):
    sentences = read(save(glossed(model, "story.txt")))
    assert sum(word.confidence is not None for one in sentences for word in one.words) == 12
    for corpus in (sentences, read(FIELD / "story.txt")):
        with pytest.raises(InputError, match="no glossed sentence"):
            training_corpus(corpus)


def test_examples_without_tags_are_still_examples(columns):
    assert columns("wo ai ni\nI love you\nI love you.\n")[1] == ("ai", "", "love")


def test_flex_guesses_inflections_and_bound_roots():
    (sentence,) = training_corpus(read(FIELD / "flex-items.flextext"))
    assert [(w.segmentation, w.gloss) for w in sentence.words] == [
        ("", ""),
        ("went", "go.PST"),
        ("um-sulat", "AV-write"),
    ]
    text = render([sentence], "flextext")
    assert all(f">{item}<" in text for item in ("go", ".PST", "-um-", "*sulat"))


def test_flex_runs_are_one_text():
    assert read(FIELD / "flex-runs.flextext")[0].translation == "the kedi came"


@pytest.mark.parametrize("name", ["mgloss.conllu", "nested-times.eaf"])
def test_each_word_has_its_own_morphs_glosses(name):
    assert analyses(name) == [("kediler", "kedi-ler", "cat-PL"), ("geldi", "gel-di", "come-PST")]


def test_conllu_keeps_its_other_items(save):
    file = open_file(save((FIELD / "mgloss.conllu").read_text().replace("Gloss=came", "A=1|Gloss=came|A=2")))
    words = (file.sentences[0].words[0], Word("geldi", "gel-di", "come\\pst-3SG"))
    text = file.revised([Sentence(words)]).decode()
    assert "\tA=1|Gloss=came|A=2|MSeg=gel-di|MGloss=come\\pst-3SG\n" in text
    assert read(save(text))[0].words == words
    assert "|MGloss=cat-PL|" in render(file.sentences, "conllu")


def test_time_aligned_morphs_can_be_divided_anew(save):
    file = open_file(FIELD / "nested-times.eaf")
    words = (Word("kediler", "ke-di-ler", "a-B-C"), Word("geldi", "geldi", "came"))
    assert read(save(file.revised([Sentence(words)]).decode()))[0].words == words


@pytest.mark.parametrize("name", ["cldf-separator", "cldf-separator/examples.csv"])
def test_cldf_says_what_separates_words(name):
    assert analyses(name) == [("evler", "ev-ler", "house-PL"), ("geldi", "gel-di", "come-PST")]


def test_a_decomposed_file_stays_decomposed(tmp_path):
    text = glossed(trained("decomposed-train.txt", tmp_path), "decomposed-new.txt")
    assert is_normalized("NFD", text)
    assert re.search(r"\\mb to.vu.\n", text)


def test_a_failed_parse_is_no_segmentation(model):
    assert "\\mb ni- tovu pela -ki" in fields(glossed(model, "starred.txt"))


def test_what_is_no_word_is_left_alone(model):
    (sentence,) = model.gloss([Sentence(tuple(map(Word, ["(laughs)", "25", "[xxx]", "...", "nitovu"])))])
    assert [word.gloss for word in sentence.words] == ["", "", "", "", "1SG-walk"]


def test_leipzig_signs_are_no_part_of_the_text():
    assert read(FIELD / "leipzig.txt")[0].text == "sumulat tatakbo bata maki"


def test_code_is_compiled_where_no_cache_can_be_kept():
    assert kernel()(eval("lambda number: number + 1"))(1) == 2  # a function with no file has no place for one
