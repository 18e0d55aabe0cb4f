"""What a reduplicant makes of the letters that it reads."""

from __future__ import annotations

from collections.abc import Iterator

from fstkit.grammar.alphabet import END, Letters
from fstkit.grammar.forms import Addition, Copy, CopyTemplate
from fstkit.grammar.interpreter.rewriter import rewriter_for
from fstkit.grammar.patterns import matcher


def reduplicants(copy: Copy, letters: Letters, *, complete: bool = True) -> list[Letters]:
    """Return every reduplicant of `letters`, which are in the order in which the copy reads them.

    They are `complete` if no more follow.
    """
    found = [pair for template in copy.templates for pair in _matches(copy, template, letters, complete)]
    least = max((length for length, _ in found), default=0) if copy.longest else 0
    return list(dict.fromkeys(reduplicant for length, reduplicant in found if length >= least))


def _matches(copy: Copy, template: CopyTemplate, letters: Letters, complete: bool) -> Iterator[tuple[int, Letters]]:
    skippable = matcher(template.skip).lengths(letters)
    if not skippable:
        return
    letters = letters[skippable[-1] :]
    for length in matcher(template.base).lengths(letters):
        if matcher(template.then).lengths((*letters[length:], END) if complete else letters[length:]):
            for base in _altered(copy, letters[:length][::-1] if copy.backwards else letters[:length]):
                adds = list(_filled(template.add, base[::-1]))
                yield from ((length, (*lead, *base, *add)) for lead in _filled(template.lead, base) for add in adds)


def _altered(copy: Copy, base: Letters) -> list[Letters]:
    toneless = dict(copy.toneless)
    bases = [tuple(toneless.get(letter, letter) for letter in base) if toneless else base]
    for rule in copy.alter:
        bases = [outcome.tape for letters in bases for outcome in rewriter_for(rule).apply(letters)]
    return bases


def _filled(choices: tuple[Addition, ...], nearest_first: Letters) -> Iterator[Letters]:
    """Yield the choices whose sets all have a letter to echo."""
    for choice in choices:
        parts = [p if isinstance(p, str) else next((x for x in nearest_first if x in p), "") for p in choice]
        if all(parts):
            yield tuple(parts)
