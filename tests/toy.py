"""An invented language, large enough to learn from: 48 roots in two classes, six nouns, agreement and a rule."""

import random
from itertools import product

from tests.grammars import write

_STEMS = random.Random(0).sample(["".join(letters) for letters in product("bdklmst", "aiu", "lmst")], 54)
ALL_ROOTS = {stem + "ao"[index % 2]: "ao"[index % 2] for index, stem in enumerate(_STEMS)}
ROOTS, MISSING = dict(list(ALL_ROOTS.items())[:48]), dict(list(ALL_ROOTS.items())[48:])

GRAMMAR = """
template: [subject, (noun), (again), ROOT, tense]
features: {time: PRS PST}
agree: {time: subject tense}
slots:
  subject: {1SG: nge-, 2SG: ye-, 3SG.PRS: he-, 3SG.PST: we-, 3PL.PST: we-}
  noun: {hand: pep-, foot: rep-, eye: gep-, ear: per-, arm: ger-, leg: reg-}
  again:
    ITER: {match: any, copy: [{copy: C V}, {copy: C V C}]}
  tense:
    by-class:
      a: {PRS: -n, PST: -ng}
      o: {PRS: -y, PST: -wen}
rules: {flapping: "d -> r / e + _"}
open: {ROOT: C V C V, noun: C V C}
tags: {noun: N, again: REDUP}
unimorph: {ROOT: V, again: REDUP, noun: INCORP}
roots:
"""


def toy(folder, roots=ROOTS):
    return write(folder, GRAMMAR + "".join(f"  {root}: {{class: {name}}}\n" for root, name in roots.items()))


def forms(root):
    """Six words of a root, listed or not, with their gloss lines."""
    present, past = ("n", "ng") if root.endswith("a") else ("y", "wen")
    stem = "r" + root[1:] if root.startswith("d") else root
    subjects = [("nge", "1SG"), ("ye", "2SG")]
    words = {f"{p}{stem}{present}": f"{gloss}-{root}-PRS" for p, gloss in [*subjects, ("he", "3SG.PRS")]}
    return words | {f"{p}{stem}{past}": f"{gloss}-{root}-PST" for p, gloss in [*subjects, ("we", "3SG.PST")]}
