"""The command that drafts a grammar from a linguist's own data."""

from pathlib import Path
from typing import Annotated, Unpack

import typer

from fstkit.cli.arguments import OUTPUT_FOLDER, Encoding, with_recipe_options
from fstkit.cli.igt_options import Tiers, named_tiers
from fstkit.cli.outputs import Writes
from fstkit.compiler.recipes import RecipeOptions
from fstkit.files import shell_quoted

app = typer.Typer()

FROM = "The input's format, if it is told wrongly: paradigms, dictionary, or an interlinear one such as toolbox."


@app.command()
@with_recipe_options
def draft(
    files: Annotated[list[Path], typer.Argument(help="Glossed texts, paradigm tables and dictionaries, in any mix.")],
    output: Annotated[Path, OUTPUT_FOLDER, Writes(folder=True)],
    lemmas: Annotated[
        Path | None, typer.Option(help="A table of further lemmas, each with its part of speech.")
    ] = None,
    format: Annotated[str | None, typer.Option("--from", help=FROM)] = None,
    grammar: Annotated[str | None, typer.Option(help="A grammar to propose additions to. It is not changed.")] = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
    **options: Unpack[RecipeOptions],
) -> None:
    """Draft a grammar to read and correct, from glossed texts, paradigm tables and dictionaries."""
    from fstkit.draft.drafting import draft_grammar, include_of

    made = draft_grammar(
        files,
        output,
        lemmas=lemmas,
        format=format,
        grammar=grammar,
        encoding=encoding,
        tiers=named_tiers(tier),
        **options,
    )
    sketch, size = made.sketch, made.size
    if made.extends:
        print(f"{made.extends} is left as it is.")
        print(f"Proposed in {made.path}: roots {size.roots:,}, affixes {size.affixes:,}.")
    else:
        print(f"Wrote {made.path}: {size}.")
    for score in sketch.held_out[:1]:
        right, first = score.right / score.total, score.first / score.total
        print(f"Of {score.total:,} {score.what}, {right:.0%} are right, and {first:.0%} right first.")
    counts = f"questions {len(sketch.questions):,}, likely slips {len(sketch.slips):,}"
    print(f"Read {made.report}: {counts}, not explained {len(sketch.unexplained):,}.")
    if made.extends:
        place = include_of(options.get("variety", ""))
        print(f"To take the additions, correct {made.path.name} and add it to {place}.")
    else:
        print(f"Then correct the grammar, and run: fstkit check {shell_quoted(made.path)}")
