"""`why`: the derivations of a word, or the likeliest reasons that it has none."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice, takewhile
from math import inf
from operator import eq
from typing import NamedTuple

from fstkit.errors import bad_input
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.grammar.interpreter.building import Draft, Step
from fstkit.grammar.interpreter.selections import Layer
from fstkit.grammar.model import Entry, Grammar
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.analysis import Analysis, Morph, gloss_line
from fstkit.orthography.orthography import START
from fstkit.workbench.phrases import counted, quoted
from fstkit.workbench.suggestions import Suggestion, suggest, typed_form, unquoted
from fstkit.workbench.why.mistakes import draft_of, drafts
from fstkit.workbench.why.obstacles import COSTS, Obstacle, choice_at, kind_of
from fstkit.workbench.why.readings import NOWHERE, PER_CHANGE, PER_MORPH, Reader, Reading
from fstkit.workbench.why.retracing import Retracer
from fstkit.workbench.why.violation_texts import obstacles_of

MAX_SEARCH_STEPS = 6000
MAX_READINGS = 150
TRIED_SELECTIONS = 8
MARGIN = 0.45
"""Explanations that cost this much more than the best are left out."""
UNVERIFIED_CHANGE = 0.2
UNSEEN_CULPRIT = 0.12
SHORT_WORD = 2.0
"""Divided by a word's length, this is added to each typo: nearly any short string is one letter from a word."""


class Derivation(NamedTuple):
    """A compiled grammar has analyses without `steps`."""

    analysis: Analysis
    steps: tuple[Step, ...] = ()


class Explanation(NamedTuple):
    """A near analysis, what forbids it, and the words that the grammar has `instead`."""

    segmentation: str
    gloss: str
    obstacles: tuple[Obstacle, ...]
    instead: tuple[Analysis, ...] = ()


@dataclass(frozen=True)
class Why:
    """A word has `derivations` or else `explanations`, best first. `gave_up` says that the search was cut short."""

    word: str
    derivations: tuple[Derivation, ...] = ()
    explanations: tuple[Explanation, ...] = ()
    gave_up: bool = False


class _Candidate(NamedTuple):
    cost: float
    explanation: Explanation
    selection: Layer | None = None


def why(grammar: LanguageLike, word: str, *, limit: int = 3) -> Why:
    """Return a word's derivations, or at most `limit` explanations of why it has none."""
    language = open_language(grammar)
    word = nfc(unquoted(language.machine, word))
    if not (typed := typed_form(language.machine, word)):
        raise bad_input("the word is empty", "Give a word to explain.")
    explainer = explainer_of(language) if language.has_grammar else None
    if analyses := language.machine.analyze(word):
        built = [explainer.derive(analysis) if explainer else None for analysis in analyses]
        return Why(word, tuple(Derivation(a, d.steps if d else ()) for a, d in zip(analyses, built, strict=True)))
    if stray := _stray_letters(language, typed):
        return Why(word, explanations=(stray,))
    candidates = _typos(language, typed, 1)
    gave_up = bool(explainer and not explainer.search(typed, candidates))
    if min((candidate.cost for candidate in candidates), default=inf) > _typo_cost(typed, 2, 1):
        candidates += _typos(language, typed, 2)
    candidates.sort(key=lambda candidate: candidate.cost)
    distinct: dict[object, _Candidate] = {}
    for candidate in candidates:
        if candidate.cost <= candidates[0].cost + MARGIN:
            distinct.setdefault(frozenset(obstacle[:2] for obstacle in candidate.explanation.obstacles), candidate)
    found = [explainer.repaired(c) if explainer else c.explanation for c in islice(distinct.values(), limit)]
    return Why(word, explanations=tuple(found or [_dead_end(language, typed)]), gave_up=gave_up)


def _stray_letters(language: Language, typed: str) -> Explanation | None:
    machine = language.machine
    known = {*machine.letters, *machine.automaton.characters, *"".join(text for text, _ in machine.spelling)}
    letters = (
        language.grammar.alphabet.split(typed) if language.has_grammar else language.machine.orthography.split(typed)
    )
    strays = [nfc(letter) for letter in letters if letter not in known and not known.issuperset(letter)]
    if not strays:
        return None
    codes = " ".join(f"U+{ord(character):04X}" for character in strays[0])
    cause = f"`{strays[0]}` ({codes}) is not among the grammar's letters"
    cause += f", nor {quoted(others, 'or')}" if (others := [x for x in strays if x != strays[0]]) else ""
    bare = "".join(letter for letter in letters if nfc(letter) not in strays)  # as for a word typed with its hyphens
    near = (suggest(language, typed, limit=5) if len(strays) < 3 else []) or suggest(language, bare, edits=0)
    return Explanation("", "", (Obstacle("unknown letter", strays[0], cause),), tuple(s.analysis for s in near))


