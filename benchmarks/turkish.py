"""Give the grammar `turkish-large` 26,000 roots, and measure it on a treebank.

python benchmarks/turkish.py --data FOLDER [--keep DIR] [--no-exports]

FOLDER/turkish holds `lexicon/`, the unannotated `text.txt` and one `.conllu` file. docs/figures.md says where from.
"""

import argparse
import csv
import math
import os
import random
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from timing import FSTKIT, heading, row, timed
from turkish_lexicon import lower, read_entries

import fstkit
from fstkit.grammar.bundled import locate

ROOT_FILES = ("closed-classes.yaml", "roots.yaml")
COLUMNS = ("root", "template", "form", "class", "marks", "kind", "requires", "excludes", "weight")
LOOKUP_TOOLS = {"foma": ["flookup"], "hfstol": ["hfst-optimized-lookup", "-q"]}
ROUNDS = 5
UNSEEN = 0.2
"""What is added to the count of every root."""


# The grammar


def write_grammar(lexicon, folder, weights):
    """Write the bundled grammar with the large lexicon. `weights` gives a root's weight by its name."""
    source = locate("turkish-large")
    parts = shutil.copytree(source.parent.parent / "lexicons" / "turkish", folder / "lexicons", dirs_exist_ok=True)
    text = source.read_text("utf-8").replace("../lexicons/turkish/", "lexicons/")
    text = text.replace("  - lexicons/roots.yaml\n", "  - lexicons/roots.yaml\n  - lexicons/large.tsv\n")
    (folder / "grammar.yaml").write_text(text, "utf-8")

    bundled, homonyms = set(), Counter()
    for name in ROOT_FILES:
        content = yaml.load((parts / name).read_text("utf-8"), yaml.BaseLoader)
        for key, entry in content["roots"].items():
            headword = key.partition("/")[0]
            bundled.add((headword, entry["template"]))
            homonyms[headword] += 1
            entry["weight"] = weights[key]
        dumped = yaml.safe_dump(content, allow_unicode=True, sort_keys=False, default_flow_style=None, width=200)
        (parts / name).write_text(dumped, "utf-8")

    with (parts / "large.tsv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, delimiter="\t", lineterminator="\n")
        table.writerow(COLUMNS)
        for entry in read_entries(lexicon, bundled):
            homonyms[entry.root] += 1
            key = entry.root if homonyms[entry.root] == 1 else f"{entry.root}/{homonyms[entry.root]}"
            table.writerow([key, *entry[1:], weights[key]])
    return folder / "grammar.yaml"


def learn_weights(machine, text):
    """Return each root's negative log probability in a text, by expectation maximisation over its words."""
    words = Counter(word for word in re.findall(r"[\w'’]+", lower(text)) if word.isalpha())
    readings = [
        [(analysis.root.name, math.exp(-analysis.weight)) for analysis in analyses]
        for analyses in machine.analyze_many(words)
    ]
    counts = Counter()
    for _ in range(ROUNDS):
        known, counts = counts, Counter()
        for tokens, analyses in zip(words.values(), readings, strict=True):
            odds = [(root, (known[root] + UNSEEN) * chance) for root, chance in analyses]
            total = sum(chance for _, chance in odds)
            for root, chance in odds:
                counts[root] += tokens * chance / total

    def weight(count):
        return round(2 * math.log(words.total() / (count + UNSEEN))) / 2

    return defaultdict(lambda: weight(0), {root: weight(count) for root, count in counts.items()})


def grammar_lines():
    """Count the lines of the bundled files that hold morphotactics and rules, with comments and without tests."""
    source = locate("turkish-large")
    parts = (source.parent.parent / "lexicons" / "turkish").glob("*.yaml")
    texts = [path.read_text("utf-8") for path in (source, *parts) if path.name not in ROOT_FILES]
    return [line for text in texts for line in text.partition("\nwords:")[0].splitlines() if line.strip()]


# The measures


def gold_tokens(treebank):
    """Yield each word as it is written, with the lemma of its first part. Names and punctuation are left out."""
    for sentence in treebank.split("\n\n"):
        written, covered = {}, set()
        for line in sentence.splitlines():
            if line.count("\t") != 9:
                continue
            number, form, lemma, word_class, *_ = line.split("\t")
            if "-" in number:
                first, last = map(int, number.split("-"))
                written[number.partition("-")[0]] = form
                covered.update(range(first + 1, last + 1))
            elif number.isdigit() and int(number) not in covered:
                word = written.get(number, form)
                if word.isalpha() and word_class not in ("PROPN", "PUNCT", "X"):
                    yield lower(word), lower(lemma)


def misspell(words):
    """Return each word of six letters or more with one letter replaced at random."""
    dice, letters = random.Random(0), sorted(set("".join(words)))
    wrong = set()
    for word in words:
        if len(word) > 5:
            place = int(dice.random() * len(word))
            wrong.add(word[:place] + letters[int(dice.random() * len(letters))] + word[place + 1 :])
    return sorted(wrong.difference(words))


def analysed_lemmas(grammar, words, scratch):
    """Return the lemma of each line that `analyze --format unimorph` prints, by word."""
    (scratch / "words.txt").write_text("\n".join(words) + "\n", "utf-8")
    timed(FSTKIT, "analyze", grammar, "-f", "unimorph", stdin=scratch / "words.txt", stdout=scratch / "lemmas.tsv")
    lemmas = defaultdict(list)
    for line in (scratch / "lemmas.tsv").read_text("utf-8").splitlines():
        lemma, _, rest = line.partition("\t")
        if lemma:
            lemmas[rest.partition("\t")[0]].append(lower(lemma))
    return lemmas


def percent(outcomes):
    return f"{100 * sum(outcomes) / len(outcomes):.1f}"


def count_same(grammar, words, kind, scratch):
    """Count the words for which another toolkit finds in an export just the analyses that fstkit gives."""
    export = scratch / f"turkish.{kind}"
    timed(FSTKIT, "export", grammar, "--to", kind, "-o", export)
    done = subprocess.run(
        [*LOOKUP_TOOLS[kind], export], input="\n".join(words) + "\n", capture_output=True, encoding="utf-8", check=True
    )
    theirs = defaultdict(set)
    for word, analysis, *rest in (line.split("\t") for line in done.stdout.splitlines() if "\t" in line):
        if not analysis.endswith("+?") and "+?" not in rest:
            theirs[word].add(analysis)
    ours = zip(words, fstkit.load(grammar).analyze_many(words), strict=True)
    return sum(theirs[word] == {a.ids for a in analyses if a.origin == "grammar"} for word, analyses in ours)


def measure(data, folder, scratch, *, exports):
    os.environ["FSTKIT_CACHE"] = str(scratch / "cache")
    unweighted = write_grammar(data / "lexicon", scratch, defaultdict(int))
    weights = learn_weights(fstkit.load(unweighted), (data / "text.txt").read_text("utf-8"))
    grammar = write_grammar(data / "lexicon", folder, weights)
    build = timed(FSTKIT, "build", grammar)

    tokens = list(gold_tokens(min(data.glob("*.conllu")).read_text("utf-8")))
    words = sorted({word for word, _ in tokens})
    wrong = misspell(words)
    lemmas = analysed_lemmas(grammar, words + wrong, scratch)
    lines = grammar_lines()

    heading("Measure", "turkish-large")
    row("Tokens", f"{len(tokens):,}")
    row("Coverage", percent([bool(lemmas[word]) for word, _ in tokens]))
    row("The right lemma is among the analyses", percent([lemma in lemmas[word] for word, lemma in tokens]))
    row("The right lemma is first", percent([lemmas[word][:1] == [lemma] for word, lemma in tokens]))
    row("Analyses a token", f"{sum(len(lemmas[word]) for word, _ in tokens) / len(tokens):.1f}")
    row("Misspellings accepted", percent([bool(lemmas[word]) for word in wrong]))
    row("Lines of morphotactics and rules", f"{len(lines)}, of at most {max(map(len, lines))} characters")
    row("Build", build)
    for kind, (tool, *_) in LOOKUP_TOOLS.items():
        if exports and shutil.which(tool):
            row(f"The same analyses in `{tool}`", f"{count_same(grammar, words, kind, scratch):,} of {len(words):,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave DIR/grammar.yaml, with all that it includes")
    parser.add_argument("--no-exports", action="store_true", help="do not compare the exports")
    options = parser.parse_args()
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        measure(options.data / "turkish", options.keep or scratch / "kept", scratch, exports=not options.no_exports)


if __name__ == "__main__":
    main()
