import math
from pathlib import Path

import pytest

from fstkit.analyzer.combined import Analyzer
from fstkit.analyzer.corpus import read_types
from fstkit.analyzer.learning import learn
from fstkit.analyzer.phonotactics import Phonotactics
from fstkit.analyzer.statistics import load_statistics, save_statistics, shipped_statistics
from fstkit.language import open_language
from tests.grammars import write


def test_the_corpus_ranks_the_grammars_analyses(tmp_path):
    text = "template: [ROOT, (end)]\nslots: {end: {PL: -ta, DU: -mi, SG: -ko}}\nroots: {kata: stone, ka: dog}"
    language = open_language(write(tmp_path, text))
    assert [analysis.gloss for analysis in language.machine.analyze("kata")] == ["stone", "dog-PL"]
    analyzer = Analyzer(language, learn(language, ["kami", "kako", "kata"], guess=False))
    assert [analysis.gloss for analysis in analyzer.analyze("kata")] == ["dog-PL", "stone"]


def test_other_forms_in_the_corpus_decide_between_guesses(tmp_path):
    text = "template: [ROOT, end]\nslots: {end: {SG: -a, PL: -ta, DU: -mi}}\nroots: {pol: dog, kus: cat, lop: hen}"
    language = open_language(write(tmp_path, text))

    def best(*others):
        statistics = learn(language, ["pola", "kusta", "lopmi", "kolta", *others])
        return Analyzer(language, statistics).analyze("kolta")[0].gloss

    assert (best("kolmi", "kola"), best("koltmi", "koltta")) == ("kol-PL", "kolt-SG")


def test_a_corpus_is_running_text_or_counts(tmp_path):
    machine = open_language("turkish").machine
    (tmp_path / "text").write_text("Evler, evler; 12 ev!\r\n", "utf-16")
    (tmp_path / "counts").write_text("evler\t200\nev\t1\n")
    assert read_types(machine, tmp_path / "text") == read_types(machine, tmp_path / "counts") == ["ev", "evler"]


def test_attested_sequences_sound_better():
    model = Phonotactics([("", "kata"), ("", "taka"), ("", "kaka")], 2)
    assert 0 > model.log_probability("", "tata") > model.log_probability("", "ktaa") > -math.inf


def test_the_shipped_statistics_are_those_of_the_grammar_as_it_is(data, tmp_path):
    language = open_language("kunwinjku")
    words = read_types(language.machine, data / "kunwinjku" / "word-counts.tsv")
    save_statistics(learn(language, words, guess=False), path := Path(tmp_path, "counts.json"))
    made, shipped = load_statistics(path), shipped_statistics(language)
    assert shipped.tags.keys() == made.tags.keys()
    assert all(shipped.tags[tag] == pytest.approx(row, abs=0.02) for tag, row in made.tags.items())
    assert not shipped.unknown
