"""The formats that are only read: Pangloss, Xigt, and the examples of a LaTeX paper."""

import pytest

from fstkit.errors import InputError
from fstkit.igt import read
from fstkit.interlinear.detection import format_of_text

DOGS = [("dogs", "dog-s", "dog-PL"), ("bárk", "bárk", "bark")]
PANGLOSS = """<?xml version="1.0"?><!DOCTYPE TEXT SYSTEM "Archive.dtd"><TEXT id="t" xml:lang="qaa">
<S id="s1" who="Ann"><AUDIO start="0.5" end="2"/><FORM kindOf="phono">dogs <FOREIGN>bárk</FOREIGN></FORM>
<TRANSL xml:lang="en">Dogs bark.</TRANSL><TRANSL xml:lang="fr">Ils aboient.</TRANSL><NOTE message="loud"/>
<W><M><FORM>dog</FORM><TRANSL xml:lang="en">dog</TRANSL><TRANSL xml:lang="fr">chien</TRANSL></M>
<M><FORM>-s</FORM><TRANSL xml:lang="en">PL</TRANSL></M></W>
<W><FORM>bárk</FORM><M><FORM>bárk</FORM><TRANSL xml:lang="en">bark</TRANSL></M></W></S></TEXT>"""
XIGT = """<xigt-corpus><igt id="i1"><tier type="phrases" id="p"><item id="p1">dogs bárk</item></tier>
<tier type="translations" id="t" alignment="p"><item id="t1" alignment="p1">Dogs bark.</item></tier>
<tier type="words" id="tw" segmentation="t"><item id="tw1" segmentation="t1[0:4]"/></tier>
<tier type="words" id="w" segmentation="p"><item id="w1" segmentation="p1[0:2+2:4]"/>
<item id="w2" segmentation="p1[5:9]"/></tier><tier type="morphemes" id="m" segmentation="w">
<item id="m1" segmentation="w1[0:3]"/><item id="m2" segmentation="w1[3:4]"/><item id="m3" segmentation="w2"/></tier>
<tier type="glosses" id="g" alignment="m"><item id="g1" alignment="m1" content="m1"/>
<item id="g2" alignment="m2">PL</item><item id="g3" alignment="m3">bark</item></tier></igt></xigt-corpus>"""
ODIN = """<xigt-corpus><igt id="i1"><tier type="odin" id="n"><item id="n1" tag="L">dog-s bárk</item>
<item id="n2" tag="G+CR">dog-PL bark</item><item id="n3" tag="T">Dogs bark.</item></tier></igt></xigt-corpus>"""
LATEX = [
    "\\ex \\gll dog-s b\\'{a}rk\\\\ % a \\gll remark\n dog-{\\sc pl} bark\\\\\n"
    "\\glt `Dogs bark.' (Lee)\\citep{a}\n\\end{exe}",
    "\\ea\\glll dogs bárk\\\\\n\\textbf{dog-s} bárk\\\\\ndog-\\Pl{} bark\\footnote{So: a b.}\\\\\n"
    "\\trans ``Dogs bark.''\\z",
    "\\newcommand{\\many}{\\textsc{pl}}\n\\ex[]{\\gll dog-s bárk\\\\\ndog-\\many{} bark\\\\\n"
    "\\glt Dogs bark.}\nMore prose.",
    "\\exg. dog-s bárk \\hspace*{1em}\\\\[-2pt]\ndog-\\textsc{pl} bark\\\\*\n`Dogs bark.'\n\nMore prose.",
    "\\ex\\begingl[glhangstyle=none]\\glpreamble X//\\gla dog @ -s + bárk //\\glb dog -PL bark//"
    "\\glft `Dogs bark.'//\\endgl\\xe",
    "\\ex\\begingl[glstyle=nlevel] dog-s[dog-PL] bárk[bark] \\glft `Dogs bark.' \\endgl\\xe",
]


@pytest.mark.parametrize("text", [PANGLOSS, XIGT, ODIN, *LATEX], ids=lambda text: text[:24])
def test_examples_are_found_and_read(save, columns, text):
    assert format_of_text(text) in ("pangloss", "xigt", "latex", "expex")
    assert columns(text) == DOGS
    assert read(save(text))[0].translation == "Dogs bark."


def test_pangloss_has_times_notes_and_a_choice_of_language(save, columns):
    (one,) = read(save(PANGLOSS))
    assert (one.id, one.speaker, one.start, one.end, one.text) == ("s1", "Ann", 500, 2000, "dogs bárk")
    assert one.notes == (("note", "loud"), ("translation-fr", "Ils aboient."))
    assert columns(PANGLOSS, tiers={"gloss": "fr"})[0][2] == "chien-***"


def test_a_label_is_the_reference(save):
    assert [one.id for one in read(save("\\ex\\label{a}\\gll x\\\\y\\\\\n\\ex\\gll x\\\\y\\\\"))] == ["a", ""]


def test_a_format_that_is_only_read_is_converted_to_toolbox_and_never_changed(save, cli):
    assert "\\ge dog -PL bark" in " ".join(cli("igt", "convert", save(PANGLOSS)).out.split())
    text = "% fstkit-confidence: 0.5\n\\gll x\\\\y\\\\"
    assert "Convert it first" in cli("igt", "approve", save(text)).err


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tex", "Prose.\n", "no glossed example"),
        ("a.tex", "\n\\gll a b\n\\glt c\\\\", ":2: the lines of this example"),
        ("a.xml", XIGT.replace('content="m1"', 'content="g1"'), ":7: .*refers to itself"),
    ],
)
def test_bad_input_is_refused(save, name, text, message):
    with pytest.raises(InputError, match=message):
        read(save(text, name))
