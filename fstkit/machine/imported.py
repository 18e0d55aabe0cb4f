"""A machine made from another toolkit's transducer, which has tags and letters but no slots or morph boundaries."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from fstkit.grammar.alphabet import nfc
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import LETTER, WEIGHT, Lexicon


def tag_morph(tag: str) -> Morph:
    return Morph(tag, "tag", tag, kind="tag", tag=tag, features=tag.strip("+<>[]") or tag)


@dataclass(frozen=True)
class ImportedLexicon(Lexicon):
    def decode(self, word: str, events: Iterable[tuple[int, int]]) -> Analysis:
        """The first run of letters is the root. Gloss line, tags and ids are all the transducer's own string."""
        morphs: list[Morph] = []
        spelled, weight = "", 0.0
        for symbol in [*(self.symbols[number] for number, _ in events), None]:
            if symbol and symbol.role == WEIGHT:
                weight += float(symbol.text)
            elif symbol and symbol.role == LETTER:
                spelled += symbol.text
            else:
                if text := nfc(spelled):
                    kind = "text" if any(morph.kind == "root" for morph in morphs) else "root"
                    morphs.append(Morph(text, "ROOT", text, kind=kind, headword=text))
                morphs += [symbol.morph] if symbol and symbol.morph else []
                spelled = ""
        return Analysis(nfc(word), tuple(morphs), nfc(word), weight=weight)


class ImportedMachine(Machine):
    is_imported = True

    def _generate(self, gloss: str) -> list[Analysis]:
        return self.realize(gloss)

    def hint(self, gloss: str) -> str:
        return "Write the analysis as the transducer prints it."
