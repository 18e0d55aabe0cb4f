import datetime

import pytest
from openpyxl import Workbook

from fstkit.errors import InputError
from fstkit.files.csv_writing import csv_text, guard_formula, unguard_formula
from fstkit.files.grids import parse_grid, read_grids
from fstkit.files.tables import parse_table, read_tables

HEADINGS = {"word": ["word", "word form"], "count": ["count"]}
ROWS = [["ev", "2"], ["gel", "3"]]


def cells(text, **options):
    return [row.cells for row in parse_table(text, "t", HEADINGS, **options).rows]


@pytest.mark.parametrize(
    "text",
    [
        "word,count\nev,2\ngel,3\n",
        'My words, May\nWord\n\n "WORD_FORM"; Count\n;\nev; 2\n"gel";3\nTotal;5',
        "word\tcount\n# checked\nev\t2\nword\tcount\ngel\t3\n\nsum\t5\n",
        "word|count\nev|2\ngel|3\nTOTAL:|\n",
        "# Words\n\n| **Word** | Count |\n|:--|--:|\n| *ev* | 2 |\n| gel | 3 |\n| **Total** | 5 |\n",
        "Word | Count\n--- | ---\nev | 2\ngel | 3\n\nCounted by hand.\n",
        "```csv\nword,count\nev,2\ngel,3\n```\n",
    ],
)
def test_a_table_as_people_save_it(text):
    assert cells(text) == cells(text, header_needed=False) == ROWS


@pytest.mark.parametrize("separator", "\t,;|")
@pytest.mark.parametrize("title", ["", "Words of May\n", "Words\n\n"])
def test_a_header_may_be_left_out(separator, title):
    assert cells(title + csv_text(ROWS, separator), header_needed=False) == ROWS


@pytest.mark.parametrize("last", [["total", "1"], ["Total", "1"], ["sum", "4"], ["Total", "whole"], ["word", "7"]])
def test_words_that_look_like_totals_or_headings_are_kept(last):
    assert cells(csv_text([*ROWS, last]), header_needed=False) == [*ROWS, last]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("ev\tevler\tN;PL\n", ["ev", "evler", "N;PL"]),
        ("ev,evler,N;PL\ngel,geldi,V;PST;3\n", ["ev", "evler", "N;PL"]),
        ('ev;evler;"N;PL"\n', ["ev", "evler", "N;PL"]),
        ("ev;house, home\n", ["ev", "house, home"]),
        ("ev;1,5\n", ["ev", "1,5"]),
        ('"\t12\nev\t3\n"\t5\n', ['"', "12"]),
        ('"ev" dedi\tsaid\n', ['"ev" dedi', "said"]),
        ("|SG|PL\nNOM|ev|evler\n", ["", "SG", "PL"]),
        ("| a\\|b | c |\n", ["a|b", "c"]),
    ],
)
def test_the_separator_is_found_without_a_header(text, first):
    assert parse_grid(text, "t").rows[0].cells == first


def test_rows_know_their_lines():
    table = parse_table('Title\nword,count\n"two\nlines",1\n\nev\n', "t", HEADINGS)
    assert table.rows == [(3, ["two lines", "1"]), (6, ["ev", ""])]
    with pytest.raises(InputError, match="t:3: this row cannot be read"):
        cells('word,count\nev,1\n"gel,2\n')
    with pytest.raises(InputError, match="t:1: no column is called `word`"):
        cells("ev,1\n")


def test_a_workbook_gives_grids_and_tables(tmp_path):
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Words")
    for row in (["Word", "Count"], ["ev", 2], [], [], [datetime.date(2024, 3, 1), "#N/A"]):
        sheet.append(row)
    book.save(path := tmp_path / "t.xlsx")
    assert [(grid.sheet, [row.line for row in grid.rows]) for grid in read_grids(path)] == [
        ("Sheet", [1]),
        ("Words", [1, 2, 3, 5]),
    ]
    [table] = read_tables(path, HEADINGS)
    assert (table.by_name(table.rows[0]), table.grid.converted) == ({"word": "ev", "count": "2"}, {(5, 0), (5, 1)})


@pytest.mark.parametrize("cell", ["=1+1", "-lar", "'-a", "@x", "'a", "ev"])
def test_a_guarded_cell_is_no_formula_and_reads_back(cell):
    assert guard_formula(cell)[0] not in "=-+@"
    assert unguard_formula(guard_formula(cell)) == cell


def test_short_rows_are_not_filled_up_to_an_enormous_header():
    with pytest.raises(InputError, match="30,000,000 cells"):
        parse_table("root" + ",x" * 10_000 + "\nka" * 4000, "wide.csv", {"root": ["root"]})
