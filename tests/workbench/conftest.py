import pytest

import fstkit
from tests.grammars import write

VERBS = """
    letters: {V: a e i o u, C: b d h k l m n ng nj r rr w y}
    features: {tense: NPST PST}
    template: [pronoun, (adverb), (noun), ROOT, tam]
    agree: {tense: pronoun tam}
    slots:
      pronoun:
        1SG: nga-
        3SG.NPST: ka-
        3SG.PST: ∅
      adverb: {again: yawo-}
      noun: {hand: bid-}
      tam:
        by-class:
          me: {NPST: -me, PST: -minj}
          ke: {NPST: ∅, PST: -ng}
    roots:
      kele: {gloss: fear, class: me}
      dolke: {gloss: cut, class: ke}
    rules:
      flapping: |
        d -> rr / V + _ V
"""


def opened(folder, text, engine=None):
    """A language that is built in this process, which is quicker than through the cache."""
    language = fstkit.open_language(write(folder, text))
    language.machine = fstkit.compile_grammar(language.grammar, engine)
    return language


@pytest.fixture(scope="session")
def verbs(tmp_path_factory):
    return write(tmp_path_factory.mktemp("verbs"), VERBS)


@pytest.fixture(scope="session")
def foreign(tmp_path_factory):
    """Another toolkit's transducer: `cat` or `dog`, then `+Sg`, or `+Pl` with an `s`."""
    arcs = ["0 1 c c", "1 2 a a", "2 3 t t", "0 4 d d", "4 5 o o", "5 3 g g", "3 6 +Sg @0@", "3 6 +Pl s", "6"]
    path = tmp_path_factory.mktemp("foreign") / "pets.att"
    path.write_text("\n".join(arcs).replace(" ", "\t") + "\n")
    return path
