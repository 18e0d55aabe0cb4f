"""Writing a machine for foma and HFST. An export prints what `Analysis.ids` holds."""

from __future__ import annotations

import gzip
import json
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from fstkit.compiler.engines import engine_name
from fstkit.compiler.isolation import isolated
from fstkit.errors import Problem, Source, bad_input, suggest
from fstkit.files import StrPath, replacing
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.machine.automaton import MASK_BITS, WORD_END
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import LETTER, WEIGHT, Symbol

FORMATS = ("att", "hfstol", "foma")
ATT_NAMES = {"": "@0@", " ": "@_SPACE_@", "\t": "@_TAB_@"}

TextArc = tuple[int, int, str, str]
"""Source, target, analysis and surface. State 0 is the start and state 1 the only final one."""


def export(machine: Machine, path: StrPath, *, to: str, invert: bool = False) -> None:
    """Write `att`, `hfstol` or `foma`. An `att` file has the analysis on its input side, unless `invert`."""
    if to not in FORMATS:
        raise bad_input(f"cannot export to `{to}`", suggest(to, FORMATS))
    if any(symbol.role == WEIGHT for symbol in machine.lexicon.symbols):
        raise bad_input("an export would lose this transducer's weights", "Convert it with `hfst-fst2fst`.")
    arcs = list(text_arcs(machine))
    if invert != (to == "hfstol"):
        arcs = [(source, target, lower, upper) for source, target, upper, lower in arcs]
    if to == "att":
        lines = (f"{a}\t{b}\t{_att_name(upper)}\t{_att_name(lower)}\n" for a, b, upper, lower in sorted(arcs))
        text = ("".join(lines) + "1\n").encode()
        with replacing(path, inputs=machine.sources) as scratch:
            scratch.write_bytes(gzip.compress(text, mtime=0) if Path(path).suffix.lower() == ".gz" else text)
        return
    engine_name("hfst")
    died = Problem("hfst could not write this file", "Export to `att` instead.", Source(str(path)))
    with TemporaryDirectory() as folder, replacing(path, inputs=machine.sources) as scratch:
        listing = Path(folder, "arcs.json")
        listing.write_text(json.dumps(arcs), "utf-8")
        isolated(_write_binary, str(listing), to, str(binary := Path(folder, "binary")), if_it_dies=died)
        scratch.write_bytes(binary.read_bytes())


def _att_name(symbol: str) -> str:
    return "".join(ATT_NAMES.get(character, character) for character in symbol) or ATT_NAMES[""]


def _write_binary(listing: str, to: str, path: str) -> None:
    import hfst

    basic = hfst.HfstBasicTransducer()
    for source, target, upper, lower in json.loads(Path(listing).read_text("utf-8")):
        basic.add_transition(source, target, upper or hfst.EPSILON, lower or hfst.EPSILON, 0.0)
    basic.set_final_weight(1, 0.0)
    fst = hfst.HfstTransducer(basic, hfst.ImplementationType.FOMA_TYPE)
    fst.minimize()
    if to == "hfstol":
        fst.convert(hfst.ImplementationType.HFST_OL_TYPE)
    stream = hfst.HfstOutputStream(filename=path, type=fst.get_type(), hfst_format=to == "hfstol")
    stream.write(fst)
    stream.close()


def text_arcs(machine: Machine) -> Iterator[TextArc]:
    """Yield the machine's arcs with text for symbols.

    The lookup tools do not normalise Unicode, and flookup takes a letter and its accents as one symbol. So a letter
    that accents may follow is held back, and then read whole, composed or decomposed.
    """
    automaton = machine.automaton
    outputs = [_output(symbol) for symbol in machine.lexicon.symbols]
    accents = sum({1 << label % MASK_BITS for character, label in automaton.labels.items() if _attaches(character)})
    ahead = automaton.views[4]
    numbers: dict[object, int] = {(0, ""): 0, None: 1}
    for state, held in (queue := [(0, "")]):
        for label, output, target in automaton.arcs(state):
            character = automaton.character(label)
            clusters = [held + character] if label != WORD_END and _attaches(character) else [held, character]
            after = (target, clusters.pop() if label != WORD_END and ahead[target] & accents else "")
            if label != WORD_END and after not in numbers:
                numbers[after] = len(numbers)
                queue.append(after)
            upper, lower = outputs[output], list(filter(None, clusters))
            source, length = numbers[state, held], max(len(upper), len(lower), 1)
            for step in range(length):
                end = None if label == WORD_END else after
                next_state = numbers.setdefault(end if step == length - 1 else object(), len(numbers))
                read = "".join(lower[step : step + 1])
                for spelling in dict.fromkeys((nfc(read), nfd(read))):
                    yield source, next_state, "".join(upper[step : step + 1]), spelling
                source = next_state


def _attaches(character: str) -> bool:
    """Say whether a character is part of the one before it: a mark, a Hangul vowel or final, or nothing at all."""
    return not character or unicodedata.category(character)[0] == "M" or "\u1161" <= character <= "\u11c2"


def _output(symbol: Symbol) -> list[str]:
    if symbol.role == LETTER:
        return list(nfc(symbol.text))  # `ng` as one symbol would keep the tools from reading `n g`
    return [symbol.written] if symbol.morph else []
