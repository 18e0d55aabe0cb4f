"""The `fstkit igt` commands that convert, clean and check texts."""

from pathlib import Path
from typing import Annotated

import typer

from fstkit.cli.igt_options import (
    Encoding,
    File,
    Files,
    From,
    Output,
    Tags,
    Tiers,
    To,
    corrections,
    emit,
    keep_apart,
    open_input,
    output_format,
    read_inputs,
)

app = typer.Typer()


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

    keep_apart(file, output)
    opened = open_input(file, format, encoding, tier)
    target = output_format(opened, to, output)
    emit(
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

    keep_apart(file, output, set_aside)
    opened = open_input(file, format, encoding, tier)
    cleaned = cleaning.clean(opened.sentences, foreign=foreign or (), corrections=corrections(tags))
    write(cleaned.kept, output, output_format(opened, to, output))
    if set_aside:
        write(cleaned.set_aside, set_aside, output_format(opened, to, set_aside))
    print(
        reports.cleaning(cleaned), reports.consistency(consistency.check(cleaned.kept, cleaned.inventory)), sep="\n\n"
    )


@app.command()
def check(
    files: Files, tags: Tags = None, format: From = None, encoding: Encoding = "utf-8", tier: Tiers = None
) -> None:
    """List morphs with several glosses, near-duplicate tags and uneven lines. Uneven lines give status 1."""
    from fstkit.igt import consistency, reports
    from fstkit.interlinear.inventory import induce_inventory

    sentences = read_inputs(files, format, encoding, tier)
    found = consistency.check(sentences, induce_inventory(sentences, corrections(tags)))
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
        keep_apart(file, output)
    sentences = read_inputs(files, format, encoding, tier)
    rows = list_parts(sentences, induce_inventory(sentences, corrections(tags)))
    emit("".join(f"{part}\t{kind}\t{count}\n" for part, kind, count in rows), output)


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
    from fstkit.interlinear.inventory import induce_inventory

    keep_apart(file, output)
    sentences = read_inputs([file], format, encoding, tier)
    inventory = induce_inventory(sentences, corrections(tags))
    emit("\n".join("\n".join(factor(sentence, inventory)) + "\n" for sentence in sentences), output)
