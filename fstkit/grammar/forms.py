"""The ways in which a morph can change the word built so far, and the shapes that a root can have."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from fstkit.grammar.alphabet import BOUNDARY, CLITIC, SPACE, Letters
from fstkit.grammar.patterns import Pattern
from fstkit.grammar.sound_changes import Rule

Test = tuple[Pattern, ...]
"""A test holds when each of its patterns occurs in the word built so far."""


class Environment(NamedTuple):
    left: Pattern = ()
    right: Pattern = ()


@dataclass(frozen=True)
class Segments:
    """A prefix, a suffix, both (a circumfix) or neither (a zero)."""

    prefix: Letters = ()
    suffix: Letters = ()
    boundary: str = BOUNDARY


@dataclass(frozen=True)
class Process:
    """The form of a morph that adds no letters, and only changes the stem."""


@dataclass(frozen=True)
class Infix:
    letters: Letters
    at: Environment


@dataclass(frozen=True)
class RootPattern:
    """A root-and-pattern morph: letters, and the numbers of the radicals between them."""

    parts: tuple[str | int, ...]

    @property
    def radicals(self) -> int:
        return max((part for part in self.parts if isinstance(part, int)), default=0)

    def apply(self, radicals: list[Letters]) -> Letters:
        pieces = (radicals[part - 1] if isinstance(part, int) else (part,) for part in self.parts)
        return tuple(letter for piece in pieces for letter in piece)


def radicals_of(form: Letters) -> list[Letters]:
    """Split a root at its spaces."""
    radicals: list[Letters] = [()]
    for letter in form:
        if letter == SPACE:
            radicals.append(())
        else:
            radicals[-1] += (letter,)
    return radicals


Addition = tuple[str | frozenset[str], ...]
"""Fixed letters, and sets that echo the nearest copied letter that belongs to them."""


@dataclass(frozen=True)
class CopyTemplate:
    """`base` is copied, after all that `skip` can match, where `then` comes next.

    The three are stored backwards in a copy that reads backwards. `lead` and `add` list the choices for before and
    after the copy.
    """

    base: Pattern
    then: Pattern = ()
    skip: Pattern = ()
    lead: tuple[Addition, ...] = ((),)
    add: tuple[Addition, ...] = ((),)


@dataclass(frozen=True)
class Copy:
    """A reduplicant. It reads the morph in the slot `within`, or if that is empty the word built so far.

    It stands at an edge, or at the first place that fits `at`, and reads from there unless it reads `from_edge`. One
    that names a rule in `after` waits until that has applied, and stands next to what it reads. `toneless` pairs
    letters with their copies.
    """

    templates: tuple[CopyTemplate, ...]
    longest: bool = True
    suffixed: bool = False
    backwards: bool = False
    within: str = ""
    at: Environment | None = None
    from_edge: bool = True
    after: str = ""
    alter: tuple[Rule, ...] = ()
    toneless: tuple[tuple[str, str], ...] = ()


Form = Segments | Process | Infix | RootPattern | Copy


class Edit(NamedTuple):
    """Rules that change the word built so far, for a morph that attaches at its start and for one at its end."""

    at_start: tuple[Rule, ...]
    at_end: tuple[Rule, ...]


@dataclass(frozen=True)
class Variant:
    """One way to realise a morph.

    The `changes` of the whole morph come first. Then `test` has to hold, and no earlier allomorph in `unless` may fit.
    Then come the variant's own `edits`, the last of which takes off any letters that match `drop`, and then its form.
    """

    form: Form
    test: Test = ()
    unless: tuple[Variant, ...] = ()
    changes: tuple[Edit, ...] = ()
    edits: tuple[Edit, ...] = ()
    drop: Pattern = ()
    text: str = ""
    weight: float = 0.0

    @property
    def kind(self) -> str:
        """What an analysis calls such a morph, which decides its joiner in a gloss line."""
        form = self.form
        if not isinstance(form, Segments):
            return {Process: "change", Infix: "infix", Copy: "reduplicant", RootPattern: "pattern"}[type(form)]
        if form.prefix and form.suffix:
            return "circumfix"
        if not form.prefix and not form.suffix:
            return "zero"
        return "clitic" if form.boundary == CLITIC else "affix"

    @property
    def always_fits(self) -> bool:
        return isinstance(self.form, Segments | Process) and not self.test

    def rules_of(self, edits: tuple[Edit, ...], after_root: bool) -> list[Rule]:
        """Return the rules of some edits, for the edge that this variant attaches to."""
        at_end = after_root
        if isinstance(self.form, Segments) and (self.form.prefix or self.form.suffix):
            at_end = bool(self.form.suffix)
        return [rule for edit in edits for rule in (edit.at_end if at_end else edit.at_start)]


class Distribution(NamedTuple):
    """Where a root's allomorph stands: where its `own` environment holds, and none of the `earlier` ones."""

    own: Environment = Environment()
    earlier: tuple[Environment, ...] = ()


ANYWHERE = Distribution()


class Allomorph(NamedTuple):
    """A shape of a root."""

    letters: Letters
    distribution: Distribution = ANYWHERE
    text: str = ""
    weight: float = 0.0
