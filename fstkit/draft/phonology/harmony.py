"""Finding letters that alternate alike in several affixes, as in harmony and assimilation, and stating each once.

A column is one place in the shapes of one affix, such as the vowel of `-lar` and `-ler`. Columns that hold the same
letters are pooled. If the neighbouring sounds predict the letter, it becomes an abstract symbol with a rule.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from anyascii import anyascii

from fstkit.draft.phonology.contexts import TARGET, Context, Sounds, Spot
from fstkit.draft.phonology.decisions import Decision, decide, learn_decisions
from fstkit.draft.phonology.pieces import Chain, Side, spelled
from fstkit.draft.phonology.rewrites import rule_line
from fstkit.draft.sketch import Evidence, SoundRule
from fstkit.grammar.alphabet import Letters

# A symbol needs this many cases outside its commonest letter, in this many affixes. Its rule has to be right this
# often, and to mend this share of the cases that the commonest letter gets wrong.
MIN_CASES, MIN_AFFIXES, MIN_ACCURACY, MIN_MENDED = 5, 2, 0.85, 0.6
# Among rival rules, a case that one gets wrong counts as much as this many that it mends.
WRONG_COST = 4
# In noisy data it has to mend this share, with each line counted as this many cases that are wrong.
NOISY_MENDED, NOISY_LINE, NOISY_SLACK = 0.8, 1.0, 1.0
# A vowel may be neutral if this share of the cases after it have the less usual letter.
NEUTRAL_SHARE = 0.12
NEIGHBOURS = (Spot("letter", -1), Spot("letter", 1))


class AffixUse(NamedTuple):
    """An affix in one word."""

    word: int
    piece: int
    shape: Letters
    contexts: list[Context]


@dataclass(eq=False)
class Column:
    morph: Hashable
    at: int
    uses: list[AffixUse]

    @cached_property
    def letters(self) -> Counter[str]:
        return Counter(use.shape[self.at] for use in self.uses)


@dataclass(frozen=True)
class Archiphoneme:
    """An abstract symbol of the prefixes or the suffixes, and the lines that choose among its letters."""

    symbol: str
    side: Side
    decisions: list[Decision[str]]
    evidence: Evidence

    @property
    def letters(self) -> frozenset[str]:
        return frozenset(decision.outcome for decision in self.decisions)


@dataclass
class Harmony:
    """The abstract symbols. Those of suffixes are resolved first, from the left, and then those of prefixes."""

    sounds: Sounds
    symbols: dict[str, Archiphoneme] = field(default_factory=dict)

    def apply(self, pieces: Sequence[Letters]) -> list[Letters]:
        word = [letter for piece in pieces for letter in piece]
        places = [index for index, letter in enumerate(word) if letter in self.symbols]
        for side, order in (("suffix", places), ("prefix", places[::-1])):
            for index in order:
                symbol = self.symbols.get(word[index])
                if symbol and symbol.side == side:
                    is_vowel = symbol.decisions[-1].outcome in self.sounds.vowels
                    context = _context(tuple(word), index, symbol.side, self.sounds, is_vowel=is_vowel)
                    word[index] = decide(symbol.decisions, context)
        letters = iter(word)
        return [tuple(next(letters) for _ in piece) for piece in pieces]

    def rules(self) -> list[SoundRule]:
        rules = []
        for side, direction in (("suffix", "left-to-right"), ("prefix", "right-to-left")):
            symbols = [symbol for symbol in self.symbols.values() if symbol.side == side]
            if not symbols:
                continue
            lines = [
                rule_line(
                    Decision({TARGET: frozenset([symbol.symbol]), **line.condition}, (line.outcome,)), self.sounds
                )
                for symbol in symbols
                for line in symbol.decisions
            ]
            name = "harmony" if any(symbol.letters <= self.sounds.vowels for symbol in symbols) else "assimilation"
            name = name if side == "suffix" else f"prefix-{name}"
            rules.append(SoundRule(name, lines, direction, evidence=symbols[0].evidence))
        return rules


def find_harmony(words: Sequence[Chain], sounds: Sounds) -> tuple[Harmony, list[list[Letters]]]:
    """Find the abstract symbols. Return them, and each word's pieces as they are spelled with them."""
    if not sounds.noisy:
        sounds = replace(sounds, neutral=_neutral_vowels(_columns(words, "suffix", sounds), sounds))
    harmony = Harmony(sounds)
    abstract = [[piece.shape for piece in word] for word in words]
    sides: tuple[Side, ...] = ("suffix", "prefix")
    for side in sides:
        columns = list(_columns(words, side, sounds))
        symbols = []
        for decisions, uses in _alternations(columns, sounds):
            evidence = Evidence(len({use.word for use in uses}), spelled(words[uses[0].word]))
            symbol = Archiphoneme(_new_symbol(decisions, harmony), side, decisions, evidence)
            harmony.symbols[symbol.symbol] = symbol
            symbols.append(symbol)
        for column, symbol in _choose_symbols(columns, symbols):
            for use in column.uses:
                if use.shape[column.at] in symbol.letters:
                    shape = abstract[use.word][use.piece]
                    abstract[use.word][use.piece] = (*shape[: column.at], symbol.symbol, *shape[column.at + 1 :])
    used = {letter for word in abstract for shape in word for letter in shape}
    harmony.symbols = {name: symbol for name, symbol in harmony.symbols.items() if name in used}
    return harmony, abstract


