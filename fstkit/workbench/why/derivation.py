"""Building a word from chosen morphs, a step at a time. It gives the words that the compiled machine gives."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from fstkit.errors import Source
from fstkit.grammar.alphabet import (
    BOUNDARY,
    CLITIC,
    END,
    ROOT_END,
    ROOT_START,
    SPACE,
    START,
    Letters,
    is_letter,
    mark,
    nfd,
)
from fstkit.grammar.forms import Copy, Infix, Melody, Segments, Variant
from fstkit.grammar.model import ROOT, Affix, Change, Grammar, Root, Stem
from fstkit.grammar.patterns import Matcher, Pattern, backwards, matcher
from fstkit.workbench.why.choices import Choice, Obstacle, Selection, shown, spelled, variant_text
from fstkit.workbench.why.rules import Rewriter

MAX_DRAFTS = 20_000
"""Optional rules and free variants multiply. The search for one word's derivation stops after this many."""

SILENCE = Variant(Segments())


class Step(NamedTuple):
    """`name` is a slot or a rule, and `text` the morph or the rule's lines. `tape` is the word after the step."""

    kind: str
    name: str
    gloss: str
    text: str
    tape: Letters
    source: Source | None


class Draft(NamedTuple):
    tape: Letters
    steps: tuple[Step, ...] = ()
    mistake: Obstacle | None = None
    fired: tuple[Change, ...] = ()

    def then(self, step: Step, mistake: Obstacle | None = None) -> Draft:
        return Draft(step.tape, (*self.steps, step), self.mistake or mistake, self.fired)


class Deriver:
    def __init__(self, grammar: Grammar) -> None:
        self._rewriters = [Rewriter(rule) for rule in grammar.rules]

    def drafts(self, selection: Selection, *, mistakes: bool = False) -> Iterator[Draft]:
        """Yield the words of a selection, whatever its constraints say; with `mistakes`, those with one mistake too."""
        built = _Builder(selection, mistakes).drafts()
        finished = (done for draft in built for done in self._rules(selection, draft, 0, mistakes))
        return islice(finished, MAX_DRAFTS)

    def draft_of(self, selection: Selection, word: str, *, mistakes: bool = False) -> Draft | None:
        """Return a way to get the decomposed `word`. The likeliest mistakes are tried first."""
        return next((d for d in self.drafts(selection, mistakes=mistakes) if nfd(spelled(d.tape)) == word), None)

    def _rules(self, selection: Selection, draft: Draft, number: int, mistakes: bool) -> Iterator[Draft]:
        if number == len(self._rewriters):
            yield draft
            return
        for after in self._rule(self._rewriters[number], selection, draft, mistakes and not draft.mistake):
            yield from self._rules(selection, after, number + 1, mistakes)

    @staticmethod
    def _rule(rewriter: Rewriter, selection: Selection, draft: Draft, mistakes: bool) -> Iterator[Draft]:
        rule = rewriter.rule
        exempt = next((choice for choice in selection.choices if rule.name in choice.entry.exceptions), None)
        if exempt:
            source = exempt.entry.source
            yield draft.then(Step("rule", rule.name, "", f"not applied: `{exempt.text}` is exempt", draft.tape, source))
            cause = f"{exempt} is an exception to the rule `{rule.name}`"
            mistake = Obstacle("rule", rule.name, cause, (source, rule.source))
            for outcome in rewriter.apply(draft.tape) if mistakes else ():
                yield from [draft._replace(tape=outcome.tape, mistake=mistake)] if outcome.fired else ()
            return
        for tape, fired, slip in rewriter.apply(draft.tape, mistakes=mistakes):
            lines = "; ".join(dict.fromkeys(change.text for change in fired))
            after = draft.then(Step("rule", rule.name, "", lines, tape, fired[0].source)) if fired else draft
            yield after._replace(tape=tape, mistake=draft.mistake or slip, fired=draft.fired + fired)
            if len(fired) > 1 and mistakes and not slip:  # leaving a rule out everywhere is one mistake
                yield draft._replace(mistake=rewriter.skipped(fired[0], draft.tape))


