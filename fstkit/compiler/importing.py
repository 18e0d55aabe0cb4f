"""Making a machine from a transducer that foma, HFST or lttoolbox compiled."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from fstkit.compiler.arc_arrays import chained, on_loops, trimmed
from fstkit.compiler.stacks import as_one
from fstkit.compiler.toolkits.att import EXPORT_AGAIN
from fstkit.compiler.toolkits.stack import read_stack
from fstkit.compiler.toolkits.transducer import (
    FLAG,
    FOMA_FLAG,
    IDENTITY,
    INPUT,
    OUTPUT,
    UNKNOWN,
    Transducer,
    decimals,
)
from fstkit.compiler.transducer_files import notes_file, symbol_files
from fstkit.errors import InputError, Problem, Source, bad_input
from fstkit.files import read_text
from fstkit.grammar.alphabet import nfd
from fstkit.grammar.nodes import Report, as_fields, as_names, check_keys, flag_of
from fstkit.grammar.yaml_file import parse_yaml
from fstkit.machine.automaton import FIRST_CHARACTER, OTHER, SILENT, WORD_END, Automaton
from fstkit.machine.flags import Flag
from fstkit.machine.imported import ImportedLexicon, ImportedMachine, tag_morph
from fstkit.machine.symbols import LETTER, MORPH, WEIGHT, Symbol

MAX_CHARACTERS = 50_000_000
CHARACTER = regex.compile(r"\X")


class _Notes(NamedTuple):
    """What the user says of a transducer's symbols and sides."""

    letters: set[str]
    tags: set[str]
    invert: bool

    def tags_among(self, symbols: set[str]) -> set[str]:
        return {s for s in _texts(symbols) - self.letters if s in self.tags or not CHARACTER.fullmatch(s)}


def import_transducer(path: Path, invert: bool) -> ImportedMachine:
    """Read a transducer. A YAML file beside it may say which symbols are `letters` or `tags`."""
    notes, stack = _read_notes(notes_file(path)), read_stack(path)
    _check_named(stack, notes, path)
    if invert or notes.invert or _has_tags_as_output(stack, notes):
        stack = [net.inverted() for net in reversed(stack)]
    try:
        net = trimmed(_without_typed_tags(as_one(stack), notes))
    except InputError as error:
        raise bad_input(error.problems[0].cause, error.problems[0].remedy, path) from None
    if not len(net.finals):
        raise bad_input("the transducer accepts nothing", EXPORT_AGAIN, path)
    if _spelled_size(net) > MAX_CHARACTERS:
        cause = f"the arcs of this transducer have more than {MAX_CHARACTERS:,} characters in all"
        raise bad_input(cause, "Minimise the transducer.", path)
    converter = _Converter(net, notes.tags_among(net.names_on(INPUT)))
    automaton, word_side = converter.automaton(), net.names_on(OUTPUT)
    if IDENTITY in word_side:  # a wildcard matches no letter that the transducer names anywhere
        word_side |= set(net.symbols) - notes.tags_among(set(net.symbols))
    letters = tuple(sorted({nfd(symbol) for symbol in _texts(word_side) | notes.letters} - {" "}))
    warnings = []
    if _has_mute_loop(net):
        cause = "a loop adds letters to a word and nothing to its analysis, and generation does not go round it"
        warnings.append(Problem(cause, "Such words are still analysed.", Source(str(path))))
    lexicon = ImportedLexicon(list(converter.symbols), {})
    return ImportedMachine(path.name.partition(".")[0], automaton, lexicon, letters, (), {str(path): ""}, (*warnings,))


def _read_notes(path: Path) -> _Notes:
    if not path.is_file():
        return _Notes(set(), set(), False)
    report = Report()
    fields = as_fields(parse_yaml(read_text(path), str(path), report), "this file", "letters: ng dj")
    check_keys(fields, ("letters", "tags", "invert"), report)
    report.finish()
    letters, tags = ({name.value for name in as_names(fields.get(key), key)} for key in ("letters", "tags"))
    return _Notes(letters, tags, flag_of(fields, "invert"))


def _texts(symbols: set[str]) -> set[str]:
    """Keep the symbols that are letters or tags."""
    return {symbol for symbol in symbols - {"", IDENTITY, UNKNOWN} if not FOMA_FLAG.fullmatch(symbol)}


def _check_named(stack: Sequence[Transducer], notes: _Notes, path: Path) -> None:
    """Refuse text that has numbers for its symbols, unless the notes say that they are letters or tags."""
    names = {name for net in stack for side in (INPUT, OUTPUT) for name in net.names_on(side)}
    is_numeric = all(name.isascii() and name.isdigit() for name in names)
    if names and is_numeric and stack[0].toolkit != "foma" and names.isdisjoint(notes.letters | notes.tags):
        remedy = (
            f"Save OpenFst's symbol table as `{symbol_files(path)[1].name}`, or print with `fstprint --isymbols` and "
            f"`--osymbols`. If the digits are meant, list them as `letters` in `{notes_file(path).name}`."
        )
        raise bad_input("the arcs have numbers in place of symbols", remedy, path)


