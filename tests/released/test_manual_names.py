"""Every name, call and option that the manual of version 0.1.0 shows still works."""

import inspect
import pkgutil
from pathlib import Path

import pytest

import fstkit
from tests.grammars import write

EXAMPLES = Path(__file__).parents[2] / "examples"

CALLS = """
fstkit.load grammar without= invert=
fstkit.build grammar engine= without=
fstkit.read_grammar path
fstkit.compile_grammar grammar engine=
fstkit.init folder
fstkit.export machine path to=
fstkit.analyze_text machine text
fstkit.open_project grammar
fstkit.why grammar word
fstkit.check grammar files
fstkit.diff old new
fstkit.load_revision grammar revision
fstkit.paradigm grammar root
fstkit.format_tables tables
fstkit.write_tables tables path
fstkit.coverage grammar corpus
fstkit.import_dictionary file output
fstkit.suggest grammar word
fstkit.complete grammar start
fstkit.serve grammar
fstkit.testing.words grammar
fstkit.testing.analyses grammar
fstkit.analyzer.sources.Sources grammar
fstkit.analyzer.combined.load_analyzer grammar folder only= threshold=
fstkit.analyzer.discovery.discover analyzer words
fstkit.analyzer.learning.learn sources words
fstkit.analyzer.corpus.read_types machine path
generator.bootstrap.bootstrap grammar folder corpus= confirmed= plan= seed=
generator.bootstrap.Plan
generator.counting.count_paths machine
generator.gold.read_gold machine path
generator.sampling.sample machine count seed=
generator.sampling.write_sample machine count path
generator.scoring.evaluate sources gold analyze_many
fstkit.syntax.read_corpus path english
fstkit.syntax.link pairs
fstkit.syntax.project pairs method
fstkit.syntax.Method repair=
fstkit.syntax.write_trees path trees
fstkit.syntax.sureness tree
fstkit.syntax.train trees path
fstkit.syntax.load path
fstkit.syntax.parse model sentences
fstkit.syntax.read_sentences path model
fstkit.syntax.read_treebank path
fstkit.syntax.count_links pairs
fstkit.syntax.picture trees title
"""

NAMES = {
    "fstkit": "Analysis InputError Machine Morph",
    "fstkit.errors": "InputError",
    "fstkit.igt": "Sentence Word read write render open_file",
    "fstkit.igt.clean": "clean",
    "fstkit.igt.consistency": "check",
    "fstkit.igt.glosser": "train_glosser gloss_in_parallel",
    "fstkit.igt.metrics": "evaluate",
    "fstkit.igt.store": "save_glosser load_glosser save_tagger load_tagger",
    "fstkit.igt.tagger": "train_tagger",
    "fstkit.igt.tags": "induce_inventory",
    "generator.hallucination": "hallucinate",
    "generator.invention": "invent",
    "generator.splitting": "split",
    "generator.training": "train",
    "generator.zipf": "resample",
}

READING = "--from --encoding --tier"
OPTIONS = {
    "init": "",
    "build": "--engine --without -o",
    "check": "--strict",
    "schema": "-o",
    "export": "--to -o --invert --without",
    "analyze": "--input --format --best --model --only --threshold --without --invert",
    "inflect": "--input --without --invert",
    "why": "--limit --format",
    "diff": "--revision --corpus --corpus-only --limit --format --exit-code",
    "paradigm": "--rows --columns --with --show --format -o",
    "coverage": "--top --format -o",
    "import": "-o --grammar --pos --field --language --encoding",
    "suggest": "--input --edits",
    "complete": "",
    "serve": "--port --model",
    "bootstrap": "-o --corpus --quick --confirmed --preset --examples --minutes --templates --without --invert",
    "train": "--dev -o --statistics --preset --examples --minutes",
    "evaluate": "--model --only --threshold --errors --format --invert",
    "discover": "--model -o",
    "count": "--without --invert",
    "sample": "-n -o --seed --shard --fill --ids --without --invert",
    "split": "-o --by-root --parallel",
    "hallucinate": "-o --match --templates",
    "invent": "-o",
    "statistics": "-o --no-guesses",
    "resample": "-o --statistics -n",
    "igt convert": f"--to -o {READING}",
    "igt clean": f"-o --to --set-aside --foreign --tags {READING}",
    "igt check": f"--tags {READING}",
    "igt tags": f"-o {READING}",
    "igt delexicalise": f"--tags {READING}",
    "igt train": f"-o --grammar --tags {READING}",
    "igt gloss": f"--to -o --grammar --jobs {READING}",
    "igt train-tagger": f"-o --tags {READING}",
    "igt tag": f"--to -o {READING}",
    "igt evaluate": f"--train --hyphens --json {READING}",
    "syntax project": f"--english -o --html --links --least-sure-first --plain {READING}",
    "syntax translations": f"-o {READING}",
    "syntax train": "-o --iterations",
    "syntax parse": f"-o --least-sure-first {READING}",
}


