"""One `Language`, with the same options at every door."""

import pytest
from typer.main import get_command

import fstkit
from fstkit.analyzer.sources import Sources
from fstkit.cli import commands, make_app
from fstkit.compiler.recipes import RecipeOptions
from tests.grammars import write

CATS = "letters: {V: a o, C: c d g s t}\ntemplate: [ROOT, (number)]\nslots: {number: {PL: -s}}\ninclude: [roots.yaml]"


@pytest.fixture
def cats(tmp_path):
    (tmp_path / "roots.yaml").write_text("roots: {cat: cat}")
    return write(tmp_path, CATS)


def leaves(group):
    for command in group.commands.values():
        yield from leaves(command) if hasattr(command, "commands") else [command]


def test_every_command_that_takes_a_grammar_takes_its_options():
    app = get_command(make_app(dict(commands())))
    names = {command.name: {p.name for p in command.params} for command in leaves(app)}
    taking = {command: options for command, options in names.items() if options & {"grammar", "old"}}
    del taking["draft"]  # it adds to a grammar's source, and takes no build of it
    assert {"why", "diff", "serve", "import", "gloss"} < set(taking)
    assert [command for command, options in taking.items() if not options > set(RecipeOptions.__annotations__)] == []


def test_a_slot_is_left_out_of_the_grammar_the_machine_and_its_variants(cats):
    language = fstkit.open_language(fstkit.open_language(cats), without=["number"])
    assert [position.slot for position in language.grammar.templates[0].positions] == ["ROOT"]
    assert not fstkit.why(language, "cats").derivations
    assert all(len(analysis.morphs) == 1 for analysis in language.guesser.analyze("cats"))
    assert Sources(cats).machine.analyze("cats")


def test_a_lookup_reads_no_grammar_but_knows_its_files(cats, monkeypatch):
    fstkit.load(cats)
    monkeypatch.delattr("fstkit.grammar.reader.read_grammar")
    language = fstkit.open_language(cats)
    assert language.machine.analyze("cats")
    assert language.files == (cats, cats.with_name("roots.yaml"))


def test_the_machine_follows_a_grammar_that_was_saved_meanwhile(cats):
    language, settled = fstkit.open_language(cats), fstkit.open_project(cats)
    assert language.machine.analyze("cat")
    cats.with_name("roots.yaml").write_text("roots: {dog: dog}")
    assert [root.name for root in language.grammar.roots] == ["dog"]
    assert language.machine.analyze("dog")
    assert [root.name for root in settled.grammar.roots] == ["cat"]


def test_a_compiled_language_is_its_own_variants_and_has_no_grammar():
    machine = fstkit.load("turkish")
    language = fstkit.open_language(machine)
    assert language.guesser is language.base is machine
    for ask in (lambda: language.grammar, lambda: fstkit.open_language(machine, without=["number"])):
        with pytest.raises(fstkit.InputError, match="needs a YAML grammar"):
            ask()


def test_a_glosser_remembers_the_options_of_its_grammar(cats, tmp_path):
    from fstkit.igt import Sentence, Word
    from fstkit.igt.glosser import train_glosser
    from fstkit.igt.store import load_glosser, save_glosser

    sentences = [Sentence(words=(Word("cat", gloss="cat"), Word("sat", gloss="sit")))] * 3
    save_glosser(train_glosser(sentences, grammar=fstkit.open_language(cats, without=["number"])), tmp_path)
    assert load_glosser(tmp_path).grammar_options == {"without": ("number",)}


def test_a_rule_that_only_a_slot_left_out_needs_is_idle(cats):
    cats.write_text(f"{CATS}\nrules: {{voicing: 's -> d / + _'}}")
    idle = "the line `s -> d / + _` of the rule `voicing` never fires"
    assert idle not in [finding.cause for finding in fstkit.check(cats).findings]
    singular = fstkit.open_language(cats, without=["number"])
    assert idle in [finding.cause for finding in fstkit.check(singular).findings]
