"""The README's and the manual's examples give what they show."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

TOP = Path(__file__).parent.parent


@pytest.mark.parametrize("page", ["README.md", "docs/starting.md", "docs/commands.md", "docs/transducers.md"])
def test_console_examples(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(TOP / "examples", "examples")
    monkeypatch.setenv("COLUMNS", "120")
    blocks = "".join(re.findall(r"```console\n(.*?)```", (TOP / page).read_text("utf-8"), re.DOTALL))
    examples = re.findall(r"^\$ fstkit (.*)\n((?:[^$].*\n)*)", blocks, re.MULTILINE)
    assert examples
    for command, shown in examples:
        result = cli(*shlex.split(command))
        assert result.status == 0
        assert not shown or result.out.rstrip() == shown.rstrip()


def test_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (TOP / "docs" / "python.md").read_text("utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert (results.failed, results.attempted > 5) == (0, True)


def test_links_lead_somewhere():
    for page in [TOP / "README.md", *(TOP / "docs").glob("*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            other = page.parent / target if target else page
            assert other.exists(), (page.name, target)
            headings = re.findall(r"^#+ (.*)", other.read_text("utf-8"), re.MULTILINE) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], (
                page.name,
                anchor,
            )
