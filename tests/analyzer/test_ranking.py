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


def test_the_corpus_orders_only_what_the_grammar_leaves_to_its_files(tmp_path):
    slots = "slots: {end: {X: -a, PL: -ta, DU: -mi, SG: -ko}}"
    language = open_language(
        write(tmp_path, f"template: [ROOT, (end)]\n{slots}\nroots: {{kata: stone, kat: cat, ka: dog}}")
    )
    assert [analysis.gloss for analysis in language.machine.analyze("kata")] == ["stone", "cat-X", "dog-PL"]
    ranked = Analyzer(language, learn(language, ["kami", "kako", "kata"], guess=False)).analyze("kata")
    assert [analysis.gloss for analysis in ranked] == ["stone", "dog-PL", "cat-X"]
    assert ranked[0].confidence >= ranked[1].confidence > ranked[2].confidence


def test_other_forms_in_the_corpus_decide_between_guesses(tmp_path):
    text = "template: [ROOT, end]\nslots: {end: {SG: -a, PL: -ta, DU: -mi}}\nroots: {pol: dog, kus: cat, lop: hen}"
    language = open_language(write(tmp_path, text))

    def best(*others):
        statistics = learn(language, ["pola", "kusta", "lopmi", "kolta", *others], remember=True)
        return Analyzer(language, statistics, threshold=0).analyze("kolta")[0].gloss

    assert (best("kolmi", "kola"), best("koltmi", "koltta")) == ("kol-PL", "kolt-SG")


def test_a_small_grammar_shows_only_the_guesses_that_another_word_supports(tmp_path):
    text = "template: [ROOT, end]\nslots: {end: {SG: -a, DU: -mi}}\nroots: {pol: dog, kus: cat, lop: hen}"
    language = open_language(write(tmp_path, text))
    words = ["pola", "kusa", "lopmi", "sula", "sulmi", "salsa"]
    assert not learn(language, words).siblings
    analyzer = Analyzer(language, learn(language, words, remember=True))
    assert [[a.gloss for a in found] for found in analyzer.analyze_many(["sula", "salsa"])] == [["sul-SG"], []]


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
