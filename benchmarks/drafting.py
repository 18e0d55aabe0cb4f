"""Measure drafts from glossed texts: python benchmarks/drafting.py [PART...] --data FOLDER

Every draft is made by the command, and every score is of its written files, through `fstkit analyze`.
"""

import argparse
import random
import re
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import mean

from timing import FSTKIT, heading, parts_and_options, row, timed

from fstkit import open_language, read_grammar
from fstkit.draft.letter_finding import plain_form, without_punctuation
from fstkit.draft.trial import gloss_items
from fstkit.igt import read, write
from fstkit.igt.metrics import evaluate
from fstkit.interlinear.inventory import induce_inventory

LANGUAGES = {"ddo": "Tsez", "lez": "Lezgi", "ntu": "Natugu", "usp": "Uspanteko"}
BUNDLED = (
    "turkish",
    "german",
    "tagalog",
    "arabic",
    "bantu-style",
    "dene-style",
    "yupik-style",
    "turkish-large",
    "kunwinjku",
)


def fstkit(*arguments):
    return subprocess.run([FSTKIT, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False)


def glossing_file(data, code, split):
    return data / "glossing" / f"{code}-{split}-track2-uncovered"


def analyses(grammar, words, work):
    """Return each word's distinct gloss lines, best first."""
    (work / "words.txt").write_text("".join(f"{word}\n" for word in words), "utf-8")
    found = defaultdict(list)
    for line in fstkit("analyze", grammar, "--lines", "-f", "tsv", "-i", work / "words.txt").stdout.splitlines():
        word, gloss, *_ = line.split("\t")
        if gloss and gloss_items(gloss) not in found[word]:
            found[word].append(gloss_items(gloss))
    return found


def tokens(path):
    """Return (word, glosses, morphs with their glosses) for each word."""
    found = []
    for word in (word for sentence in read(path) if sentence.lined_up for word in sentence.words):
        if any(map(str.isalnum, word.form)) and word.gloss:
            glosses = gloss_items(without_punctuation(word.gloss))
            morphs = gloss_items(plain_form(word.segmentation))
            found.append((plain_form(word.form), glosses, set(zip(morphs, glosses, strict=False))))
    return found


def misspelt(words):
    chance, letters = random.Random(0), sorted(set("".join(words)))
    places = [(word, chance.randrange(len(word))) for word in sorted(words) if len(word) > 5]
    return sorted({word[:at] + chance.choice(letters) + word[at + 1 :] for word, at in places} - words)


def accuracy(data, work):
    heading("Language", "Right", "First", "New words", "Right", "First", "Analyses", "Typos", "Draft")
    rows = []
    for code, name in LANGUAGES.items():
        took = timed(FSTKIT, "draft", glossing_file(data, code, "train"), "-o", work / code)
        train, dev = (tokens(glossing_file(data, code, split)) for split in ("train", "dev"))
        seen, known = {word for word, _, _ in train}, set().union(*(morphs for _, _, morphs in train))
        new = [token for token in dev if token[0] not in seen and token[2] <= known]
        words = {word for word, _, _ in dev}
        typos = misspelt(words)
        found = analyses(work / code / "grammar.yaml", [*sorted(words), *typos], work)
        shares = [
            100 * mean(glosses in found[word][:depth] for word, glosses, _ in part)
            for part in (dev, new)
            for depth in (None, 1)
        ]
        rows.append([*shares, mean(len(found[t[0]]) for t in dev), 100 * mean(bool(found[word]) for word in typos)])
        cells = [f"{figure:.1f}" for figure in rows[-1]]
        row(name, *cells[:2], len(new), *cells[2:], took)
    cells = [f"{mean(column):.1f}" for column in zip(*rows, strict=True)]
    row("Mean", *cells[:2], "", *cells[2:], "")


def sample(grammar, seed):
    return [line.split("\t")[:2] for line in fstkit("sample", grammar, "-n", 2000, "--seed", seed).stdout.splitlines()]


def lines(grammar):
    """Count the lines of a grammar's files, without comments and tests."""
    texts = (Path(file).read_text("utf-8") for file in read_grammar(grammar).files)
    kept = (re.sub(r"(?ms)^(words|never):.*?(?=^\w|\Z)", "", text) for text in texts)
    return sum(bool(line.split("#")[0].strip()) for text in kept for line in text.splitlines())


def recovery(_, work):
    heading("Grammar", "Words", "Segmented", "Precision", "Recall", "Slots", "Original's", "Lines", "Original's")
    for name in BUNDLED:
        original, pairs = open_language(name), sample(name, 0)
        for segmented in (True, False):
            blocks = []
            for word, gloss in pairs:
                morphs = next(one.segmentation for one in original.machine.generate(gloss) if one.word == word)
                blocks.append(f"\\t {word}\n" + (f"\\m {morphs}\n" if segmented else "") + f"\\g {gloss}\n\\l -\n")
            (work / "sample.txt").write_text("\n".join(blocks), "utf-8")
            draft = work / f"{name}-{segmented}" / "grammar.yaml"
            timed(FSTKIT, "draft", work / "sample.txt", "-o", draft.parent)
            shares = []
            for source, judge in ((draft, name), (name, draft)):
                others = sample(source, 1)
                found = analyses(judge, sorted({word for word, _ in others}), work)
                shares.append(f"{100 * mean(gloss_items(gloss) in found[word] for word, gloss in others):.1f}")
            slots = len(read_grammar(draft).slots), len(original.grammar.slots)
            row(name, len(pairs), "yes" if segmented else "no", *shares, *slots, lines(draft), lines(original.path))


def field(data, work):
    heading("File", "Draft", "Check")
    files = [path for path in sorted((data / "field-files").glob("*/*")) if path.parent.name != "cldf"]
    for path in [data / "field-files" / "cldf", *files]:
        encoding = ["--encoding", "cp1252"] if path.name == "pem_txt_sb.db" else []
        made = fstkit("draft", path, *encoding, "-o", work / path.name)
        if made.returncode:
            row(path.name, made.stderr.splitlines()[0].split(": ", 1)[-1], "")
            continue
        checked = fstkit("check", work / path.name / "grammar.yaml")
        tests = re.search(r".* tests passed", checked.stdout)
        row(path.name, made.stdout.splitlines()[0].split(": ", 1)[1], "failed" if checked.returncode else tests[0])


def scale(data, work):
    heading("Tsez", "Draft")
    sentences = read(glossing_file(data, "ddo", "train"))
    for count in (len(sentences) // 10, len(sentences)):
        write(sentences[:count], work / "part.txt", format="sigmorphon")
        row(f"{count:,} sentences", timed(FSTKIT, "draft", work / "part.txt", "-o", work / f"tsez-{count}"))


def glosser(data, work):
    heading("Language", "Word accuracy", "With its own draft")
    for code, name in LANGUAGES.items():
        train, gold = glossing_file(data, code, "train"), read(glossing_file(data, code, "dev"))
        if not (work / code).exists():
            timed(FSTKIT, "draft", train, "-o", work / code)
        bare = [replace(one, words=tuple(type(word)(word.form) for word in one.words)) for one in gold]
        write(bare, work / "bare.jsonl", "jsonl")
        scores = []
        for options in ([], ["--grammar", work / code / "grammar.yaml"]):
            timed(FSTKIT, "igt", "train", train, *options, "-o", work / "model")
            timed(FSTKIT, "igt", "gloss", work / "model", work / "bare.jsonl", "-o", work / "glossed.jsonl")
            scores.append(evaluate(gold, read(work / "glossed.jsonl"), induce_inventory(read(train))).word)
        row(name, *scores)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the drafts")
    parts, options = parts_and_options(parser, accuracy, recovery, field, scale, glosser)
    with tempfile.TemporaryDirectory() as scratch:
        work = options.keep or Path(scratch)
        work.mkdir(exist_ok=True)
        for part in parts:
            part(options.data, work)


if __name__ == "__main__":
    main()
