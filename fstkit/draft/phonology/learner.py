"""From the shapes that morphs have in words to underlying forms, general rules and conditioned allomorphs.

Alternations that several affixes share become abstract symbols (`harmony`). Changes that several morphs undergo
become rules (`boundaries`). What is left becomes allomorphs, where an environment predicts it. The rest is ignored.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.phonology.boundaries import Bases, find_boundary_rules
from fstkit.draft.phonology.contexts import Condition, Context, Sounds, holds
from fstkit.draft.phonology.decisions import Decision, learn_decisions
from fstkit.draft.phonology.harmony import Harmony, find_harmony
from fstkit.draft.phonology.pieces import Chain, Side, spelled
from fstkit.draft.phonology.rewrites import Rewrites
from fstkit.draft.sketch import Evidence, SoundRule
from fstkit.grammar.alphabet import SPACE, Letters


class ConditionedShape(NamedTuple):
    """An underlying shape, where it is used, and in how many words."""

    letters: Letters
    environment: str
    uses: int
    condition: Condition


@dataclass(frozen=True)
class Phonology:
    """Each morph's ordered allomorphs, of which the last fits anywhere, and the rules, sets and symbols they need."""

    forms: dict[Hashable, list[ConditionedShape]]
    rules: list[SoundRule]
    sets: dict[str, list[str]]
    boundaries: Rewrites
    harmony: Harmony

    @property
    def abstract(self) -> list[str]:
        return list(self.harmony.symbols)

    def underlying(self, morphs: Sequence[tuple[Hashable, Side]]) -> list[Letters]:
        """Choose each morph's allomorph, in the order in which a grammar builds the word."""
        sides = [side for _, side in morphs]
        pieces = [self.forms[morph][-1].letters for morph, _ in morphs]
        roots = [place for place, side in enumerate(sides) if side == "root"]
        suffixes = [place for place, side in enumerate(sides) if side == "suffix"]
        prefixes = [place for place, side in enumerate(sides) if side == "prefix"]
        for place in [*roots, *suffixes, *prefixes[::-1], *roots]:
            allomorphs = self.forms[morphs[place][0]]
            if len(allomorphs) > 1:
                context = allomorph_context(pieces, sides, place, self.boundaries.sounds)
                pieces[place] = next(form.letters for form in allomorphs if holds(form.condition, context))
        return pieces

    def surface(self, pieces: Sequence[Letters]) -> list[Letters]:
        """Apply the rules to a word's underlying pieces."""
        return self.harmony.apply(self.boundaries.apply(pieces))

    def apply(self, morphs: Sequence[tuple[Hashable, Side]]) -> list[Letters]:
        """Return the shape of each morph in the word that they make."""
        return self.surface(self.underlying(morphs))


def learn_phonology(words: Sequence[Chain], letters: LetterInventory, *, noisy: bool = False) -> Phonology:
    """Learn from distinct words, each a chain of the pieces that are seen in it. Texts are `noisy`."""
    spaced = any(SPACE in piece.shape for word in words for piece in word if piece.side != "root")
    harmony, shapes = find_harmony(words, Sounds.of(letters, across_spaces=spaced, noisy=noisy))
    sounds, sets = with_symbols(harmony)
    abstract = _respelled(words, shapes)
    boundaries, bases = find_boundary_rules(abstract, sounds)
    forms = _allomorphs(abstract, bases, boundaries)
    return Phonology(forms, [*boundary_rule(boundaries, words, bases), *harmony.rules()], sets, boundaries, harmony)


def with_symbols(harmony: Harmony) -> tuple[Sounds, dict[str, list[str]]]:
    """Return the sounds with the abstract symbols among them, and the sets that say so."""
    vowels = [name for name, symbol in harmony.symbols.items() if symbol.letters <= harmony.sounds.vowels]
    return harmony.sounds.including(vowels, [name for name in harmony.symbols if name not in vowels])


