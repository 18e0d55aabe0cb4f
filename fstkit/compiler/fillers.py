"""Every way to fill each position of a template, in groups that the constraints cannot tell apart.

Stems, suppletion, patterns and elsewhere morphs all become plain fillers with conditions on each other. The names
in those conditions start with a tab, so that they cannot be a user's.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from fstkit.compiler.constraints import Claim, NextLayer, Traits
from fstkit.compiler.guessing import Spellings, open_shapes, root_spellings
from fstkit.compiler.realisation import Realisation, Realiser
from fstkit.grammar.alphabet import Letters
from fstkit.grammar.conditions import Condition, NameFinder, any_of
from fstkit.grammar.forms import Allomorph, Copy, RootPattern, Segments, Variant, radicals_of
from fstkit.grammar.model import NO_CLASS, ROOT, Affix, Agreement, Entry, Grammar, Position, Root, Template

PATTERN, GUESS, COPY = "\tpattern", "\tguess", "\tcopy"
NO_PATTERN = "none"

Spelling = tuple[Letters, Letters]
"""The letters of a root's headword, and of one of its forms."""


@dataclass(eq=False)
class Group:
    """The fillers of one position that have the same traits. A member with `LETTERS` lists the roots that share it."""

    traits: Traits
    members: dict[Realisation, list[Spelling]] = field(default_factory=dict)


class _Filler(NamedTuple):
    traits: Traits
    realisation: Realisation
    spellings: Sequence[Spelling] = ()


