"""Learning an ordered list of `outcome / environment` lines by shortest description.

The list starts as a default. Each step puts on top the line that mends the most cases, less those that it breaks and
less what it costs to write. A line costs more than one case, so a slip never becomes one. Sets of cases are integers
with a bit for each case.
"""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from math import log
from typing import Generic, NamedTuple, TypeVar

from fstkit.draft.phonology.contexts import CLASS, TARGET, Condition, Context, Sounds, Spot, holds

Outcome = TypeVar("Outcome", bound=Hashable)

# In cases mended: what a line costs, each position that it tests, and each further letter of a set.
LINE_COST, TEST_COST, MEMBER_COST = 1.0, 0.2, 0.35
# How many times more a test costs for each step further from its place, each earlier test, and being of a class.
DISTANCE_COST, DEPTH_COST, CLASS_COST = 1.5, 0.5, 1.5
MAX_TESTS, BEAM = 4, 3
# In noisy data a case that a line breaks counts this many times, and a letter of a set costs this many times more.
NOISY_BREAK, NOISY_MEMBER = 3, 2


class Decision(NamedTuple, Generic[Outcome]):
    """A line of the list, with the numbers of the cases that it decides rightly."""

    condition: Condition
    outcome: Outcome
    cases: tuple[int, ...] = ()


def decide(decisions: Sequence[Decision[Outcome]], context: Context) -> Outcome:
    """Return the outcome of the first line that fits. The last always does."""
    return next(decision.outcome for decision in decisions if holds(decision.condition, context))


def learn_decisions(
    contexts: Sequence[Context],
    outcomes: Sequence[Outcome],
    sounds: Sounds,
    *,
    default: Outcome | None = None,
    caution: float = 1.0,
    harm: float = 1.0,
    accepts: Callable[[list[int]], bool] | None = None,
) -> list[Decision[Outcome]]:
    """Learn which outcome each context has. The default is the commonest outcome, unless it is given.

    `caution` multiplies every cost, and a case that a line breaks counts `harm` times.
    `accepts` may refuse a line, from the numbers of the cases that it would mend.
    """
    counts = Counter(outcomes)
    if default is None:
        default = counts.most_common(1)[0][0]
    with_outcome = _masks(enumerate(outcomes))
    lines: list[tuple[Condition, Outcome, int]] = [({}, default, (1 << len(outcomes)) - 1)]
    right = with_outcome.get(default, 0)
    candidates = [outcome for outcome, count in counts.most_common() if count > LINE_COST * caution]
    if sounds.noisy:
        candidates = [outcome for outcome in candidates if outcome != default]
    if candidates not in ([], [default]):
        search = _Search(contexts, sounds, caution, NOISY_BREAK if sounds.noisy else harm)
        # Gains seldom rise, so an outcome is searched again only when its last gain is the best in the queue.
        queue = [(-float(counts[outcome]), rank) for rank, outcome in enumerate(candidates)]
        while queue:
            _, rank = heapq.heappop(queue)
            outcome = candidates[rank]
            wanted = with_outcome[outcome]
            gain, condition, covered = search.best(wanted & ~right, right & ~wanted)
            if gain <= 0 or (accepts and not accepts(_members(covered & wanted & ~right))):
                continue
            if not queue or gain >= -queue[0][0]:
                lines.insert(0, (condition, outcome, covered))
                broken = covered & right & ~wanted
                right = right & ~covered | covered & wanted
                waiting = {rank, *(other for _, other in queue)}
                for other, candidate in enumerate(candidates):
                    if other not in waiting and broken & with_outcome[candidate]:
                        heapq.heappush(queue, (-float((with_outcome[candidate] & ~right).bit_count()), other))
            heapq.heappush(queue, (-gain, rank))
    decisions, decided = [], 0
    for condition, outcome, covered in lines:
        cases = covered & ~decided & with_outcome.get(outcome, 0)
        decided |= covered
        if cases or not condition:
            decisions.append(Decision(condition, outcome, tuple(_members(cases))))
    return decisions


