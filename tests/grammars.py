"""Helpers for tests that write small grammars."""

from importlib.util import find_spec
from textwrap import dedent

import pytest

import fstkit
from fstkit.compiler import engines
from fstkit.machine.automaton import WORD_END

LETTERS = "letters: {V: a e i o u, C: b d g h k l m n ng p r s t w y}\n"

ENGINES = [name for name in engines.ENGINES if find_spec(name)]
"""Those installed, which `compiled` takes in any order. A test never imports one: hfst hangs after kaldifst."""


def write(folder, text, name="grammar.yaml"):
    """Write a grammar. One without `letters` gets the usual ones, on its last line."""
    text = dedent(text).lstrip("\n")
    path = folder / name
    path.write_text(text if "letters:" in text or name != "grammar.yaml" else f"{text}\n{LETTERS}", "utf-8")
    return path


def compiled(folder, text, engine=None):
    return fstkit.compile_grammar(fstkit.read_grammar(write(folder, text)), engine)


def problems(folder, text):
    with pytest.raises(fstkit.InputError) as error:
        compiled(folder, text)
    return error.value.problems


def every_analysis(machine):
    pending = [(0, "", ())]
    while pending:
        state, word, events = pending.pop()
        for label, output, target in machine.automaton.arcs(state):
            longer = word + machine.automaton.character(label)
            written = (*events, (output, len(longer))) if output else events
            if label == WORD_END:
                yield machine.lexicon.decode(word, written)
            else:
                pending.append((target, longer, written))


def pairs(machine):
    """The whole language, as `word gloss` strings."""
    return {f"{analysis.word} {analysis.gloss}" for analysis in every_analysis(machine)}


def glosses(machine, word):
    return [analysis.gloss for analysis in machine.analyze(word)]