class _Builder:
    """Adds the morphs to the root."""

    def __init__(self, selection: Selection, mistakes: bool) -> None:
        self.selection, self.mistakes, self.root = selection, mistakes, selection.root
        self.affixes = [choice.entry for choice in selection.choices if isinstance(choice.entry, Affix)]

    def drafts(self) -> Iterator[Draft]:
        for order, misordered in self._orders():
            for stem, wrong_stem in self._stems():
                if not (misordered and wrong_stem):
                    for draft in self._from_stem(stem, order, misordered or wrong_stem):
                        yield draft._replace(tape=_tidy(draft.tape))

    def _orders(self) -> Iterator[tuple[list[Choice], Obstacle | None]]:
        """A copy or infix in the wrong turn is no mere change of places, so it shows only here."""
        order, positions = self.selection.added, self.selection.template.positions
        for turn in range(len(order) - 1) if self.mistakes else ():
            first, second = order[turn : turn + 2]
            if all(isinstance(c.entry, Affix) and not _only_adds(c.entry) for c in (first, second)):
                one, two = (self.selection.slot(choice) for choice in (first, second))
                cause = f"{first} is added to the word before {second}: the slot `{one}` is inside `{two}`"
                sources = positions[first.position].source, positions[second.position].source
                yield (
                    [*order[:turn], second, first, *order[turn + 2 :]],
                    Obstacle("order", f"{one} {two}", cause, sources),
                )
        yield order, None

    def _stems(self) -> Iterator[tuple[Stem, Obstacle | None]]:
        root = self.root.entry
        assert isinstance(root, Root)
        stems = [*root.stems, Stem((), root.form)]
        due = next(s for s in stems if all(any(a.is_glossed(gloss) for a in self.affixes) for gloss in s.glosses))
        yield due, None
        for stem in stems if self.mistakes else ():
            if stem is not due:
                if due.glosses:
                    cause = f"with {' and '.join(due.glosses)}, {self.root} has the listed form `{shown(due.form)}`"
                else:
                    cause = f"{self.root} has the form `{shown(stem.form)}` only with {' and '.join(stem.glosses)}"
                yield stem, Obstacle("stem", root.name, cause, (root.source,))

    def _from_stem(self, stem: Stem, order: list[Choice], mistake: Obstacle | None) -> Iterator[Draft]:
        root, radicals = self.root.entry, radicals_of(stem.form)
        marks = tuple(map(mark, root.marks))
        text = shown(stem.form) + (f" (the stem for {' and '.join(stem.glosses)})" if stem.glosses else "")
        plain = Draft((), (), mistake).then(
            Step("morph", ROOT, root.gloss, text, (ROOT_START, *stem.form, *marks, ROOT_END), root.source)
        )
        forms = (variant.form for affix in self.affixes for variant in affix.variants)
        melodies = dict.fromkeys(form for form in forms if isinstance(form, Melody) and form.radicals == len(radicals))
        for melody in [None, *melodies]:
            start = plain._replace(tape=(ROOT_START, *melody.apply(radicals), *marks, ROOT_END)) if melody else plain
            for draft in self._add(start, order, stem, melody):
                patterns = [step._replace(tape=start.tape) for step in draft.steps if step.kind == "pattern"]
                if bool(patterns) == bool(melody):
                    rest = [step for step in draft.steps[1:] if step.kind != "pattern"]
                    yield draft._replace(steps=(draft.steps[0], *patterns, *rest))

    def _add(self, draft: Draft, order: Sequence[Choice], stem: Stem, melody: Melody | None) -> Iterator[Draft]:
        if not order:
            yield draft
            return
        choice, entry = order[0], order[0].entry
        at_end, marks = choice.position > self.root.position, tuple(map(mark, entry.marks))
        mistakes = self.mistakes and not draft.mistake
        for variant, wrong in self._variants(choice, draft.tape, stem, mistakes):
            if isinstance(variant.form, Melody) and variant.form != melody:
                continue
            kind = "pattern" if isinstance(variant.form, Melody) else "morph"
            for tape, slip in _attach(choice, variant, draft.tape, marks, at_end, mistakes and not wrong):
                step = Step(kind, self.selection.slot(choice), entry.gloss, _described(variant), tape, entry.source)
                yield from self._add(draft.then(step, wrong or slip), order[1:], stem, melody)

    def _variants(
        self, choice: Choice, tape: Letters, stem: Stem, mistakes: bool
    ) -> Iterator[tuple[Variant, Obstacle | None]]:
        entry = choice.entry
        if isinstance(entry, Root):
            is_after = choice.position > self.root.position
            yield Variant(Segments(suffix=entry.form) if is_after else Segments(prefix=entry.form)), None
            return
        assert isinstance(entry, Affix)
        if stem.suppletive and any(map(entry.is_glossed, stem.glosses)):
            yield SILENCE, None
            return
        radicals = len(radicals_of(stem.form))
        for variant in entry.variants:
            blocker = next((earlier for earlier in variant.unless if _fits(earlier, tape, radicals)), None)
            if not blocker and _fits(variant, tape, radicals):
                yield variant, None
            elif mistakes and isinstance(variant.form, Segments):
                cause = f"the allomorph `{variant.text}` of {entry.gloss} does not fit `{shown(tape)}`"
                if blocker:
                    cause = f"with `{shown(tape)}`, {entry.gloss} is `{blocker.text}`, which blocks `{variant.text}`"
                yield variant, Obstacle("allomorph", entry.gloss, cause, (entry.source,))