def allomorph_context(pieces: Sequence[Letters], sides: Sequence[Side], place: int, sounds: Sounds) -> Context:
    """Describe what an allomorph's environment sees: a suffix the word so far, a prefix the rest, a root both."""
    left, right = sum(pieces[:place], ()), sum(pieces[place + 1 :], ())
    if sides[place] == "suffix":
        return sounds.context(left=sum((pieces[at] for at in range(place) if sides[at] != "prefix"), ()))
    return sounds.context(right=right) if sides[place] == "prefix" else sounds.context(left, right)


def _respelled(words: Sequence[Chain], shapes: Sequence[Sequence[Letters]]) -> list[Chain]:
    """Put the abstract symbols into the pieces, and into each given form that is one of its morph's shapes."""
    respelling = {
        (piece.morph, piece.shape): shape
        for word, pieces in zip(words, shapes, strict=True)
        for piece, shape in zip(word, pieces, strict=True)
    }
    return [
        [
            piece._replace(shape=shape, given=piece.given and respelling.get((piece.morph, piece.given), piece.given))
            for piece, shape in zip(word, pieces, strict=True)
        ]
        for word, pieces in zip(words, shapes, strict=True)
    ]


def _allomorphs(words: Sequence[Chain], bases: Bases, rules: Rewrites) -> dict[Hashable, list[ConditionedShape]]:
    cases: defaultdict[Hashable, list[tuple[list[Letters], list[Side], int]]] = defaultdict(list)
    for word in words:
        pieces, sides = [bases[piece.morph] for piece in word], [piece.side for piece in word]
        for place, derived in enumerate(rules.apply(pieces)):
            if derived != word[place].shape:
                pieces[place] = word[place].shape
            cases[word[place].morph].append((pieces, sides, place))
    forms = {}
    for morph, uses in cases.items():
        shapes = [pieces[place] for pieces, _, place in uses]
        if len(set(shapes)) == 1:
            forms[morph] = [ConditionedShape(shapes[0], "", len(shapes), {})]
            continue
        contexts = [allomorph_context(*use, rules.sounds) for use in uses]
        caution = 2 + len(uses) / 100 if rules.sounds.noisy else max(1, len(uses) / 100)
        lines = learn_decisions(contexts, shapes, rules.sounds, caution=caution)
        if rules.sounds.noisy:
            lines = [_widened(line, contexts, shapes, rules.sounds) for line in lines]
        forms[morph] = [
            ConditionedShape(line.outcome, rules.sounds.environment(line.condition), len(line.cases), line.condition)
            for line in lines
        ]
    return forms


def _widened(
    line: Decision[Letters], contexts: Sequence[Context], shapes: Sequence[Letters], sounds: Sounds
) -> Decision[Letters]:
    """Turn a list of consonants into all but those that choose otherwise, if these are the fewer."""
    if len(line.condition) != 1:
        return line
    [(spot, listed)] = line.condition.items()
    votes = Counter[str]()
    for context, shape in zip(contexts, shapes, strict=True):
        votes[context.get(spot, "")] += 1 if shape == line.outcome else -1
    exceptions = {letter for letter in sounds.consonants - listed if votes[letter] < 0}
    if not listed <= sounds.consonants or len(listed) < len(exceptions) + 2:
        return line
    return line._replace(condition={spot: sounds.consonants - exceptions})


def boundary_rule(rules: Rewrites, words: Sequence[Chain], bases: Bases) -> list[SoundRule]:
    """Write the boundary rules as one block with its evidence, if there are any."""
    if not rules.decisions:
        return []
    changed = []
    for word in words:
        pieces = [bases[piece.morph] for piece in word]
        if rules.apply(pieces) != pieces:
            changed.append((word, pieces))
    example = ""
    for word, pieces in changed:
        if rules.apply(pieces) == [piece.shape for piece in word]:
            example = f"{'-'.join(filter(None, map(''.join, pieces)))} is {spelled(word)}"
            break
    return [SoundRule("boundaries", rules.lines(), evidence=Evidence(len(changed), example))]
