"""Test files in the YAML layout of GiellaLT's `morph-test`:

Tests:
  Noun - fox:
    fox+N+Sg: fox
    fox+N+Pl: [foxes, ~foxs]
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fstkit.errors import InputError, Problem, bad_input
from fstkit.files import StrPath, read_text
from fstkit.grammar.alphabet import nfc, nfd
from fstkit.grammar.includes import MAX_GRAMMAR_FILE_BYTES
from fstkit.grammar.labels import gloss_parts
from fstkit.grammar.nodes import Report, Text, as_fields, as_texts
from fstkit.grammar.yaml_file import parse_yaml
from fstkit.language import Language
from fstkit.machine.analysis import Analysis, Morph
from fstkit.machine.imported import ImportedMachine
from fstkit.workbench.check.examples import standard_analyses
from fstkit.workbench.phrases import quoted
from fstkit.workbench.word_forms import forms_of, roots_named

_Group = list[tuple[Text, list[str]]]
"""Each analysis with its forms."""


class _Expectation(NamedTuple):
    """What a look-up has to give, and what it must not. `key` is the test that fails if it does otherwise."""

    key: Text
    wanted: list[str]
    forbidden: list[str]

    def add(self, text: str, *, is_wanted: bool) -> None:
        (self.wanted if is_wanted else self.forbidden).append(text)


def run_test_files(language: Language, paths: Sequence[StrPath], *, extra_analyses: bool) -> list[Problem | None]:
    """Return each test's failure, or None where it passes. Among several files, one that is unreadable is a failure."""
    results: list[Problem | None] = []
    for path in paths:
        try:
            groups = _read_groups(path)
        except InputError as error:
            if len(paths) == 1:
                raise
            results.append(error.problems[0])
        else:
            name = os.fspath(path).lower()
            for group in groups:
                results += _run_group(language, group, name, extra_analyses)
    return results


def _read_groups(path: StrPath) -> list[_Group]:
    """As in `morph-test`, a repeated key replaces the earlier one. The file's `Config` is not read."""
    report, groups = Report(), []
    text = nfc(read_text(path, limit=MAX_GRAMMAR_FILE_BYTES)).replace("\N{NO-BREAK SPACE}", " ").expandtabs()
    top = as_fields(parse_yaml(text, os.fspath(path), report, may_repeat=True), "a test file", "Tests:")
    tests = next((node for key, node in top if key.value.casefold() == "tests"), None)
    for name, group in as_fields(tests, "`Tests`", "Nouns: {fox+N+Pl: foxes}"):
        with report:
            pairs = as_fields(group, f"`{name.value}`", "fox+N+Pl: foxes")
            groups.append([(key, [f.value for f in as_texts(forms, "a form") if f.value]) for key, forms in pairs])
    report.finish()
    if not any(groups):
        raise bad_input("this file has no tests", "List them in named groups under `Tests:`.", path, 1)
    return groups


def _run_group(language: Language, group: _Group, file: str, extra_analyses: bool) -> list[Problem | None]:
    """A `~` before the analysis or the form says that the two do not go together. With both, they do.

    A transducer is tested both ways, unless the file's name ends in `.gen.yaml` or `.ana.yaml`.
    """
    machine = language.machine
    failures: dict[Text, Problem | None] = {}
    by_form: dict[str, _Expectation] = {}
    for key, forms in group:
        analysis, expected = key.value.lstrip("~"), _Expectation(key, [], [])
        for form in forms:
            is_wanted = key.value.startswith("~") == form.startswith("~")
            expected.add(form.lstrip("~"), is_wanted=is_wanted)
            by_form.setdefault(form.lstrip("~"), _Expectation(key, [], [])).add(analysis, is_wanted=is_wanted)
        is_skipped = machine.is_imported and file.endswith(".ana.yaml")
        failures[key] = None if is_skipped else _generation_failure(language, analysis, expected)
    if isinstance(machine, ImportedMachine) and not file.endswith(".gen.yaml"):
        for (form, expected), found in zip(by_form.items(), machine.strings(list(map(nfd, by_form))), strict=True):
            failure = _analysis_failure(form, [string.gloss for string in found], expected, extra_analyses)
            failures[expected.key] = failures[expected.key] or failure
    return list(failures.values())


def _generation_failure(language: Language, analysis: str, expected: _Expectation) -> Problem | None:
    """Test that an analysis gives the wanted forms and no others. A grammar may have others where none is listed."""
    machine = language.machine
    named = machine.generate(analysis) if machine.is_imported else _named(language, analysis)
    made = list(dict.fromkeys(found.word for found in named))
    is_open = bool(expected.forbidden) and not expected.wanted and not machine.is_imported
    missing = [form for form in expected.wanted if form not in made]
    extra = [word for word in made if word in expected.forbidden or not (word in expected.wanted or is_open)]
    if not missing and not extra:
        return None
    others = quoted(found.gloss for form in missing for found in standard_analyses(machine, form))
    remedy = f"It gives {quoted(made) or 'no word'}." + (f" {quoted(missing)} is {others}." if others else "")
    return Problem(f"`{analysis}` {_faults(missing, extra, 'does not give', 'gives')}", remedy, expected.key.source)


def _analysis_failure(form: str, found: list[str], expected: _Expectation, extra_analyses: bool) -> Problem | None:
    missing = [analysis for analysis in expected.wanted if analysis not in found]
    extra = [a for a in found if a in expected.forbidden or not (a in expected.wanted or extra_analyses)]
    if not missing and not extra:
        return None
    remedy = f"It is {quoted(found) or 'no word'}."
    if not missing and not set(extra) & set(expected.forbidden):
        remedy = "List each analysis of the form in this group, or add `--ignore-extra-analyses`."
    faults = _faults(missing, extra, "is not analysed as", "is analysed as")
    return Problem(f"`{form}` {faults}", remedy, expected.key.source)


def _faults(missing: list[str], extra: list[str], lacks: str, has: str) -> str:
    return " and ".join(f"{verb} {quoted(texts)}" for verb, texts in ((lacks, missing), (has, extra)) if texts)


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
