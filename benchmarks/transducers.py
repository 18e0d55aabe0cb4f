"""Time importing and looking up with another toolkit's transducer, beside that toolkit's own programs.

usage: python benchmarks/transducers.py TRANSDUCER WORDS [PEER ...]

WORDS has a real word on each line. Each PEER is the same transducer as a `.foma` file for flookup, an `.hfstol` file
for hfst-optimized-lookup or a `.bin` file for lt-proc. The long list has other forms of the real words' lemmas.
"""

import os
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import FSTKIT, heading, row, timed

import fstkit
from fstkit.machine.imported import marks_error
from fstkit.orthography.letters import nfc

PROGRAMS = {".foma": "flookup", ".hfstol": "hfst-optimized-lookup", ".bin": "lt-proc"}
DRAWN, LONG_LIST, TEXT_WORDS = 200_000, 110_000, 300_000


def other_forms(machine, words, folder):
    """Have HFST give each lemma the tags of other words that start with the same two tags."""
    lemmas, frames = {}, {}
    for analysis in (analysis for found in machine.analyze_many(words) for analysis in found[:1]):
        if any(map(marks_error, analysis.morphs)):
            continue
        place = analysis.morphs.index(analysis.root)
        texts = [morph.gloss for morph in analysis.morphs]
        kind = texts[place + 1] if machine.is_apertiums else "".join(texts[place + 1 : place + 3])
        lemmas.setdefault(kind, []).append(analysis.lemma)
        frames.setdefault(kind, []).append(("".join(texts[:place]), "".join(texts[place + 1 :])))
    chance, kinds = random.Random(0), [kind for kind in lemmas for _ in lemmas[kind]]
    lemmas, frames = ({kind: sorted(set(found)) for kind, found in table.items()} for table in (lemmas, frames))
    lines = {chance.choice(lemmas[kind]).join(chance.choice(frames[kind])) for kind in chance.choices(kinds, k=DRAWN)}
    fstkit.export(machine, folder / "generator.hfstol", to="hfstol", invert=True)
    command = ["hfst-optimized-lookup", folder / "generator.hfstol"]
    timed(*command, stdin=saved(folder / "analyses", sorted(lines)), stdout=folder / "generated")
    made = {form for _, form in pairs(folder / "generated")}
    forms = sorted(form for form in made if " " not in form and form == nfc(form))  # an export also decomposes
    return chance.sample(forms, min(LONG_LIST, len(forms)))


def running_text(words):
    """Draw words by Zipf's law from the order of the list, in sentences of ten."""
    drawn = random.Random(0).choices(words, [1 / rank for rank in range(1, len(words) + 1)], k=TEXT_WORDS)
    return drawn, [" ".join(drawn[start : start + 10]).capitalize() + "." for start in range(0, TEXT_WORDS, 10)]


def pairs(path):
    rows = (line.split("\t") for line in path.read_text("utf-8").split("\n"))
    return {(cells[0], cells[1]) for cells in rows if len(cells) > 1 and cells[1] and cells[-1] != "+?"}


def saved(path, lines):
    path.write_text("".join(line + "\n" for line in lines), "utf-8")
    return path


def main(transducer, word_list, *peers):
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["FSTKIT_CACHE"] = name
        words = Path(word_list).read_text("utf-8").split()
        print("Importing, and one word:", timed(FSTKIT, "analyze", transducer, words[0]))
        print("One word after that:", timed(FSTKIT, "analyze", transducer, words[0]))
        forms, (drawn, sentences) = other_forms(fstkit.load(transducer), words, folder), running_text(words)
        long_list, tokens = saved(folder / "forms", forms), saved(folder / "tokens", drawn)
        jobs = [
            (f"{len(words):,} real words", word_list, word_list, ["--lines", "-f", "tsv"]),
            (f"{len(forms):,} distinct forms", long_list, long_list, ["--lines", "-f", "tsv"]),
            ("The same, `apertium`", long_list, long_list, ["--lines", "-f", "apertium"]),
            ("The same, `cg`", long_list, long_list, ["--lines", "-f", "cg"]),
            (f"{TEXT_WORDS:,} words of text, `cg`", saved(folder / "text", sentences), tokens, ["-f", "cg"]),
        ]
        programs = {PROGRAMS[Path(peer).suffix]: peer for peer in peers}
        heading("CPU seconds", "fstkit", *programs)
        peer_times = {}
        for title, ours, theirs, options in jobs:
            own = timed(FSTKIT, "analyze", transducer, *options, stdin=ours, stdout=folder / "ours")
            for program, peer in programs.items():
                if (program, theirs) not in peer_times:
                    took = timed(program, peer, stdin=theirs, stdout=folder / "theirs")
                    peer_times[program, theirs] = took.cpu
                    if (
                        program != "lt-proc"
                        and "tsv" in options
                        and not pairs(folder / "theirs") <= pairs(folder / "ours")
                    ):
                        sys.exit(f"{program} gives analyses that fstkit lacks")
            times = (peer_times[program, theirs] for program in programs)
            row(title, f"{own.cpu:.2f}", *(f"{cpu:.2f} ({cpu / own.cpu:.1f}×)" for cpu in times))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
