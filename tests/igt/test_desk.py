"""Editing a text: history, the journal, other programs and other tabs."""

import shutil
from dataclasses import replace

import pytest

from fstkit.errors import InputError
from fstkit.igt import (
    Adviser,
    Manuscript,
    Sentence,
    Word,
    changes_everywhere,
    concordance,
    read,
    read_dictionary,
    store,
    write,
)
from fstkit.igt.desk.word_edits import EditConflictError, WordEdit, WordReading
from fstkit.igt.glosser.fitting import blank_glosser

RECORDS = [
    "\\ref 1\n\\tx evler  arabada\n\\mb ev -ler araba -da\n\\ge house -PL car -LOC\n\\nt  two  spaces\n",
    "\\ref 2\n\\tx evde arabalar\n\\ft Cars at home.\n",
    "\\ref 3\n\\tx saatler evde\n",
]


@pytest.fixture
def path(save):
    return save("\n".join(RECORDS), "story.txt")


@pytest.fixture
def text(path):
    with Manuscript(path) as opened:
        yield opened


def glosses(sentences):
    return [" ".join(word.gloss or "_" for word in sentence.words) for sentence in sentences]


def after_a_crash(path):
    """Return a copy of the text and its journal, as a killed editor would leave them."""
    return shutil.copytree(path.parent, path.parent.with_name(path.parent.name + "-crashed")) / path.name


@pytest.mark.parametrize("format", ["toolbox", "flextext", "elan", "csv", "conllu", "jsonl", "sigmorphon"])
def test_edits_are_saved_and_undoing_them_restores_the_bytes(path, tmp_path, format):
    file = tmp_path / "own" / f"story.{format}"
    write(read(path), file, format)
    original = file.read_bytes()
    with Manuscript(file) as text:
        text.gloss(0, 0, "ev -ler", "home - PL")
        text.gloss(1, 1, "araba-lar", "motor car-PL")
        text.gloss(0, 1, "", "")
        text.save()
        assert glosses(read(file)) == ["home-PL _", "_ motor.car-PL", "_ _"]
        while text.undo():
            pass
    assert (file.read_bytes(), list(file.parent.iterdir())) == (original, [file])


def test_a_crash_loses_neither_edits_nor_their_history(text, path):
    text.gloss(1, 0, "ev-de", "house-LOC")
    text.save()
    text.gloss(1, 1, "araba-lar", "car-PL")
    text.gloss(2, 0, "saat-ler", "wrong-PL")
    text.undo()
    with Manuscript(after_a_crash(path)) as again:
        assert glosses(again.sentences)[1:] == ["house-LOC car-PL", "_ _"]
        assert [again.undo("a new tab").edits[0].form for _ in range(2)] == ["arabalar", "evde"]


def test_another_programs_change_is_kept_and_edits_follow_their_sentences(text, path):
    text.gloss(0, 0, "ev-ler", "home-PL")
    text.gloss(2, 0, "saat-ler", "clock-PL")
    theirs = "\n".join(["\\ref 0\n\\tx yeni\n", *RECORDS]).replace("house", "abode")
    path.write_text(theirs)
    assert text.is_changed_elsewhere()
    with pytest.raises(EditConflictError, match="another program"):
        text.save()
    assert path.read_text() == theirs
    with Manuscript(after_a_crash(path)) as again:
        text.reload()
        for one in (text, again):
            assert glosses(one.sentences) == ["_", "abode-PL car-LOC", "_ _", "clock-PL _"]
            assert [clash.edit.after.gloss for clash in one.clashes] == ["home-PL"]
    text.save()
    assert glosses(read(path)) == glosses(text.sentences)


def test_saved_edits_come_back_after_another_program_saves_its_older_copy(text, path):
    text.gloss(1, 0, "ev-de", "house-LOC")
    text.gloss(0, 0, "ev-ler", "home-PL")
    text.save()
    path.write_text("\n".join(RECORDS).replace("house", "abode"))
    text.reload()
    assert (glosses(text.sentences)[:2], text.clashes) == (["abode-PL car-LOC", "house-LOC _"], [])


def test_spaces_in_glosses_follow_the_file(tmp_path):
    write([Sentence((Word("al", "al", "take away"), Word("git")))], tmp_path / "story.flextext", "flextext")
    with Manuscript(tmp_path / "story.flextext") as text:
        text.gloss(0, 1, "git", "go  out")
        assert len(concordance(text.sentences, gloss="take away")) == 1
    assert read(tmp_path / "story.flextext")[0].words[1].gloss == "go out"


