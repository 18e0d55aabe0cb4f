"""What one morph writes on the two sides of the transducer, at one position of a template."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from fstkit.compiler.guessing import Spellings
from fstkit.compiler.naming import Namer
from fstkit.compiler.operations import Attach, Check, Enclose, Insert, Rewrite, meeting
from fstkit.compiler.reduplication import Reduplicate
from fstkit.compiler.rounds import ALLOMORPH_END, Call, Operation, Phase, Triggers
from fstkit.compiler.tape import MORPH_END, NOTHING, OPEN, Pair, exception, flag, write
from fstkit.grammar.alphabet import BOUNDARY, HEAD, ROOT_END, ROOT_START, edges_of, mark
from fstkit.grammar.conditions import NameFinder
from fstkit.grammar.forms import ANYWHERE, Allomorph, Copy, Form, Infix, Segments, Test, Variant
from fstkit.grammar.model import Affix, Entry, Grammar, Root, Template
from fstkit.machine import symbols
from fstkit.machine.analysis import JOINERS, Morph
from fstkit.machine.symbols import Symbol

Pairs = tuple[Pair, ...]
LETTERS: Pair = ("\tletters", NOTHING)
"""Stands for the letters of a root's headword over those of its form."""


class Realisation(NamedTuple):
    """`calls` are the operations that the `pairs` leave triggers for, in the order in which they apply.

    Many roots share one, which has `LETTERS` among its pairs where they differ.
    """

    pairs: Pairs
    calls: tuple[Call, ...] = ()

    @property
    def morph(self) -> Morph:
        return next(upper.morph for upper, _ in reversed(self.pairs) if isinstance(upper, Symbol) and upper.morph)


class Realiser:
    """Collects the operations that morphs call for, and the symbols that close their displaced pieces."""

    def __init__(self, grammar: Grammar) -> None:
        self.triggers = Triggers()
        self.closers: dict[str, Symbol] = {OPEN: Symbol(symbols.OPEN)}
        self._grammar, self._namer = grammar, Namer(grammar)
        self.conditions = [c for rule in grammar.rules for c in (*rule.requires, *rule.excludes)]
        self._finder = NameFinder(self.conditions)
        self._root_symbols: dict[tuple[str, int, str], Symbol] = {}
        self._pieces: dict[Hashable, int] = {}

    def root(self, root: Root, allomorph: Allomorph, template: Template, index: int) -> Realisation:
        key = template.name, index, root.homonym
        if key not in self._root_symbols:
            self._root_symbols[key] = self._root_symbol(root, template, index, is_guessed=False)
        pairs: Pairs = (LETTERS,)
        calls: tuple[Call, ...] = ()
        if allomorph.distribution != ANYWHERE:
            calls = (self.triggers.call(Phase.ALLOMORPHS, allomorph.distribution, root),)
            pairs = (*write(calls[0].trigger), *pairs, *write(ALLOMORPH_END))
        pairs += self._flags(root, template.positions[index].slot) + weight_pairs(root.weight + allomorph.weight)
        boundary = BOUNDARY if allomorph.letters else NOTHING
        return Realisation(self._placed(pairs, self._root_symbols[key], boundary, template, index), calls)

    def guess(self, blank: Root, spellings: Spellings, template: Template, index: int) -> Realisation:
        symbol = self._root_symbol(blank, template, index, is_guessed=True)
        pairs = ((spellings, NOTHING), *self._flags(blank, template.positions[index].slot))
        return Realisation(self._placed(pairs, symbol, BOUNDARY, template, index))

    def _placed(self, pairs: Pairs, symbol: Symbol, boundary: str, template: Template, index: int) -> Pairs:
        """Finish the main root, or one at another position."""
        if index != template.root_index:
            return _beside((*pairs, (symbol, MORPH_END)), boundary, index > template.root_index)
        pairs = (*write(ROOT_START), *pairs, (symbol, ROOT_END))
        return _enclosed(pairs, HEAD) if template.name in self._grammar.copied_heads else pairs

    def _root_symbol(self, root: Root, template: Template, index: int, *, is_guessed: bool) -> Symbol:
        morph = self._namer.root(root, template, index, is_guessed=is_guessed)
        before, after = _frame("" if index == template.root_index else "-", index > template.root_index)
        return Symbol(symbols.ROOT, morph.label, morph, True, before, after)

    def affix(self, affix: Affix, variant: Variant, template: Template, index: int) -> Realisation:
        after_root, form = index > template.root_index, variant.form
        phase = Phase.SUFFIXES if after_root else Phase.PREFIXES
        symbol = Symbol(symbols.MORPH, morph=self._namer.affix(affix, variant))
        operations = _preparations(variant, after_root)
        late: list[Call] = []
        if displaced := self._displacement(variant, after_root):
            symbol = symbol._replace(piece=self._piece(form, after_root))
            if isinstance(form, Copy) and form.after:
                late.append(self.triggers.call(Phase.LATE_COPIES, displaced, affix, rule=form.after))
            else:
                operations.append(displaced)
        flags = self._flags(affix, "" if affix is template.positions[index].default else affix.slot)
        flags += weight_pairs(affix.weight + variant.weight)
        pairs = (*flags, *write(*(call.trigger for call in late)), (symbol, NOTHING))
        if isinstance(form, Segments):
            pairs = self._segments(affix, variant, symbol, flags, after_root)
        calls = [self.triggers.call(phase, operation, affix) for operation in operations]
        triggers = write(*(call.trigger for call in calls))
        pairs = (*triggers, *pairs) if after_root else (*pairs, *triggers[::-1])
        if affix.derives and affix.derives in self._grammar.copied_heads:
            calls.append(self.triggers.call(phase, Enclose(HEAD), affix))
            enclosing = write(calls[-1].trigger)
            pairs = pairs + enclosing if after_root else enclosing + pairs
        return Realisation(pairs, (*calls, *late))

    def _segments(self, affix: Affix, variant: Variant, symbol: Symbol, flags: Pairs, after_root: bool) -> Pairs:
        """Write the half of a morph that stands at its slot's place, or else only its symbol."""
        form = variant.form
        assert isinstance(form, Segments)
        near = form.suffix if after_root else form.prefix
        if not near:
            if not symbol.piece and not affix.hidden:
                symbol = symbol._replace(before="-∅") if after_root else symbol._replace(after="∅-")
            return *flags, (symbol, NOTHING)
        before, after = _frame(JOINERS.get(variant.kind, "-"), after_root)
        pairs = (*write(*near), *flags, (symbol._replace(takes_text=True, before=before, after=after), MORPH_END))
        if affix.slot in self._grammar.copied_slots:
            pairs = _enclosed(pairs, affix.slot)
        return _beside(pairs, form.boundary, after_root)

    def _displacement(self, variant: Variant, after_root: bool) -> Operation | None:
        """Return the operation that puts letters somewhere else than at the slot's place, if the morph has any."""
        form, joiner = variant.form, JOINERS.get(variant.kind, "-")
        if isinstance(form, Infix):
            return Insert(form.at, form.letters, self._closer(form, after_root, "<", ">"))
        if isinstance(form, Copy):
            frame = ("<", ">") if form.at else _frame(joiner, form.suffixed)
            return Reduplicate(form, self._closer(form, after_root, *frame))
        if not isinstance(form, Segments) or not (far := form.prefix if after_root else form.suffix):
            return None
        close = self._closer(form, after_root, *_frame(joiner, not after_root))
        if after_root:
            return Attach(before=(OPEN, *far, close, form.boundary))
        return Attach(after=(OPEN, form.boundary, *far, close))

    def _piece(self, form: Form, after_root: bool) -> int:
        return self._pieces.setdefault((form, after_root), len(self._pieces) + 1)

    def _closer(self, form: Form, after_root: bool, before: str, after: str) -> str:
        piece = self._piece(form, after_root)
        name = f"\tclose {piece}"
        self.closers[name] = Symbol(symbols.CLOSE, takes_text=True, before=before, after=after, piece=piece)
        return name

    def _flags(self, entry: Entry, slot: str) -> Pairs:
        """Return what rules need to know of an entry: its marks, its exceptions and its names."""
        written = [*map(mark, entry.marks), *(flag(exception(rule)) for rule in entry.exceptions)]
        if self._finder:
            names = entry.as_root.names if isinstance(entry, Affix) and entry.derives else entry.names
            written += map(flag, sorted(self._finder.among(names | {slot}, entry.gloss)))
        return write(*written)


