"""Accounting for the shape of each morph in each word: by the sound rules where they will do, else as a variant."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from fstkit.draft.letter_finding import LetterInventory
from fstkit.draft.phonology.learner import ConditionedShape, Phonology, learn_phonology
from fstkit.draft.phonology.pieces import Piece
from fstkit.draft.phonology.rewrites import UNCHANGED
from fstkit.draft.sketch import SoundRule
from fstkit.draft.texts.attested import Attested, Sign
from fstkit.grammar.alphabet import Letters

# A morph's allomorphs keep their environments if those are few, and right this often.
MAX_ALLOMORPHS, AFFIX_ACCURACY, ROOT_ACCURACY = 4, 0.75, 0.95
# The rules at boundaries are optional if this share of the words that they would change go without them.
MAX_EXCEPTIONS = 0.02
# Fine conditions are sought in up to this many words, and kept if they give this share of them. In a small sample,
# where one odd root is a large part, they need give only the lower share if they include harmony.
MAX_FOR_FINE, REGULAR, SAMPLE, REGULAR_IN_SAMPLE = 3000, 0.97, 300, 0.8


class Underlying(NamedTuple):
    """A morph's underlying letters in one word, and whether its regular allomorphs give them."""

    letters: Letters
    is_regular: bool


@dataclass(frozen=True)
class Allomorphy:
    """The rules, each morph's regular allomorphs, and the realisation of each part of each word."""

    phonology: Phonology
    rules: list[SoundRule]
    regular: dict[Sign, list[ConditionedShape]]
    realisations: dict[Attested, list[Underlying]]


def find_allomorphy(words: Sequence[Attested], letters: LetterInventory, fixed: Collection[Sign]) -> Allomorphy:
    """Learn the sound rules from the words. The `fixed` affixes, copies and infixes, are taken as they come."""
    chains = _chains(words, letters, fixed)
    phonology = _learn(chains, letters)
    _drop_weak_environments(phonology, chains)
    regular = {morph: forms for morph, forms in phonology.forms.items() if isinstance(morph, Sign)}
    is_optional = _has_exceptions(phonology, chains)
    rules = [
        _for_texts(rule, phonology, is_optional) if rule.name == "boundaries" else rule for rule in phonology.rules
    ]
    realisations = {word: _realise(chain, phonology, is_optional) for word, chain in zip(words, chains, strict=True)}
    return Allomorphy(phonology, rules, regular, realisations)


def _for_texts(rule: SoundRule, phonology: Phonology, is_optional: bool) -> SoundRule:
    remarks = ["optional, as many words go without it"] if is_optional else []
    if phonology.boundaries.sounds.noisy and phonology.boundaries.decisions[0].outcome == UNCHANGED:
        remarks.append("the first line keeps a morph of one letter from being deleted")
    return replace(rule, optional=is_optional, evidence=replace(rule.evidence, remark="; ".join(remarks)))


def _learn(chains: Sequence[Sequence[Piece]], letters: LetterInventory) -> Phonology:
    """Learn fine conditions from words that are regular, as elicited ones are, and from others only the sure ones."""
    if len(chains) <= MAX_FOR_FINE:
        phonology = learn_phonology(chains, letters)
        results = (phonology.apply([(piece.morph, piece.side) for piece in chain]) for chain in chains)
        right = sum(result == [piece.shape for piece in chain] for result, chain in zip(results, chains, strict=True))
        if right >= (REGULAR_IN_SAMPLE if phonology.abstract and len(chains) < SAMPLE else REGULAR) * len(chains):
            return phonology
    return learn_phonology(chains, letters, noisy=True)


def _chains(words: Sequence[Attested], letters: LetterInventory, fixed: Collection[Sign]) -> list[list[Piece]]:
    forms: defaultdict[Sign, Counter[str]] = defaultdict(Counter)
    pieces: defaultdict[Sign, set[str]] = defaultdict(set)
    for part in (part for word in words for part in word.parts):
        pieces[part.sign].add(part.piece)
        if part.given:
            forms[part.sign][part.headword or part.given] += 1
    for word in words:
        if not word.affixes and not word.root.given and word.root.piece == word.root.headword:
            forms[word.root.sign][word.root.piece] += 1
    # The segmentation line gives the underlying form, unless that is never seen, being another spelling or abstract.
    commonest = {sign: counts.most_common(1)[0][0] for sign, counts in forms.items()}
    given = {
        sign: letters.split(form)
        for sign, form in commonest.items()
        if form in pieces[sign] or _is_cut_short(form, pieces[sign])
    }
    return [
        [
            Piece((part.sign, part.piece), () if part.joiner == "<" else letters.split(part.piece), part.side)
            if part.sign in fixed
            else Piece(part.sign, letters.split(part.piece), part.side, given.get(part.sign))
            for part in word.parts
        ]
        for word in words
    ]


def _is_cut_short(form: str, pieces: Collection[str]) -> bool:
    return len(form) > 1 and (form[:-1] in pieces or form[1:] in pieces)


def _drop_weak_environments(phonology: Phonology, chains: Sequence[Sequence[Piece]]) -> None:
    plain = replace(phonology.boundaries.sounds, noisy=True)
    uses = Counter((piece.morph, piece.side) for chain in chains for piece in chain)
    for (morph, side), count in uses.items():
        forms = phonology.forms[morph] = [one for one in phonology.forms[morph] if plain.can_write(one.condition)]
        accuracy = ROOT_ACCURACY if side == "root" else AFFIX_ACCURACY
        if len(forms) > MAX_ALLOMORPHS or sum(form.uses for form in forms) < accuracy * count:
            phonology.forms[morph] = forms[-1:]


def _has_exceptions(phonology: Phonology, chains: Sequence[Sequence[Piece]]) -> bool:
    """Say whether many words show, as they are spelled, what the rules at boundaries would have changed."""
    changed = exceptions = 0
    for chain in chains:
        underlying = phonology.underlying([(piece.morph, piece.side) for piece in chain])
        if phonology.boundaries.apply(underlying) != underlying:
            changed += 1
            exceptions += _spell(phonology.harmony.apply(underlying)) == _spell([piece.shape for piece in chain])
    return exceptions > max(1, MAX_EXCEPTIONS * changed)


def _realise(chain: Sequence[Piece], phonology: Phonology, is_optional: bool) -> list[Underlying]:
    """Derive a word, putting in the observed piece for one morph after another until the result is right."""
    observed = [piece.shape for piece in chain]
    morphs: list[Hashable] = [piece.morph for piece in chain]
    while True:
        underlying = phonology.underlying([(morph, piece.side) for morph, piece in zip(morphs, chain, strict=True)])
        results = [phonology.surface(underlying)]
        if is_optional:
            results.append(phonology.harmony.apply(underlying))
        wrong = [
            at
            for at, piece in enumerate(chain)
            if morphs[at] == piece.morph and all(result[at] != piece.shape for result in results)
        ]
        if not wrong or _spell(observed) in map(_spell, results):
            break
        # The root comes first, since the affixes' allomorphs and harmony depend on it.
        at = min(wrong, key=lambda at: chain[at].side != "root")
        morphs[at] = observed[at]
        phonology.forms[observed[at]] = [ConditionedShape(observed[at], "", 0, {})]
    return [
        Underlying(letters, morph == piece.morph)
        for letters, morph, piece in zip(underlying, morphs, chain, strict=True)
    ]


def _spell(pieces: Sequence[Letters]) -> str:
    return "".join(map("".join, pieces))
