"""Time whole commands on large inputs: python benchmarks/large_jobs.py [PART...] --data FOLDER

It needs Debian's `foma` and `time`. Each time is the median of `--runs`, and a table in Markdown is printed.
"""

import argparse
import os
import random
from collections import Counter, defaultdict
from compileall import compile_dir
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import large_grammars
from glossing import blanked, split
from large_lexicons import write_grammars
from timing import FSTKIT, heading, median, parts_and_options, row, timed
from turkish import write_grammar

import fstkit
import generator
from fstkit.igt import write

ROOTS, WORDS, SCORED = 54_000, 100_000, 10_000
EXAMPLE = Path(__file__).parents[1] / "examples" / "glossing" / "glossed.txt"


class Bench(NamedTuple):
    data: Path
    work: Path
    runs: int

    def time(self, *arguments):
        return median(self.runs, FSTKIT, *arguments)


def show(work, took, target="", note=""):
    row(work, f"{took.wall:.2f}", f"{took.cpu:.2f}", f"{took.megabytes:,.0f}", target, note)


def roots(bench):
    """Kunwinjku's affixes with invented roots. `speed.py build` checks that foma's machine gives the same answers."""
    grammar, script = write_grammars(ROOTS, bench.work)
    ours = bench.time("build", grammar, "--without", "reduplication")
    theirs = median(bench.runs, "foma", "-q", "-f", script)
    show(f"foma, {ROOTS:,} roots from lexc", theirs)
    ratios = f"{theirs.wall / ours.wall:.2f} times foma's speed, and {theirs.cpu / ours.cpu:.2f} by CPU time"
    show("`build`, the same without reduplication", ours, "1.5 times", ratios)
    show("`build`, with reduplication", timed(FSTKIT, "build", grammar))
    root = fstkit.read_grammar(grammar).roots[ROOTS // 2].headword
    word = next(iter(fstkit.paradigm(grammar, root)[0].cells.values()))[0].word
    show("`why`, a valid word", bench.time("why", grammar, word), "1 s")
    show("`why`, a word that fails", bench.time("why", grammar, "kabirridjalyolyolkkeminj"), "1 s")
    show("`paradigm`", bench.time("paradigm", grammar, root), "1 s")


def turkish(bench):
    """The full Turkish grammar, with arbitrary weights on its roots."""
    dice, source = random.Random(0), bench.data / "turkish"
    write_grammar(source / "lexicon", bench.work, defaultdict(lambda: dice.randrange(12, 25) / 2))
    grammar, answer = bench.work / "grammar.yaml", bench.work / "answer.txt"
    show("`build`, the full Turkish grammar", bench.time("build", grammar))
    times = []
    for run in range(bench.runs):
        root = "zımpor" + "ku" * run
        with (bench.work / "lexicons" / "large.tsv").open("a", encoding="utf-8") as lexicon:
            lexicon.write(f"{root}\tnoun\n")
        times.append(timed(FSTKIT, "analyze", grammar, f"{root}larda", stdout=answer))
        assert f"{root}-lar-da" in answer.read_text("utf-8")
    show("From saving a new root to its first analysis", sorted(times)[bench.runs // 2], "1 s")
    show("`why`, a valid word", bench.time("why", grammar, "evlerimizden"), "1 s")
    show("`why`, a word that fails", bench.time("why", grammar, "evlarımızdan"), "1 s")
    show("`paradigm`", bench.time("paradigm", grammar, "kitap"), "1 s")
    timed(FSTKIT, "coverage", grammar, source / "text.txt", "--top", 0)  # lookup compiles on first use
    show("`check`", timed(FSTKIT, "check", grammar))
    show("`coverage` of its text", timed(FSTKIT, "coverage", grammar, source / "text.txt"))


def grammars(bench):
    show("`build`, 1,000 inflection classes", bench.time("build", large_grammars.classes(bench.work / "c.yaml")), "5 s")


def evaluate(bench):
    pairs = bench.work / "pairs.tsv"
    timed(FSTKIT, "sample", "kunwinjku", "--limit", SCORED, stdout=pairs)
    timed(FSTKIT, "evaluate", "kunwinjku", pairs)  # which builds the guesser
    show(f"`evaluate`, {SCORED:,} sampled Kunwinjku words", bench.time("evaluate", "kunwinjku", pairs), "5 s")


def lengthened(sentences, words):
    """Repeat a text up to so many words. Each time, the words that it has only once get a new letter in their stems.

    So the number of types grows as it does in a real text, and no cache gains more than it would there.
    """
    counts = Counter(word.form for sentence in sentences for word in sentence.words)
    dice, letters, text = random.Random(0), [letter for letter in "".join(counts) if letter.islower()], []

    def varied(word):
        if counts[word.form] > 1 or len(text) < len(sentences):
            return word
        return replace(word, form=word.form[:1] + dice.choice(letters) + word.form[2:])

    while words > 0:
        sentence = sentences[len(text) % len(sentences)]
        text.append(replace(sentence, words=tuple(map(varied, sentence.words))))
        words -= len(sentence.words)
    return text


def glossing(bench):
    """A glosser is trained on half of the Tsez text, and glosses the rest of it, lengthened."""
    work = bench.work
    first = timed("env", f"NUMBA_CACHE_DIR={work / 'numba'}", FSTKIT, "igt", "train", EXAMPLE, "-o", work / "first")
    show("The very first `igt train` of the example", first, "8 s")
    _, train, dev = split(bench.data, "ddo", 1)
    text = lengthened(train[len(train) // 2 :] + dev, WORDS)
    for name, sentences in (("half", train[: len(train) // 2]), ("glossed", text), ("new", blanked(text))):
        write(sentences, work / f"{name}.txt", "sigmorphon")
    output = ("-o", work / "done.txt", "--force")
    show(f"`igt clean`, {WORDS:,} words", bench.time("igt", "clean", work / "glossed.txt", *output), "5 s")
    timed(FSTKIT, "igt", "train", work / "half.txt", "-o", work / "model")
    write(blanked(islice(text, 1000)), work / "short.txt", "sigmorphon")
    timed(FSTKIT, "igt", "gloss", work / "model", work / "short.txt", *output)  # numba compiles on first use
    took = bench.time("igt", "gloss", work / "model", work / "new.txt", "--jobs", 2, *output)
    types = len({word.form for sentence in text for word in sentence.words})
    note = f"{WORDS / took.wall:,.0f} words/s"
    show(f"`igt gloss`, {WORDS:,} words of {types:,} types, two cores", took, "15,000 words/s", note)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep the inputs")
    parts, options = parts_and_options(parser, roots, turkish, grammars, evaluate, glossing)
    for package in (fstkit, generator):  # as installing does
        compile_dir(package.__path__[0], quiet=1)
    heading("Work", "Wall, s", "CPU, s", "MB", "Target", "")
    with TemporaryDirectory() as scratch:
        os.environ["FSTKIT_CACHE"] = scratch
        for part in parts:
            work = (options.keep or Path(scratch)) / part.__name__
            work.mkdir(parents=True)
            part(Bench(options.data, work, options.runs))


if __name__ == "__main__":
    main()
