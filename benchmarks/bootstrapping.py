"""Reproduce the table of Lane and Bird (2020), and measure unseen morphs, other transducers, and time and memory.

python benchmarks/bootstrapping.py --data FOLDER [grammar] [resources] [table] [roots] [nouns]
python benchmarks/bootstrapping.py --data FOLDER transducers --transducer FILE CORPUS [--transducer FILE CORPUS]...

FOLDER has `kunwinjku/gold-dev.tsv` and `kunwinjku/word-counts.tsv`.
"""

import argparse
import json
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import FSTKIT, heading, row, timed
from unseen import unseen

from fstkit.analyzer.combined import Analyzer, load_analyzer
from fstkit.analyzer.corpus import read_types
from fstkit.analyzer.discovery import discover
from fstkit.analyzer.learning import learn
from fstkit.analyzer.model_folder import MODEL_FILE
from fstkit.language import open_language
from fstkit.machine.output_formats import as_unimorph
from generator.bootstrap import Plan, bootstrap
from generator.counting import count_paths
from generator.gold import read_gold
from generator.scoring import evaluate, rate

REMOVAL_SEEDS = (0, 1, 2)
"""The guesser's evidence was chosen with seed 101."""
AS_IN_THE_PAPER = Plan(pairs=500_000, drawn=250_000, examples=250_000, steered=False, held_out=False)


def trained(options, name, grammar, plan):
    folder = options.work / name
    if not (folder / MODEL_FILE).exists():
        bootstrap(grammar, folder, corpus=options.corpus if plan.zipf else None, plan=plan)
    return folder


def outside_score(options, gold, analyzer):
    if not options.scorer:
        return "-"
    predicted = options.work / "predicted.tsv"
    predicted.write_text(as_unimorph(list(zip(gold, analyzer.analyze_many(gold), strict=True))), "utf-8")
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
    best = trained(options, "default", whole, Plan())
    base = trained(options, "base", whole, replace(AS_IN_THE_PAPER, reduplicated=0, invented=0, zipf=False))
    hallucinated = trained(options, "hallucinated", whole, replace(AS_IN_THE_PAPER, zipf=False))
    resampled = trained(options, "resampled", whole, AS_IN_THE_PAPER)
    systems = {
        "FST without reduplication": (plain, plain.machine),
        "Base": (whole, load_analyzer("kunwinjku", base, only="neural")),
        "+ hallucination": (whole, load_analyzer("kunwinjku", hallucinated, only="neural")),
        "+ resampling": (whole, load_analyzer("kunwinjku", resampled, only="neural")),
        "FST with reduplication": (whole, whole.machine),
        "+ ranking": (whole, load_analyzer("kunwinjku", best, only="grammar")),
        "+ guesser": (whole, load_analyzer("kunwinjku", best, only="guesser", threshold=0)),
        "Combined analyzer": (whole, load_analyzer("kunwinjku", best, threshold=0)),
    }
    gold = read_gold(whole.machine, options.gold)
    scores = {name: evaluate(language, gold, system.analyze_many) for name, (language, system) in systems.items()}
    heading(f"{len(gold)} forms", "Top-1 by the outside scorer, forms", "Accuracy", "Coverage", "Precision")
    for name, (_, system) in systems.items():
        figures = scores[name].figures
        row(
            name, outside_score(options, gold, system), *(figures[key] for key in ("accuracy", "coverage", "precision"))
        )
    heading("", "Tag precision", "Tag recall", "Tag F1", "Reduplication P, R", "Errors")
    for name, score in scores.items():
        copies = ", ".join(score.figures[f"reduplication {key}"].basis for key in ("precision", "recall"))
        errors = ", ".join(f"{kind} {number}" for kind, number in score.errors.most_common())
        row(name, *(score.figures[f"tag {key}"] for key in ("precision", "recall", "F1")), copies, errors)


def removal(options, kind):
    heading(
        f"A fifth of the {kind} removed", "Words", "Right spelling", "And the right slot", "Among the 50 best proposals"
    )
    for seed in options.seeds:
        run = unseen(kind, seed, options.corpus, options.work / f"without-{kind}-{seed}")
        language, total = open_language(run.grammar), len(run.answers)
        words = read_types(language, options.corpus)
        if options.no_model:
            analyzer = Analyzer(language, learn(language, words), threshold=0)
        else:
            analyzer = load_analyzer(language, trained(options, f"{kind}-{seed}", language, Plan()), threshold=0)
        best = [proposal for proposal in discover(analyzer, words) if not proposal.is_listed][:50]
        hits = sum(p.headword in run.removed and (p.key == "ROOT") == (kind == "roots") for p in best)
        attested = {text for answers in run.answers.values() for _, text in answers}
        scores = (rate(run.score(analyzer, slot=slot), total) for slot in (False, True))
        row(f"Seed {seed}", total, *scores, f"{hits} of the {len(attested)} that have words")


