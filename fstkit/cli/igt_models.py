"""The `fstkit igt` commands that train, use and score glossers and taggers."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

from fstkit.cli.arguments import (
    OUTPUT_FOLDER,
    Encoding,
    GlossLanguage,
    TextOrJson,
    WritingSystem,
    optional_language,
    say,
    with_recipe_options,
)
from fstkit.cli.igt_options import (
    DictionaryFile,
    File,
    Files,
    From,
    Output,
    Tags,
    Tiers,
    To,
    chosen_format,
    corrections,
    emit,
    emit_sentences,
    open_dictionary,
    open_input,
    read_inputs,
)
from fstkit.cli.outputs import Writes
from fstkit.cli.process import without_collector
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import claim, stage

if TYPE_CHECKING:
    from fstkit.igt import Sentence
    from fstkit.interlinear.interlinear_file import InterlinearFile

app = typer.Typer(name="igt")

Model = Annotated[Path, typer.Argument(help="The folder that training made.")]
Folder = Annotated[Path, OUTPUT_FOLDER, Writes(folder=True)]
Grammar = Annotated[str | None, typer.Option(help="A grammar whose analyses become candidates.")]
Seed = Annotated[int, typer.Option(min=0, help="Fixes everything random.")]


def _write_glossed(file: "InterlinearFile", glossed: "Sequence[Sentence]", format: str, output: Path | None) -> None:
    from fstkit.interlinear.display import DOUBTFUL

    if format != file.format or not file.document.revise:
        emit_sentences(file.completed(glossed), format, output, file.conventions)
    elif output:
        file.save_glossed(glossed, output)
    else:
        emit(file.revised_text(glossed), output)
    words = (word for sentence in glossed if not sentence.has_stray_glosses for word in sentence.words)
    chances = [word.confidence for word in words if word.confidence is not None]
    say(f"Glossed {len(chances):,} words, {sum(chance < DOUBTFUL for chance in chances):,} of them doubtful.")
    stray = sum(sentence.has_stray_glosses for sentence in glossed)
    if stray:
        say(f"Left {stray:,} sentences as they were, because their glosses do not line up.")


def _say_learnt(sentences: "Sequence[Sentence]", folder: Path) -> None:
    from fstkit.igt.trusted_glosses import training_corpus

    corpus = training_corpus(sentences, may_be_empty=True)
    words = sum(bool(word.gloss) for sentence in corpus for word in sentence.words)
    say(f"Learnt from {words:,} words in {len(corpus):,} sentences, and wrote {folder}.")
    left = len(sentences) - len(corpus)
    if left:
        say(f"Left out {left:,} sentences that have no glosses of yours, or whose glosses do not line up.")


@app.command()
@with_recipe_options
@stage("Preparing the glosser")
def train(
    output: Folder,
    files: Annotated[
        list[Path] | None, typer.Argument(help="Interlinear files. With a dictionary, none is needed.")
    ] = None,
    dictionary: DictionaryFile = None,
    language: GlossLanguage = None,
    writing_system: WritingSystem = None,
    grammar: Grammar = None,
    tags: Tags = None,
    seed: Seed = 0,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
    **options: Unpack[RecipeOptions],
) -> None:
    """Train a glosser. It uses segmentation where the files have it."""
    from fstkit.igt.glosser import train_glosser
    from fstkit.igt.store import GLOSSER, model_file, save_glosser

    if not files and not dictionary:
        raise bad_input("there is nothing to learn from", "Name glossed files, or a `--dictionary`, or both.")
    claim(model_file(GLOSSER, output))
    sentences = read_inputs(files or (), format, encoding, tier)
    entries = open_dictionary(
        dictionary, sentences, language=language, writing_system=writing_system, encoding=encoding
    )
    glosser = train_glosser(
        sentences,
        corrections=corrections(tags),
        grammar=optional_language(grammar, options),
        dictionary=entries,
        seed=seed,
    )
    save_glosser(glosser, output)
    if entries:
        say(f"Took {len(glosser.listed):,} spellings and senses from {len(entries.usable):,} entries of {dictionary}.")
    _say_learnt(sentences, output)


@app.command()
@with_recipe_options
@stage("Glossing")
@without_collector()
def gloss(
    model: Model,
    file: File,
    to: To = None,
    output: Output = None,
    grammar: Annotated[str | None, typer.Option(help="Where the model's grammar is, if it has moved.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, max=32, help="How many cores to use. Default: up to 4.")] = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
    **options: Unpack[RecipeOptions],
) -> None:
    """Fill in the missing glosses, and redo earlier guesses. The output is in the input's format by default."""
    from fstkit.igt.glosser import gloss_in_parallel
    from fstkit.igt.store import load_glosser

    glosser = load_glosser(model, grammar=grammar, **options)
    opened = open_input(file, format, encoding, tier, glosser.conventions)
    target = chosen_format(opened, to, output)
    _write_glossed(opened, gloss_in_parallel(glosser, opened.sentences, jobs), target, output)


@app.command()
@stage("Preparing the tagger")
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
    from fstkit.igt.store import TAGGER, model_file, save_tagger

    claim(model_file(TAGGER, output))
    sentences = read_inputs(files, format, encoding, tier)
    model, trials = tagger.train_tagger(sentences, corrections=corrections(tags), seed=seed)
    save_tagger(model, output)
    print(reports.trials(trials), f"Chosen: {model.system}", sep="\n\n")
    _say_learnt(sentences, output)


@app.command()
@stage("Tagging")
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

    opened = open_input(file, format, encoding, tier)
    target = chosen_format(opened, to, output)
    _write_glossed(opened, load_tagger(model).tag(opened.sentences), target, output)


@app.command()
@stage("Scoring")
def evaluate(
    gold: Annotated[Path, typer.Argument(help="The linguist's glosses.")],
    predicted: Annotated[Path, typer.Argument(help="The machine's glosses or tags for the same sentences.")],
    train: Annotated[list[Path] | None, typer.Option(help="A training file, for the scores by ambiguity.")] = None,
    hyphens: Annotated[bool, typer.Option("--hyphens", help="Split tags at `-` as well as at `.` and `=`.")] = False,
    style: TextOrJson = "text",
    tags: Tags = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Score glosses: word and morpheme accuracy, and the precision, recall and accuracy of their tags."""
    from fstkit.igt import metrics, reports
    from fstkit.interlinear.inventory import induce_inventory

    reference, guesses, training = (
        read_inputs(paths, format, encoding, tier) for paths in ([gold], [predicted], train or [])
    )
    inventory = induce_inventory(training + reference, corrections(tags))
    separators = ".=-" if hyphens else ".="
    scores = metrics.evaluate(reference, guesses, inventory, training=training, separators=separators)
    print(json.dumps(asdict(scores), indent=2) if style == "json" else reports.evaluation(scores))
