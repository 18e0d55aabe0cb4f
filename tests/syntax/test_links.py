import math
import random

import numpy as np
import pytest

from fstkit.syntax.aligner import _digamma, align, grow_diag_final_and, one_way
from fstkit.syntax.glosses import features, read_gloss
from fstkit.syntax.links import LinkCounts, count_links, glosses_match_translations, link, pharaoh, with_gloss_links


@pytest.mark.parametrize(
    ("gloss", "meanings", "tags"),
    [
        ("DX-J.take_away.PNW.NEG", [("take", "away")], "DX J PNW NEG"),
        ("catch/take-CVant", [("catch",), ("take",)], "CVB"),
        ("3s.ERG", [], "3 SG ERG"),
        ("3MascGen", [], "3 M GEN"),
        ("place.Plur.Cons", [("place",)], "PL CONS"),
        ("uncle_Ali-LOC2", [("uncle", "Ali")], "LOC"),
        ("Ben", [("Ben",)], ""),
        ("I", [("I",)], ""),
        ("1990", [("1990",)], ""),
        ("???", [], ""),
    ],
)
def test_a_gloss_is_taken_apart(gloss, meanings, tags):
    assert (list(read_gloss(gloss).meanings), read_gloss(gloss).tags) == (meanings, set(tags.split()))


@pytest.mark.parametrize(
    ("gloss", "expected"),
    [
        ("child-PL-ERG", "Case=Erg|Number=Plur"),
        ("1SG.POSS-house-PL", "Number=Plur|Number[psor]=Sing|Person[psor]=1"),
        ("=POSS.3SG", "Number=Sing|Person=3|Poss=Yes"),
        ("1SG>3PL-see-PST", "Tense=Past"),
        ("3Fem.Prog", "Aspect=Prog|Gender=Fem|Person=3"),
        ("go-WXYZ", "_"),
    ],
)
def test_tags_become_features(gloss, expected):
    assert features(read_gloss(gloss)) == expected


@pytest.mark.parametrize(
    ("glosses", "translation", "links"),
    [
        pytest.param("eat-PST", "he ate+eat", "0-1", id="lemma"),
        pytest.param("Ate", "he ate+eat", "0-1", id="form"),
        pytest.param("take_away", "took+take it away", "0-0 0-2", id="several words"),
        pytest.param("catch/take", "we take", "0-1", id="alternatives"),
        pytest.param("1sg 3PL.DAT", "to them I", "0-2 1-1", id="pronouns"),
        pytest.param("1SG 1PL", "we", "1-0", id="number"),
        pytest.param("horse", "a horseman", "0-1", id="gloss is a prefix"),
        pytest.param("horseman", "a horse", "0-1", id="word is a prefix"),
        pytest.param("to", "a town", "", id="short prefix"),
        pytest.param("horse", "horseman x horse x x", "0-2", id="whole word before prefix"),
        pytest.param("a b c dog", "dog x y dog", "3-3", id="nearest"),
        pytest.param("dog dog x", "dog y y y y y y dog", "0-0 1-7", id="each its own"),
        pytest.param("dog dog", "dog", "0-0 1-0", id="shared if need be"),
        pytest.param("go-1SG 1SG", "I go", "0-1 1-0", id="free pronoun before agreement"),
        pytest.param("go-1SG", "I go", "0-0 0-1", id="agreement"),
    ],
)
def test_gloss_links(pair, glosses, translation, links):
    assert pharaoh(with_gloss_links(pair(glosses, translation)).gloss_links) == links


def test_statistical_links_only_join_words_that_have_no_gloss_link(pair):
    merged = pair("a b c", "x y z", gloss_links={(0, 1)}, statistical_links={(0, 0), (1, 1), (2, 0), (2, 2)})
    assert pharaoh(merged.links) == "0-1 2-0 2-2"
    assert count_links([merged]) == LinkCounts(3, 1, 4, 3, 1, 2)


def test_glosses_in_another_language_give_no_links_even_where_names_match(pair):
    pairs = [pair("Ana perro ver-PST", "Ana saw+see very big dogs+dog")]
    assert not glosses_match_translations(pairs)
    [linked] = link(pairs)
    assert linked.statistical_links and not linked.gloss_links


def test_the_aligner_recovers_a_cipher_in_another_word_order():
    choose = random.Random(1)
    sentences = [choose.sample(range(40), 6) for _ in range(400)]
    order = [0, 1, 5, 3, 2, 4]
    links = align([([f"a{n}" for n in words], [f"b{words[i]}" for i in order]) for words in sentences])
    assert links == [{(i, j) for j, i in enumerate(order)}] * 400


def test_the_diagonal_decides_between_equal_words():
    assert one_way([(["a"] * 3, ["x"] * 3)] * 3)[0] == {(0, 0), (1, 1), (2, 2)}


def test_an_empty_side_has_no_links():
    assert align([(["a"], []), (["a"], ["x"]), ([], ["x"])]) == [set(), {(0, 0)}, set()]


def test_grow_diag_final_and_is_neither_union_nor_intersection():
    forward = {(0, 0), (1, 1), (2, 1), (4, 0), (6, 6)}
    backward = {(0, 0), (1, 1), (0, 1), (3, 2)}
    # 2-1 and then 3-2 grow from 1-1. 0-1 links no further word, 4-0 has no neighbour, and 6-6 has both words free.
    assert grow_diag_final_and(forward, backward) == {(0, 0), (1, 1), (2, 1), (3, 2), (6, 6)}


def test_digamma_is_the_slope_of_log_gamma():
    points = [0.01, 1, 7.5, 900]
    slopes = [(math.lgamma(x + 1e-6) - math.lgamma(x - 1e-6)) / 2e-6 for x in points]
    assert _digamma(np.array(points)) == pytest.approx(slopes, rel=1e-5)
