"""Invented languages, drafted from sparse tables and asked for cells and lemmas that the tables lack."""

import random
import re
from itertools import product

import numpy as np
import pytest

import fstkit
from fstkit.draft.letter_finding import find_letters
from fstkit.draft.paradigms import sketch_paradigms
from fstkit.draft.paradigms.cells import Cell, Lemma
from fstkit.draft.paradigms.choosing import LabelPool
from fstkit.draft.paradigms.mending import mending_lines
from fstkit.draft.paradigms.table_induction import induce
from fstkit.draft.writer import render
from fstkit.files.yaml_writing import flow
from tests.sketches import write_sketch

CASES = {"NOM": "", "ACC": "m", "DAT": "kA", "LOC": "stA", "ABL": "dAn"}
NOUN_CELLS = [";".join(filter(None, cell)) for cell in product(["N"], CASES, ["SG", "PL"], ["", "PSS1S"])]


def lemmas(count, vowels=("aou", "ei")):
    chance, found = random.Random(1), {}
    while len(found) < count:
        own = chance.choice(vowels)
        found["".join(chance.choice("bdgklmnprst") + chance.choice(own) for _ in range(3))] = None
    return list(found)


def noun(lemma, cell):
    features = cell.split(";")
    ending = ("lAr" if "PL" in features else "") + ("bu" if "PSS1S" in features else "") + CASES[features[1]]
    word = lemma
    for letter in ending:
        word += letter if letter != "A" else "e" if re.search("[ei][^aou]*$", word) else "a"
    return word


def table(inflect, words, cells, each=3):
    chance = random.Random(2)
    return [Cell(word, inflect(word, cell), cell) for word in words for cell in chance.sample(cells, each)]


def drafted(folder, cells, new):
    sketch = sketch_paradigms(cells, [Lemma(word, cells[0].pos) for word in new])
    machine = fstkit.load(write_sketch(sketch, folder))
    assert all(word in machine.inflect(line) for word, lines in sketch.words.items() for line in lines)
    return sketch, machine


def test_slots_compose_and_harmony_is_stated_once(tmp_path):
    words = lemmas(80)
    seen = [cell for cell in NOUN_CELLS if cell not in ("N;ABL;PL;PSS1S", "N;LOC;PL")]
    cells = table(noun, words[:70], seen)
    slip = next(cell for cell in cells if cell.form.endswith("dan"))
    cells[cells.index(slip)] = slip._replace(form=slip.form[:-1] + "m")
    sketch, machine = drafted(tmp_path, cells, words[70:])
    assert [place.slot for place in sketch.templates["noun"].places] == ["ROOT", "number", "possessor", "case"]
    assert [(rule.name, len(rule.lines)) for rule in sketch.rules] == [("harmony", 2)]
    assert [finding.subject.split()[0] for finding in sketch.slips] == [slip.form[:-1] + "m"]
    assert any("N;ABL;PL;PSS1S" in finding.subject for finding in sketch.questions)
    for word, cell in product(words[70:], NOUN_CELLS):
        assert machine.inflect(word, cell) == [noun(word, cell)]
    assert render(sketch) == render(sketch_paradigms(cells, [Lemma(word, "N") for word in words[70:]]))


def by_ending(word, cell):
    endings = {"a": {"PRS": "at", "PST": "avi"}, "o": {"PRS": "it", "PST": "su"}}
    return word[:-1] + endings[word[-1]][cell[2:]]


PROCESSES = {
    "infix: um": lambda word: f"{word[0]}um{word[1:]}",
    "copy: C V": lambda word: word[:2] + word,
    "copy: ROOT": lambda word: f"{word}-{word}",
    "ge-...-t": lambda word: f"ge{word}t",
    "a -> e": lambda word: re.sub("a(?=.?.?$)", "e", word[:-1]) + word[-1],
}


@pytest.mark.parametrize("written", PROCESSES)
def test_processes(tmp_path, written):
    def verb(word, cell):
        return (PROCESSES[written](word) if "PFV" in cell.split(";") else word) + ("ni" if "PL" in cell else "")

    words, cells = lemmas(50, ["aiu"]), ["V;PFV;SG", "V;PFV;PL", "V;IPFV;SG", "V;IPFV;PL"]
    sketch, machine = drafted(tmp_path, table(verb, words[:42], cells), words[42:])
    assert written in render(sketch)["grammar.yaml"]
    for word, cell in product(words[42:], cells):
        assert machine.inflect(word, cell) == [verb(word, cell)]


