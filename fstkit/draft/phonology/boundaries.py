"""Finding what happens where morphs meet, in roots and affixes alike: elision, insertion and changes of a letter."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

from fstkit.draft.phonology.alignment import align
from fstkit.draft.phonology.contexts import BOUNDARY_AFTER, BOUNDARY_BEFORE, JOIN, TARGET, Context, Sounds, Spot
from fstkit.draft.phonology.decisions import Decision
from fstkit.draft.phonology.pieces import Chain
from fstkit.draft.phonology.rewrites import UNCHANGED, Rewrites, letter_context
from fstkit.grammar.alphabet import Letters

# A rule has to show in this many morphs. What fewer do is their allomorphy.
MIN_MORPHS = 3
# In noisy data it also has to show in one of this many.
NOISY_MORPHS = 300
CAUTION, NOISY_CAUTION = 2.0, 3.0

Bases = Mapping[Hashable, Letters]


def find_boundary_rules(words: Sequence[Chain], sounds: Sounds) -> tuple[Rewrites, Bases]:
    """Return the rules, and the underlying form of each morph. Of the ways to choose those, the best wins."""
    shapes: defaultdict[Hashable, Counter[Letters]] = defaultdict(Counter)
    before_vowel: defaultdict[Hashable, Counter[Letters]] = defaultdict(Counter)
    for word in words:
        for place, piece in enumerate(word):
            shapes[piece.morph][piece.shape] += 1
            following = sum((later.shape for later in word[place + 1 :]), ())
            if following and following[0] in sounds.vowels:
                before_vowel[piece.morph][piece.shape] += 1
    given = {piece.morph: piece.given for word in words for piece in word if piece.given is not None}
    commonest = {morph: seen.most_common(1)[0][0] for morph, seen in shapes.items()}
    fullest = {morph: _fullest(seen) for morph, seen in shapes.items()}
    # Contrasts that are lost at the end of a word or before a consonant show before a vowel.
    unmerged = {
        morph: next((shape for shape in before_vowel[morph] if shape[:-1] == base[:-1] != ()), base)
        for morph, base in fullest.items()
    }
    choices: list[Bases] = []
    for bases in (commonest | given, fullest | given, unmerged | given):
        if bases not in choices:
            choices.append(bases)
    theories = [(learn_boundary_rules(words, bases, sounds), bases) for bases in choices]
    if len(theories) == 1:
        return theories[0]
    return min(theories, key=lambda theory: _length(words, *theory))


def _fullest(seen: Counter[Letters]) -> Letters:
    """Return the commonest shape, or a shape with one more letter at an edge, which a rule may have taken."""
    base = seen.most_common(1)[0][0]
    return next((shape for shape, _ in seen.most_common() if shape and base in (shape[1:], shape[:-1])), base)


def learn_boundary_rules(words: Sequence[Chain], bases: Bases, sounds: Sounds) -> Rewrites:
    """Learn what becomes of the letters at the edges of morphs, counting each morph once beside the same letters."""
    contexts, outputs, morphs, seen = [], [], [], set()
    for word in words:
        pieces = [bases[piece.morph] for piece in word]
        for place, (piece, base) in enumerate(zip(word, pieces, strict=True)):
            key = (piece.morph, piece.shape, sum(pieces[:place], ())[-1:], sum(pieces[place + 1 :], ())[:2])
            if key in seen:
                continue
            seen.add(key)
            for index, output in enumerate(align(base, piece.shape, sounds.vowels)):
                context = letter_context(pieces, place, index, sounds)
                is_inside = 0 < index < len(base) - 1 or (place == 0 and index < len(base) - 1)
                contexts.append({at: value for at, value in context.items() if _may_test(at, sounds)})
                outputs.append((base[index],) if sounds.noisy and is_inside else output)
                morphs.append(piece.morph)

    least = max(MIN_MORPHS, len(bases) / NOISY_MORPHS) if sounds.noisy else MIN_MORPHS

    def is_general(cases: list[int]) -> bool:
        return len({morphs[case] for case in cases}) >= least

    if not sounds.noisy:
        return Rewrites.learn(contexts, outputs, sounds, caution=CAUTION, accepts=is_general)
    learned = Rewrites.learn(contexts, outputs, sounds, caution=NOISY_CAUTION, accepts=is_general)
    return _sparing_morphs(Rewrites(_merged([_at_boundary(line, contexts) for line in learned.decisions]), sounds))


def _at_boundary(line: Decision[Letters], contexts: Sequence[Context]) -> Decision[Letters]:
    """Name the boundary that all of a line's cases have, so that it leaves the insides of morphs alone."""
    for spot in (BOUNDARY_AFTER, BOUNDARY_BEFORE):
        if all(spot in contexts[case] for case in line.cases):
            return line._replace(condition={**line.condition, spot: frozenset({JOIN})})
    return line


def _merged(lines: Sequence[Decision[Letters]]) -> list[Decision[Letters]]:
    """Make one line of those that do the same, and whose environments differ in one place."""
    merged: list[Decision[Letters]] = []
    for line in lines:
        for at, earlier in enumerate(merged):
            if earlier.outcome == line.outcome and earlier.condition.keys() == line.condition.keys():
                both = {spot: letters | line.condition[spot] for spot, letters in earlier.condition.items()}
                if sum(earlier.condition[spot] != line.condition[spot] for spot in both) == 1:
                    merged[at] = Decision(both, line.outcome, earlier.cases + line.cases)
                    break
        else:
            merged.append(line)
    return merged


def _may_test(spot: Spot, sounds: Sounds) -> bool:
    """Say whether a rule may look at a spot. In noisy data, any but the neighbouring ones would fit by chance."""
    if sounds.noisy:
        return spot.kind != "vowel" and abs(spot.offset) < 2
    return spot.kind != "boundary" or spot.offset < 2


def _sparing_morphs(rules: Rewrites) -> Rewrites:
    """Keep a morph of one letter from being deleted, or it could be read into any word without a trace."""
    deleted = frozenset().union(*(line.condition[TARGET] for line in rules.decisions if not line.outcome))
    if not deleted:
        return rules
    alone = {TARGET: deleted, BOUNDARY_BEFORE: frozenset({JOIN}), BOUNDARY_AFTER: frozenset({JOIN})}
    return Rewrites([Decision(alone, UNCHANGED), *rules.decisions], rules.sounds)


def _length(words: Sequence[Chain], rules: Rewrites, bases: Bases) -> int:
    """Count the rule lines, and the shapes that would still have to be listed."""
    listed = set()
    for word in words:
        derived = rules.apply([bases[piece.morph] for piece in word])
        listed |= {
            (piece.morph, piece.shape) for piece, shape in zip(word, derived, strict=True) if shape != piece.shape
        }
    return 2 * len(rules.decisions) + len(listed)
