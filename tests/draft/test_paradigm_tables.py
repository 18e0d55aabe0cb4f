import openpyxl
import pytest

from fstkit.draft.paradigms import is_paradigm_table, read_lemmas, read_paradigms
from fstkit.errors import InputError

FORMS = {"pil": ("pil", "pilta", "pilwi", "pilwita"), "dom": ("dom", "domta", "domwi", "domwita")}
CELLS = ("N;NOM;SG", "N;ACC;SG", "N;NOM;PL", "N;ACC;PL")
ROWS = [(lemma, form, cell) for lemma, forms in FORMS.items() for form, cell in zip(forms, CELLS, strict=True)]
LAYOUTS = {
    "unimorph": "".join("\t".join(row) + "\n" for row in ROWS),
    "features first": "".join(f"{c}\t{a}\t{b}\n" for a, b, c in ROWS),
    "commas": "".join(",".join(row) + "\n" for row in ROWS),
    "header": "My nouns\n\nFeatures\tForm\tLemma\n" + "".join("\t".join(row[::-1]) + "\n" for row in ROWS),
    "categories": "lemma,form,case,number,note\n" + "".join(f"{a},{b},{c[2:5].lower()},{c[6:]},\n" for a, b, c in ROWS),
    "rows": "Lemma;Gloss;nom.sg;acc.sg;Nominative plural;ACC PL\n"
    + "".join(f"{lemma};hand;{';'.join(forms)}\n" for lemma, forms in FORMS.items()),
    "no lemmas": "NOM.SG,ACC.SG,NOM.PL,ACC.PL\n" + "".join(",".join(forms) + "\n" for forms in FORMS.values()),
    "two headers": ",Singular,,Plural,\nnoun,nom,acc,nom,acc\n"
    + "".join(f"{lemma},{','.join(forms)}\n" for lemma, forms in FORMS.items()),
    "corners": "pil,SG,PL\nNOM,pil,pilwi\nACC,pilta,pilwita\n\ndom,SG,PL\nNOM,dom,domwi\nACC,domta,domwita\n",
    "titles": "Paradigms from my notes\npil 'hand'\n,SG,PL\nNOM,pil,pilwi\nACC,pilta,pilwita\n"
    + "dom (noun)\nCase,SG,PL\nNOM,dom,domwi\nACC,domta,domwita\n",
    "side by side": "pil,SG,PL,,dom,SG,PL\nNOM,pil,pilwi,,NOM,dom,domwi\nACC,pilta,pilwita,,ACC,domta,domwita\n",
    "stacked": "lemma,case,SG,PL\npil,NOM,pil,pilwi\n,ACC,pilta,pilwita\ndom,NOM,dom,domwi\n,ACC,domta,domwita\n",
    "form first": "".join(f"{b}\t{a}\t{c}\n" for a, b, c in ROWS),
    "right to left": "PL,SG,pil\npilwi,pil,NOM\npilwita,pilta,ACC\n\nPL,SG,dom\ndomwi,dom,NOM\ndomwita,domta,ACC\n",
    "capitals and totals": "Pil,SG,PL\nNOM,pil,pilwi\nACC,pilta,pilwita\n\n"
    "DOM,SG,PL\nNOM,dom,domwi\nACC,domta,domwita\nTotal,4,4\n",
    "columns": ",pil,dom\nNOM.SG,pil,dom\nACC.SG,pil-ta,dom-ta\nNOM.PL,pil-wi,dom-wi\nACC.PL,pil-wi-ta,dom-wi-ta\n",
}


def as_set(rows):
    return {(lemma, form, frozenset(features.split(";"))) for lemma, form, features, *_ in rows}


def saved(folder, text):
    (folder / "table.csv").write_text(text, encoding="utf-8")
    return folder / "table.csv"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_cells(tmp_path, layout):
    path = saved(tmp_path, LAYOUTS[layout])
    assert is_paradigm_table(path)
    assert as_set(read_paradigms(path)) == as_set(ROWS)


def test_a_sheet_for_each_lemma_with_gaps_and_variants(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "kama"
    for row in [["", "", "Present", "Past"], ["sg", 1, "nakama", "nakamani / nakamni"], [None, 2, "—", "ikamani"]]:
        book.active.append(row)
    book.save(tmp_path / "verbs.xlsx")
    expected = [("nakama", "1;PRS"), ("nakamani", "1;PST"), ("nakamni", "1;PST"), ("ikamani", "2;PST")]
    assert as_set(read_paradigms(tmp_path / "verbs.xlsx")) == as_set(("kama", a, f"V;SG;{b}") for a, b in expected)


def test_a_row_that_looks_like_a_header_is_data(tmp_path):
    text = LAYOUTS["unimorph"] + "min\tmin\tPRO\nin\tin\tN;NOM;SG\n" + LAYOUTS["unimorph"]
    assert as_set(read_paradigms(saved(tmp_path, text))) == as_set(line.split("\t") for line in text.splitlines())


def test_nested_features_stay_whole(tmp_path):
    (cell,) = read_paradigms(saved(tmp_path, "go\twill go\tV;FUT;NOM(1,SG)\n"))
    assert cell[:3] == ("go", "will go", "V;FUT;NOM(1,SG)")


@pytest.mark.parametrize(
    "text", ["lemma,gloss,pos,plural\npil,hand,n,pilwi\n", "pil\thand\tN\ndom\thouse\tN\n", "Just some words.\n"]
)
def test_dictionaries_and_prose_are_not_paradigms(tmp_path, text):
    assert not is_paradigm_table(saved(tmp_path, text))


def test_a_short_row_is_reported_with_its_line(tmp_path):
    with pytest.raises(InputError, match=r"table\.csv:9: this row lacks"):
        read_paradigms(saved(tmp_path, LAYOUTS["unimorph"] + "pil\tpilwo\n"))


@pytest.mark.parametrize("text", ["pil\tN\nkama\tV.PTCP\n", "POS,Lemma\nnoun,pil\nverb,kama\n", "pil\tN;PL\nkama\tV\n"])
def test_lemmas(tmp_path, text):
    assert [lemma[:2] for lemma in read_lemmas(saved(tmp_path, text))] == [("pil", "N"), ("kama", "V")]


@pytest.mark.parametrize("text", ["N\tpil\nV\tkama\n", "My new lemmas\n\npil\nkama\n"])
def test_lemmas_may_follow_their_class_or_a_title(tmp_path, text):
    assert [lemma.headword for lemma in read_lemmas(saved(tmp_path, text))] == ["pil", "kama"]
