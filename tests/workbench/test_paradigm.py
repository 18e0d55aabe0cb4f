import csv

import pytest
from lxml import html
from openpyxl import load_workbook

import fstkit
from fstkit.workbench import word_forms
from fstkit.workbench.paradigm_output import grid
from tests.grammar.test_reference import EXAMPLES
from tests.grammars import write
from tests.workbench.conftest import opened

ODD = r"""
    letters: {V: a i, C: 'k m n nj t % & < 0'}
    template: [ROOT, (end)]
    slots:
      end: {PST: -minj, =Q: =ma, 1_2: "-%&<", 012: "-0"}
    roots: {ta/1: <b>go</b>, ta/2: eat}
"""


def test_required_slots_make_the_default_table(cli, verbs):
    assert cli("paradigm", verbs, "cut").out == (
        "dolke ‘cut’\n\n"
        "pronoun   NPST       PST\n"
        "1SG       ngarrolke  ngarrolkeng\n"
        "3SG.NPST  karrolke\n"
        "3SG.PST              dolkeng\n"
    )


def test_rows_columns_and_fixed_morphs(verbs):
    [table] = fstkit.paradigm(verbs, "kele", rows=["tense"], columns=["noun"], fixed=["again", "1SG"])
    assert grid(table, "morphs") == [
        ["tense", "—", "hand"],
        ["NPST", "nga-yawo-kele-me", "nga-yawo-bid-kele-me"],
        ["PST", "nga-yawo-kele-minj", "nga-yawo-bid-kele-minj"],
    ]


def test_features_as_axes_with_a_skipped_slot(tmp_path):
    project = opened(tmp_path, EXAMPLES["Agreement and constraints"])
    [table] = fstkit.paradigm(project, "tu", rows=["person"], columns=["number"])
    assert grid(table) == [["person", "SG", "PL"], ["1", "natun", ""], ["3", "itus", "watulin"]]


def test_each_template_has_a_table_and_roots_can_be_incorporated(tmp_path):
    project = opened(tmp_path, EXAMPLES["Templates"])
    verb, noun = fstkit.paradigm(project, "tor", rows=["ROOT:noun"])
    assert grid(verb)[1:] == [["—", "nator"], ["hand", "napiltor"], ["work", "natortor"]]
    assert noun.words(("hand",), ()) == ["piltor"]


@pytest.mark.parametrize(("name", "root"), [("arabic", "q w l"), ("tagalog", "dating"), ("kunwinjku", "re")])
def test_every_form_is_analysed_again(name, root):
    machine = fstkit.load(name)
    analyses = [analysis for table in fstkit.paradigm(name, root) for cell in table.cells.values() for analysis in cell]
    assert len(analyses) >= 4
    assert all(analysis.ids in [found.ids for found in machine.analyze(analysis.word)] for analysis in analyses)


def test_text_stays_text_in_every_format(tmp_path):
    tables = fstkit.paradigm(opened(tmp_path, ODD), "ta")
    for suffix in ("xlsx", "csv", "html", "tex"):
        fstkit.write_tables(tables, tmp_path / f"ta.{suffix}", show="affixes")
    rows = [["end", "form"], ["—", "∅"], ["PST", "-minj"], ["=Q", "=ma"], ["1_2", "-%&<"], ["012", "-0"]]
    sheets = load_workbook(tmp_path / "ta.xlsx").worksheets
    assert [[[cell.value for cell in row] for row in sheet] for sheet in sheets] == [rows, rows]
    assert {cell.data_type for row in sheets[0] for cell in row} == {"s"}
    written = list(csv.reader((tmp_path / "ta.csv").read_text("utf-8-sig").splitlines()))
    assert written[3:5] == [["PST", "'-minj"], ["'=Q", "'=ma"]]
    page = html.fromstring((tmp_path / "ta.html").read_bytes())
    assert page.findtext(".//caption") == "ta/1 ‘<b>go</b>’"
    assert [[cell.text for cell in row] for row in page.find(".//table").iter("tr")] == rows
    assert r"1\_2 & -\%\&\textless{} \\" in (tmp_path / "ta.tex").read_text("utf-8")


def test_an_imported_transducer_lists_its_tags(cli, foreign):
    assert grid(fstkit.paradigm(foreign, "dog")[0]) == [["tags", "form"], ["+Pl", "dogs"], ["+Sg", "dog"]]
    assert "no slots" in cli("paradigm", foreign, "dog", "--rows", "number").err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["kel"], "Did you mean `kele`?"),
        (["kele", "--rows", "pronon"], "Did you mean `pronoun`?"),
        (["kele", "--with", "agan"], "Did you mean `again`?"),
        (["kele", "--with", "3SG.PST,NPST"], "has no word with"),
        (["kele", "--format", "xlsx"], "-o FILE.xlsx"),
    ],
)
def test_bad_requests(cli, verbs, arguments, said):
    result = cli("paradigm", verbs, *arguments)
    assert (result.status, said in result.err) == (2, True)


def test_the_grammar_is_not_overwritten_and_a_huge_table_is_refused(cli, verbs, monkeypatch):
    assert "is an input" in cli("paradigm", verbs, "kele", "--format", "text", "-o", verbs).err
    monkeypatch.setattr(word_forms, "MAX_FORMS", 2)
    assert "more than 2 such forms" in cli("paradigm", verbs, "kele").err


def cells_of(*arguments, **options):
    [table] = fstkit.paradigm(*arguments, **options)
    return [word for row in table.rows for column in table.columns for word in table.words(row, column)]


def test_a_table_derives_only_by_the_morphs_that_are_named():
    assert cells_of("yupik-style", "eat") == ["kalurtunga", "kalurtuq"]
    assert cells_of("yupik-style", "boat", fixed=["make", "want"]) == ["mayaliyugtunga", "mayaliyugtuq"]
    assert cells_of("yupik-style", "kalurvik") == ["kalurvik", "kalurvimi", "kalurvit"]


def test_a_roots_pieces_are_in_every_cell():
    assert cells_of("dene-style", "roll", rows=["subject"]) == ["naashmo", "naaniłmo", "naałmo"]


def test_a_part_of_a_gloss_is_offered_in_its_own_case(cli):
    assert "Did you mean `PST`?" in cli("paradigm", "kunwinjku", "bu", "--with", "pst").err


def test_a_slot_of_one_morph_gives_way_to_a_larger_one(tmp_path):
    text = "template: [ROOT, (number), (possessor), (group), (case)]\nroots: {kan: }\nslots:\n"
    for slot, letters in {"number": "b", "possessor": "dghklm", "group": "n", "case": "dghklmpr"}.items():
        text += f"  {slot}: {{{', '.join(f'{slot}{letter}: -a{letter}' for letter in letters)}}}\n"
    [table] = fstkit.paradigm(write(tmp_path, text), "kan")
    assert (table.row_axes, table.column_axes) == (("number", "possessor"), ("case",))