@pytest.mark.parametrize("call", CALLS.strip().splitlines())
def test_a_call_takes_its_arguments(call):
    name, *arguments = call.split()
    positional = [argument for argument in arguments if not argument.endswith("=")]
    keywords = {argument.removesuffix("="): None for argument in arguments if argument.endswith("=")}
    inspect.signature(pkgutil.resolve_name(name)).bind(*positional, **keywords)


@pytest.mark.parametrize("module", NAMES)
def test_a_module_has_its_names(module):
    if module == "generator.training":
        pytest.importorskip("torch")
    assert all(callable(pkgutil.resolve_name(f"{module}:{name}")) for name in NAMES[module].split())


@pytest.mark.parametrize("command", OPTIONS)
def test_a_command_takes_its_options(cli, command):
    """An unknown option is refused before `--help` is answered."""
    arguments = [word for option in OPTIONS[command].split() for word in (option, "1")]
    assert cli(*command.split(), *arguments, "--help").status == 0


def test_an_unknown_option_would_be_noticed(cli):
    assert cli("build", "--no-such-option", "1", "--help").status == 2


def test_machines_and_analyses(tmp_path):
    turkish = fstkit.load("turkish")
    (analysis,) = turkish.analyze("evlerimde")
    assert (analysis.word, analysis.segmentation, analysis.origin) == ("evlerimde", "ev-ler-im-de", "grammar")
    assert analysis.confidence is None and analysis.as_json()["gloss"] == "house-PL-1SG.POSS-LOC"
    assert analysis.morphs[0].source.line > 0
    assert list(turkish.analyze_many(["evlerimde"])) == [[analysis]]
    assert [found.word for found in turkish.generate(analysis.gloss)] == ["evlerimde"]
    assert [found.word for found in turkish.realize(analysis.ids)] == ["evlerimde"]
    words = fstkit.analyze_text(turkish, "Evler, xyz!")
    assert [(word.text, len(word.analyses)) for word in words] == [("Evler", 1), ("xyz", 0)]
    fstkit.export(turkish, tmp_path / "turkish.att", to="att")
    with pytest.raises(fstkit.InputError) as error:
        fstkit.load(write(tmp_path, "template: [ROOT, missing]"))
    assert all(problem.cause and problem.remedy and problem.source for problem in error.value.problems)


def test_bootstrapping_stages(tmp_path):
    from fstkit.analyzer.corpus import read_types
    from fstkit.analyzer.learning import learn
    from fstkit.analyzer.sources import Sources
    from generator.counting import count_paths
    from generator.gold import Gloss, read_gold
    from generator.sampling import sample
    from generator.scoring import evaluate

    turkish, sources = fstkit.load("turkish"), Sources("turkish")
    assert count_paths(turkish) >= len(sample(turkish, 10, seed=1)) == 10
    gold = {"evler": [Gloss("house-PL")], "kediler": [Gloss("cat-PL")]}
    assert str(evaluate(sources, gold).figures["accuracy"]) == "50.0 (9.5-90.5)"
    (tmp_path / "gold.tsv").write_text("evler\thouse-PL\n")
    scores = evaluate(sources, read_gold(turkish, tmp_path / "gold.tsv"), turkish.analyze_many)
    assert str(scores.figures["accuracy"]).startswith("100.0")
    (tmp_path / "corpus.txt").write_text("evler evde\n")
    assert learn(sources, read_types(turkish, tmp_path / "corpus.txt")).tags


def test_the_workbench():
    german = fstkit.open_project("german")
    assert "sung" in fstkit.why(german, "gesingen").explanations[0].obstacles[0].cause
    assert [near.word for near in fstkit.suggest(german, "gemaht")] == ["gemacht"]
    assert "aufgemach" in [part.text for part in fstkit.complete(german, "aufge")]


def test_glossing_a_file(tmp_path):
    from fstkit.igt import open_file, read
    from fstkit.igt.store import load_glosser

    glosser = load_glosser(Path(__file__).parents[1] / "igt" / "fixtures")
    file = open_file(EXAMPLES / "glossing" / "new.txt")
    file.save_glossed(glosser.gloss(file.sentences), tmp_path / "done.txt")
    assert read(tmp_path / "done.txt")[-1].words[-1].gloss == "house-PL-LOC"
