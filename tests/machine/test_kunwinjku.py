"""The Kunwinjku grammar against its sources: Lane and Bird (2020), and William Lane's tables."""

import csv
import re

import pytest

import fstkit


@pytest.fixture(scope="module")
def machine():
    return fstkit.load("kunwinjku")


def table(data, name):
    with (data / "kunwinjku" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize(
    ("word", "kind", "root"),
    [
        ("karradjdadjke", "ITER", "dadjke"),
        ("kabongubongun", "ITER", "bongu"),
        ("karengehre", "ITER", "re"),
        ("kayahyame", "INCEP", "yame"),
        ("karrurnhdurndeng", "INCEP", "durnde"),
        ("kadjordohdjordmen", "EXT", "djord"),
        ("kawirriwirrkme", "EXT", "wirrkme"),
    ],
)
def test_the_papers_reduplications(machine, word, kind, root):
    assert any(f"{kind}~" in a.gloss and a.lemma == root and a.gloss.endswith("-NPST") for a in machine.analyze(word))
    assert not any("~" in a.gloss for a in fstkit.load("kunwinjku", without=["reduplication"]).analyze(word))


def test_the_papers_tags_and_unimorph(machine):
    analysis = machine.analyze("kabenbenewokbekkan")[0]
    assert (analysis.tags, analysis.unimorph) == (
        "[3sg.3ua.nonpast][GIN]bekka[NPST]",
        "V;3;SG;ARGAC3DU;LGSPEC04;non{PST}",
    )


def test_every_pronominal_of_the_table(machine, data):
    for row in table(data, "pronominals.tsv"):
        ending, tense = ("ng", "PST;PFV") if row["tense"] == "past" else ("n", "non{PST}")
        word = row["form"].strip("∅") + "bekka" + ending
        assert f"V;{row['unimorph']};{tense}" in [analysis.unimorph for analysis in machine.analyze(word)], row


def test_every_prefix_of_the_table(machine, data):
    for row in table(data, "prefixes.tsv"):
        found = [m for a in machine.analyze(f"kabirri{row['form']}bekkan") for m in a.morphs if m.slot == row["slot"]]
        assert (row["form"], row["unimorph"].strip("-")) in [(morph.surface, morph.features) for morph in found], row


def test_every_root_has_exactly_the_forms_of_its_class(machine, data):
    rows = table(data, "conjugations.tsv")

    def forms(stem, inflection, category):
        bases = {"-": stem, "drop-stem-vowel": re.sub("[aeiou]$", "", stem), "replace-re": stem[:-2]}
        cell = (row for row in rows if (row["class"], row["category"]) == (inflection, category))
        return {bases[row["stem_change"]] + row["suffix"].strip("∅") for row in cell}

    classes = {}
    for row in table(data, "roots.tsv"):
        classes.setdefault((row["root"], row["valence"]), []).append(row["class"])
    for number, ((root, valence), inflections) in enumerate(classes.items()):
        subject = "2PL>3SG" if valence == "transitive" else "2PL"
        for derivation in ["", "RR", "PERSIST"] if number % 4 == 0 else [""]:
            stems = [(root, name) for name in inflections]
            if derivation:
                stems = [(stem, derivation) for name in inflections for stem in forms(root, name, derivation)]
            for tam in ("NPST", "PST.PFV", "PST.IPFV", "IMP", "IRR"):
                found = machine.generate("-".join(filter(None, [subject, root, derivation, tam])))
                expected = {f"ngurri{form}" for stem, name in stems for form in forms(stem, name, tam)}
                assert {analysis.word for analysis in found if analysis.lemma == root} == expected


def test_coverage_of_the_word_counts(machine, data):
    lines = (data / "kunwinjku" / "word-counts.tsv").read_text("utf-8").splitlines()
    assert sum(map(bool, machine.analyze_many(line.split("\t")[0] for line in lines))) >= 7050