def _neutral_vowels(columns: Iterable[Column], sounds: Sounds) -> frozenset[str]:
    """Find the vowels after which the commonest alternation depends on the vowel before them."""
    pools: defaultdict[frozenset[str], list[Column]] = defaultdict(list)
    for column in columns:
        if len(members := _usual_letters(column)) == 2 and members <= sounds.vowels:
            pools[members].append(column)
    pool = max(pools.values(), key=lambda pool: sum(len(column.uses) for column in pool), default=[])
    after: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for column in pool:
        for use in column.uses:
            nearest, further = (use.contexts[column.at].get(Spot("vowel", offset), "") for offset in (-1, -2))
            after[nearest][further][use.shape[column.at]] += 1
    neutral, decisive = set(), set()
    for vowel, by_further in after.items():
        letters = sum(by_further.values(), Counter[str]())
        wrong = letters.total() - max(letters.values())
        # Each vowel that is seen costs a case, so that chance does not pass for an explanation.
        still_wrong = sum(own.total() - max(own.values()) + 0.5 for own in by_further.values())
        if wrong >= max(MIN_CASES, NEUTRAL_SHARE * letters.total()) and still_wrong < 0.75 * wrong:
            neutral.add(vowel)
        elif wrong < NEUTRAL_SHARE * letters.total() and letters.total() >= MIN_CASES:
            decisive.add(letters.most_common(1)[0][0])
    return frozenset(neutral & sounds.vowels if len(decisive) > 1 else ())


def _context(word: Letters, index: int, side: Side, sounds: Sounds, *, is_vowel: bool) -> Context:
    """Look towards the root: from a vowel at the nearest vowels, and from a consonant at the nearest letter."""
    context = sounds.context(left=word[:index]) if side == "suffix" else sounds.context(right=word[index + 1 :])
    if is_vowel:
        return {position: letter for position, letter in context.items() if position.kind == "vowel"}
    return {position: context[position] for position in NEIGHBOURS if position in context}


def _columns(words: Sequence[Chain], side: Side, sounds: Sounds) -> Iterator[Column]:
    """Line up the shapes of each affix that have their vowels in the same places."""
    alike: defaultdict[tuple[Hashable, tuple[bool, ...]], list[AffixUse]] = defaultdict(list)
    for number, chain in enumerate(words):
        word, start = sum((piece.shape for piece in chain), ()), 0
        for place, piece in enumerate(chain):
            if piece.side == side:
                contexts = [
                    _context(word, start + index, side, sounds, is_vowel=letter in sounds.vowels)
                    for index, letter in enumerate(piece.shape)
                ]
                skeleton = tuple(letter in sounds.vowels for letter in piece.shape)
                alike[piece.morph, skeleton].append(AffixUse(number, place, piece.shape, contexts))
            start += len(piece.shape)
    for (morph, skeleton), uses in alike.items():
        for index in range(len(skeleton)):
            yield Column(morph, index, uses)


def _alternations(columns: Sequence[Column], sounds: Sounds) -> Iterator[tuple[list[Decision[str]], list[AffixUse]]]:
    """Yield the rule of each predictable set of letters, the most useful first, with the cases that show it."""
    pending = [column for column in columns if len(column.letters) > 1]
    hopeless: set[frozenset[str]] = set()
    while True:
        found = []
        for members in dict.fromkeys(_usual_letters(column) for column in pending):
            if len(members) < 2 or members in hopeless:
                continue
            pool = [column for column in pending if _mostly_among(column.letters, members)]
            if alternation := _learn_alternation(pool, sounds):
                found.append(alternation)
            else:
                hopeless.add(members)
        if not found:
            return
        best = max(found, key=lambda alternation: alternation.gain)
        yield best.decisions, best.uses
        pending = [column for column in pending if column not in best.pool and not _fits(column, best.decisions)]