def transducers(options):
    """Bootstrap each with nothing built. With `--cutter`, lemmas are first taken out, and their words scored."""
    for number, (path, corpus) in enumerate(options.transducer):
        work = options.work / f"transducer-{number}"
        work.mkdir(exist_ok=True)
        if options.cutter:
            found = Path(corpus).read_text("utf-8").split()
            pairs = zip(found, open_language(path).machine.analyze_many(found), strict=True)
            lines = (f"{word}\t{a.ids}\n" for word, analyses in pairs for a in analyses if a.origin == "grammar")
            (work / "analyses.tsv").write_text("".join(lines), "utf-8")
            subprocess.run([sys.executable, options.cutter, "cut", path, work / "analyses.tsv", work], check=True)
        machine = work / "cut.att" if options.cutter else path
        cold = ("env", f"FSTKIT_CACHE={work / 'cache'}")
        took = timed(*cold, FSTKIT, "bootstrap", machine, "--corpus", corpus, "-o", work / "model", says=work / "said")
        print(f"\n{path}: {took}", *(work / "said").read_text("utf-8").partition("Top-1")[1:], sep="\n")
        if options.cutter:
            lost = (work / "words.txt").read_text("utf-8").split()
            pairs = zip(lost, load_analyzer(machine, work / "model", threshold=0).analyze_many(lost), strict=True)
            (work / "predicted.tsv").write_text("".join(f"{w}\t{a.ids}\n" for w, each in pairs for a in each), "utf-8")
            subprocess.run([sys.executable, options.cutter, "score", work, work / "predicted.tsv"], check=True)
            if options.foreign:
                gold = json.loads((work / "gold.json").read_text("utf-8"))["words"]
                among_foreign(load_analyzer(machine, work / "model"), gold, options.foreign.read_text("utf-8").split())


def among_foreign(analyzer, gold, foreign):
    """Score the guesses that are shown by default, for as many held-out words as foreign ones."""
    own = random.Random(0).sample(sorted(gold), min(len(gold), len(foreign)))
    best = [found[0] for found in analyzer.analyze_many([*own, *foreign[: len(own)]]) if found]
    shown = [analysis for analysis in best if analysis.origin in ("guesser", "neural")]
    answered = sum(analysis.word in gold for analysis in shown)
    right = sum(analysis.ids in gold.get(analysis.word, ()) for analysis in shown)
    heading("Shown guesses that are right", "Held-out words answered", "Foreign words answered")
    row(rate(right, len(shown)), rate(answered, len(own)), rate(len(shown) - answered, len(own)))


def resources(options):
    heading("`bootstrap kunwinjku --corpus`", "Took")
    for name, flags in (("--quick", ["--quick"]), ("default", [])):
        with TemporaryDirectory() as folder:
            cold = ("env", f"FSTKIT_CACHE={folder}")
            output = options.work / name.strip("-")
            row(name, timed(*cold, FSTKIT, "bootstrap", "kunwinjku", "--corpus", options.corpus, "-o", output, *flags))


def main():
    parts = {
        "grammar": grammar,
        "resources": resources,
        "table": table,
        "roots": lambda options: removal(options, "roots"),
        "nouns": lambda options: removal(options, "nouns"),
        "transducers": transducers,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, help="keep the models in this folder, and use those that it has")
    parser.add_argument("--scorer", help="a script that takes GOLD and PREDICTED, and prints JSON with `top1`")
    parser.add_argument("--seeds", type=int, nargs="+", default=REMOVAL_SEEDS)
    parser.add_argument("--no-model", action="store_true", help="score removed morphs without a neural model")
    parser.add_argument("--transducer", nargs=2, action="append", default=[], metavar=("FILE", "CORPUS"))
    parser.add_argument(
        "--cutter", help="a script with the commands `cut ATT ANALYSES FOLDER` and `score FOLDER PREDICTED`"
    )
    parser.add_argument("--foreign", type=Path, help="a list of foreign words and names, to mix with the held-out ones")
    options = parser.parse_args()
    options.gold, options.corpus = (options.data / "kunwinjku" / name for name in ("gold-dev.tsv", "word-counts.tsv"))
    with TemporaryDirectory() as scratch:
        options.work = options.work or Path(scratch)
        options.work.mkdir(parents=True, exist_ok=True)
        for name in options.parts or parts:
            parts[name](options)


if __name__ == "__main__":
    main()
