"""`fstkit igt`: commands for interlinear text."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fstkit.errors import bad_input

if TYPE_CHECKING:
    from fstkit.igt import Sentence
    from fstkit.igt.formats import InterlinearFile

app = typer.Typer(help="Read, clean and gloss interlinear text.", no_args_is_help=True)

File = Annotated[Path, typer.Argument(help="An interlinear file.")]
Files = Annotated[list[Path], typer.Argument(help="Interlinear files.")]
Model = Annotated[Path, typer.Argument(help="The folder that training made.")]
Folder = Annotated[Path, typer.Option("--output", "-o", help="The folder for the model.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Where to write. Default: standard output.")]
From = Annotated[
    str | None,
    typer.Option("--from", help="toolbox, flextext, elan, sigmorphon, csv, conllu, jsonl, plain or text."),
]
To = Annotated[
    str | None,
    typer.Option("--to", help="toolbox, flextext, elan, sigmorphon, csv, conllu, jsonl, plain, html or latex."),
]
Encoding = Annotated[str, typer.Option(help="The input's encoding, such as cp1252 or macroman.")]
Tiers = Annotated[
    list[str] | None,
    typer.Option(
        "--tier",
        metavar="ROLE=NAME",
        help="The marker, tier or column for a role: id, text, words, morphs, gloss, pos or translation.",
    ),
]
Tags = Annotated[Path | None, typer.Option("--tags", help="A corrected list from `fstkit igt tags`.")]
Grammar = Annotated[str | None, typer.Option(help="A grammar whose analyses become candidates.")]
Seed = Annotated[int, typer.Option(min=0, help="Fixes the order of training.")]


def _open(path: Path, format: str | None, encoding: str, tiers: list[str] | None) -> "InterlinearFile":
    from fstkit.igt import open_file

    pairs = [item.partition("=") for item in tiers or ()]
    if not all(name for _, _, name in pairs):
        raise bad_input("`--tier` takes a role and a name", "Write `--tier gloss=ge`.")
    file = open_file(path, format=format, encoding=encoding, tiers={role.lower(): name for role, _, name in pairs})
    if uneven := [sentence.source for sentence in file.sentences if not sentence.lined_up]:
        _say(f"{uneven[0]}: the lines of this sentence do not line up ({len(uneven)} such); see `fstkit igt check`")
    return file


def _read(paths: Iterable[Path], format: str | None, encoding: str, tiers: list[str] | None) -> "list[Sentence]":
    return [sentence for path in paths for sentence in _open(path, format, encoding, tiers).sentences]


def _corrections(path: Path | None) -> dict[str, bool]:
    from fstkit.igt.tags import read_corrections

    return read_corrections(path) if path else {}


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _emit(text: str, output: Path | None) -> None:
    from fstkit.files import write_text

    if output:
        write_text(output, text)
    else:
        sys.stdout.write(text)


def _apart(*paths: Path | None) -> None:
    """Refuse to write over the input, which may hold more than the output can, or one output over another."""
    places = [path.resolve() for path in paths if path and not path.is_char_device()]
    for at, place in enumerate(places):
        if place in places[:at]:
            raise bad_input("this file would be overwritten", "Write to a file of another name.", place)


def _format(file: "InterlinearFile", to: str | None, output: Path | None) -> str:
    """The format asked for, or else the one that the output's extension names, or else the input's."""
    from fstkit.igt.formats import format_for, format_name

    named = format_name(to) if to else format_for(output) if output else None
    return named or ("plain" if file.format == "text" else file.format)


def _write_glossed(file: "InterlinearFile", glossed: "Sequence[Sentence]", format: str, output: Path | None) -> None:
    from fstkit.igt import render
    from fstkit.igt.formats.display import DOUBTFUL

    if format == file.format and output:
        file.save_glossed(glossed, output)
    else:
        _emit(file.document.fill(glossed) if format == file.format else render(glossed, format), output)
    pairs = (zip(old.words, new.words, strict=True) for old, new in zip(file.sentences, glossed, strict=True))
    chances = [new.confidence or 0 for words in pairs for old, new in words if old.gloss != new.gloss]
    _say(f"Glossed {len(chances):,} words, {sum(chance < DOUBTFUL for chance in chances):,} of them doubtful.")


def _say_learnt(sentences: "Sequence[Sentence]", folder: Path) -> None:
    from fstkit.igt.training import training_corpus

    corpus = training_corpus(sentences)
    words = sum(bool(word.gloss) for sentence in corpus for word in sentence.words)
    _say(f"Learnt from {words:,} words in {len(corpus):,} sentences, and wrote {folder}.")
    if left := len(sentences) - len(corpus):
        _say(f"Left out {left:,} sentences that have no glosses of yours, or whose glosses do not line up.")


@app.command()
def convert(
    file: File,
    to: To = None,
    output: Output = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Convert a file to another format, losing no sentence."""
    from fstkit.igt import render

    _apart(file, output)
    opened = _open(file, format, encoding, tier)
    target = _format(opened, to, output)
    _emit(
        opened.document.fill(opened.sentences) if target == opened.format else render(opened.sentences, target), output
    )


