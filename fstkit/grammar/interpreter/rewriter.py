"""Applying one rule to one word, with a record of the lines that fired."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from fstkit.grammar.alphabet import BOUNDARY, CLITIC, END, START, Letters, is_letter, is_skipped
from fstkit.grammar.patterns import backwards, matcher
from fstkit.grammar.sound_changes import Change, Rule


class Rewritten(NamedTuple):
    """Only a subclass that departs from the rule notes a `mistake`."""

    tape: Letters
    fired: tuple[Change, ...] = ()
    mistake: Any = None


class Match(NamedTuple):
    """A line whose left side is there, up to `end`, whatever its environment."""

    line: int
    end: int
    output: Letters


class Rewriter:
    """Goes through a word from the left. A right-to-left rule reads it backwards, with its patterns turned round."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.step = -1 if rule.direction == "right-to-left" else 1
        contexts = [(backwards(change.left), change.right)[:: self.step] for change in rule.changes]
        self._contexts = [[matcher(pattern, rule.within_morph) for pattern in pair] for pair in contexts]
        self._by_first: dict[str, list[tuple[int, Letters, Letters]]] = {}
        for line, change in enumerate(rule.changes):
            for spelling, output in change.outputs.items():
                target = spelling[:: self.step]
                self._by_first.setdefault("".join(target[:1]), []).append((line, target, output[:: self.step]))

    def apply(self, tape: Letters) -> Iterator[Rewritten]:
        """Yield each result: one, unless the rule is optional."""
        if "" not in self._by_first and self._by_first.keys().isdisjoint(tape):
            yield Rewritten(tape)
            return
        word = tape[:: self.step]
        pending = [(0, False, Rewritten(()))]  # the place, whether this gap has had its insertion, and the output
        while pending:
            place, has_inserted, so_far = pending.pop()
            insertions = (
                [] if has_inserted else [Match(line, place, out) for line, _, out in self._by_first.get("", ())]
            )
            due = self._first_that_fits(insertions, word, place, so_far)
            for used, outcome in self.outcomes(insertions, due, so_far, tape):
                if used or due:
                    pending.append((place, True, outcome))
                elif place == len(word):
                    yield outcome._replace(tape=outcome.tape[:: self.step])
                else:
                    is_same_gap = has_inserted and is_skipped(word[place])
                    pending += [(end, is_same_gap, after) for end, after in self._replace(word, place, outcome, tape)]

    def outcomes(
        self, matches: list[Match], due: Match | None, so_far: Rewritten, tape: Letters
    ) -> Iterator[tuple[Match | None, Rewritten]]:
        """Yield the match to use at one place, or None for leaving it alone, each with the output that follows."""
        if due:
            yield due, self.written(due, so_far)
        if not due or self.rule.optional:
            yield None, so_far

    def written(self, match: Match, so_far: Rewritten) -> Rewritten:
        return so_far._replace(tape=so_far.tape + match.output, fired=(*so_far.fired, self.rule.changes[match.line]))

    def _replace(self, word: Letters, place: int, so_far: Rewritten, tape: Letters) -> Iterator[tuple[int, Rewritten]]:
        """Yield each way past one place. Boundaries and marks inside a match end up after its output."""
        matches = self._matches(word, place)
        for used, outcome in self.outcomes(matches, self._first_that_fits(matches, word, place, so_far), so_far, tape):
            kept = tuple(filter(is_skipped, word[place : used.end])) if used else (word[place],)
            yield used.end if used else place + 1, outcome._replace(tape=outcome.tape + kept)

    def _matches(self, word: Letters, place: int) -> list[Match]:
        if word[place] not in self._by_first:
            return []
        places = [index for index in range(place, len(word)) if is_letter(word[index])]
        found = [
            Match(line, places[len(target) - 1] + 1, output)
            for line, target, output in self._by_first[word[place]]
            if tuple(word[index] for index in places[: len(target)]) == target
        ]
        barriers = {BOUNDARY, CLITIC} if self.rule.within_morph else set()
        return [match for match in found if barriers.isdisjoint(word[place : match.end])]

    def _first_that_fits(self, matches: list[Match], word: Letters, place: int, so_far: Rewritten) -> Match | None:
        before = word[:place] if self.rule.direction == "simultaneous" else so_far.tape
        for match in matches:
            behind, ahead = self._contexts[match.line]
            if ahead.lengths((*word[match.end :], END)) and behind.lengths((*before[::-1], START)):
                return match
        return None


@lru_cache(maxsize=1024)
def rewriter_for(rule: Rule) -> Rewriter:
    return Rewriter(rule)
