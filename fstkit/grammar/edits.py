"""Reading what a morph does to the word before it is added: `change`, `tone`, `melody` and `drop`."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import product

from fstkit.grammar.alphabet import ZEROS
from fstkit.grammar.forms import Edit
from fstkit.grammar.nodes import NOTES, Fields, Node, Report, Text, as_text, fault
from fstkit.grammar.notation import Notation
from fstkit.grammar.patterns import EDGE, Pattern
from fstkit.grammar.rules import RULE_KEYS, read_rule
from fstkit.grammar.sound_changes import Change, Rule

EDIT_KEYS = ("change", "tone", "melody")


@dataclass(frozen=True)
class EditReader:
    """Morphs that make the same edit share it, so that it is compiled once."""

    notation: Notation
    report: Report
    _made: dict[Hashable, Edit] = field(default_factory=dict)

    def edits(self, node: Fields) -> tuple[Edit, ...]:
        readers = {"change": self.change, "melody": self._melody, "tone": self._tone}
        return tuple(read(*node.pairs[key]) for key, read in readers.items() if key in node)

    def change(self, key: Text, node: Node) -> Edit:
        def make() -> Edit:
            rules = self.notation.tier.settled(read_rule(key, node, self.notation, self.report, (*RULE_KEYS, *NOTES)))
            return Edit(rules, rules)

        return self._once(("change", node.value, node.style), make) if isinstance(node, Text) else make()

    def drop(self, node: Node) -> tuple[Pattern, Edit]:
        """Return the letters that a morph drops, and the edit that drops them."""
        text = as_text(node, "`drop`")
        letters = self.notation.letters_only(text)
        if not letters or any(item.optional or item.repeats or item.options for item in letters):
            raise fault(node, f"cannot drop `{text.value}`", "Name letters or sets, like `drop: V` or `drop: r e`.")

        def make() -> Edit:
            tones = self.notation.alphabet.tones
            outputs = {
                spelling: tones.handed_on([tones.parts[x][1] for x in spelling if x in tones.parts], ())
                for spelling in product(*(sorted(item.symbols) for item in letters))
            }
            first, last = Change(letters, outputs, left=(EDGE,)), Change(letters, outputs, right=(EDGE,))
            return Edit((Rule("drop", (first,)),), (Rule("drop", (last,)),))

        return letters, self._once(("drop", letters), make)

    def _tone(self, key: Text, node: Node) -> Edit:
        tier, levels = self.notation.tier, self.notation.levels(as_text(node, "`tone`"))
        tone = self.notation.alphabet.tones.contour(levels)
        rules = ((tier.floating(tone, key.source, at_end=at_end),) for at_end in (False, True))
        return self._once(("tone", tone), lambda: Edit(*rules))

    def _melody(self, key: Text, node: Node) -> Edit:
        text = as_text(node, "`melody`")
        levels = () if text.value in ZEROS and self.notation.alphabet.tones.levels else self.notation.levels(text)
        rules = (self.notation.tier.melody(levels, key.source),)
        return self._once(("melody", levels), lambda: Edit(rules, rules))

    def _once(self, key: Hashable, make: Callable[[], Edit]) -> Edit:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]
