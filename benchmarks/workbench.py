"""Measure the workbench: how often `why` names a planted fault or a missing root, and how long commands take.

python benchmarks/workbench.py [--seed N] [--words N] [--misses] [faults] [speed] [screenshot]
python benchmarks/workbench.py [--seed N] [--words N] [--misses] roots --turkish GRAMMAR --text FILE
"""

from __future__ import annotations

import argparse
import random
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import fstkit
from fstkit.grammar.bundled import BUNDLED
from fstkit.language import Language
from fstkit.machine.analysis import Analysis
from fstkit.workbench.why.corpus_words import CorpusWords
from fstkit.workbench.why.explaining import Explainer
from fstkit.workbench.why.obstacles import Explanation

FILLED = 0.18
"""The chance that an optional slot is filled."""


class Planted(NamedTuple):
    word: str
    is_named_by: Callable[[Explanation], bool]


def valid_words(language: Language, rng: random.Random) -> Iterator[Analysis]:
    """Draw a root and a morph for each slot, evenly, and yield a word of them whenever they make one."""
    grammar = language.grammar
    while True:
        ids = ""
        for position in grammar.templates[0].positions:
            if position.slot == "ROOT":
                root = rng.choice(grammar.roots)
                ids += f"{root.headword}[ROOT{root.homonym}]"
            elif not position.optional or rng.random() < FILLED:
                ids += f"[{position.slot}:{rng.choice(sorted({affix.name for affix in grammar.slots[position.slot]}))}]"
        if found := language.machine.realize(ids):
            yield rng.choice(found)


def has(kind: str, subject: Callable[[str], bool]) -> Callable[[Explanation], bool]:
    return lambda explanation: any(o.kind == kind and subject(o.subject) for o in explanation.obstacles)


# The faults are planted by editing the text of a word's morphs, without the code that `why` builds words with.


def wrong_tense(language: Language, word: Analysis, rng: random.Random) -> Planted | None:
    first, *rest = word.morphs
    other = first.gloss.replace(".NPST", ".PST") if ".NPST" in first.gloss else first.gloss.replace(".PST", ".NPST")
    rivals = [affix for affix in language.grammar.slots["pronominal"] if affix.gloss == other != first.gloss]
    if not rivals or "PST" not in rest[-1].gloss:
        return None
    prefix = rng.choice(rivals[0].variants).text.strip("-∅")
    return Planted(prefix + "".join(morph.surface for morph in rest), has("agreement", "tense".__eq__))


def wrong_class(language: Language, word: Analysis, rng: random.Random) -> Planted | None:
    *stem, ending = word.morphs
    rivals = [v for a in language.grammar.slots["tam"] if a.gloss == ending.gloss for v in a.variants]
    rival, text = rng.choice(rivals), "".join(morph.surface for morph in stem)
    is_whole = stem[-1].surface.endswith((stem[-1].headword or "rre")[-2:])  # its own ending has dropped nothing
    if rival.text == "∅" or len(rival.drop) > 1 or not is_whole:
        return None
    text = text[:-1] if rival.drop and text[-1] in "aeiou" else text
    return Planted(text + rival.text.strip("-"), has("class", "tam".__eq__))


def missed_flap(language: Language, word: Analysis, rng: random.Random) -> Planted | None:
    parts = [morph.surface for morph in word.morphs]
    slots = language.grammar.slots.values()
    with_rr = {f"{a.slot}:{a.name}" for slot in slots for a in slot if a.variants[0].text.lstrip("-").startswith("rr")}
    flapped = [
        index
        for index, morph in enumerate(word.morphs)
        if morph.surface.startswith("rr") and morph.id not in with_rr and not morph.headword.startswith("rr")
    ]
    if not flapped:
        return None
    index = rng.choice(flapped)
    parts[index] = "d" + parts[index][2:]
    return Planted("".join(parts), has("rule", "flapping".__eq__))


def swapped_slots(language: Language, word: Analysis, rng: random.Random) -> Planted | None:
    overt = [morph for morph in word.morphs if morph.surface]
    if len(overt) < 2:
        return None
    index = rng.randrange(len(overt) - 1)
    overt[index : index + 2] = pair = overt[index + 1], overt[index]
    slots = {morph.slot for morph in pair}
    return Planted("".join(morph.surface for morph in overt), has("order", lambda named: set(named.split()) == slots))


