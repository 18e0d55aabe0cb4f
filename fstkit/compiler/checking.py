"""Running a grammar's test words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from fstkit.compiler.cache import load, yaml_path
from fstkit.errors import Problem
from fstkit.files import StrPath
from fstkit.grammar.alphabet import nfc
from fstkit.grammar.model import Example
from fstkit.grammar.reader import read_grammar
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine


@dataclass(frozen=True)
class CheckReport:
    """`failures` fail the check, and `warnings` do not."""

    tests: int
    failures: tuple[Problem, ...]
    warnings: tuple[Problem, ...] = ()


def check(grammar: StrPath) -> CheckReport:
    """Test that each of `words` has its analysis, that the analysis gives the word, and that `never` has none."""
    source, machine = read_grammar(yaml_path(grammar)), load(grammar)
    failures = [
        *(p for e in source.words for p in _word(machine, e)),
        *(p for e in source.never for p in _never(machine, e)),
    ]
    return CheckReport(len(source.words) + len(source.never), tuple(failures), machine.warnings)


def _standard(machine: Machine, word: str) -> list[Analysis]:
    return [analysis for analysis in machine.analyze(word) if analysis.origin == "grammar"]


def _word(machine: Machine, example: Example) -> Iterator[Problem]:
    named, found = machine.generate(example.text), _standard(machine, example.word)
    wanted = {analysis.ids for analysis in named if analysis.word == nfc(example.word)}
    if not any(analysis.ids in wanted for analysis in found):
        gives = _some([analysis.word for analysis in named]) or "no word"
        has = f"is {_some([analysis.gloss for analysis in found])}" if found else "has no analysis"
        yield Problem(
            f"`{example.word}` is not `{example.text}`", f"The word {has}; the gloss gives {gives}.", example.source
        )


def _never(machine: Machine, example: Example) -> Iterator[Problem]:
    if found := _standard(machine, example.word):
        reason = f" ({example.text})" if example.text else ""
        remedy = f"It is analysed as {_some([analysis.gloss for analysis in found])}."
        yield Problem(f"`{example.word}` should not be a word{reason}", remedy, example.source)


def _some(texts: list[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    return ", ".join(f"`{text}`" for text in distinct[:4]) + (f" and {len(distinct) - 4} more" if distinct[4:] else "")
