from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fstkit.syntax import Method, link, project, project_plainly, sureness
from fstkit.syntax.decoder import best_tree
from fstkit.syntax.trees import RELATIONS, UPOS, is_tree

DOG_ATE_FISH = "the/DET/2/det dog/NOUN/3/nsubj ate+eat/VERB/0/root fish/NOUN/3/obj"


def rows(tree):
    return " ".join(f"{word.upos}/{word.head}/{word.relation}" for word in tree.words)


def heads(tree):
    return [word.head for word in tree.words]


@pytest.mark.parametrize(
    ("glosses", "links", "expected"),
    [
        pytest.param("a b c", {(0, 1), (1, 3), (2, 2)}, "NOUN/3/nsubj NOUN/3/obj VERB/0/root", id="one to one"),
        pytest.param("a b", {(0, 0), (0, 1), (1, 2), (1, 3)}, "NOUN/2/nsubj VERB/0/root", id="one to many"),
        pytest.param("a b c", {(0, 1), (1, 2), (2, 2)}, "NOUN/2/nsubj VERB/0/root VERB/2/dep", id="many to one"),
        pytest.param("a b c", {(0, 0), (2, 2)}, "DET/3/det X/3/dep VERB/0/root", id="unlinked words"),
        pytest.param("a b", {(0, 1), (1, 3)}, "NOUN/0/root NOUN/1/obj", id="unlinked root"),
        pytest.param("a b", set(), "X/0/root X/1/dep", id="no links"),
    ],
)
def test_the_papers_projection(pair, glosses, links, expected):
    assert rows(project_plainly([pair(glosses, DOG_ATE_FISH, gloss_links=links)])[0]) == expected


def test_words_that_english_lacks_get_their_class_and_head_from_glosses(story):
    tree = project(story)[4]
    assert tree.text == "Tomu bano lo kuma fe."
    assert rows(tree) == "NOUN/4/nsubj NOUN/4/obl ADP/2/case VERB/0/root AUX/4/aux PUNCT/4/punct"
    assert ["Arc=Projected" in word.misc for word in tree.words] == [True, True, False, True, False, False]
    assert ["Arc=Guessed" in word.misc for word in tree.words] == [False, False, True, False, True, True]
    assert [word.features for word in tree.words[2:5]] == ["Case=Loc", "_", "Tense=Fut"]


def test_a_converb_depends_on_the_finite_verb_whatever_english_does(story):
    tree = project(story)[8]
    assert tree.comment("translation") == "The woman saw the dog and ran away."
    assert [(word.form, word.head, word.relation) for word in tree.words[3:6]] == [
        ("tekazu", 6, "advcl"),
        (",", 4, "punct"),
        ("veleta", 0, "root"),
    ]


@pytest.mark.parametrize(("clitic", "host"), [("=DEF", 1), ("DEF=", 3)])
def test_a_clitic_leans_on_its_host(pair, clitic, host):
    [tree] = project(link([pair(f"dog {clitic} fish eat", DOG_ATE_FISH)]))
    assert heads(tree)[1] == host


@pytest.mark.parametrize(("elsewhere", "host"), [("eat fish LOC", 1), ("LOC fish eat", 3)])
def test_the_corpus_shows_whether_a_marker_is_a_preposition_or_a_postposition(pair, elsewhere, host):
    trees = project(link([pair("dog LOC fish eat", DOG_ATE_FISH)] + [pair(elsewhere, DOG_ATE_FISH)] * 20))
    assert heads(trees[0])[1] == host


def test_the_repairing_parser_carries_sure_arcs_over_to_untranslated_sentences(pair):
    translation = "dog/NOUN/2/compound fish/NOUN/3/nsubj ate+eat/VERB/0/root"
    pairs = link([pair("dog fish eat")] + [pair("dog fish eat", translation)] * 60)
    before, after = (project(pairs, Method(direction=False, repair=repair))[0] for repair in (False, True))
    assert (heads(before), heads(after)) == ([3, 3, 0], [2, 3, 0])


@pytest.mark.parametrize(
    ("gloss", "upos"),
    [
        ("3SG.DAT", "PRON"),
        ("3Masc.Perf", "AUX"),
        ("=COP.3SG", "AUX"),
        ("COM", "ADP"),
        ("=COORD", "CCONJ"),
        ("COMP", "SCONJ"),
        ("FOC", "PART"),
        ("PROX-LOC", "ADV"),
        ("fish-PST", "VERB"),
        ("fish-PL", "NOUN"),
        ("Ana-ERG", "PROPN"),
    ],
)
def test_a_gloss_says_what_a_word_is(pair, gloss, upos):
    assert project(link([pair(f"dog {gloss} eat", DOG_ATE_FISH)]))[0].words[1].upos == upos


def test_a_sentence_is_less_sure_without_its_translation(story, pair):
    bare = replace(story[5], translation=pair("a").translation, gloss_links=frozenset(), statistical_links=frozenset())
    trees = project([*story, bare])
    assert sureness(trees[-1]) < sureness(trees[5])


GLOSSES = ["dog", "eat-PST", "fish-GEN", "LOC", "=DEF", "NEG=", "1SG", "take_away-CVB", "PROX", "???", ",", "."]


@settings(max_examples=60)
@given(st.data())
def test_any_links_give_valid_trees(pair, data):
    glosses = data.draw(st.lists(st.sampled_from(GLOSSES), min_size=1, max_size=8))
    size = data.draw(st.integers(1, 6))
    order = data.draw(st.permutations(range(size)))
    items = [""] * size
    for place, j in enumerate(order):
        head = order[data.draw(st.integers(0, place - 1))] + 1 if place else 0
        items[j] = f"x/{data.draw(st.sampled_from(sorted(UPOS)))}/{head}/{'obj' if head else 'root'}"
    links = st.sets(st.tuples(st.integers(0, len(glosses) - 1), st.integers(0, size - 1)))
    linked = pair(" ".join(glosses), " ".join(items), gloss_links=data.draw(links), statistical_links=data.draw(links))
    for [tree] in (project([linked]), project_plainly([linked])):
        assert is_tree(heads(tree))
        for word in tree.words:
            assert word.upos in UPOS and word.relation.partition(":")[0] in RELATIONS
            assert (word.head == 0) == (word.relation == "root")


@pytest.mark.parametrize("n", range(1, 6))
def test_the_decoder_finds_the_best_projective_tree(n):
    def is_projective(tree):
        arcs = [sorted((word, head)) for word, head in enumerate(tree)]
        return not any(a < c < b < d for a, b in arcs for c, d in arcs)

    trees = [t for t in product(range(-1, n), repeat=n) if is_tree([head + 1 for head in t]) and is_projective(t)]
    for scores in np.random.default_rng(n).normal(size=(10, n, n)):
        totals = [sum(scores[word, word if head < 0 else head] for word, head in enumerate(tree)) for tree in trees]
        assert tuple(best_tree(scores)) == trees[np.argmax(totals)]
