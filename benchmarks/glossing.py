"""Measure the glosser and the tagger: python benchmarks/glossing.py [PART...] --data FOLDER

Everything runs as a user runs it, a command at a time, and the dev files are glossed with their gloss lines blanked.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from timing import parts_and_options

from fstkit.igt import Sentence, Word, read, write
from fstkit.igt.clean import count
from fstkit.igt.metrics import evaluate, percent
from fstkit.interlinear.inventory import induce_inventory

LANGUAGES = {"ddo": "Tsez", "lez": "Lezgi", "ntu": "Natugu", "usp": "Uspanteko"}


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.wall:.1f} s ({self.cpu:.1f} s CPU, {self.megabytes:.0f} MB)"


def igt(*arguments, show=False):
    """Run `fstkit igt` and return what it cost."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "fstkit", "igt", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=None if show else subprocess.DEVNULL, stderr=subprocess.PIPE)
    messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(messages.decode())
    peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak)


def blanked(sentences, **also):
    return [replace(one, words=tuple(replace(word, gloss="", **also) for word in one.words)) for one in sentences]


def annotate(command, sentences, work, *options):
    """Gloss or tag these sentences with the model in `work`."""
    write(sentences, work / "covered.txt", "sigmorphon")
    cost = igt(command, work / "model", work / "covered.txt", "-o", work / "predicted.txt", "--force", *options)
    return read(work / "predicted.txt"), cost


def split(data, code, track):
    paths = [data / "glossing" / f"{code}-{part}-track{track}-uncovered" for part in ("train", "dev")]
    return paths[0], read(paths[0]), read(paths[1])


def lookup(train, dev):
    """Word accuracy of the most frequent gloss of each word, or of each morph where the words are segmented."""

    def pieces(word):
        return word.segmentation.split("-") if word.segmentation else [word.form.lower()]

    seen = defaultdict(Counter)
    for word in (word for sentence in train for word in sentence.words):
        glosses = word.gloss.split("-") if word.segmentation else [word.gloss]
        for piece, gloss in zip(pieces(word), glosses, strict=False):
            seen[piece][gloss] += 1
    best = {piece: counts.most_common(1)[0][0] for piece, counts in seen.items()}
    words = [word for sentence in dev for word in sentence.words if word.gloss]
    return percent(sum(word.gloss == "-".join(best.get(p, "?") for p in pieces(word)) for word in words), len(words))


def accuracy(data, work):
    print("| Language | Track | Lookup | Word | Morpheme | Tag | Word, new sentences (of all) | Training | Glossing |")
    print("|---" * 9 + "|")
    for code, name in LANGUAGES.items():
        for track in (1, 2):
            path, train, dev = split(data, code, track)
            training = igt("train", path, "-o", work / "model")
            inventory, seen = induce_inventory(train), {sentence.text for sentence in train}
            inputs = {str(track): blanked(dev)}
            if any(word.pos for sentence in dev for word in sentence.words):
                inputs[f"{track}, without `\\p`"] = blanked(dev, pos="")
            for label, covered in inputs.items():
                predicted, glossing = annotate("gloss", covered, work)
                write(predicted, work / f"{code}-{label[0]}{'-no-pos' * (len(label) > 1)}.txt", "sigmorphon")
                scores = evaluate(dev, predicted, inventory)
                new = [pair for pair in zip(dev, predicted, strict=True) if pair[0].text not in seen]
                unseen = f"{evaluate(*zip(*new, strict=True), inventory).word} ({len(new)} of {len(dev)})"
                cells = [name, label, lookup(train, dev), scores.word, scores.morpheme, scores.with_xx.accuracy]
                cells += [unseen, training, glossing]
                print("|", " | ".join(map(str, cells)), "|", flush=True)


def tagger(data, work):
    for code, name in LANGUAGES.items():
        path, _, dev = split(data, code, 1)
        print(f"\n{name}", flush=True)
        training = igt("train-tagger", path, "-o", work / "model", show=True)
        predicted, tagging = annotate("tag", blanked(dev), work)
        write(predicted, work / f"{code}-tagged.txt", "sigmorphon")
        words = sum(len(sentence.words) for sentence in dev)
        print(f"training {training}; tagging dev {tagging}, {words / tagging.wall:,.0f} words/s\n", flush=True)
        igt("evaluate", str(path).replace("-train-", "-dev-"), work / "predicted.txt", "--train", path, show=True)


