"""Holding the engines and `why` to the interpreter, on one grammar."""

from random import Random

import fstkit
from fstkit.grammar.alphabet import nfc
from fstkit.grammar.interpreter.building import Builder
from fstkit.grammar.interpreter.selections import selections
from fstkit.machine.analysis import layer_numbers
from fstkit.workbench.why.mistakes import drafts
from fstkit.workbench.why.retracing import Retracer
from fstkit.workbench.why.violation_texts import obstacles_of
from tests.grammars import every_analysis


def by_interpreter(words):
    """Each word with its weight, and its morphs in order: their layers, slots, entries and kinds."""
    found = set()
    for _, draft in words:
        morphs = []
        for step in draft.steps:
            if step.turn:
                entry = step.turn.choice.entry
                kind = "root" if not step.variant else "hidden" if entry.hidden else step.variant.kind
                place = len(morphs) if step.turn.after_root else 0
                morphs.insert(place, (step.turn.depth, step.name, entry.order, step.gloss, kind))
        found.add((nfc(draft.word), draft.weight, *morphs))
    return found


def by_machine(analyses):
    def described(analysis):
        for layer, morph in zip(layer_numbers(analysis.morphs), analysis.morphs, strict=True):
            yield layer, morph.slot, morph.order, morph.gloss, "root" if morph.headword else morph.kind

    return {(analysis.word, analysis.weight, *described(analysis)) for analysis in analyses}


def check_engine(source, words, engine):
    """Return the machine, whose paths have to be the interpreter's words, or None if there are none."""
    try:
        machine = fstkit.compile_grammar(source, engine)
    except fstkit.InputError as error:
        assert not words and "makes no word" in error.problems[-1].cause
        return None
    assert by_machine(every_analysis(machine)) == by_interpreter(words)
    return machine


def check_both_ways(machine):
    """Every path is found by analysis and by generation, and its morphs spell the word."""
    analyses = [analysis for analysis in every_analysis(machine) if analysis.word == analysis.word.strip() != ""]
    for analysis in Random(0).sample(analyses, min(len(analyses), 15)):
        assert analysis.ids in [found.ids for found in machine.analyze(analysis.word)]
        assert analysis.word in machine.inflect(analysis.gloss)
        assert nfc("".join(c for c in analysis.segmentation if c not in "-=~<>∅")) == analysis.word
        assert sorted("".join(morph.surface for morph in analysis.morphs).replace("...", "")) == sorted(analysis.word)


def check_why(source, machine, words):
    """`why` rebuilds each analysis, blames only what is forbidden, and without a mistake makes only real words."""
    retracer, analyses = Retracer(source, machine), list(every_analysis(machine))
    for analysis in Random(0).sample(analyses, min(len(analyses), 15)):
        draft = retracer.draft(analysis)
        assert draft and nfc(draft.word) == analysis.word
    offered = list(selections(source))
    for selection in Random(0).sample(offered, min(len(offered), 15)):
        made = {draft.word for draft in drafts(source, selection, mistakes=True) if not draft.mistake}
        allowed = {draft.word for own, draft in words if own == selection}
        assert (set() if obstacles_of(source, selection) else made) == allowed


def check_lemmas(source, machine):
    """The lemma of a word that is no compound is its headword, or a word that its inner layers make alone."""
    retracer = Retracer(source, machine)
    analyses = [a for a in every_analysis(machine) if all(morph.kind != "incorporated" for morph in a.morphs)]
    for analysis in Random(0).sample(analyses, min(len(analyses), 15)):
        selection = next(retracer.selections(analysis))
        ends = [n for n, layer in enumerate(selection, 1) if layer.deriving and layer.deriving.entry.ends_lemma]
        if not ends:
            assert analysis.lemma == analysis.root.headword
        elif alone := {nfc(d.word) for own in retracer.selections(analysis) for d in _alone(source, own, ends[-1])} - {
            ""
        }:
            assert analysis.lemma in alone


def _alone(source, selection, layers):
    return Builder(source, selection[:layers]).drafts()
