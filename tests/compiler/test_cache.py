"""Builds are cached, never stale, and stored in a file that needs no engine."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import fstkit
from fstkit.machine import storage
from tests.grammars import glosses, write

STORED = Path(__file__).parent / "stored"


@pytest.fixture
def grammar(tmp_path):
    write(tmp_path, "root,gloss\nkat,cat\n", "roots.csv")
    return write(tmp_path, "include: [roots.csv]\ntemplate: [ROOT]")


def test_an_edit_is_noticed_even_with_the_same_size_and_time(grammar):
    assert glosses(fstkit.load(grammar), "kat") == ["cat"]
    table = grammar.with_name("roots.csv")
    times = table.stat()
    table.write_text("root,gloss\nkat,dog\n")
    os.utime(table, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert glosses(fstkit.load(grammar), "kat") == ["dog"]
    table.write_text("root,gloss\nkaz,dog\n")
    with pytest.raises(fstkit.InputError, match=r"roots.csv:2"):
        fstkit.load(grammar)


def test_a_cached_machine_answers_without_an_engine_or_a_yaml_reader(grammar):
    fstkit.load(grammar)
    blocked = "import sys; sys.modules.update(hfst=None, pyfoma=None, yaml=None, numba=None, subprocess=None)"
    script = f"{blocked}; import fstkit; print(fstkit.load(sys.argv[1]).analyze('kat')[0].gloss)"
    assert subprocess.run([sys.executable, "-c", script, grammar], capture_output=True, text=True).stdout == "cat\n"


def test_a_damaged_or_unwritable_cache_is_no_obstacle(grammar, tmp_path, monkeypatch):
    monkeypatch.setenv("FSTKIT_CACHE", str(tmp_path / "cache"))
    fstkit.load(grammar)
    [cached] = (tmp_path / "cache").iterdir()
    cached.write_bytes(cached.read_bytes()[:-100])
    assert glosses(fstkit.load(grammar), "kat") == ["cat"]
    monkeypatch.setenv("FSTKIT_CACHE", str(grammar / "below a file"))
    assert glosses(fstkit.load(grammar), "kat") == ["cat"]


def test_the_first_stored_format_still_opens():
    machine = fstkit.load(STORED / "tagalog-1.fstk")
    [analysis] = machine.analyze("dumarating")
    assert (analysis.gloss, analysis.segmentation) == ("<AV>IPFV~arrive", "d<um>a~rating")
    assert analysis.root.source.file == "tagalog.yaml"
    assert machine.inflect("<AV>write") == ["sumulat"]


@pytest.mark.parametrize("keep", [0, 10, 1000, -1])
def test_a_truncated_machine_is_refused(tmp_path, keep):
    (path := tmp_path / "cut.fstk").write_bytes((STORED / "tagalog-1.fstk").read_bytes()[:keep])
    with pytest.raises(fstkit.InputError, match="damaged"):
        fstkit.load(path)


def test_a_newer_format_is_refused(grammar, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "MACHINE", replace(storage.MACHINE, version=storage.MACHINE.version + 1))
        storage.save_machine(fstkit.load(grammar), tmp_path / "new.fstk")
    with pytest.raises(fstkit.InputError, match="newer fstkit"):
        fstkit.load(tmp_path / "new.fstk")


def test_python_files_beside_a_grammar_are_not_run(grammar, monkeypatch):
    grammar.with_name("yaml.py").write_text("raise SystemExit('imported')")
    monkeypatch.chdir(grammar.parent)
    assert glosses(fstkit.build("grammar.yaml"), "kat") == ["cat"]
