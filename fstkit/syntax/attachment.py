"""Choosing heads. Every possible arc gets a score from several kinds of evidence, and the best tree wins.

1. Which classes of word attach to which in any Universal Dependencies treebank, with near heads preferred.
2. The arcs that the translation proposes.
3. What glosses say: a clitic leans on its host, and a non-finite verb seldom heads a sentence.
4. Which way this corpus's heads point.
5. A small log-linear parser that learns from the surest arcs, and rescores them all.

Punctuation takes no part here, except as a boundary between phrases.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fstkit.syntax.arrays import Flags, Floats, Ints, numbered, ragged, shares
from fstkit.syntax.decoder import best_tree
from fstkit.syntax.direct import ROOT, ProposedArc
from fstkit.syntax.glosses import NONFINITE, ParsedGloss

# Content words come before DET, and function words from there on. TOP is the head of a root.
CLASSES = ("VERB", "NOUN", "PRON", "ADJ", "ADV", "NUM", "INTJ", "DET", "ADP", "AUX", "SCONJ", "CCONJ", "PART", "TOP")
_LIKE = {"PROPN": "NOUN", "X": "NOUN", "SYM": "NOUN", "PUNCT": "PART"}
VERB, NOUN, PRON, ADJ, ADV, NUM, INTJ, DET, ADP, AUX, SCONJ, CCONJ, PART, TOP = range(len(CLASSES))

# What it costs a word of the row's class to take a head of the column's class, and to take a far one.
# fmt: off
_COSTS = np.array([
    # VERB NOUN PRON ADJ  ADV  NUM  INTJ DET  ADP  AUX  SCONJ CCONJ PART TOP  far
    [1,   2.5, 4,   4,   5,   5,   6,   7,   7,   6,   7,    8,    6,   0,   0.5],  # VERB
    [0,   2,   3,   3,   4,   4,   6,   6,   6,   4,   7,    8,    5,   3,   1],    # NOUN
    [0,   2,   3,   2,   4,   4,   6,   6,   6,   4,   7,    8,    5,   4,   1],    # PRON
    [1.5, 0,   2,   3,   4,   3,   6,   6,   6,   4,   7,    8,    5,   3,   1.5],  # ADJ
    [0,   2.5, 3,   1.5, 3,   3,   5,   6,   6,   4,   7,    8,    5,   4,   1],    # ADV
    [2,   0,   2,   3,   4,   2,   6,   6,   6,   5,   7,    8,    5,   4,   2],    # NUM
    [0,   1.5, 2,   2,   2,   3,   3,   6,   6,   4,   7,    8,    4,   4,   0.3],  # INTJ
    [2.5, 0,   2,   2,   4,   2,   6,   5,   6,   5,   7,    8,    5,   6,   2],    # DET
    [2,   0,   0,   2,   1.5, 1.5, 6,   3,   6,   6,   7,    8,    5,   7,   2],    # ADP
    [0,   2,   2,   1.5, 3,   3,   6,   5,   6,   5,   7,    8,    5,   5,   1.5],  # AUX
    [0,   2.5, 3,   2,   3,   3,   6,   6,   6,   4,   7,    8,    5,   7,   1],    # SCONJ
    [0,   1,   1.5, 1.5, 2,   2,   5,   6,   6,   4,   7,    8,    5,   7,   1],    # CCONJ
    [0,   0.5, 0.5, 1,   1,   1,   3,   4,   5,   4,   6,    7,    5,   5,   2],    # PART
])
# fmt: on

# Scores are log-odds.
_SURE_ARC, _DIRECT_ARC, _INDIRECT_ARC = 1.5, 1.0, 0.5
_CROSSING = 1.0
_CLITIC = 2.0
_NONFINITE_HEAD = 2.0
_POSSESSOR = 3.0
_PHRASE_EDGE = 1.5

_TRUSTED = 0.5
"""The repairing parser learns from the sure arcs that the first tree kept, and from its arcs above this probability."""
_EPOCHS, _LEARNING_RATE, _SHRINKAGE = 30, 0.2, 10.0


@dataclass(frozen=True)
class Dependent:
    """What the choice of heads knows about a word. `after_pause` is true if punctuation or nothing precedes it."""

    form: str
    gloss: ParsedGloss
    upos: str
    after_pause: bool
    proposed: ProposedArc | None


@dataclass(frozen=True)
class Method:
    """Which additions to the paper's method are used. All of them are, except to measure what each is worth."""

    classes: bool = True
    """Take parts of speech from the glosses, and not from links alone."""
    marking: bool = True
    """Heed clitic boundaries, case and non-finite verbs."""
    direction: bool = True
    """Learn which way heads point."""
    repair: bool = True
    """Train a parser on the sure arcs, and let it revise the others."""


