"""The units that a machine's paths have been cut into so far, each with what one format writes for it."""

from __future__ import annotations

import re
import struct
import threading
from collections.abc import Sequence
from itertools import chain
from typing import Any
from unicodedata import category

import numpy as np
from numpy.typing import NDArray

from fstkit.collector import collector_paused
from fstkit.machine import cutting_kernel as cutting
from fstkit.machine import symbols as roles
from fstkit.machine import writing_kernel as writing
from fstkit.machine.analysis import Analysis, Morph, split_features
from fstkit.machine.automaton import FIRST_CHARACTER
from fstkit.machine.cutting_kernel import CUT_PATHS, MAX_EVENTS, CutPaths, SymbolTable, UnitIndex
from fstkit.machine.format_parts import WordFormat, starts_lemma
from fstkit.machine.format_program import FormatProgram, Unit
from fstkit.machine.imported import ImportedLexicon, text_morph
from fstkit.machine.lemmas import StemLexicon, extends_lemma
from fstkit.machine.lookup import Paths, Words, text_of
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import WEIGHT_DIGITS, Symbol
from fstkit.orthography.letters import nfc

ROLES = {
    roles.LETTER: cutting.IS_LETTER,
    roles.MORPH: cutting.IS_MORPH,
    roles.ROOT: cutting.IS_MORPH,
    roles.OPEN: cutting.IS_OPEN,
    roles.CLOSE: cutting.IS_CLOSE,
    roles.WEIGHT: cutting.IS_WEIGHT,
    roles.RING_END: cutting.IS_RING_END,
}
INFIX_START, INFIX_END, LEFT_OVER = map(chr, (cutting.INFIX_START, cutting.INFIX_END, cutting.LEFT_OVER))
MARKS = {cutting.INFIX_START: "<", cutting.INFIX_END: ">", cutting.LEFT_OVER: ""}
INNERMOST_INFIX = re.compile(f"{INFIX_START}[^{INFIX_START}{INFIX_END}]*{INFIX_END}")
KEY_ROOM = 1 << 19
HASH_BASE = 0x9E3779B97F4A7C15


