"""Changing words in a file, and telling the machine's glosses from the linguist's, in every format that allows it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fstkit.igt import Sentence, Word, approved, open_file, read, render, write
from fstkit.igt.guesses import asides, without_guess
from fstkit.igt.trusted_glosses import training_corpus
from fstkit.interlinear.sentence import Guessed

FORMATS = ["toolbox", "flextext", "elan", "csv", "tsv", "conllu", "jsonl", "sigmorphon", "plain"]
TEXT = [
    Sentence((Word("dogs", "dog-s", "dog-PL"), Word("ran", "ra-n"), Word("far")), "Dogs ran far."),
    Sentence((Word("cats"), Word("sleep")), "Cats sleep."),
]
GUESSES = (TEXT[0].words[0], Word("ran", "ra-n", "jog-PST", "", 0.5), Word("far", "fa-r", "wide-ADV", "", 0.25))


@pytest.fixture(params=FORMATS)
def guessed(request, tmp_path):
    """A file in which the machine has glossed two words, and divided one of them."""
    path = tmp_path / "text"
    write(TEXT, path, request.param)
    file = open_file(path, format=request.param)
    path.write_bytes(file.revised([replace(file.sentences[0], words=GUESSES), file.sentences[1]]))
    return path


def test_a_later_run_redoes_the_guesses_and_keeps_the_linguists_morphs(guessed):
    words = read(guessed)[0].words
    assert words == GUESSES
    assert tuple(map(without_guess, words)) == TEXT[0].words


def test_a_gloss_that_the_linguist_changed_is_theirs(guessed):
    guessed.write_text(guessed.read_text().replace("jog", "run"))
    (sentence,) = training_corpus(read(guessed))
    assert [word.gloss for word in sentence.words] == ["dog-PL", "run-PST", ""]


def test_approving_takes_the_marks_out(guessed, cli):
    assert "Approved 1 " in cli("igt", "approve", guessed, "--above", "0.4").err
    assert [word.confidence for word in read(guessed)[0].words] == [None, None, 0.25]
    assert cli("igt", "approve", guessed).status == 0
    assert read(guessed)[0].words == tuple(replace(word, confidence=None) for word in GUESSES)
    assert not any(mark in guessed.read_text() for mark in ("0.25", "guess"))


@pytest.mark.parametrize("format", FORMATS)
def test_converting_keeps_whose_each_part_is(guessed, format):
    write(read(guessed), guessed.with_name("converted"), format)
    words = read(guessed.with_name("converted"))[0].words
    assert [(word.confidence, word.guessed) for word in words[1:]] == [(0.5, Guessed.GLOSS), (0.25, Guessed.ANALYSIS)]


def test_a_segmentation_that_the_linguist_changed_is_theirs(save):
    text = render([Sentence((replace(GUESSES[2], guessed=Guessed.ANALYSIS),))], "sigmorphon").replace("fa-r", "f-ar")
    assert without_guess(read(save(text))[0].words[0]) == Word("far", "f-ar")


def test_marks_find_their_glosses_when_a_word_is_added(save):
    text = render([Sentence(GUESSES)], "sigmorphon")
    for marker in "tmg":
        text = text.replace(f"\\{marker} ", f"\\{marker} so ")
    assert [word.confidence for word in read(save(text))[0].words] == [None, None, 0.5, 0.25]


def test_a_mark_without_a_checksum_yields_to_a_gloss_that_the_machine_could_not_have_made(save):
    text = "\\t a b c\n\\m ni-tovu gela-ki su\n\\g 1SG-walk river-LOC xx\n\\conf 0.9 0.1 0\n\\l I walk by the water.\n"
    assert [word.gloss for word in training_corpus(read(save(text)))[0].words] == ["", "river-LOC", ""]


ANALYSES = [("", ""), ("a-b=c", "x-Y=Z"), ("é", "go"), ("a-b", "one.PL"), ("ra-n", "run-PST"), ("ra-n", "")]


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=12)
@given(changes=st.lists(st.sampled_from([None, *ANALYSES]), min_size=5, max_size=5))
def test_what_the_linguist_enters_reads_back(tmp_path, format, changes):
    write([replace(TEXT[0], words=GUESSES), TEXT[1]], tmp_path / "text", format)
    file, waiting = open_file(tmp_path / "text", format=format), iter(changes)
    meant = [
        replace(one, words=tuple(Word(w.form, *new) if new else w for w, new in zip(one.words, waiting, strict=False)))
        for one in file.sentences
    ]
    (tmp_path / "revised").write_bytes(file.revised(meant))
    assert read(tmp_path / "revised", format=format) == meant
    assert file.revised(file.sentences) == (tmp_path / "text").read_bytes()


@pytest.mark.parametrize("format", ["toolbox", "flextext", "elan"])
@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_all_else_keeps_its_bytes(save, format, encoding, ending):
    text = render([replace(TEXT[0], words=GUESSES), TEXT[1]], format)
    if format != "toolbox":
        text = text.replace("/>", " />").replace("  ", "\t").replace("Cats", "C&#97;ts")
    file = open_file(save(text.replace("\n", ending), encoding=encoding))
    lines = file.revised(approved(file.sentences)).decode(encoding).split(ending)
    changed = ("conf", "guess", "0.50", "REF_ANNOTATION", "\\tx dogs", "\\mb", "\\ge")
    assert all(line in lines for line in text.split("\n") if not any(part in line for part in changed))
    assert file.revised(approved(file.sentences))[:2] == file.data[:2]


def test_numbers_and_remarks_are_no_words():
    forms = ["25", "go", "(laughs)", "[xxx]", "(go)", "(", "coughs", "twice", ")", "xxx,", "1st", "(new"]
    left = asides([Word(form) for form in forms], {"go"}.__contains__)
    assert [form for at, form in enumerate(forms) if at not in left] == ["go", "(go)", "1st", "(new"]
