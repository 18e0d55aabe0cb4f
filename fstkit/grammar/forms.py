"""The ways in which a morph can change the word built so far."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from fstkit.grammar.alphabet import BOUNDARY, END, Letters
from fstkit.grammar.patterns import Pattern, matcher

Test = tuple[Pattern, ...]
"""A test holds when each of its patterns occurs in the word built so far."""


@dataclass(frozen=True)
class Segments:
    """A prefix, a suffix, both (a circumfix) or neither (a zero)."""

    prefix: Letters = ()
    suffix: Letters = ()
    boundary: str = BOUNDARY


@dataclass(frozen=True)
class Infix:
    letters: Letters
    left: Pattern
    right: Pattern


@dataclass(frozen=True)
class Melody:
    """A root-and-pattern morph: letters, and the numbers of the radicals between them."""

    parts: tuple[str | int, ...]

    @property
    def radicals(self) -> int:
        return max((part for part in self.parts if isinstance(part, int)), default=0)

    def apply(self, radicals: list[Letters]) -> Letters:
        pieces = (radicals[part - 1] if isinstance(part, int) else (part,) for part in self.parts)
        return tuple(letter for piece in pieces for letter in piece)


Addition = tuple[str | frozenset[str], ...]
"""Fixed letters, and sets that echo the nearest copied letter that belongs to them."""


@dataclass(frozen=True)
class CopyTemplate:
    """`base` is copied where `then` comes next. `lead` and `add` list the choices for before and after the copy.

    For a suffixed copy, `base` and `then` are stored backwards.
    """

    base: Pattern
    then: Pattern = ()
    lead: tuple[Addition, ...] = ((),)
    add: tuple[Addition, ...] = ((),)


@dataclass(frozen=True)
class Copy:
    """A reduplicant."""

    templates: tuple[CopyTemplate, ...]
    longest: bool = True
    suffixed: bool = False
    root_only: bool = False

    def reduplicants(self, letters: Letters, *, complete: bool = True) -> list[Letters]:
        """Return every reduplicant of a word, whose `letters` are read from the edge that is copied."""
        rest = (*letters, END) if complete else letters
        found: list[tuple[int, Letters]] = []
        for template in self.templates:
            for length in matcher(template.base).lengths(letters):
                if matcher(template.then).lengths(rest[length:]):
                    base = letters[:length][::-1] if self.suffixed else letters[:length]
                    leads, adds = _fill(template.lead, base), list(_fill(template.add, base[::-1]))
                    found += [(length, (*lead, *base, *add)) for lead in leads for add in adds]
        least = max((length for length, _ in found), default=0) if self.longest else 0
        return list(dict.fromkeys(reduplicant for length, reduplicant in found if length >= least))


def _fill(choices: tuple[Addition, ...], nearest_first: Letters) -> Iterator[Letters]:
    for choice in choices:
        parts = [p if isinstance(p, str) else next((x for x in nearest_first if x in p), "") for p in choice]
        if all(parts):
            yield tuple(parts)


Form = Segments | Infix | Melody | Copy


@dataclass(frozen=True)
class Variant:
    """One way to realise a morph. It needs `test` to hold, and every earlier allomorph in `unless` not to fit.

    `drop` is taken off the edge that the morph attaches to, where it matches.
    """

    form: Form
    test: Test = ()
    unless: tuple[Variant, ...] = ()
    drop: Pattern = ()
    text: str = ""