def _masks(cases: Iterable[tuple[int, Outcome]]) -> dict[Outcome, int]:
    bits: defaultdict[Outcome, bytearray] = defaultdict(bytearray)
    for number, value in cases:
        row = bits[value]
        row.extend(bytes(number // 8 + 1 - len(row)))
        row[-1] |= 1 << number % 8
    return {value: int.from_bytes(row, "little") for value, row in bits.items()}


def _members(mask: int) -> list[int]:
    return [number for number, bit in enumerate(bin(mask)[:1:-1]) if bit == "1"]


class _Trial(NamedTuple):
    promise: float
    cost: float
    condition: Condition
    covered: int


class _Search:
    """A beam search for the condition that covers the most wanted cases and the fewest others."""

    def __init__(self, contexts: Sequence[Context], sounds: Sounds, caution: float, harm: float) -> None:
        self._harm, self._members_harm = harm, 1 if sounds.noisy else harm
        self._sounds, self._caution, self._all = sounds, caution, (1 << len(contexts)) - 1
        self._having: dict[Spot, dict[str, int]] = {}
        self._natural: dict[Spot, list[tuple[frozenset[str], int]]] = {}
        for position in sorted({position for context in contexts for position in context}):
            having = _masks((n, context[position]) for n, context in enumerate(contexts) if position in context)
            self._having[position] = having
            self._natural[position] = [
                (members, sum(mask for value, mask in having.items() if value in members))
                for members in (sounds.vowels, sounds.consonants)
                if position != CLASS
            ]

    def best(self, wanted: int, unwanted: int) -> tuple[float, Condition, int]:
        """Return the best gain, its condition, and the cases that this covers."""
        best: tuple[float, Condition, int] = (0.0, {}, 0)
        if not wanted:
            return best
        by_chance = log(wanted.bit_count() / (wanted | unwanted).bit_count())
        beam = [_Trial(0.0, LINE_COST * self._caution, {}, self._all)]
        for _ in range(MAX_TESTS):
            trials: dict[int, _Trial] = {}
            for parent in beam:
                good, bad = wanted & parent.covered, unwanted & parent.covered
                for position, values, mask, test_cost in self._tests(parent.condition, good, bad):
                    mended, cost = (good & mask).bit_count(), parent.cost + test_cost * self._caution
                    if mended - cost <= best[0]:
                        continue
                    condition, covered = {**parent.condition, position: values}, parent.covered & mask
                    if not self._sounds.can_write(condition):
                        continue
                    broken = (bad & mask).bit_count()
                    gain = mended - broken * self._harm - cost
                    if gain > best[0]:
                        best = (gain, condition, covered)
                    promise = (mended - cost) * (log(mended / (mended + broken)) - by_chance)
                    if broken and covered != parent.covered and promise > trials.get(covered, (0.0,))[0]:
                        trials[covered] = _Trial(promise, cost, condition, covered)
            beam = heapq.nlargest(BEAM, trials.values(), key=lambda trial: trial.promise)
        return best

    def _tests(self, taken: Condition, good: int, bad: int) -> Iterator[tuple[Spot, frozenset[str], int, float]]:
        """Yield the tests worth adding to a condition, each with the cases that pass it and its cost."""
        odds = good.bit_count() / max(bad.bit_count(), 1)
        for position, having in self._having.items():
            if position in taken:
                continue
            # What is far away is less likely to be the cause.
            remoteness = (
                1
                + max(abs(position.offset) - 1, 0) * DISTANCE_COST
                + (position == CLASS) * CLASS_COST
                + len(taken.keys() - {TARGET}) * DEPTH_COST
            )
            cost = 0 if position == TARGET else TEST_COST * remoteness
            for members, mask in self._natural[position]:
                yield position, members, mask, cost * 0.9
            tally = {
                value: (mended, (bad & mask).bit_count())
                for value, mask in having.items()
                if (mended := (good & mask).bit_count())
            }
            member_cost = MEMBER_COST * remoteness * (NOISY_MEMBER if self._sounds.noisy else 1)
            least = member_cost * self._caution
            choices = [
                *([value] for value in heapq.nlargest(3, tally, key=tally.__getitem__)),
                [value for value, (mended, broken) in tally.items() if mended - broken * self._members_harm > least],
                [value for value, (mended, broken) in tally.items() if mended - broken * odds > least + 1],
            ]
            for values in dict.fromkeys(map(frozenset, filter(None, choices))):
                yield position, values, sum(having[value] for value in values), cost + member_cost * (len(values) - 1)