def test_tabs_undo_only_their_own_work_and_overwrite_nothing(text):
    def edit(author, at, before, after):
        text.edit(
            [WordEdit(1, at, text.sentences[1].words[at].form, WordReading("", before), WordReading("", after))],
            author=author,
        )

    edit("a", 0, "", "first")
    edit("b", 1, "", "second")
    with pytest.raises(EditConflictError):
        edit("b", 0, "", "stale")
    text.undo("a")
    assert (glosses(text.sentences)[1], text.undo("a"), text.redo("b")) == ("_ second", None, None)
    text.redo("a")
    edit("b", 0, "first", "better")
    with pytest.raises(EditConflictError):
        text.undo("a")
    assert glosses(text.sentences)[1] == "better second"


def test_what_cannot_be_edited_is_refused_at_once(text, path, save):
    with pytest.raises(InputError, match="already open"):
        Manuscript(path)
    with pytest.raises(InputError, match="igt convert"):
        Manuscript(save("Evler arabada.\n", "running.txt"))
    for morphs, gloss in [("ev-de", "house"), ("ev-", "house-"), ("ev", "a\x00"), ("ev", "***"), ("ev", "a" * 1001)]:
        with pytest.raises(InputError):
            text.gloss(1, 0, morphs, gloss)
    legacy = Manuscript(save(RECORDS[1], "old.txt"), encoding="cp1252")
    with legacy, pytest.raises(InputError, match="has no `ŋ`"):
        legacy.gloss(0, 0, "eŋ", "house")
    assert text.steps == []


def test_a_change_everywhere_is_one_step(text):
    text.gloss(2, 0, "saat-ler", "PLace-3.PL")
    assert [use[:2] for use in concordance(text.sentences, gloss="PL")] == [(0, 0), (2, 0)]
    assert [use[:2] for use in concordance(text.sentences, morph="evde")] == [(1, 0), (2, 1)]
    text.edit(changes_everywhere(text.sentences, morph="-ler", gloss="PL", new_morph="lAr", new_gloss="PLUR"))
    assert glosses(text.sentences) == ["house-PLUR car-LOC", "_ _", "PLace-3.PLUR _"]
    assert text.sentences[2].words[0].segmentation == "saat-lAr"
    text.undo()
    assert glosses(text.sentences) == ["house-PL car-LOC", "_ _", "PLace-3.PL _"]
    with pytest.raises(InputError, match="do not line up"):
        changes_everywhere(text.sentences, morph="ler", new_morph="le-r")


def test_suggestions_follow_edits_and_a_dictionary(text, save):
    adviser = Adviser(text, dictionary=read_dictionary(save("headword,gloss\nsaat,clock\n", "words.csv")))

    def best():
        return [column[0].gloss for column in adviser.suggest(text.sentences[2])]

    assert best()[0] == "clock-PL"
    text.gloss(1, 0, "ev-de", "house-INESS")
    assert best() == ["clock-PL", "house-INESS"]
    assert adviser.complete("gloss", "", "de")[0] == ("de", "INESS")
    assert adviser.complete("segmentation", "SA") == [("saat", "clock")]
    assert adviser.next_doubtful(0, 0) == (1, 1)
    text.undo()
    assert "house-INESS" not in best()


def test_the_manuals_example(samples, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "examples" / "glossing")
    monkeypatch.chdir(tmp_path)
    manual = (samples.parents[1] / "docs" / "editor.md").read_text("utf-8")
    exec(manual.partition("```python")[2].partition("```")[0], {})
    assert glosses(read("story.txt"))[2] == "book-PL-1SG.POSS _"


def test_retraining_runs_in_another_process_with_a_grammar(samples, tmp_path):
    with Manuscript(shutil.copy(samples / "glossed.txt", tmp_path)) as text:
        adviser = Adviser(text, grammar="turkish")
        assert adviser.is_stale
        adviser.retrain()
        assert not adviser.is_stale
        assert adviser.reconsider(0, 1)[0].gloss == "car-LOC"


def test_the_editor_amends_a_models_grammar_as_gloss_does(cli, monkeypatch, tmp_path):
    store.save_glosser(replace(blank_glosser(), grammar="moved.yaml"), tmp_path)
    offered = []

    def serve(text, adviser, **_):
        offered.append([word.gloss for word in adviser.suggest(text.sentences[0])[0]])

    monkeypatch.setattr("fstkit.web.desk_server.serve_desk", serve)
    write([Sentence((Word("evler"),))], tmp_path / "story.txt", "toolbox")
    command = "igt", "edit", tmp_path / "story.txt", "--model", tmp_path
    assert "moved.yaml" in cli(*command).err
    assert cli(*command, "--grammar", "turkish").status == 0
    store.save_glosser(replace(blank_glosser(), grammar="turkish"), tmp_path)
    assert cli(*command, "--without", "number").status == 0
    assert ["house-PL" in glosses for glosses in offered] == [True, False]
