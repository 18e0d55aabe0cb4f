"""Applying one rule to one word, with a record of the lines that fired, and if asked with one mistake."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from fstkit.grammar.alphabet import END, START, Letters, is_letter, is_skipped, nfc
from fstkit.grammar.model import Change, Rule
from fstkit.grammar.patterns import backwards, matcher
from fstkit.workbench.why.choices import Obstacle, shown


class Outcome(NamedTuple):
    tape: Letters
    fired: tuple[Change, ...] = ()
    mistake: Obstacle | None = None


class _Match(NamedTuple):
    line: int
    end: int
    output: Letters


class Rewriter:
    """A right-to-left rule reads the word backwards, with its patterns turned round."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._step = -1 if rule.direction == "right-to-left" else 1
        contexts = [(backwards(change.left), change.right)[:: self._step] for change in rule.changes]
        self._contexts = [(matcher(behind), matcher(ahead)) for behind, ahead in contexts]
        self._by_first: dict[str, list[tuple[int, Letters, Letters]]] = {}
        for line, change in enumerate(rule.changes):
            for spelling, output in change.outputs.items():
                target = spelling[:: self._step]
                self._by_first.setdefault("".join(target[:1]), []).append((line, target, output[:: self._step]))

    def apply(self, tape: Letters, *, mistakes: bool = False) -> Iterator[Outcome]:
        """Yield each result. With `mistakes`, also those of skipping or misapplying a line at one place."""
        word = tape[:: self._step]
        pending = [(0, False, Outcome(()))]
        while pending:
            place, inserted, so_far = pending.pop()
            before = word[:place] if self.rule.direction == "simultaneous" else so_far.tape
            free = mistakes and not so_far.mistake
            insertions = [_Match(line, place, output) for line, _, output in self._by_first.get("", ())]
            for match, outcome in self._options([] if inserted else insertions, word, before, so_far, free, tape):
                if match:
                    pending.append((place, True, outcome))
                elif place == len(word):
                    yield outcome._replace(tape=outcome.tape[:: self._step])
                else:
                    matches = self._matches(word, place)
                    for used, after in self._options(
                        matches, word, before, outcome, free and not outcome.mistake, tape
                    ):
                        kept = tuple(filter(is_skipped, word[place : used.end])) if used else (word[place],)
                        still = inserted and not is_letter(word[place])
                        pending.append((used.end if used else place + 1, still, after._replace(tape=after.tape + kept)))

    def _matches(self, word: Letters, place: int) -> list[_Match]:
        if word[place] not in self._by_first:
            return []
        places = [index for index in range(place, len(word)) if is_letter(word[index])]
        return [
            _Match(line, places[len(target) - 1] + 1, output)
            for line, target, output in self._by_first[word[place]]
            if tuple(word[index] for index in places[: len(target)]) == target
        ]

    def _options(
        self, matches: list[_Match], word: Letters, before: Letters, so_far: Outcome, mistakes: bool, tape: Letters
    ) -> Iterator[tuple[_Match | None, Outcome]]:
        """Yield each match that may be used, or None for leaving the place alone."""
        right = next((match for match in matches if self._holds(match, word, before)), None)
        for match in [*matches, None]:
            is_allowed = match is right or (match is None and self.rule.optional)
            if is_allowed or mistakes:
                mistake = so_far.mistake if is_allowed else self._mistake(match, right, tape)
                output, fired = (match.output, (self.rule.changes[match.line],)) if match else ((), ())
                yield match, Outcome(so_far.tape + output, so_far.fired + fired, mistake)

    def _holds(self, match: _Match, word: Letters, before: Letters) -> bool:
        behind, ahead = self._contexts[match.line]
        return bool(ahead.lengths((*word[match.end :], END)) and behind.lengths((*before[::-1], START)))

    def skipped(self, due: Change, tape: Letters) -> Obstacle:
        cause = f"the rule `{self.rule.name}` is obligatory, and `{due.text}` applies to `{shown(tape)}`"
        return Obstacle("rule", self.rule.name, cause, (due.source,))

    def _mistake(self, used: _Match | None, right: _Match | None, tape: Letters) -> Obstacle:
        name, word = self.rule.name, shown(tape)
        lines = [self.rule.changes[match.line] for match in (right, used) if match]
        if not used:
            return self.skipped(lines[0], tape)
        cause = f"the rule `{name}` does not apply there: `{word}` lacks the environment of `{lines[0].text}`"
        if right:
            gives, not_this = (nfc("".join(match.output[:: self._step])) or "∅" for match in (right, used))
            cause = f"in `{word}` the rule `{name}` gives `{gives}` and not `{not_this}`, by its line `{lines[0].text}`"
        return Obstacle("rule", name, cause, tuple(line.source for line in lines))
