"""A word is never silently cut into other words, or read as another word."""

import json
import os
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fstkit
from fstkit.orthography.word_patterns import WordPatterns
from fstkit.workbench.near_words import BulkNearWords, NearWords
from tests.machine.bulk_checks import check_bulk
from tests.orthography.conftest import GRAMMARS


def reading(path, text, **options):
    """Show each word's glosses. `?` is an unknown word, and `*` marks a respelling."""
    words = fstkit.analyze_text(fstkit.load(path), text, **options)
    glosses = (["*" * (a.origin != "grammar") + a.gloss for a in word.analyses] for word in words)
    return " ".join("/".join(found) or "?" for found in glosses)


@pytest.mark.parametrize("mark", "’'ʼ‘`´ꞌʻ′")
def test_any_apostrophe_stands_for_a_grammars_only_one(grammar, mark):
    assert reading(grammar("glottal"), f"ma{mark} k{mark}a, K{mark}A {mark}im") == "not fire fire egg"
    assert reading(grammar("ejective"), f"k{mark}a {mark}ka{mark}") == "fire go"
    assert reading(grammar("latin"), f"we{mark}ll {mark}eat{mark}") == "? eat"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("glottal", "‘ma’ 'ma' ‘ma’’ ‘ma,’ ‘ma’,’", "mother mother not mother not"),
        ("glottal", "‘ma’ k’a’ ma’", "not fire not"),
        ("glottal", "‘ki ma’ a", "two mother one"),
        ("glottal", "‘’im ki’ “ma’”", "egg two not"),
        ("glottal", "ki’ a\n’a", "? one ?"),
        ("glottal", "‘ki ma\nk’a ki’ ma’", "two mother fire two not"),
        ("glottal", "'ki a\nk'a a\nma' a", "two one fire one mother one"),
        ("glottal", "‘ki a\nma’ a,’ a", "two one not one one"),
        ("glottal", "‘ki a\nma’ a ma’", "? one not one not"),
        ("glottal", "‘ki a\n\nma’ a", "? one not one"),
        ("glottal", "‘ki\na\nma’", "? one not"),
        ("ejective", "‘ka\nma’", "go mother"),
        ("two marks", "oʻt oʼt o‘t o’t o`t", "grass fire grass fire grass"),
        ("two marks", "o't so' soʼ", "*grass/*fire *say ?"),
        ("latin", "we-eat we‑eat we·eat we_eat a.m. we:eat ice(cream) we=a", "? ? ? ? ? ? ? ?"),
        ("latin", "we--eat we—eat we/eat we,eat -we eat- we.Eat (we)", "we eat " * 6 + "we"),
        ("latin", '“we”ll "we"ll we"Eat"', "? ? we eat"),
        ("hyphens", "buku-buku buku‑buku - buku- buku-ka", "books books book ?"),
        (
            "latin",
            "we\xadll we\u200bll we\u200dll we\u2060ll \ufeffwe\u200e \u202bwe\ufe0f\u202c",
            "well " * 4 + "we we",
        ),
        ("latin", "we\ufffdll we\ue000ll we˥", "? ? ?"),
        ("persian", "می\u200cرو میرو \u200cرو\u200c ر\u200cو می\u200c\u200fرو", "go other *face *face go"),
        ("dotless", "KIR KİR Kır Kir İt IT", "field dirt field dirt dog *dog"),
        ("dene", "TI TÌ TĮ", "water lake dog"),
        ("german", "STRASSE STRAẞE STRAßE Straße MAẞE MASSE strasse", "street " * 4 + "sizes sizes/mass ?"),
        ("greek", "Λόγος ΛΌΓΟΣ ΛΟΓΟΣ λογος", "word word word ?"),
        ("digraphs", "Džep DŽEP ǅep Ǆep Nga NGA IJs Ĳs ﬁn ｎｇａ", "pocket " * 4 + "I I ice ice end I"),
        ("names", "Kala KALA Lea lea LEA LISA lisa", "fish fish Leah/is is is/Leah Lisa ?"),
        ("retroflex", "kaTa kata KaTa Kata katak akTa Tak tak", "cut story cut story ? ? knock so"),
        ("cherokee", "ᏣᎳᎩ", "Cherokee"),
        ("latin", "we eat ice\ncream", "we eat sweet"),
        ("latin", "Ice \n  cream\ncone. ice\u00a0cream ICE  CREAM", "cone sweet sweet"),
        ("latin", "ice\n\ncream ice,\ncream ice\tcream", "ice cream ice cream ice cream"),
        ("latin", "a\nnew\nroom a\nnew\nice", "annex a ? ice"),
        ("latin", "ice\t3\ncream\t2\n", "ice cream"),
        ("latin", "we-\nll we\xad\n ll ice cr-\neam we-\neat we -\neat", "well well sweet ? we eat"),
        ("hyphens", "bu-\nku buku-\nbuku", "book books"),
        ("thai", "ตา\u200bกลม ตาก\u200bลม", "eye round dry wind"),
        ("chinese", "我们看书。", "?"),
    ],
)
def test_reading(grammar, name, text, expected):
    assert reading(grammar(name), text) == expected
    machine = fstkit.load(grammar(name))
    check_bulk(machine, machine.orthography.tokenizer().words(text), ["tsv"])


