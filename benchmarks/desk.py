"""Measure the editor, and what a dictionary adds: python benchmarks/desk.py [PART...] --data FOLDER"""

import argparse
import csv
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from timing import parts_and_options

from fstkit.cli.process import collect_less_garbage
from fstkit.igt import (
    Adviser,
    Manuscript,
    Word,
    evaluate,
    induce_inventory,
    read,
    read_dictionary,
    train_glosser,
    write,
)
from fstkit.igt.context import word_key
from fstkit.igt.desk.chores import Chores
from fstkit.igt.glosser.fitting import blank_glosser
from fstkit.igt.glosser.live import LiveGlosser, retrained
from fstkit.igt.new_entries import new_entries
from fstkit.interlinear.sentence import is_punctuation
from fstkit.web.desk_api import make_desk_app

LANGUAGES = {"ddo": "Tsez", "lez": "Lezgi", "ntu": "Natugu", "usp": "Uspanteko"}
# What the text has before it is glossed.
GIVEN = {
    "words and morphs": lambda word: Word(word.form, word.segmentation),
    "words only": lambda word: Word(word.form),
}


def corpus(options, code, part="train"):
    return read(options.data / "glossing" / f"{code}-{part}-track2-uncovered")


def covered(sentence, given):
    return replace(sentence, words=tuple(map(GIVEN[given], sentence.words)))


def analysis(word):
    return word.segmentation, word.gloss


def simulate(sentences):
    """Gloss from nothing. Return, for each setting and each way of being wrong, a 0 or 1 for every word.

    A sentence is suggested whole, then corrected to the gold and learnt. Retraining runs when the editor's would.
    """
    live, seen, morphs = LiveGlosser(blank_glosser()), defaultdict(Counter), set()
    marks = {given: defaultdict(list) for given in GIVEN}

    def keys(word):
        return {"words only": ("word", word_key(word.form)), "words and morphs": ("morphs", word.segmentation.lower())}

    def pairs(word):
        return set(zip(word.segmentation.lower().split("-"), word.gloss.split("-"), strict=False))

    for index, sentence in enumerate(sentences):
        for given, wrong in marks.items():
            for word, ranked in zip(sentence.words, live.rank(covered(sentence, given)), strict=True):
                if is_punctuation(word.form) or not word.gloss:
                    continue
                commonest = [found for found, _ in seen[keys(word)[given]].most_common(1)]
                if given == "words and morphs":
                    commonest = [(word.segmentation, gloss) for _, gloss in commonest]
                wrong["baseline"].append(analysis(word) not in commonest)
                wrong["fstkit"].append(analysis(word) not in map(analysis, ranked[:1]))
                wrong["typed"].append(analysis(word) not in map(analysis, ranked))
                wrong["new"].append(not pairs(word) <= morphs)
        for word in sentence.words:
            morphs |= pairs(word)
            for key in keys(word).values():
                seen[key][analysis(word)] += 1
        live.replace(index, sentence)
        if live.is_stale:
            so_far = live.corpus()
            live.adopt(retrained(live.start, so_far), so_far)
    return marks


def corrections(options):
    print("| Language | Given | Words | Baseline | fstkit | Share | Not among the eight | With a new morph |")
    print("|---" * 8 + "|")
    results = {}
    for code in options.languages:
        results[LANGUAGES[code]] = marks = simulate([one for one in corpus(options, code) if one.lined_up])
        for given, wrong in marks.items():
            baseline, ours, typed, new = (sum(wrong[name]) for name in ("baseline", "fstkit", "typed", "new"))
            cells = [f"{number:,}" for number in (len(wrong["new"]), baseline, ours)]
            cells += [f"{number / baseline:.1%}" for number in (ours, typed, new)]
            print("|", " | ".join([LANGUAGES[code], given, *cells]), "|", flush=True)
    if options.plot:
        plot(results, options.plot)


def plot(results, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 5.4), layout="constrained")
    grid = figure.subplots(len(GIVEN), len(results), squeeze=False, sharex="col", sharey="col")
    lines = {
        "baseline": ("the word's most frequent analysis", {"color": "#a3301c"}),
        "fstkit": ("fstkit", {"color": "#17665c", "linewidth": 2.2}),
        "new": ("words with a morph or gloss not seen before", {"color": "#586467", "linestyle": ":"}),
    }
    for column, (language, marks) in zip(grid.T, results.items(), strict=True):
        for axes, (given, wrong) in zip(column, marks.items(), strict=True):
            for name, (label, style) in lines.items():
                axes.plot(list(accumulate(map(int, wrong[name]))), label=label, **style)
            axes.set_title(f"{language}, {given}", fontsize=10)
            axes.locator_params(axis="x", nbins=3)
            axes.spines[["top", "right"]].set_visible(False)
    figure.supxlabel("words glossed", fontsize=10)
    figure.supylabel("corrections so far", fontsize=10)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(path, dpi=110)


