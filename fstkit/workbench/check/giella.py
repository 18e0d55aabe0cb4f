"""Test files in the YAML layout of GiellaLT's `morph-test`:

Tests:
  Noun - fox:
    fox+N+Sg: fox
    fox+N+Pl: [foxes, ~foxs]
"""

from __future__ import annotations

import os
from collections.abc import Iterator

from fstkit.errors import Problem, bad_input
from fstkit.files import StrPath, read_text
from fstkit.grammar.alphabet import nfc
from fstkit.grammar.includes import MAX_GRAMMAR_FILE_BYTES
from fstkit.grammar.labels import gloss_parts
from fstkit.grammar.nodes import Report, Text, as_fields, as_texts
from fstkit.grammar.yaml_file import parse_yaml
from fstkit.language import Language
from fstkit.machine.analysis import Analysis, Morph
from fstkit.workbench.check.examples import standard_analyses
from fstkit.workbench.phrases import quoted
from fstkit.workbench.word_forms import forms_of, roots_named


def run_test_file(language: Language, path: StrPath) -> list[Problem | None]:
    """Return each test's failure, or None where it passes. The file's `Config` is not read."""
    report, tests = Report(), []
    text = nfc(read_text(path, limit=MAX_GRAMMAR_FILE_BYTES)).replace("\N{NO-BREAK SPACE}", " ")
    top = as_fields(parse_yaml(text, os.fspath(path), report), "a test file", "Tests:")
    groups = next((node for key, node in top if key.value.casefold() == "tests"), None)
    for name, group in as_fields(groups, "`Tests`", "Nouns: {fox+N+Pl: foxes}"):
        with report:
            pairs = as_fields(group, f"`{name.value}`", "fox+N+Pl: foxes")
            tests += [(analysis, [form.value for form in as_texts(forms, "a form")]) for analysis, forms in pairs]
    report.finish()
    if not tests:
        raise bad_input("this file has no tests", "List them in named groups under `Tests:`.", path, 1)
    return [_run(language, analysis, forms) for analysis, forms in tests]


def _run(language: Language, analysis: Text, forms: list[str]) -> Problem | None:
    """Test that the analysis gives the listed forms and no others, so also none of those marked `~`."""
    wanted = [form for form in forms if form and not form.startswith("~")]
    forbidden = {form[1:] for form in forms if form.startswith("~")}
    made = list(dict.fromkeys(found.word for found in _named(language, analysis.value)))
    missing = [form for form in wanted if form not in made]
    extra = [word for word in made if word in forbidden or (word not in wanted and (wanted or not forbidden))]
    if not missing and not extra:
        return None
    faults = []
    if missing:
        faults.append(f"does not give {quoted(missing)}")
    if extra:
        faults.append(f"gives {quoted(extra)}")
    others = quoted(found.gloss for form in missing for found in standard_analyses(language.machine, form))
    remedy = f"It gives {quoted(made) or 'no word'}." + (f" {quoted(missing)} is {others}." if others else "")
    return Problem(f"`{analysis.value}` {' and '.join(faults)}", remedy, analysis.source)


def _named(language: Language, text: str) -> Iterator[Analysis]:
    """Yield the words of a gloss line, of what an export prints, or of `root+TAG+TAG` with glosses or features."""
    machine = language.machine
    yield from machine.generate(text)
    yield from machine.realize(text)
    lemma, *tags = text.split("+")
    if not tags:
        return
    parts = sorted(part.casefold() for tag in tags for part in gloss_parts(tag))
    features = sorted(tag.casefold() for tag in tags)

    def labels(morph: Morph) -> tuple[list[str], list[str]]:
        gloss = "" if morph.kind in ("root", "hidden") else morph.gloss
        return gloss_parts(gloss.casefold()), list(filter(None, morph.features.casefold().split(";")))

    def may_occur(morph: Morph) -> bool:
        own_parts, own_features = labels(morph)
        return set(own_parts) <= set(parts) or set(own_features) <= set(features)

    for root in roots_named(machine, lemma):
        for found in forms_of(machine, root, may_occur):
            its_parts, its_features = (sorted(x for m in found.morphs for x in labels(m)[side]) for side in (0, 1))
            if its_parts == parts or its_features == features:
                yield found
