"""Putting invented roots and nouns into pairs, so that a model learns to copy what it has never seen."""

from __future__ import annotations

import random
from collections.abc import Collection, Iterator, Sequence

from fstkit.analyzer.open_classes import Member, members
from fstkit.analyzer.phonotactics import Phonotactics
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.machine import Machine
from fstkit.machine.symbols import LETTER
from generator.training_pairs import Pair, parts

SHARE = 0.3
TRIES = 4
ENOUGH_MORPHS = 200
KEPT = 2
"""The letters at the end of an imported transducer's root that stay, since they may decide its endings."""


def invent(grammar: LanguageLike, pairs: Sequence[Pair], *, share: float = SHARE, seed: int = 0) -> list[Pair]:
    """Return the pairs, with one morph of an open class replaced by an invented one in up to `share` of them.

    An invented word that the grammar can already read is not used, since the model should read it the same way.
    """
    language = open_language(grammar)
    dice = random.Random(seed)
    inventor = _Inventor(language, dice) if language.has_grammar else _Respeller(language.machine, pairs, dice)
    tried = ((index, next(inventor.tries(pair), None)) for index, pair in enumerate(pairs) if dice.random() < share)
    made = {index: pair for index, pair in tried if pair}
    known = language.machine.analyze_many(pair.word for pair in made.values())
    new = {index: pair for (index, pair), analyses in zip(made.items(), known, strict=True) if not analyses}
    return [new.get(index, pair) for index, pair in enumerate(pairs)]


def _sounds(spellings: Sequence[tuple[str, Sequence[str]]]) -> Phonotactics:
    """Learn runs of three letters, or of two from a few morphs, where three would give only those morphs again."""
    return Phonotactics(spellings, 2 if len(spellings) >= ENOUGH_MORPHS else 1)


class _Inventor:
    """The guesser spells the new word, so the grammar's rules apply to it."""

    def __init__(self, language: Language, dice: random.Random) -> None:
        self._machine, self._dice = language.guesser, dice
        listed = members(language.grammar)
        self._taken = {"".join(member.letters) for member in listed}
        self._models: dict[str, list[Member]] = {}
        for member in listed:
            self._models.setdefault(member.key, []).append(member)
        self._phonotactics = {
            key: _sounds([(m.label, m.letters) for m in found]) for key, found in self._models.items()
        }

    def tries(self, pair: Pair) -> Iterator[Pair]:
        machine = self._machine
        wanted = machine.renderings.symbols(pair.ids)
        places = list(self._open_places(wanted))
        if not places:
            return
        for _ in range(TRIES):
            start, end, key = self._dice.choice(places)
            label = self._dice.choice(self._models[key]).label
            spelled = "".join(self._phonotactics[key].invent(label, self._dice))
            if spelled not in self._taken:
                guess = machine.renderings.symbols(f"{spelled}[{label}]")
                if paths := machine.steps.spell([*wanted[:start], *guess, *wanted[end:]]):
                    path = self._dice.choice(sorted(paths, key=lambda path: path.text))
                    yield Pair.of(machine.lexicon.decode(path.text, path.events))

    def _open_places(self, wanted: Sequence[Collection[int]]) -> Iterator[tuple[int, int, str]]:
        start = 0
        for end, numbers in enumerate(wanted, 1):
            symbol = self._machine.lexicon.symbols[min(numbers, default=0)]
            if symbol.role != LETTER and symbol.morph:
                if symbol.morph.place in self._models:
                    yield start, end, symbol.morph.place
                start = end


class _Respeller:
    """For an imported transducer: the root's beginning is replaced on both sides, where the word has it unchanged."""

    def __init__(self, machine: Machine, pairs: Sequence[Pair], dice: random.Random) -> None:
        self._machine, self._dice, self._letters = machine, dice, machine.orthography.split
        roots = dict.fromkeys(map(self._root, pairs))
        self._phonotactics = _sounds([("", self._letters(root)) for root in roots])

    def _root(self, pair: Pair) -> str:
        return next((text for text, is_tag in parts(self._machine, pair) if not is_tag), "")

    def tries(self, pair: Pair) -> Iterator[Pair]:
        word, root = nfd(pair.word), self._root(pair)
        old = "".join(self._letters(root)[:-KEPT])
        if not old or word.count(old) != 1:
            return
        for _ in range(TRIES):
            if new := "".join(self._phonotactics.invent("", self._dice)[:-KEPT]):
                changed = nfc(new + nfd(root).removeprefix(old))
                tags = "".join(changed if text == root else text for text, _ in parts(self._machine, pair))
                yield Pair(nfc(word.replace(old, new)), tags, tags, tags)