def radicals_of(form: Letters) -> list[Letters]:
    radicals: list[Letters] = [()]
    for letter in form:
        radicals = [*radicals, ()] if letter == SPACE else [*radicals[:-1], (*radicals[-1], letter)]
    return radicals


def _only_adds(affix: Affix) -> bool:
    return all(isinstance(variant.form, Segments | Melody) for variant in affix.variants)


def _described(variant: Variant) -> str:
    text = variant.text if variant.test else variant_text(variant)
    return f"{text} (drops letters)" if variant.drop else text


def _fits(variant: Variant, tape: Letters, radicals: int) -> bool:
    form = variant.form
    if isinstance(form, Melody):
        return form.radicals == radicals
    if isinstance(form, Infix):
        return _infix_place(form, tape) is not None
    if isinstance(form, Copy):
        return bool(_copies(form, tape))
    return all(_occurs(pattern, tape) for pattern in variant.test)


def _occurs(pattern: Pattern, tape: Letters) -> bool:
    search, states = matcher(pattern), Matcher.START
    return any(search.accepts(states := search.search(states, symbol)) for symbol in (START, *tape, END))


def _infix_place(infix: Infix, tape: Letters) -> int | None:
    left, right = matcher(backwards(infix.left)), matcher(infix.right)
    places = range(len(tape) + 1)
    return next((p for p in places if right.lengths((*tape[p:], END)) and left.lengths((*tape[:p][::-1], START))), None)


def _copies(copy: Copy, tape: Letters) -> list[Letters]:
    letters = tuple(filter(is_letter, tape[tape.index(ROOT_START) : tape.index(ROOT_END)] if copy.root_only else tape))
    return copy.reduplicants(letters[::-1] if copy.suffixed else letters)


