"""Having the interpreter say what is wrong with a reading, and what that costs."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from itertools import islice

from fstkit.grammar.alphabet import nfc
from fstkit.grammar.interpreter.building import Builder, Draft, Turn
from fstkit.grammar.interpreter.selections import Selection
from fstkit.grammar.interpreter.violations import violations
from fstkit.grammar.model import Affix, Grammar
from fstkit.workbench.phrases import quoted
from fstkit.workbench.why.arrangement import displacement, faults_of
from fstkit.workbench.why.likelihoods import (
    FAULT_COSTS,
    FURTHER_EMPTY_SLOT,
    FURTHER_OUT_OF_ORDER,
    LEAST_FAULT,
    SIGHTED_CHANGE,
    UNSEEN_CULPRIT,
    UNVERIFIED,
    UNVERIFIED_CHANGE,
    Likelihoods,
)
from fstkit.workbench.why.mistakes import MAX_MISTAKEN_DRAFTS, draft_of, drafts, mistake_in
from fstkit.workbench.why.near_search import Found
from fstkit.workbench.why.obstacles import Diagnosis, Explanation, Obstacle
from fstkit.workbench.why.readings import NOWHERE, Reading
from fstkit.workbench.why.violation_texts import obstacles_of

MAX_BUILT, MAX_MISTAKEN = 150, 20
"""For how many readings of a word the interpreter builds the morphs, and for how many it tries mistakes."""
SHOWN_FORMS = 20


class Judge:
    """Judges the readings of one decomposed word."""

    def __init__(self, grammar: Grammar, likelihoods: Likelihoods, word: str) -> None:
        self._grammar, self._likelihoods, self._word = grammar, likelihoods, word
        self._conditional_rules = [rule for rule in grammar.rules if rule.requires or rule.excludes]
        self._seen: set[Hashable] = set()
        self._makes_word: dict[Hashable, bool] = {}
        self._built = self._mistaken = 0

    @property
    def is_spent(self) -> bool:
        return self._built >= MAX_BUILT

    def is_new(self, reading: Reading) -> bool:
        """Say whether these morphs come for the first time, and not again with other boundaries."""
        key = tuple((part.depth, part.choice.position, id(part.choice.entry)) for part in reading.parts)
        key += tuple((0, 0, id(template)) for template in reading.templates)
        is_new = key not in self._seen or any(part.is_unknown for part in reading.parts)
        self._seen.add(key)
        return is_new

    def allows(self, reading: Reading) -> bool:
        """Say whether the grammar would have the word by this reading."""
        selection = reading.selection
        if any(violations(self._grammar, selection)):
            return False
        # Many readings differ only in their templates and classes, which the building of the word does not see.
        builder, root = Builder(self._grammar, selection), reading.root
        exempt = tuple(bool(builder.exemption(rule)) for rule in self._conditional_rules)
        key = root.allomorphs, root.marks, exempt, tuple(id(part.choice.entry) for part in reading.parts[1:])
        if key not in self._makes_word:
            self._built += 1
            self._makes_word[key] = draft_of(self._grammar, selection, self._word) is not None
        return self._makes_word[key]

    def diagnose(self, found: Found, ceiling: float) -> Diagnosis | None:
        """Return what stands in the way of a reading with a listed root, unless it costs more than the ceiling."""
        reading, selection = found.reading, found.reading.selection
        misplaced = list(faults_of(reading))
        obstacles = obstacles_of(self._grammar, selection)
        if any(obstacle.kind == "unreached slot" for obstacle in obstacles):
            misplaced = [obstacle for obstacle in misplaced if obstacle.kind != "order"]
        obstacles += misplaced
        cost = verified_cost(found) + self._cost_of_all(obstacles, reading)
        is_partly_unknown = any(part.is_unknown for part in reading.parts)
        if cost > ceiling or (is_partly_unknown and len(obstacles) > 1):
            return None
        self._built += 1
        if misplaced:
            cost += FURTHER_OUT_OF_ORDER * max(displacement(reading) - 1, 0)
            if not self._builds_as_written(reading, selection) and not self._has_same_letters(reading, selection):
                cost += UNVERIFIED + UNVERIFIED_CHANGE * _changes(reading)
        elif not draft_of(self._grammar, selection, self._word):
            if cost + LEAST_FAULT > ceiling or self._mistaken >= MAX_MISTAKEN:
                return None
            self._mistaken += 1
            obstacles.append(mistake_in(self._grammar, selection, self._word) or self._other_form(selection))
            cost += FAULT_COSTS[obstacles[-1].kind]
            if obstacles[-1].kind == "form":
                cost += UNVERIFIED_CHANGE * _changes(reading)
        if not obstacles:
            return None
        explanation = Explanation(reading.segmentation, reading.gloss, tuple(obstacles))
        return Diagnosis(cost, explanation, () if is_partly_unknown else selection)

    def _cost_of_all(self, obstacles: list[Obstacle], reading: Reading) -> float:
        empty = [obstacle for obstacle in obstacles if obstacle.kind == "empty slot"]
        others = [obstacle for obstacle in obstacles if obstacle.kind != "empty slot"]
        return sum(self._cost(obstacle, reading) for obstacle in empty[:1] + others) + FURTHER_EMPTY_SLOT * len(
            empty[1:]
        )

    def _cost(self, obstacle: Obstacle, reading: Reading) -> float:
        if obstacle.kind == "unknown morph":
            return self._likelihoods.of_unknown_morph(len(self._grammar.alphabet.split(obstacle.subject)))
        seen = {part.choice.position for part in reading.parts if part.depth == obstacle.depth and part.sightings}
        is_unseen = obstacle.kind in ("class", "template") and seen.isdisjoint(obstacle.culprits)
        return self._likelihoods.of_fault(obstacle.kind) + (UNSEEN_CULPRIT if is_unseen else 0.0)

    def _builds_as_written(self, reading: Reading, selection: Selection) -> bool:
        """Say whether the morphs make the word if they are added in the order in which it has them."""
        turns = [Turn(part.depth, selection[part.depth], part.choice) for part in reading.parts[1:]]
        built = islice(Builder(self._grammar, selection).built(Draft(), turns), MAX_MISTAKEN_DRAFTS)
        return any(draft.word == self._word for draft in built)

    def _has_same_letters(self, reading: Reading, selection: Selection) -> bool:
        """Say whether the morphs, in their right order, make a word of the same letters."""
        if any(part.choice.position == NOWHERE for part in reading.parts):
            return False
        built = islice(drafts(self._grammar, selection), MAX_MISTAKEN_DRAFTS)
        return any(sorted(draft.word) == sorted(self._word) for draft in built)

    def _other_form(self, selection: Selection) -> Obstacle:
        words = quoted((nfc(draft.word) for draft in islice(drafts(self._grammar, selection), SHOWN_FORMS)), "or")
        cause = f"these morphs make {words}" if words else "no allomorph, infix place or copy of these morphs fits"
        sources = tuple(choice.entry.source for layer in selection for choice in layer.choices)
        return Obstacle("form", "", cause, sources)


def verified_cost(found: Found) -> float:
    """Return the cost of a reading's morphs. A change that the rules do make is no surprise, and costs nothing."""
    return found.cost - SIGHTED_CHANGE * _changes(found.reading)


def with_own_pieces(reading: Reading) -> Reading:
    """Give a new root the pieces that its reading has."""
    entries = (part.choice.entry for part in reading.parts)
    pieces = tuple(entry for entry in entries if isinstance(entry, Affix) and entry.is_piece)
    return reading.with_root(replace(reading.root, pieces=pieces)) if pieces else reading


def _changes(reading: Reading) -> int:
    return sum(sighting.changes for part in reading.parts for sighting in part.sightings)
