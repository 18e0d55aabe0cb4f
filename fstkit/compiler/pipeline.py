"""The compiler's steps, in order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from fstkit.collector import collector_paused
from fstkit.compiler import rounds
from fstkit.compiler.arc_arrays import distinct
from fstkit.compiler.cascade import Cascade, NoWords
from fstkit.compiler.copied_stems import oversized_copy
from fstkit.compiler.engines import Engine, make_engine
from fstkit.compiler.fillers import Fillers
from fstkit.compiler.morphotactics import Schedule, spelled_skeleton
from fstkit.compiler.operations import Check, Rewrite, tidy_boundaries
from fstkit.compiler.realisation import Realiser
from fstkit.compiler.recipes import Recipe
from fstkit.compiler.reduplication import Reduplicate, fill_holes
from fstkit.compiler.rewriting import gated, rule_net
from fstkit.compiler.rounds import Call, Operation, Phase
from fstkit.compiler.skeleton import skeleton
from fstkit.compiler.surface import LEAKED, accent_order, finish, spell_out
from fstkit.compiler.tape import MORPH_END, NOTHING, Net, TooLarge
from fstkit.errors import InputError, Problem, Source
from fstkit.grammar.alphabet import BOUNDARY, CLITIC, END, HEAD, START, edges_of
from fstkit.grammar.forms import Copy, Variant
from fstkit.grammar.model import Grammar, Root, Stem
from fstkit.grammar.sound_changes import Rule
from fstkit.machine.machine import Machine

BATCH = 8
"""The most operations in one pass over suffixes, which cannot know which is due until it meets the trigger."""

Forewarning = Callable[[Problem], None]
"""Hears, before each step, what to report if the engine should run out of memory in it."""


@collector_paused()
def compile_grammar(
    grammar: Grammar, engine: str | None = None, *, recipe: Recipe | None = None, forewarn: Forewarning | None = None
) -> Machine:
    """Compile in this process. `fstkit.load` also caches the result, and keeps the engine in a child process."""
    recipe = recipe or Recipe()
    compiler = _Compiler(_varied(grammar, recipe), recipe, make_engine(engine), forewarn or (lambda _: None))
    try:
        return compiler.machine()
    except NoWords:
        remedy = "Check that every required slot has a morph that the roots' classes and the constraints allow."
        raise InputError(*grammar.warnings, Problem("the grammar makes no word", remedy, compiler.main)) from None


def _varied(grammar: Grammar, recipe: Recipe) -> Grammar:
    def longest(variant: Variant) -> Variant:
        return replace(variant, form=replace(variant.form, longest=True)) if isinstance(variant.form, Copy) else variant

    if recipe.longest:
        slots = {
            slot: tuple(replace(affix, variants=tuple(map(longest, affix.variants))) for affix in affixes)
            for slot, affixes in grammar.slots.items()
        }
        grammar = replace(grammar, slots=slots)
    if recipe.loose:
        grammar = replace(grammar, rules=tuple(replace(rule, optional=not rule.is_implied) for rule in grammar.rules))
    return grammar.without(*recipe.without)


class _Compiler:
    def __init__(self, grammar: Grammar, recipe: Recipe, engine: Engine, forewarn: Forewarning) -> None:
        self.grammar, self.recipe, self.forewarn = grammar, recipe, forewarn
        self.main = Source(next(iter(grammar.files)))
        self.cascade, self.realiser = Cascade(engine), Realiser(grammar)
        self.triggers = self.realiser.triggers
        self.symbols: list[str] = []  # all that can be on the tape, at the present step

    @contextmanager
    def step(self, what: str, remedy: str, source: Source | None) -> Iterator[None]:
        problem = Problem(f"{what} makes the transducer too large", remedy, source)
        self.forewarn(problem)
        try:
            yield
        except (TooLarge, MemoryError, RecursionError):
            raise InputError(problem) from None

    def machine(self) -> Machine:
        grammar = self.grammar
        with self.step("the lexicon, with its constraints,", "Use fewer constraints across the root.", self.main):
            schedule = self.string_morphs_together()
        if grammar.copied_heads and (trigger := oversized_copy(schedule.edges, self.triggers.operations)):
            with self.calling([trigger]):
                raise TooLarge
        for ring in reversed(range(schedule.rings)):
            self.add_suffixes(schedule, ring)
            self.add_prefixes(schedule, ring)
        self.forget(self.triggers.of(Phase.SUFFIXES, Phase.PREFIXES))
        if self.may_leave_empty_morphs():
            self.cascade.add(tidy_boundaries(self.symbols))
        self.check_allomorphs(schedule)
        for rule in grammar.rules:
            with self.step(f"the rule `{rule.name}`", "Shorten its environments, or split it.", rule.source):
                self.cascade.add(gated(rule_net(rule, self.symbols), rule, self.symbols))
            self.add_late_copies(schedule, rule)
        with self.step("applying the rules", "Shorten their environments.", self.main):
            self.spell_out()
            arcs = self.cascade.arcs()
        automaton, lexicon = finish(grammar, arcs, self.cascade.numbering, self.realiser.closers)
        letters = grammar.alphabet.letters
        return Machine(
            grammar.language,
            automaton,
            lexicon,
            letters,
            grammar.spelling,
            grammar.files,
            grammar.warnings,
            competition=grammar.competition,
        )

    def string_morphs_together(self) -> Schedule:
        alphabet, numbering = self.grammar.alphabet, self.cascade.numbering
        edges = skeleton(Fillers(self.grammar, self.realiser, guesser=self.recipe.guesser))
        if not edges:
            raise NoWords
        arcs = spelled_skeleton(edges, alphabet.letters, numbering)
        self.cascade.start(arcs)
        written = {str(numbering.names[number]) for number in distinct(arcs[:, 3]).tolist()} - {NOTHING, START, END}
        if self.grammar.copied_heads:
            written.update(edges_of(HEAD))
        self.symbols = sorted({*written, *alphabet.symbols, *self.realiser.closers, BOUNDARY, CLITIC})
        return Schedule(edges)

    def forget(self, symbols: Sequence[str]) -> None:
        self.symbols = sorted(set(self.symbols).difference(symbols))

    def seen_in(self, ring: int) -> list[str]:
        """Return the symbols that an operation can meet in the word built so far."""
        return sorted(set(self.symbols) - {*self.triggers.of(Phase.SUFFIXES, Phase.PREFIXES), rounds.ring_end(ring)})

    def add_suffixes(self, schedule: Schedule, ring: int) -> None:
        operations, plain = self.triggers.operations, self.seen_in(ring)

        def changes_word(call: Call) -> bool:
            return not isinstance(operations[call.trigger], Check)

        for due in schedule.rounds(lambda call: call.phase is Phase.SUFFIXES, ring=ring, takes_turn=changes_word):
            checks = {trigger: check for trigger in due if isinstance(check := operations[trigger], Check)}
            if checks:
                with self.calling(list(checks)):
                    self.cascade.add(rounds.suffix_checks(checks, ring, plain, self.symbols))
            others = [trigger for trigger in due if trigger not in checks]
            for start in range(0, len(others), BATCH):
                in_round = partial(rounds.suffix_round, ring=ring, plain=plain, everything=self.symbols)
                self.apply(others[start : start + BATCH], plain, in_round)

    def add_prefixes(self, schedule: Schedule, ring: int) -> None:
        others, plain = set(self.triggers.of(Phase.PREFIXES)), self.seen_in(ring)
        in_round = partial(rounds.prefix_round, ring=ring, others=others, plain=plain, everything=self.symbols)
        for due in schedule.rounds(lambda call: call.phase is Phase.PREFIXES, ring=ring, from_end=True):
            self.apply(due, plain, in_round)

    def add_late_copies(self, schedule: Schedule, rule: Rule) -> None:
        if rule.is_implied:
            return
        for due in schedule.rounds(lambda call: call.phase is Phase.LATE_COPIES and call.rule == rule.name):
            self.cascade.add(rounds.hoisting(due, self.symbols))
            self.apply(due, self.symbols, self.on_whole_word)

    def on_whole_word(self, nets: dict[str, Net]) -> Net:
        hoisted = {rounds.hoisted(trigger): net for trigger, net in nets.items()}
        return rounds.prefix_round(hoisted, 0, (), self.symbols, self.symbols)

    def apply(self, due: list[str], plain: list[str], in_round: Callable[[dict[str, Net]], Net]) -> None:
        """Add one round of operations, and make the copies that it has marked."""
        operations: dict[str, Operation] = {trigger: self.triggers.operations[trigger] for trigger in due}
        with self.calling(due):
            self.cascade.add(in_round({trigger: operation.net(plain) for trigger, operation in operations.items()}))
            if copies := [operation for operation in operations.values() if isinstance(operation, Reduplicate)]:
                arcs = self.cascade.arcs()
                for copy in copies:
                    arcs = fill_holes(arcs, copy, self.cascade.numbering)
                self.cascade.restart(arcs)

    @contextmanager
    def calling(self, due: list[str]) -> Iterator[None]:
        copies = [trigger for trigger in due if isinstance(self.triggers.operations.get(trigger), Reduplicate)]
        caller = self.triggers.callers[(copies or due)[0]]
        remedy = "Copy a shorter part of the word, or only `within: root`." if copies else "Shorten its environments."
        if copies and self.grammar.copied_heads and any(affix.derives for affix in self.grammar.affixes):
            remedy += " Or lower `depth`."
        with self.step(f"the morph `{caller.name}`", remedy, caller.source):
            yield

    def may_leave_empty_morphs(self) -> bool:
        for operation in self.triggers.operations.values():
            if isinstance(operation, Rewrite) or (isinstance(operation, Reduplicate) and operation.copy.at):
                return True
        holders: list[Root | Stem] = [*self.grammar.roots, *(s for root in self.grammar.roots for s in root.stems)]
        return not all(allomorph.letters for holder in holders for allomorph in holder.allomorphs)

    def check_allomorphs(self, schedule: Schedule) -> None:
        distributions = self.triggers.distributions
        for due in schedule.rounds(lambda call: call.phase is Phase.ALLOMORPHS):
            with self.calling(due):
                self.cascade.add(rounds.allomorph_check({x: distributions[x] for x in due}, self.symbols))
        self.forget([*distributions, rounds.ALLOMORPH_END])

    def spell_out(self) -> None:
        grammar, closers = self.grammar, self.realiser.closers
        # Only the grammar as it is written has to remove every abstract symbol. Otherwise there is just no word.
        if self.recipe.guesser or self.recipe.loose:
            self.forget(grammar.alphabet.abstract)
        self.cascade.add(spell_out(grammar, self.symbols, closers))
        leaks = [LEAKED + symbol for symbol in grammar.alphabet.abstract]
        characters = sorted(set(" ".join(grammar.alphabet.letters)))
        for rule in accent_order(grammar):
            self.cascade.add(rule_net(rule, [*characters, MORPH_END, *closers, *leaks]))
