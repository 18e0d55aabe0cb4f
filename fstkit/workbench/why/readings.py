"""Stringing pieces together into readings of a word, cheapest first, and choosing the entries for each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count, islice, pairwise, product
from math import inf
from typing import NamedTuple

from fstkit.grammar.alphabet import nfc
from fstkit.grammar.forms import Process, RootPattern, Segments
from fstkit.grammar.interpreter.selections import Choice, Layer
from fstkit.grammar.model import NO_CLASS, ROOT, Affix, Entry, Grammar, Root, Template
from fstkit.workbench.phrases import counted, quoted
from fstkit.workbench.why.obstacles import COSTS, Obstacle, entry_text, variant_text
from fstkit.workbench.why.pieces import AFTER, BEFORE, MIDDLE, Finder, Piece, Shape
from fstkit.workbench.why.violation_texts import ANY_CLASS

PER_MORPH, PER_CHANGE, PER_UNKNOWN_CHARACTER = 0.1, 0.05, 0.12
MAX_FAULTS = 2
MAX_SELECTIONS = 3000

NOWHERE = -1
"""The position of a piece whose slot has no place left, and of an unknown stretch that is no root."""

Infixes = tuple[tuple[int, str, Affix], ...]


class Placed(NamedTuple):
    """`rank` is where the template has the piece among the others: 0 for the root, and less before it."""

    piece: Piece
    position: int
    rank: float


class Reading(NamedTuple):
    """`word` lacks the `infixes`. `cost` counts the pieces, their changes, and `faults` of order or unknown text."""

    template: Template
    word: str
    infixes: Infixes
    placed: tuple[Placed, ...] = ()
    cost: float = 0.0
    faults: int = 0

    @property
    def end(self) -> int:
        return self.placed[-1].piece.end if self.placed else 0

    @property
    def unknown(self) -> Placed | None:
        return next((placed for placed in self.placed if not placed.piece.entries), None)

    @property
    def segmentation(self) -> str:
        parts = []
        for piece, _, _ in self.placed:
            inside = (
                "".join(f"<{text}>" for at, text, _ in self.infixes if at == place) + self.word[place]
                for place in range(piece.start, piece.end)
            )
            parts.append(_framed("".join(inside) or "∅", piece.shape))
        return nfc("".join(parts).replace("--", "-"))

    def text(self, piece: Piece) -> str:
        """Write a piece as the lexicon has it, or else as the word does."""
        if piece.shape.letters and piece.shape.anchor is None:
            return nfc(_framed("".join(piece.shape.letters), piece.shape))
        return nfc(_framed(self.word[piece.start : piece.end], piece.shape))


def _framed(text: str, shape: Shape) -> str:
    return shape.joiner * (shape.side == AFTER) + text + shape.joiner * (shape.side == BEFORE)


class Reader:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._finder = grammar, Finder(grammar)
        self._ranks: dict[tuple[str, str, int], list[tuple[int, int]]] = {}
        for template in grammar.templates:
            self._ranks[template.name, ROOT, MIDDLE] = [(0, template.root_index)]
            for (turn, index), side in product(enumerate(template.building_order, 1), (BEFORE, AFTER)):
                key = template.name, template.positions[index].slot, side
                self._ranks[key] = sorted([*self._ranks.get(key, ()), (side * turn, index)])

    def readings(self, word: str) -> Iterator[tuple[float, Reading | None]]:
        """Search best first. Yield each step's least possible cost, with the reading if that step finished one."""
        order = count()
        heap: list[tuple[float, int, Reading, list[list[Piece]], list[float]]] = []
        for shorter, infixes in self._finder.without_infixes(word):
            pieces = self._finder.pieces(shorter)
            rest = [inf] * len(shorter) + [0.0]  # the least that known pieces cost from each place on
            for start in reversed(range(len(shorter))):
                rest[start] = min((_cost(p) + rest[p.end] for p in pieces[start] if p.end > start), default=inf)
            for template in self._grammar.templates:
                start_cost = PER_MORPH * len(infixes)
                heappush(
                    heap, (start_cost, next(order), Reading(template, shorter, infixes, (), start_cost), pieces, rest)
                )
        while heap:
            bound, _, reading, pieces, rest = heappop(heap)
            yield bound, reading if self._is_whole(reading) else None
            for longer in self._extended(reading, pieces[reading.end], rest):
                # Whatever has no fault yet will turn out to have one, or the word would have parsed.
                to_come = rest[longer.end] if longer.unknown else min(rest[longer.end], COSTS["unknown word"])
                least = longer.cost + (to_come if longer.faults else max(to_come, min(to_come + COSTS["rule"], 1.5)))
                if least < inf and (rest[longer.end] < inf or not longer.faults):
                    heappush(heap, (least, next(order), longer, pieces, rest))

    def _is_whole(self, reading: Reading) -> bool:
        if reading.end < len(reading.word) or not any(placed.rank == 0 for placed in reading.placed):
            return False
        return AFTER not in reading.placed[-1].piece.shape.cut or self._may_be_cut(reading)

    def _may_be_cut(self, reading: Reading) -> bool:
        """Say whether a morph that is not next to letters may have dropped them: a zero, or one out of order."""
        return self._finder.zeros_drop or (bool(reading.faults) and any(p.piece.shape.drops for p in reading.placed))

    def _extended(self, reading: Reading, pieces: list[Piece], rest: list[float]) -> Iterator[Reading]:
        last = reading.placed[-1] if reading.placed else None
        last_rank = last.rank if last else -inf
        used = {placed.rank for placed in reading.placed}
        room = 0 if reading.unknown else MAX_FAULTS - reading.faults

        def then(piece: Piece, position: int, rank: float, extra: float = 0.0) -> Reading:
            placed, cost = (*reading.placed, Placed(piece, position, rank)), reading.cost + _cost(piece) + extra
            return reading._replace(placed=placed, cost=cost, faults=reading.faults + bool(extra))

        for piece in pieces:
            shape = piece.shape
            unexplained = BEFORE in shape.cut and not (last and last.piece.shape.drops)
            unexplained |= bool(last and AFTER in last.piece.shape.cut and not shape.drops)
            if unexplained and not self._may_be_cut(reading):
                continue
            places = self._ranks.get((reading.template.name, shape.slot, shape.side), [])
            free = [(rank, index) for rank, index in places if rank not in used]
            # Of like positions, a piece takes the first that is still to come, or else the last that has been passed.
            later = {_kind(reading.template, index): (index, rank) for rank, index in free[::-1] if rank > last_rank}
            passed = {_kind(reading.template, index): (index, rank) for rank, index in free if rank < last_rank}
            yield from (then(piece, *where) for where in later.values())
            if room and piece.end > piece.start:
                yield from (then(piece, *where, COSTS["order"]) for kind, where in passed.items() if kind not in later)
                if places and not free and shape.side != MIDDLE:
                    yield then(piece, NOWHERE, last_rank + 0.01, COSTS["repeated"])
        if reading.faults or (last and AFTER in last.piece.shape.cut):
            return
        for end in range(reading.end + 1, len(reading.word) + 1):
            if rest[end] < inf:
                length = PER_UNKNOWN_CHARACTER * (end - reading.end)
                is_all = not last and end == len(reading.word)
                if last_rank < 0 and 0 not in used and (end - reading.end > 1 or is_all):
                    piece = Piece(Shape(ROOT, MIDDLE, ()), (), reading.end, end)
                    cost = COSTS["unknown word" if is_all else "unknown root"] + length
                    yield then(piece, reading.template.root_index, 0, cost)
                piece = Piece(Shape("", AFTER if 0 in used else BEFORE, ()), (), reading.end, end)
                yield then(piece, NOWHERE, max(last_rank, -1000) + 0.01, COSTS["unknown morph"] + length)

    def selections(self, reading: Reading) -> Iterator[Layer]:
        """Yield each choice of entries for the pieces, and of morphs that no piece shows for the other positions."""
        template = reading.template
        root = next(placed.piece for placed in reading.placed if placed.rank == 0)
        options: list[list[Choice | None]] = []
        for index, position in enumerate(template.positions):
            pieces = [placed.piece for placed in reading.placed if placed.position == index]
            text = "...".join(map(reading.text, pieces))
            if pieces and not pieces[0].entries:
                new = Root(name=text, gloss="?", source=position.source, headword=text, inflection=ANY_CLASS)
                options.append([Choice(index, replace(new, templates=(template.name,)), text)])
            elif pieces:
                shared = [e for e in pieces[0].entries if all(any(e is x for x in p.entries) for p in pieces[1:])]
                if len(pieces) > 1 and not all(piece.shape.half for piece in pieces):
                    return
                options.append([Choice(index, e, e.headword if isinstance(e, Root) else text) for e in shared])
            else:
                default = Choice(index, position.default, "∅") if position.default else None
                unseen = (
                    Choice(index, e, t)
                    for e in self._grammar.slots.get(position.slot, ())
                    if (t := _unseen(e, root, reading))
                )
                options.append([default, *unseen])
        for combination in islice(product(*options), MAX_SELECTIONS):
            choices = tuple(filter(None, combination))
            has_infixes = all(any(choice.entry is affix for choice in choices) for _, _, affix in reading.infixes)
            if has_infixes and (not root.shape.melody or any(_has(c.entry, root.shape.melody) for c in choices)):
                yield Layer(template, choices)

    def faults(self, reading: Reading, selection: Layer) -> Iterator[Obstacle]:
        """Describe what the pieces show by themselves: wrong order, half a circumfix, or an unknown stretch."""
        positions, choices = reading.template.positions, {choice.position: choice for choice in selection.choices}
        for before, after in pairwise(reading.placed):
            if after.rank < before.rank and NOWHERE not in (before.position, after.position):
                one, two = positions[after.position], positions[before.position]
                texts = reading.text(after.piece), reading.text(before.piece)
                cause = f"`{texts[0]}` has to stand before `{texts[1]}`: the template has `{one.slot}` "
                is_plain = (after.position < before.position) and not before.piece.shape.half
                cause += (
                    f"before `{two.slot}`" if is_plain else f"{'outside' if after.rank < 0 else 'inside'} `{two.slot}`"
                )
                yield Obstacle("order", f"{one.slot} {two.slot}", cause, (one.source, two.source))
        for placed in reading.placed:
            piece, text = placed.piece, reading.text(placed.piece)
            if not piece.entries:
                yield self._unknown(reading, placed, selection)
            elif placed.position == NOWHERE:
                places = [position for position in positions if position.slot == piece.shape.slot]
                cause = f"`{text}` is one too many: the slot `{piece.shape.slot}` has {counted(len(places), 'place')}"
                yield Obstacle("repeated", piece.shape.slot, cause, tuple(position.source for position in places))
            elif piece.shape.half and sum(other.position == placed.position for other in reading.placed) == 1:
                entry = choices[placed.position].entry
                cause = (
                    f"`{text}` is half of the circumfix `{entry_text(entry)}` ({entry.gloss}), without the other half"
                )
                yield Obstacle("circumfix", piece.shape.slot, cause, (entry.source,))

    def _classes_like(self, choice: Choice) -> set[str]:
        """Return the classes that have a morph with this one's gloss and form."""
        affixes = self._grammar.slots.get(choice.entry.slot, ()) if isinstance(choice.entry, Affix) else ()
        alike = (a for a in affixes if a.gloss == choice.entry.gloss and choice.text in map(variant_text, a.variants))
        found = {name for affix in alike for name in affix.classes or ()}
        return set() if NO_CLASS in found else found

    def _unknown(self, reading: Reading, unknown: Placed, selection: Layer) -> Obstacle:
        text, template = nfc(reading.word[unknown.piece.start : unknown.piece.end]), reading.template
        if unknown.rank == 0:
            classes = next(filter(None, map(self._classes_like, selection.added)), None)
            fits = f"; the rest of the word fits the class {quoted(sorted(classes), 'or')}" if classes else ""
            return Obstacle("unknown root", text, f"the lexicon has no root `{text}`{fits}")
        known = [placed.position for placed in reading.placed]
        at = reading.placed.index(unknown)
        open_ones = template.positions[known[at - 1] + 1 if at else 0 : known[at + 1] if known[at + 1 :] else None]
        slots = quoted(position.slot for position in open_ones)
        cause = f"no morph `{text}` is known there, where the template has {slots or 'no slot'}"
        return Obstacle("unknown morph", text, cause, tuple(position.source for position in open_ones[:3]))


def _kind(template: Template, index: int) -> object:
    position = template.positions[index]
    return position.requires, position.excludes


def _cost(piece: Piece) -> float:
    return PER_MORPH + PER_CHANGE * piece.changes


def _has(entry: Entry, melody: RootPattern) -> bool:
    return isinstance(entry, Affix) and any(variant.form == melody for variant in entry.variants)


def _unseen(affix: Affix, root: Piece, reading: Reading) -> str:
    """Return the text of an affix that can be in the word without a piece of its own, and otherwise nothing."""
    if any(affix is infix for _, _, infix in reading.infixes):
        return entry_text(affix)
    stems = (stem for entry in root.entries if isinstance(entry, Root) for stem in entry.stems)
    if any(
        s.suppletive and s.allomorphs[0].letters == root.shape.letters and any(map(affix.is_glossed, s.glosses))
        for s in stems
    ):
        return "∅"
    forms = (Segments(), Process(), root.shape.melody)
    return next((v.text if isinstance(v.form, RootPattern) else "∅" for v in affix.variants if v.form in forms), "")
