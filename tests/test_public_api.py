"""The public names can be found by people, editors and type checkers."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

TOP = Path(__file__).parent.parent

PROGRAM = """\
import fstkit, generator
from fstkit import igt, syntax
fstkit.lod("turkish")
generator.smple("turkish", 1)
igt.red("a.txt")
syntax.lnk([])
fstkit.load("turkish", withot=["case"])
reveal_type(fstkit.load("turkish", without=["case"]))
reveal_type(generator.sample("turkish", 1)[0].word)
"""


@pytest.mark.parametrize("name", ["fstkit", "generator", "fstkit.igt", "fstkit.syntax"])
def test_every_listed_name_is_there(name):
    if name == "generator":
        pytest.importorskip("torch")
    package = import_module(name)
    assert len(package.__all__) > 10
    assert set(package.__all__) <= set(dir(package))
    assert all(getattr(package, public) for public in package.__all__)


def test_mypy_knows_the_wheel(tmp_path):
    (wheel,) = WheelBuilder(str(TOP)).build(directory=str(tmp_path), versions=["standard"])
    venv.create(tmp_path / "venv")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "venv", "platbase": tmp_path / "venv"})
    with ZipFile(wheel) as archive:
        archive.extractall(paths["purelib"])
    (tmp_path / "program.py").write_text(PROGRAM)
    python = shutil.which("python", path=paths["scripts"])
    done = subprocess.run(
        [sys.executable, "-I", "-m", "mypy", "--python-executable", python, "program.py"],
        cwd=tmp_path,
        env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
        capture_output=True,
        text=True,
    )
    errors = [line.split(":")[1] for line in done.stdout.splitlines() if ": error:" in line]
    assert errors == ["3", "4", "5", "6", "7"], done.stdout + done.stderr
    assert 'program.py:8: note: Revealed type is "fstkit.machine.machine.Machine"' in done.stdout
    assert re.search(r'program.py:9: note: Revealed type is "(builtins\.)?str"', done.stdout)