def test_ignored_characters(grammar):
    path = grammar("latin", 'spelling: {∅: "á ◌̀ˈ \\\\-ـ\'"}')
    assert reading(path, "wé ˈcrèám we-ll we’ll wـe ÉAT we wê") == "*we *cream *well *well *we *eat we ?"
    assert reading(path, "w") == "?"  # the `a` of `á` only carries the accent
    assert [s.word for s in fstkit.suggest(path, "crééam", edits=1)] == ["cream"]
    with pytest.raises(fstkit.InputError, match="no characters to ignore"):
        fstkit.load(grammar("latin", "spelling: {∅: }"))


def test_an_ignored_accent_may_be_in_a_letter_too(grammar):
    assert reading(grammar("greek", 'spelling: {∅: "\\u0301"}'), "λόγος λόγός λογός") == "word *word ?"


def test_text_without_spaces(cli, grammar, tmp_path):
    path = grammar("chinese")
    assert reading(path, "我们看书。我爱你书店，看书\n店", unspaced=True) == "we read book I ? shop read shop"
    assert reading(grammar("latin"), "we-eat", unspaced=True) == "we eat"
    assert "--unspaced" in cli("analyze", path, "我们看书。").err
    assert cli("analyze", path, "我们看书。", "--unspaced", "-f", "tsv").out.count("\tgrammar\n") == 3
    assert cli("suggest", path, "我们看书。", "--unspaced").out.count("\t0\t") == 3
    (text := tmp_path / "text").write_text("我们看书。\n我看书店。\n", "utf-8")
    assert "Add `--unspaced`" in cli("coverage", path, text).err
    for option, tokens in (("--unspaced", 6), ("--spaced", 2)):
        assert json.loads(cli("coverage", path, text, option, "--format", "json").out)["all"]["tokens"] == tokens


@pytest.fixture(scope="module")
def latin(grammar):
    return fstkit.load(grammar("latin"))


WORD_PATTERNS = WordPatterns(""), WordPatterns("-’]^.")
for long_used in WORD_PATTERNS:
    long_used.for_text("é" * 20_000)

PIECES = ["ice", "cream", "cone", "we", "ll", "Ice", "-", "\xad", " ", " ", "\n", "\n", ",", "’"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.booleans())
def test_a_streams_blocks_do_not_show(latin, text, unspaced):
    tokenizer = latin.orthography.tokenizer(unspaced=unspaced)
    blocks = list(tokenizer.blocks(text.splitlines(keepends=True)))
    assert "".join(blocks) == text
    words = [word for block in blocks for word in tokenizer.words(block)]
    assert words == [word for line in tokenizer.lines(text) for word in line]


@pytest.mark.parametrize("name", [*GRAMMARS, "imported"])
def test_the_fast_ways_read_text_as_the_plain_ones_do(grammar, name, tmp_path):
    machine = fstkit.load(grammar("latin" if name == "imported" else name))
    headwords = [headword for headword, _ in machine.lexicon.roots]
    if name == "imported":
        fstkit.export(machine, tmp_path / "latin.att", to="att")
        machine = fstkit.load(tmp_path / "latin.att")
    tokenizer, chance, seen = machine.orthography.tokenizer(), random.Random(0), set()
    words = [change(part) for word in headwords for part in word.split() for change in (str, str, str.title, str.upper)]
    gaps = [*" " * 25, *"\n" * 12, ", ", ".\n", "\n\n", "-", "-\n", "\xad\n", "’", "’ ", " ‘", " '", "\u200c", "/", "I"]
    for _ in range(40):
        text = "".join(chance.choice(words) + chance.choice(gaps) for _ in range(chance.choice([3, 10, 60])))
        tokens = list(tokenizer.tokens(text))
        plain = [word for _, word in tokens if word]
        found, between = tokenizer.words_and_gaps(text)
        assert tokenizer.words(text) == found == plain
        assert "|".join(between) == "".join(gap + ("|" if word else "") for gap, word in tokens)
        assert tokenizer.lines(text) == [line for _, line in tokenizer._lines_and_words(text) if line]
        seen.update(plain)
    check_bulk(machine, sorted(seen), ["tsv"])

    typos = [word[:cut] + extra + word[cut + 1 :] for word in words[::3] for cut in (0, 1) for extra in ("", word[-2:])]
    typed = [*words, *filter(None, typos), *(word[1::-1] + word[2:] for word in words)]
    plainly, in_bulk = NearWords(machine), BulkNearWords(machine)
    assert in_bulk.right(typed) == plainly.right(typed)
    if machine.bulk_speller.meanings is not None:
        for distance in range(3):
            assert in_bulk.near(list(set(typed)), distance) == plainly.near(list(set(typed)), distance)


