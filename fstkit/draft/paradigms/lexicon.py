"""Writing a family's lemmas as roots. Changes of the stem that many share are stated once, and the others listed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from fstkit.draft.paradigms.inflection_model import LemmaEntry
from fstkit.draft.phonology.alignment import align
from fstkit.draft.phonology.contexts import Sounds
from fstkit.draft.phonology.rewrites import Rewrites, letter_context
from fstkit.draft.sketch import Lexeme, StemShape
from fstkit.orthography.letters import nfc

MAX_SAMPLE, MAX_LINES = 300, 6
# With more stems than this all are listed: so many changes are hard to read, and slow to compile.
MAX_CHANGING = 3
# A line of a change has to spare about one in this many lemmas from being listed.
SPARED = 40


def stem_name(number: int) -> str:
    return f"stem{number + 1}"


def learn_changes(entries: Sequence[LemmaEntry], numbers: Sequence[int], sounds: Sounds) -> dict[int, Rewrites]:
    """Learn for each of these stems a few lines that make it from the root."""
    sample = entries[:: len(entries) // MAX_SAMPLE + 1]
    contexts = [letter_context(e.stems[:1], 0, at, sounds) for e in sample for at in range(len(e.stems[0]))]
    changes = {}
    if len(numbers) > MAX_CHANGING:
        return {number: Rewrites([], sounds) for number in numbers}
    for number in numbers:
        outputs = [output for e in sample for output in align(e.stems[0], e.stems[number], sounds.vowels)]
        caution = max(1.2, len(sample) / SPARED / 2)
        change = Rewrites.learn(contexts, outputs, sounds, caution=caution, harm=2)
        # The most general lines are at the bottom.
        change = Rewrites(change.decisions[-MAX_LINES:], sounds)
        spared = sum(
            (change.apply(e.stems[:1])[0] == e.stems[number]) - (e.stems[0] == e.stems[number]) for e in sample
        )
        changes[number] = change if spared > len(change.decisions) else Rewrites([], sounds)
    return changes


def lexeme(lemma: str, entry: LemmaEntry, changes: Mapping[int, Rewrites]) -> Lexeme:
    root = entry.stems[0]
    listed = {
        stem_name(number): nfc("".join(entry.stems[number]))
        for number, change in changes.items()
        if change.apply([root])[0] != entry.stems[number]
    }
    return Lexeme(headword=lemma, gloss=lemma, shapes=[StemShape(nfc("".join(root)))], suppletion=listed)
