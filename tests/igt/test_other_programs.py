"""What is written for other programs, held to those programs' own conditions."""

from dataclasses import replace
from pathlib import Path

import docx
import pycldf
import pympi
import pytest
from lxml import etree

from fstkit.igt import Sentence, Word, approved, open_file, read, render, write

FIELD = Path(__file__).parent / "field"
GUESS = Word("bɛ́", "bɛ́-∅", "идти-PRS", "", 0.5)
SENTENCES = [
    Sentence((Word("dogs", "dog-s", "dog-PL"), GUESS, Word("so", gloss="so"), Word("!")), "Dogs & <go>.", id="t.1"),
    Sentence((), "Silence.", id="t.1", notes=(("a note", "#x"),)),
]


def imported_by_flex(text):
    """List the word glosses and the (lexeme, gloss) of the senses that FLEx's importer would keep."""
    root = etree.fromstring(text.encode())
    listed = {language.get("lang"): language.get("vernacular") == "true" for language in root.iter("language")}
    for item in root.iter("item"):
        assert listed[item.get("lang")] == (item.get("type") in ("txt", "punct", "cf"))

    def is_approved(element):
        return element.get("analysisStatus", "humanApproved") == "humanApproved"

    glosses, senses = [], []
    for word in root.iter("word"):
        assert word.get("guid") is None or word.find("morphemes") is None or not is_approved(word.find("morphemes"))
        glosses += [item.text for item in word.iterfind("item[@type='gls']") if is_approved(item)]
        for morph in (morph for morphs in word.iterfind("morphemes") if is_approved(morphs) for morph in morphs):
            last = {item.get("type"): item.text for item in morph}
            if {"txt", "cf", "gls"} <= set(last):
                senses.append((last["cf"], last["gls"]))
    return glosses, senses


def test_flex_would_import_the_linguists_glosses_and_not_the_machines(save):
    text = render(SENTENCES, "flextext")
    assert imported_by_flex(text) == (["dog-PL", "so"], [("dog", "dog"), ("-s", "PL")])
    file = open_file(save(text))
    glosses, senses = imported_by_flex(file.revised(approved(file.sentences)).decode())
    assert (glosses[1], senses[2:]) == ("идти-PRS", [("bɛ́", "идти"), ("-∅", "PRS")])


def test_flex_would_not_import_guesses_under_the_linguists_morphs(save):
    text = render([Sentence((Word("dogs", "dog-s"), Word("go")))], "flextext").replace("<word>", '<word guid="g">')
    file = open_file(save(text.replace(' guid="g"', "", 1)))
    guesses = (Word("dogs", "dog-s", "dog-PL", "", 0.5), Word("go", "go", "go", "", 0.5))
    assert imported_by_flex(file.revised([Sentence(guesses)]).decode()) == ([], [])
    checked = tuple(replace(word, confidence=None) for word in guesses)
    assert len(imported_by_flex(file.revised([Sentence(checked)]).decode())[1]) == 3


def test_flex_gets_every_gloss_language_in_the_writing_systems_that_are_named(cli):
    text = cli("igt", "convert", FIELD / "train.txt", "--to", "flextext", "--code", "words=kal", "--code", "gn=id").out
    assert imported_by_flex(text)[1][:2] == [("ni-", "1SG"), ("tovu", "walk")]
    assert '<item type="gls" lang="id">jalan</item>' in text
    assert '<language lang="kal" vernacular="true"/>' in text


def test_pympi_opens_new_and_revised_elan_files(tmp_path):
    write(SENTENCES, tmp_path / "new.eaf", "elan")
    assert len(pympi.Eaf(tmp_path / "new.eaf").get_annotation_data_for_tier("ge")) == 5
    file = open_file(FIELD / "nested-times.eaf")
    file.save_glossed([Sentence((replace(GUESS, form="kediler"), Word("geldi")))], tmp_path / "revised.eaf")
    assert len(pympi.Eaf(tmp_path / "revised.eaf").get_annotation_data_for_tier("mb")) == 2


@pytest.mark.parametrize("name", ["folder", "examples.csv", "cldf-metadata.json"])
def test_a_cldf_dataset_validates_and_reads_back(tmp_path, cli, name):
    write(SENTENCES, tmp_path / "text.jsonl", "jsonl")
    for _ in range(2):
        assert cli("igt", "convert", tmp_path / "text.jsonl", "--to", "cldf", "-o", tmp_path / name).status == 0
    (metadata,) = tmp_path.rglob("*metadata.json")
    assert pycldf.Dataset.from_metadata(metadata).validate()
    assert [(one.id, one.words) for one in read(tmp_path / name)] == [(one.id, one.words) for one in SENTENCES]


def test_word_gets_numbered_tables(tmp_path):
    long = Sentence((Word("a" * 20, gloss="b"),) * 4)
    write([*SENTENCES, long], tmp_path / "a.docx", "docx")
    document = docx.Document(tmp_path / "a.docx")
    first = document.tables[0]
    assert [cell.text for cell in first.rows[2].cells] == ["", "dog-pl", "идти-prs", "so", ""]
    assert first.cell(2, 1).paragraphs[0].runs[1].style.font.small_caps
    assert first.cell(2, 2).paragraphs[0].style.name == "Machine Gloss"
    assert document.paragraphs[0].text == "‘Dogs & <go>.’"
    assert document.element.xpath("//w:fldSimple//w:t/text()") == ["1", "2", "3"]
    assert [len(table.columns) for table in document.tables[2:]] == [4, 2]


@pytest.mark.parametrize("format", ["latex", "expex"])
def test_latex_names_its_font_and_reads_back(save, format):
    odd = Sentence((Word("+", "k'a_1", "a//b-%PL"), Word("[", "x~y", "{go down}\\")), "50% of it.")
    text = render([SENTENCES[0], odd], format)
    assert "\\setmainfont{Charis SIL}" in text
    assert [(one.words, one.translation) for one in read(save(text))] == [
        (one.words, one.translation) for one in (SENTENCES[0], odd)
    ]
    assert "fontspec" not in render([odd], format)


def test_a_sense_whose_gloss_has_a_joiner_keeps_it(save):
    text = render([Sentence((Word("dogs", "dog=s", "dog=PL"),)), Sentence((Word("cats"),))], "flextext")
    file = open_file(save(text.replace(">PL<", ">=PL<")))
    revised = file.revised([file.sentences[0], Sentence((Word("cats", "cat=s", "cat=PL"),))])
    assert imported_by_flex(revised.decode())[1][-1] == ("=s", "=PL")
