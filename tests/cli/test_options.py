"""An option has one spelling and one meaning in all commands, and the help is arranged by job."""

from collections import defaultdict

import pytest
import typer

from fstkit.cli import JOBS, OLD_SPELLINGS, commands, make_app

# Their help adds what is particular to the command, after the same opening.
OPENINGS = {"--limit": "How many", "--from": "The input's format", "--to": "The format to convert to"}
# Each names one kind of file, and its help says what the command does with it.
ROLES = {"--output", "--grammar", "--corpus", "--model"}
SYNONYMS = {"--json", "--number", "--count", "--max", "--out", "--style", "--type", "--overwrite", "--yes", "--file"}


@pytest.fixture(scope="module")
def options():
    """Map each command's name to its options."""
    top = typer.main.get_command(make_app(dict(commands())))
    found = {}
    for name, _ in commands():
        command = top
        for word in name.split():
            command = command.commands[word]
        found[name] = [parameter for parameter in command.params if parameter.opts[0].startswith("-")]
    return found


def test_an_option_is_the_same_wherever_it_is(options):
    uses = defaultdict(set)
    for option in (option for some in options.values() for option in some):
        name = max(option.opts, key=len)
        assert option.help.startswith(OPENINGS.get(name, "")), name
        kind = option.type.name.removesuffix(" range").replace("choice", "str")
        meaning = "" if name in ROLES or name in OPENINGS else option.help
        for spelling in option.opts:
            uses[spelling].add((frozenset(option.opts), kind, option.multiple, meaning))
    assert {spelling: kinds for spelling, kinds in uses.items() if len(kinds) > 1} == {}
    assert not SYNONYMS & uses.keys()


def test_options_that_go_together(options):
    for name, some in options.items():
        spellings = {spelling for option in some for spelling in option.opts}
        assert ("--force" in spellings) == ("--output" in spellings or name == "init"), name
        assert not {"--to", "--format"} <= spellings, name
        assert not spellings & OLD_SPELLINGS.get(name, {}).keys(), name


def test_old_spellings_still_work(cli):
    expected = cli("sample", "turkish", "--limit", 2)
    assert expected.out.count("\n") == 2
    assert cli("sample", "turkish", "--number", 2) == cli("sample", "turkish", "--number=2") == expected


def test_every_command_is_listed_under_a_job(cli, options):
    assert options.keys() <= {name for names in JOBS.values() for name in names}
    pages = "".join(cli(*group, "--help").out for group in ([], ["igt"], ["syntax"]))
    assert all(job in pages for job in JOBS)
    assert "Commands" not in pages
