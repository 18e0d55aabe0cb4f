"""Running a grammar's `words` and `never`."""

from __future__ import annotations

from fstkit.errors import Problem
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.grammar.model import Example
from fstkit.language import Language
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine
from fstkit.workbench.phrases import quoted


def run_examples(language: Language) -> list[Problem | None]:
    """Return each test's failure, or None where it passes."""
    machine, grammar = language.machine, language.grammar
    return [*(_word(machine, e) for e in grammar.words), *(_never(machine, e) for e in grammar.never)]


def standard_analyses(machine: Machine, word: str) -> list[Analysis]:
    return [analysis for analysis in machine.analyze(word) if analysis.origin == "grammar"]


def _word(machine: Machine, example: Example) -> Problem | None:
    """Test that the word has its analysis, and that the analysis gives the word."""
    named, found = machine.generate(example.text), standard_analyses(machine, example.word)
    wanted = {analysis.ids for analysis in named if analysis.word == nfc(example.word)}
    if any(analysis.ids in wanted for analysis in found):
        return None
    gives = quoted(analysis.word for analysis in named) or f"no word. {machine.hint(example.text)}".removesuffix(".")
    has = f"is {quoted(analysis.gloss for analysis in found)}" if found else "has no analysis"
    remedy = f"The word {has}; the gloss gives {gives}{'' if gives.endswith('?') else '.'}"
    return Problem(f"`{example.word}` is not `{example.text}`", remedy, example.source)


def _never(machine: Machine, example: Example) -> Problem | None:
    found = standard_analyses(machine, example.word)
    has_capitals = any(map(str.isupper, machine.orthography.characters))
    if not found or (has_capitals and not machine.acceptor.accepts(nfd(example.word))):  # its capitals may be the point
        return None
    reason = f" ({example.text})" if example.text else ""
    remedy = f"It is analysed as {quoted(analysis.gloss for analysis in found)}."
    return Problem(f"`{example.word}` should not be a word{reason}", remedy, example.source)
