"""Finding the stretches of a word that may be morphs. Any rule may have applied to them, whatever its environment."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from fstkit.grammar.alphabet import CLITIC, Letters
from fstkit.grammar.forms import Copy, Infix, RootPattern, Segments, radicals_of
from fstkit.grammar.interpreter.copying import reduplicants
from fstkit.grammar.model import ROOT, Affix, Grammar, Root
from fstkit.grammar.patterns import Pattern

BEFORE, MIDDLE, AFTER = -1, 0, 1
MAX_CHANGES = 5
COPY_REACH = 12
"""How many letters a copy is taken to look at."""


class Shape(NamedTuple):
    """What entries look like: letters on one `side` of the root. A `half` is part of a circumfix.

    `cut` says at which sides a neighbour has dropped letters, and `drops` that this morph does so. A copy is made for
    one word, and has its base at `anchor`.
    """

    slot: str
    side: int
    letters: Letters
    joiner: str = "-"
    half: bool = False
    drops: bool = False
    cut: tuple[int, ...] = ()
    melody: RootPattern | None = None
    anchor: int | None = None


class Piece(NamedTuple):
    """`changes` counts the letters that rules would have had to change. An unknown stretch has no entries."""

    shape: Shape
    entries: tuple[Affix | Root, ...]
    start: int
    end: int
    changes: int = 0


@dataclass
class _Trie:
    children: dict[str, _Trie] = field(default_factory=dict)
    shapes: dict[Shape, list[Affix | Root]] = field(default_factory=dict)

    def add(self, letters: Letters, shape: Shape, entry: Affix | Root) -> None:
        node = self
        for letter in letters:
            node = node.children.get(letter) or node.children.setdefault(letter, _Trie())
        entries = node.shapes.setdefault(shape, [])
        if not entries or entries[-1] is not entry:
            entries.append(entry)


class Finder:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._surfaces, self._inserted = _sound_changes(grammar)
        self._underlying: dict[str, list[str]] = {}
        for letter in grammar.alphabet.letters:
            for surface in self._surfaces[letter].keys() - {letter, ""}:
                self._underlying.setdefault(surface, []).append(letter)
        slots = dict.fromkeys(position.slot for template in grammar.templates for position in template.positions)
        variants = [(a, v) for slot in slots for a in grammar.slots.get(slot, ()) for v in a.variants]
        self._copies = [(affix, v.form) for affix, v in variants if isinstance(v.form, Copy)]
        self._infixes = [(affix, v.form) for affix, v in variants if isinstance(v.form, Infix)]
        self.zeros_drop = any(variant.drop and variant.form == Segments() for _, variant in variants)
        self._drops: dict[int, set[Pattern]] = {BEFORE: set(), AFTER: set()}
        for _, variant in variants:
            if variant.drop and isinstance(form := variant.form, Segments):
                for side in [AFTER] if form.suffix else [BEFORE] if form.prefix else [BEFORE, AFTER]:
                    self._drops[side].add(variant.drop)
        self._trie = _Trie()
        for affix, variant in variants:
            if isinstance(form := variant.form, Segments):
                joiner, half = "=" if form.boundary == CLITIC else "-", bool(form.prefix and form.suffix)
                for side, letters in ((BEFORE, form.prefix), (AFTER, form.suffix)):
                    if letters:
                        self._add(Shape(affix.slot, side, letters, joiner, half, bool(variant.drop)), affix)
        self._add_roots(list(dict.fromkeys(v.form for _, v in variants if isinstance(v.form, RootPattern))))

    def _add_roots(self, melodies: list[RootPattern]) -> None:
        for root in self._grammar.roots:
            for form in dict.fromkeys(shape.letters for stem in root.all_stems for shape in stem.allomorphs):
                self._add(Shape(ROOT, MIDDLE, form), root)
                for melody in melodies:
                    if melody.radicals == len(radicals := radicals_of(form)):
                        self._add(Shape(ROOT, MIDDLE, melody.apply(radicals), melody=melody), root)
        for template in self._grammar.templates:
            for index, position in enumerate(template.positions):
                for root in self._grammar.roots_at(template, position) if position.incorporates else ():
                    self._add(Shape(position.slot, AFTER if index > template.root_index else BEFORE, root.form), root)

    def _add(self, shape: Shape, entry: Affix | Root) -> None:
        letters = shape.letters
        starts = {len(drop) for drop in self._drops[BEFORE] if shape.side != AFTER and _is(letters[: len(drop)], drop)}
        ends = {len(drop) for drop in self._drops[AFTER] if shape.side != BEFORE and _is(letters[-len(drop) :], drop)}
        for start, end in product((0, *starts), (0, *ends)):
            cut = (BEFORE,) * bool(start) + (AFTER,) * bool(end)
            self._trie.add(letters[start : len(letters) - end], shape._replace(cut=cut) if cut else shape, entry)

    def without_infixes(self, word: str) -> Iterator[tuple[str, tuple[tuple[int, str, Affix], ...]]]:
        """Yield the word as it is, and without each stretch or two that may be an infix, with where they were."""
        yield word, ()
        for shorter, first in self._less_one_infix(word, 0):
            yield shorter, (first,)
            for shortest, second in self._less_one_infix(shorter, first[0]):
                if first[2].slot != second[2].slot:
                    yield shortest, (first, second)

    def _less_one_infix(self, word: str, least: int) -> Iterator[tuple[str, tuple[int, str, Affix]]]:
        for affix, infix in self._infixes:
            trie = _Trie()
            trie.add(infix.letters, Shape(affix.slot, MIDDLE, infix.letters), affix)
            for piece in (piece for start in range(least, len(word)) for piece in self._walk(trie, word, start)):
                yield word[: piece.start] + word[piece.end :], (piece.start, word[piece.start : piece.end], affix)

    def pieces(self, word: str) -> list[list[Piece]]:
        """Return the pieces that start at each place of a decomposed word."""
        copies = self._copies_in(word)
        found = [list(self._walk(self._trie, word, start)) for start in range(len(word) + 1)]
        for start, pieces in enumerate(found):
            best: dict[tuple[Shape, int, str], Piece] = {}
            for piece in self._walk(copies, word, start):
                side, anchor = piece.shape.side, piece.shape.anchor or 0
                gap = anchor - piece.end if side == BEFORE else piece.start - anchor
                # A copy that stands away from its base is a long shot.
                piece = piece._replace(changes=piece.changes + 2 * bool(gap))
                key = piece.shape._replace(anchor=None, letters=()), piece.end, "".join(e.name for e in piece.entries)
                is_own_base = piece.start == anchor if side == BEFORE else piece.end == anchor
                if not is_own_base and (key not in best or piece.changes < best[key].changes):
                    best[key] = piece
            pieces += best.values()
        return found

    def _copies_in(self, word: str) -> _Trie:
        trie = _Trie()
        for anchor, (affix, copy) in product(range(len(word) + 1), self._copies):
            split = self._grammar.alphabet.split
            letters = (split(word[:anchor])[::-1] if copy.backwards else split(word[anchor:]))[:COPY_REACH]
            bases = [letters]
            for index, letter in enumerate(letters[:4]):
                bases += [(*letters[:index], old, *letters[index + 1 :]) for old in self._underlying.get(letter, ())]
            bases = [base[:size] for base in bases for size in range(1, len(base) + 1)] if copy.within else bases
            any_match = replace(copy, longest=False)
            for made in {made for base in bases for made in reduplicants(any_match, base) if made}:
                trie.add(made, Shape(affix.slot, AFTER if copy.suffixed else BEFORE, made, "~", anchor=anchor), affix)
        return trie

    def _walk(self, trie: _Trie, word: str, start: int) -> Iterator[Piece]:
        fewest: dict[tuple[int, int], tuple[int, _Trie]] = {}
        pending = [(trie, start, 0)]
        while pending:
            node, place, changes = pending.pop()
            if changes >= fewest.get((id(node), place), (MAX_CHANGES + 1,))[0]:
                continue
            fewest[id(node), place] = changes, node
            pending += [(node, place + len(t), changes + 1) for t in self._inserted if word.startswith(t, place)]
            for letter, child in node.children.items():
                for text, cost in self._surfaces[letter].items():
                    if word.startswith(text, place):
                        pending.append((child, place + len(text), changes + cost))
        for (_, end), (changes, node) in fewest.items():
            yield from (Piece(shape, tuple(entries), start, end, changes) for shape, entries in node.shapes.items())


def _is(letters: Letters, pattern: Pattern) -> bool:
    return len(letters) == len(pattern) and all(x in item.symbols for x, item in zip(letters, pattern, strict=True))


def _sound_changes(grammar: Grammar) -> tuple[dict[str, dict[str, int]], set[str]]:
    """Return what each letter can surface as, with whether that is a change, and what rules can insert."""
    results: dict[str, set[Letters]] = {symbol: {(symbol,)} for symbol in grammar.alphabet.symbols}
    results[""] = {()}
    for rule in grammar.rules:
        becomes: dict[str, set[Letters]] = {}
        for change in rule.changes:
            for spelling, output in change.outputs.items():
                # Letters pair off from the left, and the last takes what is left over.
                for index, letter in enumerate(spelling or ("",)):
                    is_last = index >= len(spelling) - 1
                    becomes.setdefault(letter, set()).add(output[index:] if is_last else output[index : index + 1])
        for forms in results.values():
            for form in [form for form in forms if len(form) <= 3]:
                parts = product(*({(letter,), *becomes.get(letter, ())} for letter in form))
                forms.update(sum(part, ()) for part in parts if len(forms) < 200)
        results[""] |= becomes.get("", set())
    abstract = grammar.alphabet.abstract
    surfaces = {
        symbol: {"".join(form): int(form != (symbol,) and symbol not in abstract) for form in sorted(forms)}
        for symbol, forms in results.items()
    }
    return surfaces, surfaces.pop("").keys() - {""}
