import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from fstkit.igt import read

ROOT = Path(__file__).parents[2]


def test_the_manuals_commands_run_and_gloss_the_sample(cli, samples, tmp_path, monkeypatch):
    shutil.copytree(samples, tmp_path / "examples" / "glossing")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "glossing.md").read_text("utf-8"), re.DOTALL)
    for line in "".join(blocks).splitlines():
        result = cli(*shlex.split(line, comments=True)[1:])
        assert result.status == 0, (line, result.err)
    assert read("done.txt")[1].line("gloss") == ["book-PL-1SG.POSS", "car-PL-1SG.POSS-LOC"]
    assert 'class="word machine' in Path("done.html").read_text("utf-8")


def test_evaluate_prints_json(cli, save):
    result = cli("igt", "evaluate", save("\\t a b\n\\g x-PL y\n", "gold"), save("\\t a b\n\\g z-PL y\n"), "--json")
    scores = json.loads(result.out)
    assert (scores["word"], scores["morpheme"], scores["with_xx"]["accuracy"]) == (50, 66.67, 100)


def test_clean_reports_lines_and_can_save_what_it_sets_aside(cli, save, tmp_path):
    path = save("\\t a\n\\g go·3s\n\\l Go.\n\n\\t b\n\\l No.\n")
    result = cli("igt", "clean", path, "-o", tmp_path / "clean.txt", "--set-aside", tmp_path / "rest.txt")
    assert f"{path}:1: mid-dot, person and number: go·3s → go.3SG" in result.out
    assert f"{path}:5: no glosses" in result.out
    assert [read(tmp_path / name)[0].text for name in ("clean.txt", "rest.txt")] == ["a", "b"]


def test_check_fails_on_uneven_lines(cli, save):
    result = cli("igt", "check", save("\\t a\n\\g x y\n"))
    assert (result.status, "1 words but 2 glosses" in result.out) == (1, True)


@pytest.mark.parametrize("command", [["convert"], ["clean"], ["gloss", "model"]])
def test_the_input_is_never_overwritten(cli, save, command):
    path = save("\\t a\n")
    result = cli("igt", *command, path, "-o", path)
    assert (result.status, "overwritten" in result.err, path.read_text()) == (2, True, "\\t a\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--to", "flextxt"], "`flextext`"), (["--tier", "ge"], "gloss=ge"), (["--tier", "glos=ge"], "`gloss`")],
)
def test_a_misspelt_option_gets_a_remedy(cli, save, options, message):
    result = cli("igt", "convert", save("\\t a\n"), *options)
    assert (result.status, message in result.err) == (2, True)
