"""Adding reduplication to pairs that lack it (Lane and Bird 2020, section 4.4)."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from fstkit.errors import bad_input
from fstkit.files import StrPath
from fstkit.language import Language, LanguageLike, open_language
from fstkit.machine.machine import Machine
from generator.imported_reduplication import read_templates
from generator.training_pairs import Pair

SHARE = 0.08

Reduplicate = Callable[[Pair], Sequence[Pair]]
"""Returns every way to apply one type of reduplication."""


def hallucinate(
    grammar: LanguageLike,
    pairs: Sequence[Pair],
    *,
    share: float = SHARE,
    seed: int = 0,
    longest: bool = True,
    templates: StrPath | None = None,
) -> list[Pair]:
    """Return reduplicated copies of a share of the pairs, each of a random type among those that fit it.

    The grammar's own declaration is used, and its rules apply. `longest` takes the longest template that matches,
    as the paper does, and otherwise any that the grammar allows. An imported transducer needs a file of `templates`.
    """
    language = open_language(grammar)
    if templates and language.has_grammar:
        raise bad_input("a YAML grammar declares its own reduplication", "Add the templates to it.", templates)
    types = read_templates(templates, language.machine, longest) if templates else list(_declared(language, longest))
    if not types:
        return []
    dice, wanted = random.Random(seed), round(share * len(pairs))
    made: list[Pair] = []
    for pair in dice.sample(pairs, len(pairs)):
        if len(made) >= wanted:
            break
        for reduplicate in dice.sample(types, len(types)):
            if found := reduplicate(pair):
                made.append(dice.choice(found))
                break
    return made


def _declared(language: Language, longest: bool) -> Iterator[Reduplicate]:
    if language.copying_slots:
        machine = language.variant(language.recipe._replace(longest=longest))
        types: dict[str, list[int]] = {}
        for number, symbol in enumerate(machine.lexicon.symbols):
            if symbol.morph and symbol.morph.slot in language.copying_slots:
                types.setdefault(symbol.morph.id, []).append(number)
        yield from (partial(_with_morph, machine, types[name]) for name in sorted(types))


def _with_morph(machine: Machine, numbers: Sequence[int], pair: Pair) -> list[Pair]:
    paths = machine.steps.spell(machine.renderings.symbols(pair.ids), anywhere=numbers)
    return sorted({Pair.of(machine.lexicon.decode(path.text, path.events)) for path in paths})
