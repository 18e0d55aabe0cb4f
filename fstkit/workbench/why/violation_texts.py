"""Putting into words what the interpreter finds wrong with a choice of morphs."""

from __future__ import annotations

from fstkit.grammar.conditions import any_of
from fstkit.grammar.interpreter import violations as found
from fstkit.grammar.interpreter.selections import Selection
from fstkit.grammar.model import NO_CLASS, ROOT, Affix, Grammar, Position, Root
from fstkit.workbench.phrases import listed, quoted
from fstkit.workbench.why.obstacles import Obstacle, entry_text, variant_text

# Common feature values among the abbreviations of the Leipzig Glossing Rules.
LEIPZIG = {
    **{"PST": "past", "NPST": "non-past", "PRS": "present", "FUT": "future", "NFUT": "non-future"},
    **{"PFV": "perfective", "IPFV": "imperfective", "IND": "indicative", "IRR": "irrealis", "SBJV": "subjunctive"},
    **{"SG": "singular", "DU": "dual", "PL": "plural", "TR": "transitive", "INTR": "intransitive"},
}


def obstacles_of(grammar: Grammar, selection: Selection) -> list[Obstacle]:
    """Describe the violations of a selection, but for those that only follow from another."""
    violations = list(found.violations(grammar, selection))
    return [
        _described(grammar, violation)._replace(depth=selection.index(violation.layer))
        for violation in violations
        if not any(_follows(violation, other) for other in violations)
    ]


def _follows(violation: found.Violation, other: found.Violation) -> bool:
    match violation, other:
        case found.Blocked(), found.Clash():  # values that clash call for anything
            return True
        case found.EmptySlot(layer, index), found.WrongPiece():
            return other.layer is layer and other.position == index
    return False


def _described(grammar: Grammar, violation: found.Violation) -> Obstacle:
    match violation:
        case found.TooDeep(layer):
            assert layer.deriving
            cause = f"{layer.deriving} is one derivation too many: `depth` allows {grammar.depth}"
            return Obstacle("depth", "depth", cause, (layer.deriving.entry.source,))
        case found.EmptySlot(layer, index):
            position = layer.template.positions[index]
            cause = f"the slot `{position.slot}` is required, and nothing fills it"
            return Obstacle("empty slot", position.slot, cause, (position.source,), (index,))
        case found.Unreached(layer, choice):
            position = layer.place(choice)
            cause = f"{layer.deriving} leaves the template before it reaches the slot `{position.slot}` of {choice}"
            return Obstacle("unreached slot", position.slot, cause, (position.source,), (choice.position,))
        case found.Blocked(layer, choice, rival):
            cause = f"{choice} is an elsewhere morph, and `{entry_text(rival)}` ({rival.gloss}) is called for"
            return Obstacle("elsewhere", rival.slot, cause, (choice.entry.source, rival.source), (choice.position,))
        case found.WrongTemplate():
            return _wrong_template(violation)
        case found.WrongPiece():
            return _wrong_piece(violation)
        case found.WrongClass():
            return _wrong_class(grammar, violation)
        case found.Unmet():
            return _unmet(violation)
        case found.Clash():
            return _clash(violation)


def _wrong_template(violation: found.WrongTemplate) -> Obstacle:
    layer, head, added = violation.layer, violation.layer.head, violation.layer.added
    assert isinstance(head.entry, Root)
    name, own = layer.template.name, quoted(head.entry.templates) or "the unnamed one"
    morphs = [str(choice) for choice in added if choice.entry is not layer.place(choice).default]
    cause = f"{listed(morphs) or 'the word'} {'belong' if len(morphs) > 1 else 'belongs'} "
    cause += f"to the template `{name or 'template'}`, and {head} to {own}"
    sources = (head.entry.source, *(layer.place(choice).source for choice in added))
    return Obstacle("template", name, cause, sources, tuple(choice.position for choice in added))


def _wrong_piece(violation: found.WrongPiece) -> Obstacle:
    layer, index, piece = violation
    slot, there = layer.template.positions[index].slot, [choice for choice in layer.choices if choice.position == index]
    if piece:
        cause = f"the root's entry fills the slot `{slot}` with `{entry_text(piece)}`"
        cause += f", and the word has {there[0]}" if there else ", which the word lacks"
    else:
        cause = f"{there[0]} in the slot `{slot}` is a piece of another root's entry"
    sources = (piece.source if piece else None, *(choice.entry.source for choice in there))
    return Obstacle("piece", slot, cause, sources, (index,))


def _wrong_class(grammar: Grammar, violation: found.WrongClass) -> Obstacle:
    _, choice, decider, name = violation
    affix = choice.entry
    assert isinstance(affix, Affix)
    due = [other for other in grammar.slots[affix.slot] if other.name == affix.name and found.serves(other, name)]
    takes = quoted((variant_text(variant) for other in due for variant in other.variants), "or")
    has = "has" if isinstance(decider.entry, Root) else "gives the word"
    classes = sorted(affix.classes or ())
    use = "the general form" if NO_CLASS in classes else f"for the class {quoted(classes, 'or')}"
    cause = f"{choice} is {use}, but {decider} {has} "
    cause += f"the class `{name}`" if name else "no class"
    cause += f", whose {affix.gloss} is {takes}" if takes else f", which has no {affix.gloss}"
    sources = (affix.source, decider.entry.source, *(other.source for other in due))
    return Obstacle("class", affix.slot, cause, sources, (choice.position,))


def _unmet(violation: found.Unmet) -> Obstacle:
    layer, choice, holder, condition, excludes = violation
    subject = f"{choice}, at this place of the template," if isinstance(holder, Position) else str(choice)
    slot = layer.place(choice).slot
    if not excludes:
        empty = (index for index, position in enumerate(layer.template.positions) if position.slot in condition.names)
        cause = f"{subject} requires {condition}, which the word lacks"
        return Obstacle("requires", slot, cause, (condition.source,), (choice.position, *empty))
    any_name = any_of(*condition.names)
    named = [other for other in layer.choices if other is not choice and found.holds(any_name, layer, [other])]
    cause = f"{subject} excludes {condition}, and the word has {listed(map(str, named))}"
    return Obstacle("excludes", slot, cause, (condition.source,), tuple(other.position for other in (choice, *named)))


def _clash(violation: found.Clash) -> Obstacle:
    layer, agreement, carriers = violation
    facts, feature = [], agreement.feature
    for choice in carriers:
        values = (f"{LEIPZIG[v]} ({v})" if v in LEIPZIG else v for v in sorted(choice.entry.values[feature]))
        position = layer.place(choice)
        name = f"the skipped `{position.slot}`" if choice.entry is position.default else f"`{choice.text}`"
        facts.append(f"{name} is {' or '.join(values)}")
    slots = listed("the root" if slot == ROOT else f"`{slot}`" for slot in (layer.place(c).slot for c in carriers))
    cause = f"{listed(facts)}, but `agree` forbids {slots} to differ in {feature}"
    if agreement.unless.alternatives:
        cause += f" without {agreement.unless}"
    sources = (agreement.source, *(choice.entry.source for choice in carriers))
    return Obstacle("agreement", feature, cause, sources, tuple(choice.position for choice in carriers))
