"""Building the words of a choice of morphs, a step at a time: the root, each morph in its turn, and then the rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from fstkit.errors import Source
from fstkit.grammar.alphabet import HEAD, ROOT, ROOT_END, ROOT_START, Letters, edges_of, mark, nfd
from fstkit.grammar.forms import (
    ANYWHERE,
    Allomorph,
    Copy,
    Infix,
    Process,
    RootPattern,
    Segments,
    Variant,
    radicals_of,
)
from fstkit.grammar.interpreter import tapes
from fstkit.grammar.interpreter.rewriter import Rewritten, rewriter_for
from fstkit.grammar.interpreter.selections import Choice, Layer, Selection, root_of
from fstkit.grammar.interpreter.violations import holds
from fstkit.grammar.model import Affix, Grammar, Root, Stem
from fstkit.grammar.sound_changes import Change, Rule

SILENCE = Variant(Segments(), text="∅")


class Turn(NamedTuple):
    """A morph that is to be added, and the number of its layer."""

    depth: int
    layer: Layer
    choice: Choice

    @property
    def after_root(self) -> bool:
        return self.layer.is_after_root(self.choice)


class Step(NamedTuple):
    """`kind` is `morph` or `rule`, `name` a slot or a rule, and `text` the morph or the lines that fired.

    `tape` is the word after the step. A morph's step has its `turn`, and an affix's the `variant` that it took.
    """

    kind: str
    name: str
    gloss: str
    text: str
    tape: Letters
    source: Source | None
    turn: Turn | None = None
    variant: Variant | None = None


class Draft(NamedTuple):
    """A word so far. Only a subclass of `Builder` that departs from the grammar notes a `mistake`.

    The root has the shape that `stem`, `radicals` and any `pattern` give it. `unchecked` are the roots' allomorphs
    whose environments have to hold once the word is assembled.
    """

    tape: Letters = ()
    steps: tuple[Step, ...] = ()
    fired: tuple[Change, ...] = ()
    stem: Stem = Stem((), ())
    radicals: int = 0
    pattern: RootPattern | None = None
    unchecked: tuple[tuple[Root, Allomorph], ...] = ()
    weight: float = 0.0
    mistake: Any = None

    @property
    def word(self) -> str:
        """The finished word, decomposed."""
        return nfd(tapes.spelled(self.tape))

    def then(self, step: Step) -> Draft:
        return self._replace(tape=step.tape, steps=(*self.steps, step))


class Exemption(NamedTuple):
    reason: str
    source: Source | None


Stage = Callable[[Draft], Iterable[Draft]]


class Builder:
    """Each stage takes a draft and yields all that it can become. Whether the morphs go together is not asked here."""

    def __init__(self, grammar: Grammar, selection: Selection) -> None:
        self.grammar, self.selection, self.root = grammar, selection, root_of(selection)
        self.turns = [Turn(depth, layer, choice) for depth, layer in enumerate(selection) for choice in layer.added]
        self.own_affixes = [choice.entry for choice in selection[0].added if isinstance(choice.entry, Affix)]

    def drafts(self) -> Iterator[Draft]:
        return self.built(Draft(weight=self.cost_of_preferences()), self.turns)

    def cost_of_preferences(self) -> float:
        return sum(
            weight
            for layer in self.selection
            for condition, weight in self.grammar.preferences
            if holds(condition, layer, layer.choices)
        )

    def built(self, start: Draft, turns: Sequence[Turn]) -> Iterator[Draft]:
        stages: list[Stage] = [self.choose_stem, self.place_root]
        stages += [partial(self.add, turn) for turn in turns]
        stages += [self.finish_assembly, self.check_allomorphs]
        for rule in self.grammar.rules:
            stages += [partial(self.apply_rule, rule), partial(self.copy_after, rule)]
        return _through(start, stages)

    # The root

    def due_stem(self) -> Stem:
        """Return the first stem whose glosses are all among the morphs of the root's own layer."""
        return next(
            stem
            for stem in self.root.all_stems
            if all(any(affix.is_glossed(gloss) for affix in self.own_affixes) for gloss in stem.glosses)
        )

    def choose_stem(self, draft: Draft) -> Iterator[Draft]:
        yield draft._replace(stem=self.due_stem())

    def place_root(self, draft: Draft) -> Iterator[Draft]:
        """Start from each allomorph, as it is and as each pattern would shape it, since those apply first."""
        root = self.root
        forms = (variant.form for affix in self.own_affixes for variant in affix.variants)
        patterns = list(dict.fromkeys(form for form in forms if isinstance(form, RootPattern)))
        for allomorph in draft.stem.allomorphs:
            radicals = radicals_of(allomorph.letters)
            text = allomorph.text or tapes.shown(allomorph.letters)
            if draft.stem.glosses:
                text += f" (the stem for {' and '.join(draft.stem.glosses)})"
            for pattern in [None, *(pattern for pattern in patterns if pattern.radicals == len(radicals))]:
                shaped = allomorph._replace(letters=pattern.apply(radicals)) if pattern else allomorph
                letters, noted = self._noted(root, shaped, draft._replace(radicals=len(radicals), pattern=pattern))
                tape = (ROOT_START, *letters, *map(mark, root.marks), ROOT_END)
                if self.selection[0].template.name in self.grammar.copied_heads:
                    tape = tapes.enclosed(tape, HEAD)
                turn = Turn(0, self.selection[0], self.selection[0].head)
                yield noted.then(Step("morph", ROOT, root.gloss, text, tape, root.source, turn))

    @staticmethod
    def _noted(root: Root, allomorph: Allomorph, draft: Draft) -> tuple[Letters, Draft]:
        """Count a root's weight, and put edges around an allomorph that needs an environment, to find it again."""
        draft = draft._replace(weight=draft.weight + root.weight + allomorph.weight)
        if allomorph.distribution == ANYWHERE:
            return allomorph.letters, draft
        opening, closing = edges_of(f"allomorph {len(draft.unchecked)}")
        return (opening, *allomorph.letters, closing), draft._replace(unchecked=(*draft.unchecked, (root, allomorph)))

    def misplaced(self, draft: Draft) -> list[tuple[Root, Allomorph]]:
        """Return the roots' allomorphs that the assembled word does not call for."""
        found = []
        for number, (root, allomorph) in enumerate(draft.unchecked):
            start, end = map(draft.tape.index, edges_of(f"allomorph {number}"))
            fits = partial(tapes.surrounds, before=draft.tape[:start], after=draft.tape[end:])
            own, earlier = allomorph.distribution
            if not fits(own) or any(map(fits, earlier)):
                found.append((root, allomorph))
        return found

    def check_allomorphs(self, draft: Draft) -> Iterator[Draft]:
        if not self.misplaced(draft):
            yield draft

    # The other morphs

    def add(self, turn: Turn, draft: Draft) -> Iterator[Draft]:
        entry = turn.choice.entry
        if isinstance(entry, Root):
            yield from self._incorporate(turn, entry, draft)
            return
        is_silenced = not turn.depth and draft.stem.suppletive and any(map(entry.is_glossed, draft.stem.glosses))
        for variant in [SILENCE] if is_silenced else entry.variants:
            stages: list[Stage] = [
                partial(self.edit, turn, r) for r in variant.rules_of(variant.changes, turn.after_root)
            ]
            stages.append(partial(self.choose_variant, turn, variant))
            stages += [partial(self.edit, turn, rule) for rule in variant.rules_of(variant.edits, turn.after_root)]
            stages += [partial(self.attach, turn, variant), partial(self._mark, turn, variant)]
            if entry.derives and entry.derives in self.grammar.copied_heads:
                stages.append(lambda draft: [draft._replace(tape=tapes.enclosed(draft.tape, HEAD))])
            for done in _through(draft._replace(weight=draft.weight + entry.weight + variant.weight), stages):
                gloss = self.root.gloss if entry.is_piece else entry.gloss
                yield done.then(
                    Step("morph", entry.slot, gloss, _described(variant), done.tape, entry.source, turn, variant)
                )

    def _incorporate(self, turn: Turn, root: Root, draft: Draft) -> Iterator[Draft]:
        for allomorph in root.allomorphs:
            letters, noted = self._noted(root, allomorph, draft)
            added = (*letters, *map(mark, root.marks))
            tape = tapes.joined(draft.tape, added, at_end=turn.after_root)
            slot, text = turn.layer.place(turn.choice).slot, allomorph.text or tapes.shown(letters)
            yield noted.then(Step("morph", slot, root.gloss, text, tape, root.source, turn))

    def fits(self, turn: Turn, variant: Variant, draft: Draft) -> bool:
        form = variant.form
        if isinstance(form, RootPattern):
            return not turn.depth and form.radicals == draft.radicals
        if isinstance(form, Infix):
            return tapes.first_place(form.at, draft.tape) is not None
        if isinstance(form, Copy):
            return bool(form.after) or next(tapes.copied(form, draft.tape), None) is not None
        return all(tapes.occurs(pattern, draft.tape) for pattern in variant.test)

    def choose_variant(self, turn: Turn, variant: Variant, draft: Draft) -> Iterator[Draft]:
        if self.fits(turn, variant, draft) and not any(self.fits(turn, earlier, draft) for earlier in variant.unless):
            yield draft

    def edit(self, turn: Turn, rule: Rule, draft: Draft) -> Iterator[Draft]:
        return (draft._replace(tape=outcome.tape) for outcome in rewriter_for(rule).apply(draft.tape))

    def attach(self, turn: Turn, variant: Variant, draft: Draft) -> Iterator[Draft]:
        form, tape = variant.form, draft.tape
        if isinstance(form, Segments):
            yield draft._replace(tape=self._affixed(turn, form, tape))
        elif isinstance(form, Infix):
            place = tapes.first_place(form.at, tape)
            if place is not None:
                yield draft._replace(tape=tapes.infixed(tape, place, form.letters))
        elif isinstance(form, Copy) and not form.after:
            yield from (draft._replace(tape=longer) for _, longer in tapes.copied(form, tape))
        elif isinstance(form, Copy | Process) or form == draft.pattern:
            yield draft

    def _affixed(self, turn: Turn, form: Segments, tape: Letters) -> Letters:
        """Add the half that stands on the far side of the root from its slot, and then the near half."""
        near, far = (form.suffix, form.prefix) if turn.after_root else (form.prefix, form.suffix)
        slot = turn.layer.place(turn.choice).slot
        added = (*near, *map(mark, turn.choice.entry.marks))
        if near and slot in self.grammar.copied_slots:
            opening, closing = edges_of(slot)
            added = (opening, *added, closing)
        tape = tapes.joined(tape, far, at_end=not turn.after_root, boundary=form.boundary)
        return tapes.joined(tape, added, at_end=turn.after_root, boundary=form.boundary)

    @staticmethod
    def _mark(turn: Turn, variant: Variant, draft: Draft) -> Iterator[Draft]:
        """Put the marks of a morph that is no prefix or suffix at the edge of the word, on its slot's side."""
        marks = () if isinstance(variant.form, Segments) else tuple(map(mark, turn.choice.entry.marks))
        yield draft._replace(tape=tapes.joined(draft.tape, marks, at_end=turn.after_root))

    def finish_assembly(self, draft: Draft) -> Iterator[Draft]:
        """A root has a pattern's shape only where some morph is that pattern."""
        if not draft.pattern or any(step.variant and step.variant.form == draft.pattern for step in draft.steps):
            yield draft._replace(tape=tapes.tidied(draft.tape))

    # The rules

    def exemption(self, rule: Rule) -> Exemption | None:
        """Say why a rule does not apply to this word, if it does not."""
        choices = [(layer, choice) for layer in self.selection for choice in layer.choices]
        for _, choice in choices:
            if rule.name in choice.entry.exceptions and not rule.is_implied:
                return Exemption(f"`{choice.text or choice.entry.name}` is an exception", choice.entry.source)
        for conditions, wanted in ((rule.requires, True), (rule.excludes, False)):
            for condition in conditions:
                names = {name for name in condition.names if any(layer.answers_to(c, name) for layer, c in choices)}
                if condition.holds(names) != wanted:
                    return Exemption(f"the word {'lacks' if wanted else 'has'} {condition}", condition.source)
        return None

    def rewritten(self, rule: Rule, draft: Draft) -> Iterator[Rewritten]:
        return rewriter_for(rule).apply(draft.tape)

    def apply_rule(self, rule: Rule, draft: Draft) -> Iterator[Draft]:
        if exemption := self.exemption(rule):
            would_fire = not rule.is_implied and any(found.fired for found in rewriter_for(rule).apply(draft.tape))
            step = Step("rule", rule.name, "", f"not applied: {exemption.reason}", draft.tape, exemption.source)
            yield draft.then(step) if would_fire else draft
            return
        for tape, fired, mistake in self.rewritten(rule, draft):
            after = draft._replace(fired=draft.fired + fired, mistake=draft.mistake or mistake)
            lines = "; ".join(dict.fromkeys(change.text for change in fired))
            yield after.then(Step("rule", rule.name, "", lines, tape, fired[0].source)) if fired else after

    def copy_after(self, rule: Rule, draft: Draft) -> Iterator[Draft]:
        """Make the copies that have waited for a rule, in the order in which the templates list their morphs."""
        if rule.is_implied:
            return iter([draft])
        waiting = [(step.turn, step, step.variant.form) for step in draft.steps if step.turn and step.variant]
        due = [(turn, step, form) for turn, step, form in waiting if isinstance(form, Copy) and form.after == rule.name]
        ordered = [item for item in due[::-1] if not item[0].after_root] + [item for item in due if item[0].after_root]
        return _through(draft, [partial(self._copy_late, step, copy) for _, step, copy in ordered])

    @staticmethod
    def _copy_late(added: Step, copy: Copy, draft: Draft) -> Iterator[Draft]:
        for reduplicant, tape in tapes.copied(copy, draft.tape):
            yield draft.then(Step("morph", added.name, added.gloss, tapes.shown(reduplicant), tape, added.source))


def _described(variant: Variant) -> str:
    return f"{variant.text} (drops letters)" if variant.drop else variant.text


def _through(draft: Draft, stages: Sequence[Stage]) -> Iterator[Draft]:
    """Yield all that a draft can become by passing each stage in turn."""
    pending = [iter([draft])]
    while pending:
        current = next(pending[-1], None)
        if current is None:
            pending.pop()
        elif len(pending) > len(stages):
            yield current
        else:
            pending.append(iter(stages[len(pending) - 1](current)))
