"""Reading and changing a word in the making: a *tape* of letters, with boundaries and marks between them."""

from __future__ import annotations

from collections.abc import Iterator

from fstkit.grammar.alphabet import BOUNDARY, CLITIC, END, START, Letters, edges_of, is_letter, nfc
from fstkit.grammar.forms import Copy, Environment
from fstkit.grammar.interpreter.copying import reduplicants
from fstkit.grammar.patterns import Matcher, Pattern, backwards, matcher


def spelled(tape: Letters) -> str:
    return "".join(filter(is_letter, tape))


def shown(tape: Letters) -> str:
    """Write a tape as rules see it: `saat<front>+lAr`."""
    visible = (x for x in tape if is_letter(x) or x in (BOUNDARY, CLITIC) or x.startswith("\t<"))
    return nfc("".join(symbol.removeprefix("\t") for symbol in visible))


def occurs(pattern: Pattern, tape: Letters) -> bool:
    search, states = matcher(pattern), Matcher.START
    for symbol in (START, *tape, END):
        states = search.search(states, symbol)
        if search.accepts(states):
            return True
    return False


def surrounds(environment: Environment, before: Letters, after: Letters) -> bool:
    """Say whether an environment holds between two stretches that run to the edges of the word."""
    left, right = matcher(backwards(environment.left)), matcher(environment.right)
    return bool(right.lengths((*after, END)) and left.lengths((*before[::-1], START)))


def first_place(environment: Environment, tape: Letters) -> int | None:
    return next((place for place in range(len(tape) + 1) if surrounds(environment, tape[:place], tape[place:])), None)


def joined(tape: Letters, added: Letters, *, at_end: bool, boundary: str = BOUNDARY) -> Letters:
    """Add symbols at an edge, with a boundary if there are letters among them."""
    joint = (boundary,) if any(map(is_letter, added)) else ()
    return tape + joint + added if at_end else added + joint + tape


def enclosed(tape: Letters, name: str) -> Letters:
    """Move the edges of this name to the edges of the word."""
    opening, closing = edges_of(name)
    return opening, *(symbol for symbol in tape if symbol not in (opening, closing)), closing


def infixed(tape: Letters, place: int, letters: Letters) -> Letters:
    """Put letters in just before the next letter after a place, with the boundaries that they lack."""
    place = next((index for index in range(place, len(tape)) if is_letter(tape[index])), len(tape))
    previous = next((x for x in reversed(tape[:place]) if is_letter(x) or x in (BOUNDARY, CLITIC)), BOUNDARY)
    before = (BOUNDARY,) if is_letter(previous) else ()
    after = (BOUNDARY,) if place < len(tape) else ()
    return tape[:place] + before + letters + after + tape[place:]


def copied(copy: Copy, tape: Letters) -> Iterator[tuple[Letters, Letters]]:
    """Yield each reduplicant of a word, and the word with it."""
    span = _span(copy, tape)
    if span is None:
        return
    start, end = span
    read = tape[start:end]
    if copy.at:
        place = first_place(copy.at, read)
        if place is None:
            return
        if not copy.from_edge:
            read = read[:place] if copy.backwards else read[place:]
    letters = tuple(filter(is_letter, read))
    for reduplicant in reduplicants(copy, letters[::-1] if copy.backwards else letters):
        if copy.at:
            assert place is not None
            yield reduplicant, tape[:start] + infixed(tape[start:end], place, reduplicant) + tape[end:]
        elif copy.after:
            whole = joined(tape[start - 1 : end + 1], reduplicant, at_end=copy.suffixed)
            yield reduplicant, tape[: start - 1] + whole + tape[end + 1 :]
        else:
            yield reduplicant, joined(tape, reduplicant, at_end=copy.suffixed)


def _span(copy: Copy, tape: Letters) -> tuple[int, int] | None:
    """Return where the stretch lies that a copy reads. Of a slot that is filled twice, it is the leftmost morph."""
    if not copy.within:
        return 0, len(tape)
    opening, closing = edges_of(copy.within)
    if opening not in tape:
        return None
    return tape.index(opening) + 1, tape.index(closing)


def tidied(tape: Letters) -> Letters:
    """Leave one boundary between letters and none at an edge, where a morph has come out empty."""
    last_letter = max((index for index, symbol in enumerate(tape) if is_letter(symbol)), default=0)
    kept, follows_letter = [], False
    for index, symbol in enumerate(tape):
        if symbol not in (BOUNDARY, CLITIC):
            kept.append(symbol)
            follows_letter |= is_letter(symbol)
        elif follows_letter and index < last_letter:
            kept.append(symbol)
            follows_letter = False
    return tuple(kept)
