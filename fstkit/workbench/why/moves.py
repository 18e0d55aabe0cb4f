"""The morphs that a reading can take next: those beside what it covers, and those that have no letters of their own."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from math import inf
from typing import NamedTuple

from fstkit.grammar.alphabet import nfc
from fstkit.grammar.forms import Copy, Process, RootPattern, Segments, Variant
from fstkit.grammar.interpreter.violations import serves
from fstkit.grammar.model import Affix, Grammar, Root, Template
from fstkit.workbench.why.charts import MAX_UNKNOWN_MORPH, Chart
from fstkit.workbench.why.likelihoods import FAULT_COSTS, Likelihoods
from fstkit.workbench.why.obstacles import entry_text, variant_text
from fstkit.workbench.why.readings import UNKNOWN
from fstkit.workbench.why.sightings import AFTER, BEFORE, Listing, Sighting


class Span(NamedTuple):
    """The stretch of a chart's word that a reading covers."""

    chart: Chart
    start: int
    end: int

    def beside(self, side: int) -> dict[str, list[Sighting]]:
        return self.chart.beside(side, self.start if side == BEFORE else self.end)

    def with_sighting(self, sighting: Sighting) -> Span:
        return Span(self.chart, min(self.start, sighting.start), max(self.end, sighting.end))


class Move(NamedTuple):
    """An entry for a slot, and the `span` with it. `penalty` is for a fault that shows in the morph itself."""

    entry: Affix | Root
    slot: str
    text: str
    span: Span
    cost: float
    sightings: tuple[Sighting, ...] = ()
    penalty: float = 0.0


class Moves:
    def __init__(self, grammar: Grammar, likelihoods: Likelihoods) -> None:
        self._grammar, self._likelihoods = grammar, likelihoods
        self._letterless = [
            (affix, variant)
            for affix in grammar.affixes
            for variant in {variant.form: variant for variant in affix.variants if _is_letterless(variant)}.values()
        ]
        self._given_classes = {affix.becomes for affix in grammar.affixes if affix.becomes is not None}
        self._positions: dict[tuple[str, str], list[int]] = {}
        for template in grammar.templates:
            for index in template.building_order:
                self._positions.setdefault((template.name, template.positions[index].slot), []).append(index)
        self._last_turns = {template.name: self._last_turn(template) for template in grammar.templates}

    def positions(self, template: Template, slot: str) -> list[int]:
        return self._positions.get((template.name, slot), [])

    def last_turn_after_root(self, template: Template) -> int:
        """Return the last turn at which a template can add letters after the root, or hand the word on."""
        return self._last_turns[template.name]

    def _last_turn(self, template: Template) -> int:
        def can_add(index: int) -> bool:
            affixes = self._grammar.slots.get(template.positions[index].slot, ())
            return index > template.root_index or any(a.derives or any(map(_adds_after, a.variants)) for a in affixes)

        return max((turn for turn, index in enumerate(template.building_order) if can_add(index)), default=-1)

    def in_turn(self, span: Span, root: Listing, inflection: str) -> dict[str, list[Move]]:
        """Return by their slots the morphs that stand on their own side of a span, and those that need no letters."""
        moves = list(self._unseen(span, root))
        for side in (BEFORE, AFTER):
            for sighting in (found for slot in span.beside(side).values() for found in slot):
                if sighting.listing.side == side:
                    moves += _sighted(span, sighting)
        by_slot: dict[str, list[Move]] = {}
        for move in _one_class_each(moves, {inflection}):
            by_slot.setdefault(move.slot, []).append(move)
        return by_slot

    def out_of_turn(self, span: Span, inflection: str) -> list[Move]:
        """Return the morphs with letters that stand beside a span, on their own side or not. None of them derives."""
        moves: list[Move] = []
        for side in (BEFORE, AFTER):
            for sighting in (found for slot in span.beside(side).values() for found in slot):
                entry = sighting.listing.entry
                if sighting.start < sighting.end and not (isinstance(entry, Affix) and entry.derives):
                    moves += _sighted(span, sighting)
        # A morph that comes too early may be for the class that the next one gives.
        return _one_class_each(moves, {inflection, *self._given_classes})

    def _unseen(self, span: Span, root: Listing) -> Iterator[Move]:
        """Yield the zeros and changes, the root's pattern, the inserts, and the morphs that its stem silences."""
        found = [
            (affix, variant_text(variant))
            for affix, variant in self._letterless
            if not isinstance(variant.form, RootPattern) or variant.form == root.pattern
        ]
        found += [(insert.affix, entry_text(insert.affix)) for insert in span.chart.inserts]
        if root.silences:
            found += [(affix, "∅") for affix in self._grammar.affixes if any(map(affix.is_glossed, root.silences))]
        for affix, text in found:
            yield Move(affix, affix.slot, text, span, self._likelihoods.of_entry(affix, affix.slot))

    def unknown(self, span: Span, side: int) -> Iterator[Move]:
        """Yield a made-up morph for each stretch beside a span that leaves the rest of the word to known ones."""
        word, source = span.chart.word, self._grammar.templates[0].positions[0].source
        for length in range(1, MAX_UNKNOWN_MORPH + 1):
            start, end = (span.end, span.end + length) if side == AFTER else (span.start - length, span.start)
            if start < 0 or end > len(word):
                return
            wider = Span(span.chart, min(start, span.start), max(end, span.end))
            text = word[start:end]
            is_known = any(found.listing.text == text for slot in span.beside(side).values() for found in slot)
            if span.chart.rest(wider.start, wider.end) < inf and not is_known:
                letters = self._grammar.alphabet.split(text)
                form = Segments(suffix=letters) if side == AFTER else Segments(prefix=letters)
                affix = Affix(name=nfc(text), gloss=UNKNOWN, source=source, slot="", variants=(Variant(form),))
                sighting = Sighting(Listing(text, affix, "", side), start, end)
                penalty = self._likelihoods.of_unknown_morph(len(letters))
                yield Move(affix, "", sighting.listing.label, wider, 0.0, (sighting,), penalty)


