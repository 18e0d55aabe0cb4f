"""Analyses, templates and paradigms in the shapes that the page draws."""

from __future__ import annotations

from typing import Any

from fstkit.errors import Problem
from fstkit.grammar.model import ROOT, Affix, Entry, Grammar, Position, Root, Template
from fstkit.machine.analysis import Analysis, gloss_text
from fstkit.workbench.paradigm import Paradigm
from fstkit.workbench.paradigm_output import cell_texts
from fstkit.workbench.places import place
from fstkit.workbench.why.obstacles import variant_text

Json = dict[str, Any]

IN_A_ROW = ("root", "incorporated", "affix", "clitic", "reduplicant", "zero", "hidden")


def problem_json(problem: Problem) -> Json:
    return {"place": place(problem.source), "cause": problem.cause, "remedy": problem.remedy}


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
        entries = grammar.slots.get(position.slot) or grammar.roots_at(template, position)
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
        templates.append({"name": template.name, "positions": positions})
    rules = [
        {"name": rule.name, "lines": [change.text for change in rule.changes], "place": place(rule.source)}
        for rule in grammar.rules
    ]
    return {"templates": templates, "features": grammar.features, "rules": rules}


def slot_entries(grammar: Grammar, slot: str, template: str | None) -> list[Entry]:
    if slot in grammar.slots:
        return sorted(grammar.slots[slot], key=lambda affix: affix.order)
    if slot == ROOT and template is None:
        return list(grammar.roots)
    places = ((t, p) for t in grammar.templates for p in t.positions if p.slot == slot and template in (None, t.name))
    return next((list(grammar.roots_at(*where)) for where in places), [])


def entry_json(entry: Entry) -> Json:
    if isinstance(entry, Root):
        forms, classes = [entry.name], [entry.inflection]
    else:
        assert isinstance(entry, Affix)
        forms = [variant.text if variant.test else variant_text(variant) for variant in entry.variants]
        classes = sorted(entry.classes or ())
    values = [" or ".join(sorted(values)) for values in entry.values.values()]
    return {
        "forms": list(dict.fromkeys(forms)),
        "gloss": entry.gloss,
        "is_root": isinstance(entry, Root),
        "classes": list(filter(None, classes)),
        "remarks": values + _conditions(entry),
        "place": place(entry.source),
    }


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
