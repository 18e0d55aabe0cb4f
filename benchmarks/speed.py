"""Time fstkit beside foma, HFST and lttoolbox, as whole commands, and check that their answers agree."""

import argparse
import os
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import large_grammars
from large_lexicons import write_grammars
from lookups import Lookups
from timing import FSTKIT, agreed, heading, median, row, timed
from word_lists import peer_answers, rows, saved, sentences

import fstkit
from generator.sampling import sample as sample_pairs

COMPARED = 20_000
LOOKUP_PARTS = ("formats", "text", "imported", "cree", "basque", "turkish", "inflect", "suggest")
PARTS = ("start", *LOOKUP_PARTS, "memory", "sample", "build", "hard")


def own_answers(machine, words):
    return {(analysis.word, analysis.ids) for found in machine.analyze_many(words) for analysis in found}


def start(folder):
    heading("Kunwinjku, median of 9", "fstkit")
    row("`build`", median(9, FSTKIT, "build", "kunwinjku"))
    row("`analyze`, one word", median(9, FSTKIT, "analyze", "kunwinjku", "karridjalbebbehni"))


def sample(lookups):
    folder, size = lookups.folder, 3 * lookups.settings.words
    out, script, machine = folder / "pairs.tsv", folder / "random.script", fstkit.load("kunwinjku")
    timed(FSTKIT, "sample", "kunwinjku", "-n", 1, "-o", out)
    heading(f"`sample`, {size:,} pairs", "Time", "Distinct", "Distinct pairs/s", "fstkit's speed", "Answers")
    ours = median(3, FSTKIT, "sample", "kunwinjku", "-n", size, "-o", out)
    distinct = len({hash(tuple(cells)) for cells in rows(out)})
    some = {tuple(cells) for cells in islice(rows(out), 0, None, max(size // COMPARED, 1))}
    valid = {(a.word, a.gloss, a.tags) for found in machine.analyze_many(word for word, *_ in some) for a in found}
    rate = distinct / ours.wall
    row("fstkit", ours, f"{distinct:,}", f"{rate:,.0f}", "", agreed(some <= valid))

    # foma prints a hundred pairs a command.
    script.write_text(f"load stack {lookups.exported('kunwinjku', 'foma')}\n" + "print random-pairs\n" * (size // 100))
    theirs = timed("foma", "-q", "-f", script, stdout=out)
    distinct = len({hash(tuple(cells)) for cells in rows(out)})
    some = {(cells[1], cells[0]) for cells in islice(rows(out), 0, None, max(size // COMPARED, 1))}
    same = agreed(some <= own_answers(machine, {word for word, _ in some}))
    its_rate = distinct / theirs.wall
    row("foma", theirs, f"{distinct:,}", f"{its_rate:,.0f}", f"{rate / its_rate:.1f} times", same)


def build(folder):
    heading("`build`, invented roots", "fstkit", "Growth", "foma, from lexc", "Answers")
    before = None
    for size in (540, 5400, 54_000):
        grammar, script = write_grammars(size, its := folder / str(size))
        ours = timed(FSTKIT, "build", grammar, "--without", "reduplication")
        theirs = timed("foma", "-q", "-f", script)
        machine = fstkit.load(grammar, without=["reduplication"])
        sampled = [pair.word for pair in sample_pairs(machine, COMPARED // 2)]
        words = {*sampled, *(word[:5] + word[6:] for word in sampled)}
        (its / "words.txt").write_text("\n".join(words) + "\n")
        timed("flookup", its / "peer.foma", stdin=its / "words.txt", stdout=its / "out.tsv")
        same = agreed(set(peer_answers(its / "out.tsv")) == own_answers(machine, words))
        row(f"{size:,}", ours, f"{ours.wall / before.wall:.1f} times" if before else "", theirs, same)
        before = ours


def hard(folder):
    heading("`build`, invented grammars", "hfst", "kaldifst")
    grammars = {
        "400 deriving suffixes at depth 8, 1,000 roots": large_grammars.derivation(folder / "derivation.yaml"),
        "`copy: ROOT`, 5,000 roots": large_grammars.whole_copies(folder / "copies.yaml"),
    }
    for name, path in grammars.items():
        row(name, *(timed(FSTKIT, "build", path, "--engine", engine) for engine in ("hfst", "kaldifst")))


def memory(lookups):
    size = lookups.settings.words
    words = lookups.sampled("kunwinjku", size)
    heading("`analyze`, running text", f"{size // 10:,} words", f"{size:,} words")
    for style in ("tsv", "unimorph"):
        command = FSTKIT, "analyze", "kunwinjku", "--format", style
        texts = (saved(lookups.folder / "text", sentences(words[:count])) for count in (size // 10, size // 10, size))
        row(f"`--format {style}`", *[timed(*command, stdin=text) for text in texts][1:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Any of {', '.join(PARTS)}. The default is all.")
    parser.add_argument("--words", type=int, default=1_000_000, help="The longest list. Other sizes follow from it.")
    parser.add_argument("--runs", type=int, default=1, help="fstkit's lookups are the median of so many runs.")
    parser.add_argument("--data", type=Path, default=os.environ.get("FSTKIT_DATA"), help="The folder of public data.")
    parser.add_argument("--transducers", type=Path, help="The folder of the Cree and Basque transducers.")
    parser.add_argument("--turkish", type=Path, help="The YAML file of the full Turkish grammar.")
    settings = parser.parse_args()
    if unknown := set(settings.parts) - set(PARTS):
        parser.error(f"there is no part `{unknown.pop()}`")
    with TemporaryDirectory() as scratch:
        os.environ.update(FSTKIT_CACHE=scratch, COLUMNS="120")
        os.environ.pop("PYTHONUNBUFFERED", None)
        lookups = Lookups(Path(scratch), settings)
        parts = {name: getattr(lookups, name) for name in LOOKUP_PARTS}
        parts |= {part.__name__: partial(part, lookups) for part in (sample, memory)}
        parts |= {part.__name__: partial(part, Path(scratch)) for part in (start, build, hard)}
        for name in settings.parts or PARTS:
            parts[name]()


if __name__ == "__main__":
    main()
