"""Finding the stretches of a word that may be morphs, in any of the shapes that the rules could give them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

from fstkit.grammar.alphabet import CLITIC, Letters, nfc
from fstkit.grammar.forms import Copy, Infix, RootPattern, Segments, radicals_of
from fstkit.grammar.interpreter.copying import reduplicants
from fstkit.grammar.model import ROOT, Affix, Grammar, Root
from fstkit.workbench.why.alternations import FAR, Alternations

BEFORE, MIDDLE, AFTER = -1, 0, 1
MAX_CHANGES = 4
LONG_SHOT = 2
"""The changes that are counted for a morph with no letter left, and for a copy that stands away from its base."""
COPY_REACH = 16
UNDONE_IN_BASE = 4
"""How many letters a copy is taken to look at, and in how many of the first a rule may have hidden what it saw."""
MAX_INSERTS = 12


class Listing(NamedTuple):
    """A form that an entry has on one `side` of the root.

    A root's form may be shaped by a `pattern`, and a suppletive one `silences` the morphs with some glosses.
    """

    text: str
    entry: Affix | Root
    slot: str = ROOT
    side: int = MIDDLE
    joiner: str = "-"
    is_half: bool = False
    silences: tuple[str, ...] = ()
    pattern: RootPattern | None = None

    @property
    def label(self) -> str:
        """The form as messages write it: `-lAr`."""
        return nfc({BEFORE: self.text + self.joiner, MIDDLE: self.text, AFTER: self.joiner + self.text}[self.side])


class Sighting(NamedTuple):
    """A stretch that may be a listed form. `changes` counts the letters that rules would have had to change."""

    listing: Listing
    start: int
    end: int
    changes: int = 0


class TakenOut(NamedTuple):
    """The `text` of an infix, or of a copy inside the word, that has been taken out at a place."""

    place: int
    text: str
    affix: Affix


class FormIndex:
    """Listings by their text."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        self._listings: dict[str, list[Listing]] = {}
        for listing in listings:
            self._listings.setdefault(listing.text, []).append(listing)
        self._texts = sorted(self._listings)

    def __getitem__(self, text: str) -> list[Listing]:
        return self._listings.get(text, [])

    def has_start(self, text: str) -> bool:
        index = bisect_left(self._texts, text)
        return index < len(self._texts) and self._texts[index].startswith(text)


class RootIndex(FormIndex):
    """The listings of roots. A word meets few of a large lexicon's, so they are made when they are asked for."""

    def __init__(self, roots: Iterable[Root], patterns: Sequence[RootPattern]) -> None:
        super().__init__(())
        self._patterns = patterns
        self._roots: dict[str, list[Root]] = {}
        for root in roots:
            if root.stems or patterns or len(root.allomorphs) > 1:
                for text in {listing.text for listing in self._listings_of(root)}:
                    self._roots.setdefault(text, []).append(root)
            else:
                self._roots.setdefault("".join(root.allomorphs[0].letters), []).append(root)
        self._texts = sorted(self._roots)

    def __getitem__(self, text: str) -> list[Listing]:
        if text in self._roots and text not in self._listings:
            listings = (listing for root in self._roots[text] for listing in self._listings_of(root))
            self._listings[text] = [listing for listing in listings if listing.text == text]
        return super().__getitem__(text)

    def _listings_of(self, root: Root) -> Iterator[Listing]:
        for stem in root.all_stems:
            silences = stem.glosses if stem.suppletive else ()
            for allomorph in stem.allomorphs:
                yield Listing("".join(allomorph.letters), root, silences=silences)
                for pattern in self._patterns:
                    radicals = radicals_of(allomorph.letters)
                    if pattern.radicals == len(radicals):
                        yield Listing("".join(pattern.apply(radicals)), root, silences=silences, pattern=pattern)


class _PartlyRead(NamedTuple):
    """The `text` of a form that has been read up to a `place` in the word, and the `room` for more of its letters."""

    text: str
    place: int
    length: int = 0
    room: int = FAR


