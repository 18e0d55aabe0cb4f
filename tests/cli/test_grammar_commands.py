import json
import subprocess
import sys

import pytest

from tests.grammars import ENGINES, write

FSTKIT = [sys.executable, "-m", "fstkit"]


def test_init_makes_a_grammar_that_passes_and_never_overwrites(cli, tmp_path):
    assert cli("init", tmp_path / "new").status == 0
    checked = cli("check", tmp_path / "new" / "grammar.yaml")
    assert (checked.status, checked.err) == (0, "")
    (tmp_path / "new" / "grammar.yaml").unlink()
    (tmp_path / "new" / "roots.csv").write_text("mine")
    assert cli("init", tmp_path / "new").status == 2
    assert not (tmp_path / "new" / "grammar.yaml").exists()


def test_build_saves_a_machine_that_other_commands_take(cli, tmp_path):
    assert "states" in cli("build", "german", "--engine", ENGINES[-1], "-o", tmp_path / "de.fstk").out
    assert cli("inflect", tmp_path / "de.fstk", "sing-PTCP").out == "sing-PTCP\tgesungen\n"
    assert "needs a YAML grammar" in cli("check", tmp_path / "de.fstk").err


def test_a_failed_check_says_what_happens_instead(cli, tmp_path):
    text = """
        template: [ROOT, (number)]
        slots: {number: {PL: -s}}
        roots: {kat: cat}
        words: {kates: cat-PL, kat: cat}
        never: {kats: no plural}
    """
    result = cli("check", write(tmp_path, text))
    assert result.status == 1
    assert "grammar.yaml:4: `kates` is not `cat-PL`\n  The word has no analysis; the gloss gives `kats`." in result.out
    assert "grammar.yaml:5: `kats` should not be a word (no plural)" in result.out


def test_bad_input_exits_with_2(cli, tmp_path):
    assert "Did you mean `kunwinjku`?" in cli("analyze", "kunwinku", "a").err
    assert cli("analyze", "turkish", "--input", tmp_path / "none.txt").status == 2
    assert cli("analyze", "turkish", "ev", "--without", "cas").status == 2
    assert cli("export", "turkish", "--to", "att", "-o", tmp_path).status == 2


def test_formats(cli):
    def printed(style):
        return cli("analyze", "turkish", "Kitabı", "yok", "--format", style).out

    assert printed("tsv") == "Kitabı\tbook-ACC\tkitab-ı\tgrammar\nyok\t\t\t\n"
    assert printed("unimorph") == "kitap\tKitabı\tN;ACC\n\tyok\t\n"
    known, unknown = map(json.loads, printed("jsonl").splitlines())
    assert [morph["surface"] for morph in known["analyses"][0]["morphs"]] == ["kitab", "ı"]
    assert unknown == {"word": "yok", "analyses": []}


def test_unknown_words_keep_their_columns(cli):
    assert cli("analyze", "german", "nie studiert, ja!").out == (
        "nie   studiert        ja\n"
        "?     studier-t       ?\n"
        "?     study-PRS.3SG   ?\n"
        "      studier-t\n"
        "      study-PTCP\n\n"
    )


def test_turkish_capitals(cli):
    lines = cli("analyze", "turkish", "KİTABI EVLERİMDE", "--format", "tsv").out.splitlines()
    assert [line.split("\t")[1] for line in lines] == ["book-ACC", "house-PL-1SG.POSS-LOC"]


def test_text_is_split_by_the_grammars_letters(cli, tmp_path):
    text = """
        letters: {V: a e i o, C: "c k' m r s !"}
        template: [ROOT, (number)]
        slots: {number: {PL: -s}}
        roots: {"!ao": run, k'a: rock, ice cream: , ice: , cream: }
    """
    result = cli("analyze", write(tmp_path, text), "“!ao,” 'k'a' ice creams ! ice, cream k'a!", "--format", "tsv")
    assert [line.split("\t")[:2] for line in result.out.splitlines()] == [
        *(["!ao", "run"], ["k'a", "rock"], ["ice creams", "ice cream-PL"]),
        *(["ice", "ice"], ["cream", "cream"], ["k'a", "rock"]),
    ]


@pytest.mark.parametrize("saved", ["ev\ngöz\n".encode("utf-16"), "\ufeffev\t12\r\n\r\ngöz\t3".encode()])
def test_word_lists_as_people_save_them(cli, tmp_path, saved):
    (tmp_path / "words").write_bytes(saved)
    result = cli("analyze", "turkish", "--input", tmp_path / "words", "--format", "unimorph")
    assert result.out == "ev\tev\tN\ngöz\tgöz\tN\n"


def test_inflect_says_why_a_gloss_names_no_word(cli):
    result = cli("inflect", "turkish", "kitap-ACC", "book-ACK", "book=ACC", "--format", "tsv")
    assert (result.status, result.out) == (0, "kitap-ACC\tkitabı\nbook-ACK\t\nbook=ACC\t\n")
    assert "Did you mean `ACC`?" in result.err
    assert "Did you mean `book-ACC`?" in result.err


def test_analyze_streams_and_stops_quietly_at_a_closed_pipe():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*FSTKIT, "analyze", "turkish", "--format", "tsv"], bufsize=0, **pipes) as child:
        child.stdin.write(b"ev\n")
        assert child.stdout.readline() == b"ev\thouse\tev\tgrammar\n"
        child.stdout.close()
        child.stdin.write(b"kol\n")
        child.stdin.close()
        assert child.stderr.read() == b""
    assert child.returncode == 0


def test_the_design_examples_pass_unchanged(cli, data):
    examples = sorted((data.parent / "design" / "examples").glob("*.yaml"))
    if not examples:
        pytest.skip("no design examples beside the data")
    assert [cli("check", example).status for example in examples] == [0] * 5