class _Alternation(NamedTuple):
    gain: float
    decisions: list[Decision[str]]
    pool: Sequence[Column]
    uses: list[AffixUse]


def _usual_letters(column: Column) -> frozenset[str]:
    return frozenset(letter for letter, uses in column.letters.items() if uses >= 0.04 * len(column.uses))


def _learn_alternation(pool: Sequence[Column], sounds: Sounds) -> _Alternation | None:
    """Learn a rule for the letters of these columns, if one is short and accurate."""
    cases = [(use, column.at) for column in pool for use in column.uses]
    outcomes = [use.shape[at] for use, at in cases]
    minority = len(outcomes) - max(Counter(outcomes).values(), default=0)
    if minority < MIN_CASES or len({column.morph for column in pool}) < MIN_AFFIXES:
        return None
    contexts = [use.contexts[at] for use, at in cases]
    decisions = learn_decisions(contexts, outcomes, sounds, caution=max(1, len(cases) / 800))
    wrong = len(cases) - sum(len(decision.cases) for decision in decisions)
    if wrong > (1 - MIN_ACCURACY) * len(cases) or wrong + len(decisions) - 1 > (1 - MIN_MENDED) * minority + 1:
        return None
    if sounds.noisy and not _is_convincing(pool, decisions, wrong, minority, sounds):
        return None
    uses = [cases[number][0] for decision in decisions for number in decision.cases]
    return _Alternation(minority - WRONG_COST * wrong - len(decisions), decisions, pool, uses)


def _is_convincing(
    pool: Sequence[Column], decisions: Sequence[Decision[str]], wrong: int, minority: int, sounds: Sounds
) -> bool:
    """Say whether a rule is short and sure, holds in affixes that differ, and takes a vowel from another vowel.

    Consonants are left to allomorphs: in texts, one gloss often covers unrelated morphs, which would seem to alternate.
    """
    shapes = {Counter(use.shape for use in column.uses).most_common(1)[0][0] for column in pool}
    is_vowel = decisions[0].outcome in sounds.vowels
    sees_vowel = any(position.kind == "vowel" for decision in decisions for position in decision.condition)
    is_sure = wrong + NOISY_LINE * (len(decisions) - 1) <= (1 - NOISY_MENDED) * minority + NOISY_SLACK
    return is_sure and len(shapes) > 1 and is_vowel and sees_vowel


def _mostly_among(letters: Counter[str], members: frozenset[str]) -> bool:
    among = [letters[member] for member in members if letters[member]]
    return len(among) > 1 and sum(among) >= 0.8 * letters.total()


def _predicted(column: Column, decisions: Sequence[Decision[str]]) -> int:
    return sum(decide(decisions, use.contexts[column.at]) == use.shape[column.at] for use in column.uses)


def _fits(column: Column, decisions: Sequence[Decision[str]]) -> bool:
    return _predicted(column, decisions) >= MIN_ACCURACY * len(column.uses)


def _choose_symbols(
    columns: Sequence[Column], symbols: Sequence[Archiphoneme]
) -> Iterator[tuple[Column, Archiphoneme]]:
    """Give each column the symbol that predicts it best, if that beats a plain letter.

    Where they tie, as in an affix seen once, the letter does what it does in most of the affixes that can tell.
    """
    ties, verdicts = [], Counter[tuple[str, bool]]()
    for column in columns:
        letter, plain = column.letters.most_common(1)[0]
        scored = [
            (_predicted(column, symbol.decisions), symbol)
            for symbol in symbols
            if not symbol.letters.isdisjoint(column.letters)
        ]
        if not scored:
            continue
        right, symbol = max(scored, key=lambda pair: pair[0])
        if right == plain:
            ties.append((column, letter, symbol))
            continue
        verdicts[letter, right > plain] += 1
        if right > plain:
            yield column, symbol
    for column, letter, symbol in ties:
        if verdicts[letter, True] + 0.5 > verdicts[letter, False]:
            yield column, symbol


def _new_symbol(decisions: Sequence[Decision[str]], harmony: Harmony) -> str:
    """Name a symbol by the capital of one of its letters, with primes if all of those are taken."""
    sounds = harmony.sounds
    taken = {*sounds.vowels, *sounds.consonants, sounds.vowel_set, sounds.consonant_set, *harmony.symbols}
    letters = sorted({decision.outcome for decision in decisions})
    names = [letter.upper() if letter.upper() != letter else anyascii(letter).upper() for letter in letters]
    names = [name for name in names if name.isalpha() and len(name) == 1] or ["X"]
    marked = (name + "′" * primes for primes in count() for name in names)
    return next(name for name in marked if name not in taken)