class Spotter:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self.alternations = grammar, Alternations(grammar)
        forms = [(affix, variant.form) for affix in grammar.affixes for variant in affix.variants]
        self._copies = [(affix, form) for affix, form in forms if isinstance(form, Copy)]
        self.patterns = list(dict.fromkeys(form for _, form in forms if isinstance(form, RootPattern)))
        self._infixes = FormIndex(
            Listing("".join(form.letters), affix, affix.slot) for affix, form in forms if isinstance(form, Infix)
        )
        self.affixes = FormIndex([*self._affix_listings(), *self._incorporated_listings()])
        self.roots = self.index_of(grammar.roots)

    def index_of(self, roots: Iterable[Root]) -> FormIndex:
        return RootIndex(roots, self.patterns)

    def _affix_listings(self) -> Iterator[Listing]:
        for affix in self._grammar.affixes:
            for form in dict.fromkeys(v.form for v in affix.variants if isinstance(v.form, Segments)):
                joiner, is_half = "=" if form.boundary == CLITIC else "-", bool(form.prefix and form.suffix)
                for side, letters in ((BEFORE, form.prefix), (AFTER, form.suffix)):
                    if letters:
                        yield Listing("".join(letters), affix, affix.slot, side, joiner, is_half)

    def _incorporated_listings(self) -> Iterator[Listing]:
        places = {
            (position.slot, AFTER if index > template.root_index else BEFORE): (template, position)
            for template in self._grammar.templates
            for index, position in enumerate(template.positions)
            if position.incorporates
        }
        for (slot, side), place in places.items():
            for root in self._grammar.roots_at(*place):
                yield from (Listing("".join(allomorph.letters), root, slot, side) for allomorph in root.allomorphs)

    def sight(self, index: FormIndex, word: str) -> list[Sighting]:
        """Return every stretch of a decomposed word that may be a form of the index."""
        shown = [self.alternations.at(word, place) for place in range(len(word) + 1)]
        found: list[Sighting] = []
        for start in range(len(word) + 1):
            fewest: dict[_PartlyRead, int] = {}
            pending = [(_PartlyRead("", start), 0)]
            while pending:
                progress, changes = pending.pop()
                if changes >= fewest.get(progress, MAX_CHANGES + 1):
                    continue
                fewest[progress] = changes
                for alternation, end in shown[progress.place]:
                    added = 1 if alternation.letter else 0
                    text, room = progress.text + alternation.letter, min(progress.room - added, alternation.after)
                    if room >= 0 and progress.length <= alternation.before and index.has_start(text):
                        pending.append(
                            (_PartlyRead(text, end, progress.length + added, room), changes + alternation.changes)
                        )
            found += _whole_forms(index, start, fewest)
        return found

    def affixes_in(self, word: str) -> list[Sighting]:
        """Return what may be prefixes, suffixes, incorporated roots, and copies at an edge."""
        return self.sight(self.affixes, word) + self._copies_in(word, inside=False)

    def without_inserts(self, word: str) -> Iterator[tuple[str, tuple[TakenOut, ...]]]:
        """Yield the word as it is, and without each stretch or two that may be an infix or an inner copy."""
        yield word, ()
        sighted = self.sight(self._infixes, word) + self._copies_in(word, inside=True)
        likeliest = sorted((s for s in sighted if s.start < s.end), key=lambda s: s.changes)[:MAX_INSERTS]
        in_order = sorted(likeliest, key=lambda sighting: sighting.start)
        pairs = (pair for pair in combinations(in_order, 2) if pair[0].end <= pair[1].start)
        for taken in (*combinations(in_order, 1), *pairs):
            shorter, inserts = word, []
            for listing, start, end, _ in taken:
                assert isinstance(listing.entry, Affix)
                place = start - (len(word) - len(shorter))
                inserts.append(TakenOut(place, word[start:end], listing.entry))
                shorter = shorter[:place] + shorter[place + end - start :]
            yield shorter, tuple(inserts)

    def _copies_in(self, word: str, *, inside: bool) -> list[Sighting]:
        """Return the stretches that may be a copy of what is read from some other place, its anchor."""
        copies = [(affix, copy) for affix, copy in self._copies if bool(copy.at) == inside]
        anchors: dict[tuple[str, int], list[int]] = {}
        for (number, (_, copy)), anchor in product(enumerate(copies), range(len(word) + 1)):
            for made in self._reduplicants(copy, word, anchor):
                anchors.setdefault((made, number), []).append(anchor)
        if not anchors:
            return []
        best: dict[tuple[int, int, int], Sighting] = {}
        index = FormIndex({made: Listing(made, copies[0][0]) for made, _ in anchors}.values())
        for sighting, (number, (affix, copy)) in product(self.sight(index, word), enumerate(copies)):
            made, start, end = sighting.listing.text, sighting.start, sighting.end
            own_edge, far_edge = (end, start) if copy.backwards else (start, end)
            others = set(anchors.get((made, number), ())) - {own_edge}
            is_away = far_edge not in others and (inside or copy.backwards == copy.suffixed)
            changes, key = sighting.changes + (LONG_SHOT if is_away else 0), (id(affix), start, end)
            if others and (key not in best or changes < best[key].changes):
                listing = Listing(word[start:end], affix, affix.slot, AFTER if copy.suffixed else BEFORE, "~")
                best[key] = Sighting(listing, start, end, changes)
        return list(best.values())

    def _reduplicants(self, copy: Copy, word: str, anchor: int) -> list[str]:
        split = self._grammar.alphabet.split
        letters = (split(word[:anchor])[::-1] if copy.backwards else split(word[anchor:]))[:COPY_REACH]
        bases: list[Letters] = [letters]
        for index, letter in enumerate(letters[:UNDONE_IN_BASE]):
            bases += [
                (*letters[:index], old.letter, *letters[index + 1 :]) for old in self.alternations.sources(letter)
            ]
        if copy.within:
            bases = [base[:size] for base in bases for size in range(1, len(base) + 1)]
        any_match = replace(copy, longest=False)
        return sorted({"".join(made) for base in set(bases) for made in reduplicants(any_match, base) if made})


def _whole_forms(index: FormIndex, start: int, read: dict[_PartlyRead, int]) -> Iterator[Sighting]:
    fewest: dict[tuple[str, int], int] = {}
    for progress, changes in read.items():
        key = progress.text, progress.place
        fewest[key] = min(changes, fewest.get(key, changes))
    for (text, end), changes in fewest.items():
        for listing in index[text]:
            yield Sighting(listing, start, end, changes + (LONG_SHOT if text and start == end else 0))
