"""Each fault gets its file, its line, its cause and a remedy, and one run reports them all."""

from pathlib import Path

import pytest

import fstkit
from tests.grammars import compiled, problems, write

BASE = {
    "template": "template: [ROOT, (number)]",
    "slots": "slots: {number: {PL: -s}}",
    "roots": "roots: {kat: cat}",
}


@pytest.mark.parametrize(
    ("text", "line", "cause", "remedy"),
    [
        ("rulez: {}", 1, "unknown key `rulez`", "`rules`"),
        ("roots:\n  kat: {glos: cat}", 2, "unknown key `glos`", "`gloss`"),
        ("roots:\n  kat: cat\n  kat: dog", 3, "already given at", "kat/2"),
        ("roots:\n  kat: {except: flaping}\nrules: {flapping: 'd -> r'}", 2, "unknown rule", "`flapping`"),
        ("template:\n  - ROOT\n  - (numbr)", 3, "unknown slot `numbr`", "`number`"),
        ("template: [(number)]", 1, "`ROOT` exactly once", "ROOT"),
        ("template:\n  - ROOT\n  - (number)*", 3, "`number` could repeat without end", "x3"),
        ("template:\n  - ROOT\n  - (number) x2\nslots: {number: {SG: ∅}}", 3, "slot `number` repeats", "zero"),
        ("roots: {kat: {class: week}}\nslots: {number: {by-class: {weak: }}}", 1, "unknown class", "`weak`"),
        ("slots:\n  number: {by-class: {a: {like: b}, b: {like: b}}}", 2, "like itself", "Remove"),
        ("roots:\n  kaz: cat", 2, "`z` (U+007A) in `kaz` is not a letter", "`letters`"),
        ("roots: {kat: {requires: PLL}}", 1, "unknown slot, gloss", "`PL`"),
        ("slots:\n  number:\n    PL: s", 3, "needs a hyphen", "`-s`"),
        ("slots:\n  number:\n    PL:", 3, "empty", "∅"),
        ("slots:\n  number:\n    PL: -s / _ V", 3, "looks right", "rule"),
        ("slots:\n  number:\n    PL: -s / V _ #", 3, "as a comment", "quotes"),
        ("slots:\n  number:\n    PL: s- / # _", 3, "as a comment", "quotes"),
        ("slots:\n  number:\n    PL:\n      infix: s\n      at: V _ #", 5, "as a comment", "quotes"),
        ("slots: {number: {PL: {form: -s, hidden: yes}}}", 1, "without letters", "Remove"),
        ("rules:\n  r: a -> e / _ #", 2, "`|` block or in quotes", "`|`"),
        ("sets: {Nasal: m n}\nrules:\n  r: |\n    a -> e\n    a -> e / _ Nasl", 5, "unknown letter or set", "`Nasal`"),
        ("sets: {nasal: m n}\nrules: {r: 'nasl -> m'}", 2, "unknown letter or set", "`nasal`"),
        ("rules: {r: 'a -> e / <frnt> _'}\nroots: {kat: {marks: front}}", 1, "unknown mark", "`front`"),
        ("rules: {r: 'a -> e / V'}", 1, "no `_`", "V _ #"),
        ("rules: {r: 'a -> e / _ (C'}", 1, "not closed", ")"),
        ("rules: {r: 'a + -> e'}", 1, "beside the arrow", "environment"),
        ("rules: {r: 'V -> C'}", 1, "no set of the same size", "paired"),
        ("rules: {r: {apply: left-to-rigt, rule: 'a -> e'}}", 1, "cannot be", "`left-to-right`"),
        ("abstract: A\nslots:\n  number: {PL: -lAr}", 3, "reaches the surface in `katlAr` (cat-PL)", "rule"),
        ("abstract: a", 1, "both a letter and an abstract", "Rename"),
        ("sets: {a: e i}", 1, "both a set and a letter", "Rename"),
        ("letters:\n  V: a\n  C: ! k t s", 3, "as a tag", "quotes"),
        ("letters:\n  V: a\n  C: &h k t s", 3, "as an anchor", "quotes"),
        ("agree: {tens: number}\nfeatures: {tense: PST}", 1, "unknown feature", "`tense`"),
        ("unimorph: {numbr: X}", 1, "unknown slot or gloss", "`number`"),
        ("language: x\nwords: {kat: [cat\n", 2, "not valid YAML", "bracket"),
        ("words:\n\tkat: cat", 2, "not valid YAML", "spaces"),
        ("include: [grammar.yaml]", 1, "includes the file that includes it", "Remove"),
        ("include: [gramar.yaml]", 1, "unknown file", "`grammar.yaml`"),
        ("note: " + "[" * 100, 1, "nesting", "Close"),
    ],
)
def test_fault(tmp_path, text, line, cause, remedy):
    rest = [line for key, line in BASE.items() if f"{key}:" not in text]
    [problem] = problems(tmp_path, "\n".join([text, *rest]))
    assert (Path(problem.source.file).name, problem.source.line) == ("grammar.yaml", line)
    assert cause in problem.cause
    assert remedy in problem.remedy


def test_one_run_reports_the_faults_of_every_file(tmp_path):
    write(tmp_path, "slots:\n  number:\n    DU: du\n    PL: -i", "more.yaml")
    write(tmp_path, "root,gloss\nsun,sun\nzun,moon\n", "roots.csv")
    found = problems(tmp_path, "\n".join(["include: [more.yaml, roots.csv]", "rules: {r: 'x -> a'}", *BASE.values()]))
    places = [(Path(problem.source.file).name, problem.source.line) for problem in found]
    assert places == [("grammar.yaml", 2), ("more.yaml", 3), ("more.yaml", 4), ("roots.csv", 3)]


def test_a_broken_include_does_not_bring_errors_for_what_it_would_declare(tmp_path):
    write(tmp_path, "slots: {number: {PL: -s}", "more.yaml")
    [problem] = problems(tmp_path, "include: [more.yaml]\ntemplate: [ROOT, number]\nroots: {kat: }")
    assert problem.source.file.endswith("more.yaml")


def test_aliases_cannot_blow_up(tmp_path):
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    assert "aliases expand" in problems(tmp_path, "\n".join(["a0: &a0 x", *levels]))[0].cause


def test_a_legacy_encoding_is_named_with_its_line(tmp_path):
    (tmp_path / "grammar.yaml").write_bytes("language: x\nletters: {V: ä}".encode("cp1252"))
    with pytest.raises(fstkit.InputError, match=r"grammar.yaml:2: this line is not UTF-8"):
        fstkit.read_grammar(tmp_path)


def test_entries_that_cannot_be_used_are_warned_of(tmp_path):
    text = """
        template: [ROOT, number]
        slots: {number: {by-class: {a: {PL: -s}}}, case: {ACC: -m}}
        roots: {kat: {class: a, stems: {PLL: kit}}, dog: }
    """
    causes = " ".join(warning.cause for warning in compiled(tmp_path, text).warnings)
    assert all(part in causes for part in ("no template has `case`", "glossed `PLL`", "`dog` makes no word"))


def test_a_mark_that_nothing_reads_is_reported(tmp_path):
    text = 'template: [ROOT]\nrules: {r: "a -> e / _ <front>"}\nroots: {ka: {marks: front}, ta: {marks: %s}}'
    (slip,) = problems(tmp_path, text % "Front")
    (idle,) = compiled(tmp_path, text % "round").warnings
    assert (slip.remedy, slip.source.line, idle.cause[-7:]) == ("Did you mean `front`?", 3, "`round`")
