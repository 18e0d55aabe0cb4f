"""foma's and HFST's own lookup tools give the same analyses from an export as fstkit does."""

import random
import shutil
import subprocess
from unicodedata import normalize

import pytest

import fstkit
from fstkit.machine.automaton import WORD_END
from tests.grammars import compiled, every_analysis

TOOLS = {"foma": "flookup", "hfstol": "hfst-optimized-lookup"}
each_tool = pytest.mark.parametrize("to", TOOLS)


def looked_up(machine, words, to, folder):
    if not shutil.which(TOOLS[to]):
        pytest.skip(f"needs {TOOLS[to]}")
    fstkit.export(machine, folder / "export", to=to)
    run = subprocess.run([TOOLS[to], folder / "export"], input="\n".join(words) + "\n", capture_output=True, text=True)
    rows = (line.split("\t") for line in run.stdout.splitlines() if line and not line.endswith("+?"))
    return {(row[0], normalize("NFC", row[1])) for row in rows}


def analysed(machine, words):
    return {(a.word, a.ids) for found in machine.analyze_many(words) for a in found if a.origin == "grammar"}


def random_word(automaton, chance):
    state, word = 0, ""
    while (arc := chance.choice(list(automaton.arcs(state))))[0] != WORD_END:
        word, state = word + automaton.character(arc[0]), arc[2]
    return word


@each_tool
def test_ten_thousand_kunwinjku_words(tmp_path, to):
    machine, chance = fstkit.load("kunwinjku"), random.Random(1)
    words = set()
    while len(words) < 10_000:
        word = random_word(machine.automaton, chance)
        cut = chance.randrange(4 * len(word))
        words.add(word[:cut] + word[cut + 1 :] or word)
    expected = analysed(machine, sorted(words))
    assert 7000 < len({word for word, _ in expected}) < 9000
    assert looked_up(machine, sorted(words), to, tmp_path) == expected


@each_tool
def test_awkward_letters_survive(tmp_path, to):
    text = """
        letters: {V: "a e i o ą́ \u0300", C: "b c g h k k' m n ng r t 0 ! % ? @ 한"}
        template: [ROOT, (s)]
        slots: {s: {LOC: -ga, "10": "-0", PTCP: ge-...-t, low tone: "-\u0300"}}
        roots: {kan: , ngam: , ma0: , "!ao": , k'a: , a%b: , "a?@": , tą́k: , ice cream: , mach/1: , mach/2: , 한: }
    """
    machine = compiled(tmp_path, text)
    good = sorted({normalize(form, a.word) for a in every_analysis(machine) for form in ("NFC", "NFD")})
    words = [*good, "gemach", "macht", "ma", "ax@"]
    expected = analysed(machine, words)
    assert {word for word, _ in expected} == set(good) >= {"kanga", "ma00", "ice creamga", "k'à"}
    assert looked_up(machine, words, to, tmp_path) == expected


@pytest.mark.skipif(not shutil.which("foma"), reason="needs foma")
def test_foma_reads_the_att_export(tmp_path):
    fstkit.export(fstkit.load("german"), tmp_path / "german.att", to="att")
    script = ["-e", "read att german.att", "-e", "up gesungen", "-e", "up gemach", "-s"]
    output = subprocess.run(["foma", "-q", *script], cwd=tmp_path, capture_output=True, text=True).stdout
    assert output.split()[-2:] == ["sing[ROOT][inflection:PTCP]", "???"]


WEIGHTED = "0\t1\tá\tá\t0.1\n1\t1\tb\tb\n1\t2\t<v>\t@0@\t2.5\n1\t2\t<n>\t@0@\n2\t0.25\n"


@pytest.mark.parametrize("to", ["att", "hfstol", "foma"])
def test_weights_are_kept_where_the_format_has_them(tmp_path, to):
    (tmp_path / "in.att").write_text(WEIGHTED, "utf-8")
    fstkit.export(fstkit.load(tmp_path / "in.att"), tmp_path / f"out.{to}", to=to)
    found = {a.gloss: a.weight for a in fstkit.load(tmp_path / f"out.{to}").analyze("ább")}
    assert found == pytest.approx({"ább<n>": 0, "ább<v>": 0} if to == "foma" else {"ább<n>": 0.35, "ább<v>": 2.85})


@pytest.mark.skipif(not shutil.which("hfst-optimized-lookup"), reason="needs hfst")
def test_hfst_prints_the_weights_of_an_export(tmp_path):
    (tmp_path / "in.att").write_text(WEIGHTED, "utf-8")
    fstkit.export(fstkit.load(tmp_path / "in.att"), tmp_path / "out.hfstol", to="hfstol")
    command = ["hfst-optimized-lookup", "-w", tmp_path / "out.hfstol"]
    output = subprocess.run(command, input="áb\n", capture_output=True, encoding="utf-8").stdout
    assert normalize("NFC", output).split() == ["áb", "áb<n>", "0.35", "áb", "áb<v>", "2.85"]


def test_the_command_says_when_weights_are_left_out(tmp_path, cli):
    (tmp_path / "in.att").write_text(WEIGHTED, "utf-8")
    assert "no weights" in cli("export", tmp_path / "in.att", "-o", tmp_path / "out.foma").err
    assert "no weights" not in cli("export", "german", "-o", tmp_path / "german.foma").err


def test_a_loop_of_accents_is_exported(tmp_path):
    (tmp_path / "in.att").write_text("0\t1\ta\ta\n1\t1\t+H\t\u0301\n1\n", "utf-8")
    fstkit.export(fstkit.load(tmp_path / "in.att"), tmp_path / "out.att", to="att")
    assert [a.gloss for a in fstkit.load(tmp_path / "out.att").analyze("a\u0301\u0301")] == ["a+H+H"]
