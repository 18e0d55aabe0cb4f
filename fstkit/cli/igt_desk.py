"""The `fstkit igt` commands for glossing by hand, and for keeping the dictionary up with the texts."""

from pathlib import Path
from typing import Annotated

import typer

from fstkit.cli.arguments import OUTPUT_OR_PRINT, Encoding, GlossLanguage, WritingSystem, say
from fstkit.cli.igt_options import DictionaryFile, Files, From, Tiers, emit, open_dictionary, read_inputs
from fstkit.cli.outputs import Writes
from fstkit.errors import bad_input
from fstkit.files import output_format, stage

app = typer.Typer(name="igt")


@app.command()
@stage("Collecting morphs")
def entries(
    files: Files,
    dictionary: DictionaryFile = None,
    output: Annotated[Path | None, OUTPUT_OR_PRINT, Writes("tsv", "csv", "lift", "toolbox")] = None,
    language: GlossLanguage = None,
    writing_system: WritingSystem = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Write the morphs that the texts have and the dictionary lacks, as new entries."""
    from fstkit.igt.new_entries import FORMATS, new_entries, render_entries

    sentences = read_inputs(files, format, encoding, tier)
    if not any(word.segmentation and word.gloss for sentence in sentences for word in sentence.words):
        remedy = "If the file has them, name their lines with `--tier morphs=NAME` and `--tier gloss=NAME`."
        raise bad_input("no word has both morphs and glosses", remedy, files[0])
    known = open_dictionary(dictionary, sentences, language=language, writing_system=writing_system, encoding=encoding)
    found = new_entries(sentences, known)
    own = {"lift": "lift", "mdf": "toolbox"}.get(known.format if known else "", "tsv")
    emit(render_entries(found, output_format(output, FORMATS, default=own) if output else own, known), output)
    senses = sum(entry.is_new_sense for entry in found)
    say(f"Found {len(found) - senses:,} new morphs, and {senses:,} new glosses of forms that the dictionary has.")
