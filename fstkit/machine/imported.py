"""A machine made from another toolkit's transducer, which has tags and letters but no slots or morph boundaries."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from fstkit.grammar.alphabet import nfc
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import LETTER, WEIGHT, Lexicon


def tag_morph(tag: str) -> Morph:
    return Morph(tag, "tag", tag, kind="tag", tag=tag, features=tag.strip("+<>[]") or tag, is_imported=True)


def text_morph(text: str, earlier: Iterable[Morph]) -> Morph:
    """Return the morph for a run of letters, which is the root unless one of the `earlier` morphs is."""
    kind = "text" if any(morph.kind == "root" for morph in earlier) else "root"
    return Morph(text, "ROOT", text, kind=kind, headword=text, is_imported=True)


@dataclass(frozen=True)
class ImportedLexicon(Lexicon):
    def read(self, spelled: str, number: int) -> tuple[str, tuple[Morph, ...]]:
        """A tag also ends the run of letters before it."""
        if tag := self.symbols[number].morph:
            return "", (*self.read_end(spelled), tag)
        return super().read(spelled, number)

    def read_end(self, spelled: str) -> tuple[Morph, ...]:
        return (text_morph(nfc(spelled), ()),) if spelled else ()

    def decode(self, word: str, events: Iterable[tuple[int, int]]) -> Analysis:
        """The first run of letters is the root. Gloss line, tags and ids are all the transducer's own string."""
        morphs: list[Morph] = []
        spelled, weight = "", 0.0
        for number, _ in events:
            symbol = self.symbols[number]
            if symbol.role == LETTER:
                spelled += symbol.text
            elif symbol.role == WEIGHT:
                weight += float(symbol.text)
            elif symbol.morph:
                if spelled:
                    morphs.append(text_morph(nfc(spelled), morphs))
                morphs.append(symbol.morph)
                spelled = ""
        if spelled:
            morphs.append(text_morph(nfc(spelled), morphs))
        return Analysis(nfc(word), tuple(morphs), nfc(word), weight=weight)


class ImportedMachine(Machine):
    is_imported = True

    def _generate(self, gloss: str) -> list[Analysis]:
        return self.realize(gloss)

    def hint(self, gloss: str) -> str:
        return "Write the analysis as the transducer prints it."
