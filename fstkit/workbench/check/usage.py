"""Proving that every morph occurs in some word, every class fills every cell, and no word is empty."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from fstkit.errors import Problem
from fstkit.grammar.model import NO_CLASS, ROOT, Affix, Entry, Root
from fstkit.machine.machine import Machine
from fstkit.machine.walk import Monitor
from fstkit.workbench.check.entry_graph import NO_USE, EntryGraph
from fstkit.workbench.phrases import quoted

Findings = tuple[int, tuple[Problem, ...]]
"""How many things were checked, and what is wrong with some of them."""


def unused_morphs(graph: EntryGraph, *, left_out: Collection[str] = ()) -> Findings:
    grammar, used = graph.grammar, {id(use.entry) for use in graph.uses}
    # A morph with no allomorphs is a gap that the grammar declares.
    affixes = (a for affixes in grammar.slots.values() for a in affixes if a.variants and a.slot not in left_out)
    entries: list[Entry] = [*affixes, *grammar.roots]
    classes = _classes_in_use(graph)
    return len(entries), tuple(_unused(graph, entry, classes) for entry in entries if id(entry) not in used)


def _unused(graph: EntryGraph, entry: Entry, classes: set[str]) -> Problem:
    remedy = "Look at its class, its agreement, its conditions and the environments of its allomorphs."
    if not isinstance(entry, Affix):
        return Problem(f"the root `{entry.name}` occurs in no word", remedy, entry.source)
    if all(position.slot != entry.slot for template in graph.grammar.templates for position in template.positions):
        remedy = f"No template has the slot `{entry.slot}`."
    elif entry.classes is not None and classes.isdisjoint(entry.classes):
        remedy = f"No root has the class {quoted(sorted(entry.classes), 'or') or 'that would take it'}."
    return Problem(f"the morph `{entry.name}` of the slot `{entry.slot}` occurs in no word", remedy, entry.source)


def _classes_in_use(graph: EntryGraph) -> set[str]:
    given = (_class_given(use.entry, use.slot) for use in graph.uses)
    return {name for name in given if name is not None}


def _class_given(entry: Affix | Root, slot: str) -> str | None:
    if isinstance(entry, Affix):
        return entry.becomes
    return entry.inflection if slot == ROOT else None


class _Silent(Monitor[bool]):
    """Accepts the words that have no letter."""

    def after_text(self, memory: bool, text: str) -> None:
        return None


def empty_words(machine: Machine) -> tuple[Problem, ...]:
    """Describe a word of which nothing is left, if there is one."""
    found = machine.walk.shortest(_Silent(), start=True)
    if not found:
        return ()
    remedy = "Keep the rules from deleting its last letter, or give it a morph that is spelled."
    return (Problem(f"the word `{found.gloss}` comes out with no letter at all", remedy, found.root.source),)


def empty_cells(graph: EntryGraph) -> Findings:
    """Find the glosses that some class has in a slot and another lacks. A deriving morph is no cell."""
    numbers = [number for number, use in enumerate(graph.uses) if isinstance(use.entry, Affix)]
    company, givers = _company(graph, numbers)
    bits: dict[int, int] = {}
    for bit, number in enumerate(numbers):
        bits[id(graph.uses[number].entry)] = bits.get(id(graph.uses[number].entry), 0) | 1 << bit
    checked, problems = 0, []
    in_templates = {position.slot for template in graph.grammar.templates for position in template.positions}
    for slot, affixes in graph.grammar.slots.items():
        if slot not in in_templates:
            continue
        cells = dict.fromkeys(affix.gloss for affix in affixes if _is_cell(affix))
        serving: dict[str, list[Affix]] = {}
        for affix in affixes:
            for name in affix.classes or ():
                serving.setdefault(name, []).append(affix)
        for name, met in company.items():
            own = list(filter(_is_cell, serving.get(name, ())))
            if not own:
                continue  # the class belongs to another slot, or another word class
            filled = {affix.gloss for affix in serving[name] if met & bits.get(id(affix), 0)}
            filled |= {affix.gloss for affix in own if not affix.variants}
            checked, giver = checked + len(cells), givers[name]
            for gloss in (gloss for gloss in cells if gloss not in filled):
                cause = f"the class `{name}` leaves `{gloss}` of the slot `{slot}` empty"
                remedy = f"`{giver.name}` has no such word. Add the morph, or declare the gap with `{gloss}: []`."
                near = min(own, key=lambda affix: (affix.gloss != gloss, len(affix.classes or ())))
                problems.append(Problem(cause, remedy, near.source))
    return checked, tuple(problems)


def _is_cell(affix: Affix) -> bool:
    """Say whether a morph only inflects, and only some classes. One beside `by-class` serves classless roots too."""
    is_bound = affix.classes is not None and NO_CLASS not in affix.classes
    return is_bound and affix.becomes is None and not affix.derives


def _company(graph: EntryGraph, affixes: Sequence[int]) -> tuple[dict[str, int], dict[str, Entry]]:
    """Return which of some uses share a word with each class, as bits, and a morph that gives each class."""
    bits = {number: 1 << bit for bit, number in enumerate(affixes)}
    before, after = [0] * (len(graph.arcs) + 1), [0] * (len(graph.arcs) + 1)
    for node in graph.order:
        for arc in graph.arcs[node]:
            before[arc.target] |= before[node] | bits.get(arc.use, 0)
    company: dict[str, int] = {}
    givers: dict[str, Entry] = {}
    for node in reversed(graph.order):
        for arc in graph.arcs[node]:
            after[node] |= after[arc.target] | bits.get(arc.use, 0)
            name = None if arc.use == NO_USE else _class_given(*graph.uses[arc.use])
            if name is not None:
                company[name] = company.get(name, 0) | before[node] | after[arc.target]
                entry = graph.uses[arc.use].entry
                givers[name] = min(givers.get(name, entry), entry, key=lambda giver: giver.order)
    return dict(sorted(company.items())), givers
