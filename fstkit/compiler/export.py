"""Writing a machine for foma, HFST and OpenFst. An export prints what `Analysis.ids` holds."""

from __future__ import annotations

import gzip
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from fstkit.compiler.arc_arrays import runs, spelled_out
from fstkit.compiler.engines import make_engine
from fstkit.compiler.speller import speller_bytes
from fstkit.compiler.tape import ENTRY, EXIT
from fstkit.compiler.toolkits.att import att_bytes
from fstkit.compiler.toolkits.foma import foma_bytes
from fstkit.compiler.toolkits.hfstol import hfstol_bytes
from fstkit.compiler.toolkits.openfst import openfst_bytes
from fstkit.compiler.toolkits.transducer import IDENTITY, INPUT, OUTPUT, SOURCE, TARGET, UNKNOWN, Indices, Transducer
from fstkit.errors import bad_input, suggest
from fstkit.files import StrPath, replacing, stage
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.machine.automaton import MASK_BITS, OTHER, WORD_END, Automaton, Ints
from fstkit.machine.flags import Flag
from fstkit.machine.imported import marks_error
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import LETTER, WEIGHT, Symbol

WRITERS: dict[str, Callable[[Transducer], bytes]] = {
    "att": att_bytes,
    "hfstol": hfstol_bytes,
    "foma": foma_bytes,
    "openfst": partial(openfst_bytes, named=True),
}
MAX_CLUSTER = 8
"""The most characters that are read as one symbol. Only a loop of accents has more."""
ACCEPT, ERROR = object(), object()

Token = str | float | Flag | object
"""A symbol's text, a weight, a flag diacritic, `ACCEPT`, or `ERROR` on a path that a speller leaves out."""


def export(machine: Machine, path: StrPath, *, to: str, invert: bool = False) -> None:
    """Write `att`, `hfstol`, `foma`, `openfst` or a `zhfst` speller.

    `att` and `openfst` have the analysis on their input side, unless `invert`. foma's format has no weights, so such
    a file has the same analyses in no particular order.
    """
    if to not in (*WRITERS, "zhfst"):
        raise bad_input(f"cannot export to `{to}`", suggest(to, [*WRITERS, "zhfst"]))
    if to in ("hfstol", "zhfst") and any(flag.operator == "E" for flag in machine.automaton.flags):
        raise bad_input("HFST's tools do not know the flag diacritic `@E`", "Export to `foma`.")
    if to == "zhfst" and invert:
        raise bad_input("a speller has no sides to swap", "Leave out `--swap-sides`.")
    with replacing(path, inputs=machine.files) as scratch, stage("Exporting"):
        if to == "zhfst":
            data = speller_bytes(machine, as_acceptor(machine), Path(path).stem)
        else:
            transducer = as_transducer(machine, weighted=to != "foma")
            data = WRITERS[to](transducer.inverted() if invert != (to == "hfstol") else transducer)
        is_packed = to == "foma" or (to == "att" and Path(path).suffix.lower() == ".gz")
        scratch.write_bytes(gzip.compress(data, compresslevel=3, mtime=0) if is_packed else data)


def as_acceptor(machine: Machine) -> Transducer:
    """Return the smallest acceptor of a machine's words, composed, with their weights but without wildcards."""
    tokens: dict[Token, int] = {"": 0, ACCEPT: 1}
    arcs = _token_arcs(machine, list(map(_speller_tokens, machine.lexicon.symbols)), nfc, tokens)
    is_wrong = np.isin(arcs[:, INPUT:], [tokens.get(OTHER, -1), tokens.get(ERROR, -1)]).any(axis=1)
    words = _minimal(arcs[~is_wrong], tokens)
    words.arcs[:, INPUT] = words.arcs[:, OUTPUT]
    return words


def _speller_tokens(symbol: Symbol) -> list[Token]:
    if symbol.role == WEIGHT:
        return [float(symbol.text)]
    return [ERROR] if symbol.morph and marks_error(symbol.morph) else []


