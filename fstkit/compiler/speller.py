"""A speller for `hfst-ospell` and the Divvun tools: a zip archive of the words, a model of errors, and an index."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from xml.sax.saxutils import escape

import numpy as np

from fstkit.compiler.arc_arrays import on_loops, reached, trimmed
from fstkit.compiler.toolkits.hfstol import hfstol_bytes
from fstkit.compiler.toolkits.transducer import FLAG, INPUT, SOURCE, TARGET, UNKNOWN, Transducer
from fstkit.errors import bad_input
from fstkit.machine.machine import Machine
from fstkit.orthography.letters import nfc, nfd
from fstkit.orthography.signs import APOSTROPHES, unicode_pattern

MAX_EDITS = 2
MAX_EXCHANGED = 500
"""Exchanges need an arc for each two characters, so a larger script does without them."""
VARIANT_COST, EDIT_COST = 1.0, 10.0
"""An edit costs at least twice the grammar's heaviest arc, so that weights mostly order the words at one distance."""
LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*")
INDEX = """\
<?xml version="1.0" encoding="UTF-8"?>
<hfstspeller dtdversion="1.0" hfstversion="3">
  <info>
    <locale>{locale}</locale>
    <title>{title}</title>
    <description>A speller made from a grammar.</description>
    <producer>fstkit</producer>
  </info>
  <acceptor type="general" id="acceptor.default.hfst">
    <title>{title}</title>
    <description>The words of the grammar.</description>
  </acceptor>
  <errmodel id="errmodel.default.hfst">
    <title>{title}</title>
    <description>Variant spellings, and up to {edits} edits.</description>
    <type type="default"/>
    <model>errmodel.default.hfst</model>
  </errmodel>
</hfstspeller>
"""


