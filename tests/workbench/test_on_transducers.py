"""Paradigms, spelling help and GiellaLT's test files, on transducers with flags, preverbs and error tags."""

import pytest

import fstkit
from fstkit.compiler.importing import import_transducer
from tests.grammars import write

AMBIGUOUS = ["0 1 c c", "1 2 a a", "2 3 t t", "3 5 +N @0@", "3 4 s s", "4 6 +V @0@", "5 6 +Pl s", "6"]


def transducer(folder, arcs):
    (folder / "t.att").write_text("\n".join(arcs))
    return import_transducer(folder / "t.att", False)


@pytest.fixture
def preverbs(tmp_path):
    """Five optional preverbs of twelve kinds. The plural needs the first kind."""
    arcs = [f"{n} {n + 1} PV/{letter}+ {letter}" for n in range(5) for letter in "bcdefghijkl"]
    arcs += [f"{n} {n + 10} PV/a+ a\n{n + 10} {n + 1} @P.A.x@ @P.A.x@\n{n} {n + 1} @0@ @0@" for n in range(5)]
    arcs += [
        "5 20 g g",
        "20 21 o o",
        "21 23 +Sg @0@",
        "21 22 @R.A.x@ @R.A.x@",
        "22 23 +Pl s",
        "21 23 +Err/Orth z",
        "23",
    ]
    return transducer(tmp_path, arcs)


def test_a_paradigm_has_the_forms_with_the_fewest_preverbs(preverbs):
    [table] = fstkit.paradigm(preverbs, "go")
    assert table.rows[0] == ("+Sg",)
    assert table.words(("PV/a+~+Pl",), ()) == ["agos"]
    assert "without the forms that have 2 or more" in table.title
    assert not any("Err" in label or label == "PV/b+~+Pl" for (label,) in table.rows)
    [table] = fstkit.paradigm(preverbs, "go", fixed=["PV/b", "PV/c+", "PV/d", "Pl"])
    assert table.words(("PV/b+PV/c+PV/d+PV/a+~+Pl",), ()) == ["bcdagos"]
    for lemma, fixed, message in (("went", [], "no word of `went`"), ("go", ["Du"], "no tag `Du`")):
        with pytest.raises(fstkit.InputError, match=message):
            fstkit.paradigm(preverbs, lemma, fixed=fixed)


def test_a_paradigm_with_many_optional_suffixes_has_the_shortest(tmp_path):
    arcs = [f"{n} {n + 1} +{letter} {letter}" for n in range(1, 6) for letter in "abcdefghijkl"]
    [table] = fstkit.paradigm(transducer(tmp_path, ["0 1 x x", *arcs, *"123456"]), "x")
    assert (len(table.rows), "3 or more further tags" in table.title) == (1 + 12 + 144, True)


def test_spelling_help_obeys_flags_and_offers_no_errors(preverbs):
    assert {near.word for near in fstkit.suggest(preverbs, "goz", edits=1)} == {"go"}
    assert {near.word for near in fstkit.suggest(preverbs, "gos", edits=1)} == {"go", "agos"}
    assert {found.text for found in fstkit.complete(preverbs, "bcdefg")} == {"bcdefgo"}


@pytest.mark.parametrize(
    ("name", "tests", "options", "causes"),
    [
        ("t.yaml", "cat+N+Pl: cats", {}, ["`cats` is analysed as `cats+V`"]),
        ("t.yaml", "cat+N+Pl: cats", {"ignore_extra_analyses": True}, []),
        ("t.gen.yaml", "cat+N+Pl: cats", {}, []),
        ("t.ana.yaml", "cat+N+Pl: cats, cats+V: [cats, catz]", {}, ["`catz` is not analysed as `cats+V`"]),
        ("t.yaml", "cat+N+Pl: x, cats+V:\tcats, cat+N+Pl: cats, ~cat+N+Sg: catz, cat+N+Du: []", {}, []),
        ("t.gen.yaml", "~cat+N+Pl: cats", {}, ["`cat+N+Pl` gives `cats`"]),
        ("t.gen.yaml", "~cat+N+Pl: ~cats", {}, []),
    ],
)
def test_test_files_are_read_as_morph_test_does(name, tests, options, causes, tmp_path):
    file = write(tmp_path, f"Tests:\n  N: {{dog+N: dog}}\n  N: {{{tests}}}\n", name)
    assert [f.cause for f in fstkit.check(transducer(tmp_path, AMBIGUOUS), [file], **options).failures] == causes


def test_one_bad_test_file_does_not_stop_the_others(tmp_path):
    files = [write(tmp_path, "Tests: [", "bad.yaml"), write(tmp_path, "Tests: {V: {cats+V: cats}}", "good.gen.yaml")]
    report = fstkit.check(transducer(tmp_path, AMBIGUOUS), files)
    assert (report.tests, [failure.source.file for failure in report.failures]) == (2, [str(files[0])])
