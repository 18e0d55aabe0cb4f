"""Draft grammars from the SIGMORPHON 2022 inflection data, and score the first answers of the written grammars.

    python benchmarks/inflection.py DATA/inflection --split dev [--large] [LANGUAGE...]

Both steps are whole commands. Times are CPU seconds.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import NamedTuple


class Score(NamedTuple):
    """`inflecting` includes the build. `lines` are those of `grammar.yaml`, and `listed` the forms listed whole."""

    accuracy: float
    drafting: float
    inflecting: float
    lines: int
    listed: int


def run(*arguments: object) -> tuple[str, float]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "fstkit", *map(str, arguments)]
    output = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    return output, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def score(train: Path, gold: Path, folder: Path) -> Score:
    rows = [line.split("\t") for line in gold.read_text(encoding="utf-8").splitlines()]
    lemmas, requests, grammar = folder / "lemmas.tsv", folder / "requests.tsv", folder / "draft" / "grammar.yaml"
    lemmas.write_text("".join(f"{lemma}\t{cell.split(';')[0]}\n" for lemma, _, cell in rows), encoding="utf-8")
    requests.write_text("".join(f"{lemma}\t{cell}\n" for lemma, _, cell in rows), encoding="utf-8")
    _, drafting = run("draft", train, "--lemmas", lemmas, "-o", grammar.parent)
    output, inflecting = run("inflect", grammar, "--format", "unimorph", "--input", requests)
    first: dict[tuple[str, str], str] = {}
    for lemma, word, cell in (line.split("\t") for line in output.splitlines()):
        first.setdefault((lemma, cell), word)
    accuracy = 100 * mean(first.get((lemma, cell)) == form for lemma, form, cell in rows)
    irregular = grammar.parent / "lexicon" / "irregular.yaml"
    listed = irregular.read_text(encoding="utf-8").count("template: irregular") if irregular.exists() else 0
    return Score(accuracy, drafting, inflecting, len(grammar.read_text(encoding="utf-8").splitlines()), listed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("languages", nargs="*")
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--large", action="store_true", help="Draft from the sets of 7,000 forms.")
    options = parser.parse_intermixed_args()
    print("language\taccuracy\tdraft s\tinflect s\tlines\tlisted")
    accuracies = []
    for train in sorted(options.data.glob("*.large.tsv" if options.large else "*.train.tsv")):
        language = train.name.split(".")[0]
        if language in options.languages or not options.languages:
            with tempfile.TemporaryDirectory() as folder:
                result = score(train, options.data / f"{language}.{options.split}.tsv", Path(folder))
            accuracies.append(result.accuracy)
            print(
                language, *(f"{figure:.1f}" for figure in result[:3]), result.lines, result.listed, sep="\t", flush=True
            )
    print(f"mean\t{mean(accuracies):.1f}")


if __name__ == "__main__":
    main()