class UnitTable:
    """Units are only ever added, so other threads can write with the `texts` of an earlier moment.

    With `keeps_morphs`, `morphs` has each unit's `Morph` with its surface, and `values` each weight and stem.
    """

    def __init__(self, machine: Machine, format: WordFormat, *, capacity: int, keeps_morphs: bool = False) -> None:
        self._lexicon, self._keeps_morphs = machine.lexicon, keeps_morphs
        self._program = program = FormatProgram(format, is_imported=machine.is_imported)
        self._reader = _KeyReader(machine, needs_surfaces=keeps_morphs or program.needs_surfaces)
        needs_stems = isinstance(machine.lexicon, StemLexicon) and (keeps_morphs or bool(program.stem_columns))
        self._symbols = self._reader.symbol_table()._replace(needs_stems=needs_stems)
        self._index = UnitIndex(
            slots=np.zeros(4 * capacity, np.int64),
            capacity=capacity,
            sizes=np.array([1, 0], np.int64),
            known=1,
            news=np.empty(2 * capacity, np.int32),
            keys=np.empty(KEY_ROOM, np.int32),
            room=KEY_ROOM,
        )
        width = writing.TEXTS + max(len(program.columns), len(program.remarks)) + 1
        self._rows = np.zeros((capacity, width), np.int64)
        self._text, self._lists = _Pool(np.uint8), _Pool(np.int32)
        self._text.add(np.frombuffer(program.literals, np.uint8))
        self._lists.add([0, 0])
        self._steps = np.array(program.steps, np.int32)
        self._slots = {"ROOT": writing.ROOT_SLOT}
        self._features: dict[str, tuple[int, int]] = {}
        self._feature_lists: dict[tuple[str, tuple[tuple[str, str], ...]], tuple[int, int]] = {}
        self._lock = threading.Lock()
        self.morphs: NDArray[np.object_] = np.full(1, None)
        self.values: dict[int, Any] = {0: ""}

    @property
    def is_full(self) -> bool:
        return self._index.known + MAX_EVENTS + 3 > self._index.capacity

    @property
    def texts(self) -> writing.UnitTexts:
        return writing.UnitTexts(self._rows, self._rows.shape[1], self._lists.array, self._text.array, self._steps)

    def cut(self, spellings: Sequence[str], encoded: Words, found: Paths) -> CutPaths:
        """Cut paths into units, and add the new ones. Paths that a full table has no room for are left uncut."""
        count = int(found.words[-1])
        units = np.empty(found.paths[count] // 2 + 1, np.int32)
        cut = CutPaths(np.zeros((count, cutting.PATH_WIDTH), np.int32), units, np.empty(count))
        sizes = 2 * cutting.SCRATCH, cutting.PART_WIDTH * (MAX_EVENTS + 1), cutting.SCRATCH, MAX_EVENTS + 1
        scratch = tuple(np.empty(size, np.int32) for size in sizes)
        with self._lock, collector_paused():
            while True:
                index = self._index
                status = CUT_PATHS(self._symbols, encoded, found, index, scratch, cut)
                if index.sizes[0] == index.known:
                    return cut
                self._add_new(spellings, found, cut)
                self._index, index.sizes[1] = index._replace(known=int(index.sizes[0])), 0
                if not status:
                    return cut

    def _add_new(self, spellings: Sequence[str], found: Paths, cut: CutPaths) -> None:
        index = self._index
        paths, ends = index.news[: 2 * (index.sizes[0] - index.known)].reshape(-1, 2).T.tolist()
        keys = text_of(index.keys[: index.sizes[1]])
        units: dict[int, Unit] = {}
        weights: dict[int, float] = {}
        stems: dict[int, int] = {}
        for number, (path, start, end) in enumerate(zip(paths, [0, *ends], ends, strict=False), index.known):
            if end - start > 1:
                units[number] = self._reader.unit(keys[start:end])
            elif ord(keys[start]) == cutting.WEIGHT_KIND:
                weights[number] = self._rounded(cut.weights[path])
            else:
                stems[number] = path
        if stems:
            self._add_stems(list(stems), self._stems(list(stems.values()), spellings, found))
        if units:
            self._add_units(list(units), list(units.values()))
        if weights:
            self._add_weights(list(weights), list(weights.values()))
        if self._keeps_morphs:
            self.values |= weights
            if len(self.morphs) < index.sizes[0]:
                self.morphs = np.concatenate([self.morphs, np.full(index.sizes[0], None)])
            self.morphs[list(units)] = np.fromiter((unit.morph for unit in units.values()), object)

    def _stems(self, paths: list[int], spellings: Sequence[str], found: Paths) -> list[str]:
        assert isinstance(self._lexicon, StemLexicon)
        events, bounds = found.events.data, found.paths.data
        lemmas = self._lexicon.plain_lemmas(events[bounds[path] : bounds[path + 1] : 2].tolist() for path in paths)
        words = (np.searchsorted(found.words, paths, "right") - 1).tolist()
        return [
            self._lexicon.decode(spellings[word], found.events_of(path)).stem if lemma is None else lemma
            for lemma, word, path in zip(lemmas, words, paths, strict=True)
        ]

    def _add_stems(self, numbers: list[int], stems: list[str]) -> None:
        if self._keeps_morphs:
            self.values.update(zip(numbers, stems, strict=True))
        escapes = self._program.stem_columns
        if escapes:
            columns = range(min(escapes), max(escapes) + 1)
            texts = [map(escapes[column], stems) if column in escapes else [""] * len(stems) for column in columns]
            self._add_texts(numbers, texts, writing.TEXTS + columns.start)

    def _rounded(self, weight: np.float64) -> float:
        """Round as the lexicon does."""
        return float(weight.round(WEIGHT_DIGITS) if self._symbols.is_imported else round(float(weight), WEIGHT_DIGITS))

    def _add_units(self, numbers: list[int], units: list[Unit]) -> None:
        bounds = self._add_texts(numbers, [column(units) for column in self._program.columns])
        self._rows[numbers, : writing.IDS] = list(map(self._facts, units))
        for column, first in enumerate((writing.IDS, writing.GLOSS)):
            self._rows[numbers, first : first + 2] = _hashes(self._text.array, bounds[:, column], bounds[:, column + 1])

    def _add_weights(self, numbers: list[int], weights: list[float]) -> None:
        analyses = [Analysis("", (), "", weight=weight) for weight in weights]
        if self._program.remarks:
            self._add_texts(numbers, [map(remark, analyses) for remark in self._program.remarks])
        self._rows[numbers, writing.ORDER] = list(map(_sort_key, weights))

    def _add_texts(self, numbers: list[int], columns: list[Any], first: int = writing.TEXTS) -> NDArray[np.int64]:
        """Store some units' texts from the place `first` of their rows on, and return their bounds."""
        texts = [text.encode(errors="replace") for text in chain.from_iterable(zip(*columns, strict=True))]
        start = self._text.add(np.frombuffer(b"".join(texts), np.uint8))
        ends = np.cumsum([start, *map(len, texts)])
        bounds: NDArray[np.int64] = ends[len(columns) * np.arange(len(numbers))[:, None] + np.arange(len(columns) + 1)]
        self._rows[numbers, first : first + len(columns) + 1] = bounds
        return bounds

    def _facts(self, unit: Unit) -> tuple[int, ...]:
        """Return the start of a unit's row."""
        morph, after_root, segment = unit
        traits = writing.IS_ODD if segment and not segment.isascii() and _joins_backwards(segment[0]) else 0
        if not morph:
            return 0, 0, traits, -1, 0, 0
        traits |= writing.IS_MORPH
        if morph.ring_ends:
            traits |= writing.ENDS_RING
        if morph.kind == "text" and starts_lemma(morph):
            traits |= writing.STARTS_LEMMA
        if not self._program.feature:
            return morph.order, morph.kind != "hidden", traits, -1, 0, 0
        if morph.derives:
            traits |= writing.DERIVES
        if morph.ring_ends or (morph.derives and not after_root):  # the kernel knows only the layers of suffixes
            traits |= writing.IS_ODD
        return morph.order, morph.kind != "hidden", traits, self._slot(morph.slot), *self._feature_list(morph)

    def _slot(self, name: str) -> int:
        return self._slots.setdefault(name, len(self._slots))

    def _feature_list(self, morph: Morph) -> tuple[int, int]:
        """Return where a morph's features are listed, and how many they are with those of its empty slots."""
        key = morph.features, morph.unmarked
        if key not in self._feature_lists:
            numbers = [*self._listed(morph.features), len(morph.unmarked)]
            for slot, features in morph.unmarked:
                numbers += [self._slot(slot), *self._listed(features)]
            count = sum(len(split_features(text)) for _, text in (("", morph.features), *morph.unmarked))
            self._feature_lists[key] = self._lists.add(numbers), count
        return self._feature_lists[key]

    def _listed(self, features: str) -> list[int]:
        assert self._program.feature
        numbers = [len(split_features(features))]
        for feature in split_features(features):
            if feature not in self._features:
                text = np.frombuffer(self._program.feature(feature).encode(errors="replace"), np.uint8)
                start = self._text.add(text)
                self._features[feature] = start, start + len(text)
            numbers += self._features[feature]
        return numbers


class _KeyReader:
    """Gives symbols the names by which the cutting kernel writes them into keys, and reads those keys."""

    def __init__(self, machine: Machine, *, needs_surfaces: bool) -> None:
        self._lexicon, self._needs_surfaces = machine.lexicon, needs_surfaces
        symbols = machine.lexicon.symbols
        named = [number for number, symbol in enumerate(symbols) if symbol.role != roles.WEIGHT]
        self._numbers = dict(enumerate(named, cutting.LETTER_RUN + 1))
        texts = self._lexicon.texts if isinstance(self._lexicon, ImportedLexicon) else [one.text for one in symbols]
        self._letters = {name: texts[number] for name, number in self._numbers.items()}
        self._characters = dict(enumerate(machine.automaton.characters, cutting.FIRST_LABEL + FIRST_CHARACTER)) | MARKS

    def symbol_table(self) -> SymbolTable:
        symbols, is_imported = self._lexicon.symbols, isinstance(self._lexicon, ImportedLexicon)
        rows = np.zeros((len(symbols), cutting.SYMBOL_WIDTH), np.int32)
        rows[:, cutting.ROLE] = cutting.IS_WEIGHT
        for name, number in self._numbers.items():
            rows[number] = ROLES[symbols[number].role], name, _traits(symbols[number]), symbols[number].piece
        if is_imported:
            rows[0, cutting.TRAITS] = cutting.MAIN_ROOT  # symbol 0 stands for a run of letters
        weights = np.array([float(symbol.text) if symbol.role == roles.WEIGHT else 0.0 for symbol in symbols])
        return SymbolTable(rows, weights, is_imported, self._needs_surfaces, needs_stems=False)

    def unit(self, key: str) -> Unit:
        rings, after_root = divmod(ord(key[0]) - cutting.MORPH_KIND, 2)
        letters, text, partner = key[2:].split("\0", 2)
        if ord(key[1]) == cutting.LETTER_RUN:
            run = text_morph(nfc(letters.translate(self._letters)), ())
            return Unit(run._replace(kind="text") if after_root else run, bool(after_root), "")
        symbol = self._symbol(key)
        morph = self._morph(key, letters)
        shown = text.translate(self._characters)
        if symbol.takes_text and text[:1] in ("", LEFT_OVER):
            shown = "∅" + shown
        if morph and morph.is_piece:
            root = self._morph(partner, partner[2:].partition("\0")[0]) if partner else None
            morph, partner = morph._replace(gloss=root.gloss if root else "…"), ""
        if morph and rings:
            morph = morph._replace(ring_ends=rings)
        if morph and self._needs_surfaces:
            morph = self._with_surface(morph, [text] if symbol.takes_text else [], partner)
        return Unit(morph, bool(after_root), nfc(symbol.before + shown + symbol.after))

    def _symbol(self, key: str) -> Symbol:
        return self._lexicon.symbols[self._numbers[ord(key[1])]]

    def _morph(self, key: str, letters: str) -> Morph | None:
        if self._symbol(key).role == roles.ROOT:
            return self._lexicon.root(self._numbers[ord(key[1])], letters.translate(self._letters))
        return self._symbol(key).morph

    def _with_surface(self, morph: Morph, texts: list[str], displaced: str) -> Morph:
        if displaced:
            far = displaced[2:].split("\0")[1]
            texts = [*texts, far] if self._symbol(displaced).before else [far, *texts]
        surface = "...".join(_without_infixes(text).translate(self._characters) for text in texts)
        return morph.with_surface(nfc(surface)) if texts else morph


class _Pool:
    """An array that grows at its end, and always has `SHORT` places to spare."""

    def __init__(self, dtype: type) -> None:
        self.array: NDArray[Any] = np.zeros(1 << 12, dtype)
        self._size = 0

    def add(self, items: Any) -> int:
        """Return where the items start."""
        start, self._size = self._size, self._size + len(items)
        if self._size + writing.SHORT > len(self.array):
            self.array = np.concatenate([self.array, np.zeros(self._size + writing.SHORT, self.array.dtype)])
        self.array[start : self._size] = items
        return start


def _traits(symbol: Symbol) -> int:
    morph = symbol.morph or Morph("", "", "")
    traits = {
        cutting.TAKES_TEXT: symbol.takes_text,
        cutting.SPELLED: symbol.role == roles.ROOT,
        cutting.MAIN_ROOT: morph.kind == "root",
        cutting.INFIX: symbol.before == "<",
        cutting.SHARES_GLOSS: morph.is_piece,
        cutting.EXTENDS_LEMMA: extends_lemma(morph),
        cutting.BLURS_STEM: symbol.piece or (morph.ends_lemma and not morph.derives),
        cutting.BLURS_AS_PREFIX: morph.derives or extends_lemma(morph),
    }
    return sum(trait for trait, holds in traits.items() if holds)


def _without_infixes(text: str) -> str:
    while INFIX_START in text:
        text = INNERMOST_INFIX.sub("", text)
    return text


def _joins_backwards(character: str) -> bool:
    """Say whether composing may join a character to the one before it, as it does an accent or a Hangul vowel."""
    return category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"


def _sort_key(weight: float) -> int:
    (bits,) = struct.unpack("q", struct.pack("d", abs(weight)))
    return int(-bits if weight < 0 else bits)


def _hashes(text: NDArray[np.uint8], starts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return for each text its polynomial hash, and the base to the power of its length."""
    lengths = ends - starts
    powers = np.cumprod(np.array([1] + [HASH_BASE] * int(lengths.max()), np.uint64))
    bounds = np.cumsum(lengths)
    from_end = np.repeat(bounds, lengths) - np.arange(bounds[-1]) - 1
    sums = np.cumsum(np.append(np.uint64(0), text[np.repeat(ends, lengths) - from_end - 1] * powers[from_end]))
    return np.stack([sums[bounds] - sums[bounds - lengths], powers[lengths]], 1).view(np.int64)
