"""Time fstkit beside Debian's foma and hfst, as whole commands, and check that their answers agree.

python benchmarks/speed.py [start] [analyze] [sample] [build] [hard] [memory]
"""

import os
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import large_grammars
from large_lexicons import write_grammars
from timing import FSTKIT, heading, median, row, timed

import fstkit
from generator.sampling import sample as sample_pairs

WORDS, PAIRS, COMPARED = 1_000_000, 3_000_000, 20_000


def columns(path):
    with path.open(encoding="utf-8") as file:
        yield from (line.rstrip("\n").split("\t") for line in file if line.strip())


def peer_answers(path):
    return ((cells[0], cells[1]) for cells in columns(path) if "+?" not in cells)


def own_answers(machine, words):
    return {(analysis.word, analysis.ids) for found in machine.analyze_many(words) for analysis in found}


def agreed(same):
    if not same:
        sys.exit("The answers differ.")
    return "agree"


def word_list(folder):
    if not (path := folder / "words.txt").exists():
        timed(FSTKIT, "sample", "kunwinjku", "-n", WORDS * 11 // 10, "-o", folder / "pairs.tsv")
        words = list(dict.fromkeys(cells[0] for cells in columns(folder / "pairs.tsv")))[:WORDS]
        assert len(words) == WORDS
        path.write_text("\n".join(words) + "\n")
    return path


def exported(folder, to):
    if not (path := folder / f"kunwinjku.{to}").exists():
        fstkit.export(fstkit.load("kunwinjku"), path, to=to)
    return path


def start(folder):
    heading("Kunwinjku, median of 9", "fstkit")
    row("`build`", median(9, FSTKIT, "build", "kunwinjku"))
    row("`analyze`, one word", median(9, FSTKIT, "analyze", "kunwinjku", "karridjalbebbehni"))


def analyze(folder):
    words, out = word_list(folder), folder / "out.tsv"
    command = (FSTKIT, "analyze", "kunwinjku", "--format", "tsv")
    timed(*command, stdin=words)  # numba compiles once, and keeps the result
    ours = median(3, *command, stdin=words, stdout=out)
    counts = Counter(cells[0] for cells in columns(out))
    some = set(islice(counts, COMPARED))
    expected = own_answers(fstkit.load("kunwinjku"), some)
    heading(f"`analyze`, {WORDS:,} distinct words", "Time", "Words/s", "fstkit's speed", "Answers")
    row("fstkit", ours, f"{WORDS / ours.wall:,.0f}", "", f"{counts.total():,} lines")
    for tool, to in (("hfst-optimized-lookup", "hfstol"), ("flookup", "foma")):
        theirs = timed(tool, exported(folder, to), stdin=words, stdout=out)
        answers = set(peer_answers(out))
        # `tsv` prints analyses that differ only in hidden morphs once, so its lines are not counted against theirs.
        same = {word for word, _ in answers} == counts.keys() and {a for a in answers if a[0] in some} == expected
        row(tool, theirs, f"{WORDS / theirs.wall:,.0f}", f"{theirs.wall / ours.wall:.1f} times", agreed(same))


def sample(folder):
    out, script, machine = folder / "pairs.tsv", folder / "random.script", fstkit.load("kunwinjku")
    timed(FSTKIT, "sample", "kunwinjku", "-n", 1, "-o", out)
    heading(f"`sample`, {PAIRS:,} pairs", "Time", "Distinct", "Distinct pairs/s", "fstkit's speed", "Answers")
    ours = median(3, FSTKIT, "sample", "kunwinjku", "-n", PAIRS, "-o", out)
    distinct = len({hash(tuple(cells)) for cells in columns(out)})
    some = {tuple(cells) for cells in islice(columns(out), 0, None, PAIRS // COMPARED)}
    valid = {(a.word, a.gloss, a.tags) for found in machine.analyze_many(word for word, *_ in some) for a in found}
    rate = distinct / ours.wall
    row("fstkit", ours, f"{distinct:,}", f"{rate:,.0f}", "", agreed(some <= valid))

    # foma prints a hundred pairs a command.
    script.write_text(f"load stack {exported(folder, 'foma')}\n" + "print random-pairs\n" * (PAIRS // 100))
    theirs = timed("foma", "-q", "-f", script, stdout=out)
    distinct = len({hash(tuple(cells)) for cells in columns(out)})
    some = {(cells[1], cells[0]) for cells in islice(columns(out), 0, None, PAIRS // COMPARED)}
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


def memory(folder):
    words = word_list(folder).read_text().split()
    heading("`analyze`, running text", "100,000 words", "1,000,000 words")
    for style in ("tsv", "unimorph"):
        cells = []
        for size in (WORDS // 10, WORDS):
            lines = (" ".join(words[start : start + 10]).capitalize() + ".\n" for start in range(0, size, 10))
            (folder / "text.txt").write_text("".join(lines))
            cells.append(timed(FSTKIT, "analyze", "kunwinjku", "--format", style, stdin=folder / "text.txt"))
        row(f"`--format {style}`", *cells)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, analyze, sample, build, hard, memory)}
    with TemporaryDirectory() as scratch:
        os.environ["FSTKIT_CACHE"] = scratch
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