def as_transducer(machine: Machine, *, weighted: bool = True) -> Transducer:
    """Return the smallest transducer from a machine's analyses to its words, composed and decomposed."""
    tokens: dict[Token, int] = {"": 0, ACCEPT: 1}
    arcs = _token_arcs(machine, [_tokens(symbol, weighted) for symbol in machine.lexicon.symbols], nfd, tokens)
    as_composed = [nfc(token) if isinstance(token, str) else token for token in tokens]
    composed = np.array([tokens.setdefault(token, len(tokens)) for token in as_composed])
    variants = arcs[composed[arcs[:, OUTPUT]] != arcs[:, OUTPUT]]
    variants[:, OUTPUT] = composed[variants[:, OUTPUT]]
    transducer = _minimal(np.concatenate([arcs, variants]), tokens)
    return _with_wildcards(transducer, machine.letters) if OTHER in tokens else transducer


def _token_arcs(
    machine: Machine, written: Sequence[Sequence[Token]], normalize: Callable[[str], str], tokens: dict[Token, int]
) -> Ints:
    """Return a machine's arcs over numbers into `tokens`, which grows. `written` has those of each output symbol."""

    def number(token: Token) -> int:
        return tokens.setdefault(token, len(tokens))

    clusterer = _Clusterer(machine.automaton)
    arcs = clusterer.arcs()
    arcs = spelled_out(arcs, OUTPUT, [[number(normalize(text)) for text in texts] for texts in clusterer.readings])
    _align_copies(arcs, machine, tokens.get(OTHER, -1))
    outputs = [list(map(number, own)) for own in written]
    flags = machine.automaton.flags  # their numbers are negative, and so count from the end of the list
    return spelled_out(arcs, INPUT, outputs + [[0, number(flag)] for flag in reversed(flags)])


def _minimal(arcs: Ints, tokens: dict[Token, int]) -> Transducer:
    # An engine tells nothing of final states, so an arc to `ACCEPT` marks them while it minimises.
    last = arcs[:, :INPUT].max(initial=EXIT) + 1
    arcs[arcs[:, TARGET] == EXIT, TARGET] = last
    arcs = np.concatenate([arcs, np.array([[last, EXIT, tokens[ACCEPT], tokens[ACCEPT]]], np.int32)])
    engine = make_engine()
    return _with_weights(engine.arcs(engine.minimize(engine.make(arcs))), list(tokens))


def _align_copies(arcs: Ints, machine: Machine, wildcard: int) -> None:
    """Move the copy of an unknown letter on to that letter's arc, where a letter that was held back came between."""
    copies = machine.renderings.named(OTHER) if wildcard > 0 else ()
    early = np.flatnonzero(np.isin(arcs[:, INPUT], copies) & (arcs[:, OUTPUT] != wildcard))
    arcs[early + 1, INPUT], arcs[early, INPUT] = arcs[early, INPUT], 0


def _with_wildcards(transducer: Transducer, letters: Sequence[str]) -> Transducer:
    """Use the toolkits' names for `OTHER`, and list the letters that it does not stand for."""
    wildcard, arcs = transducer.symbols.index(OTHER), transducer.arcs
    symbols = [IDENTITY if name == OTHER else name for name in transducer.symbols]
    arcs[(arcs[:, OUTPUT] == wildcard) & (arcs[:, INPUT] != wildcard), OUTPUT] = len(symbols)
    return replace(transducer, symbols=list(dict.fromkeys([*symbols, UNKNOWN, *map(nfc, letters)])))


def _tokens(symbol: Symbol, weighted: bool) -> list[Token]:
    if symbol.role == LETTER:
        return list(nfc(symbol.text))  # `ng` as one symbol would keep the tools from reading `n g`
    if symbol.role == WEIGHT:
        return [float(symbol.text)] if weighted else []
    return [symbol.written] if symbol.morph else []