def speller_bytes(machine: Machine, words: Transducer, name: str) -> bytes:
    """Return the archive for an acceptor of a machine's words. `name` is its locale if it looks like a language tag."""
    is_silent = np.array([not symbol or bool(FLAG.fullmatch(symbol)) for symbol in words.symbols])
    if len(on_loops(words.arcs[is_silent[words.arcs[:, INPUT]]])):
        cause = "a loop of flags or weights reads nothing, and a speller would go round it for ever"
        raise bad_input(cause, "Remove the loop from the transducer.")
    characters = sorted(symbol for symbol in words.names_on(INPUT) if symbol and not FLAG.fullmatch(symbol))
    capitals = {c: capital for c in characters if (capital := nfc(machine.orthography.recase(c, "Aa"))) != c}
    capitals = {c: capital for c, capital in capitals.items() if len(_symbols(capital)) == 1}
    errors = _ErrorModel(machine, characters, capitals, max(EDIT_COST, 2 * float(words.weights.max(initial=0))))
    title = escape("".join(filter(str.isprintable, machine.language)) or "Speller")
    files: dict[str, str | bytes] = {
        "index.xml": INDEX.format(locale=name if LANGUAGE_TAG.fullmatch(name) else "und", title=title, edits=MAX_EDITS),
        "acceptor.default.hfst": hfstol_bytes(_with_capitals(words, capitals, is_silent), weighted=True),
        "errmodel.default.hfst": hfstol_bytes(errors.transducer(), weighted=True),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file, content in files.items():
            archive.writestr(zipfile.ZipInfo(file), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _symbols(text: str) -> list[str]:
    """Split text as an export does: into composed letters, each with its accents."""
    symbols: list[str] = unicode_pattern(r"\X").findall(nfc(text))
    return symbols


def _with_capitals(words: Transducer, capitals: dict[str, str], is_silent: np.ndarray) -> Transducer:
    """Let words start with a capital, and be decomposed. A copy of the states serves up to the first letter."""
    arcs, states = words.arcs, words.states
    silent = is_silent[arcs[:, INPUT]]
    is_early = reached(arcs[silent, SOURCE], arcs[silent, TARGET], np.array([0]), states)[arcs[:, SOURCE]]
    numbers = {symbol: number for number, symbol in enumerate(words.symbols)}
    raised = np.array([numbers.setdefault(capitals.get(symbol, symbol), len(numbers)) for symbol in words.symbols])
    early = arcs[is_early]
    early[~silent[is_early], TARGET] += states
    capitalised = np.column_stack([early[:, :INPUT], raised[early[:, INPUT:]]])
    differs = capitalised[:, INPUT] != early[:, INPUT]
    arcs = np.concatenate([early, capitalised[differs], arcs + np.array([states, states, 0, 0])])
    weights = np.concatenate([words.weights[is_early], words.weights[is_early][differs], words.weights])

    decomposed = np.array([numbers.setdefault(nfd(symbol), len(numbers)) for symbol in list(numbers)])
    final_weights = np.concatenate([np.full(states, np.inf), words.final_weights])
    is_accented = decomposed[arcs[:, INPUT]] != arcs[:, INPUT]
    variants = arcs[is_accented]
    variants[:, INPUT:] = decomposed[variants[:, INPUT:]]
    arcs, weights = np.concatenate([arcs, variants]).astype(np.int32), np.concatenate([weights, weights[is_accented]])
    return trimmed(Transducer(arcs, weights, final_weights, list(numbers)))


class _ErrorModel:
    """Reads what was typed, and writes what may be meant. State `n` is the one after `n` edits.

    An edit adds, drops or replaces a letter or a character, or exchanges two characters. Variant spellings are cheap,
    and do not count as edits.
    """

    def __init__(self, machine: Machine, characters: Sequence[str], capitals: dict[str, str], cost: float) -> None:
        self._characters, self._capitals, self._cost = characters, capitals, cost
        self._letters = sorted({*characters, *(nfc(letter) for letter in machine.letters if self._can_write(letter))})
        self._variants = sorted(set(self._variant_pairs(machine.spelling)))
        self._punctuation = machine.punctuation
        self._numbers = {"": 0}
        self._arcs: list[tuple[int, int, int, int]] = []
        self._weights: list[float] = []
        self._states = MAX_EDITS + 1
        self._finals = list(range(self._states))

    def transducer(self) -> Transducer:
        for state in range(MAX_EDITS + 1):
            self._add_copies(state, state)
            self._add_variants(state)
        for state in range(MAX_EDITS):
            self._add_edits(state, state + 1)
        final_weights = np.full(self._states, np.inf)
        final_weights[self._finals] = 0
        return Transducer(np.array(self._arcs, np.int32), np.array(self._weights), final_weights, list(self._numbers))

    def _can_write(self, text: str) -> bool:
        return set(_symbols(text)) <= set(self._characters)

    def _variant_pairs(self, spelling: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        """Yield what is typed and meant. A variant of an accent, or of a letter that has some, holds with the rest."""
        for typed, meant in spelling:
            if self._can_write(meant):
                yield nfc(typed), nfc(meant)
            for character in self._characters:
                if meant and meant in nfd(character) != meant:
                    yield nfc(nfd(character).replace(meant, typed)), character
        for sign in set(APOSTROPHES).intersection(self._characters):
            yield from ((other, sign) for other in set(APOSTROPHES) - set(self._characters))

    def _add_copies(self, source: int, target: int) -> None:
        for character in sorted({*self._characters, *self._capitals.values()}):
            for typed in dict.fromkeys((character, nfd(character))):
                self._add(source, target, [typed], [character], 0)

    def _add_variants(self, state: int) -> None:
        """After a letter that was left out, a character has to be read, so that the search ends."""
        restored = self._new_state()
        self._finals.append(restored)
        self._add_copies(restored, state)
        for typed, meant in self._variants:
            pairs = [(typed, meant)]
            if typed and meant[:1] in self._capitals:
                pairs.append((typed.capitalize(), self._capitals[meant[0]] + meant[1:]))
            for wrong, right in pairs:
                self._add(state, state if typed else restored, _symbols(wrong), _symbols(right), VARIANT_COST)

    def _add_edits(self, source: int, target: int) -> None:
        """A replacement drops a letter and adds one, so that the arcs grow no faster than the alphabet."""
        dropped, dropped_capital = self._new_state(), self._new_state()
        foreign = {symbol for typed, _ in self._variants for symbol in _symbols(typed)} - set(self._characters)
        for typed in [*map(_symbols, self._letters), *([symbol] for symbol in sorted(foreign)), [UNKNOWN]]:
            self._add(source, dropped, typed, [], self._cost)
        for capital in self._capitals.values():
            self._add(source, dropped_capital, [capital], [], self._cost)
            self._add(dropped_capital, target, [], [capital], 0)
        for state in (dropped, dropped_capital):
            self._add(state, target, [], [], 0)
        for letter in sorted(set(self._letters) - self._punctuation):
            self._add(source, target, [], _symbols(letter), self._cost)
            self._add(dropped, target, [], _symbols(letter), 0)
        if len(self._characters) <= MAX_EXCHANGED:
            self._add_exchanges(source, target)

    def _add_exchanges(self, source: int, target: int) -> None:
        for first in self._characters:
            held, passed = self._new_state(), self._new_state()
            self._add(source, held, [first], [], self._cost)
            self._add(passed, target, [], [first], 0)
            for second in self._characters:
                self._add(held, passed, [second], [second], 0)

    def _new_state(self) -> int:
        self._states += 1
        return self._states - 1

    def _add(self, source: int, target: int, typed: Sequence[str], meant: Sequence[str], cost: float) -> None:
        pairs = list(zip_longest(typed, meant, fillvalue="")) or [("", "")]
        for place, pair in enumerate(pairs, 1):
            after = target if place == len(pairs) else self._new_state()
            read, written = (self._numbers.setdefault(symbol, len(self._numbers)) for symbol in pair)
            self._arcs.append((source, after, read, written))
            self._weights.append(cost if place == 1 else 0)
            source = after