def _attach(
    choice: Choice, variant: Variant, tape: Letters, marks: Letters, at_end: bool, mistakes: bool
) -> Iterator[tuple[Letters, Obstacle | None]]:
    form = variant.form
    if isinstance(form, Segments):
        near, far = (form.suffix, form.prefix) if at_end else (form.prefix, form.suffix)
        for base, mistake in _dropped(
            choice, variant, tape, bool(form.suffix) or (at_end and not form.prefix), mistakes
        ):
            base = _join(base, far, form.boundary, not at_end)
            yield _join(base, near + marks, form.boundary, at_end), mistake
        return
    results: Iterator[tuple[Letters, Obstacle | None]] = iter([(tape, None)])
    if isinstance(form, Infix):
        results = _infixed(choice, form, tape, mistakes)
    elif isinstance(form, Copy):
        results = _copied(choice, form, tape, mistakes)
    yield from ((_join(result, marks, BOUNDARY, at_end), mistake) for result, mistake in results)


def _join(tape: Letters, added: Letters, boundary: str, at_end: bool) -> Letters:
    joint = (boundary,) * any(map(is_letter, added))
    return tape + joint + added if at_end else added + joint + tape


def _dropped(
    choice: Choice, variant: Variant, tape: Letters, at_end: bool, mistakes: bool
) -> Iterator[tuple[Letters, Obstacle | None]]:
    size = len(variant.drop)
    places = [index for index, symbol in enumerate(tape) if is_letter(symbol)] if size else []
    edge = places[-size:] if at_end else places[:size]
    if (
        not size
        or len(edge) < size
        or any(tape[i] not in item.symbols for i, item in zip(edge, variant.drop, strict=True))
    ):
        yield tape, None
        return
    yield tuple(symbol for index, symbol in enumerate(tape) if index not in edge), None
    if mistakes:
        cause = f"{choice} drops `{shown(tuple(tape[index] for index in edge))}` from `{shown(tape)}`"
        yield tape, Obstacle("allomorph", choice.entry.gloss, cause, (choice.entry.source,))


def _infixed(choice: Choice, infix: Infix, tape: Letters, mistakes: bool) -> Iterator[tuple[Letters, Obstacle | None]]:
    def at(place: int) -> Letters:
        place += sum(1 for _ in takewhile(lambda symbol: not is_letter(symbol), tape[place:]))
        last = next((s for s in tape[:place][::-1] if is_letter(s) or s in (BOUNDARY, CLITIC)), BOUNDARY)
        before, after = (BOUNDARY,) * is_letter(last), (BOUNDARY,) * (place < len(tape))
        return tape[:place] + before + infix.letters + after + tape[place:]

    due = _infix_place(infix, tape)
    assert due is not None
    yield at(due), None
    cause = f"the infix {choice} goes to the first place in `{shown(tape)}` that fits its `at`: `{shown(at(due))}`"
    for other in {at(place) for place in range(len(tape) + 1)} - {at(due)} if mistakes else ():
        yield other, Obstacle("infix", choice.entry.gloss, cause, (choice.entry.source,))


def _copied(choice: Choice, copy: Copy, tape: Letters, mistakes: bool) -> Iterator[tuple[Letters, Obstacle | None]]:
    due = _copies(copy, tape)
    yield from ((_join(tape, letters, BOUNDARY, copy.suffixed), None) for letters in due)
    for letters in _copies(replace(copy, longest=False, root_only=False), tape) if mistakes else ():
        if letters not in due:
            limit = "stops at the root's edge" if copy.root_only else "takes the longest match"
            cause = f"the copy for {choice.entry.gloss} {limit}: `{shown(due[0])}` and not `{shown(letters)}`"
            mistake = Obstacle("copy", choice.entry.gloss, cause, (choice.entry.source,))
            yield _join(tape, letters, BOUNDARY, copy.suffixed), mistake


def _tidy(tape: Letters) -> Letters:
    """Leave one boundary between letters and none at an edge, where a morph has come out empty."""
    last_letter = max((index for index, symbol in enumerate(tape) if is_letter(symbol)), default=0)
    kept, is_open = [], False
    for index, symbol in enumerate(tape):
        if symbol not in (BOUNDARY, CLITIC):
            kept.append(symbol)
            is_open |= is_letter(symbol)
        elif is_open and index < last_letter:
            kept.append(symbol)
            is_open = False
    return tuple(kept)
