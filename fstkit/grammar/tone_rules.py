"""Spelling out what happens on the tier of tones as rules over letters: tone rules, melodies and floating tones."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from fstkit.errors import Source
from fstkit.grammar.alphabet import ROOT_START, Alphabet
from fstkit.grammar.conditions import any_of
from fstkit.grammar.patterns import EDGE, Item, Pattern, backwards
from fstkit.grammar.sound_changes import Change, Rule, substitution
from fstkit.grammar.tones import Tone

NAME = "tone"


@dataclass(frozen=True)
class Tier:
    alphabet: Alphabet

    @cached_property
    def vowel(self) -> Item:
        return Item(frozenset(self.alphabet.tones.parts))

    @cached_property
    def gap(self) -> Item:
        """What lies between one tone and the next."""
        return Item(self.alphabet.symbols - self.vowel.symbols, repeats=True)

    def vowels(self, has: Callable[[Tone], bool]) -> frozenset[str]:
        return frozenset(letter for letter, (_, tone) in self.alphabet.tones.parts.items() if has(tone))

    def line(self, old: Tone, new: Tone, left: Pattern, right: Pattern, text: str, source: Source) -> Change:
        """Make the line of a tone rule. Its environment passes over the consonants that it does not name."""
        tones = self.alphabet.tones
        table = {letter: tones.retoned(letter, new) for letter in self.vowels(lambda tone: tone == old)}
        return substitution(table, backwards(self._spaced(backwards(left))), self._spaced(right), text, source)

    def _spaced(self, outwards: Pattern) -> Pattern:
        items = []
        for item in outwards:
            if item.options:
                options = tuple(map(self._spaced, item.options))
            elif item.symbols.isdisjoint(self.gap.symbols):
                options = ((self.gap, Item(item.symbols)),)
            else:
                options = ((Item(item.symbols),),)
            items.append(Item(options=options, optional=item.optional, repeats=item.repeats))
        return tuple(items)

    def floating(self, tone: Tone, source: Source, *, at_end: bool) -> Rule:
        """Make the rule that docks a morph's tone on the vowel nearest to it."""
        tones = self.alphabet.tones
        table = {x: tones.retoned(x, tones.docked(tone, own, at_end=at_end)) for x, (_, own) in tones.parts.items()}
        left, right = ((), (self.gap, EDGE)) if at_end else ((EDGE, self.gap), ())
        return Rule(NAME, (substitution(table, left, right, f"floating {' '.join(tone)}", source),), source)

    def melody(self, levels: Sequence[str], source: Source) -> Rule:
        """Make the rule that gives the whole word these tones in place of its own."""
        return Rule(NAME, tuple(self._association(levels, EDGE, self.vowel.symbols, source)), source)

    def root_melody(self, levels: Sequence[str], name: str, source: Source) -> Rule:
        """Make the rule that spreads a root's melody over it and the toneless vowels after it, in words with `name`."""
        toneless = self.vowels(lambda tone: tone == self.alphabet.tones.plain)
        lines = self._association(levels, Item(frozenset({ROOT_START})), toneless, source)
        return Rule(NAME, tuple(lines), source, requires=(any_of(name),), is_implied=True)

    def _association(
        self, levels: Sequence[str], start: Item, free: frozenset[str], source: Source
    ) -> Iterator[Change]:
        """Pair tones with the `free` vowels from the left. The last tone spreads, or the last vowel takes the rest."""
        tones, text = self.alphabet.tones, f"the melody {' '.join(levels) or '∅'}"
        syllable = (Item(free), self.gap)
        is_last = (self.gap, Item(EDGE.symbols | (self.vowel.symbols - free)))

        def line(tone: Tone, left: Pattern, right: Pattern) -> Change:
            return substitution({x: tones.retoned(x, tone) for x in sorted(free)}, left, right, text, source)

        left: Pattern = (start, self.gap)
        for index, level in enumerate(levels[:-1]):
            yield line(tones.contour(levels[index:]), left, is_last)
            yield line((level,), left, ())
            left += syllable
        yield line(tones.contour(levels[-1:]), (*left, Item(options=(syllable,), repeats=True)), ())

    @cached_property
    def docking(self) -> dict[str, Rule]:
        """For each floating symbol, the rule that docks it. One rule for all of them would be far larger."""
        return {symbol: self._docking(tone, symbol) for tone, symbol in self.alphabet.tones.floating.items()}

    def _docking(self, tone: Tone, symbol: str) -> Rule:
        """Move a deleted vowel's tone to the vowel beside it, else to the next one, else to the last."""
        tones, text = self.alphabet.tones, "a deleted vowel's tone stays"
        loose, others = Item(frozenset({symbol})), Item(frozenset(tones.floating.values()), repeats=True)
        consonant = Item(self.gap.symbols - others.symbols)
        no_vowel = Item(consonant.symbols | EDGE.symbols)
        ahead = {x: tones.retoned(x, tones.merged(tone, own)) for x, (_, own) in tones.parts.items()}
        behind = {x: tones.retoned(x, tones.merged(own, tone)) for x, (_, own) in tones.parts.items()}
        lines = (
            substitution(ahead, (loose, others), (), text, None),
            substitution(behind, (), (others, loose, others, no_vowel), text, None),
            substitution(ahead, (no_vowel, others, loose, others, consonant, self.gap), (), text, None),
            substitution(behind, (), (self.gap, loose, self.gap, EDGE), text, None),
            Change((loose,), {(symbol,): ()}, text=text),
        )
        return Rule(NAME, lines, is_implied=True)

    def settled(self, rule: Rule) -> tuple[Rule, ...]:
        """Return a rule, and after it the docking of each tone that it can leave without a vowel."""
        written = {symbol for change in rule.changes for output in change.outputs.values() for symbol in output}
        return rule, *(docking for symbol, docking in self.docking.items() if symbol in written)
