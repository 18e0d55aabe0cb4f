"""Measure projection and parsing against gold trees, and time them. `docs/figures.md` quotes the output.

python benchmarks/syntax.py --data FOLDER [projection] [parser] [speed]
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from fstkit import syntax
from fstkit.syntax import Method, Tree
from fstkit.syntax.aligner import align
from fstkit.syntax.direct import PROJECTED
from fstkit.syntax.links import SentencePair
from fstkit.syntax.trees import TreeWord

TREEBANKS = {
    "Chintang": "ctn_ctntb-ud-test.conllu",
    "Beja": "bej_autogramm-ud-test.conllu",
    "Hausa": "ha_southernautogramm-ud-test.conllu",
    "Bokota": "sab_chibergis-ud-test.conllu",
}
OTHER_GLOSSES = {"Chukchi": "ckt_hse-ud-test.conllu"}
ENGLISH = "english-ewt.udpipe"

# Each step adds to the one before it. `None` is the paper's direct projection.
PAPER = "The paper's plain method"
STEPS = {
    PAPER: None,
    "+ align stems with lemmas": None,
    "+ best tree, universal costs": Method(classes=False, marking=False, direction=False, repair=False),
    "+ parts of speech from glosses": Method(marking=False, direction=False, repair=False),
    "+ clitics, case, non-finite verbs": Method(direction=False, repair=False),
    "+ head direction": Method(repair=False),
    "+ repair (the default)": Method(),
}

Table = dict[str, dict[str, float]]


def scored_words(gold: Sequence[Tree], predicted: Sequence[Tree]) -> list[tuple[TreeWord, TreeWord]]:
    trees = zip(gold, predicted, strict=True)
    return [(g, p) for one, other in trees for g, p in zip(one.words, other.words, strict=True) if g.upos != "PUNCT"]


def scores(words: Sequence[tuple[TreeWord, TreeWord]]) -> dict[str, float]:
    def base(word: TreeWord) -> str:
        return word.relation.partition(":")[0]

    return {
        "UAS": 100 * fmean(g.head == p.head for g, p in words),
        "LAS": 100 * fmean(g.head == p.head and base(g) == base(p) for g, p in words),
        "UPOS": 100 * fmean(g.upos == p.upos for g, p in words),
    }


def chain(gold: Sequence[Tree]) -> float:
    """The UAS of attaching every word to the next one or to the previous one, whichever is better."""

    def hits(step: int) -> Iterator[bool]:
        for tree in gold:
            words = [(number, word) for number, word in enumerate(tree.words, 1) if word.upos != "PUNCT"][::step]
            heads = [number for number, _ in words[1:]] + [0]
            yield from (word.head == head for (_, word), head in zip(words, heads, strict=False))

    return 100 * max(fmean(hits(1)), fmean(hits(-1)))


def show(title: str, table: Table) -> None:
    languages = list(next(iter(table.values())))
    print(f"\n| {title} | {' | '.join(languages)} | Mean of four |\n|---{'|--:' * (len(languages) + 1)}|")
    for name, row in table.items():
        cells = [*row.values(), fmean(row[language] for language in TREEBANKS)]
        print(f"| {name} | {' | '.join(f'{cell:.1f}' for cell in cells)} |", flush=True)


def thirds(gold: Sequence[Tree], trees: Sequence[Tree]) -> Iterator[tuple[str, float]]:
    """The UAS of the least sure third of the sentences, and of the surest."""
    order = sorted(range(len(trees)), key=lambda n: syntax.sureness(trees[n]))
    for name, part in (("least sure", order[: len(order) // 3]), ("surest", order[-(len(order) // 3) :])):
        words = scored_words([gold[n] for n in part], [trees[n] for n in part])
        yield f"UAS, {name} third of the sentences", scores(words)["UAS"]


def untagged(pairs: Sequence[SentencePair]) -> list[SentencePair]:
    """Hide the treebank's own parts of speech, which `syntax project` would use."""
    return [replace(pair, labels=()) for pair in pairs]