@dataclass(frozen=True)
class _Cells:
    """Every word of a corpus, paired with every word of its sentence as head. As its own head, it is the root."""

    tokens: list[Dependent]
    lengths: Ints
    word: Ints
    head: Ints
    classes: Ints
    """The class of each token."""

    @property
    def side(self) -> Ints:
        """1 where the head follows the word, -1 where it precedes, and 0 for the root."""
        return np.asarray(np.sign(self.head - self.word))

    @property
    def head_class(self) -> Ints:
        return np.where(self.word == self.head, TOP, self.classes[self.head])

    @property
    def opens_phrase(self) -> Flags:
        return np.array([token.after_pause for token in self.tokens])

    @property
    def closes_phrase(self) -> Flags:
        return np.roll(self.opens_phrase, -1)

    @property
    def kinds(self) -> Ints:
        """A number for each token, the same for all forms of a word."""
        return numbered(token.gloss.kind or token.form for token in self.tokens)

    def tagged(self, tags: Set[str]) -> Flags:
        return np.array([bool(token.gloss.tags & tags) for token in self.tokens])

    def between(self, flags: Flags) -> Ints:
        """Return how many flagged tokens stand between each word and its head."""
        total = np.cumsum(flags)
        low, high = np.minimum(self.word, self.head), np.maximum(self.word, self.head)
        return np.asarray(total[np.maximum(high - 1, low)] - total[low])

    def pauses(self) -> Ints:
        """Return how many pauses stand between each word and its head."""
        total = np.cumsum(self.opens_phrase)
        return np.asarray(np.abs(total[self.word] - total[self.head]))

    def cells_of(self, heads: Iterable[int]) -> Ints:
        """Return the cell of each token with its head, which is an index into its sentence or `ROOT`."""
        chosen = np.fromiter(heads, np.int64)
        sentence, position = ragged(self.lengths)
        row = self.lengths[sentence]
        return np.asarray(np.cumsum(row) - row + np.where(chosen == ROOT, position, chosen))


def attach(sentences: Sequence[Sequence[Dependent]], method: Method) -> Iterator[list[tuple[int, float]]]:
    """Yield each sentence's tree: for each word its head, and the model's probability for that head."""
    cells = _cells(sentences)
    proposals = [token.proposed or ProposedArc(ROOT, "") for token in cells.tokens]
    proposed = cells.cells_of(arc.head for arc in proposals)
    sure = proposed[[arc.sure for arc in proposals]]

    grammar = _universal_scores(cells)
    if method.marking:
        grammar += _marking_scores(cells)
    if method.direction:
        grammar += _direction_scores(cells, sure)
    final = grammar.copy()
    final[proposed] += [_support(token.proposed) for token in cells.tokens]
    heads = _decode(cells, final)
    if method.repair:
        chosen = cells.cells_of(heads)
        final += _learn(
            cells, grammar, chosen[np.isin(chosen, sure) | (_softmax(cells.word, final)[chosen] > _TRUSTED)]
        )
        heads = _decode(cells, final)
    rated = zip(heads, _softmax(cells.word, final)[cells.cells_of(heads)].tolist(), strict=True)
    for sentence in sentences:
        yield [next(rated) for _ in sentence]


def _cells(sentences: Sequence[Sequence[Dependent]]) -> _Cells:
    tokens = [token for sentence in sentences for token in sentence]
    lengths = np.array([len(sentence) for sentence in sentences])
    sentence, position = ragged(lengths)
    word, choice = ragged(lengths[sentence])
    classes = np.array([CLASSES.index(_LIKE.get(token.upos, token.upos)) for token in tokens])
    return _Cells(tokens, lengths, word, word - position[word] + choice, classes)


def _support(arc: ProposedArc | None) -> float:
    if arc is None:
        return 0
    if arc.sure:
        return _SURE_ARC
    return _DIRECT_ARC if arc.direct else _INDIRECT_ARC


def _universal_scores(cells: _Cells) -> Floats:
    """Function words add little to a distance. Only verbs readily attach across a verb or a pause."""
    row, content = cells.classes[cells.word], cells.classes < DET
    distance = 1 + cells.between(content) + 0.3 * cells.between(~content)
    cost = _COSTS[row, cells.head_class] + _COSTS[row, -1] * np.log(distance)
    crossed = cells.between(cells.classes == VERB) + np.minimum(cells.pauses(), 2)
    return np.asarray(-cost - _CROSSING * np.where(row == VERB, 0.3, 1) * crossed)


def _marking_scores(cells: _Cells) -> Floats:
    """A light clitic takes its host as head, a non-finite verb heads no other verb, and a possessor seeks a noun."""
    leaning = np.array([_leaning(token) for token in cells.tokens])
    clitic = (leaning != 0) & ((cells.classes >= DET) | (cells.classes == PRON))
    wrong_side = leaning[cells.word] != cells.side
    past_host = wrong_side | (cells.between(leaning == 0) > 0)

    nonfinite = cells.tagged(NONFINITE) & (cells.classes == VERB)
    heads_clause = (cells.side == 0) | (cells.classes[cells.word] == VERB)
    genitive = cells.tagged({"GEN"}) & (cells.classes == NOUN)
    possessor = genitive | (cells.tagged({"GEN", "POSS"}) & (cells.classes == PRON))
    return np.asarray(
        _POSSESSOR * (possessor[cells.word] & (cells.head_class == NOUN))
        - _NONFINITE_HEAD * (nonfinite[cells.head] & heads_clause)
        - _CLITIC * clitic[cells.word] * (1.0 * wrong_side + past_host)
    )


