"""Learning from a dictionary, and adding to it."""

import pytest

from fstkit.dictionaries import read_dictionary
from fstkit.igt import Sentence, Word, load_glosser, open_file, read, save_glosser, train_glosser
from fstkit.igt.glosser.listed import likeliest_language, list_morphs
from fstkit.igt.new_entries import new_entries, render_entries

MDF = """\\lx tovu
\\ps v
\\ge run away
\\gn huir

\\lx kala
\\a kal
\\ps n
\\sn 1
\\ge fish
\\gn pez
\\sn 2
\\ge net
\\gn red

\\lx ni-
\\ge 1SG

\\lx -ki
\\ge plural

\\lx =ma
\\ge Q

\\lx su=
\\ge NEG
"""
TEXT = (
    "\\t nitovu pelaki\n\\m ni-tovu pela-ki\n\\g 1SG-run_away stone-plural\n\n\\t kalana\n\\m kala-na\n\\g river-LOC\n"
)


@pytest.fixture
def dictionary(save):
    return read_dictionary(save(MDF, "lexicon.db"))


def glossed(glosser, *words, translation=""):
    (sentence,) = glosser.gloss([Sentence(words, translation)])
    return [f"{word.segmentation} {word.gloss}" for word in sentence.words]


def test_a_dictionary_alone_glosses_and_is_kept_with_the_model(dictionary, tmp_path):
    save_glosser(train_glosser([], dictionary=dictionary), tmp_path)
    glosser = load_glosser(tmp_path)
    assert glossed(glosser, *map(Word, ["nitovuma", "kalki", "sutovu", "pelaki"])) == [
        "ni-tovu=ma 1SG-run.away=Q",
        "kala-ki fish-plural",
        "su=tovu NEG=run.away",
        "pela-ki xx-plural",
    ]
    assert glossed(glosser, Word("sutovuki", "su=tovu-ki")) == ["su=tovu-ki NEG=run.away-plural"]
    assert glossed(glosser, Word("kala"), translation="A net.") == ["kala net"]


def test_a_dictionary_says_which_morph_is_the_prefix(cli, save, tmp_path):
    cli("igt", "train", "--dictionary", save("headword,gloss\nmakama-,again\nta,go\n", "d.csv"), "-o", tmp_path / "m")
    assert "\\mb makama- ta" in cli("igt", "gloss", tmp_path / "m", save("\\ref 1\n\\tx makamata\n")).out


def test_glosses_follow_the_texts_in_spelling_and_language(dictionary):
    assert "run_away" in {morph.gloss for morph in list_morphs(dictionary, {"1SG-take_off"})}
    assert {"run away", "PLURAL"} <= {morph.gloss for morph in list_morphs(dictionary, {"take off-PLURAL"})}
    assert likeliest_language(dictionary, {"pez-PL", "huir"}) == "national"
    assert likeliest_language(dictionary, set()) == "en"


def test_a_dictionary_adds_stems_to_the_texts(samples, save):
    corpus = read(samples / "glossed.txt")
    dictionary = read_dictionary(save("Headword;Gloss\nzürafa;giraffe\n", "words.csv"))
    assert glossed(train_glosser(corpus, dictionary=dictionary), Word("zürafalarda")) == [
        "zürafa-lar-da giraffe-PL-LOC"
    ]


@pytest.mark.parametrize(
    ("format", "name"), [("lift", "n.lift"), ("toolbox", "n.db"), ("csv", "n.csv"), ("tsv", "n.tsv")]
)
def test_missing_morphs_are_written_as_entries_that_read_back(dictionary, save, format, name):
    entries = new_entries(read(save(TEXT)), dictionary)
    assert [(entry.headword, entry.is_new_sense) for entry in entries] == [
        ("pela", False),
        ("kala", True),
        ("-na", False),
    ]
    again = read_dictionary(save(render_entries(entries, format, dictionary), name))
    assert [(entry.headword, entry.morph_type, entry.senses[0].gloss("en")) for entry in again.usable] == [
        ("pela", "root", "stone"),
        ("kala", "root", "river"),
        ("na", "suffix", "LOC"),
    ]


def test_the_commands(cli, save, tmp_path):
    lexicon = save(MDF, "lexicon.db")
    assert "from 6 entries" in cli("igt", "train", "--dictionary", lexicon, "-o", tmp_path / "m").err
    assert "1SG-run.away" in cli("igt", "gloss", tmp_path / "m", save("nitovu\n", "new.txt")).out
    assert "\\lx -na\n\\ge LOC" in cli("igt", "entries", save(TEXT), "--dictionary", lexicon).out
    assert "nothing to learn from" in cli("igt", "train", "-o", tmp_path / "m").err
    bare = save("headword,pos\nkala,n\n", "bare.csv")
    assert "has a gloss" in cli("igt", "train", "--dictionary", bare, "-o", tmp_path / "n").err


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("", ["n", "v"]),
        ("\\ref 1\n\\tx kalaki\n\\mb kala -ki\n\\ge fish -plural\n\\ps N    -sfx\n", ["N", "v"]),
        ("\\ref 1\n\\tx kalaki\n\\mb kala -ki\n\\ge fish -plural\n", ["", ""]),
    ],
)
def test_parts_of_speech_are_written_as_the_texts_have_them(save, tmp_path, text, classes):
    dictionary = read_dictionary(save(MDF + "\n\\lx pela\n\\ps n\n\\ge stone\n", "lexicon.db"))
    glosser = train_glosser(read(save(text)) if text else [], dictionary=dictionary)
    file = open_file(save("\\ref 2\n\\tx pela tovu\n", "new.txt"), conventions=glosser.conventions)
    file.save_glossed(glosser.gloss(file.sentences), tmp_path / "done.txt")
    assert [word.pos for word in read(tmp_path / "done.txt")[0].words] == classes