def _with_weights(arcs: Ints, tokens: list[Token]) -> Transducer:
    """Turn the tokens that are not text into weights, flags and final states."""
    accepts = arcs[:, INPUT] == tokens.index(ACCEPT)
    states = np.union1d(arcs[:, SOURCE], [ENTRY])
    arcs[:, :INPUT] = np.searchsorted(states, arcs[:, :INPUT])
    final_weights = np.full(len(states), np.inf)
    final_weights[arcs[accepts, SOURCE]] = 0
    arcs = arcs[~accepts]
    weights = np.array([token if isinstance(token, float) else 0.0 for token in tokens])[arcs[:, INPUT]]
    symbols = {"": 0}

    def numbers(texts: Iterable[str]) -> Indices:
        return np.array([symbols.setdefault(text, len(symbols)) for text in texts])

    plain = numbers(token if isinstance(token, str) else "" for token in tokens)
    upper = numbers(token.name if isinstance(token, Flag) and token.on_analysis_side else "" for token in tokens)
    lower = numbers(token.name if isinstance(token, Flag) and token.on_word_side else "" for token in tokens)
    written, read = arcs[:, INPUT].copy(), arcs[:, OUTPUT]
    arcs[:, INPUT], arcs[:, OUTPUT] = plain[written] + upper[written], plain[read] + lower[written]
    return Transducer(arcs, weights, final_weights, list(symbols))


class _Clusterer:
    """Makes a machine read each letter together with its accents.

    The lookup tools do not normalise Unicode, and flookup takes a letter and its accents as one symbol. So a letter
    that accents may follow is held back, and then read whole. A *place* is a state with the text that is held there,
    as one number: `held * states + state`.
    """

    def __init__(self, automaton: Automaton) -> None:
        self.automaton = automaton
        self.held: dict[str, int] = {"": 0}
        self.readings: dict[tuple[str, ...], int] = {(): 0}
        bits = {1 << label % MASK_BITS for character, label in automaton.labels.items() if _attaches(character)}
        self.accent_may_follow = automaton.arrays.ahead & sum(bits) != 0

    def arcs(self) -> Ints:
        """Return rows of source, target, output symbol and number into `readings`, from `ENTRY` to `EXIT`."""
        found, seen, pending = [], {0, -1}, [0]
        while pending:
            found.append(self._leaving(np.array(pending)))
            pending = list(set(found[-1][:, TARGET].tolist()) - seen)
            seen.update(pending)
        arcs, places = np.concatenate(found), np.sort(np.fromiter(seen, np.int64))
        numbers = np.concatenate([[EXIT, ENTRY], np.arange(2, len(places))])
        arcs[:, :INPUT] = numbers[np.searchsorted(places, arcs[:, :INPUT])]
        return arcs.astype(np.int32)

    def _leaving(self, places: Indices) -> Indices:
        """Return the arcs that leave these places. Those that end a word lead to -1."""
        first, label, output, target, _ = self.automaton.arrays
        held, states = np.divmod(places, self.automaton.states)
        sizes = first[states + 1] - first[states]
        rows = runs(first[states], sizes)
        shape = (len(self.held), int(label[rows].max(initial=0)) + 1, 2)
        cases = np.ravel_multi_index((np.repeat(held, sizes), label[rows], self.accent_may_follow[target[rows]]), shape)
        distinct, which = np.unique(cases, return_inverse=True)
        texts = list(self.held)
        steps = [self._step(texts[n], *rest) for n, *rest in np.stack(np.unravel_index(distinct, shape), 1).tolist()]
        reading, still_held = np.array(steps, np.int64).reshape(-1, 2)[which].T
        after = np.where(label[rows] == WORD_END, -1, still_held * self.automaton.states + target[rows])
        return np.stack([np.repeat(places, sizes), after, output[rows], reading], axis=1)

    def _step(self, held: str, label: int, accent_may_follow: int) -> tuple[int, int]:
        """Return the numbers of what an arc reads and of what is held after it."""
        character = self.automaton.character(label)
        clusters = [held + character] if _attaches(character) else [held, character]
        waits = label != WORD_END and character != OTHER and accent_may_follow and len(clusters[-1]) < MAX_CLUSTER
        still_held = clusters.pop() if waits else ""
        reading = self.readings.setdefault(tuple(filter(None, clusters)), len(self.readings))
        return reading, self.held.setdefault(still_held, len(self.held))


def _attaches(character: str) -> bool:
    """Say whether a character is part of the one before it: a mark, a Hangul vowel or final, or nothing at all."""
    return not character or unicodedata.category(character)[0] == "M" or "\u1161" <= character <= "\u11c2"