def projection(folder: Path) -> None:
    tables: dict[str, Table] = {"UAS": {"Chain baseline": {}}, "LAS": {}, "UPOS": {}, "Default method": {}}
    counts = {}
    for language, file in (TREEBANKS | OTHER_GLOSSES).items():
        gold, tagged = syntax.read_trees(folder / file), syntax.read_corpus(folder / file, folder / ENGLISH).pairs
        pairs = untagged(tagged)
        tables["UAS"]["Chain baseline"][language] = chain(gold)
        plainly_linked, linked = syntax.link(pairs, plain=True), syntax.link(pairs)
        for step, method in STEPS.items():
            used = plainly_linked if step == PAPER else linked
            trees = syntax.project(used, method) if method else syntax.project_plainly(used)
            for metric, value in scores(scored_words(gold, trees)).items():
                tables[metric].setdefault(step, {})[language] = value
        words = scored_words(gold, trees)
        projected = [(g, p) for g, p in words if PROJECTED in p.misc]
        for name, value in [
            ("Arcs marked projected, %", 100 * len(projected) / len(words)),
            ("UAS, projected arcs", scores(projected)["UAS"]),
            ("UAS, guessed arcs", scores([(g, p) for g, p in words if PROJECTED not in p.misc])["UAS"]),
            *thirds(gold, trees),
        ]:
            tables["Default method"].setdefault(name, {})[language] = value
        relabelled = [replace(pair, labels=own.labels) for pair, own in zip(linked, tagged, strict=True)]
        with_tags = scores(scored_words(gold, syntax.project(relabelled)))
        for metric in ("UAS", "LAS"):
            tables[metric].setdefault("Given the treebank's parts of speech", {})[language] = with_tags[metric]
        counts[language] = syntax.count_links(plainly_linked)
    for title, table in tables.items():
        show(title, table)
    print(
        "\n| Links | Words | Gloss links | Statistical links | Merged links | Linked words |\n|---" + "|--:" * 5 + "|"
    )
    for language, n in counts.items():
        print(
            f"| {language} | {n.words:,} | {n.gloss_links:,} ({n.gloss_links / n.words:.1%}) | {n.statistical_links:,} "
            f"| {n.merged_links:,} | {n.linked_words:,} ({n.linked_words / n.words:.1%}) |"
        )


def parser(folder: Path) -> None:
    """Hold every fifth sentence out, from projection as well as from training."""
    table: Table = {}
    for language, file in TREEBANKS.items():
        gold, pairs = syntax.read_trees(folder / file)[::5], syntax.read_corpus(folder / file, folder / ENGLISH).pairs
        trees = syntax.project(syntax.link([pair for number, pair in enumerate(untagged(pairs)) if number % 5]))
        with TemporaryDirectory() as scratch, timed(f"{language}: train on {len(trees):,} trees"):
            syntax.train(trees, Path(scratch, "model"))
            model = syntax.load(Path(scratch, "model"))
        parsed = syntax.parse(model, [Tree(tuple(TreeWord(word.form) for word in tree.words)) for tree in gold])
        found = scores(scored_words(gold, parsed))
        rows = {"Chain baseline": chain(gold), **found, "UAS over the chain": found["UAS"] - chain(gold)}
        for name, value in [*rows.items(), *thirds(gold, parsed)]:
            table.setdefault(name, {})[language] = value
    show("Parser, held-out fifth", table)


def speed(folder: Path) -> None:
    """Align English treebank sentences with their reversed, respelt lemmas; project Beja and Chintang sentences."""
    english = syntax.read_trees(folder / "en_ewt-ud-train.conllu")[:10_000]
    sides = [([word.lemma[::-1] for word in tree.words[::-1]], [word.form for word in tree.words]) for tree in english]
    with timed(f"Align {len(sides):,} pairs of {fmean(len(words) for words, _ in sides):.1f} words a side"):
        align(sides)

    trees = [tree for name in ("Beja", "Chintang") for tree in syntax.read_trees(folder / TREEBANKS[name])][:2000]
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "glossed.conllu")
        syntax.write_trees(source, trees)
        command = ["syntax", "project", source, "--english", folder / ENGLISH, "-o", Path(scratch, "out.conllu")]
        with timed(f"`syntax project` on {len(trees):,} sentences, {sum(len(tree.words) for tree in trees):,} words"):
            subprocess.run([sys.executable, "-m", "fstkit", *map(str, command)], check=True, capture_output=True)


@contextmanager
def timed(name: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    yield
    print(f"{name}: {time.perf_counter() - wall:.1f} s wall, {sum(os.times()[:4]) - cpu:.1f} s CPU", flush=True)


def main() -> None:
    parts = {"projection": projection, "parser": parser, "speed": speed}
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    arguments.add_argument("--data", type=Path, default=os.environ.get("FSTKIT_DATA"), help="or set FSTKIT_DATA")
    options = arguments.parse_args()
    if options.data is None or not (options.data / "treebanks").is_dir():
        arguments.error("give the folder that holds treebanks/ with --data or FSTKIT_DATA")
    if unknown := set(options.parts) - set(parts):
        arguments.error(f"no such part: {', '.join(unknown)}")
    for name in options.parts or parts:
        parts[name](options.data / "treebanks")


if __name__ == "__main__":
    main()
