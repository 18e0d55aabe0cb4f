"""What fstkit writes for spellers and taggers, as hfst-ospell, cg3 and lttoolbox read it."""

import re
import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest

import fstkit
from tests.grammars import write

GRAMMAR = """
language: A <b> & c
letters: {V: a e i á, C: k l m ng t}
spelling: {ng: ŋ}
template: [ROOT, (number)]
slots: {number: {PL: -mi}}
roots:
  kala: {gloss: fish, weight: 2}
  kali: tree
  tángi: stone
  tala mala: rain
"""
DICTIONARY = """<dictionary><alphabet/><sdefs><sdef n="n"/><sdef n="pl"/><sdef n="gen"/><sdef n="cm"/></sdefs>
<section id="main" type="standard">
<e><i>cat</i><p><l/><r><s n="n"/></r></p></e><e><i>dog</i><p><l/><r><s n="n"/></r></p></e>
<e><i>hot<b/>dog</i><p><l/><r><s n="n"/></r></p></e><e><i>and/or</i><p><l/><r><s n="n"/></r></p></e>
<e><i>cat</i><p><l>s</l><r><s n="n"/><j/>s<s n="pl"/></r></p></e></section>
<section id="signs" type="inconditional">
<e><i>'s</i><p><l/><r><s n="gen"/></r></p></e><e><i>,</i><p><l/><r><s n="cm"/></r></p></e></section></dictionary>
"""


def needs(*tools):
    return pytest.mark.skipif(not all(map(shutil.which, tools)), reason=f"needs {', '.join(tools)}")


def run(*command, text=""):
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True, timeout=60)
    assert "arning" not in done.stderr
    return done.stdout


def corrections(speller, word):
    """Return None for a word that is right."""
    answer = run("hfst-ospell", "-S", speller, text=word + "\n")
    return None if "is in the lexicon" in answer else re.findall(r"(?m)^(.+?) {2,}[\d.]+$", answer)


@pytest.fixture(scope="module")
def grammar(tmp_path_factory):
    return write(tmp_path_factory.mktemp("own"), GRAMMAR)


@pytest.fixture(scope="module")
def apertium(tmp_path_factory):
    folder = tmp_path_factory.mktemp("apertium")
    (folder / "a.dix").write_text(DICTIONARY)
    run("lt-comp", "lr", folder / "a.dix", folder / "a.bin")
    (folder / "a.att").write_text(run("lt-print", folder / "a.bin"), "utf-8")
    return folder


@needs("hfst-ospell")
def test_a_speller_knows_letters_variants_capitals_and_weights(grammar, cli, tmp_path):
    speller = tmp_path / "xyz.zhfst"
    assert cli("export", grammar, "-o", speller).status == 0
    for word in ("kalami", "Kalami", "tángi", "ta\N{COMBINING ACUTE ACCENT}ngi", "tala mala"):
        assert corrections(speller, word) is None
    assert corrections(speller, "kale")[:2] == ["kali", "kala"]
    best = {"táŋimi": "tángimi", "táki": "tángi", "klai": "kali", "Kalimm": "Kalimi", "kalimж": "kalimi"}
    assert {typed: corrections(speller, typed)[0] for typed in best} == best
    assert corrections(speller, "táŋemm") == ["tángimi"]
    assert corrections(speller, "mmmmmm") == []
    index = ElementTree.fromstring(zipfile.ZipFile(speller).read("index.xml"))
    assert (index.findtext("info/locale"), index.findtext("info/title")) == ("xyz", "A <b> & c")


@needs("hfst-ospell")
def test_a_transducers_speller_obeys_flags_and_leaves_errors_out(tmp_path):
    arcs = [
        "0 1 @P.F.x@ @P.F.x@",
        "0 2 b b",
        "1 2 a a",
        "2 3 @R.F.x@ @R.F.x@",
        "3 4 +Pl s",
        "2 4 +Err/Orth z",
        "2",
        "4",
    ]
    (tmp_path / "t.att").write_text("\n".join(arcs))
    fstkit.export(fstkit.load(tmp_path / "t.att"), tmp_path / "t.zhfst", to="zhfst")
    assert [word for word in ("as", "bs", "az", "As") if corrections(tmp_path / "t.zhfst", word) is None] == [
        "as",
        "As",
    ]


