"""Describing a model as a sketch: templates, slots, classes, roots and rules, each with its evidence."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import log

from fstkit.draft.gloss_categories import unused_name
from fstkit.draft.paradigms.agreement import CalledMorph, add_agreement, rival_values
from fstkit.draft.paradigms.calls import FeatureCall
from fstkit.draft.paradigms.cells import OFTEN_UNMARKED, PARTS_OF_SPEECH, Cell, Features, Lemma
from fstkit.draft.paradigms.inflection_classes import Allomorphs, Inflection, MorphName
from fstkit.draft.paradigms.inflection_model import STEM, Built, Family, InflectionModel
from fstkit.draft.paradigms.lexicon import learn_changes, lexeme, stem_name
from fstkit.draft.paradigms.morph_names import (
    Showing,
    call_text,
    categories,
    evidence_of,
    gloss_part,
    morph_gloss,
    shared_label,
)
from fstkit.draft.paradigms.shapes import affix_shapes, circumfix, stem_shape
from fstkit.draft.sketch import (
    ROOT,
    DraftMorph,
    Evidence,
    InflectionClass,
    Lexeme,
    Shape,
    Sketch,
    Slot,
    SlotPlace,
    SoundRule,
    StemShape,
    WordClass,
)
from fstkit.grammar.bundles import atoms_of, split_bundle

LISTED, BEFORE, AFTER = "irregular", "word-before", "word-after"

Explained = Sequence[tuple[Cell, Built]]


def describe_model(
    model: InflectionModel, explained: Explained, listed: Sequence[Cell], lemmas: Iterable[Lemma]
) -> Sketch:
    """`explained` has the cells that the model gives, and `listed` those that the lexicon has to."""
    sketch = Sketch(letters=model.letters.groups, sets=dict(model.sets), abstract=list(model.harmony.symbols))
    by_family: defaultdict[Family | None, dict[str, list[str]]] = defaultdict(dict)
    glosses = {}
    for headword, pos, _, gloss in lemmas:
        if gloss:
            glosses[headword] = gloss
        parts = by_family[model.family(pos)].setdefault(headword, [])
        if pos not in parts:
            parts.append(pos)
    values = rival_values(word.features for family in model.families for word in family.words)
    for family in model.families:
        own = [(cell, built) for cell, built in explained if model.family(cell.pos) is family]
        writer = _FamilyWriter(model, family, own, sketch)
        writer.write(by_family[family])
        add_agreement(sketch, writer.before, writer.after, values)
    for headword, parts in by_family[None].items():
        templates = [_add_template(sketch, pos, [SlotPlace(ROOT)]) for pos in parts]
        sketch.roots.append(Lexeme(headword=headword, gloss=headword, templates=templates))
    for root in sketch.roots:
        root.gloss = glosses.get(root.headword, root.gloss)
    _list_forms(sketch, listed)
    sketch.rules = [*_juncture_rule(model, explained), *model.harmony.rules()]
    sketch.competition = _silent_features(model, sketch)
    return sketch


def template_name(pos: str) -> str:
    return PARTS_OF_SPEECH.get(pos, "word")


def _add_template(sketch: Sketch, pos: str, places: list[SlotPlace], evidence: Evidence = Evidence()) -> str:  # noqa: B008
    sketch.templates.setdefault(template_name(pos), WordClass(places, evidence))
    if pos:
        sketch.unimorph[template_name(pos)] = pos
    return template_name(pos)


class _FamilyWriter:
    def __init__(self, model: InflectionModel, family: Family, explained: Explained, sketch: Sketch) -> None:
        self._model, self._family, self._explained, self._sketch = model, family, explained, sketch
        self._name = template_name(family.parts[0])
        self._showing: dict[int, dict[FeatureCall, list[Cell]]] = {
            number: {call: [] for call in calls} for number, calls in family.slots.items()
        }
        for cell, built in explained:
            for number, call in built.calls.items():
                self._showing[number][call].append(cell)
        self._morphs: dict[MorphName, DraftMorph] = {}
        self.before: dict[str, list[CalledMorph]] = {}
        self.after: dict[str, list[CalledMorph]] = {}
        self._dropping_zero: set[MorphName] = set()

    def write(self, lemmas: Mapping[str, Sequence[str]]) -> None:
        family, sketch = self._family, self._sketch
        entries = {lemma: self._model.entry(family, lemma) for lemma in sorted(lemmas)}
        numbers = sorted({call.group for call in family.slots.get(STEM, ())})
        self._changes = learn_changes(list(entries.values()), numbers, self._model.harmony.sounds)
        self._classes = self._name_classes({lemma: entry.inflection for lemma, entry in entries.items()})
        places = self._places()
        if any(entry.phrase.before for entry in entries.values()):
            places.insert(0, SlotPlace(BEFORE, optional=True))
        if any(entry.phrase.after for entry in entries.values()):
            places.append(SlotPlace(AFTER, optional=True))
        for pos in dict.fromkeys([*family.parts, *(pos for parts in lemmas.values() for pos in parts)]):
            _add_template(sketch, pos, places, evidence_of([cell for cell, _ in self._explained if cell.pos == pos]))
        for lemma, entry in entries.items():
            root = lexeme(lemma, entry, self._changes)
            root.templates = [template_name(pos) for pos in lemmas[lemma]]
            root.inflection = self._classes.get(entry.inflection, "")
            pieces = {BEFORE: Shape(prefix=entry.phrase.before), AFTER: Shape(suffix=entry.phrase.after)}
            root.pieces = {slot: shape for slot, shape in pieces.items() if shape != Shape()}
            sketch.roots.append(root)
        for cell, built in self._explained:
            lines = sketch.words.setdefault(cell.form, [])
            if (line := self._gloss_line(cell, built)) not in lines:
                lines.append(line)

    def _name_classes(self, inflections: Mapping[str, Inflection]) -> dict[Inflection, str]:
        members: defaultdict[Inflection, list[str]] = defaultdict(list)
        used = {(slot, call.group) for slot, calls in self._family.slots.items() for call in calls}
        for lemma, inflection in inflections.items():
            if not used.isdisjoint(inflection.own):
                members[inflection].append(lemma)
        names = {}
        for number, inflection in enumerate(sorted(members, key=lambda one: -len(members[one])), 2):
            names[inflection] = f"{self._name}{number}"
            lemmas = members[inflection]
            remark = f"{len(lemmas):,} of the lemmas, such as {', '.join(lemmas[:: len(lemmas) // 2 + 1])}"
            self._sketch.classes[names[inflection]] = InflectionClass(evidence=Evidence(remark=remark))
        return names

    def _places(self) -> list[SlotPlace]:
        """Write the slots, and return the template. The slot that chooses the stem comes first after the root."""
        slots = {number: self._slot(number) for number in self._family.slots}
        self._join_circumfix(slots)
        places = []
        for number, slot in slots.items():
            name = self._slot_name(number)
            self._sketch.slots[name] = slot
            calls = defaultdict(list)
            for call in self._family.slots[number]:
                calls[self._morphs[number, call.group].gloss].append(call)
            side = self.before if number < 0 else self.after
            side[name] = [(morph, calls[morph.gloss]) for morph in slot.morphs]
            defaults = [call for call in self._family.slots[number] if not call.label and not call.unless]
            places.append(
                SlotPlace(name, optional=all((number, call.group) in self._dropping_zero for call in defaults))
            )
            if skipped := self._skipped(number):
                self._sketch.unimorph[name] = {"∅": skipped}
        places.insert(sum(number < 0 for number in slots), SlotPlace(ROOT))
        return places

    def _slot(self, number: int) -> Slot:
        showing = self._showing[number]
        slot = Slot(evidence=evidence_of([cell for cells in showing.values() for cell in cells]))
        for group in dict.fromkeys(call.group for call in showing):
            own = {call: cells for call, cells in showing.items() if call.group == group}
            taken = [morph.gloss for morph in slot.morphs]
            morph = self._morphs[number, group] = self._morph(own, stem_name(group) if number == STEM else "", taken)
            if number == STEM:
                morph.shapes = [stem_shape(self._changes[group])]
                morph.hidden = self._is_hidden(morph.shapes[0], own)
                slot.morphs.append(morph)
            else:
                slot.morphs += self._by_class(morph, (number, group), own)
        return slot

    def _morph(self, showing: Showing, stem: str, taken: Sequence[str]) -> DraftMorph:
        """Say what a morph means and when it is used. Where its gloss says both, that is all."""
        cells = [cell for own in showing.values() for cell in own]
        shared, (call, *others) = shared_label(showing), showing
        gloss = ".".join([*map(gloss_part, shared), stem]) if stem else morph_gloss(showing)
        if gloss in taken:
            gloss = unused_name(f"{gloss}.b", taken)
        morph = DraftMorph(gloss=gloss, shapes=[], evidence=evidence_of(cells))
        morph.weight = log((len(self._explained) + 1) / (len(cells) + 1))
        if others or call.unless or not call.label:
            morph.when = [call_text(call, own) for call, own in showing.items()]
        if gloss.removesuffix(f".{stem}") == ".".join(map(gloss_part, shared)):
            self._sketch.unimorph |= {gloss_part(one): one for one in shared if gloss_part(one) != one}
            self._sketch.unimorph |= {stem: "∅"} if stem else {}
        else:
            morph.unimorph = ";".join(shared)
        return morph

    def _is_hidden(self, shape: Shape, showing: Showing) -> bool:
        """Leave a stem out of the gloss line if it has no change of its own, or if an affix says as much."""
        affixes = [call for number, calls in self._family.slots.items() if number != STEM for call in calls]
        is_shown = any(not call.label.isdisjoint(own.label) for call in affixes for own in showing)
        return not shape.infix and (is_shown or not shape.change)

    def _by_class(self, morph: DraftMorph, name: MorphName, showing: Showing) -> list[DraftMorph]:
        """Give a morph its shapes, and return it with the morphs that replace it in some classes."""
        rivals = [call for call in self._family.slots[name[0]] if call.group != name[1]]
        cells = {self._model.feature_sets.of(cell.features) for own in showing.values() for cell in own}
        # A zero at the end of a list says only that the slot is skipped, unless another morph would then fill it.
        may_drop = not any(call.fits(features) for call in rivals for features in cells)

        def shapes(allomorphs: Allomorphs) -> list[Shape]:
            if may_drop and not allomorphs[-1].outcome:
                self._dropping_zero.add(name)
                allomorphs = allomorphs[:-1]
            return affix_shapes(allomorphs, name[0], self._model.sounds)

        morph.shapes = shapes(self._family.allomorphy.general[name])
        return [morph] + [
            replace(
                morph, shapes=shapes(inflection.own[name]), classes=[title], when=[], evidence=Evidence(), features={}
            )
            for inflection, title in self._classes.items()
            if name in inflection.own
        ]

    def _join_circumfix(self, slots: dict[int, Slot]) -> None:
        """Make one morph of the innermost prefix and a suffix, if the same features call for both."""
        innermost = max((number for number in slots if number < 0), default=0)
        if not innermost or len(slots[innermost].morphs) > 1:
            return
        prefix = slots[innermost].morphs[0]
        for number in (number for number in slots if number > 0):
            alike = [morph for morph in slots[number].morphs if morph.gloss == prefix.gloss]
            together = len(alike) == 1 and (alike[0].when, alike[0].evidence) == (prefix.when, prefix.evidence)
            if together and (both := circumfix(prefix.shapes, alike[0].shapes)):
                alike[0].shapes = [both]
                del slots[innermost], self._morphs[innermost, self._family.slots[innermost][0].group]
                return

    def _slot_name(self, number: int) -> str:
        """Name a slot for what it expresses, and for its word class too if another has that name."""
        name = "stem" if number == STEM else categories(self._showing[number]) or ("suffix" if number > 0 else "prefix")
        if name in self._sketch.slots and self._family is not self._model.families[0]:
            name = f"{self._name}-{name}"
        return unused_name(name, {*self._sketch.slots, *PARTS_OF_SPEECH.values()})

    def _skipped(self, number: int) -> str:
        """Return the feature that just the words without this slot have, if no morph shows it."""
        shown = {feature for calls in self._family.slots.values() for call in calls for feature in call.label}
        having: dict[bool, list[Features]] = {True: [], False: []}
        for cell, built in self._explained:
            having[number in built.calls].append(atoms_of(cell.features))
        if not having[False] or number == STEM:
            return ""
        only = frozenset.intersection(*having[False]).difference(*having[True], shown)
        return ";".join(sorted(only & OFTEN_UNMARKED))

    def _gloss_line(self, cell: Cell, built: Built) -> str:
        phrase = self._family.phrases.split(cell.lemma)
        before, after = [f"{cell.lemma}-"] if phrase.before else [], []
        for number, call in built.calls.items():
            morph = self._morphs.get((number, call.group))
            is_dropped = (number, call.group) in self._dropping_zero and number in built.empty
            if morph and not morph.hidden and not is_dropped:
                shape = morph.shapes[-1] if morph.shapes else Shape()
                joiner = "~" if shape.copy else ":" if shape.change else "-"
                if number < 0:
                    before.append(morph.gloss + joiner)
                else:
                    after.append(f"<{morph.gloss}>" if shape.infix else joiner + morph.gloss)
        if phrase.after:
            after.append(f"-{cell.lemma}")
        return "".join([*before, cell.lemma, *after])


def _list_forms(sketch: Sketch, cells: Sequence[Cell]) -> None:
    """Give each form that nothing else explains an entry of its own, with its features."""
    if cells:
        sketch.templates[LISTED] = WordClass([SlotPlace(ROOT)], evidence_of(cells, "forms that are listed whole"))
    for cell in cells:
        gloss = ".".join([cell.lemma, *(feature for feature in split_bundle(cell.features) if feature != cell.pos)])
        shapes = [StemShape(cell.form)]
        root = Lexeme(headword=cell.lemma, gloss=gloss, templates=[LISTED], shapes=shapes, unimorph=cell.features)
        sketch.roots.append(root)
        sketch.words.setdefault(cell.form, []).append(gloss)


def _juncture_rule(model: InflectionModel, explained: Explained) -> list[SoundRule]:
    if not model.junctures.decisions:
        return []
    changed = [built for _, built in explained if model.junctures.apply(built.pieces) != built.pieces]
    examples = [f"{'-'.join(filter(None, map(''.join, built.pieces)))} is {built.word}" for built in changed[:5]]
    evidence = Evidence(len(changed), min(examples, key=len, default=""))
    return [SoundRule("boundaries", model.junctures.lines(), evidence=evidence)]


def _silent_features(model: InflectionModel, sketch: Sketch) -> list[str]:
    """List the features of the tables that no morph has."""
    calls = [call for family in model.families for calls in family.slots.values() for call in calls]
    labels = [label for call in calls for label in (call.label, *call.unless)]
    shown = {atom for label in labels for feature in label for atom in atoms_of(feature)}
    shown |= {label for name, label in sketch.unimorph.items() if name in sketch.templates and isinstance(label, str)}
    return sorted(feature for feature in model.feature_sets.written if not atoms_of(feature) <= shown)
