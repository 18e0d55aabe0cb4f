"""From the cells of paradigm tables to a model of how the language inflects.

1. `families`: parts of speech that inflect alike are taken together.
2. `phrasal_lemmas`, `copies` and `stem_edges`: each form is cut into a stem and the strings before and after it.
3. `slot_finding`: the strings are cut into pieces (`segmenting`), which are put into slots (`ordering`, `recutting`,
   `tidying`, `absorbing`), and each slot gets a list of the morphs that features call for (`choosing`).
4. Sound rules are found for the whole language: harmony in affixes, and changes before a suffix (`junctures`).
5. `stems`: the same kind of list chooses among a lemma's stems, for the changes that no rule makes.
6. `inflection_classes`: the environments and inflection classes of what is left.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from threadpoolctl import threadpool_limits

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.paradigms.calls import calls_of
from fstkit.draft.paradigms.cells import Cell, FeatureSets, citation_cells
from fstkit.draft.paradigms.choosing import LabelPool, ListLine, choose
from fstkit.draft.paradigms.copies import mark_copies
from fstkit.draft.paradigms.families import find_families
from fstkit.draft.paradigms.inflected import Inflected
from fstkit.draft.paradigms.inflection_classes import InflectionClasses, MorphUse
from fstkit.draft.paradigms.inflection_model import STEM, Family, InflectionModel, slot_context
from fstkit.draft.paradigms.junctures import find_junctures
from fstkit.draft.paradigms.phrasal_lemmas import Phrases
from fstkit.draft.paradigms.slot_finding import find_slots
from fstkit.draft.paradigms.stem_edges import cut_stems
from fstkit.draft.paradigms.stems import Stems
from fstkit.draft.phonology.contexts import Sounds
from fstkit.draft.phonology.harmony import find_harmony
from fstkit.draft.phonology.learner import with_symbols
from fstkit.draft.phonology.pieces import Chain, Piece, Side
from fstkit.grammar.alphabet import SPACE, Letters


@dataclass
class _Draft:
    """A family on its way."""

    parts: list[str]
    phrases: Phrases
    words: list[Inflected]
    labels: LabelPool
    slots: dict[int, list[ListLine]] = field(default_factory=dict)


def induce(cells: Sequence[Cell], letters: LetterInventory) -> InflectionModel:
    # The matrices are small, so more threads would only wait for one another, and could round differently.
    with threadpool_limits(1):
        return _induce(cells, letters)


def _induce(cells: Sequence[Cell], letters: LetterInventory) -> InflectionModel:
    feature_sets = FeatureSets(cell.features for cell in cells)
    drafts = list(_cut_families(cells, feature_sets, letters))
    words = [word for draft in drafts for word in draft.words]
    sounds = Sounds.of(letters, across_spaces=any(SPACE in word.suffix for word in words))
    folding = _folding(words, sounds)
    for draft in drafts:
        for side in (1, -1):
            verdicts = find_slots(draft.words, side, draft.labels, folding, sounds.vowels)
            draft.slots |= {slot: verdict.choices for slot, verdict in verdicts.items()}
    harmony, shapes = find_harmony([_chain(draft, word) for draft in drafts for word in draft.words], sounds)
    sounds, sets = with_symbols(harmony)
    underlying = [dict(zip(word.slots, own, strict=True)) for word, own in zip(words, shapes, strict=True)]
    junctures = find_junctures(words, underlying, sounds)
    rest = iter(underlying)
    families = [_family(draft, islice(rest, len(draft.words)), sounds) for draft in drafts]
    return InflectionModel(letters, feature_sets, families, junctures, harmony, sounds, sets)


def _cut_families(cells: Sequence[Cell], feature_sets: FeatureSets, letters: LetterInventory) -> Iterator[_Draft]:
    vowels = frozenset(letters.vowels)
    for parts in find_families(cells):
        own = [cell for cell in cells if cell.pos in parts]
        phrases, words = Phrases(own), []
        for cell in own + citation_cells(own):
            before, head, after = phrases.split(cell.lemma)
            if cell.form.startswith(before) and cell.form.endswith(after):
                form = cell.form.removeprefix(before).removesuffix(after)
                words.append(Inflected(cell, letters.split(head), letters.split(form), feature_sets.of(cell.features)))
        mark_copies(words, vowels)
        if words := cut_stems(words, vowels):
            yield _Draft(parts, phrases, words, LabelPool([word.features for word in words]))


def _folding(words: Sequence[Inflected], sounds: Sounds) -> dict[str, str]:
    """Find the vowels that alternate by harmony within a cell, and map those that do so together to one of them."""

    def piece(word: Inflected, string: Letters, side: Side) -> Piece:
        return Piece((word.features, tuple(x for x in string if x not in sounds.vowels)), string, side)

    chains = [
        [piece(word, word.prefix, "prefix"), Piece(word.lemma, word.stem, "root"), piece(word, word.suffix, "suffix")]
        for word in words
    ]
    folding: dict[str, str] = {}
    for symbol in find_harmony(chains, sounds)[0].symbols.values():
        members = sorted(symbol.letters)
        stand_in = next((folding[letter] for letter in members if letter in folding), members[0])
        folding = dict.fromkeys(members, stand_in) | folding
    return folding


def _chain(draft: _Draft, word: Inflected) -> Chain:
    pieces = []
    for slot in word.slots:
        if slot == STEM:
            pieces.append(Piece(word.lemma, word.stem, "root"))
        else:
            morph = (draft.parts[0], slot, choose(draft.slots[slot], word.features).group)
            pieces.append(Piece(morph, word.affixes[slot], "suffix" if slot > 0 else "prefix"))
    return pieces


def _family(draft: _Draft, underlying: Iterable[dict[int, Letters]], sounds: Sounds) -> Family:
    stems = Stems(draft.words, draft.labels, sounds.vowels)
    uses = []
    for word, affixes in zip(draft.words, underlying, strict=True):
        pieces = affixes | {STEM: stems.of(word.lemma)[choose(stems.choices, word.features).group]}
        for slot, choices in draft.slots.items():
            morph, context = (slot, choose(choices, word.features).group), slot_context(pieces, slot, sounds)
            uses.append(MorphUse(morph, word.cell.lemma, stems.ending(word.lemma), context, pieces[slot]))
    allomorphy = InflectionClasses(uses, sounds)
    cells = list(dict.fromkeys(word.features for word in draft.words))
    slots = {STEM: calls_of(stems.choices, {0}, cells)}
    for slot, choices in draft.slots.items():
        idle = {choice.group for choice in choices if allomorphy.is_silent((slot, choice.group))}
        slots[slot] = calls_of(choices, idle, cells)
    filled = {slot: slots[slot] for slot in sorted(slots) if slots[slot]}
    return Family(draft.parts, draft.words, draft.phrases, stems, filled, allomorphy)
