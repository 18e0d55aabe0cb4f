"""Cutting the strings beside the stems into affixes, by shortest description.

A piece costs its spelling, and the statement of which words have it. That is cheap if features tell: `-lar` is in
the plurals and nowhere else. A string that is too long recurs under many spellings, and one that is too short turns
up in words that have nothing in common. The search splits, joins and shifts pieces while the total falls.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import pairwise
from math import lgamma
from operator import and_, or_

from fstkit.draft.paradigms.cells import Features

# In nats: a letter of a new piece, a feature in the statement of its meaning, and each use of a piece.
LETTER_COST, FEATURE_COST, USE_COST = 2.5, 3.0, 0.3
# A piece that is said to be in any word costs as much as this many features.
NO_LABEL = 3
MAX_ROUNDS = 8

Piece = tuple[int, ...]
"""Letters, by their numbers."""
Cutting = tuple[Piece, ...]


def segment(strings: Sequence[Piece], features: Sequence[Features]) -> list[Cutting]:
    """Cut each word's string into pieces. Words with the same string are cut alike."""
    search = _Search(strings, features)
    for _ in range(MAX_ROUNDS):
        if not search.improve():
            break
    return [search.cuttings.get(string, ()) for string in strings]


def _choosing(some: int, among: int) -> float:
    """Return the cost of saying which `some` of `among` words are meant."""
    return lgamma(among + 2) - lgamma(some + 1) - lgamma(among - some + 1)


class Meanings:
    """The cost of picking out a set of words by their features. Sets of words are integers with a bit for each."""

    def __init__(self, features: Sequence[Features]) -> None:
        having: defaultdict[str, int] = defaultdict(int)
        for number, bundle in enumerate(features):
            for feature in sorted(bundle):
                having[feature] |= 1 << number
        self._having, self._all = dict(having), (1 << len(features)) - 1
        self.describe = cache(self._describe)

    def with_label(self, label: Features) -> int:
        return reduce(and_, (self._having[feature] for feature in label), self._all)

    def _describe(self, words: int) -> tuple[float, list[Features]]:
        """Cover the words with conjunctions of features. Return the cost, and the conjunctions."""
        cost, pool, labels = 0.0, self._all, []
        while words:
            label, covered = self._narrow(words, pool)
            cost += FEATURE_COST * (len(label) or NO_LABEL) + _choosing(
                (words & covered).bit_count(), covered.bit_count()
            )
            words, pool = words & ~covered, pool & ~covered
            labels.append(label)
        return cost, labels

    def _narrow(self, words: int, pool: int) -> tuple[Features, int]:
        """Add features to a conjunction while that makes it cheaper to say which of the pool are the words."""
        some, among = words.bit_count(), pool.bit_count()
        label: list[str] = []
        best, covered = _choosing(some, among), pool
        useful = [(feature, having) for feature, having in self._having.items() if having & words]
        while True:
            found = None
            for feature, having in useful:
                if inside := (narrowed := covered & having) & words:
                    hits, size = inside.bit_count(), narrowed.bit_count()
                    cost = FEATURE_COST * (len(label) + 1) + _choosing(hits, size)
                    if hits < some:
                        cost += _choosing(some - hits, among - size)
                    if cost < best and hits * among > some * size:
                        best, found = cost, (feature, narrowed)
            if not found:
                return frozenset(label), covered
            label.append(found[0])
            covered = found[1]