def test_endings_phrases_and_an_irregular_form(tmp_path):
    def verb(lemma, cell):
        head, *particle = lemma.split()
        return " ".join([by_ending(head, cell), *particle])

    words = [f"{word} se" if at % 3 == 0 else word for at, word in enumerate(lemmas(40, ["ao"]))]
    cells = [*table(verb, words[:32], ["V;PRS", "V;PST"], 2), Cell("ita", "fue", "V;PST")]
    _, machine = drafted(tmp_path, cells, words[32:])
    for word, cell in product(words[32:], ["V;PRS", "V;PST"]):
        assert machine.inflect(word, cell) == [verb(word, cell)]
    assert (machine.inflect("ita", "V;PST"), machine.inflect("ita", "V;PRS")) == (["fue"], ["itat"])


def test_one_cell_is_enough_for_a_grammar(tmp_path):
    _, machine = drafted(tmp_path, [Cell("pil", "pilwi", "N;PL")], ["dom"])
    assert machine.inflect("pil", "N;PL") == ["pilwi"]


def test_a_change_with_no_environment_is_quoted():
    assert flow(["u -> i"]) == '["u -> i"]'


def test_an_affix_may_end_in_a_space(tmp_path):
    grammar = tmp_path / "grammar.yaml"
    grammar.write_text(
        "letters: {V: a i, C: k t}\ntemplate: [ROOT, link, word]\nroots: {ka: go, tak: see}\n"
        "slots: {link: {CVB: ['-t\\  / V _', '-i\\ ']}, word: {AUX: -ta}}\n"
    )
    assert [fstkit.load(grammar).inflect(f"{root}-CVB-AUX") for root in ("go", "see")] == [["kat ta"], ["taki ta"]]


def test_a_sheet_gives_glosses_and_lemmas_without_forms(tmp_path):
    words = [f"{word} se" if at % 3 == 0 else word for at, word in enumerate(lemmas(12, ["a"]))]

    def row(lemma):
        head, *particle = lemma.split()
        return [" ".join([head + ending, *particle]) for ending in ("mi", "tu")]

    lines = [f'{word},"to sense{at}, other",{",".join(row(word))}\n' for at, word in enumerate(words)]
    sheet = tmp_path / "verbs.csv"
    sheet.write_text("Verb,Gloss,Present,Past\n" + "".join(lines) + "New in March\nkolo,go up,,\n")
    made = fstkit.draft_grammar(sheet, tmp_path / "draft")
    machine = fstkit.load(made.path)
    assert {root.headword for root in made.sketch.roots} == {*words, "kolo"}
    assert machine.inflect("kolo", "V;PST") == ["kolotu"]
    assert [one.gloss for word in ("kolomi", f"{words[1]}tu") for one in machine.analyze(word)] == [
        "go.up-PRS",
        "sense1-PST",
    ]


def test_slots_that_show_one_category_agree(tmp_path):
    def verb(word, cell):
        _, tense, number = cell.split(";")
        return (
            {"PRS": "ni", "PST": "bo"}[tense]
            + word
            + {"PRS": "lu", "PST": "ke"}[tense]
            + ("m" if number == "PL" else "")
        )

    words, cells = lemmas(20, ["a"]), [f"V;{tense};{number}" for tense in ("PRS", "PST") for number in ("SG", "PL")]
    _, machine = drafted(tmp_path, table(verb, words, cells), [])
    assert len(machine.analyze(f"bo{words[0]}kem")) == 1
    assert not machine.analyze(f"ni{words[0]}kem")


def test_mending_singles_out_a_cell_by_what_it_lacks():
    cells = [frozenset(cell.split()) for cell in ("PST Q", "PST Q HAB", "PST Q PROG", "PST Q PFV", "PST", "PRS Q")]
    pool = LabelPool(cells)
    (line,) = mending_lines(pool, [0] * 6, {0: 1}, np.full(6, 10.0), np.ones(len(pool.labels)))
    assert [cell for cell in cells if line.fits(cell)] == cells[:1]


def test_a_stray_form_does_not_become_its_lemmas_stem():
    words = lemmas(40)
    cells = [Cell(word, word + "lu" * (cell == "N;PL"), cell) for word in words for cell in ("N;SG", "N;PL")]
    strays = [
        Cell(word, word + stray, "N;SG")
        for word, stray in zip(words, ["bo", "di", "ge", "ku", "ma", "pe", "ri", "so"], strict=False)
    ]
    model = induce([*strays, *cells[1:16:2], *cells[16:]], find_letters(cell.form for cell in cells))
    assert [model.build(word, "N;PL").word for word in words[:8]] == [word + "lu" for word in words[:8]]