def _dead_end(language: Language, typed: str) -> Explanation:
    size = next(
        (size for size in range(len(typed)) if not language.machine.acceptor.read(START, typed[: size + 1])), None
    )
    cause = "this is only the start of a word" if size is None else f"no word starts with `{nfc(typed[: size + 1])}`"
    return Explanation("", "", (Obstacle("unknown word", nfc(typed), cause),))


def _typo_cost(typed: str, edits: int, morphs: int) -> float:
    return edits * (COSTS["typo"] + SHORT_WORD / len(typed)) + PER_MORPH * morphs


def _typos(language: Language, typed: str, edits: int) -> list[_Candidate]:
    near = [found for found in suggest(language, typed, limit=5, edits=edits) if found.edits == edits]
    if not near:
        return []
    best = near[0].analysis
    cost = _typo_cost(typed, edits, sum(bool(morph.surface) for morph in best.morphs))
    obstacle = _typo(language, typed, near[0])
    return [_Candidate(cost, Explanation(best.segmentation, best.gloss, (obstacle,), tuple(s.analysis for s in near)))]


def _typo(language: Language, typed: str, near: Suggestion) -> Obstacle:
    have, want = language.machine.orthography.split(typed), language.machine.orthography.split(nfd(near.word))
    start = _shared(have, want)
    tail = _shared(have[start:][::-1], want[start:][::-1])
    wrong, right = (nfc("".join(letters[start : len(letters) - tail])) for letters in (have, want))
    change = (
        f"`{wrong}` stands for `{right}`"
        if wrong and right
        else f"`{wrong or right}` is {'extra' if wrong else 'missing'}"
    )
    cause = f"the word is {counted(near.edits, 'letter')} from `{near.word}`" + f": {change}" * (near.edits == 1)
    morphs, offset = [morph for morph in near.analysis.morphs if morph.surface], len(nfc("".join(want[:start])))
    if near.edits == 1 and "".join(morph.surface for morph in morphs) == near.word:
        while len(morphs) > 1 and offset >= len(morphs[0].surface):
            offset -= len(morphs.pop(0).surface)
        return Obstacle("typo", wrong, f"{cause} at `{morphs[0].surface}` ({morphs[0].gloss})", (morphs[0].source,))
    return Obstacle("typo", wrong, cause)


def _shared(one: list[str], other: list[str]) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, one, other)))


@lru_cache(maxsize=2)
def explainer_of(language: Language) -> Explainer:
    return Explainer(language, language.grammar)


