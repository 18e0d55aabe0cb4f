import pytest

from fstkit.errors import InputError
from fstkit.igt import Sentence, read
from fstkit.igt.clean import Counts, clean, count, factor, tidy_gloss
from fstkit.igt.consistency import check
from fstkit.igt.tags import induce_inventory, read_corrections
from fstkit.interlinear.inventory import Inventory
from fstkit.interlinear.sentence import line_up


def sentence(forms, glosses, translation="Free.", morphs=""):
    return Sentence(line_up(forms.split(), morphs.split(), glosses.split()), translation)


def test_figure_1_becomes_figure_2(samples):
    cleaned = clean(read(samples / "ingush.txt"))
    assert factor(cleaned.kept[0], cleaned.inventory) == (
        "cwaqqa/xx hama/xx dwajihwaajaacar/DX-J.xx.PNW.NEG jihwaajarii/J.xx.PNW=Q",
        "any/xx thing/xx take_away/DX-J.xx.PNW.NEG take_away/J.xx.PNW=Q",
        "nothing had been taken away , right ?",
    )
    expected = {"words": Counts(4, 4), "tags": Counts(4, 3), "translation": Counts(8, 8)}
    assert count(cleaned.kept, cleaned.inventory) == expected


@pytest.mark.parametrize(
    ("gloss", "tag"),
    [
        ("go.CVtemp", "xx.CVtemp"),
        ("3s.ERG", "3s.ERG"),
        ("1sg.abs", "1sg.abs"),
        ("$dem", "$dem"),
        ("six-3ᴘʟ.ᴘᴏss", "xx-3ᴘʟ.ᴘᴏss"),
        ("I", "xx"),
        ("I-ERG", "xx-ERG"),
        ("I.PL-go", "I.PL-xx"),
        ("Musa-GEN", "xx-GEN"),
        ("all", "xx"),
        ("10", "xx"),
        ("hand.ADV=&", "xx.ADV=&"),
        ("be.good/nice", "xx"),
        ("吃-PFV", "xx-PFV"),
        (",", "PUNCT"),
    ],
)
def test_delexicalising(gloss, tag):
    assert Inventory().delexicalise(gloss) == tag


def test_a_question_mark_is_punctuation_only_under_punctuation():
    assert [Inventory().tag(form, "?") for form in ("?", "word")] == ["PUNCT", "xx"]


def test_the_corpus_overrules_shapes_and_the_user_overrules_both(save):
    corpus = [sentence("a b", f"{verb}-hab USA", f"The USA {verb}s.") for verb in ("sing", "walk", "talk")]
    assert induce_inventory(corpus).delexicalise("USA-hab") == "xx-hab"
    corrections = read_corrections(save("hab\tlexical\t3\n\nUSA;Tag\n"))
    assert induce_inventory(corpus, corrections).delexicalise("USA-hab") == "USA-xx"
    with pytest.raises(InputError, match=":1: expected"):
        read_corrections(save("hab maybe"))


@pytest.mark.parametrize(
    ("gloss", "tidy", "reason"),
    [
        ("go·PST", "go.PST", "mid-dot"),
        ("go..PST.-PL", "go.PST-PL", "dots"),
        ("go?-PST(?)", "go-PST", "question mark"),
        ("take away", "take_away", "multi-word gloss"),
        ("go PST NEG", "go.PST.NEG", "multi-word gloss"),
        ("go-3.sg", "go-3SG", "person and number"),
        ("3p.ERG", "3PL.ERG", "person and number"),
        ("go[check this]-PST", "go-PST", "brackets"),
        ("dog(PL).ERG", "dog.PL.ERG", "brackets"),
        ("hand.&", "hand=&", "conjunctive marker"),
        ("get | take", "get/take", "alternatives"),
        ("school (Russian)-DAT", "school.FW-DAT", "foreign word"),
    ],
)
def test_tidying_a_gloss(gloss, tidy, reason):
    result, reasons = tidy_gloss(gloss, Inventory())
    assert (result, reasons[0]) == (tidy, reason)
    assert tidy_gloss(tidy, Inventory()) == (tidy, [])


@pytest.mark.parametrize("gloss", ["???", "1A>3P-see", "go-?", "...", "R&D"])
def test_tidying_leaves_alone(gloss):
    assert tidy_gloss(gloss, Inventory()) == (gloss, [])


@pytest.mark.parametrize(
    ("translation", "kept"),
    [
        ("He went [lit. walked] home.", ["He went home."]),
        ("He went home.   He has gone home.", ["He went home.", "He has gone home."]),
        ("Well.  He went.", ["Well. He went."]),
    ],
)
def test_comments_and_alternative_translations(translation, kept):
    assert [one.translation for one in clean([sentence("a b c", "he go home", translation)]).kept] == kept


def test_unreliable_records_are_set_aside_with_their_lines(save):
    records = [("a b c", "x", "T"), ("a b c d", "x", "T"), ("a", "x y", "T"), ("a", "x", "[none]"), ("a", "", "T")]
    cleaned = clean(read(save("\n".join("\\t {}\n\\g {}\n\\l {}\n".format(*record) for record in records))))
    assert (len(cleaned.kept), len(cleaned.set_aside)) == (1, 4)
    assert [(change.source.line, change.reason) for change in cleaned.changes] == [
        (1, "short gloss line kept"),
        (5, "the gloss line is 3 items short"),
        (9, "the glosses do not line up with the words"),
        (13, "no translation"),
        (17, "no glosses"),
    ]


def test_a_corpus_without_translations_is_kept():
    assert len(clean([sentence("a", "x", "")]).kept) == 1


def test_consistency():
    corpus = [sentence("as", "go-PRS", morphs="a-s")] * 3
    corpus += [sentence("as", "go-PRES", morphs="a-s"), sentence("bc", "DEM1", morphs="b-c"), sentence("d", "DEM2")]
    found = check(corpus, Inventory())
    assert {morph: [use[:2] for use in uses] for morph, uses in found.several_glosses.items()} == {
        "s": [("PRS", 3), ("PRES", 1)]
    }
    assert [(usual.text, rare.text) for usual, rare in found.similar_tags] == [("PRS", "PRES")]
    assert [fault for _, fault in found.mismatches] == ["`b-c` has 2 morphs, but `DEM1` glosses 1"]
