"""The tutorial's files are written, its edits made and its commands run, and each prints what the page shows."""

import re
import shlex
import shutil
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def edit(file, listing):
    old, new = ("".join(line[1:] for line in listing.splitlines(True) if line[0] in marks) for marks in (" -", " +"))
    text = file.read_text("utf-8")
    assert text.count(old) == 1
    file.write_text(text.replace(old, new), "utf-8")


def test_the_tutorial(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    statuses = []
    for kind, name, body in BLOCK.findall(PAGE.read_text("utf-8")):
        if kind == "diff":
            edit(Path(name), body)
        elif kind != "console":
            Path(name).write_text(body, "utf-8")
        for command, shown in re.findall(r"^\$ (.+)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
            program, *arguments = shlex.split(command)
            if program == "fstkit":
                result = cli(*arguments)
                assert (result.err + result.out).rstrip() == shown.rstrip(), command
                statuses.append(result.status)
            else:
                {"cd": monkeypatch.chdir, "cp": shutil.copy}[program](*arguments)
    assert sorted(statuses) == [0] * 19 + [1]  # one check is meant to fail