@settings(max_examples=300)
@given(
    st.text("abAB1 .:!?\"-'`_=~+@^()[]<>,/", max_size=12),
    st.text("aAéÉжЖ\u0301˥’”. ×\xad我", max_size=6),
    st.booleans(),
)
def test_common_characters_are_split_as_any_others(plain, other, has_signs):
    patterns = WORD_PATTERNS[has_signs]
    for text in (plain, other + plain, other):
        assert patterns.tokens(text) == patterns.general.findall(text)


def test_each_common_character_is_a_letter_in_both_patterns_or_in_neither():
    text = " ".join(f"{c} a.{c}b a.A{c}" for c in WORD_PATTERNS[0]._common)
    assert WORD_PATTERNS[0].for_text(text) is not WORD_PATTERNS[0].general
    assert WORD_PATTERNS[0].tokens(text) == WORD_PATTERNS[0].general.findall(text)


@pytest.mark.parametrize("command", [["analyze", "-f", "tsv"], ["suggest"]])
def test_a_pipe_gets_its_answer_though_an_entry_could_go_on(grammar, command):
    arguments = [sys.executable, "-m", "fstkit", command[0], grammar("latin"), *command[1:]]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as process:
        for text, answer in ((b"ice\n", b"ice\t"), (b"ice\ncream.\n", b"ice cream\t")):
            process.stdin.write(text)
            process.stdin.flush()
            assert process.stdout.readline().startswith(answer)


def test_suggestions_and_completions_keep_the_capitals(grammar):
    def suggested(name, word):
        return [(s.word, s.edits) for s in fstkit.suggest(grammar(name), word, edits=1)]

    assert suggested("names", "Kalu") == [("Kala", 1)]
    assert suggested("names", "Lisu") == suggested("names", "lisa") == [("Lisa", 1)]
    assert suggested("dotless", "KİT") == [("İT", 1), ("KİR", 1)]
    assert suggested("german", "STRASSE") == [("STRASSE", 0)]
    assert suggested("retroflex", "kaTaa") == [("kaTa", 1), ("kaTak", 1)]
    assert suggested("glottal", "K’A") == [("K'A", 0)]
    assert [c.text for c in fstkit.complete(grammar("names"), "“L")] == ["“Lea", "“Lisa"]
    assert [c.text for c in fstkit.complete(grammar("dotless"), "KI")] == ["KIR"]
    assert [c.text for c in fstkit.complete(grammar("glottal"), "k’")] == ["k'a"]


def test_a_word_that_is_never_written_with_a_capital(cli, grammar):
    assert cli("check", grammar("names", "never: {Kala: no name}")).status == 0
    assert cli("check", grammar("names", "never: {Lea: no name}")).status == 1


def test_why_reads_as_analyze_does(grammar):
    assert fstkit.why(grammar("glottal"), "Ma’").derivations[0].analysis.gloss == "not"
    assert fstkit.why(grammar("glottal"), "‘ma’").derivations[0].analysis.gloss == "mother"
    for name, word in (("glottal", "K’\xadam"), ("names", "Lisu"), ("dotless", "KIRR")):
        assert fstkit.why(grammar(name), word).explanations[0].obstacles[0].kind != "unknown letter"


@pytest.mark.parametrize(
    ("name", "typed", "standard"),
    [
        ("names", "kala Kala KALA Lea lea LISA Xyz", "kala kala kala Lea lea Lisa xyz"),
        ("dotless", "KIR KİR KİTİ KITI", "kır kir kiti kıtı"),
        ("german", "STRASSE MASSE", "straße MASSE"),
        ("glottal", "Ma’ m\xada", "ma' ma"),
        ("retroflex", "KaTa KaTaTa", "kaTa kaTaTa"),
        ("cherokee", "ᏣᎳᎩ ᏣᎳ", "ᏣᎳᎩ ᏣᎳ"),
    ],
)
def test_one_spelling_for_each_type(grammar, name, typed, standard):
    assert list(fstkit.load(grammar(name)).standardize(typed.split())) == standard.split()


@pytest.mark.parametrize("style", ["tsv", "text", "unimorph"])
def test_analyses_that_differ_only_in_hidden_morphs_are_printed_once(cli, tmp_path, style):
    slots = "slots: {n: {SG: {form: ∅, hidden: true}, COLL: {form: ∅, hidden: true}}}"
    (path := tmp_path / "g.yaml").write_text(
        f"letters: {{C: a k}}\ntemplate: [ROOT, n]\n{slots}\nroots: {{ka: go}}\nunimorph: {{SG: X, COLL: X}}", "utf-8"
    )
    machine = fstkit.load(path)
    assert len(machine.analyze("ka")) == 2
    assert cli("analyze", path, "ka", "-f", style).out.count("\n") == (4 if style == "text" else 1)
    assert not check_bulk(machine, ["ka"], [style])
