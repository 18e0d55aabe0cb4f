"""From the cells of paradigm tables to a model of how the language inflects.

1. `families`: parts of speech that inflect alike are taken together.
2. `phrasal_lemmas`, `copies` and `stem_edges`: each form is cut into a stem and the strings before and after it.
3. `slot_finding`: the strings are cut into morphs, and each slot gets a list of those that features call for. It starts
   from `first_lines`, improves them by `annealing`, and adds what is still missing by `mending`.
4. Sound rules are found for the whole language: harmony in affixes, and changes before a suffix (`junctures`).
5. `stems`: the same kind of list (`choosing`) picks among a lemma's stems, for the changes that no rule makes.
   `stem_guessing` gives those that are not attested.
6. `inflection_classes`: the environments and inflection classes of what is left.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from threadpoolctl import threadpool_limits

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.paradigms.calls import FeatureCall, calls_of, choose
from fstkit.draft.paradigms.cells import Cell, FeatureSets, citation_cells
from fstkit.draft.paradigms.choosing import LabelPool
from fstkit.draft.paradigms.copies import mark_copies
from fstkit.draft.paradigms.families import find_families
from fstkit.draft.paradigms.inflected import Inflected
from fstkit.draft.paradigms.inflection_classes import InflectionClasses, MorphUse
from fstkit.draft.paradigms.inflection_model import STEM, Family, InflectionModel, slot_context
from fstkit.draft.paradigms.junctures import find_junctures
from fstkit.draft.paradigms.phrasal_lemmas import Phrases
from fstkit.draft.paradigms.slot_finding import THOROUGH, Effort, SlotSearch
from fstkit.draft.paradigms.stem_edges import cut_stems, weigh_cuts_again
from fstkit.draft.paradigms.stems import Stems, find_stem_list
from fstkit.draft.paradigms.tails import Alternations
from fstkit.draft.phonology.contexts import Sounds
from fstkit.draft.phonology.harmony import find_harmony
from fstkit.draft.phonology.learner import with_symbols
from fstkit.draft.phonology.pieces import Chain, Piece
from fstkit.grammar.alphabet import SPACE, Letters


@dataclass
class _Draft:
    """A family on its way."""

    parts: list[str]
    phrases: Phrases
    words: list[Inflected]
    labels: LabelPool
    slots: dict[int, list[FeatureCall]] = field(default_factory=dict)


def induce(cells: Sequence[Cell], letters: LetterInventory, effort: Effort = THOROUGH) -> InflectionModel:
    # The matrices are small, so more threads would only wait for one another, and could round differently.
    with threadpool_limits(1):
        return _induce(cells, letters, effort)


def _induce(cells: Sequence[Cell], letters: LetterInventory, effort: Effort) -> InflectionModel:
    feature_sets = FeatureSets(cell.features for cell in cells)
    drafts = list(_cut_families(cells, feature_sets, letters))
    words = [word for draft in drafts for word in draft.words]
    sounds = Sounds.of(letters, across_spaces=any(SPACE in word.suffix for word in words))
    alternations = _alternations(words, sounds)
    for draft in drafts:
        _find_slots(draft, alternations, sounds.vowels, effort)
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


def _alternations(words: Sequence[Inflected], sounds: Sounds) -> Alternations:
    """Find the sets of letters that alternate within the suffixes of a cell, by harmony or assimilation."""
    chains = []
    for word in words:
        consonants = tuple(letter for letter in word.suffix if letter not in sounds.vowels)
        chains.append([Piece(word.lemma, word.stem, "root"), Piece((word.features, consonants), word.suffix, "suffix")])
    found: list[frozenset[str]] = []
    for symbol in find_harmony(chains, sounds)[0].symbols.values():
        # The most useful sets come first. One that spans two of them has mixed up different affixes.
        overlapping = [members for members in found if len(members & symbol.letters) > 1]
        if len(overlapping) < 2:
            found = [members for members in found if members not in overlapping] + [symbol.letters.union(*overlapping)]
    return found


def _find_slots(draft: _Draft, alternations: Alternations, vowels: frozenset[str], effort: Effort) -> None:
    """Search with stems as lemmas have them anywhere, and then with the stems that the first search leaves."""
    searches = {
        side: SlotSearch(draft.words, side, draft.labels, alternations, vowels, effort=effort) for side in (1, -1)
    }
    for search in searches.values():
        search.start()
    lines = find_stem_list(draft.words, draft.labels, vowels)
    stems = [choose(lines, word.features).group for word in draft.words]
    for side, search in searches.items():
        weigh_cuts_again(draft.words, side, stems)
        draft.slots |= search.finish()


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
    stems = Stems(draft.words, find_stem_list(draft.words, draft.labels, sounds.vowels), sounds.vowels)
    uses = []
    for word, affixes in zip(draft.words, underlying, strict=True):
        pieces = affixes | {STEM: stems.of(word.lemma)[choose(stems.choices, word.features).group]}
        for slot, choices in draft.slots.items():
            morph, context = (slot, choose(choices, word.features).group), slot_context(pieces, slot, sounds)
            uses.append(MorphUse(morph, word.cell.lemma, stems.ending(word.lemma), context, pieces[slot]))
    allomorphy = InflectionClasses(uses, sounds)
    cells = list(dict.fromkeys(word.features for word in draft.words))
    slots = {STEM: calls_of(stems.choices, stems.like_root(), cells)}
    for slot, choices in draft.slots.items():
        idle = {choice.group for choice in choices if allomorphy.is_silent((slot, choice.group))}
        slots[slot] = calls_of(choices, idle, cells)
    filled = {slot: slots[slot] for slot in sorted(slots) if slots[slot]}
    return Family(draft.parts, draft.words, draft.phrases, stems, filled, allomorphy)
