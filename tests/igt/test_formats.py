import csv
import io
from dataclasses import replace
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fstkit.errors import InputError
from fstkit.igt import Sentence, Word, open_file, read, render, write
from fstkit.interlinear.interlinear_file import READERS

WHOLE = ["toolbox", "flextext", "elan", "csv", "tsv", "conllu", "jsonl"]
DOGS = [("dogs", "dog-s", "dog-PL"), ("bark", "bark", "bark")]
RICH = [
    Sentence(
        (Word("ŋáa", "ŋá-a=i", "go down-PL=3SG", "v-sfx=cl"), Word("ice cream"), Word("b|c", "b|c", "a\\b", "", 0.5)),
        '=1+1, <b> & "so".  Or else.',
        "Ŋáa, ice cream b|c!",
        "t.1",
        "Ann Lee",
        1200,
        3400,
        (("nt", "one"), ("gloss", "two = 2"), ("nt", "three")),
    ),
    Sentence((Word("é", gloss="and"), Word("-", gloss="-"), Word("x", gloss="X-y"))),
    Sentence((Word("bare"),), "Bare."),
]


@pytest.mark.parametrize("format", WHOLE)
def test_what_is_written_reads_back_the_same(tmp_path, format):
    write(RICH, tmp_path / "file", format)
    assert read(tmp_path / "file") == RICH


letters = st.text("abŋé'’.<&\"Я0", min_size=1, max_size=5)


@st.composite
def words(draw):
    joiners = ["", *draw(st.lists(st.sampled_from("-="), max_size=2))]
    morphs, gloss = ("".join(joiner + draw(letters) for joiner in joiners) for _ in range(2))
    return Word(draw(letters), draw(st.sampled_from([morphs, ""])), draw(st.sampled_from([gloss, gloss + "-X", ""])))


@pytest.mark.parametrize("format", [*WHOLE, "sigmorphon"])
@settings(max_examples=40)
@given(lines=st.lists(st.lists(words(), min_size=1, max_size=4), min_size=1, max_size=2))
def test_any_words_read_back_the_same(tmp_path, format, lines):
    sentences = [Sentence(tuple(replace(word, form="w" + word.form) for word in line), "Free.") for line in lines]
    write(sentences, tmp_path / "file", format)
    assert read(tmp_path / "file", format=format) == sentences


@pytest.mark.parametrize("format", [*WHOLE, "sigmorphon", "plain"])
def test_glossing_in_place_adds_only_the_new_glosses(tmp_path, fill, format):
    first = Sentence((Word("dogs", "dog-s", "dog-PL"), Word("run", "ru-n"), Word("far")), "Dogs run far.")
    write([first, Sentence((Word("cats"),), "Cats.")], tmp_path / "file", format)
    path, glossed = fill(tmp_path / "file", format=format)
    assert read(path, format=format) == glossed
    assert [word.gloss for word in glossed[0].words] == ["dog-PL", "new-TAG", "new-TAG"]


@pytest.mark.parametrize("format", [*WHOLE, "sigmorphon", "plain"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: normalize("NFD", text).encode(),
        lambda text: text.replace("Dogs bark", "Dogs\xa0bark").encode(),
    ],
    ids=["windows", "utf-16", "decomposed", "no-break space"],
)
def test_files_as_people_save_them(tmp_path, format, resave):
    sentences = [Sentence((Word("dógs", "dóg-s", "dog-PL"), Word("bark", "bark", "bark")), "Dogs bark.")]
    (tmp_path / "file").write_bytes(resave(render(sentences, format)))
    assert read(tmp_path / "file") == sentences


@pytest.mark.parametrize(
    "text",
    [
        "Primary_Text,Analyzed_Word,Gloss\ndogs bark,dog-s\\tbark,dog-PL\\tbark\n",
        "My examples;;\n\nTEXT; Segmentation ;GLOSS\n;;\ndogs bark;dog-s bark;dog-PL bark\n",
        "morphs\tgloss\ndog-s bark\tdog-PL bark\n",
        "(1) dogs bark\n    dog-s bark\n    dog-PL bark\n    ‘Dogs bark.’\n",
        "Examples\n\ndog-s bark\ndog-PL bark\nDogs bark.\n",
        "A title\n\n\\T dogs bark\n\\M dog-s\tbark\n\n\\G dog-PL  bark\n\\L Dogs bark.\n",
    ],
)
def test_tables_and_examples_as_people_type_them(columns, text):
    assert columns(text) == DOGS


@pytest.mark.parametrize("time", ["61250", "61,250", "61.250", "61\xa0250", "61250.0", "1:01.25", "00:01:01,250"])
def test_times_as_spreadsheets_show_them(save, time):
    assert read(save(f"text;start_ms\na;{time}\n", "a.csv"))[0].start == 61250


@pytest.mark.parametrize("top", ["(1) dog", "(1)\n    dog"])
def test_glossing_an_example_keeps_its_label_and_its_indent(save, fill, top):
    text = fill(save(f"{top}\n    'Dog.'\n"))[0].read_text()
    assert text.startswith(f"{top}\n    dog-s\n    new-TAG\n    'Dog.'\n    % fstkit-confidence: 0.25 | ")


def test_plain_text_is_a_sentence_a_line(save):
    assert [one.text for one in read(save("dogs bark\ncats run far\nso\n"))] == ["dogs bark", "cats run far", "so"]


