"""The options that the `fstkit igt` commands share, and the reading and writing that they ask for."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fstkit.cli.arguments import OUTPUT_OR_PRINT, assignments, say
from fstkit.cli.outputs import Writes
from fstkit.errors import bad_input
from fstkit.files import claim, output_format, stage, write_text

if TYPE_CHECKING:
    from fstkit.dictionaries import Dictionary
    from fstkit.igt import Sentence
    from fstkit.interlinear.conventions import Conventions
    from fstkit.interlinear.interlinear_file import InterlinearFile

File = Annotated[Path, typer.Argument(help="An interlinear file.")]
Files = Annotated[list[Path], typer.Argument(help="Interlinear files.")]
Output = Annotated[Path | None, OUTPUT_OR_PRINT, Writes(or_folder=True)]
From = Annotated[
    str | None,
    typer.Option(
        "--from",
        help="The input's format: toolbox, flextext, elan, sigmorphon, csv, tsv, conllu, jsonl, pangloss, xigt, "
        "latex, plain or text.",
    ),
]
To = Annotated[
    str | None,
    typer.Option(
        "--to",
        help="The format to convert to: toolbox, flextext, elan, sigmorphon, csv, tsv, cldf, conllu, jsonl, plain, "
        "html, latex, expex or docx. The default goes by the output's name, or else is the input's.",
    ),
]
Tiers = Annotated[
    list[str] | None,
    typer.Option(
        "--tier",
        metavar="ROLE=NAME",
        help="The marker, tier or column for a role: id, text, words, morphs, gloss, pos or translation.",
    ),
]
Tags = Annotated[Path | None, typer.Option("--tags", help="A corrected list from `fstkit igt tags`.")]
DictionaryFile = Annotated[
    Path | None, typer.Option("--dictionary", help="The project's dictionary, in LIFT, Toolbox or a spreadsheet.")
]


def named_tiers(options: list[str] | None) -> dict[str, str]:
    tiers = assignments(options, option="--tier", example="gloss=ge")
    return {role.lower(): name for role, name in tiers.items()}


def open_input(
    path: Path, format: str | None, encoding: str, tiers: list[str] | None, conventions: "Conventions | None" = None
) -> "InterlinearFile":
    from fstkit.igt import open_file

    with stage(f"Reading {path.name}"):
        file = open_file(path, format=format, encoding=encoding, tiers=named_tiers(tiers), conventions=conventions)
    for notice in file.document.notices:
        say(f"{path}: {notice}")
    uneven = [sentence.source for sentence in file.sentences if not sentence.lined_up]
    if uneven:
        say(f"{uneven[0]}: the lines of this sentence do not line up ({len(uneven)} such); see `fstkit igt check`")
    return file


def read_inputs(paths: Iterable[Path], format: str | None, encoding: str, tiers: list[str] | None) -> "list[Sentence]":
    return [sentence for path in paths for sentence in open_input(path, format, encoding, tiers).sentences]


def open_dictionary(
    path: Path | None, texts: "Iterable[Sentence]", *, language: str | None, writing_system: str | None, encoding: str
) -> "Dictionary | None":
    """Read a dictionary, if there is one. Its glosses are by default in the language that the texts' are in."""
    from fstkit.dictionaries import dictionary_format, read_dictionary
    from fstkit.igt.glosser.listed import likeliest_language

    if not path:
        if language or writing_system:
            raise bad_input("`--language` and `--writing-system` are for a dictionary", "Add `--dictionary FILE`.")
        return None
    with stage(f"Reading {path.name}"):
        encoding = "utf-8" if dictionary_format(path) == "lift" else encoding
        dictionary = read_dictionary(path, language=language, writing_system=writing_system, encoding=encoding)
    if not language:
        dictionary.language = likeliest_language(dictionary, {word.gloss for one in texts for word in one.words})
    return dictionary


def corrections(path: Path | None) -> dict[str, bool]:
    from fstkit.igt.tags import read_corrections

    return read_corrections(path) if path else {}


def emit(text: str, output: Path | None) -> None:
    if output:
        write_text(output, text)
    else:
        sys.stdout.write(text)


def emit_sentences(
    sentences: "Sequence[Sentence]", format: str, output: Path | None, conventions: "Conventions | None" = None
) -> None:
    from fstkit.igt import render, write

    if output:
        write(sentences, output, format, conventions=conventions)
    else:
        emit(render(sentences, format, conventions=conventions), None)


def chosen_format(file: "InterlinearFile", to: str | None, output: Path | None) -> str:
    """Return the format that was asked for, or else the one that the output's name says, or else the input's."""
    from fstkit.interlinear.cldf import dataset_paths, is_metadata
    from fstkit.interlinear.interlinear_file import WRITTEN, format_for, format_name

    asked = format_name(to) if to else None
    own = {"text": "plain", "pangloss": "toolbox", "xigt": "toolbox"}.get(file.format, file.format)
    if not output:
        if asked == "docx":
            raise bad_input("a Word document cannot be printed", "Name a file for it: `-o examples.docx`.")
        return asked or own
    named = "cldf" if is_metadata(output) else format_for(output)
    if named == "latex" and own == "expex":
        named = own
    offered = [name for name in WRITTEN if name != "cldf" or named == name]
    format = output_format(output, offered, asked=asked, default=named or own)
    claim(*(dataset_paths(output) if format == "cldf" else [output]))
    return format
