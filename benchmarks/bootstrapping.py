"""Reproduce the table of Lane and Bird (2020), and measure unseen morphs, the two models, and time and memory.

python benchmarks/bootstrapping.py --data FOLDER [grammar] [resources] [table] [roots] [nouns] [models]

FOLDER has `kunwinjku/gold-dev.tsv` and `kunwinjku/word-counts.tsv`.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import FSTKIT, heading, row, timed
from unseen import unseen

from fstkit.analyzer.combined import load_analyzer
from fstkit.analyzer.corpus import read_types
from fstkit.analyzer.discovery import discover
from fstkit.analyzer.model_folder import MODEL_FILE
from fstkit.language import open_language
from fstkit.machine.output_formats import as_unimorph
from generator.bootstrap import Plan, bootstrap
from generator.counting import count_paths
from generator.gold import read_gold
from generator.scoring import evaluate, rate

REMOVAL_SEED = 0
"""The constants of the guesser and the models were chosen with seed 101."""
PARTS = {"neural model": "neural", "guesser": "guesser", "combined": None}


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
    base = trained(options, "base", whole, Plan(reduplicated=0, invented=0, zipf=False))
    hallucinated = trained(options, "hallucinated", whole, Plan(zipf=False))
    systems = {
        "FST without reduplication": (plain, plain.machine),
        "Base": (whole, load_analyzer("kunwinjku", base, only="neural")),
        "+ hallucination": (whole, load_analyzer("kunwinjku", hallucinated, only="neural")),
        "+ resampling": (whole, load_analyzer("kunwinjku", best, only="neural")),
        "FST with reduplication": (whole, whole.machine),
        "+ ranking": (whole, load_analyzer("kunwinjku", best, only="grammar")),
        "+ guesser": (whole, load_analyzer("kunwinjku", best, only="guesser")),
        "Combined analyzer": (whole, load_analyzer("kunwinjku", best)),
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
    run = unseen(kind, REMOVAL_SEED, options.corpus, options.work / f"without-{kind}")
    model, total = trained(options, kind, run.grammar, Plan()), len(run.answers)
    heading(f"{len(run.removed)} {kind} removed, {total} words", "Right spelling", "And the right slot")
    for name, only in PARTS.items():
        analyzer = load_analyzer(run.grammar, model, only=only)
        row(name, *(rate(run.score(analyzer, slot=slot), total) for slot in (False, True)))
    proposals = discover(analyzer, read_types(analyzer.machine, options.corpus))
    best = [proposal for proposal in proposals if not proposal.is_listed][:50]
    hits = sum(p.headword in run.removed and (p.key == "ROOT") == (kind == "roots") for p in best)
    attested = {text for answers in run.answers.values() for _, text in answers}
    print(f"\nOf the 50 best proposals, {hits} are removed {kind}. The corpus has words for {len(attested)} of them.")


def models(options):
    run = unseen("roots", REMOVAL_SEED, options.corpus, options.work / "without-roots")
    heading(f"{options.minutes} minutes of training", "Unseen roots, neural model", "Combined")
    for preset in options.presets:
        model = trained(options, preset, run.grammar, Plan(preset, minutes=options.minutes))
        analyzers = (load_analyzer(run.grammar, model, only=only) for only in ("neural", None))
        row(preset, *(rate(run.score(analyzer), len(run.answers)) for analyzer in analyzers))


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
        "models": models,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, help="keep the models in this folder, and use those that it has")
    parser.add_argument("--scorer", help="a script that takes GOLD and PREDICTED, and prints JSON with `top1`")
    parser.add_argument("--minutes", type=float, default=3)
    parser.add_argument("--presets", nargs="+", default=["labeller", "encoder-decoder"])
    options = parser.parse_args()
    options.gold, options.corpus = (options.data / "kunwinjku" / name for name in ("gold-dev.tsv", "word-counts.tsv"))
    with TemporaryDirectory() as scratch:
        options.work = options.work or Path(scratch)
        options.work.mkdir(parents=True, exist_ok=True)
        for name in options.parts or parts:
            parts[name](options)


if __name__ == "__main__":
    main()
