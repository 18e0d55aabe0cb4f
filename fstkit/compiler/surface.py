"""The last steps: from letters on a tape to the characters of a machine."""

from __future__ import annotations

import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np

from fstkit.compiler.tape import ENTRY, EXIT, MORPH_END, NOTHING, Net, align, keep
from fstkit.errors import InputError, Problem
from fstkit.grammar.alphabet import END, ROOT_END, START, is_letter, nfc
from fstkit.grammar.model import Change, Grammar, Rule
from fstkit.grammar.patterns import Item
from fstkit.machine import symbols as roles
from fstkit.machine.automaton import FIRST_CHARACTER, SILENT, WORD_END, Automaton, Ints
from fstkit.machine.symbols import Lexicon, RootRecord, Symbol
from fstkit.machine.walk import Monitor, MorphWalk

LEAKED = "\tleaked "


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
    grammar: Grammar, arcs: Ints, names: Sequence[Hashable], closers: Mapping[str, Symbol]
) -> tuple[Automaton, Lexicon]:
    """Make the machine's parts from the arcs of the last composition, whose symbols are numbers into `names`."""
    uppers, lowers = (np.unique(arcs[:, side]).tolist() for side in (2, 3))
    leaked = {str(names[n]).removeprefix(LEAKED): n for n in lowers if str(names[n]).startswith(LEAKED)}
    characters = {str(names[n]): n for n in lowers if n and is_letter(str(names[n]))}
    characters |= {chr(0x10FF00 + index): n for index, n in enumerate(leaked.values())}
    label, written, closed = (np.zeros(len(names), np.int32) for _ in range(3))
    for code, character in enumerate(sorted(characters), FIRST_CHARACTER):
        label[characters[character]] = code
    label[names.index(END)] = WORD_END
    symbols = [Symbol(roles.LETTER)]
    for number in uppers:
        if (name := names[number]) not in (NOTHING, START, END):
            written[number] = len(symbols)
            symbols.append(name if isinstance(name, Symbol) else Symbol(roles.LETTER, str(name)))
    for number in lowers:
        if names[number] in closers:
            closed[number] = len(symbols)
            symbols.append(closers[str(names[number])])

    source, target, upper, lower = arcs.T
    rows = np.stack([source, target, label[lower], written[upper] + closed[lower]], 1)
    # A composition may have paired an upper symbol with a closer, and an arc writes only one symbol.
    both = np.flatnonzero((written[upper] > 0) & (closed[lower] > 0))
    middle = arcs[:, :2].max(initial=0) + 1 + np.arange(len(both))
    seconds = np.stack([middle, target[both], np.full(len(both), SILENT), closed[lower[both]]], 1)
    rows[both, 1], rows[both, 3] = middle, written[upper[both]]
    automaton = Automaton.from_arcs(np.concatenate([rows, seconds]).astype(np.int32), "".join(sorted(characters)))
    records = (RootRecord(r.headword, r.homonym, r.gloss, r.source, r.order, r.tag, r.unimorph) for r in grammar.roots)
    lexicon = Lexicon(symbols, {(record.headword, record.homonym): record for record in records})
    if leaked:
        stand_ins = {0x10FF00 + index: nfc(symbol) for index, symbol in enumerate(leaked)}
        raise InputError(*(_leak(automaton, lexicon, chr(code), stand_ins) for code in stand_ins))
    return automaton, lexicon


class _Having(Monitor[bool]):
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
    analysis = MorphWalk(automaton, lexicon).shortest(_Having(stand_in), start=False)
    assert analysis, "a trimmed automaton has a path through every arc"
    morph = next((morph for morph in analysis.morphs if stand_in in morph.surface), analysis.root)
    cause = f"the abstract symbol `{stand_in}` reaches the surface in `{analysis.word}` ({analysis.gloss})"
    remedy = f"Add a rule that rewrites it, with a last line such as `{stand_in} -> ∅` for all other places."
    return Problem(cause.translate(stand_ins), remedy.translate(stand_ins), morph.source)
