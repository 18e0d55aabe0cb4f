"""No output destroys a user's file, and a failure to write is reported."""

import gzip
import os
import subprocess
import sys

import pytest

import fstkit
from tests.grammars import write

COMMAND = [sys.executable, "-m", "fstkit"]
needs_devices = pytest.mark.skipif(not sys.platform.startswith("linux"), reason="needs Linux's devices")


@pytest.fixture
def grammar(tmp_path):
    (tmp_path / "roots.csv").write_text("root,gloss\nka,go\n")
    return write(tmp_path, "include: roots.csv\ntemplate: [ROOT]\nwords: {ka: come}")


@pytest.mark.parametrize("name", ["grammar.yaml", "roots.csv"])
def test_a_grammars_files_are_never_an_output(cli, grammar, name):
    before = (target := grammar.with_name(name)).read_text()
    for command in (["export", grammar, "--to", "att"], ["schema"], ["sample", grammar, "-n", 1]):
        assert cli(*command, "-o", target).status == 2
    assert target.read_text() == before


def test_a_folder_or_a_read_only_file_is_not_replaced(cli, grammar, tmp_path):
    (kept := tmp_path / "kept").write_text("mine")
    kept.chmod(0o444)
    for target, cause in ((kept, "read-only"), (tmp_path.anchor, "a folder"), (kept / "below", "a file has its name")):
        result = cli("export", grammar, "--to", "att", "-o", target)
        assert (result.status, cause in result.err) == (2, True)
    assert kept.read_text() == "mine"


def test_a_name_that_ends_in_gz_is_compressed(cli, grammar, tmp_path):
    for name in ("a.att", "a.att.gz"):
        cli("export", grammar, "--to", "att", "-o", tmp_path / name)
    assert gzip.decompress((tmp_path / "a.att.gz").read_bytes()) == (tmp_path / "a.att").read_bytes()


@needs_devices
@pytest.mark.parametrize("options", [[], ["-o", "/dev/stdout"]])
def test_standard_output_that_is_a_file_is_added_to(grammar, tmp_path, options):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as file:
        subprocess.run([*COMMAND, "sample", grammar, "-n", "1", *options], stdout=file, check=True)
    assert log.read_text() == "earlier\nka\tgo\tka\n"


@needs_devices
@pytest.mark.parametrize("command", [["count"], ["analyze", "ka"]])
def test_a_full_disk_is_reported(grammar, command):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*COMMAND, command[0], grammar, *command[1:]], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"standard output: No space left on device\n")


def test_a_failed_check_fails_though_no_one_reads_it(grammar):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "check", grammar], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_report_has_the_format_of_its_name(cli, grammar, tmp_path):
    (text := tmp_path / "text.txt").write_text("ka\n")
    for name, options, start in (
        ("r.json", [], '{"'),
        ("r.html", ["-f", "json"], "<!"),
        ("r.out", ["-f", "json"], '{"'),
    ):
        assert cli("coverage", grammar, text, *options, "-o", tmp_path / name).status == 0
        assert (tmp_path / name).read_text("utf-8").startswith(start)
    assert "does not write `.pdf`" in cli("igt", "convert", text, "-o", tmp_path / "x.pdf").err


def test_a_folder_that_cannot_be_written_is_found_before_the_input_is_read(cli, grammar):
    for command in (["igt", "train"], ["igt", "train-tagger"], ["bootstrap"], ["split", grammar]):
        assert "cannot write in this folder" in cli(*command, "missing.txt", "-o", grammar / "model").err


def test_an_included_lexicon_is_imported_again_only_while_it_is_unedited(cli, tmp_path):
    (dictionary := tmp_path / "dictionary.csv").write_text("root,gloss\nma,see\n")
    lexicon = tmp_path / "more.yaml"
    assert cli("import", dictionary, "-o", lexicon).status == 0
    grammar = write(tmp_path, "include: more.yaml\ntemplate: [ROOT]\nroots: {ka: go}")
    again = ["import", dictionary, "--grammar", grammar, "-o", lexicon]
    assert cli(*again).status == 0
    lexicon.write_text(edited := lexicon.read_text().replace("see", "look"))
    assert ("is an input" in cli(*again, "--force").err, lexicon.read_text()) == (True, edited)


@needs_devices
def test_a_workbook_that_does_not_fit_is_reported(tmp_path):
    import resource

    roots = "roots: {ka: go}\ntemplate: [ROOT, case]\nslots:\n  case:\n"
    grammar = write(tmp_path, roots + "".join(f"    C{number}: -a\n" for number in range(300)))
    fstkit.load(grammar)
    done = subprocess.run(
        [*COMMAND, "paradigm", grammar, "ka", "-o", tmp_path / "ka.xlsx"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "cannot write" in done.stderr, "Traceback" in done.stderr) == (2, True, False), done.stderr
    assert not list(tmp_path.glob("*ka.xlsx*"))


@pytest.mark.parametrize("force", [[], ["--force"]])
@pytest.mark.parametrize("name", ["roots.csv", "east.csv", "west.csv"])
def test_what_a_grammar_or_any_variety_includes_is_refused_as_an_input(cli, tmp_path, name, force):
    for root, file in (("ka", "roots.csv"), ("ti", "east.csv"), ("mo", "west.csv")):
        write(tmp_path, f"root\n{root}\n", file)
    write(tmp_path, "include: west.csv", "west.yaml")
    varieties = "varieties: {east: {include: east.csv}, west: {include: west.yaml}, lost: {include: lost.csv}}"
    grammar, before = (
        write(tmp_path, f"include: roots.csv\ntemplate: [ROOT]\n{varieties}"),
        (tmp_path / name).read_text(),
    )
    for _ in ("built", "cached"):
        result = cli("paradigm", grammar, "ka", "-o", tmp_path / name, *force)
        assert (result.status, "is an input" in result.err, "--force" in result.err) == (2, True, False)
        assert cli("analyze", grammar, "ka").status == 0
    assert (tmp_path / name).read_text() == before


def test_the_schema_that_init_wrote_can_be_renewed_unless_it_is_edited(cli, tmp_path):
    schema = tmp_path / "grammar.schema.json"
    assert [cli(*command).status for command in (["init", tmp_path], ["schema", "-o", schema])] == [0, 0]
    schema.write_text("{}")
    assert cli("schema", "-o", schema).status == 2
