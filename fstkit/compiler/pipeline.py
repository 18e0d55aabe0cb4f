"""The compiler's steps, in order."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from fstkit.compiler.engines import Engine, make_engine
from fstkit.compiler.morphotactics import skeleton_and_lexicon
from fstkit.compiler.operations import Drop, Reduplicate, tidy_boundaries, within_word
from fstkit.compiler.options import Options
from fstkit.compiler.realisation import Realiser, Stage
from fstkit.compiler.recipes import Recipe
from fstkit.compiler.reduplication import beginnings, copy_net
from fstkit.compiler.rewriting import rule_net
from fstkit.compiler.surface import LEAKED, accent_order, finish, spell_out
from fstkit.compiler.tape import MORPH_END, NOTHING, Net, TooLarge
from fstkit.errors import InputError, Problem, Source
from fstkit.grammar.alphabet import BOUNDARY, CLITIC, END, START
from fstkit.grammar.forms import Copy, Variant
from fstkit.grammar.model import Grammar
from fstkit.machine.automaton import Ints
from fstkit.machine.machine import Machine

MAX_STATES = 10_000_000
MAX_FUSED_STATES = 300

Progress = Callable[[Problem], None]
"""Hears, before each step, what to report if the engine should run out of memory in it."""


def compile_grammar(
    grammar: Grammar, engine: str | None = None, *, recipe: Recipe | None = None, progress: Progress | None = None
) -> Machine:
    """Compile in this process. `fstkit.load` also caches the result, and keeps the engine in a child process."""
    recipe = recipe or Recipe()
    return _Compiler(_varied(grammar, recipe), recipe, make_engine(engine), progress or (lambda _: None)).machine()


def _varied(grammar: Grammar, recipe: Recipe) -> Grammar:
    def longest(variant: Variant) -> Variant:
        return replace(variant, form=replace(variant.form, longest=True)) if isinstance(variant.form, Copy) else variant

    if recipe.longest:
        slots = {
            n: tuple(replace(a, variants=tuple(map(longest, a.variants))) for a in s) for n, s in grammar.slots.items()
        }
        grammar = replace(grammar, slots=slots)
    if recipe.loose:
        grammar = replace(grammar, rules=tuple(replace(rule, optional=True) for rule in grammar.rules))
    return grammar.without(*recipe.without)


class _Cascade:
    """A transducer to which steps are added from below.

    Small steps are composed with each other first, since each composition with a large lexicon is costly.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.numbers: dict[Hashable, int] = {NOTHING: 0, START: 1, END: 2}
        self.fst: Any = None
        self.waiting: Any = None

    def make(self, net: Net) -> Any:
        numbers = self.numbers
        arcs = [
            (a, b, numbers.setdefault(x, len(numbers)), numbers.setdefault(y, len(numbers))) for a, b, x, y in net.arcs
        ]
        return self.engine.make(np.array(arcs, np.int32).reshape(-1, 4))

    def compose(self, upper: Any, lower: Any) -> Any:
        result = self.engine.minimize(self.engine.compose(upper, lower))
        if self.engine.states(result) > MAX_STATES:
            raise TooLarge
        return result

    def add(self, net: Net) -> None:
        step = self.engine.minimize(self.make(net.trimmed()))
        if self.waiting is not None and self.engine.states(self.waiting) * self.engine.states(step) > MAX_FUSED_STATES:
            self.flush()
        self.waiting = step if self.waiting is None else self.compose(self.waiting, step)

    def flush(self) -> None:
        if self.waiting is not None:
            self.fst, self.waiting = self.compose(self.fst, self.waiting), None

    def arcs(self) -> Ints:
        self.flush()
        return self.engine.arcs(self.fst)