@needs("lt-proc", "lt-print")
@pytest.mark.parametrize(
    "text", ["cat,dog", "dog's cats", "cat/dog and/or dog-cat", "(hot dog), [cow]; $cat^ <dog> {cat}\\ @dog\n\ncat."]
)
def test_an_apertium_stream_is_lt_procs(apertium, cli, text):
    expected = run("lt-proc", apertium / "a.bin", text=re.sub(r"[][{}^$/\\@<>]", r"\\\g<0>", text) + "\n")
    assert cli("analyze", apertium / "a.att", "-f", "apertium", text).out.rstrip() == expected.rstrip()


@needs("lt-proc", "lt-print", "cg-conv")
def test_a_cg_stream_is_what_cg_conv_makes_of_lt_procs(apertium, cli):
    expected = run("cg-conv", "-a", text=run("lt-proc", apertium / "a.bin", text="cats, hot dog's\n"))
    assert cli("analyze", apertium / "a.att", "-f", "cg", "cats, hot dog's").out.split() == expected.split()


@needs("lt-print")
def test_lttoolboxs_binary_file_gets_the_command_that_prints_it(apertium, cli):
    assert "lt-print -H" in cli("analyze", apertium / "a.bin", "cat").err


@needs("vislcg3", "cg-conv")
def test_a_grammars_streams_keep_every_sign(grammar, cli, tmp_path):
    text = 'Kalami, "tala mala" \\ <x> $ ^ / [kali].'
    words = ["Kalami", ",", '"', "tala mala", '"', "\\", "<", "x", ">", "$", "^", "/", "[", "kali", "]", "."]
    (tmp_path / "g.cg3").write_text('DELIMITERS = "<.>" ;\nSECTION\nADD (@seen) TARGET (*) ;\n')
    tagged = run("vislcg3", "-g", tmp_path / "g.cg3", text=cli("analyze", grammar, "-f", "cg", text).out)
    assert '"<Kalami>"\n\t"kala" PL <W:2.000000> @seen\n' in tagged
    assert tagged.count("@seen") == len(words)
    stream = cli("analyze", grammar, "-f", "apertium", text).out
    assert stream.startswith("^Kalami/kala<PL>$^,/,<cm>$ ")
    assert re.findall('(?m)^"<(.*)>"$', run("cg-conv", "-a", text=stream)) == words


@needs("foma", "hfst-txt2fst", "lt-comp")
def test_each_toolkit_reads_a_space_in_an_att_file(tmp_path):
    arcs = ["0 1 a a", "1 2 @_SPACE_@ @_SPACE_@", "2 3 @_SPACE_@ b", "3 4 c @_SPACE_@", "4 5 <n> d", "5"]
    (tmp_path / "in.att").write_text("\n".join(arcs))
    fstkit.export(fstkit.load(tmp_path / "in.att"), out := tmp_path / "out.att", to="att")
    run("foma", "-e", f"read att {out}", "-e", f"save stack {tmp_path}/foma", "-s")
    run("sh", "-c", f"hfst-txt2fst {out} | hfst-invert | hfst-fst2fst -O -o {tmp_path}/hfst")
    run("lt-comp", "rl", out, tmp_path / "bin")
    for command in (["flookup", "foma"], ["hfst-lookup", "hfst"], ["lt-proc", "bin"]):
        assert "a  c<n>" in run(command[0], tmp_path / command[1], text="a b d\n")
    assert fstkit.load(out).inflect("a  c<n>") == ["a b d"]


def test_lines_are_words_and_weights_are_printed(grammar, cli):
    assert cli("analyze", grammar, "--lines", "--weights", "-f", "tsv", "kala kali\r\n tala\nmala\n\nkala").out == (
        "kala kali\t\t\t\t\ntala\t\t\t\t\nmala\t\t\t\t\nkala\tfish\tkala\tgrammar\t2\n"
    )


def test_a_hyphen_does_not_cut_an_unknown_word_of_other_transducers(tmp_path, cli):
    (tmp_path / "t.att").write_text("0 1 a a\n1 0 +Cmp -\n1 2 +N @0@\n0 2 +CLB ,\n2\n")
    rows = cli("analyze", tmp_path / "t.att", "-f", "tsv", "a-a,a-b").out.splitlines()
    assert [row.split("\t")[:2] for row in rows] == [["a-a", "a+Cmpa+N"], ["a-b", ""]]
