import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

import fstkit
from fstkit.grammar.alphabet import nfc
from fstkit.grammar.nodes import Report
from fstkit.grammar.yaml_file import parse_yaml
from tests.grammars import compiled, pairs, write

CSV = "Headword,Gloss,POS\nbank,river side,n\nbank,tilt,v\nno,on,adv\n-s,PL,sfx\n"
TOOLBOX = r"""\_sh v3.0  400  MDF 4.0

\lx bank
\ps n
\ge river
side
\ps v
\ge tilt

\lx no
\ps adv
\ge on

\lx -s
\ge PL
"""
LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<lift version="0.13">
<entry><lexical-unit><form lang="x"><text>bank</text></form></lexical-unit>
<sense><grammatical-info value="n"/><gloss lang="es"><text>orilla</text></gloss>
<gloss lang="en"><text>river <span>side</span></text></gloss></sense>
<sense><grammatical-info value="v"/><gloss lang="en"><text>tilt</text></gloss></sense></entry>
<entry><lexical-unit><form lang="x"><text>no</text></form></lexical-unit>
<sense><grammatical-info value="adv"/><gloss lang="en"><text>on</text></gloss></sense></entry>
<entry><lexical-unit><form lang="x"><text>s</text></form></lexical-unit>
<trait name="morph-type" value="suffix"/></entry>
</lift>
"""
ROOTS = {
    "bank/1": {"gloss": "river.side", "note": "n"},
    "bank/2": {"gloss": "tilt", "note": "v"},
    "no": {"gloss": "on", "note": "adv"},
}


def imported(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return fstkit.import_dictionary(folder / name, folder / "lexicon.yaml", **options)


def workbook(path, *rows):
    book = Workbook()
    book.active.append(["A sheet of notes"])
    sheet = book.create_sheet("Words")
    for row in rows:
        sheet.append(row)
    book.save(path)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.csv", CSV),
        ("d.csv", "\ufeffMy dictionary;;\r\n;;\r\n" + CSV.replace(",", ";").replace("\n", "\r\n;;\r\n")),
        ("d.txt", CSV.replace(",", "\t").replace(" ", "\u00a0").encode("utf-16")),
        ("d.sfm", TOOLBOX),
        ("d.txt", TOOLBOX.replace("\\lx", "\\LX").replace("\n", "\r\n")),
        ("d.lift", LIFT),
    ],
)
def test_every_format_gives_the_same_roots(tmp_path, name, content):
    result = imported(tmp_path, name, content)
    assert result.roots == ROOTS
    assert [entry.reason for entry in result.skipped] == ["it is an affix or a clitic, which belongs in a slot"]


def test_a_workbook_with_a_title_and_a_spoilt_cell(tmp_path):
    rows = [["Root"], [], *(line.split(",") for line in CSV.splitlines()), [datetime.date(2024, 3, 1), "may"]]
    result = imported(tmp_path, "d.xlsx", workbook(tmp_path / "d.xlsx", *rows))
    assert result.roots == ROOTS
    assert str(result.skipped[1].source).endswith("d.xlsx[Words]:8")
    assert "into a date" in result.skipped[1].reason


def test_the_lexicon_builds_and_lists_what_was_skipped(cli, tmp_path):
    (tmp_path / "d.csv").write_text(CSV + "zap,hit,v\nkat,cat,n\n,nothing,n\nno,on,adv\nmu,cow,x\nkat,lion,n\n")
    text = "template: [ROOT, (end)]\nslots: {end: {by-class: {n: {PL: -s}, v: , adv: }}}\nroots: {kat: cat}\n"
    arguments = "import", tmp_path / "d.csv", "-o", tmp_path / "lexicon.yaml", "--field", "class=pos"
    assert "Wrote 4 roots" in cli(*arguments, "--grammar", write(tmp_path, text)).err
    assert (tmp_path / "lexicon.yaml").read_text().splitlines()[-5:] == [
        "# d.csv:6: zap: `z` is not among the grammar's letters",
        "# d.csv:7: kat: the grammar has it already",
        "# d.csv:8: ?: it has no headword",
        "# d.csv:9: no: it repeats an earlier entry",
        "# d.csv:10: mu: the grammar has no class `x`",
    ]
    grammar = write(tmp_path, text + "include: lexicon.yaml")
    assert (
        cli("inflect", grammar, "river.side-PL", "lion-PL", "on").out == "river.side-PL\tbanks\nlion-PL\tkats\non\tno\n"
    )
    assert "Wrote 4 roots" in cli(*arguments, "--grammar", grammar).err  # its own roots are not taken for known


def test_an_edited_file_is_never_overwritten(tmp_path):
    imported(tmp_path, "d.csv", CSV)
    assert list(imported(tmp_path, "d.csv", CSV, pos=["V"]).roots) == ["bank"]
    lexicon = tmp_path / "lexicon.yaml"
    for edited in (lexicon.read_text().replace("tilt", "lean"), "roots: {mine: own}\n"):
        lexicon.write_text(edited)
        with pytest.raises(fstkit.InputError, match="left as it is"):
            imported(tmp_path, "d.csv", CSV)
        assert lexicon.read_text() == edited


def test_a_tables_own_keys_and_numbers_are_kept(tmp_path):
    text = "root,gloss,stems,speaker\nsing/4,sing (a song); chant,PST: sang,AB\nsing,singe,,\n"
    assert imported(tmp_path, "d.csv", text).roots == {
        "sing/4": {"gloss": "sing", "stems": {"PST": "sang"}, "note": "gloss: sing (a song); chant; speaker: AB"},
        "sing/1": {"gloss": "singe"},
    }


def test_another_gloss_language_or_encoding(tmp_path):
    assert imported(tmp_path, "d.lift", LIFT, language="es").roots["bank/1"]["gloss"] == "orilla"
    assert list(imported(tmp_path, "d.db", "\\lx pök".encode("cp1252"), encoding="cp1252").roots) == ["pök"]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("d.csv", "a,b\n1,2\n", "d.csv:1: no column is called `root` or"),
        ("d.csv", "root\n-s\n", "gives no root"),
        ("d.db", "\\lx a\n\\ge pök".encode("cp1252"), "d.db:2: this line is not UTF-8"),
        ("d.db", "\\ref 1\n\\tx a text", "no entry starts with `\\\\lx`"),
        ("d.xlsx", CSV, "not an XLSX workbook"),
        ("d.lift", LIFT[:200], "not well-formed"),
        ("d.lift", '<!DOCTYPE lift [<!ENTITY a "b">]><lift/>', "entities are not read"),
        ("d.xml", "<document/>", "expected <lift>"),
    ],
)
def test_bad_files_are_named_and_nothing_is_written(tmp_path, name, content, said):
    with pytest.raises(fstkit.InputError, match=said):
        imported(tmp_path, name, content)
    assert not (tmp_path / "lexicon.yaml").exists()


@settings(max_examples=60)
@given(
    st.text(
        st.characters(exclude_categories=["Cs", "Z"], exclude_characters="\\/|.…") | st.sampled_from("#:&*!'\"{["),
        max_size=6,
    )
)
def test_any_headword_is_read_back_as_it_was(tmp_path, text):
    headword = nfc(" ".join(f"{text}x".split())).lstrip("-‐‑–=*\0 ")
    result = imported(tmp_path, "d.db", f"\\lx {headword}\n\\lx -{headword}\n")
    report = Report()
    roots = parse_yaml((tmp_path / "lexicon.yaml").read_text("utf-8"), "lexicon.yaml", report).get("roots")
    assert (list(roots.pairs), list(result.roots), report.errors) == ([headword], [headword], [])


@pytest.mark.parametrize(
    ("name", "entries", "root", "gloss"),
    [
        ("apalai.lift", 136, "a/2", "be"),
        ("tuwariDictionary.lift", 12, "totolo", "island"),
        ("pem_lex_tb.txt", 31, "chinoro", "at.first"),
        ("teop.sfm", 6488, "a/2", "ART3.PL"),
    ],
)
def test_real_dictionaries_lose_no_entry(data, tmp_path, name, entries, root, gloss):
    result = fstkit.import_dictionary(data / "field-files" / "dictionaries" / name, tmp_path / "lexicon.yaml")
    assert (len(result.roots) + len(result.skipped), result.roots[root]["gloss"]) == (entries, gloss)


NO_ROOTS = "template: [ROOT, (end)]\nslots: {end: {ACC: -i, PL: -lar}}\n"


def lift_entry(headword, gloss, *allomorphs):
    form = '<form lang="x"><text>{}</text></form>'.format
    variants = "".join(
        f'<variant>{form(shape)}<trait name="environment" value="{environment}"/></variant>'
        for shape, environment in allomorphs
    )
    sense = f'<sense><gloss lang="en"><text>{gloss}</text></gloss></sense>'
    return f"<entry><lexical-unit>{form(headword)}</lexical-unit>{variants}{sense}</entry>"


@pytest.mark.parametrize("include", ["", "include: lexicon.yaml"])
def test_the_first_import_needs_no_roots_and_its_allomorphs_build(tmp_path, include):
    entries = lift_entry("kitap", "book", ("kitab", "/_[v]"), ("kitam", "/ _ [V]"), ("kitp", ""))
    entries += lift_entry("*tim", "fear", ("tin", "/_[Coronal]"), ("tiʒ", "/_l"))
    result = imported(tmp_path, "d.lift", f"<lift>{entries}</lift>", grammar=write(tmp_path, NO_ROOTS + include))
    assert [remark.reason for remark in result.left_out] == [
        "`tin` is allowed anywhere: the grammar cannot say `/_[Coronal]`",
        "the form `tiʒ` is left out: `ʒ` is not among the grammar's letters",
    ]
    words = {pair.split()[0] for pair in pairs(compiled(tmp_path, NO_ROOTS + "include: lexicon.yaml"))}
    assert words == {
        *("kitap", "kitp", "kitabi", "kitami", "kitaplar", "kitplar"),
        *("tim", "timi", "timlar", "tin", "tini", "tinlar"),
    }


def test_toolbox_alternates_senses_and_unused_fields_are_kept_or_named(tmp_path):
    text = "\\lx go\n\\a gon\n\\a went\n\\u go -ed\n\\ps v\n\\sn 1\n\\ge go\n\\sn 2\n\\ge work\n\\xv It goes.\n"
    result = imported(tmp_path, "d.db", text)
    note = "v; also: work; went: go -ed"
    assert result.roots == {"go": {"gloss": "go", "form": {"either": ["go", "gon"]}, "note": note}}
    assert result.notices == ["Fields that are not imported: `xv`. `--field note=FIELD` keeps one."]


def test_a_tables_listed_forms_are_kept_and_its_total_is_listed(tmp_path):
    result = imported(tmp_path, "d.csv", "root;form;weight\nkitap;[kitab / _ V, kitap];heavy\nev;;\nTotal;2;\n")
    assert result.roots == {"kitap": {"form": ["kitab / _ V", "kitap"], "note": "weight: heavy"}, "ev": {}}
    assert [(remark.headword, remark.reason) for remark in result.skipped] == [("Total", "it is a row of totals")]
