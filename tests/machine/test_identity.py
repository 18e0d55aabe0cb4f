"""A morph's identity is in its fields, whatever characters its names hold."""

import fstkit
from tests.grammars import write

GRAMMAR = """
    letters: {V: a o, C: b k n s}
    templates:
      noun: [ROOT, (number)]
    slots:
      number: {"PL:bank": -s}
    roots:
      bank/1: {gloss: shore, template: noun, class: k}
      bank/2: {gloss: lender, template: noun, class: k}
"""


def test_the_fields_and_their_renderings(tmp_path):
    language = fstkit.open_language(write(tmp_path, GRAMMAR))
    root, suffix = language.machine.analyze("banks")[1].morphs
    assert (root.slot, root.template, root.name, root.headword, root.homonym) == (
        "ROOT",
        "noun",
        "bank/2",
        "bank",
        "/2",
    )
    assert (root.id, root.symbol, root.key) == ("ROOT.noun:bank/2", "bank[ROOT.noun/2]", "ROOT.noun")
    assert (suffix.name, suffix.id, suffix.symbol) == ("PL:bank", "number:PL:bank", "[number:PL:bank]")
    (guess,) = language.guesser.analyze("sok")[0].morphs
    assert (guess.is_guessed, guess.inflection, guess.id) == (True, "k", "ROOT.noun:sok/?k")
