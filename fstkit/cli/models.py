"""Commands that train, score and use a bootstrapped model."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, Unpack

import typer
from typer import Argument, Option

import fstkit
from fstkit.cli.arguments import GrammarArgument, Model, Only, Seed, Templates, Threshold, say, with_recipe_options
from fstkit.cli.text_input import CORPUS_HELP, with_reading_options
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import write_text

app = typer.Typer()

Folder = Annotated[Path, Option("--output", "-o", help="The model's folder.")]
Preset = Annotated[
    Literal["labeller", "encoder-decoder", "paper"] | None,
    Option(help="The model. The default is the labeller, or the encoder-decoder for a compiled transducer."),
]
Examples = Annotated[int | None, Option(min=1, help="Train on this many examples.")]
Minutes = Annotated[float | None, Option(min=0.001, help="Train for this long instead.")]


@contextmanager
def _progress() -> Iterator[Callable[[str, float], None]]:
    """Show a bar on a terminal, and otherwise a line for each stage and each tenth of it."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    shown: set[tuple[str, int]] = set()
    with Progress(console=console, disable=not console.is_terminal, transient=True) as bar:
        task = bar.add_task("", total=1)

        def report(stage: str, done: float) -> None:
            bar.update(task, description=stage, completed=done)
            if not console.is_terminal and (stage, tenth := int(10 * done)) not in shown:
                shown.add((stage, tenth))
                say(f"{stage}: {10 * tenth}%" if tenth else stage)

        yield report


@app.command()
@with_reading_options
@with_recipe_options
def bootstrap(
    grammar: GrammarArgument,
    output: Folder,
    corpus: Annotated[Path | None, Option(help=CORPUS_HELP)] = None,
    quick: Annotated[bool, Option("--quick", help="Train a rough model in about a minute.")] = False,
    confirmed: Annotated[Path | None, Option(help="`word<TAB>gloss line` analyses that you have checked.")] = None,
    preset: Preset = None,
    examples: Examples = None,
    minutes: Minutes = None,
    templates: Templates = None,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Sample, hallucinate, resample and train. After an interruption, the same command goes on."""
    from generator import bootstrap as stages

    plan = stages.QUICK if quick else stages.PAPER if preset == "paper" else stages.Plan()
    plan = replace(plan, preset=preset, examples=examples or plan.examples, minutes=minutes)
    language = fstkit.open_language(grammar, **options)
    with _progress() as report:
        outcome = stages.bootstrap(
            language,
            output,
            corpus=corpus,
            confirmed=confirmed,
            templates=templates,
            plan=plan,
            seed=seed,
            report=report,
        )
    say(f"Sampled {outcome.pairs:,} pairs and trained on {outcome.examples:,} examples. The model is in {output}.")
    if outcome.exact is not None:
        say(f"It reads {outcome.exact:.1%} of held-out sampled words as the grammar does.")


@app.command()
@with_recipe_options
def train(
    grammar: GrammarArgument,
    pairs: Annotated[Path, Argument(help="The pairs to train on.")],
    dev: Annotated[Path, Option(help="Held-out pairs, for early stopping.")],
    output: Folder,
    counts: Annotated[Path | None, Option("--statistics", help="The default lies beside the grammar.")] = None,
    preset: Preset = None,
    examples: Examples = None,
    minutes: Minutes = None,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Train a model on files of pairs."""
    from fstkit.neural.extra import require_torch

    require_torch()
    from fstkit.analyzer.statistics import load_statistics, shipped_statistics
    from generator import training
    from generator.bootstrap import Plan
    from generator.pairs import read_pairs

    language = fstkit.open_language(grammar, **options)
    statistics = load_statistics(counts) if counts else shipped_statistics(language)
    given, held_out = (read_pairs(language.machine, path) for path in (pairs, dev))
    settings = Plan(preset, examples=examples).settings(language)
    with _progress() as report:
        training.train(
            language, given, held_out, statistics, output, settings, seed=seed, minutes=minutes, report=report
        )


@app.command()
@with_recipe_options
def evaluate(
    grammar: GrammarArgument,
    gold: Annotated[Path, Argument(help="UniMorph, or `word<TAB>gloss line`.")],
    model: Model = None,
    only: Only = None,
    threshold: Threshold = 0.0,
    errors: Annotated[bool, Option("--errors", help="List the words that are wrong.")] = False,
    style: Annotated[Literal["text", "json"], Option("--format", "-f")] = "text",
    **options: Unpack[RecipeOptions],
) -> None:
    """Score the best analyses against gold ones, up to syncretism, with 95% intervals."""
    from fstkit.cli.words import analyzer_for
    from generator import scoring
    from generator.gold import read_gold

    language = fstkit.open_language(grammar, **options)
    answers = read_gold(language.machine, gold)
    analyzer = analyzer_for(language, model, only=only, threshold=threshold)
    scores = scoring.evaluate(language, answers, analyzer.analyze_many)
    if style == "json":
        figures = {name: figure._asdict() for name, figure in scores.figures.items() if figure.basis != "0/0"}
        misses = [miss._asdict() for miss in scores.misses]
        print(json.dumps(figures | {"errors": scores.errors, "misses": misses}, ensure_ascii=False))
        return
    for name, figure in scores.figures.items():
        print(f"{name:<25}{figure!s:>20}   {figure.basis}")
    for kind, number in scores.errors.most_common():
        print(f"error: {kind:<30}{number:>8}   {number / len(scores.misses):.0%} of errors")
    for miss in scores.misses if errors else ():
        print(*miss, sep="\t")


@app.command()
@with_reading_options
@with_recipe_options
def discover(
    grammar: GrammarArgument,
    corpus: Annotated[Path, Argument(help=CORPUS_HELP)],
    model: Annotated[Path, Option(help="The folder that `bootstrap` wrote.")],
    output: Annotated[Path, Option("--output", "-o", help="A new YAML file.")],
    top: Annotated[int, Option(min=1, help="The most entries to propose.")] = 200,
    **options: Unpack[RecipeOptions],
) -> None:
    """Propose the roots and nouns that the lexicon seems to lack."""
    from fstkit.analyzer import discovery
    from fstkit.analyzer.combined import load_analyzer
    from fstkit.analyzer.corpus import read_types

    if output.is_file():
        raise bad_input("this file exists, and may hold your edits", "Name a new file.", output)
    analyzer = load_analyzer(grammar, model, **options)
    found = discovery.discover(analyzer, read_types(analyzer.machine, corpus))
    new, listed = ([proposal for proposal in found if proposal.is_listed == kind][:top] for kind in (False, True))
    write_text(output, discovery.as_lexicon(analyzer.language.grammar, new + listed))
    say(f"Proposed {len(new):,} entries in {output}.")
