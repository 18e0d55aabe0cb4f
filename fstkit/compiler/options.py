"""Every way to fill each position of a template: what it writes, what it needs, and which operations it calls for.

Stems, suppletion, patterns and elsewhere morphs all become plain options with conditions on each other. The names
in those conditions start with a tab, so that they cannot be a user's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from fstkit.compiler.constraints import Traits
from fstkit.compiler.guessing import Spellings, open_shapes, root_spellings
from fstkit.compiler.realisation import Realiser
from fstkit.compiler.tape import NOTHING, Pair
from fstkit.errors import Source
from fstkit.grammar.alphabet import SPACE, Letters
from fstkit.grammar.forms import Copy, Melody, Segments, Variant
from fstkit.grammar.model import NO_CLASS, ROOT, Affix, Agreement, Condition, Entry, Grammar, Position, Root, Template
from fstkit.machine.symbols import Symbol

MELODY, GUESS, COPY = "\tmelody", "\tguess", "\tcopy"
Predicate = Callable[[Entry, str], bool]


class Option(NamedTuple):
    """`pairs` hold `SELF` on their upper side where the `symbol` goes."""

    symbol: Symbol
    traits: Traits
    pairs: tuple[Pair, ...]


def any_of(*names: str, source: Source | None = None) -> Condition:
    return Condition(tuple(frozenset({name}) for name in names), source)


class Options:
    def __init__(self, grammar: Grammar, realiser: Realiser, *, guesser: bool = False) -> None:
        self.grammar, self.realiser = grammar, realiser
        self.shapes = open_shapes(grammar) if guesser else {}
        positions = [position for template in grammar.templates for position in template.positions]
        affixes = [affix for position in positions for affix in grammar.slots.get(position.slot, ())]
        self.melodies = list(dict.fromkeys(v.form for a in affixes for v in a.variants if isinstance(v.form, Melody)))
        self.suppletive = list(dict.fromkeys(s.glosses for r in grammar.roots for s in r.stems if s.suppletive))
        self.classes = {NO_CLASS, *(name for affix in affixes for name in affix.classes or ())}
        self.classes |= {root.inflection for root in grammar.roots} | {a.becomes for a in affixes if a.becomes}
        self.agreements = [*grammar.agreements]
        if self.melodies:
            self.agreements.append(Agreement(MELODY, frozenset(p.slot for p in positions), positions[0].source))

        holders: list[Entry | Position] = [*positions, *affixes, *grammar.roots]
        conditions = [*(c for h in holders for c in (*h.requires, *h.excludes)), *(a.unless for a in self.agreements)]
        self.tests = {name: _answers(name) for condition in conditions for name in condition.names}
        self.tests |= {f"\t{g}": _glossed(g) for root in grammar.roots for stem in root.stems for g in stem.glosses}
        for slot in {affix.slot for affix in affixes if affix.elsewhere}:
            for agreement in (agreement for agreement in grammar.agreements if slot in agreement.slots):
                for value in grammar.features[agreement.feature]:
                    self.tests[_carried_name(agreement, slot, value)] = _carries(agreement, slot, value)

    def of(self, template: Template) -> list[list[Option]]:
        return [list(self._at(template, index)) for index in range(len(template.positions))]

    def _at(self, template: Template, index: int) -> Iterator[Option]:
        position = template.positions[index]
        for root in self.grammar.roots_at(template, position):
            traits = self._traits(root, position)
            if position.slot == ROOT:
                shapes = self._shapes(root, traits._replace(becomes=root.inflection))
            else:
                shapes = iter([(root.form, traits._replace(requires=position.requires, excludes=position.excludes))])
            for form, its_traits in shapes:
                symbol, pairs = self.realiser.root(root, form, template, index)
                yield Option(symbol, its_traits, pairs)
        for affix in self.grammar.slots.get(position.slot, ()):
            for traits in self._competing(affix, self._traits(affix, position)):
                for variant, its_traits in self._variants(affix, traits):
                    symbol, pairs = self.realiser.affix(affix, variant, template, index)
                    yield Option(symbol, its_traits, pairs)
        if position.slot in self.shapes:
            yield from self._guesses(template, index)
        if default := position.default:
            traits = self._traits(default, replace(position, requires=(), excludes=()))
            symbol, pairs = self.realiser.affix(default, default.variants[0], template, index)
            yield Option(symbol, traits._replace(names=traits.names - {position.slot}), pairs)

    def _guesses(self, template: Template, index: int) -> Iterator[Option]:
        """A word has one guessed morph at most, and no copy of it: there would be no end of beginnings to copy."""
        position = template.positions[index]
        shape, order = self.shapes[position.slot], [template.root_index, *template.building_order]
        later = (self.grammar.slots.get(template.positions[i].slot, ()) for i in order[order.index(index) + 1 :])
        is_copied = any(isinstance(v.form, Copy) for affixes in later for affix in affixes for v in affix.variants)
        roots = self.grammar.roots_at(template, position)
        for name, spellings in (
            root_spellings(shape, roots) if position.slot == ROOT else {"": Spellings(shape)}
        ).items():
            blank = Root(name="", gloss="", source=position.source, headword="", form=(), inflection=name)
            traits = self._traits(replace(blank, templates=(template.name,)), position)
            traits = _add(traits, names={GUESS}, excludes=(any_of(GUESS), *[any_of(COPY)] * is_copied))
            if position.slot == ROOT:
                traits = _add(traits._replace(becomes=name), melody="none" if self.melodies else "")
            pairs = self.realiser.around_root(((spellings, NOTHING),), template, index)
            yield Option(self.realiser.root_symbol(template, index, guessed_class=name), traits, pairs)

    def _traits(self, entry: Entry, position: Position) -> Traits:
        agreed = {agreement.feature for agreement in self.agreements if position.slot in agreement.slots}
        return Traits(
            position.slot,
            frozenset(name for name, test in self.tests.items() if test(entry, position.slot)),
            tuple((feature, values) for feature, values in entry.values.items() if feature in agreed),
            entry.requires + position.requires,
            entry.excludes + position.excludes,
            *((entry.classes, entry.becomes) if isinstance(entry, Affix) else (None, None)),
        )

    def _shapes(self, root: Root, traits: Traits) -> Iterator[tuple[Letters, Traits]]:
        """Yield each stem, which gives way to those before it, and then the plain form."""
        for stem in root.stems:
            called_for = Condition((frozenset(f"\t{gloss}" for gloss in stem.glosses),), root.source)
            names = {f"\tsuppletive {stem.glosses}"} if stem.suppletive else set()
            yield from self._patterned(stem.form, _add(traits, names=names, requires=(called_for,)))
            traits = _add(traits, excludes=(called_for,))
        yield from self._patterned(root.form, traits)

    def _patterned(self, form: Letters, traits: Traits) -> Iterator[tuple[Letters, Traits]]:
        if not self.melodies:
            yield form, traits
            return
        cuts = [-1, *(index for index, letter in enumerate(form) if letter == SPACE), len(form)]
        radicals = [form[start + 1 : end] for start, end in pairwise(cuts)]
        traits = _add(traits, names={f"\t{len(radicals)} radicals"})
        yield form, _add(traits, melody="none")
        for melody in self.melodies:
            if melody.radicals == len(radicals):
                yield melody.apply(radicals), _add(traits, melody=str(melody), requires=(any_of(MELODY),))

    def _variants(self, affix: Affix, traits: Traits) -> Iterator[tuple[Variant, Traits]]:
        if silencers := [
            f"\tsuppletive {glosses}" for glosses in self.suppletive if any(map(affix.is_glossed, glosses))
        ]:
            yield Variant(Segments()), _add(traits, requires=(any_of(*silencers, source=affix.source),))
            traits = _add(traits, excludes=(any_of(*silencers, source=affix.source),))
        for variant in affix.variants:
            if any(isinstance(earlier.form, Segments) and not earlier.test for earlier in variant.unless):
                continue
            fitting = (f"\t{e.form.radicals} radicals" for e in variant.unless if isinstance(e.form, Melody))
            names = {COPY} if self.shapes and isinstance(variant.form, Copy) else None
            own = _add(traits, names=names, excludes=tuple(map(any_of, fitting)))
            is_melody = isinstance(variant.form, Melody)
            yield variant, _add(own, names={MELODY}, melody=str(variant.form)) if is_melody else own

    def _competing(self, affix: Affix, traits: Traits) -> Iterator[Traits]:
        """Make an elsewhere morph give way wherever another of its slot, for the same class, is called for."""
        if not affix.elsewhere:
            yield traits
            return
        rivals = [rival for rival in self.grammar.slots[affix.slot] if not rival.elsewhere]
        by_blockers: dict[tuple[Condition, ...], set[str]] = {}
        for name in sorted(self.classes if affix.classes is None else affix.classes):
            present = (rival for rival in rivals if rival.classes is None or name in rival.classes)
            by_blockers.setdefault(tuple(filter(None, map(self._called_for, present))), set()).add(name)
        for blockers, classes in by_blockers.items():
            yield _add(traits, excludes=blockers)._replace(classes=frozenset(classes))

    def _called_for(self, affix: Affix) -> Condition | None:
        needs = [condition.alternatives for condition in affix.requires]
        for agreement in self.grammar.agreements:
            if affix.slot in agreement.slots and (values := affix.values.get(agreement.feature)):
                needs.append(any_of(*(_carried_name(agreement, affix.slot, v) for v in sorted(values))).alternatives)
        alternatives = tuple(frozenset[str]().union(*choice) for choice in product(*needs))
        return Condition(alternatives, affix.source) if needs else None


def _add(
    traits: Traits,
    *,
    names: set[str] | None = None,
    melody: str = "",
    requires: tuple[Condition, ...] = (),
    excludes: tuple[Condition, ...] = (),
) -> Traits:
    return traits._replace(
        names=traits.names | (names or set()),
        values=(*traits.values, (MELODY, frozenset({melody}))) if melody else traits.values,
        requires=traits.requires + requires,
        excludes=traits.excludes + excludes,
    )


def _answers(name: str) -> Predicate:
    return lambda entry, slot: name == slot or entry.answers_to(name)


def _glossed(parts: str) -> Predicate:
    return lambda entry, _: isinstance(entry, Affix) and entry.is_glossed(parts)


def _carries(agreement: Agreement, beside: str, value: str) -> Predicate:
    others = agreement.slots - {beside}
    return lambda entry, slot: slot in others and value in entry.values.get(agreement.feature, ())


def _carried_name(agreement: Agreement, beside: str, value: str) -> str:
    return f"\t{agreement.feature} {value} in {sorted(agreement.slots - {beside})}"
