"""The `fstkit igt` commands for glossing by hand, and for keeping the dictionary up with the texts."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Unpack

import typer

from fstkit.cli.arguments import (
    OUTPUT_OR_PRINT,
    Encoding,
    GlossLanguage,
    Port,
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
    Tiers,
    emit,
    named_tiers,
    open_dictionary,
    read_inputs,
)
from fstkit.cli.outputs import Writes
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import bad_input
from fstkit.files import output_format, stage
from fstkit.files.progress import IDLE

app = typer.Typer(name="igt")


@app.command()
@with_recipe_options
@stage("Opening the text")
def edit(
    file: File,
    model: Annotated[Path | None, typer.Option(help="A folder from `igt train`, to start from.")] = None,
    dictionary: DictionaryFile = None,
    grammar: Annotated[str | None, typer.Option(help="A grammar whose analyses become suggestions.")] = None,
    port: Port = 8001,
    language: GlossLanguage = None,
    writing_system: WritingSystem = None,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
    **options: Unpack[RecipeOptions],
) -> None:
    """Gloss a text in a page on this computer. It learns as you go, and saves into the file itself."""
    from fstkit.igt import Adviser, Manuscript, load_glosser
    from fstkit.web.desk_server import serve_desk

    glosser = load_glosser(model) if model else None
    if model and glosser and glosser.grammar and (grammar or options):  # as in `igt gloss`, they amend the model's own
        glosser, grammar, options = load_glosser(model, grammar=grammar, **options), None, {}
    conventions = glosser.conventions if glosser else None
    text = Manuscript(file, format=format, encoding=encoding, tiers=named_tiers(tier), conventions=conventions)
    with text, ExitStack() as serving:
        adviser = Adviser(
            text,
            glosser,
            grammar=optional_language(grammar, options),
            dictionary=open_dictionary(
                dictionary, text.sentences, language=language, writing_system=writing_system, encoding=encoding
            ),
        )

        def announce(url: str) -> None:
            say(f"Gloss {text.path.name} at {url} (Ctrl+C stops the editor)")
            serving.enter_context(stage(IDLE))

        serve_desk(text, adviser, port=port, announce=announce)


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
    say(f"New morphs: {len(found) - senses:,}. New glosses of forms that the dictionary has: {senses:,}.")
