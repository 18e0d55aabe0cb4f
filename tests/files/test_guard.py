"""The rule against destroying work, in the cases that no single command shows."""

import os
import shlex
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import fstkit
import generator
from fstkit import InputError, igt
from fstkit.files import claim, guarding, ledger, output_format, read_text, remove, shell_quoted, write_text, writing


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("FSTKIT_STATE", str(tmp_path / "state"))


def write(text, *, command="gloss", force=False, name="done.txt"):
    with guarding(command, force=force):
        write_text(name, text)


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


def test_only_the_command_that_wrote_a_file_replaces_it():
    write("first")
    write("second")
    with pytest.raises(InputError, match="--force"):
        write("third", command="convert")
    Path("done.txt").rename("kept.txt")
    with pytest.raises(InputError, match="--force"):
        write("third", name="kept.txt")
    assert files() == {"kept.txt": "second"}


def test_an_edit_that_keeps_the_size_and_time_is_seen_and_a_touch_is_no_edit():
    write("first")
    os.utime("done.txt", (0, 0))
    write("again")
    status = Path("done.txt").stat()
    Path("done.txt").write_text("AGAIN")
    os.utime("done.txt", ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(InputError, match="--force"):
        write("third")
    write("third", force=True)
    write("fourth")
    assert files() == {"done.txt": "fourth"}


def test_a_large_file_is_known_by_its_size_and_time(monkeypatch):
    monkeypatch.setattr(ledger, "MAX_HASHED_BYTES", 1)
    write("first")
    write("again")
    os.utime("done.txt", (0, 0))
    with pytest.raises(InputError, match="--force"):
        write("third")


def test_an_empty_file_holds_no_work():
    Path("done.txt").touch()
    write("first")


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("existed", [False, True])
def test_a_file_saved_during_the_run_stays_and_so_does_the_result(force, existed):
    if existed:
        write("first")
    with guarding("gloss", force=force):
        claim("done.txt")
        Path("done.txt").write_text("corrected")
        remove("done.txt")
        with pytest.raises(InputError, match=r"done\.new\.txt"):
            write_text("done.txt", "second")
    assert files() == {"done.txt": "corrected", "done.new.txt": "second"}


def test_a_hard_link_to_an_input_is_an_input():
    Path("text.txt").write_text("mine")
    Path("done.txt").hardlink_to("text.txt")
    with guarding("gloss", force=True), pytest.raises(InputError, match="is an input"):
        write_text("done.txt", read_text("text.txt").upper())


def test_a_command_may_read_what_it_has_just_written():
    for _ in range(2):
        with guarding("draft"):
            write_text("grammar.yaml", "rough")
            write_text("grammar.yaml", read_text("grammar.yaml") + ", then better")
    assert files() == {"grammar.yaml": "rough, then better"}


def test_a_home_that_cannot_be_written_in_is_no_obstacle(tmp_path, monkeypatch):
    (tmp_path / "state").write_text("not a folder")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    write("first")
    write("second")
    assert files() == {"done.txt": "second"}


def test_runs_at_the_same_time_accept_each_others_files():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, map(str, range(60))))
    write("last")
    assert files() == {"done.txt": "last"}


def test_the_record_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(ledger, "ENTRIES_A_SHARD", 1)
    for number in range(400):
        ledger.record("gloss", Path("done.txt"), str(number))
    assert {len(list(shard.iterdir())) for shard in (tmp_path / "state" / "written").iterdir()} == {1}


def test_without_nameless_files_an_abandoned_part_is_cleared_and_a_live_one_is_not(monkeypatch):
    monkeypatch.setattr(writing, "_open_nameless", lambda folder: None)
    Path(".done.txt.0123abcd.part").write_text("half")
    with writing.replacing("done.txt") as scratch:
        scratch.write_text("slow")
        write_text("done.txt", "quick")
    assert files() == {"done.txt": "slow"}


def test_python_functions_replace_any_file_but_their_inputs():
    machine = fstkit.load(fstkit.init("."))
    Path("text.txt").write_text("\\t cats\n\\g cat-PL\n")
    text, before = igt.open_file("text.txt"), files()
    calls = {
        "roots.csv": [
            lambda path: fstkit.export(machine, path, to="att"),
            lambda path: generator.write_sample(machine, 1, path),
        ],
        "text.txt": [
            lambda path: igt.write(text.sentences, path, "csv"),
            lambda path: text.save_glossed(text.sentences, path),
        ],
    }
    for source, some in calls.items():
        for call in some:
            with pytest.raises(InputError, match="is an input"):
                call(source)
            Path("other").write_text("old")
            call("other")
            assert Path("other").read_text() != "old"
    assert files().items() >= before.items()


def test_a_stored_machine_is_an_input_of_what_is_made_from_it(cli):
    assert cli("build", fstkit.init("."), "-o", "my.fstk").status == 0
    with pytest.raises(InputError, match="is an input"):
        fstkit.export(fstkit.load("my.fstk"), "my.fstk", to="att")


@pytest.mark.parametrize(
    ("name", "asked", "chosen"),
    [
        *(("a.FOMA", None, "foma"), ("a.att.gz", None, "att"), ("a.out", None, "att"), ("a", "foma", "foma")),
        *(("a.txt", "att", "att"), ("a.txt", "foma", None), ("a.foma", "att", None), ("a.foma.gz", "foma", None)),
        *(("a.docx", None, None), ("a.yaml", "att", None)),
    ],
)
def test_a_file_has_the_format_that_its_name_says(name, asked, chosen):
    if chosen:
        assert output_format(name, ["att", "foma"], asked=asked) == chosen
    else:
        with pytest.raises(InputError, match="End the name in"):
            output_format(name, ["att", "foma"], asked=asked)


@pytest.mark.skipif(os.name == "nt", reason="quotes for a POSIX shell")
@pytest.mark.parametrize("name", ["my language", "k'iche'", "$HOME", "a;b", "ğ/ü.yaml", "-x", "~", "*"])
def test_a_quoted_path_is_one_argument_and_no_option(name):
    (argument,) = shlex.split(shell_quoted(Path(name)))
    assert Path(argument) == Path(name) and not argument.startswith("-")
