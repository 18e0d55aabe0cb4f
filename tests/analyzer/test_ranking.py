import math
from itertools import islice
from pathlib import Path

import pytest

from fstkit.analyzer.combined import Analyzer
from fstkit.analyzer.corpus import gathered, read_types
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


def test_other_forms_in_the_text_or_a_corpus_decide_between_guesses(tmp_path):
    text = "template: [ROOT, end]\nslots: {end: {SG: -a, PL: -ta, DU: -mi}}\nroots: {pol: dog, kus: cat, lop: hen}"
    language = open_language(write(tmp_path, text))
    statistics = learn(language, ["pola", "kusta", "lopmi"])
    for others, gloss in ((["kolmi", "kola"], "kol-PL"), (["koltmi", "koltta"], "kolt-SG")):
        plain, informed = (Analyzer(language, statistics, threshold=0, corpus=corpus) for corpus in ([], others))
        before = plain.analyze("kolta")
        together = next(plain.analyze_many(["kolta", *["pola"] * 2000, *others]))
        assert together[0].gloss == gloss
        assert informed.analyze("kolta") == together == next(informed.analyze_many(["kolta", *others]))
        assert plain.analyze("kolta") == before == next(plain.analyze_many(["kolta", "Kolta"]))


def test_a_small_grammar_shows_the_guesses_that_long_affixes_or_another_word_support(tmp_path):
    text = "template: [ROOT, end]\nslots: {end: {SG: -a, DU: -mi, PL: -lumi}}\nroots: {pol: dog, kus: cat, lop: hen}"
    language = open_language(write(tmp_path, text))
    analyzer = Analyzer(language, learn(language, ["pola", "kusa", "lopmi", "pollumi"]))
    found = analyzer.analyze_many(["sula", "sulmi", "kopsa", "poklumi"])
    assert [[a.gloss for a in each] for each in found] == [["sul-SG"], ["sul-DU"], [], ["pok-PL"]]
    assert analyzer.has_withheld


def test_stretches_of_a_stream_do_not_depend_on_its_blocks(monkeypatch):
    monkeypatch.setattr("fstkit.analyzer.corpus.STRETCH", 7)
    lines = ["ab\n", "cd\n", "ef\n", "g\n"]
    assert list(gathered(lines)) == list(gathered(["".join(lines)])) == ["ab\ncd\n", "ef\ng\n"]
    assert list(islice(gathered(["ab\n", "", "cd\n"]), 2)) == ["ab\n", ""]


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


def test_statistics_do_not_tell_which_names_or_numbers_a_corpus_has(tmp_path):
    def arcs(word):
        return "".join(f"{f'{word}{at}' if at else 0} {word}{at + 1} {c} {c}\n" for at, c in enumerate(word))

    rows = [row.split() for word in ("dog", "Ann", "Bob") for row in f"{arcs(word)}{word}3 end @0@ +N".split("\n")]
    rows += [[state, "digits", digit, digit] for state in ("0", "digits") for digit in "12"]
    rows.append(["digits", "end", "@0@", "+Num"])
    numbers = {state: number for number, state in enumerate(dict.fromkeys(s for row in rows for s in row[:2]))}
    lines = [f"{numbers[source]}\t{numbers[target]}\t{one}\t{other}\n" for source, target, one, other in rows]
    (path := tmp_path / "names.att").write_text("".join(lines) + f"{numbers['end']}\n")
    one, other = (learn(path, words, guess=False) for words in (["dog", "Ann", "12"], ["dog", "Bob", "211"]))
    assert one == other
    assert (one.uses("ROOT", "dog"), one.morphs["+Num"]) == (1, {"+Num": 1})


def test_a_noun_that_stands_with_many_roots_is_not_taken_into_each(tmp_path):
    roots = ["pol", "kus", "lop", "sul", "kop", "luk", "pus", "sok"]
    language = open_language(
        write(
            tmp_path,
            "template: [(noun), ROOT, end]\nletters: {V: a i o u, C: p l k s m}\n"
            "slots: {noun: {hand: mi-, foot: ka-}, end: {SG: -a, DU: -i}}\n"
            f"open: {{ROOT: (C V) C V C, noun: C V}}\nroots: {{{', '.join(f'{root}: {root}' for root in roots)}}}",
        )
    )
    statistics = learn(language, [f"{root}a" for root in roots] + ["mipola", "kakusi"])
    statistics.weights["guesser"] = {"new ROOT": 3.0}  # as a model might have it, which sees one word at a time
    statistics.weights["alone"] = {}
    analyzer = Analyzer(language, statistics, threshold=0)
    assert next(analyzer.analyze_many(["mupola", "mupoli"]))[0].gloss == "mupol-SG"
    assert next(analyzer.analyze_many(f"mu{root}a" for root in roots * 2))[0].gloss == "mu-pol-SG"
