"""Analyses, templates and paradigms in the shapes that the page draws."""

from __future__ import annotations

from fstkit.grammar.model import ROOT, Affix, Entry, Grammar, Position, Root, Template
from fstkit.machine.analysis import Analysis, gloss_text
from fstkit.web.hosting import Json
from fstkit.workbench.paradigm import Paradigm
from fstkit.workbench.paradigm_output import cell_texts
from fstkit.workbench.places import place
from fstkit.workbench.why.obstacles import variant_text

IN_A_ROW = ("root", "incorporated", "affix", "clitic", "reduplicant", "zero", "hidden")


def analysis_json(analysis: Analysis) -> Json:
    """Add `aligned`, which pairs text with glosses: morph by morph, unless one stands inside or around another."""
    morphs = [morph for morph in analysis.morphs if morph.kind != "hidden"]
    middle = next((index for index, morph in enumerate(morphs) if morph.kind == "root"), 0)
    aligned = [
        [gloss_text(morph._replace(gloss=text), index > middle) for text in (morph.surface or "∅", morph.gloss)]
        for index, morph in enumerate(morphs)
    ]
    is_row = all(morph.kind in IN_A_ROW for morph in morphs) and (
        "".join(text for text, _ in aligned) == analysis.segmentation
    )
    return analysis.as_json() | {"aligned": aligned if is_row else [[analysis.segmentation, analysis.gloss]]}


def template_json(grammar: Grammar) -> Json:
    def position_json(template: Template, position: Position) -> Json:
        affixes = grammar.slots.get(position.slot, ())
        entries = affixes or grammar.roots_at(template, position)
        conditions = _conditions(position)
        if position.default:
            conditions.append(f"else `{position.default.gloss}`")
        return {
            "slot": position.slot,
            "optional": position.optional,
            "times": 1,
            "morphs": len(entries),
            "agrees": [agreement.feature for agreement in grammar.agreements if position.slot in agreement.slots],
            "conditions": conditions,
            "leads_to": list(dict.fromkeys(affix.derives for affix in affixes if affix.derives)),
            "pieces": sum(affix.is_piece for affix in affixes),
            "place": place(position.source),
        }

    templates = []
    for template in grammar.templates:
        positions: list[Json] = []
        for position in template.positions:
            found = position_json(template, position)
            if positions and position.optional and all(positions[-1][k] == found[k] for k in ("slot", "conditions")):
                positions[-1]["times"] += 1
            else:
                positions.append(found)
        sources = [affix.slot for affix in grammar.affixes if affix.derives and affix.derives == template.name]
        templates.append({"name": template.name, "positions": positions, "entered_from": list(dict.fromkeys(sources))})
    rules = [
        {"name": rule.name, "lines": [change.text for change in rule.changes], "place": place(rule.source)}
        for rule in grammar.rules
    ]
    return {
        "templates": templates,
        "features": grammar.features,
        "rules": rules,
        "depth": grammar.depth,
        "varieties": grammar.varieties,
        "variety": grammar.variety,
    }


def find_entries(grammar: Grammar, slot: str, template: str | None, text: str) -> list[Entry]:
    """List the entries of a slot, or of the whole grammar, that have some text. Exact matches come first."""
    entries = _slot_entries(grammar, slot, template) if slot else [*grammar.affixes, *grammar.roots]
    text = text.strip()
    if not text:
        return entries
    exact, others = [], []
    for entry in entries:
        names = [name.casefold() for name in (entry.gloss, *_forms(entry))]
        if text.strip("-=") in [name.strip("-=") for name in names]:
            exact.append(entry)
        elif any(text in name for name in names):
            others.append(entry)
    return exact + others


def _slot_entries(grammar: Grammar, slot: str, template: str | None) -> list[Entry]:
    if slot in grammar.slots:
        return sorted(grammar.slots[slot], key=lambda affix: affix.order)
    if slot == ROOT and template is None:
        return list(grammar.roots)
    places = ((t, p) for t in grammar.templates for p in t.positions if p.slot == slot and template in (None, t.name))
    return next((list(grammar.roots_at(*where)) for where in places), [])


def entry_json(entry: Entry) -> Json:
    remarks = [" or ".join(sorted(values)) for values in entry.values.values()] + _conditions(entry)
    if isinstance(entry, Root):
        slot, classes = ROOT, [entry.inflection]
        remarks += [f"with `{', '.join(_forms(piece))}` in {piece.slot}" for piece in entry.pieces]
    else:
        assert isinstance(entry, Affix)
        slot, classes = entry.slot, sorted(entry.classes or ())
        if entry.derives:
            remarks.append(f"leads to `{entry.derives}`")
        if entry.is_piece:
            remarks.append("a piece of a root")
    return {
        "forms": _forms(entry),
        "gloss": entry.gloss,
        "slot": slot,
        "is_root": isinstance(entry, Root),
        "classes": list(filter(None, classes)),
        "remarks": remarks,
        "place": place(entry.source),
    }


def _forms(entry: Entry) -> list[str]:
    if not isinstance(entry, Affix):
        return [entry.name]
    return list(dict.fromkeys(variant.text if variant.test else variant_text(variant) for variant in entry.variants))


def paradigm_json(table: Paradigm) -> Json:
    return {
        "title": table.title,
        "row_axes": table.row_axes,
        "column_axes": table.column_axes,
        "rows": table.rows,
        "columns": table.columns,
        "cells": [[cell_texts(table, row, column) for column in table.columns] for row in table.rows],
    }


def _conditions(holder: Entry | Position) -> list[str]:
    kinds = ("requires", holder.requires), ("excludes", holder.excludes)
    return [f"{kind} {condition!s}" for kind, conditions in kinds for condition in conditions]
