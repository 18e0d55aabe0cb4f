"""Make the two sample texts from the bundled toy Turkish grammar: python examples/glossing/generate.py"""

import random
from dataclasses import replace
from itertools import product
from pathlib import Path

import fstkit
from fstkit.igt import Sentence, Word, write

THINGS, PLACES = ("book", "clock", "car"), ("house", "car")
NOTE = ("nt", "Generated from fstkit's toy Turkish grammar. No speaker has checked it.")
turkish = fstkit.load("turkish")


def noun(stem, plural, mine, *case):
    """A glossed word, and its English."""
    gloss = "-".join([stem, *["PL"] * plural, *["1SG.POSS"] * mine, *case])
    form = turkish.inflect(gloss)[0]
    morphs = next(analysis.segmentation for analysis in turkish.analyze(form) if analysis.gloss == gloss)
    return Word(form, morphs, gloss), f"{'my' if mine else 'the'} {stem}{'s' * plural}"


def sentences():
    for thing, place, *choices in product(THINGS, PLACES, *[(False, True)] * 4):
        if thing != place and choices[0] >= choices[2]:
            (subject, what), (location, where) = noun(thing, *choices[:2]), noun(place, *choices[2:], "LOC")
            yield Sentence((subject, location), f"{what} {'are' if choices[0] else 'is'} in {where}.".capitalize())


def numbered(text):
    return [replace(one, id=f"{at:02}", notes=(NOTE,) * (at == 1)) for at, one in enumerate(text, 1)]


if __name__ == "__main__":
    everything = list(sentences())
    random.Random(0).shuffle(everything)
    # The glosser never sees these words, and has to put them together from their morphs.
    new = {"kitaplarım", "arabalarımda"}
    glossed = [one for one in everything if not new & {word.form for word in one.words}]
    bare = [replace(one, words=tuple(Word(w.form) for w in one.words)) for one in everything if one not in glossed]
    write(numbered(glossed), Path(__file__).with_name("glossed.txt"), "toolbox")
    write(numbered(bare[:4]), Path(__file__).with_name("new.txt"), "toolbox")
