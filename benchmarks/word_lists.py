"""Inputs for timing lookups: long lists of distinct words, running text, and misspellings."""

import random

from timing import timed

import fstkit
from fstkit.machine.imported import marks_error
from fstkit.orthography.letters import nfc


def saved(path, lines):
    path.write_text("".join(line + "\n" for line in lines), "utf-8")
    return path


def rows(path):
    with path.open(encoding="utf-8") as file:
        yield from (line.rstrip("\n").split("\t") for line in file if line.strip())


def peer_answers(path):
    """Yield each input and answer that `flookup` or `hfst-optimized-lookup` printed."""
    return ((cells[0], cells[1]) for cells in rows(path) if len(cells) > 1 and "+?" not in cells)


def other_forms(machine, words, size, folder):
    """Have HFST give each lemma the tags of other words that start with the same two tags. Keep at most `size`."""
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
    lines = {
        chance.choice(lemmas[kind]).join(chance.choice(frames[kind])) for kind in chance.choices(kinds, k=2 * size)
    }
    fstkit.export(machine, generator := folder / f"{machine.language}.generator.hfstol", to="hfstol", invert=True)
    analyses = saved(folder / "analyses", sorted(lines))
    timed("hfst-optimized-lookup", "--analyses=4", generator, stdin=analyses, stdout=folder / "made")
    made = {form for _, form in peer_answers(folder / "made")}
    forms = sorted(form for form in made if " " not in form and form == nfc(form))  # an export also decomposes
    return chance.sample(forms, min(size, len(forms)))


def repeated(words, size):
    """Draw words by Zipf's law from the order of a list."""
    return random.Random(0).choices(words, [1 / rank for rank in range(1, len(words) + 1)], k=size)


def sentences(words):
    """Put ten words on a line, with a capital and a full stop."""
    lines = (" ".join(words[start : start + 10]) for start in range(0, len(words), 10))
    return [line[0].upper() + line[1:] + "." for line in lines]


def misspelled(words):
    """Drop, add or replace one letter of each word, and two of every third."""
    chance, letters = random.Random(0), sorted(set("".join(words)))
    for number, word in enumerate(words):
        for _ in range(1 if number % 3 else 2):
            place, letter = chance.randrange(len(word)), chance.choice(letters)
            word = word[:place] + chance.choice(["", letter, letter + word[place]]) + word[place + 1 :]
        yield word


def edit_model(letters):
    """Return the AT&T lines of a transducer that makes at most two edits, each of weight 1."""
    lines = []
    for state in range(3):
        lines += [f"{state}\t{state}\t{letter}\t{letter}\t0" for letter in letters]
        if state < 2:
            sides = [*letters, "@0@"]
            lines += [f"{state}\t{state + 1}\t{old}\t{new}\t1" for old in sides for new in sides if old != new]
        lines.append(f"{state}\t0")
    return lines
