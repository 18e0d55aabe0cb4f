import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import fstkit
from fstkit.draft.letter_finding import find_letters
from fstkit.draft.sketch import (
    DraftMorph,
    Evidence,
    InflectionClass,
    Lexeme,
    Shape,
    Sketch,
    Slot,
    SlotPlace,
    SoundRule,
    WordClass,
)
from fstkit.draft.yaml_layout import Line, lay_out
from tests.sketches import write_sketch


def test_a_sketch_is_written_as_a_grammar_that_passes_its_tests(tmp_path):
    plural = DraftMorph(gloss="PL", shapes=[Shape(suffix="n", environment="V _"), Shape(suffix="An")])
    cases = [
        DraftMorph(gloss="GEN", shapes=[Shape(suffix="s")], evidence=Evidence(2, "kals\n# no")),
        DraftMorph(gloss="GEN", shapes=[Shape(suffix="z")]),
        DraftMorph(gloss="like", shapes=[Shape(suffix="i", drop="V")], classes=["a"]),
    ]
    sketch = Sketch(
        letters={"V": ["a", "i"], "C": ["k", "l", "n"]},
        abstract=["A"],
        templates={"noun": WordClass([SlotPlace("ROOT"), SlotPlace("number", True), SlotPlace("case", True)])},
        slots={"number": Slot([plural], Evidence(3, "kalan")), "case": Slot(cases)},
        classes={"a": InflectionClass(), "b": InflectionClass(like="a")},
        roots=[
            Lexeme(headword="kal", gloss="no: #1", templates=["noun"]),
            Lexeme(headword="kal", gloss="yes", templates=["noun"]),
            Lexeme(headword="-k/2=ö", gloss="odd", templates=["noun"]),
            Lexeme(headword="la", gloss="tree", templates=["noun"], inflection="b"),
        ],
        rules=[SoundRule("vowel", ["A -> a / _ C {C, #}"], apply="left-to-right")],
        words={"kalanz": ["yes-PL-GEN"], "li": ["tree-like"], "-k/2=ös": ["odd-GEN"]},
    )
    path = write_sketch(sketch, tmp_path / "draft")
    report = fstkit.check(path)
    assert (report.tests, report.failures) == (3, ())
    assert {analysis.gloss for analysis in fstkit.load(path).analyze("kal")} == {"no: #1", "yes"}
    assert "# 3 words: kalan" in path.read_text("utf-8")


@given(st.text(min_size=1, max_size=30) | st.text("-=:# a_'\"\\?,[{&*!|>%@`", min_size=1, max_size=5))
def test_any_text_stays_text(text):
    lines = [Line(text, text, text), Line("a long key that is no sample of text", {text: [text]}, text)]
    assert yaml.load("\n".join(lay_out(lines)), yaml.BaseLoader) == {line.key: line.value for line in lines}


@pytest.mark.parametrize(
    ("words", "vowels", "consonants"),
    [
        ("k'an t'ika nak'", "a i", "k k' n t'"),
        ("kʷaːn ɣəˀ", "aː ə", "kʷ n ɣ ˀ"),
        ("кьве цӏай тӏал кьил", "а е и", "в й кь л тӏ цӏ"),
        ("cha chi ach ich chat chit tach tich", "a i", "ch t"),
        ("კაცი", "ა ი", "კ ც"),
    ],
)
def test_letters_of_any_script(words, vowels, consonants):
    letters = find_letters(words.split())
    assert (set(letters.vowels), set(letters.consonants)) == (set(vowels.split()), set(consonants.split()))
