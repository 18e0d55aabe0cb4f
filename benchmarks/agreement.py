"""Hold every engine and `why` to the interpreter, on random grammars. Run it from the repository's folder.

python -m benchmarks.agreement --grammars 2000
"""

import argparse
import sys
import tempfile
import traceback
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

from tests.compiler import agreement
from tests.compiler.random_grammars import Maker, listed_words, saved
from tests.grammars import ENGINES


def check(folder: Path, seed: int, engines: list[str], totals: Counter[str]) -> None:
    source = saved(folder, Maker(Random(seed)).grammar())
    words = source and listed_words(source)
    if words is None:
        totals["passed over, as they name a morph that they lack or have too many words"] += 1
        return
    machines = [agreement.check_engine(source, words, engine) for engine in engines]
    if machines[0]:
        agreement.check_both_ways(machines[0])
        agreement.check_why(source, machines[0], words)
        agreement.check_lemmas(source, machines[0])
    totals.update({"agree" if words else "agree that there is no word": 1, "words": len(words)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grammars", type=int, default=2000, help="how many grammars with words to check")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--engine", action="append", choices=ENGINES, help="the default is all that are installed")
    options = parser.parse_args()
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in count(options.first_seed):
            if totals["agree"] + totals["disagree"] >= options.grammars:
                break
            try:
                check(Path(folder), seed, options.engine or ENGINES, totals)
            except Exception as error:
                totals["disagree"] += 1
                place = traceback.extract_tb(error.__traceback__)[-1]
                print(f"seed {seed}: {place.name}:{place.lineno}: {error!r}"[:300], flush=True)
    print(*(f"{name}: {number:,}" for name, number in totals.items()), sep="\n")
    sys.exit(bool(totals["disagree"]))


if __name__ == "__main__":
    main()