class _Search:
    def __init__(self, strings: Sequence[Piece], features: Sequence[Features]) -> None:
        distinct = list(dict.fromkeys(zip(strings, features, strict=True)))
        self._meanings = Meanings([bundle for _, bundle in distinct])
        self._words: defaultdict[Piece, int] = defaultdict(int)
        for number, (string, _) in enumerate(distinct):
            self._words[string] |= 1 << number
        self.cuttings: dict[Piece, Cutting] = {string: (string,) for string in self._words if string}
        # For each piece: the strings that have it, the words that have it.
        self._users: dict[Piece, dict[Piece, None]] = {string: {string: None} for string in self.cuttings}
        self._having = {string: self._words[string] for string in self.cuttings}

    def improve(self) -> bool:
        """Make one round of every kind of move, and say whether any helped."""
        improved = False
        for moves in (self._splits, self._extractions, self._joins, self._shifts):
            for alternatives in moves():
                savings = [self._saving(changes) for changes in alternatives]
                if savings and max(savings) > 1e-6:
                    self._make(alternatives[savings.index(max(savings))])
                    improved = True
        return improved

    def _splits(self) -> Iterator[list[dict[Piece, Cutting]]]:
        """Split a piece in two, of which one is known, or in three known ones."""
        known = self._users
        for piece in sorted(known, key=len):
            if piece in known:
                ways: list[Cutting] = []
                for at in range(1, len(piece)):
                    head, tail = piece[:at], piece[at:]
                    if head in known or tail in known:
                        ways.append((head, tail))
                    if head in known and tail not in known:
                        parts = ((tail[:to], tail[to:]) for to in range(1, len(tail)))
                        ways += [(head, middle, end) for middle, end in parts if middle in known and end in known]
                yield [self._replacing({(piece,): way}) for way in ways]

    def _extractions(self) -> Iterator[list[dict[Piece, Cutting]]]:
        """Take the same beginning or end off all the pieces that have it."""
        for at_end in (False, True):
            sharing: defaultdict[Piece, list[Piece]] = defaultdict(list)
            for piece in self._users:
                for size in range(1, len(piece)):
                    sharing[piece[-size:] if at_end else piece[:size]].append(piece)
            for part in sorted(sharing, key=lambda part: -len(part) * (len(sharing[part]) - 1)):
                size = len(part)
                splits: dict[Cutting, Cutting] = {
                    (piece,): (piece[:-size], part) if at_end else (part, piece[size:])
                    for piece in sharing[part]
                    if piece in self._users
                }
                if len(splits) > 1:
                    # Those that merely happen to begin or end so are left out, if the others share a feature.
                    words = reduce(or_, (self._having[piece] for (piece,) in splits))
                    alike = self._meanings.with_label(self._meanings.describe(words)[1][0])
                    likely = {old: new for old, new in splits.items() if not self._having[old[0]] & ~alike}
                    yield [self._replacing(splits), self._replacing(likely)]

    def _pairs(self) -> list[tuple[Piece, Piece]]:
        return list(dict.fromkeys(pair for cutting in self.cuttings.values() for pair in pairwise(cutting)))

    def _joins(self) -> Iterator[list[dict[Piece, Cutting]]]:
        """Join two neighbours, or move the cut between them, or join a piece to all its neighbours on one side."""
        for first, second in self._pairs():
            both = first + second
            cuts = [at for at in range(1, len(both)) if at != len(first)]
            ways = [(both[:at], both[at:]) for at in cuts if both[:at] in self._users or both[at:] in self._users]
            yield [self._replacing({(first, second): way}) for way in [(both,), *ways]]

    def _shifts(self) -> Iterator[list[dict[Piece, Cutting]]]:
        """Give a letter, or the whole of a piece, to all of its neighbours on one side, or take one from them."""
        for side in (0, 1):
            beside: defaultdict[Piece, list[tuple[Piece, Piece]]] = defaultdict(list)
            for pair in self._pairs():
                beside[pair[side]].append(pair)
            for pairs in beside.values():
                if len(pairs) > 1:
                    joined: dict[Cutting, Cutting] = {(a, b): (a + b,) for a, b in pairs}
                    leftwards: dict[Cutting, Cutting] = {(a, b): (a + b[:1], b[1:]) for a, b in pairs}
                    rightwards: dict[Cutting, Cutting] = {(a, b): (a[:-1], a[-1:] + b) for a, b in pairs}
                    yield [self._replacing(moves) for moves in (joined, leftwards, rightwards)]

    def _replacing(self, moves: Mapping[Cutting, Cutting]) -> dict[Piece, Cutting]:
        """Return the new cutting of each string in which some runs of pieces are replaced."""
        changes: dict[Piece, Cutting] = {}
        for old, new in moves.items():
            for string in min((self._users.get(piece, {}) for piece in old), key=len):
                cutting = changes.get(string, self.cuttings[string])
                for at in range(len(cutting) - len(old), -1, -1):
                    if cutting[at : at + len(old)] == old:
                        changes[string] = cutting = (*cutting[:at], *filter(None, new), *cutting[at + len(old) :])
        return changes

    def _saving(self, changes: Mapping[Piece, Cutting]) -> float:
        having: dict[Piece, int] = {}
        saving = 0.0
        for string, new in changes.items():
            words, old = self._words[string], self.cuttings[string]
            saving += USE_COST * words.bit_count() * (len(old) - len(new))
            # A piece's second use in a word is not paid for by the statement of which words have it.
            saving += FEATURE_COST * words.bit_count() * (len(old) - len(set(old)) - len(new) + len(set(new)))
            for piece in old:
                having[piece] = having.get(piece, self._having[piece]) & ~words
            for piece in new:
                having[piece] = having.get(piece, self._having.get(piece, 0)) | words
        for piece, words in having.items():
            saving += self._cost(piece, self._having.get(piece, 0)) - self._cost(piece, words)
        return saving

    def _cost(self, piece: Piece, words: int) -> float:
        cost, senses = self._meanings.describe(words)
        return cost + LETTER_COST * (len(piece) + 1) * len(senses)

    def _make(self, changes: Mapping[Piece, Cutting]) -> None:
        for string, new in changes.items():
            for piece in dict.fromkeys(self.cuttings[string]):
                del self._users[piece][string]
                self._having[piece] &= ~self._words[string]
                if not self._users[piece]:
                    del self._users[piece], self._having[piece]
            for piece in new:
                self._users.setdefault(piece, {})[string] = None
                self._having[piece] = self._having.get(piece, 0) | self._words[string]
            self.cuttings[string] = new
