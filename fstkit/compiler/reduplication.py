"""Reduplication as a finite transducer.

No finite machine copies arbitrary text, but a lexicon has only so many word beginnings. Each beginning that decides
the reduplicant gets a path that writes the copy and then checks that the word does begin that way.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence

from fstkit.compiler.operations import Reduplicate
from fstkit.compiler.tape import ENTRY, EXIT, MAX_TAPE_ARCS, NOTHING, OPEN, STEM, Net, TooLarge, keep, write
from fstkit.grammar.alphabet import BOUNDARY, END, ROOT_END, ROOT_START, START, Letters, is_letter
from fstkit.grammar.forms import Copy
from fstkit.grammar.patterns import Matcher, States, matcher
from fstkit.graphs import reachable

Graph = dict[int, list[tuple[str, int]]]


def beginnings(
    arcs: Iterable[tuple[int, int, str]], copy: Copy, trigger: str, after_root: bool
) -> Iterator[tuple[Letters, bool]]:
    """Yield how the words built so far begin, as far as the templates look, and whether that is the whole word.

    `arcs` are the lower side of the transducer. For a suffixed copy, words are read from their end.
    """
    word = (STEM, trigger) if after_root else (trigger, END)
    opening, closing = (ROOT_START, ROOT_END) if copy.root_only else word
    forward: Graph = {}
    backward: Graph = {}
    for source, target, symbol in arcs:
        forward.setdefault(source, []).append((symbol, target))
        backward.setdefault(target, []).append((symbol, source))
    graph, (opening, closing) = (backward, (closing, opening)) if copy.suffixed else (forward, (opening, closing))
    # Only states on a path through the trigger count.
    relevant = _beyond(forward, trigger) | _beyond(backward, trigger)
    templates = [matcher(template.base + template.then) for template in copy.templates]
    pending: list[tuple[Letters, Collection[int], list[States]]]
    pending = [((), _after(graph, opening) & relevant, [Matcher.START] * len(templates))]
    while pending:
        letters, states, progress = pending.pop()
        if not any(template.can_go_on(at) for template, at in zip(templates, progress, strict=True)):
            yield letters, False
            continue
        for symbol, targets in _next_letters(graph, states, closing, relevant).items():
            if symbol == closing:
                yield letters, True
            else:
                moved = [template.step(at, symbol) for template, at in zip(templates, progress, strict=True)]
                pending.append(((*letters, symbol), targets, moved))


def _after(graph: Graph, symbol: str) -> set[int]:
    return {target for arcs in graph.values() for its_symbol, target in arcs if its_symbol == symbol}


def _beyond(graph: Graph, symbol: str) -> set[int]:
    return reachable({state: [target for _, target in arcs] for state, arcs in graph.items()}, _after(graph, symbol))


def _next_letters(graph: Graph, states: Collection[int], closing: str, relevant: set[int]) -> dict[str, set[int]]:
    found: dict[str, set[int]] = {}
    pending, seen = list(states), set(states)
    while pending:
        for symbol, target in graph.get(pending.pop(), ()):
            if symbol == closing or (symbol and is_letter(symbol) and target in relevant):
                found.setdefault(symbol, set()).add(target)
            elif target in relevant and target not in seen:
                seen.add(target)
                pending.append(target)
    return found


def copy_net(operation: Reduplicate, starts: Iterable[tuple[Letters, bool]], symbols: Sequence[str]) -> Net:
    copy = operation.copy
    skipped = [symbol for symbol in symbols if not is_letter(symbol) and not (copy.root_only and symbol == ROOT_END)]
    net = Net()
    net.path(ENTRY, first := net.state(), keep(START))
    net.loop(rest := net.state(), symbols)
    net.path(rest, EXIT, keep(END))
    net.loop(ending := net.state(), skipped)
    net.path(ending, *((rest, keep(ROOT_END)) if copy.root_only else (EXIT, keep(END))))
    checkers: dict[tuple[Letters, bool], int] = {((), False): rest, ((), True): ending}
    writers: dict[Hashable, int] = {}

    def checker(letters: Letters, complete: bool) -> int:
        """Return the state that accepts a word with this beginning."""
        for start in reversed(range(len(letters))):
            if (letters[start:], complete) not in checkers:
                net.loop(state := net.state(), skipped)
                net.path(state, checkers[letters[start + 1 :], complete], keep(letters[start]))
                checkers[letters[start:], complete] = state
        return checkers[letters, complete]

    for letters, complete in starts:
        reduplicants = copy.reduplicants(letters, complete=complete)
        for added in _pieces(operation, reduplicants):
            state = first
            for symbol in added:
                if (state, symbol) not in writers:
                    net.path(state, writers.setdefault((state, symbol), net.state()), write(symbol))
                state = writers[state, symbol]
            if copy.root_only:
                net.path(state, state := net.state(), ())
                net.loop(state, [symbol for symbol in symbols if symbol != ROOT_START])
            net.path(state, checker(letters, complete), keep(ROOT_START) if copy.root_only else ())
        if len(net.arcs) > MAX_TAPE_ARCS:
            raise TooLarge
    return net.mirrored() if copy.suffixed else net


def _pieces(operation: Reduplicate, reduplicants: list[Letters]) -> list[tuple[str, ...]]:
    """Return what to write for each reduplicant, backwards if it is suffixed."""
    if operation.close == NOTHING:
        return [] if reduplicants else [()]
    if operation.copy.suffixed:
        return [(OPEN, *[BOUNDARY] * bool(r), *r, operation.close)[::-1] for r in reduplicants]
    return [(OPEN, *r, operation.close, *[BOUNDARY] * bool(r)) for r in reduplicants]
