"""Listing the words of one root, with only some of the affixes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator

from fstkit.errors import bad_input
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.machine import Machine
from fstkit.machine.steps import FINISH, Stretch
from fstkit.machine.symbols import LETTER, MORPH, ROOT, RootRecord

MAX_FORMS = 20_000
MAX_STEPS = 100 * MAX_FORMS


def roots_named(machine: Machine, name: str) -> list[RootRecord]:
    """Find roots by headword, with or without a homonym number, or else by gloss."""
    roots, name = machine.lexicon.roots.values(), nfc(" ".join(name.split()))
    found = [root for root in roots if name in (root.headword, root.headword + root.homonym)]
    return sorted(found or (root for root in roots if root.gloss == name), key=lambda root: root.order)


def forms_of(
    machine: Machine, root: RootRecord, allowed: Callable[[Morph], bool], incorporated: Collection[str] = ()
) -> Iterator[Analysis]:
    """Yield the root's words in which every other morph is `allowed`. Only `incorporated` headwords join it.

    No loop of an imported transducer is gone round.
    """
    symbols, headword = machine.lexicon.symbols, nfd(root.headword)
    others = {nfd(other)[:size] for other in incorporated for size in range(len(nfd(other)) + 1)}
    affixes = {n for n, symbol in enumerate(symbols) if symbol.role == MORPH and symbol.morph and allowed(symbol.morph)}
    has_root_symbols = any(symbol.role == ROOT for symbol in symbols)
    pending: list[tuple[Stretch, str, bool, tuple[int, ...]]] = [(Stretch(0), "", False, ())]
    count = walked = 0
    while pending:
        if count > MAX_FORMS or (walked := walked + 1) > MAX_STEPS:
            raise bad_input(
                f"`{root.headword}` has more than {MAX_FORMS:,} such forms",
                "Vary fewer slots, or use `fstkit inflect`.",
            )
        path, spelled, has_root, visited = pending.pop()
        for number, steps in machine.steps[path.target].items():
            symbol, after = symbols[number], (spelled, has_root)
            if number == FINISH:
                if has_root or (not has_root_symbols and spelled == headword):
                    count += len(steps)
                    yield from (machine.lexicon.decode(*path.then(step)[1:]) for step in steps)
                continue
            if symbol.role == LETTER:
                after = spelled + symbol.text, has_root
                goes_on = (not has_root and headword.startswith(after[0])) or after[0] in others
            elif symbol.role == MORPH:
                goes_on = number in affixes
            elif symbol.morph and symbol.morph.kind == "root":
                after, goes_on = ("", True), (spelled, symbol.text) == (headword, root.homonym)
            else:
                after, goes_on = ("", has_root), spelled in others and allowed(machine.lexicon.root(number, spelled))
            for step in steps if goes_on else ():
                if step.target not in visited:
                    pending.append((path.then(step), *after, (*visited, step.target) * (symbol.role != LETTER)))
