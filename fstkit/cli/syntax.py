"""`fstkit syntax`: commands for treebanks and parsers."""

from pathlib import Path
from typing import Annotated

import typer

from fstkit.cli.arguments import OUTPUT, Encoding, say
from fstkit.cli.igt_options import From, Tiers, named_tiers
from fstkit.cli.outputs import Writes
from fstkit.cli.status_line import logging_stages
from fstkit.files import stage, write_text

app = typer.Typer(name="syntax")

Interlinear = Annotated[Path, typer.Argument(metavar="FILE", help="Interlinear text, in a format that `igt` reads.")]
Treebank = Annotated[Path, OUTPUT, Writes("conllu")]
LeastSure = Annotated[bool, typer.Option("--least-sure-first", help="Put the sentences most worth correcting first.")]


@app.command()
@stage("Projecting trees")
def project(
    file: Interlinear,
    english: Annotated[
        Path, typer.Option(metavar="MODEL", help="A UDPipe model for the translations, or their parses as CoNLL-U.")
    ],
    output: Treebank,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw the trees and links on a page."), Writes("html")
    ] = None,
    links: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the links, in Pharaoh format."), Writes("text")
    ] = None,
    least_sure_first: LeastSure = False,
    plain: Annotated[bool, typer.Option("--plain", help="Use the paper's direct projection, as a baseline.")] = False,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Make a treebank from glosses and translations."""
    from fstkit import syntax

    corpus = syntax.read_corpus(file, english, format=format, encoding=encoding, tiers=named_tiers(tier))
    for notice in corpus.notices:
        say(f"{file}: {notice}")
    pairs = syntax.link(corpus.pairs, plain=plain)
    trees = syntax.project_plainly(pairs) if plain else syntax.project(pairs)
    sentences = list(zip(pairs, trees, strict=True))
    if least_sure_first:
        sentences.sort(key=lambda sentence: syntax.sureness(sentence[1]))
    syntax.write_trees(output, [tree for _, tree in sentences])
    if links:
        write_text(links, "".join(syntax.pharaoh(pair.links) + "\n" for pair, _ in sentences))
    if html:
        write_text(html, syntax.picture(sentences, file.name))

    counts = syntax.count_links(pairs)
    say(f"Gloss links:       {counts.gloss_links:9,}, on {counts.gloss_linked_words / counts.words:.1%} of the words")
    say(f"Statistical links: {counts.statistical_links:9,}")
    say(f"Merged links:      {counts.merged_links:9,}, on {counts.linked_words / counts.words:.1%} of the words")
    say(f"Wrote {len(trees):,} trees with {counts.words:,} words to {output}.")


@app.command()
@stage("Collecting the translations")
def translations(
    file: Interlinear,
    output: Annotated[Path, OUTPUT, Writes("text")],
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Write the translations, a paragraph each, for a parser other than UDPipe."""
    from fstkit import igt, syntax

    texts = syntax.translations(igt.read(file, format=format, encoding=encoding, tiers=named_tiers(tier)), file)
    write_text(output, "\n\n".join(texts) + "\n")
    say(f"Wrote {len(texts):,} translations to {output}.")


@app.command()
@stage("Preparing the parser")
def train(
    treebanks: Annotated[list[Path], typer.Argument(metavar="TREEBANK...", help="CoNLL-U files with whole trees.")],
    output: Annotated[Path, OUTPUT, Writes("udpipe")],
    iterations: Annotated[int, typer.Option(min=1, max=1000, help="Passes over the treebank.")] = 10,
) -> None:
    """Train a tagger and parser."""
    from fstkit import syntax

    trees = [tree for treebank in treebanks for tree in syntax.read_treebank(treebank)]
    with logging_stages():
        syntax.train(trees, output, iterations=iterations)
    say(f"Wrote a model, trained on {len(trees):,} trees, to {output}.")


@app.command()
@stage("Parsing")
def parse(
    model: Annotated[Path, typer.Argument(metavar="MODEL", help="A UDPipe model, such as `train` makes.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Plain text, CoNLL-U or interlinear text.")],
    output: Treebank,
    least_sure_first: LeastSure = False,
    format: From = None,
    encoding: Encoding = "utf-8",
    tier: Tiers = None,
) -> None:
    """Parse text that has neither glosses nor translations."""
    from fstkit import syntax

    loaded = syntax.load(model)
    sentences = syntax.read_sentences(file, loaded, format=format, encoding=encoding, tiers=named_tiers(tier))
    trees = syntax.parse(loaded, sentences)
    syntax.write_trees(output, sorted(trees, key=syntax.sureness) if least_sure_first else trees)
    say(f"Wrote {len(trees):,} trees to {output}.")
