"""Reproduce the table of Lane and Bird (2020), and measure unseen morphs, other transducers, and time and memory.

python benchmarks/bootstrapping.py --data FOLDER [grammar] [forecast] [table] [roots] [nouns] [proposals]
python benchmarks/bootstrapping.py --data FOLDER transducers --cutter SCRIPT --transducer FILE.att WORDS...
python benchmarks/bootstrapping.py --data FOLDER forecast --grammar FILE CORPUS

FOLDER has `kunwinjku/gold-dev.tsv` and `kunwinjku/word-counts.tsv`.
"""

import argparse
import json
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from timing import FSTKIT, heading, row, timed
from unseen import unseen

from fstkit.analyzer.combined import load_analyzer
from fstkit.analyzer.corpus import read_types
from fstkit.analyzer.discovery import discover
from fstkit.analyzer.model_folder import MODEL_FILE
from fstkit.language import load, open_language
from fstkit.machine.output_formats import unimorph_format
from generator.bootstrap import Plan, bootstrap_model
from generator.counting import count_paths
from generator.gold import read_gold
from generator.scoring import evaluate, rate

REMOVAL_SEEDS = (0, 1, 2)
"""The guesser's evidence was chosen with seed 101."""
PROPOSALS = 50
AS_IN_THE_PAPER = Plan(pairs=500_000, drawn=250_000, examples=250_000, steered=False, held_out=False)


def trained(options, name, grammar, plan):
    folder = options.work / name
    if not (folder / MODEL_FILE).exists():
        bootstrap_model(grammar, folder, corpus=options.corpus if plan.zipf else None, plan=plan)
    return folder


def default_model(options):
    return bootstrapped("kunwinjku", options.corpus, options.work / "kunwinjku")


def outside_score(options, gold, found):
    if not options.scorer:
        return "-"
    predicted = options.work / "predicted.tsv"
    predicted.write_text("".join(map(unimorph_format().text, gold, found)), "utf-8")
    done = subprocess.run([sys.executable, options.scorer, options.gold, predicted], capture_output=True, check=True)
    right = round(json.loads(done.stdout)["top1"] * len(gold) / 100)
    return f"{rate(right, len(gold))}, {right}"


def grammar(options):
    entries = [line.split("\t")[0] for line in options.corpus.read_text("utf-8").splitlines()]
    heading("Kunwinjku", "States", "Paths", f"Types analysed, of {len(entries):,}")
    for name, without in (("Without reduplication", ["reduplication"]), ("With reduplication", [])):
        machine = open_language("kunwinjku", without=without).machine
        analysed = sum(map(bool, machine.analyze_many(entries)))
        row(name, f"{machine.automaton.states:,}", f"{count_paths(machine):,}", f"{analysed:,}")


def table(options):
    plain, whole = open_language("kunwinjku", without=["reduplication"]), open_language("kunwinjku")
    best = default_model(options)
    base = trained(options, "base", whole, replace(AS_IN_THE_PAPER, reduplicated=0, invented=0, zipf=False))
    hallucinated = trained(options, "hallucinated", whole, replace(AS_IN_THE_PAPER, zipf=False))
    resampled = trained(options, "resampled", whole, AS_IN_THE_PAPER)
    systems = {
        "FST without reduplication": (plain, plain.machine),
        "Base": (whole, load_analyzer("kunwinjku", base, only="neural")),
        "+ hallucination": (whole, load_analyzer("kunwinjku", hallucinated, only="neural")),
        "+ resampling": (whole, load_analyzer("kunwinjku", resampled, only="neural")),
        "The default neural model": (whole, load_analyzer("kunwinjku", best, only="neural")),
        "FST with reduplication": (whole, whole.machine),
        "+ ranking": (whole, load_analyzer("kunwinjku", best, only="grammar")),
        "+ guesser": (whole, load_analyzer("kunwinjku", best, only="guesser", threshold=0)),
        "Combined analyzer": (whole, load_analyzer("kunwinjku", best, threshold=0)),
        "With the default threshold": (whole, load_analyzer("kunwinjku", best)),
        "With `--corpus`": (whole, load_analyzer("kunwinjku", best, threshold=0, corpus=options.corpus)),
    }
    gold = read_gold(whole.machine, options.gold)
    heading(f"{len(gold)} forms", "Top-1 by the outside scorer, forms", "Accuracy", "Coverage", "Precision")
    scores = {}
    for name, (language, system) in systems.items():
        found = list(system.analyze_many(gold))
        scores[name] = evaluate(language, gold, lambda _, found=found: found)
        figures = (scores[name].figures[key] for key in ("accuracy", "coverage", "precision"))
        row(name, outside_score(options, gold, found), *figures)
    heading("", "Tag precision", "Tag recall", "Tag F1", "Reduplication P, R", "Errors")
    for name, score in scores.items():
        copies = ", ".join(score.figures[f"reduplication {key}"].basis for key in ("precision", "recall"))
        errors = ", ".join(f"{kind} {number}" for kind, number in score.errors.most_common())
        row(name, *(score.figures[f"tag {key}"] for key in ("precision", "recall", "F1")), copies, errors)