def test_a_gloss_line_without_punctuation_passes_over_it(columns):
    assert [gloss for *_, gloss in columns("\\t dogs , cats .\n\\g dog-PL cat-PL\n")] == ["dog-PL", "", "cat-PL", ""]


def test_surplus_glosses_are_kept(save):
    (sentence,) = read(save("\\t a\n\\g go down\n"))
    assert sentence.line("gloss") == ["go", "down"]
    assert not sentence.lined_up


def test_cldf_metadata_names_the_table_and_its_columns(save, tmp_path):
    column = '{{"name": "{}", "propertyUrl": "http://cldf.clld.org/v1.0/terms.rdf#{}"}}'
    names = ", ".join([column.format("A", "analyzedWord"), column.format("B", "gloss")])
    table = f'"dc:conformsTo": "x#ExampleTable", "url": "e.csv", "tableSchema": {{"columns": [{names}]}}'
    save(f'{{"tables": [{{{table}}}]}}', "cldf-metadata.json")
    save("A,B\ndog-s bark,dog-PL bark\n", "e.csv")
    assert read(tmp_path)[0].line("gloss") == ["dog-PL", "bark"]


def test_users_text_stays_text():
    sentence = Sentence((Word("<script>", gloss="a_b-%PL", confidence=0.3), Word("x", gloss="go down")), "=\\input{x}")
    page, latex = render([sentence], "html"), render([sentence], "latex")
    assert "<script>" not in page
    assert page.count('class="word machine doubtful"') == 1
    assert "\\gll \\textless{}script\\textgreater{} x \\\\\na\\_b-\\textsc{\\%pl} {go down} \\\\\n" in latex
    assert "\\input" not in latex
    assert "'=\\input{x}" in list(csv.reader(io.StringIO(render([sentence], "csv"))))[1]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "\n", "is empty"),
        ("a.csv", "text,gloss\n", "no sentence"),
        ("a.csv", "text,start_ms\na,soon\n", ":2: `soon` is not a time"),
        ("a.txt", "PK\0\0", "not a text file"),
        ("a.txt", "a " * 5001, ":1: .* more than 5,000 items"),
        ("a.txt", "\\ref 1\n\\tx " + "a " * 100_000, ":2: .* more than 5,000 items"),
        ("a.txt", "a" * 1001, ":1: .* more than 1,000 characters"),
        ("a.txt", "\\t a\n\\g b\n\\g c\n\\l d\n", ":3: this \\\\g line has no"),
        ("a.txt", "a b\n\nx-PL y\n\n‘z’\n", ":3: this looks like a gloss line"),
        ("a.csv", "x,y\n1,2\n", "--tier text="),
        ("a.csv", "text,gloss\na,b,c\n", ":2: this row has 3 cells"),
        ("a.csv", 'text,gloss\n"a,b\n', ":2: this row cannot be read"),
        ("a.conllu", "# text = a\n1 a _ _\n", ":2: a CoNLL-U row has 10 columns"),
        ("a.jsonl", '{"words": [{"form": 1}]}', ":1: .*expected text"),
        ("a.jsonl", '{"version": 2, "words": []}', "version 1"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_refused_with_its_line_and_cause(save, name, text, message):
    with pytest.raises(InputError, match=message):
        read(save(text, name))


FRAGMENTS = [
    "\\tx ",
    "\\t ",
    "\\mb ",
    "\\g ",
    "\\ge ",
    "\\ref ",
    "\\ft ",
    "\n",
    "\n\n",
    " ",
    "  ",
    "a",
    "-",
    "=",
    "é",
    "***",
]


@settings(max_examples=150)
@given(
    text=st.lists(st.sampled_from([*FRAGMENTS, "(1)", "‘", "’", "PL", "text,gloss\n", ","]), max_size=25).map("".join)
)
def test_any_text_is_read_and_can_be_glossed_or_else_is_refused(save, fill, text):
    for format in READERS:
        try:
            path, glossed = fill(save(text), format=format)
        except InputError as error:
            assert "input.txt" in str(error)
        else:
            assert ("new" in path.read_text()) == any(word.confidence for one in glossed for word in one.words)


@pytest.mark.parametrize("name", ["text_en", "English", "text_english", "translation_en", "text[eng]", "Translation"])
def test_a_treebanks_translations_are_all_in_one_language(save, name):
    row = "1\tka\t_\t_\t_\t_\t_\t_\t_\tGloss=dog\n\n"
    text = f"# text_fr = chien\n# {name} = dog\n{row}# text_fr = chien\n{row}"
    assert [sentence.translation for sentence in read(save(text, "a.conllu"))] == ["dog", ""]


def test_a_markdown_table_is_glossed_in_place(tmp_path):
    (tmp_path / "a.md").write_text("# Story\n\n| Text | Gloss |\n|---|---|\n| evler | |\n\nTold in May.\n")
    file = open_file(tmp_path / "a.md")
    file.save_glossed([Sentence((Word("evler", gloss="house-PL", confidence=0.5),))], tmp_path / "b.md")
    assert (tmp_path / "b.md").read_text().splitlines() == [
        *("# Story", "", "| Text | Gloss | Gloss_Confidence | Gloss_Checksum |", "| --- | --- | --- | --- |"),
        *("| evler | house-PL | 0.50 | kjz3bb |", "", "Told in May."),
    ]
