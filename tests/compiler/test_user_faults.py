"""Faults that users report in other tools. Exports and error messages have test files of their own."""

import random
import unicodedata
from itertools import product

import pytest

import fstkit
from tests.grammars import compiled, glosses, pairs, problems


@pytest.mark.parametrize("letters", ["a ą ą́", "a \u0328 \u0301", "a ą \u0301"])
@pytest.mark.parametrize("typed", ["tą́k", "ta\u0328\u0301k", "ta\u0301\u0328k", "tá\u0328k"])
def test_unicode_forms(tmp_path, letters, typed):
    machine = compiled(tmp_path, f"letters: {{V: '{letters}', C: t k}}\ntemplate: [ROOT]\nroots: {{tą́k: x}}")
    assert [(a.word, a.gloss, a.origin) for a in machine.analyze(typed)] == [(typed, "x", "grammar")]


def test_accents_that_meet_in_the_wrong_order_still_make_a_round_trip(tmp_path):
    text = "letters: {V: 'a á \u0328', C: t}\ntemplate: [ROOT, s]\nslots: {s: {NAS: '-\u0328'}}\nroots: {tá: x}"
    machine = compiled(tmp_path, text)
    assert machine.inflect("x-NAS") == [unicodedata.normalize("NFC", "tá\u0328")]
    assert glosses(machine, "tá\u0328") == ["x-NAS"]


def test_a_digraph_does_not_take_a_letter_away_from_its_accent(tmp_path):
    text = "letters: {V: a, C: n ng ǵ}\ntemplate: [ROOT]\nroots: {anǵa: x}\nrules: {r: 'ǵ -> n'}"
    assert pairs(compiled(tmp_path, text)) == {"anna x"}


def test_yaml_types_zeros_and_reserved_characters_are_text(tmp_path):
    text = """
        letters: {V: a o, C: "m n b 0 ! k' % . @"}
        template: [ROOT, (s)]
        slots: {s: {"10": "-0", on: -., 1:2: -@}}
        roots: {no: null, ma0: 012, "!ao": 1.20, k'a: true, a%b: }
    """
    machine = compiled(tmp_path, text)
    words = ["no.", "ma00", "!ao@", "k'a", "a%b"]
    assert [glosses(machine, word) for word in words] == [["null-on"], ["012-10"], ["1.20-1:2"], ["true"], ["a%b"]]
    assert glosses(machine, "ma") == glosses(machine, "nox") == []


def test_the_same_gloss_in_two_slots(tmp_path):
    text = "template: [(a), ROOT, (b)]\nslots: {a: {PL: mi-}, b: {PL: -s}}\nroots: {ko: dog}"
    assert pairs(compiled(tmp_path, text)) == {"ko dog", "miko PL-dog", "kos dog-PL", "mikos PL-dog-PL"}


def optional_slots(count, morphs):
    names = [f"s{number}" for number in range(count)]
    slots = "\n".join(f"  {name}: {morphs(number)}" for number, name in enumerate(names))
    return f"template: [ROOT, {', '.join(f'({name})' for name in names)}]\nslots:\n{slots}\nroots: {{ko: x}}"


def test_thirty_optional_slots_with_forty_exclusions(tmp_path):
    chance = random.Random(1)
    exclusions = chance.sample([(a, b) for a in range(30) for b in range(a + 1, min(a + 6, 30))], 40)
    syllables = ["".join(pair) for pair in product("bdghkl", "aeiou")]
    excluded = lambda n: [f"s{b}" for a, b in exclusions if a == n]  # noqa: E731
    machine = compiled(
        tmp_path, optional_slots(30, lambda n: f"{{M{n}: {{form: -{syllables[n]}, excludes: {excluded(n)}}}}}")
    )
    for a, b in [*exclusions, *((a, 29 - a) for a in range(10))]:
        assert bool(machine.analyze(f"ko{syllables[a]}{syllables[b]}")) == ((a, b) not in exclusions)


def test_constraints_with_too_many_combinations_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr("fstkit.compiler.layouts.MAX_COMBINATIONS", 1000)
    [problem] = problems(tmp_path, optional_slots(40, lambda n: f"{{M{n}: {{form: -a, excludes: s{39 - n}}}}}"))
    assert "constraints span the slot" in problem.cause
    assert "grammar.yaml:3" in problem.remedy


def test_two_thousand_nouns_used_twice(tmp_path):
    nouns = ["".join(letters) for letters in product("bdghklmnps", "aeiou", "bdghklmn", "aeiou")]
    roots = ", ".join(f"{noun}: " for noun in nouns)
    machine = compiled(tmp_path, f"templates: {{noun: [(ROOT:noun), ROOT]}}\nroots: {{{roots}}}")
    assert glosses(machine, "babasunu") == ["baba-sunu"]


def test_many_optional_zero_slots_get_a_prompt_answer(tmp_path):
    assert len(compiled(tmp_path, optional_slots(10, lambda n: f"{{Z{n}: ∅}}")).analyze("ko")) == 2**10
    machine = compiled(tmp_path, optional_slots(40, lambda n: f"{{Z{n}: ∅}}" if n < 39 else "{END: -ta}"))
    assert machine.analyze("kotu") == []
    with pytest.raises(fstkit.InputError, match="`kota` has more than 100,000 analyses"):
        machine.analyze("kota")


def test_a_word_past_the_length_limit_is_refused(tmp_path):
    with pytest.raises(fstkit.InputError, match="longer than 1,000"):
        compiled(tmp_path, "template: [ROOT]\nroots: {ko: }").analyze("a" * 1001)