def _has_tags_as_output(stack: Sequence[Transducer], notes: _Notes) -> bool:
    """Leave out the arcs that copy their symbol: a wildcard puts each tag on both sides of such arcs."""
    is_cascade = stack[0].toolkit == "foma"
    changing = list(map(_changing_arcs, stack))
    inputs = {name for net in (changing[:1] if is_cascade else changing) for name in net.names_on(INPUT)}
    outputs = {name for net in (changing[-1:] if is_cascade else changing) for name in net.names_on(OUTPUT)}
    return len(notes.tags_among(outputs)) > len(notes.tags_among(inputs))


def _changing_arcs(net: Transducer) -> Transducer:
    return replace(net, arcs=net.arcs[net.arcs[:, INPUT] != net.arcs[:, OUTPUT]])


def _without_typed_tags(net: Transducer, notes: _Notes) -> Transducer:
    """Drop the arcs that `?` has for each tag, such as `+N`, since no word is spelled with tags."""
    if IDENTITY not in net.names_on(OUTPUT):
        return net
    tags = {tag for tag in notes.tags_among(_changing_arcs(net).names_on(INPUT)) if len(tag) > 1 and not tag.isalpha()}
    is_kept = ~np.array([name in tags for name in net.symbols])[net.arcs[:, OUTPUT]]
    return replace(net, arcs=net.arcs[is_kept], weights=net.weights[is_kept])


def _spelled_size(net: Transducer) -> int:
    """Count the characters on the words' side, each of which becomes an arc."""
    texts = _texts(set(net.symbols))
    lengths = np.array([len(name) if name in texts else 1 for name in net.symbols])
    return int(lengths[net.arcs[:, OUTPUT]].sum())


def _has_mute_loop(net: Transducer) -> bool:
    """Say whether a loop adds letters to the word and nothing to the analysis."""
    is_text = np.array([bool(name) and not FOMA_FLAG.fullmatch(name) for name in net.symbols])
    return bool(is_text[on_loops(net.arcs[~is_text[net.arcs[:, INPUT]]])[:, OUTPUT]].any())


class _Converter:
    """Spells each arc out in characters, with its weight as one more output symbol, and its flags on arcs before it."""

    def __init__(self, net: Transducer, tags: Collection[str]) -> None:
        self._net, self._tags = net, tags
        self._marks = {name for name in net.names_on(INPUT) if name and unicodedata.combining(name[0])}
        self._labels: dict[str, int] = {"": SILENT}
        self._flags: dict[Flag, int] = {}
        self.symbols = {Symbol(LETTER): 0}

    def automaton(self) -> Automaton:
        net, end = self._net, self._net.states
        finals = net.finals
        is_weighted = net.final_weights[finals] != 0
        to_end = np.zeros((is_weighted.sum(), 4), np.int32)
        to_end[:, 0], to_end[:, 1] = finals[is_weighted], end
        arcs = np.concatenate([net.arcs, to_end])
        all_weights = np.concatenate([net.weights, net.final_weights[finals[is_weighted]]])
        distinct, weight_numbers = np.unique(all_weights, return_inverse=True)
        shape = len(net.symbols), len(net.symbols), len(distinct) or 1
        keys = np.ravel_multi_index((arcs[:, INPUT], arcs[:, OUTPUT], weight_numbers), shape)
        cases, kinds = np.unique(keys, return_inverse=True)
        names, weights = net.symbols, decimals(distinct)
        rows = np.stack(np.unravel_index(cases, shape), axis=1).tolist()
        chains = [self._chain(names[upper], names[lower], weights[weight]) for upper, lower, weight in rows]
        endings = np.array([(state, end + 1, WORD_END, 0) for state in (*finals[~is_weighted].tolist(), end)])
        arcs = np.concatenate([chained(arcs, kinds, chains, end + 2), endings])
        return Automaton.from_arcs(arcs, "".join(self._labels), flags=list(self._flags), may_loop=True)

    def _chain(self, upper: str, lower: str, weight: float) -> list[tuple[int, int]]:
        """Return the label and the output of each arc that stands for one of the transducer's."""
        chain = []
        pattern = FLAG if self._net.toolkit == "hfst" else FOMA_FLAG
        for match in filter(None, map(pattern.fullmatch, dict.fromkeys((upper, lower)))):
            operator = "d" if match[1] == "D" and self._net.toolkit == "hfst" else match[1]
            flag = Flag(operator, match[2], match[3] or "", match[0] == lower, match[0] == upper)
            chain.append((SILENT, ~self._flags.setdefault(flag, len(self._flags))))
        upper, lower = ("" if pattern.fullmatch(name) else name.replace(IDENTITY, OTHER) for name in (upper, lower))
        for character, symbol in zip_longest(nfd(lower), self._written(upper, weight)):
            label = self._labels.setdefault(character or "", len(self._labels) - 1 + FIRST_CHARACTER)
            chain.append((label, self.symbols.setdefault(symbol, len(self.symbols)) if symbol else 0))
        return chain or [(SILENT, 0)]

    def _written(self, text: str, weight: float) -> list[Symbol]:
        """A letter keeps its accents, unless the transducer also writes them as symbols of their own."""
        symbols = [Symbol(MORPH, morph=tag_morph(text))] if text in self._tags else []
        for letter in [] if symbols else CHARACTER.findall(nfd(text)):
            parts = [letter] if self._marks.isdisjoint(letter[1:]) else list(letter)
            symbols += [Symbol(LETTER, part) for part in parts]
        if weight:
            symbols.append(Symbol(WEIGHT, repr(weight)))
        return symbols
