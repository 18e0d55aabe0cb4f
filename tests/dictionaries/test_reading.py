import pytest

from fstkit.dictionaries import ListedAllomorph, MorphType, dictionary_format, read_dictionary
from fstkit.dictionaries.environments import grammar_environment
from fstkit.dictionaries.mdf import without_styles
from fstkit.errors import InputError


def form(text, language="x", tag="form"):
    return f'<{tag} lang="{language}"><text>{text}</text></{tag}>'


def lift_entry(headword, rest="", name=""):
    return f'<entry id="{name}"><lexical-unit>{form(headword)}</lexical-unit>{rest}</entry>\n'


def read(folder, name, text, **options):
    (folder / name).write_text(text, "utf-8")
    return read_dictionary(folder / name, **options)


def senses(entry, language="en"):
    return [(sense.pos, sense.gloss(language)) for sense in entry.all_senses]


@pytest.mark.parametrize(
    ("record", "headword", "morph_type"),
    [
        (r"nara- \lc naran \ge name", "nara", "bound root"),
        (r"-re \ps vt \ge carry", "re", "bound root"),
        (r"*tim \ge fear", "tim", "bound root"),
        (r"-ler \ps n \ge PL", "ler", "suffix"),
        (r"-di \ps v \ge past", "di", "suffix"),
        (r"-ci \lc evci \ps sfx \ge dweller", "ci", "suffix"),
        (r"ni- \ge I", "ni", "prefix"),
        (r"ni \ps pfx \ge I", "ni", "prefix"),
        (r"-um- \ge AV", "um", "infix"),
        (r"ke- -an \ge NMLZ", "ke...an", "circumfix"),
        (r"=mi \ps n \ge Q", "mi", "enclitic"),
        (r"ice-cream \ps n", "ice-cream", "root"),
    ],
)
def test_toolbox_headwords_show_their_type(tmp_path, record, headword, morph_type):
    [entry] = read(tmp_path, "d.db", "\\lx " + record.replace(" \\", "\n\\")).entries
    assert (entry.headword, entry.morph_type) == (headword, morph_type)


@pytest.mark.parametrize(
    "record",
    [
        r"\ps v \ge dig \ps n \ge goose",
        r"\ge dig \ps v \ge goose \ps n",
        r"\sn 1 \ps v \ge dig \sn 2 \ps n \ge goose",
        r"\ps v \sn 1 \ge dig \ps n \sn 1 \ge * \de goose",
        r"\sn 1 \ge dig \ps v \sn 2 \ge goose \ps n",
    ],
)
def test_toolbox_senses_in_any_hierarchy(tmp_path, record):
    [entry] = read(tmp_path, "d.db", "\\lx kaz\n" + record.replace(" \\", "\n\\")).entries
    assert senses(entry) == [("v", "dig"), ("n", "goose")]


def test_toolbox_alternates_and_variants(tmp_path):
    [entry] = read(tmp_path, "d.db", "\\lx go\n\\a gon\n\\a went\n\\u go -ed\n\\va gu2; goo (coast)\n").entries
    assert (entry.allomorphs, entry.variants) == ([ListedAllomorph("gon")], ["gu", "goo"])
    assert entry.parsed_forms == [("went", "go -ed")]


def test_style_codes_go_and_clicks_stay():
    assert without_styles("fv:ev_ler |fv{ev} to |iwatch|r") == "ev ler ev to watch"
    assert without_styles("|biri |ui ka:fi:") == "|biri |ui ka:fi:"


def test_lift_keeps_subsenses_allomorphs_and_variants(tmp_path):
    main = f"""<trait name="morph-type" value="bound stem"/>
        <variant>{form("kitab")}<trait name="environment" value="/_[V]"/></variant>
        <sense id="s"><grammatical-info value="n"><trait name="n-infl-class" value="c1"/></grammatical-info>
        {form("book", "en", "gloss")}<subsense>{form("tome", "fr", "gloss")}</subsense></sense>"""
    variant = '<relation type="_component-lexeme" ref="{}"><trait name="variant-type" value="{}"/></relation>'
    entries = lift_entry("*kitap", main, "e") + lift_entry("kitp", variant.format("s", "Free Variant"))
    entries += lift_entry("kutub", variant.format("e", "Plural"))
    [entry] = read(tmp_path, "d.lift", f"<lift>{entries}</lift>").usable
    assert (entry.headword, entry.morph_type) == ("kitap", MorphType.BOUND_ROOT)
    assert senses(entry) == [("n", "book"), ("n", "tome")]
    assert [sense.inflection_class for sense in entry.all_senses] == ["c1", "c1"]
    assert (entry.allomorphs, entry.variants) == ([("kitab", ("/_[V]",))], ["kitp"])
    assert entry.parsed_forms == [("kutub", "Plural")]


def test_lift_writing_systems(tmp_path):
    text = f"<lift><entry><lexical-unit>{form('lif')}{form('ليف', 'x-Arab')}</lexical-unit></entry></lift>"
    assert read(tmp_path, "d.lift", text).entries[0].headword == "lif"
    assert read(tmp_path, "d.lift", text, writing_system="X-arab").entries[0].headword == "ليف"
    with pytest.raises(InputError, match="Did you mean `x-Arab`"):
        read(tmp_path, "d.lift", text, writing_system="Arab")


def test_a_sheet_with_types_allomorphs_and_a_total(tmp_path):
    text = "Lexeme Form|Gloss|Morph Type|Allomorphs|Variants\nkitap|book||kitab / _V|kitp\nler|PL|suffix\nTotal|2\n"
    book, plural, total = read(tmp_path, "d.txt", text).entries
    assert (book.allomorphs, book.variants) == ([("kitab", ("/ _[V]",))], ["kitp"])
    assert (plural.morph_type, total.fault) == ("suffix", "it is a row of totals")


@pytest.mark.parametrize(
    "text",
    [
        "lemma\tform\tfeatures\ndeve\tdeveleri\tN;ACC;PL\n",
        "deve\tdeveleri\tN;ACC;PL\ndeve\tdeveye\tN;DAT;SG\n",
        "Lexeme,Word,Cell\ndeve,develer,plural\n",
        "word,gloss\nevler,house-PL\ngeldim,come-PST-1SG\n",
        "root,form,meaning\nev,evler,houses\nev,evde,at home\n",
    ],
)
def test_inflected_forms_are_no_dictionary(tmp_path, text):
    with pytest.raises(InputError, match="table of inflected forms"):
        read(tmp_path, "d.txt", text)
    assert dictionary_format(tmp_path / "d.txt") is None


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("<?xml version='1.0'?>\n<lift/>", "lift"),
        ("\\_sh v3.0\n\\lx ev\n", "mdf"),
        ("Headword;Meaning\nev;house\n", "table"),
        ("\\tx evler\n\\ge house-PL\n", None),
        ("A story with a word in it.\n", None),
    ],
)
def test_dictionaries_are_told_from_texts(tmp_path, text, format):
    (tmp_path / "d.txt").write_text(text)
    assert dictionary_format(tmp_path / "d.txt") == format


@pytest.mark.parametrize(
    ("environment", "written"),
    [("/_[V]", "_ V"), ("/ #(a)[C] _ st", "# ( a ) C _ s t"), ("/ [C^1] _", None), ("/ a", None), ("/ _ [V", None)],
)
def test_environments_are_put_into_the_grammars_notation(environment, written):
    assert grammar_environment(environment, list, str) == written
