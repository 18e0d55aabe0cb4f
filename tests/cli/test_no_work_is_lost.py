"""Every command that writes, run against an edited output and against its own inputs."""

import shutil
from pathlib import Path

import pytest

from fstkit.cli import commands, main
from fstkit.cli.outputs import outputs_of
from generator import bootstrap

EXAMPLES = Path(__file__).parents[2] / "examples"
GRAMMAR = "g/grammar.yaml g/roots.csv"
TRAINING = "--examples 32"

# Each command's arguments, and the inputs that they lead to without naming them. Inputs lie in in/, outputs in out/.
CASES = {
    "draft": ("in/glossed.txt in/dictionary.csv -o out/draft", ""),
    "init": ("out/new", ""),
    "schema": ("-o out/schema.json", ""),
    "build": ("in/g -o out/g.fstk", GRAMMAR),
    "export": ("in/g --to att -o out/g.att", GRAMMAR),
    "paradigm": ("in/g fox -o out/fox.csv", GRAMMAR),
    "coverage": ("in/g in/text.txt -o out/report.html", GRAMMAR),
    "import": ("in/dictionary.csv --grammar in/g --field class=class -o out/roots.yaml", GRAMMAR),
    "sample": ("in/g -n 5 -o out/pairs.tsv", GRAMMAR),
    "split": ("in/g in/pairs.tsv --parallel -o out/parts", GRAMMAR),
    "hallucinate": ("in/g in/pairs.tsv -o out/more.tsv", GRAMMAR),
    "invent": ("in/g in/pairs.tsv -o out/more.tsv", GRAMMAR),
    "statistics": ("in/g in/text.txt -o out/statistics.json", GRAMMAR),
    "resample": ("in/g in/pairs.tsv -o out/drawn.tsv", f"{GRAMMAR} g/grammar.statistics.json"),
    "train": (f"in/g in/pairs.tsv --dev in/dev.tsv {TRAINING} -o out/model", f"{GRAMMAR} g/grammar.statistics.json"),
    "bootstrap": (f"in/g --corpus in/text.txt --quick {TRAINING} -o out/model", GRAMMAR),
    "discover": (
        "in/g in/text.txt --model in/model -o out/proposed.yaml",
        f"{GRAMMAR} model/model.safetensors model/statistics.json",
    ),
    "igt convert": ("in/cldf -o out/text.jsonl", "cldf/examples.csv cldf/languages.csv cldf/Generic-metadata.json"),
    "igt approve": ("in/glossed.txt -o out/checked.txt", ""),
    "igt clean": ("in/glossed.txt --tags in/tags.tsv -o out/clean.txt --set-aside out/aside.txt", ""),
    "igt tags": ("in/glossed.txt --tags in/tags.tsv -o out/tags.tsv", ""),
    "igt delexicalise": ("in/glossed.txt -o out/tagged.txt", ""),
    "igt train": ("in/glossed.txt --grammar in/g -o out/model", GRAMMAR),
    "igt gloss": ("in/model in/new.txt -o out/done.txt", f"{GRAMMAR} model/glosser.npz"),
    "igt entries": ("in/glossed.txt --dictionary in/dictionary.csv -o out/new.lift", ""),
    "igt train-tagger": ("in/glossed.txt -o out/model", ""),
    "igt tag": ("in/model in/new.txt -o out/done.txt", "model/tagger.npz"),
    "syntax project": (
        "in/story.txt --english in/story-english.conllu -o out/story.conllu --html out/story.html --links out/links",
        "",
    ),
    "syntax translations": ("in/story.txt -o out/translations.txt", ""),
    "syntax train": ("in/tree.conllu --iterations 1 -o out/story.udpipe", ""),
    "syntax parse": ("in/story.udpipe in/text.txt -o out/new.conllu", ""),
}
WRITERS = [name for name, command in commands() if outputs_of(command)]
NEEDS = {"train": "torch", "bootstrap": "torch", "discover": "torch"}
NEEDS |= {"syntax train": "ufal.udpipe", "syntax parse": "ufal.udpipe"}
MODELS = {
    "discover": f"train in/g in/pairs.tsv --dev in/dev.tsv {TRAINING} -o in/model",
    "igt gloss": "igt train in/glossed.txt --grammar in/g -o in/model",
    "igt tag": "igt train-tagger in/glossed.txt -o in/model",
    "syntax parse": "syntax train in/tree.conllu --iterations 1 -o in/story.udpipe",
}
FILES = {
    "text.txt": "cats foxes oxen dogs\n",
    "dictionary.csv": "root,gloss,class\ndog,dog,regular\n",
    "tags.tsv": "PL\ttag\n",
    "glossed.txt": "\\t cats\n\\m cat-s\n\\g cat-PL\n\\l Cats.\n\n\\t ox\n\\m ox\n\\g ox\n\\l An ox.\n\n" * 6,
    "new.txt": "oxen\n",
    "tree.conllu": "1\tcats\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tsleep\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n" * 3,
    "cldf/examples.csv": "ID,Primary_Text,Analyzed_Word,Gloss,Translated_Text\n1,cats,cat-s,cat-PL,Cats.\n",
    "cldf/languages.csv": "ID,Name\neng,English\n",
    "cldf/Generic-metadata.json": (
        '{"tables": [{"url": "examples.csv", "dc:conformsTo": "http://cldf.clld.org/v1.0/terms.rdf#ExampleTable",'
        ' "tableSchema": {"columns": []}}, {"url": "languages.csv"}]}'
    ),
}


