"""The examples of docs/workbench.md run."""

import doctest
import re
import shlex
from pathlib import Path

import fstkit
from tests.grammars import write

PAGE = Path(__file__).parents[2] / "docs" / "workbench.md"


def test_the_python_example():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (result.attempted, result.failed) == (5, 0)


def test_the_test_file(tmp_path):
    [text] = re.findall(r"```yaml\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert fstkit.check("turkish", [write(tmp_path, text, "tests.yaml")]).failures == ()


def test_the_paradigms(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^fstkit (paradigm .+)", PAGE.read_text("utf-8"), re.MULTILINE)
    assert [cli(*shlex.split(command)).status for command in commands] == [0, 0, 0]
