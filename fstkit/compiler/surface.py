"""The last steps: from letters on a tape to the characters of a machine."""

from __future__ import annotations

import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np

from fstkit.compiler.cascade import NoWords, trimmed
from fstkit.compiler.tape import CITED, ENTRY, EXIT, MORPH_END, NOTHING, Net, Numbering, align, keep
from fstkit.errors import InputError, Problem
from fstkit.grammar.alphabet import END, ROOT_END, START, is_letter, nfc
from fstkit.grammar.model import Grammar, Root
from fstkit.grammar.patterns import Item
from fstkit.grammar.sound_changes import Change, Rule
from fstkit.machine import symbols as roles
from fstkit.machine.automaton import FIRST_CHARACTER, SILENT, WORD_END, Automaton, Ints
from fstkit.machine.lemmas import StemLexicon
from fstkit.machine.symbols import Lexicon, RootRecord, Symbol
from fstkit.machine.walk import Monitor, MorphWalk

LEAKED = "\tleaked "
STAND_INS = 0x10FF00


def spell_out(grammar: Grammar, symbols: Iterable[str], closers: Iterable[str]) -> Net:
    """Turn letters into characters, so that `n g` reads the same as `ng`, and erase what only rules needed."""
    kept = {MORPH_END: (MORPH_END,), ROOT_END: (MORPH_END,)} | {closer: (closer,) for closer in closers}
    kept |= {symbol: (LEAKED + symbol,) for symbol in grammar.alphabet.abstract}
    net = Net()
    net.path(ENTRY, inside := net.state(), keep(START))
    for symbol in symbols:
        net.path(inside, inside, align([symbol], kept.get(symbol, tuple(symbol) if is_letter(symbol) else ())))
    net.path(inside, EXIT, keep(END))
    return net


def accent_order(grammar: Grammar) -> list[Rule]:
    """Return rules that put accents into Unicode's order, where some are letters and so can meet in any order."""
    if not any(unicodedata.combining(letter[0]) for letter in grammar.alphabet.letters):
        return []
    accents = sorted({c for letter in grammar.alphabet.letters for c in letter if unicodedata.combining(c)})
    swaps = tuple(
        Change((Item(frozenset(a)), Item(frozenset(b))), {(a, b): (b, a)})
        for a in accents
        for b in accents
        if unicodedata.combining(a) > unicodedata.combining(b)
    )
    return [Rule(NOTHING, swaps)] * 3 if swaps else []


def finish(
    grammar: Grammar, arcs: Ints, numbering: Numbering, closers: Mapping[str, Symbol]
) -> tuple[Automaton, Lexicon]:
    """Make the machine's parts from the arcs of the last composition. Those that spell lemmas go to the lexicon."""
    end, cited = numbering.number(END), numbering.number(CITED)
    leaks = [number for number, name in enumerate(numbering.names) if str(name).startswith(LEAKED)]
    stems = None
    if (arcs[:, 2] == cited).any():
        stems = trimmed(arcs[(arcs[:, 2] != end) & ~np.isin(arcs[:, 3], leaks)], end)
        arcs = trimmed(arcs[arcs[:, 2] != cited], end)
        if not len(arcs):
            raise NoWords
    coding = _Coding(arcs if stems is None else np.concatenate([arcs, stems]), numbering.names, closers)
    automaton = coding.automaton(arcs)
    roots = {
        (root.headword, root.homonym): RootRecord(
            root.headword, root.homonym, root.gloss, root.source, root.order, root.tag, root.unimorph, _ending(root)
        )
        for root in grammar.roots
    }
    lexicon = Lexicon(coding.symbols, roots)
    if coding.stand_ins:
        raise InputError(*(_leak(automaton, lexicon, chr(code), coding.stand_ins) for code in coding.stand_ins))
    return automaton, lexicon if stems is None else StemLexicon(coding.symbols, roots, stems=coding.automaton(stems))


def _ending(root: Root) -> str:
    form = "".join(root.form)
    if form == root.headword:
        return ""
    form = nfc(form)
    return root.headword.removeprefix(form) if form and root.headword.startswith(form) else ""


class _Coding:
    """Turns the compiler's numbers into a machine's labels and output symbols.

    An abstract symbol that has reached the surface is read as one of the private characters in `stand_ins`.
    """

    def __init__(self, arcs: Ints, names: Sequence[Hashable], closers: Mapping[str, Symbol]) -> None:
        uppers, lowers = (np.flatnonzero(np.bincount(arcs[:, side])).tolist() for side in (2, 3))
        leaked = dict(enumerate((n for n in lowers if str(names[n]).startswith(LEAKED)), STAND_INS))
        self.stand_ins = {code: nfc(str(names[n]).removeprefix(LEAKED)) for code, n in leaked.items()}
        characters = {str(names[n]): n for n in lowers if n and is_letter(str(names[n]))}
        characters |= {chr(code): n for code, n in leaked.items()}
        self._characters = "".join(sorted(characters))
        self._label, self._written, self._closed = (np.zeros(len(names), np.int32) for _ in range(3))
        for code, character in enumerate(self._characters, FIRST_CHARACTER):
            self._label[characters[character]] = code
        self._label[names.index(END)] = WORD_END
        self.symbols = [Symbol(roles.LETTER)]
        for number in uppers:
            if (name := names[number]) not in (NOTHING, START, END, CITED):
                self._written[number] = len(self.symbols)
                self.symbols.append(name if isinstance(name, Symbol) else Symbol(roles.LETTER, str(name)))
        for number in lowers:
            if names[number] in closers:
                self._closed[number] = len(self.symbols)
                self.symbols.append(closers[str(names[number])])

    def automaton(self, arcs: Ints) -> Automaton:
        source, target, upper, lower = arcs.T
        written, closed = self._written[upper], self._closed[lower]
        rows = np.stack([source, target, self._label[lower], written + closed], 1)
        # A composition may have paired an upper symbol with a closer, and an arc writes only one symbol.
        both = np.flatnonzero((written > 0) & (closed > 0))
        middle = arcs[:, :2].max(initial=0) + 1 + np.arange(len(both))
        seconds = np.stack([middle, target[both], np.full(len(both), SILENT), closed[both]], 1)
        rows[both, 1], rows[both, 3] = middle, written[both]
        return Automaton.from_arcs(np.concatenate([rows, seconds]).astype(np.int32), self._characters)


class _WithCharacter(Monitor[bool]):
    """Accepts the words that have a character."""

    hears_morphs = False

    def __init__(self, character: str) -> None:
        self._character = character

    def after_text(self, memory: bool, text: str) -> bool:
        return memory or self._character in text

    def accepts(self, memory: bool) -> bool:
        return memory


def _leak(automaton: Automaton, lexicon: Lexicon, stand_in: str, stand_ins: dict[int, str]) -> Problem:
    """Describe a short word in which an abstract symbol is left."""
    analysis = MorphWalk(automaton, lexicon).shortest(_WithCharacter(stand_in), start=False)
    assert analysis, "a trimmed automaton has a path through every arc"
    morph = next((morph for morph in analysis.morphs if stand_in in morph.surface), analysis.root)
    cause = f"the abstract symbol `{stand_in}` reaches the surface in `{analysis.word}` ({analysis.gloss})"
    remedy = f"Add a rule that rewrites it, with a last line such as `{stand_in} -> ∅` for all other places."
    return Problem(cause.translate(stand_ins), remedy.translate(stand_ins), morph.source)
