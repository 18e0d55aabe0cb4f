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

FIRST_MANUAL = """
    fstkit.open_project fstkit.errors.InputError fstkit.testing.words fstkit.testing.analyses
    fstkit.analyzer.sources.Sources fstkit.analyzer.combined.load_analyzer fstkit.analyzer.discovery.discover
    fstkit.analyzer.learning.learn fstkit.analyzer.corpus.read_types generator.counting.count_paths
    generator.gold.Gloss generator.gold.read_gold generator.sampling.sample generator.sampling.write_sample
    generator.scoring.evaluate generator.bootstrap.bootstrap generator.bootstrap.Plan generator.splitting.split
    generator.hallucination.hallucinate generator.invention.invent generator.zipf.resample generator.training.train
    fstkit.igt.glosser.train_glosser fstkit.igt.glosser.gloss_in_parallel fstkit.igt.tagger.train_tagger
    fstkit.igt.store.save_glosser fstkit.igt.store.load_glosser fstkit.igt.store.save_tagger
    fstkit.igt.store.load_tagger fstkit.igt.clean.clean fstkit.igt.consistency.check
    fstkit.igt.tags.induce_inventory fstkit.igt.metrics.evaluate
"""


@pytest.mark.parametrize("name", ["fstkit", "generator", "fstkit.igt", "fstkit.syntax"])
def test_every_listed_name_is_there(name):
    package = import_module(name)
    assert len(package.__all__) > 10
    assert set(package.__all__) <= set(dir(package))
    assert all(getattr(package, public) for public in package.__all__)


def test_the_paths_that_the_first_manual_showed():
    for path in FIRST_MANUAL.split():
        module, _, name = path.rpartition(".")
        assert callable(getattr(import_module(module), name))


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
