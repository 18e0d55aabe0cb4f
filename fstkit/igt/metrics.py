"""Scores for glosses: those of Tiedemann, Nichols and Sprouse (2016), and those of the SIGMORPHON 2023 shared task.

>>> score_tags([("DEM.PL.OBL", "DEM.OBL")])
TagScores(words=1, precision=100.0, recall=66.67, accuracy=0.0)
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from fstkit.errors import InputError, Problem, bad_input
from fstkit.igt.context import word_key
from fstkit.interlinear.inventory import PLACEHOLDER, Inventory
from fstkit.interlinear.sentence import GAP, Sentence, Word

# The paper splits tags at these.
SEPARATORS = ".="
GROUPS = ("unambiguous", "ambiguous (train)", "ambiguous (test+train)", "unknown")
UNAMBIGUOUS, AMBIGUOUS_IN_TRAINING, AMBIGUOUS_WITH_TEST, UNKNOWN = GROUPS
# How often each word had each tag.
Lexicon = Mapping[str, Mapping[str, int]]


@dataclass(frozen=True)
class TagScores:
    """Percentages, or None where there was nothing to count."""

    words: int
    precision: float | None
    recall: float | None
    accuracy: float | None


@dataclass(frozen=True)
class Evaluation:
    """`word` and `morpheme` are the shared task's accuracies; the rest are the paper's Tables 2 and 4."""

    sentences: int
    word: float | None
    morpheme: float | None
    with_xx: TagScores
    without_xx: TagScores
    groups: dict[str, TagScores]


def percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 2) if whole else None


@lru_cache(1 << 16)
def common_subsequence(first: tuple[str, ...], second: tuple[str, ...]) -> int:
    """Return the length of the longest common subsequence."""
    row = [0] * (len(second) + 1)
    for item in first:
        above, row = row, [0]
        for at, other in enumerate(second):
            row.append(above[at] + 1 if item == other else max(above[at + 1], row[at]))
    return row[-1]


def score_tags(pairs: Iterable[tuple[str, str]], *, with_xx: bool = True, separators: str = SEPARATORS) -> TagScores:
    """Score (reference, predicted) tags. Without `xx`, words whose reference is only `xx` have no accuracy."""
    pattern, ignored = re.compile(f"[{re.escape(separators)}]"), ("",) if with_xx else ("", PLACEHOLDER)
    words = right = shared = references = predictions = 0
    for pair in pairs:
        reference, predicted = (tuple(part for part in pattern.split(tag) if part not in ignored) for tag in pair)
        shared += common_subsequence(reference, predicted)
        references += len(reference)
        predictions += len(predicted)
        if reference or with_xx:
            words += 1
            right += pair[0] == pair[1] if with_xx else reference == predicted
    return TagScores(words, percent(shared, predictions), percent(shared, references), percent(right, words))


def tag_lexicon(sentences: Iterable[Sentence], inventory: Inventory) -> dict[str, Counter[str]]:
    lexicon: defaultdict[str, Counter[str]] = defaultdict(Counter)
    pairs = Counter((word.form, word.gloss) for sentence in sentences for word in sentence.words if word.gloss)
    for (form, gloss), count in pairs.items():
        lexicon[word_key(form)][inventory.tag(form, gloss)] += count
    return dict(lexicon)


def group_of(form: str, reference: str, lexicon: Lexicon) -> str:
    """Return the column of the paper's Table 4 that a word belongs in."""
    seen = lexicon.get(word_key(form))
    if not seen:
        return UNKNOWN
    if len(seen) > 1:
        return AMBIGUOUS_IN_TRAINING
    return UNAMBIGUOUS if reference in seen else AMBIGUOUS_WITH_TEST


def positional_accuracy(
    gold: Sequence[Sentence], predicted: Sequence[Sentence], split: Callable[[str], list[str]]
) -> float | None:
    """Return the share of the gold lines' items that the predicted lines have in the same place."""
    right = total = 0
    for pair in zip(gold, predicted, strict=True):
        reference, guess = (split(" ".join(sentence.line("gloss"))) for sentence in pair)
        right += sum(a == b != GAP for a, b in zip(reference, guess, strict=False))
        total += sum(item != GAP for item in reference)
    return percent(right, total)


def evaluate(
    gold: Sequence[Sentence],
    predicted: Sequence[Sentence],
    inventory: Inventory,
    *,
    training: Sequence[Sentence] = (),
    separators: str = SEPARATORS,
) -> Evaluation:
    """Compare two glossings of the same sentences. `training` is needed for the breakdown by ambiguity."""
    _check_same_text(gold, predicted)
    tag = lru_cache(None)(inventory.tag)
    lexicon = tag_lexicon(training, inventory)
    groups: dict[str, list[tuple[str, str]]] = {name: [] for name in GROUPS}
    for reference, guess in zip(gold, predicted, strict=True):
        for word, other in zip_longest(reference.words, guess.words, fillvalue=Word("")):
            if word.gloss:
                right = tag(word.form, word.gloss)
                groups[group_of(word.form, right, lexicon)].append((right, tag(word.form, other.gloss)))
    pairs = [pair for group in groups.values() for pair in group]
    if not pairs:
        raise bad_input("the gold file has no glosses", "Give the linguist's file first, then the machine's.")
    return Evaluation(
        len(gold),
        positional_accuracy(gold, predicted, str.split),
        positional_accuracy(gold, predicted, lambda line: re.split(r"[ -]", line) if line else []),
        score_tags(pairs, separators=separators),
        score_tags(pairs, with_xx=False, separators=separators),
        {name: score_tags(group, separators=separators) for name, group in groups.items() if training},
    )


def _check_same_text(gold: Sequence[Sentence], predicted: Sequence[Sentence]) -> None:
    remedy = "Both files must have the same sentences in the same order."
    for reference, guess in zip(gold, predicted, strict=False):
        one, other = (re.sub(r"[\W_]", "", sentence.spaced.casefold()) for sentence in (reference, guess))
        if one and other and one != other:
            raise InputError(Problem(f"this is not the sentence at {reference.source}", remedy, guess.source))
    if len(gold) != len(predicted):
        raise bad_input(f"the gold file has {len(gold)} sentences, and the other {len(predicted)}", remedy)
