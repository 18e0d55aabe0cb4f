"""Proving that every line of every rule fires in some word.

A test word in which a line fires is proof enough. For the other lines the grammar is compiled once more, with each
of them leaving a mark that surfaces as a character of its own: the line fires if the machine has that character.
"""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from fstkit.compiler.isolation import isolated
from fstkit.compiler.recipes import RecipeOptions
from fstkit.errors import Problem, Source
from fstkit.grammar.alphabet import mark
from fstkit.grammar.model import Grammar
from fstkit.grammar.patterns import Item
from fstkit.grammar.sound_changes import Change, Rule
from fstkit.language import Language, open_language
from fstkit.workbench.check.entry_graph import EntryGraph
from fstkit.workbench.check.usage import Findings
from fstkit.workbench.why.retracing import retracer_of

TRACERS = 0x10F000
"""Where the characters that stand for lines begin, in a private-use plane."""


def idle_lines(language: Language, graph: EntryGraph) -> Findings:
    grammar, retracer = graph.grammar, retracer_of(language)
    lines = [(rule, change) for rule in grammar.rules for change in rule.changes]
    analyses = language.machine.analyze_many(example.word for example in grammar.words)
    drafts = (retracer.draft(analysis) for found in analyses for analysis in found[:10])
    fired = {id(change) for draft in drafts if draft for change in draft.fired}
    # A line with sequences in braces, or with several tones, is several changes, of which one has to fire.
    written: dict[object, list[int]] = {}
    for number, (rule, change) in enumerate(lines):
        if not rule.is_implied:
            written.setdefault((rule.name, change.text, change.source), []).append(number)
    doubtful = [numbers for numbers in written.values() if fired.isdisjoint(id(lines[n][1]) for n in numbers)]
    idle = set(_never_fire(language, [n for numbers in doubtful for n in numbers])) if doubtful else set()
    return len(written), tuple(_idle(*lines[numbers[0]]) for numbers in doubtful if idle.issuperset(numbers))


def _idle(rule: Rule, change: Change) -> Problem:
    remedy = "No word has its environment, or an earlier line or rule always gets there first."
    return Problem(f"the line `{change.text}` of the rule `{rule.name}` never fires", remedy, change.source)


def _never_fire(language: Language, lines: list[int]) -> list[int]:
    path = str(language.path)
    died = Problem("the compiler ran out of memory", "Add a test word for each line of the rules.", Source(path))
    with TemporaryDirectory() as folder:
        result = Path(folder, "characters.json")
        isolated(_traced_characters, path, language.recipe.options, lines, str(result), if_it_dies=died)
        characters = json.loads(result.read_text("utf-8"))
    return [line for line in lines if chr(TRACERS + line) not in characters]


def _traced_characters(path: str, options: RecipeOptions, lines: list[int], result: str) -> None:
    from fstkit.compiler.pipeline import compile_grammar

    characters = compile_grammar(_traced(open_language(path, **options).grammar, lines)).automaton.characters
    Path(result).write_text(json.dumps(characters), "utf-8")


def _traced(grammar: Grammar, lines: list[int]) -> Grammar:
    """Make each line leave a mark, which later rules skip, and which added last rules turn into its character."""
    marks = {line: mark(f"line {line}") for line in lines}
    numbers = iter(range(sum(len(rule.changes) for rule in grammar.rules)))

    def traced(change: Change) -> Change:
        line = next(numbers)
        added = (marks[line],) if line in marks else ()
        return replace(change, outputs={spelling: output + added for spelling, output in change.outputs.items()})

    rules = [replace(rule, changes=tuple(map(traced, rule.changes))) for rule in grammar.rules]
    rules += [Rule(m, (Change((), {(): (chr(TRACERS + n),)}, (Item(frozenset({m})),)),)) for n, m in marks.items()]
    letters = (*grammar.alphabet.letters, *marks.values(), *(chr(TRACERS + line) for line in lines))
    return replace(grammar, rules=tuple(rules), alphabet=replace(grammar.alphabet, letters=letters))