class _Compiler:
    def __init__(self, grammar: Grammar, recipe: Recipe, engine: Engine, progress: Progress) -> None:
        self.grammar, self.recipe, self.progress = grammar, recipe, progress
        self.cascade = _Cascade(engine)
        self.realiser = Realiser(grammar)
        self.main = Source(next(iter(grammar.files)))

    @contextmanager
    def step(self, what: str, remedy: str, source: Source | None) -> Iterator[None]:
        self.progress(problem := Problem(f"{what} makes the transducer too large", remedy, source))
        try:
            yield
        except (TooLarge, MemoryError):
            raise InputError(problem) from None

    def machine(self) -> Machine:
        grammar, cascade, closers = self.grammar, self.cascade, self.realiser.closers
        with self.step("the lexicon, with its constraints,", "Use fewer constraints across the root.", self.main):
            skeleton, lexicon = skeleton_and_lexicon(Options(grammar, self.realiser, guesser=self.recipe.guesser))
            cascade.fst = cascade.compose(
                cascade.make(skeleton.trimmed()), cascade.engine.minimize(cascade.make(lexicon))
            )
        written = {str(arc[3]) for arc in lexicon.arcs} - {NOTHING, START, END}
        everything = sorted({*written, *grammar.alphabet.symbols, *closers, BOUNDARY, CLITIC})
        triggers = {trigger for stage in self.realiser.stages.values() for trigger in stage.values()}
        symbols = [symbol for symbol in everything if symbol not in triggers]
        for stage in sorted(self.realiser.stages):
            self.apply_operations(stage, symbols, everything)
        drops = any(isinstance(operation, Drop) for stage in self.realiser.stages.values() for operation in stage)
        if drops or not all(root.form and all(stem.form for stem in root.stems) for root in grammar.roots):
            cascade.add(tidy_boundaries(symbols))
        for rule in grammar.rules:
            with self.step(f"the rule `{rule.name}`", "Shorten its environments, or split it.", rule.source):
                cascade.add(rule_net(rule, symbols))
        with self.step("applying the rules", "Shorten their environments.", self.main):
            # Only the grammar as it is written has to remove every abstract symbol. Otherwise there is just no word.
            lost = grammar.alphabet.abstract if self.recipe.guesser or self.recipe.loose else ()
            cascade.add(spell_out(grammar, [symbol for symbol in symbols if symbol not in lost], closers))
            leaks = [LEAKED + symbol for symbol in grammar.alphabet.abstract]
            for rule in accent_order(grammar):
                cascade.add(
                    rule_net(rule, [*sorted(set(" ".join(grammar.alphabet.letters))), MORPH_END, *closers, *leaks])
                )
            arcs = cascade.arcs()
        if not len(arcs):
            remedy = "Check that every required slot has a morph that the roots' classes and the constraints allow."
            raise InputError(*grammar.warnings, Problem("the grammar makes no word", remedy, self.main))
        automaton, morphs = finish(grammar, arcs, list(cascade.numbers), closers)
        letters = grammar.alphabet.letters
        return Machine(grammar.language, automaton, morphs, letters, grammar.spelling, grammar.files, grammar.warnings)

    def apply_operations(self, stage: Stage, symbols: list[str], everything: list[str]) -> None:
        operations, caller, after_root = self.realiser.stages[stage], self.realiser.callers[stage], not stage[0]
        remedy = "Copy a shorter part of the word, or only `within: root`."
        with self.step(f"the slot `{caller.slot}`", remedy, caller.source):
            arcs: list[tuple[int, int, str]] = []
            if any(isinstance(operation, Reduplicate) for operation in operations):
                rows, names = self.cascade.arcs().tolist(), list(self.cascade.numbers)
                arcs = [(source, target, str(names[lower])) for source, target, _, lower in rows]
            nets = {
                trigger: copy_net(operation, beginnings(arcs, operation.copy, trigger, after_root), symbols)
                if isinstance(operation, Reduplicate)
                else operation.net(symbols)
                for operation, trigger in operations.items()
            }
            self.cascade.add(within_word(nets, after_root, everything))