class Fillers:
    def __init__(self, grammar: Grammar, realiser: Realiser, *, guesser: bool = False) -> None:
        self.grammar, self._realiser = grammar, realiser
        self._shapes = open_shapes(grammar) if guesser else {}
        affixes = grammar.affixes
        positions = [position for template in grammar.templates for position in template.positions]
        forms = (variant.form for affix in affixes for variant in affix.variants)
        self._patterns = list(dict.fromkeys(form for form in forms if isinstance(form, RootPattern)))
        stems = [stem for root in grammar.roots for stem in root.stems]
        self._stem_glosses = {gloss for stem in stems for gloss in stem.glosses}
        self._suppletive = list(dict.fromkeys(stem.glosses for stem in stems if stem.suppletive))
        self._classes = {NO_CLASS, *grammar.classes, *(root.inflection for root in grammar.roots)}
        self._classes |= {affix.becomes for affix in affixes if affix.becomes}
        self._derives = any(affix.derives for affix in affixes)
        self.piece_slots = list(dict.fromkeys(affix.slot for affix in affixes if affix.is_piece))
        self.agreements = [*grammar.agreements]
        if self._patterns:
            self.agreements.append(Agreement(PATTERN, frozenset(p.slot for p in positions), positions[0].source))
        holders: list[Entry | Position] = [*positions, *affixes, *grammar.roots]
        conditions = [condition for holder in holders for condition in (*holder.requires, *holder.excludes)]
        conditions += [preference.condition for preference in grammar.preferences]
        self._finder = NameFinder([*conditions, *(agreement.unless for agreement in self.agreements)])
        self._any_finder = NameFinder([*conditions, *(a.unless for a in self.agreements), *realiser.conditions])
        self._competing_slots = {affix.slot for affix in affixes if affix.elsewhere}

    def of(self, template: Template) -> list[list[Group]]:
        """Return the groups of each position."""
        positions = []
        for index in range(len(template.positions)):
            groups: dict[Traits, Group] = {}
            for traits, realisation, spellings in self._at(template, index):
                group = groups.get(traits) or groups.setdefault(traits, Group(traits))
                group.members.setdefault(realisation, []).extend(spellings)
            positions.append(list(groups.values()))
        return positions

    def _at(self, template: Template, index: int) -> Iterator[_Filler]:
        position, realiser = template.positions[index], self._realiser
        yield from self._roots(template, index)
        for affix in self.grammar.slots.get(position.slot, ()):
            for traits in self._competing(affix, self._affix(affix, position)):
                for variant, its_traits in self._variants(affix, traits):
                    yield _Filler(its_traits, realiser.affix(affix, variant, template, index))
        if position.slot in self._shapes:
            yield from self._guesses(template, index)
        if default := position.default:
            traits = self._affix(default, replace(position, requires=(), excludes=()))
            names = self._finder.among(default.names, default.gloss) | (traits.names - {position.slot})
            yield _Filler(traits._replace(names=names), realiser.affix(default, default.variants[0], template, index))

    def _roots(self, template: Template, index: int) -> Iterator[_Filler]:
        """Work out traits and realisations for one of each lot of roots that differ only in their letters."""
        position, split = template.positions[index], self.grammar.alphabet.split
        alike: dict[Hashable, list[Root]] = {}
        for root in self.grammar.roots_at(template, position):
            alike.setdefault(self._likeness(root), []).append(root)
        for roots in alike.values():
            model, headwords = roots[0], [split(root.headword) for root in roots]
            if position.slot == ROOT:
                shapes = self._stems(model, self._head(model, position, claims=self._pieces_of(model)))
            else:
                traits = self._traits(replace(model, requires=(), excludes=()), position)
                shapes = ((allomorph, traits) for allomorph in model.allomorphs)
            for number, (allomorph, traits) in enumerate(shapes):
                forms = [allomorph.letters, *(root.allomorphs[number].letters for root in roots[1:])]
                realisation = self._realiser.root(model, allomorph, template, index)
                yield _Filler(traits, realisation, list(zip(headwords, forms, strict=True)))

    def _likeness(self, root: Root) -> Hashable:
        """Return all that matters of a root but its letters. One with stems, pieces or patterns is like no other."""
        if root.stems or root.pieces or self._patterns:
            return id(root)
        return (
            self._any_finder.among(root.names, root.gloss),
            *[(bool(letters), distribution, weight) for letters, distribution, _, weight in root.allomorphs],
            *(root.homonym, root.inflection, root.requires, root.excludes, root.marks, root.exceptions, root.weight),
            *root.values.items(),
        )

    def _traits(self, entry: Affix | Root, position: Position) -> Traits:
        slot, names = position.slot, set(self._finder.among(entry.names | {position.slot}, entry.gloss))
        values = {}
        for agreement in self.agreements:
            if slot in agreement.slots and agreement.feature in entry.values:
                values[agreement.feature] = carried = entry.values[agreement.feature]
                for competing in self._competing_slots & (agreement.slots - {slot}):
                    names.update(_carried(agreement, competing, value) for value in carried)
        requires, excludes = entry.requires + position.requires, entry.excludes + position.excludes
        return Traits(slot, frozenset(names), tuple(values.items()), requires, excludes)

    def _head(self, root: Root, position: Position, claims: Iterable[Claim] = ()) -> Traits:
        return self._traits(root, position)._replace(becomes=root.inflection, claims=tuple(claims))

    def _pieces_of(self, root: Root) -> Iterator[Claim]:
        pieces = {piece.slot: piece for piece in root.pieces}
        return (piece_claim(slot, pieces.get(slot)) for slot in self.piece_slots)

    def _affix(self, affix: Affix, position: Position) -> Traits:
        traits = self._traits(affix, position)._replace(classes=affix.classes, becomes=affix.becomes)
        traits = traits.plus(names={f"\t{gloss}" for gloss in self._stem_glosses if affix.is_glossed(gloss)})
        if affix.slot in self.piece_slots:
            traits = traits.plus(claims=[piece_claim(affix.slot, affix if affix.is_piece else None)])
        if affix.derives:
            template = self.grammar.template(affix.derives)
            head = self._unpatterned(self._head(affix.as_root, template.positions[template.root_index]))
            traits = traits._replace(derives=NextLayer(template.name, head, affix.ends_lemma))
        return traits

    def _unpatterned(self, traits: Traits) -> Traits:
        return _with_pattern(traits, NO_PATTERN) if self._patterns else traits

    def _guesses(self, template: Template, index: int) -> Iterator[_Filler]:
        """A word has one guessed morph at most, and no copy of it: there would be no end of beginnings to copy."""
        position = template.positions[index]
        shape, order = self._shapes[position.slot], [template.root_index, *template.building_order]
        later = (self.grammar.slots.get(template.positions[i].slot, ()) for i in order[order.index(index) + 1 :])
        is_copied = any(isinstance(v.form, Copy) for affixes in later for affix in affixes for v in affix.variants)
        kinds = {NO_CLASS: Spellings(shape)}
        if position.slot == ROOT:
            kinds = root_spellings(shape, self.grammar.roots_at(template, position))
        for name, spellings in kinds.items():
            blank = Root(
                name="", gloss="", source=position.source, headword="", inflection=name, templates=(template.name,)
            )
            if position.slot == ROOT:
                traits = self._unpatterned(self._head(blank, position, self._pieces_of(blank)))
            else:
                traits = self._traits(blank, position)
                if position.slot in self.piece_slots:
                    traits = traits.plus(claims=[piece_claim(position.slot, None)])
            traits = traits.plus(names={GUESS}, excludes=map(any_of, [GUESS, COPY] if is_copied else [GUESS]))
            if self._derives:
                traits = traits.plus(claims=[Claim(GUESS, f"{template.name} {index}")])
            yield _Filler(traits, self._realiser.guess(blank, spellings, template, index))

    def _stems(self, root: Root, traits: Traits) -> Iterator[tuple[Allomorph, Traits]]:
        """Yield each stem, which gives way to those before it, and then the plain form."""
        for stem in root.stems:
            called_for = Condition((frozenset(f"\t{gloss}" for gloss in stem.glosses),), root.source)
            names = {f"\tsuppletive {stem.glosses}"} if stem.suppletive else set()
            yield from self._patterned(stem.allomorphs, traits.plus(names=names, requires=[called_for]))
            traits = traits.plus(excludes=[called_for])
        yield from self._patterned(root.allomorphs, traits)

    def _patterned(self, allomorphs: Iterable[Allomorph], traits: Traits) -> Iterator[tuple[Allomorph, Traits]]:
        for allomorph in allomorphs:
            if not self._patterns:
                yield allomorph, traits
                continue
            radicals = radicals_of(allomorph.letters)
            counted = traits.plus(names={f"\t{len(radicals)} radicals"})
            yield allomorph, _with_pattern(counted, NO_PATTERN)
            for pattern in self._patterns:
                if pattern.radicals == len(radicals):
                    shaped = _with_pattern(counted, str(pattern)).plus(requires=[any_of(PATTERN)])
                    yield allomorph._replace(letters=pattern.apply(radicals)), shaped

    def _variants(self, affix: Affix, traits: Traits) -> Iterator[tuple[Variant, Traits]]:
        silencers = [f"\tsuppletive {glosses}" for glosses in self._suppletive if any(map(affix.is_glossed, glosses))]
        if silencers:
            silenced = any_of(*silencers, source=affix.source)
            yield Variant(Segments()), traits.plus(requires=[silenced])
            traits = traits.plus(excludes=[silenced])
        for variant in affix.variants:
            if any(earlier.always_fits for earlier in variant.unless):
                continue
            patterns = (earlier.form for earlier in variant.unless if isinstance(earlier.form, RootPattern))
            own = traits.plus(excludes=[any_of(f"\t{pattern.radicals} radicals") for pattern in patterns])
            reads_letters = any(isinstance(other.form, Copy) for other in (variant, *variant.unless))
            if self._shapes and reads_letters:
                own = own.plus(names={COPY}, claims=[Claim(GUESS, "")] if self._derives else [])
            if isinstance(variant.form, RootPattern):
                own = _with_pattern(own, str(variant.form)).plus(names={PATTERN})
            yield variant, own

    def _competing(self, affix: Affix, traits: Traits) -> Iterator[Traits]:
        """Make an elsewhere morph give way wherever another of its slot, for the same class, is called for."""
        if not affix.elsewhere:
            yield traits
            return
        rivals = [rival for rival in self.grammar.slots[affix.slot] if not rival.elsewhere]
        by_blockers: dict[tuple[Condition, ...], set[str]] = {}
        for name in sorted(self._classes if affix.classes is None else affix.classes):
            present = (rival for rival in rivals if rival.classes is None or name in rival.classes)
            by_blockers.setdefault(tuple(filter(None, map(self._called_for, present))), set()).add(name)
        for blockers, classes in by_blockers.items():
            yield traits.plus(excludes=blockers)._replace(classes=frozenset(classes))

    def _called_for(self, affix: Affix) -> Condition | None:
        needs = [condition.alternatives for condition in affix.requires]
        for agreement in self.grammar.agreements:
            if affix.slot in agreement.slots and (values := affix.values.get(agreement.feature)):
                needs.append(any_of(*(_carried(agreement, affix.slot, value) for value in sorted(values))).alternatives)
        alternatives = tuple(frozenset[str]().union(*choice) for choice in product(*needs))
        return Condition(alternatives, affix.source) if needs else None


def piece_claim(slot: str, piece: Affix | None) -> Claim:
    """Return the claim that a slot holds this piece of a root, or none."""
    return Claim(slot, str(piece.order) if piece else "")


def _with_pattern(traits: Traits, pattern: str) -> Traits:
    return traits._replace(values=(*traits.values, (PATTERN, frozenset({pattern}))))


def _carried(agreement: Agreement, beside: str, value: str) -> str:
    """Return the name of the morphs that show a value to the slot `beside` them."""
    return f"\t{agreement.feature} {value} in {sorted(agreement.slots - {beside})}"