class Explainer:
    def __init__(self, language: Language, grammar: Grammar) -> None:
        self._language, self._grammar = language, grammar
        self._reader: Reader | None = None
        self._retracer = Retracer(grammar, language.machine)

    def derive(self, analysis: Analysis) -> Draft | None:
        return self._retracer.draft(analysis)

    def search(self, typed: str, candidates: list[_Candidate]) -> bool:
        """Add the readings that can compete with `candidates`. Return whether all of them were looked at."""
        self._reader = self._reader or Reader(self._grammar)
        best, judged = min((candidate.cost for candidate in candidates), default=inf), 0
        for step, (bound, reading) in enumerate(self._reader.readings(typed)):
            if bound > best + MARGIN:
                break
            if step > MAX_SEARCH_STEPS or judged > MAX_READINGS:
                return bound > best
            if reading:
                judged += 1
                candidates += (found := list(self._judged(self._reader, reading, typed, best + MARGIN)))
                best = min([best, *(candidate.cost for candidate in found)])
        return True

    def _judged(self, reader: Reader, reading: Reading, typed: str, bound: float) -> Iterator[_Candidate]:
        if reading.unknown and len(reading.placed) == 1:
            cause = f"`{nfc(typed)}` is no root, and no known morphs make up a likely part of it"
            yield _Candidate(reading.cost, Explanation("", "", (Obstacle("unknown word", nfc(typed), cause),)))
            return
        shown = {placed.position for placed in reading.placed}

        def cost_of(obstacles: list[Obstacle]) -> float:
            blamed = (o for o in obstacles if o.kind == "class" and not shown.issuperset(o.culprits))
            return sum(COSTS[obstacle.kind] for obstacle in obstacles) + UNSEEN_CULPRIT * len(list(blamed))

        found = ((selection, obstacles_of(self._grammar, (selection,))) for selection in reader.selections(reading))
        ranked = sorted(found, key=lambda pair: (cost_of(pair[1]), len(pair[0].choices)))
        changes = sum(placed.piece.changes for placed in reading.placed)
        for selection, obstacles in ranked[:TRIED_SELECTIONS]:
            cost = reading.cost + cost_of(obstacles)
            if cost > bound:
                break
            if faults := list(reader.faults(reading, selection)):
                cost += UNVERIFIED_CHANGE * changes + sum(COSTS[o.kind] for o in faults if o.kind == "circumfix")
            elif draft_of(self._grammar, (selection,), typed):
                cost -= PER_CHANGE * changes
            elif cost + COSTS["rule"] <= bound:
                draft = draft_of(self._grammar, (selection,), typed, mistakes=True)
                faults = [draft.mistake if draft and draft.mistake else self._other_form(selection)]
                cost += COSTS[faults[0].kind]
            else:
                continue
            if faults or obstacles:
                explanation = Explanation(reading.segmentation, _gloss(reading, selection), (*obstacles, *faults))
                yield _Candidate(cost, explanation, None if reading.unknown else selection)

    def _other_form(self, selection: Layer) -> Obstacle:
        words = quoted((nfc(draft.word) for draft in islice(drafts(self._grammar, (selection,)), 20)), "or")
        cause = f"these morphs make {words}" if words else "no allomorph, infix place or copy of these morphs fits"
        return Obstacle("form", "", cause, tuple(choice.entry.source for choice in selection.choices))

    def repaired(self, candidate: _Candidate) -> Explanation:
        """Add the words of the same morphs, or else those that differ least from them in one culprit."""
        selection, explanation = candidate.selection, candidate.explanation
        if not selection:
            return explanation
        found = list(self._words(selection))
        culprits = dict.fromkeys(index for obstacle in explanation.obstacles for index in obstacle.culprits)
        for index in () if found else culprits:
            found += next(filter(None, (list(self._words(other)) for other in self._changed(selection, index))), [])
        return explanation._replace(instead=tuple({analysis.word: analysis for analysis in found}.values())[:6])

    def _changed(self, selection: Layer, index: int) -> Iterator[Layer]:
        position = selection.template.positions[index]
        old = next((choice.entry.gloss for choice in selection.choices if choice.position == index), "")

        def likeness(entry: Entry | None) -> float:
            if entry is position.default:
                return 0.9 if old else 0.0
            assert entry
            shared = set(entry.gloss.split(".")) & set(old.split("."))
            return len(shared) + SequenceMatcher(None, old, entry.gloss).ratio() / 2

        entries = [*self._grammar.slots.get(position.slot, ()), *[position.default] * position.optional]
        return (
            selection.with_choice(index, choice_at(index, entry) if entry else None)
            for entry in sorted(entries, key=likeness, reverse=True)
        )

    def _words(self, selection: Layer) -> Iterator[Analysis]:
        """Yield a selection's words, as the machine itself analyses them."""
        if obstacles_of(self._grammar, (selection,)):
            return
        glosses = [choice.entry.gloss for choice in selection.choices]
        words = dict.fromkeys(nfc(draft.word) for draft in islice(drafts(self._grammar, (selection,)), 6))
        for analyses in self._language.machine.analyze_many(words):
            same = (analysis for analysis in analyses if [morph.gloss for morph in analysis.morphs] == glosses)
            yield from islice(same, 1)


def _gloss(reading: Reading, selection: Layer) -> str:
    """Write the gloss line with the morphs that are out of order where the word has them."""
    morphs = {
        choice.position: Morph("", "", choice.entry.gloss, kind=kind_of(choice.entry)) for choice in selection.choices
    }
    morphs[selection.head.position] = Morph("", "", selection.head.entry.gloss, kind="root")
    if not reading.faults:
        return gloss_line(morphs.values())
    written = []
    for piece, position, _ in reading.placed:
        if position == NOWHERE:
            written.append(Morph("", "", piece.entries[0].gloss if piece.entries else "?"))
        elif position in morphs:
            written.append(morphs.pop(position))
    middle = selection.head.position
    before, after = ([m for at, m in morphs.items() if (at < middle) == side] for side in (True, False))
    return gloss_line([*before, *written, *after])
