"""Commands that make training pairs, one for each stage of `bootstrap`."""

import sys
from pathlib import Path
from typing import Annotated, Literal, Unpack

import typer
from typer import Argument, Option

import fstkit
from fstkit.cli.arguments import (
    OUTPUT,
    OUTPUT_FOLDER,
    OUTPUT_OR_PRINT,
    GrammarArgument,
    Seed,
    Statistics,
    Templates,
    limit_option,
    say,
    warn,
    with_recipe_options,
)
from fstkit.cli.outputs import Writes
from fstkit.cli.text_input import CORPUS_HELP, with_reading_options
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import claim, stage

app = typer.Typer()

Pairs = Annotated[Path, Argument(help="A file of pairs.")]
NewPairs = Annotated[Path, OUTPUT, Writes("tsv")]
Share = Annotated[float, Option(min=0, max=1, help="The share of the pairs to work on.")]


@app.command()
@with_recipe_options
@stage("Counting")
def count(grammar: GrammarArgument, **options: Unpack[RecipeOptions]) -> None:
    """Count a grammar's paths exactly."""
    from generator.counting import count_paths

    paths = count_paths(fstkit.load(grammar, **options))
    print("infinite" if paths is None else paths)


@app.command()
@with_reading_options
@with_recipe_options
@stage("Sampling")
def sample(
    grammar: GrammarArgument,
    number: Annotated[int, Option("--limit", "-n", help="How many pairs to write, if there are so many.")],
    output: Annotated[Path | None, OUTPUT_OR_PRINT, Writes("tsv")] = None,
    seed: Seed = 0,
    shard: Annotated[str, Option(metavar="I/K", help="Shards of one seed have no word in common.")] = "1/1",
    fill: Annotated[float, Option(help="The chance that an optional slot is filled.")] = 0.3,
    ids: Annotated[bool, Option("--ids", help="Add a column of morph ids, which later stages read faster.")] = False,
    corpus: Annotated[Path | None, Option(help=CORPUS_HELP)] = None,
    **options: Unpack[RecipeOptions],
) -> None:
    """Write distinct random pairs: word, gloss line and tag string. A corpus makes them look like its words."""
    from generator.sampling import UNSTEERED, steering_by, write_sample

    index, _, total = shard.partition("/")
    if not (index.isdecimal() and total.isdecimal()):
        raise bad_input(f"`{shard}` is not a shard", "Write `2/8` for the second of eight.")
    language = fstkit.open_language(grammar, **options)
    machine = language.machine
    if machine.is_imported:
        warn(machine.warnings)
    part = int(index), int(total)
    steering = steering_by(language, fstkit.read_types(machine, corpus)) if corpus else UNSTEERED
    target = output or sys.stdout.buffer
    written = write_sample(machine, number, target, seed=seed, fill=fill, shard=part, ids=ids, steering=steering)
    if written < number:
        say(f"{'The grammar' if part[1] == 1 else 'This shard'} has no more pairs than these {written:,}.")


@app.command()
@with_recipe_options
@stage("Splitting")
def split(
    grammar: GrammarArgument,
    pairs: Pairs,
    output: Annotated[Path, OUTPUT_FOLDER, Writes(folder=True)],
    by_root: Annotated[bool, Option("--by-root", help="Keep each root to one part.")] = False,
    parallel: Annotated[bool, Option("--parallel", help="Also write tokens for Marian or fairseq.")] = False,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Divide pairs 80/10/10 into train.tsv, dev.tsv and test.tsv, with no word in two parts."""
    from generator import splitting
    from generator.training_pairs import read_pairs

    claim(*splitting.split_files(output, parallel=parallel))
    machine = fstkit.load(grammar, **options)
    parted = splitting.split(machine, read_pairs(machine, pairs), seed=seed, by_root=by_root)
    splitting.write_split(machine, parted, output, parallel=parallel)
    say(", ".join(f"{name} {len(part):,}" for name, part in parted._asdict().items()))
    if not all(parted):
        warn(["a part is empty: there are too few roots or words to divide. Try another `--seed`."])


@app.command()
@with_recipe_options
@stage("Reduplicating")
def hallucinate(
    grammar: GrammarArgument,
    pairs: Pairs,
    output: NewPairs,
    share: Share = 0.08,
    match: Annotated[Literal["longest", "any"], Option(help="Which of the templates that fit to use.")] = "longest",
    templates: Templates = None,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Add reduplicated copies of some pairs."""
    from generator import hallucination
    from generator.training_pairs import read_pairs, write_pairs

    language = fstkit.open_language(grammar, **options)
    given = read_pairs(language.machine, pairs)
    longest = match == "longest"
    more = hallucination.hallucinate(language, given, share=share, seed=seed, longest=longest, templates=templates)
    write_pairs([*given, *more], output)
    say(f"Added {len(more):,} reduplicated pairs to {len(given):,}.")
    if not (templates or language.copying_slots):
        say("That needs an optional slot of reduplicants, or `--templates` for a compiled transducer.")


@app.command()
@with_recipe_options
@stage("Inventing morphs")
def invent(
    grammar: GrammarArgument,
    pairs: Pairs,
    output: NewPairs,
    share: Share = 0.3,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Replace a root or noun in some pairs by an invented one."""
    from generator import invention
    from generator.training_pairs import read_pairs, write_pairs

    language = fstkit.open_language(grammar, **options)
    write_pairs(invention.invent(language, read_pairs(language.machine, pairs), share=share, seed=seed), output)


@app.command()
@with_reading_options
@with_recipe_options
@stage("Counting")
def statistics(
    grammar: GrammarArgument,
    corpus: Annotated[Path, Argument(help=CORPUS_HELP)],
    output: Annotated[Path, OUTPUT, Writes("json")],
    guesses: Annotated[bool, Option(help="Also fit how to guess.")] = True,
    **options: Unpack[RecipeOptions],
) -> None:
    """Count the tags and morphs in the words of a corpus that the grammar analyses."""
    from fstkit.analyzer.corpus import read_types
    from fstkit.analyzer.learning import learn
    from fstkit.analyzer.statistics import save_statistics

    language = fstkit.open_language(grammar, **options)
    save_statistics(learn(language, read_types(language.machine, corpus), guess=guesses), output)


@app.command()
@with_recipe_options
@stage("Resampling")
def resample(
    grammar: GrammarArgument,
    pairs: Pairs,
    output: NewPairs,
    counts: Statistics = None,
    number: Annotated[
        int | None, limit_option("How many pairs to write. The default is as many as were given.", most=10**8)
    ] = None,
    buckets: Annotated[int, Option(min=1, max=10**8, help="How many ranks of frequency there are.")] = 100,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Draw pairs by Zipf's law, so that likely sequences of tags are frequent."""
    from fstkit.analyzer.statistics import load_statistics, shipped_statistics
    from generator import zipf
    from generator.training_pairs import read_pairs, write_pairs

    language = fstkit.open_language(grammar, **options)
    tags = (load_statistics(counts) if counts else shipped_statistics(language)).tags
    if not tags:
        raise bad_input("there are no tag statistics", "Make them with `fstkit statistics`, and give `--statistics`.")
    given = read_pairs(language.machine, pairs)
    write_pairs(zipf.resample(language, given, tags, number or len(given), seed=seed, buckets=buckets), output)