def rates(name, sentences, work):
    words = sum(len(sentence.words) for sentence in sentences)
    for jobs in (1, 2):
        cost = annotate("gloss", blanked(sentences), work, "--jobs", jobs)[1]
        print(f"{name}, {words:,} words, --jobs {jobs}, with start-up: {cost}, {words / cost.wall:,.0f} words/s")


def speed(data, work):
    """Time the glossing of Tsez that the model has not seen, and see how well confidences foretell mistakes."""
    from fstkit.igt.store import load_glosser

    path, train, dev = split(data, "ddo", 1)
    print("Training on Tsez:", igt("train", path, "-o", work / "model"))
    rates("Dev", dev, work)
    words = sum(len(sentence.words) for sentence in dev)
    glosser, covered = load_glosser(work / "model"), blanked(dev)
    glosser.gloss([Sentence((Word("."),))])
    start, cpu = time.perf_counter(), time.process_time()
    predicted = glosser.gloss(covered)
    wall, cpu = time.perf_counter() - start, time.process_time() - cpu
    print(f"Dev, one process, after start-up: {wall:.2f} s ({cpu:.2f} s CPU), {words / wall:,.0f} words/s")
    outcomes = defaultdict(Counter)
    for gold, guess in zip(dev, predicted, strict=True):
        for word, other in zip(gold.words, guess.words, strict=True):
            band = "below 0.5" if other.confidence < 0.5 else "below 0.8" if other.confidence < 0.8 else "from 0.8"
            outcomes[band][word.gloss == other.gloss] += 1
    for band, counts in sorted(outcomes.items()):
        print(f"Confidence {band}: {counts.total():,} words, {percent(counts[True], counts.total())}% right")
    half = len(train) // 2
    write(train[:half], work / "half.txt", "sigmorphon")
    igt("train", work / "half.txt", "-o", work / "model")
    rates("Trained on half of train, the other half and dev", train[half:] + dev, work)


def invented_corpus(words=100_000):
    """Random text in no language, with about the Ingush corpus's numbers of tags and word types, and its dots."""
    rng = random.Random(0)

    def syllables(number):
        return "".join(rng.choice("bcdghjklmnqrstvwxz") + rng.choice("aeiouy") for _ in range(number))

    def zipf(items, power):
        totals = list(accumulate(1 / rank**power for rank in range(1, len(items) + 1)))
        return lambda: rng.choices(items, cum_weights=totals)[0]

    stem = zipf([(syllables(rng.randint(1, 3)), syllables(3)) for _ in range(4000)], 1.0)
    slots = [zipf([(syllables(1), f"{letter}X{n}") for n in range(18)], 0.8) for letter in "ABCDE"]

    def word():
        spelling, meaning = stem()
        affixes = [slot() for slot in slots if rng.random() < 0.35]
        form = spelling + "".join(letters for letters, _ in affixes)
        return Word(form, gloss=".".join([meaning, *(tag for _, tag in affixes)]))

    token = zipf([word() for _ in range(40_000)], 0.8)
    sentences = []
    for _ in range(words // 10):
        line = tuple(token() for _ in range(10))
        said = [item.gloss.partition(".")[0] for item in line] + ["the", "of", "and"]
        sentences.append(Sentence(line, " ".join(rng.sample(said, len(said)))))
    return sentences


def scale(_, work):
    sentences = invented_corpus()
    write(sentences, work / "large.txt", "sigmorphon")
    print(count(sentences, induce_inventory(sentences)), flush=True)
    for command in ("train", "train-tagger"):
        print(f"{command}:", igt(command, work / "large.txt", "-o", work / "model"), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the predictions")
    parts, options = parts_and_options(parser, accuracy, tagger, speed, scale)
    with tempfile.TemporaryDirectory() as scratch:
        work = options.keep or Path(scratch)
        sample = Path(__file__).parents[1] / "examples" / "glossing" / "glossed.txt"
        for command, use in (("train", "gloss"), ("train-tagger", "tag")):  # numba compiles on first use
            igt(command, sample, "-o", work / "model")
            annotate(use, blanked(read(sample)), work)
        for part in parts:
            print(f"\n## {part.__name__}\n", flush=True)
            part(options.data, work)


if __name__ == "__main__":
    main()