def _leaning(token: Dependent) -> int:
    """1 for a proclitic (`DEF=`), -1 for an enclitic (`=COP`), and 0 for a free word."""
    texts = (token.form, token.gloss.text)
    return any(text.endswith(("=", "-")) for text in texts) - any(text.startswith(("=", "-")) for text in texts)


def _direction_scores(cells: _Cells, sure: Ints) -> Floats:
    """Favour the side on which sure arcs put such a word's head, and the side to which a function word keeps."""
    row, column, side = cells.classes[cells.word], cells.head_class, cells.side
    counts = np.zeros((len(CLASSES), len(CLASSES), 3))
    np.add.at(counts, (row[sure], column[sure], side[sure]), 1)
    # Which verb heads which is the translator's choice. That is better told from where verbs put their nouns.
    counts[VERB, VERB] = counts[NOUN, VERB]
    by_class = np.log((counts[..., 1] + 5) / (counts[..., -1] + 5))[row, column]

    # A word that never opens a phrase leans left, and one that never closes a phrase leans right.
    kinds = cells.kinds

    def avoidance(edge: Flags) -> Floats:
        expected = np.bincount(kinds) * edge.mean()
        return np.asarray(np.maximum(0, np.log((expected + 1) / (np.bincount(kinds, edge) + 1))))

    by_kind = (avoidance(cells.closes_phrase) - avoidance(cells.opens_phrase))[kinds] * (cells.classes >= DET)
    return np.asarray(-np.logaddexp(0, -side * (by_class + _PHRASE_EDGE * by_kind[cells.word])))


def _features(cells: _Cells) -> Iterator[NDArray[np.int32]]:
    """Number what the repairing parser sees of each cell, under each of its templates."""
    word, head, classes, kinds = cells.word, cells.head, cells.classes, cells.kinds
    row, column, side = classes[word], cells.head_class, cells.side + 1
    endings = numbered(token.gloss.morphs[-1:] for token in cells.tokens)
    before = np.where(cells.opens_phrase, TOP, np.roll(classes, 1))
    after = np.where(cells.closes_phrase, TOP, np.roll(classes, -1))
    distance = np.digitize(np.abs(head - word), [2, 3, 5, 8])
    has_nearer_rival = np.any([(column == each) & (cells.between(classes == each) > 0) for each in range(DET)], axis=0)

    def template(*parts: Ints) -> NDArray[np.int32]:
        joined = np.ravel_multi_index((side, *parts), (3, *(int(part.max()) + 1 for part in parts)))
        return np.unique(joined, return_inverse=True)[1].astype(np.int32)

    yield template(row, column, distance)
    yield template(row, column, has_nearer_rival.astype(np.int64), np.minimum(cells.pauses(), 1))
    for context in (before, after, endings):
        yield template(row, column, context[word])
        yield template(row, column, context[head])
    yield template(kinds[word], column)
    yield template(kinds[word], distance)
    yield template(row, kinds[head])


def _learn(cells: _Cells, base: Floats, trusted: Ints) -> Floats:
    """Fit corrections to `base` under which each trusted cell wins among its word's cells, by AdaGrad."""
    features = list(_features(cells))
    used = np.isin(cells.word, cells.word[trusted])
    word, offset, target = cells.word[used], base[used], np.isin(np.flatnonzero(used), trusted)
    seen = [feature[used] for feature in features]
    weights = [np.zeros(feature.max() + 1) for feature in features]
    squares = [np.ones_like(weight) for weight in weights]

    def score(columns: list[NDArray[np.int32]]) -> Floats:
        return np.asarray(sum(weight[column] for weight, column in zip(weights, columns, strict=True)))

    for _ in range(_EPOCHS):
        error = target - _softmax(word, offset + score(seen))
        for weight, square, column in zip(weights, squares, seen, strict=True):
            gradient = np.bincount(column, error, len(weight)) - _SHRINKAGE * weight
            square += gradient**2
            weight += _LEARNING_RATE * gradient / np.sqrt(square)
    return score(features)


def _softmax(word: Ints, scores: Floats) -> Floats:
    return shares(word, np.exp(scores))


def _decode(cells: _Cells, scores: Floats) -> list[int]:
    tables = np.split(scores, np.cumsum(cells.lengths**2)[:-1])
    return [head for n, table in zip(cells.lengths, tables, strict=True) for head in best_tree(table.reshape(n, n))]