def removal(options, kind):
    """Score the words of removed morphs: analysed together, with the whole corpus, and one at a time."""
    heading(f"A fifth of the {kind} removed", "Words", "Together", "With the slot", "With `--corpus`", "One at a time")
    shares = []
    for seed in options.seeds:
        run, analyzer = without(options, kind, seed)
        together = list(analyzer.analyze_many(run.answers))
        informed = load_analyzer(analyzer.language, analyzer.model.parent, threshold=0, corpus=options.corpus)
        counts = [
            run.score(together),
            run.score(together, slot=True),
            run.score(informed.analyze_many(run.answers)),
            run.score(map(analyzer.analyze, run.answers)),
        ]
        shares.append([100 * count / len(run.answers) for count in counts])
        row(f"Seed {seed}", len(run.answers), *(f"{share:.1f}" for share in shares[-1]))
    row("Mean", "", *(f"{mean(column):.1f}" for column in zip(*shares, strict=True)))


def without(options, kind, seed):
    run = unseen(kind, seed, options.corpus, options.work / f"without-{kind}-{seed}")
    model = trained(options, f"{kind}-{seed}", run.grammar, Plan())
    return run, load_analyzer(run.grammar, model, threshold=0)


def proposals(options):
    """Count the removed roots that `discover` proposes, and the others that it proposes for the whole lexicon too."""

    def proposed(analyzer):
        found = discover(analyzer, read_types(analyzer.language, options.corpus), limit=200)
        return [(proposal.key, proposal.headword) for proposal in found if not proposal.is_listed]

    anyway = set(proposed(load_analyzer("kunwinjku", default_model(options)))[:PROPOSALS])
    heading(
        "`discover`",
        "Removed roots with words",
        "With three or more",
        f"Among the best {PROPOSALS}",
        "Among the best 200",
        f"Others that are among the whole lexicon's best {PROPOSALS}",
    )
    for seed in options.seeds:
        run, analyzer = without(options, "roots", seed)
        words = Counter(text for answers in run.answers.values() for _, text in answers)
        found, removed = proposed(analyzer), {("ROOT", text) for text in run.removed}
        best = set(found[:PROPOSALS])
        row(
            f"Seed {seed}",
            len(words),
            sum(count >= 3 for count in words.values()),
            len(best & removed),
            len(removed.intersection(found)),
            len((best - removed) & anyway),
        )


def bootstrapped(grammar, corpus, work):
    """Run the default `bootstrap` with nothing built, and print what it took and what it foretells."""
    model, said, took = work / "model", work / "said", work / "took"
    if not took.exists():
        work.mkdir(exist_ok=True)
        cold = ("env", f"FSTKIT_CACHE={work / 'cache'}")
        took.write_text(str(timed(*cold, FSTKIT, "bootstrap", grammar, "--corpus", corpus, "-o", model, says=said)))
    report = said.read_text("utf-8").partition("Top-1")[2].splitlines()[:-1]  # the last line is GNU time's
    print(f"\n{grammar}: {took.read_text()}\nTop-1" + "\n".join(report), flush=True)
    return model