@app.command()
def clean(
    file: File,
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to write the cleaned records.")],
    to: To = None,
    set_aside: Annotated[Path | None, typer.Option(help="Where to write the records that are set aside.")] = None,
    foreign: Annotated[
        list[str] | None, typer.Option(help="A name that marks foreign words, as in `school (H)`.")
    ] = None,
    tags: Tags = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Normalise glosses and translations, and report what was changed or set aside."""
    from fstkit.igt import clean as cleaning
    from fstkit.igt import consistency, reports, write

    _apart(file, output, set_aside)
    opened = _open(file, format, encoding, tier)
    cleaned = cleaning.clean(opened.sentences, foreign=foreign or (), corrections=_corrections(tags))
    write(cleaned.kept, output, _format(opened, to, output))
    if set_aside:
        write(cleaned.set_aside, set_aside, _format(opened, to, set_aside))
    print(
        reports.cleaning(cleaned), reports.consistency(consistency.check(cleaned.kept, cleaned.inventory)), sep="\n\n"
    )


@app.command()
def check(
    files: Files, tags: Tags = None, format: From = None, encoding: Encoding = "utf-8", tier: Tiers = None
) -> None:
    """List morphs with several glosses, near-duplicate tags and uneven lines. Uneven lines give status 1."""
    from fstkit.igt import consistency, reports
    from fstkit.igt.tags import induce_inventory

    sentences = _read(files, format, encoding, tier)
    found = consistency.check(sentences, induce_inventory(sentences, _corrections(tags)))
    print(reports.consistency(found))
    raise typer.Exit(bool(found.mismatches))


@app.command("tags")
def list_tags(
    files: Files,
    output: Output = None,
    tags: Tags = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """List which parts of the glosses are taken for tags, to correct and pass back with --tags."""
    from fstkit.igt.tags import induce_inventory, list_parts

    for file in files:
        _apart(file, output)
    sentences = _read(files, format, encoding, tier)
    rows = list_parts(sentences, induce_inventory(sentences, _corrections(tags)))
    _emit("".join(f"{part}\t{kind}\t{count}\n" for part, kind, count in rows), output)


@app.command()
def delexicalise(
    file: File,
    output: Output = None,
    tags: Tags = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Write each sentence as tagged words, tagged lexical glosses and a tokenised translation."""
    from fstkit.igt.clean import factor
    from fstkit.igt.tags import induce_inventory

    _apart(file, output)
    sentences = _read([file], format, encoding, tier)
    inventory = induce_inventory(sentences, _corrections(tags))
    _emit("\n".join("\n".join(factor(sentence, inventory)) + "\n" for sentence in sentences), output)


@app.command()
def train(
    files: Files,
    output: Folder,
    grammar: Grammar = None,
    tags: Tags = None,
    seed: Seed = 0,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Train a glosser. It uses segmentation where the files have it."""
    from fstkit.igt.glosser import train_glosser
    from fstkit.igt.store import save_glosser

    sentences = _read(files, format, encoding, tier)
    save_glosser(train_glosser(sentences, corrections=_corrections(tags), grammar=grammar, seed=seed), output)
    _say_learnt(sentences, output)


@app.command()
def gloss(
    model: Model,
    file: File,
    to: To = None,
    output: Output = None,
    grammar: Annotated[str | None, typer.Option(help="Where the model's grammar is, if it has moved.")] = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Fill in the missing glosses. The output is in the input's format by default."""
    from fstkit.igt.store import load_glosser

    _apart(file, output)
    opened = _open(file, format, encoding, tier)
    target = _format(opened, to, output)
    _write_glossed(opened, load_glosser(model, grammar=grammar).gloss(opened.sentences), target, output)


@app.command()
def train_tagger(
    files: Files,
    output: Folder,
    tags: Tags = None,
    seed: Seed = 0,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Train a tagger for glosses without their lexical part, and print its scores on held-out sentences."""
    from fstkit.igt import reports, tagger
    from fstkit.igt.store import save_tagger

    sentences = _read(files, format, encoding, tier)
    model, trials = tagger.train_tagger(sentences, corrections=_corrections(tags), seed=seed)
    save_tagger(model, output)
    print(reports.trials(trials), f"Chosen: {model.system}", sep="\n\n")
    _say_learnt(sentences, output)


@app.command()
def tag(
    model: Model,
    file: File,
    to: To = None,
    output: Output = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Fill in the missing glosses with tags such as xx-ERG."""
    from fstkit.igt.store import load_tagger

    _apart(file, output)
    opened = _open(file, format, encoding, tier)
    target = _format(opened, to, output)
    _write_glossed(opened, load_tagger(model).tag(opened.sentences), target, output)


@app.command()
def evaluate(
    gold: Annotated[Path, typer.Argument(help="The linguist's glosses.")],
    predicted: Annotated[Path, typer.Argument(help="The machine's glosses or tags for the same sentences.")],
    train: Annotated[list[Path] | None, typer.Option(help="A training file, for the scores by ambiguity.")] = None,
    hyphens: Annotated[bool, typer.Option("--hyphens", help="Split tags at `-` as well as at `.` and `=`.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    tags: Tags = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Score glosses: word and morpheme accuracy, and the precision, recall and accuracy of their tags."""
    from fstkit.igt import metrics, reports
    from fstkit.igt.tags import induce_inventory

    reference, guesses, training = (
        _read(paths, format, encoding, tier) for paths in ([gold], [predicted], train or [])
    )
    inventory = induce_inventory(training + reference, _corrections(tags))
    scores = metrics.evaluate(reference, guesses, inventory, training=training, separators=".=" + "-" * hyphens)
    print(json.dumps(asdict(scores), indent=2) if as_json else reports.evaluation(scores))
