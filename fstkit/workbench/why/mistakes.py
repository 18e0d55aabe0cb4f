"""The interpreter with one mistake allowed: a wrong allomorph, stem, copy or place, or a rule out of turn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise

from fstkit.grammar.alphabet import Letters, nfc
from fstkit.grammar.forms import Copy, Infix, RootPattern, Segments, Variant
from fstkit.grammar.interpreter import tapes
from fstkit.grammar.interpreter.building import Builder, Draft, Turn
from fstkit.grammar.interpreter.rewriter import Match, Rewriter, Rewritten, rewriter_for
from fstkit.grammar.interpreter.selections import Selection
from fstkit.grammar.interpreter.tapes import shown
from fstkit.grammar.model import Affix, Grammar, Stem
from fstkit.grammar.sound_changes import Change, Rule
from fstkit.workbench.why.obstacles import Obstacle

MAX_DRAFTS = 20_000
"""Optional rules and free variants multiply. The search for one word's derivation stops after this many."""
MAX_MISTAKEN_DRAFTS = 500


def drafts(grammar: Grammar, selection: Selection, *, mistakes: bool = False) -> Iterator[Draft]:
    """Yield the words of a selection, whatever its constraints say. With `mistakes`, yield those with one too."""
    return islice((FallibleBuilder if mistakes else Builder)(grammar, selection).drafts(), MAX_DRAFTS)


def draft_of(grammar: Grammar, selection: Selection, word: str) -> Draft | None:
    """Return a way to get the decomposed `word`."""
    return next((draft for draft in drafts(grammar, selection) if draft.word == word), None)


def mistake_in(grammar: Grammar, selection: Selection, word: str) -> Obstacle | None:
    """Return one mistake that would give the decomposed `word`. The likeliest are tried first."""
    tried = islice(FallibleBuilder(grammar, selection, aim=word).drafts(), MAX_MISTAKEN_DRAFTS)
    return next((draft.mistake for draft in tried if draft.word == word), None)


class FallibleBuilder(Builder):
    """Each stage yields what the grammar gives, and then, for a draft without a mistake, what one mistake would.

    A rule's mistake is not followed up if it leads away from the word that is the `aim`.
    """

    def __init__(self, grammar: Grammar, selection: Selection, *, aim: str = "") -> None:
        super().__init__(grammar, selection)
        self._aim = Counter(aim)

    def drafts(self) -> Iterator[Draft]:
        """Try a copy or infix in the wrong turn too: that is no mere change of places, so it shows only here."""
        for number, (first, second) in enumerate(pairwise(self.turns)):
            if _reshapes(first) and _reshapes(second):
                one, two = first.layer.place(first.choice), second.layer.place(second.choice)
                cause = f"{first.choice} is added to the word before {second.choice}: "
                cause += f"the slot `{one.slot}` is inside `{two.slot}`"
                mistake = Obstacle("order", f"{one.slot} {two.slot}", cause, (one.source, two.source))
                swapped = [*self.turns[:number], second, first, *self.turns[number + 2 :]]
                yield from self.built(Draft(mistake=mistake), swapped)
        yield from super().drafts()

    def choose_stem(self, draft: Draft) -> Iterator[Draft]:
        yield from super().choose_stem(draft)
        if draft.mistake:
            return
        due, head = self.due_stem(), self.selection[0].head
        for stem in self.root.all_stems:
            if stem == due:
                continue
            if due.glosses:
                cause = f"with {' and '.join(due.glosses)}, {head} has the listed form {_forms(due)}"
            else:
                cause = f"{head} has the form {_forms(stem)} only with {' and '.join(stem.glosses)}"
            yield draft._replace(stem=stem, mistake=Obstacle("stem", self.root.name, cause, (self.root.source,)))

    def check_allomorphs(self, draft: Draft) -> Iterator[Draft]:
        misplaced = self.misplaced(draft)
        if not misplaced:
            yield draft
        elif len(misplaced) == 1 and not draft.mistake:
            root, allomorph = misplaced[0]
            cause = (
                f"`{shown(draft.tape)}` does not call for the allomorph `{shown(allomorph.letters)}` of `{root.name}`"
            )
            yield draft._replace(mistake=Obstacle("allomorph", root.name, cause, (root.source,)))

    def choose_variant(self, turn: Turn, variant: Variant, draft: Draft) -> Iterator[Draft]:
        allowed = list(super().choose_variant(turn, variant, draft))
        yield from allowed
        if allowed or draft.mistake or not isinstance(variant.form, Segments):
            return
        entry, word = turn.choice.entry, shown(draft.tape)
        cause = f"the allomorph `{variant.text}` of {entry.gloss} does not fit `{word}`"
        if blocker := next((earlier for earlier in variant.unless if self.fits(turn, earlier, draft)), None):
            cause = f"with `{word}`, {entry.gloss} is `{blocker.text}`, which blocks `{variant.text}`"
        yield draft._replace(mistake=Obstacle("allomorph", entry.gloss, cause, (entry.source,)))

    def edit(self, turn: Turn, rule: Rule, draft: Draft) -> Iterator[Draft]:
        edited = list(super().edit(turn, rule, draft))
        yield from edited
        if draft.mistake or rule.is_implied or draft in edited:
            return
        entry, word, due = turn.choice.entry, shown(draft.tape), shown(edited[0].tape)
        if rule.changes[0].text:
            kind, cause = "change", f"{turn.choice} changes `{word}` to `{due}`"
        else:
            kind, cause = "allomorph", f"{turn.choice} drops letters from `{word}`, which leaves `{due}`"
        yield draft._replace(mistake=Obstacle(kind, entry.gloss, cause, (entry.source,)))

    def attach(self, turn: Turn, variant: Variant, draft: Draft) -> Iterator[Draft]:
        due = list(super().attach(turn, variant, draft))
        yield from due
        if draft.mistake or not due:
            return
        form, entry = variant.form, turn.choice.entry
        if isinstance(form, Infix):
            cause = f"the infix {turn.choice} goes to the first place in `{shown(draft.tape)}` that fits its `at`: "
            mistake = Obstacle("infix", entry.gloss, f"{cause}`{shown(due[0].tape)}`", (entry.source,))
            others = (tapes.infixed(draft.tape, place, form.letters) for place in range(len(draft.tape) + 1))
            yield from (draft._replace(tape=t, mistake=mistake) for t in dict.fromkeys(others) if t != due[0].tape)
        elif isinstance(form, Copy) and not form.after:
            right = [letters for letters, _ in tapes.copied(form, draft.tape)]
            limit = "stops at the root's edge" if form.within else "takes the longest match"
            for letters, tape in tapes.copied(replace(form, longest=False, within=""), draft.tape):
                if letters not in right:
                    cause = f"the copy for {entry.gloss} {limit}: `{shown(right[0])}` and not `{shown(letters)}`"
                    yield draft._replace(tape=tape, mistake=Obstacle("copy", entry.gloss, cause, (entry.source,)))

    def rewritten(self, rule: Rule, draft: Draft) -> Iterator[Rewritten]:
        if draft.mistake or rule.is_implied:
            yield from super().rewritten(rule, draft)
            return
        rewriter = _fallible(rule)
        allowed = max(self._distance(due.tape) for due in super().rewritten(rule, draft))
        for outcome in rewriter.apply(draft.tape):
            if self._distance(outcome.tape) <= allowed:
                yield outcome
            if len(outcome.fired) > 1 and not outcome.mistake:  # leaving a rule out everywhere is one mistake
                yield Rewritten(draft.tape, mistake=rewriter.skipped(outcome.fired[0], draft.tape))

    def _distance(self, tape: Letters) -> int:
        """Count the characters that a tape has and the aim lacks, or the other way round."""
        if not self._aim:
            return 0
        characters = Counter(tapes.spelled(tape))
        return (characters - self._aim).total() + (self._aim - characters).total()

    def apply_rule(self, rule: Rule, draft: Draft) -> Iterator[Draft]:
        yield from super().apply_rule(rule, draft)
        exemption = self.exemption(rule)
        if exemption and not draft.mistake and not rule.is_implied:
            cause = f"the rule `{rule.name}` does not apply, since {exemption.reason}"
            mistake = Obstacle("rule", rule.name, cause, (exemption.source, rule.source))
            for outcome in rewriter_for(rule).apply(draft.tape):
                if outcome.fired:
                    yield draft._replace(tape=outcome.tape, mistake=mistake)


