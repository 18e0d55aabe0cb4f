"""What induction finds, which can inflect a lemma just as the grammar that is written from it will."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.paradigms.calls import FeatureCall, first_call
from fstkit.draft.paradigms.cells import FeatureSets, part_of_speech
from fstkit.draft.paradigms.copies import spell_copies
from fstkit.draft.paradigms.inflected import Inflected
from fstkit.draft.paradigms.inflection_classes import Inflection, InflectionClasses
from fstkit.draft.paradigms.phrasal_lemmas import Phrase, Phrases
from fstkit.draft.paradigms.stems import Stems
from fstkit.draft.phonology.contexts import Context, Sounds
from fstkit.draft.phonology.decisions import decide
from fstkit.draft.phonology.harmony import Harmony
from fstkit.draft.phonology.rewrites import Rewrites
from fstkit.grammar.alphabet import Letters
from fstkit.orthography.letters import nfc

STEM = 0
# These are taken to inflect as nouns do, if the tables have none of them.
NOUN_LIKE = ("PROPN", "ADJ", "PRO", "NUM", "DET")


class LemmaEntry(NamedTuple):
    """What the lexicon says of a lemma."""

    phrase: Phrase
    stems: list[Letters]
    inflection: Inflection


class Built(NamedTuple):
    """A word, with the call that filled each slot, and its pieces before the rules, and the slots with a zero."""

    word: str
    calls: dict[int, FeatureCall]
    pieces: list[Letters]
    empty: frozenset[int] = frozenset()


@dataclass(frozen=True, eq=False)
class Family:
    """Parts of speech that inflect alike. Slots are numbered from the stem's outwards, prefixes below zero."""

    parts: list[str]
    words: list[Inflected]
    phrases: Phrases
    stems: Stems
    slots: dict[int, list[FeatureCall]]
    allomorphy: InflectionClasses


@dataclass(frozen=True)
class InflectionModel:
    """`sounds` has the abstract symbols too, and `sets` what a grammar has to declare for that."""

    letters: LetterInventory
    feature_sets: FeatureSets
    families: list[Family]
    junctures: Rewrites
    harmony: Harmony
    sounds: Sounds
    sets: dict[str, list[str]]

    def family(self, pos: str) -> Family | None:
        for wanted in (pos, "N" if pos in NOUN_LIKE else pos):
            for family in self.families:
                if wanted in family.parts:
                    return family
        return None

    def entry(self, family: Family, lemma: str) -> LemmaEntry:
        phrase = family.phrases.split(lemma)
        head = self.letters.split(phrase.head)
        return LemmaEntry(phrase, family.stems.of(head), family.allomorphy.inflection(lemma, family.stems.ending(head)))

    def build(self, lemma: str, bundle: str) -> Built:
        family, features = self.family(part_of_speech(bundle)), self.feature_sets.of(bundle)
        if family is None:
            return Built(lemma, {}, [])
        entry = self.entry(family, lemma)
        calls = {slot: call for slot, own in family.slots.items() if (call := first_call(own, features))}
        pieces = {STEM: entry.stems[calls[STEM].group if STEM in calls else 0]}
        for slot in sorted(calls.keys() - {STEM}, key=lambda slot: (slot < 0, abs(slot))):
            allomorphs = family.allomorphy.of((slot, calls[slot].group), entry.inflection)
            shape = decide(allomorphs, slot_context(pieces, slot, self.sounds))
            pieces[slot] = spell_copies(shape, pieces[STEM], self.sounds.vowels)
        outer = self.letters.split(entry.phrase.before), self.letters.split(entry.phrase.after)
        chain = [outer[0], *(pieces[slot] for slot in sorted(pieces)), outer[1]]
        word = nfc("".join(map("".join, self.harmony.apply(self.junctures.apply(chain)))))
        return Built(word, calls, chain, frozenset(slot for slot in pieces if not pieces[slot]))


def slot_context(pieces: Mapping[int, Letters], slot: int, sounds: Sounds) -> Context:
    """Describe what the morph of a slot is added to: suffixes come first, and then prefixes."""
    if slot > 0:
        return sounds.context(left=sum((pieces[at] for at in sorted(pieces) if 0 <= at < slot), ()))
    return sounds.context(right=sum((pieces[at] for at in sorted(pieces) if at > slot), ()))
