"""Commands that train, score and use a bootstrapped model."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, Unpack

import typer
from typer import Argument, Option

import fstkit
from fstkit.analyzer.model_folder import claim_model
from fstkit.cli.arguments import (
    MODEL,
    OUTPUT,
    OUTPUT_FOLDER,
    Context,
    GrammarArgument,
    Model,
    Only,
    Seed,
    Statistics,
    Templates,
    TextOrJson,
    Threshold,
    limit_option,
    print_json,
    say,
    with_recipe_options,
)
from fstkit.cli.outputs import Writes
from fstkit.cli.status_line import logging_stages
from fstkit.cli.text_input import CORPUS_HELP, with_reading_options
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import output_format, stage, write_text

app = typer.Typer()

Folder = Annotated[Path, OUTPUT_FOLDER, Writes(folder=True)]
Preset = Annotated[
    Literal["labeller", "encoder-decoder", "paper"] | None,
    Option(help="The model. The default is the labeller, or the encoder-decoder for a compiled transducer."),
]
Examples = Annotated[int | None, Option(min=1, help="Train on this many examples.")]
Minutes = Annotated[float | None, Option(min=0.001, help="Train for this long instead.")]


@app.command()
@with_reading_options
@with_recipe_options
@stage("Preparing the model")
def bootstrap(
    grammar: GrammarArgument,
    output: Folder,
    corpus: Annotated[Path | None, Option(help=CORPUS_HELP)] = None,
    quick: Annotated[bool, Option("--quick", help="Train a rough model in about a minute.")] = False,
    confirmed: Annotated[Path | None, Option(help="`word<TAB>gloss line` analyses that you have checked.")] = None,
    zipf: Annotated[
        bool, Option("--zipf", help="Walk without the corpus and resample by Zipf's law, as Lane and Bird do.")
    ] = False,
    preset: Preset = None,
    examples: Examples = None,
    minutes: Minutes = None,
    templates: Templates = None,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Sample, fit a guesser, train, and score held-out lemmas. After an interruption, the same command goes on."""
    claim_model(output)
    from generator import bootstrap as stages

    plan = stages.PAPER if preset == "paper" else stages.Plan()
    if quick:
        plan = stages.QUICK
    plan = replace(plan, preset=preset, examples=examples or plan.examples, minutes=minutes)
    if zipf:
        plan = replace(plan, steered=False)
    language = fstkit.open_language(grammar, **options)
    with logging_stages():
        outcome = stages.bootstrap_model(
            language, output, corpus=corpus, confirmed=confirmed, templates=templates, plan=plan, seed=seed
        )
    say(f"Sampled {outcome.pairs:,} pairs and trained on {outcome.examples:,} examples. The model is in {output}.")
    if outcome.forecast:
        say(str(outcome.forecast))
    elif outcome.exact is not None:
        say(f"It reads {outcome.exact:.1%} of held-out sampled words as the grammar does. Real words are harder.")


@app.command()
@with_recipe_options
@stage("Preparing the model")
def train(
    grammar: GrammarArgument,
    pairs: Annotated[Path, Argument(help="The pairs to train on.")],
    dev: Annotated[Path, Option(help="Held-out pairs, for early stopping.")],
    output: Folder,
    counts: Statistics = None,
    preset: Preset = None,
    examples: Examples = None,
    minutes: Minutes = None,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Train a model on files of pairs."""
    from fstkit.neural.requirements import require_torch

    require_torch()
    claim_model(output)
    from fstkit.analyzer.statistics import load_statistics, shipped_statistics
    from generator import training
    from generator.bootstrap import Plan
    from generator.training_pairs import read_pairs

    language = fstkit.open_language(grammar, **options)
    statistics = load_statistics(counts) if counts else shipped_statistics(language)
    given, held_out = (read_pairs(language.machine, path) for path in (pairs, dev))
    settings = Plan(preset, examples=examples).settings(language)
    with logging_stages():
        training.train(language, given, held_out, statistics, output, settings, seed=seed, minutes=minutes)


@app.command()
@with_recipe_options
@stage("Scoring")
def evaluate(
    grammar: GrammarArgument,
    gold: Annotated[Path, Argument(help="UniMorph, or `word<TAB>gloss line`.")],
    model: Model = None,
    only: Only = None,
    threshold: Threshold = None,
    context: Context = None,
    errors: Annotated[bool, Option("--errors", help="List the words that are wrong.")] = False,
    generate: Annotated[bool, Option("--generate", help="Score the words generated for a UniMorph table.")] = False,
    style: TextOrJson = "text",
    **options: Unpack[RecipeOptions],
) -> None:
    """Score the best analyses against gold ones, up to syncretism, with 95% intervals."""
    from fstkit.cli.words import analyzer_for
    from generator import scoring
    from generator.generation_scores import evaluate_generation
    from generator.gold import read_gold

    if generate and (model or only or threshold or context):
        raise bad_input(
            "only the grammar generates words", "Leave out `--model`, `--only`, `--threshold` and `--corpus`."
        )
    language = fstkit.open_language(grammar, **options)
    if generate:
        scores = evaluate_generation(language, gold)
    else:
        answers = read_gold(language.machine, gold)
        analyzer = analyzer_for(language, model, only=only, threshold=threshold, corpus=context)
        scores = scoring.evaluate(language, answers, analyzer.analyze_many)
    if style == "json":
        print_json(scores.as_json())
    else:
        print(scores.as_text(misses=errors))


@app.command()
@with_reading_options
@with_recipe_options
@stage("Looking for new entries")
def discover(
    grammar: GrammarArgument,
    corpus: Annotated[Path, Argument(help=CORPUS_HELP)],
    model: Annotated[Path, MODEL],
    output: Annotated[Path, OUTPUT, Writes("yaml", "lexc", "dix")],
    limit: Annotated[int, limit_option("How many entries to propose at most.")] = 200,
    like: Annotated[
        Path | None, Option(help="A transducer's lexc or dix lexicon, whose entries the new ones copy.")
    ] = None,
    **options: Unpack[RecipeOptions],
) -> None:
    """Propose the entries that the lexicon seems to lack: as YAML, or for a transducer as lexc or dix."""
    from fstkit.analyzer.discovery import as_lexicon
    from fstkit.analyzer.source_entries import as_source_entries, source_format

    analyzer = fstkit.load_analyzer(grammar, model, **options)
    is_imported = analyzer.machine.is_imported
    if is_imported:
        style = source_format(output, like)
    elif like:
        raise bad_input("`--like` is for a compiled transducer", "Leave it out: a YAML grammar names its classes.")
    else:
        output_format(output, ("yaml",))
    found = fstkit.discover(analyzer, fstkit.read_types(analyzer.machine, corpus), limit=limit)
    if is_imported:
        write_text(output, as_source_entries(analyzer, found, style, like))
    else:
        write_text(output, as_lexicon(analyzer.language.grammar, found))
    say(f"Proposed {sum(not proposal.is_listed for proposal in found):,} entries in {output}.")
