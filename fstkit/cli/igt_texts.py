"""The `fstkit igt` commands that convert, approve, clean and check texts."""

from pathlib import Path
from typing import Annotated

import typer

from fstkit.cli.arguments import OUTPUT_OR_PRINT, Encoding, assignments, say
from fstkit.cli.igt_options import (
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
    open_input,
    read_inputs,
)
from fstkit.cli.outputs import Writes
from fstkit.errors import bad_input, suggest
from fstkit.files import output_format, stage

app = typer.Typer(name="igt")


@app.command()
@stage("Converting")
def convert(
    file: File,
    to: To = None,
    output: Output = None,
    code: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROLE=CODE",
            help="For FLEx and CLDF, the language or writing system of words, gloss, translation, pos or a further "
            "gloss line: words=tww, gn=tpi.",
        ),
    ] = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Convert a file to another format, losing no sentence."""
    from fstkit.interlinear.flex_writing import with_writing_systems

    opened = open_input(file, format, encoding, tier)
    target = chosen_format(opened, to, output)
    codes = assignments(code, option="--code", example="words=tww")
    if codes and (target not in ("flextext", "cldf") or target == opened.format):
        raise bad_input("`--code` is for a new FLEx text or CLDF dataset", "Add `--to flextext` or `--to cldf`.")
    if target == opened.format and opened.document.revise:
        emit(opened.source.text, output)
    else:
        emit_sentences(opened.sentences, target, output, with_writing_systems(codes, opened.document.layout))
        if target == "flextext" and "words" not in codes:
            say("The words are in the writing system `qaa`. Give your project's with `--code words=CODE`.")


@app.command()
@stage("Approving")
def approve(
    file: File,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write a copy, and leave the file as it is."), Writes()
    ] = None,
    above: Annotated[float, typer.Option(min=0, max=1, help="Only glosses with at least this confidence.")] = 0,
    sentence: Annotated[
        list[str] | None, typer.Option(metavar="REF", help="Only the sentence with this reference.")
    ] = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Mark the machine's glosses in a file as checked, so that they are learnt from and never redone."""
    from fstkit.igt import approved
    from fstkit.interlinear.inventory import PART, PLACEHOLDER

    opened = open_input(file, format, encoding, tier)
    ids = {one.id for one in opened.sentences}
    for name in sentence or ():
        if name not in ids:
            raise bad_input(f"no sentence has the reference `{name}`", suggest(name, ids - {""}), file)
    checked = approved(opened.sentences, least=above, ids=set(sentence or ()))
    if output:
        output_format(output, ["plain" if opened.format == "text" else opened.format])
        opened.save_glossed(checked, output)
    else:
        opened.save_in_place(checked)
    pairs = (zip(old.words, new.words, strict=True) for old, new in zip(opened.sentences, checked, strict=True))
    words = [new for pair in pairs for old, new in pair if old != new]
    say(f"Approved {len(words):,} glosses in {output or file}.")
    unknown = sum(PLACEHOLDER in PART.findall(word.gloss) for word in words)
    if unknown:
        say(f"{unknown:,} of them still have `{PLACEHOLDER}` for a stem, which only you can fill in.")


@app.command()
@stage("Cleaning")
def clean(
    file: File,
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write the cleaned records to."), Writes()],
    to: To = None,
    set_aside: Annotated[Path | None, typer.Option(help="Also write the records that are set aside."), Writes()] = None,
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

    opened = open_input(file, format, encoding, tier)
    kept_format, aside_format = (chosen_format(opened, to, path) for path in (output, set_aside))
    cleaned = cleaning.clean(opened.sentences, foreign=foreign or (), corrections=corrections(tags))
    write(cleaned.kept, output, kept_format)
    if set_aside:
        write(cleaned.set_aside, set_aside, aside_format)
    print(
        reports.cleaning(cleaned), reports.consistency(consistency.check(cleaned.kept, cleaned.inventory)), sep="\n\n"
    )


@app.command()
@stage("Checking")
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
@stage("Finding the tags")
def list_tags(
    files: Files,
    output: Annotated[Path | None, OUTPUT_OR_PRINT, Writes("tsv")] = None,
    tags: Tags = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """List which parts of the glosses are taken for tags, to correct and pass back with --tags."""
    from fstkit.igt.tags import induce_inventory, list_parts

    sentences = read_inputs(files, format, encoding, tier)
    rows = list_parts(sentences, induce_inventory(sentences, corrections(tags)))
    emit("".join(f"{part}\t{kind}\t{count}\n" for part, kind, count in rows), output)


@app.command()
@stage("Delexicalising")
def delexicalise(
    file: File,
    output: Annotated[Path | None, OUTPUT_OR_PRINT, Writes("text")] = None,
    tags: Tags = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Write each sentence as tagged words, tagged lexical glosses and a tokenised translation."""
    from fstkit.igt.clean import factor
    from fstkit.interlinear.inventory import induce_inventory

    sentences = read_inputs([file], format, encoding, tier)
    inventory = induce_inventory(sentences, corrections(tags))
    emit("\n".join("\n".join(factor(sentence, inventory)) + "\n" for sentence in sentences), output)
