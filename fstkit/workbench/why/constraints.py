"""What a choice of morphs violates: classes, agreement, `requires`, `excludes`, elsewhere morphs and the template."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from fstkit.grammar.model import ROOT, Affix, Agreement, Condition, Entry, Grammar, Position, Root
from fstkit.workbench.phrases import listed, quoted
from fstkit.workbench.why.choices import Choice, Obstacle, Selection, entry_text, variant_text

ANY_CLASS = "\tany"
"""The class of a root that the lexicon lacks."""

# Common feature values among the abbreviations of the Leipzig Glossing Rules.
LEIPZIG = {
    **{"PST": "past", "NPST": "non-past", "PRS": "present", "FUT": "future", "NFUT": "non-future"},
    **{"PFV": "perfective", "IPFV": "imperfective", "IND": "indicative", "IRR": "irrealis", "SBJV": "subjunctive"},
    **{"SG": "singular", "DU": "dual", "PL": "plural", "TR": "transitive", "INTR": "intransitive"},
}


def violations(grammar: Grammar, selection: Selection) -> list[Obstacle]:
    clashes = [obstacle for agreement in grammar.agreements for obstacle in _agreement(agreement, selection)]
    found = [*_template(selection), *_classes(grammar, selection), *_conditions(selection)]
    # Values that clash call for anything, so an elsewhere morph is not to blame beside them.
    return clashes + [obstacle for obstacle in found if obstacle.kind != "elsewhere" or not clashes]


def answers(entry: Entry, position: Position, name: str) -> bool:
    """Say whether an entry at a position is what a condition names."""
    return (name == position.slot and entry is not position.default) or entry.answers_to(name)


def condition_text(condition: Condition) -> str:
    return " or ".join(" and ".join(f"`{name}`" for name in sorted(names)) for names in condition.alternatives)


def _holds(condition: Condition, selection: Selection, choices: Iterable[Choice]) -> bool:
    pairs = [(choice.entry, selection.template.positions[choice.position]) for choice in choices]
    return any(all(any(answers(*pair, name) for pair in pairs) for name in names) for names in condition.alternatives)


def _template(selection: Selection) -> Iterator[Obstacle]:
    template, root = selection.template, selection.root
    filled = {choice.position for choice in selection.choices}
    for index, position in enumerate(template.positions):
        if not position.optional and index not in filled:
            cause = f"the slot `{position.slot}` is required, and nothing fills it"
            yield Obstacle("empty slot", position.slot, cause, (position.source,), (index,))
    assert isinstance(root.entry, Root)
    if template.name not in (root.entry.templates or ("",)):
        added = selection.added
        own = quoted(root.entry.templates) or "the unnamed one"
        cause = (
            f"{listed(map(str, added))} belongs to the template `{template.name or 'template'}`, and {root} to {own}"
        )
        sources = (root.entry.source, *(template.positions[choice.position].source for choice in added))
        yield Obstacle("template", template.name, cause, sources, tuple(choice.position for choice in added))


def _classes(grammar: Grammar, selection: Selection) -> Iterator[Obstacle]:
    decider = selection.root
    assert isinstance(decider.entry, Root)
    name = decider.entry.inflection
    for choice in selection.added:
        if not isinstance(affix := choice.entry, Affix):
            continue
        if name != ANY_CLASS and not _serves(affix, name):
            due = [other for other in grammar.slots[affix.slot] if other.name == affix.name and _serves(other, name)]
            takes = quoted((variant_text(variant) for other in due for variant in other.variants), "or")
            has = "has" if isinstance(decider.entry, Root) else "gives the word"
            cause = (
                f"{choice} is for the class {quoted(sorted(affix.classes or ()), 'or')}, but {decider} {has} "
                + (f"the class `{name}`" if name else "no class")
                + (f", whose {affix.gloss} is {takes}" if takes else f", which has no {affix.gloss}")
            )
            sources = (affix.source, decider.entry.source, *(other.source for other in due))
            yield Obstacle("class", affix.slot, cause, sources, (choice.position,))
        elif affix.elsewhere:
            for rival in grammar.slots[affix.slot]:
                if not rival.elsewhere and _serves(rival, name) and _is_called_for(rival, grammar, selection):
                    cause = f"{choice} is an elsewhere morph, and `{entry_text(rival)}` ({rival.gloss}) is called for"
                    yield Obstacle("elsewhere", affix.slot, cause, (affix.source, rival.source), (choice.position,))
                    break
        if affix.becomes is not None:
            decider, name = choice, affix.becomes


def _serves(affix: Affix, name: str) -> bool:
    return affix.classes is None or name in affix.classes


def _is_called_for(affix: Affix, grammar: Grammar, selection: Selection) -> bool:
    needs = [_holds(condition, selection, selection.choices) for condition in affix.requires]
    for agreement in grammar.agreements:
        if affix.slot in agreement.slots and (values := affix.values.get(agreement.feature)):
            others = (c for c in selection.choices if selection.slot(c) in agreement.slots - {affix.slot})
            needs.append(any(values & choice.entry.values.get(agreement.feature, frozenset()) for choice in others))
    return bool(needs) and all(needs)


def _conditions(selection: Selection) -> Iterator[Obstacle]:
    for choice in selection.choices:
        position = selection.template.positions[choice.position]
        holders: list[Entry | Position] = [] if choice.entry is position.default else [position]
        holders += [] if position.incorporates else [choice.entry]
        for holder in holders:
            for condition in holder.requires:
                if not _holds(condition, selection, selection.choices):
                    cause = f"{_named(choice, holder)} requires {condition_text(condition)}, which the word lacks"
                    empty = (i for i, p in enumerate(selection.template.positions) if p.slot in condition.names)
                    yield Obstacle("requires", position.slot, cause, (condition.source,), (choice.position, *empty))
            for condition in holder.excludes:
                others = [other for other in selection.choices if other is not choice]
                if _holds(condition, selection, others):
                    named = [c for c in others if any(_holds(_only(n), selection, [c]) for n in condition.names)]
                    cause = f"{_named(choice, holder)} excludes {condition_text(condition)}"
                    cause += f", and the word has {listed(map(str, named))}"
                    culprits = tuple(c.position for c in (choice, *named))
                    yield Obstacle("excludes", position.slot, cause, (condition.source,), culprits)


def _only(name: str) -> Condition:
    return Condition((frozenset({name}),))


def _named(choice: Choice, holder: Entry | Position) -> str:
    return f"{choice}, at this place of the template," if isinstance(holder, Position) else str(choice)


def _agreement(agreement: Agreement, selection: Selection) -> Iterator[Obstacle]:
    feature = agreement.feature
    carriers = [c for c in selection.choices if feature in c.entry.values and selection.slot(c) in agreement.slots]
    if len(carriers) < 2 or frozenset.intersection(*(choice.entry.values[feature] for choice in carriers)):
        return
    if _holds(agreement.unless, selection, selection.choices):
        return
    facts = []
    for choice in carriers:
        values = (f"{LEIPZIG[v]} ({v})" if v in LEIPZIG else v for v in sorted(choice.entry.values[feature]))
        is_skipped = choice.entry is selection.template.positions[choice.position].default
        name = f"the skipped `{selection.slot(choice)}`" if is_skipped else f"`{choice.text}`"
        facts.append(f"{name} is {' or '.join(values)}")
    slots = listed("the root" if slot == ROOT else f"`{slot}`" for slot in map(selection.slot, carriers))
    cause = f"{listed(facts)}, but `agree` forbids {slots} to differ in {feature}"
    cause += f" without {condition_text(agreement.unless)}" if agreement.unless.alternatives else ""
    sources = (agreement.source, *(choice.entry.source for choice in carriers))
    yield Obstacle("agreement", feature, cause, sources, tuple(choice.position for choice in carriers))