class _FallibleRewriter(Rewriter):
    def outcomes(
        self, matches: list[Match], due: Match | None, so_far: Rewritten, tape: Letters
    ) -> Iterator[tuple[Match | None, Rewritten]]:
        """Also skip the line that is due here, or use one whose environment does not hold."""
        if not so_far.mistake:
            for match in matches:
                if match is not due:
                    yield match, self.written(match, so_far)._replace(mistake=self._misapplied(match, due, tape))
        yield from super().outcomes(matches, due, so_far, tape)
        if due and not so_far.mistake and not self.rule.optional:
            yield None, so_far._replace(mistake=self.skipped(self.rule.changes[due.line], tape))

    def skipped(self, due: Change, tape: Letters) -> Obstacle:
        cause = f"the rule `{self.rule.name}` is obligatory, and `{due.text}` applies to `{shown(tape)}`"
        return Obstacle("rule", self.rule.name, cause, (due.source,))

    def _misapplied(self, used: Match, due: Match | None, tape: Letters) -> Obstacle:
        name, word = self.rule.name, shown(tape)
        lines = [self.rule.changes[match.line] for match in (due, used) if match]
        cause = f"the rule `{name}` does not apply there: `{word}` lacks the environment of `{lines[0].text}`"
        if due:
            gives, not_this = (nfc("".join(match.output[:: self.step])) or "∅" for match in (due, used))
            cause = f"in `{word}` the rule `{name}` gives `{gives}` and not `{not_this}`, by its line `{lines[0].text}`"
        return Obstacle("rule", name, cause, tuple(line.source for line in lines))


@lru_cache(maxsize=1024)
def _fallible(rule: Rule) -> _FallibleRewriter:
    return _FallibleRewriter(rule)


def _reshapes(turn: Turn) -> bool:
    entry = turn.choice.entry
    return isinstance(entry, Affix) and not all(isinstance(v.form, Segments | RootPattern) for v in entry.variants)


def _forms(stem: Stem) -> str:
    return " or ".join(f"`{shown(allomorph.letters)}`" for allomorph in stem.allomorphs)
