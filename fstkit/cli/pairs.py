"""Commands that make training pairs, one for each stage of `bootstrap`."""

import sys
from pathlib import Path
from typing import Annotated, Literal, Unpack

import typer
from typer import Argument, Option

import fstkit
from fstkit.cli.arguments import (
    GrammarArgument,
    Output,
    Seed,
    Templates,
    refuse_overwriting,
    say,
    warn,
    with_recipe_options,
)
from fstkit.cli.text_input import CORPUS_HELP, with_reading_options
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input

app = typer.Typer()

Pairs = Annotated[Path, Argument(help="A file of pairs.")]
Share = Annotated[float, Option(min=0, max=1, help="The share of the pairs to work on.")]


@app.command()
@with_recipe_options
def count(grammar: GrammarArgument, **options: Unpack[RecipeOptions]) -> None:
    """Count a grammar's paths exactly."""
    from generator.counting import count_paths

    paths = count_paths(fstkit.load(grammar, **options))
    print("infinite" if paths is None else paths)


@app.command()
@with_recipe_options
def sample(
    grammar: GrammarArgument,
    number: Annotated[int, Option("-n", "--number", help="How many pairs.")],
    output: Annotated[Path | None, Option("--output", "-o", help="The default is standard output.")] = None,
    seed: Seed = 0,
    shard: Annotated[str, Option(metavar="I/K", help="Shards of one seed have no word in common.")] = "1/1",
    fill: Annotated[float, Option(help="The chance that an optional slot is filled.")] = 0.3,
    ids: Annotated[bool, Option("--ids", help="Add a column of morph ids, which later stages read faster.")] = False,
    **options: Unpack[RecipeOptions],
) -> None:
    """Write distinct random pairs: word, gloss line and tag string."""
    from generator.counting import count_paths
    from generator.sampling import MAX_SYMBOLS, write_sample

    index, _, total = shard.partition("/")
    if not (index.isdecimal() and total.isdecimal()):
        raise bad_input(f"`{shard}` is not a shard", "Write `2/8` for the second of eight.")
    language = fstkit.open_language(grammar, **options)
    machine = language.machine
    warn(machine.warnings if machine.is_imported else ())
    if output:
        refuse_overwriting(output, *language.files)
    part = int(index), int(total)
    written = write_sample(machine, number, output or sys.stdout.buffer, seed=seed, fill=fill, shard=part, ids=ids)
    if written < number:
        bound = f" of up to {MAX_SYMBOLS} letters and tags" if count_paths(machine) is None else ""
        say(f"{'The grammar' if part[1] == 1 else 'This shard'} has no more pairs{bound} than these {written:,}.")


@app.command()
@with_recipe_options
def split(
    grammar: GrammarArgument,
    pairs: Pairs,
    output: Annotated[Path, Option("--output", "-o", help="The folder for train.tsv, dev.tsv and test.tsv.")],
    by_root: Annotated[bool, Option("--by-root", help="Keep each root to one part.")] = False,
    parallel: Annotated[bool, Option("--parallel", help="Also write tokens for Marian or fairseq.")] = False,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Divide pairs 80/10/10, with no word in two parts."""
    from generator import splitting
    from generator.pairs import read_pairs

    machine = fstkit.load(grammar, **options)
    for name in splitting.Split._fields:
        refuse_overwriting(output / f"{name}.tsv", pairs)
    parted = splitting.split(machine, read_pairs(machine, pairs), seed=seed, by_root=by_root)
    splitting.write_split(machine, parted, output, parallel=parallel)
    say(", ".join(f"{name} {len(part):,}" for name, part in parted._asdict().items()))
    warn(["a part is empty: there are too few roots or words to divide. Try another `--seed`."] * (not all(parted)))


@app.command()
@with_recipe_options
def hallucinate(
    grammar: GrammarArgument,
    pairs: Pairs,
    output: Output,
    share: Share = 0.08,
    match: Annotated[Literal["longest", "any"], Option(help="Which of the templates that fit to use.")] = "longest",
    templates: Templates = None,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Add reduplicated copies of some pairs."""
    from generator import hallucination
    from generator.pairs import read_pairs, write_pairs

    language = fstkit.open_language(grammar, **options)
    refuse_overwriting(output, pairs, templates, *language.files)
    given = read_pairs(language.machine, pairs)
    longest = match == "longest"
    more = hallucination.hallucinate(language, given, share=share, seed=seed, longest=longest, templates=templates)
    write_pairs([*given, *more], output)
    say(f"Added {len(more):,} reduplicated pairs to {len(given):,}.")
    if not (templates or language.copying_slots):
        say("That needs an optional slot of reduplicants, or `--templates` for a compiled transducer.")


@app.command()
@with_recipe_options
def invent(
    grammar: GrammarArgument,
    pairs: Pairs,
    output: Output,
    share: Share = 0.3,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Replace a root or noun in some pairs by an invented one."""
    from generator import invention
    from generator.pairs import read_pairs, write_pairs

    language = fstkit.open_language(grammar, **options)
    refuse_overwriting(output, pairs, *language.files)
    write_pairs(invention.invent(language, read_pairs(language.machine, pairs), share=share, seed=seed), output)


@app.command()
@with_reading_options
@with_recipe_options
def statistics(
    grammar: GrammarArgument,
    corpus: Annotated[Path, Argument(help=CORPUS_HELP)],
    output: Output,
    guesses: Annotated[bool, Option(help="Also weigh guesses, which stores the words that the grammar lacks.")] = True,
    **options: Unpack[RecipeOptions],
) -> None:
    """Count the tags and morphs in the words of a corpus that the grammar analyses."""
    from fstkit.analyzer.corpus import read_types
    from fstkit.analyzer.learning import learn
    from fstkit.analyzer.statistics import save_statistics

    language = fstkit.open_language(grammar, **options)
    refuse_overwriting(output, corpus, *language.files)
    save_statistics(learn(language, read_types(language.machine, corpus), guess=guesses), output)


@app.command()
@with_recipe_options
def resample(
    grammar: GrammarArgument,
    pairs: Pairs,
    output: Output,
    counts: Annotated[Path | None, Option("--statistics", help="The default lies beside the grammar.")] = None,
    number: Annotated[int | None, Option("-n", "--number", min=1, max=10**8, help="Default: as many as given.")] = None,
    buckets: Annotated[int, Option(min=1, max=10**8)] = 100,
    seed: Seed = 0,
    **options: Unpack[RecipeOptions],
) -> None:
    """Draw pairs by Zipf's law, so that likely sequences of tags are frequent."""
    from fstkit.analyzer.statistics import load_statistics, shipped_statistics
    from generator import zipf
    from generator.pairs import read_pairs, write_pairs

    language = fstkit.open_language(grammar, **options)
    refuse_overwriting(output, pairs, counts, *language.files)
    if not (tags := (load_statistics(counts) if counts else shipped_statistics(language)).tags):
        raise bad_input("there are no tag statistics", "Make them with `fstkit statistics`, and give `--statistics`.")
    given = read_pairs(language.machine, pairs)
    write_pairs(zipf.resample(language, given, tags, number or len(given), seed=seed, buckets=buckets), output)