def run(command):
    with pytest.raises(SystemExit) as stop:
        main(command.split())
    assert not stop.value.code, command


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name, text in FILES.items():
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_text(text)
    for name in ("story.txt", "story-english.conllu"):
        shutil.copy(EXAMPLES / "syntax" / name, folder / "in")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        run("init in/g")
        run("sample in/g -n 12 -o in/pairs.tsv")
        run("sample in/g -n 3 -o in/dev.tsv")
        run("statistics in/g in/text.txt -o in/g/grammar.statistics.json")
    return folder


def test_each_command_that_writes_has_a_case():
    assert sorted(WRITERS) == sorted(CASES)


@pytest.mark.parametrize("name", WRITERS)
def test_nothing_is_lost(name, project, cli, monkeypatch):
    if name in NEEDS:
        pytest.importorskip(NEEDS[name])
    monkeypatch.chdir(project)
    monkeypatch.setattr("gc.collect", lambda *_: 0)  # a glosser's training would search all of PyTorch twenty times
    if name == "bootstrap":
        monkeypatch.setattr(bootstrap, "QUICK", bootstrap.Plan(pairs=20, drawn=20))
        monkeypatch.setattr(bootstrap, "MAX_HELD_OUT", 5)
    shutil.rmtree("out", ignore_errors=True)
    if name in MODELS:
        run(MODELS[name])
    arguments, reached = CASES[name]
    command = [*name.split(), *arguments.split()]
    inputs = [Path(word) for word in command if Path(word).is_file()] + [Path("in", file) for file in reached.split()]
    given = contents("in")

    first = cli(*command)
    assert first.status == 0, first.err
    outputs = contents("out")
    assert outputs

    # An edited output is refused before any work: the inputs are not even missed.
    for output, written in outputs.items():
        output.write_bytes(written + b"a correction")
        Path("in").rename("away")
        refused = cli(*command)
        Path("away").rename("in")
        assert (refused.status, "--force" in refused.err, str(output) in refused.err) == (2, True, True), refused.err
        assert contents("out") == outputs | {output: written + b"a correction"}
        output.write_bytes(written)

    # An output that is an input by another name is refused even with --force.
    for number, file in enumerate(inputs):
        output = list(outputs)[number % len(outputs)]
        output.unlink()
        output.symlink_to(file.resolve())
        refused = cli(*command, "--force")
        assert (refused.status, "is an input" in refused.err) == (2, True), (file, refused.err)
        output.unlink()
        output.write_bytes(outputs[output])

    assert cli(*command).status == 0
    assert (contents("in"), contents("out").keys()) == (given, outputs.keys())
