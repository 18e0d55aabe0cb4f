"""Finding the rules that change the end of a stem before a suffix, whatever features the suffix has."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fstkit.draft.paradigms.inflected import Inflected
from fstkit.draft.phonology.alignment import align
from fstkit.draft.phonology.contexts import BOUNDARY_AFTER, JOIN, TARGET, Context, Sounds, Spot, holds
from fstkit.draft.phonology.decisions import Decision
from fstkit.draft.phonology.rewrites import UNCHANGED, Rewrites, edit, letter_context
from fstkit.grammar.alphabet import Letters

MAX_ENDING, ALWAYS = 5, 0.9
# A rule has to show in this many lemmas, and in two cells.
MIN_LEMMAS = 4
MAX_TESTS = 3
CAUTION, HARM, RELIABLE = 2.5, 4, 0.97


class _Site(NamedTuple):
    """The last letter of a morph. `at` is its place in the lemma, or None in an affix."""

    word: int
    at: int | None
    context: Context
    output: Letters


def find_junctures(words: Sequence[Inflected], pieces: Sequence[dict[int, Letters]], sounds: Sounds) -> Rewrites:
    """Learn the rules from words and their underlying affixes, and mark in each word the letters that they change."""
    sites = []
    for number, (word, root) in enumerate(zip(words, _roots(words, sounds), strict=True)):
        slots = sorted(pieces[number])
        chain = [pieces[number][slot] if slot else root for slot in slots]
        outputs = align(word.lemma, word.stem, sounds.vowels)
        for place, (slot, piece) in enumerate(zip(slots, chain, strict=True)):
            if piece and any(chain[place + 1 :]):
                at = len(piece) - 1
                context = letter_context(chain, place, at, sounds)
                sites.append(
                    _Site(number, None, context, piece[at:]) if slot else _Site(number, at, context, outputs[at])
                )
    decisions = _learn(sites, words, sounds)
    for site in sites:
        if site.at is not None and any(holds(decision.condition, site.context) for decision in decisions):
            words[site.word].hidden.add(site.at)
    return Rewrites(decisions, sounds)


def _roots(words: Sequence[Inflected], sounds: Sounds) -> list[Letters]:
    """Take off each lemma the ending that lemmas of its kind nearly always lose, such as an infinitive's."""
    having, losing = Counter[tuple[bool, Letters]](), Counter[tuple[bool, Letters]]()
    for word in words:
        if word.suffix:
            outputs = align(word.lemma, word.stem, sounds.vowels)
            for size in range(1, min(MAX_ENDING + 1, len(word.lemma))):
                having[word.cell.pos == "V", word.lemma[-size:]] += 1
                losing[word.cell.pos == "V", word.lemma[-size:]] += not any(outputs[-size:])
    roots = []
    for word in words:
        endings = [(word.cell.pos == "V", word.lemma[-size:]) for size in range(1, MAX_ENDING + 1)]
        lost = [len(key[1]) for key in endings if losing[key] >= max(ALWAYS * having[key], MIN_LEMMAS)]
        roots.append(word.lemma[: len(word.lemma) - max(lost, default=0)])
    return roots


def _learn(sites: Sequence[_Site], words: Sequence[Inflected], sounds: Sounds) -> list[Decision[Letters]]:
    """Learn what becomes of the letters before a boundary, counting each lemma once.

    Keep the rules that are plain, and right in nearly all the words, affixes included.
    """
    seen = [TARGET, Spot("letter", -1), Spot("vowel", -1), Spot("letter", 1)]
    by_kind = {
        (site.at is None or words[site.word].lemma, site.output, *map(site.context.get, seen)): site for site in sites
    }
    distinct = list(by_kind.values())
    contexts = [
        {position: site.context[position] for position in seen if position in site.context} for site in distinct
    ]

    def is_general(cases: list[int]) -> bool:
        showing = [words[distinct[case].word] for case in cases]
        return len({word.lemma for word in showing}) >= MIN_LEMMAS and len({word.features for word in showing}) > 1

    rules = Rewrites.learn(
        contexts, [site.output for site in distinct], sounds, caution=CAUTION, accepts=is_general, harm=HARM
    )
    boundary = {BOUNDARY_AFTER: frozenset([JOIN])}
    kept = []
    for decision in rules.decisions:
        covered = [site for site in sites if holds(decision.condition, site.context)]
        right = sum(edit(site.context[TARGET], site.output) == decision.outcome for site in covered)
        is_sure = right >= RELIABLE * len(covered) and decision.outcome != UNCHANGED
        if is_sure and len(decision.condition) <= MAX_TESTS:
            kept.append(decision._replace(condition={**decision.condition, **boundary}))
    return kept
