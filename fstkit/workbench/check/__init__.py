"""Testing a grammar with example words, and proving properties of all of its words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from fstkit.errors import Problem, bad_input
from fstkit.files import StrPath
from fstkit.language import Language, LanguageLike, open_language
from fstkit.workbench.check.entry_graph import EntryGraph
from fstkit.workbench.check.examples import run_examples
from fstkit.workbench.check.giella import run_test_files
from fstkit.workbench.check.idle_rules import idle_lines
from fstkit.workbench.check.statements import counterexample
from fstkit.workbench.check.usage import empty_cells, empty_words, unused_morphs


@dataclass(frozen=True)
class Proof:
    """A built-in property: how many things it was proved for, and those of which it is false.

    One that has counted nothing only has `findings` to show.
    """

    claim: str
    checked: int
    findings: tuple[Problem, ...]


@dataclass(frozen=True)
class CheckReport:
    """`tests` counts example words and `statements` the grammar's `properties`. Both add to `failures`.

    A grammar in the making has unused rules and gaps, so what the `proofs` find fails only a strict check.
    """

    tests: int
    statements: int
    failed_tests: tuple[Problem, ...]
    false_statements: tuple[Problem, ...] = ()
    proofs: tuple[Proof, ...] = ()
    warnings: tuple[Problem, ...] = ()
    tests_left_out: int = 0
    """Those that fail only because a slot is left out. They are not among the `tests`."""

    @property
    def failures(self) -> tuple[Problem, ...]:
        return self.failed_tests + self.false_statements

    @property
    def findings(self) -> tuple[Problem, ...]:
        return tuple(finding for proof in self.proofs for finding in proof.findings)

    def passes(self, *, strict: bool = False) -> bool:
        return not (self.failures or (strict and (self.findings or self.warnings)))

    def as_text(self, *, strict: bool = False) -> str:
        lines = [str(finding) if strict else f"note: {finding}" for finding in self.findings]
        lines += map(str, self.failures)
        for proof in self.proofs:
            if proof.checked:
                lines.append(f"{proof.checked - len(proof.findings):,} of {proof.checked:,} {proof.claim}")
        if self.statements:
            lines.append(f"{self.statements - len(self.false_statements)} of {self.statements} properties hold")
        if self.tests_left_out:
            lines.append(f"tests that need a slot that is left out: {self.tests_left_out}")
        lines.append(f"{self.tests - len(self.failed_tests)} of {self.tests} tests passed")
        return "\n".join(lines)


def check(
    grammar: LanguageLike, test_files: Iterable[StrPath] = (), *, ignore_extra_analyses: bool = False
) -> CheckReport:
    """Run a grammar's test words and any GiellaLT `test_files`, and prove its properties.

    A grammar's varieties are checked too, unless one of them is chosen. A compiled grammar has only the test files.
    """
    language = open_language(grammar)
    run_files = partial(run_test_files, paths=list(test_files), extra_analyses=ignore_extra_analyses)
    if not language.has_grammar:
        results = run_files(language)
        if not results:
            raise bad_input("`check` without a test file needs a YAML grammar", "Name the YAML file, or a test file.")
        return CheckReport(len(results), 0, tuple(filter(None, results)), warnings=language.machine.warnings)
    varieties = () if language.recipe.variety else language.grammar.varieties
    others = {name: _checked(open_language(language, variety=name), lambda _: []) for name in varieties}
    return _with_varieties(_checked(language, run_files), others)


def _checked(language: Language, run_files: Callable[[Language], list[Problem | None]]) -> CheckReport:
    source = language.grammar
    results, left_out = _tested(language, lambda tested: [*run_examples(tested), *run_files(tested)])
    graph = EntryGraph(language.machine, source)
    false = (counterexample(graph, statement) for statement in source.properties)
    proofs = (
        Proof("morphs occur in some word", *unused_morphs(graph, left_out=language.recipe.without)),
        Proof("rule lines fire", *idle_lines(language, graph)),
        Proof("cells of classes are filled", *empty_cells(graph)),
        Proof("", 0, empty_words(language.machine)),
    )
    failed = tuple(filter(None, results))
    false_statements, warnings = tuple(filter(None, false)), language.machine.warnings
    return CheckReport(len(results), len(source.properties), failed, false_statements, proofs, warnings, left_out)


def _tested(language: Language, run: Callable[[Language], list[Problem | None]]) -> tuple[list[Problem | None], int]:
    """Return the results of the tests, and how many are not among them since they need a slot that is left out."""
    results = run(language)
    if not language.path or not language.recipe.without or not any(results):
        return results, 0
    whole = open_language(language.path, variety=language.recipe.variety)
    failing = {(problem.source, problem.cause) for problem in run(whole) if problem}
    kept = [problem for problem in results if not problem or (problem.source, problem.cause) in failing]
    return kept, len(results) - len(kept)


def _with_varieties(own: CheckReport, varieties: Mapping[str, CheckReport]) -> CheckReport:
    """Add the varieties' tests and properties, and whatever their proofs find that the grammar's own did not."""
    known = {*own.findings, *own.warnings}
    for name, report in varieties.items():

        def named(problems: Iterable[Problem], name: str = name) -> tuple[Problem, ...]:
            return tuple(replace(p, cause=f"in the variety `{name}`, {p.cause}") for p in problems if p not in known)

        own = CheckReport(
            own.tests + report.tests,
            own.statements + report.statements,
            own.failed_tests + named(report.failed_tests),
            own.false_statements + named(report.false_statements),
            (*own.proofs, Proof("", 0, named(report.findings))),
            own.warnings + named(report.warnings),
            own.tests_left_out + report.tests_left_out,
        )
    return own
