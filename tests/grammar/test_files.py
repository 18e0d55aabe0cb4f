"""Includes, and files as Windows and spreadsheets save them."""

import unicodedata

import pytest

import fstkit
from tests.grammars import compiled, pairs, problems, write

GRAMMAR = """
    include: [roots.csv]
    letters: {V: a i u ü, C: g n s t}
    template: [ROOT, (tense)]
    slots: {tense: {by-class: {strong: {PTCP: -an}}}}
"""
TABLE = 'root,gloss,class,stems,pos\nsing,"sing,chant",strong,PTCP: sung,v\ntü,two,,,num\n'
LANGUAGE = {"sing sing,chant", "sungan sing,chant-PTCP", "tü two"}


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode(),
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace("\n", "\r").encode(),
        TABLE.replace(",", "\t").replace("sing\tchant", "sing,chant").encode("utf-16"),
        TABLE.replace(",", ";").replace('"sing;chant"', "sing,chant").encode(),
        TABLE.replace("root,gloss", " Root , GLOSS").encode(),
        TABLE.replace("\n", "\n\n,,,,\n").encode(),
        f"Roots, as of May\nRoot\n\n{TABLE}".encode(),
        unicodedata.normalize("NFD", TABLE.replace("two", "two\u00a0")).encode(),
    ],
)
def test_a_table_as_people_save_it(tmp_path, saved):
    (tmp_path / "roots.csv").write_bytes(saved)
    assert pairs(compiled(tmp_path, GRAMMAR)) == LANGUAGE
    assert fstkit.read_grammar(tmp_path).roots[0].notes == (("pos", "v"),)


@pytest.mark.parametrize(
    ("table", "line", "cause"),
    [
        ("word,gloss\nsing,x\n", 1, "no column is called `root`"),
        ("root,gloss\nsing,sing,chant\n", 2, "3 cells"),
        ("root,gloss\n\n,x\n", 3, "no root"),
        ('root,gloss\nsing,"x\ntu,y\n', 2, "cannot be read"),
        ("root,gloss,Gloss\nsing,x,y\n", 1, "two columns"),
        ("root,stems\ntu,sung\n", 2, "cannot read `sung`"),
    ],
)
def test_a_table_that_is_ambiguous_is_refused(tmp_path, table, line, cause):
    write(tmp_path, table, "roots.csv")
    assert [(p.source.line, cause in p.cause) for p in problems(tmp_path, GRAMMAR) if "csv" in p.source.file] == [
        (line, True)
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_yaml_as_windows_saves_it(tmp_path, encoding):
    write(tmp_path, TABLE, "roots.csv")
    path = write(tmp_path, GRAMMAR)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert pairs(fstkit.compile_grammar(fstkit.read_grammar(path))) == LANGUAGE


def test_includes_merge_down_to_glosses_with_the_including_files_rules_first(tmp_path):
    (tmp_path / "parts").mkdir()
    write(tmp_path, "roots: {tu: {class: a}}", "parts/roots.yaml")
    more = "include: [roots.yaml]\nslots: {s: {by-class: {a: {DU: -i}}}}\nrules: {second: 'e -> o'}"
    write(tmp_path, more, "parts/more.yaml")
    text = """
        include: [parts/more.yaml, parts/roots.yaml]
        template: [ROOT, s]
        slots: {s: {by-class: {a: {PL: -a}}}}
        rules: {first: 'a -> e'}
    """
    assert pairs(compiled(tmp_path, text)) == {"tuo tu-PL", "tui tu-DU"}
