"""Generating the words of many gloss lines at once, as `Machine.inflect` does for one.

The machine is turned round, so that it reads a *token* for each thing that a gloss line shows, and writes the word.
A `Matcher` finds the rows of tokens that a line stands for, and the ordinary search their words.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fstkit.errors import InputError
from fstkit.machine.analysis import gloss_text
from fstkit.machine.automaton import FIRST_CHARACTER, OTHER, SILENT, WORD_END, Automaton
from fstkit.machine.lookup import MAX_WORD_LENGTH, code_points, find_paths, text_of
from fstkit.machine.machine import Machine
from fstkit.machine.matching import Matcher, Meaning, MeaningTable
from fstkit.machine.symbols import LETTER, ROOT, WEIGHT, WEIGHT_DIGITS, Symbol
from fstkit.orthography.letters import LetterSplitter, nfc, nfd

FIRST_TOKEN = 0x10000


class BulkGenerator:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._tokens: dict[Hashable, str] = {}
        self._meanings: dict[str, set[Meaning]] = defaultdict(set)
        self._root_ends: dict[tuple[str, str, bool], Symbol] = {}
        automaton, symbols = machine.automaton, machine.lexicon.symbols
        first, label, output, target, _ = automaton.arrays
        source = np.repeat(np.arange(automaton.states), np.diff(first))
        numbers = np.maximum(output, 0)
        kinds, kind_of = np.unique(2 * numbers + self._after_root(source)[source], return_inverse=True)
        tokens = [self._token(symbols[kind // 2], bool(kind % 2)) for kind in kinds.tolist()]
        labels = np.array([ord(token) - FIRST_TOKEN + FIRST_CHARACTER if token else SILENT for token in tokens])
        # Each arc that has a character or a weight writes its own number, plus one.
        self._points = code_points("\0\n" + automaton.characters)[label]
        self._weights = np.array([float(symbol.text) if symbol.role == WEIGHT else 0 for symbol in symbols])[numbers]
        written = np.where((label != SILENT) | (self._weights != 0), np.arange(len(label)) + 1, np.minimum(output, 0))
        arcs = np.stack([source, target, np.where(label == WORD_END, WORD_END, labels[kind_of]), written], 1)
        turned = Automaton.from_arcs(arcs, "".join(self._tokens.values()), flags=automaton.flags, may_loop=True)
        self._automaton = replace(turned, is_generating=True)
        self._add_roots()
        self._matcher = Matcher(self._automaton)
        self._table = MeaningTable(self._meanings, longest_only=machine.is_imported)
        has_pieces = any(symbol.morph and symbol.morph.is_piece for symbol in symbols)
        self._is_able = not (has_pieces or turned.has_loops or {OTHER, "\0", "\n"} & automaton.labels.keys())

    def words(self, lines: Sequence[str]) -> list[list[str] | None]:
        """Return each line's words, the lightest first, or None for a line that is left to plain Python."""
        if not self._is_able or max(map(len, lines), default=0) > MAX_WORD_LENGTH:
            return [None] * len(lines)
        typed = list(map(nfd, lines)) if self._machine.is_imported else [nfc(" ".join(line.split())) for line in lines]
        matched = self._matcher.matches(typed, self._table)
        try:
            owners, words, weights = self._spelled(matched.words, matched.texts)
        except InputError:
            return [None] * len(lines)
        ends = np.searchsorted(owners, np.arange(len(lines)), "right").tolist()
        found: list[list[str] | None] = list(map(words.__getitem__, map(slice, [0, *ends], ends)))
        for line in np.flatnonzero(np.diff(ends, prepend=0) > 1).tolist():
            span = slice(ends[line - 1] if line else 0, ends[line])
            found[line] = list(
                dict.fromkeys([word for _, word in sorted(zip(weights[span], words[span], strict=True))])
            )
        for line in matched.abandoned:
            found[line] = None
        # Plain Python has the last word on a grammar's line that seems to name none, as it has to give a hint anyway.
        return found if self._machine.is_imported else [words or None for words in found]

    def _spelled(self, lines: list[int], tokens: list[str]) -> tuple[NDArray[np.int_], list[str], list[float]]:
        """Return the line, the word and the weight of each path that reads one of the rows of tokens."""
        found = find_paths(self._automaton, tokens, bulk=True)
        bounds = found.paths[: found.words[-1] + 1] // 2
        arcs = found.events[: 2 * bounds[-1] : 2] - 1
        points = self._points[arcs]
        weights = np.bincount(np.repeat(np.arange(len(bounds) - 1), np.diff(bounds)), self._weights[arcs])
        words = nfc(text_of(points[points > 0])).split("\n")[:-1]
        return np.repeat(np.array(lines, int), np.diff(found.words)), words, weights.round(WEIGHT_DIGITS).tolist()

    def _after_root(self, source: NDArray[np.int_]) -> NDArray[np.bool_]:
        """Say of each state whether it lies beyond the main root."""
        automaton, symbols = self._machine.automaton, self._machine.lexicon.symbols
        is_root = np.array([symbol.morph is not None and symbol.morph.kind == "root" for symbol in symbols])
        target, reached = automaton.arrays.target, np.zeros(automaton.states, bool)
        new = target[is_root[np.maximum(automaton.arrays.output, 0)]]
        while len(new):
            reached[new] = True
            new = target[reached[source] & ~reached[target]]
        return reached

    def _token(self, symbol: Symbol, after_root: bool) -> str:
        """Return the token that stands for a symbol, if a gloss line shows it, and note how the line does."""
        if self._machine.is_imported:
            shown = symbol.text if symbol.role == LETTER else nfd(symbol.written)
        elif symbol.role == LETTER:
            return self._named((LETTER, symbol.text)) if symbol.text else ""
        elif symbol.role == ROOT and symbol.morph:
            key = symbol.text, symbol.morph.kind, after_root
            self._root_ends[key] = symbol
            return self._named(key)
        else:
            shown = gloss_text(symbol.morph, after_root) if symbol.morph else ""
        if not shown:
            return ""
        self._meanings[shown].add(Meaning(self._named(shown)))
        return self._named(shown)

    def _named(self, key: Hashable) -> str:
        return self._tokens.setdefault(key, chr(FIRST_TOKEN + len(self._tokens)))

    def _add_roots(self) -> None:
        """A root may go by its gloss, or by its headword, with or without its number."""
        letters = {key[1]: token for key, token in self._tokens.items() if isinstance(key, tuple) and len(key) == 2}
        split = LetterSplitter(letters)
        frames: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        for (homonym, kind, after_root), symbol in self._root_ends.items():
            assert symbol.morph
            before, _, after = gloss_text(symbol.morph._replace(gloss="\0"), after_root).partition("\0")
            frames[homonym].append((before, after, self._tokens[homonym, kind, after_root]))
        for root in self._machine.lexicon.roots.values():
            spelled = "".join([letters.get(letter, "?") for letter in split(root.headword)])
            for name in {root.gloss, root.headword, root.headword + root.homonym} - {""}:
                for before, after, end in frames[root.homonym]:
                    self._meanings[before + name + after].add(Meaning(spelled + end))