def wrong_letter(language: Language, word: Analysis, rng: random.Random) -> Planted | None:
    letters = language.machine.orthography.split(word.word)
    letters[rng.randrange(len(letters))] = rng.choice(language.machine.letters)

    def is_named_by(explanation: Explanation) -> bool:
        return explanation.obstacles[0].kind == "typo" and word.word in [other.word for other in explanation.instead]

    return Planted("".join(letters), is_named_by)


FAULTS = (wrong_tense, wrong_class, missed_flap, swapped_slots, wrong_letter)


def faults(options: argparse.Namespace) -> None:
    language, rng = fstkit.open_language("kunwinjku"), random.Random(options.seed)
    words, times, totals = valid_words(language, rng), [], [0, 0, 0]
    print(
        "| Planted fault | Corrupted | No longer parse | Named first | Named in the first three |\n|---|" + "--:|" * 4
    )
    for plant in FAULTS:
        planted = filter(None, (plant(language, word, rng) for word in words))
        corrupted = [next(planted) for _ in range(options.words // len(FAULTS))]
        counts = [0, 0, 0]
        for word, is_named_by in (fault for fault in corrupted if not language.machine.analyze(fault.word)):
            started = time.process_time()
            explanations = fstkit.why(language, word).explanations
            times.append(time.process_time() - started)
            hits = list(map(is_named_by, explanations))
            counts = [count + more for count, more in zip(counts, (1, hits[0], any(hits)), strict=True)]
            if options.misses and not hits[0]:
                print(
                    " ",
                    word,
                    explanations[0].segmentation,
                    *(o.cause for o in explanations[0].obstacles),
                    file=sys.stderr,
                )
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        print(f"| {plant.__name__.replace('_', ' ')} | {len(corrupted)} | {' | '.join(map(str, counts))} |")
    shares = (f"{count} ({count / totals[0]:.1%})" for count in totals[1:])
    print(f"| all | {options.words} | {totals[0]} | {' | '.join(shares)} |")
    print(f"\nCPU time of one `why`, with the grammar loaded: median {median(times):.3f} s, at most {max(times):.3f} s")


def without_a_tenth(grammar: Path, rng: random.Random) -> None:
    """Take a tenth of the rows out of a grammar's large lexicon."""
    lexicon = next(grammar.parent.rglob("large.tsv"))
    header, *rows = lexicon.read_text("utf-8").splitlines(keepends=True)
    removed = set(rng.sample(rows, len(rows) // 10))
    lexicon.write_text(header + "".join(row for row in rows if row not in removed), "utf-8")


def lost_roots(options: argparse.Namespace) -> None:
    """Explain the words of a Turkish text that a tenth of the roots take with them."""
    if not options.turkish or not options.text:
        sys.exit("`roots` needs --turkish and --text.")
    rng, whole = random.Random(options.seed), fstkit.load(options.turkish)
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(options.turkish.parent, Path(folder, "copy")), options.turkish.name)
        without_a_tenth(copy, rng)
        language = fstkit.open_project(copy)
    corpus = CorpusWords(language.machine, options.text)
    lost = {
        word: found for word, found in zip(corpus.missing, whole.analyze_many(corpus.missing), strict=True) if found
    }
    sample = rng.sample(sorted(lost), min(options.words, len(lost)))
    print(f"{len(lost)} of {len(corpus.counts):,} types are lost, and {len(sample)} are explained.\n")
    print(
        "| | An unknown root comes first | It is a root that was removed | Median CPU, s | Most |\n|---|" + "--:|" * 4
    )
    for name, explainer in (("The word alone", Explainer(language)), ("With `--corpus`", Explainer(language, corpus))):
        _ = explainer.diagnostician
        times, named, right = [], 0, 0
        for word in sample:
            started = time.process_time()
            [first], _ = explainer.diagnose(word, limit=1)
            times.append(time.process_time() - started)
            if first.new_root:
                roots = (morph for analysis in lost[word] for morph in analysis.morphs if morph.headword)
                named += 1
                right += any(first.new_root.headword in (root.headword, root.surface) for root in roots)
            elif options.misses:
                causes = (obstacle.cause for obstacle in first.explanation.obstacles)
                print(" ", word, lost[word][0].segmentation, first.explanation.segmentation, *causes, file=sys.stderr)
        shares = " | ".join(f"{count} ({count / len(sample):.1%})" for count in (named, right))
        print(f"| {name} | {shares} | {median(times):.3f} | {max(times):.2f} |", flush=True)
    misspelt(language, rng.sample(corpus.examples, len(sample) // 2), rng)


def misspelt(language: Language, words: list[Analysis], rng: random.Random) -> None:
    """Show the price of favouring new roots: how often a real typo is still named."""
    planted = filter(None, (wrong_letter(language, word, rng) for word in words))
    hits = [
        [is_named_by(explanation) for explanation in fstkit.why(language, word).explanations]
        for word, is_named_by in planted
        if not language.machine.analyze(word)
    ]
    first, shown = sum(found[0] for found in hits), sum(map(any, hits))
    print(f"\nOf {len(hits)} words with one wrong letter, the typo is first for {first}, and shown for {shown}.")


EDITS = {
    "a root added": (
        "lexicons/kunwinjku/roots.yaml",
        "roots:\n",
        "roots:\n  bimbimke: {class: 2, valence: transitive}\n",
    ),
    "a suffix respelled": ("lexicons/kunwinjku/conjugations.yaml", "IMP: -men\n", "IMP: -man\n"),
    "a rule widened": ("grammars/kunwinjku.yaml", "{#, +} C* V + _ V", "V + _ V"),
}


def timed(name: str, *arguments: object, before: Callable[[], object] = lambda: None) -> None:
    runs = []
    for _ in range(3):
        before()
        started, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, "-m", "fstkit", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
        runs.append((time.perf_counter() - started, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used))
    print(f"| {name} | {' | '.join(f'{median(column):.2f}' for column in zip(*runs, strict=True))} |", flush=True)


def speed(options: argparse.Namespace) -> None:
    fstkit.load("kunwinjku")
    print("| Whole command, median of three | Wall, s | CPU, s |\n|---|--:|--:|")
    for word in ("ngarriwokyibidbidbuni", "kabirridoweng", "ngarriyiwokbidbidbuni", "ngarriwokyibolobolomeng"):
        timed(f"`why kunwinjku {word}`", "why", "kunwinjku", word)
    timed("`check kunwinjku`", "check", "kunwinjku")
    with TemporaryDirectory() as folder:
        copy = Path(folder, "grammars", "kunwinjku.yaml")

        def edited(file: str, old: str, new: str) -> None:
            """A new comment makes the next command build the copy again."""
            for part in ("grammars", "lexicons"):
                shutil.copytree(BUNDLED.parent / part, Path(folder, part), dirs_exist_ok=True)
            text = Path(folder, file).read_text("utf-8")
            assert old in text
            Path(folder, file).write_text(f"{text.replace(old, new, 1)}# {time.time()}\n", "utf-8")

        idle = "grammars/kunwinjku.yaml", "M -> k u m\n", "M -> k u m\n    M -> n\n"
        timed(
            "`check` and the build, after adding a line that never fires", "check", copy, before=lambda: edited(*idle)
        )
        for name, edit in EDITS.items():
            timed(f"`diff` and the build, after {name}", "diff", "kunwinjku", copy, before=lambda e=edit: edited(*e))


def screenshot(options: argparse.Namespace) -> None:
    """Take the manual's picture of the page again."""
    from playwright.sync_api import sync_playwright

    command = [sys.executable, "-m", "fstkit", "serve", "kunwinjku", "--port", "0"]
    with subprocess.Popen(command, cwd=BUNDLED.parent, stderr=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as driver:
                page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.set_viewport_size({"width": 1200, "height": 680})
                page.goto(next(word for word in server.stderr.readline().split() if word.startswith("http")))
                page.fill("#text", "ngarriwokyibidbidbuni ngabidkeleminj kabirridoweng karrowen ngabidkele")
                page.wait_for_selector("#completions li")
                page.get_by_role("button", name="kabirridoweng").click()
                page.wait_for_selector("#why article")
                page.screenshot(path=BUNDLED.parent / "docs" / "images" / "workbench.png")
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help="`faults`, `speed`, `roots` or `screenshot`; the first two by default")
    parser.add_argument("--turkish", type=Path, metavar="GRAMMAR", help="what `benchmarks/turkish.py --keep` leaves")
    parser.add_argument("--text", type=Path, metavar="FILE", help="a Turkish text, for `roots`")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--words", type=int, default=200)
    parser.add_argument("--misses", action="store_true", help="print the first explanations that miss the fault")
    options = parser.parse_args()
    for part in options.parts or ("faults", "speed"):
        {"faults": faults, "roots": lost_roots, "speed": speed, "screenshot": screenshot}[part](options)
        print()


if __name__ == "__main__":
    main()
