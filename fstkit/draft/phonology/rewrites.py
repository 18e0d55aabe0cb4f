"""Learning a block of rewrite rules from what letters became, applying it, and writing it in the rule notation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from fstkit.draft.letter_finding import notation
from fstkit.draft.phonology.contexts import BOUNDARY_BEFORE, JOIN, TARGET, Context, Sounds, Spot
from fstkit.draft.phonology.decisions import Decision, decide, learn_decisions
from fstkit.grammar.alphabet import Letters

# In an outcome this stands for the letter itself, so that one line can insert after any letter.
ITSELF = "\n="
UNCHANGED = (ITSELF,)
BOUNDARY_REACH = 3


def edit(letter: str, output: Letters) -> Letters:
    """Describe what became of a letter."""
    if len(set(output)) > 1 and letter in output:
        at = output.index(letter)
        return (*output[:at], ITSELF, *output[at + 1 :])
    return tuple(ITSELF if new == letter else new for new in output)


def edited(letter: str, outcome: Letters) -> Letters:
    return tuple(letter if new == ITSELF else new for new in outcome)


def letter_context(pieces: Sequence[Letters], piece: int, index: int, sounds: Sounds) -> Context:
    """Describe one letter of one piece of a word."""
    before, after = sum(pieces[:piece], ()), sum(pieces[piece + 1 :], ())
    own = pieces[piece]
    context = sounds.context(before + own[:index], own[index + 1 :] + after)
    context[TARGET] = own[index]
    if before and index == 0:
        context[BOUNDARY_BEFORE] = JOIN
    for end in accumulate(map(len, pieces[piece:])):
        if end - index <= BOUNDARY_REACH and end < len(own) + len(after):
            context[Spot("boundary", end - index)] = JOIN
    return context


@dataclass(frozen=True)
class Rewrites:
    """Rule lines that apply at once, of which the first that fits a letter wins."""

    decisions: Sequence[Decision[Letters]]
    sounds: Sounds

    @classmethod
    def learn(
        cls,
        contexts: Sequence[Context],
        outputs: Sequence[Letters],
        sounds: Sounds,
        *,
        caution: float = 1.0,
        harm: float = 1.0,
        accepts: Callable[[list[int]], bool] | None = None,
    ) -> Rewrites:
        """Learn from letters in their contexts, and what each became."""
        outcomes = [edit(context[TARGET], output) for context, output in zip(contexts, outputs, strict=True)]
        *lines, _ = learn_decisions(
            contexts, outcomes, sounds, default=UNCHANGED, caution=caution, harm=harm, accepts=accepts
        )
        # A rule has to name its letters, even where the environment alone would do.
        named = [
            line._replace(condition={TARGET: frozenset(contexts[n][TARGET] for n in line.cases), **line.condition})
            for line in lines
        ]
        return cls(named, sounds)

    @cached_property
    def _targets(self) -> frozenset[str]:
        return frozenset().union(*(decision.condition[TARGET] for decision in self.decisions))

    def outputs(self, pieces: Sequence[Letters], piece: int) -> list[Letters]:
        """Return what each letter of one piece becomes."""
        decisions: list[Decision[Letters]] = [*self.decisions, Decision({}, UNCHANGED)]
        return [
            edited(letter, decide(decisions, letter_context(pieces, piece, index, self.sounds)))
            if letter in self._targets
            else (letter,)
            for index, letter in enumerate(pieces[piece])
        ]

    def apply(self, pieces: Sequence[Letters]) -> list[Letters]:
        if not self.decisions:
            return list(pieces)
        return [sum(self.outputs(pieces, piece), ()) for piece in range(len(pieces))]

    def lines(self) -> list[str]:
        return [rule_line(decision, self.sounds) for decision in self.decisions]


def rule_line(decision: Decision[Letters], sounds: Sounds) -> str:
    target = sounds.name(decision.condition[TARGET])
    output = " ".join(target if letter == ITSELF else notation(letter) for letter in decision.outcome)
    environment = sounds.environment(decision.condition)
    return f"{target} -> {output or '∅'}" + (f" / {environment}" if environment else "")