def made_dictionary(sentences, folder):
    """Make a dictionary of the sentences' morphs. It is in alphabetical order, so it tells no frequency."""
    rows = sorted((entry.form, entry.gloss, entry.morph_type) for entry in new_entries(sentences))
    path = Path(folder, "dictionary.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("headword", "gloss", "morph type"), *rows])
    return read_dictionary(path)


def dictionary(options):
    """Score on dev with the first 50 sentences of train, a dictionary of the rest, and both."""
    print("| Language | Given | 50 sentences | Dictionary | Both | Gain |\n" + "|---" * 6 + "|")
    gains = defaultdict(list)
    for code in options.languages:
        train = corpus(options, code)
        train, dev = (train[:-80], train[-80:]) if options.held_out else (train, corpus(options, code, "dev"))
        with tempfile.TemporaryDirectory() as folder:
            listed = made_dictionary(train[50:], folder)
        glossers = [train_glosser(train[:50]), *(train_glosser(some, dictionary=listed) for some in ([], train[:50]))]
        inventory = induce_inventory(train)
        for given in GIVEN:
            blank = [covered(sentence, given) for sentence in dev]
            scores = [evaluate(dev, glosser.gloss(blank), inventory).word for glosser in glossers]
            gains[given].append(scores[2] - scores[0])
            cells = [f"{score:.1f}" for score in (*scores, gains[given][-1])]
            print("|", " | ".join([LANGUAGES[code], given, *cells]), "|", flush=True)
    for given, some in gains.items():
        print(f"Mean gain, {given}: {statistics.mean(some):.1f}")


def latency(options):
    """Time the page's own calls on 5,000 sentences in a FLEx file: Tsez's train glossed, and the rest not."""
    from fastapi.testclient import TestClient

    train, dev = corpus(options, "ddo"), corpus(options, "ddo", "dev")
    bare = [covered(sentence, "words only") for sentence in dev + train]
    collect_less_garbage()
    seconds = defaultdict(list)

    @contextmanager
    def timed(name):
        start = time.process_time()
        yield
        seconds[name].append(time.process_time() - start)

    def call(path, body=None, **query):
        answer = client.request("POST" if body else "GET", f"/api/{path}", params={"tab": "a", **query}, json=body)
        return answer.raise_for_status().json()

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.flextext")
        write((train + bare)[:5000], path, "flextext")
        with timed("Opening the file"):
            text = Manuscript(path)
        adviser = Adviser(text)
        with text, TestClient(make_desk_app(Chores(text, adviser)), base_url="http://127.0.0.1") as client:
            with timed("The first suggestions"):
                call("page", sentence=len(train))
            if not options.untrained:
                adviser.retrain()
            for index, gold in list(enumerate(dev, len(train)))[::4]:
                word = gold.words[0]
                edit = [index, 0, word.form, ["", "", None], [word.segmentation, word.gloss, None]]
                with timed("A correction, and the page's new suggestions"):
                    call("edit", {"edits": [edit]})
                    call("status")
                    call("page", sentence=index)
                with timed("The next doubtful word"):
                    call("doubtful", sentence=index, word=0)
                with timed("Completions"):
                    call("complete", line="gloss", start=word.gloss[:1])
            with timed("Saving"):
                text.save()
            with timed("A concordance, with the preview of a change"):
                found = call("concordance", gloss="ERG", new_gloss="AGT")
            with timed(f"That change, in {found['changes']:,} words, and new suggestions"):
                call("change-everywhere", {"spared": []}, gloss="ERG", new_gloss="AGT", revision=found["revision"])
                call("page", sentence=len(train))
            text.undo("a")
    print("| CPU seconds | Times | Median | Slowest |\n|---|---|---|---|")
    for name, some in seconds.items():
        print(f"| {name} | {len(some)} | {statistics.median(some):.3f} | {max(some):.3f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=list(LANGUAGES))
    parser.add_argument("--plot", type=Path, help="a PNG file for the curves of corrections")
    parser.add_argument("--held-out", action="store_true", help="score the dictionary on the end of train, not on dev")
    parser.add_argument("--untrained", action="store_true", help="time the page as it is before it has retrained")
    parts, options = parts_and_options(parser, corrections, dictionary, latency)
    for part in parts:
        print(f"\n## {part.__name__}\n", flush=True)
        part(options)


if __name__ == "__main__":
    main()