def forecast(options):
    for path, corpus in options.grammar or [("kunwinjku", options.corpus)]:
        bootstrapped(path, corpus, options.work / Path(path).stem)


def transducers(options):
    """Take lemmas out of each, bootstrap what is left, and score the words that were lost."""
    for path, corpus in options.transducer:
        work = options.work / Path(path).stem
        work.mkdir(exist_ok=True)
        words = Path(corpus).read_text("utf-8").split()
        listed = ([a for a in found if a.origin == "grammar"] for found in load(path).analyze_many(words))
        write_analyses(work / "analyses.tsv", words, listed)
        subprocess.run([sys.executable, options.cutter, "cut", path, work / "analyses.tsv", work], check=True)
        model = bootstrapped(work / "cut.att", corpus, work)
        language, lost = open_language(work / "cut.att"), (work / "words.txt").read_text("utf-8").split()
        write_analyses(work / "predicted.tsv", lost, load_analyzer(language, model, threshold=0).analyze_many(lost))
        subprocess.run([sys.executable, options.cutter, "score", work, work / "predicted.tsv"], check=True)
        if options.foreign:
            gold = json.loads((work / "gold.json").read_text("utf-8"))["words"]
            among_foreign(load_analyzer(language, model), gold, options.foreign.read_text("utf-8").split())


def write_analyses(path, words, found):
    lines = (f"{word}\t{a.ids}\n" for word, analyses in zip(words, found, strict=True) for a in analyses)
    path.write_text("".join(lines), "utf-8")


def among_foreign(analyzer, gold, foreign):
    """Score the guesses that are shown by default, for as many held-out words as foreign ones."""
    own = random.Random(0).sample(sorted(gold), min(len(gold), len(foreign)))
    mixed = [*own, *foreign[: len(own)]]
    heading(f"{len(mixed):,} words", "Shown guesses that are right", "Held-out words answered", "Foreign ones answered")
    for name, answers in (("Together", analyzer.analyze_many(mixed)), ("One at a time", map(analyzer.analyze, mixed))):
        shown = [found[0] for found in answers if found and found[0].origin in ("guesser", "neural")]
        answered = sum(analysis.word in gold for analysis in shown)
        right = sum(analysis.ids in gold.get(analysis.word, ()) for analysis in shown)
        row(name, rate(right, len(shown)), rate(answered, len(own)), rate(len(shown) - answered, len(own)))


def main():
    parts = {
        "grammar": grammar,
        "forecast": forecast,
        "table": table,
        "roots": lambda options: removal(options, "roots"),
        "nouns": lambda options: removal(options, "nouns"),
        "proposals": proposals,
        "transducers": transducers,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, help="keep the models in this folder, and use those that it has")
    parser.add_argument("--scorer", help="a script that takes GOLD and PREDICTED, and prints JSON with `top1`")
    parser.add_argument("--seeds", type=int, nargs="+", default=REMOVAL_SEEDS)
    parser.add_argument("--grammar", nargs=2, action="append", default=[], metavar=("FILE", "CORPUS"))
    parser.add_argument("--transducer", nargs=2, action="append", default=[], metavar=("FILE", "CORPUS"))
    parser.add_argument(
        "--cutter", help="a script with the commands `cut ATT ANALYSES FOLDER` and `score FOLDER PREDICTED`"
    )
    parser.add_argument("--foreign", type=Path, help="a list of foreign words and names, to mix with the held-out ones")
    options = parser.parse_args()
    if options.transducer and not options.cutter:
        parser.error("`--transducer` needs a `--cutter`. To bootstrap one as it is, give it as `--grammar`.")
    options.gold, options.corpus = (options.data / "kunwinjku" / name for name in ("gold-dev.tsv", "word-counts.tsv"))
    with TemporaryDirectory() as scratch:
        options.work = options.work or Path(scratch)
        options.work.mkdir(parents=True, exist_ok=True)
        for name in options.parts or parts:
            parts[name](options)


if __name__ == "__main__":
    main()