@lru_cache(maxsize=4096)
def weight_pairs(weight: float) -> Pairs:
    """Write a weight in two parts, so that a large lexicon needs far fewer symbols than it has weights."""
    coarse = round(weight, 2)
    parts = coarse, round(weight - coarse, symbols.WEIGHT_DIGITS)
    return tuple((Symbol(symbols.WEIGHT, repr(part)), NOTHING) for part in parts if part)


def _preparations(variant: Variant, after_root: bool) -> list[Operation]:
    """Return what comes before a morph's form: its changes, the proof that it is the first to fit, and its edits."""
    fails: list[Test] = []
    no_copies: list[Operation] = []
    for earlier in variant.unless:
        if isinstance(earlier.form, Segments):
            fails.append(earlier.test)
        elif isinstance(earlier.form, Infix):
            fails.append((meeting(earlier.form.at),))
        elif isinstance(earlier.form, Copy):
            no_copies.append(Reduplicate(earlier.form))
    operations: list[Operation] = [*map(Rewrite, variant.rules_of(variant.changes, after_root))]
    if variant.test or fails:
        operations.append(Check(variant.test, tuple(fails)))
    return [*operations, *no_copies, *map(Rewrite, variant.rules_of(variant.edits, after_root))]


def _enclosed(pairs: Pairs, name: str) -> Pairs:
    opening, closing = edges_of(name)
    return *write(opening), *pairs, *write(closing)


def _beside(pairs: Pairs, boundary: str, after_root: bool) -> Pairs:
    joint = write(boundary) if boundary else ()
    return joint + pairs if after_root else pairs + joint


def _frame(joiner: str, at_end: bool) -> tuple[str, str]:
    return (joiner, "") if at_end else ("", joiner)