def _sighted(span: Span, sighting: Sighting) -> Iterator[Move]:
    """Yield the move for a sighting. For half of a circumfix, that is a fault unless the other half is there too."""
    listing, cost = sighting.listing, span.chart.cost(sighting)
    move = Move(listing.entry, listing.slot, listing.label, span.with_sighting(sighting), cost, (sighting,))
    if not listing.is_half:
        yield move
        return
    yield move._replace(cost=2 * cost, penalty=FAULT_COSTS["circumfix"])
    if listing.side != BEFORE or sighting.end != span.start:
        return
    for second in span.beside(AFTER).get(listing.slot, ()):
        if second.listing.entry is listing.entry and second.listing.is_half and second.listing.side == AFTER:
            yield move._replace(
                text=f"{move.text}...{second.listing.label}",
                span=move.span.with_sighting(second),
                cost=cost + span.chart.cost(second),
                sightings=(sighting, second),
            )


def _one_class_each(moves: Iterable[Move], classes: set[str]) -> list[Move]:
    """Of the morphs that differ only in the classes that they serve, keep those for some classes, or else one."""
    alike: dict[Hashable, list[Move]] = {}
    for move in moves:
        alike.setdefault((move.slot, move.span, _look(move.entry)), []).append(move)
    kept = []
    for group in alike.values():
        kept += [move for move in group if _serves_any(move.entry, classes)] or group[:1]
    return kept


def _serves_any(entry: Affix | Root, classes: set[str]) -> bool:
    return isinstance(entry, Root) or any(serves(entry, name) for name in classes)


def _look(entry: Affix | Root) -> Hashable:
    if isinstance(entry, Root):
        return entry.name
    return entry.name, entry.becomes, entry.derives, *((variant.text, variant.drop) for variant in entry.variants)


def _is_letterless(variant: Variant) -> bool:
    form = variant.form
    return isinstance(form, Process | RootPattern) or (isinstance(form, Segments) and not form.prefix + form.suffix)


def _adds_after(variant: Variant) -> bool:
    form = variant.form
    return (isinstance(form, Segments) and bool(form.suffix)) or (isinstance(form, Copy) and form.suffixed)
