"""Taking out of a draft what explains few words and misreads many.

A first draft analyses a sample of the corpus. Each wrong analysis rests on some freedoms, such as a root's odd shape
or an affix's use on nouns. A freedom is withdrawn if it does more harm there than good in the right analyses.
"""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from fstkit.draft.texts.allomorphy import Allomorphy
from fstkit.draft.texts.attested import Attested, Sign
from fstkit.draft.texts.word_structure import WordStructure
from fstkit.draft.trial import gloss_items, listed_analyses
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine

# The sample has this many of the commonest words and as many of the rest, and ends at this many analyses.
SAMPLE, MAX_ANALYSES = 700, 150_000
# One wrong analysis for every word is as bad as losing this share of the words.
EXCHANGE = 0.009
# A freedom that n words use is worth n less this to new words, and one that none uses is worth this.
DISCOUNT, UNSEEN = 0.6, 0.15
# A new line in the grammar has to save this many wrong analyses a word, and this many in all.
MIN_HARM, MIN_WRONG = 0.002, 5
# Each slot that morphs exclude may double the machine's states.
MAX_SLOTS = 2


class Freedom(NamedTuple):
    """That a morph is there at all, has some `shape`, occurs in a word `class`, or occurs with some `slot` filled.

    Or else it is that a slot, for which its first morph stands, is filled `next` to the roots of a class.
    """

    sign: Sign
    kind: Literal["morph", "shape", "class", "slot", "next"]
    name: str = ""


class Pruning(NamedTuple):
    """The words to give up, and for some morphs the classes and slots that they are not to occur with."""

    dropped: set[Attested]
    exclusions: dict[Sign, list[str]]


def prune(machine: Machine, structure: WordStructure, allomorphy: Allomorphy) -> Pruning:
    users = _users(structure, allomorphy)
    tokens = sum(word.count for word in structure.words)
    wrong = list(_wrong_analyses(machine, structure))
    resting: defaultdict[Freedom, list[int]] = defaultdict(list)
    for number, (freedoms, _) in enumerate(wrong):
        for freedom in freedoms:
            if freedom.kind != "shape" or freedom in users:
                resting[freedom].append(number)
    dropped: set[Attested] = set()
    mended: set[int] = set()

    def merit(freedom: Freedom) -> float:
        """Return how many times the gain from withdrawing a freedom exceeds the loss."""
        harm = sum(wrong[number][1] for number in resting[freedom] if number not in mended)
        words = [word for word in users.get(freedom, ()) if word not in dropped]
        loss = max(len(words) - DISCOUNT, UNSEEN) / len(structure.words) + sum(word.count for word in words) / tokens
        return EXCHANGE * harm / tokens / loss if harm >= max(MIN_WRONG, MIN_HARM * tokens) else 0.0

    exclusions: defaultdict[Sign, list[str]] = defaultdict(list)
    slots: set[str] = set()
    queue = sorted((-merit(freedom), freedom) for freedom in resting)
    while queue and queue[0][0] < -1:
        _, freedom = heapq.heappop(queue)
        now = merit(freedom)
        if now <= 1 or (queue and now < -queue[0][0]):
            heapq.heappush(queue, (-now, freedom))
            continue
        if freedom.kind == "slot":
            if len(slots | {freedom.name}) > MAX_SLOTS:
                continue
            slots.add(freedom.name)
        mended.update(resting[freedom])
        dropped.update(users.get(freedom, ()))
        if freedom.kind == "slot" or (freedom.kind == "class" and freedom.sign.side != "root"):
            exclusions[freedom.sign].append(freedom.name)
    return Pruning(dropped, exclusions)


def _freedoms(signs: Sequence[Sign], pieces: Sequence[str], kind: str, structure: WordStructure) -> set[Freedom]:
    """List what a word of one layer rests on."""
    slot_of = structure.slot_of
    slots = [slot_of[sign] for sign in signs if sign.side != "root"]
    found = set()
    for sign, piece in zip(signs, pieces, strict=True):
        found |= {Freedom(sign, "morph"), Freedom(sign, "shape", piece)}
        if kind:
            found.add(Freedom(sign, "class", kind))
            found.update(Freedom(sign, "slot", slot) for slot in slots if slot != slot_of.get(sign))
    root = [sign.side for sign in signs].index("root")
    for sign in [*signs[:root][-1:], *signs[root + 1 :][:1]]:
        if kind:
            found.add(Freedom(structure.slots[slot_of[sign]][0], "next", kind))
    return found


def _users(structure: WordStructure, allomorphy: Allomorphy) -> dict[Freedom, list[Attested]]:
    """Return the words that need each freedom. A shape that the rules give cannot be withdrawn, and is left out."""
    users: defaultdict[Freedom, list[Attested]] = defaultdict(list)
    regular = set()
    for word, layers in structure.words.items():
        signs, pieces = [part.sign for part in word.parts], [part.piece for part in word.parts]
        for freedom in _freedoms(signs, pieces, layers[0].kind, structure):
            users[freedom].append(word)
        for part, realisation in zip(word.parts, allomorphy.realisations[word], strict=True):
            if realisation.is_regular:
                regular.add(Freedom(part.sign, "shape", part.piece))
    return {freedom: words for freedom, words in users.items() if freedom not in regular}


def _wrong_analyses(machine: Machine, structure: WordStructure) -> Iterator[tuple[set[Freedom], float]]:
    """Yield what each wrong analysis of a sample rests on, and how many words of the corpus it stands for."""
    counts = Counter[str]()
    right: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    for word in structure.words:
        counts[word.form] += word.count
        right[word.form].add(tuple(gloss_items(word.gloss)))
    ranked = counts.most_common()
    step = 1 + len(ranked[SAMPLE:]) // SAMPLE
    sample = ranked[:SAMPLE] + [(form, count * step) for form, count in ranked[SAMPLE::step]]
    seen = 0
    for form, count in sample:
        analyses = listed_analyses(machine, form) if seen < MAX_ANALYSES else []
        seen += len(analyses)
        for analysis in analyses:
            if (items := tuple(gloss_items(analysis.gloss))) not in right[form]:
                right[form].add(items)
                yield _rests_on(analysis, structure), count


def _rests_on(analysis: Analysis, structure: WordStructure) -> set[Freedom]:
    signs = [
        Sign("root", morph.gloss, morph.headword)
        if morph.kind == "root"
        else Sign(structure.slots[morph.slot][0].side, morph.gloss)
        for morph in analysis.morphs
    ]
    # Constraints see one layer, so a derived word's wrong analysis is put down to its morphs alone.
    kind = "" if any(sign in structure.derivations for sign in signs) else analysis.root.template
    return _freedoms(signs, [morph.surface for morph in analysis.morphs], kind, structure)
