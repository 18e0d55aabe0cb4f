from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fstkit
from tests.grammar.test_reference import EXAMPLES
from tests.grammars import every_analysis
from tests.workbench.conftest import opened

project = cache(fstkit.open_project)


@cache
def language(name):
    return {analysis.word for analysis in every_analysis(project(name).machine)}


def neighbours(word, letters):
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    changed = {left + letter + right[size:] for left, right in cuts for letter in [*letters, ""] for size in (0, 1)}
    return changed | {left + right[1::-1] + right[2:] for left, right in cuts}


@settings(max_examples=60)
@given(st.data())
def test_suggestions_are_all_the_words_one_edit_away(data):
    words = {word for word in language("turkish") if word.isascii()}
    typed = data.draw(st.sampled_from(sorted(neighbours(data.draw(st.sampled_from(sorted(words))), "aeklmr"))))
    found = {near.word for near in fstkit.suggest(project("turkish"), typed, limit=100, edits=1)}
    assert found == (
        {typed}
        if typed in words
        else neighbours(typed, project("turkish").machine.letters + tuple("çğöşü")) & language("turkish")
    )


def test_the_command_checks_a_text(cli, verbs):
    assert cli("suggest", verbs, "Ngakeleme, kadolke nakelemin? wuhuwuhu", "-n", "1").out.splitlines() == [
        "Ngakeleme\tNgakeleme\t0\t1SG-fear-NPST",
        "kadolke\tkarrolke\t1\t3SG.NPST-cut-NPST",  # a digraph is one letter
        "nakelemin\tngakeleminj\t2\t1SG-fear-PST",
        "wuhuwuhu\t\t\t",
    ]


def test_variant_spellings_are_free(tmp_path):
    assert [near[:2] for near in fstkit.suggest(opened(tmp_path, EXAMPLES["Variant spellings"]), "Maa'a")] == [
        ("Kāʼa", 1)
    ]


def test_completion_goes_morph_by_morph(cli, verbs):
    assert [found.text for found in fstkit.complete(verbs, "nga")] == ["ngabid", "ngakele", "ngayawo", "ngarrolke"]
    assert cli("complete", verbs, "ngakele").out == "ngakeleme\t1SG-fear-NPST\tword\nngakeleminj\t1SG-fear-PST\tword\n"
    assert [found.text for found in fstkit.complete(verbs, "kakele")] == ["kakeleme"]  # agreement is kept
    assert cli("complete", verbs, "ngu").out == ""


@pytest.mark.parametrize("name", ["arabic", "german", "tagalog", "turkish"])
def test_completions_lead_to_every_word_and_only_to_words(name):
    reached, pending, seen = set(), [""], set()
    while pending:
        for found in fstkit.complete(project(name), pending.pop(), limit=1000):
            assert any(word.startswith(found.text) for word in language(name))
            reached |= {found.text} if found.is_word else set()
            pending += {found.text} - seen
            seen.add(found.text)
    assert reached == language(name)


def test_an_imported_transducer_is_completed_to_whole_words(foreign):
    assert [found[:2] for found in fstkit.complete(foreign, "d")] == [("dog", "dog+Sg"), ("dogs", "dog+Pl")]
