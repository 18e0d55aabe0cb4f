"""What a machine writes along a path, and how that is read as an analysis."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.alphabet import nfc
from fstkit.machine.analysis import Analysis, Morph

LETTER, MORPH, ROOT, OPEN, CLOSE, WEIGHT = "letter", "morph", "root", "open", "close", "weight"
RING_END = "ring end"
WEIGHT_DIGITS = 6
"""Sums of weights are rounded, so that the order of adding them breaks no tie."""


class Symbol(NamedTuple):
    """An output symbol. Morphs are written in template order, each one after its own text has been read.

    A root is spelled in `LETTER`s and ended by a `ROOT`, whose `morph` lacks only the headword, and whose `text` is
    its `label`. Text that stands away from its morph's place, as an infix does, is read between `OPEN` and a
    `CLOSE` with the morph's `piece`.
    `takes_text` says that the text read since the last morph is this one's. `before` and `after` frame that text in
    the segmentation. A `WEIGHT` has the number as its `text`. A `RING_END` follows the suffixes of a layer that a
    deriving prefix ends.
    """

    role: str
    text: str = ""
    morph: Morph | None = None
    takes_text: bool = False
    before: str = ""
    after: str = ""
    piece: int = 0

    @property
    def written(self) -> str:
        """A morph's symbol in `Analysis.ids`, without the letters of a root."""
        return self.morph.symbol if self.morph else ""


class RootRecord(NamedTuple):
    """`tag` and `features` are None where the root takes those of its template.

    `ending` is what the headword has beyond the root's form, such as an infinitive's suffix.
    """

    headword: str
    homonym: str
    gloss: str
    source: Source | None
    order: int = 0
    tag: str | None = None
    features: str | None = None
    ending: str = ""


@dataclass(frozen=True)
class Lexicon:
    """The output symbols, of which number 0 is unused, and the roots by headword and homonym number."""

    symbols: Sequence[Symbol]
    roots: Mapping[tuple[str, str], RootRecord]
    _made: dict[tuple[int, str], Morph] = field(default_factory=dict, repr=False, compare=False)

    def root(self, number: int, spelled: str) -> Morph:
        """Return the root that the symbol `number` ends. One that the lexicon lacks is its own gloss."""
        if (number, spelled) in self._made:
            return self._made[number, spelled]
        symbol, headword = self.symbols[number], nfc(spelled)
        assert symbol.morph
        known = self.roots.get((headword, symbol.text))
        record = known or RootRecord(headword, "", headword, symbol.morph.source, symbol.morph.order)
        morph = symbol.morph._replace(
            name=headword + symbol.morph.homonym,
            gloss=record.gloss,
            source=record.source,
            headword=headword,
            order=record.order,
            tag=symbol.morph.tag if record.tag is None else record.tag,
            features=symbol.morph.features if record.features is None else record.features,
        )
        if known:
            self._made[number, spelled] = morph
        return morph

    def read(self, spelled: str, number: int) -> tuple[str, tuple[Morph, ...]]:
        """Go past one symbol, after some letters of a root. Return the letters then, and the morphs that it ends."""
        symbol = self.symbols[number]
        if symbol.role == LETTER:
            return spelled + symbol.text, ()
        if symbol.role == ROOT:
            return "", (self.root(number, spelled),)
        return spelled, (symbol.morph,) if symbol.morph else ()

    def read_end(self, spelled: str) -> tuple[Morph, ...]:
        """Return the morph that letters make when the word ends after them, as only an imported one can."""
        return ()

    def decode(self, word: str, events: Iterable[tuple[int, int]]) -> Analysis:
        """Read a path through the decomposed `word`. Each event is a symbol and the count of characters read."""
        morphs: list[tuple[Morph, list[str]]] = []  # each with the pieces of its text
        displaced: dict[int, _Displaced] = {}
        chunks: list[list[str]] = []  # the segmentation: before, text and after for each piece
        stack = [["", ""]]  # text that no morph has taken yet: as it is, and as it is shown with its infixes
        last: tuple[list[str], list[str]] | None = None
        spelled, done, weight = "", 0, 0.0
        for number, offset in events:
            symbol = self.symbols[number]
            role = symbol.role
            if role == LETTER:
                spelled += symbol.text
                continue
            if role == WEIGHT:
                weight += float(symbol.text)
                continue
            if role == RING_END:
                morphs[-1] = morphs[-1][0]._replace(ring_ends=morphs[-1][0].ring_ends + 1), morphs[-1][1]
                continue
            stack[-1][0] += word[done:offset]
            stack[-1][1] += word[done:offset]
            done = offset
            if role == OPEN:
                stack.append(["", ""])
                continue
            texts: list[str] = []
            text = shown = ""
            if role == CLOSE:
                displaced.setdefault(symbol.piece, _Displaced([], [])).texts.append((texts, symbol))
                text, shown = stack.pop()
                if symbol.before == "<" and (len(stack) > 1 or stack[-1][1]):
                    texts.append(text)
                    stack[-1][1] += f"<{shown}>"
                    continue
            else:
                assert symbol.morph
                if symbol.piece:
                    displaced.setdefault(symbol.piece, _Displaced([], [])).owners.append(len(morphs))
                morphs.append((self.root(number, spelled) if role == ROOT else symbol.morph, texts))
                spelled = "" if role == ROOT else spelled
            if symbol.takes_text:
                text, shown, stack[-1] = stack[-1][0] + text, stack[-1][1] + shown, ["", ""]
                texts.append(text)
            chunks.append([symbol.before, shown or ("∅" if symbol.takes_text else ""), symbol.after])
            last = (texts, chunks[-1]) if symbol.takes_text else last
        if last:  # a rule may have inserted letters after the last morph
            last[0][-1] += stack[0][0] + word[done:]
            last[1][1] += stack[0][1] + word[done:]
        for piece in displaced.values():
            piece.hand_over(morphs)
        filled = tuple(morph.with_surface(nfc("...".join(texts))) if texts else morph for morph, texts in morphs)
        if self._has_pieces:
            filled = with_glossed_pieces(filled)
        return Analysis(nfc(word), filled, nfc("".join(map("".join, chunks))), weight=round(weight, WEIGHT_DIGITS))

    @cached_property
    def _has_pieces(self) -> bool:
        return any(symbol.morph and symbol.morph.is_piece for symbol in self.symbols)


def with_glossed_pieces(morphs: Sequence[Morph]) -> tuple[Morph, ...]:
    """Give the root's gloss to the other pieces of its entry, or `…` in a word that has not come so far."""
    gloss = next((morph.gloss for morph in morphs if morph.kind == "root"), "…")
    return tuple(morph._replace(gloss=gloss) if morph.is_piece else morph for morph in morphs)


class _Displaced(NamedTuple):
    """The morphs of a word that have one displaced form, and the texts read for them, each with its closer."""

    owners: list[int]
    texts: list[tuple[list[str], Symbol]]

    def hand_over(self, morphs: Sequence[tuple[Morph, list[str]]]) -> None:
        """Texts that lie across the root from their morphs come in the opposite order."""
        root = next(index for index, (morph, _) in enumerate(morphs) if morph.kind == "root")
        is_in_front = not self.texts[0][1].before
        owners = self.owners[::-1] if is_in_front == (self.owners[0] > root) else self.owners
        for owner, (texts, _) in zip(owners, self.texts, strict=True):
            own = morphs[owner][1]
            own[:] = texts + own if is_in_front else own + texts
