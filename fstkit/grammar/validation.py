"""Checks that need the whole grammar: do names refer to something, and can entries be used?"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from fstkit.errors import Problem, Source, suggest
from fstkit.grammar.alphabet import SPACE
from fstkit.grammar.conditions import Condition
from fstkit.grammar.forms import RootPattern, Segments
from fstkit.grammar.model import Affix, Entry, Grammar, Root, Template
from fstkit.grammar.nodes import Report, Text, unknown


def validate(
    grammar: Grammar, conditions: Iterable[Condition], repeatable: Mapping[str, Source], report: Report
) -> None:
    positions = [position for template in grammar.templates for position in template.positions]
    affixes = [affix for affixes in grammar.slots.values() for affix in affixes]
    entries: list[Entry] = [*affixes, *(position.default for position in positions if position.default), *grammar.roots]
    entries += [affix.as_root for affix in affixes if affix.derives]
    slots = {*grammar.slots, *(position.slot for position in positions)}

    used = {name: condition.source for condition in conditions for name in condition.names if name not in slots}
    used |= {position.incorporates: position.source for position in positions if position.incorporates}
    for entry in entries:
        if not used:
            break
        for name in entry.names:
            used.pop(name, None)
    for name, source in used.items():
        if source and not any(entry.answers_to(name) for entry in entries):
            values = [value for values in grammar.features.values() for value in values]
            known = [*sorted(slots), *values, *(affix.gloss for affix in affixes), *(r.name for r in grammar.roots)]
            report.add(unknown(Text(name, source), "slot, gloss, feature value or root", name, known))

    for slot, source in repeatable.items():
        for affix in grammar.slots.get(slot, ()):
            if affix.is_piece:
                cause = f"the slot `{slot}` repeats, so a root cannot fill it by `with` ({affix.source})"
                report.errors.append(Problem(cause, "Give such pieces a slot of their own.", source))
            elif any(v.form == Segments() and not v.changes and not v.edits for v in affix.variants):
                cause = f"the slot `{slot}` repeats, and its morph `{affix.name}` ({affix.source}) can be zero"
                remedy = "No word would show how often it occurs. Move the zero morph to a slot of its own."
                report.errors.append(Problem(cause, remedy, source))

    stem_keys = {gloss: root for root in grammar.roots for stem in root.stems for gloss in stem.glosses}
    for gloss, root in stem_keys.items():
        if not any(affix.is_glossed(gloss) for affix in affixes):
            cause = f"no morph is glossed `{gloss}`, so this stem of `{root.name}` is never used"
            report.warnings.append(Problem(cause, suggest(gloss, (affix.gloss for affix in affixes)), root.source))

    for template in grammar.templates:
        _check_roots(grammar, template, report)


def check_marks(grammar: Grammar, named: Collection[str], report: Report) -> None:
    """A mark that nothing reads is reported. One that differs from a read one only in case must be a slip."""
    entries: list[Entry] = [*(affix for affixes in grammar.slots.values() for affix in affixes), *grammar.roots]
    unread = {name: entry.source for entry in reversed(entries) for name in entry.marks if name not in named}
    if report.errors:
        return
    for name, source in unread.items():
        remedy = suggest(name, sorted(named)) if named else f"Write `<{name}>` in a rule's environment."
        is_slip = name.casefold() in {other.casefold() for other in named}
        problem = Problem(f"no rule or allomorph reads the mark `{name}`", remedy, source)
        (report.errors if is_slip else report.warnings).append(problem)


def _check_roots(grammar: Grammar, template: Template, report: Report) -> None:
    roots = grammar.roots_at(template, template.positions[template.root_index])
    may_differ = False  # whether a morph may have changed the class, or left the template
    for position in (template.positions[index] for index in template.building_order):
        affixes = grammar.slots.get(position.slot, ())
        served = {name for affix in affixes for name in affix.classes or ()}
        needs_class = affixes and all(affix.classes is not None for affix in affixes)
        if needs_class and not position.optional and not may_differ:
            for root in roots:
                if root.inflection not in served:
                    cause = f"`{root.name}` makes no word: the slot `{position.slot}` has no morph for its class"
                    report.warnings.append(Problem(cause, "Give it a `class` of that slot.", root.source))
        may_differ |= any(affix.becomes is not None or affix.derives for affix in affixes)
        for affix in affixes:
            _check_radicals(affix, roots, report)


def _check_radicals(affix: Affix, roots: Iterable[Root], report: Report) -> None:
    counts = {variant.form.radicals for variant in affix.variants if isinstance(variant.form, RootPattern)}
    if not counts or not all(isinstance(variant.form, RootPattern) for variant in affix.variants):
        return
    for root in roots:
        radicals = root.form.count(SPACE) + 1
        if radicals not in counts and (affix.classes is None or root.inflection in affix.classes):
            cause = f"`{root.name}` has {radicals} radical(s), and the pattern `{affix.name}` needs {min(counts)}"
            remedy = f"They make no word together. Space the radicals, or add a pattern for them at {affix.source}."
            report.warnings.append(Problem(cause, remedy, root.source))
