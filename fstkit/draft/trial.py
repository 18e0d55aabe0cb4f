"""Building a draft as any grammar is built, and trying attested words on it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from fstkit.compiler.pipeline import compile_grammar
from fstkit.compiler.recipes import Recipe
from fstkit.draft.sketch import Finding, Sketch
from fstkit.draft.writer import GRAMMAR, render
from fstkit.errors import InputError
from fstkit.files import unguarded
from fstkit.grammar.reader import read_grammar
from fstkit.machine.analysis import Analysis
from fstkit.machine.machine import Machine


def build_files(files: Mapping[str, str], recipe: Recipe | None = None) -> Machine:
    """Compile a grammar from the texts of its files, by their paths in its folder."""
    with TemporaryDirectory() as folder, unguarded():
        for name, text in files.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(text, "utf-8")
        grammar = read_grammar(Path(folder, GRAMMAR), variety=recipe.variety if recipe else None)
        return compile_grammar(grammar, recipe=recipe)


def build_sketch(sketch: Sketch) -> Machine:
    """Compile a sketch. One that is past the compiler's limits first loses what multiplies states, and says so."""
    try:
        return build_files(render(sketch))
    except InputError as error:
        remark = f"Its constraints and long copies were left out, because {error.problems[0].cause}. Which are needed?"
    sketch.questions.insert(0, Finding("The draft", remark))
    sketch.agree, sketch.preferences, sketch.depth = {}, [], sketch.depth and 1
    for template in sketch.templates.values():
        template.places = [replace(place, requires="") for place in template.places]
    morphs = [morph for slot in sketch.slots.values() for morph in slot.morphs]
    for item in (*morphs, *sketch.roots):
        item.requires, item.excludes = [], []
    for morph in morphs:
        morph.shapes = [replace(shape, copies_root=True) for shape in morph.shapes]
    return build_files(render(sketch))


def gloss_items(line: str) -> list[str]:
    """Split a gloss line into its glosses, so that lines compare alike whatever joins them."""
    return [item.strip() for item in re.split(r"[-=~:<>]", line) if item.strip()]


def own_analyses(machine: Machine, words: Sequence[str]) -> dict[str, list[Analysis]]:
    """Return each word's analyses as it is spelled, best first."""
    words = list(dict.fromkeys(words))
    try:
        found = list(machine.analyze_many(words))
    except InputError:
        found = [listed_analyses(machine, word) for word in words]
    return {word: [one for one in analyses if one.word == word] for word, analyses in zip(words, found, strict=True)}


def listed_analyses(machine: Machine, word: str) -> list[Analysis]:
    """Return a word's analyses, or none if it has too many to list."""
    try:
        return machine.analyze(word)
    except InputError:
        return []


def rank_of(gloss: str, analyses: Sequence[Analysis]) -> int | None:
    """Return the place of the analysis that has this gloss line, if there is one."""
    items = gloss_items(gloss)
    return next((at for at, analysis in enumerate(analyses) if gloss_items(analysis.gloss) == items), None)
